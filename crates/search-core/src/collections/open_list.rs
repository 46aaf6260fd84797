//! A priority queue based on incremental quicksort (the quickheap of Navarro and Paredes).
//!
//! The entries that come first are sorted in `front`. The others are in unsorted buckets that
//! pivots separate, so a push is a search of a few pivots and an append. When `front` is empty, the
//! nearest bucket is partitioned until its first part is short enough to sort. Partitioning is
//! sequential and branch-free, which makes it faster than sifting in a binary heap.
//!
//! Entries are popped by ascending key. Equal keys go to the larger g-value, which is nearer to a
//! goal, and then to the older entry, so that zero-cost moves starve no node. Buckets omit the
//! g-values, which keeps partitioning fast, and look them up when they need them.

use std::cmp::Reverse;
use std::mem;

use super::state_table::NodeId;
use crate::cost::CostValue;

/// The longest run of distinct entries that is sorted rather than partitioned.
const MAX_SORT_LEN: usize = 16;
/// An insertion that moves more entries than this splits `front` into buckets.
const MAX_INSERTION_DISTANCE: usize = 16;
/// The maximum length of a bucket that a split creates.
const MAX_SPLIT_LEN: usize = 64;
/// The capacity of a new list of entries. Allocators serve blocks this small from a thread cache.
const INITIAL_CAPACITY: usize = 40;

#[derive(Debug, Clone, Copy)]
pub(crate) struct OpenEntry<K> {
    pub(crate) key: K,
    pub(crate) id: NodeId,
}

/// An open list with keys of type `K` and g-values of type `C`.
#[derive(Debug, Clone)]
pub(crate) struct OpenList<K, C> {
    /// Entries with their g-values, in reverse order of removal. None follows the last pivot.
    front: Vec<(OpenEntry<K>, C)>,
    /// Keys and g-values, in reverse order of removal.
    pivots: Vec<(K, C)>,
    /// `buckets[i]` has the entries from `pivots[i]` to `pivots[i - 1]`, with ties oldest first.
    /// Further buckets are empty, and are kept for their capacity.
    buckets: Vec<Vec<OpenEntry<K>>>,
    /// The entries that are being partitioned.
    unsorted: Vec<OpenEntry<K>>,
}

impl<K: Copy + PartialOrd, C: CostValue> OpenList<K, C> {
    pub(crate) fn new() -> Self {
        let front = Vec::with_capacity(INITIAL_CAPACITY);
        Self { front, pivots: Vec::new(), buckets: Vec::new(), unsorted: Vec::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.front.clear();
        self.buckets[..self.pivots.len()].iter_mut().for_each(Vec::clear);
        self.pivots.clear();
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: K, g: C, id: NodeId) {
        let entry = OpenEntry { key, id };
        if self.pivots.last().is_none_or(|&pivot| precedes((key, g), pivot)) {
            if self.insert_into_front(entry, g) > MAX_INSERTION_DISTANCE {
                self.split_front();
            }
            return;
        }
        let mut bucket_index = self.pivots.partition_point(|&(pivot_key, _)| key < pivot_key);
        if g > self.pivots[bucket_index].1 {
            bucket_index = self.pivots.partition_point(|&pivot| precedes((key, g), pivot));
        }
        self.buckets[bucket_index].push(entry);
    }

    /// Removes the first entry. `get_g` returns the current g-value of a node.
    #[inline]
    pub(crate) fn pop(&mut self, get_g: impl Fn(NodeId) -> C) -> Option<OpenEntry<K>> {
        if self.front.is_empty() {
            self.refill_front(get_g);
        }
        self.front.pop().map(|(entry, _)| entry)
    }

    /// Returns the number of entries that come before the inserted one.
    #[inline(always)]
    fn insert_into_front(&mut self, entry: OpenEntry<K>, g: C) -> usize {
        self.front.push((entry, g));
        let front = self.front.as_mut_slice();
        let mut index = front.len() - 1;
        while index > 0 && !precedes((entry.key, g), (front[index - 1].0.key, front[index - 1].1)) {
            front[index] = front[index - 1];
            index -= 1;
        }
        front[index] = (entry, g);
        front.len() - 1 - index
    }

    /// Appends `pivot`, and returns the index of its empty bucket.
    fn add_bucket(&mut self, pivot: (K, C)) -> usize {
        if self.buckets.len() == self.pivots.len() {
            self.buckets.push(Vec::with_capacity(INITIAL_CAPACITY));
        }
        self.pivots.push(pivot);
        self.pivots.len() - 1
    }

    /// Moves all but the end of `front` to buckets. They are short, so that a long run of equal
    /// keys is not scanned again at each refill.
    #[inline(never)]
    fn split_front(&mut self) {
        let moved_len = self.front.len() - MAX_INSERTION_DISTANCE / 2;
        for start in (0..moved_len).step_by(MAX_SPLIT_LEN) {
            let end = moved_len.min(start + MAX_SPLIT_LEN);
            let (next_entry, next_g) = self.front[end];
            let bucket_index = self.add_bucket((next_entry.key, next_g));
            let entries = self.front[start..end].iter().rev().map(|&(entry, _)| entry);
            self.buckets[bucket_index].extend(entries);
        }
        self.front.drain(..moved_len);
    }

    /// Takes the nearest non-empty bucket, and sorts its first entries into `front`.
    #[inline(never)]
    fn refill_front(&mut self, get_g: impl Fn(NodeId) -> C) {
        let mut entries = mem::take(&mut self.unsorted);
        while entries.is_empty() && self.pivots.pop().is_some() {
            mem::swap(&mut entries, &mut self.buckets[self.pivots.len()]);
        }
        let get_key = |entry: &OpenEntry<K>| entry.key;
        let get_reverse_g = |entry: &OpenEntry<K>| Reverse(get_g(entry.id));
        while entries.len() > MAX_SORT_LEN {
            let first = entries[0];
            if let Some(key) = choose_pivot(&entries, get_key) {
                let bucket_index = self.add_bucket((key, C::infinity()));
                partition_entries(&mut entries, &mut self.buckets[bucket_index], get_key, key);
            } else if let Some(g) = choose_pivot(&entries, get_reverse_g) {
                let bucket_index = self.add_bucket((first.key, g.0));
                partition_entries(&mut entries, &mut self.buckets[bucket_index], get_reverse_g, g);
            } else {
                // All entries tie. The pivot keeps later ones from being inserted behind them.
                let g = get_g(first.id);
                self.add_bucket((first.key, g));
                self.front.extend(entries.drain(..).rev().map(|entry| (entry, g)));
            }
        }
        for entry in entries.drain(..) {
            self.insert_into_front(entry, get_g(entry.id));
        }
        self.unsorted = entries;
    }
}

/// Whether an entry with the first key and g-value is popped strictly before one with the second.
fn precedes<K: PartialOrd, C: PartialOrd>((key, g): (K, C), (other_key, other_g): (K, C)) -> bool {
    key <= other_key && (key < other_key || g > other_g)
}

/// Returns a value of `get_value` that is not the smallest, or `None` if all are equal.
fn choose_pivot<E, V: Copy + PartialOrd>(entries: &[E], get_value: impl Fn(&E) -> V) -> Option<V> {
    let sort_pair = |a: V, b: V| if b < a { (b, a) } else { (a, b) };
    let [a, b, c] = [1, 3, 5].map(|sixths| get_value(&entries[entries.len() * sixths / 6]));
    let (a, b) = sort_pair(a, b);
    let (b, high) = sort_pair(b, c);
    let (low, median) = sort_pair(a, b);
    if low < high {
        return Some(if low < median { median } else { high });
    }
    let other = entries.iter().map(get_value).find(|&value| value != low)?;
    Some(sort_pair(low, other).1)
}

/// Moves the entries whose value is at least `pivot` to the empty list `above`, and keeps their
/// order.
fn partition_entries<E: Copy, V: Copy + PartialOrd>(
    entries: &mut Vec<E>,
    above: &mut Vec<E>,
    get_value: impl Fn(&E) -> V,
    pivot: V,
) {
    above.extend_from_slice(entries);
    let (low, high) = (entries.as_mut_slice(), above.as_mut_slice());
    let mut low_len = 0;
    for index in 0..low.len() {
        let entry = low[index];
        low[low_len] = entry;
        high[index - low_len] = entry;
        low_len += usize::from(get_value(&entry) < pivot);
    }
    above.truncate(entries.len() - low_len);
    entries.truncate(low_len);
}

#[cfg(test)]
mod tests {
    use std::collections::BinaryHeap;

    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn pops_by_key_then_larger_g_then_age() {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(0);
        let mut open_list = OpenList::new();
        let key_distributions = [(1, 0), (3, 0), (50, 1), (50, -1), (1 << 30, 0), (4, 1)];
        for ((key_range, drift), g_range) in
            [1, 3, 1_000].into_iter().flat_map(|range| key_distributions.map(|keys| (keys, range)))
        {
            let g_values: Vec<u32> = (0..20_000).map(|_| rng.random_range(0..g_range)).collect();
            let mut expected = BinaryHeap::new();
            open_list.clear();
            for (id, &g) in (0..).zip(&g_values) {
                let key = rng.random_range(0..key_range) + drift * i64::from(id / 16);
                open_list.push(key, g, id);
                expected.push((Reverse(key), g, Reverse(id)));
                let pop_probability = if id / 4_000 % 2 == 0 { 0.3 } else { 0.65 };
                while rng.random_bool(pop_probability) {
                    let actual = open_list.pop(|id| g_values[id as usize]).map(|entry| entry.id);
                    assert_eq!(actual, expected.pop().map(|(_, _, Reverse(id))| id));
                }
            }
        }
    }
}

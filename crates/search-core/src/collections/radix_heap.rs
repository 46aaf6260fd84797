//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990): a priority queue for monotone `u32`
//! keys.
//!
//! Items with the minimum key are on a stack. Every other item is in the bucket of the highest bit
//! in which its key differs from the minimum. When the stack is empty, the lowest bucket is
//! redistributed. With small costs an item moves once or twice, and it never moves more than 32
//! times. Unlike the open list, it stores whole states and no key for the items on the stack.

use std::mem;

#[derive(Debug)]
pub(crate) struct RadixHeap<T> {
    min_key: u32,
    stack: Vec<T>,
    buckets: [Vec<(u32, T)>; u32::BITS as usize],
    /// One bit for each non-empty bucket.
    occupied: u32,
}

impl<T> RadixHeap<T> {
    pub(crate) fn new() -> Self {
        Self {
            min_key: 0,
            stack: Vec::with_capacity(32),
            buckets: [const { Vec::new() }; _],
            occupied: 0,
        }
    }

    /// The key of the items that [`pop`](Self::pop) returns.
    pub(crate) fn min_key(&self) -> u32 {
        self.min_key
    }

    /// `key` must be at least [`min_key`](Self::min_key).
    #[inline]
    pub(crate) fn push(&mut self, key: u32, item: T) {
        let Some(bucket_index) = (key ^ self.min_key).checked_ilog2() else {
            return self.stack.push(item);
        };
        self.buckets[bucket_index as usize].push((key, item));
        self.occupied |= 1 << bucket_index;
    }

    /// Removes the newest item whose key is [`min_key`](Self::min_key).
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.stack.pop()
    }

    /// Once `pop` has returned `None`, advances to the next key and returns it, if there is one.
    #[inline]
    pub(crate) fn advance_min_key(&mut self) -> Option<u32> {
        let bucket_index = self.occupied.lowest_one()? as usize;
        let mut bucket = mem::take(&mut self.buckets[bucket_index]);
        self.occupied &= self.occupied - 1;
        self.min_key = bucket.iter().map(|&(key, _)| key).min()?;
        for (key, item) in bucket.drain(..) {
            self.push(key, item);
        }
        self.buckets[bucket_index] = bucket;
        Some(self.min_key)
    }
}

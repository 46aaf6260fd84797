//! A map from states to node ids, at 4 bytes a slot. The states themselves are in the node arena.
//!
//! In hashed mode it uses linear probing with last-come-first-served insertion: a new entry takes
//! its home slot and displaces the older one. Most duplicates are of recent states, so they are
//! found by the first probe. A slot holds `id + 1` in its low bits, and a tag from the hash in the
//! bits above, so a probe seldom reads a state that does not match.
//!
//! In dense mode a state's index selects its slot, which holds `base + id`. Slots below `base`
//! are empty, so adding the node count to `base` clears the table.

use super::state_hasher::OFFSET_MASK;

/// The position of a node in its arena.
pub(crate) type NodeId = u32;

/// Maximum number of nodes. It leaves the top bit of a [`NodeId`] free.
pub(crate) const MAX_NODE_COUNT: usize = (1 << 31) - 1;

/// The capacity of a table without slots, which saves a tiny search an allocation.
const MAX_SCAN_LEN: NodeId = 4;
/// The smallest slot count of a hashed table.
const INITIAL_SLOT_COUNT: usize = 1024;
/// Up to this slot count a table grows eightfold, because its memory is negligible. Then it doubles.
const FAST_GROWTH_SLOT_COUNT: usize = 1 << 16;
/// A smaller table is at most a quarter full, to avoid collisions. A larger one is at most half
/// full, because cache misses cost more.
const LARGE_SLOT_COUNT: usize = 1 << 19;
/// The distance between probes. It leaves the block, which may be full, and is odd, so that the
/// probe sequence covers the table.
const PROBE_STRIDE: usize = OFFSET_MASK as usize + 2;

/// The slot for a state that is not in the table.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    /// The hash or the index of the state.
    pub(crate) key: u64,
    /// The first slot of the probe sequence.
    home_index: usize,
    /// The first empty slot of the probe sequence.
    empty_index: usize,
    /// The slot value for id 0.
    offset: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct StateTable {
    slots: Vec<u32>,
    /// Dense mode: the slot value for id 0.
    base: u32,
    /// Hashed mode: the right shift that turns the high half of a hash into a slot index.
    shift: u32,
    /// Hashed mode: the bits of a slot above the id.
    tag_mask: u32,
    /// The number of ids that fit before the table must be rebuilt.
    capacity: usize,
}

impl StateTable {
    /// Creates a hashed table without slots, whose lookups try every id.
    pub(crate) fn new() -> Self {
        Self { slots: Vec::new(), base: 0, shift: 0, tag_mask: 0, capacity: MAX_SCAN_LEN as usize }
    }

    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// Removes the `node_count` entries of a dense table, and sizes it for `index_count` indices.
    pub(crate) fn reset_dense(&mut self, node_count: usize, index_count: usize) {
        self.base += node_count as u32;
        if self.slots.len() != index_count || self.base as usize > MAX_NODE_COUNT {
            // A zeroed allocation maps its pages only when they are used.
            (self.slots, self.base) = (vec![0; index_count], 1);
        }
        self.capacity = MAX_NODE_COUNT;
    }

    /// Empties a hashed table, and sizes it for more than `node_count` entries.
    pub(crate) fn reset_hashed(&mut self, node_count: usize) {
        let small_count = (32 * node_count).clamp(INITIAL_SLOT_COUNT, FAST_GROWTH_SLOT_COUNT);
        let sparse_count = (4 * node_count + 1).min(LARGE_SLOT_COUNT);
        let slot_count = small_count.max(sparse_count).max(2 * node_count + 1).next_power_of_two();
        self.slots.clear();
        self.slots.resize(slot_count, 0);
        self.tag_mask = !((slot_count - 1) as u32);
        self.shift = u32::BITS - slot_count.ilog2();
        self.capacity = slot_count / if slot_count < LARGE_SLOT_COUNT { 4 } else { 2 };
    }

    /// Finds the id at `index`, if it is below `node_count`. A stale slot wraps to a larger id.
    #[inline]
    pub(crate) fn find_dense(&self, index: u64, node_count: usize) -> Result<NodeId, Vacancy> {
        let slot_index = index as usize;
        let id = self.slots[slot_index].wrapping_sub(self.base);
        if (id as usize) < node_count {
            Ok(id)
        } else {
            Err(Vacancy {
                key: index,
                home_index: slot_index,
                empty_index: slot_index,
                offset: self.base,
            })
        }
    }

    /// Finds the id with this `hash` for which `is_match` holds. An empty slot or a different tag
    /// gives `is_match` an id that is out of range, which it must reject.
    #[inline(always)]
    pub(crate) fn find_hashed(
        &self,
        hash: u64,
        is_match: impl Fn(NodeId) -> bool,
    ) -> Result<NodeId, Vacancy> {
        // The constant mask and shift let the compiler keep the offset out of the block hash.
        let tag = (hash & !OFFSET_MASK) as u32 & self.tag_mask;
        let home_index = ((hash >> 32 >> self.shift) ^ (hash & OFFSET_MASK)) as usize;
        let mut slot_index = home_index;
        loop {
            let Some(&slot) = self.slots.get(slot_index) else {
                std::hint::cold_path();
                let vacancy = Vacancy { key: hash, home_index, empty_index: home_index, offset: 0 };
                return (0..MAX_SCAN_LEN).find(|&id| is_match(id)).ok_or(vacancy);
            };
            let id = (slot ^ tag).wrapping_sub(1);
            if is_match(id) {
                return Ok(id);
            }
            if slot == 0 {
                return Err(Vacancy {
                    key: hash,
                    home_index,
                    empty_index: slot_index,
                    offset: tag + 1,
                });
            }
            slot_index = (slot_index + PROBE_STRIDE) & (self.slots.len() - 1);
        }
    }

    /// Stores `id` in its home slot. The previous entry moves to the empty slot, which its own probe
    /// sequence reaches, because all sequences have the same stride.
    #[inline]
    pub(crate) fn insert(&mut self, vacancy: Vacancy, id: NodeId) {
        if let Some(&displaced) = self.slots.get(vacancy.home_index) {
            self.slots[vacancy.empty_index] = displaced;
            self.slots[vacancy.home_index] = vacancy.offset + id;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn finds_displaced_entries() {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(0);
        // Fewer random bits give more collisions. With none, every hash is equal.
        for hash_mask in [0, OFFSET_MASK, 7 << 61 | OFFSET_MASK, u64::MAX] {
            let mut table = StateTable::new();
            table.reset_hashed(0);
            let hashes: Vec<_> =
                (0..table.capacity()).map(|_| rng.random::<u64>() & hash_mask).collect();
            for (id, &hash) in (0..).zip(&hashes) {
                table.insert(table.find_hashed(hash, |_| false).unwrap_err(), id);
            }
            for (expected, &hash) in (0..).zip(&hashes) {
                assert_eq!(table.find_hashed(hash, |id| id == expected).ok(), Some(expected));
            }
        }
    }
}

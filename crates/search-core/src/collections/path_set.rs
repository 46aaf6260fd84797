//! The cycle check of a depth-first search.

use std::hash::Hash;
use std::mem;

use super::state_hasher::{OFFSET_MASK, hash_state};

const INITIAL_HEAD_COUNT: usize = 256;

/// The hashes of the states on a path, in a chained hash table. Entries leave in reverse order of
/// entry, so a removal needs no search, and no state is cloned.
#[derive(Debug)]
pub struct PathSet {
    /// For each chain, one more than the depth of its deepest state, or zero.
    heads: Vec<u32>,
    /// For each depth, the hash of the state and the previous head of its chain.
    entries: Vec<(u32, u32)>,
}

impl PathSet {
    pub(crate) fn new() -> Self {
        Self { heads: vec![0; INITIAL_HEAD_COUNT], entries: Vec::with_capacity(64) }
    }

    /// Appends `state` and returns `true`, unless it is on the path. `is_at(depth)` compares it with
    /// the state at `depth`.
    #[inline]
    pub(crate) fn push(&mut self, state: &impl Hash, is_at: impl Fn(usize) -> bool) -> bool {
        let hash = hash_state(state);
        // Chains are selected by the low bits, which must depend on both ends of the hash.
        let hash = ((hash >> 32) as u32).swap_bytes() ^ (hash & OFFSET_MASK) as u32;
        let head = *self.get_head(hash);
        let mut link = head;
        while let Some(depth) = (link as usize).checked_sub(1) {
            let (other_hash, previous) = self.entries[depth];
            if other_hash == hash && is_at(depth) {
                return false;
            }
            link = previous;
        }
        self.entries.push((hash, head));
        *self.get_head(hash) = self.entries.len() as u32;
        if 2 * self.entries.len() > self.heads.len() {
            self.grow_table();
        }
        true
    }

    /// Removes the states at `depth` and deeper.
    #[inline]
    pub(crate) fn truncate(&mut self, depth: usize) {
        while self.entries.len() > depth
            && let Some((hash, previous)) = self.entries.pop()
        {
            *self.get_head(hash) = previous;
        }
    }

    #[inline]
    fn get_head(&mut self, hash: u32) -> &mut u32 {
        let mask = self.heads.len() - 1;
        &mut self.heads[hash as usize & mask]
    }

    #[cold]
    fn grow_table(&mut self) {
        self.heads = vec![0; 4 * self.heads.len()];
        for depth in 0..self.entries.len() {
            let head = self.get_head(self.entries[depth].0);
            self.entries[depth].1 = mem::replace(head, depth as u32 + 1);
        }
    }
}

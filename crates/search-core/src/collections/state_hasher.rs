//! A hash function that keeps neighboring states in one cache line of the state table.
//!
//! Searches look up states in spatial order, and neighbors often differ only in the low bits of
//! their last field: a coordinate or a vertex id. Those bits bypass the multiplicative hash and
//! select a slot within a block, so that one cache miss serves the whole block.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

/// The low bits of a hash that are an offset within a block of slots.
pub(crate) const OFFSET_MASK: u64 = 15;

/// 2⁶⁴ divided by the golden ratio, which spreads consecutive integers most evenly.
const FIBONACCI_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
/// 2⁶⁴ times the fractional part of √2, made odd.
const FIELD_MULTIPLIER: u64 = 0x6a09_e667_f3bc_c909;

/// Returns a hash whose high bits select a block, and whose low bits are the offset.
#[inline]
pub(crate) fn hash_state(state: &impl Hash) -> u64 {
    let mut hasher = StateHasher::default();
    state.hash(&mut hasher);
    hasher.finish()
}

#[derive(Default)]
struct StateHasher {
    /// The words before the last alternate between two hashes, which halves the latency of a long
    /// state. The second has the newer word.
    lanes: [u64; 2],
    last_word: u64,
}

/// The rotation lets the high bits of a word affect every bit of the hash.
#[inline]
fn mix_word(hash: u64, word: u64) -> u64 {
    hash.rotate_left(26).wrapping_add(word).wrapping_mul(FIELD_MULTIPLIER)
}

macro_rules! forward_writes {
    ($($method:ident: $integer:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $integer) {
            self.write_u64(value as u64);
        }
    )*};
}

#[allow(clippy::cast_lossless, reason = "lossless for only some of the types")]
impl Hasher for StateHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.lanes = [self.lanes[1], mix_word(self.lanes[0], self.last_word)];
        self.last_word = word;
    }

    forward_writes!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize);

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let mut hasher = FxHasher::default();
        hasher.write(bytes);
        self.write_u64(hasher.finish());
    }

    #[inline]
    fn finish(&self) -> u64 {
        let block = self.last_word >> OFFSET_MASK.count_ones();
        let prefix_hash = mix_word(self.lanes[0], 0).wrapping_add(self.lanes[1]);
        let block_hash = prefix_hash.wrapping_add(block.wrapping_mul(FIBONACCI_MULTIPLIER));
        block_hash & !OFFSET_MASK | self.last_word & OFFSET_MASK
    }
}

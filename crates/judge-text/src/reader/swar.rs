//! Parses digits from 0 to 3, separated by single spaces, eight bytes at a time, with SWAR (SIMD
//! within a register).

/// Up to 64 digits from 0 to 3, as two bit planes: digit `i` is bit `i` of `ones`, plus twice bit `i`
/// of `twos`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Digits {
    /// The digits that are 1 or 3.
    pub ones: u64,
    /// The digits that are 2 or 3.
    pub twos: u64,
}

impl Digits {
    /// The capacity, in digits.
    pub const COUNT: usize = 64;
}

/// The number of digits, each followed by a space, in eight bytes.
const DIGITS_PER_WORD: usize = 4;
/// Eight bytes of a row of zeros.
const ZEROS: u64 = u64::from_le_bytes(*b"0 0 0 0 ");
/// The lowest bit of each digit's byte.
const LOW_BITS: u64 = 0x0001_0001_0001_0001;
/// Multiplying by this moves the set bits of `LOW_BITS` to bits 48 to 51.
const GATHER: u64 = 0x0001_0002_0004_0008;

/// Parses `count` digits, each at most `max_digit` (1 or 3), from the start of `bytes`. Returns them
/// and their length in bytes, or `None` if `bytes` has anything else.
#[inline(always)]
pub(super) fn parse_digits(bytes: &[u8], count: usize, max_digit: u8) -> Option<(Digits, usize)> {
    let (length, last) = (2 * count - 1, (count - 1) / DIGITS_PER_WORD);
    let (words, _) = bytes.get(..8 * last + 8)?.as_chunks();
    let (mut digits, mut all_bits) = (Digits::default(), 0);
    let mut add_word = |index: usize, word: [u8; 8], mask: u64| {
        let values = (u64::from_le_bytes(word) ^ ZEROS) & mask;
        let gather_plane = |plane: u32| {
            (values >> plane & LOW_BITS).wrapping_mul(GATHER) >> 48 << (DIGITS_PER_WORD * index)
        };
        all_bits |= values;
        digits.ones |= gather_plane(0);
        if max_digit > 1 {
            digits.twos |= gather_plane(1);
        }
    };
    for (index, &word) in words[..last].iter().enumerate() {
        add_word(index, word, u64::MAX);
    }
    add_word(last, words[last], u64::MAX >> (64 - 8 * (length - 8 * last)));
    (all_bits & !(u64::from(max_digit) * LOW_BITS) == 0).then_some((digits, length))
}

//! The byte format of stored heuristic tables.
//!
//! | Bytes | Content |
//! | --- | --- |
//! | 8 | The magic string of the table kind |
//! | 8 | The format version |
//! | 8 | The fingerprint of the problem, or of the caller's key |
//! | Any | The fields of the table |
//! | 8 | The checksum of all preceding bytes |
//!
//! Integers are little-endian. The hash function is part of the format, so it is defined here.

use std::error::Error;
use std::fmt;

const FORMAT_VERSION: u64 = 1;

/// Why a stored table could not be loaded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableError {
    /// The bytes do not begin with the magic string of this kind of table.
    UnknownFormat,
    /// The table has this format version, which this release cannot read.
    UnsupportedVersion(u64),
    /// The bytes are truncated or were modified.
    Corrupt,
    /// The table was built for a different problem or cost type.
    ProblemMismatch,
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownFormat => f.write_str("the bytes are not a table of the expected kind"),
            Self::UnsupportedVersion(version) => {
                write!(f, "the table has format version {version}, expected {FORMAT_VERSION}")
            }
            Self::Corrupt => f.write_str("the table is truncated or corrupt"),
            Self::ProblemMismatch => f.write_str("the table was built for a different problem"),
        }
    }
}

impl Error for TableError {}

#[derive(Clone, Copy)]
pub(super) enum TableKind {
    PatternDatabase,
    Landmarks,
}

impl TableKind {
    fn magic(self) -> &'static [u8; 8] {
        match self {
            Self::PatternDatabase => b"SCOREPDB",
            Self::Landmarks => b"SCOREALT",
        }
    }
}

pub(super) struct TableWriter(Vec<u8>);

impl TableWriter {
    pub(super) fn new(kind: TableKind, fingerprint: u64) -> Self {
        let mut writer = Self(kind.magic().to_vec());
        writer.write_words([FORMAT_VERSION, fingerprint]);
        writer
    }

    pub(super) fn write_words<const N: usize>(&mut self, words: [u64; N]) {
        self.write_bytes(words.map(u64::to_le_bytes).as_flattened());
    }

    pub(super) fn write_bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.write_words([compute_checksum(&self.0)]);
        self.0
    }
}

/// The unread fields of a table whose checksum is correct.
pub(super) struct TableReader<'a>(&'a [u8]);

impl<'a> TableReader<'a> {
    pub(super) fn new(bytes: &'a [u8], kind: TableKind) -> Result<Self, TableError> {
        let mut reader = Self(bytes.strip_prefix(kind.magic()).ok_or(TableError::UnknownFormat)?);
        let [version] = reader.read_words()?;
        if version != FORMAT_VERSION {
            return Err(TableError::UnsupportedVersion(version));
        }
        let (fields, &checksum) = reader.0.split_last_chunk().ok_or(TableError::Corrupt)?;
        if checksum != compute_checksum(&bytes[..bytes.len() - checksum.len()]).to_le_bytes() {
            return Err(TableError::Corrupt);
        }
        Ok(Self(fields))
    }

    pub(super) fn check_fingerprint(&mut self, expected: u64) -> Result<(), TableError> {
        if self.read_words()? == [expected] { Ok(()) } else { Err(TableError::ProblemMismatch) }
    }

    pub(super) fn read_words<const N: usize>(&mut self) -> Result<[u64; N], TableError> {
        let bytes = self.0.split_off(..8 * N).ok_or(TableError::Corrupt)?;
        Ok(std::array::from_fn(|index| u64::from_le_bytes(bytes.as_chunks().0[index])))
    }

    /// Returns the unread bytes, which number `expected_len` if the problem is the same.
    pub(super) fn read_remainder(self, expected_len: usize) -> Result<&'a [u8], TableError> {
        if self.0.len() == expected_len { Ok(self.0) } else { Err(TableError::ProblemMismatch) }
    }
}

/// A hash of a multiset of edges, which is independent of their order.
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    pub(super) fn new(state_count: usize) -> Self {
        Self(mix_word(0, state_count as u64))
    }

    pub(super) fn add_edge(&mut self, source: usize, target: usize, cost_bits: u64) {
        let edge_hash = [source as u64, target as u64, cost_bits, 0].into_iter().fold(1, mix_word);
        self.0 = self.0.wrapping_add(edge_hash);
    }

    pub(super) fn finish(&self) -> u64 {
        self.0
    }
}

pub(super) fn compute_checksum(bytes: &[u8]) -> u64 {
    let (words, tail) = bytes.as_chunks();
    let words = words.iter().copied().map(u64::from_le_bytes);
    words.chain(tail.iter().copied().map(u64::from)).fold(bytes.len() as u64, mix_word)
}

/// A bijection in each argument, so a change to one word always changes a checksum.
fn mix_word(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}

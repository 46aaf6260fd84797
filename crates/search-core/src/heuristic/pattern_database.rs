//! Pattern databases (Culberson and Schaeffer, 1998), which can be additive (Korf and Felner,
//! 2002).

use super::Estimate;
use super::table_format::{TableError, TableKind, TableReader, TableWriter, compute_checksum};
use crate::cost::Cost;
use crate::distance_table::DistanceTable;
use crate::limits::{Limit, Limits};
use crate::problem::Indexed;
use crate::stats::Stats;

/// The stored codes of [`DistanceTable::stopped_by`], by position.
const STOP_REASONS: [Option<Limit>; 6] = [
    None,
    Some(Limit::Time),
    Some(Limit::Nodes),
    Some(Limit::States),
    Some(Limit::Cost),
    Some(Limit::Cancel),
];

/// An abstract problem whose states are projections of the states of a concrete problem.
///
/// Every concrete move must leave the projection unchanged, or map to an abstract move that costs
/// no more. As for a [`DistanceTable`], `expand` must generate the *predecessors* of a state.
pub trait Abstraction: Indexed {
    /// A state of the concrete problem.
    type Concrete;

    /// The abstract state of `state`.
    fn project(&self, state: &Self::Concrete) -> Self::State;

    /// The projections of all concrete goals.
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;
}

/// The exact distances of an [`Abstraction`], as a heuristic for the concrete problem.
///
/// Distances above 254 count as 255.
///
/// # Complexity
///
/// It stores one byte per index of the abstraction. An evaluation is one projection and one lookup.
///
/// # Examples
///
/// ```
/// use search_core::{Abstraction, Estimate, Flow, Indexed, PatternDatabase, Problem, Visitor};
///
/// /// One wheel of a combination lock, which opens at 0 0.
/// struct Wheel(usize);
///
/// impl Problem for Wheel {
///     type State = usize;
///     type Move = ();
///
///     fn is_goal(&self, &digit: &usize) -> bool {
///         digit == 0
///     }
///
///     fn expand(&self, &digit: &usize, search: &mut impl Visitor<Self>) -> Flow {
///         [1, 9].into_iter().try_for_each(|offset| search.visit((), 1, (digit + offset) % 10))
///     }
/// }
///
/// impl Indexed for Wheel {
///     fn state_count(&self) -> usize {
///         10
///     }
///
///     fn index(&self, &digit: &usize) -> usize {
///         digit
///     }
/// }
///
/// impl Abstraction for Wheel {
///     type Concrete = [usize; 2];
///
///     fn project(&self, lock: &[usize; 2]) -> usize {
///         lock[self.0]
///     }
///
///     fn goals(&self) -> impl IntoIterator<Item = usize> {
///         [0]
///     }
/// }
///
/// let build = |index| PatternDatabase::build(Wheel(index));
/// assert_eq!(build(0).max(build(1)).estimate(&[3, 8]), 3);
/// // A move turns one wheel only, so the databases are additive.
/// assert_eq!(build(0).plus(build(1)).estimate(&[3, 8]), 5);
///
/// let bytes = build(0).to_bytes();
/// assert_eq!(PatternDatabase::from_bytes(Wheel(0), &bytes)?.estimate(&[3, 8]), 3);
///
/// // A key replaces the verification, so the load is fast.
/// let bytes = build(0).to_bytes_with_key("wheel of 10, v1");
/// assert!(PatternDatabase::from_bytes_with_key(Wheel(0), &bytes, "wheel of 10, v1").is_ok());
/// assert!(PatternDatabase::from_bytes_with_key(Wheel(0), &bytes, "wheel of 10, v2").is_err());
/// # Ok::<(), search_core::TableError>(())
/// ```
#[derive(Debug, Clone)]
pub struct PatternDatabase<A> {
    abstraction: A,
    table: DistanceTable<u8>,
}

impl<A: Abstraction> PatternDatabase<A> {
    /// Searches the whole `abstraction`, backwards from its goals.
    pub fn build(abstraction: A) -> Self {
        Self::build_within(abstraction, &Limits::NONE)
    }

    /// Searches until one of the `limits` is reached. An incomplete database is still admissible.
    pub fn build_within(abstraction: A, limits: &Limits) -> Self {
        let table = DistanceTable::build_within(&abstraction, abstraction.goals(), limits);
        Self { abstraction, table }
    }

    /// The distances, by abstract index.
    pub fn table(&self) -> &DistanceTable<u8> {
        &self.table
    }

    /// Serializes the database in a versioned format that is the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes_with_key([])
    }

    /// [`to_bytes`](Self::to_bytes) with a hash of `key`, for
    /// [`from_bytes_with_key`](Self::from_bytes_with_key).
    pub fn to_bytes_with_key(&self, key: impl AsRef<[u8]>) -> Vec<u8> {
        let DistanceTable { distances, exact_radius, stopped_by, stats } = &self.table;
        let stop_code = STOP_REASONS.iter().take_while(|&reason| reason != stopped_by).count();
        let mut writer =
            TableWriter::new(TableKind::PatternDatabase, compute_checksum(key.as_ref()));
        writer.write_words([
            (*exact_radius).into(),
            stop_code as u64,
            stats.expanded,
            stats.generated,
        ]);
        writer.write_bytes(distances);
        writer.finish()
    }

    /// Loads a database that [`to_bytes`](Self::to_bytes) wrote, and verifies every entry against
    /// `abstraction`. That takes as long as a build, which
    /// [`from_bytes_with_key`](Self::from_bytes_with_key) avoids.
    ///
    /// # Errors
    ///
    /// If `bytes` is truncated or corrupt, or has an unknown version, or if a stored distance is not
    /// that of `abstraction`.
    pub fn from_bytes(abstraction: A, bytes: &[u8]) -> Result<Self, TableError> {
        let mut reader = TableReader::new(bytes, TableKind::PatternDatabase)?;
        let [_key_hash] = reader.read_words()?;
        let database = Self::read_fields(abstraction, reader)?;
        let Self { abstraction, table: stored } = &database;
        // An incomplete table claims nothing beyond its radius.
        let limits = Limits { cost: Some(stored.exact_radius), ..Limits::NONE };
        let expected = DistanceTable::<u8>::build_within(abstraction, abstraction.goals(), &limits);
        let is_valid = |index| match stored.distance(index) {
            Some(distance) => expected.distance(index) == Some(distance),
            None => stored.exact_radius <= expected.lower_bound(index),
        };
        let is_verified = (0..abstraction.state_count()).all(is_valid);
        if is_verified { Ok(database) } else { Err(TableError::ProblemMismatch) }
    }

    /// Loads a database that [`to_bytes_with_key`](Self::to_bytes_with_key) wrote with the same
    /// `key`, without searching `abstraction`.
    ///
    /// The key stands for the abstraction, so it must change whenever the goals, the moves, their
    /// costs or the indices do. Otherwise the loaded heuristic may be inadmissible.
    ///
    /// # Errors
    ///
    /// If `bytes` is truncated or corrupt, or has an unknown version, or if the key or the state
    /// count differs.
    pub fn from_bytes_with_key(
        abstraction: A,
        bytes: &[u8],
        key: impl AsRef<[u8]>,
    ) -> Result<Self, TableError> {
        let mut reader = TableReader::new(bytes, TableKind::PatternDatabase)?;
        reader.check_fingerprint(compute_checksum(key.as_ref()))?;
        Self::read_fields(abstraction, reader)
    }

    fn read_fields(abstraction: A, mut reader: TableReader) -> Result<Self, TableError> {
        let [exact_radius, stop_code, expanded, generated] = reader.read_words()?;
        let table = DistanceTable {
            distances: reader.read_remainder(abstraction.state_count())?.to_vec(),
            exact_radius: exact_radius.try_into().map_err(|_| TableError::Corrupt)?,
            stopped_by: *STOP_REASONS.get(stop_code as usize).ok_or(TableError::Corrupt)?,
            stats: Stats { expanded, generated },
        };
        Ok(Self { abstraction, table })
    }
}

impl<A: Abstraction> Estimate<A::Concrete> for PatternDatabase<A> {
    #[inline]
    fn estimate(&self, state: &A::Concrete) -> Cost {
        self.table.lower_bound(self.abstraction.index(&self.abstraction.project(state)))
    }
}

//! The landmark heuristic, ALT (Goldberg and Harrelson, 2005).
//!
//! For any landmark `L`, the triangle inequality gives `d(v, t) >= d(L, t) - d(L, v)` and
//! `d(v, t) >= d(v, L) - d(t, L)`. Each state has a row of potentials, `d(L, v)` and `-d(v, L)`, so
//! the heuristic is the largest difference of two rows.
//!
//! Distances are computed with each move cost rounded down to a whole number of units, and are
//! capped so that `f32` holds them exactly. Both steps keep a potential consistent.

mod csr;
mod selection;

use std::marker::PhantomData;

use self::selection::{EdgeList, LandmarkSelector};
use super::table_format::{TableError, TableKind, TableReader, TableWriter};
use crate::cost::{Cost, CostError, NumericCost};
use crate::problem::Indexed;

const BLOCK_LEN: usize = 16;

/// One cache line of potentials. A potential is infinite if there is no path between the state and
/// the landmark, and NaN if the column is unused or the state is unreachable from the roots.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
struct Block([f32; BLOCK_LEN]);

/// A consistent heuristic between any two states of an [`Indexed`] problem, directed or not,
/// precomputed for many queries on one graph.
///
/// # Complexity
///
/// Building runs Dijkstra's algorithm once per landmark, or twice if the graph is directed. The
/// table has 64 bytes per index for each 16 landmarks, or each 8 if the graph is directed.
///
/// # Examples
///
/// ```
/// use search_core::{FromFn, Landmarks, prelude::astar};
///
/// let roads = [vec![(1, 7_u64), (2, 2)], vec![(3, 1)], vec![(1, 3), (3, 8)], vec![(0, 4)]];
/// let successors = |&town: &usize| roads[town].iter().copied();
/// let graph = FromFn::new(successors, |_| 0, |_| false).indexed(roads.len(), |&town| town);
/// let landmarks = Landmarks::build(&graph, 0..roads.len(), 4)?;
/// let landmarks = Landmarks::from_bytes(&graph, 0..roads.len(), &landmarks.to_bytes())?;
///
/// let found = astar(&0, successors, |&town| landmarks.lower_bound(town, 3), |&town| town == 3);
/// assert_eq!(found, Some((vec![0, 2, 1, 3], 6)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[doc(alias = "ALT")]
pub struct Landmarks<C = Cost> {
    /// One row of `blocks_per_row` blocks for each index.
    blocks: Vec<Block>,
    blocks_per_row: usize,
    /// The cost of one unit of potential, a power of two.
    unit: f64,
    /// Whether `d(v, L) = d(L, v)`, so that rows omit `-d(v, L)`.
    is_symmetric: bool,
    fingerprint: u64,
    cost: PhantomData<C>,
}

impl<C: NumericCost> Landmarks<C> {
    /// Selects `landmark_count` landmarks in each component of the states that are reachable from
    /// `roots`, by farthest-point selection. 16 is a good default. The heuristic and the goals of
    /// `problem` are ignored, and no predecessor function is needed.
    ///
    /// # Errors
    ///
    /// [`CostError::InvalidMoveCost`] if a move cost is negative or NaN.
    ///
    /// # Panics
    ///
    /// If 2³¹ states or more are reachable.
    pub fn build<P: Indexed<C>>(
        problem: &P,
        roots: impl IntoIterator<Item = P::State>,
        landmark_count: usize,
    ) -> Result<Self, CostError<C>> {
        let graph = EdgeList::collect(problem, roots)?;
        let mut selector = LandmarkSelector::new(&graph);
        let (unit, is_symmetric) = (selector.unit, selector.is_symmetric());
        let landmark_count = landmark_count.min(graph.indices.len());
        let column_count = if is_symmetric { landmark_count } else { 2 * landmark_count };
        let blocks_per_row = column_count.div_ceil(BLOCK_LEN);
        let mut blocks = vec![Block([f32::NAN; BLOCK_LEN]); problem.state_count() * blocks_per_row];
        for (column, potentials) in
            (0..landmark_count).flat_map(|_| selector.add_landmark()).enumerate()
        {
            for (&index, potential) in graph.indices.iter().zip(potentials) {
                blocks[index * blocks_per_row + column / BLOCK_LEN].0[column % BLOCK_LEN] =
                    potential;
            }
        }
        let fingerprint = graph.fingerprint;
        Ok(Self { blocks, blocks_per_row, unit, is_symmetric, fingerprint, cost: PhantomData })
    }

    /// A lower bound on the cost from the state with index `source` to the state with index
    /// `target`.
    ///
    /// It is [`infinity`](crate::CostValue::infinity) only if there is no path, and zero if either
    /// state is unreachable from the roots.
    ///
    /// # Panics
    ///
    /// May panic if an index is not below the state count of the problem.
    #[inline]
    pub fn lower_bound(&self, source: usize, target: usize) -> C {
        let get_row =
            |index: usize| &self.blocks[index * self.blocks_per_row..][..self.blocks_per_row];
        // Unlike `f32::max`, this is one vector instruction. It ignores a NaN `candidate`.
        let select_max = |max: f32, candidate: f32| if candidate > max { candidate } else { max };
        let abs_mask = if self.is_symmetric { u32::MAX >> 1 } else { u32::MAX };
        let mut lanes = [0.0; 4];
        for (source, target) in get_row(source).iter().zip(get_row(target)) {
            for column in 0..BLOCK_LEN {
                let difference = (target.0[column] - source.0[column]).to_bits() & abs_mask;
                lanes[column % 4] = select_max(lanes[column % 4], f32::from_bits(difference));
            }
        }
        let unit_count = select_max(select_max(lanes[0], lanes[2]), select_max(lanes[1], lanes[3]));
        if unit_count == f32::INFINITY {
            C::infinity()
        } else {
            C::from_f64(f64::from(unit_count) * self.unit)
        }
    }

    /// Serializes the table in a versioned format that is the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = TableWriter::new(TableKind::Landmarks, self.fingerprint);
        writer.write_words([
            self.blocks_per_row as u64,
            self.unit.to_bits(),
            self.is_symmetric.into(),
        ]);
        for block in &self.blocks {
            writer.write_bytes(block.0.map(f32::to_le_bytes).as_flattened());
        }
        writer.finish()
    }

    /// Loads a table that [`to_bytes`](Self::to_bytes) wrote for the same `problem` and `roots`. It
    /// traverses the graph once, and compares a hash of every move and its cost. Only a change of
    /// cost that is too small to affect the table, within one part in 2⁵², is accepted.
    ///
    /// # Errors
    ///
    /// If `bytes` is truncated or corrupt, has an unknown version, or is for another graph.
    pub fn from_bytes<P: Indexed<C>>(
        problem: &P,
        roots: impl IntoIterator<Item = P::State>,
        bytes: &[u8],
    ) -> Result<Self, TableError> {
        let mut reader = TableReader::new(bytes, TableKind::Landmarks)?;
        let fingerprint =
            EdgeList::collect(problem, roots).map_err(|_| TableError::ProblemMismatch)?.fingerprint;
        reader.check_fingerprint(fingerprint)?;
        let [blocks_per_row, unit, is_symmetric] = reader.read_words()?;
        let blocks_per_row = blocks_per_row as usize;
        let block_count = problem.state_count().saturating_mul(blocks_per_row);
        let (values, _) =
            reader.read_remainder(block_count.saturating_mul(size_of::<Block>()))?.as_chunks();
        let blocks = values.as_chunks().0.iter().map(|block| Block(block.map(f32::from_le_bytes)));
        Ok(Self {
            blocks: blocks.collect(),
            blocks_per_row,
            unit: f64::from_bits(unit),
            is_symmetric: is_symmetric != 0,
            fingerprint,
            cost: PhantomData,
        })
    }
}

//! Landmark selection and distances, on a copy of the graph whose costs are whole units.

use super::csr::Csr;
use crate::collections::state_table::NodeId;
use crate::cost::{CostError, NumericCost};
use crate::heuristic::state_graph::StateGraph;
use crate::heuristic::table_format::Fingerprint;
use crate::limits::SearchLimits;
use crate::meter::Meter;
use crate::problem::Indexed;
use crate::storage::Dense;

/// Every integer up to this is exact in `f32`.
const MAX_UNIT_COUNT: u64 = 1 << f32::MANTISSA_DIGITS;

/// The reachable part of a problem.
pub(super) struct EdgeList<C> {
    /// The problem index of each vertex.
    pub(super) indices: Vec<usize>,
    edges: Vec<(NodeId, NodeId, C)>,
    pub(super) fingerprint: u64,
}

impl<C: NumericCost> EdgeList<C> {
    pub(super) fn collect<P: Indexed<C>>(
        problem: &P,
        roots: impl IntoIterator<Item = P::State>,
    ) -> Result<Self, CostError<C>> {
        let limits = SearchLimits::NONE;
        let graph =
            StateGraph::<_, _, C, Dense>::enumerate(problem, roots, &mut Meter::start(&limits))?;
        assert!(graph.stopped_by.is_none(), "landmarks need fewer than 2^31 reachable states");
        let indices: Vec<_> = graph.iter_states().map(|(_, state)| problem.index(state)).collect();
        let mut fingerprint = Fingerprint::new(problem.state_count());
        // Each reachable state is hashed with the largest cost, which identifies the cost type.
        let max_cost_bits = C::from_f64(f64::MAX).to_f64().to_bits();
        for &index in &indices {
            fingerprint.add_edge(index, index, !max_cost_bits);
        }
        for edge in &graph.edges {
            let [source, target] =
                [edge.source, edge.target].map(|vertex| indices[vertex as usize]);
            // Of the large integers that share an `f64`, those below it can have one unit fewer.
            let nearest = edge.cost.to_f64();
            let is_rounded_up = C::from_f64(nearest) > edge.cost;
            let cost_bits = if is_rounded_up { -nearest } else { nearest }.to_bits();
            fingerprint.add_edge(source, target, cost_bits);
        }
        let edges = graph.edges.into_iter().map(|edge| (edge.source, edge.target, edge.cost));
        Ok(Self { indices, edges: edges.collect(), fingerprint: fingerprint.finish() })
    }
}

/// Farthest-point selection. Weakly connected components share no path, so each round selects one
/// landmark in every component, and they all share a column of the table.
pub(super) struct LandmarkSelector {
    /// The cost of one unit.
    pub(super) unit: f64,
    /// The cap on distances, in units.
    max_distance: u64,
    forward: Csr<u64>,
    /// `None` if it equals `forward`.
    backward: Option<Csr<u64>>,
    component_indices: Vec<usize>,
    /// The next landmark of each component.
    landmarks: Vec<NodeId>,
    /// For each vertex, the smallest distance to or from a landmark.
    separations: Vec<u64>,
}

impl LandmarkSelector {
    pub(super) fn new<C: NumericCost>(EdgeList { indices, edges, .. }: &EdgeList<C>) -> Self {
        let vertex_count = indices.len();
        let both_directions = edges.iter().flat_map(|&(source, target, cost)| {
            [(source, target, cost.to_f64()), (target, source, cost.to_f64())]
        });
        let undirected = Csr::build(vertex_count, both_directions);
        let (component_indices, mut landmarks) = undirected.label_components();
        let radii = undirected.compute_distances(&landmarks);
        drop(undirected);
        move_to_farthest(&mut landmarks, &component_indices, &radii);

        let unit = choose_unit(radii);
        // A finite distance must not convert to the value that means a dead end.
        let mut max_distance = MAX_UNIT_COUNT;
        while C::from_f64(max_distance as f64 * unit) == C::infinity() {
            max_distance /= 2;
        }
        let scaled = edges.iter().map(|&(source, target, cost)| {
            let unit_count = ((cost.to_f64() / unit) as u64).min(max_distance);
            // `to_f64` can round a large integer up.
            let is_rounded_up = C::from_f64(unit_count as f64 * unit) > cost;
            (source, target, unit_count - u64::from(is_rounded_up))
        });
        let forward = Csr::build(vertex_count, scaled.clone());
        let backward =
            Csr::build(vertex_count, scaled.map(|(source, target, cost)| (target, source, cost)));
        let backward = (backward != forward).then_some(backward);
        let separations = vec![u64::MAX; vertex_count];
        Self { unit, max_distance, forward, backward, component_indices, landmarks, separations }
    }

    pub(super) fn is_symmetric(&self) -> bool {
        self.backward.is_none()
    }

    /// Selects the next landmark `L`. Returns the potentials `d(L, v)` and, if the graph is
    /// directed, `-d(v, L)`.
    pub(super) fn add_landmark(&mut self) -> Vec<Vec<f32>> {
        let graphs = std::iter::once(&self.forward).chain(&self.backward);
        let columns = graphs.zip([1.0, -1.0]).map(|(graph, sign)| {
            let distances = graph.compute_distances(&self.landmarks);
            let convert = |(distance, separation): (u64, &mut u64)| {
                *separation = distance.min(*separation);
                let is_reached = distance != u64::MAX;
                sign * if is_reached {
                    distance.min(self.max_distance) as f32
                } else {
                    f32::INFINITY
                }
            };
            distances.into_iter().zip(&mut self.separations).map(convert).collect()
        });
        let columns = columns.collect();
        move_to_farthest(&mut self.landmarks, &self.component_indices, &self.separations);
        columns
    }
}

/// Sets the landmark of each component to its vertex of largest distance.
fn move_to_farthest<D: PartialOrd>(
    landmarks: &mut [NodeId],
    component_indices: &[usize],
    distances: &[D],
) {
    for ((vertex, &component), distance) in (0..).zip(component_indices).zip(distances) {
        if *distance > distances[landmarks[component] as usize] {
            landmarks[component] = vertex;
        }
    }
}

/// Returns a power of two at which four times the radius of the graph fits in [`MAX_UNIT_COUNT`]
/// units. It ignores the largest 2% of `radii`, so that a few huge costs do not coarsen the unit.
fn choose_unit(mut radii: Vec<f64>) -> f64 {
    const EXPONENT_MASK: u64 = f64::INFINITY.to_bits();
    radii.retain(|&radius| radius > 0.0 && radius.is_finite());
    if radii.is_empty() {
        return 1.0;
    }
    let rank = radii.len() - 1 - radii.len() / 50;
    let radius = *radii.select_nth_unstable_by(rank, f64::total_cmp).1;
    let min_unit = (radius / (MAX_UNIT_COUNT / 4) as f64).max(f64::MIN_POSITIVE);
    2.0 * f64::from_bits(min_unit.to_bits() & EXPONENT_MASK)
}

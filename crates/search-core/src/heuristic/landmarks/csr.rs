//! An explicit weighted graph in compressed sparse row form.

use crate::best_first::dijkstra::Dijkstra;
use crate::collections::state_table::NodeId;
use crate::cost::{CostValue, compare};
use crate::limits::SearchLimits;
use crate::problem::from_fn::FromFn;

/// The adjacency lists are sorted, so equal graphs compare equal.
#[derive(PartialEq)]
pub(super) struct Csr<C> {
    offsets: Vec<usize>,
    edges: Vec<(NodeId, C)>,
}

impl<C: CostValue> Csr<C> {
    /// Builds the lists by a counting sort of the `(source, target, cost)` triples in `edges`.
    pub(super) fn build(
        vertex_count: usize,
        edges: impl Iterator<Item = (NodeId, NodeId, C)> + Clone,
    ) -> Self {
        let mut offsets = vec![0; vertex_count + 1];
        edges.clone().for_each(|(source, ..)| offsets[source as usize] += 1);
        for vertex in 1..=vertex_count {
            offsets[vertex] += offsets[vertex - 1];
        }
        let mut sorted = vec![(0, C::zero()); offsets[vertex_count]];
        for (source, target, cost) in edges {
            offsets[source as usize] -= 1;
            sorted[offsets[source as usize]] = (target, cost);
        }
        for &[start, end] in offsets.array_windows() {
            sorted[start..end].sort_unstable_by(|left, right| {
                left.0.cmp(&right.0).then(compare(&left.1, &right.1))
            });
        }
        Self { offsets, edges: sorted }
    }

    #[inline]
    fn get_edges(&self, vertex: NodeId) -> &[(NodeId, C)] {
        &self.edges[self.offsets[vertex as usize]..self.offsets[vertex as usize + 1]]
    }

    /// Returns the component index of each vertex of a symmetric graph, and one vertex of each
    /// component.
    pub(super) fn label_components(&self) -> (Vec<usize>, Vec<NodeId>) {
        const UNLABELED: usize = usize::MAX;
        let (mut labels, mut representatives) =
            (vec![UNLABELED; self.offsets.len() - 1], Vec::new());
        let mut stack = Vec::new();
        for root in 0..labels.len() {
            if labels[root] == UNLABELED {
                labels[root] = representatives.len();
                representatives.push(root as NodeId);
                stack.push(root as NodeId);
            }
            while let Some(vertex) = stack.pop() {
                for &(target, _) in self.get_edges(vertex) {
                    if labels[target as usize] == UNLABELED {
                        labels[target as usize] = labels[root];
                        stack.push(target);
                    }
                }
            }
        }
        (labels, representatives)
    }

    /// The distance from the nearest of `sources` to each vertex, or infinity.
    pub(super) fn compute_distances(&self, sources: &[NodeId]) -> Vec<C> {
        let mut distances = vec![C::infinity(); self.offsets.len() - 1];
        let successors = |&vertex: &NodeId| self.get_edges(vertex).iter().copied();
        let problem = FromFn::new(successors, |_| C::zero(), |_| false)
            .indexed(distances.len(), |&vertex| vertex as usize);
        let tree = Dijkstra::new(&problem)
            .dense()
            .build_tree(sources.iter().copied(), &SearchLimits::NONE);
        tree.iter().for_each(|(&vertex, distance)| distances[vertex as usize] = distance);
        distances
    }
}

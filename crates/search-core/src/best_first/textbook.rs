//! The strategy of textbook A* and Dijkstra's algorithm, which test a node when it is selected.

use super::strategy::{Interrupt, Strategy};
use crate::collections::node_arena::Node;
use crate::collections::open_list::OpenEntry;
use crate::collections::state_table::NodeId;
use crate::cost::{CheckedSum, CostValue, add_signed_heuristic};
use crate::meter::Meter;
use crate::problem::Problem;

/// Orders nodes by `compute_f(state, g)`, and passes each selected node to `on_select`.
struct Textbook<F, T, const TRACKS_MOVE_COSTS: bool> {
    compute_f: F,
    on_select: T,
}

/// The strategy that orders nodes by `g + heuristic(state)`.
#[inline]
pub(crate) fn order_by_f<P: Problem<C, State = S>, S, C: CostValue>(
    mut heuristic: impl FnMut(&S) -> C,
    on_select: impl FnMut(NodeId, &Node<S, C>, &mut Meter<C>) -> Result<(), Interrupt<C>>,
) -> impl Strategy<P, C, Key = C> {
    let compute_f = move |state: &S, g| add_signed_heuristic(g, heuristic(state));
    Textbook::<_, _, true> { compute_f, on_select }
}

/// The strategy that orders nodes by `g`.
#[inline]
pub(crate) fn order_by_g<P: Problem<C, State = S>, S, C: CostValue>(
    on_select: impl FnMut(NodeId, &Node<S, C>, &mut Meter<C>) -> Result<(), Interrupt<C>>,
) -> impl Strategy<P, C, Key = C> {
    Textbook::<_, _, false> { compute_f: |_: &S, g| Ok(Some(g)), on_select }
}

impl<P, S, C, F, T, const TRACKS_MOVE_COSTS: bool> Strategy<P, C>
    for Textbook<F, T, TRACKS_MOVE_COSTS>
where
    P: Problem<C, State = S>,
    C: CostValue,
    F: FnMut(&S, C) -> CheckedSum<C>,
    T: FnMut(NodeId, &Node<S, C>, &mut Meter<C>) -> Result<(), Interrupt<C>>,
{
    type Key = C;
    const TRACKS_MOVE_COSTS: bool = TRACKS_MOVE_COSTS;

    #[inline(always)]
    fn evaluate(&mut self, _: &P, _: NodeId, state: &S, g: C, _: &mut Meter<C>) -> CheckedSum<C> {
        (self.compute_f)(state, g)
    }

    #[inline]
    fn select(
        &mut self,
        entry: OpenEntry<C>,
        node: &Node<S, C>,
        meter: &mut Meter<C>,
    ) -> Result<(), Interrupt<C>> {
        (self.on_select)(entry.id, node, meter)
    }
}

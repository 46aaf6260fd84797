//! Unsolvability from a lack of free cells: agents in a single-lane passage can change their order
//! only where they reach a junction with room to pass (compare Kornhauser et al., 1984).
//!
//! A chain is a maximal path of `L` bridges whose inner cells have degree 2. Each of its ends, `A` at
//! position 0 and `B` at position `L`, is on a cycle (margin 0), a leaf (infinite margin), or another
//! junction (margin 1). Let the component have `h` free cells. An agent at position `p` has the
//! reach `r`: `p` plus the free cells on the side of `B`. It can leave by `B` if `r >= L + margin`,
//! and by `A` if `r + margin <= h`.
//!
//! Cells form classes: those of a cycle share one, and so do the ends of a chain if `h` is at least
//! `L` plus both margins. An agent inside a chain, or on an end that is on no cycle and has every
//! free cell on the chain's side, is labelled with the class of an end by which it can leave, or
//! else with the chain and `r`. Any other agent is labelled with the class of its cell.
//!
//! Proof. A step decomposes into single moves to a free cell, and rotations along a cycle. A rotation
//! keeps each agent in its class, and crosses no bridge. A move of another agent does not pass this
//! one, and a move along the chain changes `p` and the free cells ahead by opposite amounts, so `r`
//! is constant on a chain. An agent that moves from an end with that end's class into the chain
//! leaves more free cells behind than the margin, so it can leave by that end again, and the reverse
//! move is symmetric. If it can leave by both ends, they share a class. So no move changes a label,
//! and no plan exists if an agent's label differs between the starts and the goals.

use bitvec::bitvec;
use search_core::{Limit, Meter};

use crate::Cell;
use crate::distance::UNREACHABLE;
use crate::graph::Direction;
use crate::model::Model;

/// The work units for each passable cell.
pub(crate) const VERTEX_WORK: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Class(u32),
    Confined { chain: u32, reach: u32 },
}

/// A cell in a depth-first forest. Indices are in preorder, and pairs are for the starts and goals.
struct Vertex {
    /// A root is its own parent.
    parent: u32,
    /// The least index that one edge from the subtree reaches, other than that to the parent.
    low_link: u32,
    degree: u8,
    is_on_cycle: bool,
    /// The free cells in the subtree.
    free_counts: [u32; 2],
    class: u32,
    /// The label of an agent on this cell.
    labels: [Label; 2],
}

impl Vertex {
    fn get_margin(&self) -> u32 {
        if self.degree == 1 { UNREACHABLE } else { (!self.is_on_cycle).into() }
    }
}

/// Whether the label of some agent differs between its start and its goal.
pub(crate) fn is_unsolvable(model: &Model, meter: &mut Meter) -> Result<bool, Limit> {
    let (mut vertices, indices) = build_forest(model, meter)?;
    let (mut index, mut free_count) = (0, 0);
    while let Some(&Vertex { parent, low_link, free_counts, .. }) = vertices.get(index) {
        if parent as usize == index {
            free_count = free_counts[0];
        } else if low_link as usize == index {
            index = label_chain(&mut vertices, index, free_count);
        } else {
            let class = vertices[parent as usize].class;
            (vertices[index].class, vertices[index].labels) = (class, [Label::Class(class); 2]);
        }
        index += 1;
    }
    let get_label =
        |cell, side: usize| Some(vertices[indices[model.graph.index(cell)]? as usize].labels[side]);
    Ok(model.agents.iter().any(|agent| get_label(agent.start, 0) != get_label(agent.goal, 1)))
}

/// Labels the chain whose position 1 has the index `first`, in a component with `free_count` free
/// cells. Its later positions have consecutive indices, and the last of them is returned.
fn label_chain(vertices: &mut [Vertex], first: usize, free_count: u32) -> usize {
    let is_inner = |vertex: &&Vertex| vertex.degree == 2 && !vertex.is_on_cycle;
    let last = first + vertices[first..].iter().take_while(is_inner).count();
    let (ends, length) = ([vertices[first].parent as usize, last], (last - first + 1) as u32);
    let margins = ends.map(|end| vertices[end].get_margin());
    if free_count >= length + margins[0] + margins[1] {
        vertices[last].class = vertices[ends[0]].class;
    }
    let classes = ends.map(|end| Label::Class(vertices[end].class));
    vertices[last].labels = [classes[1]; 2];
    for (position, index) in (0..).zip([ends[0]].into_iter().chain(first..=last)) {
        for side in 0..2 {
            let reach = position + vertices[index.max(first)].free_counts[side];
            let is_on_chain = !vertices[index].is_on_cycle
                && (position > 0 || reach == free_count)
                && (position < length || reach == length);
            if is_on_chain {
                vertices[index].labels[side] = if reach + margins[0] <= free_count {
                    classes[0]
                } else if reach >= length + margins[1] {
                    classes[1]
                } else {
                    Label::Confined { chain: first as u32, reach }
                };
            }
        }
    }
    last
}

/// The vertices, and the index of each cell among them. No root is inside a chain, so a component
/// that is one cycle is omitted.
fn build_forest(
    model: &Model,
    meter: &mut Meter,
) -> Result<(Vec<Vertex>, Vec<Option<u32>>), Limit> {
    let graph = &model.graph;
    let mut is_free = [bitvec![1; graph.cell_count()], bitvec![1; graph.cell_count()]];
    for agent in model.agents {
        is_free[0].set(graph.index(agent.start), false);
        is_free[1].set(graph.index(agent.goal), false);
    }
    let create_vertex = |cell: Cell, index: u32, parent: u32| Vertex {
        parent,
        low_link: index,
        degree: graph.degree(cell) as u8,
        is_on_cycle: false,
        free_counts: is_free.each_ref().map(|bits| bits[graph.index(cell)].into()),
        class: index,
        labels: [Label::Class(index); 2],
    };
    let (mut vertices, mut indices) = (Vec::<Vertex>::new(), vec![None; graph.cell_count()]);
    for root in graph.vertices().filter(|&cell| graph.degree(cell) != 2) {
        if indices[graph.index(root)].is_some() {
            continue;
        }
        let root_index = vertices.len() as u32;
        indices[graph.index(root)] = Some(root_index);
        vertices.push(create_vertex(root, root_index, root_index));
        // Each entry has a cell, its index, and the directions that it has yet to try.
        let mut stack = vec![(root, root_index, graph.get_edge_mask(root))];
        while let Some((cell, index, mask)) = stack.last_mut() {
            let (cell, index) = (*cell, *index);
            let Some(direction) = Direction::list_in(*mask).next() else {
                stack.pop();
                meter.add_work(VERTEX_WORK)?;
                merge_into_parent(&mut vertices, index as usize);
                continue;
            };
            *mask &= *mask - 1;
            let neighbor = direction.apply(cell);
            if let Some(other) = indices[graph.index(neighbor)] {
                vertices[index as usize].low_link = vertices[index as usize].low_link.min(other);
            } else {
                let child = vertices.len() as u32;
                indices[graph.index(neighbor)] = Some(child);
                vertices.push(create_vertex(neighbor, child, index));
                stack.push((
                    neighbor,
                    child,
                    graph.get_edge_mask(neighbor) & !(1 << direction.opposite() as u8),
                ));
            }
        }
    }
    Ok((vertices, indices))
}

fn merge_into_parent(vertices: &mut [Vertex], index: usize) {
    let parent = vertices[index].parent as usize;
    let Ok([vertex, parent]) = vertices.get_disjoint_mut([index, parent]) else { return };
    parent.low_link = parent.low_link.min(vertex.low_link);
    parent.free_counts = [0, 1].map(|side| parent.free_counts[side] + vertex.free_counts[side]);
    if (vertex.low_link as usize) < index {
        (vertex.is_on_cycle, parent.is_on_cycle) = (true, true);
    }
}

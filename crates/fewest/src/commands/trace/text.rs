//! A search tree as indented text.

use std::io::{self, Write};

use search_core::NodeStatus;

use super::tree::{SearchTree, TreeNode};

/// Writes one line for each node, below its parent, and one for each iteration.
pub(super) fn write_tree(tree: &SearchTree, out: &mut impl Write) -> io::Result<()> {
    let (mut roots, mut children) = (Vec::new(), vec![Vec::new(); tree.nodes.len()]);
    for (position, node) in tree.nodes.iter().enumerate() {
        node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(position);
    }
    for (iteration_number, root) in (1..).zip(roots) {
        if let Some(threshold) = tree.nodes[root].threshold {
            writeln!(out, "iteration {iteration_number}: bound {threshold}")?;
        }
        let mut stack = vec![(root, 0)];
        while let Some((position, depth)) = stack.pop() {
            write_node(&tree.nodes[position], depth, out)?;
            stack.extend(children[position].iter().rev().map(|&child| (child, depth + 1)));
        }
    }
    Ok(())
}

fn write_node(node: &TreeNode, depth: usize, out: &mut impl Write) -> io::Result<()> {
    let (marker, indent) = (if node.is_on_solution { '*' } else { ' ' }, "  ".repeat(depth));
    write!(out, "{marker} {indent}{}  g={} ", node.label, node.g)?;
    match node.h {
        Some(h) => write!(out, "h={h} f={}  ", node.g + h)?,
        None => write!(out, "h=inf f=inf  ")?,
    }
    let status = match (node.status, node.expansion_number) {
        (_, Some(number)) => return writeln!(out, "expanded #{number}"),
        (NodeStatus::Open, _) if node.is_replaced => "replaced by a cheaper path",
        (NodeStatus::Open, _) => "open",
        (NodeStatus::Goal, _) => "goal",
        (NodeStatus::Pruned, _) => "pruned",
        (NodeStatus::Duplicate, _) => "duplicate",
    };
    writeln!(out, "{status}")
}

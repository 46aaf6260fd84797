//! A search tree in the search trace format of the Posthoc viewer.
//!
//! Posthoc's tree drops id 0, and takes the parent of an id from its last event. So each tree node
//! has its own id, from 1, and each of its events repeats its parent.

use std::io::{self, Write};

use search_core::{Cost, NodeStatus};
use serde::Serialize;

use super::tree::{SearchTree, TreeEvent};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PosthocEvent<'a> {
    r#type: &'static str,
    id: usize,
    p_id: Option<usize>,
    label: &'a str,
    g: Cost,
    h: Option<Cost>,
    f: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Cost>,
}

/// Writes one JSON document, with one event on each line.
pub(super) fn write_trace(tree: &SearchTree, out: &mut impl Write) -> io::Result<()> {
    // Posthoc has colors for all of these types but the pruned and duplicate nodes'.
    let events = tree.events.iter().map(|&event| match event {
        TreeEvent::Expanded(position) => ("expanding", position),
        TreeEvent::Generated(position) => match tree.nodes[position].status {
            _ if tree.nodes[position].parent.is_none() => ("source", position),
            NodeStatus::Open => ("generating", position),
            NodeStatus::Goal => ("goal", position),
            NodeStatus::Pruned => ("pruned", position),
            NodeStatus::Duplicate => ("duplicate", position),
        },
    });
    // The schema requires `views`, although the tree needs none.
    write!(out, r#"{{"version":"1.4.0","views":{{"main":[]}},"events":["#)?;
    let mut separator = "\n";
    for (r#type, position) in events.chain(tree.solution.map(|goal| ("solution", goal))) {
        let node = &tree.nodes[position];
        let event = PosthocEvent {
            r#type,
            id: position + 1,
            p_id: node.parent.map(|parent| parent + 1),
            label: &node.label,
            g: node.g,
            h: node.h,
            f: node.h.map(|h| node.g + h),
            bound: node.threshold,
        };
        write!(out, "{separator}{}", serde_json::to_string(&event)?)?;
        separator = ",\n";
    }
    writeln!(out, "\n]}}")
}

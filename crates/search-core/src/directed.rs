//! The functions of the [`prelude`](crate::prelude), at their paths in `pathfinding::directed`.

/// A*.
pub mod astar {
    pub use crate::prelude::{AstarSolution, astar, astar_bag, astar_bag_collect};
}

/// Breadth-first search.
pub mod bfs {
    pub use crate::prelude::{BfsReachable, bfs, bfs_bidirectional, bfs_reach};
}

/// Dijkstra's algorithm.
pub mod dijkstra {
    pub use crate::prelude::{
        DijkstraReachable, DijkstraReachableItem, build_path, dijkstra, dijkstra_all,
        dijkstra_bidirectional, dijkstra_partial, dijkstra_reach,
    };
}

/// IDA*.
pub mod idastar {
    pub use crate::prelude::idastar;
}

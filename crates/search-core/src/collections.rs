//! The data structures that the searches share.

pub(crate) mod bits;
pub(crate) mod failure_table;
pub(crate) mod node_arena;
pub(crate) mod open_list;
pub(crate) mod path_set;
pub(crate) mod radix_heap;
pub(crate) mod state_hasher;
pub(crate) mod state_table;

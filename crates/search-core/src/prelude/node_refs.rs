//! The start or end nodes of a breadth-first search.

use std::collections::hash_set;
use std::hash::Hash;
use std::iter::Copied;
use std::ops::Deref;

use rustc_hash::{FxBuildHasher, FxHashSet};

/// A set of start or end nodes. Convert one `&node`, or collect several.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NodeRefs<'a, N: Eq + Hash>(FxHashSet<&'a N>);

impl<'a, N: Eq + Hash> From<&'a N> for NodeRefs<'a, N> {
    #[inline]
    fn from(node: &'a N) -> Self {
        // Collecting would grow an empty set, which is slow enough to show in a tiny search.
        let mut nodes = FxHashSet::with_capacity_and_hasher(1, FxBuildHasher);
        nodes.insert(node);
        Self(nodes)
    }
}

impl<'a, N: Eq + Hash> FromIterator<&'a N> for NodeRefs<'a, N> {
    fn from_iter<I: IntoIterator<Item = &'a N>>(nodes: I) -> Self {
        Self(nodes.into_iter().collect())
    }
}

impl<'a, N: Eq + Hash> Deref for NodeRefs<'a, N> {
    type Target = FxHashSet<&'a N>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'a, N: Eq + Hash> IntoIterator for NodeRefs<'a, N> {
    type Item = &'a N;
    type IntoIter = hash_set::IntoIter<&'a N>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'s, 'a, N: Eq + Hash> IntoIterator for &'s NodeRefs<'a, N> {
    type Item = &'a N;
    type IntoIter = Copied<hash_set::Iter<'s, &'a N>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().copied()
    }
}

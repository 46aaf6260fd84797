//! Planners. Each plan is an upper bound on the optimal makespan.

pub(crate) mod lacam;
pub(crate) mod negotiation;
pub(crate) mod prioritized;

/// A generator whose sequence is the same on every platform, so that plans are reproducible.
pub(crate) type Rng = rand_pcg::Pcg64Mcg;

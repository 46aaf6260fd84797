//! Proofs that no plan has a given makespan, beyond the longest single distance.
//!
//! A plan for one horizon extends to every later one by waiting. So a relaxation that is infeasible
//! at horizon `T` proves that the makespan exceeds `T`.

pub(crate) mod agent_subset;
pub(crate) mod bottlenecks;
mod corridor;
pub(crate) mod passing;
mod subgraph;
#[cfg(test)]
mod tests;
mod vertex_cut;

use search_core::Limit;

/// Exponential search from `lower_bound`. Returns one more than the largest horizon for which
/// `is_refuted` returned `true`, or `lower_bound` if there is none.
///
/// The result is a lower bound whether or not `is_refuted` is monotone.
fn find_unrefuted_horizon(
    mut lower_bound: u32,
    mut is_refuted: impl FnMut(u32) -> Result<bool, Limit>,
) -> Result<u32, Limit> {
    let mut step = 1;
    while is_refuted(lower_bound + step - 1)? {
        lower_bound += step;
        step *= 2;
    }
    while step > 1 {
        step /= 2;
        if is_refuted(lower_bound + step - 1)? {
            lower_bound += step;
        }
    }
    Ok(lower_bound)
}

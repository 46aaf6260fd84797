//! Every tuning parameter of the sum-of-costs solver. A work unit takes about 10 ns.

use std::ops::{Range, RangeInclusive};

// Memory. With LaCAM's, these limits keep any instance under 2 GB.

/// The stored goal distances. Beyond this they are recomputed.
pub(super) const MAX_DISTANCE_BYTES: usize = 256 << 20;
/// The pages of one reservation table.
pub(super) const MAX_PAGE_BYTES: usize = 384 << 20;
/// The rest of one reservation table.
pub(super) const MAX_TABLE_INDEX_BYTES: usize = 192 << 20;
/// The tables of the further threads, in total.
pub(super) const MAX_REPLICA_BYTES: usize = 256 << 20;
/// The history of one search. Beyond this it opens no more tiles.
pub(super) const MAX_HISTORY_BYTES: usize = 48 << 20;
/// The variables of the formula. Each takes about 400 bytes with its clauses.
pub(super) const MAX_VARIABLE_COUNT: usize = 900_000;

// The search.

/// Goal distances are exact up to this much beyond the start's, which few detours exceed.
pub(super) const DISTANCE_MARGIN: u32 = 48;
/// The penalties that break ties between routes, relative to a noise of 0 to 255. This one is for
/// a cell that a pending agent had at that time.
pub(super) const PENDING_PENALTY: u32 = 100;
/// For another agent's goal, once that agent could have arrived.
pub(super) const GOAL_PENALTY: u32 = 150;
/// For the old route, so that replanning explores.
pub(super) const OLD_ROUTE_PENALTY: u32 = 150;
/// For each unit of delay. The backtrace runs backward, so this moves waits to the route's start.
pub(super) const LATE_DELAY_PENALTY: u32 = 200;
/// For a cell with the mean number of visits. It grows with the square root of that number.
pub(super) const TRAFFIC_PENALTY: f32 = 500.0;

// The moves.

/// Finds the best plans in the long run.
pub(super) const THOROUGH_MOVES: MoveMix = MoveMix {
    group_probability: 0.25,
    tournament_size: 1,
    max_chain_collisions: 10,
    max_first_slack: 200,
};
/// Gains the most in a short run from a poor plan.
pub(super) const GREEDY_MOVES: MoveMix = MoveMix {
    group_probability: 0.05,
    tournament_size: 4,
    max_chain_collisions: 4,
    max_first_slack: 24,
};
/// How often the first agent of a move keeps a prefix of its route, which shortens its search.
pub(super) const SUFFIX_PROBABILITY: f64 = 0.5;
/// The time steps that a collision is worth to the first agent of a chain.
pub(super) const FIRST_COLLISION_COSTS: Range<f32> = 0.0..1.4;
/// The same for the later agents. It is high, so that chains end.
pub(super) const LATER_COLLISION_COSTS: Range<f32> = 5.0..15.0;
pub(super) const MAX_LATER_COLLISIONS: usize = 2;
/// How often the first agent may displace agents that arrived long before, which is costly for them.
pub(super) const CROSS_PARKED_PROBABILITY: f64 = 0.15;
/// How often a chain's searches end where they meet the old route, which is faster and gains less.
pub(super) const REJOIN_PROBABILITY: f64 = 0.8;
/// How long before its collision a collider is replanned.
pub(super) const LOOKBACK_STEPS: RangeInclusive<usize> = 8..=45;
/// The steps by which a prefix shrinks when its end is taken.
pub(super) const PREFIX_BACKOFF: usize = 4;
/// The gain that is expected of each pending agent, which the agents before it may lose.
pub(super) const EXPECTED_CHAIN_GAIN: usize = 2;
pub(super) const EXPECTED_GROUP_GAIN: usize = 12;
pub(super) const GROUP_SIZES: RangeInclusive<usize> = 2..=5;
/// The random walks that look for the members of a group, and the work of each step.
pub(super) const MAX_GROUP_WALKS: usize = 6;
pub(super) const WALK_STEP_WORK: usize = 8;
/// The weight of an agent without a delay as the first of a group. Moving it makes room for others.
pub(super) const UNDELAYED_PROBABILITY: f64 = 0.05;
/// The longest loop of a route that is replaced by waits. Longer ones are rare, and slow to find.
pub(super) const MAX_LOOP_LENGTH: usize = 24;

// The annealer.

/// The first temperature is this multiple of the square root of the mean delay, within the bounds.
pub(super) const TEMPERATURE_SCALE: f64 = 1.2;
pub(super) const FIRST_TEMPERATURES: RangeInclusive<f64> = 0.7..=12.0;
/// A greedy cycle is too short to recover from a higher first temperature.
pub(super) const GREEDY_TEMPERATURE: f64 = 0.4;
pub(super) const LAST_TEMPERATURE: f64 = 0.1;
/// The work between two polls of the limits.
pub(super) const ROUND_WORK: usize = 10_000;
/// The same on several threads, which take long to wake.
pub(super) const PARALLEL_ROUND_WORK: usize = 500_000;
/// Each worker applies the moves of all the others, so more of them gain little.
pub(super) const MAX_WORKER_COUNT: usize = 6;
/// The work between two copies of the best plan, for each of its steps.
pub(super) const CHECKPOINT_WORK_PER_STEP: u64 = 40;
/// The time steps that the table has beyond the makespan. It is rebuilt outside this range.
pub(super) const SPARE_TIMES: RangeInclusive<usize> = 6..=100;
pub(super) const INITIAL_SPARE_TIME: usize = 20;

// The schedule.

/// The work of the first cooling cycle, for each step of the plan. Each later cycle doubles it.
pub(super) const FIRST_CYCLE_WORK_PER_STEP: u64 = 40;
/// After this share of a time limit, one cycle takes the rest: one slow cooling beats several.
pub(super) const WARM_UP_SHARE: f64 = 0.02;
/// The same while a proof is running.
pub(super) const PROOF_SHARE: f64 = 0.8;
/// The work of the proof after each cycle, as a multiple of the cycle's.
pub(super) const PROOF_WORK_FACTOR: u64 = 6;
/// Each core proves one unit of delay, and beyond this they are too hard to find.
pub(super) const MAX_PROVABLE_DELAY: u64 = 200;
/// With so few agents the cores stay small, so a proof is tried whatever the delay.
pub(super) const MAX_FEW_AGENTS: usize = 16;
/// Refinement ends after this many cycles in a row without a gain.
pub(super) const MAX_FAILED_CYCLES: u32 = 3;
/// Refinement's cycles grow no further than this multiple of the first, so that it does end.
pub(super) const MAX_REFINEMENT_GROWTH: u64 = 128;
/// The polish of a makespan plan may take this work, plus this share of the work that found it.
pub(super) const MIN_POLISH_WORK: u64 = 400_000;
pub(super) const POLISH_WORK_SHARE: f64 = 0.3;
/// The maximum work of the polish for each unit of delay, so that small instances stay quick.
pub(super) const MAX_POLISH_WORK_PER_DELAY: u64 = 10_000;

// The proof.

/// The random shortest routes of two agents that must all collide before their joint search runs.
pub(super) const PAIR_SAMPLE_COUNT: usize = 3;
/// The states for refuting the delays of a pair, and then for raising each of them.
pub(super) const MAX_FIRST_PAIR_STATES: usize = 200_000;
pub(super) const MAX_LATER_PAIR_STATES: usize = 50_000;
/// The quota for finding a further disjoint core, after which the totalizers are built.
pub(super) const DISJOINT_CORE_QUOTA: SatQuota = SatQuota { conflicts: 1_000, decisions: 10_000 };
/// The quota for removing one assumption from a core.
pub(super) const MINIMIZATION_QUOTA: SatQuota = SatQuota { conflicts: 100, decisions: 1_000 };
/// The quota between two polls of the limits, when no totalizer is deferred.
pub(super) const SLICE_QUOTA: SatQuota = SatQuota { conflicts: 800, decisions: 2_000_000 };
/// The times that an agent is routed around a model before it counts as failed.
pub(super) const MAX_ROUTING_ATTEMPTS: usize = 4;

/// Which moves the annealer tries.
#[derive(Clone, Copy)]
pub(super) struct MoveMix {
    /// The share of group moves. The others are ejection chains.
    pub(super) group_probability: f64,
    /// A chain starts with the most delayed of this many random agents.
    pub(super) tournament_size: usize,
    pub(super) max_chain_collisions: usize,
    /// The first agent may arrive this much after its earliest time. More widens its search.
    pub(super) max_first_slack: usize,
}

/// Limits for one call of the SAT solver.
#[derive(Clone, Copy, Default)]
pub(super) struct SatQuota {
    pub(super) conflicts: u32,
    pub(super) decisions: u32,
}

//! Every tuning parameter of the makespan solver. None affects whether a result is correct.
//!
//! Work is counted in units of about 5 ns. What an operation costs in them is stated beside it.

/// The most cells in all paths of a plan: 256 MB. A solve stores up to three plans at a time.
pub(crate) const MAX_PLAN_CELL_COUNT: usize = 64 << 20;

// Distances

/// The memory for cached distance fields. The others are recomputed on demand.
pub(crate) const FIELD_CACHE_BYTES: usize = 128 << 20;
/// The total size of the fields that are computed between two polls of the limits.
pub(crate) const FIELD_BATCH_BYTES: usize = 2 << 20;
/// The detour that a cached field covers. It lets an agent step aside by three cells.
pub(crate) const DEFAULT_DETOUR: u32 = 6;

// Prioritized planning

/// The map's cells for each agent of a parallel batch. With fewer, its paths would often conflict.
pub(crate) const CELLS_PER_BATCH_MEMBER: usize = 2048;
pub(crate) const MAX_BATCH_SIZE: usize = 24;
/// The maximum batch size times the horizon, since the limits are not polled within a batch.
pub(crate) const MAX_BATCH_STEP_COUNT: usize = MAX_BATCH_SIZE * 4096;
/// A search may generate `BASE_NODE_COUNT + NODES_PER_STEP * horizon` nodes. Few succeed later.
pub(crate) const BASE_NODE_COUNT: usize = 500;
pub(crate) const NODES_PER_STEP: usize = 10;
/// The most nodes of one search: twice the longest shortest path, and about 300 MB.
pub(crate) const MAX_NODE_COUNT: usize = 4 << 20;
/// The memory limit of the reservations in the first pass, when no other stage uses any, and later.
pub(crate) const MAX_FIRST_RESERVATION_BYTES: usize = 1152 << 20;
pub(crate) const MAX_RESERVATION_BYTES: usize = 512 << 20;

// Negotiation

/// The most pairs of a cell and a time. Each takes 4 bytes.
pub(crate) const MAX_TABLE_SIZE: usize = 64 << 20;
/// The memory for the agents' cached distances by tile.
pub(crate) const MAX_TILE_BYTES: usize = 128 << 20;
/// What a move costs more than a wait, so that agents do not wander.
pub(crate) const MOVE_COST: u16 = 2;
/// A conflict costs `BASE_PENALTY + (history << HISTORY_PENALTY_SHIFT)`: at first a long detour.
pub(crate) const BASE_PENALTY: u16 = 64;
pub(crate) const HISTORY_PENALTY_SHIFT: u32 = 4;
/// With a residual conflict count, a global replan adds a random history below this one along the
/// path of the other agent. The conflict would otherwise only move along that path.
pub(crate) const MAX_PARTNER_HISTORY: u16 = 32;
/// What each conflict adds to the history of its cell and time.
pub(crate) const HISTORY_INCREMENT: u16 = 8;
/// The history decays after this many replans for each agent, so that past conflicts are forgotten.
pub(crate) const DECAY_PERIOD: usize = 20;
/// Fewer agents count as this many, since they would otherwise cycle before a history builds up.
pub(crate) const MIN_DECAY_AGENT_COUNT: usize = 100;
/// The base cost of a cell that is entered at every step. It keeps waiting agents out of traffic.
pub(crate) const MAX_BASE_COST: usize = 24;
/// The base costs are updated whenever this multiple of an update's own work has passed.
pub(crate) const BASE_COST_PERIOD: u64 = 40;
/// One replan in this many is global, where agents have space to pass each other.
pub(crate) const REGION_PERIOD: u32 = 8;
/// A global replan allows a detour of 2 to a random power up to this one, so that most are cheap.
pub(crate) const MAX_DETOUR_EXPONENT: u32 = 7;
/// The steps before and after a conflict that a local replan rewrites: enough to cross its window.
pub(crate) const WINDOW_MARGIN: usize = 8;
/// A door is saturated, and loses by each reversal, if it is entered in this percentage of steps.
pub(crate) const SATURATION_PERCENT: usize = 90;
/// A door's majority direction is taken over this fraction of the horizon, before and after a time.
pub(crate) const MAJORITY_RADIUS_DIVISOR: usize = 4;

// The horizon of negotiation

/// A slice has at least this much work, and this much for each agent and step: about one sweep.
pub(crate) const MIN_SLICE_WORK: u64 = 20_000;
pub(crate) const SLICE_WORK_PER_STEP: u64 = 10;
/// Later slices are this fraction of all work before them, which bounds the overhead of the rounds.
pub(crate) const SLICE_DIVISOR: u64 = 24;
/// The maximum conflict count that is residual: a few agents or one missing step may cause it.
pub(crate) const MAX_RESIDUAL_COUNT: usize = 20;
/// Progress is a drop of the conflict count to this percentage of what it was.
pub(crate) const PROGRESS_PERCENT: usize = 85;
/// A stall is no progress in this percentage of the work so far.
pub(crate) const STALL_PERCENT: u64 = 30;
/// This fraction of the work for the first plan is not counted, so that better plans follow sooner.
pub(crate) const PLAN_WORK_DIVISOR: u64 = 2;
/// The least work of such a stall. On a small, crowded map the history takes that long to build up.
pub(crate) const MIN_STALL_WORK: u64 = 1_000_000;
/// Replaces both for a residual conflict count, which a change of the horizon tends to remove.
pub(crate) const RESIDUAL_STALL_PERCENT: u64 = 12;
/// The work of negotiation after which its first plan is overdue: about 0.2 s.
pub(crate) const OVERDUE_WORK: u64 = 16_000_000;
/// That is ignored if the incumbent is within this fraction of the lower bound, as it delays a proof.
pub(crate) const ACCEPTABLE_GAP_DIVISOR: u32 = 2;
/// The horizon then exceeds the lower bound by this fraction. More slack converges no sooner.
pub(crate) const OVERDUE_SLACK_DIVISOR: u32 = 7;
/// The fraction at which the horizon divides a gap, since the optimum is usually near the lower bound.
pub(crate) const GAP_DIVISOR: u32 = 3;
/// A gap of at most this fraction of the lower bound is closed in one step.
pub(crate) const NEAR_GAP_DIVISOR: u32 = 6;
/// The step after a stall doubles at most this many times.
pub(crate) const MAX_DOUBLING_COUNT: u32 = 6;
/// A stall with a conflict for each agent raises the horizon by this fraction.
pub(crate) const GROWTH_DIVISOR: usize = 4;
/// The horizon is at most `HORIZON_FACTOR * lower_bound + HORIZON_MARGIN`. Replans
/// get slower with the horizon, and a longer one rarely helps.
pub(crate) const HORIZON_FACTOR: u32 = 4;
pub(crate) const HORIZON_MARGIN: u32 = 64;

// Cuts, corridors and dead ends

/// The congested cells that are examined in one round.
pub(crate) const MAX_CONGESTED_CELL_COUNT: usize = 32;
/// The longest line of cells between two obstacles that is tried as a cut. Longer ones rarely bind.
pub(crate) const MAX_SEGMENT_LENGTH: usize = 12;
/// The segments whose subsets are tried as one cut, for regions with several doors.
pub(crate) const MAX_COMBINED_COUNT: usize = 4;
/// Segments within this Manhattan distance of each other count as one door.
pub(crate) const DOOR_RADIUS: u16 = 4;

/// The test for agents that cannot pass each other runs after this multiple of its own work.
pub(crate) const PASSING_DELAY_FACTOR: usize = 16;

// Exact search of agent subsets

/// Its quota is the primary work times this number over the agent count, within these counts. The
/// fewer the agents, the likelier it is that exact search decides the instance.
pub(crate) const SUBSET_SHARE_AGENT_COUNT: u64 = 32;
pub(crate) const SUBSET_SHARE_RANGE: (u64, u64) = (4, 256);
/// One search gets this fraction of the quota, since a round has several.
pub(crate) const SUBSET_BUDGET_DIVISOR: u64 = 3;
/// The joint search of all agents gets this multiple of that, since only it decides the instance.
pub(crate) const FULL_SEARCH_FACTOR: u64 = 4;
/// With at most this many joint configurations, the search over all agents has no budget.
pub(crate) const MAX_EXHAUSTED_COUNT: usize = 2_000_000;
/// The most configurations that a joint search stores: about 300 MB.
pub(crate) const MAX_STATE_COUNT: usize = 6_000_000;
/// The agents in the first SAT formula, the factor by which they grow, and those in the last.
pub(crate) const MIN_SAT_AGENT_COUNT: usize = 4;
pub(crate) const SAT_GROWTH_FACTOR: usize = 4;
pub(crate) const MAX_SAT_AGENT_COUNT: usize = 64;
/// The most variables in a formula, which keeps the steps between two polls short.
pub(crate) const MAX_VARIABLE_COUNT: usize = 100_000;
/// The most pairs of an agent and a time in a formula. Each takes 24 bytes, even if it is omitted.
pub(crate) const MAX_LAYER_COUNT: usize = 2 << 20;
/// With fewer variables for each agent, a formula omits too many times to refute anything.
pub(crate) const MIN_AGENT_VARIABLE_COUNT: usize = 200;

// LaCAM

/// While there is no plan its quota equals the primary work, or is this multiple if any plan will do.
pub(crate) const FIRST_PLAN_LACAM_FACTOR: u64 = 4;
/// It starts after this multiple of the work up to the first prioritized pass, plus a minimum that
/// suits tiny instances. Negotiation has solved most instances by then.
pub(crate) const LACAM_DELAY_FACTOR: u64 = 15;
pub(crate) const MIN_LACAM_DELAY: u64 = 100_000;
/// The most work by which it is postponed: about 0.1 s.
pub(crate) const MAX_LACAM_DELAY: u64 = 15_000_000;
/// With this many agents, and at most this many passable cells for each, prioritized planning takes
/// seconds to fail. LaCAM then runs first, with this work for each agent and step of the lower bound.
pub(crate) const MIN_CROWDED_AGENT_COUNT: usize = 2000;
pub(crate) const CROWDED_CELLS_PER_AGENT: usize = 16;
pub(crate) const CROWDED_WORK_PER_STEP: u64 = 50;
/// The memory limit of its distance fields.
pub(crate) const MAX_FIELD_BYTES: usize = 256 << 20;
/// The detour that each of them covers, so that few agents are ever pushed out of it.
pub(crate) const GUIDE_DETOUR: u32 = 256;
/// The memory limit of its nodes.
pub(crate) const MAX_NODE_BYTES: usize = 96 << 20;
/// The visits to a node after the first that have no constraint. PIBT is randomized, and a constraint
/// disturbs the agents of highest priority.
pub(crate) const LACAM_RETRY_COUNT: u64 = 7;
/// The steps for which priorities are stable: enough for an agent to clear a dead end.
pub(crate) const PRIORITY_PERIOD: u64 = 128;
/// Progress in such a period is a drop of the sum of the distances to this percentage.
pub(crate) const LACAM_PROGRESS_PERCENT: u64 = 95;
/// Without progress, agents do not pass in dead ends below 2 to a random power up to this one. Those
/// are often full, and the agents would retry there forever.
pub(crate) const MAX_STUB_EXPONENT: u32 = 5;
/// One swap operation in this many is skipped, which ends cycles of them.
pub(crate) const SWAP_SKIP_PERIOD: u32 = 32;

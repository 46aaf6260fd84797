//! A lower bound on the sum of costs, by core-guided search (OLL: Morgado, Dodaro and Marques-Silva,
//! 2014) over a formula that grows on demand.
//!
//! The formula has literals "the delay of this agent is at least k", and the objective is the number
//! of them that are true. It encodes each agent's routes up to some delay, and leaves the agent
//! unconstrained above it.
//!
//! Proof of the bound. Every valid plan satisfies the formula, as [`encoding`] and [`pairs`] show,
//! with an objective equal to the sum of its delays. The search keeps the objective in the form
//! `bound + the number of true terms`, where the terms are the literals of some counters from their
//! current thresholds up. It assumes that all terms are false. A core is a set of assumptions that
//! cannot all hold, so at least one of its terms is true in every plan. Those terms are replaced by
//! 1, which is added to `bound`, and by a new counter of them from threshold 2 up. That leaves the
//! objective unchanged, and no term is negative, so `bound` never exceeds the optimal delay.
//!
//! A model under the assumptions has an objective of `bound`. If some two agents alone cannot keep
//! to its delays, a clause says so. Otherwise its unconstrained agents are [routed](routing) within
//! their delays. That gives an optimal plan, or agents to encode further.

mod encoding;
mod pairs;
mod routing;
mod sat;

use batsat::Lit;
use search_core::{Limit, Meter};

use self::encoding::Encoding;
use self::pairs::Pairs;
use self::routing::Routing;
use self::sat::Verdict;
use super::budget::Budget;
use super::incumbent::Incumbent;
use super::problem::Problem;
use super::tuning;
use crate::upper_bound::Rng;

/// A quantity with a literal for each threshold that it may reach.
#[derive(Clone, Copy)]
enum Counter {
    Delay { agent: usize },
    Totalizer { index: usize },
}

/// The assumption that `counter` is below `threshold`.
#[derive(Clone, Copy)]
struct Assumption {
    literal: Lit,
    counter: Counter,
    threshold: usize,
}

pub(super) struct Proof {
    pairs: Pairs,
    encoding: Encoding,
    assumptions: Vec<Assumption>,
    /// Cores whose counters are not assumed yet. Until they are, further cores are disjoint from
    /// them, and so are easier to find.
    deferred_cores: Vec<Vec<Assumption>>,
    /// The outputs of each totalizer. Entry `k` is implied by `k + 1` true inputs.
    totalizers: Vec<Vec<Lit>>,
    /// The proved sum of the delays.
    bound: u64,
    rng: Rng,
}

impl Proof {
    pub(super) fn new(problem: &Problem, rng: Rng) -> Self {
        let agent_count = problem.trips.len();
        let mut proof = Self {
            pairs: Pairs::default(),
            encoding: Encoding::new(agent_count),
            assumptions: Vec::new(),
            deferred_cores: Vec::new(),
            totalizers: Vec::new(),
            bound: 0,
            rng,
        };
        (0..agent_count).for_each(|agent| proof.assume_below(Counter::Delay { agent }, 1));
        proof
    }

    /// Continues until `budget` is used or the incumbent is optimal.
    ///
    /// # Errors
    ///
    /// A limit of `meter`, or [`Limit::States`] if the formula is too large to continue.
    pub(super) fn run(
        &mut self,
        problem: &mut Problem,
        budget: &Budget,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        while !incumbent.is_optimal() && budget.is_left(meter) {
            meter.expand()?;
            if !self.pairs.pair_next_agent(problem, incumbent, &mut self.rng, meter)? {
                self.solve_formula(problem, budget, incumbent, meter)?;
            }
            meter.add_work(problem.trim_distances())?;
        }
        Ok(())
    }

    /// Calls the SAT solver once, and acts on its verdict.
    fn solve_formula(
        &mut self,
        problem: &Problem,
        budget: &Budget,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let has_deferred = !self.deferred_cores.is_empty();
        let quota = if has_deferred { tuning::DISJOINT_CORE_QUOTA } else { tuning::SLICE_QUOTA };
        let literals: Vec<_> = self.assumptions.iter().map(|entry| entry.literal).collect();
        match self.encoding.sat.solve(&literals, quota, meter)? {
            Verdict::Core(core) => {
                self.bound += 1;
                incumbent.raise_lower_bound(self.bound, meter)?;
                if !incumbent.is_optimal() {
                    let core = self.minimize_core(core, meter)?;
                    self.encoding.sat.add_clause(core.iter().map(|&literal| !literal));
                    let entries =
                        self.assumptions.extract_if(.., |entry| core.contains(&entry.literal));
                    self.deferred_cores.push(entries.collect());
                }
            }
            _ if has_deferred => self.assume_deferred_counters(),
            Verdict::Model => self.check_model(problem, budget, incumbent, meter)?,
            Verdict::Unknown => {}
        }
        Ok(())
    }

    /// Turns the model into an optimal plan, or else adds clauses that exclude it.
    fn check_model(
        &mut self,
        problem: &Problem,
        budget: &Budget,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (delays, max_delay) = (self.encoding.read_delays(), incumbent.delay() as usize);
        let clauses = self.pairs.find_clauses(problem, &delays, max_delay, budget, meter)?;
        for clause in &clauses {
            let literals =
                clause.map(|(agent, delay)| self.encoding.get_delay_literal(agent, delay));
            self.encoding.sat.add_clause(literals);
        }
        if clauses.is_empty() {
            match routing::complete_model(problem, &self.encoding, &delays, &mut self.rng, meter)? {
                Routing::Complete(routes) => incumbent.submit(problem, &routes, meter),
                Routing::Failed(agents) => {
                    for agent in agents {
                        self.encoding.extend_agent(problem, agent, delays[agent], meter)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Drops each assumption without which a short search still finds a core.
    fn minimize_core(&mut self, mut core: Vec<Lit>, meter: &mut Meter) -> Result<Vec<Lit>, Limit> {
        for literal in core.clone() {
            if core.len() > 2 && core.contains(&literal) {
                let others: Vec<_> =
                    core.iter().copied().filter(|&other| other != literal).collect();
                if let Verdict::Core(smaller) =
                    self.encoding.sat.solve(&others, tuning::MINIMIZATION_QUOTA, meter)?
                {
                    core = smaller;
                }
            }
        }
        Ok(core)
    }

    fn assume_deferred_counters(&mut self) {
        let cores = std::mem::take(&mut self.deferred_cores);
        for entry in cores.iter().flatten() {
            self.assume_below(entry.counter, entry.threshold + 1);
        }
        for core in cores {
            let terms: Vec<_> = core.iter().map(|entry| !entry.literal).collect();
            let outputs = self.encoding.sat.build_totalizer(&terms);
            self.encoding.sat.add_clause([outputs[0]]);
            self.totalizers.push(outputs);
            self.assume_below(Counter::Totalizer { index: self.totalizers.len() - 1 }, 2);
        }
    }

    fn assume_below(&mut self, counter: Counter, threshold: usize) {
        let term = match counter {
            Counter::Delay { agent } => Some(self.encoding.get_delay_literal(agent, threshold)),
            Counter::Totalizer { index } => self.totalizers[index].get(threshold - 1).copied(),
        };
        self.assumptions.extend(term.map(|term| Assumption { literal: !term, counter, threshold }));
    }
}

//! An incremental SAT solver whose calls are limited, and counted as work.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};
use search_core::{Limit, Meter};

use crate::sum_of_costs::tuning::SatQuota;

/// The work units of one propagated literal, and of one conflict.
const PROPAGATION_WORK: u64 = 16;
const CONFLICT_WORK: u64 = 1_000;

pub(super) enum Verdict {
    /// [`Sat::is_true`] reads the model.
    Model,
    /// Assumptions that cannot all hold.
    Core(Vec<Lit>),
    Unknown,
}

/// The quota that the current call has left.
#[derive(Default)]
struct RemainingQuota(Cell<SatQuota>);

impl Callbacks for RemainingQuota {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        let quota = self.0.get_mut();
        quota.conflicts = quota.conflicts.saturating_sub(1);
    }

    // The solver asks before each decision.
    fn stop(&self) -> bool {
        let SatQuota { conflicts, decisions } = self.0.get();
        self.0.set(SatQuota { conflicts, decisions: decisions.saturating_sub(1) });
        conflicts == 0 || decisions == 0
    }
}

pub(super) struct Sat {
    solver: batsat::Solver<RemainingQuota>,
    clause: Vec<Lit>,
}

impl Sat {
    pub(super) fn new() -> Self {
        Self {
            solver: batsat::Solver::new(SolverOpts::default(), RemainingQuota::default()),
            clause: Vec::new(),
        }
    }

    pub(super) fn variable_count(&self) -> u32 {
        self.solver.num_vars()
    }

    pub(super) fn create_literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub(super) fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Returns literals of which entry `k` is implied by `k + 1` true `inputs`.
    pub(super) fn build_totalizer(&mut self, inputs: &[Lit]) -> Vec<Lit> {
        if inputs.len() == 1 {
            return inputs.to_vec();
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        let (left, right) = (self.build_totalizer(left), self.build_totalizer(right));
        let outputs: Vec<_> = inputs.iter().map(|_| self.create_literal()).collect();
        for (left_count, left) in list_count_literals(&left) {
            for (right_count, right) in list_count_literals(&right) {
                if let Some(index) = (left_count + right_count).checked_sub(1) {
                    let premises = left.into_iter().chain(right).map(|literal| !literal);
                    self.add_clause(premises.chain([outputs[index]]));
                }
            }
        }
        outputs
    }

    pub(super) fn solve(
        &mut self,
        assumptions: &[Lit],
        mut quota: SatQuota,
        meter: &mut Meter,
    ) -> Result<Verdict, Limit> {
        let initial_work = self.compute_work();
        quota.decisions += assumptions.len() as u32;
        self.solver.cb_mut().0.set(quota);
        let status = self.solver.solve_limited(assumptions);
        meter.add_work((self.compute_work() - initial_work) as usize + assumptions.len())?;
        Ok(if status == lbool::TRUE {
            Verdict::Model
        } else if status == lbool::FALSE {
            let core = self.solver.unsat_core();
            assert!(!core.is_empty(), "the incumbent satisfies the formula");
            // The solver returns the negated assumptions.
            Verdict::Core(core.iter().map(|&literal| !literal).collect())
        } else {
            Verdict::Unknown
        })
    }

    fn compute_work(&self) -> u64 {
        PROPAGATION_WORK * self.solver.num_propagations()
            + CONFLICT_WORK * self.solver.num_conflicts()
    }

    pub(super) fn is_true(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }
}

/// Each count from 0, with the one of `outputs` that it implies.
fn list_count_literals(outputs: &[Lit]) -> impl Iterator<Item = (usize, Option<Lit>)> {
    std::iter::once(None).chain(outputs.iter().copied().map(Some)).enumerate()
}

//! The SAT solver, with the clauses of the gates that it has been given.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, lbool};
use rustc_hash::FxHashMap;

use crate::Budget;
use crate::budget::Spent;
use crate::gates::{Gate, Gates, Wire};

/// Whatever the budget. A gate takes some 400 bytes in the solver.
const MOST_GATES: usize = 200_000;
/// Likewise, for the literals of the learnt clauses that are kept.
const MOST_LITERALS: usize = 4_000_000;
/// Giving the solver a gate takes as long as making this many.
const LOADING: u64 = 6;
/// This many propagations take as long as making a gate.
const PROPAGATIONS_PER_NODE: u64 = 2;
/// The solver is asked for this many conflicts, then twice as many, and so on. Its propagations are paid for between.
const FIRST_SLICE: u64 = 100;

#[derive(Default)]
struct Limits {
    conflicts_left: u64,
    literals: usize,
}

impl Callbacks for Limits {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            self.literals += clause.len();
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.literals = self.literals.saturating_sub(clause.len());
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.literals > MOST_LITERALS
    }
}

#[derive(Default)]
pub(crate) struct Sat {
    solver: Solver<Limits>,
    literals: FxHashMap<Wire, Lit>,
    clause: Vec<Lit>,
}

impl Sat {
    pub fn len(&self) -> usize {
        self.literals.len()
    }

    pub fn has(&self, wire: Wire) -> bool {
        self.literals.contains_key(&wire.plain())
    }

    fn literal(&self, wire: Wire) -> Lit {
        let literal = self.literals[&wire.plain()];
        if wire.is_negated() { !literal } else { literal }
    }

    fn add(&mut self, clause: &[Lit]) {
        self.clause.clear();
        self.clause.extend(clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Gives the solver some wires, and the gates that they depend on.
    pub fn load(&mut self, gates: &Gates, wires: &[Wire], budget: &mut Budget) -> Result<(), Spent> {
        let mut pending = Vec::from_iter(wires.iter().rev().map(|wire| wire.plain()));
        while let Some(&wire) = pending.last() {
            let gate = gates.gate(wire);
            if self.has(wire) {
                pending.pop();
            } else if let Some(missing) = gate.operands().iter().find(|operand| !self.has(**operand)) {
                pending.push(missing.plain());
            } else if self.len() < MOST_GATES {
                budget.spend(LOADING)?;
                self.define(wire, gate);
            } else {
                return Err(Spent);
            }
        }
        Ok(())
    }

    fn define(&mut self, wire: Wire, gate: Gate) {
        let out = Lit::new(self.solver.new_var_default(), true);
        self.literals.insert(wire, out);
        let clauses: &[&[Lit]] = match gate {
            Gate::False => &[&[!out]],
            Gate::Input | Gate::Result { .. } => &[],
            Gate::And(operands) => {
                let [a, b] = operands.map(|wire| self.literal(wire));
                &[&[!out, a], &[!out, b], &[out, !a, !b]]
            }
            Gate::Xor(operands) => {
                let [a, b] = operands.map(|wire| self.literal(wire));
                &[&[!out, a, b], &[!out, !a, !b], &[out, !a, b], &[out, a, !b]]
            }
            Gate::Select(operands) => {
                let [on, a, b] = operands.map(|wire| self.literal(wire));
                &[&[!on, !a, out], &[!on, a, !out], &[on, !b, out], &[on, b, !out], &[!a, !b, out], &[a, b, !out]]
            }
            Gate::Majority(operands) => {
                let [a, b, c] = operands.map(|wire| self.literal(wire));
                &[&[!a, !b, out], &[!a, !c, out], &[!b, !c, out], &[a, b, !out], &[a, c, !out], &[b, c, !out]]
            }
        };
        clauses.iter().for_each(|clause| self.add(clause));
    }

    /// From now on, one of these loaded wires holds.
    pub fn require(&mut self, any: &[Wire]) {
        self.add(&Vec::from_iter(any.iter().map(|wire| self.literal(*wire))));
    }

    /// Whether some loaded wires can all hold. `None` if that takes more `conflicts` than are left.
    pub fn can_hold(
        &mut self,
        wires: &[Wire],
        conflicts: &mut u64,
        budget: &mut Budget,
    ) -> Result<Option<bool>, Spent> {
        let assumptions = Vec::from_iter(wires.iter().map(|wire| self.literal(*wire)));
        let mut slice = FIRST_SLICE;
        while *conflicts > 0 {
            if budget.conflicts == 0 || self.solver.cb().literals > MOST_LITERALS {
                return Err(Spent);
            }
            let before = [self.solver.num_conflicts(), self.solver.num_propagations()];
            self.solver.cb_mut().conflicts_left = slice.min(*conflicts).min(budget.conflicts);
            let answer = self.solver.solve_limited(&assumptions);
            let met = self.solver.num_conflicts() - before[0];
            let nodes = (self.solver.num_propagations() - before[1]) / PROPAGATIONS_PER_NODE + 1;
            *conflicts = conflicts.saturating_sub(met);
            budget.conflicts = budget.conflicts.saturating_sub(met);
            budget.spend(nodes)?;
            if answer != lbool::UNDEF {
                return Ok(Some(answer == lbool::TRUE));
            }
            slice = (2 * slice).min(slice.saturating_mul(budget.nodes) / nodes + 1);
        }
        Ok(None)
    }

    /// In the last model. What the solver was not given is false.
    pub fn value(&self, wire: Wire) -> bool {
        if self.has(wire) { self.solver.value_lit(self.literal(wire)) == lbool::TRUE } else { wire.is_negated() }
    }
}

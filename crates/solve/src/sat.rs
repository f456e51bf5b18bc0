//! The SAT solver, with the clauses of the gates that it has been given.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;

use crate::Budget;
use crate::budget::Spent;
use crate::gates::{Gate, Gates, Wire};

/// Whatever the budget, in units of about a hundred bytes: two for each gate, and one for each of its operands.
const MOST_SIZE: usize = 900_000;
/// Likewise, for the literals of the learnt clauses that are kept.
const MOST_LITERALS: usize = 4_000_000;
/// Giving the solver a gate takes as long as making this many, and one more for each operand.
const LOADING: u64 = 3;
/// The most operands of a wide `and`.
const WIDEST: usize = 130;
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

pub(crate) struct Sat {
    solver: Solver<Limits>,
    literals: FxHashMap<Wire, Lit>,
    size: usize,
    clause: Vec<Lit>,
}

impl Default for Sat {
    fn default() -> Self {
        // By default a small circuit may keep so few learnt clauses that the solver goes round in circles.
        let options = SolverOpts { min_learnts_lim: 5000, ..SolverOpts::default() };
        Self {
            solver: Solver::new(options, Limits::default()),
            literals: FxHashMap::default(),
            size: 0,
            clause: Vec::new(),
        }
    }
}

/// Puts the operands of an inner `and` in its place.
fn widen(gates: &Gates, operands: &mut Vec<Wire>, may_go: impl Fn(Wire) -> bool) {
    let mut next = 0;
    while let Some(&operand) = operands.get(next).filter(|_| operands.len() < WIDEST) {
        match gates.gate(operand) {
            Gate::And([a, b]) if !operand.is_negated() && may_go(operand) => {
                operands[next] = a;
                operands.push(b);
            }
            _ => next += 1,
        }
    }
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

    /// Gives the solver some wires, and the gates that they depend on. A tree of `and`s whose inner gates are not
    /// shared becomes one wide `and`.
    pub fn load(
        &mut self,
        gates: &Gates,
        wires: &[Wire],
        is_shared: impl Fn(Wire) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Spent> {
        let mut pending = Vec::from_iter(wires.iter().rev().map(|wire| wire.plain()));
        let mut operands = Vec::new();
        while let Some(&wire) = pending.last() {
            if self.has(wire) {
                pending.pop();
                continue;
            }
            let gate = gates.gate(wire);
            operands.clear();
            operands.extend(gate.operands());
            if matches!(gate, Gate::And(_)) {
                widen(gates, &mut operands, |inner| !self.has(inner) && !is_shared(inner));
            }
            let waiting = pending.len();
            pending.extend(operands.iter().rev().filter(|operand| !self.has(**operand)).map(|operand| operand.plain()));
            if pending.len() == waiting {
                budget.spend(LOADING + operands.len() as u64)?;
                self.size += 2 + operands.len();
                if self.size > MOST_SIZE {
                    return Err(Spent);
                }
                self.define(wire, gate, &operands);
            }
        }
        Ok(())
    }

    fn define(&mut self, wire: Wire, gate: Gate, operands: &[Wire]) {
        let out = Lit::new(self.solver.new_var_default(), true);
        self.literals.insert(wire, out);
        let clauses: &[&[Lit]] = match gate {
            Gate::False => &[&[!out]],
            Gate::Input | Gate::Result { .. } => &[],
            Gate::And(_) => {
                operands.iter().for_each(|operand| self.add(&[!out, self.literal(*operand)]));
                &[&Vec::from_iter(operands.iter().map(|operand| !self.literal(*operand)).chain([out]))]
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

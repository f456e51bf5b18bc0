//! What is taken for granted, what may go wrong, and the budget for finding out.

use lanestep_bits::Bits;
use lanestep_solve::{Answer, Budget, Example, smt_lib, solve};
use lanestep_term::{Dynamic, NoTerm, Op, Term, with_terms};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::OUT_OF_BUDGET;
use crate::logic::{Flag, fold, node, settled};
use crate::unknowns::Unknowns;

/// The terms that one unit of effort may build.
const TERMS_PER_EFFORT: usize = 100_000;
/// With the solver's share, more would pass 256 MB.
const MOST_TERMS: usize = 500_000;
/// A question on the way gets this fraction of what is left.
const SIDE_SHARE: u64 = 4;

/// A way for the asm to be wrong, or for the terms not to tell. It reads as why a proof failed.
pub(crate) type Fault = &'static str;

#[derive(Clone)]
pub(crate) struct Question {
    pub unknowns: Unknowns,
    pub effort: u32,
    given: Vec<Term>,
    /// What is so of an input, and is worth saying only where that input matters.
    facts: FxHashMap<Term, Term>,
    faults: Vec<(Term, Fault)>,
    budget: Budget,
}

/// The terms' values on one example.
pub(crate) struct Sample {
    example: Example,
    values: FxHashMap<Term, Bits>,
}

pub(crate) enum Reply {
    Never,
    On(Sample),
    Unknown,
}

impl Sample {
    pub fn of_term(&mut self, term: Term) -> Bits {
        fold(term, &mut self.values, |terms, node, operands| match node.op {
            Op::Input(number) => self.example.input(number, node.width),
            _ => terms.apply(&node.op, operands, node.width),
        })
    }

    pub fn of(&mut self, value: &Dynamic) -> Bits {
        self.of_term(value.term())
    }

    pub fn holds(&mut self, flag: Flag) -> bool {
        !self.of_term(flag.term()).is_zero()
    }

    /// Whether it is an example with the opaque operations as they really are.
    pub fn is_faithful(&self) -> bool {
        self.example.is_faithful()
    }
}

impl Question {
    pub fn new(effort: u32) -> Self {
        let (unknowns, given, facts, faults) = Default::default();
        Self { unknowns, effort, given, facts, faults, budget: Budget::times(effort) }
    }

    pub fn grant(&mut self, condition: Flag) {
        if settled(condition) != Some(true) && !self.given.contains(&condition.term()) {
            self.given.push(condition.term());
        }
    }

    pub fn define(&mut self, input: &Dynamic, fact: Flag) {
        self.facts.insert(input.term(), fact.term());
    }

    pub fn forbid(&mut self, condition: Flag, fault: Fault) {
        if settled(condition) != Some(false) {
            self.faults.push((condition.term(), fault));
        }
    }

    pub fn faults(&self) -> Vec<Term> {
        let mut seen = FxHashSet::default();
        self.faults.iter().map(|(term, _)| *term).filter(|term| seen.insert(*term)).collect()
    }

    pub fn first_fault(&self, sample: &mut Sample) -> Option<Fault> {
        self.faults.iter().find(|(term, _)| !sample.of_term(*term).is_zero()).map(|(_, fault)| *fault)
    }

    /// # Errors
    /// If the terms have outgrown the budget.
    pub fn check_size(&self) -> Result<(), NoTerm> {
        let most = TERMS_PER_EFFORT.saturating_mul(self.effort as usize).min(MOST_TERMS);
        if with_terms(|terms| terms.size()) > most { Err(NoTerm(OUT_OF_BUDGET)) } else { Ok(()) }
    }

    pub fn renew_budget(&mut self) {
        self.budget = Budget::times(self.effort);
    }

    /// Can any of `wanted` hold, with `premises`?
    pub fn ask(&mut self, premises: &[Flag], wanted: &[Term]) -> Reply {
        let given = self.given_for(premises, wanted);
        match with_terms(|terms| solve(terms, &given, wanted, &mut self.budget)) {
            Answer::Never => Reply::Never,
            Answer::Example(example) => Reply::On(Sample { example, values: FxHashMap::default() }),
            Answer::OutOfBudget => Reply::Unknown,
        }
    }

    /// Can a condition hold? Only a part of the budget goes on finding out.
    pub fn ask_aside(&mut self, condition: Flag) -> Reply {
        if settled(condition) == Some(false) {
            return Reply::Never;
        }
        let Budget { nodes, conflicts } = self.budget;
        let kept = Budget { nodes: nodes - nodes / SIDE_SHARE, conflicts: conflicts - conflicts / SIDE_SHARE };
        self.budget = Budget { nodes: nodes / SIDE_SHARE, conflicts: conflicts / SIDE_SHARE };
        let reply = self.ask(&[], &[condition.term()]);
        self.budget =
            Budget { nodes: self.budget.nodes + kept.nodes, conflicts: self.budget.conflicts + kept.conflicts };
        reply
    }

    pub fn rules_out(&mut self, condition: Flag) -> bool {
        matches!(self.ask_aside(condition), Reply::Never)
    }

    pub fn smt(&self) -> String {
        let faults = self.faults();
        let given = self.given_for(&[], &faults);
        with_terms(|terms| smt_lib(terms, &given, &faults, &|input| self.unknowns.name(input)))
    }

    /// With the facts about all that the question mentions.
    fn given_for(&self, premises: &[Flag], wanted: &[Term]) -> Vec<Term> {
        let mut given = Vec::from_iter(self.given.iter().copied().chain(premises.iter().map(|flag| flag.term())));
        let (mut pending, mut seen) = ([&given[..], wanted].concat(), FxHashSet::default());
        while let Some(term) = pending.pop() {
            if !seen.insert(term) {
                continue;
            }
            let (own, known) = (node(term), given.len());
            given.extend(self.facts.get(&term));
            if matches!(own.op, Op::Opaque(_)) {
                given.extend(lanestep_term::ieee_facts(term).iter().map(|fact| fact.term()));
            }
            pending.extend(own.operands.iter().chain(&given[known..]));
        }
        given
    }
}

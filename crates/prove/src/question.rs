//! What is taken for granted, what may go wrong, and the budget for finding out.

use std::collections::BTreeMap;

use lanestep_bits::Bits;
use lanestep_solve::{Answer, Budget, Example, Glance, glance, smt_lib, solve};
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
    /// Likewise, of the masks that compares write: what the lane's own bit is.
    own_bits: FxHashMap<Term, Term>,
    faults: Vec<(Term, Fault)>,
    /// By their numbers, values of some inputs with which an example can be run.
    usual: BTreeMap<u64, u64>,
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

impl From<Example> for Sample {
    fn from(example: Example) -> Self {
        Self { example, values: FxHashMap::default() }
    }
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
        let (unknowns, given, facts, own_bits, faults, usual) = Default::default();
        Self { unknowns, effort, given, facts, own_bits, faults, usual, budget: Budget::times(effort) }
    }

    pub fn grant(&mut self, condition: Flag) {
        if settled(condition) != Some(true) && !self.given.contains(&condition.term()) {
            self.given.push(condition.term());
        }
    }

    pub fn define(&mut self, input: &Dynamic, fact: Flag) {
        self.facts.insert(input.term(), fact.term());
    }

    pub fn define_own_bit(&mut self, mask: &Dynamic, fact: Flag) {
        self.own_bits.insert(mask.term(), fact.term());
    }

    /// Says where to look for examples first. A proof covers every value all the same.
    pub fn prefer(&mut self, input: &Dynamic, value: u64) {
        if let Op::Input(number) = node(input.term()).op {
            self.usual.insert(number, value);
        }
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
            Answer::Example(example) => Reply::On(example.into()),
            Answer::OutOfBudget => Reply::Unknown,
        }
    }

    /// What samples show of faults that depend on opaque operations. It spends none of the budget.
    pub fn glance(&self, faults: &[Term]) -> Glance {
        if !with_terms(|terms| terms.has_opaque()) {
            return Glance::Nothing;
        }
        let given = self.given_for(&[], faults);
        with_terms(|terms| glance(terms, &given, faults, &self.usual, self.budget))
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

    /// The same for a path that a whole wave takes. Another lane could lead it there whatever this one computes, so
    /// that is left out of the question.
    pub fn rules_out_for_wave(&mut self, path: Flag) -> bool {
        let own_bits = std::mem::take(&mut self.own_bits);
        let is_ruled_out = self.rules_out(path);
        self.own_bits = own_bits;
        is_ruled_out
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
            given.extend(self.facts.get(&term).or(self.own_bits.get(&term)));
            if matches!(own.op, Op::Opaque(_)) {
                given.extend(lanestep_term::ieee_facts(term).iter().map(|fact| fact.term()));
            }
            pending.extend(own.operands.iter().chain(&given[known..]));
        }
        given
    }
}

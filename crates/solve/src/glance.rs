//! A look at a question about opaque functions, before any gate is built.
//!
//! The terms are evaluated on the samples, which shows a fault that is not rare. Then they are evaluated again, with
//! other functions in the place of the opaque ones. The solver knows no more of the real ones than holds for these too,
//! so it cannot refute a fault that shows now, and need not try. Nothing here ever says that a fault cannot happen.

use std::collections::BTreeMap;

use lanestep_bits::{Bits, Rng};
use lanestep_term::{Op, Term, Terms};
use rustc_hash::FxHashMap;

use crate::application::SAMPLING;
use crate::columns::{Columns, ROWS};
use crate::question::Question;
use crate::samples::{self, Samples};
use crate::search::EVALUATIONS;
use crate::{Budget, Example, enumerate};

/// These keep the columns within 50 MB.
const MOST_TERMS: usize = 20_000;
const WIDEST: u32 = 256;

pub enum Glance {
    /// A fault really happens.
    Example(Example),
    /// None was seen to, but these cannot be refuted. The example is not faithful.
    Irrefutable(Vec<Term>, Example),
    Nothing,
}

/// The question is as for [`crate::solve`], with the `budget` that it would get. The inputs that `usual` has by their
/// numbers keep that value, so that what is given holds on more of the samples.
pub fn glance(terms: &Terms, given: &[Term], faults: &[Term], usual: &BTreeMap<u64, u64>, budget: Budget) -> Glance {
    let question = Question::new(terms, given, faults);
    let is_too_large = question.order.len() > MOST_TERMS || question.nodes().any(|node| node.width > WIDEST);
    if is_too_large || question.is_about_memory() || !question.nodes().any(|node| matches!(node.op, Op::Opaque(_))) {
        return Glance::Nothing;
    }
    let (inputs, mut columns) = (Inputs::of(&question, usual), Columns::new(&question));
    let allowed = |columns: &Columns| given.iter().fold(u64::MAX, |rows, given| rows & columns.rows_of(*given));
    let mut results = Results::default();
    for first in (0..samples::COUNT).step_by(ROWS) {
        let note = |function, row, real| if first == 0 { results.note(function, row, real) } else { real };
        columns.evaluate(|number, row| inputs.get(number, first + row), note);
        let allowed = allowed(&columns);
        if let Some(rows) = faults.iter().map(|fault| allowed & columns.rows_of(*fault)).find(|rows| *rows != 0) {
            let example = inputs.example(first + rows.trailing_zeros() as usize);
            return Glance::Example(Example { is_faithful: question.holds_on(&example), ..example });
        }
    }
    columns.evaluate(|number, row| inputs.get(number, row), |function, _, real| results.other(terms, function, real));
    let allowed = allowed(&columns);
    let rows_of = |fault: Term| allowed & columns.rows_of(fault);
    // The solver can look up a few values of a function, or all that some narrow inputs lead to.
    let is_irrefutable = |fault: &Term| {
        rows_of(*fault).count_ones() > 2 * EVALUATIONS
            && !enumerate::is_affordable(question.input_bits_of(*fault), SAMPLING, budget)
    };
    let irrefutable = Vec::from_iter(faults.iter().copied().filter(is_irrefutable));
    let example = irrefutable.first().map(|fault| inputs.example(rows_of(*fault).trailing_zeros() as usize));
    example.map_or(Glance::Nothing, |example| Glance::Irrefutable(irrefutable, example))
}

/// Each input's value on each sample, or its one value on all. The first [`ROWS`] samples are the random ones.
struct Inputs(FxHashMap<u64, Vec<Bits>>);

impl Inputs {
    fn of(question: &Question, usual: &BTreeMap<u64, u64>) -> Self {
        let values = question.nodes().zip(question.needed_widths()).filter_map(|(node, needed)| {
            let Op::Input(number) = node.op else { return None };
            let values = || Samples::to_values(&Samples::of_input(number, needed.max(1) as usize));
            (!usual.contains_key(&number)).then(|| (number, values()))
        });
        let usual = usual.iter().map(|(number, value)| (*number, vec![Bits::from_u64(u64::BITS, *value)]));
        Self(usual.chain(values).collect())
    }

    fn get(&self, number: u64, sample: usize) -> Bits {
        let values = &self.0[&number];
        values.get(sample).unwrap_or(&values[0]).clone()
    }

    fn example(&self, sample: usize) -> Example {
        let inputs = self.0.keys().map(|number| (*number, self.get(*number, sample)));
        Example { inputs: inputs.collect(), is_faithful: false }
    }
}

/// The results that each function gave on the random samples, with the row if there was only one.
#[derive(Default)]
struct Results(FxHashMap<(u32, Bits), Option<usize>>);

impl Results {
    fn note(&mut self, function: u32, row: usize, real: Bits) -> Bits {
        let only = self.0.entry((function, real.clone())).or_insert(Some(row));
        *only = only.filter(|only| *only == row);
        real
    }

    /// What another function gives where this one gives `real`. They agree on common results, which the solver may
    /// look up, and on whatever [`lanestep_term::ieee_facts`] speaks of.
    fn other(&self, terms: &Terms, function: u32, real: Bits) -> Bits {
        let may_change = match terms.ieee(function).map(|ieee| ieee.result_format()) {
            _ if self.0.get(&(function, real.clone())) == Some(&None) => 0,
            Some(Some(format)) if format.is_finite(real.to_u64()) => format.min_normal() - 1,
            Some(_) => 0,
            None => u64::MAX,
        };
        let change = Rng::new(Rng::new(function.into()).next_u64() ^ real.to_u64()).next_u64();
        real.xor(&Bits::from_u64(real.width(), change & may_change))
    }
}

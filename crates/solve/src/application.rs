//! Operations whose results are left free at first: opaque functions, products and quotients.
//!
//! Most questions need only that equal operands give equal results. More is added when a model shows that it is needed.

use lanestep_bits::Bits;
use lanestep_term::{Op, Terms};
use rustc_hash::FxHashMap;

use crate::arithmetic::resized;
use crate::gates::{Gate, Gates, Wire, number};
use crate::samples::{self, Samples};

/// Making a value for each sample takes as long as making this many gates.
pub(crate) const SAMPLING: u64 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Opaque(u32),
    /// The low bits of the product of two signed numbers, each of any width.
    Product,
    /// As [`Gates::quotient`].
    Quotient,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Call {
    pub function: Function,
    pub operands: Vec<Vec<Wire>>,
    pub width: usize,
}

pub(crate) struct Application {
    pub call: Call,
    pub result: Vec<Wire>,
}

impl Call {
    pub fn is_opaque(&self) -> bool {
        matches!(self.function, Function::Opaque(_))
    }

    pub fn evaluate(&self, terms: &Terms, operands: &[&Bits]) -> Bits {
        let width = self.width as u32;
        match self.function {
            Function::Opaque(function) => terms.apply(&Op::Opaque(function), operands, width),
            Function::Product => operands[0].sext(width).mul(&operands[1].sext(width)),
            Function::Quotient => {
                let common = width.max(operands[1].width());
                let quotient = operands[0].sext(common).sdiv(&operands[1].sext(common));
                quotient.map_or_else(|| Bits::zero(width), |quotient| quotient.trunc(width))
            }
        }
    }

    /// The samples of the result's bits, from those of the operands' wires.
    pub fn sampled(&self, terms: &Terms, samples: impl Fn(Wire) -> Samples) -> Vec<Samples> {
        let column = |word: &Vec<Wire>| Samples::to_values(&Vec::from_iter(word.iter().map(|wire| samples(*wire))));
        let columns = Vec::from_iter(self.operands.iter().map(column));
        let mut operands = Vec::new();
        let values = (0..samples::COUNT).map(|sample| {
            operands.clear();
            operands.extend(columns.iter().map(|column| &column[sample]));
            self.evaluate(terms, &operands)
        });
        Samples::from_values(&Vec::from_iter(values), self.width)
    }

    pub fn sampling_work(&self) -> u64 {
        let widest = self.operands.iter().map(Vec::len).fold(self.width, usize::max) as u64;
        if widest <= 128 { SAMPLING } else { SAMPLING * widest.div_ceil(64).pow(2) }
    }

    /// About how many gates [`Call::circuit`] makes.
    pub fn size(&self) -> u64 {
        let unknown = |word: &Vec<Wire>| word.iter().filter(|wire| **wire != Wire::FALSE).count() as u64;
        let rows = match self.function {
            Function::Opaque(_) => 0,
            Function::Product => self.operands.iter().map(unknown).min().unwrap_or(0),
            Function::Quotient => self.operands[1].len() as u64 + 4,
        };
        4 * rows * self.width as u64
    }

    pub fn circuit(&self, gates: &mut Gates) -> Option<Vec<Wire>> {
        match self.function {
            Function::Opaque(_) => None,
            Function::Product => Some(gates.product(&self.operands[0], &self.operands[1], self.width)),
            Function::Quotient => Some(gates.quotient(&self.operands[0], &self.operands[1])),
        }
    }

    /// Whether the other's operands must be swapped, for each order in which these values of the two calls' operands
    /// make their results the same in the low bits that both have.
    pub fn orders_that_agree(&self, other: &Self, own: &[Bits], others: &[Bits]) -> impl Iterator<Item = bool> {
        let orders: &[bool] = match self.function {
            function if function != other.function => &[],
            Function::Product => &[false, true],
            Function::Quotient => &[false],
            Function::Opaque(_) if self.width == other.width && own == others => &[false],
            Function::Opaque(_) => &[],
        };
        orders.iter().copied().filter(move |swapped| {
            self.pairs(other, *swapped).all(|(a, b, width)| own[a].sext(width as u32) == others[b].sext(width as u32))
        })
    }

    /// The words that must be equal for that.
    pub fn paired_with(&self, other: &Self, swapped: bool) -> Vec<[Vec<Wire>; 2]> {
        let pair = |(a, b, width): (usize, usize, usize)| {
            [&self.operands[a], &other.operands[b]].map(|word| resized(word, width, true))
        };
        self.pairs(other, swapped).map(pair).collect()
    }

    /// The places of two operands that stand for each other, and how many of their bits matter.
    fn pairs(&self, other: &Self, swapped: bool) -> impl Iterator<Item = (usize, usize, usize)> {
        let limit = if self.function == Function::Product { self.width.min(other.width) } else { usize::MAX };
        (0..self.operands.len()).map(move |own| {
            let theirs = own ^ usize::from(swapped);
            (own, theirs, self.operands[own].len().max(other.operands[theirs].len()).min(limit))
        })
    }
}

/// What an opaque function really gives on some operands.
pub(crate) struct Evaluated {
    pub function: u32,
    pub operands: Vec<Bits>,
    pub result: Bits,
}

/// All that an answer may rest on, of what the opaque functions are.
#[derive(Default)]
pub(crate) struct Reliance {
    pub evaluated: Vec<Evaluated>,
    /// Some were also evaluated on every input, which is too many to list.
    pub is_enumerated: bool,
}

#[derive(Default)]
pub(crate) struct Applications {
    pub all: Vec<Application>,
    pub reliance: Reliance,
    numbers: FxHashMap<Call, usize>,
}

impl Applications {
    pub fn rely_on(&mut self, function: Function, operands: Vec<Bits>, result: Bits) {
        if let Function::Opaque(function) = function {
            self.reliance.evaluated.push(Evaluated { function, operands, result });
        }
    }

    pub fn result(&mut self, terms: &Terms, gates: &mut Gates, call: Call) -> Vec<Wire> {
        if let Some(number) = self.numbers.get(&call) {
            return self.all[*number].result.clone();
        }
        if call.operands.iter().flatten().all(|wire| wire.is_constant()) {
            let operands = Vec::from_iter(call.operands.iter().map(|word| number(word, Wire::is_negated)));
            let result = call.evaluate(terms, &Vec::from_iter(&operands));
            self.rely_on(call.function, operands, result.clone());
            return Wire::constants(&result, call.width);
        }
        let application = self.all.len() as u32;
        let bits = call.sampled(terms, |wire| gates.samples(wire)).into_iter().zip(0..);
        let result = Vec::from_iter(bits.map(|(samples, bit)| gates.add(Gate::Result { application, bit }, samples)));
        gates.work += call.sampling_work();
        self.numbers.insert(call.clone(), self.all.len());
        self.all.push(Application { call, result: result.clone() });
        result
    }
}

//! Moves the leaves of a call's arguments into registers, and those of its result out of them.

use std::ops::Range;

use lanestep_bits::lane::mask;
use lanestep_machine::{Shadow, Unit};
use lanestep_target::intrinsic::{Call, Operand, Shape};
use lanestep_term::Value;

use super::Bank;
use crate::run::Processor;

/// An operand in its register.
pub struct Held {
    pub bank: Bank,
    pub units: Range<u16>,
    /// The bits that each leaf takes. One of a predicate has a bit for each byte of its lane.
    pub lane_bits: u32,
    pub shape: Shape,
    /// Its leaves among those of the arguments, and among those of the results.
    pub inputs: Option<Range<usize>>,
    pub outputs: Option<Range<usize>>,
    pub is_only_kept: bool,
}

impl Held {
    /// In the register that starts at unit `first`.
    pub fn new(call: &Call, operand: &Operand, bank: Bank, first: u16) -> Self {
        let shape = operand.shape;
        let leaves = |first: usize| first..first + shape.leaves() as usize;
        Self {
            bank,
            units: first..first + shape.words() as u16,
            lane_bits: if bank == Bank::Predicate { 16 / shape.leaves() } else { shape.element.bits() },
            shape,
            inputs: operand.argument.map(|argument| leaves(call.first_leaf_of_argument(argument))),
            outputs: operand.result.map(|result| leaves(call.first_leaf_of_result(result))),
            is_only_kept: operand.is_only_kept,
        }
    }

    /// The bits of P0 for the argument, if it is a predicate.
    pub(super) fn predicate(&self, arguments: &[u64]) -> Option<u16> {
        let leaves = &arguments[self.inputs.clone().filter(|_| self.bank == Bank::Predicate)?];
        let bits = leaves.iter().rev().fold(0, |bits, is_on| (bits << self.lane_bits) | (is_on * mask(self.lane_bits)));
        Some(bits as u16)
    }

    /// Puts its argument, if it has one, in the register.
    #[inline]
    pub(super) fn load(&self, cpu: &mut impl Processor, arguments: &[u64]) {
        let Some(leaves) = &self.inputs else { return };
        let (leaves, first) = (&arguments[leaves.start..leaves.end], self.units.start);
        let mut set_two = |unit: u16, leaves: &[u64]| {
            let bits = self.shape.pack(leaves);
            cpu.set_unit(unit, bits as u32);
            cpu.set_unit(unit + 1, (bits >> 32) as u32);
        };
        match self.units.end - first {
            1 if self.bank == Bank::Predicate => cpu.set_unit(first, self.predicate(arguments).unwrap_or(0).into()),
            1 => cpu.set_unit(first, leaves[0] as u32),
            2 => set_two(first, leaves),
            _ => {
                let (low, high) = leaves.split_at(leaves.len() / 2);
                set_two(first, low);
                set_two(first + 2, high);
            }
        }
    }

    /// Takes its result, if it has one, from the register.
    #[inline]
    pub(super) fn store(&self, cpu: &impl Processor, results: &mut [u64]) {
        let Some(leaves) = &self.outputs else { return };
        let (leaves, first) = (&mut results[leaves.start..leaves.end], self.units.start);
        let two = |unit: u16| u64::from(cpu.unit(unit + 1)) << 32 | u64::from(cpu.unit(unit));
        match self.units.end - first {
            1 if self.bank == Bank::Predicate => {
                (0..)
                    .zip(leaves)
                    .for_each(|(lane, leaf)| *leaf = (cpu.unit(first) >> (lane * self.lane_bits) & 1).into());
            }
            1 => self.shape.unpack(cpu.unit(first).into(), leaves),
            2 => self.shape.unpack(two(first), leaves),
            _ => {
                let (low, high) = leaves.split_at_mut(leaves.len() / 2);
                self.shape.unpack(two(first), low);
                self.shape.unpack(two(first + 2), high);
            }
        }
    }

    /// As [`Held::load`], for terms.
    pub(super) fn load_terms(&self, shadow: &Shadow, arguments: &[Value<u64>]) {
        for (lane, &leaf) in (0..).zip(&arguments[self.inputs.clone().unwrap_or_default()]) {
            let bits = if self.bank == Bank::Predicate { leaf.sign_extend(1) } else { leaf };
            shadow.write(Unit::shared(self.units.start), lane * self.lane_bits, self.lane_bits, bits);
        }
    }

    /// As [`Held::store`], for terms.
    pub(super) fn store_terms(&self, shadow: &Shadow, results: &mut [Value<u64>]) {
        for (lane, leaf) in (0..).zip(&mut results[self.outputs.clone().unwrap_or_default()]) {
            *leaf = shadow.read(Unit::shared(self.units.start), lane * self.lane_bits, self.shape.element.bits());
        }
    }

    /// Where a lane lies among the bits of all the register units.
    pub(super) fn bits_of(&self, lane: u32) -> Range<u32> {
        let start = 32 * u32::from(self.units.start) + lane * self.lane_bits;
        start..start + self.lane_bits
    }

    /// The same for a word.
    pub(super) fn word(&self, index: u32) -> Range<u32> {
        let start = 32 * (u32::from(self.units.start) + index);
        start..start + 32
    }

    /// The leaves of the arguments that it has in those bits.
    pub(super) fn inputs_in(&self, bits: &Range<u32>) -> Range<usize> {
        let (Some(leaves), origin) = (&self.inputs, self.bits_of(0).start) else { return 0..0 };
        let first = bits.start.saturating_sub(origin) / self.lane_bits;
        let end = bits.end.saturating_sub(origin).div_ceil(self.lane_bits);
        leaves.start + first as usize..leaves.end.min(leaves.start + end as usize)
    }
}

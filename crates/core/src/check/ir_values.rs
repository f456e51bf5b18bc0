//! The values that the IR computes on a witness, to tell which of the asm's still agree with them.

use lanestep_bits::Bits;
use lanestep_interp::{Coverage, Executed};
use lanestep_ir::{FunctionId, ValueId};
use lanestep_machine::{Lane, RegisterInfo};
use rustc_hash::FxHashMap;

use super::shrink::Witness;
use crate::case::{IrSide, Runnable};
use crate::inspect::{Piece, RegisterBits};
use crate::start::generate::WATCHED_IR_STEPS;
use crate::start::supply::{IrOptions, run_ir};

const MOST_LANES: usize = 64;
/// How many different results of one instruction are kept.
const MOST_RESULTS: usize = 256;

/// A value's lanes side by side.
#[derive(PartialEq)]
struct Value {
    bits: Bits,
    free: Bits,
}

#[derive(Default)]
pub(super) struct IrValues(FxHashMap<(FunctionId, ValueId), Vec<Value>>);

impl IrValues {
    pub fn of(runnable: &Runnable, ir: &IrSide, witness: &Witness) -> Self {
        let (mut values, input) = (Self::default(), &witness.input);
        for (argument, index) in input.arguments.iter().zip(0..) {
            for leaves in argument {
                values.add((ir.function, ValueId(index)), &Vec::from_iter(leaves.iter().cloned().map(Into::into)));
            }
        }
        let mut observer = |executed: &Executed| {
            executed.value.into_iter().for_each(|value| values.add((executed.function, value), executed.result));
        };
        let coverage = &mut Coverage::default();
        let options = IrOptions { step_limit: WATCHED_IR_STEPS, picker: None, coverage, observer: Some(&mut observer) };
        run_ir(runnable, ir, &mut input.clone(), options);
        values
    }

    fn add(&mut self, key: (FunctionId, ValueId), lanes: &[lanestep_interp::Lane]) {
        let known = self.0.entry(key).or_default();
        if lanes.len() <= MOST_LANES && known.len() < MOST_RESULTS {
            let bits = lanes.iter().fold(Bits::zero(0), |low, high| low.concat(high));
            let value =
                Value { bits, free: lanes.iter().fold(Bits::zero(0), |low, high| low.concat(&high.free_bits())) };
            if !known.contains(&value) {
                known.push(value);
            }
        }
    }

    /// Whether a written lane holds what its instruction's labels say; `None` if none of them covers it.
    pub fn agree(&self, labels: &[(RegisterInfo, Piece)], lane: &Lane) -> Option<bool> {
        let written = RegisterBits::of(lane)?.bits;
        let holds = |(register, piece): &(RegisterInfo, Piece)| {
            let first = u32::from(register.first_unit) * 32;
            let start = written.start.max(first);
            let width = written.end.min(first + piece.width).checked_sub(start).filter(|&width| width > 0)?;
            let (actual, offset) =
                (Bits::from_u64(width, lane.value >> (start - written.start)), piece.offset + start - first);
            let allows = |value: &Value| {
                value.bits.extract(offset, width).xor(&actual).and(&value.free.extract(offset, width).not()).is_zero()
            };
            Some(self.0.get(&(piece.function, piece.value))?.iter().any(allows))
        };
        labels.iter().filter_map(holds).reduce(|all, this| all && this)
    }
}

//! An intrinsic that is one instruction, which the instruction set runs on exact bits.
//!
//! One run serves while every lane is an ordinary number. Otherwise each leaf of the result is taken on its own: the
//! instruction says which leaves it depends on, and is run again for each value that those may have.

use std::cell::RefCell;
use std::rc::Rc;

use lanestep_target::Scalar;
use lanestep_target::intrinsic::{Call, Floats, Runnable, Shape};
use lanestep_term::{Dynamic, NoTerm, Value};
use smallvec::SmallVec;

use crate::Lane;
use crate::meaning::Reader;
use crate::ops::float_mode::{Freedom, is_ordinary};
use crate::ops::{Operation, Reading, Semantics, Site};
use crate::value::Doubt;

/// The bits of each leaf of the arguments or of the result.
type Leaves = SmallVec<[u64; 32]>;

struct Instruction {
    runnable: Box<dyn Runnable>,
    arguments: Vec<Scalar>,
    results: Vec<Scalar>,
    freedom: Freedom,
    /// Whether flags or modes make a difference to some of its floats.
    is_loose: bool,
    keeps_payloads: bool,
    run: RefCell<Run>,
}

/// Room for a run on one of the values that each lane allows.
struct Run {
    arguments: Vec<u64>,
    values: Vec<u64>,
}

pub(super) fn prepare(runnable: Box<dyn Runnable>, call: &Call, site: &Site) -> Semantics {
    let row = runnable.row();
    let freedom = match row.floats {
        Floats::Fixed | Floats::Bits => Freedom::of_flags(site.flags),
        Floats::ByMode => Freedom::of_arithmetic(site),
        Floats::ByModeUnsteady => Freedom::of_arithmetic(site).wavy(),
        Floats::MayFlush => Freedom::of_arithmetic(site).flushing(),
    };
    let leaves = |shape: Shape| std::iter::repeat_n(shape.element, shape.leaves() as usize);
    let arguments: Vec<Scalar> = call.arguments.iter().flat_map(|argument| leaves(argument.shape)).collect();
    let results: Vec<Scalar> = call.results.iter().copied().flat_map(leaves).collect();
    let is_loose = arguments.iter().chain(&results).any(|&scalar| freedom.applies_to(scalar));
    let keeps_payloads = row.floats == Floats::Bits;
    let run = RefCell::new(Run { arguments: vec![0; arguments.len()], values: vec![0; results.len()] });
    let instruction = Rc::new(Instruction { runnable, arguments, results, freedom, is_loose, keeps_payloads, run });
    let read = Rc::clone(&instruction);
    let operation = operation(instruction, call.arguments.len());
    Semantics { operation, reading: Reading::General(Box::new(move |reader| read.read(reader))) }
}

fn operation(instruction: Rc<Instruction>, count: usize) -> Operation {
    let row = instruction.runnable.row();
    if row.sets_flags {
        return Operation::general(move |cx| {
            let operands: SmallVec<[&[Lane]; 2]> = (0..count).map(|at| cx.operand(at)).collect();
            let mut result = Vec::new();
            cx.hidden().greater_or_equal = instruction.evaluate(&operands, &mut result);
            result.into_iter().for_each(|lane| cx.push(lane));
            Ok(())
        });
    }
    Operation::pure(move |operands, result| {
        instruction.evaluate(operands, result);
        if let Some((defined, last)) = row.defined_bits.zip(result.last_mut().filter(|last| !last.is_poison())) {
            *last = Lane::masked(last, Lane::int(last.width(), !defined).or(&last.free_bits()));
        }
    })
}

impl Instruction {
    /// In terms it computes on whatever bits a poison lane has, which is one of the things that poison allows.
    fn read(&self, reader: &mut Reader) -> Result<(), NoTerm> {
        let lanes = reader.operands.iter().copied().flatten();
        let arguments = Vec::from_iter(lanes.map(|lane| reader.thaw(lane).cast()));
        let mut values = vec![Value::new(0); self.results.len()];
        self.runnable.terms(&arguments, &mut values);
        values.into_iter().zip(&self.results).for_each(|(value, ty)| reader.push(Dynamic::of(value, ty.bits())));
        Ok(())
    }

    /// Pushes the result, and gives the flags if they are known.
    fn evaluate(&self, operands: &[&[Lane]], result: &mut Vec<Lane>) -> Option<u64> {
        let Run { arguments, values } = &mut *self.run.borrow_mut();
        let (mut at, mut is_plain) = (0, true);
        for operand in operands {
            for lane in *operand {
                arguments[at] = lane.to_u64();
                is_plain &=
                    matches!(lane.doubt, Doubt::None) && (!self.is_loose || is_ordinary(lane, self.arguments[at]));
                at += 1;
            }
        }
        let (flags, start) = (self.runnable.run(arguments, values), result.len());
        for (&value, &ty) in values.iter().zip(&self.results) {
            let lane = self.lane_of(ty, value);
            // A NaN may be a lane that was only kept, and then it is not any NaN.
            is_plain &= if self.is_loose { is_ordinary(&lane, ty) } else { !lane.is_any_nan() };
            result.push(lane);
        }
        if !is_plain {
            self.refine(operands, arguments, values, &mut result[start..]);
        }
        (is_plain || operands.iter().copied().flatten().all(Lane::is_exact)).then_some(flags)
    }

    #[inline(never)]
    fn refine(&self, operands: &[&[Lane]], arguments: &[u64], values: &[u64], result: &mut [Lane]) {
        let lanes: SmallVec<[&Lane; 16]> = operands.iter().copied().flatten().collect();
        for (leaf, source) in self.runnable.sources(arguments).iter().enumerate() {
            let is_settled = |&input: &usize| lanes[input].is_exact();
            result[leaf] = match source.inputs[..] {
                _ if !source.deciders.iter().all(is_settled) => Lane::any(result[leaf].width()),
                [input] if source.is_copy && lanes[input].width() == result[leaf].width() => lanes[input].clone(),
                _ if !self.is_loose && source.inputs.iter().all(is_settled) => continue,
                _ => self.leaf(leaf, &source.inputs, &lanes, arguments, values),
            };
        }
    }

    fn leaf(&self, leaf: usize, inputs: &[usize], lanes: &[&Lane], arguments: &[u64], values: &[u64]) -> Lane {
        let own: SmallVec<[&Lane; 8]> = inputs.iter().map(|&input| lanes[input]).collect();
        let types: SmallVec<[Scalar; 8]> = inputs.iter().map(|&input| self.arguments[input]).collect();
        self.freedom.apply(&own, &types, self.results[leaf], &|chosen| {
            let choices = || inputs.iter().zip(chosen).map(|(&input, lane)| (input, lane.to_u64()));
            if choices().all(|(input, value)| arguments[input] == value) {
                return self.lane_of(self.results[leaf], values[leaf]);
            }
            let (mut arguments, mut values) = (Leaves::from_slice(arguments), Leaves::from_slice(values));
            choices().for_each(|(input, value)| arguments[input] = value);
            self.runnable.run(&arguments, &mut values);
            self.lane_of(self.results[leaf], values[leaf])
        })
    }

    #[inline]
    fn lane_of(&self, ty: Scalar, value: u64) -> Lane {
        match ty {
            Scalar::Float(format) if !self.keeps_payloads => Lane::float(format, value),
            _ => Lane::int(ty.bits(), value),
        }
    }
}

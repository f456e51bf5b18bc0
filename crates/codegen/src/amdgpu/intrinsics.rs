//! AMDGPU's own intrinsics. Most are rows of `lanestep_amdgpu::intrinsics`, whose operands get their registers here.

use lanestep_amdgpu::intrinsics;
use lanestep_bits::FloatFormat;
use lanestep_ir::{FloatPredicate, IntPredicate};
use lanestep_target::Scalar;
use lanestep_target::intrinsic::{Argument, Call, Lanes, Place, Selected, Shape};

use super::Amdgpu;
use super::operand::Operand;
use super::selector::Selector;
use crate::code::Bank;
use crate::graph::{Bound, Builder, FloatOp, Graph, Id, Op, Ty};
use crate::machine::{Intrinsic, Leaves};
use crate::select::{Source, emit};

const WORD: Shape = Shape { element: Scalar::Int(32), lanes: None };

impl Amdgpu<'_> {
    pub(super) fn own_intrinsic(&self, b: &mut Builder, call: &Intrinsic) -> Option<Leaves> {
        let Intrinsic { described, arguments, .. } = *call;
        match call.name.strip_prefix("amdgcn.")? {
            "wave.barrier" | "sched.barrier" | "sched.group.barrier" | "iglp.opt" => Some(Vec::new()),
            "s.barrier" => {
                b.effect(Op::Barrier, Ty::WORD, &[]);
                Some(Vec::new())
            }
            "readfirstlane" => Some(arguments.first()?.iter().map(|&leaf| first_lane(b, leaf)).collect()),
            "wavefrontsize" => Some(vec![b.word(self.gpu.wave_size)]),
            "ballot" => self.ballot(b, *arguments.first()?.first()?, described),
            "icmp" | "fcmp" => {
                let holds = comparison(b, call)?;
                self.ballot(b, holds, described)
            }
            "rsq.clamp" if self.generation >= 8 => b.named("clamped-root", |b| clamped_root(b, call)),
            name => self
                .by_row(b, described, arguments)
                .or_else(|| self.word_by_word(b, described, arguments))
                .or_else(|| Some(vec![b.named("launch-value", |b| self.launch_intrinsic(b, name))?])),
        }
    }

    fn by_row(&self, b: &mut Builder, call: &Call, arguments: &[Leaves]) -> Option<Leaves> {
        Some(apply(b, intrinsics::select(call, self.gpu)?, call, arguments))
    }

    /// A move between lanes takes an instruction for each word of a wide value.
    fn word_by_word(&self, b: &mut Builder, call: &Call, arguments: &[Leaves]) -> Option<Leaves> {
        let [wide] = call.results[..] else { return None };
        let narrow = |it: &Argument| if it.shape == wide { Argument { shape: WORD, literal: None } } else { *it };
        let call_of_words =
            Call { name: call.name, arguments: call.arguments.iter().map(narrow).collect(), results: vec![WORD] };
        let selected = intrinsics::select(&call_of_words, self.gpu).filter(|it| it.row.lanes == Lanes::AcrossWave)?;
        let split = |(argument, leaves): (&Argument, &Leaves)| {
            (argument.shape == wide).then(|| b.pack(leaves, wide.element.bits()))
        };
        let words: Vec<Option<Leaves>> = call.arguments.iter().zip(arguments).map(split).collect();
        let mut moved = Vec::new();
        for index in 0..wide.words() as usize {
            let own = |(words, whole): (&Option<Leaves>, &Leaves)| {
                words.as_ref().map_or_else(|| whole.clone(), |words| vec![words[index]])
            };
            let arguments: Vec<Leaves> = words.iter().zip(arguments).map(own).collect();
            moved.extend(apply(b, selected.clone(), &call_of_words, &arguments));
        }
        Some(b.unpack(&moved, wide.element.bits(), wide.leaves() as usize))
    }

    /// The result may be narrower or wider than the wave.
    fn ballot(&self, b: &mut Builder, holds: Id, call: &Call) -> Option<Leaves> {
        let (wave_size, result) = (self.gpu.wave_size, call.results.first()?);
        let arguments = vec![Argument { shape: Shape::scalar(Scalar::Int(1)), literal: None }];
        let of_wave = Call { name: "amdgcn.ballot", arguments, results: vec![Shape::scalar(Scalar::Int(wave_size))] };
        (b.ty(holds) == Ty::BOOL).then_some(())?;
        let mask = self.by_row(b, &of_wave, &[vec![holds]])?[0];
        Some(vec![b.extend(mask, wave_size, Ty::holding(result.element.bits()), false)])
    }
}

fn apply(b: &mut Builder, selected: Selected, call: &Call, arguments: &[Leaves]) -> Leaves {
    let types: Vec<Ty> = call.results.iter().map(|shape| Ty::holding(shape.bits())).collect();
    let outputs = b.instruction(selected, &types, &|b, argument, shape| match shape.lanes {
        Some(_) => {
            let words = b.pack(&arguments[argument], shape.element.bits());
            b.join_words(&words, Ty::holding(shape.bits()))
        }
        None => arguments[argument][0],
    });
    let leaves = |(output, shape): (Id, &Shape)| match shape.lanes {
        Some(lanes) => {
            let words = b.words(output);
            b.unpack(&words, shape.element.bits(), lanes as usize)
        }
        None => vec![output],
    };
    outputs.into_iter().zip(&call.results).flat_map(leaves).collect()
}

fn first_lane(b: &mut Builder, value: Id) -> Id {
    let words: Vec<Id> = b.words(value).iter().map(|&word| b.node(Op::FirstLane, Ty::WORD, &[word])).collect();
    b.join_words(&words, b.ty(value))
}

/// What `icmp` and `fcmp` ask of each lane. The third argument is the predicate's number in LLVM.
fn comparison(b: &mut Builder, call: &Intrinsic) -> Option<Id> {
    let [left, right, predicate] = call.described.arguments[..] else { return None };
    (left.shape == right.shape && left.shape.lanes.is_none()).then_some(())?;
    let (sides, number) = ([call.arguments[0][0], call.arguments[1][0]], predicate.literal?);
    Some(match left.shape.element {
        Scalar::Float(format) => b.float(FloatOp::Compare(FloatPredicate::numbered(number)?), format, &sides),
        scalar => b.narrow(Op::Compare(IntPredicate::numbered(number)?), scalar.bits(), &sides),
    })
}

/// From gfx8 there is no `v_rsq_clamp`.
fn clamped_root(b: &mut Builder, call: &Intrinsic) -> Option<Leaves> {
    let [Argument { shape: Shape { element: Scalar::Float(format), lanes: None }, .. }] = call.described.arguments[..]
    else {
        return None;
    };
    matches!(format, FloatFormat::Single | FloatFormat::Double).then_some(())?;
    let (root, largest) = (b.float(FloatOp::Estimate("rsq"), format, &call.arguments[0]), format.max_finite(false));
    let below = b.float_with(FloatOp::Min, format, root, format.to_f64(largest));
    Some(vec![b.float_with(FloatOp::Max, format, below, -format.to_f64(largest))])
}

/// Whether an [`Op::Output`] is left in SGPRs as one value for the whole wave.
pub(super) fn is_scalar_output(graph: &Graph, id: Id) -> bool {
    graph.output_of(id).is_some_and(|(_, operand)| operand.place == Place::Scalar)
}

/// Whether an [`Op::Instruction`] can give lanes different results from the same arguments.
pub(super) fn tells_lanes_apart(graph: &Graph, id: Id) -> bool {
    graph.selected(id).is_some_and(|(selected, _)| selected.row.lanes == Lanes::AcrossWave)
}

impl Selector<'_> {
    pub(super) fn instruction(&mut self, id: Id) {
        let Some((selected, bound)) = self.graph.selected(id) else { return };
        self.state.rule("intrinsic");
        let mut operands: Vec<Operand> = bound.iter().map(|bound| self.place_operand(bound)).collect();
        let is_free = |bound: &Bound| bound.output.is_none() && bound.operand.place == Place::Usual;
        let free = operands.iter_mut().zip(&bound).filter(|(_, bound)| is_free(bound)).map(|(operand, _)| operand);
        let is_recent = self.target.generation >= 10;
        self.fit_constant_bus(free, if is_recent { 2 } else { 1 }, is_recent);
        for (operand, _) in operands.iter().zip(&bound).filter(|(_, bound)| bound.operand.place == Place::Implicit) {
            emit!(self, "{} ={}, {operand}", self.target.on_masks("mov"), self.target.vcc());
        }
        self.state.push(&selected.text(|it| format!("{}{}", bound[it.operand].mark(), operands[it.operand])));
        for (operand, bound) in operands.iter().zip(&bound) {
            if let (Source::Reg(register), Some(output)) = (operand.source, bound.output) {
                self.state.deliver(output, register);
            }
        }
    }

    fn place_operand(&mut self, bound: &Bound) -> Operand {
        let (shape, place) = (bound.operand.shape, bound.operand.place);
        let bank = if place == Place::Scalar || shape.is_boolean() { Bank::General } else { Bank::Vector };
        match (bound.input, bound.output) {
            (Some(input), None) if shape.is_boolean() => Operand::mask(self.mask(input)),
            // What a constant means in a narrow or packed operand depends on the instruction.
            (Some(input), None) if place == Place::Usual && (shape.lanes.is_some() || shape.bits() < 32) => {
                self.get(input, self.home(input)).into()
            }
            (Some(input), None) if place == Place::Usual => self.operand(input),
            (Some(input), None) if self.home(input) == bank => self.get(input, bank).into(),
            (input, _) => {
                let words = if shape.is_boolean() { self.target.mask_words() } else { shape.words() };
                let register = self.state.temporary(bank, words);
                input.into_iter().for_each(|input| self.assign(register, input));
                register.into()
            }
        }
    }
}

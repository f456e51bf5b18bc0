//! Turns "these input lanes, this formula" into an operation.
//!
//! Each leaf of a result names the lanes that it depends on, so poison and undef spread no further than in the
//! instruction. MVE's predicate is applied here, once, around every formula.

use lanestep_bits::lane::widen;
use lanestep_ir::Type;
use lanestep_target::Scalar;
use smallvec::SmallVec;

use super::formulas::{Formula, Values};
use crate::Lane;
use crate::ops::float_mode::Freedom;
use crate::ops::{Operation, Site, leaves_of};
use crate::value::Rule;

/// One lane of an argument, as a formula reads it.
#[derive(Clone, Copy)]
pub(super) struct Input {
    pub operand: usize,
    pub lane: usize,
    pub bits: u32,
    pub signed: bool,
    /// The lane of the predicate without which this input counts as zero.
    pub gate: Option<u32>,
}

/// How one scalar of the result comes about.
pub(super) struct Leaf {
    inputs: Vec<Input>,
    /// Without one, the leaf is its first input.
    rule: Option<Rule>,
    /// The lane of the predicate that governs it, and what it is when that is off.
    otherwise: Option<(u32, Input)>,
}

/// A call of a NEON or MVE intrinsic.
pub(super) struct Call<'a> {
    pub site: &'a Site<'a>,
    /// The operands, less the predicate and any that only supplies inactive lanes.
    arguments: Vec<usize>,
    predicate: Option<usize>,
    inactive: usize,
    signed: bool,
    /// Whether float results are moved bits, whose NaNs keep their payloads.
    moves_bits: bool,
}

pub(super) fn is_predicate(ty: &Type) -> bool {
    ty.is_vector() && *ty.scalar() == Type::BOOL && matches!(ty.lanes(), 2 | 4 | 8 | 16)
}

/// Whether a predicate leaves on lane `index` of `lanes`; `None` if that is left open or its bits disagree.
pub(super) fn is_on(predicate: &[Lane], index: usize, lanes: usize) -> Option<bool> {
    let covering = &predicate[index * predicate.len() / lanes..][..(predicate.len() / lanes).max(1)];
    let first = covering[0].exact()?;
    covering.iter().all(|bit| bit.exact() == Some(first)).then(|| !first.is_zero())
}

pub(super) fn fits_a_register(ty: &Type) -> bool {
    ty.scalar_bits().is_some_and(|bits| matches!(bits, 8 | 16 | 32 | 64) && bits * ty.lanes() <= 128)
}

impl<'a> Call<'a> {
    /// `None` for types that the instruction cannot have, which would overflow the formulas.
    pub fn new(name: &str, site: &'a Site<'a>) -> Option<Self> {
        let count = site.operands.len();
        let predicate = (1..count).find(|&operand| is_predicate(site.ty(operand)));
        let multiplies = ["mul", "ml", "dot"].iter().any(|part| name.contains(part));
        let is_factor = |operand: usize| multiplies && predicate.is_none_or(|at| operand < at);
        let fits = |operand: usize| {
            let ty = site.ty(operand);
            is_predicate(ty) || fits_a_register(ty) && !(is_factor(operand) && ty.scalar_bits() == Some(64))
        };
        let result_fits = |ty: &Type| is_predicate(ty) || fits_a_register(ty);
        let result_fits = match site.result {
            Type::Struct(structure) => structure.fields.iter().all(result_fits),
            ty => result_fits(ty),
        };
        let inactive = predicate.map(|at| at + 1).filter(|&after| after < count).unwrap_or(0);
        let arguments = (0..predicate.unwrap_or(count)).collect();
        (result_fits && count > 0 && (0..count).all(fits)).then_some(Self {
            site,
            arguments,
            predicate,
            inactive,
            signed: true,
            moves_bits: false,
        })
    }

    pub fn signed(self, signed: bool) -> Self {
        Self { signed, ..self }
    }

    /// Takes the sign from an argument that is 1 for unsigned.
    pub fn unsigned_if(self, argument: usize) -> Self {
        let signed = !self.flag(argument);
        self.signed(signed)
    }

    pub fn moving_bits(self) -> Self {
        Self { moves_bits: true, ..self }
    }

    /// Lanes that are switched off keep this argument's. Unless told, they keep the operand after the predicate, or
    /// else the first.
    pub fn keeping(self, argument: usize) -> Self {
        Self { inactive: argument, ..self }
    }

    /// The predicated form has its inactive lanes as an extra operand here.
    pub fn inactive_at(mut self, operand: usize) -> Self {
        if self.predicate.is_some() {
            self.arguments.retain(|&argument| argument != operand);
        }
        self.keeping(operand)
    }

    pub fn ty(&self, argument: usize) -> &Type {
        self.site.ty(self.operand(argument))
    }

    fn operand(&self, argument: usize) -> usize {
        self.arguments.get(argument).copied().unwrap_or(usize::MAX)
    }

    pub fn literal(&self, argument: usize) -> u32 {
        self.site.literal(self.operand(argument)).unwrap_or(0) as u32
    }

    pub fn flag(&self, argument: usize) -> bool {
        self.literal(argument) != 0
    }

    /// The first vector argument's type, or for a scalar intrinsic the first argument's.
    fn source(&self) -> &Type {
        let mut types = (0..self.arguments.len()).map(|argument| self.ty(argument));
        types.find(|ty| ty.is_vector()).unwrap_or(self.ty(0))
    }

    /// A lane of an argument. A scalar serves every lane.
    pub fn input(&self, argument: usize, lane: u32) -> Input {
        self.operand_lane(self.operand(argument), lane)
    }

    fn operand_lane(&self, operand: usize, lane: u32) -> Input {
        let ty = self.site.ty(operand);
        let lane = if ty.is_vector() { lane as usize } else { 0 };
        Input {
            operand,
            lane,
            bits: ty.scalar_bits().unwrap_or(0),
            signed: self.signed && ty.has_int_lanes(),
            gate: None,
        }
    }

    /// The same lane of every argument. Of a scalar, only as many bits count as a lane has.
    pub fn inputs(&self, lane: u32) -> Vec<Input> {
        let lane_bits = self.source().scalar_bits().unwrap_or(64);
        let input = |argument| match self.input(argument, lane) {
            input if self.ty(argument).is_vector() => input,
            input => Input { bits: input.bits.min(lane_bits), ..input },
        };
        (0..self.arguments.len()).map(input).collect()
    }

    /// A leaf of type `result`. `index` is what the formula is told about its place.
    pub fn leaf(&self, inputs: Vec<Input>, result: Scalar, index: u32, formula: Formula) -> Leaf {
        let mut types: Vec<_> = inputs.iter().map(|input| self.site.scalar(input.operand)).collect();
        types.push(Scalar::Int(32));
        let (readings, signed, moves_bits) = (inputs.clone(), self.signed, self.moves_bits);
        let source = self.source().float_kind().and_then(|kind| kind.format());
        let rule = Freedom::of_flags(self.site.flags).rule(&types, result, move |lanes| {
            let read = |(input, lane): (&Input, &&Lane)| widen(lane.to_u64(), input.bits, input.signed);
            let inputs: SmallVec<[i128; 8]> = readings.iter().zip(lanes).map(read).collect();
            let active = lanes[inputs.len()].to_u64() as u32;
            let value = formula(&Values { inputs: &inputs, index, active, signed, source, result }) as u64;
            match result {
                Scalar::Float(format) if !moves_bits => Lane::float(format, value),
                _ => Lane::int(result.bits(), value),
            }
        });
        Leaf { inputs, rule: Some(rule), otherwise: None }
    }

    /// Puts a leaf under a lane of the predicate.
    pub fn governed(&self, leaf: Leaf, lane: u32) -> Leaf {
        Leaf { otherwise: self.predicate.map(|_| (lane, self.operand_lane(self.inactive, lane))), ..leaf }
    }

    /// Each lane of the result from the same lane of every argument.
    pub fn each(&self, formula: Formula) -> Option<Operation> {
        self.picking(&|lane| self.inputs(lane), formula)
    }

    /// Each lane of the result from the inputs that `pick` names for it. Where it names none, the first argument's
    /// lane stays.
    pub fn picking(&self, pick: &dyn Fn(u32) -> Vec<Input>, formula: Formula) -> Option<Operation> {
        self.vector(&|lane| match pick(lane) {
            inputs if inputs.is_empty() => Leaf::copy(self.input(0, lane)),
            inputs => self.leaf(inputs, self.site.result_scalar(), lane, formula),
        })
    }

    pub fn vector(&self, leaf: &dyn Fn(u32) -> Leaf) -> Option<Operation> {
        let lanes = self.site.result.lanes();
        self.finish((0..lanes).map(|lane| self.governed(leaf(lane), lane)).collect(), lanes)
    }

    /// The operation with these leaves, whose gates count in `lanes` lanes. `None` if they do not fit the types.
    pub fn finish(&self, leaves: Vec<Leaf>, lanes: u32) -> Option<Operation> {
        let widths: Vec<_> = leaves_of(self.site.result, self.site.layout).ok()?.iter().map(|ty| ty.bits()).collect();
        let exists = |input: &Input| input.bits != 0 && input.lane < self.site.ty(input.operand).lanes() as usize;
        let fits = |(leaf, &width): (&Leaf, &u32)| {
            let mut copied =
                leaf.inputs.iter().filter(|_| leaf.rule.is_none()).chain(leaf.otherwise.iter().map(|o| &o.1));
            leaf.inputs.iter().all(exists) && copied.all(|input| exists(input) && input.bits == width)
        };
        if leaves.len() != widths.len() || !lanes.is_power_of_two() || !leaves.iter().zip(&widths).all(fits) {
            return None;
        }
        let predicate = self.predicate;
        Some(Operation::pure(move |operands, result| {
            let (mut active, mut open) = (0u32, 0u32);
            for lane in 0..lanes {
                match predicate.map_or(Some(true), |at| is_on(operands[at], lane as usize, lanes as usize)) {
                    Some(on) => active |= u32::from(on) << lane,
                    None => open |= 1 << lane,
                }
            }
            result
                .extend(leaves.iter().zip(&widths).map(|(leaf, &width)| leaf.evaluate(operands, active, open, width)));
        }))
    }
}

impl Leaf {
    pub fn copy(input: Input) -> Self {
        Self { inputs: vec![input], rule: None, otherwise: None }
    }

    /// Leaves open the bits that are not in `defined`.
    pub fn defining(mut self, defined: u64) -> Self {
        self.rule = self.rule.map(|rule| -> Rule {
            Box::new(move |lanes| {
                let lane = rule(lanes);
                let undefined = Lane::int(lane.width(), !defined).or(&lane.free_bits());
                if lane.is_poison() { lane } else { Lane::masked(&lane, undefined) }
            })
        });
        self
    }

    /// `active` has a bit for each lane that is on, and `open` for each that may or may not be.
    fn evaluate(&self, operands: &[&[Lane]], active: u32, open: u32, width: u32) -> Lane {
        let lane_of = |input: &Input| &operands[input.operand][input.lane];
        let mut gates = self.inputs.iter().filter_map(|input| input.gate).chain(self.otherwise.map(|(lane, _)| lane));
        if open != 0 && gates.any(|lane| open >> lane & 1 == 1) {
            return Lane::any(width);
        }
        match (&self.otherwise, &self.rule) {
            (Some((lane, kept)), _) if active >> lane & 1 == 0 => lane_of(kept).clone(),
            (_, None) => lane_of(&self.inputs[0]).clone(),
            (_, Some(rule)) => {
                let (zero, mask) = (Lane::int(64, 0), Lane::int(32, active.into()));
                let is_off = |input: &Input| input.gate.is_some_and(|lane| active >> lane & 1 == 0);
                let inputs = self.inputs.iter().map(|input| if is_off(input) { &zero } else { lane_of(input) });
                rule(&inputs.chain([&mask]).collect::<SmallVec<[&Lane; 8]>>())
            }
        }
    }
}

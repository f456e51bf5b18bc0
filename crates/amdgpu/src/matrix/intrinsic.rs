//! The instruction that a call of a matrix intrinsic is.

use lanestep_bits::amdgpu::matrix::{Broadcast, Operand};
use lanestep_target::intrinsic::{Call, MatrixCall};

use super::modifiers::Modifiers;
use super::table::{DEFINITIONS, Definition, Kind};
use crate::gpu::Gpu;

/// What an argument is for.
#[derive(Clone, Copy)]
enum Argument {
    Holds(Operand),
    Cbsz,
    Abid,
    Blgp,
    /// Of A or of B, by number.
    IsSigned(usize),
    ScaleByte(usize),
    Clamp,
    HighHalf,
}

use Argument::{Abid, Blgp, Cbsz, Clamp, HighHalf, Holds, IsSigned, ScaleByte};

const A: Argument = Holds(Operand::A);
const B: Argument = Holds(Operand::B);
const C: Argument = Holds(Operand::C);
const INDEX: Argument = Holds(Operand::Index);

fn arguments(definition: &Definition) -> &'static [Argument] {
    match definition.kind {
        Kind::Mfma => &[A, B, C, Cbsz, Abid, Blgp],
        Kind::Mixed | Kind::Scaled => {
            &[A, B, C, Cbsz, Blgp, ScaleByte(0), Holds(Operand::ScaleA), ScaleByte(1), Holds(Operand::ScaleB)]
        }
        Kind::Smfmac => &[A, B, C, INDEX, Cbsz, Abid],
        Kind::Wmma if definition.is_integer() => &[IsSigned(0), A, IsSigned(1), B, C, Clamp],
        Kind::Wmma if definition.sum.bits() == 16 => &[A, B, C, HighHalf],
        Kind::Wmma => &[A, B, C],
        Kind::Swmmac if definition.is_integer() => &[IsSigned(0), A, IsSigned(1), B, C, INDEX, Clamp],
        Kind::Swmmac => &[A, B, C, INDEX],
    }
}

/// `None` unless this GPU has the instruction, and the call has its types.
pub(crate) fn of_call(call: &Call, gpu: Gpu) -> Option<MatrixCall> {
    // An intrinsic has the instruction's name, but not always its punctuation.
    let letters = |name: &str| name.replace(['.', '_'], "");
    let name = letters(call.name.strip_prefix("amdgcn.")?);
    if !["mfma", "smfmac", "wmma", "swmmac"].iter().any(|start| name.starts_with(start)) {
        return None;
    }
    let is_named = |it: &&Definition| name.starts_with(&letters(&(it.stem() + &it.factor_names())));
    DEFINITIONS.iter().filter(|it| gpu.is(it.gpus)).filter(is_named).find_map(|it| bind(it, call, gpu))
}

fn bind(definition: &Definition, call: &Call, gpu: Gpu) -> Option<MatrixCall> {
    let (mut modifiers, mut operands) = (Modifiers::default(), Vec::new());
    let roles = Some(arguments(definition)).filter(|roles| roles.len() == call.arguments.len())?;
    for (at, role) in roles.iter().enumerate() {
        let field = |bits: u32| call.literal(at).map(|value| value as u32 % (1 << bits));
        let Broadcast { cbsz, abid, blgp } = &mut modifiers.broadcast;
        match *role {
            Holds(operand) => operands.push((operand, at)),
            Cbsz => *cbsz = field(3)?,
            Abid => *abid = field(4)?,
            Blgp => *blgp = field(3)?,
            IsSigned(factor) => modifiers.neg_lo[factor] = field(1)? == 1,
            ScaleByte(factor) => modifiers.scale_bytes[factor] = field(2)?,
            Clamp => modifiers.clamp = field(1)? == 1,
            HighHalf => modifiers.is_in_high_half = field(1)? == 1,
        }
    }
    let mut product = modifiers.applied(definition, gpu).ok()?;
    // Two scales that are the literal 0 are LLVM's way to ask for the instruction without any.
    let mut scales = operands.iter().filter(|(operand, _)| matches!(operand, Operand::ScaleA | Operand::ScaleB));
    if scales.all(|&(_, at)| call.literal(at) == Some(0)) {
        (product.a.scale_byte, product.b.scale_byte) = (None, None);
    }
    let fits = |&(operand, at): &(Operand, usize)| {
        let shape = call.arguments[at].shape;
        match operand {
            Operand::A | Operand::B if definition.kind == Kind::Scaled => {
                shape.bits() >= 32 * if operand == Operand::A { product.a_registers() } else { product.b_registers() }
            }
            Operand::A => shape.bits() == 32 * product.a_registers(),
            Operand::B => shape.bits() == 32 * product.b_registers(),
            Operand::C => shape.bits() == 32 * product.sum_registers() && call.results == [shape],
            Operand::Index => shape.bits() >= (product.index_set.unwrap_or(0) + 1) * product.index_set_bits(),
            Operand::ScaleA | Operand::ScaleB => shape.bits() == 32,
        }
    };
    let has_own_leaves = call.results.first()?.element.bits() == product.sum.element.bits();
    let keeps_other_half = call.name.contains(".tied");
    (has_own_leaves && operands.iter().all(fits)).then_some(MatrixCall { product, operands, keeps_other_half })
}

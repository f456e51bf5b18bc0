//! Decodes a matrix instruction.

use lanestep_bits::FloatFormat;
use lanestep_bits::amdgpu::matrix::{Broadcast, Element, Product};
use lanestep_bits::lane::mask;

use super::modifiers::Modifiers;
use super::table::{CDNA3_UP, DEFINITIONS, Definition, Kind};
use super::{Addend, Op};
use crate::catalog::{Add, Row};
use crate::gpu::{GFX908, Gpu};
use crate::register::{AGPR, Registers};
use crate::syntax::{Line, Operand, Refusal, Value, invalid};
use crate::valu::is_inline;

/// A result of more registers than this is written while C is still being read.
const WRITTEN_AT_ONCE: u8 = 4;

#[derive(Clone, Copy)]
pub(crate) struct Variant(&'static Definition);

pub(crate) fn list(add: Add) {
    for definition in DEFINITIONS.iter() {
        for (mnemonic, gpus) in definition.spellings() {
            add(mnemonic, gpus, Row::Matrix(Variant(definition)));
        }
    }
}

impl Variant {
    pub fn explanation(self) -> String {
        self.0.explanation()
    }

    /// Operands with which it assembles.
    pub fn example(self, gpu: Gpu) -> String {
        let product = self.0.product(gpu);
        let sum = Registers::vector(if gpu.is(GFX908) { AGPR } else { 0 }, product.sum_registers() as u8);
        let a = Registers::vector(32, product.a_registers() as u8);
        let b = Registers::vector(40, product.b_registers() as u8);
        match self.0.kind {
            Kind::Smfmac | Kind::Swmmac => format!("{sum}, {a}, {b}, v48"),
            Kind::Scaled => format!("{sum}, {a}, {b}, {sum}, v48, v49"),
            _ => format!("{sum}, {a}, {b}, {sum}"),
        }
    }

    pub fn decode(self, line: &mut Line, gpu: Gpu) -> Result<Op, Refusal> {
        let definition = self.0;
        line.expect_count(if definition.kind == Kind::Scaled { 6 } else { 4 })?;
        let product = modifiers(line, definition, gpu)?.applied(definition, gpu).map_err(Refusal::Invalid)?;
        let operands = &line.operands;
        let factor = |operand: Operand, count: u32| match (definition.kind, operand.value) {
            // llc names all the registers of the intrinsic's argument, though a narrow type fills only the first.
            (Kind::Mixed | Kind::Scaled, Value::Registers(named)) if (count..=8).contains(&named.count.into()) => {
                vectors(operand, named.count.into()).map(|_| Registers::vector(named.first, count as u8))
            }
            _ => vectors(operand, count),
        };
        let destination = vectors(operands[0], product.sum_registers())?;
        if gpu.is(GFX908) && destination.first < AGPR {
            return operands[0].refuse("must be AGPRs on gfx908");
        }
        let (a, b) = (factor(operands[1], product.a_registers())?, factor(operands[2], product.b_registers())?);
        let (c, index) = match definition.is_sparse() {
            true => (Addend::Registers(destination), Some(one_vgpr(operands[3])?)),
            false => (addend(operands[3], destination, &product, gpu)?, None),
        };
        let scales = match operands[4..] {
            [a, b] => Some([scale(a)?, scale(b)?]),
            _ => None,
        };
        Ok(Op { definition, product, destination, a, b, c, index, scales })
    }
}

fn vectors(operand: Operand, count: u32) -> Result<Registers, Refusal> {
    operand.vgprs(count as u8).map(|first| Registers::vector(first, count as u8))
}

fn one_vgpr(operand: Operand) -> Result<Registers, Refusal> {
    let register = vectors(operand, 1)?;
    if register.first < AGPR { Ok(register) } else { operand.refuse("must be a VGPR, and not an AGPR") }
}

/// LLVM's versions disagree on which bits of a constant are the scale.
fn scale(operand: Operand) -> Result<Registers, Refusal> {
    match operand.value {
        Value::Int(_) | Value::Float(_) => Err(Refusal::Unsupported("a constant as a matrix's scale".into())),
        _ => one_vgpr(operand),
    }
}

fn addend(operand: Operand, destination: Registers, product: &Product, gpu: Gpu) -> Result<Addend, Refusal> {
    let format = if let Element::Float(format) = product.sum.element { format } else { FloatFormat::Single };
    let bits = match operand.plain()? {
        Value::Int(number) => number as u64,
        Value::Float(number) => format.from_f64(number),
        _ => {
            let c = vectors(operand, destination.count.into())?;
            let overlaps = c != destination && c.overlaps(destination);
            return match (c.first < AGPR) == (destination.first < AGPR) {
                false => operand.refuse("must be in the same register file as the result"),
                true if overlaps && c.count > WRITTEN_AT_ONCE && gpu.has_agprs() => {
                    operand.refuse("overlaps the result, so it must be the same registers")
                }
                true => Ok(Addend::Registers(c)),
            };
        }
    };
    match is_inline(bits, format, gpu) {
        _ if gpu.is(GFX908) => operand.refuse("must be AGPRs on gfx908"),
        true => Ok(Addend::Constant(bits & mask(format.bits()))),
        false => operand.refuse("is no inline constant, and a matrix instruction takes no literal"),
    }
}

/// Takes those that the instruction has.
fn modifiers(line: &mut Line, definition: &Definition, gpu: Gpu) -> Result<Modifiers, Refusal> {
    let mut modifiers = Modifiers::default();
    if matches!(definition.kind, Kind::Wmma | Kind::Swmmac) {
        let has_bytes = matches!(definition.factors[0], Element::Byte { .. });
        let has_signed_sum = !definition.is_integer() && !definition.is_sparse();
        let has_halves = !has_bytes && !definition.is_integer();
        modifiers.neg_lo = flags(line, "neg_lo", [!has_bytes, !has_bytes, has_signed_sum])?;
        modifiers.neg_hi = flags(line, "neg_hi", [has_halves, has_halves, has_signed_sum])?;
        modifiers.clamp = definition.is_integer() && line.take_flag("clamp");
        if definition.product(gpu).uses_half_registers() {
            modifiers.is_in_high_half = flags(line, "op_sel", [false, false, true])?[2];
        }
        if definition.is_sparse() {
            modifiers.index_key = field(line, "index_key", 3)?;
        }
        return Ok(modifiers);
    }
    let cbsz = field(line, "cbsz", 7)?;
    let abid = if matches!(definition.kind, Kind::Mixed | Kind::Scaled) { 0 } else { field(line, "abid", 15)? };
    let blgp = match definition.kind {
        Kind::Smfmac => 0,
        _ if definition.is_double() && gpu.is(CDNA3_UP) => {
            flags(line, "neg", [true; 3])?.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag))
        }
        _ => field(line, "blgp", 7)?,
    };
    modifiers.broadcast = Broadcast { cbsz, abid, blgp };
    if definition.kind == Kind::Scaled {
        let (low, high) = (flags(line, "op_sel", [true, true, false])?, flags(line, "op_sel_hi", [true, true, false])?);
        modifiers.scale_bytes = [0, 1].map(|at| u32::from(low[at]) + 2 * u32::from(high[at]));
    }
    Ok(modifiers)
}

fn field(line: &mut Line, name: &str, most: i64) -> Result<u32, Refusal> {
    match line.take_int(name)?.unwrap_or(0) {
        value if (0..=most).contains(&value) => Ok(value as u32),
        _ => invalid(format!("`{name}` is from 0 to {most}")),
    }
}

fn flags(line: &mut Line, name: &str, allowed: [bool; 3]) -> Result<[bool; 3], Refusal> {
    let mut flags = [false; 3];
    for (at, value) in line.take_list(name)?.unwrap_or_default().into_iter().enumerate() {
        match (value, allowed.get(at)) {
            (0, Some(_)) => {}
            (1, Some(true)) => flags[at] = true,
            (1, Some(false)) => {
                return Err(Refusal::Unsupported(format!("{name} on {} of {}", ["A", "B", "C"][at], line.mnemonic)));
            }
            _ => return invalid(format!("`{name}` takes a 0 or a 1 for each of A, B and C")),
        }
    }
    Ok(flags)
}

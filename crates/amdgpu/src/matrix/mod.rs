//! The matrix instructions: MFMA, SMFMAC, WMMA and SWMMAC.
//!
//! [`table`] lists them. [`decode`] and [`intrinsic`] each turn one, with its [`modifiers`], into a [`Product`], which
//! knows the layouts and the arithmetic. They all ignore EXEC: every lane is read, and every lane is written.

mod decode;
mod intrinsic;
mod modifiers;
mod table;
mod timing;
mod trace;

use lanestep_bits::amdgpu::matrix::{Field, Operand, Operands, Product};
use lanestep_bits::{FloatFormat, lane::mask};
use lanestep_machine::Trace;

pub(crate) use self::decode::{Variant, list};
pub(crate) use self::intrinsic::of_call;
use self::table::Definition;
use crate::float::FloatMode;
use crate::register::Registers;
use crate::uses::{Role, Uses};
use crate::wave::Wave;

pub(crate) struct Op {
    definition: &'static Definition,
    product: Product,
    pub destination: Registers,
    a: Registers,
    b: Registers,
    c: Addend,
    index: Option<Registers>,
    scales: Option<[Registers; 2]>,
}

#[derive(Clone, Copy)]
enum Addend {
    Registers(Registers),
    /// The bits of every element.
    Constant(u64),
}

impl Op {
    /// C, unless it is a constant.
    pub fn addend(&self) -> Option<Registers> {
        if let Addend::Registers(registers) = self.c { Some(registers) } else { None }
    }

    /// Every source but C.
    pub fn factors(&self) -> impl Iterator<Item = Registers> {
        [self.a, self.b].into_iter().chain(self.index).chain(self.scales.into_iter().flatten())
    }

    pub fn uses(&self, uses: &mut Uses) {
        self.factors().chain(self.addend()).for_each(|registers| uses.read(registers));
        uses.add(self.destination, if self.product.uses_half_registers() { Role::Merged } else { Role::Written });
    }

    fn registers(&self, operand: Operand) -> Option<Registers> {
        match operand {
            Operand::A => Some(self.a),
            Operand::B => Some(self.b),
            Operand::C => self.addend(),
            Operand::Index => self.index,
            Operand::ScaleA => Some(self.scales?[0]),
            Operand::ScaleB => Some(self.scales?[1]),
        }
    }

    pub fn execute(&self, wave: &mut Wave, trace: Option<&mut Trace>) {
        let mut product = self.product;
        if self.definition.has_single_factors() {
            product.flushes_factors = FloatMode(wave.read_mode()).flushes_sources(FloatFormat::Single).known();
        }
        let sources = Sources { op: self, wave };
        let results: Vec<u64> = product.multiply(&sources).into_iter().map(|sum| product.encode(sum)).collect();
        if let Some(trace) = trace {
            trace::record(&product, &sources, &results, trace);
        }
        for (cell, bits) in product.cells().zip(results) {
            let field = product.sum_field(cell);
            let (registers, lane, shift) = (holding(self.destination, field), field.lane as usize, field.bit % 32);
            let kept = wave.value(registers, lane) & !(mask(field.width) << shift);
            wave.set_value(registers, lane, kept | bits << shift);
        }
    }
}

/// The one or two of an operand's registers that a field lies in.
fn holding(operand: Registers, field: Field) -> Registers {
    Registers::vector(operand.first + (field.bit / 32) as u16, (field.bit % 32 + field.width).div_ceil(32) as u8)
}

struct Sources<'a> {
    op: &'a Op,
    wave: &'a Wave,
}

impl Sources<'_> {
    #[inline]
    fn read(&self, operand: Operand, field: Field) -> u64 {
        match (self.op.registers(operand), self.op.c) {
            (Some(registers), _) => {
                self.wave.value(holding(registers, field), field.lane as usize) >> (field.bit % 32) & mask(field.width)
            }
            (None, Addend::Constant(bits)) => bits,
            (None, _) => 0,
        }
    }
}

impl Operands for Sources<'_> {
    type Number = f64;

    fn number(&self, operand: Operand, field: Field, value: impl Fn(u64) -> f64) -> f64 {
        value(self.read(operand, field))
    }

    fn bits(&self, operand: Operand, field: Field) -> Option<u64> {
        Some(self.read(operand, field))
    }
}

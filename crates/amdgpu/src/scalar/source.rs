//! A scalar source operand: SGPRs, a constant or a status value.

use lanestep_bits::FloatFormat;
use lanestep_machine::{AccessId, Format, Trace};

use super::Type;
use crate::register::{EXEC, Registers, SCC, VCC};
use crate::syntax::{Literals, Operand, Refusal, Status, Value};
use crate::uses::{Role, Uses};
use crate::wave::{Wave, traced_constant};

const INLINE_FLOATS: [f64; 6] = [0.0, 0.5, 1.0, 2.0, 4.0, f64::from_bits(0x3fc4_5f30_6dc9_c882)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Sgprs(Registers),
    Constant(u64),
    Status { status: Status, words: u8 },
}

impl Source {
    pub fn decode(operand: Operand, ty: Type) -> Result<Source, Refusal> {
        let literals = i64::from(i32::MIN)..=i64::from(u32::MAX);
        Ok(match operand.plain()? {
            Value::Status(status) => Source::Status { status, words: ty.words() },
            Value::Int(value) | Value::Symbol(value) if ty.bits() == 64 && operand.literals != Literals::Word => {
                Source::Constant(value as u64)
            }
            Value::Int(value) | Value::Symbol(value) if literals.contains(&value) => {
                Source::Constant(if ty.is_signed() { value as i32 as u64 } else { value as u64 })
            }
            Value::Int(_) | Value::Symbol(_) => return operand.refuse("does not fit in a 32-bit literal"),
            Value::Float(value) => Source::Constant(match ty.bits() {
                16 => FloatFormat::Half.from_f64(value),
                32 => FloatFormat::Single.from_f64(value),
                _ if INLINE_FLOATS.iter().any(|inline| (value.abs() - inline).abs() < 1e-16) => value.to_bits(),
                _ => return operand.refuse("is not one of the inline constants that a 64-bit operand can be"),
            }),
            _ => Source::Sgprs(Registers::scalar(operand.sgprs(ty.words())?, ty.words())),
        })
    }

    #[inline(always)]
    pub fn read(self, wave: &Wave) -> lanestep_term::Value<u64> {
        match self {
            Source::Sgprs(registers) => wave.read(Registers::scalar(registers.first, registers.count), 0),
            Source::Constant(value) => value.into(),
            Source::Status { status, words } => wave.read_status(status, words),
        }
    }

    /// Records a read that feeds every write of the step.
    pub fn trace(self, wave: &Wave, format: Format, trace: &mut Trace) -> AccessId {
        match (self.registers(wave.gpu.mask_words()), self) {
            (Some(registers), Source::Sgprs(_) | Source::Status { status: Status::Scc, .. }) => {
                trace.read_shared(&registers.to_string(), wave.traced(registers, 0, 0, format))
            }
            _ => {
                let value = self.read(wave).known();
                let name = if (-16..=64).contains(&(value as i64)) {
                    (value as i64).to_string()
                } else {
                    format!("{value:#x}")
                };
                trace.read_shared(&name, traced_constant(value, format))
            }
        }
    }

    pub fn uses(self, role: Role, uses: &mut Uses) {
        if let Some(registers) = self.registers(1) {
            uses.add(registers, role);
        }
    }

    fn registers(self, mask_words: u8) -> Option<Registers> {
        match self {
            Source::Sgprs(registers) => Some(registers),
            Source::Status { status: Status::Scc, .. } => Some(Registers::scalar(SCC, 1)),
            Source::Status { status: Status::VccZero, .. } => Some(Registers::scalar(VCC, mask_words)),
            Source::Status { status: Status::ExecZero, .. } => Some(Registers::scalar(EXEC, mask_words)),
            _ => None,
        }
    }
}

//! The `hwreg(...)` operand of `s_getreg_b32` and `s_setreg_b32`.

use lanestep_target::address::{PRIVATE_APERTURE, SHARED_APERTURE};
use lanestep_term::Value;

use crate::gpu::{GFX1250, Gpu};
use crate::register::{FLAT_SCRATCH, MODE, Registers};
use crate::scalar::Source;
use crate::syntax::{Line, Refusal, invalid};

/// The registers that are modelled: their numbers, their names after `HW_REG_`, and where their values are.
const REGISTERS: [(i64, &[&str], Source); 4] = [
    (1, &["MODE", "WAVE_MODE"], Source::Sgprs(Registers::scalar(MODE, 1))),
    (15, &["SH_MEM_BASES"], Source::Constant((SHARED_APERTURE | PRIVATE_APERTURE >> 16) as u64)),
    (20, &["FLAT_SCR_LO"], Source::Sgprs(Registers::scalar(FLAT_SCRATCH, 1))),
    (21, &["FLAT_SCR_HI"], Source::Sgprs(Registers::scalar(FLAT_SCRATCH + 1, 1))),
];

/// It is 0, since no launch here has clusters of workgroups.
const CLUSTER_ID: Field = Field { offset: 6, width: 4 };

/// Some bits of a 32-bit value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Field {
    pub offset: u32,
    pub width: u32,
}

impl Field {
    pub fn extract(self, whole: Value<u32>) -> Value<u32> {
        if self.offset == 0 && self.width == 32 {
            whole
        } else {
            whole.field(self.offset, self.width.min(32 - self.offset))
        }
    }

    pub fn insert(self, whole: Value<u32>, value: Value<u32>) -> Value<u32> {
        whole.with_field(self.offset, self.width, value)
    }
}

/// Takes `hwreg(name)`, `hwreg(name, offset, width)`, or the encoded number that is operand `position`.
pub(super) fn decode(line: &mut Line, position: usize, gpu: Gpu) -> Result<(Source, Field), Refusal> {
    let (name, offset, width) = match line.take_text("hwreg") {
        Some(text) => match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            [name] => (name.to_ascii_uppercase(), 0, 32),
            [name, offset, width] => (name.to_ascii_uppercase(), line.int(offset)?, line.int(width)?),
            _ => return invalid("`hwreg` takes a register, or a register, an offset and a width"),
        },
        None => {
            line.expect_count(2)?;
            let bits = line.operands.remove(position).int(0..=0xffff)?;
            ((bits & 63).to_string(), bits >> 6 & 31, (bits >> 11) + 1)
        }
    };
    if !(0..32).contains(&offset) || !(1..=32).contains(&width) {
        return invalid("a hardware register's field has an offset of 0 to 31 and a width of 1 to 32");
    }
    let field = Field { offset: offset as u32, width: width as u32 };
    if gpu.is(GFX1250) && matches!(name.as_str(), "HW_REG_IB_STS2" | "28") && field == CLUSTER_ID {
        return Ok((Source::Constant(0), field));
    }
    let known = REGISTERS.iter().find(|(number, names, _)| {
        name.strip_prefix("HW_REG_").map_or(name.parse() == Ok(*number), |name| names.contains(&name))
    });
    let (.., source) = known.ok_or_else(|| Refusal::Unsupported(format!("hardware register {name}")))?;
    Ok((*source, field))
}

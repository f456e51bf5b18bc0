//! The `llvm.amdgcn.*` intrinsics that are instructions. `lanestep_target::intrinsic::Row` explains how a row is
//! written. An `i1` is a lane mask, and any other operand may be in a VGPR unless the row says `scalar`.

mod arithmetic;
mod buffers;
mod run;
mod wave;

use lanestep_machine::Assembly;
use lanestep_machine::asm::{Layout, Listing};
use lanestep_target::Target;
use lanestep_target::intrinsic::{Call, Operand, Place, Row, Selected};

pub use self::run::Runner;
use crate::gpu::Gpu;
use crate::instruction::{self, Instruction, Op, Site};
use crate::register::{Registers, VCC};

/// Each table, after what its names start with.
pub static TABLES: [(&str, &[Row]); 3] =
    [("amdgcn.", arithmetic::INTEGER), ("amdgcn.", arithmetic::FLOAT), ("amdgcn.", wave::ROWS)];

/// The instruction for a call, if this GPU has one.
pub fn select(call: &Call, gpu: Gpu) -> Option<Selected> {
    Some(Decoded::new(call, gpu, |_| true)?.selected)
}

/// The first row that the decoder takes, with registers that suit it.
struct Decoded {
    selected: Selected,
    /// For each operand.
    registers: Vec<Registers>,
    ops: Vec<Op>,
}

impl Decoded {
    fn new(call: &Call, gpu: Gpu, is_wanted: fn(&Row) -> bool) -> Option<Self> {
        let name = call.name.strip_prefix("amdgcn.")?;
        TABLES.iter().flat_map(|(_, rows)| *rows).filter(|row| is_wanted(row)).find_map(|row| {
            let selected = row.select(&row.words_of(name)?, call)?;
            let own = |(index, operand)| own_registers(index, operand, gpu);
            let registers: Vec<Registers> = (0..).zip(&selected.operands).map(own).collect::<Option<_>>()?;
            let text = selected.text(|mention| registers[mention.operand].to_string());
            Some(Self { selected, registers, ops: decode(&text, gpu)? })
        })
    }
}

fn decode(text: &str, gpu: Gpu) -> Option<Vec<Op>> {
    let assembly = Assembly::bare(Target::new(&[crate::ARCH], "amdgcn", gpu.name, "").ok()?, text);
    let layout = Layout::new(&assembly, Listing::parse(&assembly), |_, statement| instruction::size(statement));
    let decode = |index| Instruction::decode(Site { layout: &layout, index }, gpu, false).op;
    (0..layout.statements.len()).map(|index| Some(decode(index)).filter(|op| !matches!(op, Op::Refused(_)))).collect()
}

/// Registers that no other operand has; `None` for a type that fits none.
fn own_registers(index: u16, operand: &Operand, gpu: Gpu) -> Option<Registers> {
    let (shape, first) = (operand.shape, 2 * index);
    if shape.is_boolean() {
        let is_mask = shape.lanes.is_none() && matches!(operand.place, Place::Usual | Place::Implicit);
        let first = if operand.place == Place::Implicit { VCC } else { first };
        return is_mask.then(|| Registers::scalar(first, gpu.mask_words()));
    }
    let words = matches!(shape.bits(), 8 | 16 | 32 | 64).then_some(shape.words() as u8)?;
    match operand.place {
        Place::Scalar => Some(Registers::scalar(first, words)),
        Place::Usual | Place::Vector => Some(Registers::vector(first, words)),
        _ => None,
    }
}

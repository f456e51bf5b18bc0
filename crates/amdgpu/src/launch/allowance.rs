//! What a kernel's descriptor asks the hardware for, and where the code takes more.

use std::ops::Range;

use lanestep_machine::asm::Background;
use lanestep_target::Space;
use lanestep_target::address::LOCAL_BUFFERS;

use crate::instruction::Instruction;
use crate::memory::Span;
use crate::register::{AGPR, FLAT_SCRATCH, Registers, VCC};

const LARGEST_LDS: u64 = 160 << 10;

/// `None` is no limit, or none that is known.
#[derive(Clone, Copy, Default)]
pub(crate) struct Allowance {
    pub(super) vgprs: Option<u32>,
    pub(super) agprs: Option<u32>,
    pub(super) sgprs: Option<u32>,
    pub(super) lacks_vcc: bool,
    pub(super) lacks_flat_scratch: bool,
    /// In bytes, for a workgroup.
    pub(crate) lds: Option<u32>,
    /// In bytes, for a work-item.
    pub(crate) scratch: Option<u32>,
}

impl Allowance {
    pub const RULE: &str = "beyond the kernel descriptor";

    /// Completes "the instruction ...", if it names a register that the wave does not have.
    pub fn register_excess(&self, instruction: &Instruction) -> Option<String> {
        instruction.uses.registers.iter().find_map(|&(registers, _)| {
            let end = u32::from(registers.indices().end);
            let beyond = |limit: Option<u32>, end: u32, kind| Some(format!("{} {kind}", limit.filter(|&it| end > it)?));
            let asked = match registers {
                Registers { vector: true, first: AGPR.., .. } => beyond(self.agprs, end - u32::from(AGPR), "AGPRs")?,
                Registers { vector: true, .. } => beyond(self.vgprs, end, "VGPRs")?,
                Registers { first: ..VCC, .. } => beyond(self.sgprs, end, "SGPRs")?,
                _ if self.lacks_vcc && registers.first & !1 == VCC => "no VCC".to_owned(),
                _ if self.lacks_flat_scratch && registers.first & !1 == FLAT_SCRATCH => "no FLAT_SCRATCH".to_owned(),
                _ => return None,
            };
            Some(format!("uses {registers}, and the kernel's descriptor asks for {asked}"))
        })
    }

    /// The same for an access. A load may run over the end, as one that was widened does. The launch adds room of its
    /// own for the pointers that the IR is given.
    pub fn memory_excess(&self, span: Span, is_write: bool, background: &Background) -> Option<String> {
        let offset = span.address.offset;
        let (memory, limit) = match span.address.space {
            Space::Local(_) if offset < background.lds_end || background.has_alloca && !background.has_foreign_lds => {
                ("LDS", self.lds?)
            }
            Space::Private(_) if !background.has_foreign_scratch => ("scratch", self.scratch?),
            _ => return None,
        };
        let last = if is_write { offset + u64::from(span.length) - 1 } else { offset };
        (last >= limit.into())
            .then(|| format!("reaches byte {last} of {memory}, and the kernel's descriptor asks for {limit} bytes"))
    }

    /// The LDS that a kernel has beyond the IR's globals, where llc may keep allocas. CHECK lines have no descriptor.
    pub(super) fn own_lds(&self, background: &Background) -> Range<u64> {
        let end = match (self.lds, background.has_foreign_lds) {
            (Some(size), true) => LOCAL_BUFFERS.min(size.into()),
            (Some(size), false) => size.into(),
            (None, false) if background.has_alloca => LARGEST_LDS,
            (None, _) => 0,
        };
        background.lds_end..end
    }
}

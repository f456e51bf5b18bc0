//! The layout of a stack frame.
//!
//! From the stack pointer up: outgoing arguments, spill slots, locals, saved registers, incoming arguments.

use crate::code::{Bank, Code, Reg};
use crate::graph::{Area, Graph, Op};

/// Sizes are in bytes, and multiples of the stack's alignment.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    pub outgoing: u32,
    locals: u32,
    /// For the general bank, then the vector bank.
    spills: [u32; 2],
    saved: u32,
    align: u32,
    /// The stack pointer moves, so another register stays at the bottom of the fixed frame.
    pub dynamic: bool,
}

impl Frame {
    /// Selection needs the sizes, and allocation finds them, so both run until they are enough. `attempt` gives the
    /// frame that its outcome needs.
    pub fn settle<T>(
        graph: &Graph,
        align: u32,
        attempt: impl Fn(&Frame) -> Result<(Frame, T), String>,
    ) -> Result<(Frame, T), String> {
        let [_, locals, outgoing] = graph.areas.map(|bytes| bytes.next_multiple_of(align));
        let dynamic = graph.contains(|op| op == Op::GrowStack);
        let mut frame = Frame { outgoing, locals, spills: [0; 2], saved: 0, align, dynamic };
        let reads_incoming = graph.contains(|op| op == Op::Frame(Area::Incoming));
        loop {
            let (needed, outcome) = attempt(&frame)?;
            if needed == frame || needed.spills == frame.spills && !reads_incoming {
                return Ok((needed, outcome));
            }
            frame = needed;
        }
    }

    /// Grown to hold the spill slots of allocated code, and this many bytes of saved registers.
    pub fn holding(&self, code: &Code, saved: u32) -> Frame {
        let spills = [Bank::GeneralSpill, Bank::VectorSpill].map(|bank| 4 * code.units_used(bank));
        Frame {
            spills: [0, 1].map(|at| spills[at].next_multiple_of(self.align).max(self.spills[at])),
            saved: self.saved.max(saved.next_multiple_of(self.align)),
            ..*self
        }
    }

    pub fn locals_start(&self) -> u32 {
        self.outgoing + self.spills[0] + self.spills[1]
    }

    fn size(&self) -> u32 {
        self.locals_start() + self.locals + self.saved
    }

    /// From the bottom of the frame.
    pub fn start_of(&self, area: Area) -> i64 {
        match area {
            Area::Outgoing => 0,
            Area::Locals => self.locals_start().into(),
            Area::Incoming => self.size().into(),
        }
    }

    /// Of a spill slot, from the bottom of the frame. A big-endian machine's slots run downwards, so that the first
    /// units of a register that is stored whole can be loaded alone.
    pub fn offset_of(&self, slot: Reg, big_endian: bool) -> u32 {
        let bank = usize::from(slot.bank == Bank::VectorSpill);
        let within = if big_endian { self.spills[bank] - 4 * slot.units().end } else { 4 * slot.first };
        self.outgoing + self.spills[..bank].iter().sum::<u32>() + within
    }

    /// What the stack pointer moves by once this many bytes are pushed. A leaf with no frame need not keep it aligned.
    pub fn adjustment(&self, graph: &Graph, pushed: u32) -> u32 {
        let needs_frame = |op| matches!(op, Op::Call { .. } | Op::Frame(_) | Op::GrowStack);
        if graph.contains(needs_frame) || self.locals_start() > 0 { self.size() - pushed } else { 0 }
    }
}

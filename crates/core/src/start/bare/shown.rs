//! The names and types under which the debugger shows bare asm's buffers.

use lanestep_machine::Format;
use lanestep_target::address::{STACK_BOTTOM, STACK_TOP};
use lanestep_target::{Address, Scalar, Space};

use super::{Registers, buffers::number_at};
use crate::case::Runnable;
use crate::inspect::Names;
use crate::start::{input::Input, placement::plain_buffer};

impl Runnable {
    /// Names each buffer after the argument or the register that leads to it.
    pub(crate) fn name_buffers(&self, input: &Input, names: &mut Names) {
        let (defaults, grid) = (self.defaults(), &input.grid);
        if !defaults.slots.is_empty() {
            let memory = input.initial_memory(self);
            for slot in &defaults.slots {
                let leaves = slot.leaves.iter().zip(slot.read(&memory));
                for (index, (&leaf, value)) in
                    leaves.enumerate().filter(|(_, (leaf, _))| matches!(leaf, Scalar::Pointer { .. }))
                {
                    let member = if slot.leaves.len() > 1 { format!(".{index}") } else { String::new() };
                    names.add(self.pointee(leaf, value.to_u64(), grid, 0), || format!("%{}{member}", slot.name));
                }
            }
        }
        let registers = Registers::of(self);
        for setting in &input.settings {
            let pointer = Address::global(setting.values.first().copied().unwrap_or(0).into());
            if let (Some(register), Some(buffer)) = (registers.at(setting.unit), number_at(pointer))
                && pointer.offset == plain_buffer(buffer)
            {
                names.add(pointer, || format!("{}'s buffer", register.name));
            }
        }
        let on_stack = |at: &Address| at.space == Space::Global && (STACK_BOTTOM..STACK_TOP).contains(&at.offset);
        if let Some(first) = input.memory.iter().map(|(address, _)| *address).filter(on_stack).min() {
            names.add(first, || "stack arguments".to_owned());
        }
        for buffer in 0..defaults.buffers_taken {
            names.add(Address::global(plain_buffer(buffer)), || format!("buffer {}", buffer + 1));
        }
    }

    /// The element of a buffer that a byte belongs to, if the buffer's type is known.
    pub(crate) fn buffer_element(&self, byte: Address) -> Option<(Address, Format)> {
        let format = self.defaults().findings.element(number_at(byte)?)?;
        Some((Address::global(byte.offset & !(u64::from(format.bits / 8) - 1)), format))
    }
}

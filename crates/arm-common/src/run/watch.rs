//! Reports what a step did to memory and the stack, and the rules of the machine that it broke.

use lanestep_machine::Items;
use lanestep_target::Address;

use super::{Executable, Machine, Processor};
use crate::Notice;

/// Of the stack that one instruction frees, this much is overwritten at most.
const MOST_FREED: u64 = 1 << 16;

impl<C: Executable> Machine<C> {
    pub(super) fn report_step(&mut self) {
        self.report_notice();
        if !self.cpu.watched {
            return;
        }
        let (after, red_zone) = (self.cpu.stack_pointer(), u64::from(self.rules.red_zone));
        let (before, chassis) = (std::mem::replace(&mut self.settled_sp, after), &mut *self.cpu);
        let (floor, world) = (before.min(after).saturating_sub(red_zone), &mut chassis.world);
        for touch in chassis.touches.get_mut().drain(..) {
            let is_own = self.contract.is_bare() || self.contract.is_frame(touch.address);
            if (self.contract.stack_bottom..floor).contains(&touch.address.offset) && is_own {
                let depth = before.min(after) - touch.address.offset;
                world.breach(self.last, "data below the stack pointer", || {
                    format!(
                        "this access is {depth} bytes below sp, where an interrupt or a callee may write at any time"
                    )
                });
            }
            world.touched(self.last, &touch, |address| self.contract.is_frame(address));
        }
        // An interrupt may come now, and overwrite what has just been freed.
        if world.referee.is_some() && before < after && self.contract.is_frame(Address::global(floor)) {
            let freed = (after - before).min(MOST_FREED);
            world.memory.forget(Address::global(after - freed - red_zone), freed);
        }
    }

    fn report_notice(&mut self) {
        let Some(notice) = self.cpu.notice.take() else { return };
        let (world, at) = (&mut self.cpu.world, self.last);
        match notice {
            Notice::Ordered => world.ordered(at, Items::one(0)),
            Notice::Misaligned { address, align } => world.breach(at, "misaligned access", || {
                format!("the address {:#x} is not aligned to the {align} bytes that this access needs", address.into())
            }),
            Notice::Overlap { to, from } => world.breach(at, "memcpy of overlapping bytes", || {
                let (to, from): (u64, u64) = (to.into(), from.into());
                format!("memcpy may not be given bytes that overlap, as those at {from:#x} and {to:#x} do: use memmove")
            }),
            _ if !world.diagnose => {}
            Notice::JunkRegister(register) if C::Cpu::only_saves(&self.code.insts()[at], register) => {}
            Notice::JunkRegister(register) => {
                world.warn(at, || format!("{register} is used, but nothing has written it"))
            }
            Notice::JunkFlags => world.warn(at, || "the flags are used, but nothing has set them".to_owned()),
        }
    }

    /// Checks what every callee may rely on.
    pub(super) fn check_call(&mut self, float_mode: Option<u32>) {
        let (sp, align) = (self.cpu.stack_pointer(), self.rules.stack_align);
        if !sp.is_multiple_of(align.into()) {
            self.cpu.world.breach(self.last, "stack misaligned at a call", || {
                format!("sp is {sp:#x} at this call, and the callee needs a multiple of {align}")
            });
        }
        if let Some(mode) = self.cpu.changed_mode(float_mode).filter(|_| !self.contract.is_bare()) {
            self.cpu.world.breach(self.last, "float mode changed at a call", || format!("{mode} at this call"));
        }
    }
}

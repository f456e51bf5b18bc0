//! Reports what a step did to memory and the stack, and the rules of the machine that it broke.

use lanestep_machine::Items;
use lanestep_target::{Address, address::STACK_BOTTOM};

use super::Machine;
use crate::cpu::Notice;
use crate::isa::{Inst, Reg};

/// Of the stack that one instruction frees, this much is overwritten at most.
const MOST_FREED: u32 = 1 << 16;

impl Machine {
    pub(super) fn report_step(&mut self) {
        if let Some(notice) = self.cpu.notice.take() {
            self.report_notice(notice);
        }
        if !self.cpu.watched {
            return;
        }
        let (before, after) = (std::mem::replace(&mut self.settled_sp, self.cpu.sp()), self.cpu.sp());
        let (floor, world) = (before.min(after).saturating_sub(self.code.abi.red_zone), &mut self.cpu.chassis.world);
        for touch in self.cpu.chassis.touches.get_mut().drain(..) {
            let is_own = self.contract.is_bare() || self.contract.is_frame(touch.address);
            if (STACK_BOTTOM..floor.into()).contains(&touch.address.offset) && is_own {
                let depth = u64::from(before.min(after)) - touch.address.offset;
                world.breach(self.last, "data below the stack pointer", || {
                    format!(
                        "this access is {depth} bytes below sp, where an interrupt or a callee may write at any time"
                    )
                });
            }
            world.touched(self.last, &touch, |address| self.contract.is_frame(address));
        }
        // An interrupt may come now, and overwrite what has just been freed.
        if world.referee.is_some() && before < after && self.contract.is_frame(Address::global(floor.into())) {
            let freed = (after - before).min(MOST_FREED);
            world.memory.forget(Address::global((after - freed - self.code.abi.red_zone).into()), freed.into());
        }
    }

    fn report_notice(&mut self, notice: Notice) {
        let (world, at) = (&mut self.cpu.world, self.last);
        match notice {
            Notice::Ordered => world.ordered(at, Items::one(0)),
            Notice::Misaligned { address, align } => world.breach(at, "misaligned access", || {
                format!("the address {address:#x} is not aligned to the {align} bytes that this access needs")
            }),
            Notice::Overlap { to, from } => world.breach(at, "memcpy of overlapping bytes", || {
                format!("memcpy may not be given bytes that overlap, as those at {from:#x} and {to:#x} do: use memmove")
            }),
            _ if !world.diagnose => {}
            Notice::JunkRegister(register) if only_saves(&self.code.insts[at], register) => {}
            Notice::JunkRegister(register) => {
                world.warn(at, || format!("{register} is used, but nothing has written it"))
            }
            Notice::JunkFlags => world.warn(at, || "the flags are used, but nothing has set them".to_owned()),
        }
    }

    /// Checks what every callee may rely on.
    pub(super) fn check_call(&mut self, float_mode: Option<u32>) {
        let (sp, align) = (self.cpu.sp(), self.code.abi.stack_align);
        if !sp.is_multiple_of(align) {
            self.cpu.world.breach(self.last, "stack misaligned at a call", || {
                format!("sp is {sp:#x} at this call, and the callee needs a multiple of {align}")
            });
        }
        if let Some(mode) = self.cpu.changed_mode(float_mode).filter(|_| !self.contract.is_bare()) {
            self.cpu.world.breach(self.last, "float mode changed at a call", || format!("{mode} at this call"));
        }
    }
}

/// Whether an instruction only puts a register aside: on the stack or, as Thumb-1 must for r8 to r11, in a low one.
fn only_saves(inst: &Inst, register: Reg) -> bool {
    let stores = inst.n == Reg::SP && [inst.d, inst.e].contains(&register);
    let lowers = inst.is_thumb() && register.is_core() && register.number >= 8 && !inst.n.is_present();
    stores || lowers || inst.list.contains(register)
}

//! Reports the accesses of a memory instruction.

use super::step::Runner;
use crate::memory::Op;

impl Runner<'_> {
    pub(super) fn report_touches(&mut self, index: usize, op: &Op) {
        let (mut touches, align) = (std::mem::take(&mut self.world.touches), op.alignment(self.setting.code.gpu));
        for touch in touches.drain(..) {
            if !touch.address.offset.is_multiple_of(align) {
                self.world.breach(index, "misaligned access", || {
                    format!("the address {} is not aligned to the {align} bytes that this access needs", touch.address)
                });
            }
            self.world.touched(index, &touch, |address| self.setting.is_frame(address));
        }
        self.world.touches = touches;
    }
}

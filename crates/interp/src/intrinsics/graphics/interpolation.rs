//! `llvm.amdgcn.interp.*` and `llvm.amdgcn.lds.param.load`.

use lanestep_target::graphics::Interpolation::{self, *};

use super::known;
use crate::Lane;
use crate::ops::{Operation, Site};

/// Each name, its form, and whether its last operand is M0.
const STEPS: [(&str, Interpolation, &str, bool); 12] = [
    ("interp.mov", Vertex, "f:iiii", true),
    ("interp.p1", First, "f:fiii", true),
    ("interp.p2", Second, "f:ffiii", true),
    ("interp.p1.f16", FirstOfHalf, "f:fiibi", true),
    ("interp.p2.f16", SecondOfHalf, "f:ffiibi", true),
    ("lds.param.load", Parameter, "f:iii", true),
    ("interp.inreg.p10", FirstInRegisters, "f:fff", false),
    ("interp.inreg.p2", SecondInRegisters, "f:fff", false),
    ("interp.inreg.p10.f16", FirstOfHalfInRegisters, "f:fffb", false),
    ("interp.inreg.p2.f16", SecondOfHalfInRegisters, "f:fffb", false),
    ("interp.p10.rtz.f16", FirstOfHalfTruncated, "f:fffb", false),
    ("interp.p2.rtz.f16", SecondOfHalfTruncated, "f:fffb", false),
];

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    let &(_, step, form, has_m0) = STEPS.iter().find(|(known, ..)| *known == name)?;
    let (width, mut count) = (step.result_bits(), site.operands.len());
    site.has_form(form).filter(|()| site.result_scalar().bits() == width)?;
    // Which half of a parameter in a register is meant shows only in its value.
    let mut low = 0;
    if step.takes_half(0) {
        count -= 1;
        low = 16 * site.literal(count).filter(|_| site.scalars()[..count].iter().all(|it| it.bits() == 32))? as u32;
    }
    Some(Operation::general(move |cx| {
        if has_m0 {
            cx.uniform(count - 1)?;
        }
        let operand =
            |at: usize| if step.takes_half(at) { cx.scalar(at).field(low, 16) } else { cx.scalar(at).clone() };
        let operands: Vec<Lane> = (0..count).map(operand).collect();
        cx.push(match known(&operands) {
            Some(operands) => Lane::int(width, step.value(cx.seed(), &operands)),
            None => Lane::any(width).blaming(&operands),
        });
        Ok(())
    }))
}

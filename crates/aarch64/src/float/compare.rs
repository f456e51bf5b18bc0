//! The float instructions that set or test the condition flags.

use super::FLOATS;
use crate::cpu::Cpu;
use crate::isa::condition::{C, N, V, Z};
use crate::isa::{Def, Inst, Word};
use crate::simd::Running;

const COMPARE: Def = FLOATS.forms("Vn, (Vm | #0.0)");
const CONDITIONAL: Def = FLOATS.forms("Vn, Vm, #0..15, cond");

pub(super) const DEFS: &[Def] = &[
    COMPARE.op("fcmp", compare::<false>, "Compares two floats, setting the flags. A NaN makes them unordered."),
    COMPARE.op("fcmpe", compare::<true>, "Compares two floats, setting the flags. Any NaN raises Invalid Operation."),
    CONDITIONAL.op(
        "fccmp",
        compare_if::<false>,
        "Compares two floats if the condition holds, and else sets the flags to a constant.",
    ),
    CONDITIONAL.op(
        "fccmpe",
        compare_if::<true>,
        "Compares two floats if the condition holds, raising Invalid Operation for any NaN, and else sets the flags to \
         a constant.",
    ),
    FLOATS.forms("Vd, Vn, Vm, cond").op(
        "fcsel",
        select,
        "Picks the first float if the condition holds, else the second.",
    ),
];

fn compare<const SIGNALLING: bool>(cpu: &mut Cpu, inst: &Inst) {
    let running = Running { cpu, inst };
    let x = running.lane(0).floats();
    let comparison = x.n().compare(x.m(), SIGNALLING);
    cpu.set_flags([N, Z, C, V].map(|flag| (flag, comparison.flag(flag))));
}

fn compare_if<const SIGNALLING: bool>(cpu: &mut Cpu, inst: &Inst) {
    let holds = cpu.test(inst.test);
    holds.then(|| compare::<SIGNALLING>(cpu, inst));
    (!holds).then(|| cpu.set_nzcv(Word::new(inst.imm as u32)));
}

fn select(cpu: &mut Cpu, inst: &Inst) {
    let Inst { d, n, m, ty, test, .. } = *inst;
    cpu.write_lanes(d, ty, |cpu, _| cpu.test(test).pick(|| cpu.lane(n, ty, 0), || cpu.lane(m, ty, 0)));
}

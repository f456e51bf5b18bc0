//! Low-overhead loops, which count in lr. A tail-predicated one counts lanes, and its last turn switches off those
//! that are left over.

use crate::Features;
use crate::cpu::{Cpu, fpscr};
use crate::isa::{Def, Flag, Inst, Reg, Shown, Suffix, Word};

/// Starts a loop, unless the form has a label to skip to and the count is zero.
fn start<const TAIL_PREDICATED: bool, const SKIPS: bool>(cpu: &mut Cpu, inst: &Inst) {
    let count = cpu.r(inst.n);
    let skips = if SKIPS { cpu.outcome(count.eq(0)) } else { false.into() };
    skips.then(|| cpu.branch(inst));
    (!skips).then(|| {
        cpu.set_r(Reg::LR, count);
        if TAIL_PREDICATED {
            cpu.set_fpscr(fpscr::TAIL_SIZE, Word::new((inst.ty.bits / 8).ilog2() << fpscr::TAIL_SIZE_SHIFT));
        }
    });
}

/// Goes round again if more than `step` is left. The last turn leaves lr as it is.
fn repeat(cpu: &mut Cpu, inst: &Inst, step: Word) -> Flag {
    let left = cpu.r(Reg::LR);
    let goes_round = left.gt(step);
    goes_round.then(|| cpu.set_r(Reg::LR, left - step));
    cpu.branch_if(goes_round, inst);
    goes_round
}

fn repeat_by_lanes(cpu: &mut Cpu, inst: &Inst) {
    let lanes = Word::new(16) >> (cpu.fpscr(fpscr::TAIL_SIZE) >> fpscr::TAIL_SIZE_SHIFT).min(4);
    (!repeat(cpu, inst, lanes.unexplained())).then(|| end_tail_predication(cpu, inst));
}

fn end_tail_predication(cpu: &mut Cpu, _: &Inst) {
    cpu.set_fpscr(fpscr::TAIL_SIZE, fpscr::NO_TAIL_PREDICATION.into());
}

const LOOP: Def = Def::needs(Features::LOOPS).suffix(Suffix::None);
const BY_LANES: Def = LOOP.also_needs(Features::MVE);
const LANE_SIZES: &str = "8 16 32 64";

pub(super) const DEFS: &[Def] = &[
    LOOP.forms("lr, Gn").op("dls", start::<false, false>, "Starts a loop, with its number of turns in lr."),
    LOOP.forms("lr, Gn, label").op(
        "wls",
        start::<false, true>,
        "Starts a loop with its number of turns in lr, or skips it if that is zero.",
    ),
    LOOP.forms("lr, label").op(
        "le",
        |cpu, i| _ = repeat(cpu, i, 1.into()),
        "Ends a turn of a loop: if lr is above one, counts it down and goes round again.",
    ),
    LOOP.forms("label").op("le", Cpu::branch, "Ends a turn of a loop that has no count, and goes round again."),
    BY_LANES.types(LANE_SIZES).forms("lr, Gn").op(
        "dlstp",
        start::<true, false>,
        "Starts a tail-predicated loop over that many lanes of this size.",
    ),
    BY_LANES.types(LANE_SIZES).forms("lr, Gn, label").op(
        "wlstp",
        start::<true, true>,
        "Starts a tail-predicated loop over that many lanes of this size, or skips it if there are none.",
    ),
    BY_LANES.forms("lr, label").op(
        "letp",
        repeat_by_lanes,
        "Ends a turn of a tail-predicated loop: goes round again if lr counts more lanes than one vector holds.",
    ),
    BY_LANES.suffix(Suffix::Condition).op(
        "lctp",
        end_tail_predication,
        "Switches tail predication off, for leaving a loop early.",
    ),
];

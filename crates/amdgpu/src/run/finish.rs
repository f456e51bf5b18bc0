//! Reads a finished run's results, and checks that it kept the calling convention.

use std::rc::Rc;

use lanestep_machine::asm::Background;
use lanestep_machine::{Diagnostic, Finish, WaveEnd, World};
use lanestep_target::Convention;

use super::{Setting, Thread};
use crate::abi::{Frame, Location, Placed, STACK_POINTER, image, is_callee_saved};
use crate::launch::{Entry, RESULT_SLOT};
use crate::register::{AGPR, FLAT_SCRATCH, MODE, Registers};
use crate::wave::{Wave, lanes};

pub(super) fn collect(setting: &Setting, threads: &[Rc<Thread>], world: &World) -> Finish {
    let memory = &world.memory;
    let mut finish = Finish { results: vec![Vec::new(); setting.item_count as usize], violations: Vec::new() };
    let (Some(signature), Entry::Function(layout) | Entry::Shader(layout)) =
        (&setting.plan.signature, &setting.plan.entry)
    else {
        return finish;
    };
    let is_function = matches!(setting.plan.entry, Entry::Function(_));
    let line = setting.code.line(setting.plan.end.saturating_sub(1));
    let background = &setting.code.background;
    let result = Placed::new(&signature.result, &layout.result);
    for (first, last) in setting.first.iter().zip(threads) {
        // The caller, or the code that follows a shader with a result, never gets to run.
        let must_return = (is_function || !layout.result.is_empty()) && !background.ends_wave;
        let ended_at = last.ended_at.filter(|_| must_return);
        finish.violations.extend(ended_at.map(|index| {
            Diagnostic::fault(setting.code.line(index), "s_endpgm is no return").with_detail("it ends the whole wave")
        }));
        let has_returned = last.ended_at.is_none();
        let (first, last) = (&first.wave, &last.wave);
        let mut violation = None;
        for lane in lanes(if signature.sets_exec() { first.gpu.all_lanes() } else { first.exec() }) {
            let frame = Frame::new(first, lane);
            let leaves = match layout.result_pointer {
                Some(_) => image::read(&signature.result.ty, frame.scratch(RESULT_SLOT), memory),
                None => frame.take(&result, last, memory),
            };
            if is_function && !frame.is_extended(&result, &leaves, last, memory) {
                violation = Some(("result not extended", format!("in lane {lane}")));
            }
            if let Some(slot) = finish.results.get_mut(first.first_item as usize + lane) {
                *slot = leaves;
            }
        }
        if is_function && has_returned {
            let returned = layout.result.iter().filter(|slot| matches!(slot.location, Location::Vgpr(_))).count();
            violation = violation.or_else(|| unrestored(&signature.convention, returned as u16, first, last));
            violation = violation.or_else(|| changed_surroundings(background, first, last));
            let has_wrong_rounding = last.rounds_unlike(world.float_mode(first.first_item, None));
            violation = violation.or(has_wrong_rounding
                .then(|| ("float mode not restored", "the rounding in MODE is not what the IR sets".to_owned())));
        }
        finish.violations.extend(violation.map(|(reason, detail)| Diagnostic::fault(line, reason).with_detail(detail)));
    }
    finish
}

pub(super) fn wave_end(setting: &Setting, thread: &Thread) -> Option<WaveEnd> {
    let signature = setting.plan.signature.as_ref()?;
    let (is_shader, must_return) = match &setting.plan.entry {
        Entry::Shader(layout) => (true, !layout.result.is_empty()),
        entry => (false, matches!(entry, Entry::Function(_))),
    };
    Some(WaveEnd {
        lanes: thread.wave.exec(),
        has_returned: thread.ended_at.is_none(),
        must_return,
        hands_lanes_on: is_shader && must_return,
        may_keep_helpers: signature.attribute("amdgpu-ps-wqm-outputs").is_some(),
    })
}

fn change(name: &dyn std::fmt::Display, from: u64, to: u64) -> String {
    format!("{name} was {from:#x} and is {to:#x}")
}

/// The first change to the registers that a kernel sets up for all its callees.
fn changed_surroundings(background: &Background, first: &Wave, last: &Wave) -> Option<(&'static str, String)> {
    let descriptor = (0..4).filter(|_| !first.gpu.flat_scratch).map(|sgpr| (sgpr, "scratch descriptor changed"));
    let base = [FLAT_SCRATCH, FLAT_SCRATCH + 1].map(|sgpr| (sgpr, "FLAT_SCRATCH changed"));
    let mode = (!background.sets_float_mode).then_some((MODE, "float mode not restored"));
    let (sgpr, reason) = descriptor.chain(base).chain(mode).find(|&(sgpr, _)| first.sgpr(sgpr) != last.sgpr(sgpr))?;
    Some((reason, change(&Registers::scalar(sgpr, 1), first.sgpr(sgpr).into(), last.sgpr(sgpr).into())))
}

/// The first register that the function had to leave as it was, and did not. Its result is in `returned` VGPRs.
fn unrestored(convention: &Convention, returned: u16, first: &Wave, last: &Wave) -> Option<(&'static str, String)> {
    if first.exec() != last.exec() {
        return Some(("EXEC not restored", change(&"exec", first.exec(), last.exec())));
    }
    let saved_sgprs = (0..first.gpu.sgpr_count()).filter(|&sgpr| is_callee_saved(convention, Location::Sgpr(sgpr)));
    if let Some(sgpr) = saved_sgprs.into_iter().find(|&sgpr| first.sgpr(sgpr) != last.sgpr(sgpr)) {
        let reason = if sgpr == STACK_POINTER { "stack pointer not restored" } else { "callee-saved register changed" };
        return Some((reason, change(&Registers::scalar(sgpr, 1), first.sgpr(sgpr).into(), last.sgpr(sgpr).into())));
    }
    // gfx90a's callees also preserve a32 and up.
    let saved_agprs = AGPR + 32..if first.gpu.aligned_vgprs() { first.vgpr_count() } else { 0 };
    (0..first.vgpr_count().min(AGPR)).chain(saved_agprs).find_map(|vgpr| {
        let is_saved = vgpr >= AGPR || vgpr >= returned && is_callee_saved(convention, Location::Vgpr(vgpr));
        let kept = first.gpu.all_lanes() & if is_saved { u64::MAX } else { !first.exec() };
        let (before, after) = (first.vgpr(vgpr), last.vgpr(vgpr));
        let lane = lanes(if before == after { 0 } else { kept }).find(|&lane| before[lane] != after[lane])?;
        let reason = if is_saved { "callee-saved register changed" } else { "inactive lane overwritten" };
        Some((
            reason,
            change(
                &format_args!("lane {lane} of {}", Registers::vector(vgpr, 1)),
                before[lane].into(),
                after[lane].into(),
            ),
        ))
    })
}

//! Reads a finished run's results, and checks that it kept the calling convention.

use std::rc::Rc;

use lanestep_machine::{Diagnostic, Finish, Memory};
use lanestep_target::Convention;

use super::{Setting, Thread};
use crate::abi::{Frame, Location, Placed, STACK_POINTER, image, is_callee_saved};
use crate::launch::{Entry, RESULT_SLOT};
use crate::register::{AGPR, Registers};
use crate::wave::{Wave, lanes};

pub(super) fn collect(setting: &Setting, threads: &[Rc<Thread>], memory: &Memory) -> Finish {
    let mut finish = Finish { results: vec![Vec::new(); setting.item_count as usize], violations: Vec::new() };
    let (Some(signature), Entry::Function(layout) | Entry::Shader(layout)) =
        (&setting.plan.signature, &setting.plan.entry)
    else {
        return finish;
    };
    let is_function = matches!(setting.plan.entry, Entry::Function(_));
    let line = setting.code.line(setting.plan.end.saturating_sub(1));
    let result = Placed::new(&signature.result, &layout.result);
    for (first, last) in setting.first.iter().zip(threads) {
        let (first, last) = (&first.wave, &last.wave);
        let mut violation = None;
        for lane in lanes(first.exec()) {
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
        if is_function {
            let returned = layout.result.iter().filter(|slot| matches!(slot.location, Location::Vgpr(_))).count();
            violation = violation.or_else(|| unrestored(&signature.convention, returned as u16, first, last));
        }
        finish.violations.extend(violation.map(|(reason, detail)| Diagnostic::fault(line, reason).with_detail(detail)));
    }
    finish
}

/// The first register that the function had to leave as it was, and did not. The first `returned` VGPRs hold its result.
fn unrestored(convention: &Convention, returned: u16, first: &Wave, last: &Wave) -> Option<(&'static str, String)> {
    let change = |name: &dyn std::fmt::Display, from: u64, to: u64| format!("{name} was {from:#x} and is {to:#x}");
    if first.exec() != last.exec() {
        return Some(("EXEC not restored", change(&"exec", first.exec(), last.exec())));
    }
    let saved_sgprs = (0..first.gpu.sgpr_count()).filter(|&sgpr| is_callee_saved(convention, Location::Sgpr(sgpr)));
    if let Some(sgpr) = saved_sgprs.into_iter().find(|&sgpr| first.sgpr(sgpr) != last.sgpr(sgpr)) {
        let reason = if sgpr == STACK_POINTER { "stack pointer not restored" } else { "callee-saved register changed" };
        return Some((reason, change(&Registers::scalar(sgpr, 1), first.sgpr(sgpr).into(), last.sgpr(sgpr).into())));
    }
    (0..first.vgpr_count().min(AGPR)).find_map(|vgpr| {
        let is_saved = vgpr >= returned && is_callee_saved(convention, Location::Vgpr(vgpr));
        let kept = first.gpu.all_lanes() & if is_saved { u64::MAX } else { !first.exec() };
        let (before, after) = (first.vgpr(vgpr), last.vgpr(vgpr));
        let lane = lanes(kept).find(|&lane| before[lane] != after[lane])?;
        let reason = if is_saved { "callee-saved register changed" } else { "inactive lane overwritten" };
        Some((reason, change(&format_args!("lane {lane} of v{vgpr}"), before[lane].into(), after[lane].into())))
    })
}

//! Holds a path through the code against the rules that depend on no value, for a proof.

use super::{Reach, Waits, Windows};
use crate::control;
use crate::instruction::Op;
use crate::launch::{Entry, Plan};
use crate::program::Code;

/// Whether a wave that runs these instructions, from its start to its end, misses no wait and no wait state, and keeps
/// to its descriptor's registers. Flat accesses are taken to reach global memory.
pub(crate) fn is_safe_path(code: &Code, plan: &Plan, path: &[usize]) -> bool {
    let has_caller = matches!(plan.entry, Entry::Function(_)) && code.background.is_compiled;
    let mut waits = if has_caller { Waits::of_callee(code.gpu) } else { Waits::default() };
    let mut windows = Windows::default();
    // Whether it has done so is not followed here.
    let must_set_scratch = matches!(plan.entry, Entry::Kernel { .. }) && !code.gpu.architected_flat_scratch();
    for &index in path {
        let instruction = &code.instructions[index];
        if plan.register_excess.contains_key(&index)
            || waits.too_early(instruction, code.gpu).is_some()
            || windows.pass(index, code).is_some()
            || must_set_scratch && matches!(&instruction.op, Op::Memory(op) if op.is_scratch())
        {
            return false;
        }
        waits.track(index, &instruction.op, code.gpu, Reach { local: false, other: true });
    }
    let ends_wave =
        path.last().is_some_and(|&last| matches!(code.instructions[last].op, Op::Control(control::Op::End)));
    ends_wave || waits.at_return().is_none()
}

//! Finds which of LLVM's calling conventions a case's asm follows, where the versions differ.
//!
//! Asm does not say which llc made it, so each convention is tried. The choice depends on the case alone, and not on a
//! check's options, so that every check and the debugger use the same one.

use lanestep_ir::DataLayout;

use super::{Case, Parts, Runnable, references};
use crate::{AsmOrigin, CheckOptions, Verdict};

impl Parts {
    /// The conventions that differ for this function and those that it calls, the usual one first.
    pub(super) fn find_conventions(&self, runnable: &Runnable) -> Vec<&'static str> {
        let (module, target) = (&self.document.module, &runnable.target);
        let Ok(ir) = &runnable.ir else { return Vec::new() };
        let (functions, layout) = (references::reachable(module, ir.function), DataLayout::of_target(target));
        let callees = functions[1..].iter().filter(|&&callee| !module.function(callee).is_intrinsic());
        let direct = callees.filter_map(|&callee| references::called_as(module, &functions, callee, &layout));
        let called = direct.chain(references::indirect_call(module, &functions, &layout));
        let signatures: Vec<_> = runnable.signature.iter().cloned().chain(called).collect();
        lanestep_isa::of(target).conventions(target, &signatures, runnable.program.layout())
    }
}

/// The case under the first convention with which it matches, or else the one with which it stays right the longest.
pub(super) fn best_fit(usual: Case, others: impl Iterator<Item = Case>) -> Case {
    if usual.asm_origin() == AsmOrigin::Builtin {
        return usual;
    }
    let report = usual.check(&tests_only());
    if report.verdict != Verdict::Mismatch {
        return usual;
    }
    let (mut best, mut longest) = (usual, report.inputs_compared);
    for case in others {
        let report = case.check(&tests_only());
        match report.verdict {
            Verdict::Match => return case,
            Verdict::Mismatch if report.inputs_compared > longest => (best, longest) = (case, report.inputs_compared),
            _ => {}
        }
    }
    best
}

fn tests_only() -> CheckOptions {
    lanestep_data::build!(CheckOptions { proof_effort: 0 })
}

//! Tries a case with its `extern_weak` symbols missing, as the linker may leave them.
//!
//! A symbol's address is built into both sides, so it cannot vary from input to input. The case itself is the one with
//! symbols missing if that shows a fault, so that every check and the debugger see the same.

use lanestep_data::build;

use super::{Case, IrSide};
use crate::{CheckOptions, Message, Severity, Verdict};

/// Each costs a check.
const MOST_TRIED_ALONE: usize = 8;

/// The first of the ways to link it under which the asm is wrong, or else the usual case.
pub(super) fn worst_linked(usual: Case, without: impl Fn(&[String]) -> Case) -> Case {
    let names = usual.checkable().map(|(_, ir)| may_be_missing(ir)).unwrap_or_default();
    let is_wrong = |case: &Case| case.check(&build!(CheckOptions { proof_effort: 0 })).verdict == Verdict::Mismatch;
    if names.is_empty() || is_wrong(&usual) {
        return usual;
    }
    let all = (names.len() > 1).then_some(&names[..]);
    names.chunks(1).take(MOST_TRIED_ALONE).chain(all).map(without).find(is_wrong).unwrap_or(usual)
}

pub(super) fn note(name: &str) -> Message {
    Message::new(Severity::Note, format!("@{name} is null here, as it is when nothing defines an extern_weak symbol"))
}

/// A thread-local global, or one in a GPU's segments, is an offset that 0 does not mark as missing.
fn may_be_missing(ir: &IrSide) -> Vec<String> {
    let module = ir.module();
    let used = ir.program.globals().used().map(|image| module.global(image.id));
    let globals = used.filter(|it| !it.thread_local && matches!(it.address_space, 0 | 1 | 4));
    let functions = ir.reached.iter().map(|&id| module.function(id));
    let symbols = globals.map(|it| (&it.name, it.linkage)).chain(functions.map(|it| (&it.name, it.linkage)));
    symbols.filter(|(_, linkage)| *linkage == "extern_weak").map(|(name, _)| name.clone()).collect()
}

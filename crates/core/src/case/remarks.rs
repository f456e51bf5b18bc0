//! Finds the comments in a case's asm that stand for its IR's inline asm.

use lanestep_ir::{DataLayout, FunctionId, Module};
use lanestep_machine::inline_asm::{Remarks, find_remarks};
use lanestep_machine::{Diagnostic, SourceLine};
use lanestep_target::Target;

pub(super) fn find(
    module: &Module,
    functions: &[FunctionId],
    target: &Target,
    lines: &mut [SourceLine],
) -> Result<Remarks, Diagnostic> {
    let layout = DataLayout::of_target(target);
    let bodies = functions.iter().filter_map(|&id| module.function(id).body.as_ref());
    let instructions = bodies.flat_map(|body| body.instructions());
    let statements: Vec<_> = instructions.filter_map(|it| it.op.call()?.as_inline_asm(&it.ty, &layout)?.ok()).collect();
    match (!statements.is_empty()).then(|| lanestep_isa::of(target).binder(target)).flatten() {
        Some(binder) => find_remarks(&*binder, &statements, lines),
        None => Ok(Remarks::default()),
    }
}

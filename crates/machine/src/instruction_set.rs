//! All that is particular to an instruction set. No other crate asks which one it has.

use lanestep_target::intrinsic::Intrinsics;
use lanestep_target::{Architecture, Signature, Target};

use crate::asm::Layout;
use crate::asm::expand::Dialect;
use crate::disassembly::ListingRules;
use crate::kernel::Kernel;
use crate::spelling::Spelling;
use crate::{Assembly, Diagnostic, Program};

pub trait InstructionSet: Architecture + Spelling {
    /// # Errors
    /// If the target or the text as a whole cannot be read. One bad instruction is a [`Program::problem`].
    fn assemble(&self, assembly: &Assembly) -> Result<Box<dyn Program>, Vec<Diagnostic>>;

    /// The macros and symbols that a text starts with.
    fn dialect(&self, target: &Target) -> Dialect;

    /// Runs the intrinsics that are one instruction each, for the interpreter.
    fn intrinsics(&self, target: &Target) -> Box<dyn Intrinsics>;

    /// How to read what a disassembler prints of it.
    fn listing_rules(&self) -> &'static dyn ListingRules;

    /// What the constraints of inline asm mean on a target.
    fn binder(&self, _target: &Target) -> Option<std::rc::Rc<dyn crate::inline_asm::Binder>> {
        None
    }

    /// Where LLVM's versions treat these signatures differently: the versions that the asm may follow, the usual first.
    fn conventions(&self, _target: &Target, _signatures: &[Signature], _asm: &Layout) -> Vec<&'static str> {
        Vec::new()
    }

    /// Makes all that is built for the target follow one of [`InstructionSet::conventions`].
    fn follow_convention(&self, _target: &mut Target, _convention: &str) {}

    /// Whether a loop may switch lanes off for instructions that show no sign of it.
    fn has_tail_predication(&self, _target: &Target) -> bool {
        false
    }

    /// How far after a kernel's first argument the implicit ones start.
    fn implicit_offset(&self, _target: &Target, _kernel: &Signature) -> u64 {
        0
    }

    /// The kernel that starts at `entry`, if the asm says that one does. `text` is all of the asm.
    ///
    /// # Errors
    /// If its description cannot be read.
    fn kernel(
        &self,
        _layout: &Layout,
        _entry: usize,
        _name: &str,
        _text: &str,
    ) -> Result<Option<Box<dyn Kernel>>, Diagnostic> {
        Ok(None)
    }
}

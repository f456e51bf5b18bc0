//! Asm from the built-in compiler.

use lanestep_ir::FunctionId;
use lanestep_target::Target;

use super::{Refusal, source::Asm};
use crate::{Document, Message, TargetChoice, document::Contents};

/// A whole module's asm.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Compilation {
    /// Every function that could be compiled, in llc's syntax.
    pub text: String,
    /// The others, each with the reason.
    pub left_out: Vec<(String, Message)>,
}

impl Document {
    /// Compiles every function that the built-in compiler can.
    pub fn compile(&self, target: &TargetChoice) -> Result<Compilation, Message> {
        self.0.target(target)?;
        Err(Message::error("no compiler"))
    }
}

pub(super) fn compile(_document: &Contents, _function: FunctionId, _target: &Target) -> Result<Asm, Refusal> {
    Err(Refusal::unsupported(Message::error("no compiler")))
}

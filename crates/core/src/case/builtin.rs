//! Asm from the built-in compiler.

use lanestep_codegen::Unsupported;
use lanestep_ir::FunctionId;
use lanestep_target::Target;

use super::{Refusal, asm_text::AsmText, source::Asm};
use crate::{AsmSource, Document, Message, TargetChoice, document::Contents};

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
        let contents = &self.module_of("", target).0;
        let compiled =
            lanestep_codegen::compile_module(&contents.module, &contents.target(target)?.0).map_err(explain)?;
        let left_out = compiled.left_out.into_iter().map(|(name, why)| (name, explain(why))).collect();
        Ok(Compilation { text: compiled.asm, left_out })
    }
}

pub(super) fn compile(document: &Contents, function: FunctionId, target: &Target) -> Result<Asm, Refusal> {
    let name = &document.module.function(function).name;
    let compiled = lanestep_codegen::compile_one_of_many(&document.module, name, target, &document.lds_uses)
        .map_err(|why| Refusal::unsupported(explain(why)))?;
    let origins = (1..)
        .zip(compiled.origins)
        .filter_map(|(line, origin)| origin.map(|origin| (line, (origin.ir_line, origin.rule))));
    Ok(Asm {
        text: AsmText::new(compiled.asm, &document.module).into(),
        source: AsmSource::Builtin,
        origins: origins.collect(),
        divergence: compiled.uniformity.iter().map(|value| (value.ir_line, value.divergent)).collect(),
        ..Asm::default()
    })
}

fn explain(why: Unsupported) -> Message {
    Message::error(format!("{why}; paste the asm, or get it from real llc")).at_line(why.line)
}

//! Gets a case's asm from the source that it names.

use std::sync::Arc;

use lanestep_ir::FunctionId;
use lanestep_lit::NotAProgram;
use lanestep_target::Target;
use rustc_hash::FxHashMap;

use super::{Refusal, asm_text::AsmText, builtin};
use crate::{
    AsmSource, Message,
    document::{Contents, too_long},
    view::DocumentKind,
};

/// A case's asm, and where each line came from. The maps are keyed by asm line.
#[derive(Default)]
pub(crate) struct Asm {
    pub text: Arc<AsmText>,
    pub source: AsmSource,
    /// The line of the document that holds the same text.
    pub document_lines: FxHashMap<u32, u32>,
    /// From the built-in compiler: the IR line and the rule.
    pub origins: FxHashMap<u32, (u32, &'static str)>,
    /// From the built-in compiler: each IR value's line, and whether it is divergent.
    pub divergence: Vec<(u32, bool)>,
}

/// What asm is wanted for.
pub(super) struct Wanted<'a> {
    pub document: &'a Contents,
    pub target: &'a Target,
    pub run: Option<usize>,
    /// The function, then those that it can reach; empty for bare asm.
    pub functions: &'a [FunctionId],
}

impl Wanted<'_> {
    pub fn get(&self, source: &AsmSource) -> Result<Asm, Refusal> {
        match (source, self.functions.first()) {
            _ if self.document.kind == DocumentKind::C => {
                Err(Refusal::no_asm(Message::error("the text is not IR yet: clang has to compile it first")))
            }
            (AsmSource::Text(text) | AsmSource::Llc(text), _) => match too_long(text) {
                Some(message) => Err(Refusal::unsupported(message)),
                None => {
                    let source = if let AsmSource::Llc(_) = source { source.clone() } else { AsmSource::Auto };
                    Ok(Asm {
                        text: self.document.asm_texts.divide(text, self.document, self.target),
                        source,
                        ..Asm::default()
                    })
                }
            },
            (_, None) if self.document.kind == DocumentKind::Asm => {
                let listing = self.document.listings.iter().find(|listing| listing.is_for(self.target));
                let text = listing.map_or(&self.document.text, |listing| &listing.text).clone();
                let document_lines = (1..=text.lines().count() as u32).map(|line| (line, line)).collect();
                let text = self.document.asm_texts.divide(&text.into(), self.document, self.target);
                Ok(Asm { text, document_lines, ..Asm::default() })
            }
            (_, None) => Err(Refusal::no_asm(Message::error("there is neither IR nor asm"))),
            _ if self.document.only_declares() => {
                Err(Refusal::no_asm(Message::error("the IR only declares the function, so its asm has to be given")))
            }
            (AsmSource::Checks, Some(_)) => self.checks(),
            (AsmSource::Builtin, Some(&function)) => builtin::compile(self.document, function, self.target),
            (AsmSource::Auto, Some(&function)) => {
                self.checks().or_else(|_| builtin::compile(self.document, function, self.target))
            }
            (other, _) => crate::convert::unhandled(other),
        }
    }

    /// The function's CHECK lines, then those of each function that it reaches and that has any.
    fn checks(&self) -> Result<Asm, Refusal> {
        let lines = self.document.checks(self.run).map(|checks| {
            let program = |&id: &FunctionId| checks.expected_asm(&self.document.module.function(id).name);
            let defined = self.functions[1..].iter().filter(|&&id| self.document.module.function(id).defined);
            let mut lines = program(&self.functions[0])?;
            lines.extend(defined.flat_map(program).flatten());
            lines.extend(checks.constant_pools(&lines));
            Ok(lines)
        });
        let refuse =
            |why: NotAProgram| Refusal::no_asm(Message::error(why.to_string()).at_line(why.line().unwrap_or(0)));
        let lines = lines.unwrap_or(Err(NotAProgram::NoChecks)).map_err(refuse)?;
        let (mut whole, mut document_lines) = (String::new(), FxHashMap::default());
        for (line, number) in lines.iter().zip(1..) {
            let text = line.text.trim();
            let is_label = text.split_whitespace().next().is_some_and(|word| word.ends_with(':'));
            whole.extend([if is_label || text.contains("%bb.") { "" } else { "  " }, text, "\n"]);
            document_lines.insert(number, line.line);
        }
        let text = AsmText::expand(whole, self.document, self.target).into();
        Ok(Asm { text, source: AsmSource::Checks, document_lines, ..Asm::default() })
    }
}

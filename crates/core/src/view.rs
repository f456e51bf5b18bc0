//! Plain data for drawing a document, a case and a run. Nothing here names an instruction set.
//!
//! Lines count from 1. `line` is a line of the document, and `asm_line` one of [`AsmView::text`].

pub use lanestep_data::view::*;
use serde::{Deserialize, Serialize};

use crate::{Message, TargetChoice, TargetOption};

/// What a document holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outline {
    /// What the text is.
    #[cfg_attr(test, ts(type = "DocumentKind"))]
    pub kind: DocumentKind,
    /// The functions that it defines, readable or not.
    #[cfg_attr(test, ts(type = "Array<FunctionOutline>"))]
    pub functions: Vec<FunctionOutline>,
    /// The ARM and AMDGPU targets of its RUN lines or, without any, of its own triple.
    pub targets: Vec<TargetOption>,
    /// What cannot be read, and what was left out.
    #[cfg_attr(test, ts(type = "Array<Message>"))]
    pub messages: Vec<Message>,
    /// Where `split-file` cuts the text into several modules: each of them.
    #[serde(default)]
    #[cfg_attr(test, ts(type = "Array<ModuleOutline>"))]
    pub modules: Vec<ModuleOutline>,
}

impl Outline {
    /// Which of [`Outline::modules`] a case is in.
    pub fn module_of(&self, function: &str, target: &TargetChoice) -> Option<&ModuleOutline> {
        Some(&self.modules[ModuleOutline::index_for(&self.modules, function, target)?])
    }

    /// False where the target is a RUN command that compiles a module without this function.
    pub fn has_case(&self, function: &str, target: &TargetChoice) -> bool {
        self.module_of(function, target).is_none_or(|module| module.defines(function))
    }
}

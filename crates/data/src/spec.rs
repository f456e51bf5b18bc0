//! How a caller names a case: a function, a target and a source of asm.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Where a case's target comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TargetChoice {
    /// The RUN command that starts on this line.
    Run(u32),
    /// llc's flags, such as `-mtriple=amdgcn -mcpu=gfx900`. They override the module's triple, data layout and
    /// CPU attributes. With no flags at all, the module's own are used.
    Flags(String),
}

/// Where a case's asm comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AsmSource {
    /// The CHECK lines where they are a program, else the built-in compiler. For bare asm, the document itself.
    #[default]
    Auto,
    /// The function's CHECK lines.
    Checks,
    /// The built-in compiler.
    Builtin,
    /// This text: a few instructions, or llc's whole output.
    Text(Arc<str>),
    /// This text, which a real llc made of the document.
    Llc(Arc<str>),
}

/// One function, for one target, with one source of asm.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CaseSpec {
    /// The function's name without its `@`. In bare asm: a label, or empty for the first instruction.
    pub function: String,
    /// The target.
    pub target: TargetChoice,
    /// The source of the asm.
    pub asm: AsmSource,
    /// What every input must satisfy, such as `grid=16,16x4; n=1..64; k%16=0`. Empty for nothing.
    #[serde(default)]
    pub preconditions: String,
}

impl CaseSpec {
    /// Names a case.
    pub fn new(function: impl Into<String>, target: TargetChoice, asm: AsmSource) -> Self {
        Self { function: function.into(), target, asm, preconditions: String::new() }
    }

    /// The same case under [`CaseSpec::preconditions`].
    #[must_use]
    pub fn assuming(self, preconditions: impl Into<String>) -> Self {
        Self { preconditions: preconditions.into(), ..self }
    }
}

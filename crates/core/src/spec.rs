//! How a caller names a case: a function, a target and a source of asm.

use std::sync::Arc;

use lanestep_isa::ARCHITECTURES;
use lanestep_target::Preset;
use serde::{Deserialize, Serialize};

use crate::Message;

/// Where a case's target comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

/// A target that a user can pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TargetOption {
    /// What to put in a [`CaseSpec`].
    pub choice: TargetChoice,
    /// A short name.
    pub label: String,
    /// A heading to list it under.
    pub group: String,
    /// What to give a real llc, without input and output files.
    pub llc_args: Vec<String>,
}

impl TargetOption {
    /// Common targets, to offer beside a document's own.
    pub fn presets() -> Vec<Self> {
        lanestep_isa::presets()
            .map(|preset| Self::from_flags(preset.group, preset.label, preset.flags.into()))
            .collect()
    }

    /// Reads a target as people name it: `neon`, `mve`, `thumb`, a GPU such as `gfx900`, a preset's label, a
    /// triple, or llc's flags.
    pub fn named(name: &str) -> Result<Self, Message> {
        let name = name.trim();
        let is_meant = |preset: &&Preset| preset.label.eq_ignore_ascii_case(name) || preset.short_name == Some(name);
        let first_part = name.split('-').next().unwrap_or_default();
        let flags = match lanestep_isa::presets().find(is_meant) {
            Some(preset) => preset.flags.to_owned(),
            None if name.starts_with('-') => name.to_owned(),
            None if let Some(flags) = ARCHITECTURES.iter().find_map(|arch| arch.flags_for_cpu(name)) => flags,
            // `arm64` is refused later, by its name.
            None if name.starts_with("arm")
                || ARCHITECTURES.iter().any(|arch| arch.read_name(first_part).is_some()) =>
            {
                format!("-mtriple={name}")
            }
            None => {
                let advice = "write neon, mve, thumb, a GPU such as gfx900, or llc's flags";
                return Err(Message::error(format!("`{name}` is no target: {advice}")));
            }
        };
        Ok(Self::from_flags("", name, flags))
    }

    /// The target that asm names in directives such as `.amdgcn_target`, `.arch` or `.cpu`.
    pub fn of_asm(text: &str) -> Option<Self> {
        lanestep_isa::named_by(text).map(|flags| Self::from_flags("", &flags.clone(), flags))
    }

    fn from_flags(group: &str, label: &str, flags: String) -> Self {
        let llc_args = flags.split_whitespace().map(str::to_owned).collect();
        Self { choice: TargetChoice::Flags(flags), label: label.to_owned(), group: group.to_owned(), llc_args }
    }
}

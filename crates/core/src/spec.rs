//! How a caller names a case: a function, a target and a source of asm.

use std::sync::Arc;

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

const NEON: &str = "ARM NEON";
const MVE: &str = "Thumb-2 MVE";
const SCALAR: &str = "ARM scalar";
const AMDGPU: &str = "AMDGPU";

const PRESETS: [(&str, &str, &str); 17] = [
    (NEON, "ARMv7 NEON, hard float", "-mtriple=armv7a-none-eabihf -mattr=+neon"),
    (NEON, "ARMv7 NEON, soft float", "-mtriple=armv7a-none-eabi -mattr=+neon -float-abi=soft"),
    (NEON, "ARMv8 NEON, half floats", "-mtriple=armv8.2a-none-eabihf -mattr=+neon,+fullfp16"),
    (NEON, "ARMv4 with NEON (arm-eabi)", "-mtriple=arm-eabi -mattr=+neon"),
    (MVE, "MVE with floats", "-mtriple=thumbv8.1m.main-none-none-eabihf -mattr=+mve.fp,+fp64"),
    (MVE, "MVE, integer only", "-mtriple=thumbv8.1m.main-none-none-eabihf -mattr=+mve,+fullfp16,+fp64"),
    (SCALAR, "Thumb-2, ARMv7E-M", "-mtriple=thumbv7em-none-eabi"),
    (AMDGPU, "gfx600, wave64", "-mtriple=amdgcn -mcpu=gfx600"),
    (AMDGPU, "gfx803, wave64", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx803"),
    (AMDGPU, "gfx900, wave64", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900"),
    (AMDGPU, "gfx90a, wave64", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a"),
    (AMDGPU, "gfx942, wave64", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx942"),
    (AMDGPU, "gfx1010, wave32", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010"),
    (AMDGPU, "gfx1030, wave32", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030"),
    (AMDGPU, "gfx1100, wave32", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100"),
    (AMDGPU, "gfx1100, wave64", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64"),
    (AMDGPU, "gfx1200, wave32", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200"),
];

impl TargetOption {
    /// Common targets, to offer beside a document's own.
    pub fn presets() -> Vec<Self> {
        PRESETS.iter().map(|&(group, label, flags)| Self::from_flags(group, label, flags.to_owned())).collect()
    }

    /// Reads a target as people name it: `neon`, `mve`, `thumb`, a GPU such as `gfx900`, a preset's label, a
    /// triple, or llc's flags.
    pub fn named(name: &str) -> Result<Self, Message> {
        let name = name.trim();
        let is_meant = |(group, label, _): &&(&str, &str, &str)| {
            label.eq_ignore_ascii_case(name)
                || matches!((name, *group), ("neon", NEON) | ("mve", MVE) | ("thumb", SCALAR))
        };
        let flags = match PRESETS.iter().find(is_meant) {
            Some((_, _, flags)) => (*flags).to_owned(),
            None if name.starts_with('-') => name.to_owned(),
            None if name.starts_with("gfx") => format!("-mtriple=amdgcn-amd-amdhsa -mcpu={name}"),
            None if ["arm", "thumb", "xscale", "amdg"].iter().any(|arch| name.starts_with(arch)) => {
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
        crate::directives::target_flags(text).map(|flags| Self::from_flags("", &flags.clone(), flags))
    }

    fn from_flags(group: &str, label: &str, flags: String) -> Self {
        let llc_args = flags.split_whitespace().map(str::to_owned).collect();
        Self { choice: TargetChoice::Flags(flags), label: label.to_owned(), group: group.to_owned(), llc_args }
    }
}

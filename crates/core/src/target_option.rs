//! Targets as people name them.

use lanestep_isa::ARCHITECTURES;
use lanestep_target::Preset;
use serde::{Deserialize, Serialize};

use crate::{Message, TargetChoice};

/// A target that a user can pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TargetOption {
    /// What to put in a [`crate::CaseSpec`].
    #[cfg_attr(test, ts(type = "TargetChoice"))]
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

    /// Reads a target as people name it: `aarch64`, `apple`, `neon`, `mve`, `thumb`, a GPU such as `gfx900`, a preset's
    /// label, a triple, or llc's flags.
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
                let advice = "write aarch64, apple, neon, mve, thumb, a GPU such as gfx900, or llc's flags";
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

//! The instruction sets that there are. Crates above this one depend on it, and on no instruction set's own crate.

use lanestep_machine::InstructionSet;
use lanestep_target::{Arch, Directives, Guess, Preset, Target, TargetError};

/// Two lists of the same sets, so that a program which only names targets links no executor.
macro_rules! register {
    ($($set:expr),*) => {
        pub const ARCHITECTURES: &[Arch] = &[$(Arch(&$set)),*];
        pub const INSTRUCTION_SETS: &[&dyn InstructionSet] = &[$(&$set),*];
    };
}

register!(lanestep_arm::Arm, lanestep_aarch64::Aarch64, lanestep_amdgpu::Amdgpu);

pub fn of(target: &Target) -> &'static dyn InstructionSet {
    let set = INSTRUCTION_SETS.iter().find(|set| set.name() == target.arch.name());
    *set.expect("a target is made from a listed architecture")
}

/// # Errors
/// If the triple is none of theirs.
pub fn target(triple: &str, cpu: &str, features: &str) -> Result<Target, TargetError> {
    Target::new(ARCHITECTURES, triple, cpu, features)
}

/// See [`Target::from_llc_args`].
///
/// # Errors
/// If there is no triple, or it is none of theirs.
pub fn target_of_flags(args: &[impl AsRef<str>], module_triple: Option<&str>) -> Result<Target, TargetError> {
    Target::from_llc_args(ARCHITECTURES, args, module_triple)
}

pub fn presets() -> impl Iterator<Item = &'static Preset> {
    ARCHITECTURES.iter().flat_map(|arch| arch.presets())
}

/// The likeliest target for some asm, which may be under a CHECK prefix.
pub fn guess_target(prefix: &str, asm: &str) -> Guess {
    ARCHITECTURES.iter().find_map(|arch| arch.guess_target(prefix, asm)).unwrap_or_default()
}

/// llc's flags for the target that asm names in its directives, if it names one.
pub fn named_by(asm: &str) -> Option<String> {
    let directives = Directives::of(asm);
    ARCHITECTURES.iter().find_map(|arch| arch.named_by(&directives))
}

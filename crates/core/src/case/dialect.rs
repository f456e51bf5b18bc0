//! Tells which architecture some asm is for, so that asm for another is refused by name.

use lanestep_machine::asm::Statement;
use lanestep_target::Arch;

const AMDGPU_PREFIXES: [&str; 7] = ["s_", "v_", "ds_", "buffer_", "global_", "flat_", "scratch_"];

pub(super) fn name(arch: Arch) -> &'static str {
    match arch {
        Arch::Arm => "ARM",
        Arch::Amdgpu => "AMDGPU",
    }
}

/// Whether some line starts as only AMDGPU's instructions and directives do. A macro for ARM seldom has such a name.
pub(super) fn is_for_amdgpu(text: &str) -> bool {
    text.lines().map(str::trim_start).any(|line| ["s_", "v_", ".amd"].iter().any(|start| line.starts_with(start)))
}

/// The architecture that most of the statements look like.
pub(super) fn guess(statements: &[Statement]) -> Option<&'static str> {
    let votes: Vec<&str> = statements.iter().take(200).filter_map(vote).collect();
    votes.iter().copied().max_by_key(|name| votes.iter().filter(|vote| *vote == name).count())
}

fn vote(statement: &Statement) -> Option<&'static str> {
    let operands = statement.operands.to_ascii_lowercase();
    let words = || operands.split(|c: char| !c.is_ascii_alphanumeric());
    let has_register =
        |letters: &[char]| words().any(|w| w.strip_prefix(letters).is_some_and(|n| n.parse::<u8>().is_ok()));
    if AMDGPU_PREFIXES.iter().any(|prefix| statement.mnemonic.starts_with(prefix)) {
        Some(name(Arch::Amdgpu))
    } else if operands.contains('%') || words().any(|word| matches!(word, "eax" | "rax" | "edi" | "rdi" | "xmm0")) {
        Some("x86")
    } else if has_register(&['x', 'w']) || [".16b", ".8b", ".8h", ".4s", ".2d"].iter().any(|s| operands.contains(s)) {
        Some("AArch64")
    } else if has_register(&['r', 'd', 'q']) || words().any(|word| word == "lr") {
        Some(name(Arch::Arm))
    } else {
        None
    }
}

//! Tells which architecture some asm is for, so that asm for another is refused by name.

use lanestep_isa::ARCHITECTURES;
use lanestep_machine::asm::Statement;

/// The architecture that most of the statements look like.
pub(super) fn guess(statements: &[Statement]) -> Option<&'static str> {
    let votes: Vec<&str> = statements.iter().take(200).filter_map(vote).collect();
    votes.iter().copied().max_by_key(|name| votes.iter().filter(|vote| *vote == name).count())
}

fn vote(statement: &Statement) -> Option<&'static str> {
    let operands = statement.operands.to_ascii_lowercase();
    let words = || operands.split(|c: char| !c.is_ascii_alphanumeric());
    let own = ARCHITECTURES.iter().find(|arch| arch.recognises(&statement.mnemonic, &operands));
    // x86 has registers that look like ARM's, but no mnemonics that look like a GPU's.
    if own.is_some() && statement.mnemonic.contains('_') {
        own.map(|arch| arch.name())
    } else if operands.contains('%') || words().any(|word| matches!(word, "eax" | "rax" | "edi" | "rdi" | "xmm0")) {
        Some("x86")
    } else {
        own.map(|arch| arch.name())
    }
}

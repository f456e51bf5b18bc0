//! Tells the asm of the two ARMs apart. They share many mnemonics, and the names of some registers.

use lanestep_target::directives::{first_word, is_instruction};

const A64_MNEMONICS: &str = "ret adrp movk movz ldp stp ldur stur fadd fsub fmul fdiv fneg fabs fsqrt fmov fcmp fcsel \
    fmadd fmsub fcvt fcvtzs fcvtzu scvtf ucvtf fmax fmin fmaxnm fminnm movi brk";
const ARRANGEMENTS: [&str; 9] = ["8b", "16b", "4h", "8h", "2s", "4s", "1d", "2d", "1q"];
/// A text is judged by this many instructions at most.
const MOST_JUDGED: usize = 400;

fn has_register(operands: &str, letters: &[char], names: &[&str]) -> bool {
    let is_numbered = |word: &str| word.strip_prefix(letters).is_some_and(|rest| rest.parse::<u8>().is_ok());
    operands.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|it| names.contains(&it) || is_numbered(it))
}

/// Whether an instruction, in lower case, can only be 32-bit ARM's.
fn is_a32(mnemonic: &str, operands: &str) -> bool {
    mnemonic.starts_with('v') || matches!(mnemonic, "bx" | "push" | "pop") || has_register(operands, &['r'], &["pc"])
}

/// Whether an instruction, in lower case, can only be AArch64's.
pub fn is_a64(mnemonic: &str, operands: &str) -> bool {
    let is_arranged = |text: &str| {
        let mut suffixes = text.split('.').skip(1).filter_map(|it| it.split([',', ' ', '}', '-']).next());
        suffixes.any(|suffix| ARRANGEMENTS.contains(&suffix))
    };
    let is_conditional_branch = mnemonic.strip_prefix("b.").is_some_and(|condition| condition.len() == 2);
    let has_mark = A64_MNEMONICS.split(' ').any(|listed| listed == mnemonic)
        || is_conditional_branch
        || has_register(operands, &['x', 'w'], &["xzr", "wzr"])
        || is_arranged(mnemonic)
        || is_arranged(operands);
    has_mark && !mnemonic.contains('_') && !is_a32(mnemonic, operands)
}

/// Whether more of a text's instructions are AArch64's than another ARM's or a GPU's.
pub fn is_mostly_a64(text: &str) -> bool {
    let unlabelled = text.lines().map(|line| match first_word(line).0 {
        label if label.ends_with(':') => &line.trim_start()[label.len()..],
        _ => line,
    });
    let vote = |line: &str| {
        let line = line.to_ascii_lowercase();
        let (mnemonic, operands) = first_word(&line);
        i32::from(is_a64(mnemonic, operands)) - i32::from(is_a32(mnemonic, operands) || mnemonic.contains('_'))
    };
    unlabelled.filter(|line| is_instruction(line.trim())).take(MOST_JUDGED).map(vote).sum::<i32>() > 0
}

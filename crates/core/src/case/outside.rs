//! The symbols that bare asm uses and does not define, found from what its assembly complains of.

use std::collections::BTreeMap;

use lanestep_machine::asm::{Statement, Symbol};
use lanestep_machine::{Diagnostic, Program, nearest};
use lanestep_target::address;

const CONDITIONS: &str = "eq ne cs hs cc lo mi pl vs vc hi ls ge lt gt le al";
/// Each gets a stretch of junk, past those that relocations are given before assembly.
const DATA: u64 = (address::GLOBALS + address::BUFFERS) / 2;
const DATA_STRIDE: u64 = 1 << 16;
const MOST_SYMBOLS: usize = 2048;

/// The functions that it calls, and what it reaches through a relocation. Any other name stays an error: it may be
/// a mistyped label, or a constant from a missing header.
pub(super) fn symbols(program: &dyn Program) -> Vec<Symbol> {
    let layout = program.layout();
    let mut found = BTreeMap::new();
    for (index, statement) in layout.statements.iter().enumerate() {
        let Some(name) = program.problem(index).filter(is_undefined).map(|it| &it.detail) else {
            continue;
        };
        let is_local = name.starts_with(|c: char| c == '.' || c.is_ascii_digit());
        let is_typo = || found.len() < 64 && nearest(name, layout.functions().map(|(label, _)| label)).is_some();
        let is_tail_call = statement.mnemonic.trim_end_matches(".w") == "b" && !is_typo();
        let place = found.len() as u64;
        let address = if let Ok(own) = layout.evaluate(name, statement.address) {
            // One of its own, which it reaches through the GOT.
            own as u64
        } else if !is_local && (is_call(&statement.mnemonic) || is_tail_call) {
            address::FUNCTIONS + place * address::FUNCTION_STRIDE
        } else if !is_local && is_relocated(name, statement) {
            DATA + place * DATA_STRIDE
        } else {
            continue;
        };
        if found.len() < MOST_SYMBOLS {
            found.entry(name).or_insert(address);
        }
    }
    found.into_iter().map(|(name, address)| Symbol::data(name, address)).collect()
}

fn is_relocated(name: &str, statement: &Statement) -> bool {
    let has = |spelling: String| statement.operands.contains(&spelling);
    statement.mnemonic == "adrp" || has(format!("{name}@")) || has(format!(":{name}"))
}

fn is_undefined(problem: &&Diagnostic) -> bool {
    problem.reason == Diagnostic::UNDEFINED_SYMBOL || problem.reason.starts_with(Diagnostic::RUNTIME_ROUTINE)
}

fn is_call(mnemonic: &str) -> bool {
    let rests = ["blx", "bl"].into_iter().filter_map(|call| mnemonic.trim_end_matches(".w").strip_prefix(call));
    rests.into_iter().any(|rest| rest.is_empty() || CONDITIONS.split(' ').any(|condition| condition == rest))
}

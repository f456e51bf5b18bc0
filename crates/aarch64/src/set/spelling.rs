//! What the text of an instruction says about it, for a review.

use lanestep_machine::spelling::{Demand, Safeguard, Spelling};

use super::Aarch64;

const CONDITIONS: &str = "eq ne cs hs cc lo mi pl vs vc hi ls ge lt gt le al nv";
const TRAPS: [&str; 7] = ["brk", "hlt", "udf", "svc", "hvc", "smc", "eret"];
const BARRIERS: [&str; 11] = ["dmb", "dsb", "isb", "sb", "ssbb", "pssbb", "csdb", "esb", "psb", "tsb", "clrex"];
/// These wait for other threads, or wake them.
const WAITS: [&str; 7] = ["yield", "wfe", "wfi", "wfet", "wfit", "sev", "sevl"];
const CACHE_OPERATIONS: [&str; 4] = ["dc", "ic", "tlbi", "sys"];
/// How the instructions start that sign and check pointers, or mark where a branch may land. None changes a run here,
/// so a review has to notice one that is lost. `hint` is how older assemblers spell them.
const GUARDS: [&str; 5] = ["pac", "aut", "xpac", "bti", "hint"];
/// What follows `ld` or `st` in an access that reads, changes and writes.
const ATOMIC_OPERATIONS: [&str; 8] = ["add", "clr", "eor", "set", "smax", "smin", "umax", "umin"];
/// How the exclusive, acquiring and releasing accesses start.
const ORDERED_ACCESSES: [&str; 8] = ["ldx", "stx", "lda", "stl", "ldiapp", "stilp", "ldlar", "stllr"];
const SATURATING: [&str; 4] = ["sq", "uq", "suq", "usq"];

fn starts_with_any(mnemonic: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| mnemonic.starts_with(start))
}

/// Whether it goes to a label, always or under a condition. GCC writes `beq` for `b.eq`.
pub(super) fn is_branch(mnemonic: &str) -> bool {
    let condition = ["b.", "bc.", "b"].iter().find_map(|start| mnemonic.strip_prefix(start));
    matches!(mnemonic, "b" | "cbz" | "cbnz" | "tbz" | "tbnz")
        || condition.is_some_and(|condition| CONDITIONS.split(' ').any(|known| known == condition))
}

pub(super) fn is_call(mnemonic: &str) -> bool {
    matches!(mnemonic, "bl" | "blr") || mnemonic.starts_with("blra")
}

pub(super) fn is_computed_jump(mnemonic: &str) -> bool {
    mnemonic == "br" || mnemonic.starts_with("bra")
}

pub(super) fn falls_through(mnemonic: &str) -> bool {
    !(matches!(mnemonic, "b" | "udf" | "eret") || mnemonic.starts_with("ret") || is_computed_jump(mnemonic))
}

/// An LSE instruction that throws the old value away does not count as a load, and so acquires nothing.
pub(crate) fn discards_old_value(mnemonic: &str, operands: &str) -> bool {
    let is_zero = |register: &str| ["wzr", "xzr"].iter().any(|zero| register.trim().eq_ignore_ascii_case(zero));
    let has_no_destination = mnemonic.starts_with("st") || operands.split(',').nth(1).is_some_and(is_zero);
    Aarch64.is_atomic(mnemonic) && !mnemonic.starts_with("cas") && has_no_destination
}

impl Spelling for Aarch64 {
    fn is_control_flow(&self, mnemonic: &str, _operands: &str) -> bool {
        is_branch(mnemonic) || is_call(mnemonic) || !falls_through(mnemonic) || TRAPS.contains(&mnemonic)
    }

    fn safeguard(&self, mnemonic: &str, _operands: &str) -> Option<Safeguard> {
        if BARRIERS.contains(&mnemonic) || starts_with_any(mnemonic, &GUARDS) {
            Some(Safeguard::Barrier)
        } else if CACHE_OPERATIONS.contains(&mnemonic) {
            Some(Safeguard::CacheOperation)
        } else {
            WAITS.contains(&mnemonic).then_some(Safeguard::Wait)
        }
    }

    fn accesses_memory(&self, mnemonic: &str, operands: &str) -> bool {
        // A number in brackets is a lane.
        mnemonic == "dc" || operands.split('[').skip(1).any(|rest| rest.trim_start().starts_with(char::is_alphabetic))
    }

    fn is_atomic(&self, mnemonic: &str) -> bool {
        let operation = mnemonic.strip_prefix("ld").or(mnemonic.strip_prefix("st"));
        starts_with_any(mnemonic, &["cas", "swp"])
            || operation.is_some_and(|it| starts_with_any(it, &ATOMIC_OPERATIONS))
    }

    fn demands(&self, mnemonic: &str, operands: &str) -> Vec<Demand> {
        // An outline atomic has its order in its name.
        if matches!(mnemonic, "b" | "bl") && operands.trim_start_matches('_').starts_with("aarch64_") {
            return vec![Demand::Ordering(operands.to_owned())];
        }
        let is_ordered = self.is_atomic(mnemonic) || starts_with_any(mnemonic, &ORDERED_ACCESSES);
        let discard = if discards_old_value(mnemonic, operands) { " into the zero register" } else { "" };
        Vec::from_iter(is_ordered.then(|| Demand::Ordering(format!("{mnemonic}{discard}"))))
    }

    fn is_hint(&self, mnemonic: &str) -> bool {
        matches!(mnemonic, "nop" | "prfm" | "prfum")
    }

    fn is_filler(&self, mnemonic: &str) -> bool {
        matches!(mnemonic, "nop" | "udf" | "brk" | "hlt")
    }

    fn decides(&self, mnemonic: &str) -> bool {
        !starts_with_any(mnemonic, &SATURATING)
    }

    fn operation<'a>(&self, mnemonic: &'a str) -> &'a str {
        mnemonic
    }

    /// `:lo12:name` or `name@PAGEOFF`.
    fn relocated_symbol<'a>(&self, word: &'a str) -> Option<&'a str> {
        let after_operator = word.trim_start_matches('#').strip_prefix(':').and_then(|rest| rest.split_once(':'));
        let name = after_operator.map(|(_, name)| name).or_else(|| Some(word.split_once('@')?.0))?;
        Some(name.trim_end_matches(']'))
    }

    fn relocates_unmarked(&self, mnemonic: &str) -> bool {
        mnemonic == "adrp"
    }

    fn register_class(&self, name: &str) -> Option<char> {
        let is_numbered = |class: &char| name.strip_prefix(*class).is_some_and(|rest| rest.parse::<u8>().is_ok());
        "xwvqdshb".chars().find(is_numbered)
    }

    fn whole_register(&self, name: &str) -> String {
        name.replace('w', "x").replace(['q', 'd', 's', 'h', 'b'], "v")
    }
}

//! What the text of an ARM or Thumb instruction says about it, for a review.

use lanestep_machine::spelling::{Demand, Safeguard, Spelling};

use super::Arm;

const CONDITIONS: [&str; 17] =
    ["eq", "ne", "cs", "hs", "cc", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le", "al"];
const JUMPS: [&str; 16] =
    ["b", "bl", "bx", "bxaut", "blx", "cbz", "cbnz", "tbb", "tbh", "le", "letp", "wls", "wlstp", "trap", "udf", "bkpt"];
/// These are taken without a condition, for `sbcs` is no `sb`.
const BARRIERS: [&str; 9] = ["dmb", "dsb", "isb", "sb", "ssbb", "pssbb", "csdb", "esb", "clrex"];
/// These wait for other threads, or wake them.
const WAITS: [&str; 5] = ["yield", "wfe", "wfi", "sev", "sevl"];
/// How the accesses start that have no address in brackets.
const MULTIPLE_ACCESSES: [&str; 10] = ["ldm", "stm", "vldm", "vstm", "fldm", "fstm", "push", "pop", "vpush", "vpop"];
/// How the exclusive, acquiring and releasing accesses start.
const ORDERED_ACCESSES: [&str; 5] = ["ldrex", "strex", "lda", "stl", "swp"];
const SATURATING: [&str; 4] = ["q", "vq", "ssat", "usat"];
const RELOCATIONS: [&str; 2] = [":lower16:", ":upper16:"];

/// Without its types and its width.
pub(super) fn stem(mnemonic: &str) -> &str {
    mnemonic.split('.').next().unwrap_or_default()
}

/// Whether a mnemonic is `name`, with a condition or without.
pub(super) fn is(mnemonic: &str, name: &str) -> bool {
    stem(mnemonic).strip_prefix(name).is_some_and(|rest| rest.is_empty() || CONDITIONS.contains(&rest))
}

pub(super) fn ends_in_condition(stem: &str) -> bool {
    CONDITIONS.iter().any(|condition| stem.ends_with(condition))
}

/// Whether a mnemonic is `start` and a pattern of thens and elses, as `itte` is.
pub(super) fn opens_block(mnemonic: &str, start: &str) -> bool {
    stem(mnemonic).strip_prefix(start).is_some_and(|rest| rest.chars().all(|c| "te".contains(c)))
}

fn starts_with_any(mnemonic: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| mnemonic.starts_with(start))
}

impl Spelling for Arm {
    fn is_control_flow(&self, mnemonic: &str, operands: &str) -> bool {
        let writes_pc = operands.trim_start().starts_with("pc") || operands.contains("pc}");
        writes_pc || JUMPS.iter().any(|jump| is(mnemonic, jump))
    }

    fn predicates_loop(&self, mnemonic: &str) -> bool {
        ["dlstp", "wlstp", "letp"].contains(&stem(mnemonic))
    }

    fn safeguard(&self, mnemonic: &str, operands: &str) -> Option<Safeguard> {
        // Before ARMv7 a barrier is a write to the system control coprocessor.
        let is_old_barrier = mnemonic.starts_with("mcr") && operands.trim_start().starts_with("p15");
        if is_old_barrier || BARRIERS.contains(&stem(mnemonic)) {
            Some(Safeguard::Barrier)
        } else {
            WAITS.iter().any(|name| is(mnemonic, name)).then_some(Safeguard::Wait)
        }
    }

    fn accesses_memory(&self, mnemonic: &str, operands: &str) -> bool {
        // A number in brackets is a lane.
        let has_address = operands.split('[').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
        has_address || starts_with_any(mnemonic, &MULTIPLE_ACCESSES)
    }

    fn is_atomic(&self, mnemonic: &str) -> bool {
        mnemonic.starts_with("swp")
    }

    fn demands(&self, mnemonic: &str, operands: &str) -> Vec<Demand> {
        let ordering = starts_with_any(mnemonic, &ORDERED_ACCESSES).then(|| Demand::Ordering(mnemonic.to_owned()));
        let address = operands.split_once('[').and_then(|(_, rest)| rest.split(']').next());
        let alignment = address.and_then(|address| address.split_once(':'));
        ordering.into_iter().chain(alignment.map(|(_, bits)| Demand::Alignment(bits.trim().to_owned()))).collect()
    }

    fn is_hint(&self, mnemonic: &str) -> bool {
        stem(mnemonic) == "nop" || opens_block(mnemonic, "it") || opens_block(mnemonic, "vpst")
    }

    fn is_filler(&self, mnemonic: &str) -> bool {
        matches!(stem(mnemonic), "nop" | "udf" | "bkpt")
    }

    fn decides(&self, mnemonic: &str) -> bool {
        !starts_with_any(mnemonic, &SATURATING)
    }

    fn operation<'a>(&self, mnemonic: &'a str) -> &'a str {
        mnemonic.trim_end_matches(".w")
    }

    fn relocated_symbol<'a>(&self, word: &'a str) -> Option<&'a str> {
        RELOCATIONS.iter().find_map(|operator| Some(word.split_once(operator)?.1))
    }

    fn register_class(&self, name: &str) -> Option<char> {
        let is_numbered = |class: &char| name.strip_prefix(*class).is_some_and(|rest| rest.parse::<u8>().is_ok());
        // `a1` and `v1` are the procedure call standard's names for core registers.
        if name == "lr" { Some('r') } else { "rsdqav".chars().find(is_numbered) }
    }
}

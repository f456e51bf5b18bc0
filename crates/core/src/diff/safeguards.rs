//! The parts of asm that guard against what one run does not show: other threads, caches and the chip's timing.
//!
//! Taking one away changes no value here, and so a run that finds no difference does not show that it was spare.

use std::collections::BTreeMap;

const ARM_BARRIERS: [&str; 8] = ["dmb", "dsb", "isb", "sb", "ssbb", "pssbb", "csdb", "clrex"];
const CACHE_OPERATIONS: [&str; 8] =
    ["buffer_wb", "buffer_inv", "buffer_gl", "global_wb", "global_inv", "s_dcache", "s_icache", "s_gl1_inv"];
const CACHE_BITS: [&str; 7] = ["glc", "slc", "dlc", "scc", "sc0", "sc1", "nt"];
/// How ARM's exclusive, acquiring and releasing accesses start.
const ORDERED_ACCESSES: [&str; 5] = ["ldrex", "strex", "lda", "stl", "swp"];

/// An instruction that only guards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Safeguard {
    Wait,
    Barrier,
    CacheOperation,
    HazardNop,
}

impl Safeguard {
    pub fn of(mnemonic: &str, operands: &str) -> Option<Self> {
        let stem = mnemonic.split('.').next().unwrap_or_default();
        // Before ARMv7 a barrier is a write to the system control coprocessor.
        let is_old_barrier = stem.starts_with("mcr") && operands.trim_start().starts_with("p15");
        if mnemonic.starts_with("s_wait") {
            Some(Self::Wait)
        } else if mnemonic.starts_with("s_barrier") || ARM_BARRIERS.contains(&stem) || is_old_barrier {
            Some(Self::Barrier)
        } else if CACHE_OPERATIONS.iter().any(|start| mnemonic.starts_with(start)) {
            Some(Self::CacheOperation)
        } else {
            (mnemonic == "s_nop" || mnemonic.starts_with("v_nop")).then_some(Self::HazardNop)
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Wait => "wait",
            Self::Barrier => "barrier",
            Self::CacheOperation => "cache operation",
            Self::HazardNop => "hazard nop",
        }
    }
}

fn words(operands: &str) -> impl Iterator<Item = &str> {
    operands.split([' ', '\t', ',', '&']).filter(|word| !word.is_empty())
}

fn cache_bits(operands: &str) -> impl Iterator<Item = &str> {
    words(operands).filter(|word| CACHE_BITS.contains(word) || word.starts_with("scope:") || word.starts_with("th:"))
}

/// What an instruction asks of a memory access beyond its bytes: ordering, cache control and alignment.
pub(super) fn demands(mnemonic: &str, operands: &str) -> Vec<String> {
    let ordered = ORDERED_ACCESSES.iter().find(|start| mnemonic.starts_with(**start)).map(|_| mnemonic);
    let address = operands.split_once('[').and_then(|(_, rest)| rest.split(']').next());
    let alignment = address.filter(|_| !mnemonic.contains('_')).and_then(|address| Some(address.split_once(':')?.1));
    ordered.into_iter().chain(alignment.map(str::trim)).chain(cache_bits(operands)).map(str::to_owned).collect()
}

/// A safeguard of which the new instructions, each a mnemonic and its operands, have less than the old.
pub(super) fn removed(sides: [&[(String, String)]; 2]) -> Option<Safeguard> {
    let [old, new] = sides.map(tally);
    old.into_iter().find(|(key, amount)| new.get(key) < Some(amount)).map(|((safeguard, _), _)| safeguard)
}

fn tally(instructions: &[(String, String)]) -> BTreeMap<(Safeguard, String), u64> {
    let mut tally = BTreeMap::new();
    let mut count = |safeguard, what: &str, amount| *tally.entry((safeguard, what.to_owned())).or_default() += amount;
    for (mnemonic, operands) in instructions {
        match Safeguard::of(mnemonic, operands) {
            // How far a counter must fall changes with every schedule, and a check finds a number that is too high.
            Some(Safeguard::Wait) if mnemonic == "s_waitcnt" => {
                words(operands).for_each(|word| count(Safeguard::Wait, word.split('(').next().unwrap_or(word), 1));
            }
            Some(Safeguard::Wait) if mnemonic.ends_with("cnt") => {
                mnemonic.split('_').skip(2).for_each(|counter| count(Safeguard::Wait, counter, 1));
            }
            Some(Safeguard::HazardNop) => {
                let more = lanestep_machine::asm::constant(operands.trim()).unwrap_or(0).clamp(0, 0xffff);
                count(Safeguard::HazardNop, mnemonic, 1 + more as u64);
            }
            Some(other) => count(other, &format!("{mnemonic} {}", Vec::from_iter(words(operands)).join(" ")), 1),
            None => cache_bits(operands).for_each(|bit| count(Safeguard::CacheOperation, bit, 1)),
        }
    }
    tally
}

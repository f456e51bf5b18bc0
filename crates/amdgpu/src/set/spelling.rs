//! What the text of an AMDGPU instruction says about it, for a review.

use lanestep_machine::asm::constant;
use lanestep_machine::spelling::{Demand, Protection, Safeguard, Spelling, words};

use super::Amdgpu;

// These three lists give how the mnemonics start.
const CONTROL_FLOW: [&str; 11] = [
    "s_branch",
    "s_cbranch",
    "s_setpc",
    "s_set_pc",
    "s_swappc",
    "s_swap_pc",
    "s_getpc",
    "s_get_pc",
    "s_call",
    "s_endpgm",
    "s_trap",
];
const CACHE_OPERATIONS: [&str; 8] =
    ["buffer_wb", "buffer_inv", "buffer_gl", "global_wb", "global_inv", "s_dcache", "s_icache", "s_gl1_inv"];
const MODE_SETTERS: [&str; 3] = ["s_setreg", "s_denorm_mode", "s_round_mode"];

const CACHE_BITS: [&str; 7] = ["glc", "slc", "dlc", "scc", "sc0", "sc1", "nt"];

fn starts_with_any(mnemonic: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| mnemonic.starts_with(start))
}

fn cache_bits(operands: &str) -> impl Iterator<Item = &str> {
    words(operands).filter(|word| CACHE_BITS.contains(word) || starts_with_any(word, &["scope:", "th:"]))
}

impl Spelling for Amdgpu {
    fn is_control_flow(&self, mnemonic: &str, _: &str) -> bool {
        starts_with_any(mnemonic, &CONTROL_FLOW)
    }

    fn safeguard(&self, mnemonic: &str, _: &str) -> Option<Safeguard> {
        match mnemonic {
            _ if mnemonic.starts_with("s_wait") => Some(Safeguard::Wait),
            _ if mnemonic.starts_with("s_barrier") => Some(Safeguard::Barrier),
            _ if starts_with_any(mnemonic, &CACHE_OPERATIONS) => Some(Safeguard::CacheOperation),
            _ => (mnemonic == "s_nop" || mnemonic.starts_with("v_nop")).then_some(Safeguard::HazardNop),
        }
    }

    fn protections(&self, mnemonic: &str, operands: &str) -> Vec<Protection> {
        // How far a counter must fall changes with every schedule, and a check finds a number that is too high.
        let wait_for = |counter: &str| Protection::once(Safeguard::Wait, counter.split('(').next().unwrap_or(counter));
        match self.safeguard(mnemonic, operands) {
            Some(Safeguard::Wait) if mnemonic == "s_waitcnt" => words(operands).map(wait_for).collect(),
            Some(Safeguard::Wait) if mnemonic.ends_with("cnt") => mnemonic.split('_').skip(2).map(wait_for).collect(),
            Some(Safeguard::HazardNop) => {
                let more = constant(operands.trim()).unwrap_or(0).clamp(0, 0xffff);
                vec![Protection { amount: 1 + more as u64, ..Protection::once(Safeguard::HazardNop, mnemonic) }]
            }
            Some(other) => vec![Protection::verbatim(other, mnemonic, operands)],
            None => cache_bits(operands).map(|bit| Protection::once(Safeguard::CacheOperation, bit)).collect(),
        }
    }

    fn accesses_memory(&self, mnemonic: &str, _: &str) -> bool {
        starts_with_any(mnemonic, &["ds_", "image_"])
            || ["_load", "_store", "_atomic"].iter().any(|kind| mnemonic.contains(kind))
    }

    fn is_atomic(&self, mnemonic: &str) -> bool {
        mnemonic.contains("_atomic")
    }

    fn demands(&self, _: &str, operands: &str) -> Vec<Demand> {
        cache_bits(operands).map(|bit| Demand::Ordering(bit.to_owned())).collect()
    }

    fn is_hint(&self, mnemonic: &str) -> bool {
        matches!(mnemonic, "s_delay_alu" | "s_clause" | "s_code_end")
    }

    fn is_filler(&self, mnemonic: &str) -> bool {
        matches!(mnemonic, "s_nop" | "s_code_end" | "s_trap")
    }

    fn sets_mode(&self, mnemonic: &str) -> bool {
        starts_with_any(mnemonic, &MODE_SETTERS)
    }

    fn decides(&self, mnemonic: &str) -> bool {
        mnemonic.contains("_cmp") || mnemonic.contains("_cbranch_") && !mnemonic.contains("exec")
    }

    fn operation<'a>(&self, mnemonic: &'a str) -> &'a str {
        mnemonic.trim_end_matches("_e32").trim_end_matches("_e64")
    }

    fn register_class(&self, name: &str) -> Option<char> {
        let is_numbered = |rest: &str| rest.starts_with('[') || rest.parse::<u8>().is_ok();
        "sva".chars().find(|&class| name.strip_prefix(class).is_some_and(is_numbered))
    }

    fn describes_kernel(&self, mnemonic: &str) -> bool {
        mnemonic.starts_with(".amdhsa")
    }
}

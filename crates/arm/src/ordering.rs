//! The barriers that an atomic access or a fence needs, by the usual mapping of C++ atomics to ARM.
//!
//! A release has a `dmb` before it and an acquire one after it, and a sequentially consistent store has both. ARMv8's
//! `stl` and `lda` forms carry their own, and so does a call of the runtime.

use lanestep_machine::{Ordered, TouchKind};
use lanestep_target::MemoryOrder;

use crate::program::Code;

impl Code {
    pub fn missing_order(&self, &Ordered { atomicity, access, before, after, .. }: &Ordered<'_>) -> Option<String> {
        let kind = access.map(|access| access.kind);
        let order = if kind == Some(TouchKind::FailedExchange) { atomicity.failure_order } else { atomicity.order };
        let is_sequential = order == MemoryOrder::SequentiallyConsistent;
        let has_release = before.iter().any(|&barrier| self.releases(barrier));
        let has_full = |barriers: &[usize]| barriers.iter().any(|&barrier| self.orders(barrier) == (true, true));
        let has_acquire = |barriers: &[usize]| barriers.iter().any(|&barrier| self.orders(barrier).0);
        let Some(access) = access else {
            let is_there = match order {
                MemoryOrder::Acquire => has_acquire(before),
                MemoryOrder::Release => has_release,
                _ => has_full(before),
            };
            return (!is_there).then(|| "a `dmb ish`".to_owned());
        };
        let carries = |instruction, prefix| self.mnemonic(instruction).starts_with(prefix) || self.is_call(instruction);
        let is_released = || carries(access.instruction, "stl");
        if order.releases() && access.kind.stores() && !has_release && !is_released() {
            return Some("a `dmb ish` before it".to_owned());
        }
        let lacks_trailing = match access.kind {
            TouchKind::Store => is_sequential && !has_full(after) && !is_released(),
            _ => order.acquires() && !has_acquire(after) && !carries(access.load, "lda"),
        };
        lacks_trailing.then(|| "a `dmb ish` after it".to_owned())
    }

    fn mnemonic(&self, instruction: usize) -> &str {
        self.entries[instruction].as_ref().map_or("", |entry| entry.name())
    }

    /// An access by an instruction that only jumps is that of the routine that it leads to.
    fn is_call(&self, instruction: usize) -> bool {
        let meaning = self.insts[instruction].meaning(&self.abi);
        meaning.is_ok_and(|meaning| !meaning.exits.is_empty() && meaning.accesses.is_empty())
    }

    fn releases(&self, barrier: usize) -> bool {
        let (loads, stores) = self.orders(barrier);
        stores && (loads || self.abi.releases_by_store_barrier)
    }

    /// Whether a barrier orders earlier loads, and earlier stores, for every core.
    fn orders(&self, barrier: usize) -> (bool, bool) {
        const STORES: i64 = 2;
        const LOADS: i64 = 1;
        const NOT_SHARED: i64 = 1;
        if !matches!(self.mnemonic(barrier), "dmb" | "dsb") {
            return (true, true);
        }
        let option = self.layout.statements[barrier].operands.trim().to_ascii_lowercase();
        match lanestep_machine::asm::constant(option.trim_start_matches('#')) {
            // The encoding has the domain in its high two bits, and reserved ones act as `sy`.
            Some(code) if code & 3 == 0 => (true, true),
            Some(code) => (code >> 2 != NOT_SHARED && code & LOADS != 0, code >> 2 != NOT_SHARED && code & STORES != 0),
            None if option.starts_with("nsh") => (false, false),
            None => (!option.ends_with("st"), !option.ends_with("ld")),
        }
    }
}

//! The barriers that an atomic access or a fence needs, by the usual mappings of C++ atomics to either ARM.
//!
//! A release has a `dmb` before it and an acquire one after it, and a sequentially consistent store has both. An
//! instruction or a routine may carry its own instead.

use lanestep_machine::{Ordered, TouchKind};
use lanestep_target::MemoryOrder;

/// Which earlier accesses a barrier orders, for every core.
#[derive(Clone, Copy, PartialEq)]
pub struct Barrier {
    pub loads: bool,
    pub stores: bool,
}

impl Barrier {
    pub const FULL: Self = Self { loads: true, stores: true };

    /// That of `dmb` or `dsb` with this operand.
    pub fn with_option(option: &str) -> Self {
        const STORES: i64 = 2;
        const LOADS: i64 = 1;
        const NOT_SHARED: i64 = 1;
        let option = option.trim().to_ascii_lowercase();
        let (is_shared, loads, stores) = match lanestep_machine::asm::constant(option.trim_start_matches('#')) {
            // The encoding has the domain in its high two bits, and reserved ones act as `sy`.
            Some(code) if code & 3 == 0 => return Self::FULL,
            Some(code) => (code >> 2 != NOT_SHARED, code & LOADS != 0, code & STORES != 0),
            None => (!option.starts_with("nsh"), !option.ends_with("st"), !option.ends_with("ld")),
        };
        Self { loads: is_shared && loads, stores: is_shared && stores }
    }
}

/// The order that an access has built in.
#[derive(Clone, Copy, Default)]
pub struct Carried {
    pub acquires: bool,
    pub releases: bool,
    /// It is a load that may pass an earlier `stlr`, where that alone is the usual sequentially consistent store.
    pub is_weak: bool,
    /// It is an update that throws the old value away, which a barrier for loads does not count as one.
    pub discards: bool,
}

/// What the instructions of a listing do for the order of accesses.
pub trait Orders {
    /// Of an instruction that has told the referee that it is one.
    fn barrier(&self, instruction: usize) -> Barrier;

    fn carried(&self, instruction: usize) -> Carried;

    /// Whether a barrier that orders only stores will do for a release.
    fn releases_by_store_barrier(&self) -> bool {
        false
    }
}

/// See [`lanestep_machine::Executor::missing_order`].
pub fn missing_order(code: &dyn Orders, ordered: &Ordered<'_>) -> Option<String> {
    let &Ordered { atomicity, access, before, after, unfenced_updates, .. } = ordered;
    let kind = access.map(|access| access.kind);
    let order = if kind == Some(TouchKind::FailedExchange) { atomicity.failure_order } else { atomicity.order };
    let is_sequential = order == MemoryOrder::SequentiallyConsistent;
    let any = |barriers: &[usize], is_enough: &dyn Fn(Barrier) -> bool| {
        barriers.iter().any(|&instruction| is_enough(code.barrier(instruction)))
    };
    let has_release = any(before, &|it| it.stores && (it.loads || code.releases_by_store_barrier()));
    let has_full = |barriers| any(barriers, &|it| it == Barrier::FULL);
    let has_acquire = |barriers, loads: &[usize]| {
        let is_discarded = loads.iter().any(|&load| code.carried(load).discards);
        any(barriers, &|it| it.loads && (it.stores || !is_discarded))
    };
    let Some(access) = access else {
        let is_there = match order {
            MemoryOrder::Acquire => has_acquire(before, unfenced_updates),
            MemoryOrder::Release => has_release,
            _ => has_full(before),
        };
        return (!is_there).then(|| "a `dmb ish`".to_owned());
    };
    let (is_released, load) = (code.carried(access.instruction).releases, code.carried(access.load));
    if order.releases() && access.kind.stores() && !has_release && !is_released {
        return Some("a `dmb ish` before it".to_owned());
    }
    if is_sequential && access.kind == TouchKind::Load && load.is_weak && !has_full(before) {
        return Some("`ldar`, or a `dmb ish` before it".to_owned());
    }
    let lacks_trailing = match access.kind {
        TouchKind::Store => is_sequential && !has_full(after) && !is_released,
        _ => order.acquires() && !has_acquire(after, &[access.load]) && !load.acquires,
    };
    lacks_trailing.then(|| "a `dmb ish` after it".to_owned())
}

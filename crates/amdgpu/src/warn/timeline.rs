//! Checks atomic accesses and fences against the [memory model](crate::memory_model).
//!
//! Whether a wait is needed depends on what is outstanding, so each wave keeps a timeline: when it issued each access
//! to shared memory, how far each wait got, and when it ran each cache operation and barrier. The comparison knows
//! where in that an atomic access or a fence of the IR lies, and asks afterwards.

use std::ops::Range;

use lanestep_machine::{Ordered, OrderedAccess, TouchKind};
use lanestep_target::{MemoryOrder, Space};

use crate::control::Counter;
use crate::instruction::Op;
use crate::memory_model::{AccessKind, Caching, MemoryModel, Scope};
use crate::program::Code;

/// The counters of accesses that other waves can see, in the order of [`Counter`].
const COUNTERS: [Counter; 3] = [Counter::Load, Counter::Store, Counter::Local];

/// An access to LDS or global memory.
#[derive(Clone, Copy)]
pub(crate) struct Issued {
    /// The first step that comes after it.
    pub after: u64,
    /// Its number among the wave's memory operations.
    pub number: u32,
    pub counter: Counter,
    /// `None` for a store of a caller's or a callee's.
    pub instruction: Option<u32>,
    /// It writes, or is to LDS: no compiler moves it across a fence.
    pub is_pinned: bool,
    /// It may stand for an atomic access that reads.
    pub may_acquire: bool,
}

/// The accesses on one counter, which finish in order.
#[derive(Clone, Default)]
struct Accesses {
    all: Vec<Issued>,
    pinned: Vec<Issued>,
    acquiring: Vec<Issued>,
}

#[derive(Clone, Default)]
pub(crate) struct Timeline {
    accesses: [Accesses; COUNTERS.len()],
    /// The step of each wait, and the number of the last operation on each counter that was done by then.
    waits: Vec<(u64, [u32; COUNTERS.len()])>,
    cache_operations: Vec<(u64, Caching)>,
    /// From the step that signals each barrier to just after the one that waits for it.
    barriers: Vec<Range<u64>>,
}

impl Timeline {
    pub fn add_access(&mut self, access: Issued) {
        let Accesses { all, pinned, acquiring } = &mut self.accesses[access.counter as usize];
        all.push(access);
        pinned.extend(access.is_pinned.then_some(access));
        acquiring.extend(access.may_acquire.then_some(access));
    }

    pub fn add_wait(&mut self, step: u64, done: impl Fn(Counter) -> u32) {
        self.waits.push((step, COUNTERS.map(done)));
    }

    pub fn add_cache_operation(&mut self, step: u64, caching: Caching) {
        self.cache_operations.push((step, caching));
    }

    pub fn add_barrier(&mut self, step: u64, signals: bool) {
        match self.barriers.last_mut() {
            Some(last) if !signals => last.end = step + 1,
            _ => self.barriers.push(step..step + 1),
        }
    }

    pub fn footprint(&self) -> usize {
        self.accesses.iter().map(|it| 2 * size_of_val(&it.all[..])).sum::<usize>() + size_of_val(&self.waits[..])
    }

    /// The first step after the wait that retires an access, if there is one.
    fn done(&self, access: &Issued) -> Option<u64> {
        let wait = self.waits.partition_point(|(_, done)| done[access.counter as usize] < access.number);
        self.waits.get(wait).map(|(step, _)| step + 1)
    }

    /// The caches that the operations within `steps` invalidate and write back.
    fn caching(&self, steps: Range<u64>) -> Caching {
        let later = &self.cache_operations[self.cache_operations.partition_point(|(step, _)| *step < steps.start)..];
        later.iter().take_while(|(step, _)| *step < steps.end).fold(Caching::default(), |all, (_, own)| all.or(*own))
    }

    /// What the model needs for an atomic access or a fence, and the wave did not do.
    pub fn missing_order(&self, ordered: &Ordered<'_>, model: MemoryModel, code: &Code) -> Option<String> {
        let Ordered { atomicity, access, barriers, .. } = *ordered;
        let mut steps = ordered.steps.clone();
        let mut ends_at_barrier = false;
        // The asm may leave out a barrier that nothing needs, and then there is no telling which is which.
        if barriers.total == self.barriers.len() {
            steps.start = self.barriers[..barriers.passed].last().map_or(0, |last| last.end).max(steps.start);
            if let Some(next) = self.barriers.get(barriers.passed).filter(|next| next.start <= steps.end) {
                (steps.end, ends_at_barrier) = (next.start, barriers.is_next);
            }
        }
        let (space, is_one_space) = (access.map(|access| access.space), atomicity.scope.ends_with("one-as"));
        let is_local = matches!(space, Some(Space::Local(_)));
        let covers = |name: &str| atomicity.only_spaces.is_empty() || atomicity.only_spaces.iter().any(|it| it == name);
        let scope = model.narrowed(Scope::of(atomicity).min(if is_local { Scope::Workgroup } else { Scope::System }));
        if scope == Scope::Wave || space == Some(Space::Region) {
            return None;
        }
        let question = Question {
            timeline: self,
            model,
            code,
            scope,
            orders_global: covers("global") && !(is_local && is_one_space) && model.waits_for_global(scope),
            // LDS has one order of its own, so it is waited for only to order it with global memory.
            orders_local: covers("local") && !is_one_space && model.has_lds(),
        };
        let kind = access.map(|access| access.kind);
        let order = if kind == Some(TouchKind::FailedExchange) { atomicity.failure_order } else { atomicity.order };
        let only_loads = kind.is_some_and(|kind| !kind.stores());
        let releases = if only_loads { order == MemoryOrder::SequentiallyConsistent } else { order.releases() };
        let acquires = order.acquires() && kind != Some(TouchKind::Store);
        let before = steps.start..access.map_or(steps.end, |access| access.step);
        (access.filter(|_| order != MemoryOrder::Unordered).and_then(|access| question.policy(access)))
            .or_else(|| releases.then(|| question.release(before, access, ends_at_barrier)).flatten())
            .or_else(|| acquires.then(|| question.acquire(steps, access)).flatten())
    }
}

/// One atomic access or fence, and what it orders.
struct Question<'a> {
    timeline: &'a Timeline,
    model: MemoryModel,
    code: &'a Code,
    scope: Scope,
    orders_global: bool,
    orders_local: bool,
}

impl Question<'_> {
    fn policy(&self, access: OrderedAccess) -> Option<String> {
        let Op::Memory(op) = &self.code.instructions[access.instruction].op else { return None };
        let kind = match access.kind {
            _ if access.space != Space::Global => return None,
            _ if op.is_atomic() => AccessKind::Update,
            TouchKind::Store => AccessKind::Store,
            TouchKind::Load => AccessKind::Load,
            _ => return None,
        };
        let needed = self.model.policy(kind, self.scope);
        let has = self.code.caching[access.instruction];
        (has.level < Caching::of("", &needed.to_ascii_lowercase(), self.code.gpu).level)
            .then(|| format!("`{needed}` on it"))
    }

    /// The last access of some kind before `step`, on each counter that is to be waited for.
    fn last_before(&self, step: u64, kind: fn(&Accesses) -> &[Issued]) -> impl Iterator<Item = &Issued> {
        let is_ordered =
            |at: &usize| if COUNTERS[*at] == Counter::Local { self.orders_local } else { self.orders_global };
        (0..COUNTERS.len()).filter(is_ordered).filter_map(move |at| {
            let list = kind(&self.timeline.accesses[at]);
            list[..list.partition_point(|access| access.after <= step)].last()
        })
    }

    fn wait_for(&self, access: &Issued) -> String {
        let what =
            access.instruction.map_or("stores that were left outstanding".into(), |it| self.code.quote(it as usize));
        format!("`{}` to wait for {what}", access.counter.wait_text(self.code.gpu, 0))
    }

    /// `steps` run from the last access that comes before it to its own access, or to what follows a fence.
    fn release(&self, steps: Range<u64>, own: Option<OrderedAccess>, ends_at_barrier: bool) -> Option<String> {
        let side = if own.is_some() { " before it" } else { "" };
        let writes_back = self.orders_global && own.is_none_or(|own| own.kind.stores());
        if let Some(needed) = self.model.write_back(self.scope).filter(|_| writes_back)
            && !self.timeline.caching(steps.clone()).covers(Caching::of_text(needed, self.code.gpu))
        {
            return Some(format!("`{needed}`{side}"));
        }
        let pinned = self.last_before(if ends_at_barrier { steps.end } else { 0 }, |accesses| &accesses.pinned);
        let is_in_lds = own.is_some_and(|own| own.space != Space::Global);
        let earlier = self.last_before(steps.start, |accesses| &accesses.all).chain(pinned);
        let mut earlier = earlier.filter(|access| !is_in_lds || access.counter != Counter::Local);
        let late = earlier.find(|access| self.timeline.done(access).is_none_or(|done| done > steps.end))?;
        Some(self.wait_for(late) + side)
    }

    /// `steps` run from the last atomic access or barrier before it to the first access that comes after.
    fn acquire(&self, steps: Range<u64>, own: Option<OrderedAccess>) -> Option<String> {
        let mut from = own.map_or(steps.start, |own| own.step + 1);
        let acquired = self.last_before(from, |accesses| &accesses.acquiring);
        for access in acquired.filter(|access| own.is_none_or(|own| access.after == own.step + 1)).collect::<Vec<_>>() {
            match self.timeline.done(access).filter(|&done| done <= steps.end) {
                Some(done) => from = from.max(done),
                None => return Some(self.wait_for(access)),
            }
        }
        let done = self.timeline.caching(from..steps.end);
        let mut needed = self.model.invalidations(self.scope).iter().filter(|_| self.orders_global);
        let missing = needed.find(|needed| !done.covers(Caching::of_text(needed, self.code.gpu)))?;
        Some(format!("`{missing}` after {}", if own.is_some() { "it has been waited for" } else { "its wait" }))
    }
}

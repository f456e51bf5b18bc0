//! Holds each step against the rules of the hardware.

use lanestep_machine::Memory;
use lanestep_target::Space;

use super::step::Runner;
use crate::control::Counter;
use crate::gpu::{GFX6, GFX908};
use crate::instruction::{Instruction, Op};
use crate::launch::{Allowance, Entry};
use crate::memory::{self, Span};
use crate::register::{FLAT_SCRATCH, M0, Registers};
use crate::warn::{self, Fill, Operation, Races, Reach, Severity, TooEarly, Windows};

/// The most bytes that one lane stores.
const WIDEST_STORE: usize = 16;

/// What was seen of a memory instruction before it ran.
#[derive(Default)]
pub(super) struct Preview {
    reach: Reach,
    /// The same, but only for memory that other waves can see.
    pub seen: Reach,
    /// The accesses that could race, and for a store what was there.
    shared: Vec<(Span, [u8; WIDEST_STORE])>,
}

fn contents(memory: &Memory, span: Span) -> [u8; WIDEST_STORE] {
    let mut bytes = [0; WIDEST_STORE];
    memory.peek(span.address, &mut bytes[..WIDEST_STORE.min(span.length.into())]);
    bytes
}

impl Runner<'_> {
    pub(super) fn watch_before(&mut self, index: usize, instruction: &Instruction) {
        let (code, thread) = (&*self.setting.code, &mut *self.thread);
        if let Some(excess) = self.setting.plan.register_excess.get(&index) {
            self.world.breach(index, Allowance::RULE, || format!("{} {excess}", code.quote(index)));
        }
        if let Op::Graphics(op) = &instruction.op
            && let Some(limit) = op.export_limit()
        {
            thread.waits.wait(Counter::Export.limit(limit));
        }
        if let Some(early) = thread.waits.too_early(instruction, code.gpu) {
            self.world.breach(index, TooEarly::RULE, || early.message(code));
        }
        if let Some(window) = thread.windows.pass(index, code) {
            self.world.breach(index, Windows::RULE, || window.message(index, code));
        }
        if let Op::Memory(op) = &instruction.op {
            self.preview(index, op);
            self.watch_fills(index, op);
        }
        if let Some(registers) = warn::unwritten(instruction, &self.thread.wave, &code.undefined) {
            self.world.warn(index, || format!("{registers} is read, but nothing has written it"));
        }
    }

    pub(super) fn watch_after(&mut self, index: usize, instruction: &Instruction) {
        self.thread.waits.track(index, &instruction.op, self.setting.code.gpu, self.preview.reach);
        if let Op::Memory(op) = &instruction.op {
            self.look_for_races(index, op);
        }
        if !self.races.fills.is_empty() {
            self.races.fills.retire(self.number, self.thread.waits.done(Counter::Load));
        }
        if self.setting.code.background.orders_memory {
            self.add_to_timeline(index, &instruction.op);
        }
    }

    pub(super) fn watch_return(&mut self, index: usize) {
        if let Some(early) = self.thread.waits.at_return().filter(|_| self.world.diagnose) {
            self.world.breach(index, TooEarly::RULE, || early.message(&self.setting.code));
        }
    }

    fn watch_fills(&mut self, index: usize, op: &memory::Op) {
        let (code, wave, fills) = (&*self.setting.code, &self.thread.wave, &mut self.races.fills);
        if let Some(slots) = op.slots(wave) {
            fills.add(Fill { wave: self.number, number: self.thread.waits.issued() + 1, instruction: index, slots });
        } else if !fills.is_empty()
            && (op.is_local() || op.is_flat())
            && let Some(fill) = op.spans(wave).find_map(|span| fills.under(span))
        {
            self.world.breach(index, TooEarly::RULE, || fill.message(index, self.number, code));
        }
    }

    fn preview(&mut self, index: usize, op: &memory::Op) {
        let (code, plan, wave) = (&*self.setting.code, &*self.setting.plan, &self.thread.wave);
        let is_bare = matches!(plan.entry, Entry::Bare);
        if op.is_bounded_by_m0() && wave.junk_lanes(Registers::scalar(M0, 1)) != 0 && wave.exec() != 0 && !is_bare {
            self.world.breach(index, "M0 not set", || {
                format!("M0 bounds LDS on {}, and nothing has set it before {}", code.gpu.name, code.quote(index))
            });
        }
        let must_set_base = matches!(plan.entry, Entry::Kernel { .. }) && !code.gpu.architected_flat_scratch();
        let is_unset =
            || [FLAT_SCRATCH, FLAT_SCRATCH + 1].iter().any(|&it| wave.junk_lanes(Registers::scalar(it, 1)) != 0);
        if op.is_scratch() && must_set_base && !code.background.has_foreign_scratch && is_unset() {
            self.world.breach(index, "FLAT_SCRATCH not set", || {
                format!("a kernel on {} has to set FLAT_SCRATCH before {}", code.gpu.name, code.quote(index))
            });
        }
        self.preview.shared.clear();
        (self.preview.reach, self.preview.seen) = Default::default();
        // Waves that meet at no barrier have nothing to hand each other in global memory.
        let has_company = self.setting.waves_per_group > 1;
        let shares_global = has_company && (code.background.has_barrier || code.has_barrier);
        let is_limited = match op.is_local() {
            true => plan.allowance.lds.is_some(),
            false => op.may_reach_scratch() && plan.allowance.scratch.is_some(),
        };
        if !(op.is_flat()
            || is_limited
            || code.background.orders_memory
            || shares_global
            || has_company && op.is_local())
        {
            return;
        }
        for span in op.spans(wave) {
            let is_local = matches!(span.address.space, Space::Local(_));
            self.preview.reach.local |= is_local;
            self.preview.reach.other |= !is_local;
            self.preview.seen.local |= is_local && !plan.own_lds.contains(&span.address.offset);
            self.preview.seen.other |= span.address.space == Space::Global;
            // A flat pointer may have come from anywhere, unless it leads to one of the IR's globals.
            if (is_limited || is_local && span.address.offset < code.background.lds_end)
                && let Some(excess) = plan.allowance.memory_excess(span, op.is_write(), &code.background)
            {
                self.world.breach(index, Allowance::RULE, || format!("{} {excess}", code.quote(index)));
            }
            let is_shared = has_company && is_local || shares_global && span.address.space == Space::Global;
            if is_shared && self.preview.shared.last().is_none_or(|(last, _)| *last != span) {
                let before = if op.is_write() { contents(&self.world.memory, span) } else { Default::default() };
                self.preview.shared.push((span, before));
            }
        }
    }

    fn look_for_races(&mut self, index: usize, op: &memory::Op) {
        let (code, background) = (&*self.setting.code, &self.setting.code.background);
        let may_be_atomic = match op.is_write() {
            true => background.has_atomic_stores,
            false => background.has_atomic_loads || background.has_atomic_updates && code.has_compare_and_swap,
        };
        let operation = Operation {
            wave: self.number as u8,
            number: self.thread.waits.issued(),
            instruction: index as u32,
            is_write: op.is_write(),
            is_atomic: op.is_atomic() || may_be_atomic,
        };
        for &(span, before) in &self.preview.shared {
            let after = if op.is_write() { contents(&self.world.memory, span) } else { before };
            let changed = (0..WIDEST_STORE).fold(0, |bits, at| bits | u64::from(before[at] != after[at]) << at);
            let Some(race) = self.races.access(operation, span.address, span.length, changed) else { continue };
            // Without a barrier in the IR, waves share only undefined values and bytes that a load was widened to.
            let is_own =
                span.address.space != Space::Global && self.setting.plan.own_lds.contains(&span.address.offset);
            let is_certain = match race.severity {
                Severity::NoBarrier => background.has_barrier || is_own,
                // Since gfx90a it is a fence that asks for the wait, and the rule for fences that checks it.
                Severity::NoWait => {
                    background.has_barrier
                        && code.gpu.is(GFX6.to(GFX908))
                        && code.target.feature("auto-waitcnt-before-barrier") != Some(true)
                }
            };
            if is_certain {
                self.world.breach(index, Races::RULE, || race.message(index, code));
            } else {
                self.world.warn(index, || race.message(index, code));
            }
        }
    }
}

//! The IR's run, indexed for the referee.

use std::ops::Range;
use std::rc::Rc;

use lanestep_interp::{AccessKind, Bytes, EventKind, Finished, MarkedAccess};
use lanestep_machine::Touch;
use lanestep_target::{Address, Signature, Space, Spans, address};
use rustc_hash::FxHashMap;

use crate::{
    case::{IrSide, Runnable},
    start::input::Input,
};

#[derive(Default)]
pub(super) struct Script {
    pub expected: Rc<Finished>,
    pub signatures: Rc<[Option<Rc<Signature>>]>,
    pub big_endian: bool,
    pub has_segments: bool,
    /// Where the stack is, if it is no segment.
    pub stack: Range<u64>,
    pub is_alone: bool,
    pub takes_claims: bool,
    pub switches_lanes_on: bool,
    /// The globals that the IR names, whole. The asm may load from them whether or not this run does.
    pub globals: Spans,
    pub constants: Spans,
    /// Each work-item's calls, and its journal, by index.
    pub calls: FxHashMap<u32, Vec<usize>>,
    pub journals: FxHashMap<u32, Vec<usize>>,
    pub has_marks: bool,
    pub has_marks_in_frame: bool,
    /// Whether any atomic or fence orders other accesses, or may need cache control.
    pub has_atomics: bool,
    pub volatile: Spans,
    /// The bytes of atomics, with the rest of their aligned words.
    pub atomic: Spans,
    /// The bytes of plain loads, and those of plain stores.
    plain: [Spans; 2],
    /// The bytes of plain accesses that another thread could touch.
    shared: Spans,
    /// For each scalar that changes between loads: its size, and what it becomes after each.
    pub polled: FxHashMap<Address, (u64, Vec<Option<Bytes>>)>,
}

impl Script {
    pub fn new(runnable: &Runnable, ir: &IrSide, input: &Input, expected: &Rc<Finished>) -> Self {
        let platform = runnable.target.platform();
        let mut script = Self {
            expected: Rc::clone(expected),
            signatures: Rc::clone(&ir.signatures),
            big_endian: runnable.target.is_big_endian(),
            has_segments: platform.has_segments,
            stack: platform.base + address::STACK_BOTTOM..platform.base + address::STACK_TOP,
            is_alone: expected.is_alone,
            switches_lanes_on: ir.program.switches_lanes_on(),
            takes_claims: input.is_hostile && !ir.hints.sees_lost_claims,
            globals: ir.used_globals.clone(),
            constants: ir.used_constants.clone(),
            ..Self::default()
        };
        for (index, call) in expected.calls.iter().enumerate() {
            script.calls.entry(call.item).or_default().push(index);
        }
        if !expected.journal.is_empty() {
            script.index_journal(expected);
        }
        script
    }

    /// Whether an access could be an atomic one, or one that an atomic or a fence orders.
    pub fn is_ordered(&self, &Touch { address, size, .. }: &Touch) -> bool {
        self.has_atomics && [&self.atomic, &self.shared].iter().any(|spans| spans.overlaps(address, size.into()))
    }

    pub fn plain(&self, is_store: bool) -> &Spans {
        &self.plain[usize::from(is_store)]
    }

    fn index_journal(&mut self, expected: &Finished) {
        let (mut volatile, mut atomic, mut plain) = (Vec::new(), Vec::new(), [Vec::new(), Vec::new()]);
        for (index, event) in expected.journal.iter().enumerate() {
            self.journals.entry(event.item).or_default().push(index);
            match &event.kind {
                EventKind::Plain { address, size, is_store, .. } => {
                    plain[usize::from(*is_store)].push((*address, *size))
                }
                EventKind::Fence(_) => (self.has_marks, self.has_atomics) = (true, true),
                EventKind::Call(_) | EventKind::Barrier => {}
                EventKind::Marked(access) => {
                    self.has_marks = true;
                    self.has_atomics |= access.marking.atomicity.is_some();
                    let Some(address) = access.address else {
                        self.has_marks_in_frame = true;
                        continue;
                    };
                    if access.marking.atomicity.is_some() {
                        let word = Address::new(address.space, address.offset & !3);
                        atomic.push((word, (address.offset % 4 + access.size).next_multiple_of(4)));
                    } else {
                        volatile.push((address, access.size));
                    }
                    if access.kind == AccessKind::Load {
                        self.polled
                            .entry(address)
                            .or_insert((access.size, Vec::new()))
                            .1
                            .push(access.replaced_by.clone());
                    }
                }
            }
        }
        let shared = expected.journal.iter().filter_map(|event| match event.kind {
            EventKind::Plain { address, size, is_shared: true, .. } => Some((address, size)),
            _ => None,
        });
        self.shared = shared.collect();
        self.polled.retain(|_, (_, changes)| changes.iter().any(Option::is_some));
        (self.volatile, self.atomic) = (Spans::from_iter(volatile), Spans::from_iter(atomic));
        self.plain = plain.map(Spans::from_iter);
    }
}

/// Whether no other thread can get to the bytes of an access.
pub(super) fn is_thread_private(access: &MarkedAccess) -> bool {
    access.address.is_none_or(|address| matches!(address.space, Space::Private(_)))
}

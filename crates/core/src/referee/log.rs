//! What the asm did that may stand for a volatile or atomic access or a fence, or that one of those orders.

use lanestep_interp::Bytes;
use lanestep_machine::{CallEvent, Items, Memory, Moment, Touch};
use rustc_hash::FxHashMap;

use super::script::Script;

const MOST_RECORDS: usize = 1 << 19;
/// Of a larger store, the value is not kept.
pub(super) const MOST_STORED: u32 = 256;

/// The records of each work-item.
#[derive(Clone, Default)]
pub(super) struct Log {
    records: FxHashMap<u32, Vec<Record>>,
    count: usize,
}

#[derive(Clone)]
pub(super) struct Record {
    pub moment: Moment,
    pub deed: Deed,
}

#[derive(Clone)]
pub(super) enum Deed {
    /// With what a store left there.
    Access {
        touch: Touch,
        is_frame: bool,
        stored: Bytes,
    },
    Barrier,
    /// By the index of the IR's.
    Call(usize),
}

impl Record {
    pub fn touch(&self) -> Option<&Touch> {
        if let Deed::Access { touch, .. } = &self.deed { Some(touch) } else { None }
    }
}

impl Log {
    pub fn is_full(&self) -> bool {
        self.count >= MOST_RECORDS
    }

    pub fn footprint(&self) -> usize {
        self.count * size_of::<Record>()
    }

    fn add(&mut self, script: &Script, items: Items, moment: Moment, deed: &Deed) {
        for item in items.iter().filter(|item| script.journals.contains_key(item)) {
            if !self.is_full() {
                self.records.entry(item).or_default().push(Record { moment, deed: deed.clone() });
                self.count += 1;
            }
        }
    }

    pub fn add_access(&mut self, script: &Script, moment: Moment, touch: &Touch, is_frame: bool, memory: &Memory) {
        let is_marked = script.volatile.overlaps(touch.address, touch.size.into());
        if is_marked || if is_frame { script.has_marks_in_frame } else { script.is_ordered(touch) } {
            let mut stored =
                Bytes::from_elem(0, if touch.kind.stores() { touch.size.min(MOST_STORED) as usize } else { 0 });
            memory.peek(touch.address, &mut stored);
            self.add(script, touch.items, moment, &Deed::Access { touch: *touch, is_frame, stored });
        }
    }

    pub fn add_barrier(&mut self, script: &Script, moment: Moment, items: Items) {
        if script.has_atomics {
            self.add(script, items, moment, &Deed::Barrier);
        }
    }

    pub fn add_call(&mut self, script: &Script, call: &CallEvent, index: usize) {
        let expected = &script.expected.calls[index];
        if script.has_marks && !expected.may_be_dropped && !expected.may_be_moved {
            self.add(script, Items::one(call.item), call.moment, &Deed::Call(index));
        }
    }

    pub fn of(&self, item: u32) -> &[Record] {
        self.records.get(&item).map_or(&[], Vec::as_slice)
    }
}

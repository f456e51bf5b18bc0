//! Finds, in order, the asm's access for each of the IR's volatile and atomic ones.
//!
//! A volatile access must be made as it is written. Where the IR also has plain accesses to the same bytes, the asm's
//! for those cannot be told from it, so any that does not fit is passed over. An atomic one must be a single
//! indivisible access, and the loads and failed tries of a loop around it are passed over.

use std::ops::Range;

use lanestep_interp::{AccessKind, Event, EventKind, MarkedAccess, decode};
use lanestep_machine::{Executor, Program, Touch, TouchKind};
use lanestep_target::{Address, MemoryOrder, Scalar};

use super::{Breach, Difference, Place};
use super::{
    log::{Deed, Log, MOST_STORED, Record},
    ordering::Anchor,
    script::{Script, is_thread_private},
};

const MOST_LOOKALIKES: usize = 256;

/// `is_contended` says that a compare-and-swap may have had to try again.
pub(super) fn judge(
    log: &Log,
    script: &Script,
    is_contended: bool,
    program: &dyn Program,
    machine: &dyn Executor,
) -> Option<Difference> {
    let mut journals: Vec<_> = script.journals.iter().filter(|_| script.has_marks && !log.is_full()).collect();
    journals.sort_unstable();
    journals.into_iter().find_map(|(&item, journal)| {
        let records = log.of(item);
        let events: Vec<&Event> = journal.iter().map(|&index| &script.expected.journal[index]).collect();
        let mut matcher = Matcher {
            script,
            program,
            machine,
            item,
            records,
            is_contended,
            next: 0,
            used: vec![false; records.len()],
        };
        let anchors = matcher.anchors(&events).and_then(|anchors| matcher.unused().map(|()| anchors));
        anchors.and_then(|anchors| matcher.check_order(&events, &anchors)).err().map(|difference| *difference)
    })
}

/// Goes through one work-item's records.
pub(super) struct Matcher<'a> {
    pub script: &'a Script,
    pub program: &'a dyn Program,
    pub machine: &'a dyn Executor,
    pub item: u32,
    pub records: &'a [Record],
    is_contended: bool,
    next: usize,
    used: Vec<bool>,
}

pub(super) type Judged<T> = Result<T, Box<Difference>>;

impl<'a> Matcher<'a> {
    /// The records of each event that has any.
    fn anchors(&mut self, events: &[&Event]) -> Judged<Vec<Anchor>> {
        let mut anchors = Vec::new();
        for (index, event) in events.iter().enumerate() {
            let found = match &event.kind {
                EventKind::Call(call) => {
                    let is_call = |at: &usize| matches!(self.records[*at].deed, Deed::Call(made) if made == *call);
                    (self.next..self.records.len()).find(is_call).map(|at| at..at + 1)
                }
                EventKind::Marked(access) => match (&access.marking.atomicity, access.address) {
                    (Some(_), _) if is_thread_private(access) => None,
                    (Some(_), Some(address)) => self.atomic(&events[index..], access, address)?,
                    (_, Some(address)) if matches!(access.kind, AccessKind::Load | AccessKind::Store) => {
                        Some(self.volatile(event.line, access, address)?)
                    }
                    (_, Some(address)) => self.single_threaded_update(access, address),
                    (_, None) => self.volatile_in_frame(event.line, access).map(|()| None)?,
                },
                EventKind::Fence(_) | EventKind::Barrier | EventKind::Plain { .. } => None,
            };
            if let Some(records) = found {
                self.next = records.end;
                anchors.push(Anchor { event: index, records, lookalikes: self.lookalikes(event) });
            }
        }
        Ok(anchors)
    }

    fn lookalikes(&self, event: &Event) -> Vec<usize> {
        let EventKind::Marked(MarkedAccess { kind, address: Some(address), size, .. }) = event.kind else {
            return Vec::new();
        };
        let is_store = kind == AccessKind::Store;
        let has_plain = self.script.plain(is_store).overlaps(address, size);
        let may_look_plain =
            matches!(kind, AccessKind::Load | AccessKind::Store | AccessKind::Update { changes: false });
        let ahead = self.ahead().take_while(|_| has_plain && may_look_plain);
        let alike =
            ahead.filter(|(_, touch, _)| touch.kind.stores() == is_store && !overlap(touch, address, size).is_empty());
        alike.map(|(at, ..)| at).take(MOST_LOOKALIKES).collect()
    }

    /// The accesses from here to the next call.
    fn ahead(&self) -> impl Iterator<Item = (usize, &'a Touch, &'a [u8])> + use<'a> {
        let records = self.records.iter().enumerate().skip(self.next);
        records.take_while(|(_, record)| !matches!(record.deed, Deed::Call(_))).filter_map(|(at, record)| {
            if let Deed::Access { touch, stored, .. } = &record.deed { Some((at, touch, &stored[..])) } else { None }
        })
    }

    pub fn breach<T>(
        &self,
        rule: &'static str,
        sentence: String,
        record: Option<usize>,
        address: Option<Address>,
    ) -> Judged<T> {
        let moment = record.and_then(|at| self.records.get(at)).map(|record| record.moment);
        Err(Box::new(Breach::new(rule, sentence, moment).at(address).by(self.item).into()))
    }

    fn volatile(&mut self, line: u32, access: &MarkedAccess, address: Address) -> Judged<Range<usize>> {
        let (is_store, size) = (access.kind == AccessKind::Store, access.size);
        let has_plain = self.script.plain(is_store).overlaps(address, size);
        let is_whole = access.marking.is_whole && size <= self.program.widest_access(address.space);
        let what = format!("the volatile {} of line {line}", if is_store { "store" } else { "load" });
        let (mut bytes, mut first) = (vec![None; size as usize], None);
        for (at, touch, stored) in self.ahead().filter(|(_, touch, _)| touch.kind.stores() == is_store) {
            let shared = overlap(touch, address, size);
            if bytes[shared.clone()].iter().all(Option::is_some) {
                continue;
            }
            if is_whole && (touch.address, u64::from(touch.size)) != (address, size) {
                if has_plain {
                    continue;
                }
                let sentence = format!(
                    "{what} is one access to the {size} bytes at {}, and this is one of {}",
                    Breach::PLACE,
                    touch.size
                );
                return self.breach("a volatile access has another size", sentence, Some(at), Some(address));
            }
            if has_plain && shared.len() as u64 == size && self.check_value(access, address, at, touch, stored).is_err()
            {
                continue;
            }
            let skipped = address.offset.saturating_sub(touch.address.offset) as usize;
            shared.zip(skipped..).for_each(|(to, from)| bytes[to] = Some(stored.get(from).copied().unwrap_or(0)));
            self.used[at] = true;
            let first = *first.get_or_insert(at);
            if let Some(whole) = bytes.iter().copied().collect::<Option<Vec<u8>>>() {
                if !has_plain {
                    self.check_value(access, address, at, &Touch { address, ..*touch }, &whole)?;
                }
                return Ok(first..at + 1);
            }
        }
        let is_early = |at: &usize| {
            let fits = |touch: &Touch| touch.kind.stores() == is_store && !overlap(touch, address, size).is_empty();
            !self.used[*at] && self.records[*at].touch().is_some_and(fits)
        };
        match (0..self.records.len()).find(is_early) {
            Some(at) if !has_plain => {
                let sentence = format!(
                    "this is {what}, to {}, but not in its place among the volatile accesses and calls",
                    Breach::PLACE
                );
                self.breach("volatile accesses are out of order", sentence, Some(at), Some(address))
            }
            _ => self.breach(
                "a volatile access is missing",
                format!("the asm does not make {what}, to {}", Breach::PLACE),
                None,
                Some(address),
            ),
        }
    }

    /// An alloca's address is not known, so any accesses to the frame will do that are of the same kind and size.
    fn volatile_in_frame(&mut self, line: u32, access: &MarkedAccess) -> Judged<()> {
        let (is_store, mut left) = (access.kind != AccessKind::Load, access.size);
        for (at, touch, _) in self.ahead() {
            if matches!(self.records[at].deed, Deed::Access { is_frame: true, .. }) && touch.kind.stores() == is_store {
                left = left.saturating_sub(touch.size.into());
                if left == 0 {
                    self.next = at + 1;
                    return Ok(());
                }
            }
        }
        let sentence =
            format!("the asm does not make the volatile {} of line {line}", if is_store { "store" } else { "load" });
        self.breach("a volatile access is missing", sentence, None, None)
    }

    /// With one thread, a volatile update is any loads and stores of its bytes.
    fn single_threaded_update(&mut self, access: &MarkedAccess, address: Address) -> Option<Range<usize>> {
        for (at, ..) in self.ahead().filter(|(_, touch, _)| !overlap(touch, address, access.size).is_empty()) {
            self.used[at] = true;
        }
        None
    }

    /// Whether the asm has fewer updates of these bytes before the next call than `events` have.
    fn lacks_an_update(&self, events: &[&Event], address: Address, size: u64) -> bool {
        let wanted = events.iter().take_while(|event| !matches!(event.kind, EventKind::Call(_))).take(MOST_LOOKALIKES);
        let wanted = wanted.filter(|event| {
            matches!(event.kind, EventKind::Marked(MarkedAccess { kind: AccessKind::Update { .. }, address: at, .. })
                if at == Some(address))
        });
        let is_update = |touch: &Touch| touch.kind == TouchKind::Update && !overlap(touch, address, size).is_empty();
        self.ahead().filter(|(_, touch, _)| is_update(touch)).nth(wanted.count().saturating_sub(1)).is_none()
    }

    /// `access` is that of the first of `events`.
    fn atomic(&mut self, events: &[&Event], access: &MarkedAccess, address: Address) -> Judged<Option<Range<usize>>> {
        let line = events[0].line;
        let covers = |touch: &Touch| overlap(touch, address, access.size).len() as u64 == access.size;
        let is_whole = |touch: &Touch| covers(touch) && u64::from(touch.grain) >= access.size;
        let find =
            |fits: &dyn Fn(TouchKind) -> bool| self.ahead().find(|(_, touch, _)| fits(touch.kind) && is_whole(touch));
        let update = || find(&|kind| kind == TouchKind::Update);
        let load = || find(&|kind| kind != TouchKind::Store);
        let found = match access.kind {
            AccessKind::Load => load(),
            AccessKind::Store => find(&TouchKind::stores),
            // The loop around a compare-and-swap may start with a plain load.
            AccessKind::FailedExchange => find(&|kind| !kind.stores() && kind != TouchKind::Load).or_else(load),
            // With exclusive pairs, a try that fails stores back what it has found.
            AccessKind::Update { changes: true } if self.is_contended => {
                let mut updates =
                    self.ahead().filter(|(_, touch, _)| is_whole(touch) && touch.kind == TouchKind::Update);
                updates
                    .find(|&(at, touch, stored)| self.check_value(access, address, at, touch, stored).is_ok())
                    .or_else(update)
            }
            AccessKind::Update { changes: true } => update(),
            // One that changes nothing may become a load, and then the next update is another's.
            AccessKind::Update { changes: false } if self.lacks_an_update(events, address, access.size) => load(),
            AccessKind::Update { changes: false } => update().or_else(load),
        };
        if let Some((at, touch, stored)) = found {
            self.used[at] = true;
            if self.script.is_alone && !self.script.plain(true).overlaps(address, access.size) {
                self.check_value(access, address, at, touch, stored)?;
            }
            return Ok(Some(at..at + 1));
        }
        let near = self.ahead().filter(|(_, touch, _)| !overlap(touch, address, access.size).is_empty());
        let nearest = near.min_by_key(|(_, touch, _)| touch.kind.stores() == (access.kind == AccessKind::Load));
        let what = format!("the atomic access of line {line}, to {}", Breach::PLACE);
        match nearest {
            // An unordered load whose value is not used may be dropped.
            _ if access.kind == AccessKind::Load
                && is_unordered(access)
                && nearest.is_none_or(|it| it.1.kind.stores()) =>
            {
                Ok(None)
            }
            Some((at, ..)) => {
                let sentence = format!("{what}, must be indivisible, and another thread could come in between here");
                self.breach("an atomic access is not indivisible", sentence, Some(at), Some(address))
            }
            // A wave's updates that change nothing may become one lane's load. A lane on its own has to make it.
            None if access.kind == (AccessKind::Update { changes: false }) && !self.script.is_alone => Ok(None),
            None => self.breach(
                "an atomic access is missing",
                format!("the asm does not make {what}, in its turn"),
                None,
                Some(address),
            ),
        }
    }

    fn check_value(
        &self,
        access: &MarkedAccess,
        address: Address,
        at: usize,
        touch: &Touch,
        stored: &[u8],
    ) -> Judged<()> {
        let start = (address.offset - touch.address.offset) as usize;
        let bytes = stored
            .get(start..start + access.size as usize)
            .filter(|_| touch.kind.stores() && access.size <= MOST_STORED.into());
        match bytes.map(|bytes| decode(bytes, self.script.big_endian)) {
            Some(actual) if !access.value.allows(&actual) => {
                let (place, scalar) =
                    (Place::Marked { address, moment: self.records[at].moment }, Scalar::Int(actual.width()));
                Err(Box::new(Difference::Value { place, scalar, expected: access.value.clone(), actual }))
            }
            _ => Ok(()),
        }
    }

    /// Fails for an access to volatile bytes that stands for nothing in the IR.
    fn unused(&self) -> Judged<()> {
        let is_extra = |touch: &Touch| {
            let (address, size) = (touch.address, touch.size.into());
            // A scalar access is logged for every lane, those that did not ask for it included.
            (touch.items.lanes.count_ones() == 1 || self.script.is_alone)
                && self.script.volatile.overlaps(address, size)
                && !self.script.atomic.overlaps(address, size)
                && !self.script.plain(touch.kind.stores()).overlaps(address, size)
        };
        let mut extra = (0..self.records.len()).filter(|&at| !self.used[at]);
        match extra.find_map(|at| Some((at, self.records[at].touch().filter(|touch| is_extra(touch))?))) {
            Some((at, touch)) => {
                let sentence = format!("{} is volatile, and the IR does not make this access to it", Breach::PLACE);
                self.breach("an extra access to volatile memory", sentence, Some(at), Some(touch.address))
            }
            None => Ok(()),
        }
    }
}

fn is_unordered(access: &MarkedAccess) -> bool {
    !access.marking.is_volatile
        && access.marking.atomicity.as_ref().is_some_and(|it| it.order == MemoryOrder::Unordered)
}

/// Which of `size` bytes from `address` a touch has.
pub(super) fn overlap(touch: &Touch, address: Address, size: u64) -> Range<usize> {
    let within = |offset: u64| offset.saturating_sub(address.offset).min(size) as usize;
    let end = touch.address.offset.saturating_add(touch.size.into());
    if touch.address.space == address.space { within(touch.address.offset)..within(end) } else { 0..0 }
}

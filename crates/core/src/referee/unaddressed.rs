//! Finds the asm's accesses for the IR's volatile ones through `undef` or `poison`, and keeps them from memory.
//!
//! Their addresses are whatever some registers hold, and that may be a pointer that the function really uses. An access
//! that could not be anything else is taken for the next one that is due. Any other that would fit is a *doubt*: it is
//! guessed at, and a run that goes wrong is tried again with some guesses *reversed*.

use lanestep_interp::{Store, Unaddressed};
use lanestep_machine::{Attempt, Moment};
use lanestep_target::{Address, Space, address};
use rustc_hash::FxHashMap;

use super::{Breach, Difference, Place, Referee, accesses::is_always_there};

/// The doubt on whether the pieces of loads are merged, and the mark of the same doubt about one store.
const MERGES_LOADS: u32 = u32::MAX;
const MERGES_STORES: u32 = 1 << 31;

#[derive(Clone, Default)]
pub(super) struct Diversions {
    /// Each work-item's accesses that are still due, by index, the next one last.
    due: FxHashMap<u32, Vec<usize>>,
    /// For the next one of a work-item that has made a part of it: which bytes are done.
    done: FxHashMap<u32, Vec<bool>>,
    /// A doubt is known by its instruction's index.
    reversed: Vec<u32>,
    /// With what was decided.
    pub doubts: Vec<(u32, bool)>,
    fault: Option<Difference>,
}

impl Diversions {
    pub fn new(accesses: &[Unaddressed], reversed: Vec<u32>) -> Self {
        let mut due: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        let sized = accesses.iter().enumerate().filter(|(_, access)| !nothing_done(access).is_empty());
        sized.rev().for_each(|(index, access)| due.entry(access.item).or_default().push(index));
        Self { due, reversed, ..Self::default() }
    }

    fn next<'a>(&self, item: u32, accesses: &'a [Unaddressed]) -> Option<(&'a Unaddressed, Vec<bool>)> {
        let access = &accesses[*self.due.get(&item)?.last()?];
        Some((access, self.done.get(&item).cloned().unwrap_or_else(|| nothing_done(access))))
    }

    /// The first answer holds for every lane, and for the rest of the run.
    fn decide(&mut self, doubt: u32, guess: bool) -> bool {
        if let Some(&(_, answer)) = self.doubts.iter().find(|(known, _)| *known == doubt) {
            return answer;
        }
        let answer = guess != self.reversed.contains(&doubt);
        self.doubts.push((doubt, answer));
        answer
    }

    fn advance(&mut self, item: u32, mut done: Vec<bool>, offsets: &[usize], size: usize) {
        for &offset in offsets {
            done.iter_mut().skip(offset).take(size).for_each(|byte| *byte = true);
        }
        if done.contains(&false) {
            self.done.insert(item, done);
        } else {
            self.done.remove(&item);
            self.due.entry(item).or_default().pop();
        }
    }

    /// What went wrong, or is missing at the end.
    pub fn judge(&self, accesses: &[Unaddressed]) -> Option<Difference> {
        self.fault.clone().or_else(|| {
            let access = &accesses[*self.due.values().filter_map(|due| due.last()).min()?];
            let kind = if access.is_store { "store" } else { "load" };
            let sentence = format!("the asm does not make all of the volatile {kind} of line {}", access.line);
            Some(Breach::new("a volatile access is missing", sentence, None).by(access.item).into())
        })
    }
}

/// Padding counts as done.
fn nothing_done(access: &Unaddressed) -> Vec<bool> {
    let mut done = vec![false; access.bytes.len()];
    for part in &access.parts {
        done.resize(part.address.offset as usize, true);
        done.resize(done.len() + part.size(), false);
    }
    done
}

/// The parts of a store that bytes at an offset overlap, each with how far into it they start, and those bytes.
fn overlaps<'a>(
    access: &'a Unaddressed,
    offset: usize,
    stored: &'a [u8],
) -> impl Iterator<Item = (&'a Store, usize, &'a [u8])> {
    access.parts.iter().filter_map(move |part| {
        let start = part.address.offset as usize;
        let (from, to) = (start.max(offset), (start + part.size()).min(offset + stored.len()));
        (from < to).then(|| (part, from - start, &stored[from - offset..to - offset]))
    })
}

/// The offsets in a store that a piece of this size may be for. The pieces of a split store may come in any order.
fn vacancies(done: &[bool], size: usize) -> impl Iterator<Item = usize> {
    let offsets = (0..(done.len() + 1).saturating_sub(size)).step_by(if size.is_power_of_two() { size } else { 4 });
    offsets.filter(move |&offset| !done[offset])
}

fn fits(access: &Unaddressed, offset: usize, stored: &[u8]) -> bool {
    overlaps(access, offset, stored).all(|(part, at, bytes)| part.allows_part(at, bytes))
}

/// The vacancy that fits and leaves the least open. A smaller piece is for the end of a value.
fn fit(access: &Unaddressed, done: &[bool], stored: &[u8]) -> Option<usize> {
    let bounded =
        |&offset: &usize| overlaps(access, offset, stored).filter(|(part, ..)| part.value.constrains()).count();
    vacancies(done, stored.len()).filter(|&offset| fits(access, offset, stored)).max_by_key(bounded)
}

fn misfit(access: &Unaddressed, done: &[bool], stored: &[u8], moment: Moment) -> Difference {
    let wrong = |offset| overlaps(access, offset, stored).filter(|(part, at, bytes)| !part.allows_part(*at, bytes));
    let nearest = vacancies(done, stored.len()).min_by_key(|&offset| wrong(offset).count());
    match nearest.and_then(|offset| wrong(offset).next()) {
        Some((part, _, bytes)) if bytes.len() == part.size() => Difference::Value {
            place: Place::Marked { address: Attempt::SINK.plus(part.address.offset), moment },
            scalar: part.scalar,
            expected: part.value.clone(),
            actual: part.decode(bytes),
        },
        _ => {
            let sentence =
                format!("these {} bytes are no part of the volatile store of line {}", stored.len(), access.line);
            Breach::new("a stored value differs", sentence, moment).by(access.item).into()
        }
    }
}

/// Whether an instruction could be for a pointer into this address space.
fn reaches(attempt: &Attempt, space: u32) -> bool {
    attempt.is_flat
        || match attempt.address.map(|address| address.space) {
            Some(Space::Local(_) | Space::Region) => matches!(space, 2 | 3),
            Some(Space::Private(_)) => space == 5,
            _ => !matches!(space, 2 | 3 | 5),
        }
}

impl Referee {
    pub(super) fn divert_unaddressed(&self, attempt: &Attempt) -> Option<Vec<u8>> {
        let (accesses, mut state) = (&self.script.expected.unaddressed[..], self.diversions.borrow_mut());
        let is_due = |(access, _): &(&Unaddressed, _)| {
            access.is_store == attempt.stored.is_some() && reaches(attempt, access.space)
        };
        let due: Vec<_> = attempt.items.iter().filter_map(|item| state.next(item, accesses)).filter(is_due).collect();
        let Some((access, done)) = due.first() else {
            // In whole-wave mode a load is made in the lanes that are off too.
            let is_off = self.script.switches_lanes_on;
            let has_loads = || accesses.iter().any(|access| !access.is_store);
            return (is_off && attempt.stored.is_none() && self.is_forbidden(attempt) && has_loads())
                .then(|| vec![0; attempt.size]);
        };
        let offset = match attempt.stored {
            Some(stored) => fit(access, done, stored),
            None => done.iter().position(|is_done| !is_done),
        };
        if !self.is_forbidden(attempt) {
            offset?;
            state.decide(attempt.moment.instruction, self.guess(attempt, access)).then_some(())?;
        }
        if let (None, Some(stored)) = (offset, attempt.stored) {
            state.fault.get_or_insert_with(|| misfit(access, done, stored, attempt.moment));
        }
        let loaded = access.bytes.iter().cycle().skip(offset.unwrap_or(0)).take(attempt.size).copied().collect();
        let mut offsets = vec![offset.unwrap_or(0)];
        // With no address to tell them apart, llc may make one access for all the pieces that are equal.
        let is_equal = |&other: &usize| attempt.stored.is_none_or(|stored| fits(access, other, stored));
        let equal: Vec<usize> =
            vacancies(done, attempt.size).filter(|&other| other != offsets[0]).filter(is_equal).collect();
        let (question, guess) =
            if access.is_store { (MERGES_STORES | attempt.moment.instruction, false) } else { (MERGES_LOADS, true) };
        if !equal.is_empty() && state.decide(question, guess) {
            offsets.extend(equal);
        }
        for (access, done) in due {
            state.advance(access.item, done, &offsets, attempt.size);
        }
        Some(loaded)
    }

    /// Whether the IR would not allow it as an ordinary access.
    fn is_forbidden(&self, attempt: &Attempt) -> bool {
        let (Some(address), script) = (attempt.address, &self.script) else { return true };
        let footprint = &script.expected.footprint;
        match attempt.stored {
            _ if self.is_stack(address) => false,
            // A kernel may keep its allocas in LDS.
            _ if address.space != Space::Global => false,
            Some(_) => footprint.written.first_outside(address, attempt.size as u64).is_some(),
            None if address.offset < address::NULL_GUARD => !footprint.readable.contains(address),
            None => {
                address::in_map(address.offset) >= address::GLOBALS
                    && !self.is_known(attempt, address)
                    && !is_always_there(address, &script.stack)
            }
        }
    }

    fn is_stack(&self, Address { space, offset }: Address) -> bool {
        if self.script.has_segments { matches!(space, Space::Private(_)) } else { self.script.stack.contains(&offset) }
    }

    fn is_known(&self, attempt: &Attempt, address: Address) -> bool {
        let (script, size) = (&self.script, attempt.size as u64);
        script.expected.footprint.readable.overlaps(address, size) || script.globals.overlaps(address, size)
    }

    /// Whether a doubt is more likely to be the access that is due.
    fn guess(&self, attempt: &Attempt, due: &Unaddressed) -> bool {
        attempt.address.is_none_or(|address| match address.space {
            _ if self.is_stack(address) => due.space == 5,
            Space::Global => due.is_store,
            _ => due.is_store || !self.script.plain(false).overlaps(address, attempt.size as u64),
        })
    }
}

//! The asm's side of memory. Each access must lie in one of its own areas, or where the IR's footprint allows it.

use lanestep_bits::Bits;
use lanestep_interp::LaneValue;
use lanestep_machine::TouchKind;
use lanestep_machine::caller::Area;
use lanestep_target::{Platform, Space};
use lanestep_term::{Dynamic, Term, Value, give_up, path};
use rustc_hash::FxHashMap;

use super::rebase::Rebaser;
use crate::logic::{Flag, NEVER, all, settled};
use crate::memory::{Action, Event, Log, Place, Region, Span, Spans, Sum, UNPAIRED, World, address_bits};
use crate::unknowns::Kinds;

const OUTSIDE_FRAME: &str = "an access may leave the function's frame";
const BELOW_STACK: &str = "data may lie below the stack pointer";
const HOLE: &str = "a load may reach bytes that are not there";
const STRAY_STORE: &str = "a store may reach bytes that the IR leaves alone";

const STACK: Region = Region::Own(0);

pub(crate) struct Accesses {
    platform: &'static Platform,
    areas: Vec<Area>,
    pub log: Log,
    /// The caller is at work, which no rule binds.
    pub is_callers: bool,
    /// What each volatile or atomic store should be, and is.
    pub marked_stores: Vec<(LaneValue, Dynamic)>,
    /// Whether a barrier, or an access outside the frame, has depended on a condition.
    pub has_conditions: bool,
    rebaser: Rebaser,
    /// Conditions of accesses that the solver has looked at.
    conditions: FxHashMap<Term, Flag>,
    /// The present step's accesses to the stack.
    on_stack: Vec<Span>,
    /// The present step's atomic load, and what it found.
    update: Option<(Span, Dynamic)>,
}

impl Accesses {
    pub fn new(platform: &'static Platform, areas: Vec<Area>) -> Self {
        let (log, marked_stores, rebaser, conditions, on_stack) = Default::default();
        Self {
            platform,
            areas,
            log,
            is_callers: true,
            marked_stores,
            has_conditions: false,
            rebaser,
            conditions,
            on_stack,
            update: None,
        }
    }

    /// When an access is made. A GPU's range checks make conditions that the IR's own accesses often decide.
    fn condition(&mut self, world: &mut World, step_runs: Flag) -> Flag {
        let when = step_runs & path();
        if settled(path()).is_some() || !self.platform.has_waves {
            return when;
        }
        *self.conditions.entry(when.term()).or_insert_with(|| match () {
            () if world.question.rules_out(step_runs & !path()) => step_runs,
            () if world.question.rules_out(when) => NEVER,
            () => when,
        })
    }

    fn locate(
        &mut self,
        world: &mut World,
        step_runs: Flag,
        space: Space,
        address: Value<u64>,
        size: u64,
    ) -> Option<Span> {
        let when = Some(self.condition(world, step_runs)).filter(|when| settled(*when) != Some(false))?;
        let (question, width) = (&mut world.question, address_bits(self.platform, space));
        question.forbid(when & address.ne(address.zero_extend(width)), OUTSIDE_FRAME);
        let address = Dynamic::of(address, width);
        let kinds = question.unknowns.kinds_in(address.term());
        let is_meant = |area: &Area| match question.unknowns.kinds_in(area.origin.term()) {
            _ if area.space != space => false,
            Kinds::SHARED => true,
            origin => kinds.meets(origin),
        };
        let Some(number) = self.areas.iter().position(is_meant) else {
            let place = Place::new(Region::Outside(space), &address);
            self.has_conditions |= settled(when).is_none();
            let start = self.rebaser.rebase(when, place, &world.footprint.bases(place.region), question);
            return Some(Span { when, start, size });
        };
        let Area { origin, extent, .. } = &self.areas[number];
        let start =
            self.rebaser.rebase(when, Sum::of(&address).minus(origin).place(Region::Own(number)), &[None], question);
        let offset = start.address().cast::<i64>();
        if !self.is_callers {
            question.forbid(when & (offset.lt(extent.start) | offset.gt(extent.end - size as i64)), OUTSIDE_FRAME);
            self.on_stack.extend((start.region == STACK).then_some(Span { when, start, size }));
        }
        Some(Span { when, start, size })
    }

    pub fn load(
        &mut self,
        world: &mut World,
        step_runs: Flag,
        kind: TouchKind,
        space: Space,
        address: Value<u64>,
        size: u64,
    ) -> Value<u64> {
        let Some(span @ Span { when, start, .. }) = self.locate(world, step_runs, space, address, size) else {
            return Value::new(0);
        };
        if !matches!(kind, TouchKind::Load | TouchKind::Update) {
            give_up("it uses exclusive loads and stores");
        }
        if !start.bytes(size).all(|place| world.initial.has(place)) {
            let is_there = world.footprint.is_readable(when, start, size);
            world.question.forbid(when & !is_there, HOLE);
        }
        let bytes = Vec::from_iter(start.bytes(size).map(|place| {
            let byte = world.load(&self.log, when, place).bits;
            match next_event(world, when, place, kind) {
                Some(Action::Load(flipped)) => byte ^ flipped,
                Some(Action::Store(_)) => unpaired(byte),
                None => byte,
            }
        }));
        let value = Dynamic::of_bytes(&bytes);
        self.update = (kind == TouchKind::Update).then(|| (span, value.clone()));
        value.cast()
    }

    pub fn store(
        &mut self,
        world: &mut World,
        step_runs: Flag,
        kind: TouchKind,
        space: Space,
        address: Value<u64>,
        value: &Dynamic,
    ) {
        let (span, value) = match (kind, &self.update) {
            (TouchKind::Store, _) => {
                (self.locate(world, step_runs, space, address, (value.width() / 8).into()), value.clone())
            }
            // An exchange that fails is one that stores what was there, as it is in the IR.
            (TouchKind::Update, Some((span, old))) => (Some(*span), Dynamic::select(path(), value, old)),
            (TouchKind::FailedExchange, Some(_)) => return,
            _ => return give_up("it uses exclusive loads and stores"),
        };
        let Some(Span { when, start, size }) = span else { return };
        if matches!(start.region, Region::Outside(_)) {
            let is_allowed = all(start.bytes(size).map(|place| world.footprint.written.have(when, place)));
            world.question.forbid(when & !is_allowed, STRAY_STORE);
        }
        for (place, byte) in start.bytes(size).zip(value.bytes()) {
            match next_event(world, when, place, kind) {
                Some(Action::Store(expected)) => self.marked_stores.push((expected, byte.clone())),
                Some(Action::Load(_)) => unpaired(()),
                None => {}
            }
            let is_foreseen = settled(world.footprint.written.plainly_have(when, place)) == Some(true);
            self.log.store(when, place, byte.into(), is_foreseen);
        }
    }

    /// `floors` are the lowest safe addresses of the stack before the step, and after it.
    pub fn end_step(&mut self, world: &mut World, when: Flag, floors: Option<[Dynamic; 2]>) {
        self.update = None;
        let on_stack = std::mem::take(&mut self.on_stack);
        let Some(floors) = floors.filter(|[before, after]| before.term() != after.term() || !on_stack.is_empty())
        else {
            return;
        };
        let Area { origin, extent, .. } = &self.areas[0];
        let [before, after] = floors.map(|floor| Sum::of(&floor).minus(origin).place(STACK));
        let is_below = |place: Place, floor: Place| place.address().lt(&floor.address(), true);
        for Span { when, start, .. } in on_stack {
            world.question.forbid(when & is_below(start, before) & is_below(start, after), BELOW_STACK);
        }
        // A callee that pops its arguments rounds their size up.
        let top = Bits::from_i64(after.width, extent.end + 15);
        world.question.forbid(when & Dynamic::from(top).lt(&after.address(), true), OUTSIDE_FRAME);
        if settled(is_below(before, after)) != Some(false) {
            self.log.free_below(when, after);
        }
    }
}

fn unpaired<T>(stand_in: T) -> T {
    give_up(UNPAIRED);
    stand_in
}

/// Whether a byte is the frame's, is constant, or is accessed through one of the IR's own addresses.
fn is_plainly_ordinary(world: &World, when: Flag, place: Place) -> bool {
    let World { initial, footprint, .. } = world;
    let is_among = |spans: &Spans| settled(spans.plainly_have(when, place)) == Some(true);
    matches!(place.region, Region::Own(_)) || initial.is_constant(place) || is_among(&footprint.readable)
}

/// What the IR's volatile or atomic access does to a byte, if it has one there.
fn next_event(world: &mut World, when: Flag, place: Place, kind: TouchKind) -> Option<Action> {
    if !world.events.touch(place) {
        let may_be_one = world.events.are_present && !is_plainly_ordinary(world, when, place);
        return if kind == TouchKind::Update || may_be_one { unpaired(None) } else { None };
    }
    let fits = |event: &Event| event.is_update == (kind == TouchKind::Update) && settled(when) == Some(true);
    world.events.take(place).filter(fits).map_or_else(|| unpaired(None), |event| Some(event.action))
}

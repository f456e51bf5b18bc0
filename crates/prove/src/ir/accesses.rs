//! The IR's side of memory. Each access adds to the footprint, and to what may be taken for granted.

use lanestep_bits::Bits;
use lanestep_interp::{Access, LaneValue, Outside, Query};
use lanestep_target::{Scalar, Space, address};
use lanestep_term::{Dynamic, NoTerm, Term, Value, give_up};
use rustc_hash::FxHashMap;

use crate::Subject;
use crate::launch::Launch;
use crate::logic::{ALWAYS, Flag, settled};
use crate::memory::{Action, Event, Log, Place, READ_ONLY, Region, Span, Spans, Sum, UNPAIRED, World, address_bits};
use crate::unknowns::Kinds;

/// No lane's scratch is larger.
const SCRATCH_BYTES: u64 = 1 << 20;
/// An access is known to be rounded out to its alignment only up to a page.
const GREATEST_ALIGN: u64 = 4096;
const FIXED_ADDRESS: &str = "the IR uses a fixed address at which a run has no such memory";
/// A kernel's implicit arguments, its queue and its dispatch packet are no longer.
const LAUNCH_RECORD_BYTES: u64 = 256;

pub(super) struct Accesses<'a> {
    subject: &'a Subject<'a>,
    launch: &'a Launch,
    pub world: &'a mut World,
    log: Log,
    /// The address and the size of each.
    allocas: Vec<(Dynamic, u64)>,
    /// The pointer arguments, each with whether it is `noalias`.
    pointers: Vec<(Term, bool)>,
    plain: Spans,
    /// How many volatile or atomic accesses and fences there have been: so far, and before each plain access.
    pub epoch: usize,
    epochs: FxHashMap<Place, usize>,
    pub has_flat_access: bool,
    /// When the present step runs.
    when: Flag,
    steps: usize,
    is_marked: bool,
}

impl<'a> Accesses<'a> {
    pub fn new(subject: &'a Subject<'a>, launch: &'a Launch, world: &'a mut World) -> Self {
        let (log, allocas, pointers, plain) = Default::default();
        let mut accesses = Self {
            epochs: FxHashMap::default(),
            epoch: 0,
            subject,
            launch,
            world,
            log,
            allocas,
            pointers,
            plain,
            has_flat_access: false,
            when: ALWAYS,
            steps: 0,
            is_marked: false,
        };
        accesses.world.footprint.are_origins_sure = !subject.inspects_pointers;
        accesses.note_pointers();
        accesses
    }

    fn note_pointers(&mut self) {
        let (ir, has_segments) = (self.subject.ir, self.subject.target.platform().has_segments);
        let leaves = ir.argument_leaves().zip(ir.noalias_leaves()).zip(self.launch.arguments.iter().flatten());
        for (((scalar, limits), is_noalias), pointer) in leaves {
            let Scalar::Pointer { address_space, .. } = scalar else { continue };
            self.pointers.push((pointer.term(), is_noalias));
            if limits.dereferenceable > 0 && (!has_segments || matches!(address_space, 1 | 4)) {
                let (when, size) = (!pointer.is_zero() | !limits.or_null, limits.dereferenceable);
                let start = Place::new(Region::Outside(Space::Global), pointer);
                self.grant_valid(Span { when, start, size }, Space::Global);
                self.world.footprint.readable.add(Span { when, start, size });
            }
        }
    }

    pub fn begin_step(&mut self, when: Flag) {
        (self.when, self.is_marked) = (when, false);
        self.steps += 1;
    }

    pub fn undefined(&mut self, width: u32) -> Dynamic {
        self.world.question.unknowns.make("undef", width, Kinds::UNDEFINED | Kinds::PER_LANE)
    }

    /// Completes the footprint.
    pub fn finish(self) -> Result<Log, NoTerm> {
        let World { footprint, events, .. } = self.world;
        if events.are_present && self.plain.iter().flat_map(|it| it.start.bytes(it.size)).any(|at| events.touch(at)) {
            return Err(NoTerm(UNPAIRED));
        }
        footprint.close_gaps();
        let globals =
            self.subject.globals().map(|it| it.address..it.address + it.size.next_multiple_of(it.align.max(1)));
        let width = self.subject.target.platform().pointer_bits;
        let record = |start: u64| start..start + LAUNCH_RECORD_BYTES;
        let arguments = address::KERNEL_ARGUMENTS..record(self.subject.launch.implicit_arguments).end;
        let launch = [record(address::DISPATCH_PACKET), record(address::QUEUE), arguments];
        // A listing keeps its own addresses, and the linker's tables lie above the base.
        let own = |base: u64| self.subject.image.extents(base + READ_ONLY[0].start..base + READ_ONLY[0].end);
        let base = self.subject.target.platform().base;
        let own_data = own(0).into_iter().chain(if base == 0 { Vec::new() } else { own(base) });
        for range in globals.chain(own_data).chain(launch).filter(|range| range.end.checked_ilog2() < Some(width)) {
            let start = Place { region: Region::Outside(Space::Global), base: None, offset: range.start, width };
            footprint.readable.add(Span { when: ALWAYS, start, size: range.end - range.start });
        }
        Ok(self.log)
    }

    fn space(&mut self, access: &Access) -> Option<Space> {
        match access.address_space {
            _ if !self.subject.target.platform().has_segments => Some(Space::Global),
            0 => {
                self.has_flat_access = true;
                Some(Space::Global)
            }
            1 | 4 => Some(Space::Global),
            3 => Some(Space::Local(0)),
            5 if !self.subject.signature.convention.is_entry_point() => Some(Space::Private(0)),
            _ => None,
        }
    }

    fn locate(&mut self, access: &Access) -> Option<Span> {
        let (when, size) = (self.when & access.when, access.size);
        if self.world.question.unknowns.kinds_in(access.address.term()).meets(Kinds::ALLOCA) {
            return self.locate_in_alloca(when, access);
        }
        let Some(space) = self.space(access) else {
            give_up("it reaches an address space that has no terms");
            return None;
        };
        let sum = Sum::of(&access.address.resize(address_bits(self.subject.target.platform(), space), false));
        let origins = Vec::from_iter(self.pointers.iter().filter(|(pointer, _)| sum.added.contains(pointer)).copied());
        let span = Span { when, start: sum.place(Region::Outside(space)), size };
        self.grant_valid(span, space);
        let footprint = &mut self.world.footprint;
        if let (Some(base), [origin]) = (span.start.base, &origins[..]) {
            footprint.origins.insert(base, *origin);
        }
        footprint.accessed.add(span);
        footprint.readable.add(Span { size: size.next_multiple_of(access.align.clamp(1, GREATEST_ALIGN)), ..span });
        if !self.is_marked {
            self.note_plain(span);
        }
        Some(span)
    }

    /// Another thread may have its turn between two accesses, so they cannot be merged as the terms would.
    fn note_plain(&mut self, span: Span) {
        self.plain.add(span);
        if span.start.bytes(span.size).any(|at| *self.epochs.entry(at).or_insert(self.epoch) != self.epoch) {
            give_up("it accesses the same bytes on both sides of a fence, or of a volatile or atomic access");
        }
    }

    /// An access is undefined behaviour unless all its bytes are where memory can be.
    fn grant_valid(&mut self, Span { when, start, size }: Span, space: Space) {
        let target = self.subject.target;
        let (first, end) = match space {
            Space::Global => (address::NULL_GUARD, target.platform().address_limit),
            Space::Local(_) => (0, target.arch.shared_bytes(target)),
            _ => (0, SCRATCH_BYTES),
        };
        let address = start.address().cast::<u64>();
        let is_valid = end.checked_sub(size).map_or(false.into(), |last| address.ge(first) & address.le(last));
        if start.base.is_none() && settled(is_valid) == Some(false) {
            give_up(FIXED_ADDRESS);
        }
        self.world.question.grant(!when | is_valid);
    }

    fn locate_in_alloca(&mut self, when: Flag, access: &Access) -> Option<Span> {
        let sum = Sum::of(&access.address);
        let number = self.allocas.iter().position(|(address, _)| sum.added.contains(&address.term()));
        let start = number.map(|number| (sum.minus(&self.allocas[number].0).place(Region::Alloca(number)), number));
        let question = &mut self.world.question;
        let mut is_offset = |start: &Place| !question.unknowns.kinds_in(start.base_value().term()).meets(Kinds::ALLOCA);
        let Some((start, number)) = start.filter(|(start, _)| !self.is_marked && is_offset(start)) else {
            give_up("an access to an alloca is volatile, or is not plainly to one");
            return None;
        };
        let last = self.allocas[number].1.checked_sub(access.size);
        question.grant(!when | last.map_or(false.into(), |last| start.address().cast::<u64>().le(last)));
        Some(Span { when, start, size: access.size })
    }

    fn add_event(&mut self, when: Flag, place: Place, is_update: bool, action: Action) {
        if settled(when) != Some(true) {
            give_up(UNPAIRED);
        }
        self.world.events.add(place, Event { number: self.steps, is_update, action });
    }
}

impl Outside for Accesses<'_> {
    fn load(&mut self, access: &Access) -> Vec<LaneValue> {
        let Some(span @ Span { when, start, size }) = self.locate(access) else {
            return vec![Bits::zero(8).into(); access.size as usize];
        };
        if self.subject.target.platform().has_segments && access.address_space == 4 && !self.is_marked {
            self.world.footprint.invariant.add(span);
        }
        let mut bytes = Vec::from_iter(start.bytes(size).map(|place| self.world.load(&self.log, when, place)));
        for (place, byte) in start.bytes(size).zip(&mut bytes).filter(|_| self.is_marked).collect::<Vec<_>>() {
            let flipped = self.world.question.unknowns.make("changed", 8, Kinds::PER_LANE);
            byte.bits = &byte.bits ^ &flipped;
            self.add_event(when, place, false, Action::Load(flipped));
        }
        bytes
    }

    fn store(&mut self, access: &Access, bytes: Vec<Option<LaneValue>>) {
        let Some(span @ Span { when, start, size }) = self.locate(access) else { return };
        for (place, byte) in start.bytes(size).zip(bytes).filter_map(|(place, byte)| Some((place, byte?))) {
            if self.is_marked {
                let is_update = self.world.events.make_update(place, self.steps);
                self.add_event(when, place, is_update, Action::Store(byte.clone()));
            }
            if self.world.initial.is_constant(place) {
                give_up(FIXED_ADDRESS);
            }
            if matches!(place.region, Region::Outside(_)) {
                self.world.footprint.written.add(Span { start: place, size: 1, ..span });
            }
            self.log.store(when, place, byte, true);
        }
    }

    fn allocate(&mut self, size: u64, align: u64, width: u32) -> Dynamic {
        let address = self.world.question.unknowns.make("alloca", width, Kinds::ALLOCA | Kinds::PER_LANE);
        let (start, room) = (address.cast::<u64>(), Bits::signed_max(width).to_u64().saturating_sub(size));
        self.world.question.grant((start & (align.max(1) - 1)).eq(0) & start.le(room));
        self.allocas.push((address.clone(), size));
        address
    }

    fn choose(&mut self, width: u32) -> Dynamic {
        self.undefined(width)
    }

    fn mark(&mut self) {
        (self.is_marked, self.world.events.are_present) = (true, true);
        self.epoch += 1;
    }

    fn ask(&mut self, query: Query) -> Value<u64> {
        match query {
            Query::LocalId { axis } => self.launch.local_id[axis].cast(),
            Query::GroupId { axis } => self.launch.group_id[axis].cast(),
            Query::WaveSize => u64::from(self.subject.asm.wave_size()).into(),
            Query::ImplicitArguments => self.subject.launch.implicit_arguments.into(),
        }
    }
}

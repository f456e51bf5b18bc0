//! A function whose body is not run.
//!
//! It sees all the memory that its attributes let it, and a hostile one overwrites all that they let it. The new
//! bytes are not chosen at the call. The memory forgets what it held, and each value is chosen by its type when the
//! function next loads it, and is then added to the call's record, for the asm's callee to store.

use lanestep_bits::Bits;
use lanestep_ir::Use;
use lanestep_target::{Address, Scalar, Space};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::memory::{Area, Line, Place, decode};
use super::objects::Object;
use super::{Bytes, Context, World};
use crate::events::Reach;
use crate::prepare::{Passing, Promises};
use crate::{CallSite, Ending, EventKind, ExternalCall, Lane, Limits, SharedAlloca, Stop, Store};

/// Work-items take this many lists of supplied values in turn, each this long.
pub(super) const SUPPLY_LISTS: u32 = 4;
pub(super) const SUPPLY_LIST_BYTES: u64 = 1 << 24;

/// What the calls so far mean for the rest of the run.
#[derive(Default)]
pub(super) struct Callees {
    /// The last call that overwrote all the memory that is not private.
    last_writer: Option<usize>,
    /// The last call that may have written anything.
    last_effect: Option<usize>,
    /// For each call, where the next value that it supplies is.
    pub supply: Vec<Address>,
    /// For each work-item, the allocas that a callee may have kept a pointer to.
    escaped: FxHashMap<u32, Vec<u32>>,
    /// The latest call that writes nothing, by a hash of its callee and arguments, and `last_effect` at that time.
    repeatable: FxHashMap<u64, (usize, Option<usize>)>,
    /// What each comment without side effects gave a work-item, by its address and inputs.
    pub comments: FxHashMap<(u32, u64, Vec<u64>), Vec<u32>>,
}

impl World<'_> {
    /// The call whose stores a place holds if the function has not touched it since.
    #[inline]
    pub(super) fn writer_of(&self, place: Place) -> Option<usize> {
        match place.area {
            Area::Frame(alloca) => self.allocas[alloca as usize].writer,
            _ if place.is_invariant || self.calls.is_empty() => None,
            _ => {
                let own = place.owner.and_then(|owner| self.object(owner.id)?.writer);
                own.max(self.callees.last_writer.filter(|_| !place.owner.is_some_and(|owner| owner.is_private)))
            }
        }
    }

    /// Chooses what a call left in a place.
    pub(super) fn left_by(&mut self, call: usize, place: Place, scalar: Scalar, limits: &Limits) -> Bytes {
        let bytes = self.supplied_by(call, scalar, limits);
        let call = &mut self.calls[call];
        match place.area {
            Area::Outside(space) => call.writes.push((Address::new(space, place.offset), bytes.clone())),
            Area::Frame(id) => {
                let shared = call.allocas.iter_mut().find(|alloca| alloca.id == id);
                shared.into_iter().for_each(|alloca| alloca.writes.push((place.offset, bytes.clone())));
            }
        }
        bytes
    }

    fn supplied_by(&mut self, call: usize, scalar: Scalar, limits: &Limits) -> Bytes {
        let mut next = self.callees.supply[call];
        let bytes = self.supplied(&mut next, scalar, limits);
        self.callees.supply[call] = next;
        bytes
    }

    /// Takes the next value of a list in [`Space::Supplied`].
    pub(super) fn supplied(&mut self, next: &mut Address, scalar: Scalar, limits: &Limits) -> Bytes {
        let mut bytes: Bytes = smallvec![0; scalar.bits().div_ceil(8) as usize];
        self.host.read(*next, scalar, limits, &mut bytes);
        *next = next.plus(bytes.len() as u64);
        bytes
    }
}

impl Context<'_, '_> {
    /// Makes the call that `call` names, whose arguments are the context's operands, and gives its result.
    pub(super) fn call_outside(&mut self, mut call: ExternalCall, promises: &Promises) -> Result<Vec<Lane>, Stop> {
        let site = &self.world.program.notes.call_sites[call.site];
        self.world.is_individual = true;
        self.world.hidden.greater_or_equal = None;
        let error_slot = self.pass_arguments(site, &mut call.arguments)?;
        // Work-items take turns here and run together in the asm, so only one alone can share memory with a callee.
        if self.world.is_alone {
            call.reach = self.reach(site);
            let is_seen = |line: &&Line| self.world.is_outside(line) && call.reach.over(line.owner).is_any();
            call.visible = self.world.memory.stores(self.world.memory.lines.iter().filter(is_seen));
            self.charge(self.world.memory.lines.len() as u64 / 16)?;
        }
        call.float_mode = self.world.hidden.float_mode;
        call.allocas = self.share_allocas(site, &call.visible);
        let shown = call.allocas.iter().map(|alloca| alloca.visible.len() + alloca.size as usize / 256);
        self.charge((call.arguments.len() + call.visible.len() / 8 + shown.sum::<usize>() / 8) as u64)?;

        let (index, overall) = (self.world.calls.len(), site.effects.overall());
        let repeated = if overall.writes { None } else { self.repeated(&call, overall) };
        let is_repeat = repeated.is_some_and(|earlier| self.world.calls[earlier].item == call.item);
        call.may_be_dropped = !overall.writes && (site.always_returns || is_repeat);
        call.may_be_moved = !overall.is_any() && !site.never_returns;
        let list = if site.is_result_uniform { 0 } else { call.item % SUPPLY_LISTS };
        let supply = Address::new(Space::Supplied(call.ordinal + 1), u64::from(list) * SUPPLY_LIST_BYTES);
        self.world.callees.supply.push(supply);
        let error = error_slot.map(|(_, scalar)| scalar);
        call.result = match repeated {
            Some(earlier) => self.world.calls[earlier].result.clone(),
            None => self.choose_result(&call, promises, error),
        };
        if overall.writes {
            self.world.callees.last_effect = Some(index);
        }
        self.overwrite(&mut call, index);
        let mut result: Vec<Lane> = call.result.iter().cloned().map(Lane::from).collect();
        if !call.may_be_dropped && !call.may_be_moved {
            self.note_event(EventKind::Call(index));
        }
        self.world.journal.last_call = self.world.journal.events.len();
        self.world.calls.push(call);
        if site.never_returns {
            return Err(self.end_run(Ending::Call));
        }
        if let Some(((place, _), error)) = error_slot.and_then(|slot| Some((slot, result.pop()?))) {
            self.write(place, &error)?;
        }
        if let ([pointer], &[scalar @ Scalar::Pointer { .. }]) = (&mut result[..], &promises.leaves[..]) {
            pointer.doubt = self.world.add_object(Object { is_private: site.is_result_private, ..Object::default() });
            self.note_dereferenceable(pointer, scalar, &promises.limits, 0);
        }
        Ok(site.returned.map_or(result, |at| self.operand(at).to_vec()))
    }

    /// Lists the leaves that the callee is given, and finds the slot of a `swifterror` argument.
    fn pass_arguments(&mut self, site: &CallSite, leaves: &mut Vec<Lane>) -> Result<Option<(Place, Scalar)>, Stop> {
        let mut error_slot = None;
        for (at, passing) in site.passing.iter().enumerate() {
            match (*passing, self.operand(at)) {
                (Passing::Copied { size, space, align }, [pointer]) => {
                    self.charge_for_bytes(size)?;
                    let place = self.locate(pointer, space, size, align)?;
                    for at in 0..size {
                        leaves.push(self.read(place.plus(at), Scalar::Int(8), Limits::NONE)?);
                    }
                }
                (Passing::Error, [pointer]) => {
                    let scalar = Scalar::Pointer { address_space: 0, bits: pointer.width() };
                    let place = self.locate(pointer, 0, (pointer.width() / 8).into(), 1)?;
                    leaves.push(self.read(place, scalar, Limits::NONE)?);
                    error_slot = Some((place, scalar));
                }
                (_, lanes) => leaves.extend_from_slice(lanes),
            }
        }
        Ok(error_slot)
    }

    /// Each pointer that is passed, with what the callee may do through it, and whether it may keep it.
    fn pointers_passed(&self, site: &CallSite) -> Vec<(Lane, Use, bool)> {
        let mut pointers = Vec::new();
        for (at, passing) in site.passing.iter().enumerate() {
            if let Passing::Value { access, is_captured } = *passing {
                pointers.extend(self.operand(at).iter().map(|lane| (lane.clone(), access, is_captured)));
            }
        }
        pointers
    }

    fn reach(&mut self, site: &CallSite) -> Reach {
        let kept = self.world.objects.iter().enumerate().filter(|(_, object)| object.is_private && object.has_escaped);
        let id = |index: usize| (self.world.program.globals.count() + index) as u32;
        let mut given: Vec<(u32, Use)> = kept.map(|(index, _)| (id(index), site.effects.other)).collect();
        for (pointer, access, is_captured) in self.pointers_passed(site) {
            let Some(owner) = self.world.owner_of(&pointer) else { continue };
            match self.world.object_mut(owner.id) {
                Some(object) => {
                    object.has_escaped |= is_captured;
                    given.push((owner.id, access));
                }
                // A global has no record of its last writer.
                None => given.push((owner.id, Use { reads: access.is_any(), writes: false })),
            }
        }
        Reach { anywhere: site.effects.other, given }
    }

    /// The allocas that are passed, that have escaped before, or whose address is in memory that the callee sees.
    fn share_allocas(&mut self, site: &CallSite, visible: &[Store]) -> Vec<SharedAlloca> {
        let pointed_at = |stores: &[Store]| Vec::from_iter(stores.iter().filter_map(|it| Some(it.value.alloca()?.0)));
        let mut escaped = self.world.callees.escaped.remove(&self.item).unwrap_or_default();
        escaped.extend(pointed_at(visible));
        escaped.retain(|&id| self.world.allocas[id as usize].is_live);
        let other = if site.is_tail { Use::NONE } else { site.effects.other };
        let mut pending: Vec<(u32, Use)> = escaped.iter().map(|&id| (id, other)).collect();
        for (pointer, access, is_captured) in self.pointers_passed(site) {
            let Some((id, _)) = pointer.alloca() else { continue };
            // Only a restored stack is a guess at an alloca's end, and this use disproves it.
            let alloca = &mut self.world.allocas[id as usize];
            alloca.is_live |= alloca.is_dynamic;
            escaped.extend(is_captured.then_some(id));
            pending.push((id, access));
        }
        let (mut shared, is_hostile): (Vec<SharedAlloca>, _) = (Vec::new(), self.world.host.is_hostile());
        while let Some((id, access)) = pending.pop() {
            let (alloca, memory) = (&self.world.allocas[id as usize], &self.world.memory);
            if !alloca.is_live || !access.is_any() || shared.iter().any(|known| known.id == id) {
                continue;
            }
            let lines = memory.alloca_lines[id as usize].iter().map(|&line| &memory.lines[line]);
            let visible = if access.reads { memory.stores(lines) } else { Vec::new() };
            pending.extend(pointed_at(&visible).into_iter().map(|inner| (inner, other)));
            let (line, size, align) = (alloca.line, alloca.size, alloca.align);
            let is_overwritten = is_hostile && access.writes && site.is_unknown;
            shared.push(SharedAlloca { id, line, size, align, visible, is_overwritten, writes: Vec::new() });
        }
        escaped.sort_unstable();
        escaped.dedup();
        self.world.callees.escaped.insert(self.item, escaped);
        shared
    }

    /// An earlier call that saw all that this one sees, and so gave the same result.
    fn repeated(&mut self, call: &ExternalCall, overall: Use) -> Option<usize> {
        let key = call.arguments.iter().fold(call.address, |key, lane| key.wrapping_mul(0x9e37_79b9) ^ lane.to_u64());
        let World { callees, calls, .. } = self.world;
        let state = callees.last_effect.filter(|_| overall.reads);
        let (index, earlier_state) = callees.repeatable.insert(key, (calls.len(), state))?;
        let seen = |call: &'_ ExternalCall| {
            let stores = call.visible.iter().chain(call.allocas.iter().flat_map(|alloca| &alloca.visible));
            Vec::from_iter(stores.map(|store| (store.address, store.value.bits().clone())))
        };
        let (earlier, arguments) = (&calls[index], || call.arguments.iter().map(Lane::bits));
        let is_alike = earlier.address == call.address && earlier.arguments.iter().map(Lane::bits).eq(arguments());
        (is_alike && earlier_state == state && seen(earlier) == seen(call)).then_some(index)
    }

    fn choose_result(&mut self, call: &ExternalCall, promises: &Promises, error: Option<Scalar>) -> Vec<Bits> {
        let leaves: Vec<Scalar> = promises.leaves.iter().copied().chain(error).collect();
        if !self.world.host.is_hostile() {
            return self.world.host.call(call, &leaves);
        }
        let (index, big_endian) = (self.world.calls.len(), self.world.program.big_endian);
        let choose = |(at, &scalar): (usize, &Scalar)| {
            let limits = if at < promises.leaves.len() { &promises.limits } else { Limits::NONE };
            decode(&self.world.supplied_by(index, scalar, limits), big_endian).trunc(scalar.bits())
        };
        leaves.iter().enumerate().map(choose).collect()
    }

    fn overwrite(&mut self, call: &mut ExternalCall, index: usize) {
        let world = &mut *self.world;
        for alloca in call.allocas.iter().filter(|alloca| alloca.is_overwritten) {
            world.renew_alloca(alloca.id, Some(index));
        }
        if !world.host.is_hostile() || !world.program.notes.call_sites[call.site].is_unknown {
            return;
        }
        if call.reach.anywhere.writes {
            world.callees.last_writer = Some(index);
        }
        for &(id, _) in call.reach.given.iter().filter(|(_, access)| access.writes) {
            world.object_mut(id).into_iter().for_each(|object| object.writer = Some(index));
        }
        let mut overwritten = Vec::new();
        for number in 0..world.memory.lines.len() {
            let line = &world.memory.lines[number];
            if matches!(line.key.0, Area::Outside(_)) && !line.is_invariant && call.reach.over(line.owner).writes {
                overwritten.extend(line.spans(line.present));
                world.memory.lines[number].forget();
            }
        }
        call.overwritten = overwritten.into_iter().collect();
    }
}

//! Runs inline asm that has instructions, on the executor.
//!
//! The executor needs exact bits, so the template runs several times, with other choices for all that is open: the
//! free bits of its inputs, the registers that it is not given, and the addresses of its code and of allocas. What
//! comes out differently is open too. Memory is handed over as it is needed: a run that loads something new is started
//! again.

use lanestep_bits::Bits;
use lanestep_target::address::{FUNCTIONS, NULL_GUARD, PRIVATE_FRAME, STACK_BOTTOM, STACK_TOP};
use lanestep_target::inline_asm::{Access, Binding, Direction, End, Flaw, Operand, Start, Template, Words};
use lanestep_target::{Address, Scalar, Space};
use rustc_hash::FxHashSet;

use super::comment::expect_uniform;
use super::thread::Thread;
use super::{Context, Place, World, decode, encode};
use crate::ops::inline_asm::{InlineAsm, pack, unpack};
use crate::prepare::Step;
use crate::value::Doubt;
use crate::{Ending, Lane, Limits, Stop, StopKind};

/// Each alloca among the inputs is shown in a window of its own, above the bottom of the stack.
const WINDOW: u64 = 1 << 24;
const WINDOWS: usize = 6;
/// An address this near to a pointer among the inputs is taken to come from it.
const NEAR: u64 = 4096;
const GLOBAL: u32 = 1;

/// One execution, by the work-items of a wave that reach it together.
struct Execution<'e, 'a> {
    asm: &'e InlineAsm,
    template: &'e dyn Template,
    step: &'e Step,
    threads: Vec<&'e Thread<'a>>,
    /// What has been loaded from the IR's memory, at its address in the first variant.
    loaded: Vec<(Address, Lane)>,
    big_endian: bool,
    has_segments: bool,
}

impl<'a> World<'a> {
    pub(super) fn run_template(
        &mut self,
        asm: &InlineAsm,
        template: &dyn Template,
        step: &Step,
        wave: &[Thread<'a>],
        members: &[usize],
    ) -> Result<Vec<Vec<Lane>>, Stop> {
        let threads: Vec<&Thread> = members.iter().map(|&at| &wave[at]).collect();
        expect_uniform(asm, template.bindings(), step, &threads)?;
        self.hidden.greater_or_equal = None;
        let (big_endian, has_segments) = (self.program.big_endian, self.program.platform.has_segments);
        let mut execution = Execution { asm, template, step, threads, loaded: Vec::new(), big_endian, has_segments };
        if execution.threads.iter().any(|thread| execution.allocas(thread).len() > WINDOWS) {
            return Err(Stop::unsupported(format!("inline asm that is given more than {WINDOWS} allocas")));
        }
        let first = loop {
            let end = execution.run(self, 0, None)?;
            if !execution.load_more(self, &end)? {
                break end;
            }
        };
        execution.expect_sound(self, &first)?;
        for sharing in 0..template.sharings() {
            let other = execution.run(self, 0, Some(sharing))?;
            if other.accesses != first.accesses || other.outputs != first.outputs && execution.is_exact(self, &first)? {
                return Err(Stop::unsupported("inline asm that writes an output without `&` before it reads an input"));
            }
        }
        let others = execution.variants(self, &first)?;
        execution.store(self, &first, &others)?;
        Ok((0..members.len()).map(|member| execution.result(member, &first, &others)).collect())
    }
}

/// One of the values that a lane allows, or at least one with its known bits.
fn settle(lane: &Lane, variant: usize) -> Bits {
    let free = lane.free_bits();
    let flips = [Bits::zero(lane.width()), free.clone(), free.xor(&free.lshr(1)).and(&free)];
    lane.xor(&flips[variant])
}

/// Where window number `window` of the first variant is in another.
fn shifted(window: u64, variant: usize) -> u64 {
    (window + variant as u64 - 1) % WINDOWS as u64 + 1
}

impl<'a> Execution<'_, 'a> {
    fn inputs<'t>(&self, thread: &'t Thread) -> impl Iterator<Item = &'t Lane> {
        self.step.operands.iter().flat_map(|slot| &thread.frame().registers[slot.range()])
    }

    fn allocas<'t>(&self, thread: &'t Thread) -> Vec<&'t Lane> {
        let mut seen = FxHashSet::default();
        self.inputs(thread).filter(|lane| lane.alloca().is_some_and(|(id, _)| seen.insert(id))).collect()
    }

    fn words(&self, thread: &Thread, variant: usize) -> Words {
        let allocas = self.allocas(thread);
        let shown = |lane: &Lane| {
            let id = lane.alloca().map(|(id, _)| id);
            let Some(at) = allocas.iter().position(|other| other.alloca().map(|(id, _)| id) == id) else {
                return lane.clone();
            };
            lane.add(&Bits::from_u64(lane.width(), shifted(at as u64 + 1, variant) * WINDOW)).into()
        };
        let words = |(operand, binding): (&Operand, &Option<Binding>)| {
            let (Direction::Input { argument, .. }, Some(binding)) = (operand.direction, *binding) else {
                return Vec::new();
            };
            let leaves: Vec<Lane> =
                thread.frame().registers[self.step.operands[argument].range()].iter().map(shown).collect();
            pack(&leaves, binding).iter().map(|word| settle(word, variant).to_u64() as u32).collect()
        };
        self.asm.statement.operands.iter().zip(self.template.bindings()).map(words).collect()
    }

    /// The number of the window that an address is in.
    fn window(&self, address: Address) -> Option<u64> {
        let is_stack = matches!(address.space, Space::Private(_)) || !self.has_segments;
        let window = address.offset.checked_sub(STACK_BOTTOM)? / WINDOW;
        (is_stack && (1..=WINDOWS as u64).contains(&window)).then_some(window)
    }

    fn in_variant(&self, address: Address, variant: usize) -> Address {
        self.window(address)
            .map_or(address, |it| address.plus((shifted(it, variant) * WINDOW).wrapping_sub(it * WINDOW)))
    }

    /// The accesses other than to the template's own data and stack.
    fn accesses<'e>(&self, end: &'e End) -> impl Iterator<Item = &'e Access> {
        end.accesses.iter().filter(|&&Access { address, .. }| match address.space {
            _ if self.window(address).is_some() => true,
            Space::Global => {
                ![NULL_GUARD..FUNCTIONS, STACK_BOTTOM..STACK_TOP].iter().any(|it| it.contains(&address.offset))
            }
            Space::Private(_) => address.offset < PRIVATE_FRAME,
            _ => true,
        })
    }

    fn run(&self, world: &mut World, variant: usize, sharing: Option<usize>) -> Result<End, Stop> {
        let lanes: Vec<_> = self.threads.iter().map(|thread| (thread.lane, self.words(thread, variant))).collect();
        let piece = |(address, value): &(Address, Lane)| {
            (self.in_variant(*address, variant), encode(&settle(value, variant), self.big_endian).to_vec())
        };
        let memory: Vec<_> = self.loaded.iter().map(piece).collect();
        let end = self.template.run(&Start { variant, sharing, lanes: &lanes, memory: &memory });
        world.count_step((end.steps + memory.len() as u64 / 8) * lanes.len() as u64 / Start::VARIANTS as u64)?;
        Ok(end)
    }

    /// Does something to the bytes of an access, in the IR's memory.
    fn at<T>(
        &self,
        world: &mut World<'a>,
        access: &Access,
        align: u64,
        act: impl FnOnce(&mut Context, Place) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let thread = self.threads.iter().find(|thread| thread.lane == access.lane).unwrap_or(&self.threads[0]);
        let offset = access.address.offset;
        let (doubt, offset) = match self.window(access.address) {
            Some(window) => {
                let alloca = self.allocas(thread).get(window as usize - 1).map(|alloca| alloca.doubt.clone());
                (alloca.unwrap_or(Doubt::Poison), offset - window * WINDOW)
            }
            None => {
                let is_near =
                    |lane: &&Lane| matches!(lane.doubt, Doubt::Global(_)) && lane.to_u64().abs_diff(offset) < NEAR;
                let nearest = self.inputs(thread).filter(is_near).min_by_key(|lane| offset.wrapping_sub(lane.to_u64()));
                (nearest.map_or(Doubt::None, |lane| lane.doubt.clone()), offset)
            }
        };
        let space = match access.address.space {
            Space::Region => 2,
            Space::Local(_) => 3,
            Space::Private(_) => 5,
            _ => GLOBAL,
        };
        let mut unused = Vec::new();
        let mut cx = thread.context(self.step, world, &mut unused);
        cx.is_atomic = access.loads && !access.stored.is_empty();
        let place = cx.locate(&Lane::new(Bits::from_u64(64, offset), doubt), space, access.size.into(), align);
        place.and_then(|place| act(&mut cx, place)).map_err(|stop| stop.by(thread.item))
    }

    /// Hands over what the first step that loads anything new needs, and says whether there was one.
    fn load_more(&mut self, world: &mut World<'a>, end: &End) -> Result<bool, Stop> {
        let bytes = |address: Address, size: u32| (0..size.into()).map(move |at| address.plus(at));
        let mut known: FxHashSet<_> = self.loaded.iter().flat_map(|(at, lane)| bytes(*at, lane.width() / 8)).collect();
        let (mut step, mut new) = (None, Vec::new());
        for access in self.accesses(end) {
            if step.is_some_and(|step| step != access.step) {
                break;
            }
            let is_new = bytes(access.address, access.size).fold(false, |any, byte| known.insert(byte) | any);
            if is_new && access.loads {
                let size = 1 << access.size.trailing_zeros().min(2);
                for offset in (0..access.size.into()).step_by(size as usize) {
                    let read = |cx: &mut Context, place: Place| {
                        cx.read(place.plus(offset), Scalar::Int(8 * size), Limits::NONE)
                    };
                    new.push((access.address.plus(offset), self.at(world, access, 1, read)?));
                }
                step = Some(access.step);
            }
        }
        self.loaded.extend(new);
        Ok(step.is_some())
    }

    fn expect_sound(&self, world: &mut World<'a>, end: &End) -> Result<(), Stop> {
        Err(match &end.flaw {
            None => return Ok(()),
            Some(Flaw::Misaligned) => {
                for access in self.accesses(end) {
                    self.at(world, access, 1 << access.size.trailing_zeros().min(4), |_, _| Ok(()))?;
                }
                Stop::undefined("misaligned access in inline asm")
            }
            Some(Flaw::Traps) => self.threads[0].context(self.step, world, &mut Vec::new()).end_run(Ending::Trap),
            Some(Flaw::Faults) => Stop::undefined("inline asm faults"),
            Some(Flaw::ReadsJunk) => Stop::ambiguous("inline asm uses a register that it is not given"),
            Some(Flaw::TooLong) => Stop::new(StopKind::Limit, "limit on the steps of inline asm"),
            Some(Flaw::Unsupported(construct)) => Stop::unsupported(construct.clone()),
        })
    }

    /// The runs of the other variants, which must make the same accesses.
    fn variants(&self, world: &mut World, first: &End) -> Result<Vec<End>, Stop> {
        let run = |variant| {
            let end = self.run(world, variant, None)?;
            let expected =
                self.accesses(first).map(|it| (self.in_variant(it.address, variant), it.size, it.stored.len()));
            let is_alike = expected.eq(self.accesses(&end).map(|it| (it.address, it.size, it.stored.len())));
            (is_alike && end.flaw.is_none())
                .then_some(end)
                .ok_or(Stop::ambiguous("a value that is left open steers inline asm"))
        };
        (1..Start::VARIANTS).map(run).collect()
    }

    fn is_exact(&self, world: &mut World, first: &End) -> Result<bool, Stop> {
        Ok(self.variants(world, first)?.iter().all(|other| other.outputs == first.outputs))
    }

    fn store(&self, world: &mut World<'a>, first: &End, others: &[End]) -> Result<(), Stop> {
        let others: Vec<Vec<&Access>> = others.iter().map(|other| self.accesses(other).collect()).collect();
        for (number, access) in self.accesses(first).enumerate().filter(|(_, access)| !access.stored.is_empty()) {
            let is_exact = others.iter().all(|other| other[number].stored == access.stored);
            let value =
                if is_exact { decode(&access.stored, self.big_endian).into() } else { Lane::any(8 * access.size) };
            self.at(world, access, 1, |cx, place| cx.write(place, &value))?;
        }
        Ok(())
    }

    fn result(&self, member: usize, first: &End, others: &[End]) -> Vec<Lane> {
        let mut result = Vec::new();
        for (index, operand) in self.asm.outputs() {
            let Some(binding) = self.template.bindings()[index] else { continue };
            let leaves = |end: &End| unpack(&end.outputs[member][index], operand, binding);
            let others: Vec<_> = others.iter().map(leaves).collect();
            for (at, leaf) in leaves(first).into_iter().enumerate() {
                result.push(if others.iter().all(|other| other[at] == leaf) { leaf } else { Lane::any(leaf.width()) });
            }
        }
        result
    }
}

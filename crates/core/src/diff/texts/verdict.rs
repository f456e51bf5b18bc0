//! Holds the new asm's run against the old one's.

use std::{cell::OnceCell, collections::BTreeSet, rc::Rc};

use lanestep_bits::{Bits, FloatFormat};
use lanestep_data::build;
use lanestep_machine::{Access, CallEvent, Effect, Executor, Kind, Problem, Stop, Touch};
use lanestep_target::graphics::Output;
use lanestep_target::{Address, Scalar, Space, Spans, address};

use super::inputs::Trial;
use super::objects::Place;
use super::ordering;
use super::outside::{Outside, Run, Side, Stores};
use crate::check::endless_after;
use crate::diff::{Difference, Outcome};
use crate::start::numbers::Style;
use crate::start::values;

/// Bytes between two accesses that are this near are taken to be there.
const ONE_OBJECT: u64 = 4096;
/// How far a run is traced to see where its NaNs come from.
const TRACED_STEPS: usize = 20_000;

pub(super) struct Finding {
    pub outcome: Outcome,
    pub reason: String,
    pub difference: Option<Difference>,
    pub item: u32,
}

impl Finding {
    fn doubt(reason: impl Into<String>) -> Self {
        Self { outcome: Outcome::Undecided, reason: reason.into(), difference: None, item: 0 }
    }

    fn different(place: String, [old, new]: [String; 2]) -> Self {
        let reason = format!("{place} differs");
        Self { outcome: Outcome::Different, reason, difference: Some(build!(Difference { place, old, new })), item: 0 }
    }
}

type Judged = Result<(), Finding>;

struct Pair<'a> {
    sides: &'a [Side<'a>; 2],
    trial: &'a Rc<Trial>,
    runs: [&'a Run; 2],
    machines: [&'a dyn Executor; 2],
    outsides: [&'a Outside; 2],
    /// The NaNs that each side's arithmetic made, with their widths.
    nans: OnceCell<[BTreeSet<(u8, u64)>; 2]>,
}

/// The old run is one that a right function could make.
pub(super) fn between<'a>(sides: &'a [Side<'a>; 2], trial: &'a Rc<Trial>, runs: [&'a Run; 2]) -> Option<Finding> {
    let exact = judge(sides, trial, runs).err().map(|found| unpaired_global(sides, runs).unwrap_or(found));
    let estimates = runs.iter().flat_map(|run| &run.machine).any(|machine| machine.world().estimates.were_used);
    let follows = |skew: i8| {
        let [old, new] = [0, 1].map(|side| sides[side].run(trial, runs[0].patience(), skew));
        old.unfit(sides[0].runnable).is_none() && judge(sides, trial, [&old, &new]).is_err()
    };
    let reason = "the sides agree only if approximate instructions round correctly";
    exact.or_else(|| (estimates && follows(1) && follows(-1)).then(|| Finding::doubt(reason)))
}

/// A global that only one text has by its name starts with another value there, and explains any difference.
fn unpaired_global(sides: &[Side<'_>; 2], runs: [&Run; 2]) -> Option<Finding> {
    (0..2).find_map(|side| {
        let (own, other) = (&sides[side].objects, &sides[1 - side].objects);
        let touched = runs[side].outside()?.accesses.iter().map(|(_, touch)| touch.address);
        touched.filter(|address| !own.is_constant(*address)).find_map(|address| match own.place(address) {
            Place::In(name, _) if !other.has(&name) => {
                Some(Finding::doubt(format!("only the {} asm has a global {name}", sides[side].name)))
            }
            _ => None,
        })
    })
}

fn judge<'a>(sides: &'a [Side<'a>; 2], trial: &'a Rc<Trial>, runs: [&'a Run; 2]) -> Judged {
    ending(sides, runs)?;
    let (Some(old), Some(new)) =
        (runs[0].machine.as_deref().zip(runs[0].outside()), runs[1].machine.as_deref().zip(runs[1].outside()))
    else {
        return Err(Finding::doubt("the asm cannot be started"));
    };
    let pair = Pair { sides, trial, runs, machines: [old.0, new.0], outsides: [old.1, new.1], nans: OnceCell::new() };
    pair.calls()?;
    pair.results()?;
    pair.outputs()?;
    pair.stores([0, 1].map(|side| pair.outsides[side].stores(&pair.machines[side].world().memory)).each_ref(), "")?;
    pair.loads()?;
    ordering::changed_order(sides, pair.outsides).map_or(Ok(()), |reason| Err(Finding::doubt(reason)))
}

fn ending(sides: &[Side<'_>; 2], [old, new]: [&Run; 2]) -> Judged {
    let describe = |run: &Run| if run.traps() { "traps" } else { "ends" }.to_owned();
    let breach = new.machine.as_ref().and_then(|machine| machine.world().first_breach()?.rule);
    match (new.unfit(sides[1].runnable), &new.stop) {
        (Some(why), _) if breach.is_some_and(|rule| rule.starts_with("misaligned")) => Err(Finding::doubt(format!(
            "only the new asm {why}; `align` on the declaration's pointers may rule that out"
        ))),
        (Some(why), Stop::Failed(stop)) if stop.problem != Problem::Fault => {
            Err(Finding::doubt(format!("the new asm {why}")))
        }
        (Some(why), _) if new.is_too_long() && new.steps() < endless_after(old.steps()) => {
            Err(Finding::doubt(format!("the new asm {why}")))
        }
        (Some(why), _) => Err(Finding::different("the run".to_owned(), [describe(old), why])),
        (None, _) if old.traps() != new.traps() => {
            Err(Finding::different("the run".to_owned(), [old, new].map(describe)))
        }
        (None, _) => Ok(()),
    }
}

impl Pair<'_> {
    fn calls(&self) -> Judged {
        let calls = self.machines.map(|machine| &machine.world().calls);
        for index in 0..calls[0].len().max(calls[1].len()) {
            let both = calls.map(|calls| calls.get(index));
            let callees = both.map(|call| call.map_or("no call".to_owned(), |call| format!("@{}", call.callee)));
            let [Some(old), Some(new)] = both else {
                return Err(Finding::different(format!("call {}", index + 1), callees));
            };
            if callees[0] != callees[1] {
                return Err(Finding::different(format!("call {}", index + 1), callees));
            } else if old.item != new.item {
                return Err(Finding::doubt("the work-items make their calls in another order"));
            }
            self.call([old, new]).map_err(|found| Finding { item: old.item, ..found })?;
            let shown = self.outsides.map(|outside| outside.shown.get(index));
            let [Some(old_stores), Some(new_stores)] = shown else { continue };
            self.stores([old_stores, new_stores], &format!(" at the call of @{}", old.callee))?;
        }
        Ok(())
    }

    fn call(&self, calls: [&CallEvent; 2]) -> Judged {
        let (callee, symbols) = (&calls[0].callee, &self.sides[0].runnable.program.layout().symbols);
        let Some(signature) = symbols.find(callee).and_then(|symbol| symbol.signature.as_ref()) else {
            return Err(Finding::doubt(format!("{callee} is called, and not declared")));
        };
        let is_in_frame = |call: &CallEvent, leaf: &Bits, scalar: Option<&Scalar>| match (call.frame.0, scalar) {
            (Space::Global, _) => leaf.width() == 32 && call.frame.1.contains(&leaf.to_u64()),
            (_, Some(Scalar::Pointer { address_space: 5, .. })) => true,
            _ => leaf.width() == 64 && leaf.to_u64() >> 32 == address::PRIVATE_APERTURE.into(),
        };
        for (index, parameter) in signature.parameters.iter().enumerate() {
            let (types, arguments) = (parameter.ty.leaves(), calls.map(|call| &call.arguments[index]));
            for (leaf, (old, new)) in arguments[0].iter().zip(arguments[1]).enumerate() {
                let scalar = types.get(leaf).filter(|_| parameter.byval.is_none());
                if is_in_frame(calls[0], old, scalar) || is_in_frame(calls[1], new, scalar) {
                    return Err(Finding::doubt(format!(
                        "@{callee} is given part of the frame, and only IR can say which"
                    )));
                }
                let place = || format!("argument {} of @{callee}", index + 1);
                self.value([old, new], scalar.copied().unwrap_or(Scalar::Int(old.width())), &place)?;
            }
        }
        if calls[0].unextended.is_none() && calls[1].unextended.is_some() {
            let values = ["extended".to_owned(), "not extended".to_owned()];
            return Err(Finding::different(format!("an argument of @{callee}"), values));
        }
        match self.sides[0].variadic.contains(callee) {
            true => Err(Finding::doubt(format!("@{callee} is variadic; declare the arguments that it is given"))),
            false => Ok(()),
        }
    }

    fn outputs(&self) -> Judged {
        let [old, new] = self.machines.map(|machine| {
            let mut outputs: Vec<&Output<Bits>> = machine.world().outputs.iter().map(|(_, output)| &**output).collect();
            outputs.sort_by_key(|output| (output.item, output.stream));
            outputs
        });
        let Some(at) = (0..old.len().max(new.len())).find(|&at| old.get(at) != new.get(at)) else { return Ok(()) };
        let show = |output: &&Output<Bits>| {
            let values: Vec<String> = output.values.iter().map(|(_, value)| value.to_hex_string()).collect();
            format!("{}: {}", output.action, values.join(", "))
        };
        let shown = [&old, &new].map(|outputs| outputs.get(at).map_or("none".to_owned(), show));
        let item = old.get(at).or(new.get(at)).map_or(0, |output| output.item);
        Err(Finding { item, ..Finding::different("an export or a write to an image".to_owned(), shown) })
    }

    fn results(&self) -> Judged {
        let ([old, new], types) = (self.machines.map(Executor::finish), self.sides[0].runnable.result_leaves());
        let items = old.results.iter().zip(&new.results).zip(0..).filter(|_| self.runs[0].returns());
        for ((old, new), item) in items {
            if old.len() != new.len() {
                return Err(Finding::different(
                    "the result".to_owned(),
                    [old, new].map(|it| format!("{} values", it.len())),
                ));
            }
            for (lane, ((old, new), scalar)) in old.iter().zip(new).zip(&types).enumerate() {
                let place =
                    || if types.len() > 1 { format!("the result, lane {lane}") } else { "the result".to_owned() };
                self.value([old, new], *scalar, &place).map_err(|found| Finding { item, ..found })?;
            }
        }
        Ok(())
    }

    fn value(&self, values: [&Bits; 2], scalar: Scalar, place: &dyn Fn() -> String) -> Judged {
        let (numbers, width) = (values.map(Bits::to_u64), values[0].width());
        let are_alike = match scalar {
            Scalar::Float(_) => values[0] == values[1] || self.are_made_nans(width, numbers),
            Scalar::Pointer { bits: ..=64, .. } => self.are_same_pointer(numbers)?,
            _ if width == 32 || width == 64 => self.are_same_word(numbers)?,
            _ => values[0] == values[1],
        };
        let show = |value: &Bits| values::print_leaf(value, scalar);
        if are_alike { Ok(()) } else { Err(Finding::different(place(), values.map(show))) }
    }

    fn are_same_pointer(&self, pointers: [u64; 2]) -> Result<bool, Finding> {
        let pointee = |side: usize| self.sides[side].objects.pointee(pointers[side], &self.sides[side].runnable.image);
        let is_code = |side: usize| {
            let statements = &self.sides[side].runnable.program.layout().statements;
            pointers[side] >= address::NULL_GUARD
                && statements.binary_search_by_key(&(pointers[side] & !1), |it| it.address).is_ok()
        };
        match [pointee(0), pointee(1)] {
            [None, None] if is_code(0) && is_code(1) => {
                Err(Finding::doubt("a pointer to code is handed out; declare its function"))
            }
            [None, None] => Ok(pointers[0] == pointers[1]),
            [old, new] => Ok(old == new),
        }
    }

    /// A word with no type may be a pointer, but unless the input is random it may as well only look like one.
    fn are_same_word(&self, words: [u64; 2]) -> Result<bool, Finding> {
        let is_number = self.trial.style != Style::Random || words[0] < address::ASM_DATA;
        if words[0] == words[1] && is_number { Ok(true) } else { self.are_same_pointer(words) }
    }

    /// Arithmetic may give any NaN.
    fn are_made_nans(&self, width: u32, values: [u64; 2]) -> bool {
        let is_quiet =
            |format: FloatFormat| values.iter().all(|value| format.is_nan(*value) && !format.is_signalling(*value));
        FloatFormat::of_width(width).is_some_and(is_quiet) && {
            let nans = self.nans.get_or_init(|| self.sides.each_ref().map(|side| made_nans(side, self.trial)));
            nans.iter().zip(values).all(|(made, value)| made.contains(&(width as u8, value)))
        }
    }

    fn stores(&self, stores: [&Stores; 2], when: &str) -> Judged {
        let big_endian = self.sides[0].runnable.target.is_big_endian();
        let number = |side: usize, start: &Place, size: u64| {
            let shift = |at: u64| 8 * if big_endian { size - 1 - at } else { at };
            (0..size).map(|at| Some(u64::from(*stores[side].get(&start.plus(at))?) << shift(at))).sum::<Option<u64>>()
        };
        let both = |place: &Place, size| {
            Some([number(0, &place.aligned(size), size)?, number(1, &place.aligned(size), size)?])
        };
        let words: BTreeSet<Place> =
            stores.iter().flat_map(|stores| stores.keys()).map(|place| place.aligned(4)).collect();
        for word in words {
            let bytes = stores.map(|stores| [0, 1, 2, 3].map(|at| stores.get(&word.plus(at)).copied()));
            let is_excused = |at: usize| {
                let place = word.plus(at as u64);
                [4, 8, 2]
                    .into_iter()
                    .any(|size| both(&place, size).is_some_and(|it| self.are_made_nans(8 * size as u32, it)))
            };
            let is_same = both(&word, 4).map_or(Ok(bytes[0] == bytes[1]), |words| self.are_same_word(words))?;
            if is_same || bytes[0] != bytes[1] && (0..4).all(|at| bytes[0][at] == bytes[1][at] || is_excused(at)) {
                continue;
            }
            let place = match &word {
                Place::In(name, offset) => format!("{name} + {offset}"),
                Place::At(address) => self.sides[0].runnable.names(&self.trial.input).of(*address),
            };
            let show = |bytes: [Option<u8>; 4]| {
                bytes.map(|byte| byte.map_or("--".to_owned(), |byte| format!("{byte:02x}"))).join(" ")
            };
            return Err(Finding::different(format!("memory at {place}{when}"), bytes.map(show)));
        }
        Ok(())
    }

    /// The new asm may load what the old one shows to be there, and what the declaration does.
    fn loads(&self) -> Judged {
        let (runnable, input) = (self.sides[0].runnable, &self.trial.input);
        let promised = input.arguments.iter().zip(&runnable.limits).filter(|(_, limits)| limits.dereferenceable > 0);
        let promised = promised.flat_map(|(items, limits)| {
            items.iter().map(|it| (Address::global(it[0].to_u64()), limits.dereferenceable))
        });
        let mut spans: Vec<(Address, u64)> =
            self.outsides[0].accesses.iter().map(|(_, it)| (it.address, it.size.into())).collect();
        spans.sort_unstable();
        let distance = |pair: &[(Address, u64)]| pair[1].0.offset.wrapping_sub(pair[0].0.offset);
        let gaps = spans.windows(2).filter(|pair| distance(pair) < ONE_OBJECT).map(|pair| (pair[0].0, distance(pair)));
        let there: Spans = spans.iter().copied().chain(gaps).chain(promised).collect();
        let is_safe = |&Touch { address, size, .. }: &Touch| {
            let (size, is_own) = (u64::from(size), !self.sides[1].runnable.image.is_junk(address));
            let is_launch = (address::DISPATCH_PACKET..address::KERNEL_ARGUMENTS + (1 << 16)).contains(&address.offset);
            let is_global = matches!(self.sides[1].objects.place(address), Place::In(..));
            let is_in_page =
                size.is_power_of_two() && address.offset.is_multiple_of(size) && there.overlaps(address, size);
            address.space != Space::Global
                || is_own
                || is_launch
                || is_global
                || is_in_page
                || there.first_outside(address, size).is_none()
        };
        let Some((moment, _)) = self.outsides[1].accesses.iter().find(|(_, touch)| !is_safe(touch)) else {
            return Ok(());
        };
        let line = self.sides[1].runnable.asm_line(moment.instruction as usize).unwrap_or(0);
        let advice = "`dereferenceable` on the declaration's pointers may show that they are there";
        Err(Finding::doubt(format!("line {line} of the new asm loads bytes that the old does not; {advice}")))
    }
}

/// Why sides that agreed on every input may still differ.
pub(super) fn unseen(sides: &[Side<'_>; 2]) -> Option<String> {
    let [old, new] = sides.each_ref().map(|side| side.objects.initial_values(&side.runnable.image).collect::<Vec<_>>());
    if let Some((name, _)) =
        old.iter().find(|(name, value)| new.iter().any(|other| other.0 == *name && other.1 != *value))
    {
        return Some(format!("{name} starts with another value"));
    }
    ordering::changed_guards(sides)
}

fn made_nans(side: &Side<'_>, trial: &Rc<Trial>) -> BTreeSet<(u8, u64)> {
    let mut made = BTreeSet::new();
    let Ok(mut machine) = side.start(trial) else { return made };
    for _ in 0..TRACED_STEPS {
        let (stop, trace) = machine.trace_step();
        let written =
            trace.accesses.iter().filter(|it| it.effect == Effect::Write && it.lane.format.kind == Kind::Float);
        let number = |access: &Access| (access.lane.format.bits, access.lane.value);
        // A move or a change of sign has one source, and keeps the payload of a NaN that it is given.
        let is_computed = |access: &&Access| match access.sources[..] {
            [only] => {
                trace.accesses[only].lane.format != access.lane.format || made.contains(&number(&trace.accesses[only]))
            }
            ref sources => sources.len() > 1,
        };
        let is_nan =
            |(bits, value): &(u8, u64)| FloatFormat::of_width((*bits).into()).is_some_and(|it| it.is_nan(*value));
        let nans: Vec<_> = written.filter(is_computed).map(number).filter(is_nan).collect();
        made.extend(nans);
        if stop != Stop::Paused {
            break;
        }
    }
    made
}

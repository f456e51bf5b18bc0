//! Compares two straight runs of instructions, register by register, from the same states.

use std::collections::{BTreeMap, BTreeSet};

use lanestep_bits::{FloatFormat, Rng};
use lanestep_machine::{Effect, Executor, Kind, Place, RegisterInfo, RegisterKind, Stop};
use lanestep_target::{Arch, address};

use super::observe::{self, DIFFERENCES_SHOWN};
use super::{Comparison, Difference, Outcome, Replay, renaming};
use crate::case::Runnable;
use crate::debug::selection::used_registers;
use crate::start::values::bracket;
use crate::{AsmSource, CaseSpec, CheckOptions, Document, Message, Preset, StartState, TargetChoice};

const DEFAULT_INPUTS: u32 = 200;
/// How many values the lanes of a wave take in turn.
const TURNS: usize = 8;

/// Words that are extreme as bytes, halves, words or floats.
const EDGES: [u32; 20] = [
    0,
    1,
    2,
    31,
    32,
    0xff,
    0x7fff,
    0x8000,
    0xffff,
    0x7fff_ffff,
    0x8000_0000,
    0xffff_ffff,
    0xffff_fffe,
    0x8080_8080,
    0x8000_8000,
    0x3f80_0000,
    0xbf80_0000,
    0x7f80_0000,
    0x7fc0_0000,
    0x3c00_7e00,
];

/// A register unit in one lane of the wave.
type Cell = (u16, u32);

/// An error says why the two could not be run.
pub(super) fn compare(asm: [String; 2], target: &TargetChoice, options: &CheckOptions) -> Result<Comparison, Message> {
    let document = Document::new("");
    let nop = if document.0.target(target)?.0.arch == Arch::Amdgpu { "s_nop 0" } else { "nop" };
    let case = |asm: &String| {
        let asm = if asm.is_empty() { nop } else { asm };
        document.case(&CaseSpec::new("", target.clone(), AsmSource::Text(asm.into())))
    };
    let cases = asm.each_ref().map(case);
    let sides: [&Runnable; 2] = [cases[0].runnable()?, cases[1].runnable()?];
    let blank = StartState { registers: Vec::new(), ..cases[0].start(Preset::Readable) };
    let registers = used(sides);
    let unset = observe::start(sides[0], &blank)?;
    let free: Vec<_> = registers.iter().filter(|register| is_free(register, &*unset)).collect();

    let is_renaming = renaming::is_renaming(&asm);
    let mut rng = Rng::new(options.seed);
    let (mut compared, mut obstacle, mut doubt) = (0, None, None);
    let replay = |state, lane| Some(Replay { asm: cases.each_ref().map(|case| case.asm().text.clone()), state, lane });
    for index in 0..options.inputs.unwrap_or(DEFAULT_INPUTS) {
        let state =
            StartState { seed: rng.next_u64() as u32, registers: values(&free, index, &mut rng), ..blank.clone() };
        let ends = match sides.map(|side| observe::finish(side, &state)) {
            [Ok(old), Ok(new)] => [old, new],
            [Err(why), _] | [_, Err(why)] => {
                obstacle = Some(why);
                continue;
            }
        };
        compared += 1;
        let Some(found) = Found::between(sides, &state, [&*ends[0], &*ends[1]], &registers)? else { continue };
        let (outcome, reason) = match &found.one_sided {
            _ if is_renaming => (Outcome::Undecided, "the registers are renamed".to_owned()),
            Some(name) => {
                (Outcome::Undecided, format!("{name} is written by one side only, which matters if it is read later"))
            }
            None => (Outcome::Different, format!("{} differs", found.differences[0].place)),
        };
        let Found { input, differences, lane, .. } = found;
        let comparison =
            Comparison { input, differences, replay: replay(state, lane), ..Comparison::new(outcome, reason) };
        if outcome == Outcome::Different || is_renaming {
            return Ok(Comparison { inputs_compared: compared, ..comparison });
        }
        doubt.get_or_insert(comparison);
    }
    let same =
        || Comparison { replay: replay(cases[0].start(Preset::Readable), 0), ..Comparison::new(Outcome::Same, "") };
    obstacle
        .filter(|_| compared == 0)
        .map_or_else(|| Ok(Comparison { inputs_compared: compared, ..doubt.unwrap_or_else(same) }), Err)
}

/// The registers that either side uses, without those inside another.
fn used(sides: [&Runnable; 2]) -> Vec<RegisterInfo> {
    let shown = sides.iter().flat_map(|side| used_registers(&*side.program, 0..side.program.layout().statements.len()));
    let mut registers: Vec<_> = shown.map(|shown| shown.register).collect();
    registers.sort_by_key(|register| (register.first_unit, std::cmp::Reverse(register.units)));
    registers.dedup_by(|inner, outer| outer.unit_range().contains(&inner.first_unit));
    registers
}

/// Flags keep their junk, and what the machine sets up, such as the stack pointer, stays.
fn is_free(register: &RegisterInfo, machine: &dyn Executor) -> bool {
    !matches!(register.kind, RegisterKind::Flags(_) | RegisterKind::Mask { .. })
        && machine.is_junk(0, register.first_unit, 0)
}

/// By turns: small numbers, aligned addresses, edge values, a few values that often coincide, and junk.
fn values(registers: &[&RegisterInfo], turn: u32, rng: &mut Rng) -> Vec<(String, String)> {
    let shared = rng.next_u64() as u32;
    let mut word = || match turn % 5 {
        0 => rng.below(10) as u32,
        1 => address::BUFFERS as u32 + 64 * rng.below(1 << 12) as u32,
        2 => *rng.pick(&EDGES),
        _ => shared.wrapping_add(rng.below(2) as u32),
    };
    let mut value = |register: &RegisterInfo| {
        let turns = if register.kind == RegisterKind::PerThread { TURNS } else { 1 };
        let one = |_| bracket(register.unit_range().map(|_| format!("{:#x}", word())).collect());
        (0..turns).map(one).collect::<Vec<_>>().join("; ")
    };
    registers.iter().filter(|_| turn % 5 < 4).map(|register| (register.name.clone(), value(register))).collect()
}

/// How two runs differ.
struct Found {
    input: Vec<(String, String)>,
    differences: Vec<Difference>,
    lane: u32,
    /// If every difference is in a register that only one side writes, the first.
    one_sided: Option<String>,
}

impl Found {
    fn between(
        sides: [&Runnable; 2],
        state: &StartState,
        ends: [&dyn Executor; 2],
        registers: &[RegisterInfo],
    ) -> Result<Option<Self>, Message> {
        let lanes = |register: &RegisterInfo| {
            if register.kind == RegisterKind::PerThread { sides[0].program.wave_size() } else { 1 }
        };
        let cells = registers.iter().flat_map(|register| {
            (0..lanes(register)).flat_map(move |lane| register.unit_range().map(move |unit| (register, (unit, lane))))
        });
        let changed_bits = |(unit, lane): Cell| ends[0].unit(0, unit, lane) ^ ends[1].unit(0, unit, lane);
        let mut differing: Vec<_> = cells.filter(|&(_, cell)| changed_bits(cell) != 0).collect();
        let stores = observe::stores(ends, |_| true);
        if differing.is_empty() && stores.is_empty() {
            return Ok(None);
        }
        let [old, new] = [Footprint::of(sides[0], state)?, Footprint::of(sides[1], state)?];
        differing.retain(|&(_, cell)| changed_bits(cell) & !(old.nan_bits(cell) & new.nan_bits(cell)) != 0);
        if differing.is_empty() && stores.is_empty() {
            return Ok(None);
        }
        let on_both = |(_, (unit, _)): &(_, Cell)| old.written.contains(unit) && new.written.contains(unit);
        differing.sort_by_key(|found| !on_both(found));
        let one_sided = differing
            .first()
            .filter(|first| !on_both(first) && stores.is_empty())
            .map(|(register, _)| register.name.clone());
        let lane = differing.iter().find(|(register, _)| lanes(register) > 1).map_or(0, |&(_, (_, lane))| lane);
        let name = |register: &RegisterInfo, lane| {
            if lanes(register) > 1 { format!("{}, lane {lane}", register.name) } else { register.name.clone() }
        };
        differing.dedup_by_key(|(register, _)| register.first_unit);
        let difference = |&(register, (_, lane)): &(&RegisterInfo, Cell)| {
            let [old, new] = ends.map(|machine| contents(machine, register, lane));
            Difference { place: name(register, lane), old, new }
        };
        let differences = differing.iter().map(difference).chain(stores).take(DIFFERENCES_SHOWN).collect();
        let start = observe::start(sides[0], state)?;
        let is_read = |register: &&RegisterInfo| {
            register.unit_range().any(|unit| old.inputs.contains(&unit) || new.inputs.contains(&unit))
        };
        let input = registers
            .iter()
            .filter(is_read)
            .map(|register| (register.name.clone(), contents(&*start, register, lane)))
            .collect();
        Ok(Some(Found { input, differences, lane, one_sided }))
    }
}

fn contents(machine: &dyn Executor, register: &RegisterInfo, lane: u32) -> String {
    let lane = if register.kind == RegisterKind::PerThread { lane } else { 0 };
    bracket(register.unit_range().map(|unit| format!("{:#x}", machine.unit(0, unit, lane))).collect())
}

/// What a run does to the registers.
#[derive(Default)]
struct Footprint {
    /// The units read before they are written.
    inputs: BTreeSet<u16>,
    written: BTreeSet<u16>,
    /// The bits that end up as part of a computed NaN, whose sign and payload are free.
    nans: BTreeMap<Cell, u32>,
}

impl Footprint {
    fn of(runnable: &Runnable, state: &StartState) -> Result<Self, Message> {
        let mut machine = observe::start(runnable, state)?;
        let mut footprint = Self::default();
        for _ in &runnable.program.layout().statements {
            let (stop, mut trace) = machine.trace_step();
            trace.accesses.sort_by_key(|access| access.effect != Effect::Read);
            trace.accesses.iter().for_each(|access| footprint.note(access.effect, &access.lane));
            if stop != Stop::Paused {
                break;
            }
        }
        Ok(footprint)
    }

    fn note(&mut self, effect: Effect, lane: &lanestep_machine::Lane) {
        let Place::Register { unit, thread, bit } = lane.place else { return };
        let float = FloatFormat::of_width(lane.format.bits.into()).filter(|_| lane.format.kind == Kind::Float);
        let is_nan = float.is_some_and(|float| float.is_nan(lane.value));
        let all_bits = u128::from(lanestep_bits::lane::mask(lane.format.bits.into())) << (bit % 32);
        let parts = (0..3).map(|index| (unit + bit / 32 + index, (all_bits >> (32 * index)) as u32));
        for (unit, bits) in parts.filter(|&(_, bits)| bits != 0) {
            if effect == Effect::Read {
                self.inputs.extend((!self.written.contains(&unit)).then_some(unit));
                continue;
            }
            self.written.insert(unit);
            let nan_bits = self.nans.entry((unit, thread.into())).or_default();
            *nan_bits = if is_nan { *nan_bits | bits } else { *nan_bits & !bits };
        }
    }

    fn nan_bits(&self, cell: Cell) -> u32 {
        self.nans.get(&cell).copied().unwrap_or(0)
    }
}

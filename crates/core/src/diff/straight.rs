//! Compares two straight runs of instructions, register by register, from the same states.

use lanestep_bits::Rng;
use lanestep_machine::{Executor, RegisterInfo, RegisterKind, RegisterSetting};
use lanestep_target::{Arch, Grid, address};

use super::footprint::{Cell, Footprint};
use super::observe::{self, DIFFERENCES_SHOWN};
use super::{Comparison, Difference, Outcome, Replay, renaming};
use crate::case::Runnable;
use crate::debug::selection::used_registers;
use crate::start::input::Input;
use crate::start::values::bracket;
use crate::{AsmSource, CaseSpec, CheckOptions, Document, Message, StartState, TargetChoice};

const DEFAULT_INPUTS: u32 = 200;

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
    let wave_size = sides[0].program.wave_size();
    let blank = Input::new(0, Grid::wave(wave_size), Vec::new());
    let registers = used(sides);
    let unset = observe::start(sides[0], &blank)?;
    let free: Vec<_> = registers.iter().filter(|register| is_free(register, &*unset)).collect();

    let is_renaming = renaming::is_renaming(&asm);
    let mut rng = Rng::new(options.seed);
    let (mut compared, mut obstacle, mut doubt) = (0, None, None);
    let replay = |state, lane| Some(Replay { asm: cases.each_ref().map(|case| case.asm().text.clone()), state, lane });
    for index in 0..options.inputs.unwrap_or(DEFAULT_INPUTS) {
        let trial = Input {
            seed: rng.next_u64() as u32,
            settings: settings(&free, index, wave_size, &mut rng),
            ..blank.clone()
        };
        let ends = match sides.map(|side| observe::finish(side, &trial)) {
            [Ok(old), Ok(new)] => [old, new],
            [Err(why), _] | [_, Err(why)] => {
                obstacle = Some(why);
                continue;
            }
        };
        compared += 1;
        let Some(found) = Found::between(sides, &trial, [&*ends[0], &*ends[1]], &registers)? else { continue };
        let (outcome, reason) = match &found.one_sided {
            _ if is_renaming => (Outcome::Undecided, "the registers are renamed".to_owned()),
            Some(name) => {
                (Outcome::Undecided, format!("{name} is written by one side only, which matters if it is read later"))
            }
            None => (Outcome::Different, format!("{} differs", found.differences[0].place)),
        };
        let Found { input, differences, lane, .. } = found;
        let comparison = Comparison {
            input,
            differences,
            replay: replay(stored(sides[0], &trial, &free), lane),
            ..Comparison::new(outcome, reason)
        };
        if outcome == Outcome::Different || is_renaming {
            return Ok(Comparison { inputs_compared: compared, ..comparison });
        }
        doubt.get_or_insert(comparison);
    }
    let readable = Input { settings: settings(&free, 0, wave_size, &mut rng), ..blank };
    let same =
        || Comparison { replay: replay(stored(sides[0], &readable, &free), 0), ..Comparison::new(Outcome::Same, "") };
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

fn holds_data(register: &RegisterInfo) -> bool {
    !matches!(register.kind, RegisterKind::Flags(_) | RegisterKind::Mask { .. })
}

/// Flags keep their junk, and what the machine sets up, such as the stack pointer, stays.
fn is_free(register: &RegisterInfo, machine: &dyn Executor) -> bool {
    holds_data(register) && machine.is_junk(0, register.first_unit, 0)
}

/// By turns: small numbers, aligned addresses, edge values, a few values that often coincide, and junk.
fn settings(registers: &[&RegisterInfo], turn: u32, wave_size: u32, rng: &mut Rng) -> Vec<RegisterSetting> {
    let shared = rng.next_u64() as u32;
    let mut word = || match turn % 5 {
        0 => rng.below(10) as u32,
        1 => address::BUFFERS as u32 + 64 * rng.below(1 << 12) as u32,
        2 => *rng.pick(&EDGES),
        _ => shared.wrapping_add(rng.below(2) as u32),
    };
    let mut settings = Vec::new();
    for register in registers.iter().filter(|_| turn % 5 < 4) {
        let lanes = if register.kind == RegisterKind::PerThread { wave_size } else { 1 };
        settings.extend(
            register.unit_range().map(|unit| RegisterSetting { unit, values: (0..lanes).map(|_| word()).collect() }),
        );
    }
    settings
}

/// The input as a start state, which holds registers as text.
fn stored(runnable: &Runnable, input: &Input, registers: &[&RegisterInfo]) -> StartState {
    let text = |register: &&RegisterInfo| {
        let units: Vec<_> =
            input.settings.iter().filter(|setting| register.unit_range().contains(&setting.unit)).collect();
        let lane = |lane: usize| bracket(units.iter().map(|unit| format!("{:#x}", unit.values[lane])).collect());
        Some((register.name.clone(), (0..units.first()?.values.len()).map(lane).collect::<Vec<_>>().join("; ")))
    };
    StartState { registers: registers.iter().filter_map(text).collect(), ..input.store(runnable) }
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
        input: &Input,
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
        let [old, new] = [Footprint::of(sides[0], input)?, Footprint::of(sides[1], input)?];
        differing.retain(|&(_, cell)| changed_bits(cell) & !(old.nan_bits(cell) & new.nan_bits(cell)) != 0);
        if differing.is_empty() && stores.is_empty() {
            return Ok(None);
        }
        let on_both = |(_, (unit, _)): &(_, Cell)| old.written.contains(unit) && new.written.contains(unit);
        differing.sort_by_key(|found| (!on_both(found), !holds_data(found.0)));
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
        let start = observe::start(sides[0], input)?;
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
    let words = register.unit_range().map(|unit| machine.unit(0, unit, lane));
    if holds_data(register) {
        bracket(words.map(|word| format!("{word:#x}")).collect())
    } else {
        format!("{:#x}", words.rev().fold(0, |high: u64, low| high << 32 | u64::from(low)))
    }
}

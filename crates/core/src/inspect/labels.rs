//! Finds which IR value each instruction leaves in a register, by matching values.
//!
//! Both sides run on several random inputs. A register holds a value, or a piece of one, if it had that value's
//! bits every time the instruction ran, and those bits varied enough to rule out chance.

use std::collections::BTreeSet;

use lanestep_bits::Rng;
use lanestep_interp::Coverage;
use lanestep_ir::{FunctionId, ValueId};
use lanestep_machine::{Executor, RegisterInfo, RegisterKind, Stop};
use rustc_hash::FxHashMap;

use super::{IrRecord, RegisterBits, used_registers};
use crate::{
    case::{IrSide, Runnable},
    start::{
        generate::{Recipe, generate},
        numbers::Style,
        shape,
    },
};

const STYLES: [Style; 3] = [Style::Random, Style::Scaled, Style::Small];
/// Inputs are tried up to the larger count while they have taken fewer steps than the budget.
const INPUTS: std::ops::Range<u32> = 6..24;
const STEP_BUDGET: u64 = 3000;
const STEPS_PER_INPUT: u64 = 1500;
/// Three different values rule out chance; so do two, if they have matched this often.
const SIGHTINGS_FOR_TWO_VALUES: u32 = 12;

/// Some bits of an IR value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Piece {
    pub is_part: bool,
    pub line: u32,
    pub function: FunctionId,
    pub value: ValueId,
    pub offset: u32,
    pub width: u32,
}

/// Every piece that a run's values have, by its width and bits.
pub(crate) struct Pieces(FxHashMap<(u32, u128), Vec<Piece>>);

impl Pieces {
    pub fn of(record: &IrRecord) -> Self {
        let mut pieces: FxHashMap<(u32, u128), Vec<Piece>> = FxHashMap::default();
        for event in record.events.iter().take(4 * STEPS_PER_INPUT as usize) {
            let Some((function, value)) = event.value.filter(|_| event.lanes.len() <= 64) else { continue };
            let lanes = event.lanes.iter().map(|lane| lane.bits().clone());
            let Some(bits) = lanes.reduce(|low, high| low.concat(&high)).filter(|bits| bits.width() >= 8) else {
                continue;
            };
            for width in [8, 16, 32, 64, 128].into_iter().filter(|&w| w == bits.width() || w >= 32 && w < bits.width())
            {
                for offset in (0..bits.width() / width).map(|index| index * width) {
                    let piece =
                        Piece { is_part: width < bits.width(), line: event.line, function, value, offset, width };
                    let known = pieces.entry((width, bits.extract(offset, width).to_u128())).or_default();
                    if !known.contains(&piece) {
                        known.push(piece);
                    }
                }
            }
        }
        Self(pieces)
    }

    /// The pieces that a register's value could be. A narrow value may have anything above it.
    pub fn matching(&self, register: &RegisterInfo, bits: u128) -> impl Iterator<Item = Piece> {
        let width = u32::from(register.units) * 32;
        let widths = [width, 16, 8].into_iter().take(if width == 32 { 3 } else { 1 });
        widths.filter_map(move |width| self.0.get(&(width, bits & u128::MAX >> (128 - width)))).flatten().copied()
    }
}

/// For each instruction, or `None` for the start, the registers that it leaves holding a piece of an IR value.
#[derive(Default)]
pub(crate) struct Labels(FxHashMap<Option<usize>, Vec<(RegisterInfo, Piece)>>);

#[derive(Default)]
struct Evidence {
    candidates: Option<Vec<Piece>>,
    values: BTreeSet<u128>,
    sightings: u32,
}

impl Labels {
    pub fn find(runnable: &Runnable, ir: &IrSide) -> Self {
        let program = &*runnable.program;
        let shown = used_registers(program, 0..program.layout().statements.len());
        let all = shown.into_iter().flat_map(|shown| std::iter::once(shown.register).chain(shown.parts));
        let holds_data =
            |r: &RegisterInfo| r.units <= 4 && !matches!(r.kind, RegisterKind::Flags(_) | RegisterKind::Mask { .. });
        let mut witness = Witness { registers: all.filter(holds_data).collect(), ..Witness::default() };
        for (style, seed) in STYLES.into_iter().cycle().zip(0..INPUTS.end) {
            if seed >= INPUTS.start && witness.steps > STEP_BUDGET {
                break;
            }
            let grid = shape::solo(&shape::full(runnable), &mut Rng::new(seed.into()));
            let recipe = Recipe { seed, style: Some(style), grid, step_limit: 20_000 };
            let (input, run) = generate(runnable, &recipe, &mut Coverage::default());
            witness.steps +=
                run.as_ref().filter(|run| run.outcome.is_err()).map_or(0, |run| run.steps().min(STEP_BUDGET / 4));
            let Some(run) = run.filter(|run| run.outcome.is_ok()) else { continue };
            let lane = input.grid.active_lanes.trailing_zeros();
            if let Ok(machine) = input.start_beside(runnable, &run, false) {
                witness.watch(runnable, machine, lane, &Pieces::of(&IrRecord::new(runnable, ir, &input, lane)));
            }
        }
        let mut labels = Self::default();
        for ((instruction, register), evidence) in witness.evidence {
            let compiled_from = instruction.and_then(|index| runnable.compiled_from(index));
            // Candidates that remain were equal on every input, so any is true; the widest and earliest says most.
            let rank = |piece: &Piece| (std::cmp::Reverse(piece.width), Some(piece.line) != compiled_from, *piece);
            let distinct = evidence.values.len();
            let is_sure = distinct > 2 || distinct == 2 && evidence.sightings >= SIGHTINGS_FOR_TWO_VALUES;
            let best = evidence.candidates.into_iter().flatten().min_by_key(rank);
            if let Some(piece) = best.filter(|_| is_sure) {
                labels.0.entry(instruction).or_default().push((witness.registers[register].clone(), piece));
            }
        }
        labels.0.values_mut().for_each(|held| held.sort_by_key(|(r, _)| (std::cmp::Reverse(r.units), r.first_unit)));
        labels
    }

    /// Widest first.
    pub fn after(&self, instruction: Option<usize>) -> &[(RegisterInfo, Piece)] {
        self.0.get(&instruction).map_or(&[], Vec::as_slice)
    }
}

#[derive(Default)]
struct Witness {
    registers: Vec<RegisterInfo>,
    /// The registers that each instruction names.
    named: FxHashMap<usize, Vec<usize>>,
    evidence: FxHashMap<(Option<usize>, usize), Evidence>,
    steps: u64,
}

impl Witness {
    fn watch(&mut self, runnable: &Runnable, mut machine: Box<dyn Executor>, lane: u32, pieces: &Pieces) {
        let Self { registers, named, evidence, steps } = self;
        let read = |machine: &dyn Executor, index: usize| RegisterBits::whole(&registers[index], lane).read(machine, 0);
        let mut note = |instruction: Option<usize>, register: usize, bits: u128| {
            let evidence = evidence.entry((instruction, register)).or_default();
            let matching: Vec<Piece> = pieces.matching(&registers[register], bits).collect();
            evidence.candidates.get_or_insert_with(|| matching.clone()).retain(|piece| matching.contains(piece));
            evidence.values.insert(bits);
            evidence.sightings += 1;
        };
        (0..registers.len()).for_each(|register| note(None, register, read(&*machine, register)));
        for _ in 0..STEPS_PER_INPUT {
            let Some(position) = machine.position(0).filter(|_| machine.next_wave() == 0) else { return };
            let named = named.entry(position.instruction).or_insert_with(|| {
                let units = runnable.describe(position.instruction).units;
                (0..registers.len()).filter(|&r| registers[r].unit_range().all(|unit| units.contains(&unit))).collect()
            });
            let before: Vec<u128> = named.iter().map(|&register| read(&*machine, register)).collect();
            let stop = machine.run(1);
            *steps += 1;
            for (&register, before) in named.iter().zip(before) {
                let after = read(&*machine, register);
                if after != before {
                    note(Some(position.instruction), register, after);
                }
            }
            if stop != Stop::Paused {
                return;
            }
        }
    }
}

impl Piece {
    /// Such as `%sum`, `%v[2]`, `%v[0..3]` or `%wide.hi`.
    pub fn name(&self, ir: &IrSide) -> String {
        let Some(local) = ir.local(self.function, self.value) else { return String::new() };
        let (name, leaves) = (&local.name, ir.leaves(&local.ty));
        let lane = leaves.first().map_or(1, |leaf| leaf.bits());
        let (first, last) = (self.offset / lane, (self.offset + self.width - 1) / lane);
        let is_uniform = leaves.iter().all(|leaf| leaf.bits() == lane);
        let half = if self.offset.is_multiple_of(lane) { "lo" } else { "hi" };
        match (self.is_part, is_uniform, leaves.len()) {
            (false, ..) => format!("%{name}"),
            (_, true, 1) if lane == 2 * self.width => format!("%{name}.{half}"),
            (_, true, _) if lane == 2 * self.width => format!("%{name}[{first}].{half}"),
            (_, true, _) if lane == self.width => format!("%{name}[{first}]"),
            (_, true, _) if self.width.is_multiple_of(lane) => format!("%{name}[{first}..{last}]"),
            _ => format!("%{name} bits {}..{}", self.offset, self.offset + self.width - 1),
        }
    }
}

//! Makes new inputs from ones that were defined, aiming at the decisions that have not yet gone both ways.
//!
//! Both sides are watched for the operands of their comparisons. Changing the number that an operand seems to come
//! from by the distance to the other operand makes the two meet, whenever the operand is that number plus something.

use lanestep_bits::{Bits, Rng};
use lanestep_interp::{Coverage, Executed};
use lanestep_machine::{Access, Effect, Executor, Kind, Stop, Trace};
use rustc_hash::FxHashSet;

use super::cells::{Cell, cells};
use crate::case::{IrSide, Runnable};
use crate::start::input::Input;
use crate::start::numbers::{Numbers, Style};
use crate::start::supply::{IrOptions, IrRun, run_ir};

const MOST_PARENTS: usize = 16;
const MOST_COMPARISONS: usize = 256;
const WATCHED_IR_STEPS: u64 = 5_000;
const WATCHED_ASM_STEPS: usize = 400;
/// Tracing is slow, and each work-item adds to it.
const MOST_TRACED_ITEMS: usize = 4;

/// Inputs that reached something new.
#[derive(Default)]
pub(super) struct Corpus {
    parents: Vec<Parent>,
    /// The instructions that have been seen to write and to set no flag. They need not be traced again.
    flagless: FxHashSet<usize>,
}

struct Parent {
    input: Input,
    cells: Vec<Cell>,
    /// Found when they are first needed.
    comparisons: Option<Vec<Comparison>>,
}

pub(crate) struct Comparison {
    pub operands: [Bits; 2],
    /// Whether the decision had yet to go both ways.
    pub is_open: bool,
}

/// What has not gone both ways: IR lines, and whether anything in the asm.
pub(super) struct Open<'a> {
    pub ir_lines: &'a dyn Fn() -> Vec<u32>,
    pub in_asm: bool,
}

impl Corpus {
    pub fn is_empty(&self) -> bool {
        self.parents.is_empty()
    }

    pub fn add(&mut self, runnable: &Runnable, input: Input, run: &IrRun) {
        let cells = cells(runnable, &input, &run.reads);
        if !cells.is_empty() {
            if self.parents.len() == MOST_PARENTS {
                self.parents.remove(0);
            }
            self.parents.push(Parent { input, cells, comparisons: None });
        }
    }

    /// A changed copy of one of the inputs, most often a recent one. There must be some.
    pub fn breed(&mut self, runnable: &Runnable, ir: &IrSide, open: &Open, rng: &mut Rng) -> Input {
        let count = self.parents.len() as u64;
        let parent = &mut self.parents[rng.below(count).max(rng.below(count)) as usize];
        let comparisons =
            parent.comparisons.get_or_insert_with(|| watch(runnable, ir, &parent.input, open, &mut self.flagless));
        let mut child = parent.input.clone();
        if !comparisons.is_empty() && !rng.one_in(3) {
            let picks = [(); 4].map(|()| rng.pick(comparisons));
            let chosen = picks.iter().find(|comparison| comparison.is_open).unwrap_or(&picks[0]);
            aim(&mut child, &parent.cells, chosen, rng);
        } else {
            let mut numbers = Numbers::new(rng.next_u64(), Style::Edges, &runnable.constants);
            for _ in 0..=rng.below(2 + parent.cells.len() as u64 / 4) {
                let cell = *rng.pick(&parent.cells);
                cell.set(&mut child, numbers.pick(cell.scalar));
            }
        }
        child
    }
}

/// Moves one number so that a comparison's operands become equal, or neighbours.
pub(crate) fn aim(input: &mut Input, cells: &[Cell], comparison: &Comparison, rng: &mut Rng) {
    let side = rng.below(2) as usize;
    let sources = |operand: &Bits| {
        let fields = |cell: &Cell| {
            let value = cell.get(input);
            let width = operand.width().min(value.width());
            let offset = (0..value.width() / width)
                .map(|at| at * width)
                .find(|&at| value.extract(at, width) == operand.trunc(width));
            offset.map(|offset| (*cell, offset))
        };
        cells.iter().filter_map(fields).collect::<Vec<_>>()
    };
    let found = [side, 1 - side]
        .into_iter()
        .map(|side| (side, sources(&comparison.operands[side])))
        .find(|it| !it.1.is_empty());
    let (side, (cell, offset)) = match found {
        Some((side, sources)) if !rng.one_in(4) => (side, *rng.pick(&sources)),
        _ => (side, (*rng.pick(cells), 0)),
    };
    let (from, to, value) = (&comparison.operands[side], &comparison.operands[1 - side], cell.get(input));
    let to = to.add(&Bits::from_i64(to.width(), *rng.pick(&[0, 0, 1, -1])));
    let widen = |bits: &Bits| bits.sext(value.width()).shl(offset);
    let moved = if rng.one_in(4) { value.xor(&widen(&to.xor(from))) } else { value.add(&widen(&to.sub(from))) };
    cell.set(input, moved);
}

/// The comparisons that both sides make on an input.
fn watch(
    runnable: &Runnable,
    ir: &IrSide,
    input: &Input,
    open: &Open,
    flagless: &mut FxHashSet<usize>,
) -> Vec<Comparison> {
    let (mut found, open_lines) = (Vec::new(), (open.ir_lines)());
    let mut observer = |executed: &Executed| {
        let mut operands = executed.operands();
        if let ("icmp" | "fcmp", Some(left), Some(right)) = (executed.opcode, operands.next(), operands.next()) {
            let is_open = open_lines.contains(&executed.line);
            let pairs = left
                .iter()
                .zip(right)
                .map(|(a, b)| Comparison { operands: [a.bits().clone(), b.bits().clone()], is_open });
            found.extend(pairs.take(MOST_COMPARISONS.saturating_sub(found.len())));
        }
    };
    let coverage = &mut Coverage::default();
    let options = IrOptions { step_limit: WATCHED_IR_STEPS, picker: None, coverage, observer: Some(&mut observer) };
    let run = run_ir(runnable, ir, &mut input.clone(), options);
    if open.in_asm
        && input.grid.active_items().count() <= MOST_TRACED_ITEMS
        && let Ok(mut machine) = input.start_beside(runnable, &run, false)
    {
        for _ in 0..WATCHED_ASM_STEPS {
            let (stop, comparison) = watch_step(&mut *machine, flagless);
            found.extend(comparison);
            if stop != Stop::Paused {
                break;
            }
        }
    }
    found
}

fn watch_step(machine: &mut dyn Executor, flagless: &mut FxHashSet<usize>) -> (Stop, Option<Comparison>) {
    let next = machine.position(machine.next_wave()).map(|position| position.instruction);
    let Some(instruction) = next.filter(|next| !flagless.contains(next)) else { return (machine.run(1), None) };
    let (stop, trace) = machine.trace_step();
    if trace.accesses.iter().any(|access| access.effect == Effect::Write) && !trace.accesses.iter().any(sets_flag) {
        flagless.insert(instruction);
    }
    (stop, asm_comparison(&trace))
}

fn sets_flag(access: &Access) -> bool {
    access.effect == Effect::Write && access.lane.format.kind == Kind::Flag
}

/// The two numbers from which a step made a flag.
pub(crate) fn asm_comparison(trace: &Trace) -> Option<Comparison> {
    let flag = trace.accesses.iter().find(|access| sets_flag(access))?;
    let mut sources =
        flag.sources.iter().map(|&source| trace.accesses[source].lane).filter(|lane| lane.format.kind != Kind::Flag);
    let (left, right) = (sources.next()?, sources.next()?);
    let operands = [left, right].map(|lane| Bits::from_u64(left.format.bits.into(), lane.value));
    Some(Comparison { operands, is_open: true })
}

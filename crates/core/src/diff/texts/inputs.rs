//! Makes inputs as a check does, with the old asm in the place of the IR: memory is chosen as the asm is seen to load
//! it.

use std::{collections::BTreeSet, rc::Rc};

use lanestep_bits::{Bits, FloatFormat, Rng};
use lanestep_interp::encode;
use lanestep_machine::Stop;
use lanestep_target::{Address, Scalar, Space, address};

use super::outside::{Run, Side};
use crate::case::Runnable;
use crate::check::{Comparison, Plan, Schedule, aim, asm_comparison, cells};
use crate::start::generate::{Hints, Recipe, Twist, generate_twisted};
use crate::start::input::Input;
use crate::start::numbers::{Numbers, Style};
use crate::start::placement::{Placement, in_high_half, plain_buffer};
use crate::start::shape;

/// Asm takes more steps than the IR that the schedule's limits are for.
const STEPS_PER_IR_STEP: u64 = 4;
/// Memory is chosen in blocks of this size, and the old asm run again, at most so many times.
const BLOCK: u64 = 32;
const FILLS: usize = 4;
const MOST_BLOCKS: usize = 256;
const MOST_PARENTS: usize = 16;
const WATCHED_STEPS: usize = 400;
/// Counts that show a counter or a sum to be too narrow.
const LONG_COUNTS: [u64; 3] = [320, 1_136, 66_000];
const LONG_STEPS: u64 = 1_000_000;
/// What a word of memory may be taken for. No IR says.
const ELEMENTS: [Scalar; 8] = [
    Scalar::Int(32),
    Scalar::Int(32),
    Scalar::Int(8),
    Scalar::Int(16),
    Scalar::Int(64),
    Scalar::Float(FloatFormat::Single),
    Scalar::Float(FloatFormat::Double),
    Scalar::Float(FloatFormat::Half),
];

#[derive(Clone)]
pub(super) struct Trial {
    pub input: Input,
    pub style: Style,
    pub changes_globals: bool,
    /// The numbers that either side mentions.
    pub constants: Rc<[u64]>,
    /// The type of each chunk of the input's memory.
    elements: Vec<(Address, Scalar)>,
}

pub(super) struct Inputs<'a> {
    sides: &'a [Side<'a>; 2],
    rng: Rng,
    schedule: Schedule,
    constants: Rc<[u64]>,
    /// Inputs that reached something new, each with the comparisons that the sides make on it, once they are needed.
    parents: Vec<(Rc<Trial>, Option<Vec<Comparison>>)>,
    /// The long loops that are yet to be tried: a parameter, and its value.
    long_counts: Vec<(usize, u64)>,
}

/// A pointer that is loaded or returned: null, or to a buffer.
pub(super) fn link(bits: u32, numbers: &mut Numbers<'_>) -> Bits {
    let buffer = plain_buffer(100 + numbers.pick(Scalar::Int(8)).to_u64());
    Bits::from_u64(bits, if numbers.one_in(4) { 0 } else { buffer })
}

impl<'a> Inputs<'a> {
    pub fn new(sides: &'a [Side<'a>; 2], rng: Rng) -> Self {
        let constants = sides.iter().flat_map(|side| side.runnable.constants.iter().copied()).collect();
        let leaves = sides[0].runnable.parameter_leaves.iter().enumerate();
        let counters = leaves.filter(|(_, leaves)| matches!(leaves[..], [Scalar::Int(9..)])).take(4);
        let long_counts = counters.flat_map(|(index, _)| LONG_COUNTS.map(|count| (index, count))).collect();
        Self { sides, rng, schedule: Schedule::default(), constants, parents: Vec::new(), long_counts }
    }

    /// An input and the old asm's run on it, until enough have been tried.
    pub fn next(&mut self, asked: Option<u32>) -> Option<(Rc<Trial>, Run)> {
        let plan = if self.schedule.is_over(asked) {
            let count = Some(self.long_counts.pop().filter(|_| asked.is_none())?);
            Plan {
                style: Some(Style::Bulky),
                twist: Twist { count, ..Twist::NONE },
                step_limit: LONG_STEPS / STEPS_PER_IR_STEP,
            }
        } else {
            self.schedule.next(
                !self.parents.is_empty(),
                false,
                &Hints { tests_pointers: true, ..Hints::default() },
                &mut self.rng,
            )
        };
        let bred = plan.style.is_none().then(|| self.bred()).flatten();
        let mut trial = Rc::new(bred.unwrap_or_else(|| self.fresh(&plan)));
        let (old, steps) = (&self.sides[0], plan.step_limit * STEPS_PER_IR_STEP);
        let cost = u64::from(old.runnable.program.wave_size().div_ceil(16));
        let steps = steps.min(LONG_STEPS / cost.pow(2));
        let mut run = old.run(&trial, steps, 0);
        let (element, has_links) = (*self.rng.pick(&ELEMENTS), self.rng.one_in(5));
        for _ in 0..FILLS {
            self.schedule.work += run.steps() * cost / 4;
            let Some(filled) = self.filled(&trial, &run, element, has_links) else { break };
            trial = Rc::new(filled);
            run = old.run(&trial, steps, 0);
        }
        self.schedule.work += 20 + run.steps() * cost / 2;
        Some((trial, run))
    }

    pub fn compared(&mut self, trial: Rc<Trial>, is_new: bool, is_incomplete: bool) {
        self.schedule.count_compared();
        self.schedule.is_incomplete = is_incomplete;
        if is_new || self.rng.one_in(48) {
            self.parents.drain(..self.parents.len().saturating_sub(MOST_PARENTS - 1));
            self.parents.push((trial, None));
        }
    }

    fn fresh(&mut self, plan: &Plan) -> Trial {
        // The numbers of an input lean towards the constants of the side that it is made for.
        let runnable = self.sides[self.rng.below(2) as usize].runnable;
        let (seed, style) = (self.rng.next_u64() as u32, plan.style.unwrap_or(Style::Edges));
        let recipe = Recipe { seed, style: Some(style), grid: shape::varied(runnable, &mut self.rng), step_limit: 0 };
        let mut input = generate_twisted(runnable, &recipe, &plan.twist, &mut Default::default()).0;
        let mut moved = input.clone();
        move_pointer(runnable, &mut moved, plan.twist.placement, &mut self.rng);
        if is_allowed(runnable, &moved) {
            input = moved;
        }
        let (changes_globals, constants) = (plan.twist.changes_globals, Rc::clone(&self.constants));
        Trial { input, style, changes_globals, constants, elements: Vec::new() }
    }

    /// An earlier input, changed so that the operands of one of its comparisons meet.
    fn bred(&mut self) -> Option<Trial> {
        let (runnable, count) = (self.sides[0].runnable, self.parents.len() as u64);
        let (parent, comparisons) = self.parents.get_mut(self.rng.below(count).max(self.rng.below(count)) as usize)?;
        let comparisons =
            comparisons.get_or_insert_with(|| self.sides.iter().flat_map(|side| watch(side, parent)).collect());
        let (mut child, cells) = (Trial::clone(parent), cells(runnable, &parent.input, &parent.elements));
        if cells.is_empty() || comparisons.is_empty() {
            return None;
        }
        let comparison = self.rng.pick(comparisons);
        aim(&mut child.input, &cells, comparison, &mut self.rng);
        is_allowed(runnable, &child.input).then_some(child)
    }

    /// The input with numbers in the blocks of junk that a run loaded from, if there are any.
    fn filled(&mut self, trial: &Trial, run: &Run, element: Scalar, has_links: bool) -> Option<Trial> {
        let (old, memory) = (&self.sides[0], trial.input.initial_memory(self.sides[0].runnable));
        let is_buffer = |at: &Address| at.space != Space::Global || address::in_map(at.offset) >= address::BUFFERS;
        let loads = run.outside()?.accesses.iter().map(|(_, touch)| touch).filter(|touch| !touch.kind.stores());
        let starts =
            loads.flat_map(|load| (0..u64::from(load.size)).step_by(BLOCK as usize).map(|at| load.address.plus(at)));
        let blocks: BTreeSet<Address> =
            starts.filter(is_buffer).map(|at| Address::new(at.space, at.offset / BLOCK * BLOCK)).collect();
        let is_junk = |block: &Address| (0..BLOCK).all(|at| memory.is_junk(block.plus(at)));
        let (mut filled, mut numbers) =
            (trial.clone(), Numbers::new(self.rng.next_u64(), trial.style, &self.constants));
        let pointer =
            Scalar::Pointer { address_space: 0, bits: if old.runnable.program.wave_size() > 1 { 64 } else { 32 } };
        let element = if has_links { Scalar::Int(pointer.bits()) } else { element };
        for block in blocks.into_iter().filter(is_junk).take(MOST_BLOCKS) {
            for at in (0..BLOCK).step_by(element.bits() as usize / 8).map(|at| block.plus(at)) {
                let value = if has_links && !numbers.one_in(3) {
                    link(pointer.bits(), &mut numbers)
                } else {
                    numbers.pick(element)
                };
                filled.input.memory.push((at, encode(&value, old.runnable.target.is_big_endian())));
                filled.elements.push((at, element));
            }
        }
        (filled.elements.len() > trial.elements.len()).then_some(filled)
    }
}

/// Whether an input keeps the promises of the declaration and of the user.
fn is_allowed(runnable: &Runnable, input: &Input) -> bool {
    let mut parameters = input.arguments.iter().zip(&runnable.parameter_leaves).zip(&runnable.limits);
    let admits = parameters.all(|((items, leaves), limits)| {
        let is_there = |value: &Bits| limits.dereferenceable == 0 || limits.or_null || !value.is_zero();
        items
            .iter()
            .all(|values| values.iter().zip(leaves).all(|(value, leaf)| limits.admit(*leaf, value) && is_there(value)))
    });
    admits && runnable.preconditions.broken_by(input).is_none()
}

/// Makes one pointer null, or puts it near another or across a multiple of 2^31.
fn move_pointer(runnable: &Runnable, input: &mut Input, placement: Placement, rng: &mut Rng) {
    let parameters = runnable.parameters();
    let is_free = |index: &usize| {
        let is_copied = parameters[*index].sret || parameters[*index].byval.or(parameters[*index].byref).is_some();
        matches!(runnable.parameter_leaves[*index][..], [Scalar::Pointer { .. }]) && !is_copied
    };
    let pointers: Vec<usize> = (0..parameters.len()).filter(is_free).collect();
    if pointers.is_empty() {
        return;
    }
    let moved = *rng.pick(&pointers);
    let may_overlap = |other: &usize| {
        let are_alike = runnable.parameter_leaves[*other] == runnable.parameter_leaves[moved];
        *other != moved && are_alike && [moved, *other].iter().all(|&index| !parameters[index].has_flag("noalias"))
    };
    let others: Vec<usize> = pointers.iter().copied().filter(may_overlap).collect();
    let (own, is_global) = (&input.arguments[moved][0][0], input.arguments[moved][0][0].to_u64() >= address::BUFFERS);
    let step = runnable.limits[moved].align.unwrap_or(1).max(1 << rng.below(5));
    let number = |value: u64| Bits::from_u64(own.width(), value);
    let boundary = if own.width() > 32 { address::WIDE_BUFFERS - (rng.below(4) << 31) } else { 1 << 31 };
    let (base, distance) = match placement {
        Placement::Null if is_global => return input.arguments[moved] = vec![vec![number(0)]],
        Placement::Straddling if is_global => (moved, number(boundary - step * rng.below(8)).sub(own)),
        Placement::Overlapping | Placement::Close if !others.is_empty() => {
            (*rng.pick(&others), number(step * (rng.below(9) >> rng.below(3)) + in_high_half(own.width(), rng)))
        }
        _ => return,
    };
    input.arguments[moved] = input.arguments[base].iter().map(|leaves| vec![leaves[0].add(&distance)]).collect();
}

fn watch(side: &Side<'_>, trial: &Rc<Trial>) -> Vec<Comparison> {
    let mut found = Vec::new();
    let Ok(mut machine) = side.start(trial) else { return found };
    for _ in 0..WATCHED_STEPS / trial.input.grid.active_items().count().div_ceil(4).max(1) {
        let (stop, trace) = machine.trace_step();
        found.extend(asm_comparison(&trace));
        if stop != Stop::Paused {
            break;
        }
    }
    found
}

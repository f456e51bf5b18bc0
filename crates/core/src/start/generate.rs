//! Makes inputs on which the IR is defined.

mod hints;

use lanestep_bits::{Bits, Rng};
use lanestep_interp::{Coverage, Limits, Stop, StopKind};
use lanestep_target::{Grid, Parameter, Scalar};

pub(crate) use self::hints::Hints;
use super::{
    Junk, Preset,
    input::Input,
    numbers::{Numbers, Style},
    picker::{Buffer, BufferPlan, Picker, Promised},
    placement::{Placement, Survey, nearest},
    shape,
    supply::{IrOptions, IrRun, run_ir},
};
use crate::case::{IrSide, Runnable};

/// The most IR instructions in a run that a user watches.
pub(crate) const WATCHED_IR_STEPS: u64 = 2_000_000;
/// The same while looking for a preset that is defined.
const PRESET_IR_STEPS: u64 = 200_000;
const REPAIRS: usize = 6;
/// What `sret` with no `align` is aligned to, which is enough for its type.
const ANY_TYPE_ALIGN: u64 = 256;

/// What an input is made from.
#[derive(Clone)]
pub(crate) struct Recipe {
    pub seed: u32,
    /// `None` for readable values.
    pub style: Option<Style>,
    pub grid: Grid,
    pub step_limit: u64,
}

/// What makes an input awkward, beyond its numbers.
#[derive(Clone, Copy)]
pub(crate) struct Twist {
    pub placement: Placement,
    pub junk: Junk,
    pub is_hostile: bool,
    pub changes_globals: bool,
    /// A parameter that is a loop's count, and its value. The other integer parameters are then small.
    pub count: Option<(usize, u64)>,
}

impl Twist {
    pub const NONE: Self = Self {
        placement: Placement::Apart,
        junk: Junk::Random,
        is_hostile: false,
        changes_globals: false,
        count: None,
    };
}

/// Makes an input with no twist. There is no run where there is no IR that can run.
pub(crate) fn generate(runnable: &Runnable, recipe: &Recipe, coverage: &mut Coverage) -> (Input, Option<IrRun>) {
    generate_twisted(runnable, recipe, &Twist::NONE, coverage)
}

pub(crate) fn generate_twisted(
    runnable: &Runnable,
    recipe: &Recipe,
    twist: &Twist,
    coverage: &mut Coverage,
) -> (Input, Option<IrRun>) {
    let mut rng = Rng::new(!u64::from(recipe.seed));
    let hints = runnable.ir.as_ref().ok().map(|ir| &ir.hints);
    let contends = twist.placement == Placement::Close && hints.is_some_and(|hints| hints.has_atomics);
    let plan = BufferPlan {
        // Readable pointers start out close together, so that the memory of a wave is one region.
        item_stride: recipe.style.is_none().then_some(4).or(contends.then_some(0)),
        ragged: (twist.placement == Placement::Ragged).then(|| rng.next_u64()),
        has_null_links: twist.is_hostile && hints.is_some_and(|hints| hints.tests_pointers),
        changes_globals: twist.changes_globals,
        ..BufferPlan::default()
    };
    let mut maker =
        Maker { runnable, recipe, twist, grid: recipe.grid.clone(), items: None, plan, buffers: Vec::new() };
    let (input, run) = maker.make(coverage);
    let (Ok(ir), Some(apart)) = (&runnable.ir, &run) else { return (input, run) };
    maker.plan.placed = Survey { ir, buffers: &maker.buffers, run: apart }.moves(twist.placement, &mut rng);
    if maker.plan.placed.is_empty() {
        return (input, run);
    }
    for (number, _) in &maker.plan.placed {
        maker.plan.shifts.get_mut(*number).into_iter().for_each(|shift| *shift = 0);
    }
    match maker.make(coverage) {
        (moved, Some(run)) if run.outcome.is_ok() => (moved, Some(run)),
        _ => (input, run),
    }
}

/// One input in the making, with what earlier tries at it have shown.
struct Maker<'a> {
    runnable: &'a Runnable,
    recipe: &'a Recipe,
    twist: &'a Twist,
    grid: Grid,
    /// How many different values the work-items take in turn, once that must stay as it is.
    items: Option<u32>,
    plan: BufferPlan,
    buffers: Vec<Buffer>,
}

impl Maker<'_> {
    fn make(&mut self, coverage: &mut Coverage) -> (Input, Option<IrRun>) {
        let (runnable, recipe, mut repairs) = (self.runnable, self.recipe, 0);
        loop {
            let numbers = recipe.style.map(|style| Numbers::new(recipe.seed.into(), style, &runnable.constants));
            let mut picker = Picker::new(numbers, &self.plan);
            let arguments = self.arguments(&mut picker);
            let (junk, is_hostile) = (self.twist.junk, self.twist.is_hostile);
            let mut input = Input { junk, is_hostile, ..Input::new(recipe.seed, self.grid.clone(), arguments) };
            let Ok(ir) = &runnable.ir else { return (input, None) };
            let (step_limit, observer) = (recipe.step_limit, None);
            let run = run_ir(
                runnable,
                ir,
                &mut input,
                IrOptions { step_limit, picker: Some(&mut picker), coverage, observer },
            );
            self.buffers = picker.buffers;
            if repairs >= REPAIRS + self.buffers.len().min(REPAIRS)
                || !run.outcome.as_ref().is_err_and(|stop| self.repair(stop, &input))
            {
                return (input, Some(run));
            }
            repairs += 1;
        }
    }

    /// Mends what is no fault of the numbers, and says whether it could: pointers are moved until the accesses align,
    /// and a race is run again with one work-item.
    fn repair(&mut self, stop: &Stop, input: &Input) -> bool {
        let (grid, is_readable) = (&mut self.grid, self.recipe.style.is_none());
        let can_spread = self.plan.item_stride.is_some_and(|stride| (1..64).contains(&stride))
            && self.runnable.has_per_item_pointer();
        match stop.kind {
            StopKind::Race | StopKind::Misaligned { .. } if can_spread => {
                self.plan.item_stride = self.plan.item_stride.map(|stride| stride * 2);
            }
            StopKind::Misaligned { address, align } => {
                let Some(number) = nearest(&self.buffers, address) else { return false };
                self.plan.shifts.resize(self.plan.shifts.len().max(number + 1), 0);
                self.plan.shifts[number] +=
                    (align - address.offset % align).next_multiple_of(self.buffers[number].align);
            }
            StopKind::Race if grid.active_lanes.count_ones() > 1 => {
                *grid = shape::solo(grid, &mut Rng::new(self.recipe.seed.into()));
                if is_readable {
                    grid.active_lanes = 1;
                }
            }
            StopKind::Race if grid.waves_per_group() > 1 => {
                let smaller = shape::full(self.runnable).group_size;
                return std::mem::replace(&mut grid.group_size, smaller) != smaller;
            }
            // One work-item's undefined behaviour need not cost the others their turn.
            StopKind::UndefinedBehaviour | StopKind::Assumption
                if stop.item != grid.active_lanes.trailing_zeros() && !self.runnable.is_kernel() && !is_readable =>
            {
                grid.active_lanes &= (1 << grid.lane_of(stop.item)) - 1;
                self.items = Some(input.arguments.iter().map(Vec::len).max().unwrap_or(1) as u32);
            }
            _ => return false,
        }
        true
    }

    fn arguments(&self, picker: &mut Picker<'_>) -> Vec<Vec<Vec<Bits>>> {
        let (runnable, items) = (self.runnable, self.items.unwrap_or_else(|| distinct_items(&self.grid)));
        let hints = runnable.ir.as_ref().ok().map(|ir| &ir.hints);
        let argument = |(index, parameter): (usize, &Parameter)| {
            let is_copied =
                parameter.sret || parameter.byval.or(parameter.byref).is_some() || parameter.has_flag("swifterror");
            let promised = Promised {
                limits: runnable.limits.get(index).unwrap_or(Limits::NONE),
                is_exclusive: is_copied
                    || parameter.has_flag("noalias")
                    || hints.is_some_and(|it| it.dead_on_return.contains(&index)),
                accessed_with: is_copied.then(|| parameter.align.unwrap_or(ANY_TYPE_ALIGN)),
            };
            let leaves = &runnable.parameter_leaves[index];
            let mut values = picker.argument(leaves, promised, if runnable.is_per_item(parameter) { items } else { 1 });
            if let (Some((counter, count)), &[Scalar::Int(bits @ 2..)]) = (self.twist.count, &leaves[..]) {
                let value = if index == counter { count } else { 1 + u64::from(self.recipe.seed >> (index % 32) & 1) };
                let value = Bits::from_u64(bits, value);
                if promised.limits.admit(leaves[0], &value) {
                    values.fill(vec![value]);
                }
            }
            if let Some(&group @ 2..) = hints.and_then(|hints| hints.predicate_bits.get(index)) {
                values.iter_mut().flatten().for_each(|value| *value = predicate(value, group));
            }
            values
        };
        runnable.parameters().iter().enumerate().map(argument).collect()
    }
}

/// An input of this kind on which the IR is defined, if a few tries find one.
pub(crate) fn preset(runnable: &Runnable, preset: Preset) -> Input {
    let (seed, style, fallback) = match preset {
        Preset::Readable => (0, None, Style::Small),
        Preset::Edges(seed) => (seed, Some(Style::Edges), Style::Mixed),
        Preset::Random(seed) => (seed, Some(Style::Random), Style::Scaled),
    };
    let make = |attempt: u32| {
        let seed = seed.wrapping_mul(64).wrapping_add(attempt + 1);
        let style = if attempt == 0 || style.is_some() && attempt < 4 { style } else { Some(fallback) };
        let style = if attempt < 8 { style } else { Some(Style::Small) };
        let full = shape::full(runnable);
        let grid = if attempt < 10 { full } else { Grid { active_lanes: 1, ..full } };
        generate(runnable, &Recipe { seed, style, grid, step_limit: PRESET_IR_STEPS }, &mut Coverage::default())
    };
    let is_settled = |run: &IrRun| match &run.outcome {
        Ok(_) => true,
        Err(stop) => stop.kind == StopKind::Unsupported,
    };
    (0..16).map(make).find(|(_, run)| run.as_ref().is_none_or(is_settled)).unwrap_or_else(|| make(0)).0
}

/// Runs the IR on an input that was changed, choosing small numbers for any memory that it now reads.
pub(crate) fn complete(
    runnable: &Runnable,
    ir: &IrSide,
    input: &mut Input,
    step_limit: u64,
    coverage: &mut Coverage,
) -> IrRun {
    let (plan, numbers) = (BufferPlan::default(), Numbers::new(input.seed.into(), Style::Small, &runnable.constants));
    let mut picker = Picker::new(Some(numbers), &plan);
    picker.skip_buffers(input.memory.len() + input.arguments.iter().map(|items| items[0].len()).sum::<usize>());
    run_ir(runnable, ir, input, IrOptions { step_limit, picker: Some(&mut picker), coverage, observer: None })
}

/// Gives readable values to the memory that the IR reads now that the input has changed.
pub(crate) fn fill_memory(runnable: &Runnable, input: &mut Input) {
    if let Ok(ir) = &runnable.ir {
        let (plan, coverage) = (BufferPlan::default(), &mut Coverage::default());
        let picker = Some(&mut Picker::new(None, &plan));
        run_ir(runnable, ir, input, IrOptions { step_limit: PRESET_IR_STEPS, picker, coverage, observer: None });
    }
}

/// Work-items take the values in turn, so a few active lanes need only a few.
fn distinct_items(grid: &Grid) -> u32 {
    match grid.active_lanes.count_ones() {
        few @ (1 | 4) => few,
        _ => grid.item_count(),
    }
}

/// Spreads a number's low bits over a 16-bit MVE predicate, `group` bits for each.
fn predicate(value: &Bits, group: u32) -> Bits {
    let spread = (0..16).filter(|bit| value.bit(bit / group)).fold(0, |mask, bit| mask | 1 << bit);
    Bits::from_u64(value.width(), value.to_u64() & !0xffff | spread)
}

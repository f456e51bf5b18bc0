//! Makes inputs on which the IR is defined.

mod hints;
mod maker;
mod tiles;

use lanestep_bits::Rng;
use lanestep_interp::{Coverage, StopKind};
use lanestep_target::Grid;

pub(crate) use self::hints::Hints;
use self::maker::Maker;
pub(crate) use self::tiles::Sizes;
use super::{
    Junk, Preset, bare,
    input::Input,
    numbers::{Numbers, Style},
    picker::{BufferPlan, Picker},
    placement::{Placement, Survey},
    shape,
    supply::{IrOptions, IrRun, run_ir},
};
use crate::case::{IrSide, Runnable};

/// The most IR instructions in a run that a user watches.
pub(crate) const WATCHED_IR_STEPS: u64 = 2_000_000;
/// The same while looking for a preset that is defined.
const PRESET_IR_STEPS: u64 = 200_000;
/// What that limit is at least, for each work-item.
const PRESET_IR_STEPS_PER_ITEM: u64 = 1_000;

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
    /// A parameter that is a loop's count, or the end of the array before it, and the count. The other integer
    /// parameters are then small.
    pub count: Option<(usize, u64)>,
    pub sizes: Option<Sizes>,
}

impl Twist {
    pub const NONE: Self = Self {
        placement: Placement::Apart,
        junk: Junk::Random,
        is_hostile: false,
        changes_globals: false,
        count: None,
        sizes: None,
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
        ..BufferPlan::of(runnable)
    };
    let mut maker = Maker::new(runnable, recipe, twist, plan);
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

/// An input of this kind on which the IR is defined, if a few tries find one.
pub(crate) fn preset(runnable: &Runnable, preset: Preset) -> Input {
    if runnable.is_bare() {
        return bare::preset(runnable, preset);
    }
    let (seed, style, fallback) = match preset {
        Preset::Readable => (0, None, Style::Small),
        Preset::Edges(seed) => (seed, Some(Style::Edges), Style::Mixed),
        Preset::Random(seed) => (seed, Some(Style::Random), Style::Scaled),
        other => crate::convert::unhandled(other),
    };
    if let Some(input) = style.is_none().then(|| tiles::readable(runnable, seed + 1)).flatten() {
        return input;
    }
    let make = |attempt: u32| {
        let seed = seed.wrapping_mul(64).wrapping_add(attempt + 1);
        let style = if attempt == 0 || style.is_some() && attempt < 4 { style } else { Some(fallback) };
        let style = if attempt < 8 { style } else { Some(Style::Small) };
        let full = shape::full(runnable);
        let is_whole = attempt < 10 || runnable.preconditions.grid.is_some();
        let grid = if is_whole { full } else { Grid { active_lanes: 1, ..full } };
        generate(runnable, &Recipe { seed, style, step_limit: preset_steps(&grid), grid }, &mut Coverage::default())
    };
    let is_settled = |run: &IrRun| match &run.outcome {
        Ok(_) => true,
        Err(stop) => stop.kind == StopKind::Unsupported,
    };
    (0..16).map(make).find(|(_, run)| run.as_ref().is_none_or(is_settled)).unwrap_or_else(|| make(0)).0
}

fn preset_steps(grid: &Grid) -> u64 {
    (u64::from(grid.item_count()) * PRESET_IR_STEPS_PER_ITEM).clamp(PRESET_IR_STEPS, WATCHED_IR_STEPS)
}

/// Runs the IR on an input that was changed, choosing small numbers for any memory that it now reads.
pub(crate) fn complete(
    runnable: &Runnable,
    ir: &IrSide,
    input: &mut Input,
    step_limit: u64,
    coverage: &mut Coverage,
) -> IrRun {
    runnable.preconditions.confine(&mut input.arguments, Some(input.seed));
    let (plan, numbers) =
        (BufferPlan::of(runnable), Numbers::new(input.seed.into(), Style::Small, &runnable.constants));
    let mut picker = Picker::new(Some(numbers), &plan);
    picker.skip_buffers(input.memory.len() + input.arguments.iter().map(|items| items[0].len()).sum::<usize>());
    run_ir(runnable, ir, input, IrOptions { step_limit, picker: Some(&mut picker), coverage, observer: None })
}

/// Gives readable values to the memory that the IR reads now that the input has changed.
pub(crate) fn fill_memory(runnable: &Runnable, input: &mut Input) {
    if runnable.is_bare() {
        bare::fill_memory(runnable, input);
    } else if let Ok(ir) = &runnable.ir {
        let (plan, coverage) = (BufferPlan::of(runnable), &mut Coverage::default());
        let picker = Some(&mut Picker::new(None, &plan));
        let step_limit = preset_steps(&input.grid);
        run_ir(runnable, ir, input, IrOptions { step_limit, picker, coverage, observer: None });
    }
}

//! Makes inputs on which the IR is defined.

mod hints;

use lanestep_bits::{Bits, Rng};
use lanestep_interp::{Coverage, Limits, Stop, StopKind};
use lanestep_target::{Address, Grid, Parameter};

pub(crate) use self::hints::Hints;
use super::{
    Preset,
    input::Input,
    numbers::{Numbers, Style},
    picker::{BufferPlan, Picker},
    shape,
    supply::{IrOptions, IrRun, run_ir},
};
use crate::case::{IrSide, Runnable};

/// The most IR instructions in a run that a user watches.
pub(crate) const WATCHED_IR_STEPS: u64 = 2_000_000;
/// The same while looking for a preset that is defined.
const PRESET_IR_STEPS: u64 = 200_000;
const REPAIRS: usize = 6;

/// What an input is made from.
#[derive(Clone)]
pub(crate) struct Recipe {
    pub seed: u32,
    /// `None` for readable values.
    pub style: Option<Style>,
    pub grid: Grid,
    pub step_limit: u64,
}

/// Where the pointers of an input lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    /// Each to a well-aligned buffer of its own.
    Apart,
    /// To addresses that are only as aligned as the IR needs.
    Ragged,
    /// Into one buffer, if the IR allows that.
    Overlapping,
}

/// Makes an input, and repairs what is no fault of its numbers: pointers are moved until the accesses align, and a
/// race is run again with one work-item. There is no run where there is no IR that can run.
pub(crate) fn generate(runnable: &Runnable, recipe: &Recipe, coverage: &mut Coverage) -> (Input, Option<IrRun>) {
    generate_placed(runnable, recipe, Placement::Apart, coverage)
}

pub(crate) fn generate_placed(
    runnable: &Runnable,
    recipe: &Recipe,
    placement: Placement,
    coverage: &mut Coverage,
) -> (Input, Option<IrRun>) {
    let mut grid = recipe.grid.clone();
    // Readable pointers start out close together, so that the memory of a wave is one region.
    let mut plan = BufferPlan { item_stride: recipe.style.is_none().then_some(4), ..BufferPlan::default() };
    let mut rng = Rng::new(!u64::from(recipe.seed));
    // The calling convention aligns what these point at, whatever the IR's accesses need.
    let is_copied =
        |parameter: &Parameter| parameter.sret || parameter.byval.or(parameter.byref).or(parameter.align).is_some();
    match placement {
        Placement::Ragged if !runnable.parameters().iter().any(is_copied) => {
            plan.shifts = (0..3).map(|_| rng.below(16)).collect()
        }
        Placement::Overlapping if runnable.ir.as_ref().is_ok_and(|ir| ir.hints.may_alias) => {
            plan.shares_buffer = true;
            plan.shifts = (0..3).map(|_| rng.below(3) << rng.below(5)).collect();
        }
        _ => {}
    }
    let (mut repairs, mut items) = (0, None);
    loop {
        let numbers = recipe.style.map(|style| Numbers::new(recipe.seed.into(), style, &runnable.constants));
        let mut picker = Picker::new(numbers, &plan);
        let mut input = Input::new(
            recipe.seed,
            grid.clone(),
            arguments(runnable, items.unwrap_or_else(|| distinct_items(&grid)), &mut picker),
        );
        let Ok(ir) = &runnable.ir else { return (input, None) };
        let options = IrOptions { step_limit: recipe.step_limit, picker: Some(&mut picker), coverage, observer: None };
        let run = run_ir(runnable, ir, &mut input, options);
        let (buffers, first_item) = (picker.buffers, grid.active_lanes.trailing_zeros());
        let can_spread = plan.item_stride.is_some_and(|stride| stride < 64) && runnable.has_per_item_pointer();
        match run.outcome {
            _ if repairs == REPAIRS => return (input, Some(run)),
            Err(Stop { kind: StopKind::Race | StopKind::Misaligned { .. }, .. }) if can_spread => {
                plan.item_stride = plan.item_stride.map(|stride| stride * 2);
                continue;
            }
            Err(Stop { kind: StopKind::Misaligned { address, align }, .. }) if !buffers.is_empty() => {
                realign(&mut plan, &buffers, address, align);
            }
            Err(Stop { kind: StopKind::Race, .. }) if grid.active_lanes.count_ones() > 1 => {
                grid = shape::solo(&grid, &mut Rng::new(recipe.seed.into()));
                if recipe.style.is_none() {
                    grid.active_lanes = 1;
                }
            }
            // One work-item's undefined behaviour need not cost the others their turn.
            Err(Stop { kind: StopKind::UndefinedBehaviour, item, .. })
                if item != first_item && !runnable.is_kernel() && recipe.style.is_some() =>
            {
                grid.active_lanes &= (1 << grid.lane_of(item)) - 1;
                items = Some(input.arguments.iter().map(Vec::len).max().unwrap_or(1) as u32);
            }
            _ => return (input, Some(run)),
        }
        repairs += 1;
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

fn arguments(runnable: &Runnable, items: u32, picker: &mut Picker<'_>) -> Vec<Vec<Vec<Bits>>> {
    let argument = |(index, parameter): (usize, &Parameter)| {
        let limits = runnable.limits.get(index).unwrap_or(Limits::NONE);
        let mut values = picker.argument(
            &runnable.parameter_leaves[index],
            limits,
            if runnable.is_per_item(parameter) { items } else { 1 },
        );
        if let Some(&group @ 2..) = runnable.ir.as_ref().ok().and_then(|ir| ir.hints.predicate_bits.get(index)) {
            values.iter_mut().flatten().for_each(|value| *value = predicate(value, group));
        }
        values
    };
    runnable.parameters().iter().enumerate().map(argument).collect()
}

/// Spreads a number's low bits over a 16-bit MVE predicate, `group` bits for each.
fn predicate(value: &Bits, group: u32) -> Bits {
    let spread = (0..16).filter(|bit| value.bit(bit / group)).fold(0, |mask, bit| mask | 1 << bit);
    Bits::from_u64(value.width(), value.to_u64() & !0xffff | spread)
}

/// Moves the buffer nearest to a misaligned access so that it aligns.
fn realign(plan: &mut BufferPlan, buffers: &[Address], address: Address, align: u64) {
    let is_alike = |buffer: &Address| std::mem::discriminant(&buffer.space) == std::mem::discriminant(&address.space);
    let alike = buffers.iter().enumerate().filter(|(_, buffer)| is_alike(buffer));
    if let Some((index, _)) = alike.min_by_key(|(_, buffer)| buffer.offset.abs_diff(address.offset)) {
        plan.shifts.resize(plan.shifts.len().max(index + 1), 0);
        plan.shifts[index] += align - address.offset % align;
    }
}

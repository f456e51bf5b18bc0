//! Makes inputs on which the IR is defined.

use lanestep_bits::Rng;
use lanestep_interp::{Coverage, Limits, Stop, StopKind};
use lanestep_target::{Address, Grid};

use super::{
    Preset,
    input::Input,
    numbers::{Numbers, Style},
    picker::{BufferPlan, Picker},
    shape,
    supply::{IrOptions, IrRun, run_ir},
};
use crate::case::Runnable;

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

/// Makes an input, and repairs what is no fault of its numbers: pointers are moved until the accesses align, and a
/// race is run again with one work-item. There is no run where there is no IR that can run.
pub(crate) fn generate(runnable: &Runnable, recipe: &Recipe, coverage: &mut Coverage) -> (Input, Option<IrRun>) {
    let mut grid = recipe.grid.clone();
    // Readable pointers start out close together, so that the memory of a wave is one region.
    let mut plan = BufferPlan { item_stride: recipe.style.is_none().then_some(4), ..BufferPlan::default() };
    let mut repairs = 0;
    loop {
        let numbers = recipe.style.map(|style| Numbers::new(recipe.seed.into(), style, &runnable.constants));
        let mut picker = Picker::new(numbers, &plan);
        let mut input = Input::new(recipe.seed, grid.clone(), arguments(runnable, &grid, &mut picker));
        let Ok(ir) = &runnable.ir else { return (input, None) };
        let options = IrOptions { step_limit: recipe.step_limit, picker: Some(&mut picker), coverage, observer: None };
        let run = run_ir(runnable, ir, &mut input, options);
        let buffers = picker.buffers;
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
        Ok(_) => !run.strays(),
        Err(stop) => stop.kind == StopKind::Unsupported,
    };
    (0..16).map(make).find(|(_, run)| run.as_ref().is_none_or(is_settled)).unwrap_or_else(|| make(0)).0
}

/// Gives readable values to the memory that the IR reads now that the input has changed.
pub(crate) fn fill_memory(runnable: &Runnable, input: &mut Input) {
    if let Ok(ir) = &runnable.ir {
        let (plan, coverage) = (BufferPlan::default(), &mut Coverage::default());
        let picker = Some(&mut Picker::new(None, &plan));
        run_ir(runnable, ir, input, IrOptions { step_limit: PRESET_IR_STEPS, picker, coverage, observer: None });
    }
}

fn arguments(runnable: &Runnable, grid: &Grid, picker: &mut Picker<'_>) -> Vec<Vec<Vec<lanestep_bits::Bits>>> {
    // Work-items take the values in turn, so a few active lanes need only a few.
    let items = match grid.active_lanes.count_ones() {
        few @ (1 | 4) => few,
        _ => grid.item_count(),
    };
    let limits = runnable.limits.iter().chain(std::iter::repeat(Limits::NONE));
    let argument = |(parameter, limits): (&lanestep_target::Parameter, _)| {
        picker.argument(&parameter.ty.leaves(), limits, if runnable.is_per_item(parameter) { items } else { 1 })
    };
    runnable.parameters().iter().zip(limits).map(argument).collect()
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

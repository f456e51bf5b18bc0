//! Picks one input and runs the IR on it, again and again while the run shows something to mend.

use lanestep_bits::{Bits, Rng};
use lanestep_interp::{Coverage, Limits, Stop, StopKind};
use lanestep_target::{Convention, Grid, Parameter, Scalar};

use super::{Recipe, Twist};
use crate::{
    case::Runnable,
    start::{
        input::Input,
        numbers::Numbers,
        picker::{Buffer, BufferPlan, Picker, Promised},
        placement::nearest,
        shape,
        supply::{IrOptions, IrRun, run_ir},
    },
};

const REPAIRS: usize = 6;
/// What `sret` with no `align` is aligned to, which is enough for its type.
const ANY_TYPE_ALIGN: u64 = 256;
/// How far apart the ends of an array are, for each that a loop is to count.
const BYTES_PER_COUNT: u64 = 4;

/// One input in the making, with what earlier tries at it have shown.
pub(super) struct Maker<'a> {
    runnable: &'a Runnable,
    recipe: &'a Recipe,
    twist: &'a Twist,
    grid: Grid,
    /// How many different values the work-items take in turn, once that must stay as it is.
    items: Option<u32>,
    pub plan: BufferPlan,
    pub buffers: Vec<Buffer>,
}

impl<'a> Maker<'a> {
    pub fn new(runnable: &'a Runnable, recipe: &'a Recipe, twist: &'a Twist, plan: BufferPlan) -> Self {
        Self { runnable, recipe, twist, grid: recipe.grid.clone(), items: None, plan, buffers: Vec::new() }
    }

    pub fn make(&mut self, coverage: &mut Coverage) -> (Input, Option<IrRun>) {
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
                let number = nearest(&self.buffers, address);
                // If moving has not helped, the numbers themselves are addresses or offsets.
                let is_moved = |number: &usize| self.plan.shifts.get(*number).is_some_and(|&shift| shift >= align);
                let bits = align.ilog2().min(4);
                if number.is_none_or(|number| is_moved(&number)) && self.plan.cleared_bits < bits {
                    (self.plan.cleared_bits, self.plan.shifts) = (bits, Vec::new());
                    return true;
                }
                let Some(number) = number else { return false };
                self.plan.shifts.resize(self.plan.shifts.len().max(number + 1), 0);
                self.plan.shifts[number] +=
                    (align - address.offset % align).next_multiple_of(self.buffers[number].align);
            }
            // What follows would run fewer work-items than the user has stated.
            _ if self.runnable.preconditions.grid.is_some() => return false,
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
            let items = if runnable.is_per_item(parameter) { items } else { 1 };
            if runnable.ir.as_ref().is_ok_and(|ir| ir.program.is_descriptor(index)) {
                return picker.untyped_descriptor(leaves, promised, items);
            }
            let mut values = picker.argument(leaves, promised, items);
            if let (Some((counter, count)), &[Scalar::Int(bits @ 2..)]) = (self.twist.count, &leaves[..]) {
                let value = if index == counter { count } else { 1 + u64::from(self.recipe.seed >> (index % 32) & 1) };
                let value = Bits::from_u64(bits, value);
                if promised.limits.admit(leaves[0], &value) {
                    values.fill(vec![value]);
                }
            }
            if let Some(sizes) = self.twist.sizes.filter(|sizes| sizes.has(index)) {
                let value = Bits::from_u64(leaves[0].bits(), sizes.value);
                if promised.limits.admit(leaves[0], &value) {
                    values.fill(vec![value]);
                }
            }
            if let Some(&group @ 2..) = hints.and_then(|hints| hints.predicate_bits.get(index)) {
                values.iter_mut().flatten().for_each(|value| *value = predicate(value, group));
            }
            values
        };
        let mut arguments: Vec<_> = runnable.parameters().iter().enumerate().map(argument).collect();
        // Only the lanes that are on have arguments, and this one says so.
        if runnable.signature.as_ref().is_some_and(|signature| signature.convention == Convention::WholeWave) {
            arguments
                .iter_mut()
                .take(1)
                .flatten()
                .flatten()
                .for_each(|is_on| *is_on = Bits::from_u64(is_on.width(), 1));
        }
        if let Some((end, count)) = self.twist.count
            && let [Scalar::Pointer { bits, .. }] = runnable.parameter_leaves[end][..]
        {
            let past = |start: &Vec<Bits>| vec![start[0].add(&Bits::from_u64(bits, BYTES_PER_COUNT * count))];
            arguments[end] = arguments[end - 1].iter().map(past).collect();
        }
        runnable.preconditions.confine(&mut arguments, self.recipe.style.map(|_| self.recipe.seed));
        arguments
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

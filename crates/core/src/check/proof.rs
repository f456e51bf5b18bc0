//! Puts a case to the prover, and turns what it finds into inputs that can be run.

use lanestep_interp::Bytes;
use lanestep_ir::{CastOp, Instruction, Op};
use lanestep_prove::{Attempt, Counterexample, LaunchLimits, Options, Outcome, Subject, prove};
use lanestep_target::{Address, Grid, Space};

use super::turns::Turns;
use crate::case::{IrSide, Runnable};
use crate::start::{input::Input, shape};

pub(super) fn attempt(runnable: &Runnable, ir: &IrSide, turns: &Turns, options: Options) -> Attempt {
    let unproved = |why| Attempt { outcome: Outcome::Unproved(why), smt: None };
    let Some(signature) = &runnable.signature else { return unproved("there is no IR") };
    if !runnable.own_data.is_empty() {
        return unproved("the asm's data is not the IR's");
    }
    let (module, function) = (ir.module(), ir.module().function(ir.function));
    let used = || ir.program.globals().used();
    let functions = || ir.reached.iter().skip(1).map(|&id| module.function(id));
    let mut linkages = used().map(|image| module.global(image.id).linkage).chain(functions().map(|it| it.linkage));
    let may_use_null = ir.program.uses_null() || function.attributes.has("null_pointer_is_valid");
    if may_use_null || linkages.any(|linkage| linkage == "extern_weak") {
        return unproved("memory or a symbol may be at null, where a run has none");
    }
    let subject = Subject {
        ir: &ir.program,
        asm: &*runnable.program,
        entry: runnable.entry,
        name: &runnable.name,
        signature,
        target: &runnable.target,
        image: &runnable.image,
        launch: launch_limits(runnable),
        is_covered: &|parameter, leaves| runnable.preconditions.admit(parameter, leaves),
        inspects_pointers: ir.hints.tests_pointers
            || function.body.iter().flat_map(|body| body.instructions()).any(may_pun_pointer),
        may_alias: ir.hints.may_alias,
        names_symbols: used().next().is_some() || functions().any(|it| !it.name.starts_with("llvm.")),
        times_run: &|branch| turns.times_run(runnable, ir, branch),
    };
    prove(&subject, options)
}

fn may_pun_pointer(instruction: &Instruction) -> bool {
    match &instruction.op {
        Op::Cast { op, .. } => *op == CastOp::IntToPtr,
        Op::Store { value, .. } => value.ty.address_space().is_some() || value.ty.is_aggregate(),
        _ => false,
    }
}

fn launch_limits(runnable: &Runnable) -> LaunchLimits {
    let (has_waves, stated) = (runnable.target.platform().has_waves, runnable.preconditions.grid.as_ref());
    let most_items = if has_waves { shape::bounds(runnable).1.clamp(1, Grid::MAX_GROUP_SIZE) } else { 1 };
    let group_size = stated.map(|grid| grid.group_size).or(runnable.required_group_size).unwrap_or([most_items; 3]);
    let any_group = if has_waves { [u32::MAX; 3] } else { [0; 3] };
    LaunchLimits {
        greatest_local_id: group_size.map(|size| size.saturating_sub(1)),
        greatest_group_id: stated.map_or(any_group, |grid| grid.groups.map(|count| count - 1)),
        is_solo: has_waves && shape::returns_from_one_lane(runnable),
        has_own_arguments: has_waves && !runnable.is_kernel(),
        implicit_arguments: runnable.implicit_arguments(),
    }
}

/// The example's work-item runs alone, as far as a grid can say so.
pub(super) fn input_of(runnable: &Runnable, example: &Counterexample) -> Input {
    let grid = grid_of(runnable, example);
    let item = grid.active_items().find(|&item| grid.local_id(item) == example.local_id).or(grid.active_items().next());
    let own = |address: Address| match address.space {
        Space::Private(_) => Address::new(Space::Private(item.unwrap_or(0)), address.offset),
        _ => address,
    };
    let mut input = Input::new(0, grid.clone(), example.arguments.iter().map(|leaves| vec![leaves.clone()]).collect());
    input.memory = example.memory.iter().map(|&(address, byte)| (own(address), Bytes::from_slice(&[byte]))).collect();
    input
}

fn grid_of(runnable: &Runnable, example: &Counterexample) -> Grid {
    let full = shape::full(runnable);
    if full.wave_size == 1 || runnable.preconditions.grid.is_some() {
        return full;
    }
    let around =
        shape::stated(runnable, example.local_id.map(|id| id + 1), [1; 3]).ok().filter(|_| runnable.is_kernel());
    let grid = Grid { first_group: example.group_id, active_lanes: u64::MAX, ..around.unwrap_or(full) };
    let item = grid.active_items().find(|&item| runnable.is_kernel() && grid.local_id(item) == example.local_id);
    let lane = item.map_or(example.lane % grid.items_per_group().min(grid.wave_size), |item| grid.lane_of(item));
    Grid { active_lanes: 1 << lane, ..grid }
}

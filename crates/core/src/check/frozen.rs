//! Holds the asm to one value for each `freeze`.
//!
//! The IR cannot know which value the asm picks. Where a frozen value is handed out unchanged, the asm's run shows
//! it, and the IR then runs again with that value, which pins down every other use.

use lanestep_bits::Bits;
use lanestep_interp::{Coverage, Lane};
use lanestep_machine::Executor;

use crate::{
    case::{IrSide, Runnable},
    start::{
        input::Input,
        supply::{IrOptions, IrRun, run_ir_frozen},
    },
};

/// Of a run's frozen values, only the first so many are followed.
const MOST_FROZEN: usize = 256;

/// The IR's run with the values that the asm picked, if it showed any.
pub(super) fn rerun(
    runnable: &Runnable,
    ir: &IrSide,
    input: &Input,
    run: &IrRun,
    machine: &dyn Executor,
) -> Option<IrRun> {
    let expected = run.outcome.as_ref().ok().filter(|expected| !expected.frozen.is_empty())?;
    let mut picked = vec![None; expected.frozen.len().min(MOST_FROZEN)];
    let mut note = |lane: &Lane, actual: Bits| {
        if let Some(index) = expected.frozen[..picked.len()].iter().position(|frozen| frozen.is_same_choice(lane)) {
            picked[index].get_or_insert(actual);
        }
    };
    let results = machine.finish().results;
    for (item, lanes) in &expected.results {
        lanes
            .iter()
            .zip(results.get(*item as usize).into_iter().flatten())
            .for_each(|(lane, bits)| note(lane, bits.clone()));
    }
    for store in expected.stores.iter().filter(|store| store.value.exact().is_none()) {
        let mut bytes = vec![0; store.size()];
        machine.world().memory.peek(store.address, &mut bytes);
        note(&store.value, store.decode(&bytes));
    }
    let is_in_step = expected
        .calls
        .iter()
        .all(|call| !call.may_be_dropped && !call.may_be_moved && call.item == expected.calls[0].item);
    for (call, made) in expected.calls.iter().zip(&machine.world().calls).filter(|_| is_in_step) {
        call.arguments.iter().zip(made.arguments.iter().flatten()).for_each(|(lane, bits)| note(lane, bits.clone()));
    }
    picked.iter().any(Option::is_some).then(|| {
        let (step_limit, coverage) = (2 * expected.steps + 1000, &mut Coverage::default());
        let options = IrOptions { step_limit, picker: None, coverage, observer: None };
        run_ir_frozen(runnable, ir, &mut input.clone(), options, &picked)
    })
}

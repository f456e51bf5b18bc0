//! Holds the asm to one value for each `freeze`.
//!
//! The IR cannot know which value the asm picks. Where a frozen value is handed out unchanged, the asm's run shows
//! it, and the IR then runs again with that value, which pins down every other use. Where only a few bits are still
//! open, as in a frozen condition, it runs with each choice, and the asm must agree with one of them.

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

/// The most open bits whose every choice is tried.
const MOST_OPEN_BITS: u32 = 4;

/// The IR's runs with the values that the asm may have picked. There are none if nothing is known of those.
pub(super) fn reruns(
    runnable: &Runnable,
    ir: &IrSide,
    input: &Input,
    run: &IrRun,
    machine: &dyn Executor,
) -> Vec<IrRun> {
    let Some(expected) = run.outcome.as_ref().ok().filter(|expected| !expected.frozen.is_empty()) else {
        return Vec::new();
    };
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
    let rerun = |picked: &Vec<Option<Bits>>| {
        let (step_limit, coverage) = (2 * expected.steps + 1000, &mut Coverage::default());
        let options = IrOptions { step_limit, picker: None, coverage, observer: None };
        run_ir_frozen(runnable, ir, &mut input.clone(), options, picked)
    };
    completions(picked, &expected.frozen)
        .iter()
        .filter(|picked| picked.iter().any(Option::is_some))
        .map(rerun)
        .collect()
}

/// `picked` with every choice for the rest, if there are few, or else as it is.
fn completions(picked: Vec<Option<Bits>>, frozen: &[Lane]) -> Vec<Vec<Option<Bits>>> {
    let open: Vec<usize> = (0..picked.len()).filter(|&index| picked[index].is_none()).collect();
    let mut all = vec![picked];
    if open.iter().map(|&index| frozen[index].free_bits().count_ones()).sum::<u32>() > MOST_OPEN_BITS {
        return all;
    }
    for index in open {
        let (lane, free) = (&frozen[index], frozen[index].free_bits());
        all.iter_mut().for_each(|picked| picked[index] = Some(lane.bits().clone()));
        for bit in (0..lane.width()).filter(|&bit| free.bit(bit)) {
            let mut with_bit = all.clone();
            let values = with_bit.iter_mut().filter_map(|picked| picked[index].as_mut());
            values.for_each(|value| *value = value.insert(bit, &Bits::from_bool(true)));
            all.extend(with_bit);
        }
    }
    all
}

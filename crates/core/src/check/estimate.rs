//! Finds an estimate that is handed out where the IR is exact.
//!
//! Executors round `v_rcp_f32` and its kin correctly, which hardware does not, so such asm gives the IR's result here.
//! The run is repeated with every estimate one ulp too large, and again one too small. An expansion that refines its
//! estimate absorbs that, or on a rare input rounds to one neighbour. A float that moves to both sides was not refined.

use std::cmp::Ordering;

use lanestep_interp::{Finished, Lane};
use lanestep_machine::{Executor, Moment, Stop};
use lanestep_target::Scalar;

use crate::case::Runnable;
use crate::referee::{Breach, Difference};
use crate::start::{input::Input, supply::IrRun};

const RULE: &str = "an estimate is handed out where the IR is exact";

/// The most estimates that are tried one by one, to find the one at fault.
const MOST_SUSPECTS: usize = 32;

struct Replay<'a> {
    runnable: &'a Runnable,
    input: &'a Input,
    run: &'a IrRun,
    expected: &'a Finished,
    step_limit: u64,
}

/// `machine` has finished `input`, and agrees with the IR.
pub(super) fn unrefined(runnable: &Runnable, input: &Input, run: &IrRun, machine: &dyn Executor) -> Option<Difference> {
    let expected = run.outcome.as_ref().ok().filter(|_| machine.world().estimates.were_used)?;
    let replay = Replay { runnable, input, run, expected, step_limit: 2 * machine.world().steps + 1000 };
    replay.exact_floats(machine).next()?;
    let moved_up = replay.moved(1)?;
    moved_up.iter().find(|side| side.is_ne())?;
    let output = replay.moved(-1)?.iter().zip(moved_up).position(|(&down, up)| up.is_ne() && down == up.reverse())?;

    let ran = machine.world().coverage.flags().iter().enumerate().filter(|(_, seen)| **seen != 0);
    let estimates = ran.map(|(instruction, _)| instruction).filter(|&at| runnable.describe(at).approximate);
    let suspects: Vec<_> = estimates.take(MOST_SUSPECTS).filter_map(|at| replay.with_one_skewed(at, output)).collect();
    let &(instruction, step, _) = suspects.iter().find(|(.., moves)| *moves).or(suspects.first())?;
    let mnemonic = &runnable.program.layout().statements[instruction].mnemonic;
    let message = format!(
        "`{mnemonic}` is only an estimate on hardware, and its error reaches a float that the IR wants exactly"
    );
    Some(Breach::new(RULE, message, Moment { step, instruction: instruction as u32 }).into())
}

impl Replay<'_> {
    fn start(&self) -> Option<Box<dyn Executor>> {
        self.input.start_beside(self.runnable, self.run, false).ok()
    }

    /// Where the exact floats go when every estimate is out by `skew`.
    fn moved(&self, skew: i8) -> Option<Vec<Ordering>> {
        let mut machine = self.start()?;
        machine.world_mut().estimates.skew = skew;
        (machine.run(self.step_limit) == Stop::Finished).then(|| self.exact_floats(&*machine).collect())
    }

    /// The instruction, the step before which it first runs, and whether its error alone moves `output`.
    fn with_one_skewed(&self, instruction: usize, output: usize) -> Option<(usize, u64, bool)> {
        let (mut machine, mut first_step) = (self.start()?, None);
        for step in 0..self.step_limit {
            let is_next = machine.position(machine.next_wave()).is_some_and(|next| next.instruction == instruction);
            first_step = first_step.or(is_next.then_some(step));
            machine.world_mut().estimates.skew = is_next.into();
            match machine.run(1) {
                Stop::Paused => {}
                Stop::Finished => {
                    return Some((instruction, first_step?, self.exact_floats(&*machine).nth(output)?.is_ne()));
                }
                Stop::Failed(_) => break,
            }
        }
        None
    }

    /// For each float that is returned or stored and that the IR fixes, how its bits in `machine` compare with that.
    fn exact_floats(&self, machine: &dyn Executor) -> impl Iterator<Item = Ordering> + use<> {
        let is_exact_float = |lane: &Lane, scalar: Scalar| matches!(scalar, Scalar::Float(_)) && lane.exact().is_some();
        let (results, types) = (machine.finish().results, self.runnable.result_leaves());
        let mut sides = Vec::new();
        for (item, lanes) in &self.expected.results {
            let leaves = lanes.iter().zip(types.iter()).zip(results.get(*item as usize).into_iter().flatten());
            let exact = leaves.filter(|((lane, scalar), _)| is_exact_float(lane, **scalar));
            sides.extend(exact.map(|((lane, _), actual)| actual.to_u64().cmp(&lane.to_u64())));
        }
        for store in self.expected.stores.iter().filter(|store| is_exact_float(&store.value, store.scalar)) {
            let bytes = &mut [0; 8][..store.size()];
            machine.world().memory.peek(store.address, bytes);
            sides.push(store.decode(bytes).to_u64().cmp(&store.value.to_u64()));
        }
        sides.into_iter()
    }
}

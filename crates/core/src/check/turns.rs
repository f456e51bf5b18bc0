//! How often the loops of each side turned on the longest input so far, so that the prover does not unroll in vain.

use std::cell::OnceCell;

use lanestep_interp::Executed;
use lanestep_machine::Stop;
use lanestep_prove::Branch;
use rustc_hash::FxHashMap;

use crate::case::{IrSide, Runnable};
use crate::start::input::Input;
use crate::start::supply::{IrOptions, run_ir};

/// A run is followed no further than a proof with the usual budget would go.
const FOLLOWED_STEPS: u64 = 4_000;

#[derive(Default)]
pub(super) struct Turns {
    /// The input, and the steps that each of its waves took.
    longest: Option<(Input, u64)>,
    /// Counted when the prover first meets a loop.
    counts: OnceCell<FxHashMap<Branch, u64>>,
}

impl Turns {
    /// Takes note of an input on which both sides agree.
    pub fn note(&mut self, input: &Input, asm_steps: u64) {
        let steps = asm_steps / u64::from(input.grid.waves_per_group() * input.grid.group_count()).max(1);
        if self.longest.as_ref().is_none_or(|(_, most)| steps > *most) {
            self.longest = Some((input.clone(), steps));
        }
    }

    pub fn times_run(&self, runnable: &Runnable, ir: &IrSide, branch: Branch) -> u64 {
        let Some((input, _)) = &self.longest else { return 0 };
        self.counts.get_or_init(|| count(runnable, ir, input)).get(&branch).copied().unwrap_or(0)
    }
}

/// For the first work-item and the first wave.
fn count(runnable: &Runnable, ir: &IrSide, input: &Input) -> FxHashMap<Branch, u64> {
    let (mut counts, first_item) = (FxHashMap::default(), input.grid.active_items().next());
    let mut observer = |executed: &Executed| {
        if Some(executed.item) == first_item && executed.depth == 0 && matches!(executed.opcode, "br" | "switch") {
            *counts.entry(Branch::Ir { line: executed.line }).or_default() += 1;
        }
    };
    let (step_limit, coverage) = (FOLLOWED_STEPS, &mut Default::default());
    let options = IrOptions { step_limit, picker: None, coverage, observer: Some(&mut observer) };
    let run = run_ir(runnable, ir, &mut input.clone(), options);
    let Ok(mut machine) = input.start_beside(runnable, &run, false) else { return counts };
    for _ in 0..FOLLOWED_STEPS {
        let Some(position) = machine.position(0).filter(|_| machine.next_wave() == 0) else { break };
        *counts.entry(Branch::Asm { instruction: position.instruction }).or_default() += 1;
        if machine.run(1) != Stop::Paused {
            break;
        }
    }
    counts
}

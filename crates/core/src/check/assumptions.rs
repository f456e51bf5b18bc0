//! Changes an input until the IR's `llvm.assume` calls hold.
//!
//! It climbs: one number at a time is moved so that the operands of a comparison meet, and the change is kept unless
//! fewer assumptions and comparisons are true after it.

use lanestep_bits::Rng;
use lanestep_interp::{Coverage, Executed, StopKind};

use super::{
    cells::cells,
    steer::{Comparison, aim},
};
use crate::{
    case::{IrSide, Runnable},
    start::{
        generate::complete,
        input::Input,
        supply::{IrOptions, IrRun, run_ir},
    },
};

const MOST_TRIES: u32 = 48;
const WATCHED_STEPS: u64 = 500;

/// How far an input gets.
struct Progress {
    /// The steps that it took, and then how many of its comparisons were true.
    height: (u64, usize),
    /// The open ones were false.
    comparisons: Vec<Comparison>,
}

pub(super) fn is_broken(run: &IrRun) -> bool {
    run.outcome.as_ref().is_err_and(|stop| stop.kind == StopKind::Assumption)
}

/// An input near to `input`, and the IR's run on it. If no assumption breaks on that, the climb has succeeded.
pub(super) fn satisfy(
    runnable: &Runnable,
    ir: &IrSide,
    (mut input, mut run): (Input, IrRun),
    rng: &mut Rng,
    coverage: &mut Coverage,
) -> (Input, IrRun) {
    let mut best = watch(runnable, ir, &input);
    for _ in 0..MOST_TRIES {
        let cells = cells(runnable, &input, &run.reads);
        if !is_broken(&run) || cells.is_empty() || best.comparisons.is_empty() {
            break;
        }
        let (picks, mut child) = ([(); 4].map(|()| rng.pick(&best.comparisons)), input.clone());
        aim(&mut child, &cells, picks.iter().find(|comparison| comparison.is_open).unwrap_or(&picks[0]), rng);
        if runnable.preconditions.broken_by(&child).is_some() {
            continue;
        }
        let progress = watch(runnable, ir, &child);
        if progress.height >= best.height {
            run = complete(runnable, ir, &mut child, run.step_limit, coverage);
            (input, best) = (child, progress);
        }
    }
    (input, run)
}

fn watch(runnable: &Runnable, ir: &IrSide, input: &Input) -> Progress {
    let (mut steps, mut comparisons) = (0, Vec::new());
    let mut observer = |executed: &Executed| {
        steps += 1;
        let mut operands = executed.operands();
        if let ("icmp" | "fcmp", Some([left]), Some([right]), [result]) =
            (executed.opcode, operands.next(), operands.next(), executed.result)
        {
            comparisons
                .push(Comparison { operands: [left.bits().clone(), right.bits().clone()], is_open: result.is_zero() });
        }
    };
    let coverage = &mut Coverage::default();
    let options = IrOptions { step_limit: WATCHED_STEPS, picker: None, coverage, observer: Some(&mut observer) };
    run_ir(runnable, ir, &mut input.clone(), options);
    Progress { height: (steps, comparisons.iter().filter(|comparison| !comparison.is_open).count()), comparisons }
}

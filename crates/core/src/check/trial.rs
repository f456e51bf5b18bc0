//! Runs the asm on one input on which the IR has run, and judges it.

use lanestep_interp::{Finished, StopKind};
use lanestep_machine::{Executor, Problem, Stop, World};

use super::{compare::Comparison, estimate, frozen};
use crate::{
    Message, Verdict,
    case::{IrSide, Refusal, Runnable},
    referee::{Breach, Difference, Referee},
    start::{input::Input, supply::IrRun},
};

/// Asm does not end if it is still running after this many steps, and this many more for each of the IR's.
const ENDLESS_AFTER: (u64, u64) = (1_000_000, 10_000);
/// Waiting longer than this to be sure is not worth it: a shorter input will show the same.
const LONGEST_WAIT: u64 = 4_000_000;
/// The run is looked at after this many steps, and then after twice as many each time.
const FIRST_SLICE: u64 = 4096;
/// The runs of one input with other guesses at which accesses have no address in the IR.
const MOST_GUESSES: usize = 256;

/// The steps after which asm is taken not to end, for a run of the IR that took `ir_steps`.
pub(crate) fn endless_after(ir_steps: u64) -> u64 {
    ENDLESS_AFTER.0 + ENDLESS_AFTER.1 * ir_steps
}

/// More steps than right asm is likely to take. One IR instruction can become a loop.
fn likely_endless_after(ir_steps: u64) -> u64 {
    (50_000 + 300 * ir_steps).min(2_000_000 + 30 * ir_steps)
}

/// How long to wait for the asm.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patience {
    /// Until it is sure not to end, where that can be afforded.
    Full,
    /// Until it is likely not to end, which is then reported as if it were sure.
    Short,
    /// For as many steps as it has been seen to take.
    Until(u64),
}

pub(crate) enum Judgement {
    Agrees {
        used_tolerance: bool,
    },
    Differs(Box<Difference>),
    /// Nothing could be compared, for this reason.
    Dropped(Message),
    /// The IR finished and the asm did not, after a run too long to tell whether it would have.
    AsmTimedOut,
    Refused(Refusal),
}

pub(crate) struct Trial {
    pub judgement: Judgement,
    /// The asm's machine at the end, if it ran.
    pub machine: Option<Box<dyn Executor>>,
}

impl Trial {
    pub fn asm_steps(&self) -> u64 {
        self.machine.as_ref().map_or(0, |machine| machine.world().steps)
    }

    pub fn run(runnable: &Runnable, ir: &IrSide, input: &Input, run: &IrRun, patience: Patience) -> Self {
        let trial = Self::resolving_doubts(runnable, input, run, patience);
        let (Judgement::Agrees { .. } | Judgement::Dropped(_), Some(machine)) = (&trial.judgement, &trial.machine)
        else {
            return trial;
        };
        let reruns = frozen::reruns(runnable, ir, input, run, &**machine);
        let again = reruns.iter().map(|settled| Self::resolving_doubts(runnable, input, settled, patience));
        let refuted: Option<Vec<Self>> =
            again.map(|again| matches!(again.judgement, Judgement::Differs(_)).then_some(again)).collect();
        refuted.and_then(|all| all.into_iter().next()).unwrap_or(trial)
    }

    /// The asm differs only if it does whichever of its accesses stand for those to which the IR gives no address.
    fn resolving_doubts(runnable: &Runnable, input: &Input, run: &IrRun, patience: Patience) -> Self {
        let attempt = |reversed: &[u32]| {
            run.reversed.replace(reversed.to_vec());
            Self::once(runnable, input, run, patience)
        };
        let differs = |trial: &Self| matches!(trial.judgement, Judgement::Differs(_));
        let doubts =
            |trial: &Self| trial.machine.as_deref().and_then(Referee::of).map(Referee::doubts).unwrap_or_default();
        let first = attempt(&[]);
        let mut choices: Vec<Vec<u32>> =
            doubts(&first).into_iter().filter(|_| differs(&first)).map(|it| vec![it]).collect();
        for next in 0..MOST_GUESSES {
            let Some(choice) = choices.get(next).cloned() else {
                run.reversed.take();
                return first;
            };
            let trial = attempt(&choice);
            if !differs(&trial) {
                return trial;
            }
            // Each set is listed once, in the order in which its members are met.
            let later = doubts(&trial).into_iter().skip_while(|doubt| Some(doubt) != choice.last()).skip(1);
            choices.extend(later.map(|doubt| [&choice[..], &[doubt]].concat()));
        }
        let refusal = Refusal::unsupported(Message::error("too many accesses may be the ones through undef or poison"));
        Self { judgement: Judgement::Refused(Refusal { verdict: Verdict::Inconclusive, ..refusal }), ..first }
    }

    fn once(runnable: &Runnable, input: &Input, run: &IrRun, patience: Patience) -> Self {
        let without_asm = |judgement| Self { judgement, machine: None };
        let expected = match &run.outcome {
            Err(stop) if stop.kind == StopKind::Unsupported => {
                return without_asm(Judgement::Refused(Refusal::of_ir(stop)));
            }
            Err(stop) => return without_asm(Judgement::Dropped(Message::error(&*stop.reason).at_line(stop.line))),
            Ok(expected) if expected.calls.len() >= World::MAX_CALLS => return without_asm(dropped("limit on calls")),
            Ok(expected) => expected,
        };
        let mut machine = match input.start_beside(runnable, run, true) {
            Ok(machine) => machine,
            Err(problem) => return without_asm(Judgement::Refused(runnable.refusal(&problem))),
        };
        let mut judgement = judge(runnable, expected, &mut *machine, patience);
        if matches!(judgement, Judgement::Agrees { .. })
            && let Some(found) = estimate::unrefined(runnable, input, run, &*machine)
        {
            judgement = Judgement::Differs(found.into());
        }
        Self { judgement, machine: Some(machine) }
    }
}

fn judge(runnable: &Runnable, expected: &Finished, machine: &mut dyn Executor, patience: Patience) -> Judgement {
    let sure = endless_after(expected.steps);
    let limit = match patience {
        Patience::Full if sure <= LONGEST_WAIT => sure,
        Patience::Until(steps) => sure.min(steps + 1),
        _ => likely_endless_after(expected.steps),
    };
    let mut slice = FIRST_SLICE;
    loop {
        let stop = machine.run(slice.min(limit - machine.world().steps));
        let (comparison, steps) = (Comparison { runnable, expected, machine }, machine.world().steps);
        let found = match &stop {
            Stop::Paused => comparison.so_far(),
            Stop::Failed(problem) if problem.problem != Problem::Fault => match comparison.so_far() {
                None => return Judgement::Refused(runnable.refusal(problem)),
                found => found,
            },
            _ => comparison.first_difference(&stop),
        };
        return match (found, stop) {
            (Some(found), _) => Judgement::Differs(found.into()),
            (None, Stop::Paused) if steps < limit => {
                slice *= 2;
                continue;
            }
            (None, Stop::Paused) if limit == sure || patience == Patience::Short => {
                Judgement::Differs(Box::new(endless(machine, expected).into()))
            }
            (None, Stop::Paused) => Judgement::AsmTimedOut,
            _ if Referee::of(machine).is_some_and(Referee::is_overwhelmed) => {
                dropped("limit on volatile and atomic accesses")
            }
            _ if expected.constrains() || Referee::of(machine).is_some_and(Referee::has_seen_comment) => {
                Judgement::Agrees { used_tolerance: expected.is_approximate() }
            }
            _ => dropped(NOTHING_OBSERVABLE),
        };
    }
}

fn endless(machine: &dyn Executor, expected: &Finished) -> Breach {
    let moment = machine.position(machine.next_wave()).map(|position| machine.world().moment(position.instruction));
    let (asm, ir) = (machine.world().steps, expected.steps);
    Breach::new(
        Breach::ENDLESS,
        format!("it is still running here after {asm} steps, and the IR ends after {ir}"),
        moment,
    )
}

pub(super) const NOTHING_OBSERVABLE: &str = "nothing is observable";

fn dropped(reason: &str) -> Judgement {
    Judgement::Dropped(Message::error(reason))
}

impl Refusal {
    pub(crate) fn of_ir(stop: &lanestep_interp::Stop) -> Self {
        let message = Message::error(format!("not modelled: {}", stop.reason)).at_line(stop.line);
        Self { verdict: Verdict::Unsupported, reason: stop.reason.to_string(), cause: None, message }
    }
}

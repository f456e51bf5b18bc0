//! What the verdicts on two pieces of asm for the same IR say about each other.

use std::collections::{BTreeMap, BTreeSet};

use lanestep_data::build;

use super::{Comparison, Difference, Outcome, PROVED, Replay, safeguards};
use crate::view::Status;
use crate::{Case, CheckOptions, Command, Progress, Report, StartState, Verdict};

/// How far one side is run on the input on which the other is wrong.
const REPLAY_STEPS: u64 = 2_000_000;
const SIDES: [&str; 2] = ["old", "new"];

/// Asm with its verdict.
pub(super) struct Checked {
    case: Case,
    pub report: Report,
}

/// How a run ends.
struct Ending {
    /// `None` where the IR is undefined, or either side cannot run.
    agrees: Option<bool>,
    /// Each place in which the run departs from the IR, and what it has there.
    wrong: BTreeMap<String, String>,
}

impl Checked {
    pub fn new(case: Case, options: &CheckOptions) -> Self {
        Self { report: case.check(options), case }
    }

    pub fn asm(&self) -> String {
        self.case.asm().text
    }

    /// Each instruction's line, with its mnemonic and operands.
    fn instructions(&self) -> (Vec<u32>, Vec<(String, String)>) {
        let Ok(runnable) = self.case.runnable() else { return Default::default() };
        let statements = runnable.program.layout().statements.iter();
        statements
            .map(|it| (runnable.written_line(it.line), (it.mnemonic.clone(), it.operands.to_ascii_lowercase())))
            .unzip()
    }

    fn ending(&self, state: &StartState) -> Option<Ending> {
        let mut debugger = self.case.debug(state).ok()?;
        let mut progress = debugger.apply(&Command::Seek(REPLAY_STEPS));
        while progress == Progress::Unfinished {
            progress = debugger.resume();
        }
        let end = debugger.snapshot();
        let mut wrong = BTreeMap::new();
        for row in &end.results {
            for (lane, value) in row.differing.iter().filter_map(|&lane| Some((lane, row.asm.get(lane as usize)?))) {
                let place = if row.ir.len() > 1 { format!("{}, lane {lane}", row.name) } else { row.name.clone() };
                wrong.insert(place, value.clone());
            }
        }
        if let Status::Stopped(_) = end.status {
            wrong.insert("the run".to_owned(), "stopped".to_owned());
        }
        Some(Ending { agrees: end.agrees, wrong })
    }
}

/// The old asm against the new.
pub(super) fn judge(sides: [&Checked; 2]) -> Comparison {
    let verdicts = sides.map(|side| side.report.verdict);
    let comparison = match verdicts {
        [Verdict::Match, Verdict::Match] => match doubt(sides) {
            Some(doubt) => Comparison::undecided(doubt),
            None => same(sides),
        },
        _ => [1, 0].into_iter().find_map(|wrong| told_apart(sides, wrong)).unwrap_or_else(|| {
            let unjudged =
                sides.iter().rfind(|side| !matches!(side.report.verdict, Verdict::Match | Verdict::Mismatch));
            // A search ends at the first wrong input, so it says nothing about the others.
            Comparison::undecided(unjudged.map_or("both depart from the IR on the same inputs", |it| &it.report.reason))
        }),
    };
    build!(Comparison { inputs_compared: fewer_inputs(sides), ..comparison })
}

/// Each side does what the IR allows, which is as alike as two versions of a function have to be.
fn same(sides: [&Checked; 2]) -> Comparison {
    if let Some(tested) = sides.iter().rfind(|side| !side.report.proved) {
        let same = Comparison::new(Outcome::Same, format!("on {} inputs", fewer_inputs(sides)));
        return build!(Comparison { unproved_because: tested.report.unproved_because.clone(), ..same });
    }
    let assumed = BTreeSet::from_iter(sides.iter().flat_map(|side| side.report.proof_assumptions.clone()));
    build!(Comparison { proved: true, assumed: Vec::from_iter(assumed), ..Comparison::new(Outcome::Same, PROVED) })
}

/// A side that is proved runs on few, which says nothing of how well the other is tested.
fn fewer_inputs([old, new]: [&Checked; 2]) -> u32 {
    let tested = [old, new].into_iter().filter(|side| !side.report.proved || old.report.proved && new.report.proved);
    tested.map(|side| side.report.inputs_compared).min().unwrap_or(0)
}

/// How the sides differ on the input on which one of them is wrong, if it has one and they do.
fn told_apart(sides: [&Checked; 2], wrong: usize) -> Option<Comparison> {
    let (report, other) = (&sides[wrong].report, sides[1 - wrong]);
    let (state, explanation) = (report.witness.as_ref()?, report.explanation.as_ref()?);
    let theirs = other.ending(state)?;
    let (reason, differences) = if theirs.agrees.unwrap_or(other.report.verdict == Verdict::Match) {
        // A broken rule has a sentence of its own, and a wrong value one that starts with its place.
        let rule = report.message.as_ref().filter(|message| !message.text.starts_with(&explanation.subject));
        let mut values = match rule {
            Some(rule) => ["right".to_owned(), format!("wrong ({})", rule.text)],
            None => [explanation.expected.clone(), explanation.actual.clone()],
        };
        values.rotate_left(1 - wrong);
        let ([old, new], place) = (values, explanation.subject.clone());
        let place = explanation.item.map_or(place.clone(), |item| format!("{place}, work-item {item}"));
        let departs = ["departed", "departs"][wrong];
        (
            format!("the {} asm {departs} from the IR: {}", SIDES[wrong], report.reason),
            vec![build!(Difference { place, old, new })],
        )
    } else {
        let mut endings = [theirs.agrees.map(|_| theirs.wrong)?, sides[wrong].ending(state)?.wrong];
        endings.rotate_left(1 - wrong);
        let place = endings.iter().flat_map(BTreeMap::keys).find(|it| endings[0].get(*it) != endings[1].get(*it))?;
        let [old, new] = endings.each_ref().map(|side| side.get(place).map_or("right", String::as_str).to_owned());
        (
            "both depart from the IR, in different ways".to_owned(),
            vec![build!(Difference { place: place.clone(), old, new })],
        )
    };
    let arguments = sides[wrong].case.describe(state).arguments;
    let wave_size = sides[wrong].case.runnable().map_or(1, |runnable| runnable.program.wave_size());
    let lane = explanation.item.unwrap_or(0) % wave_size;
    Some(build!(Comparison {
        input: arguments.into_iter().map(|argument| (argument.name, argument.text)).collect(),
        differences,
        replay: Some(Replay::new(sides.map(Checked::asm), state.clone(), lane)),
        ..Comparison::new(Outcome::Different, reason)
    }))
}

/// Why two sides that both match may still not do the same.
fn doubt(sides: [&Checked; 2]) -> Option<String> {
    let [old, new] = sides.map(|side| &side.report);
    if let (Some(old), Some(new)) = (&old.convention, &new.convention)
        && old != new
    {
        return Some(format!("the calling convention changes from {old}'s to {new}'s"));
    }
    if old.asm_timeouts + new.asm_timeouts > 0 {
        return Some("the asm hits the step limit on some inputs".to_owned());
    }
    if let [Ok(old), Ok(new)] = sides.map(|side| side.case.runnable())
        && let Some(safeguard) = safeguards::removed([old, new])
    {
        return Some(format!("a {} is removed or weakened, though no input tried needed it", safeguard.name()));
    }
    if let Some(warning) = new.warnings.get(old.warnings.len()) {
        return Some(format!("the new asm draws a warning at {warning}"));
    }
    let listings = sides.map(Checked::instructions);
    let mut surplus: BTreeMap<_, i32> = BTreeMap::new();
    for (sign, (_, instructions)) in [1, -1].into_iter().zip(&listings) {
        instructions.iter().for_each(|instruction| *surplus.entry(instruction).or_insert(0) += sign);
    }
    [(1, -1), (0, 1)].into_iter().find_map(|(side, sign): (usize, i32)| {
        let (lines, instructions) = &listings[side];
        let never_ran = BTreeSet::from_iter(&sides[side].report.never_ran);
        let unreached = (0..lines.len()).filter(|&index| never_ran.contains(&lines[index]));
        let (mnemonic, _) = unreached.map(|index| &instructions[index]).find(|it| surplus[it].signum() == sign)?;
        Some(format!("the {} asm has a {mnemonic} of its own that no input reached", SIDES[side]))
    })
}

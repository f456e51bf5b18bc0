//! Compares two versions of a whole test, function by function.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Comparison, Outcome, Replay, UNCHANGED, observe};
use crate::start::input::Input;
use crate::{
    AsmSource, Case, CaseSpec, CheckOptions, Command, Document, Preset, Progress, Report, StartState, TargetOption,
    Verdict,
};

/// How many inputs both sides share, beyond those of each side's own check.
const SHARED_INPUTS: u32 = 16;

/// One function under one RUN line, in the old file and the new.
pub struct FunctionChange {
    /// The function and its RUN line.
    pub subject: String,
    /// `None` where that file has no asm for it.
    sides: [Option<Version>; 2],
}

struct Version {
    document: Document,
    spec: CaseSpec,
    /// The function's IR without its comments.
    ir: Arc<str>,
    asm: String,
    llc_args: Vec<String>,
}

/// Every function and RUN line that has expected asm in either version of a test.
pub fn function_changes(old: &str, new: &str) -> Vec<FunctionChange> {
    let mut changes: Vec<FunctionChange> = Vec::new();
    let mut index_of = HashMap::new();
    for (side, text) in [(1, new), (0, old)] {
        for (key, subject, version) in versions(&Document::new(text)) {
            let index = *index_of.entry(key).or_insert(changes.len());
            if index == changes.len() {
                changes.push(FunctionChange { subject, sides: [None, None] });
            }
            changes[index].sides[side] = Some(version);
        }
    }
    changes
}

/// A RUN line is known by its flags and how many like it come before, since its line and its prefixes may change.
type Key = (String, Vec<String>, usize);

fn versions(document: &Document) -> Vec<(Key, String, Version)> {
    let (outline, test) = (document.outline(), &document.0.test);
    let lines: Vec<&str> = document.0.text.lines().collect();
    let mut keys = HashSet::new();
    let mut versions = Vec::new();
    for function in &outline.functions {
        let body = lines.get(function.first_line as usize - 1..function.last_line as usize).unwrap_or_default();
        let words = body.iter().flat_map(|line| line.split(';').next().unwrap_or_default().split_whitespace());
        let ir: Arc<str> = words.collect::<Vec<_>>().join(" ").into();
        for TargetOption { choice, label, llc_args, .. } in &outline.targets {
            let Ok((target, Some(run))) = document.0.target(choice) else { continue };
            let mut key = (function.name.clone(), vec![target.triple, target.cpu, format!("{:?}", target.features)], 0);
            while !keys.insert(key.clone()) {
                key.2 += 1;
            }
            let Ok(asm) = test.expected_asm(&function.name, run) else { continue };
            let version = Version {
                document: document.clone(),
                spec: CaseSpec::new(&function.name, choice.clone(), AsmSource::Checks),
                ir: ir.clone(),
                asm: asm.into_iter().map(|line| line.text + "\n").collect(),
                llc_args: llc_args.clone(),
            };
            versions.push((key, format!("@{}, RUN {label}", function.name), version));
        }
    }
    versions
}

impl FunctionChange {
    /// Runs both sides from the same states, and checks each against its IR.
    pub fn compare(&self, options: &CheckOptions) -> Comparison {
        let (old, new) = match &self.sides {
            [Some(old), Some(new)] => (old, new),
            [_, None] => return Comparison::undecided("only the old file has its asm"),
            [None, Some(new)] => {
                let verdict = new.document.case(&new.spec).check(options).verdict;
                return Comparison::undecided(format!("only the new file has its asm; against the IR: {verdict}"));
            }
        };
        if (&old.ir, &old.asm, &old.llc_args) == (&new.ir, &new.asm, &new.llc_args) {
            return Comparison::new(Outcome::Same, UNCHANGED);
        }
        let cases = [old, new].map(|version| version.document.case(&version.spec));
        let reports = cases.each_ref().map(|case| case.check(options));
        let mut comparison = if old.ir == new.ir {
            compare_runs(&cases, &reports, options)
        } else {
            Comparison::undecided("the IR changed")
        };
        let new_warning = reports[1].warnings.get(reports[0].warnings.len());
        if let Some(warning) = new_warning.filter(|_| comparison.outcome == Outcome::Same) {
            (comparison.outcome, comparison.reason) =
                (Outcome::Undecided, format!("the new asm draws a warning at {warning}"));
        }
        Comparison { against_ir: Some(reports.map(|report| report.verdict)), ..comparison }
    }
}

fn compare_runs(cases: &[Case; 2], reports: &[Report; 2], options: &CheckOptions) -> Comparison {
    let (old, new) = match cases.each_ref().map(Case::runnable) {
        [Ok(old), Ok(new)] => (old, new),
        [Err(why), _] | [_, Err(why)] => return Comparison::undecided(why.text),
    };
    let has_ir = reports.iter().all(|report| report.verdict != Verdict::Unsupported);
    let preset = |index: u32| {
        let seed = (options.seed as u32).wrapping_mul(SHARED_INPUTS).wrapping_add(index);
        cases[0].start(if index.is_multiple_of(2) { Preset::Edges(seed) } else { Preset::Random(seed) })
    };
    let witnesses = reports.iter().rev().filter_map(|report| report.witness.clone());
    let (mut compared, mut obstacle) = (0, None);
    for state in witnesses.chain((0..SHARED_INPUTS).map(preset)) {
        let differences = match [old, new].map(|runnable| observe::finish(runnable, &Input::load(runnable, &state)?)) {
            [Ok(old), Ok(new)] => observe::observable([&*old, &*new]),
            [Err(why), Err(_)] => {
                obstacle = Some(why.text);
                continue;
            }
            ends => {
                let [old, new] = ends.map(|end| end.map_or_else(|why| why.text, |_| "a return".to_owned()));
                vec![super::Difference { place: "the end".to_owned(), old, new }]
            }
        };
        let (outcome, reason) = match if differences.is_empty() {
            [Some(true); 2]
        } else {
            cases.each_ref().map(|case| agrees(case, &state))
        } {
            [Some(true), Some(true)] => {
                compared += 1;
                continue;
            }
            [Some(true), Some(false)] => (Outcome::Different, "the new asm departs from the IR"),
            [Some(false), Some(true)] => (Outcome::Different, "the old asm departed from the IR"),
            [Some(false), Some(false)] => (Outcome::Different, "both depart from the IR, in different ways"),
            _ if has_ir => continue,
            _ => (Outcome::Undecided, "they differ, but something that is not modelled hides whether the IR allows it"),
        };
        let input =
            cases[0].describe(&state).arguments.into_iter().map(|argument| (argument.name, argument.text)).collect();
        let replay = Some(Replay { asm: cases.each_ref().map(|case| case.asm().text.clone()), state, lane: 0 });
        return Comparison {
            input,
            differences,
            replay,
            inputs_compared: compared + 1,
            ..Comparison::new(outcome, reason)
        };
    }
    let comparison = match reports.iter().find(|report| report.verdict == Verdict::Inconclusive) {
        Some(report) => Comparison::undecided(&report.reason),
        None if compared == 0 => {
            Comparison::undecided(obstacle.unwrap_or_else(|| "the IR is defined on no input".to_owned()))
        }
        None if (reports[0].asm_timeouts > 0) != (reports[1].asm_timeouts > 0) => {
            Comparison::undecided("one side hits the step limit on some inputs")
        }
        None if reports[0].verdict != reports[1].verdict => {
            Comparison::undecided("their verdicts against the IR differ")
        }
        None => Comparison::new(Outcome::Same, format!("on {compared} inputs")),
    };
    Comparison { inputs_compared: compared, ..comparison }
}

/// Whether the IR allows what the asm does from a state; `None` where the IR is undefined or cannot run.
fn agrees(case: &Case, state: &StartState) -> Option<bool> {
    let mut debugger = case.debug(state).ok()?;
    let mut progress = debugger.apply(&Command::Run);
    while progress == Progress::Unfinished {
        progress = debugger.resume();
    }
    debugger.snapshot().agrees
}

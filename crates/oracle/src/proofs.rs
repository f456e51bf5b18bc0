//! Our solver against Z3, on random questions and on those that the prover asks about the examples.

#[path = "../../solve/tests/solve/twins.rs"]
mod twins;

use std::fs;

use anyhow::{Result, bail, ensure};
use lanestep_core::{AsmSource, Case, CaseSpec, CheckOptions, Document, Verdict};
use lanestep_solve::{Answer, Budget, ENUMERATED, smt_lib, solve};

use crate::{Options, tools};

const FOLDERS: [&str; 5] = ["aarch64", "amdgpu", "miscompiles", "mve", "neon"];
/// What Z3 may spend on one question. It counts steps, so the same questions stay open on every machine.
const Z3_STEPS: u32 = 300_000;

struct Question {
    name: String,
    smt: String,
    /// By our solver.
    can_hold: bool,
}

pub fn suite(options: &Options) -> Result<String> {
    let mut rng = fastrand::Rng::with_seed(options.seed);
    let random = Vec::from_iter((0..options.count(60)).flat_map(|_| random_questions(rng.u64(..))));
    let real = questions_about_examples(options, &mut rng)?;
    Ok(format!("of random questions {}; of the prover's {}", compare(options, random)?, compare(options, real)?))
}

fn random_questions(seed: u64) -> Vec<Question> {
    let (input_width, widest) = [(5, 7), (9, 9), (12, 20)][(seed % 3) as usize];
    let twins::Questions { mut terms, given, faults } = twins::Questions::new(seed, input_width, widest);
    let question = |(number, fault)| {
        let can_hold = match solve(&mut terms, &given, &[fault], &mut Budget::default()) {
            Answer::Never => false,
            Answer::Example(example) if example.is_faithful() => true,
            Answer::Example(_) | Answer::OutOfBudget => return None,
        };
        let smt = smt_lib(&terms, &given, &[fault], &|_| "input".to_owned());
        Some(Question { name: format!("fault {number} of seed {seed}"), smt, can_hold })
    };
    faults.into_iter().enumerate().filter_map(question).collect()
}

/// Each example as it is, and with a line left out.
fn questions_about_examples(options: &Options, rng: &mut fastrand::Rng) -> Result<Vec<Question>> {
    let (mut paths, mut questions) = (Vec::new(), Vec::new());
    for folder in FOLDERS {
        for entry in fs::read_dir(format!("examples/{folder}"))? {
            paths.push(entry?.path());
        }
    }
    paths.sort();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "ll")) {
        let document = Document::new(&fs::read_to_string(path)?);
        let outline = document.outline();
        for (function, target) in outline.functions.iter().flat_map(|it| Some(it).zip(outline.targets.first())) {
            let name = format!("{} in {}", function.name, path.display());
            let case = |source| document.case(&CaseSpec::new(&function.name, target.choice.clone(), source));
            for original in [AsmSource::Checks, AsmSource::Builtin].map(case) {
                let Some(question) = question_about(&original, name.clone()) else { continue };
                questions.push(question);
                for _ in 0..options.count(2) {
                    let asm = without_an_instruction(&original.asm().text, rng);
                    questions.extend(question_about(
                        &case(AsmSource::Text(asm.as_str().into())),
                        format!("{name} as\n{asm}"),
                    ));
                }
            }
        }
    }
    Ok(questions)
}

fn without_an_instruction(asm: &str, rng: &mut fastrand::Rng) -> String {
    let lines = Vec::from_iter(asm.lines());
    let dropped = rng.choice(Vec::from_iter((0..lines.len()).filter(|at| lines[*at].contains(", "))));
    lines.iter().enumerate().filter(|(at, _)| Some(*at) != dropped).flat_map(|(_, line)| [*line, "\n"]).collect()
}

fn question_about(case: &Case, name: String) -> Option<Question> {
    let mut prover_alone = CheckOptions::default();
    prover_alone.inputs = Some(0);
    let (smt, report) = (case.smt(&prover_alone).ok()?, case.check(&prover_alone));
    (report.proved || report.verdict == Verdict::Mismatch).then_some(Question { name, smt, can_hold: !report.proved })
}

fn compare(options: &Options, mut questions: Vec<Question>) -> Result<String> {
    questions.retain(|question| question.name.contains(&options.only));
    let (mut never, mut can_hold, mut open) = (0, 0, 0);
    for question in &questions {
        let answer = tools::text(tools::z3()?.arg("-in").arg(format!("rlimit={Z3_STEPS}")), &question.smt)?;
        match (answer.trim(), question.can_hold) {
            ("unsat", false) => never += 1,
            ("sat", true) => can_hold += 1,
            ("sat", false) if question.smt.contains(ENUMERATED) => open += 1,
            ("unknown", _) => open += 1,
            (answer, _) => bail!("Z3 says {answer}, and we do not, of {}\n{}", question.name, question.smt),
        }
    }
    ensure!(!options.only.is_empty() || 2 * open < questions.len(), "Z3 left {open} of {} open", questions.len());
    Ok(format!("Z3 agrees that {never} never hold and that {can_hold} can, and leaves {open} open"))
}

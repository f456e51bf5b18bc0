//! Our FileCheck against LLVM's: on random tests, the same lines must match the same text and the same lines must miss.

mod generate;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lanestep_lit::{CheckOptions, Test};

use self::generate::Trial;
use crate::{Options, tools};

const RECORDING: &str = "crates/lit/tests/lit/filecheck-22.txt";
const RECORDED_TRIALS: usize = 200;

/// For each CHECK line that was tried, `miss` or the byte ranges that it matched. Labels that hold are left out,
/// since FileCheck reports them twice, and so are `-NOT` lines that hold, which it does not report.
type Answers = BTreeMap<u32, String>;

pub fn suite(options: &Options) -> Result<String> {
    let mut rng = fastrand::Rng::with_seed(options.seed);
    let folder = tempfile::tempdir()?;
    let trials = options.count(1000);
    let (mut recording, mut disagreements, mut passing) = (String::new(), Vec::new(), 0);
    for number in 0..trials {
        let trial = generate::trial(&mut rng);
        let (theirs, ours) = (theirs(&trial, &folder.path().join("checks"))?, ours(&trial));
        let Trial { args, checks, asm } = trial;
        let record = format!("{}\n----\n{checks}----\n{asm}----\n{theirs:?}\n====\n", args.join(" "));
        passing += usize::from(!theirs.values().any(|answer| answer == "miss"));
        if ours != theirs {
            disagreements.push(format!("{record}but we say {ours:?}\n"));
        }
        if number < RECORDED_TRIALS {
            recording += &record;
        }
    }
    options.save(RECORDING, recording)?;
    disagreements.sort_by_key(String::len);
    let shortest = &disagreements[..disagreements.len().min(5)];
    ensure!(shortest.is_empty(), "{} of {trials} disagree:\n{}", disagreements.len(), shortest.join("\n"));
    Ok(format!("{trials} random tests agree line by line; {passing} of them pass"))
}

fn is_label(checks: &str, line: u32) -> bool {
    (1..).zip(checks.lines()).any(|(number, text)| number == line && text.contains("-LABEL"))
}

fn ours(trial: &Trial) -> Answers {
    let outcomes = Test::new(&trial.checks).checks_with(&CheckOptions::from_args(&trial.args).0).match_file(&trial.asm);
    let mut answers = Answers::new();
    for outcome in outcomes.iter().filter(|outcome| !outcome.after_miss) {
        if outcome.miss.is_some() {
            answers.insert(outcome.line, "miss".to_owned());
        } else if !outcome.found.is_empty() && !is_label(&trial.checks, outcome.line) {
            answers.insert(outcome.line, outcome.found.iter().map(|found| format!("{:?} ", found.bytes)).collect());
        }
    }
    answers
}

/// Reads the answers from the remarks of `FileCheck -v`.
fn theirs(trial: &Trial, path: &Path) -> Result<Answers> {
    fs::write(path, &trial.checks)?;
    let mut command = tools::llvm("FileCheck")?;
    let output = tools::attempt(command.arg(path).args(&trial.args).args(["-v", "--dump-input=never"]), &trial.asm)?;
    let log = String::from_utf8(output.stderr)?;
    ensure!(output.status.code() != Some(2), "FileCheck refuses a generated test:\n{log}");
    let check_file = format!("{}:", path.display());
    let mut answers = Answers::new();
    let mut matched_line = None;
    let mut lines = log.lines();
    while let Some(message) = lines.next() {
        let number = |place: &str, field| place.split(':').nth(field)?.parse::<usize>().ok();
        if message.contains(": error: ") || message.contains(": remark: ") {
            let line = message.strip_prefix(&check_file).and_then(|place| number(place, 0)).unwrap_or(0) as u32;
            matched_line = Some(line).filter(|_| message.contains(": remark: ") && !is_label(&trial.checks, line));
            if message.contains(": error: ") {
                answers.insert(line, "miss".to_owned());
            }
        } else if let Some(line) = matched_line.filter(|_| message.ends_with("note: found here")) {
            let (row, column) = number(message, 1).zip(number(message, 2)).context("a note has no place")?;
            let start = trial.asm.split_inclusive('\n').take(row - 1).map(str::len).sum::<usize>() + column - 1;
            let (source, underline) = lines.next().zip(lines.next()).context("a note has no underline")?;
            let length = if source.is_empty() { 0 } else { underline.trim().len() };
            *answers.entry(line).or_default() += &format!("{:?} ", start..start + length);
        }
    }
    Ok(answers)
}

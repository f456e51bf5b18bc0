//! `lanestep grade`: checks an exercise set, writes the students' copy, and grades submissions.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use lanestep_core::exercise::{ExerciseSet, Scorecard, Submission};
use lanestep_core::{CheckOptions, Severity};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use serde_json::{Value, json};

use crate::check::ProofFlags;
use crate::source::{self, Source};
use crate::status::Status;
use crate::terminal::{self, counted};

#[derive(clap::Args)]
pub struct Args {
    /// The exercise set. Given alone, it is checked: each solution must pass, and each starter fail.
    set: PathBuf,
    /// Submission files, or folders of them.
    submissions: Vec<PathBuf>,
    /// Chooses the inputs that answers in asm are tried on. A student's own check uses 0.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    proof: ProofFlags,
    #[arg(long, value_enum, default_value_t = Format::Csv)]
    format: Format,
    /// Write the grades here, and not to standard output.
    #[arg(long, short, value_name = "FILE", requires = "submissions")]
    output: Option<PathBuf>,
    /// Once the set is checked, write it here without its solutions.
    #[arg(long, value_name = "FILE", conflicts_with = "submissions")]
    student_copy: Option<PathBuf>,
}

impl Args {
    fn options(&self) -> CheckOptions {
        let mut options = CheckOptions::default();
        options.seed = self.seed;
        options.proof_effort = self.proof.proof_effort;
        options
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A row for each submission.
    Csv,
    /// Gradescope's results.json, for one submission.
    Gradescope,
}

pub fn main(args: &Args) -> Result<Status> {
    let source = Source::read(&args.set)?;
    let set = ExerciseSet::read(&source.text);
    set.messages.iter().for_each(|message| terminal::eprint(&terminal::message(message, &source, None)));
    ensure!(set.messages.is_empty(), "{} cannot be read as an exercise set", source.name);
    if args.submissions.is_empty() {
        return verify(args, &set, &source);
    }
    let mut files = Vec::new();
    for path in &args.submissions {
        ensure!(path.exists(), "there is no {}", path.display());
        files.extend(if path.is_dir() { source::files_under(path, &["json"])? } else { vec![path.clone()] });
    }
    ensure!(!files.is_empty() || args.format == Format::Gradescope, "found no .json file to grade");
    let progress = terminal::progress_bar(files.len());
    let cards: Vec<_> =
        files.par_iter().map(|path| score(&set, path, &args.options())).inspect(|_| progress.inc(1)).collect();
    progress.finish_and_clear();
    for card in cards.iter().filter(|card| !card.note.is_empty()) {
        terminal::eprint(&terminal::inert(&format!("{}: {}\n", card.file, card.note)));
    }
    let grades = match args.format {
        Format::Csv => set.csv(&cards),
        Format::Gradescope => format!("{:#}\n", gradescope(&set, &cards)),
    };
    match &args.output {
        Some(path) => write(path, &grades, files.iter().chain([&args.set]))?,
        None => terminal::print(&grades),
    }
    Ok(Status::Agreed)
}

fn verify(args: &Args, set: &ExerciseSet, source: &Source) -> Result<Status> {
    let faults = set.verify_with(&args.options());
    faults.iter().for_each(|fault| terminal::eprint(&terminal::message(fault, source, None)));
    if faults.iter().any(|fault| fault.severity == Severity::Error) {
        return Ok(Status::Disagreed);
    }
    let solutions = set.exercises.iter().filter(|exercise| exercise.solution.is_some()).count();
    let (exercises, points) = (counted(set.exercises.len(), "exercise"), counted(set.points() as usize, "point"));
    terminal::print(&format!(
        "{exercises}, {points}: no starter passes, and {} checked\n",
        counted(solutions, "solution")
    ));
    if let Some(path) = &args.student_copy {
        write(path, &ExerciseSet::student_copy(&source.text)?, [&args.set])?;
    }
    Ok(Status::Agreed)
}

fn write<'a>(path: &Path, text: &str, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let existing = path.canonicalize().ok();
    let is_input = existing.is_some() && inputs.into_iter().any(|input| input.canonicalize().ok() == existing);
    ensure!(!is_input, "{} is one of the inputs, and would be lost", path.display());
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

fn score(set: &ExerciseSet, path: &Path, options: &CheckOptions) -> Scorecard {
    let parse = |source: Source| {
        serde_json::from_str::<Submission>(&source.text).map_err(|error| anyhow!("it is damaged: {error}"))
    };
    let submission = Source::read(path).and_then(parse).map_err(|error| format!("{error:#}"));
    set.score_with(&path.display().to_string(), submission.as_ref().map_err(String::as_str), options)
}

/// A student who uploads the wrong thing must be told so by the results, not by a failed autograder.
fn gradescope(set: &ExerciseSet, cards: &[Scorecard]) -> Value {
    let [card] = cards else {
        let output = format!("Upload one exported .json file; this upload has {}.", cards.len());
        return json!({ "score": 0, "output": output });
    };
    let tests = set.exercises.iter().zip(&card.marks).map(|(exercise, mark)| {
        json!({
            "name": exercise.title,
            "number": exercise.id,
            "score": mark.points,
            "max_score": exercise.points,
            "output": mark.feedback,
        })
    });
    json!({
        "score": card.score(),
        "output": card.note,
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests.collect::<Value>(),
    })
}

//! `lanestep diff`: whether a change to CHECK lines, or to an asm text, changes what the asm does.

mod texts;

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use lanestep_core::diff::{self, Comparison, Outcome, PatchedFile};
use lanestep_core::{CheckOptions, TargetOption};
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use serde::Serialize;
use serde_json::json;

use crate::check::SearchFlags;
use crate::select::TargetFlags;
use crate::source::Source;
use crate::status::Status;
use crate::terminal::{self, inert, row};

#[derive(clap::Args)]
pub struct Args {
    /// A patch, or `-` for standard input; with NEW, the old test or asm.
    #[arg(value_name = "PATCH|OLD")]
    first: PathBuf,
    /// The new test or asm.
    new: Option<PathBuf>,
    /// Print one JSON object a line for each function or hunk.
    #[arg(long)]
    json: bool,
    /// Compare a patch's hunks even where its files can be found.
    #[arg(long, conflicts_with = "new")]
    hunks: bool,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    texts: texts::Flags,
    /// For hunks, whose target is otherwise guessed.
    #[command(flatten)]
    target: TargetFlags,
}

#[derive(Serialize)]
struct Finding {
    file: String,
    subject: String,
    #[serde(flatten)]
    comparison: Comparison,
}

pub fn main(args: &Args) -> Result<Status> {
    let first = Source::read(&args.first)?;
    let options = args.search.options();
    let findings = if let Some(path) = &args.new {
        let new = Source::read(path)?;
        if args.texts.declare.is_empty() {
            let advice = "to compare two asm texts, give the function's signature: --declare 'i32 @f(ptr, i32)'";
            ensure!(!texts::is_asm(&new.text) || !texts::is_asm(&first.text), advice);
            let findings = whole_files(&new.name, &[first.text, new.text], &options);
            ensure!(
                !findings.is_empty(),
                "neither file has a function whose CHECK lines are ARM, AArch64 or AMDGPU asm"
            );
            findings
        } else {
            texts::compare([&first, &new], &args.texts, &args.target, &options)?
        }
    } else {
        // As from `git diff --color`.
        let patch = anstream::adapter::strip_str(&first.text).to_string();
        ensure!(diff::is_patch(&patch), "{} is not a patch; to compare two tests, name both", first.name);
        let flags = Some(args.target.llc_args()?.join(" ")).filter(|flags| !flags.is_empty());
        let target = flags.map(|flags| TargetOption::named(&flags)).transpose()?;
        let compare = |file: &PatchedFile| {
            // A patch that creates or deletes a file holds all of it.
            let texts = recover(file).or_else(|| file.recover("")).filter(|_| !args.hunks);
            let whole = texts.map(|texts| whole_files(file.path().unwrap_or_default(), &texts, &options));
            whole.filter(|findings| !findings.is_empty()).unwrap_or_else(|| hunks(file, target.as_ref(), &options))
        };
        diff::patched_files(&patch).iter().flat_map(compare).collect()
    };

    let mut counts = BTreeMap::new();
    for finding in &findings {
        *counts.entry(finding.comparison.outcome).or_insert(0) += 1;
        if args.json {
            terminal::print(&format!("{}\n", json!(finding)));
        } else if finding.comparison.reason != diff::UNCHANGED {
            terminal::print(&describe(finding));
        }
    }
    if findings.is_empty() {
        terminal::eprint("The patch changes no CHECK line that holds asm.\n");
    } else if !args.json {
        terminal::print(
            &(counts.iter().map(|(outcome, count)| format!("{count} {outcome}")).collect::<Vec<_>>().join(", ") + "\n"),
        );
    }
    Ok(counts.into_keys().map(status).max().unwrap_or(Status::Undecided))
}

fn status(outcome: Outcome) -> Status {
    match outcome {
        Outcome::Same => Status::Agreed,
        Outcome::Different => Status::Disagreed,
        _ => Status::Undecided,
    }
}

/// Both versions of a patched test, if one of them is in the checkout that we run in. Its root may be above us.
fn recover(file: &PatchedFile) -> Option<[String; 2]> {
    let path = Path::new(file.path()?);
    let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if !stays_inside || !crate::source::has_extension(path, &["ll"]) {
        return None;
    }
    std::env::current_dir().ok()?.ancestors().find_map(|root| file.recover(&Source::read(&root.join(path)).ok()?.text))
}

fn whole_files(name: &str, [old, new]: &[String; 2], options: &CheckOptions) -> Vec<Finding> {
    let changes = diff::function_changes(old, new).into_par_iter();
    changes
        .map(|change| Finding { file: name.to_owned(), comparison: change.compare(options), subject: change.subject })
        .collect()
}

fn hunks(file: &PatchedFile, target: Option<&TargetOption>, options: &CheckOptions) -> Vec<Finding> {
    let compare = |mut change: diff::Change| {
        target.into_iter().for_each(|target| change.set_target(target));
        Finding { comparison: change.compare(options), file: change.file, subject: change.subject }
    };
    file.hunk_changes().into_par_iter().map(compare).collect()
}

fn describe(Finding { file, subject, comparison }: &Finding) -> String {
    let name = if file.is_empty() { subject.clone() } else { format!("{file}: {subject}") };
    let outcome = terminal::coloured(comparison.outcome, status(comparison.outcome));
    let mut text = format!("{}: {outcome} ({})\n", inert(&name), inert(&comparison.reason));
    text.extend(comparison.unproved_because.as_ref().map(|why| row("no proof", why)));
    text.extend(comparison.against_ir.map(|[old, new]| row("with IR", &format!("old {old}, new {new}"))));
    text += &terminal::rows(
        "input",
        comparison.input.iter().map(|(name, value)| format!("{name} = {}", terminal::shortened(value))),
    );
    let differences =
        comparison.differences.iter().map(|found| format!("{}: was {}, is {}", found.place, found.old, found.new));
    text + &terminal::rows("differs", differences) + &terminal::rows("assumed", comparison.assumed.iter().cloned())
}

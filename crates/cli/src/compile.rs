//! `lanestep compile`: the built-in compiler's asm.

use std::path::PathBuf;

use annotate_snippets::Level;
use anyhow::{Context, Result, ensure};
use lanestep_core::view::DocumentKind;
use lanestep_core::{Document, Severity, TargetChoice};

use crate::select::TargetFlags;
use crate::source::Source;
use crate::status::Status;
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// IR, or `-` for standard input. Without target flags, its first RUN line or its own triple gives the target.
    file: PathBuf,
    #[command(flatten)]
    target: TargetFlags,
}

pub fn main(args: &Args) -> Result<Status> {
    let source = Source::read(&args.file)?;
    let document = Document::new(&source.text);
    let outline = document.outline();
    let is_inside_function =
        |line| outline.functions.iter().any(|function| (function.first_line..=function.last_line).contains(&line));
    for error in outline.messages.iter().filter(|message| message.severity == Severity::Error) {
        if !error.line.is_some_and(is_inside_function) {
            terminal::eprint(&terminal::message(error, &source, None));
        }
    }
    ensure!(outline.kind != DocumentKind::C, "{} is not IR: `check` and `run` take it through clang", source.name);
    ensure!(!outline.functions.is_empty(), "{} defines no function", source.name);
    let target = match args.target.llc_args()?.join(" ") {
        flags if !flags.is_empty() => TargetChoice::Flags(flags),
        _ => outline.targets.first().context("name a target with --mtriple or --target")?.choice.clone(),
    };
    let compilation = document.compile(&target)?;
    terminal::print(&compilation.text);
    for (function, why) in &compilation.left_out {
        let place = why.line.map(|line| (&source, line, why.column));
        terminal::eprint(&terminal::pointing(Level::Warning, &format!("@{function} is left out: {}", why.text), place));
    }
    Ok(if compilation.left_out.is_empty() { Status::Agreed } else { Status::Undecided })
}

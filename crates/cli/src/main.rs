//! The `lanestep` command.

mod blocks;
mod check;
mod clang;
mod compile;
mod diff;
mod grade;
mod includes;
mod llc;
mod matrices;
mod run;
mod select;
mod serve;
mod source;
mod status;
mod terminal;
mod tool;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::status::Status;

/// A check makes many small allocations on every core, and glibc's allocator takes a fifth of its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs ARM, AArch64 and AMDGPU assembly beside its LLVM IR, and says whether the two agree.
#[derive(Parser)]
#[command(version, after_help = status::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compare each function's asm with its IR on many inputs.
    Check(check::Args),
    /// Run one function on one input.
    Run(run::Args),
    /// Print the built-in compiler's asm.
    Compile(compile::Args),
    /// Say whether a change to CHECK lines, or to an asm text, changes what the asm does.
    Diff(diff::Args),
    /// Check an exercise set, or grade submissions.
    Grade(grade::Args),
    /// Serve the playground, with the local llc and clang as its compiler service.
    Serve(serve::Args),
}

/// Target flags may be written as llc's are, with one dash.
fn with_two_dashes(arg: OsString) -> OsString {
    match arg.to_str().and_then(|arg| arg.strip_prefix('-')) {
        Some(flag) if flag.split('=').next().is_some_and(|name| select::LLC_FLAGS.contains(&name)) => {
            format!("--{flag}").into()
        }
        _ => arg,
    }
}

fn main() -> ExitCode {
    let command = match Cli::try_parse_from(std::env::args_os().map(with_two_dashes)) {
        Ok(cli) => cli.command,
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        // clap would not notice if its help were lost.
        Err(help) => {
            terminal::print(&help.render().ansi().to_string());
            return ExitCode::SUCCESS;
        }
    };
    let result = match command {
        Command::Check(args) => check::main(&args),
        Command::Run(args) => run::main(&args),
        Command::Compile(args) => compile::main(&args),
        Command::Diff(args) => diff::main(&args),
        Command::Grade(args) => grade::main(&args),
        Command::Serve(args) => serve::main(&args),
    };
    let status = result.unwrap_or_else(|error| {
        terminal::eprint(&terminal::error(&error));
        Status::BadInput
    });
    status.code().into()
}

//! LLVM's own tests of the selections that we teach, if a copy of them is at hand.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lanestep_core::{Document, TargetChoice};

use super::Tally;
use super::platform::{assemble, compile};
use crate::tools;

const FOLDER: &str = "../shared/llvm-tests/flagship";

/// Gives the end of the suite's summary.
pub fn compare(tally: &mut Tally) -> Result<&'static str> {
    if !Path::new(FOLDER).exists() {
        return Ok("; LLVM's tests are not at hand");
    }
    let paths = fs::read_dir(FOLDER)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<PathBuf>>>()?;
    for path in paths {
        let document = Document::new(&fs::read_to_string(&path)?);
        let outline = document.outline();
        for target in outline.targets.iter().filter(|target| matches!(target.choice, TargetChoice::Run(_))) {
            let built = compile(&document, &target.choice).and_then(|asm| assemble(&asm, &target.llc_args));
            built.with_context(|| format!("{}, {}", path.display(), target.label))?;
            tally.assembled += outline.functions.len();
        }
    }
    let shifts = Path::new(FOLDER).join("vsra.ll");
    tools::bytes(tools::llvm("FileCheck")?.arg(&shifts), first_run(&fs::read_to_string(&shifts)?)?.0)?;
    reversals(&fs::read_to_string(Path::new(FOLDER).join("vrev.ll"))?)?;
    Ok("; vsra.ll passes FileCheck, and vrev.ll gets llc's reversals")
}

/// Our asm for a test's first RUN line, and that line's flags.
fn first_run(test: &str) -> Result<(String, Vec<String>)> {
    let document = Document::new(test);
    let target = document.outline().targets.into_iter().next().context("no RUN line")?;
    Ok((compile(&document, &target.choice)?, target.llc_args))
}

fn reversals(test: &str) -> Result<()> {
    let (ours, flags) = first_run(test)?;
    let theirs = tools::text(tools::llvm("llc")?.args(flags), test)?;
    let mut compared = 0;
    for function in test.split("\ndefine ").skip(1).filter(|function| is_single_shuffle(function)) {
        let name = function.split(['@', '(']).nth(1).context("a function without a name")?;
        let [ours, theirs] = [&ours, &theirs].map(|asm| reversals_in(asm, name));
        ensure!(theirs.is_empty() || ours == theirs, "@{name} gets {ours:?}, and from llc {theirs:?}");
        compared += theirs.len();
    }
    ensure!(compared > 0, "vrev.ll has no single shuffle");
    Ok(())
}

/// Whether all that a function computes, between its loads and its result or store, is one shuffle.
fn is_single_shuffle(function: &str) -> bool {
    let body = function.lines().take_while(|line| !line.starts_with('}')).filter(|line| !line.starts_with(';'));
    let operations = body.filter_map(|line| line.split_once(" = ")?.1.split(' ').next());
    operations.filter(|operation| *operation != "load").eq(["shufflevector"])
}

fn reversals_in<'a>(asm: &'a str, function: &str) -> Vec<&'a str> {
    let body = asm.lines().skip_while(|line| !line.starts_with(&format!("{function}:")));
    let words =
        body.take_while(|line| !line.starts_with(".Lfunc_end")).filter_map(|line| line.split_whitespace().next());
    words.filter(|word| word.starts_with("vrev")).collect()
}

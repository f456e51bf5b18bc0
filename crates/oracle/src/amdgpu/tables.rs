//! The instruction tables against llvm-mc: which GPU has which mnemonic, and which operands its encodings take.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use lanestep_amdgpu::gpu::ALL;
use lanestep_amdgpu::{Form, Gpu, forms};
use lanestep_machine::{Assembly, Diagnostic, Problem};
use lanestep_target::Target;

use super::RECORDINGS;
use crate::{Options, tools};

/// llvm-mc's complaint about each line, if it has one. It takes `v0.l` or `v0` for a half, by a flag; we take both.
fn their_errors(gpu: Gpu, lines: &[String]) -> Result<Vec<Option<String>>> {
    let whole = errors_with(gpu, "-mattr=-real-true16", lines)?;
    if gpu.generation() < 11 {
        return Ok(whole);
    }
    let halves = errors_with(gpu, "-mattr=+real-true16", lines)?;
    let milder = |whole: String, halves: String| if is_unknown(&whole) { halves } else { whole };
    Ok(whole.into_iter().zip(halves).map(|(whole, halves)| Some(milder(whole?, halves?))).collect())
}

fn is_unknown(error: &str) -> bool {
    error.starts_with("instruction not supported") || error.starts_with("invalid instruction")
}

fn errors_with(gpu: Gpu, features: &str, lines: &[String]) -> Result<Vec<Option<String>>> {
    let mut command = tools::llvm("llvm-mc")?;
    let output = tools::attempt(
        command.args(["-triple=amdgcn", "-filetype=null", features, "-mcpu", gpu.name]),
        lines.join("\n"),
    )?;
    let mut errors = vec![None; lines.len()];
    for line in String::from_utf8(output.stderr)?.lines() {
        if let Some((place, message)) = line.strip_prefix("<stdin>:").and_then(|line| line.split_once(": error: ")) {
            errors[place.split(':').next().unwrap_or_default().parse::<usize>()? - 1] = Some(message.to_owned());
        }
    }
    Ok(errors)
}

fn our_error(target: &Target, line: &str) -> Option<Diagnostic> {
    match lanestep_amdgpu::assemble(&Assembly::bare(target.clone(), line)) {
        Ok(program) => program.problem(0).cloned(),
        Err(problems) => problems.into_iter().next(),
    }
}

/// Whether the mnemonic is refused by name, and not as one that the GPU lacks.
fn is_unsupported(gpu: Gpu, mnemonic: &str) -> bool {
    let error = lanestep_isa::target("amdgcn", gpu.name, "").ok().and_then(|target| our_error(&target, mnemonic));
    error.is_some_and(|error| error.problem == Problem::Unsupported && error.reason.starts_with("instruction"))
}

/// A vector instruction in other encodings and with other kinds of source, whether they exist or not.
fn variations(Form { mnemonic, operands, .. }: &Form) -> Vec<String> {
    let with = |changes: &[(&str, &str)]| {
        let changed = |operand| changes.iter().find(|change| change.0 == operand).map_or(operand, |change| change.1);
        format!("{mnemonic} {}", operands.split(", ").map(changed).collect::<Vec<_>>().join(", "))
    };
    vec![
        format!("{mnemonic}_e32 {operands}"),
        format!("{mnemonic}_e64 {operands}"),
        format!("{mnemonic}_sdwa {operands} src0_sel:WORD_1"),
        format!("{mnemonic} {operands} row_shr:1"),
        format!("{mnemonic} {operands} clamp"),
        with(&[("v2", "0x4321"), ("v[2:3]", "0x4321")]),
        with(&[("v4", "0x4321"), ("v[4:5]", "0x4321")]),
        with(&[("v2", "s2"), ("v[2:3]", "s[2:3]"), ("v4", "1"), ("v[4:5]", "1")]),
        with(&[("v2", "s2"), ("v[2:3]", "s[2:3]"), ("v4", "s4"), ("v[4:5]", "s[4:5]")]),
    ]
}

#[derive(Default)]
struct Tally {
    lines: usize,
    /// Variations that llvm-mc refuses and that run here.
    lenient: usize,
    /// Variations that llvm-mc takes and that are reported as unsupported here.
    unmodelled: usize,
    failures: Vec<String>,
}

/// Every form must assemble for both. A variation that llvm-mc takes must not be called invalid here.
fn compare_lines(gpu: Gpu, tally: &mut Tally) -> Result<()> {
    let target = lanestep_isa::target("amdgcn", gpu.name, "").map_err(anyhow::Error::msg)?;
    let forms = forms(gpu);
    let mut lines: Vec<String> = forms.iter().map(|form| format!("{} {}", form.mnemonic, form.operands)).collect();
    lines.extend(
        forms
            .iter()
            .filter(|form| form.mnemonic.starts_with("v_") && !form.operands.contains("::"))
            .flat_map(variations),
    );
    tally.lines += lines.len();
    for (index, (line, theirs)) in lines.iter().zip(their_errors(gpu, &lines)?).enumerate() {
        match (our_error(&target, line), theirs) {
            (Some(ours), None) if ours.problem == Problem::Unsupported && index >= forms.len() => tally.unmodelled += 1,
            (Some(ours), None) => tally.failures.push(format!("{}: we refuse `{line}`: {ours}", gpu.name)),
            (_, Some(theirs)) if index < forms.len() => {
                tally.failures.push(format!("{}: llvm-mc refuses `{line}`: {theirs}", gpu.name))
            }
            (None, Some(_)) => tally.lenient += 1,
            _ => {}
        }
    }
    Ok(())
}

pub fn suite(options: &Options) -> Result<String> {
    let mnemonics = |gpu: Gpu| forms(gpu).into_iter().map(|form| form.mnemonic).collect::<BTreeSet<_>>();
    let all: Vec<String> = ALL.representatives().flat_map(mnemonics).collect::<BTreeSet<_>>().into_iter().collect();
    let mut marks = vec![String::new(); all.len()];
    let mut tally = Tally::default();
    for gpu in ALL.representatives().filter(|gpu| gpu.name.contains(&options.only)) {
        let ours = mnemonics(gpu);
        // Given no operands, llvm-mc complains of the mnemonic first.
        for ((mnemonic, error), marks) in all.iter().zip(their_errors(gpu, &all)?).zip(&mut marks) {
            let has = !error.is_some_and(|error| is_unknown(&error));
            let is_left_out = has && !ours.contains(mnemonic) && is_unsupported(gpu, mnemonic);
            marks.push(if has && !is_left_out { 'x' } else { '.' });
            if has != ours.contains(mnemonic) && !is_left_out {
                tally.failures.push(format!(
                    "{}: only {} has {mnemonic}",
                    gpu.name,
                    if has { "llvm-mc" } else { "our table" }
                ));
            }
        }
        compare_lines(gpu, &mut tally)?;
    }
    ensure!(tally.failures.is_empty(), "{} disagreements:\n{}", tally.failures.len(), tally.failures.join("\n"));
    let mut by_marks = BTreeMap::<&str, Vec<&str>>::new();
    marks.iter().zip(&all).for_each(|(marks, mnemonic)| by_marks.entry(marks).or_default().push(mnemonic));
    let lines = by_marks
        .iter()
        .flat_map(|(marks, names)| names.chunks(5).map(move |names| format!("{marks} {}\n", names.join(" "))));
    options.save(&format!("{RECORDINGS}/mnemonics.txt"), lines.collect::<String>())?;
    let Tally { lines, lenient, unmodelled, .. } = tally;
    Ok(format!(
        "llvm-mc agrees on which GPUs have {} mnemonics; \
         of {lines} lines that vary the operands we call none invalid that it takes, leave {unmodelled} unsupported, \
         and take {lenient} that it refuses",
        all.len()
    ))
}

//! Our expansion against llvm-mc's, and our preprocessor against clang's: a random program, and the plain asm that we
//! make of it, must assemble to the same.

mod generate;

use anyhow::{Context, Result, bail, ensure};
use lanestep_machine::asm::expand::{Dialect, expand, is_language_directive};
use lanestep_target::Target;

use crate::{Options, tools};

const TARGETS: [(&str, &str, &str); 2] =
    [("armv7a-none-eabihf", "cortex-a8", "+neon"), ("amdgcn-amd-amdhsa", "gfx900", "")];
/// clang is slow to start, so only one program in this many uses the preprocessor.
const PREPROCESSED_ONE_IN: usize = 5;

pub fn suite(options: &Options) -> Result<String> {
    let mut rng = fastrand::Rng::with_seed(options.seed);
    let (count, mut statements, mut disagreements) = (options.count(100), 0, Vec::new());
    for number in 0..count {
        let (triple, cpu, features) = TARGETS[number % TARGETS.len()];
        let target = lanestep_isa::target(triple, cpu, features)?;
        let is_preprocessed = number % PREPROCESSED_ONE_IN == 0;
        let program = generate::program(&mut rng, target.arch, is_preprocessed);
        let input = if is_preprocessed { preprocessed(&program, &target)? } else { program.clone() };
        let theirs = assembled(&input, &target).with_context(|| format!("llvm-mc refuses\n{program}"))?;
        statements += theirs.len();
        match plain(&program, &target).and_then(|plain| assembled(&plain, &target)) {
            Ok(ours) if ours == theirs => {}
            Ok(ours) => disagreements.push(format!("{program}\nllvm-mc: {theirs:?}\nwe:      {ours:?}")),
            Err(error) => disagreements.push(format!("{program}\n{error:#}")),
        }
    }
    if let Some(shortest) = disagreements.iter().min_by_key(|text| text.len()) {
        bail!("{} of {count} programs disagree; the shortest is\n{shortest}", disagreements.len());
    }
    Ok(format!("{count} random programs expand to the same {statements} instructions and values as with llvm-mc"))
}

fn dialect(target: &Target) -> Dialect {
    lanestep_isa::of(target).dialect(target)
}

/// Our expansion without its assignments, so that llvm-mc cannot do what we have left undone.
fn plain(program: &str, target: &Target) -> Result<String> {
    let expanded = expand(program, &dialect(target), &|_, _| Err("no files".to_owned()));
    if let Some(problem) = &expanded.problem {
        bail!("we refuse `{}`: {problem}", expanded.line(problem.line).unwrap_or_default());
    }
    let mut words = expanded.text.split_whitespace();
    let left = words.find(|word| is_language_directive(word) || *word == ".req" || word.contains('\\'));
    ensure!(left.is_none(), "we leave {left:?} in\n{}", expanded.text);
    let is_assignment = |line: &&str| line.contains(".set") || line.contains(" = ");
    Ok(expanded.text.lines().filter(|line| !is_assignment(line)).flat_map(|line| [line, "\n"]).collect())
}

fn preprocessed(program: &str, target: &Target) -> Result<String> {
    let mut clang = tools::llvm("clang")?;
    clang.arg(format!("--target={}", target.triple)).arg(format!("-mcpu={}", target.cpu));
    tools::text(clang.args(["-nogpulib", "-E", "-P", "-x", "assembler-with-cpp", "-"]), program)
}

/// The instructions, labels and data that llvm-mc prints.
fn assembled(text: &str, target: &Target) -> Result<Vec<String>> {
    let printed = tools::text(
        tools::llvm("llvm-mc")?.args(target.llc_args().iter().map(|it| it.replace("-mtriple", "-triple"))),
        text,
    )?;
    let is_about_symbol =
        |line: &str| line.contains(" = ") || line.starts_with(".set") || line.starts_with(".no_dead_strip");
    let lines = printed.lines().map(str::trim).filter(|line| !line.is_empty() && !is_about_symbol(line));
    Ok(lines.map(|line| line.replace('\t', " ")).collect())
}

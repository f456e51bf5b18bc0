//! Random functions, compiled by llc for each generation and run on the executor, against lli.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};

use super::{RECORDINGS, replay};
use crate::lli::{self, Trial};
use crate::random_ir::{Scalar, Style};
use crate::{Options, tools};

const TARGETS: [&str; 14] = [
    "-mcpu=gfx600",
    "-mcpu=gfx700",
    "-mcpu=gfx803",
    "-mcpu=gfx900",
    "-mcpu=gfx90a",
    "-mcpu=gfx942",
    "-mcpu=gfx950",
    "-mcpu=gfx1010",
    "-mcpu=gfx1030 -mattr=+wavefrontsize64",
    "-mcpu=gfx1100",
    "-mcpu=gfx1150 -mattr=+wavefrontsize64",
    "-mcpu=gfx1200",
    "-mcpu=gfx1200 -mattr=+real-true16",
    "-mcpu=gfx1250",
];
const SELECTORS: [&str; 2] = ["", " -global-isel"];
const INPUTS: usize = 16;
/// Functions of seed 1 whose asm was read and found wrong. With other seeds, llc 22 miscompiles about one in a hundred.
const WRONG_IN_LLC: [&str; 1] = [
    // A divergent phi of `<4 x i8>` is kept in SGPRs, and set by `s_mov_b32` under a partial EXEC.
    "f4 -mcpu=gfx700 -global-isel:",
];
/// One function in this many is also held against its terms. The tests do that for all that are recorded.
const HELD_TO_TERMS: usize = 17;
/// Recordings keep a few short functions of each target.
const RECORDED_CASES: usize = 3;
const RECORDED_BYTES: usize = 4500;

/// A function with the results that it must give.
pub struct Case {
    pub name: String,
    pub ir: String,
    /// The lines of a recorded case that hold its types, inputs and results.
    pub expectations: String,
}

pub fn expectation(arguments: &[u128], result: &[u128]) -> String {
    let lanes = |lanes: &[u128]| lanes.iter().map(|lane| format!("{lane:x}")).collect::<Vec<_>>().join(" ");
    format!("= {} -> {}\n", lanes(arguments), lanes(result))
}

/// Compiles the cases as one module, and returns each in the form that [`replay`] takes; `None` if llc crashes on it.
pub fn compile(cases: &[Case], flags: &str) -> Result<Vec<Option<String>>> {
    let module: String = cases.iter().map(|case| case.ir.as_str()).collect();
    let mut llc = tools::llvm("llc")?;
    llc.args(["-mtriple=amdgcn-amd-amdhsa", "-asm-verbose=false", "-global-isel-abort=2"]).args(flags.split(' '));
    let output = tools::attempt(&mut llc, module)?;
    let (asm, warnings) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    if !output.status.success() {
        let halves = cases.chunks(cases.len().div_ceil(2)).map(|half| compile(half, flags));
        return Ok(if cases.len() == 1 { vec![None] } else { halves.collect::<Result<Vec<_>>>()?.concat() });
    }
    let recorded = |case: &Case| {
        let (_, rest) = asm.split_once(&format!("\n{}:\n", case.name))?;
        let body = rest.split_once(".Lfunc_end")?.0.replace('\t', " ");
        // What GlobalISel cannot select goes to the other selector, which passes halves differently on gfx6 and gfx7.
        let fell_back = warnings.contains(&format!("fallback path for {}\n", case.name));
        let flags = if fell_back { flags.trim_end_matches(SELECTORS[1]) } else { flags };
        Some(format!("{} {flags}\n{}{body}", case.name, case.expectations))
    };
    cases.iter().map(|case| recorded(case).with_context(|| format!("llc left out {}", case.name)).map(Some)).collect()
}

/// Moves every alloca to the entry block. Without flat scratch, llc 22 uses a dynamic alloca's address both as a wave's
/// offset and as a lane's, so its code is wrong whenever the two kinds of access meet.
fn with_static_allocas(text: &str) -> String {
    let (allocas, rest): (Vec<&str>, Vec<&str>) =
        text.split_inclusive('\n').partition(|line| line.contains("= alloca"));
    rest.concat().replacen("entry:\n", &format!("entry:\n{}", allocas.concat()), 1)
}

/// Uniform arguments bring the scalar unit into play.
fn case(trial: &Trial, results: &[Vec<u128>], uniform: bool) -> Case {
    let function = &trial.function;
    let types: Vec<String> = function.parameters.iter().map(|ty| ty.to_string()).collect();
    let mut expectations =
        format!(": {}{} -> {}\n", if uniform { "inreg " } else { "" }, types.join(", "), function.result);
    expectations.extend(trial.inputs.iter().zip(results).map(|(input, result)| expectation(input, result)));
    let ir = with_static_allocas(&function.text).replacen(" %a", " inreg %a", if uniform { types.len() } else { 0 });
    Case { name: function.name.clone(), ir, expectations }
}

pub fn suite(options: &Options) -> Result<String> {
    let each = options.count(16);
    let (mut ran, mut wrong, mut crashes, mut failures, mut recording) = (0usize, 0, 0, Vec::new(), String::new());
    for (number, target) in TARGETS.iter().enumerate().filter(|(_, target)| target.contains(&options.only)) {
        let mut style = Style { alloca_space: Some(5), ..Style::default() };
        // Before gfx8, llc keeps halves as singles and does not round them after each operation.
        style.scalars.extend((number >= 2).then_some(Scalar::Half));
        let seed = |at: usize| options.seed << 32 | (number << 16 | at) as u64;
        let trials: Vec<Trial> =
            (0..each).map(|at| Trial::generate(&format!("f{at}"), &style, seed(at), INPUTS)).collect();
        let results = lli::results(&trials)?;
        let cases: Vec<Case> = (0..each).map(|at| case(&trials[at], &results[at], at % 3 == 2)).collect();
        for selector in SELECTORS {
            let compiled = compile(&cases, &format!("{target}{selector}"))?;
            let mut short = Vec::new();
            crashes += compiled.iter().filter(|text| text.is_none()).count();
            for (case, text) in cases.iter().zip(&compiled).filter_map(|(case, text)| Some((case, text.as_ref()?))) {
                ran += 1;
                match replay::replay(text, ran.is_multiple_of(HELD_TO_TERMS)) {
                    Ok(()) if text.len() <= RECORDED_BYTES => short.push(text),
                    Ok(()) => {}
                    Err(why) if options.seed == 1 && WRONG_IN_LLC.iter().any(|known| why.starts_with(known)) => {
                        wrong += 1
                    }
                    Err(why) => failures.push(format!("{why}\n{}", case.ir)),
                }
            }
            if selector.is_empty() {
                short.reverse();
            }
            short.iter().take(RECORDED_CASES).try_for_each(|text| write!(recording, "=== {text}"))?;
        }
    }
    ensure!(failures.is_empty(), "{} of {ran} functions differ from lli:\n{}", failures.len(), failures.join("\n"));
    ensure!(crashes < ran / 10, "llc failed on {crashes} functions");
    options.save(&format!("{RECORDINGS}/compiled.txt"), recording)?;
    Ok(format!(
        "llc's code for {} functions gives lli's results; llc miscompiles {wrong} and crashes on {crashes}",
        ran - wrong
    ))
}

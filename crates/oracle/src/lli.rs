//! The IR interpreter against `lli`'s JIT, on seeded random functions.

use std::fmt::Write;

use anyhow::{Result, ensure};
use fastrand::Rng;
use lanestep_bits::Bits;
use lanestep_interp::{Coverage, ExternalCall, Host, Lane, Launch, Limits, Program};
use lanestep_ir::FunctionId;
use lanestep_target::intrinsic::NoIntrinsics;
use lanestep_target::{Address, Grid};

use crate::random_ir::{Function, Input, Scalar, Style};
use crate::{Options, tools};

/// The same instructions on every host, from the selector that is best tested on odd types.
const LLI_FLAGS: [&str; 4] = ["-O0", "-fast-isel=false", "-mcpu=generic", "-"];
const INPUTS: usize = 32;
/// How many of the functions are kept for the tests to replay.
const RECORDED: usize = 40;

/// A function with the inputs to try on it.
pub struct Trial {
    pub function: Function,
    pub inputs: Vec<Input>,
}

impl Trial {
    pub fn generate(name: &str, style: &Style, seed: u64, inputs: usize) -> Self {
        let function = Function::generate(name, style, seed);
        let mut rng = Rng::with_seed(!seed);
        Self { inputs: (0..inputs).map(|_| function.input(&mut rng)).collect(), function }
    }
}

/// What `lli` computes: for each trial and each of its inputs, the lanes of the result.
pub fn results(trials: &[Trial]) -> Result<Vec<Vec<Vec<u128>>>> {
    let functions: String = trials.iter().map(|trial| trial.function.text.as_str()).collect();
    read_results(trials, &tools::bytes(tools::llvm("lli")?.args(LLI_FLAGS), functions + &main_module(trials)?)?)
}

/// A `main` that calls the trials' functions, which it neither defines nor declares, and writes out their results.
pub fn main_module(trials: &[Trial]) -> Result<String> {
    let mut module = String::from("declare i64 @write(i32, ptr, i64)\n");
    let mut main = String::new();
    for trial in trials {
        module += &driver(trial)?;
        writeln!(main, "  call void @{}.driver()", trial.function.name)?;
    }
    write!(module, "define i32 @main() {{\n{main}  ret i32 0\n}}\n")?;
    Ok(module)
}

/// Splits the output of [`main_module`] by trial and input.
pub fn read_results(trials: &[Trial], output: &[u8]) -> Result<Vec<Vec<Vec<u128>>>> {
    let mut lanes = output.as_chunks().0.iter().map(|&bytes| u128::from_le_bytes(bytes));
    let expected: usize = trials.iter().map(|trial| trial.inputs.len() * trial.function.result.lanes()).sum();
    ensure!(lanes.len() == expected, "lli printed {} lanes, not {expected}", lanes.len());
    let mut take = |count| lanes.by_ref().take(count).collect::<Vec<_>>();
    Ok(trials.iter().map(|trial| trial.inputs.iter().map(|_| take(trial.function.result.lanes())).collect()).collect())
}

/// A loop that calls the function on each row of a table, and writes out each lane of the result as 16 bytes.
fn driver(Trial { function, inputs }: &Trial) -> Result<String> {
    let Function { name, parameters, result, .. } = function;
    let row_type = format!("{{ {} }}", parameters.iter().map(|ty| ty.to_string()).collect::<Vec<_>>().join(", "));
    let rows = inputs.iter().map(|input| format!("{row_type} {{ {} }}", function.literals(input)));
    let (count, rows) = (inputs.len(), rows.collect::<Vec<_>>().join(", "));
    let mut text = format!("@{name}.rows = constant [{count} x {row_type}] [{rows}]\n");
    writeln!(text, "define void @{name}.driver() {{\nentry:\n  %out = alloca i128\n  br label %loop\nloop:")?;
    writeln!(text, "  %i = phi i32 [ 0, %entry ], [ %next, %loop ]")?;
    let mut arguments = Vec::new();
    for (at, ty) in parameters.iter().enumerate() {
        writeln!(text, "  %p{at} = getelementptr {row_type}, ptr @{name}.rows, i32 %i, i32 {at}")?;
        writeln!(text, "  %a{at} = load {ty}, ptr %p{at}")?;
        arguments.push(format!("{ty} %a{at}"));
    }
    writeln!(text, "  %result = call {result} @{name}({})", arguments.join(", "))?;
    let (lanes, width) = (result.lanes(), result.scalar.width());
    writeln!(text, "  %lanes = bitcast {result} %result to <{lanes} x i{width}>")?;
    for at in 0..lanes {
        writeln!(text, "  %l{at} = extractelement <{lanes} x i{width}> %lanes, i32 {at}")?;
        writeln!(text, "  %w{at} = {} i{width} %l{at} to i128", if width < 128 { "zext" } else { "bitcast" })?;
        writeln!(text, "  store i128 %w{at}, ptr %out\n  call i64 @write(i32 1, ptr %out, i64 16)")?;
    }
    writeln!(text, "  %next = add i32 %i, 1\n  %more = icmp ult i32 %next, {count}")?;
    writeln!(text, "  br i1 %more, label %loop, label %done\ndone:\n  ret void\n}}")?;
    Ok(text)
}

/// Every type that the interpreter and lli's JIT both have.
fn style() -> Style {
    let integers = [1, 3, 8, 13, 16, 24, 32, 32, 33, 64, 65, 128].map(Scalar::Int);
    let scalars = integers.into_iter().chain([Scalar::Half, Scalar::Float, Scalar::Float, Scalar::Double]).collect();
    Style { scalars, lengths: vec![1, 2, 3, 4, 8], ..Style::default() }
}

/// The generated functions touch no outside memory and call nothing.
pub struct Sealed;

impl Host for Sealed {
    fn read(&mut self, _: Address, _: lanestep_target::Scalar, _: &Limits, _: &mut [u8]) {}

    fn call(&mut self, _: &ExternalCall, _: &[lanestep_target::Scalar]) -> Vec<Bits> {
        Vec::new()
    }
}

enum Agreement {
    WithLli,
    /// lli differs on some input, but LLVM's constant folder agrees with us there.
    WithFolder,
}

/// Fails unless the interpreter allows lli's results, and nothing else but other NaNs.
fn compare(Trial { function, inputs }: &Trial, results: &[Vec<u128>]) -> Result<Agreement> {
    let module = lanestep_ir::parse(&function.text);
    ensure!(module.all_errors().is_empty(), "{:?}", module.all_errors());
    // On AMDGPU no vector operation may flush, so the interpreter has no choice to leave open.
    let program =
        Program::new(&module, FunctionId(0), &lanestep_isa::target("amdgcn", "", "")?, &NoIntrinsics, &|_| false)?;
    let mut agreement = Agreement::WithLli;
    for (input, expected) in inputs.iter().zip(results) {
        let arguments =
            program.argument_leaves().zip(input).map(|((scalar, _), &lane)| Bits::from_u128(scalar.bits(), lane));
        let launch = Launch { grid: &Grid::single(), arguments: &[arguments.collect()], step_limit: 1 << 20 };
        let ours = &program.run(&launch, &mut Sealed, &mut Coverage::default(), None)?.results[0].1;
        let agrees = |(lane, &bits): (&Lane, &u128)| {
            let is_pinned = lane.exact().is_some() || function.result.scalar.is_float() && lane.constrains();
            is_pinned && lane.allows(&Bits::from_u128(lane.width(), bits))
        };
        if !ours.iter().zip(expected).all(agrees) {
            ensure!(folds_to(function, input, ours)?, "for {input:x?} lli gives {expected:x?}, and we {ours:?}");
            agreement = Agreement::WithFolder;
        }
    }
    Ok(agreement)
}

/// Whether `opt` evaluates the call to these lanes, in which case it is lli's x86 back end that is wrong.
fn folds_to(function: &Function, input: &[u128], lanes: &[Lane]) -> Result<bool> {
    let Function { name, result, text, .. } = function;
    let ours = result.literal(&lanes.iter().map(|lane| lane.to_u128()).collect::<Vec<_>>());
    let call = format!("%r = call {result} @{name}({}) alwaysinline", function.literals(input));
    let module = format!(
        "{text}define {result} @found() {{ {call} ret {result} %r }}\ndefine {result} @ours() {{ ret {result} {ours} }}"
    );
    let folded = tools::text(tools::llvm("opt")?.args(["-O2", "-S"]), module)?;
    let body =
        |name: &str| folded.lines().skip_while(|line| !line.contains(name)).skip(1).find(|line| !line.ends_with(':'));
    Ok(body("@found(").is_some() && body("@found(") == body("@ours("))
}

/// The functions, each followed by a comment for each input, as the interpreter's tests read them.
fn recording(trials: &[(&Trial, Vec<Vec<u128>>)]) -> String {
    let list = |lanes: &[u128]| lanes.iter().map(|lane| format!("{lane:#x}")).collect::<Vec<_>>().join(", ");
    let mut text = String::from("; Written by `cargo xtask oracle lli --record`.\n; target: amdgcn\n");
    for (trial, results) in trials.iter().take(RECORDED) {
        text += &trial.function.text;
        for (input, result) in trial.inputs.iter().zip(results).take(6) {
            text += &format!("; run: {} ~> {}\n", list(input), list(result));
        }
    }
    text
}

/// lli's results for the functions that do not crash its x86 back end, as a few with odd vector types do.
fn surviving(trials: &[Trial]) -> Vec<(&Trial, Vec<Vec<u128>>)> {
    let mut found = Vec::new();
    for batch in trials.chunks(20) {
        match results(batch) {
            Ok(results) => found.extend(batch.iter().zip(results)),
            Err(_) if batch.len() == 1 => {}
            Err(_) => found.extend(batch.chunks(batch.len().div_ceil(2)).flat_map(surviving)),
        }
    }
    found
}

pub fn suite(options: &Options) -> Result<String> {
    let names = (0..options.count(300) as u64).map(|at| (format!("f{at}"), options.seed << 32 | at));
    let trials: Vec<Trial> = names
        .filter(|(name, _)| name.contains(&options.only))
        .map(|(name, seed)| Trial::generate(&name, &style(), seed, INPUTS))
        .collect();
    let (mut agreed, mut failures, mut miscompiled) = (Vec::new(), Vec::new(), 0);
    for (trial, results) in surviving(&trials) {
        match compare(trial, &results) {
            Ok(Agreement::WithLli) => agreed.push((trial, results)),
            Ok(Agreement::WithFolder) => miscompiled += 1,
            Err(error) => failures.push(format!("{error:#}\n{}", trial.function.text)),
        }
    }
    ensure!(failures.is_empty(), "{} functions differ\n{}", failures.len(), failures.join("\n"));
    ensure!(agreed.len() * 10 >= trials.len() * 9, "lli ran only {} of {} functions", agreed.len(), trials.len());
    options.save("crates/interp/tests/interp/recorded.ll", recording(&agreed))?;
    let (count, crashed) = (agreed.len(), trials.len() - agreed.len() - miscompiled);
    Ok(format!(
        "{count} functions agree on {INPUTS} inputs each; lli crashes on {crashed} and miscompiles {miscompiled}"
    ))
}

//! The IR interpreter against `lli`'s JIT, on seeded random functions.

use std::fmt::Write;

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::random_ir::{Function, Input, Style};
use crate::{Options, tools};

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
    let mut module = String::from("declare i64 @write(i32, ptr, i64)\n");
    let mut main = String::new();
    for trial in trials {
        module += &trial.function.text;
        module += &driver(trial)?;
        writeln!(main, "  call void @{}.driver()", trial.function.name)?;
    }
    write!(module, "define i32 @main() {{\n{main}  ret i32 0\n}}\n")?;
    let output = tools::bytes(tools::llvm("lli")?.args(["-O0", "-"]), module)?;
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
    let rows = inputs.iter().map(|input| {
        let mut rest = &input[..];
        let fields = parameters.iter().map(|ty| {
            let lanes;
            (lanes, rest) = rest.split_at(ty.lanes());
            format!("{ty} {}", ty.literal(lanes))
        });
        format!("{row_type} {{ {} }}", fields.collect::<Vec<_>>().join(", "))
    });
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

pub fn suite(options: &Options) -> Result<String> {
    let trials: Vec<Trial> = (0..options.count(100) as u64)
        .map(|at| Trial::generate(&format!("f{at}"), &Style::default(), options.seed << 32 | at, 16))
        .collect();
    tools::qemu_arm()?;
    Ok(format!("lli ran {} functions; nothing is compared yet", results(&trials)?.len()))
}

//! Every row of the tables of intrinsics, against llc's code for a call of it.
//!
//! The interpreter and the built-in compiler share those rows, so a wrong one would agree with itself. llc's choice of
//! instruction owes them nothing. The built-in compiler's code has to assemble and match as well.
//!
//! Each file beside this one has blocks of `target` lines and then calls, in which `%` is a parameter.

use anyhow::{Context, Result, ensure};
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, TargetChoice, Verdict};
use lanestep_ir::{DataLayout, Op};
use lanestep_target::Target;
use lanestep_target::intrinsic::Row;

use crate::codegen::platform::{assemble, compile};
use crate::{Options, tools};

const FILES: [&str; 5] = [
    include_str!("aarch64.txt"),
    include_str!("neon.txt"),
    include_str!("mve.txt"),
    include_str!("scalar.txt"),
    include_str!("amdgpu.txt"),
];

/// Rows for intrinsics that llc no longer has, or has no code for.
const RETIRED: [(&str, &str); 4] = [
    ("aarch64.neon.", "shll"),
    ("aarch64.neon.", "(s|u)(shll)"),
    ("amdgcn.", "ldexp"),
    ("arm.neon.", "vrint(a|n|p|m|x|z)"),
];
const INPUTS: usize = 24;

#[derive(Default)]
struct Tally {
    rows: Vec<&'static Row>,
    matched: usize,
    /// Of calls that mean nothing alone.
    inconclusive: usize,
    failures: Vec<String>,
}

pub fn suite(options: &Options) -> Result<String> {
    let mut tally = Tally::default();
    for block in FILES.iter().flat_map(|file| file.split("\n\n")) {
        let calls = block.lines().filter(|line| line.contains('@') && line.contains(&options.only));
        let calls: Vec<&str> = calls.collect();
        for flags in block.lines().filter_map(|line| line.strip_prefix("target ")).filter(|_| !calls.is_empty()) {
            if let Err(error) = compare(options, flags, &calls, &mut tally) {
                tally.failures.push(format!("{flags}: {error:#}"));
            }
        }
    }
    let tables = lanestep_arm::intrinsics::TABLES
        .iter()
        .chain(&lanestep_amdgpu::intrinsics::TABLES)
        .chain(&lanestep_aarch64::intrinsics::TABLES);
    let current = |&(start, rows): &(&'static str, &'static [Row])| {
        rows.iter().filter(move |row| !RETIRED.contains(&(start, row.names)))
    };
    let rows: Vec<&Row> = tables.flat_map(current).collect();
    for row in rows.iter().filter(|_| options.only.is_empty()) {
        if !tally.rows.iter().any(|&met| std::ptr::eq(met, *row)) {
            tally.failures.push(format!("no call selects the row {row:?}"));
        }
    }
    let Tally { matched, inconclusive, failures, .. } = tally;
    ensure!(failures.is_empty(), "{} fail:\n{}", failures.len(), failures.join("\n"));
    Ok(format!(
        "for {} rows, llc's code and ours match the IR in {matched} cases; {inconclusive} are inconclusive",
        rows.len()
    ))
}

fn compare(options: &Options, flags: &str, calls: &[&str], tally: &mut Tally) -> Result<()> {
    let ir: String = calls.iter().enumerate().map(|(number, call)| function(number, call)).collect();
    let arguments: Vec<String> = flags.split(' ').map(str::to_owned).collect();
    let target = lanestep_isa::target_of_flags(&arguments, None)?;
    let (document, choice) = (Document::new(&ir), TargetChoice::Flags(flags.to_owned()));
    tally.rows.extend(selected_rows(&ir, &target));
    let theirs = AsmSource::Text(tools::text(tools::llvm("llc")?.args(&arguments), &ir).context("llc")?.into());
    let mut search = CheckOptions::default();
    (search.inputs, search.seed) = (Some(options.count(INPUTS) as u32), options.seed);
    for (number, call) in calls.iter().enumerate() {
        for (who, asm) in [("llc", theirs.clone()), ("built-in", AsmSource::Builtin)] {
            let report = document.case(&CaseSpec::new(format!("f{number}"), choice.clone(), asm)).check(&search);
            match report.verdict {
                Verdict::Match => tally.matched += 1,
                Verdict::Inconclusive if means_nothing_alone(call) => tally.inconclusive += 1,
                verdict => {
                    let why = report.message.map(|message| message.text).unwrap_or(report.reason);
                    tally.failures.push(format!("{flags}, {who}: {call}: {verdict}: {why}"));
                }
            }
        }
    }
    assemble(&compile(&document, &choice)?, &arguments).context("llvm-mc").map(drop)
}

fn means_nothing_alone(call: &str) -> bool {
    ["arm.sel(", "arm.undefined("].iter().any(|name| call.contains(name))
}

/// A function that returns the result of a call, or else a parameter. Predicates travel as vectors of integers.
fn function(number: usize, call: &str) -> String {
    let (head, list) = call.strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or_default();
    let (mut parameters, mut arguments, mut body) = (Vec::new(), Vec::new(), String::new());
    for (index, argument) in list.split(", ").enumerate() {
        arguments.push(argument.replace('%', &format!("%a{index}")));
        let Some(ty) = argument.strip_suffix(" %") else { continue };
        if let Some(wide) = widened(ty) {
            parameters.push(format!("{wide} %p{index}"));
            body += &format!("%a{index} = icmp slt {wide} %p{index}, zeroinitializer\n");
        } else {
            parameters.push(format!("{ty} %a{index}"));
        }
    }
    let (ty, call) = (head.split(" @").next().unwrap_or_default(), format!("call {head}({})", arguments.join(", ")));
    let (result, ending) = match widened(ty) {
        Some(wide) => (wide.clone(), format!("%p = {call}\n%r = sext {ty} %p to {wide}")),
        None if ty == "void" => {
            parameters.push("i32 %r".to_owned());
            ("i32".to_owned(), call)
        }
        None => (ty.to_owned(), format!("%r = {call}")),
    };
    format!("define {result} @f{number}({}) {{\n{body}{ending}\nret {result} %r\n}}\n", parameters.join(", "))
}

/// For a predicate's type, the vector of as many lanes that fills a register.
fn widened(ty: &str) -> Option<String> {
    let lanes: u32 = ty.strip_prefix('<')?.strip_suffix(" x i1>")?.parse().ok()?;
    Some(format!("<{lanes} x i{}>", 128 / lanes))
}

fn selected_rows(ir: &str, target: &Target) -> Vec<&'static Row> {
    let (module, layout) = (lanestep_ir::parse(ir), DataLayout::of_target(target));
    let bodies = module.definitions().filter_map(|(_, function)| function.body.as_ref());
    let row = |instruction: &lanestep_ir::Instruction| {
        let Op::Call(call) = &instruction.op else { return None };
        let call = call.as_intrinsic(&module.function(call.function()?).name, &instruction.ty, &layout)?;
        let selected = if target.arch == lanestep_arm::ARCH {
            lanestep_arm::intrinsics::select(&call, lanestep_arm::Features::of(target).ok()?)
        } else if target.arch == lanestep_aarch64::ARCH {
            lanestep_aarch64::intrinsics::select(&call, lanestep_aarch64::Features::of(target).ok()?)
        } else {
            lanestep_amdgpu::intrinsics::select(&call, lanestep_amdgpu::Gpu::new(target).ok()?)
        };
        Some(selected?.row)
    };
    bodies.flat_map(|body| body.instructions()).filter_map(row).collect()
}

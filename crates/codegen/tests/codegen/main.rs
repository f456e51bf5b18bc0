//! IR goes in; the asm is read, and run against the IR.

mod aarch64;
mod calls;
mod control_flow;
mod division;
mod intrinsics;
mod limits;
mod refusals;
mod rows;
mod selection;
mod stack;

use lanestep_codegen::{Compiled, Unsupported};
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, TargetChoice, Verdict};

const NEON: &str = "-mtriple=armv7a-none-eabihf -mattr=+neon";
const ARMV4: &str = "-mtriple=arm-eabi -mattr=+neon";
const MVE_FP: &str = "-mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp,+fp64";
const MVE: &str = "-mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve,+fullfp16,+fp64";
const A64: &str = "-mtriple=aarch64-linux-gnu";
const A64_BIG: &str = "-mtriple=aarch64_be-linux-gnu";
const APPLE: &str = "-mtriple=arm64-apple-macos";
const GFX600: &str = "-mtriple=amdgcn -mcpu=gfx600";
const GFX803: &str = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx803";
const GFX900: &str = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900";
const GFX942: &str = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx942";
const GFX1030: &str = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030";
const GFX1100: &str = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100";
const GFX1200: &str = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200";

const ARM: [&str; 4] = [NEON, ARMV4, MVE_FP, MVE];
const AARCH64: [&str; 3] = [A64, A64_BIG, APPLE];
const GPUS: [&str; 7] = [GFX600, GFX803, GFX900, GFX942, GFX1030, GFX1100, GFX1200];

fn all_targets() -> impl Iterator<Item = &'static str> {
    ARM.into_iter().chain(AARCH64).chain(GPUS)
}

/// Compiles `@f`.
fn try_compile(target: &str, ir: &str) -> Result<Compiled, Unsupported> {
    let flags: Vec<&str> = target.split(' ').collect();
    lanestep_codegen::compile(&lanestep_ir::parse(ir), "f", &lanestep_isa::target_of_flags(&flags, None).unwrap())
}

fn compile(target: &str, ir: &str) -> Compiled {
    try_compile(target, ir).unwrap_or_else(|why| panic!("{target}: {why}\n{ir}"))
}

/// Runs the asm of `@f` against its IR on this many inputs. It may draw no warning either.
fn check_on(inputs: u32, target: &str, ir: &str) {
    let mut options = CheckOptions::default();
    options.inputs = Some(inputs);
    let case = Document::new(ir).case(&CaseSpec::new("f", TargetChoice::Flags(target.into()), AsmSource::Builtin));
    let report = case.check(&options);
    let (cause, warnings) = (report.message.map(|message| message.text), report.warnings);
    assert!(report.verdict == Verdict::Match, "{target}: {} ({}), {cause:?}\n{ir}", report.verdict, report.reason);
    assert!(warnings.is_empty(), "{target}: {warnings:?}\n{ir}");
}

fn check(target: &str, ir: &str) {
    check_on(40, target, ir);
}

/// The instructions that one of these rules chose.
fn chosen_by(rules: &[&str], target: &str, ir: &str) -> Vec<String> {
    let Compiled { asm, origins, .. } = compile(target, ir);
    let lines =
        asm.lines().zip(origins).filter(|(_, origin)| origin.is_some_and(|origin| rules.contains(&origin.rule)));
    lines.map(|(line, _)| line.trim().replace('\t', " ")).collect()
}

fn mnemonics(instructions: &[String]) -> Vec<&str> {
    instructions.iter().filter_map(|line| line.split(' ').next()).collect()
}

/// `ir` with its allocas and pointers to them, written `STACK`, in the target's own address space.
fn with_stack(target: &str, ir: &str) -> String {
    ir.replace("STACK", if GPUS.contains(&target) { "addrspace(5)" } else { "addrspace(0)" })
}

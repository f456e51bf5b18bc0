//! Times the executors on two loops.

use std::{path::Path, process::Stdio};

use anyhow::{Result, anyhow, ensure};
use lanestep_bits::Rng;
use lanestep_core::{AsmSource, Case, CaseSpec, Command, Debugger, Document, Edit, Preset, Progress, TargetOption};
use lanestep_machine::{Assembly, Launch, Memory, RegisterSetting};
use lanestep_oracle::tools;
use lanestep_target::Grid;

use crate::{Row, median, peak_megabytes, timed};

const NEON_TRIPLE: &str = "armv7a-none-eabihf";
const NEON_STEPS_A_TURN: u64 = 4;
const LONG_RUN: u64 = 10_000_000;

pub fn neon() -> Result<Vec<Row>> {
    let asm = std::fs::read_to_string("tests/bench/neon-loop.s")?;
    let case = case("", "spin", "neon", &asm)?;
    let (recording, mut debugger) = recording_rate(&case, "r0", LONG_RUN / NEON_STEPS_A_TURN)?;
    let traced = qemu_rate(&asm, 20_000, &["-one-insn-per-tb", "-d", "cpu,fpu,nochain"])?;
    Ok(vec![
        Row {
            work: "`neon-loop.s`, free-running".to_owned(),
            ours: rate(free_rate(&asm)?),
            peer: format!("`qemu-arm`: {}", rate(qemu_rate(&asm, 50_000_000, &[])?)),
        },
        Row {
            work: "the same, recording history".to_owned(),
            ours: rate(recording),
            peer: format!("`qemu-arm` with a register trace: {}", rate(traced)),
        },
        slowest_seek("`neon-loop.s`", &mut debugger)?,
    ])
}

pub fn hash() -> Result<Vec<Row>> {
    let ir = std::fs::read_to_string("tests/bench/hash-loop.ll")?;
    let asm = tools::text(tools::llvm("llc")?.args(TargetOption::named("gfx1100")?.llc_args), &ir)?;
    let (recording, mut debugger) = recording_rate(&case(&ir, "k", "gfx1100", &asm)?, "n", LONG_RUN / 8)?;
    let work = "`hash-loop.ll` from llc for gfx1100, one wave, recording history".to_owned();
    Ok(vec![Row { work, ours: rate(recording), peer: String::new() }, slowest_seek("`hash-loop.ll`", &mut debugger)?])
}

fn rate(per_second: f64) -> String {
    format!("{:.*} M instructions/s", if per_second < 1e6 { 3 } else { 0 }, per_second / 1e6)
}

fn case(ir: &str, function: &str, target: &str, asm: &str) -> Result<Case> {
    Ok(Document::new(ir).case(&CaseSpec::new(
        function,
        TargetOption::named(target)?.choice,
        AsmSource::Text(asm.into()),
    )))
}

fn go(debugger: &mut Debugger, command: &Command) {
    let mut progress = debugger.apply(command);
    while progress == Progress::Unfinished {
        progress = debugger.resume();
    }
}

/// The debugger's Run, with warnings on, over the steps that it had not looked ahead to.
fn recording_rate(case: &Case, counter: &str, turns: u64) -> Result<(f64, Debugger)> {
    let turns = Edit::Argument { name: counter.to_owned(), text: turns.to_string() };
    let mut debugger = case.debug(&case.edit(&case.start(Preset::Readable), &turns)?)?;
    let known = debugger.snapshot().furthest;
    go(&mut debugger, &Command::Seek(known));
    let seconds = timed(|| {
        go(&mut debugger, &Command::Run);
        Ok(())
    })?;
    Ok(((debugger.snapshot().step - known) as f64 / seconds, debugger))
}

fn slowest_seek(name: &str, debugger: &mut Debugger) -> Result<Row> {
    let (steps, mut rng, mut slowest) = (debugger.snapshot().furthest, Rng::new(1), 0.0f64);
    for step in (0..100).map(|_| rng.below(steps)) {
        slowest = slowest.max(timed(|| {
            go(debugger, &Command::Seek(step));
            ensure!(debugger.snapshot().step == step, "the seek fell short");
            Ok(())
        })?);
    }
    Ok(Row {
        work: format!("slowest of 100 seeks, with the view, in {:.0} million steps of {name}", steps as f64 / 1e6),
        ours: format!("{:.1} ms, {:.0} MB", slowest * 1e3, peak_megabytes(std::process::id()).unwrap_or(f64::NAN)),
        peer: String::new(),
    })
}

/// The executor alone, as a check runs it.
fn free_rate(asm: &str) -> Result<f64> {
    let assembly = Assembly::bare(lanestep_isa::target(NEON_TRIPLE, "", "+neon")?, asm);
    let program = lanestep_arm::assemble(&assembly).map_err(|problems| anyhow!("{problems:?}"))?;
    let registers = [RegisterSetting { unit: program.registers()[0].first_unit, values: vec![u32::MAX] }];
    let (arguments, grid, registers) = (&[], &Grid::single(), &registers);
    let launch = Launch {
        entry: 0,
        name: "",
        signature: None,
        arguments,
        grid,
        registers,
        layout: None,
        seed: 1,
        stack_shift: 0,
        diagnose: false,
    };
    let seconds = median(|| {
        let mut machine = program.start(&launch, Memory::default()).map_err(|problem| anyhow!("{problem}"))?;
        machine.run(LONG_RUN);
        ensure!(machine.world().steps == LONG_RUN, "the loop ended early");
        Ok(())
    })?;
    Ok(LONG_RUN as f64 / seconds)
}

fn qemu_rate(asm: &str, turns: u64, flags: &[&str]) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let (object, program) = (folder.path().join("loop.o"), folder.path().join("loop"));
    let start = format!(".globl _start\n_start:\nldr r0, ={turns}\nbl spin\nmov r7, #1\nsvc #0\n{asm}");
    let target = [&format!("-triple={NEON_TRIPLE}"), "-mattr=+neon", "-filetype=obj", "-o"];
    tools::bytes(tools::llvm("llvm-mc")?.args(target).arg(&object), start)?;
    tools::bytes(tools::llvm("ld.lld")?.args([&object, Path::new("-o"), &program]), "")?;
    let seconds = median(|| {
        let status =
            tools::qemu_arm()?.args(["-cpu", "max"]).args(flags).arg(&program).stderr(Stdio::null()).status()?;
        ensure!(status.success(), "qemu-arm: {status}");
        Ok(())
    })?;
    Ok((turns * NEON_STEPS_A_TURN) as f64 / seconds)
}

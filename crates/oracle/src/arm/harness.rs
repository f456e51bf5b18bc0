//! One static executable that runs many samples on QEMU.
//!
//! Each start state is a record in its data. r12 walks the records: `enter` loads one into the registers, the sample
//! runs, and `leave` stores the registers back over it. At the end the records are written to standard output.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use lanestep_arm::tables::{SCRATCH, SCRATCH_BYTES, State, TestCpu, Trial, scratch_word};

use super::Case;
use crate::tools;

const RECORD_BYTES: usize = 4 * State::WORDS;
/// Flags in the record's word for r15, which `leave` clears.
const LAST_STATE: u32 = 1;
const TOUCHES_MEMORY: u32 = 2;

/// QEMU's end states for each case, or why it has none. If QEMU dies, the cases are halved to find the cause.
pub(super) fn run(cpu: &TestCpu, cases: &[Case]) -> Result<Vec<Result<Vec<State>, String>>> {
    let folder = tempfile::tempdir()?;
    let scratch: Vec<u8> = (0..SCRATCH_BYTES / 4).flat_map(|index| scratch_word(index).to_le_bytes()).collect();
    fs::write(folder.path().join("scratch"), scratch)?;
    let mut refused = BTreeMap::new();
    while !assemble(cpu, cases, &mut refused, folder.path())? {}

    let placement = format!("--section-start=.scratch={SCRATCH:#x}");
    tools::bytes(tools::llvm("ld.lld")?.current_dir(&folder).args(["trials.o", "-o", "trials", &placement]), "")?;
    let model = if cpu.has_mve { "cortex-m55" } else { "max" };
    let output = tools::attempt(tools::qemu_arm()?.current_dir(&folder).args(["-cpu", model, "./trials"]), "")?;
    if !output.status.success() {
        ensure!(!cases.is_empty(), "QEMU cannot run the harness: {}", output.status);
        return match cases.split_at(cases.len() / 2) {
            ([], _) => Ok(vec![Err(format!("QEMU stops with {}", output.status))]),
            (first, second) => Ok([run(cpu, first)?, run(cpu, second)?].concat()),
        };
    }
    let (words, _) = output.stdout.as_chunks();
    let mut states =
        words.as_chunks().0.iter().map(|record: &[[u8; 4]; State::WORDS]| State(record.map(u32::from_le_bytes)));
    let results = cases.iter().enumerate().map(|(index, case)| match refused.remove(&index) {
        Some(message) => Err(format!("llvm-mc says: {message}")),
        None => Ok(states.by_ref().take(case.starts.len()).collect::<Vec<_>>()),
    });
    let results: Vec<_> = results.collect();
    ensure!(results.iter().flatten().all(|states| states.len() == Trial::STATES), "QEMU's output was cut short");
    Ok(results)
}

/// Assembles the cases that are not yet refused. Returns whether that worked; if not, more are refused now.
fn assemble(cpu: &TestCpu, cases: &[Case], refused: &mut BTreeMap<usize, String>, folder: &Path) -> Result<bool> {
    let (mut source, mut records) = (prologue(cpu), Vec::new());
    let first_line = source.lines().count() + 1;
    for (index, case) in cases.iter().enumerate() {
        if !refused.contains_key(&index) {
            let text = &case.sample.text;
            write!(source, "9: bl enter; ldr sp, [r12, #52]; ldr lr, [r12, #56]; {text}; ")?;
            write!(source, "str sp, [r12, #52]; str lr, [r12, #56]; bl leave; beq 9b")?;
            for (number, start) in case.starts.iter().enumerate() {
                let mut words = start.0;
                words[15] = u32::from(number + 1 == case.starts.len()) * LAST_STATE
                    + u32::from(case.touches_memory) * TOUCHES_MEMORY;
                records.extend(words.iter().flat_map(|word| word.to_le_bytes()));
            }
        }
        source.push('\n');
    }
    source += &epilogue(cpu, records.len());
    fs::write(folder.join("records"), records)?;

    let target = [format!("-triple={}", cpu.triple), format!("-mattr={}", cpu.features)];
    let mut command = tools::llvm("llvm-mc")?;
    let output =
        tools::attempt(command.current_dir(folder).args(target).args(["-filetype=obj", "-o", "trials.o"]), source)?;
    let (errors, before) = (String::from_utf8_lossy(&output.stderr), refused.len());
    for (place, message) in errors.lines().filter_map(|line| line.strip_prefix("<stdin>:")?.split_once(": error: ")) {
        let line = place.split(':').next().and_then(|line| line.parse::<usize>().ok());
        if let Some(index) = line.and_then(|line| line.checked_sub(first_line)).filter(|index| *index < cases.len()) {
            refused.entry(index).or_insert_with(|| message.to_owned());
        }
    }
    ensure!(output.status.success() || refused.len() > before, "llvm-mc refuses the harness:\n{errors}");
    Ok(output.status.success())
}

fn address(register: &str, symbol: &str) -> String {
    format!("movw {register}, :lower16:{symbol}; movt {register}, :upper16:{symbol}")
}

fn prologue(cpu: &TestCpu) -> String {
    let state = if cpu.triple.starts_with("thumb") { ".thumb_func" } else { ".arm" };
    format!(".syntax unified\n.globl _start\n{state}\n_start: {}\n", address("r12", "records"))
}

fn epilogue(cpu: &TestCpu, record_bytes: usize) -> String {
    let (load_rest, store_rest) = match cpu.has_mve {
        true => ("ldr r0, [r12, #72]; vmsr p0, r0", "vmrs r0, p0; str r0, [r12, #72]"),
        false => ("vldm r0, {d16-d31}", "vstm r0, {d16-d31}"),
    };
    let (records, scratch, pristine) = (address("r4", "records"), address("r0", "scratch"), address("r1", "pristine"));
    let (size, words) = (address("r5", "record_bytes"), SCRATCH_BYTES / 4);
    format!(
        "{records}; {size}
        1: mov r0, #1; mov r1, r4; mov r2, r5; mov r7, #4; svc #0
        cmp r0, #0; ble 2f; add r4, r0; subs r5, r0; bne 1b
        2: mov r0, #0; mov r7, #1; svc #0

        enter: clrex; add r0, r12, #80; vldm r0!, {{d0-d15}}; {load_rest}
        ldr r0, [r12, #68]; vmsr fpscr, r0
        ldr r0, [r12, #64]; msr apsr_nzcvqg, r0
        ldm r12, {{r0-r11}}; bx lr

        leave: stm r12, {{r0-r11}}
        mrs r0, apsr; movw r1, #0; movt r1, #0xf80f; and r0, r1; str r0, [r12, #64]
        vmrs r0, fpscr; str r0, [r12, #68]
        add r0, r12, #80; vstm r0!, {{d0-d15}}; {store_rest}
        ldr r8, [r12, #60]; mov r2, #0; str r2, [r12, #60]
        tst r8, #{TOUCHES_MEMORY}; beq 2f
        {scratch}; {pristine}; mov r3, #1; movw r6, #{words}
        1: ldr r4, [r0]; ldr r5, [r1], #4; str r5, [r0], #4; sub r4, r5; mla r2, r4, r3, r2
        add r3, #2; subs r6, #1; bne 1b
        2: str r2, [r12, #76]; add r12, #{RECORD_BYTES}; tst r8, #{LAST_STATE}; bx lr

        .set record_bytes, {record_bytes}
        .data; .p2align 3; records: .incbin \"records\"; pristine: .incbin \"scratch\"
        .section .scratch, \"aw\"; scratch: .incbin \"scratch\"
        "
    )
}

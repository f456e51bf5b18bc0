//! The program that runs samples on QEMU.
//!
//! Each start state is a record in its data. r12 walks the records: `enter` loads one into the registers, the sample
//! runs, and `leave` stores the registers back over it.

use anyhow::Result;
use lanestep_arm::tables::{SCRATCH, SCRATCH_BYTES, State, TestCpu, scratch_word};

use super::Case;
use crate::tools;
use crate::trials::{Piece, Rig};

const RECORD_BYTES: usize = 4 * State::WORDS;
/// Flags in the record's word for r15, which `leave` clears.
const LAST_STATE: u32 = 1;
const TOUCHES_MEMORY: u32 = 2;

/// QEMU's end states for each case, or why it has none.
pub(super) fn run(cpu: &TestCpu, cases: &[Case]) -> Result<Vec<Result<Vec<State>, String>>> {
    let scratch: Vec<u8> = (0..SCRATCH_BYTES / 4).flat_map(|index| scratch_word(index).to_le_bytes()).collect();
    let qemu = || {
        let mut qemu = tools::qemu_arm()?;
        qemu.args(["-cpu", if cpu.has_mve { "cortex-m55" } else { "max" }]);
        Ok(qemu)
    };
    let rig = Rig {
        triple: cpu.triple,
        features: cpu.features,
        qemu: &qemu,
        prologue: &prologue(cpu),
        epilogue: &|record_bytes| epilogue(cpu, record_bytes),
        scratch: (SCRATCH.into(), &scratch),
    };
    let states = |records: Vec<u8>| {
        let state = |words: &[[u8; 4]; State::WORDS]| State(words.map(u32::from_le_bytes));
        records.as_chunks().0.as_chunks().0.iter().map(state).collect()
    };
    Ok(rig.run(&Vec::from_iter(cases.iter().map(piece)))?.into_iter().map(|result| result.map(states)).collect())
}

fn piece(case: &Case) -> Piece {
    let line = format!(
        "9: bl enter; ldr sp, [r12, #52]; ldr lr, [r12, #56]; {}; str sp, [r12, #52]; str lr, [r12, #56]; bl leave; \
         beq 9b",
        case.sample.text
    );
    let records = case.starts.iter().enumerate().flat_map(|(number, State(start))| {
        let (mut words, is_last) = (*start, number + 1 == case.starts.len());
        words[15] = u32::from(is_last) * LAST_STATE + u32::from(case.touches_memory) * TOUCHES_MEMORY;
        words.into_iter().flat_map(u32::to_le_bytes)
    });
    Piece { line, records: records.collect() }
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

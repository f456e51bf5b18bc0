//! The program that runs samples on QEMU.
//!
//! Each start state is a record in its data. x28 walks the records: `enter` loads one into the registers, the sample
//! runs, and `leave` stores the registers back over it.

use anyhow::Result;
use lanestep_aarch64::tables::{SCRATCH, SCRATCH_BYTES, State, TEST_FEATURES, scratch_bytes};

use super::forms::Case;
use crate::tools;
use crate::trials::{Piece, Rig};

const RECORD_BYTES: usize = 8 * State::WORDS;
/// Flags in the record's word for x28, which `leave` clears.
const FLAGS: usize = 28;
const LAST_STATE: u64 = 1;
const TOUCHES_MEMORY: u64 = 2;

/// QEMU's end states for each case, or why it has none.
pub(super) fn run(triple: &str, cases: &[Case]) -> Result<Vec<Result<Vec<State>, String>>> {
    let cpu = triple.split('-').next().unwrap_or_default();
    let in_byte_order = if cpu.ends_with("_be") { u64::to_be } else { u64::to_le };
    let qemu = || {
        let mut qemu = tools::qemu(cpu)?;
        qemu.args(["-cpu", "max,pauth=off"]);
        Ok(qemu)
    };
    let piece = |case: &Case| {
        let records = case.starts.iter().enumerate().flat_map(|(number, State(start))| {
            let (mut words, is_last) = (*start, number + 1 == case.starts.len());
            words[FLAGS] = u64::from(is_last) * LAST_STATE + u64::from(case.touches_memory) * TOUCHES_MEMORY;
            words.into_iter().flat_map(|word| in_byte_order(word).to_ne_bytes())
        });
        let text = &case.sample.text;
        let line = format!("9: bl enter; ldr x30, [x28, #240]; {text}; str x30, [x28, #240]; bl leave; b.eq 9b");
        Piece { line, records: records.collect() }
    };
    let prologue = ".globl _start\n_start: adrp x28, records; add x28, x28, :lo12:records\n";
    let scratch = (SCRATCH, &scratch_bytes()[..]);
    let rig = Rig { triple, features: TEST_FEATURES, qemu: &qemu, prologue, epilogue: &epilogue, scratch };
    let states = |records: Vec<u8>| {
        let state = |words: &[[u8; 8]; State::WORDS]| State(words.map(|word| in_byte_order(u64::from_ne_bytes(word))));
        records.as_chunks().0.as_chunks().0.iter().map(state).collect()
    };
    Ok(rig.run(&Vec::from_iter(cases.iter().map(piece)))?.into_iter().map(|result| result.map(states)).collect())
}

fn epilogue(record_bytes: usize) -> String {
    let general = |pair: &str, one: &str| {
        let pairs = (0..28).step_by(2).map(|n| format!("{pair} x{n}, x{}, [x28, #{}]; ", n + 1, 8 * n));
        format!("{}{one} x29, [x28, #232]", String::from_iter(pairs))
    };
    let vectors = |name: &str| {
        let fours = (0..32).step_by(4).map(|n| format!("; {name} {{v{n}.2d-v{}.2d}}, [x0], #64", n + 3));
        format!("add x0, x28, #{}{}", 8 * State::VECTORS, String::from_iter(fours))
    };
    let (mut set_status, mut save_status) = (String::new(), String::new());
    for ((name, bits), word) in ["nzcv", "fpcr", "fpsr"].into_iter().zip(State::status_bits()).zip(State::STATUS..) {
        set_status += &format!("ldr x0, [x28, #{}]; msr {name}, x0; ", 8 * word);
        // QEMU keeps a few bits more, which only 32-bit ARM gives a meaning.
        save_status += &format!("mrs x0, {name}; ldr x1, ={bits}; and x0, x0, x1; str x0, [x28, #{}]; ", 8 * word);
    }
    let (load_general, load_vectors) = (general("ldp", "ldr"), vectors("ld1"));
    let (store_general, store_vectors) = (general("stp", "str"), vectors("st1"));
    let (flags, checksum, step) = (8 * FLAGS, 8 * State::CHECKSUM, State::WEIGHT_STEP);
    format!(
        "ldr x20, =records; ldr x21, ={record_bytes}
        1: mov x0, #1; mov x1, x20; mov x2, x21; mov x8, #64; svc #0
        cmp x0, #0; b.le 2f; add x20, x20, x0; subs x21, x21, x0; b.ne 1b
        2: mov x0, #0; mov x8, #93; svc #0

        enter: clrex; {load_vectors}; {set_status}ldr x0, [x28, #248]; mov sp, x0; {load_general}; ret

        leave: {store_general}; {save_status}mov x0, sp; str x0, [x28, #248]; {store_vectors}
        ldr x8, [x28, #{flags}]; str xzr, [x28, #{flags}]; mov x2, #0
        tst x8, #{TOUCHES_MEMORY}; b.eq 2f
        ldr x0, =scratch; ldr x1, =pristine; mov x3, #1; mov x6, #{SCRATCH_BYTES}; mov x7, #{step}
        1: ldrb w4, [x0]; ldrb w5, [x1], #1; strb w5, [x0], #1; sub x4, x4, x5; madd x2, x4, x3, x2
        mul x3, x3, x7; subs x6, x6, #1; b.ne 1b
        2: str x2, [x28, #{checksum}]; add x28, x28, #{RECORD_BYTES}; tst x8, #{LAST_STATE}; ret

        .data; .p2align 4; records: .incbin \"records\"; pristine: .incbin \"scratch\"
        .section .scratch, \"aw\"; scratch: .incbin \"scratch\"
        "
    )
}

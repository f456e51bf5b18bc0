//! What asm with no IR starts from.

use lanestep_core::exercise::ExerciseSet;
use lanestep_core::view::{Notation, Snapshot, Status};
use lanestep_core::{Command, Preset, Severity};

use crate::{argument, case, debug, go, lanes, state};

fn run(target: &str, asm: &str, values: &[(&str, &str)]) -> Snapshot {
    let end = go(&mut debug(&case(target, "", asm), values), Command::Run);
    assert_eq!(end.status, Status::Finished, "{asm}");
    end
}

fn defaults(target: &str, asm: &str) -> String {
    let mut registers = case(target, "", asm).start(Preset::Readable).registers;
    registers.sort();
    registers.iter().map(|(name, text)| format!("{name}={text}")).collect::<Vec<_>>().join(" ")
}

fn buffer(end: &Snapshot, name: &str) -> String {
    let region = end.memory.iter().find(|region| region.name == name).unwrap_or_else(|| panic!("no {name}"));
    region.elements.iter().map(|it| region.format.write(it.value, Notation::Auto)).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_register_gets_what_its_use_needs() {
    for (target, asm, expected) in [
        ("neon", "vld1.32 {q0}, [r1:128]", "r1=0x20100000"),
        ("neon", "add r3, r2, r1, lsl #2\nldr r0, [r3]", "r1=4 r2=0x20100000"),
        ("neon", "str r2, [r0, r1]", "r0=0x20100000 r1=4"),
        ("neon", "vld1.8 {d0}, [r0:64], r1\nvld1.8 {d1}, [r0:64]", "r0=0x20100000 r1=64"),
        ("neon", "add r2, r1, r0\nldrb r3, [r2]\nldrb r3, [r0]", "r0=0x20100000 r1=1"),
        ("neon", "1: subs r2, r2, #16\nbne 1b", "r2=16"),
        ("neon", "1: subs r2, r2, #3\nbne 1b", "r2=12"),
        ("neon", "1: ldr r2, [r0], #4\ncmp r0, r1\nbne 1b", "r0=0x20100000 r1=0x20100010"),
        ("neon", "cmp r1, #0\nble 2f\n1: str r1, [r0], #4\nsubs r1, #1\nbne 1b\n2: bx lr", "r0=0x20100000 r1=4"),
        ("neon", "push {r4, lr}\nbl memcpy\npop {r4, pc}", "r0=0x20100000 r1=0x20200000 r2=4"),
        ("neon", "adr r1, 1f\nldrb r0, [r1, r0]\nbx lr\n1: .word 5", "r0=1"),
        ("neon", "add r0, r1, r2", ""),
        ("aarch64", "1: ldr w3, [x0], #4\nsubs x1, x1, #1\nb.ne 1b", "x0=0x20100000 x1=4"),
        ("aarch64", "ldr x1, [x0]\nldrb w0, [x1, w2, uxtw]", "w2=1 x0=0x20100000"),
        ("aarch64", "adrp x1, table\nldr w0, [x1, :lo12:table]", ""),
        ("mve", "dlstp.32 lr, r2\n1: vldrw.u32 q0, [r0], #16\nletp lr, 1b", "r0=0x20100000 r2=4"),
        ("gfx900", "global_load_dwordx2 v[2:3], v[0:1], off", "v0=0x20100000 + 8*lane v1=0"),
        ("gfx900", "global_store_dword v0, v1, s[4:5]", "s4=0x20100000 s5=0 v0=4*lane"),
        ("gfx1100", "v_lshlrev_b32 v0, 2, v0\nds_load_b32 v1, v0", "v0=lane"),
        ("gfx900", "1: s_add_i32 s2, s2, -1\ns_cmp_lg_u32 s2, 0\ns_cbranch_scc1 1b", "s2=4"),
    ] {
        assert_eq!(defaults(target, asm), expected, "{asm}");
        let warnings = run(target, asm, &[]).warnings;
        assert!(warnings.iter().all(|(_, warning)| !warning.text.contains("aligned")), "{asm}");
    }
}

#[test]
fn a_buffer_holds_counted_values_of_the_type_that_is_read() {
    let asm = "1: vld1.8 {d0}, [r1]!\nvadd.f32 d0, d0, d0\nvst1.8 {d0}, [r0]!\nsubs r2, #2\nbgt 1b";
    let end = run("neon", asm, &[("r2", "6")]);
    assert_eq!(buffer(&end, "r1's buffer"), "11.0 12.0 13.0 14.0 15.0 16.0");
    assert_eq!(buffer(&end, "r0's buffer"), "22.0 24.0 26.0 28.0 30.0 32.0");
    assert_eq!(buffer(&run("mve", "vldrb.u16 q0, [r0]\nvadd.i16 q0, q0, q0", &[]), "r0's buffer"), "1 2 3 4 5 6 7 8");
    let end = run("gfx1030", "buffer_load_dword v1, v0, s[4:7], 0 offen", &[]);
    assert_eq!(lanes(&end, "v1"), Vec::from_iter(1..=32));
}

#[test]
fn pointers_and_counts_in_memory_are_found_too() {
    let on_stack = "ldm sp, {r0, r1}\nmov r2, #0\n1: ldr r3, [r0], #4\nadd r2, r3\nsubs r1, #1\nbne 1b";
    assert_eq!(lanes(&run("neon", on_stack, &[]), "r2"), [1 + 2 + 3 + 4]);
    let list = "mov r1, #0\n1: add r1, #1\nldr r0, [r0]\ncmp r0, #0\nbne 1b";
    assert_eq!(lanes(&run("neon", list, &[]), "r1"), [3]);
    run("neon", "1: ldr r2, [r0], #4\nldr r3, [r2]\nsubs r1, #1\nbne 1b", &[("r1", "100")]);
}

#[test]
fn a_register_can_point_at_values() {
    let first = |load: &str, values| lanes(&run("neon", load, &[("r0", values)]), "r1");
    assert_eq!(first("ldrb r1, [r0, #1]", "[7, 8, 9]"), [8]);
    assert_eq!(first("ldrh r1, [r0, #4]", "[7, 8, 9]"), [9]);
    assert_eq!(first("ldr r1, [r0]", "[i8 1, 2, 3, 4]"), [0x0403_0201]);
    assert_eq!(first("vldr s0, [r0]\nvadd.f32 s0, s0, s0\nvmov r1, s0", "[3]"), [u64::from(6_f32.to_bits())]);
    let end = run("gfx900", "s_load_dword s0, s[4:5], 4", &[("s[4:5]", "[7, 8]")]);
    assert_eq!(lanes(&end, "s0"), [8]);
    let end = run("gfx900", "global_load_ushort v2, v[0:1], off", &[("v0", "[7, 8]")]);
    assert_eq!(lanes(&end, "v2")[..3], [7, 8, 3]);
}

#[test]
fn a_typed_float_takes_the_type_that_first_reads_it() {
    for (target, asm, name, stored) in [
        ("gfx1102", "v_add_f16 v1, v0, v0", "v0", "half 1.5"),
        ("gfx900", "v_mov_b32 v2, v0\nv_add_f16 v1, v2, v2", "v0", "half 1.5"),
        ("gfx900", "v_pk_add_f16 v1, v0, v0", "v0", "splat(half 1.5)"),
        ("gfx900", "v_add_f32 v1, v0, v0", "v0", "1.5"),
        ("gfx900", "v_add_f64 v[2:3], v[0:1], v[0:1]", "v0", "double 1.5"),
        ("neon", "vadd.f32 d1, d0, d0", "d0", "float 1.5"),
        ("neon", "vadd.f64 d1, d0, d0", "d0", "1.5"),
        ("mve", "vadd.f16 q1, q0, q0", "q0", "half 1.5"),
    ] {
        let registers = state(&case(target, "", asm), &[(name, "1.5")]).registers;
        assert_eq!(registers, [(name.to_owned(), stored.to_owned())], "{asm}");
    }
    // IEEE 754's encodings of 3.
    assert_eq!(lanes(&run("gfx900", "v_pk_add_f16 v1, v0, v0", &[("v0", "1.5")]), "v1")[0], 0x4200_4200);
    assert_eq!(lanes(&run("gfx900", "v_add_f64 v[2:3], v[0:1], v[0:1]", &[("v0", "1.5")]), "v3")[0], 0x4008_0000);
    assert_eq!(lanes(&run("neon", "vadd.f32 d1, d0, d0", &[("d0", "1.5")]), "d1"), [0x4040_0000; 2]);
    let case = case("neon", "", "vadd.f32 q1, q0, q0");
    let error = case.edit(&case.start(Preset::Readable), &argument("q0", "<1.0, 2.0>")).unwrap_err();
    assert!(error.text.contains("4 values"), "{error}");
}

#[test]
fn a_call_to_an_outside_function_is_recorded_and_stepped_over() {
    let calls = |target, asm| {
        let results = run(target, asm, &[]).results;
        results.iter().map(|row| format!("{}({})", row.name, row.asm.join(", "))).collect::<Vec<_>>()
    };
    let asm = "push {r4, lr}\nmov r0, #8\nbl allocate\nstr r0, [r0]\nmov r0, #1\nmov r1, #2\npop {r4, lr}\nb report";
    assert_eq!(calls("neon", asm), ["call to @allocate(8)", "call to @report(1, 2)"]);
    assert_eq!(calls("neon", "bl abort\nudf #0"), ["call to @abort()"]);
    let asm = "v_mov_b32 v0, 7\ns_getpc_b64 s[4:5]\ns_add_u32 s4, s4, helper@rel32@lo+4\n\
        s_addc_u32 s5, s5, helper@rel32@hi+12\ns_swappc_b64 s[30:31], s[4:5]\ns_endpgm";
    assert_eq!(calls("gfx900", asm), ["call to @helper(7)"]);
}

#[test]
fn a_mistyped_label_and_a_jump_through_junk_are_still_faults() {
    for asm in ["loop: subs r0, #1\nbne again", "again: nop\nb agian", "bl .Lgone", "ldr r0, =LIMIT"] {
        let messages = case("neon", "", asm).asm().messages;
        assert!(messages.iter().any(|it| it.severity == Severity::Error && it.text.contains("undefined")), "{asm}");
    }
    let end = go(&mut debug(&case("neon", "", "push {r4, lr}\npop {pc}"), &[]), Command::Run);
    assert!(matches!(end.status, Status::Stopped(why) if why.text.contains("holds no instruction")));
}

#[test]
fn no_count_is_chosen_for_skipping_what_goes_wrong() {
    for body in ["nop\nnop\nudf #0", "nop\nnop\nvfoo d0"] {
        assert_eq!(defaults("neon", &format!("cmp r0, #0\nbxeq lr\n{body}")), "r0=4");
    }
}

#[test]
fn a_prediction_cannot_rest_on_a_default() {
    let faults = |input: &str| {
        let set = format!(
            "# Set\n- lanestep-exercises: 1\n- id: set\n- version: 1\n## Load\n- id: load\n- kind: predict\n\
             - target: neon\n- input: {input}\n- register: r1\n- solution: 8\n```asm\nldr r1, [r0, #4]\n```\n"
        );
        ExerciseSet::read(&set).verify(0).into_iter().map(|fault| fault.text).collect::<String>()
    };
    assert_eq!(faults("r0 = [7, 8]"), "");
    assert!(faults("r0 = [7]").contains("an input is missing"));
}

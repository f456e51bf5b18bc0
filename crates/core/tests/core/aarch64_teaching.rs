//! What a newcomer to AArch64 is shown, and what its course accepts.

use lanestep_core::Command;
use lanestep_core::exercise::ExerciseSet;
use lanestep_core::view::RegisterView;

use crate::{case, debug, go, register};

fn low_parts(register: &RegisterView) -> Vec<(&str, u64)> {
    register.low_parts.iter().map(|part| (part.name.as_str(), part.lane.value)).collect()
}

#[test]
fn a_register_has_one_row_with_the_names_that_the_asm_uses() {
    let asm = "mov w8, #-2\nsxtw x0, w8\nadd w1, w0, #1\ndup v1.8h, w8\numaxv h1, v1.8h\nfmov s2, s1";
    let end = go(&mut debug(&case("aarch64", "", asm), &[]), Command::Run);
    assert_eq!(Vec::from_iter(end.registers.iter().map(|it| it.name.as_str())), ["x0", "x1", "x8", "v1", "v2"]);
    let [x0, x8, v1, v2] = ["x0", "x8", "v1", "v2"].map(|name| register(&end, name));
    assert_eq!([x0, x8, v1, v2].map(|it| it.is_used_in_part), [false, true, false, true]);
    assert_eq!((x0.lanes[0].value, low_parts(x0)), (-2i64 as u64, vec![("w0", 0xffff_fffe)]));
    assert_eq!((x8.lanes[0].value, low_parts(x8)), (0xffff_fffe, vec![("w8", 0xffff_fffe)]));
    assert_eq!(low_parts(v1), [("s1", 0xfffe), ("h1", 0xfffe)]);
}

#[test]
fn bare_asm_starts_from_the_registers_that_it_names() {
    let case = case("aarch64", "", "1: ldr w2, [x0], #4\nsubs w1, w1, #1\nb.ne 1b");
    let start = case.start(lanestep_core::Preset::Readable);
    assert_eq!(Vec::from_iter(start.registers.iter().map(|(name, _)| name.as_str())), ["x0", "w1"]);
}

#[test]
fn a_prediction_may_ask_for_low_bits() {
    let set = ExerciseSet::read(
        "# Set\n- lanestep-exercises: 1\n- id: set\n- version: 1\n## One\n- id: one\n- kind: predict\n\
         - target: aarch64\n- input: x1 = 0x100000005\n- register: w0\n```asm\nadd x0, x1, #1\nmov w2, w0\n```\n",
    );
    assert!(set.exercises[0].grade("6", 0).passed && !set.exercises[0].grade("0x100000006", 0).passed);
}

#[test]
fn the_course_fails_likely_mistakes_and_passes_other_right_answers() {
    let set = ExerciseSet::read(include_str!("../../../../examples/course/aarch64.md"));
    let (call, sum) = ("bl measure\nadd x0, x0, x19", "uabd v0.16b, v0.16b, v1.16b");
    for (id, answer, passes) in [
        ("two-widths", "0x1111111100000002".to_owned(), false),
        ("two-widths", "0x1111111200000002".into(), false),
        ("shifted-operand", "add w0, w0, w0, lsl #2\nadd w0, w1, w0, lsl #1\nret".into(), false),
        ("shifted-operand", "mov x2, #10\nmadd x0, x0, x2, x1\nret".into(), false),
        ("shifted-operand", "add x1, x1, x0, lsl #3\nadd x0, x1, x0, lsl #1\nret".into(), true),
        ("signed-compare", "cmp x0, x1\ncsel w0, w0, w1, lt\nret".into(), false),
        ("signed-compare", "cmp w0, w1\ncsel w0, w0, w1, mi\nret".into(), false),
        ("signed-compare", "cmp w0, w1\ncsel w0, w1, w0, gt\nret".into(), true),
        ("load-element", "ldrh w0, [x0, w1, sxtw #1]\nret".into(), false),
        ("load-element", "ldrsh w0, [x0, w1, uxtw #1]\nret".into(), false),
        ("load-element", "ldrsh w0, [x0, x1, lsl #1]\nret".into(), false),
        ("save-link", format!("str x30, [sp, #-16]!\nmov x19, x1\n{call}\nldr x30, [sp], #16\nret"), false),
        ("save-link", "str x30, [sp, #-16]!\nbl measure\nadd x0, x0, x1\nldr x30, [sp], #16\nret".into(), false),
        (
            "save-link",
            "stp x1, x30, [sp, #-24]!\nbl measure\nldp x1, x30, [sp], #24\nadd x0, x0, x1\nret".into(),
            false,
        ),
        ("save-link", "stp x1, x30, [sp, #-16]!\nbl measure\nldp x1, x30, [sp], #16\nadd x0, x0, x1\nret".into(), true),
        ("saturate", "110, 200, 44, 94, 100, 101, 255, 0".into(), false),
        ("add-across", format!("{sum}\naddv b0, v0.16b\nfmov w0, s0\nret"), false),
        ("add-across", format!("{sum}\nuaddlv h0, v0.8b\nfmov w0, s0\nret"), false),
        ("add-across", format!("{sum}\nuaddlv h0, v0.16b\nfmov w0, s0\nret"), true),
        ("deinterleave", "ld2 {v0.4h, v1.4h}, [x0]\nuhadd v0.4h, v0.4h, v1.4h\nret".into(), false),
        ("deinterleave", "ld2 {v0.8h, v1.8h}, [x0]\nshadd v0.4h, v0.4h, v1.4h\nret".into(), false),
    ] {
        let grade = set.exercises.iter().find(|exercise| exercise.id == id).unwrap().grade(&answer, 0);
        assert_eq!(grade.passed, passes, "{id}: {answer}: {}", grade.feedback);
    }
}

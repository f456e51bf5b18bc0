//! Which CHECK lines are a program.

use lanestep_lit::{NotAProgram, Test};

const RUN: &str = "; RUN: llc < %s | FileCheck -check-prefixes=ALL,A %s\n";

/// The asm of `f`, whose body starts on line 3, as `line:column text`.
fn asm(body: &str) -> Result<Vec<String>, NotAProgram> {
    let text = format!("{RUN}define void @f() {{\n{body}\n  ret void\n}}\n; A: .amdgpu_metadata\n");
    let read = |text: &str| Test::new(text).expected_asm("f", 0);
    assert_eq!(read(&text), read(&text.replace('\n', "\r\n")));
    Ok(read(&text)?.iter().map(|line| format!("{}:{} {}", line.line, line.column, line.text)).collect())
}

#[test]
fn lines_keep_their_places() {
    let body =
        "; ALL-LABEL: {{^}}f:\n; A: @ %bb.0:\n; B-NEXT: nop\n; A-NEXT:  ldr r0, {{\\[}}r1]{{$}}\n;ALL-NEXT: bx lr";
    assert_eq!(asm(body).unwrap(), ["3:14 f:", "4:6 @ %bb.0:", "6:12 ldr r0, [r1]", "7:12 bx lr"]);
}

#[test]
fn generated_lines_need_no_entry_comment_and_may_end_in_a_call_that_never_returns() {
    let call = "; A-LABEL: _f:\n; A:         push {lr}\n; A-NEXT:    bl";
    assert_eq!(asm(&format!("{call} abort\n  unreachable\nelse:")).unwrap().len(), 3);
    assert_eq!(asm(&format!("{call} __stack_chk_fail")).unwrap().len(), 3);
}

#[test]
fn generated_lines_that_were_cut_short_are_not_a_program() {
    let start = "; A-LABEL: f:\n; A:       @ %bb.0:";
    for (rest, line) in [
        ("", 4),
        ("\n; A-NEXT:    bl g", 5),
        ("\n; A-NEXT:    bl g\n; A-NEXT:    pop {lr}", 6),
        ("\n; A-NEXT:    ldr r0, LCPI0_0\n; A-NEXT:    bx lr\n; A-NEXT:  LCPI0_0:", 7),
    ] {
        assert_eq!(asm(&format!("{start}{rest}")), Err(NotAProgram::Gaps { line }), "{rest}");
    }
}

#[test]
fn a_kernel_descriptor_may_follow_after_a_gap() {
    assert_eq!(asm("; A-LABEL: f:\n; A-NEXT: s_endpgm\n; A: .amdhsa_kernarg_size 0").unwrap().len(), 2);
}

#[test]
fn part_of_a_function_is_not_a_program() {
    for (body, line) in [
        ("; A-LABEL: f:\n; A: vsra.s8", 4),
        ("; A-LABEL: f:\n; A: add r0, r1\n; A-NEXT: bx lr", 4),
        ("; A-LABEL: f:\n; A-NEXT: add r0, r1", 4),
        ("; A-LABEL: f:\n; A: @ %bb.0:\n; A-NEXT: nop\n; A: bx lr", 6),
        ("; A-LABEL: f:\n; A-NEXT: nop\n; A-DAG: bx lr", 5),
    ] {
        assert_eq!(asm(body), Err(NotAProgram::Gaps { line }), "{body}");
    }
}

#[test]
fn patterns_are_not_a_program() {
    for pattern in ["mov r0, {{r[0-9]}}", "mov [[R:r.]], r0", "add{{s?}} r0, r1"] {
        let body = format!("; A-LABEL: f:\n; A-NEXT: {pattern}\n; A-NEXT: bx lr");
        assert_eq!(asm(&body), Err(NotAProgram::Patterns { line: 4 }));
    }
    assert_eq!(asm("; B-LABEL: f:\n; COM: A: nop"), Err(NotAProgram::NoChecks));
}

#[test]
fn checks_above_a_function_are_its_own() {
    let function =
        |name| format!("; A-LABEL: \"{name}\":\n; A-NEXT: b {name}2\ndefine void @\"{name}\"() {{ ret void }}\n");
    let test = Test::new(&format!("{RUN}{}{}", function("a b"), function("c")));
    let texts = |name| test.expected_asm(name, 0).unwrap().into_iter().map(|line| line.text).collect::<Vec<_>>();
    assert_eq!(texts("a b"), ["\"a b\":", "b a b2"]);
    assert_eq!(texts("c"), ["c:", "b c2"]);
}

#[test]
fn the_first_prefix_counts_without_run_lines() {
    let test = Test::new("; NOTE: x\n; CHECK-FP: a\n; Note: y\n; GFX9: b\n; CHECK-FP-NEXT: c\n; TODO: z");
    let outcomes = test.loose_checks().unwrap().match_file("a\nc\n");
    assert_eq!(outcomes.iter().map(|outcome| outcome.line).collect::<Vec<_>>(), [2, 5]);
}

#[test]
fn a_pool_outside_the_function_counts_if_it_is_whole() {
    let pools = |data: &str| {
        let code = "; A-LABEL: f:\n; A:       // %bb.0:\n; A-NEXT:    ldr d0, [x8, :lo12:.LCPI0_0]\n; A-NEXT:    ret";
        let test = Test::new(&format!("{RUN}; A: .LCPI0_0:\n{data}\ndefine void @f() {{\n{code}\n  ret void\n}}\n"));
        let lines = test.checks(0).unwrap().constant_pools(&test.expected_asm("f", 0).unwrap());
        Vec::from_iter(lines.into_iter().skip(2).map(|line| line.text))
    };
    assert_eq!(pools("; A: .word 1\n; A: .word 2"), [".LCPI0_0:", ".word 1", ".word 2"]);
    assert!(pools("; A: .word 1").is_empty());
    assert!(pools("; A: .word 1\n; A: .word {{.*}}").is_empty());
}

//! `lanestep diff`.

use crate::{TEST, folder};

/// The outcome of a patch of CHECK lines, each given as its mark and its asm, with the reason.
fn hunk(prefix: &str, lines: &[&str]) -> String {
    let patch: String = lines.iter().map(|line| format!("{}; {prefix}-NEXT: {}\n", &line[..1], &line[1..])).collect();
    folder(&[("p", &patch)]).lanestep("diff p --json").fields(&["outcome", "reason"]).join("\n")
}

#[test]
fn hunks_are_run_from_one_state() {
    let add = "-v_add_co_u32_e32 v1, vcc, v2, v3";
    let pin = " v_mul_lo_u32 v2, v4, v5";
    for (prefix, lines, expected) in [
        ("GFX9", &[add, "+v_add_co_u32_e32 v1, vcc, v3, v2"][..], "same"),
        ("GFX9", &[add, "+v_sub_co_u32_e32 v1, vcc, v2, v3"], "different"),
        ("GFX9", &["-v_cmp_lt_u32_e32 vcc, v0, v1", "+v_cmp_le_u32_e32 vcc, v0, v1"], "different"),
        ("GFX9", &[pin, "-v_sub_u32_e32 v1, v2, v3", "+v_sub_u32_e32 v1, v3, v2"], "different"),
        ("GFX9", &["-v_mov_b32_e32 v0, 1", pin, "+v_mov_b32_e32 v0, 1"], "same"),
        ("GFX9", &[" v_mov_b32_e32 v1, 2", "-v_mul_lo_u32 v0, v0, v1", "+v_lshlrev_b32_e32 v0, 1, v0"], "same"),
        ("GFX9", &["-global_store_dword v[0:1], v2, off", "+global_store_short v[0:1], v2, off"], "different"),
        ("GFX9", &[add, "+v_add_co_u32_e32 v7, vcc, v2, v3"], "undecided the registers are renamed"),
        (
            "GFX9",
            &["-v_mov_b32_e32 v9, 3", "-v_add_u32_e32 v0, v9, v0", "+v_add_u32_e32 v0, 3, v0"],
            "undecided v9 is written by one side",
        ),
        ("GFX9", &["-s_waitcnt vmcnt(0)", pin], "undecided waits change"),
        ("GFX9", &["-s_cbranch_scc0 .LBB0_2", "+s_cbranch_scc1 .LBB0_2"], "undecided control flow"),
        ("CHECK", &["-ldr r0, [r1, #4]", "+ldr r0, [r1, #8]", " bx lr"], "different"),
        ("CHECK", &[" it eq", "-addeq r0, r1, r2", "+addeq r0, r2, r1", " bne .LBB0_1"], "same"),
        ("CHECK", &["-vshr.s8 d16, d16, #7", "+vshr.u8 d16, d16, #7"], "different"),
        ("CHECK", &["-mov r0, r1", "+mov r0, {{r[0-9]}}"], "undecided a changed line is a pattern"),
        ("CHECK", &["-mov r0, r1", "+mvo r0, r1"], "undecided"),
        ("CHECK", &["-add x0, x1, x1", "+lsl x0, x1, #1", " ret"], "same"),
        ("CHECK", &["-mov w0, w1", "+mov x0, x1", " ret"], "different"),
        ("CHECK", &["-fmov d0, d1", "+mov v0.16b, v1.16b", " ret"], "different"),
        ("CHECK", &["-sshr.4s v0, v0, #3", "+ushr.4s v0, v0, #3"], "different"),
        ("CHECK", &["-ldr w8, [x0]", "-add x0, x8, #1", "+ldr w9, [x0]", "+add x0, x9, #1"], "undecided"),
        ("CHECK", &["-adrp x8, first", "+adrp x8, second"], "undecided the symbols change"),
        ("CHECK", &["-ldr w0, [x8, :lo12:a]", "+ldr w0, [x8, :lo12:b]"], "undecided the symbols change"),
        ("CHECK", &["-adrp x8, _a@PAGE", "+adrp x8, _b@PAGE"], "undecided the symbols change"),
        ("CHECK", &["-ldar w0, [x1]", "+ldr w0, [x1]"], "undecided"),
        ("CHECK", &["-dmb ish", " ldr w0, [x1]"], "undecided barriers change"),
        ("CHECK", &["-paciasp", " str x30, [sp, #-16]!"], "undecided"),
        ("CHECK", &[" cmp w0, #1", "-b.lt .LBB0_2", "+b.le .LBB0_2"], "undecided control flow"),
    ] {
        let found = hunk(prefix, lines);
        assert!(found.starts_with(expected), "{lines:?}: {found}");
    }
}

#[track_caller]
fn expect_hunks(rows: &[(&str, &[&str], &str)]) {
    let wrong = rows.iter().map(|(prefix, lines, expected)| (lines, expected, hunk(prefix, lines)));
    let wrong: Vec<_> = wrong.filter(|(_, expected, found)| !found.starts_with(**expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_hunk_tries_its_own_constants() {
    let different = "different";
    expect_hunks(&[
        ("GFX9", &["-v_cmp_lt_i32_e32 vcc, 0x3039, v4", "+v_cmp_le_i32_e32 vcc, 0x3039, v4"], different),
        ("GFX9", &["-v_cmp_lt_f32_e32 vcc, 4.0, v4", "+v_cmp_le_f32_e32 vcc, 4.0, v4"], different),
        ("GFX9", &["-s_cmpk_gt_u32 s4, 0x3e8", "+s_cmpk_gt_u32 s4, 0x3e9"], different),
        ("GFX9", &["-s_cmp_eq_u64 s[4:5], 50", "+s_cmp_eq_u64 s[4:5], 51"], different),
        ("CHECK", &[" movw r1, #4660", " movt r1, #22136", " cmp r0, r1", "-movhi r2, r3", "+movhs r2, r3"], different),
        ("CHECK", &[" add r0, r0, #700", " cmp r0, #4000", "-movgt r2, r3", "+movge r2, r3"], different),
        ("CHECK", &[" ldr r0, [r1]", " cmp r0, #200", "-movgt r2, r3", "+movge r2, r3"], different),
        ("GFX9", &["-v_cmp_lt_u32_e32 vcc, 0x63, v4", "+v_cmp_le_u32_e32 vcc, 0x64, v4"], "same"),
    ]);
}

#[test]
fn a_hunk_tries_floats_that_cancel() {
    expect_hunks(&[
        ("CHECK", &["-fmadd s0, s0, s1, s2", "-fneg s0, s0", "+fnmadd s0, s0, s1, s2"], "different"),
        ("CHECK", &["-fmadd d0, d0, d1, d2", "-fneg d0, d0", "+fnmadd d0, d0, d1, d2"], "different"),
        ("CHECK", &["-fadd s0, s0, s1", "-fneg s0, s0", "+fneg s0, s0", "+fsub s0, s0, s1"], "different"),
    ]);
}

#[test]
fn a_hunk_is_proved_and_so_one_rare_state_is_found() {
    let (proved, different) = ("same 1 place, proved", "different");
    let hashed = [" movw r1, #0x4c95", " movt r1, #0x2f6b", " mul r1, r0, r1", " add r1, r1, #77", " cmp r1, #200"];
    let hashed_on_gpu = [" v_mul_u32_u24_e32 v4, 0x6b4c95, v4", " v_add_u32_e32 v4, 0x1234567, v4"];
    let (above, from) = ("-v_cmp_lt_u32_e32 vcc, 0xc0e4d10a, v4", "+v_cmp_le_u32_e32 vcc, 0xc0e4d10a, v4");
    let (store, across) = (" global_store_dword v[4:5], v1, off", " ds_bpermute_b32 v8, v6, v7");
    let (add, commuted) = ("-v_add_co_u32_e32 v1, vcc, v2, v3", "+v_add_co_u32_e32 v1, vcc, v3, v2");
    expect_hunks(&[
        ("CHECK", &[&hashed[..], &["-movhi r2, r3", "+movhs r2, r3"]].concat(), different),
        ("CHECK", &[&[" ldr r0, [r4]"][..], &hashed, &["-strhi r2, [r5]", "+strhs r2, [r5]"]].concat(), different),
        ("GFX9", &[&hashed_on_gpu[..], &[above, from]].concat(), different),
        ("CHECK", &[" ldr r0, [r1]", "-add r0, r0, r0", "+lsl r0, r0, #1", " str r0, [r2]"], proved),
        ("GFX9", &[add, commuted, " v_addc_co_u32_e32 v2, vcc, 0, v3, vcc", store], proved),
        ("GFX9", &[add, commuted, across], proved),
        ("GFX9", &["-v_cmp_lt_u32_e32 vcc, 0x63, v4", "+v_cmp_le_u32_e32 vcc, 0x64, v4"], proved),
        ("CHECK", &["-vmul.f32 s0, s1, s2", "+vmul.f32 s0, s2, s1"], "same"),
    ]);
}

#[test]
fn a_hunk_is_not_the_same_by_what_a_run_happens_to_start_from() {
    let low = " movw r0, :lower16:a";
    let by_halves = ["-vmov.f64 d0, d2", "-vmov.f64 d1, d3", "+vmov q0, q1"];
    let in_loop = |lines: &[&'static str]| [&[" dlstp.32 lr, r2", " .LBB0_1:"], lines, &[" letp lr, .LBB0_1"]].concat();
    expect_hunks(&[
        ("CHECK", &[low, "-mov r1, r0", "+mov r1, #0"], "undecided"),
        ("CHECK", &[low, "-add r1, r0, r0", "+lsl r1, r0, #1"], "same 1 place, proved"),
        ("GFX9", &["-s_addc_u32 s5, s5, g@rel32@hi+12", "+s_addc_u32 s5, s5, g@rel32@hi+4"], "undecided the symbols"),
        ("CHECK", &in_loop(&by_halves), "undecided it may matter that the loop is tail-predicated"),
        ("CHECK", &in_loop(&["-vadd.i32 q0, q1, q2", "+vadd.i32 q0, q2, q1"]), "same 1 place, proved"),
        ("CHECK", &["-ldr r0, [sp]", "-add sp, #4", "+add sp, #4", "+ldr r0, [sp, #-4]"], "undecided only the new"),
    ]);
}

#[test]
fn a_hunk_that_drops_a_safeguard_is_never_the_same() {
    let (load, wait) = (" global_load_dword v1, v[2:3], off", " s_waitcnt vmcnt(0)");
    expect_hunks(&[
        ("CHECK", &[" ldr r0, [r1]", "-dmb ish"], "undecided barriers change"),
        ("CHECK", &["-dmb ish", "+dmb ishst"], "undecided barriers change"),
        ("CHECK", &["-mcr p15, #0, r0, c7, c10, #5"], "undecided barriers change"),
        ("GFX9", &[wait, "-s_barrier"], "undecided barriers change"),
        ("GFX9", &[wait, "-buffer_wbinvl1_vol"], "undecided cache operations change"),
        ("GFX9", &["-s_nop 4", "+s_nop 1"], "undecided hazard nops change"),
        (
            "GFX9",
            &[&load.replace(" g", "-g").replace("off", "off glc"), &load.replace(" g", "+g")],
            "undecided the ordering",
        ),
        ("CHECK", &["-lda r0, [r1]", "+ldr r0, [r1]"], "undecided the ordering"),
        ("GFX9", &["+v_add_u32_e32 v0, v1, v1", wait, "-v_add_u32_e32 v0, v1, v1"], "undecided work moves across"),
        ("GFX9", &[load, wait, "-v_add_u32_e32 v0, v1, v1", "+v_lshlrev_b32_e32 v0, 1, v1"], "same"),
        ("GFX11", &["-s_delay_alu instid0(VALU_DEP_1)", " v_add_nc_u32_e32 v0, v1, v1"], "same"),
    ]);
}

#[test]
fn a_hunk_that_leaves_the_same_values_may_still_do_something_else() {
    let accesses = "undecided memory is accessed";
    expect_hunks(&[
        ("CHECK", &["-str r0, [r1]", " str r2, [r1]"], accesses),
        ("CHECK", &["-ldr r0, [r1]", " ldr r0, [r1]"], "undecided"),
        ("CHECK", &["-ldr r0, [r1]", " ldr r2, [r1, #4]", "+ldr r0, [r1]"], accesses),
        ("CHECK", &[" ldr r0, [r1]", "+str r0, [r1]"], "undecided"),
        ("CHECK", &["-ldrb r0, [r1]", "+ldr r0, [r1]", "+uxtb r0, r0"], "undecided"),
        ("CHECK", &["-vld1.32 {d0, d1}, [r0]", "+vld1.32 {d0, d1}, [r0:128]"], "undecided"),
        ("CHECK", &["-movw r0, :lower16:first", "+movw r0, :lower16:second"], "undecided the symbols change"),
        ("GFX9", &["-s_add_u32 s4, s4, f@rel32@lo+4", "+s_add_u32 s4, s4, g@rel32@lo+4"], "undecided the symbols"),
        ("GFX9", &["-s_mov_b64 s[4:5], exec", "+s_mov_b64 s[4:5], -1"], "different"),
        ("GFX9", &["-s_setprio 1"], "undecided"),
        ("GFX9", &["-s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0"], "undecided"),
        ("CHECK", &["-adds r0, r0, r1", "+add r0, r0, r1"], "undecided"),
        ("CHECK", &["-vmsr fpscr, r0"], "undecided"),
        ("CHECK", &["-.p2align 4", "+.p2align 2"], "undecided a directive changes"),
        ("CHECK", &["-ldr r0, [r1]", "+ldr r0, [r1, #0]"], "same"),
        ("MVE", &["-vldrb.u8 q0, [r0]", "+vldrw.u32 q0, [r0]"], "undecided"),
        ("GFX9", &["-flat_load_dword v0, v[2:3]", "+global_load_dword v0, v[2:3], off"], "undecided another"),
        ("GFX9", &["-s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3"], "undecided the float mode"),
        ("CHECK", &["-.save {r4, lr}", "+.save {r5, lr}", "-add r0, r1, r1", "+lsl r0, r1, #1"], "same"),
    ]);
}

#[test]
fn swapped_operands_are_no_renaming() {
    expect_hunks(&[
        ("CHECK", &["-rsb r3, r3, r2", "+rsb r3, r2, r3"], "different"),
        ("CHECK", &["-cmp r0, r1", "+cmp r1, r0"], "different"),
        ("CHECK", &["-str r0, [r1]", "+str r1, [r0]"], "different"),
        ("GFX9", &["-v_cndmask_b32_e32 v0, v1, v2, vcc", "+v_cndmask_b32_e32 v0, v2, v1, vcc"], "different"),
        ("CHECK", &["-sub r0, r0, r1", "+sub r1, r1, r0"], "undecided the registers are renamed"),
    ]);
}

#[test]
fn new_code_is_no_difference() {
    expect_hunks(&[
        ("CHECK", &[" bx lr", "+g:", "+strb r1, [r0]", "+bx lr"], "undecided control flow"),
        ("CHECK", &["-str r1, [r0]", "-b .LBB0_1", "+str r1, [r0]", "+b .LBB1_1"], "undecided control flow"),
        ("CHECK", &["-str r1, [r0]", "-b .LBB0_1", "+strh r1, [r0]", "+b .LBB1_1"], "different"),
    ]);
    let added: String = TEST.lines().map(|line| format!("+{line}\n")).collect();
    let patch = format!("--- /dev/null\n+++ b/t.ll\n@@ -0,0 +1,{} @@\n{added}", TEST.lines().count());
    folder(&[("p", &patch)]).lanestep("diff p").is(3, &["only the new file has its asm; against the IR: match"]);
}

/// The outcome and reason for each function that changes between two tests.
fn files(old: &str, new: &str) -> String {
    let output = folder(&[("old.ll", old), ("new.ll", new)]).lanestep("diff old.ll new.ll --json");
    let changed = output.fields(&["outcome", "reason"]).into_iter().filter(|found| found != "same unchanged");
    changed.collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn expect_files(old: &str, new: &str, expected: &str) {
    let found = files(old, new);
    assert!(found.starts_with(expected) && found.lines().count() == expected.lines().count(), "{found}");
}

#[test]
fn run_lines_pair_up_however_they_are_spelled() {
    let gpu = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900";
    let on = |flags| TEST.replace(gpu, flags).replace("v_sub_u32_e32 v0,", "v_sub_u32_e32 v0, vcc,");
    let old = on("-march=amdgcn -mcpu=fiji -verify-machineinstrs");
    for flags in ["-mtriple=amdgpu8.03", "-mtriple=amdgcn-- -mcpu=gfx803", "-mtriple=amdgcn-unknown-unknown -mcpu=fiji"]
    {
        expect_files(&old, &on(flags), "");
        expect_files(&old, &on(flags).replace("v_ashrrev_i32", "v_lshrrev_b32"), "different the new asm departs");
    }
    let (arm, rest) = TEST.split_once('\n').unwrap();
    expect_files(TEST, &format!("{rest}{}\n", arm.replace("-none-", "-")), "");
    let with_feature = TEST.replace(gpu, &format!("{gpu} -mattr=-xnack")).replace("v_ashrrev_i32", "v_lshrrev_b32");
    assert!(files(TEST, &with_feature).contains("different the new asm departs"));
}

#[test]
fn functions_pair_up_across_an_added_attribute() {
    let old = TEST.replace("; GPU", "; NONE");
    let new = old.replace("@half(i32 %a)", "@half(i32 noundef %a) nounwind");
    expect_files(&old, &new.replace("asr r0", "lsr r0"), "different the new asm departs");
    expect_files(&old, &new.replace("asr r0, r0, #1", "mov r1, #1\n; ARM-NEXT: asr r0, r0, r1"), "same");
    let relies_on_it = old.replace("@half(i32 %a)", "@half(i32 range(i32 0, 99) %a)").replace("asr r0", "lsr r0");
    expect_files(&old, &relies_on_it, "undecided the IR changed");
}

/// A test of one function, `@f`, with its asm as CHECK lines.
fn test_of(flags: &str, ir: &str, asm: &str) -> String {
    let checks: String = asm.lines().map(|line| format!("; CHECK-NEXT: {line}\n")).collect();
    format!("; RUN: llc {flags} < %s | FileCheck %s\n; CHECK-LABEL: f:\n{checks}{ir}\n")
}

#[test]
fn two_matches_are_not_always_the_same() {
    let constant = |value: u32| {
        let ir = format!("@c = constant i32 {value}\ndefine i32 @f() {{\n  %v = load i32, ptr @c\n  ret i32 %v\n}}");
        test_of("-mtriple=armv7a", &ir, &format!("mov r0, #{value}\nbx lr"))
    };
    expect_files(&constant(1), &constant(2), "undecided the IR changed");

    let on = |flags, asm: &str| test_of(flags, "define i32 @f(i32 %x) {\n  ret i32 %x\n}", asm);
    let arm = |asm| on("-mtriple=armv7a", asm);
    expect_files(&arm("dmb ish\nbx lr"), &arm("bx lr"), "undecided a barrier is removed");
    expect_files(&arm("bx lr"), &arm("dmb ish\nbx lr"), "same");
    expect_files(&arm("bx lr\nbx lr"), &arm("bx lr\nmov r0, #0\nbx lr"), "same proved");
    let calls = "declare void @g()\ndefine void @f() {\n  tail call void @g()\n  ret void\n}";
    let [old, new] = ["b g\nbx lr", "b g\nmov r0, #0\nbx lr"].map(|asm| test_of("-mtriple=armv7a", calls, asm));
    expect_files(&old, &new, "undecided the new asm has a mov of its own");
    expect_files(
        &arm("mov r1, {{r.}}\nbx lr"),
        &arm("mvn r0, {{r.}}\nbx lr"),
        "undecided the CHECK lines hold patterns",
    );

    let gpu = |asm| on("-mtriple=amdgcn -mcpu=gfx900", &format!("s_waitcnt 0\n{asm}s_setpc_b64 s[30:31]"));
    expect_files(&gpu("s_nop 3\n"), &gpu("s_nop 2\n"), "undecided a hazard nop is removed");
    expect_files(&gpu("s_waitcnt vmcnt(0) lgkmcnt(0)\n"), &gpu("s_waitcnt vmcnt(0)\n"), "undecided a wait is removed");
    let descriptor = |count| gpu("").replace("define", &format!("; CHECK: .amdhsa_next_free_vgpr {count}\ndefine"));
    expect_files(&descriptor(8), &descriptor(4), "undecided the kernel descriptor changes");

    let widen = "define float @f(half %h) {\n  %r = fpext half %h to float\n  ret float %r\n}";
    let gfx7 = |asm| test_of("-mtriple=amdgcn -mcpu=hawaii", widen, &format!("s_waitcnt 0\n{asm}s_setpc_b64 s[30:31]"));
    expect_files(&gfx7(""), &gfx7("v_cvt_f32_f16_e32 v0, v0\n"), "undecided the calling convention changes");
}

#[test]
fn a_broken_rule_is_a_difference() {
    let publish = "define void @f(ptr %p) {\n  store atomic i32 1, ptr %p release, align 4\n  ret void\n}";
    let arm = |asm| test_of("-mtriple=armv7a", publish, asm);
    let right = arm("mov r1, #1\ndmb ish\nstr r1, [r0]\nbx lr");
    for (asm, rule) in [
        ("mov r1, #1\nstr r1, [r0]\ndmb ish\nbx lr", "a barrier is missing"),
        ("mov r1, #1\ndmb ish\nstr r1, [r0]\n.L1:\nb .L1", "the asm does not end"),
    ] {
        expect_files(&right, &arm(asm), &format!("different the new asm departs from the IR: {rule}"));
    }
}

#[test]
fn asm_that_is_wrong_on_both_sides_is_never_the_same() {
    let with = |shift| TEST.replace("asr r0, r0, #1", shift);
    expect_files(&with("lsr r0, r0, #1"), &with("mov r1, #1\n; ARM-NEXT: lsr r0, r0, r1"), "undecided both depart");
    expect_files(&with("lsr r0, r0, #1"), &with("ror r0, r0, #2"), "different");
    expect_files(&with("lsr r0, r0, #1"), TEST, "different the old asm departed");
}

#[test]
fn a_paste_is_reported_by_prefix_with_what_was_assumed() {
    let patch = "- unsigned Opc = 1;\n+ unsigned Opc = 2;\n\
                 -; GFX9-NEXT: v_add_co_u32_e32 v1, vcc, v2, v1\n+; GFX9-NEXT: v_add_co_u32_e32 v1, vcc, v1, v2\n\
                 -; GCN-NEXT: v_add_i32_e32 v4, vcc, v4, v5\n+; GCN-NEXT: v_sub_i32_e32 v4, vcc, v4, v5\n";
    let pieces =
        ["GFX9: same", "GCN: different", "gfx600 is a guess", "input     v4 = ", "differs   v4", "1 same, 1 different"];
    folder(&[("p", patch)]).lanestep("diff p").is(1, &pieces);
}

#[test]
fn tail_predication_is_assumed_away_only_where_there_is_any() {
    for (target, old, new, has_any) in [
        ("mve", "vadd.i32 q0, q1, q2", "vadd.i32 q0, q2, q1", true),
        ("neon", "vadd.i32 q0, q1, q2", "vadd.i32 q0, q2, q1", false),
        ("gfx900", "v_add_u32_e32 v0, v1, v2", "v_add_u32_e32 v0, v2, v1", false),
    ] {
        let folder = folder(&[("p", &format!("-; CHECK-NEXT: {old}\n+; CHECK-NEXT: {new}\n"))]);
        let output = folder.lanestep(&format!("diff p --target {target}")).is(0, &["the float mode is the default"]);
        assert_eq!(output.stdout.contains("tail-predicated"), has_any, "{target}");
    }
}

#[test]
fn whole_files_are_compared_on_what_is_observable() {
    let detour = TEST.replace("sub r0, r0, r1", "sub r2, r0, r1\n; ARM-NEXT:    mov r0, r2");
    let wrong = TEST.replace("v_ashrrev_i32", "v_lshrrev_b32");
    let folder = folder(&[
        ("old.ll", TEST),
        ("detour.ll", &detour),
        ("wrong.ll", &wrong),
        ("ir.ll", &TEST.replace("%a, 1", "%a, 2")),
    ]);
    folder.lanestep("diff old.ll detour.ll").is(0, &["@minus", "old match, new match", "4 same"]);
    folder
        .lanestep("diff old.ll wrong.ll")
        .is(1, &["@half", "old match, new mismatch", "input     %a = ", "differs   result"]);
    folder.lanestep("diff old.ll ir.ll").is(3, &["the IR changed", "new mismatch"]);
    folder.lanestep("diff old.ll").is(2, &["not a patch"]);
}

#[test]
fn inside_a_checkout_a_patch_gives_whole_files() {
    let patch = "--- a/test/t.ll\n+++ b/test/t.ll\n@@ -8,2 +8,3 @@ define i32 @minus(i32 %a, i32 %b) {\n\
                 -; ARM-NEXT:    sub r0, r0, r1\n+; ARM-NEXT:    sub r2, r0, r1\n+; ARM-NEXT:    mov r0, r2\n \
                 ; ARM-NEXT:    bx lr\n";
    let applied = TEST.replace("sub r0, r0, r1", "sub r2, r0, r1\n; ARM-NEXT:    mov r0, r2");
    for text in [TEST, &applied] {
        let folder = folder(&[("p", patch), ("test/t.ll", text)]);
        folder.lanestep("diff p").is(0, &["test/t.ll: @minus", "old match, new match"]);
        folder.lanestep("diff p --hunks").is(3, &["ARM, from line 8, after the start of @minus: undecided (r2"]);
    }
}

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
    ] {
        let found = hunk(prefix, lines);
        assert!(found.starts_with(expected), "{lines:?}: {found}");
    }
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
                 -; ARM-NEXT:    sub r0, r0, r1\n+; ARM-NEXT:    sub r2, r0, r1\n+; ARM-NEXT:    mov r0, r2\n ; ARM-NEXT:    bx lr\n";
    let applied = TEST.replace("sub r0, r0, r1", "sub r2, r0, r1\n; ARM-NEXT:    mov r0, r2");
    for text in [TEST, &applied] {
        let folder = folder(&[("p", patch), ("test/t.ll", text)]);
        folder.lanestep("diff p").is(0, &["test/t.ll: @minus", "old match, new match"]);
        folder.lanestep("diff p --hunks").is(3, &["ARM, from line 8, after the start of @minus: undecided (r2"]);
    }
}

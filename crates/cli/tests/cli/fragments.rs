//! Text as it is copied from a code search.

use crate::{IR, folder};

#[test]
fn line_numbers_down_the_side_change_nothing() {
    let check = |text: &str| folder(&[("t", text)]).lanestep("check t --json --target neon").is(0, &[]).stdout;
    for gutter in ["{} ", "{}\t", "  {} | ", "{}: ", "t/f.ll:{}:", "{}\n"] {
        let numbered: String = (98..)
            .zip(IR.lines())
            .map(|(number, line)| gutter.replace("{}", &number.to_string()) + line + "\n")
            .collect();
        assert_eq!(check(&format!("Lines Matching refs:r\n{numbered}")), check(IR), "{gutter}");
    }
}

#[test]
fn numeric_labels_are_not_line_numbers() {
    folder(&[("t", "1: subs r0, r0, #1\nbne 1b\n")]).lanestep("run t --target neon r0=3").is(0, &["after 6 steps"]);
}

#[test]
fn loose_ir_is_wrapped_in_functions() {
    let paste = "Lines Matching refs:x\n\
                 7 …%x = shufflevector <8 x i8> %v, <8 x i8> undef, <8 x i32> <i32 7, i32 6, i3…\n8 ret <8 x i8> %x\n\
                 15 %x = lshr <2 x i32> %v, < i32 1, i32 1 >\n16 %y = add <2 x i32> %sum, %x\n\
                 40 %3 = load i16, i16* %0, align 2\n41 %big = icmp ugt i16 %3, 9\n42 %x = sub i16 0, %3 ; negated\n\
                 50 %x = call i32 @llvm.smin.i32(i32 noundef %a, i32 7)\n51 ret i32 %x\n";
    let folder = folder(&[("t", paste)]);
    let output = folder.lanestep("check t --target neon").is(0, &["line 7 was cut short", "3 match"]);
    assert!(["@line_15", "@line_40", "@line_50"].iter().all(|name| output.stdout.contains(name)));
    folder.lanestep("run t --target neon --function line_15 v=<8,20> sum=100").is(0, &["asm  <104, 110>"]);
    folder.lanestep("run t --target neon --function line_40 [12]").is(0, &["-12"]);
}

#[test]
fn loose_check_lines_run_by_prefix_on_a_guessed_target() {
    let paste = "Lines Matching full:s4\nreturn DAG.getNode(ISD::SHL, DL, VT, Size);\n\
                 15 ; GFX9-NEXT: s_mov_b32 s4, 3\n20 ; GFX9-NEXT: s_lshl_b32 s4, s4, 6\n\
                 21 ; GFX9-NEXT: s_mov_b32 s5, {{s[0-9]}}\n\
                 32 ; GFX10-NEXT: s_mov_b32 s4, 3\n33 ; GFX10-NEXT: s_lshl_b32 s4, s4, 5\n";
    let folder = folder(&[
        ("t", paste),
        ("got", "; SI-NEXT: s_add_u32 s4, s4, gv@gotpcrel32@lo+4\n"),
        ("mve", "; CHECK-FP-NEXT: vmovx.f16 s2, s1\n"),
    ]);
    let notes = ["gfx900 is a guess", "gfx1010 is a guess", "missing between 15 and 20", "line 21 is a pattern"];
    folder.lanestep("run t").is(0, &notes).is(0, &["s4 = 192"]);
    folder.lanestep("run t --prefix GFX10").is(0, &["s4 = 96"]);
    folder.lanestep("run got").is(0, &["gfx600 is a guess", "finished after 1 step"]);
    folder.lanestep("run mve").is(0, &["MVE is a guess", "finished after 1 step"]);
}

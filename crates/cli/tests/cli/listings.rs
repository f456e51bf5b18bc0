//! Listings, binary files, and two asm texts.

use crate::{folder, project_file};

#[test]
fn a_listing_runs_with_no_flags_and_checks_beside_its_ir() {
    let (ir, listing) = ["ll", "s"].map(|it| project_file(&format!("examples/checking/05-disassembly.{it}"))).into();
    let folder =
        folder(&[("hash.ll", &ir), ("hash.lst", &listing), ("bad.lst", &listing.replace("0x01000193", "0x01000192"))]);
    folder.lanestep("run hash.lst r0=0x20000000 r1=0").is(0, &["r0 = -2128831035"]);
    folder.lanestep("check hash.ll --target thumb --asm hash.lst").is(0, &["1 match"]);
    folder.lanestep("check hash.ll --target thumb --asm bad.lst").is(1, &["bad.lst:"]);
}

#[test]
fn a_binary_file_gets_the_command_that_disassembles_it() {
    let folder = folder(&[("f.ll", crate::IR)]);
    folder.write("f.o", b"\x7fELF\x01\x01\x01\0\0\0\0\0\0\0\0\0\x01\0\x28\0");
    folder.lanestep("run f.o").is(2, &["llvm-objdump -drst f.o > f.lst"]);
    folder.lanestep("check f.ll --target neon --asm f.o").is(2, &["llvm-objdump -drst f.o > f.lst"]);
}

#[test]
fn two_asm_texts_are_compared_under_a_declaration() {
    let folder = folder(&[
        ("old.s", "f:\n  sub r0, r0, r1\n  bx lr\n"),
        ("same.s", "f:\n  rsb r0, r1, r0\n  bx lr\n"),
        ("wrong.s", "f:\n  qsub r0, r0, r1\n  bx lr\n"),
        ("f.ll", "declare void @other()\ndeclare i32 @f(i32 %a, i32 %b)\n"),
        ("whole.ll", crate::IR),
    ]);
    let diff = |rest: &str| folder.lanestep(&format!("diff --target neon old.s {rest}"));
    diff("same.s").is(2, &["--declare"]);
    diff("same.s --declare 'i32 @f(i32, i32)'").is(0, &["@f: same", "1 same"]);
    diff("wrong.s --declare f.ll").is(1, &["the result: was", "%a = ", "1 different"]);
    diff("wrong.s --declare f.ll --assume a=0..99 --assume b=0..99").is(0, &["%a"]);
    diff("wrong.s --declare whole.ll").is(1, &["old match, new mismatch"]);
    diff("same.s --declare 'i32 @f(i32,'").is(2, &["cannot be read"]);
}

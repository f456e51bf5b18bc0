use lanestep_core::{
    AsmSource, CaseSpec, CheckOptions, Command, Document, Report, TargetChoice, Verdict,
    view::{DocumentKind, Status},
};

use crate::{case, debug, go};

const TEST: &str = "\
; RUN: llc -mtriple=armv7a-none-eabi < %s | FileCheck %s --check-prefix=ARM
; RUN: llc -mtriple=amdgpu9.00-amd-amdhsa < %s | FileCheck %s --check-prefix=GPU
; RUN: llc -mtriple=x86_64 < %s | FileCheck %s --check-prefix=X86

define i32 @broken(i32 %x) {
  %y = add i32 %x, %nowhere
  ret i32 %y
}

define i32 @twice(i32 %x) {
; ARM-LABEL: twice:
; ARM:       @ %bb.0:
; ARM-NEXT:    lsl r0, r0, #1
; ARM-NEXT:    bx lr
; GPU-LABEL: twice:
; GPU:       ; %bb.0:
; GPU-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GPU-NEXT:    v_lshlrev_b32_e32 v0, 1, v0
; GPU-NEXT:    s_setpc_b64 s[30:31]
  %y = add i32 %x, %x
  ret i32 %y
}
";

const TWICE: &str = "define i32 @twice(i32 %x) {\n  %y = add i32 %x, %x\n  ret i32 %y\n}";

fn check(text: &str, function: &str, run_line: u32) -> Report {
    let spec = CaseSpec::new(function, TargetChoice::Run(run_line), AsmSource::Checks);
    Document::new(text).case(&spec).check(&CheckOptions::default())
}

#[test]
fn a_test_is_outlined() {
    let outline = Document::new(TEST).outline();
    let choices: Vec<_> = outline.targets.iter().map(|target| target.choice.clone()).collect();
    assert_eq!(choices, [TargetChoice::Run(1), TargetChoice::Run(2)]);
    assert_eq!(
        outline.functions.iter().map(|f| (&*f.name, f.first_line)).collect::<Vec<_>>(),
        [("broken", 5), ("twice", 10)]
    );
    assert_eq!(outline.messages.iter().map(|message| message.line).collect::<Vec<_>>(), [Some(6), Some(3)]);
    assert!(outline.messages[1].text.contains("x86_64"));
}

#[test]
fn text_as_people_save_it_gives_the_same_report() {
    let fenced = format!("{}```", TEST.replace("\n\ndefine i32 @broken", "\n```llvm\ndefine i32 @broken"));
    let upper =
        TEST.replace("lsl r0, r0", "LSL R0, R0").replace("v_lshlrev_b32_e32 v0, 1, v0", "V_LSHLREV_B32_E32 V0, 1, V0");
    let spellings = [
        format!("\u{feff}{}", TEST.replace('\n', "\r\n")),
        TEST.replace("  ", "\t"),
        TEST.replace(' ', "\u{a0}"),
        TEST.replace("ret i32 %y", "ret i32 %y ; déjà vu"),
        fenced,
        upper,
    ];
    for run_line in [1, 2] {
        let clean = check(TEST, "twice", run_line);
        assert_eq!(clean.verdict, Verdict::Match);
        spellings.iter().for_each(|text| assert_eq!(check(text, "twice", run_line), clean, "{text}"));
    }
}

#[test]
fn a_typo_in_a_check_line_is_reported_at_that_line() {
    let report = check(&TEST.replace("lsl r0", "lsll2 r0"), "twice", 1);
    assert_eq!((report.verdict, report.message.unwrap().line), (Verdict::Unsupported, Some(13)));
}

#[test]
fn asm_for_another_architecture_is_refused_by_name() {
    for (target, asm, name) in [
        ("neon", "v_add_u32 v0, v0, v0\ns_setpc_b64 s[30:31]", "AMDGPU"),
        ("gfx900", "add r0, r0, r0\nbx lr", "ARM"),
        ("neon", "lsl w0, w0, #1\nret", "AArch64"),
        ("neon", "leal (%rdi,%rdi), %eax\nretq", "x86"),
    ] {
        let report = case(target, TWICE, asm).check(&CheckOptions::default());
        assert!(report.reason.starts_with(&format!("this is {name} asm")), "{}", report.reason);
    }
}

#[test]
fn asm_that_lacks_the_function_is_no_asm() {
    let ir = format!("{TWICE}\ndefine void @other() {{\n  ret void\n}}");
    for asm in ["", "other:\n  bx lr"] {
        assert_eq!(case("neon", &ir, asm).check(&CheckOptions::default()).verdict, Verdict::NoAsm);
    }
}

#[test]
fn asm_steps_up_to_an_instruction_that_cannot_run() {
    let case = case("neon", TWICE, "add r0, r0, r0\nfrobnicate r0\nbx lr");
    assert_eq!(case.check(&CheckOptions::default()).verdict, Verdict::Unsupported);
    let end = go(&mut debug(&case, &[]), Command::Run);
    assert_eq!(end.step, 1);
    assert!(matches!(end.status, Status::Stopped(message) if message.asm_line == Some(2)));
}

#[test]
fn a_document_may_be_bare_asm() {
    let outline = Document::new("@ Counts down.\nspin:\n  subs r0, r0, #1\n  bne spin").outline();
    assert_eq!((outline.kind, &*outline.functions[0].name), (DocumentKind::Asm, "spin"));
}

/// In llc's layout. `@second` has a constant pool before it and reads a table from between two other functions.
const MODULE_ASM: &str = "\
first:
  bl fifth
.Lfunc_end0:
  .p2align 2
.LCPI1_0:
  .long 40
second:
  ldr r0, .LCPI1_0
  ldr r1, =table
  ldr r1, [r1]
  add r0, r0, r1
  bx lr
.Lfunc_end1:
third:
  frobnicate
.Lfunc_end2:
  .long nowhere
fourth:
  bx lr
.Lfunc_end3:
table:
  .long 2
fifth:
  bx lr
.Lfunc_end4:
";

#[test]
fn a_case_takes_only_what_it_reaches_from_a_module_of_asm() {
    let define = |name| format!("define i32 @{name}() {{\n  ret i32 42\n}}\n");
    let document = Document::new(&["first", "second", "third", "fourth", "fifth"].map(define).concat());
    let check = |function| {
        let target = TargetChoice::Flags("-mtriple=armv7a".into());
        document.case(&CaseSpec::new(function, target, AsmSource::Text(MODULE_ASM.into()))).check(&Default::default())
    };
    assert_eq!(check("second").verdict, Verdict::Match);
    assert_eq!(check("third").message.unwrap().asm_line, Some(15));
    assert_eq!(check("fourth").message.unwrap().asm_line, Some(17));
}

#[test]
fn a_table_spoils_only_the_functions_that_use_it() {
    let ir = "define i32 @plain() {\n  ret i32 42\n}\ndefine i32 @reader() {\n  ret i32 42\n}\n\
              define i32 @spoilt() {\n  ret i32 42\n}\n";
    let elf = "plain:\n  mov r0, #42\n  bx lr\n.Lfunc_end0:\n\
               reader:\n  ldr r0, =alias\n  ldr r0, [r0]\n  ldr r0, [r0]\n  bx lr\n.Lfunc_end1:\n\
               spoilt:\n  ldr r0, =handlers\n  mov r0, #42\n  bx lr\n.Lfunc_end2:\n\
               \t.section .rodata\nhandlers:\n\t.long plain\n\t.long missing\n\t.size handlers, 8\n\
               pointer:\n\t.long number\nnumber:\n\t.long 42\n\t.set alias, pointer\n";
    let mut mach_o = elf.to_owned();
    for (index, name) in ["plain", "reader", "spoilt"].into_iter().enumerate() {
        mach_o =
            mach_o.replace(name, &format!("_{name}")).replace(&format!(".Lfunc_end{index}:"), "  @ -- End function");
    }
    for (triple, asm) in [("armv7a", elf), ("armv7-apple-ios", &mach_o)] {
        let check = |function| {
            let spec =
                CaseSpec::new(function, TargetChoice::Flags(format!("-mtriple={triple}")), AsmSource::Text(asm.into()));
            Document::new(ir).case(&spec).check(&Default::default()).verdict
        };
        let verdicts = ["plain", "reader", "spoilt"].map(check);
        assert_eq!(verdicts, [Verdict::Match, Verdict::Match, Verdict::Unsupported], "{triple}");
    }
}

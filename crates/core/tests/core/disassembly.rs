//! Listings, in the forms that the tools print. `cargo xtask oracle listings` runs the tools themselves.

use lanestep_core::view::{DocumentKind, Snapshot, Status};
use lanestep_core::{AsmSource, Case, CaseSpec, CheckOptions, Command, Document, TargetOption, Verdict};

use crate::{case, debug, go, lanes};

const HEADER: &str = "a.o:     file format elf32-littlearm\n\nDisassembly of section .text:\n\n";

fn document(target: &str, text: &str, function: &str) -> Case {
    let document = Document::new(text);
    assert_eq!(document.outline().kind, DocumentKind::Asm, "{text}");
    document.case(&CaseSpec::new(function, TargetOption::named(target).unwrap().choice, AsmSource::Auto))
}

fn end(case: &Case, registers: &[(&str, &str)]) -> Snapshot {
    go(&mut debug(case, registers), Command::Run)
}

fn r0(text: &str, argument: &str) -> u64 {
    let end = end(&document("neon", text, ""), &[("r0", argument)]);
    assert_eq!(end.status, Status::Finished, "{text}");
    lanes(&end, "r0")[0]
}

/// Why the run does not finish, and on which line.
fn stop(target: &str, text: &str) -> (String, Option<u32>) {
    let case = document(target, text, "");
    let first = case.asm().messages.into_iter().next();
    let message = first.unwrap_or_else(|| match end(&case, &[]).status {
        Status::Stopped(message) => message,
        status => panic!("{status:?}: {text}"),
    });
    (message.text, message.asm_line)
}

fn verdict(ir: &str, asm: &str) -> Verdict {
    case("neon", ir, asm).check(&CheckOptions::default()).verdict
}

#[test]
fn every_tools_form_of_a_loop_runs() {
    for text in [
        "00000000 <sum>:\n   0:\t2200      \tmovs\tr2, #0\n   2:\t1812      \tadds\tr2, r2, r0\n   \
         4:\t3801      \tsubs\tr0, #1\n   \
         6:\td1fc      \tbne.n\t2 <sum+0x2>\n   8:\t4610      \tmov\tr0, r2\n   a:\t4770      \tbx\tlr",
        // A piece, with spaces for tabs and the source between its lines.
        "int s = 0;\n 120: 2200  movs r2, #0\n  do s += n;\n 122: 1812  adds r2, r2, r0\nagain:\n \
         124: 3801  subs r0, #1\n \
         126: d1fc  bne.n 122 <sum+0x2>\n  return s;\n 128: 4610  mov r0, r2\n}",
        "0: 00 22  movs r2, #0x0\r\n2: 12 18  adds r2, r2, r0\r\n4: 01 38  subs r0, #0x1\r\n\
         6: fc d1  bne 0x2 <sum+0x2>  @ imm = #-0x8\r\n8: 10 46  mov r0, r2\r\n",
        "00000000 <sum>:\n\tmovs r2, #0\n0: 2200  MOVS R2, #0\n1:\tadds r2, r2, r0\n2: 1812  ADDS R2, R2, R0\n\
         \tsubs r0, #1\n\
         4: 3801  SUBS R0, #1\n2:\tbne 1b\n6: D1FC  BNE.N 2 <sum+0x2>\n\tmov r0, r2\n8: 4610  MOV R0, R2",
        "<sum>:\n\tmovs\tr2, #0x0\n\tadds\tr2, r2, r0\n\tsubs\tr0, #0x1\n\tbne\t0x2 <sum+0x2> @ imm = #-0x8\n\
         \tmov\tr0, r2\n\
         \tbx\tlr\n       c: 19 04 9e 3f  \t.word\t0x3f9e0419",
        "0: movs r2, #0\n2: adds r2, r2, r0\n4: subs r0, #1\n6: bne #-8 <sum+0x2>\n8: mov r0, r2",
        "(gdb) disas\nDump of assembler code for function sum:\n   0x00010400 <+0>:\tmov\tr2, #0\n\
         => 0x00010404 <+4>:\tadd\tr2, r2, r0\n   \
         0x00010408 <+8>:\tsubs\tr0, r0, #1\n   0x0001040c <+12>:\tbne\t0x10404 <sum+4>\n   \
         0x00010410 <+16>:\tmov\tr0, r2\n   \
         0x00010414 <+20>:\tbx\tlr\nEnd of assembler dump.",
        "00000000 <sum> movs\tr2, #0\n00000002 <sum+0x2> adds\tr2, r2, r0\n00000004 <sum+0x4> subs\tr0, #1\n\
         00000006 <sum+0x6> bne.n\t00000002 <sum+0x2>\n00000008 <sum+0x8> mov\tr0, r2",
        "sum(int):\n mov.w\tr2, #0\n adds\tr2, r2, r0\n subs\tr0, #1\n bne.n\t10404 <sum(int)+0x4>\n mov\tr0, r2\n \
         bx\tlr",
        "sum(int, char const*):  @ @sum(int, char const*)\n mov r2, #0\n.LBB0_1:\n add r2, r2, r0\n subs r0, r0, #1\n \
         bne .LBB0_1\n mov r0, r2\n b same(int, int)\nsame(int, int):\n bx lr",
    ] {
        assert_eq!(r0(text, "4"), 10, "{text}");
    }
}

#[test]
fn a_gpu_branch_is_refused_where_the_lines_have_no_addresses() {
    // The branch skips one instruction of two words, which its text does not show.
    let text = "<f>:\n\ts_branch 2\n\ts_mov_b32 s0, 0x1234\n\ts_mov_b32 s1, 1\n\ts_endpgm";
    let messages = crate::case("gfx900", "", text).asm().messages;
    assert!(messages.iter().any(|message| message.text.contains("the lines have no addresses")), "{messages:?}");
}

#[test]
fn a_gpu_branch_counts_words() {
    let text = "\ts_mov_b32 s1, 0x1000  // 000000001600: BE8100FF 00001000\n\
        \ts_add_u32 s1, s1, 0x100  // 000000001608: 8001FF01 00000100\n\
        \ts_sub_u32 s0, s0, 1  // 000000001610: 80808100\n\ts_cmp_lg_u32 s0, 0  // 000000001614: BF078000\n\
        \ts_cbranch_scc1 65531  // 000000001618: BF85FFFB <sum+0x8>\n\ts_getpc_b64 s[2:3]  // 00000000161C: BE821C00\n";
    let end = end(&document("gfx900", text, ""), &[("s0", "3")]);
    assert_eq!((lanes(&end, "s1"), lanes(&end, "s2")), (vec![0x1300], vec![0x1620]));
}

#[test]
fn addresses_and_lines_are_the_listings_own() {
    // The first two are also where a run returns to, and where the runtime's routines are.
    for start in [0x8000, 0x9000, 0x0800_0000, 0x4000_0100] {
        let line = |offset: u32, text: &str| format!("{:x}:\t{text}\n", start + offset);
        let text = line(0, "e2500001 \tsubs\tr0, r0, #1")
            + &line(4, &format!("1afffffd \tbne\t{start:x} <f>"))
            + &line(8, "e1a0000f \tmov\tr0, pc")
            + &line(12, "e12fff1e \tbx\tlr");
        assert_eq!(r0(&text, "3"), u64::from(start) + 16);
    }
    let text = format!("{HEADER}00000000 <f>:\nint f() {{\n   0:\t2001 \tmovs\tr0, #1\n}}\n   2:\t4770 \tbx\tlr\n");
    assert_eq!(go(&mut debug(&document("thumb", &text, "f"), &[]), Command::Step).next_asm_line, Some(9));
}

#[test]
fn pools_and_tables_are_data_even_where_they_are_shown_as_instructions() {
    let text = "Dump of assembler code for function f:
   0x08000150 <+0>:\te8df f000\ttbb\t[pc, r0]
   0x08000154 <+4>:\t0301    \tlsls\tr1, r0, #12
   0x08000156 <+6>:\t4802    \tldr\tr0, [pc, #8]\t@ (0x8000160 <f+16>)
   0x08000158 <+8>:\t4770    \tbx\tlr
   0x0800015a <+10>:\t2007    \tmovs\tr0, #7
   0x0800015c <+12>:\t4770    \tbx\tlr
   0x0800015e <+14>:\tbf00    \tnop
   0x08000160 <+16>:\t5678    \tldrsb\tr0, [r7, r1]
   0x08000162 <+18>:\t1234    \tasrs\tr4, r6, #8";
    assert_eq!((r0(text, "0"), r0(text, "1")), (0x1234_5678, 7));
    let without_bytes: String = text.lines().map(|line| line.replace("5678    \t", "") + "\n").collect();
    assert!(stop("neon", &without_bytes).0.contains("disassemble /r"));
}

#[test]
fn objdumps_own_spellings_mean_what_they_encode() {
    let text =
        "0: eef77a08 vmov.f32 s15, #120 @ 0x3fc00000  1.5\n4: ee170a90 vmov r0, s15\n8: e2800c01 add r0, r0, #1, 24";
    assert_eq!(r0(text, "0"), 0x3fc0_0100);
}

#[test]
fn nothing_unrelocated_runs() {
    for (body, line) in [
        ("0: f7ff fffe  bl 0x0 <f> @ imm = #-0x4\n4: 4770  bx lr", 1),
        ("0: 3001  adds r0, #1\n2: f7ff bffe  b.w 0x2 <f+0x2>", 2),
        ("0: e2800001  add r0, r0, #1\n4: eafffffe  b 0x4 <f+0x4>", 2),
        ("0: 4800  ldr r0, [pc, #0] @ (4 <f+0x4>)\n2: 4770  bx lr\n4: 00000000  .word 0x00000000", 1),
        ("0: 4800  ldr r0, [pc, #0] @ (4 <f+0x4>)\n2: 4770  bx lr\n4: 00000008  .word 0x00000008", 1),
        ("0: 4800  ldr r0, [pc, #0] @ (4 <f+0x4>)\n2: 4770  bx lr\n\t...", 1),
        ("0: 4800  ldr r0, [pc, #0] @ (4 <f+0x4>)\n2: 4478  add r0, pc\n4: 00000438  .word 0x00000438", 1),
        ("0: e3000000  movw r0, #0\n4: e3400000  movt r0, #0\n8: e12fff1e  bx lr", 2),
    ] {
        let (why, at) = stop("neon", &format!("{HEADER}00000000 <f>:\n{body}"));
        assert!(why.starts_with("unrelocated reference") && at == Some(5 + line), "{why} at {at:?}: {body}");
    }
    let gpu = "s_getpc_b64 s[0:1] // 000000000000: BE801C00\ns_add_u32 s0, s0, 0 // 000000000004: 8000FF00 00000000";
    assert!(stop("gfx900", gpu).0.starts_with("unrelocated reference"));
}

#[test]
fn a_listing_with_something_missing_does_not_finish() {
    for body in [
        "0: 3001  adds r0, #1\n4: 4770  bx lr",
        "0: 3001  adds r0, #1\n...\n10: 4770  bx lr",
        "0: 3001  adds r0, #1\n2: 1234  .short 0x1234\n4: 4770  bx lr",
        "0: 3001  adds r0, #1\n   adds r0, #2\n2: 4770  bx lr",
        "movs r0, #1\nadds r0, #2\nadds r0, #3\nlsls r0, #1\n0: 4770  bx lr",
        "0: e007  b.n 12 <f+0x12>\n2: 4770  bx lr",
        "0: a001  add r0, pc, #4 @ (adr r0, 8 <f+0x8>)\n2: 6800  ldr r0, [r0]\n4: 4770  bx lr",
    ] {
        let (why, _) = stop("neon", &format!("00000000 <f>:\n{body}"));
        assert!(why.starts_with("the listing is not whole") || why.contains("null"), "{why}: {body}");
    }
    let moved = "f:\n movs r0, #1\n bne.n 5 <f+0x5>\n bx lr";
    assert!(stop("neon", moved).0.contains("cannot be worked out"));
}

#[test]
fn a_call_goes_where_its_relocation_or_its_note_says() {
    let ir = "define i32 @f(i32 %x) {\n %y = tail call i32 @g(i32 %x)\n ret i32 %y\n}\ndeclare i32 @g(i32)\n\
        declare i32 @h(i32)";
    for branch in
        ["b.w 0 <g>", "b.w 0x0 <f> @ imm = #-0x4\n  00000000:  R_ARM_THM_JUMP24 g", "b.w 0 <g>\n 0: R_ARM_THM_JUMP24 g"]
    {
        let listing = format!("{HEADER}00000000 <f>:\n0: f7ff bffe  {branch}");
        assert_eq!(verdict(ir, &listing), Verdict::Match, "{branch}");
        assert_eq!(verdict(ir, &listing.replace("<g>", "<h>").replace("24 g", "24 h")), Verdict::Mismatch, "{branch}");
    }
}

#[test]
fn globals_are_found_through_the_symbol_table() {
    let ir = "@a = internal global i32 1\n@b = internal global i32 2\ndefine void @f(i32 %x) {\n \
        store i32 %x, ptr @b\n ret void\n}";
    let table = "SYMBOL TABLE:\n00000000 l     O .data\t00000004 a\n00000004 l     O .data\t00000004 b\n\n";
    let listing = |table: &str, offset: u32| {
        format!(
            "a.o:  file format elf32-littlearm\n{table}Disassembly of section .text:\n00000000 <f>:\n\
             0: e59f3004  ldr r3, [pc, #4] @ c <f+0xc>\n4: e5830000  str r0, [r3]\n8: e12fff1e  bx lr\n\
             c: {offset:08x}  .word {offset:#010x}\n   c: R_ARM_ABS32 .data"
        )
    };
    assert_eq!(verdict(ir, &listing(table, 4)), Verdict::Match);
    assert_eq!(verdict(ir, &listing(table, 0)), Verdict::Mismatch);
    assert_eq!(verdict(ir, &listing("", 4)), Verdict::Unsupported);
}

#[test]
fn a_linked_variable_is_not_proved_to_keep_its_first_value() {
    let ir = "@g = global i32 5\ndefine i32 @f() {\n %v = load i32, ptr @g\n ret i32 %v\n}";
    let listing = |last: &str| {
        format!(
            "a.out:  file format elf32-littlearm\nSYMBOL TABLE:\n00030400 g     O .data\t00000004 g\n\n\
             Contents of section .data:\n 30400 05000000                             ....\n\n\
             Disassembly of section .text:\n00020000 <f>:\n20000: e3000400  movw r0, #1024\n\
             20004: e3400003  movt r0, #3\n20008: {last}\n2000c: e12fff1e  bx lr"
        )
    };
    let mut alone = CheckOptions::default();
    alone.inputs = Some(0);
    assert!(case("neon", ir, &listing("e5900000  ldr r0, [r0]")).check(&alone).proved);
    assert_eq!(case("neon", ir, &listing("e3a00005  mov r0, #5")).check(&alone).verdict, Verdict::Mismatch);
}

#[test]
fn a_table_that_a_listing_leaves_out_is_no_null_pointer() {
    let ir = "@t = internal constant [2 x i32] [i32 3, i32 1]\n\
              define i32 @f(i1 zeroext %i) {\n %j = zext i1 %i to i32\n %p = getelementptr i32, ptr @t, i32 %j\n\
              %v = load i32, ptr %p\n ret i32 %v\n}";
    let listing = "a.so:  file format elf32-littlearm\nDisassembly of section .text:\n00010284 <f>:\n\
                   10284: e59f1008  ldr r1, [pc, #8] @ 0x10294 <f+0x10>\n10288: e08f1001  add r1, pc, r1\n\
                   1028c: e7910100  ldr r0, [r1, r0, lsl #2]\n10290: e12fff1e  bx lr\n\
                   10294: fffeffd4  .word 0xfffeffd4";
    assert_eq!(verdict(ir, listing), Verdict::Unsupported);
}

#[test]
fn demangled_labels_find_their_overloads() {
    let ir = "define i32 @_ZN2ns4pickEPKfS1_i(ptr %a, ptr %b, i32 %x) {\n ret i32 %x\n}\n\
        define i32 @_ZN2ns4pickEi(i32 %x) {\n ret i32 %x\n}";
    let asm = "ns::pick(int):\n bx lr\nns::pick(float const*, float const*, int):\n mov r0, r2\n bx lr";
    assert_eq!(verdict(ir, asm), Verdict::Match);
    assert_eq!(verdict(ir, &asm.replace("r2", "r1")), Verdict::Mismatch);
    assert_eq!(Document::new(asm).outline().functions[0].name, "ns::pick(int)");
}

#[test]
fn asm_with_numbered_labels_is_no_listing() {
    assert_eq!(r0("mov r2, #0\n1: add r2, r2, r0\n2: subs r0, r0, #1\nbne 1b\nadd: mov r0, r2", "4"), 10);
}

#[test]
fn a_binary_file_gets_its_command() {
    let elf = |machine: u8| [&b"\x7fELF\x01\x01"[..], &[0; 12], &[machine, 0]].concat();
    let advice = |name, bytes: &[u8]| lanestep_core::advice_for_binary(name, bytes).unwrap_or_default();
    assert!(advice("my f.o", &elf(40)).ends_with("llvm-objdump -drst 'my f.o' > 'my f.lst'"));
    assert!(advice("k.hsaco", &elf(224)).contains("AMDGPU code object"));
    assert!(advice("a.out", &elf(62)).contains("none of ARM, AArch64 and AMDGPU"));
    assert!(advice("libm.a", b"!<arch>\n/ ").contains("llvm-objdump -drst libm.a"));
    assert!(advice("f.o", b"\xce\xfa\xed\xfe\x0c").contains("Mach-O"));
    assert_eq!(advice("f.s", b"bx lr\n"), "");
}

#[test]
fn thumb_without_encodings_may_have_data_with_its_bytes() {
    let ir = "define i32 @f(i32 %x) {\n  %y = add i32 %x, 305419897\n  ret i32 %y\n}";
    let listing = "00000000 <f>:\n   0:      \tldr\tr1, [pc, #0x4]\n   2:      \tadds\tr0, r0, r1\n\
                   \x20  4:      \tadds\tr0, #0x1\n   6:      \tbx\tlr\n   8: 78 56 34 12  \t.word\t0x12345678\n";
    let report = crate::case("thumb", ir, listing).check(&lanestep_core::CheckOptions::default());
    assert_eq!(report.verdict, lanestep_core::Verdict::Match, "{:?}", report.message);
}

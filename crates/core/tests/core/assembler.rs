//! The assembler's language from end to end. The values are what GNU as and llvm-mc make of the same texts.

use lanestep_core::{
    AsmSource, CaseSpec, CheckOptions, Command, Document, Includes, Message, Severity, TargetOption, Verdict,
    view::{Snapshot, Status},
};

use crate::{case, debug, go, lanes};

const TWICE: &str = "define i32 @f(i32 %x) {\n  %y = shl i32 %x, 1\n  ret i32 %y\n}";

fn finish(target: &str, asm: &str) -> Snapshot {
    let case = case(target, "", asm);
    assert!(case.asm().messages.iter().all(|it| it.severity != Severity::Error), "{asm}\n{:?}", case.asm().messages);
    let end = go(&mut debug(&case, &[]), Command::Run);
    assert_eq!(end.status, Status::Finished, "{asm}");
    end
}

fn assert_r0(target: &str, cases: &[(&str, u64)]) {
    for (asm, value) in cases {
        assert_eq!(lanes(&finish(target, asm), "r0"), [*value], "{asm}");
        assert_eq!(
            lanes(&finish(target, &format!("\u{feff}{}", asm.replace('\n', "\r\n\r\n"))), "r0"),
            [*value],
            "{asm}"
        );
    }
}

/// Why some asm does not start, or does not finish.
fn obstacle(target: &str, asm: &str) -> Message {
    let case = case(target, "", asm);
    match case.debug(&case.start(Default::default())).map(|mut debugger| go(&mut debugger, Command::Run).status) {
        Err(message) | Ok(Status::Stopped(message)) => message,
        Ok(_) => panic!("this finishes:\n{asm}"),
    }
}

#[test]
fn macros_repeats_and_conditions_expand() {
    assert_r0(
        "neon",
        &[
            ("mov r0, #0\n.rept 3\nadd r0, #2\n.endr", 6),
            ("mov r0, #0\n.irp n, 1 2, 4\n.irpc d, 12\nadd r0, #\\n * \\d\n.endr\n.endr", 21),
            (".macro put to, value=5\nmov \\to, #\\value\n.endm\nPUT r1\nput value=2 to=r0\nadd r0, r1", 7),
            (".macro skip\nb over\\@\nmov r0, #9\nover\\@: .endm\nmov r0, #1\nskip\nskip", 1),
            (".macro sum n\n.ifeq \\n\n.exitm\n.endif\nadd r0, #\\n\nsum (\\n-1)\n.endm\nmov r0, #0\nsum 4", 10),
            (".macro op a, b, c=r2\nadd r0, \\c, \\a, \\b\n.endm\nmov r1, #1; mov r2, #1\nop r1, lsl #3", 9),
            (".macro do all:vararg\n\\all\n.endm\ndo mov r0, #4", 4),
            (".if 1 < 2 && 3 == 4\nmov r0, #1\n.elseif !0\nmov r0, #2\n.else\nnonsense\n.endif", 2),
            (".altmacro\n.macro put n\nLOCAL over\nb over\nover: mov r0, #n&0\n.endm\nput %1+2\nput <4>", 40),
            ("mov r0, #1\n.end\nmov r0, #2", 1),
            (
                "ldr r0, =table\nldr r0, [r0, #4]\n.pushsection .rodata\ntable: .fill 2, 4, 7\n.popsection\nadd r0, #1",
                8,
            ),
        ],
    );
}

#[test]
fn a_name_means_what_it_means_where_it_is_used() {
    assert_r0(
        "neon",
        &[
            ("mov r0, #n\nn = 1\nadd r0, #n\nn = n * 8\nadd r0, #n", 10),
            (".set p, a\nldr r0, p\n.set p, p + 4\nldr r1, p\nadd r0, r1\nbx lr\na: .word 1, 20", 21),
            ("ldr r0, =size\n.data\ntext: .asciz \"hi\"\nsize = . - text", 3),
            ("vldr s0, =0x123\nvldr.f32 s1, =2\nvmov r0, r1, d0\nadd r0, r1", 0x4000_0123),
            ("x .req r1\nmov x, #3\n.unreq x\nx .req r0\nadd X, r1, r1\nb x\nx:", 6),
            ("acc .dn d1.s16\nk .dn d2.s16[1]\nvmov acc, #3\nvmov.i16 d2, #5\nvmul acc, acc, k\nvmov r0, acc[3]", 15),
            ("ldr r0, =2f\nldr r0, [r0]\nldr r0, [r0]\nbx lr\n1: .word 5\n.data\n2: .word 1b\n.text\n1: .word 6", 5),
        ],
    );
    let gpu =
        ".set base, 2\n.rept 2\nv_mov_b32 v[base], base | 8\nbase = base + 1\n.endr\ns_mov_b64 s[base:base+1], base";
    let end = finish("gfx900", gpu);
    assert_eq!([lanes(&end, "v2")[0], lanes(&end, "v3")[0], lanes(&end, "s4")[0]], [10, 11, 4]);
}

#[test]
fn a_semicolon_separates_statements_or_starts_a_comment() {
    assert_r0(
        "neon",
        &[
            ("mov r0, #1; add r0, r0, #2 ; add r0, #4", 7),
            ("mov r0, #52 ; 0x34", 52),
            ("mov r0, #1 ; add 1 to r0\n; mov r0, #9\nadd r0, #1; add r0, #1 ; r0 = 3", 3),
            ("mov r0, #';'", 59),
        ],
    );
    assert!(obstacle("neon", "mov r0, #1 ; ad r0, r0, #1").text.contains("unknown instruction ad"));
    let doubtful = case("neon", "", "mov r0, #1 ; the start\nmov r1, #1 ; add r0, r0, #1").asm().messages;
    assert_eq!(Vec::from_iter(doubtful.iter().map(|it| (it.severity, it.asm_line))), [(Severity::Warning, Some(2))]);
}

#[test]
fn the_preprocessor_runs_where_a_text_uses_it() {
    assert_r0(
        "neon",
        &[
            ("#define L(x) .L ## x\n#define N 4\nmov r0, #N\nb L(end)\nmov r0, #0\nL(end):", 4),
            ("#if __ARM_ARCH >= 7 && defined(__ARM_NEON) && !__thumb__\nmov r0, #1\n#else\n#error old\n#endif", 1),
            ("#define r0 r0\n#define TWO(op...) op; op\nmov r0, #0\nTWO(add r0,\n#1)", 2),
            ("# if it is zero, stop\n# define the sum\nmov r0, #3", 3),
        ],
    );
}

#[test]
fn armasm_is_read() {
    let program = "\
        \tAREA demo, CODE, READONLY\n\
        count RN 1\n\
        SIZE EQU 2_11 :SHL: 1 - 2 ; four\n\
        \tMACRO\n\
        $top twice $reg\n\
        $top ADD $reg, $reg, $reg\n\
        \tMEND\n\
        helper PROC\n\tADD r0, r0, #&10\n\tBX lr\n\tENDP\n\
        \tENTRY\n\
        \tMOV count, #SIZE\n\tLDR r2, =data\n\tLDR r0, [r2, #4]\n\
        again twice r0\n\tSUBS count, count, #1\n\tBNE again\n\
        \tMOVEQ r3, #010\n\tADD r0, r0, r3\n\tBL helper\n\
        stop B stop\n\
        \tAREA numbers, DATA\n\
        text DCB \"a;b\", 0, 1\n\
        data DCD 1, 3\n\
        \tEND\n\
        what follows is not read";
    assert_r0("neon", &[(program, 74), ("MOV r0, #0\nloop ADD r0, r0, #1\nCMP r0, #3\nBNE loop", 3)]);
    assert_r0(
        "thumb",
        &[
            (program, 74),
            ("n DCD 6\n\tLDR r0, n\n\tEND", 6),
            ("\tENTRY\nstop MOV r0, #0x18\n\tLDR r1, =0x20026\n\tSVC #0xAB\n\tMOV r0, #0", 0x18),
            (
                "\tGBLA i\n\tMOV r0, #0\n\tWHILE i < 3\ni SETA i + 1\n\tADD r0, #i\n\tWEND\n10 SUBS r0, #4\n\tBGT %B10",
                0xffff_fffe,
            ),
        ],
    );
}

#[test]
fn short_and_old_spellings_are_the_usual_ones() {
    for (short, usual) in [
        ("vld1.32 d0[1], [sp]", "vld1.32 {d0[1]}, [sp]"),
        ("vmov.f32 d2, #0.0", "vmov.i32 d2, #0x0"),
        ("vmov.i32 q0, #0x01010101", "vmov.i8 q0, #0x1"),
        ("vmull q0.s32, d1.s16, d2.s16", "vmull.s16 q0, d1, d2"),
        ("vcvt d0.f32, d1.s32", "vcvt.f32.s32 d0, d1"),
        ("vshrn.i16 d0, q1, #0", "vmovn.i16 d0, q1"),
        ("ldrneb r0, [sp]", "ldrbne r0, [sp]"),
        ("fmuls s0, s1, s2", "vmul.f32 s0, s1, s2"),
        ("mov %r0, #1, 2", "mov r0, #0x40000000"),
    ] {
        assert_eq!(finish("neon", short).picture.unwrap().instruction, usual);
    }
    for wrong in ["vadd d0.i16, d1.i16, d2.i32", "vmov r0, d0.i16[1]", "vmov.i32 d0, #0x01010102", "vmov.f32 s0, #0.0"]
    {
        assert_eq!(obstacle("neon", wrong).asm_line, Some(1), "{wrong}");
    }
    assert!(obstacle("thumbv4t-none-eabi", "mov r0, r1").text.contains("ARMv6"));
}

#[test]
fn what_cannot_be_read_never_finishes_or_matches() {
    for (asm, line, said) in [
        (".rept 3\nnop", 1, ".rept has no .endr"),
        ("nop\n.if 1\nnop", 2, ".if has no .endif"),
        ("nop\n.macro m\nnop", 2, ".macro has no .endm"),
        ("nop\n.endif", 2, "no open condition"),
        (".if later\n.endif\nlater = 1", 1, "not yet a number"),
        (".macro m a:req\n.endm\nm", 3, "needs a value for a"),
        (".macro m\n.error \"no\"\n.endm\nm", 2, "from `m` at line 4"),
        (".include \"defs.s\"", 1, "cannot include defs.s"),
        ("#include \"defs.h\"", 1, "cannot include defs.h"),
        ("#ifdef X\nnop", 1, "#if has no #endif"),
        ("nop\n.incbin \"x\"", 2, "directive .incbin"),
        ("nop\n.org 64", 2, "directive .org"),
        ("nop\n/* open", 2, "never closed"),
        ("nop\n.word 0xe2800001\nnop", 2, "data that would run as code"),
        ("cmp r0, r0\nbne 1f\n.word 0xe2800001\n1: nop", 3, "data that would run as code"),
        ("b 1f\nlable r0\n1:", 2, "unknown instruction"),
        ("b 1f\n.word nowhere + elsewhere * nothing\n1:", 2, "undefined symbol"),
        ("nop\n.pushsection .text.cold\nnop\n.popsection", 3, "another section"),
        (".syntax divided\n.thumb\nadd r1, r2", 3, "divided syntax"),
        (".rept 1 << 40\n.endr", 1, "limit of 1000000 lines"),
        (".macro m\nm\n.endm\nm", 2, "limit of 100 levels"),
        (".macro m a\nm \\a\\a\\a\\a\\a\\a\\a\\a\n.endm\nm x", 2, "limit of 32 MB"),
    ] {
        let asm = format!("{asm}\nadd r0, r0, r0\nbx lr");
        let why = obstacle("neon", &asm);
        assert!(why.text.contains(said) && why.asm_line == Some(line), "{asm}\n{why}");
        let beside_ir = case("neon", TWICE, &asm);
        assert_ne!(beside_ir.check(&CheckOptions::default()).verdict, Verdict::Match, "{asm}");
        let run = beside_ir.debug(&beside_ir.start(Default::default()));
        assert!(!run.is_ok_and(|mut run| go(&mut run, Command::Run).agrees == Some(true)), "{asm}");
    }
    assert!(obstacle("gfx900", "s_nop 0\n.long 0x7e000280\ns_endpgm").text.contains("data that would run"));
}

const NESTED: &str = "\
.macro twice reg
  add \\reg, \\reg, \\reg
.endm
.macro four reg
  twice \\reg
  twice \\reg
.endm
  nop
  four r0
  twice r1
";

#[test]
fn a_step_is_on_the_line_of_the_body_and_names_its_calls() {
    let mut debugger = debug(&case("neon", "", NESTED), &[]);
    let now = go(&mut debugger, Command::Seek(2));
    let (last, next) = (now.picture.unwrap().expansion.unwrap(), now.next_expansion.unwrap());
    assert_eq!((now.next_asm_line, next.instruction.as_str()), (Some(2), "add r0, r0, r0"));
    let calls = [last, next].map(|it| Vec::from_iter(it.calls.into_iter().map(|call| (call.text, call.asm_line))));
    let call = |text: &str, line| (text.to_owned(), Some(line));
    assert_eq!(calls, [[call("four r0", 9), call("twice r0", 5)], [call("four r0", 9), call("twice r0", 6)]]);

    let wrong = case("neon", TWICE, &format!("{NESTED}bx lr")).check(&CheckOptions::default());
    assert_eq!((wrong.verdict, wrong.explanation.unwrap().asm_line), (Verdict::Mismatch, Some(2)));
    assert!(wrong.message.unwrap().text.contains("from `four r0` at line 9"));
}

#[test]
fn a_breakpoint_stops_each_expansion_of_a_body_and_the_start_of_a_call() {
    for (line, expected) in [(1, &[1, 2, 3][..]), (2, &[1, 2, 3]), (6, &[2]), (9, &[1]), (10, &[3])] {
        let mut debugger = debug(&case("neon", "", NESTED), &[]);
        go(&mut debugger, Command::Breakpoints(vec![line]));
        let stops = std::iter::repeat_with(|| go(&mut debugger, Command::Run));
        let steps: Vec<_> = stops.take_while(|now| now.status == Status::Paused).map(|now| now.step).collect();
        assert_eq!(steps, expected, "line {line}");
    }
}

#[test]
fn a_function_that_an_included_macro_defines_is_listed_and_runs() {
    let header = "#define PREFIX lib_\n.macro function name\n.type PREFIX\\name, %function\nPREFIX\\name:\n.endm";
    let includes = Includes::new(|name, _| Ok((name.to_owned(), header.to_owned()))).define("N=2");
    let text = "#include \"asm.h\"\nfunction one\nmov r0, #1\nbx lr\nfunction two\nmov r0, #N\nbx lr";
    let document = Document::with_includes(text, includes);
    let listed = document.outline().functions.into_iter().map(|it| (it.name, it.first_line, it.last_line));
    assert_eq!(Vec::from_iter(listed), [("lib_one".to_owned(), 2, 4), ("lib_two".to_owned(), 5, 7)]);
    let case = document.case(&CaseSpec::new("lib_two", TargetOption::named("neon").unwrap().choice, AsmSource::Auto));
    assert_eq!(lanes(&go(&mut debug(&case, &[]), Command::Run), "r0"), [2]);
}

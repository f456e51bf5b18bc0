//! Telling C, its kin and inline asm from the texts that can run.

use lanestep_core::clang::{Job, Language, Product, is_harmless};
use lanestep_core::view::DocumentKind;
use lanestep_core::{CheckOptions, Document, TargetOption};

use crate::case;

#[test]
fn each_language_is_recognised_as_people_write_it() {
    let texts = [
        ("int f(int x) { return x; }", Language::C),
        (
            "/* define i32 @f */\n#define TWICE(x) \\\n  ((x) + (x))\nstatic inline\nunsigned f(int x)\n{\n  \
             return 0;\n}",
            Language::C,
        ),
        ("pixel blend(pixel a) {\n  switch (a) {\n  case 1:\treturn 2;\n  }\n}", Language::C),
        ("typedef struct { int x; } point;", Language::C),
        ("#include <arm_neon.h>\nv = vaddq_s32(a, b);", Language::C),
        ("void f(void) { asm volatile(\"dmb\" ::: \"memory\"); }", Language::C),
        ("template <class T> T f(T x) { return x; }", Language::Cxx),
        ("extern \"C\" {\nint f();\n}", Language::Cxx),
        ("kernel void k(global int *p) { *p = 1; }", Language::OpenCl),
        ("__kernel __attribute__((reqd_work_group_size(64, 1, 1)))\nvoid k(__global int *p) {}", Language::OpenCl),
        ("extern \"C\" __global__ void k(int *p) { p[threadIdx.x] = 1; }", Language::Hip),
    ];
    for (text, language) in texts {
        for text in [text.to_owned(), format!("\u{feff}\r\n{}", text.replace('\n', "\r\n").replace(' ', "\t"))] {
            assert_eq!(Language::of(&text), Some(language), "{text}");
            assert_eq!(Document::new(&text).outline().kind, DocumentKind::C, "{text}");
        }
    }
}

#[test]
fn asm_and_ir_that_look_a_little_like_c_are_not() {
    let texts = [
        "; int f(int x) { return x; }\ndefine i32 @f(i32 %x) {\n  ret i32 %x\n}",
        "target triple = \"armv7\" ; void f() {}\n",
        "#include \"asm.S\"\n/* void f(int *p) { */\nfunction f, export=1\n  push {r4, lr}\nendfunc",
        "#include <asmdefs.h>\nENTRY (copy)\n  push {r4}\nEND (copy)",
        "push {r4, lr}; pop {r4, pc}",
        "__aeabi_copy:\n  vld1.8 {d0}, [r0]",
        "@ int f(void) {\nmov r0, #1 ; one",
        "v_mov_b32 v0, 0 ; int f() {",
        "int twice(int x) {\n   0:\te0800000 \tadd\tr0, r0, r0\n}\n   4:\te12fff1e \tbx\tlr",
        "short PROC\n  PUSH {r4}\n  ENDP",
    ];
    for text in texts {
        assert_eq!(Language::of(text), None, "{text}");
    }
}

#[test]
fn every_preset_has_a_command_that_a_server_accepts() {
    for preset in TargetOption::presets() {
        let job = Job::new("int x;", Language::C, &preset.llc_args.join(" ")).unwrap();
        assert!(job.arguments(Product::Ir).iter().all(|argument| is_harmless(argument)), "{}", job.command());
    }
    for argument in ["-include", "@flags", "-Xclang", "-fplugin=x.so", "-o", "--target=../x", "-I/", "--config=x"] {
        assert!(!is_harmless(argument), "{argument}");
    }
    assert!(Job::new("", Language::Hip, "-mtriple=armv7a").unwrap_err().text.contains("needs a GPU"));
}

#[test]
fn inline_asm_is_named_and_never_taken_for_x86() {
    let statement = "__asm__ __volatile__(\n  \"mov r3, #1\\n\\t\"\n  \"vsub.i16 %q[d], %q1, %q2\\n\"\n  \
        : [d] \"=w\"(d) : \"w\"(a));";
    let message = Document::new(statement).outline().messages.remove(0);
    assert!(message.text.starts_with("this is inline asm") && message.line == Some(3), "{message:?}");
    let reason = |asm| case("neon", "define void @f() {\n  ret void\n}", asm).check(&CheckOptions::default()).reason;
    assert!(reason("add %0, %1, %2").starts_with("this is inline asm"));
    assert!(reason("addq %r8, %r9").starts_with("this is x86"));
}

#[test]
fn inline_asm_that_names_its_registers_is_read() {
    let strings = "asm volatile(\n  \"mov r0, #6\\n\\t\" // six\n  \"add r0, \"\n  \"r0, #1\\n\"\n  ::: \"r0\");";
    let asm = Document::new(strings).case(&lanestep_core::CaseSpec::new(
        "",
        TargetOption::named("neon").unwrap().choice,
        Default::default(),
    ));
    let end = crate::go(&mut crate::debug(&asm, &[]), lanestep_core::Command::Run);
    assert_eq!(crate::lanes(&end, "r0"), [7]);
}

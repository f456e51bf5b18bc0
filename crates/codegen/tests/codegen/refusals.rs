//! What the compiler cannot handle, it names.

use crate::*;

fn body(text: &str) -> String {
    format!("define void @f(ptr %p, double %x) {{\n{text}\nret void\n}}")
}

#[test]
fn a_refusal_names_the_construct_and_its_line() {
    for (target, text, construct, line) in [
        (NEON, "call void asm \"nop\", \"\"()", "inline asm", 2),
        (NEON, "%r = fadd fp128 undef, undef", "arithmetic on `fp128`", 2),
        (MVE, "%r = call <4 x i1> @llvm.arm.mve.pred.i2v.v4i1(i32 1)", "llvm.arm.mve.pred.i2v", 2),
        (NEON, "%r = call i32 @llvm.amdgcn.workitem.id.x()", "llvm.amdgcn.workitem.id.x", 2),
        (NEON, "%r = call i8 @llvm.smax.i32(i32 1, float 2.0)", "llvm.smax", 2),
        (NEON, "indirectbr ptr %p, [label %next]\nnext:", "the indirectbr instruction", 2),
        (ARMV4, "%r = atomicrmw add ptr %p, i32 1 seq_cst", "an atomic of 4 bytes on this target", 2),
        (GFX900, "%r = call double @llvm.sin.f64(double %x)", "llvm.sin.f64 on this target", 2),
        ("-mtriple=armeb-eabi", "", "big-endian ARM", 0),
        ("-mtriple=thumbv6m-none-eabi", "", "Thumb-1", 0),
    ] {
        assert_eq!(try_compile(target, &body(text)), Err(Unsupported { construct: construct.into(), line }));
    }
}

#[test]
fn the_verdict_offers_the_other_sources_of_asm() {
    let document = Document::new(&body("call void asm \"nop\", \"\"()"));
    let case = document.case(&CaseSpec::new("f", TargetChoice::Flags(NEON.into()), AsmSource::Builtin));
    let report = case.check(&CheckOptions::default());
    assert_eq!(report.verdict, Verdict::Unsupported);
    assert_eq!(
        report.message.unwrap().text,
        "the built-in compiler cannot handle inline asm; paste the asm, or get it from real llc"
    );
}

#[test]
fn one_function_does_not_take_the_others_down() {
    let ir = body("call void asm \"nop\", \"\"()") + "\ndefine void @g() {\nret void\n}";
    let compilation = Document::new(&ir).compile(&TargetChoice::Flags(NEON.into())).unwrap();
    assert!(compilation.text.contains("\ng:\n") && !compilation.text.contains("\nf:\n"));
    assert_eq!(compilation.left_out.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["f"]);
}

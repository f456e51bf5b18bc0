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
        (NEON, "%r = call <4 x i1> @llvm.arm.mve.pred.i2v.v4i1(i32 1)", "llvm.arm.mve.pred.i2v", 2),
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

/// The parser does not check an intrinsic's signature.
#[test]
fn an_intrinsic_of_any_signature_is_compiled_or_refused() {
    let names = "abs smin uadd.sat ctlz bswap fshl scmp ushl.sat smul.with.overflow get.active.lane.mask is.constant \
        fabs fma pow copysign canonicalize fmuladd minimum powi ldexp frexp modf sincos is.fpclass fptosi.sat lround \
        convert.to.fp16 convert.from.fp16 expect assume objectsize stepvector test.start.loop.iterations \
        vector.reverse vector.splice vector.insert vector.extract vector.interleave2 vector.deinterleave2 \
        vector.partial.reduce.add \
        vector.reduce.add vector.reduce.smax vector.reduce.fadd vector.reduce.fmin masked.load masked.store \
        masked.gather masked.scatter memcpy memmove memset va_start va_copy stacksave stackrestore ptrmask \
        experimental.constrained.fadd experimental.constrained.fpext experimental.constrained.sitofp \
        experimental.constrained.fptoui arm.neon.vrshifts arm.neon.vqaddu amdgcn.readfirstlane amdgcn.workitem.id.x \
        arm.neon.vhadds arm.neon.vld2 arm.neon.vst2lane arm.neon.vtbl1 arm.mve.add.predicated arm.mve.vctp32 arm.cls \
        arm.mve.pred.v2i arm.mve.addlv arm.qadd amdgcn.ballot amdgcn.icmp amdgcn.readlane amdgcn.rsq.clamp \
        amdgcn.class aarch64.neon.ld2 aarch64.neon.tbl1 aarch64.neon.saddv aarch64.neon.sqadd aarch64.crc32b";
    let types = "i1|i8|i16|i32|i64|i100|half|bfloat|float|double|fp128|ptr|ptr addrspace(3)|{}|{ i32, i1 }|\
        { float, i32 }|[2 x float]|<1 x i64>|<4 x i1>|<4 x i32>|<4 x float>|<4 x ptr>|<3 x i8>|<8 x half>|<2 x i24>";
    let (types, mut rng) = (types.split('|').collect::<Vec<_>>(), lanestep_bits::Rng::new(1));
    for name in names.split_whitespace() {
        for target in [NEON, MVE_FP, A64, GFX900].into_iter().cycle().take(480) {
            let usual = *rng.pick(&types);
            let count = rng.below(5);
            let mut pick = || if rng.one_in(2) { usual } else { *rng.pick(&types) };
            let arguments: Vec<String> = (0..count).map(|at| format!("{} %a{at}", pick())).collect();
            let (result, parameters) = (pick(), arguments.join(", "));
            let arguments = if rng.one_in(2) {
                parameters.replace("i32 %a1", "i32 1").replace("i64 %a2", "i64 -1")
            } else {
                parameters.clone()
            };
            let ir = format!(
                "define {result} @f({parameters}) {{\n%r = call {result} @llvm.{name}({arguments})\nret {result} %r\n}}"
            );
            assert!(std::panic::catch_unwind(|| try_compile(target, &ir)).is_ok(), "{target}: {ir}");
        }
    }
}

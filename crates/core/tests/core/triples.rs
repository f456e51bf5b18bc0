//! Triples and CPUs that llc takes. What each has is from the build attributes that llc 22 prints for it.

use lanestep_core::{CheckOptions, Verdict};

use crate::case;

const SWAP: &str = "define i32 @f(i32 %a) {\n  %r = call i32 @llvm.bswap.i32(i32 %a)\n  ret i32 %r\n}";
const SAME: &str = "define i32 @f(i32 %a) {\n  ret i32 %a\n}";

fn verdict(flags: &str, ir: &str, asm: &str) -> Verdict {
    case(flags, ir, asm).check(&CheckOptions::default()).verdict
}

#[test]
fn a_version_that_llc_does_not_know_brings_nothing_beyond_its_features() {
    for triple in ["thumbv8.1-m.main-none-eabi", "thumbv7e-m-none-eabi", "armv8.2-a-none-eabi", "xscale-none-eabi"] {
        assert_eq!(verdict(&format!("-mtriple={triple}"), SAME, "mov pc, lr"), Verdict::Match, "{triple}");
        assert_eq!(verdict(&format!("-mtriple={triple}"), SWAP, "rev r0, r0\nbx lr"), Verdict::Unsupported, "{triple}");
    }
    assert_eq!(verdict("-mtriple=thumbv8.1-m.main -mattr=+mve", SWAP, "rev r0, r0\nbx lr"), Verdict::Match);
    assert_eq!(verdict("-mtriple=armfoo-none-eabi", SAME, "bx lr"), Verdict::Unsupported);
}

#[test]
fn the_architecture_may_be_anywhere_in_a_triple() {
    assert_eq!(verdict("-mtriple=linux-gnueabihf-armv7", SWAP, "rev r0, r0\nbx lr"), Verdict::Match);
}

#[test]
fn a_real_gpu_that_is_not_modelled_is_no_typo() {
    let reason = |flags: &str| case(flags, SAME, "s_nop 0").check(&CheckOptions::default()).reason;
    assert_eq!(reason("gfx1310"), "the GPU gfx1310 is not modelled");
    assert_eq!(reason("-mtriple=r600 -mcpu=cypress"), "the R600 family of GPUs is not modelled");
    assert_eq!(reason("gfx9000"), "unknown GPU gfx9000");
}

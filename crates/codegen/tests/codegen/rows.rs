//! Intrinsics that a row of the instruction set names. `cargo xtask oracle intrinsic-rows` tries each row alone; here
//! they meet other code.

use crate::*;

fn instructions(target: &str, ir: &str) -> Vec<String> {
    chosen_by(&["intrinsic"], target, ir)
}

#[test]
fn a_predicated_intrinsic_is_a_block_that_keeps_its_inactive_lanes() {
    let ir = "define <8 x i16> @f(<8 x i16> %kept, <8 x i16> %a, <8 x i16> %b, i32 %n) {
      %on = call <8 x i1> @llvm.arm.mve.vctp16(i32 %n)
      %r = call <8 x i16> @llvm.arm.mve.hadd.predicated(<8 x i16> %a, <8 x i16> %b, i32 1, <8 x i1> %on,
         <8 x i16> %kept)
      ret <8 x i16> %r
    }";
    assert_eq!(instructions(MVE, ir), ["vctp.16 r0", "vpst", "vhaddt.u16 q0, q1, q2"]);
    check(MVE, ir);
}

#[test]
fn a_destination_that_is_written_early_differs_from_a_source_that_it_starts_as() {
    let ir = "define <4 x float> @f(<4 x float> %a, <4 x float> %b) {
      %on = fcmp olt <4 x float> %a, %b
      %r = call <4 x float> @llvm.arm.mve.vcmulq.predicated(i32 1, <4 x float> %a, <4 x float> %a,
         <4 x float> %b, <4 x i1> %on)
      ret <4 x float> %r
    }";
    check(MVE_FP, ir);
}

#[test]
fn a_predicate_crosses_a_loop_and_becomes_a_word() {
    let ir = "define i32 @f(<4 x i32> %v, i32 %n) {
    entry:
      %first = call <4 x i1> @llvm.arm.mve.vctp32(i32 %n)
      br label %loop
    loop:
      %i = phi i32 [0, %entry], [%next, %loop]
      %on = phi <4 x i1> [%first, %entry], [%off, %loop]
      %total = phi i32 [0, %entry], [%sum, %loop]
      %sum = call i32 @llvm.arm.mve.vabav.predicated(i32 0, i32 %total, <4 x i32> %v, <4 x i32> splat (i32 3),
         <4 x i1> %on)
      %off = xor <4 x i1> %on, splat (i1 true)
      %next = add i32 %i, 1
      %again = icmp ult i32 %next, 3
      br i1 %again, label %loop, label %done
    done:
      %bits = call i32 @llvm.arm.mve.pred.v2i(<4 x i1> %off)
      %r = xor i32 %sum, %bits
      ret i32 %r
    }";
    check(MVE, ir);
}

#[test]
fn lists_of_registers_survive_spills() {
    let (vector, loads) = ("<8 x i16>", 0..7);
    let triple = format!("{{ {vector}, {vector}, {vector} }}");
    let mut ir = "define void @f(ptr noalias %from, ptr noalias %to) {\n".to_owned();
    for load in loads.clone() {
        ir += &format!("%p{load} = getelementptr [48 x i8], ptr %from, i32 {load}\n");
        ir += &format!("%all{load} = call {triple} @llvm.arm.neon.vld3.v8i16.p0(ptr %p{load}, i32 2)\n");
        ir.extend((0..3).map(|member| format!("%v{load}.{member} = extractvalue {triple} %all{load}, {member}\n")));
    }
    for store in loads {
        let members: String = (0..3).map(|member| format!(", {vector} %v{}.{member}", (store + member) % 7)).collect();
        ir += &format!("%q{store} = getelementptr [48 x i8], ptr %to, i32 {store}\n");
        ir += &format!("call void @llvm.arm.neon.vst3.p0.v8i16(ptr %q{store}{members}, i32 2)\n");
    }
    ir += "ret void\n}";
    assert!(!chosen_by(&["spill"], NEON, &ir).is_empty());
    check(NEON, &ir);
}

#[test]
fn a_difference_that_is_unused_still_sets_the_flags_for_sel() {
    let ir = "define i32 @f(i32 %a, i32 %b) {
      %unused = call i32 @llvm.arm.usub8(i32 %a, i32 %b)
      %r = call i32 @llvm.arm.sel(i32 %a, i32 %b)
      ret i32 %r
    }";
    assert_eq!(mnemonics(&instructions(NEON, ir)), ["usub8", "sel"]);
    check(NEON, ir);
}

#[test]
fn an_instruction_that_the_target_lacks_is_refused() {
    let ir = "define i32 @f(i32 %a) {\n%r = call i32 @llvm.amdgcn.udot4(i32 %a, i32 %a, i32 1, i1 0)\nret i32 %r\n}";
    assert_eq!(try_compile(GFX900, ir), Err(Unsupported { construct: "llvm.amdgcn.udot4".into(), line: 2 }));
    check_on(5, GFX1030, ir);
}

#[test]
fn lanes_meet_in_a_divergent_loop() {
    let ir = "define i64 @f(i32 %a) {
    entry:
      %rounds = and i32 %a, 3
      br label %loop
    loop:
      %i = phi i32 [0, %entry], [%next, %loop]
      %x = phi i32 [%a, %entry], [%moved, %loop]
      %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
      %sum = add i32 %x, %lane
      %moved = call i32 @llvm.amdgcn.update.dpp(i32 %x, i32 %sum, i32 273, i32 15, i32 15, i1 false)
      %negative = icmp slt i32 %moved, 0
      %votes = call i64 @llvm.amdgcn.ballot(i1 %negative)
      %next = add i32 %i, 1
      %again = icmp ule i32 %next, %rounds
      br i1 %again, label %loop, label %done
    done:
      ret i64 %votes
    }";
    GPUS.into_iter().filter(|&gpu| gpu != GFX600).for_each(|gpu| check_on(8, gpu, ir));
    assert_eq!(mnemonics(&chosen_by(&["wait-state"], GFX900, ir)), ["s_nop"]);
}

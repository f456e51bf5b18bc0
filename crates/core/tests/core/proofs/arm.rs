use super::{is_not_proved, is_proved, is_refuted, prove};

/// Sets the flags to `eq` for one value of r0, which no constant gives away.
const RARE: &str = "movw r12, #0x4c95; movt r12, #0x2f6b; mul r12, r0, r12; cmp r12, #113";
const NEXT: &str = "define i32 @f(i32 %x) {\n  %r = add i32 %x, 1\n  ret i32 %r\n}";
const COPY: &str = "define void @f(i32 %x, ptr %to, ptr %from) {
  %v = load i32, ptr %from, align 4
  store i32 %v, ptr %to, align 4
  ret void
}";

#[test]
fn every_part_of_the_convention_holds_on_every_input() {
    let rarely = |fault: &str| format!("{RARE}; {fault}; add r0, r0, #1; bx lr");
    is_proved("neon", NEXT, &rarely("moveq r3, #0"));
    for (fault, reason) in [
        ("addeq r0, r0, #4", "the result differs"),
        ("addeq r7, r7, #1", "callee-saved register changed"),
        ("vmoveq d9, r0, r1", "callee-saved register changed"),
        ("subeq sp, sp, #8", "stack pointer not restored"),
        ("addeq lr, lr, #4", "jump to an address"),
        ("streq r0, [sp, #-4]", "data below the stack pointer"),
        ("streq r0, [sp]", "stor"),
        ("mov r1, #0x400000; vmsreq fpscr, r1", "float mode not restored"),
        ("bne 1f; udf #0; 1:", "a trap that the IR does not have"),
    ] {
        is_refuted("neon", NEXT, &rarely(fault), reason);
    }
    assert!(!prove("neon", NEXT, &rarely("1:; beq 1b")).proved);
}

#[test]
fn every_rule_of_memory_holds_on_every_input() {
    let rarely = |fault: &str| format!("{RARE}; {fault}; ldr r3, [r2]; str r3, [r1]; bx lr");
    is_proved("neon", COPY, &rarely("ldrbeq r3, [r2, #3]"));
    for (fault, reason) in [
        ("ldreq r3, [r2, #4]", "bytes that may not be there"),
        ("ldreq r3, [r2]; streq r3, [r2]", "stor"),
        ("ldr r3, [r2]; strbeq r3, [r1, #4]", "stor"),
        ("streq r0, [r1]", "stor"),
    ] {
        is_refuted("neon", COPY, &rarely(fault), reason);
    }
    let wide = COPY.replace("i32, ptr", "i64, ptr").replace("i32 %v", "i64 %v");
    let with_alignment = format!("{RARE}; bne 1f; vld1.64 {{d0}}, [r2:64]; 1:; vldr d0, [r2]; vstr d0, [r1]; bx lr");
    is_proved("neon", &wide.replace("align 4", "align 8"), &with_alignment);
    is_refuted("neon", &wide, &with_alignment, "misaligned access");
}

#[test]
fn pointers_overlap_unless_an_attribute_says_that_they_do_not() {
    let ir = "define i32 @f(ptr %p, ptr %q) {\n  store i32 7, ptr %p\n  %v = load i32, ptr %q\n  ret i32 %v\n}";
    let (in_order, load_first) = ("mov r2, #7; str r2, [r0]; ldr r0, [r1]", "ldr r1, [r1]; mov r2, #7; str r2, [r0]");
    is_proved("neon", ir, &format!("{in_order}; bx lr"));
    is_refuted("neon", ir, &format!("{load_first}; mov r0, r1; bx lr"), "the result differs");
    is_proved("neon", &ir.replace("ptr %p,", "ptr noalias %p,"), &format!("{load_first}; mov r0, r1; bx lr"));
}

#[test]
fn nothing_that_a_caller_may_vary_is_left_fixed() {
    // The stack is aligned to 8 bytes, and to no more.
    is_proved("neon", NEXT, "and r1, sp, #7; add r0, r0, r1; add r0, r0, #1; bx lr");
    for junk in
        ["and r1, sp, #8", "lsr r1, sp, #31", "lsr r1, lr, #31", "vmrs r1, fpscr; lsr r1, r1, #27", "lsr r1, #31"]
    {
        assert!(!prove("neon", NEXT, &format!("{junk}; add r0, r0, r1; add r0, r0, #1; bx lr")).proved, "{junk}");
    }
    let narrow = "define zeroext i8 @f(i8 %x) {\n  ret i8 %x\n}";
    is_proved("neon", narrow, "uxtb r0, r0; bx lr");
    is_refuted("neon", narrow, "bx lr", "not zero-extended");
    is_proved("neon", &narrow.replace("(i8", "(i8 zeroext"), "bx lr");
}

#[test]
fn the_frame_keeps_what_is_stored_until_it_is_freed() {
    let fifth = "define i32 @f(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e) {\n  ret i32 %e\n}";
    is_proved("neon", fifth, "push {r4, lr}; ldr r4, [sp, #8]; mov r0, r4; pop {r4, pc}");
    is_refuted("neon", fifth, "push {r4, lr}; ldr r4, [sp, #4]; mov r0, r4; pop {r4, pc}", "the result differs");
    let realigned = "push {r4, lr}; mov r4, sp; sub r1, sp, #16; bic r1, r1, #15; mov sp, r1; str r0, [sp, #12]";
    is_proved("neon", NEXT, &format!("{realigned}; ldr r0, [sp, #12]; add r0, #1; mov sp, r4; pop {{r4, pc}}"));
    let too_high = realigned.replace("#12", "#16");
    assert!(
        !prove("neon", NEXT, &format!("{too_high}; ldr r0, [sp, #16]; add r0, #1; mov sp, r4; pop {{r4, pc}}")).proved
    );
    is_refuted("neon", NEXT, "push {r0, r1}; add sp, #8; sub sp, #8; pop {r0, r1}; add r0, #1; bx lr", "differs");
}

#[test]
fn poison_allows_anything_and_undef_only_its_own_bits() {
    let shift = "define i32 @f(i32 %x, i32 %n) {\n  %r = shl i32 %x, %n\n  ret i32 %r\n}";
    is_proved("neon", shift, "lsl r0, r0, r1; cmp r1, #32; movhs r0, r2; bx lr");
    is_refuted("neon", shift, "lsl r0, r0, r1; cmp r1, #31; mvnhs r0, r0; bx lr", "the result differs");
    let half_undef = "define i32 @f(i32 %x) {\n  %r = and i32 undef, 65535\n  ret i32 %r\n}";
    is_proved("neon", half_undef, "uxth r0, r3; bx lr");
    is_refuted("neon", half_undef, "mov r0, r3; bx lr", "the result differs");
    let frozen = "define <2 x i32> @f() {
      %one = freeze i32 undef
      %first = insertelement <2 x i32> poison, i32 %one, i32 0
      %both = insertelement <2 x i32> %first, i32 %one, i32 1
      ret <2 x i32> %both
    }";
    assert!(!prove("neon", frozen, "mov r0, #1; mov r1, #2; vmov d0, r0, r1; bx lr").proved);
}

#[test]
fn float_arithmetic_is_the_same_operation_on_the_same_operands() {
    let ir = "define float @f(float %a, float %b, float %c) {
      %product = fmul float %a, %b
      %r = fsub float %product, %c
      ret float %r
    }";
    is_proved("neon", ir, "vmul.f32 s0, s1, s0; vsub.f32 s0, s0, s2; bx lr");
    is_refuted("neon", ir, "vmul.f32 s0, s1, s0; vsub.f32 s0, s2, s0; bx lr", "the result differs");
    // Fused, and then in the unit that flushes.
    assert!(!prove("neon", ir, "vneg.f32 s2, s2; vfma.f32 s2, s0, s1; vmov.f32 s0, s2; bx lr").proved);
    assert!(!prove("neon", ir, "vmul.f32 s0, s1, s0; vsub.f32 d0, d0, d1; bx lr").proved);
    // A NaN that is only moved keeps its bits.
    let moved = "define float @f(float %a) {\n  ret float %a\n}";
    let quieted = "vcmp.f32 s0, s0; vmrs APSR_nzcv, fpscr; vaddvs.f32 s0, s0, s0; bx lr";
    is_refuted("neon", moved, quieted, "the result differs");
}

const SUM_UP_TO: &str = "define i32 @f(i32 %x) {
entry:
  %n = and i32 %x, 7
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ %x, %entry ], [ %more, %loop ]
  %more = add i32 %sum, %i
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}";

#[test]
fn a_loop_is_proved_only_if_its_count_is_bounded() {
    let asm = "and r1, r0, #7; 1:; add r0, r0, r1; subs r1, r1, #1; bpl 1b; bx lr";
    is_proved("neon", SUM_UP_TO, asm);
    is_refuted("neon", SUM_UP_TO, &format!("{RARE}; eoreq r0, r0, #8; {asm}"), "the result differs");
    let long = SUM_UP_TO.replace("%x, 7", "%x, 255");
    is_not_proved("neon", &long, &asm.replace("#7", "#255"), "a loop may run too long");
}

#[test]
fn a_jump_through_a_table_is_followed_to_each_place() {
    let ir = "define i32 @f(i32 %x) {
      switch i32 %x, label %other [ i32 0, label %zero  i32 1, label %one ]
    zero:
      ret i32 5
    one:
      ret i32 9
    other:
      ret i32 %x
    }";
    let asm = "cmp r0, #1; bxhi lr; adr r1, 3f; ldr pc, [r1, r0, lsl #2]; 3:; .long 1f; .long 2f; \
               1:; mov r0, #5; bx lr; 2:; mov r0, #9; bx lr";
    is_proved("neon", ir, asm);
    is_refuted("neon", ir, &asm.replace(".long 2f", ".long 1f"), "the result differs");
}

#[test]
fn volatile_accesses_keep_their_number_order_and_values() {
    let ir = "define i32 @f(i32 %x, ptr %p) {
      store volatile i32 %x, ptr %p
      %first = load volatile i32, ptr %p
      %second = load volatile i32, ptr %p
      store volatile i32 0, ptr %p
      %r = sub i32 %first, %second
      ret i32 %r
    }";
    let rest = "ldr r2, [r1]; ldr r3, [r1]; mov r0, #0; str r0, [r1]; sub r0, r2, r3; bx lr";
    is_proved("neon", ir, &format!("str r0, [r1]; {rest}"));
    is_refuted("neon", ir, &format!("{RARE}; moveq r0, #0; str r0, [r1]; {rest}"), "a stored value differs");
    for wrong in [rest.replace("r2, r3", "r3, r2"), rest.replace("ldr r3, [r1]", "mov r3, r2")] {
        assert!(!prove("neon", ir, &format!("str r0, [r1]; {wrong}")).proved, "{wrong}");
    }
    assert!(!prove("neon", ir, &format!("strh r0, [r1]; lsr r0, #16; strh r0, [r1, #2]; {rest}")).proved);
}

#[test]
fn predicates_and_intrinsics_are_proved_through_their_instructions() {
    let ir = "define arm_aapcs_vfpcc <4 x i32> @f(<4 x i32> %a, <4 x i32> %b, i32 %n) {
      %on = call <4 x i1> @llvm.arm.mve.vctp32(i32 %n)
      %sum = add <4 x i32> %a, %b
      %r = select <4 x i1> %on, <4 x i32> %sum, <4 x i32> %a
      ret <4 x i32> %r
    }
    declare <4 x i1> @llvm.arm.mve.vctp32(i32)";
    let asm = "vctp.32 r0; vpst; vaddt.i32 q0, q0, q1; bx lr";
    is_proved("mve", ir, asm);
    is_refuted("mve", ir, &format!("{RARE}; it eq; moveq r0, #3; {asm}"), "the result differs");
}

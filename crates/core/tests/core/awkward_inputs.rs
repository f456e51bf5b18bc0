//! Faults that only an awkward input shows.

use crate::telling::{NEON, Subject};

const RESULT: &str = "the result differs";
const STORED: &str = "a stored value differs";

#[test]
fn a_pointer_may_be_null_unless_an_attribute_says_otherwise() {
    let ir = |promise: &str| {
        format!(
            "define i8 @f(ptr {promise} %text) {{
              %none = icmp eq ptr %text, null
              br i1 %none, label %empty, label %read
            read:
              %c = load i8, ptr %text
              ret i8 %c
            empty:
              ret i8 0
            }}"
        )
    };
    let unchecked = "ldrb r0, [r0] | bx lr";
    for promise in ["", "dereferenceable_or_null(1)"] {
        Subject(NEON, &ir(promise)).accepts_builtin().rejects(unchecked, "access through a null pointer");
    }
    Subject(NEON, &ir("nonnull")).accepts(unchecked);
    Subject(NEON, &ir("dereferenceable(1)")).accepts(unchecked);
}

#[test]
fn each_pair_of_pointers_overlaps_at_any_distance_unless_an_attribute_rules_it_out() {
    let ir = |first: &str, third: &str| {
        format!(
            "define i16 @f(ptr {first} %a, ptr %b, ptr {third} %c) {{
              %far = getelementptr i16, ptr %a, i32 1000
              store i16 0, ptr %far
              store i16 0, ptr %c
              %v = load i16, ptr %b
              ret i16 %v
            }}"
        )
    };
    let hoisted = "mov r3, #0 | strh r3, [r2] | add r12, r0, #2000 | ldrh r0, [r1] | strh r3, [r12] | bx lr";
    Subject(NEON, &ir("", "noalias")).accepts_builtin().rejects(hoisted, RESULT);
    Subject(NEON, &ir("noalias", "")).accepts(hoisted);
}

#[test]
fn a_global_may_be_pointed_at_and_need_not_hold_its_initializer() {
    let ir = "@total = global i32 0
        define i32 @f(ptr %p) {
          %a = load i32, ptr %p
          store i32 9, ptr @total
          %b = load i32, ptr %p
          %d = sub i32 %b, %a
          ret i32 %d
        }";
    Subject(NEON, ir)
        .accepts_builtin()
        .rejects("ldr r1, =total | mov r2, #9 | str r2, [r1] | mov r0, #0 | bx lr", RESULT);
    let ir =
        |kind: &str| format!("@limit = {kind} i32 12\ndefine i32 @f() {{\n %v = load i32, ptr @limit\n ret i32 %v\n}}");
    let folded = "mov r0, #12 | bx lr";
    Subject(NEON, &ir("global")).accepts_builtin().rejects(folded, RESULT);
    Subject(NEON, &ir("constant")).accepts(folded);
    Subject(NEON, &ir("internal global")).accepts(folded);
    let setter = "\ndefine void @set() {\n store i32 1, ptr @limit\n ret void\n}";
    Subject(NEON, &(ir("internal global") + setter)).rejects(folded, RESULT);
}

#[test]
fn buffers_lie_across_the_sign_bit_and_across_four_gigabytes() {
    let ir = "define ptr @f(ptr %p, ptr %q) {\n %c = icmp ugt ptr %p, %q
        %m = select i1 %c, ptr %p, ptr %q\n ret ptr %m\n}";
    Subject(NEON, ir).accepts("cmp r0, r1 | movls r0, r1 | bx lr").rejects("cmp r0, r1 | movle r0, r1 | bx lr", RESULT);
    let ir = "define void @f(ptr addrspace(1) %p) {
          %q = getelementptr i8, ptr addrspace(1) %p, i64 24
          store i8 0, ptr addrspace(1) %q
          ret void
        }";
    let store = "v_mov_b32 v2, 0 | global_store_byte v[0:1], v2, off | s_waitcnt vmcnt(0) | s_setpc_b64 s[30:31]";
    Subject("gfx900", ir)
        .accepts(&format!("v_add_co_u32 v0, vcc, 24, v0 | v_addc_co_u32 v1, vcc, 0, v1, vcc | {store}"))
        .rejects(&format!("v_add_u32 v0, 24, v0 | {store}"), "the asm stores where the IR does not");
}

#[test]
fn junk_is_sometimes_zero_or_all_ones() {
    let subject = Subject(NEON, "define i32 @f(i32 %x) {\n ret i32 %x\n}");
    subject.rejects("cmp r2, #0 | moveq r0, #1 | bx lr", RESULT).rejects("cmn r2, #1 | moveq r0, #1 | bx lr", RESULT);
}

#[test]
fn a_loop_sometimes_runs_long() {
    let ir = "define i32 @f(ptr %p, i32 %n) {
        entry:
          br label %loop
        loop:
          %i = phi i32 [ 0, %entry ], [ %next, %loop ]
          %at = getelementptr i8, ptr %p, i32 %i
          store i8 0, ptr %at
          %next = add i32 %i, 1
          %more = icmp ult i32 %next, %n
          br i1 %more, label %loop, label %done
        done:
          ret i32 %next
        }";
    let counting = |end: &str| {
        format!(
            "mov r2, #0 | mov r3, #0 | 1: strb r3, [r0, r2] | add r2, r2, #1 | cmp r2, r1 | \
            blo 1b | {end} r0, r2 | bx lr"
        )
    };
    Subject(NEON, ir).accepts(&counting("mov")).rejects(&counting("uxtb"), RESULT).rejects(&counting("uxth"), RESULT);
}

#[test]
fn workgroups_are_sometimes_large_square_or_far_along_the_grid() {
    let ir = |id: &str| {
        format!(
            "define amdgpu_kernel void @f(ptr addrspace(1) %out) {{
              %id = call i32 @llvm.amdgcn.{id}()
              %bytes = shl i32 %id, 2
              %offset = zext i32 %bytes to i64
              %at = getelementptr i8, ptr addrspace(1) %out, i64 %offset
              store i32 %id, ptr addrspace(1) %at
              ret void
            }}"
        )
    };
    let kernel = |id: &str| {
        let store = "v_lshlrev_b32 v1, 2, v0 | s_wait_kmcnt 0 | global_store_b32 v1, v0, s[0:1] | s_endpgm";
        let ids = ".amdhsa_system_vgpr_workitem_id 2 | .amdhsa_user_sgpr_kernarg_segment_ptr 1";
        let descriptor = format!(".amdhsa_kernel f | {ids} | .amdhsa_next_free_vgpr 2 | .amdhsa_next_free_sgpr 2");
        format!("f: s_load_b64 s[0:1], s[0:1], 0 | {id} | {store} | {descriptor} | .end_amdhsa_kernel")
    };
    let stray = "the asm stores where the IR does not";
    Subject("gfx1200", &ir("workitem.id.x"))
        .accepts(&kernel("v_and_b32 v0, 0x3ff, v0"))
        .rejects(&kernel("v_and_b32 v0, 0x1ff, v0"), STORED)
        .rejects(&kernel("s_nop 0"), stray);
    Subject("gfx1200", &ir("workgroup.id.x"))
        .accepts(&kernel("v_mov_b32 v0, ttmp9"))
        .rejects(&kernel("v_and_b32_e64 v0, 0xffff, ttmp9"), stray);
}

#[test]
fn inputs_are_found_that_satisfy_the_assumptions() {
    let ir = "define i32 @f(i32 %rows, i32 %step) {
          %a = icmp eq i32 %rows, 375
          %low = and i32 %step, 63
          %b = icmp eq i32 %low, 21
          %both = and i1 %a, %b
          call void @llvm.assume(i1 %both)
          %r = add i32 %rows, %low
          ret i32 %r
        }";
    Subject(NEON, ir).accepts("mov r0, #396 | bx lr").rejects("add r0, r0, r1 | bx lr", RESULT);
    let ir = "define i64 @f(ptr %p) {
          call void @llvm.assume(i1 true) [ \"align\"(ptr %p, i32 8) ]
          %v = load i64, ptr %p, align 1
          ret i64 %v
        }";
    Subject(NEON, ir).accepts("ldrd r0, r1, [r0] | bx lr");
}

#[test]
fn a_frozen_value_is_the_same_for_all_its_uses() {
    let ir = "define i32 @f(i32 %x, i32 %n, ptr %out) {
          %shifted = shl i32 %x, %n
          %fixed = freeze i32 %shifted
          %more = add i32 %fixed, 1
          store i32 %more, ptr %out
          ret i32 %fixed
        }";
    let with = |result: &str| format!("lsl r3, r0, r1 | add r12, r3, #1 | str r12, [r2] | {result} | bx lr");
    Subject(NEON, ir).accepts(&with("mov r0, r3")).rejects(&with("and r1, r1, #31 | lsl r0, r0, r1"), STORED);
}

#[test]
fn a_frozen_condition_goes_one_way_for_all_its_uses() {
    let ir = "define i32 @f(i32 %x, ptr %out) {
          %y = add nsw i32 %x, 1
          %c = icmp sgt i32 %y, %x
          %fixed = freeze i1 %c
          %a = select i1 %fixed, i32 1, i32 2
          store i32 %a, ptr %out
          %b = select i1 %fixed, i32 3, i32 4
          ret i32 %b
        }";
    let with = |end: &str| format!("mov r2, #1 | str r2, [r1] | adds r0, r0, #1 | mov r0, #3 | {end}");
    Subject(NEON, ir).accepts(&with("bx lr")).rejects(&with("movvs r0, #4 | bx lr"), STORED);
}

#[test]
fn a_loop_between_two_pointers_sometimes_runs_long() {
    let ir = "define i32 @f(ptr %begin, ptr %end) {
        entry:
          br label %loop
        loop:
          %p = phi ptr [ %begin, %entry ], [ %next, %loop ]
          %n = phi i32 [ 0, %entry ], [ %more, %loop ]
          %more = add i32 %n, 1
          %next = getelementptr i32, ptr %p, i32 1
          %v = load volatile i32, ptr %p
          %last = icmp eq ptr %next, %end
          br i1 %last, label %done, label %loop
        done:
          ret i32 %more
        }";
    let counting = |end: &str| {
        format!("mov r2, #0 | 1: ldr r3, [r0], #4 | add r2, r2, #1 | cmp r0, r1 | bne 1b | {end} r0, r2 | bx lr")
    };
    Subject(NEON, ir).accepts(&counting("mov")).rejects(&counting("uxtb"), RESULT);
}

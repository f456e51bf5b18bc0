//! What a callee can see, and what it may do.

use crate::telling::{M4, NEON, Subject};

const RESULT: &str = "the result differs";
const SHOWN: &str = "memory differs at a call";
const WRONG_SIDE: &str = "a store on the wrong side of a call";

#[test]
fn stores_stay_on_their_side_of_a_call() {
    let ir = "declare void @flush()
        define void @f(ptr %p) {
          store i32 3, ptr %p
          call void @flush()
          %q = getelementptr i32, ptr %p, i32 1
          store i32 4, ptr %q
          ret void
        }";
    let around = |before: &str, after: &str| {
        format!(
            "push {{r4-r6, lr}} | mov r4, r0 | mov r5, #3 | mov r6, #4 | {before} | bl flush | \
            {after} | pop {{r4-r6, pc}}"
        )
    };
    Subject(NEON, ir)
        .accepts(&around("str r5, [r4]", "str r6, [r4, #4]"))
        .rejects(&around("nop", "stm r4, {r5, r6}"), SHOWN)
        .rejects(&around("stm r4, {r5, r6}", "str r6, [r4, #4]"), WRONG_SIDE)
        .rejects(&around("str r5, [r4]", "stm r4, {r5, r6}"), WRONG_SIDE);
}

#[test]
fn a_callee_overwrites_what_its_attributes_let_it() {
    let ir = |pointer: &str, callee: &str| {
        format!(
            "declare void @tick() {callee}
            define i32 @f(ptr {pointer} %p) {{
              %a = load i32, ptr %p
              call void @tick()
              %b = load i32, ptr %p
              %d = sub i32 %b, %a
              ret i32 %d
            }}"
        )
    };
    let keeps = "push {r4, lr} | bl tick | mov r0, #0 | pop {r4, pc}";
    Subject(NEON, &ir("", "")).accepts_builtin().rejects(keeps, RESULT);
    for (pointer, callee) in
        [("noalias", ""), ("", "memory(read)"), ("", "memory(argmem: readwrite)"), ("", "readonly")]
    {
        Subject(NEON, &ir(pointer, callee)).accepts(keeps).accepts_builtin();
    }
}

#[test]
fn a_callee_returns_edge_values_within_its_attributes() {
    let ir = |promise: &str| {
        format!(
            "declare {promise} ptr @look()\ndefine i1 @f() {{\n %p = call ptr @look()
            %c = icmp eq ptr %p, null\n ret i1 %c\n}}"
        )
    };
    let never_null = "push {r4, lr} | bl look | mov r0, #0 | pop {r4, pc}";
    Subject(NEON, &ir("")).accepts_builtin().rejects(never_null, RESULT);
    Subject(NEON, &ir("nonnull")).accepts(never_null);
    let ir = "declare i32 @next()
        define i32 @f() {
          %v = call i32 @next()
          %c = icmp eq i32 %v, 4711
          %r = select i1 %c, i32 0, i32 %v
          ret i32 %r
        }";
    Subject(NEON, ir).accepts_builtin().rejects("b next", RESULT);
    let ir = "declare range(i32 0, 8) i32 @die()\ndefine i32 @f() {\n %v = call i32 @die()
        %r = and i32 %v, 7\n ret i32 %r\n}";
    Subject(NEON, ir).accepts("b die");
}

#[test]
fn an_alloca_that_escapes_is_aligned_whole_and_filled() {
    let ir = "declare void @show(ptr, ptr)
        define void @f(i32 %x) {
          %a = alloca [4 x i32], align 8
          %b = alloca i32
          store i32 %x, ptr %b
          call void @show(ptr %a, ptr %b)
          ret void
        }";
    let frame = |size: u32, a: u32, b: u32, fill: &str| {
        let call = format!("add r0, sp, #{a} | add r1, sp, #{b} | bl show");
        format!("push {{r4, lr}} | sub sp, sp, #{size} | {fill} | {call} | add sp, sp, #{size} | pop {{r4, pc}}")
    };
    Subject(NEON, ir)
        .accepts_builtin()
        .accepts(&frame(24, 8, 0, "str r0, [sp]"))
        .rejects(&frame(24, 8, 0, "nop"), SHOWN)
        .rejects(&frame(24, 4, 0, "str r0, [sp]"), "an alloca is misaligned")
        .rejects(&frame(24, 0, 12, "str r0, [sp, #12]"), "two allocas overlap")
        .rejects(&frame(8, 8, 0, "str r0, [sp]"), "an alloca is too small")
        .rejects(&frame(24, 400, 0, "str r0, [sp]"), "an alloca is outside the frame");
    let ir = ir.replace("align 8", "align 8, addrspace(5)").replace("alloca i32", "alloca i32, addrspace(5)");
    Subject("gfx900", &ir.replace("ptr", "ptr addrspace(5)")).accepts_builtin();
}

#[test]
fn a_callee_fills_an_alloca_that_it_is_given() {
    let ir = "declare void @get(ptr)
        define i32 @f() {
          %a = alloca i32
          store i32 0, ptr %a
          call void @get(ptr %a)
          %v = load i32, ptr %a
          ret i32 %v
        }";
    let ending =
        |end: &str| format!("mov r0, #0 | push {{r0, lr}} | mov r0, sp | bl get | pop {{r0, lr}} | {end} | bx lr");
    Subject(NEON, ir).accepts(&ending("nop")).rejects(&ending("mov r0, #0"), RESULT);
}

#[test]
fn allocas_whose_lifetimes_are_apart_may_share_a_slot() {
    let ir = "declare void @use(ptr)
        define void @f() {
          %a = alloca i64
          %b = alloca i64
          call void @llvm.lifetime.start.p0(ptr %a)
          call void @use(ptr %a)
          call void @llvm.lifetime.end.p0(ptr %a)
          call void @llvm.lifetime.start.p0(ptr %b)
          call void @use(ptr %b)
          ret void
        }";
    let shared = "push {r0-r2, lr} | mov r0, sp | bl use | mov r0, sp | bl use | pop {r0-r2, pc}";
    Subject(NEON, ir).accepts(shared);
    Subject(NEON, &ir.replace("call void @llvm.lifetime.end.p0(ptr %a)", "")).rejects(shared, "two allocas overlap");
}

#[test]
fn a_callee_gets_extended_arguments_and_an_aligned_stack_and_owns_its_stack_arguments() {
    let ir = "declare void @put(i16 signext)\ndefine void @f(i16 %x) {\n call void @put(i16 signext %x)\n ret void\n}";
    Subject(NEON, ir)
        .accepts("sxth r0, r0 | b put")
        .rejects("uxth r0, r0 | b put", "an argument is not extended")
        .rejects("push {lr} | sxth r0, r0 | bl put | pop {pc}", "stack misaligned at a call");
    let ir = "declare void @five([4 x i32], i32)
        define i32 @f([4 x i32] %a, i32 %x) {
          call void @five([4 x i32] %a, i32 %x)
          ret i32 %x
        }";
    let from =
        |slot: u32| format!("ldr r12, [sp] | push {{r12, lr}} | bl five | ldr r0, [sp, #{slot}] | pop {{r12, pc}}");
    Subject(NEON, ir).accepts(&from(8)).rejects(&from(0), RESULT);
}

#[test]
fn a_gpu_callee_gets_its_work_item_ids() {
    let ir = "declare void @g()\ndefine void @f() {\n tail call void @g()\n ret void\n}";
    let call = "s_getpc_b64 s[16:17] | s_add_u32 s16, s16, g@rel32@lo+4 | \
        s_addc_u32 s17, s17, g@rel32@hi+12 | s_setpc_b64 s[16:17]";
    let subject = Subject("gfx900", ir);
    subject.accepts(call);
    for spoiling in ["v_mov_b32 v31, 0", "s_mov_b32 s13, 0", "s_mov_b32 s8, 0"] {
        subject.rejects(&format!("{spoiling} | {call}"), "a callee's implicit input is wrong");
    }
}

#[test]
fn a_path_that_traps_or_aborts_is_compared() {
    let ir = |stop: &str| {
        format!(
            "declare void @die(i32)
            define i32 @f(i32 %x) {{
              %bad = icmp ugt i32 %x, 99
              br i1 %bad, label %stop, label %go
            stop:
              {stop}
              unreachable
            go:
              ret i32 %x
            }}"
        )
    };
    let guarded = |bound: u32, stop: &str| format!("cmp r0, #{bound} | bxls lr | {stop}");
    Subject(NEON, &ir("call void @llvm.trap()"))
        .accepts(&guarded(99, "udf #254"))
        .accepts_builtin()
        .rejects(&guarded(100, "udf #254"), "a trap is missing")
        .rejects(&guarded(98, "udf #254"), "a trap that the IR does not have");
    Subject(NEON, &ir("call void @die(i32 7)"))
        .accepts(&guarded(99, "mov r0, #7 | bl die"))
        .rejects(&guarded(99, "mov r0, #8 | bl die"), "a call's argument differs")
        .rejects("bx lr", "the calls differ");
    let gpu = "v_cmp_lt_u32 vcc, 99, v0 | s_cbranch_vccz 1f | s_endpgm | 1: s_setpc_b64 s[30:31]";
    Subject("-mtriple=amdgcn -mcpu=gfx900", &ir("call void @llvm.trap()"))
        .accepts(gpu)
        .rejects("s_setpc_b64 s[30:31]", "a trap is missing");
}

#[test]
fn only_a_call_that_writes_nothing_may_be_dropped_or_merged() {
    let ir = |attributes: &str| {
        format!(
            "declare i32 @h(i32) {attributes}
            define i32 @f(i32 %x) {{
              %unused = call i32 @h(i32 987654)
              %a = call i32 @h(i32 %x)
              %b = call i32 @h(i32 %x)
              %s = add i32 %a, %b
              ret i32 %s
            }}"
        )
    };
    let once = "push {r4, lr} | bl h | add r0, r0, r0 | pop {r4, pc}";
    Subject(NEON, &ir("memory(none) nounwind willreturn")).accepts(once).accepts_builtin();
    Subject(NEON, &ir("memory(read) nounwind willreturn")).accepts(once).accepts_builtin();
    Subject(NEON, &ir("nounwind willreturn")).rejects(once, "a call's argument differs");
    Subject(NEON, &ir("memory(none)")).rejects(once, "the calls differ");
}

#[test]
fn a_body_may_be_inlined_unless_the_linker_can_replace_it() {
    let ir = |linkage: &str| {
        format!(
            "define {linkage} i32 @size() {{\n ret i32 8\n}}\ndefine i32 @f() {{
            %n = call i32 @size()\n ret i32 %n\n}}"
        )
    };
    for linkage in ["internal", "linkonce_odr", ""] {
        Subject(NEON, &ir(linkage)).accepts("mov r0, #8 | bx lr").rejects("mov r0, #9 | bx lr", RESULT);
    }
    Subject(NEON, &ir("weak")).accepts_builtin().rejects("mov r0, #8 | bx lr", "the calls differ");
}

#[test]
fn each_call_of_a_variadic_function_has_its_own_arguments() {
    let ir = "declare void @note(i32, ...)
        define void @f(i32 %x) {
          call void (i32, ...) @note(i32 0)
          call void (i32, ...) @note(i32 1, i32 %x)
          ret void
        }";
    let second = |value: &str| {
        format!(
            "push {{r4, lr}} | mov r4, r0 | mov r0, #0 | bl note | mov r0, #1 | mov r1, {value} | \
            bl note | pop {{r4, pc}}"
        )
    };
    Subject(NEON, ir).accepts(&second("r4")).rejects(&second("#0"), "a call's argument differs");
}

#[test]
fn rarer_conventions_are_those_of_llc() {
    let ir = "define i32 @f(ptr nest %chain, i32 %x) {\n ret i32 %x\n}";
    Subject(NEON, ir).accepts("mov r0, r1 | bx lr");
    Subject("-mtriple=armv7a-none-eabi", ir).accepts("bx lr");
    let ir = "define tailcc i32 @f([4 x i32] %a, i32 %x) {\n ret i32 %x\n}";
    Subject(NEON, ir).accepts("ldr r0, [sp], #8 | bx lr").rejects("ldr r0, [sp] | bx lr", "stack pointer not restored");
    let ir = "define void @f(ptr swifterror %error, ptr %value) {\n store ptr %value, ptr %error\n ret void\n}";
    Subject(NEON, ir).accepts("mov r8, r0 | bx lr").rejects("bx lr", "a stored value differs");
    let ir = "declare void @may_fail(ptr swifterror)
        define ptr @f() {
          %slot = alloca swifterror ptr
          store ptr null, ptr %slot
          call void @may_fail(ptr swifterror %slot)
          %error = load ptr, ptr %slot
          ret ptr %error
        }";
    let given = |value: u32| format!("push {{r8, lr}} | mov r8, #{value} | bl may_fail | mov r0, r8 | pop {{r8, pc}}");
    Subject(NEON, ir).accepts(&given(0)).rejects(&given(1), "a call's argument differs");
    let ir = "declare arm_aapcs_vfpcc float @cosf(float)
        define arm_aapcs_vfpcc float @f(float %x) {
          %y = call arm_aapcs_vfpcc float @cosf(float %x)
          ret float %y
        }";
    Subject(&M4.replace("eabihf", "eabi"), ir).accepts("b cosf");
}

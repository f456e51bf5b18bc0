//! What a device or another thread can see: volatile and atomic accesses, and fences.

use crate::telling::{M0, M4, NEON, Subject, V8};

const NO_BARRIER: &str = "a barrier is missing";
const DIVISIBLE: &str = "an atomic access is not indivisible";
const MOVED: &str = "an access is moved across an atomic or a fence";

#[test]
fn volatile_accesses_keep_their_number_size_value_and_order() {
    let ir = "define void @f(ptr %port, i16 %x) {
          %data = getelementptr i8, ptr %port, i32 4
          store volatile i16 %x, ptr %data
          store volatile i16 0, ptr %data
          %status = load volatile i32, ptr %port
          ret void
        }";
    let with = |body: &str| format!("movs r2, #0 | {body} | bx lr");
    Subject(M4, ir)
        .accepts_builtin()
        .accepts(&with("strh r1, [r0, #4] | strh r2, [r0, #4] | ldr r3, [r0]"))
        .rejects(&with("strh r1, [r0, #4] | strh r2, [r0, #4]"), "a volatile access is missing")
        .rejects(&with("strh r2, [r0, #4] | strh r2, [r0, #4] | ldr r3, [r0]"), "a stored value differs")
        .rejects(&with("ldr r3, [r0] | strh r1, [r0, #4] | strh r2, [r0, #4]"), "volatile accesses are out of order")
        .rejects(&with("strh r1, [r0, #4] | strh r2, [r0, #4] | ldrb r3, [r0]"), "a volatile access has another size")
        .rejects(
            &with("strh r1, [r0, #4] | strh r2, [r0, #4] | ldr r3, [r0] | ldr r3, [r0]"),
            "an extra access to volatile memory",
        );
    Subject("gfx900", ir).accepts_builtin();
}

#[test]
fn a_volatile_access_that_no_instruction_makes_may_be_split_in_any_order() {
    let ir = "define i64 @f(ptr %p) {\n %v = load volatile i64, ptr %p\n ret i64 %v\n}";
    let halves = "ldr r1, [r0, #4] | ldr r0, [r0] | bx lr";
    Subject(M0, ir).accepts(halves);
    Subject(M4, ir)
        .accepts("ldrd r0, r1, [r0] | bx lr")
        .accepts_builtin()
        .rejects(halves, "a volatile access has another size");
}

#[test]
fn a_polled_value_changes_between_loads() {
    let ir = |load: &str| {
        format!(
            "define void @f(ptr %flag) {{
              br label %wait
            wait:
              %v = {load}
              %clear = icmp eq i32 %v, 0
              br i1 %clear, label %wait, label %done
            done:
              ret void
            }}"
        )
    };
    for load in ["load volatile i32, ptr %flag", "load atomic i32, ptr %flag monotonic, align 4"] {
        Subject(NEON, &ir(load))
            .accepts("1: ldr r1, [r0] | cmp r1, #0 | beq 1b | bx lr")
            .rejects("ldr r1, [r0] | 1: cmp r1, #0 | beq 1b | bx lr", "the asm does not end");
    }
}

#[test]
fn a_register_that_was_stored_to_changes_too() {
    let ir = "define void @f(ptr %control) {
          store volatile i8 1, ptr %control
          br label %wait
        wait:
          %v = load volatile i8, ptr %control
          %busy = trunc i8 %v to i1
          br i1 %busy, label %wait, label %done
        done:
          ret void
        }";
    let waiting =
        |mask: u32| format!("mov r1, #1 | strb r1, [r0] | 1: ldrb r1, [r0] | tst r1, #{mask} | bne 1b | bx lr");
    Subject(NEON, ir).accepts(&waiting(1)).accepts_builtin();
    assert_eq!(Subject(NEON, ir).report(&waiting(3)).verdict, lanestep_core::Verdict::Mismatch);
}

#[test]
fn a_volatile_access_to_an_alloca_must_be_made() {
    let ir = "define i32 @f(i32 %x) {\n %a = alloca i32\n store volatile i32 %x, ptr %a\n ret i32 %x\n}";
    Subject(NEON, ir).accepts("push {r0} | add sp, sp, #4 | bx lr").rejects("bx lr", "a volatile access is missing");
}

#[test]
fn an_atomic_update_is_indivisible_and_never_lost() {
    let ir = "define void @f(ptr %p, i32 %x) {\n %old = atomicrmw xor ptr %p, i32 %x monotonic\n ret void\n}";
    let exclusive = "1: ldrex r2, [r0] | eor r2, r2, r1 | strex r3, r2, [r0]";
    Subject(NEON, ir)
        .accepts_builtin()
        .accepts(&format!("{exclusive} | cmp r3, #0 | bne 1b | bx lr"))
        .accepts("b __sync_fetch_and_xor_4")
        .rejects("ldr r2, [r0] | eor r2, r2, r1 | str r2, [r0] | bx lr", DIVISIBLE)
        .rejects(&format!("{exclusive} | bx lr"), "a stored value differs");
    let (load, store) =
        ("global_load_dword v3, v[0:1], off glc | s_waitcnt vmcnt(0)", "global_store_dword v[0:1], v3, off");
    let end = "s_waitcnt vmcnt(0) | s_setpc_b64 s[30:31]";
    Subject("gfx900", &ir.replace("ptr %p", "ptr addrspace(1) %p"))
        .accepts(&format!("global_atomic_xor v[0:1], v2, off | {end}"))
        .rejects(&format!("{load} | v_xor_b32 v3, v3, v2 | {store} | {end}"), DIVISIBLE);
}

#[test]
fn a_wide_atomic_load_does_not_tear() {
    let ir = "define i64 @f(ptr %p) {\n %v = load atomic i64, ptr %p unordered, align 8\n ret i64 %v\n}";
    Subject(NEON, ir)
        .accepts("ldrexd r0, r1, [r0] | clrex | bx lr")
        .accepts_builtin()
        .rejects("ldrd r0, r1, [r0] | bx lr", DIVISIBLE);
    Subject(NEON, &ir.replace("%v = load atomic i64, ptr %p unordered", "%v = load atomic i64, ptr %p seq_cst"))
        .accepts_builtin();
    let ir = "define void @f(ptr %p, i64 %x) {\n store atomic i64 %x, ptr %p release, align 8\n ret void\n}";
    Subject(NEON, ir).accepts_builtin().rejects("dmb ish | strd r2, r3, [r0] | bx lr", DIVISIBLE);
}

#[test]
fn a_release_has_its_barrier_after_the_stores_that_it_publishes() {
    let ir = "define void @f(ptr %data, ptr %ready, i32 %x) {
          store i32 %x, ptr %data
          store atomic i32 1, ptr %ready release, align 4
          ret void
        }";
    let with = |body: &str| format!("mov r3, #1 | {body} | bx lr");
    Subject(V8, ir)
        .accepts(&with("str r2, [r0] | dmb ish | str r3, [r1]"))
        .accepts(&with("str r2, [r0] | stl r3, [r1]"))
        .rejects(&with("str r2, [r0] | str r3, [r1] | dmb ish"), NO_BARRIER)
        .rejects(&with("dmb ish | str r2, [r0] | str r3, [r1]"), NO_BARRIER)
        .rejects(&with("str r2, [r0] | dmb nsh | str r3, [r1]"), NO_BARRIER)
        .rejects(&with("str r2, [r0] | dmb ishld | str r3, [r1]"), NO_BARRIER)
        .rejects(&with("stl r3, [r1] | str r2, [r0]"), MOVED);
    for target in [NEON, M4, "-mtriple=armv6-none-eabi", "-mtriple=armv5te-none-eabi"] {
        Subject(target, ir).accepts_builtin();
    }
    Subject(NEON, &ir.replace("release", "syncscope(\"singlethread\") release"))
        .accepts(&with("str r2, [r0] | str r3, [r1]"));
    Subject(NEON, &ir.replace("release", "seq_cst"))
        .rejects(&with("str r2, [r0] | dmb ish | str r3, [r1]"), NO_BARRIER);
}

#[test]
fn an_acquire_has_its_barrier_before_the_loads_that_follow() {
    let ir = |order: &str, fence: &str| {
        format!(
            "define i32 @f(ptr %data, ptr %ready) {{
              %r = load atomic i32, ptr %ready {order}, align 4
              {fence}
              %d = load i32, ptr %data
              %s = add i32 %r, %d
              ret i32 %s
            }}"
        )
    };
    let with = |body: &str| format!("{body} | add r0, r0, r1 | bx lr");
    for ir in [ir("acquire", ""), ir("monotonic", "fence acquire")] {
        Subject(V8, &ir)
            .accepts(&with("ldr r1, [r1] | dmb ishld | ldr r0, [r0]"))
            .rejects(&with("ldr r1, [r1] | ldr r0, [r0] | dmb ish"), NO_BARRIER)
            .rejects(&with("ldr r1, [r1] | dmb ishst | ldr r0, [r0]"), NO_BARRIER)
            .rejects(&with("ldr r0, [r0] | ldr r1, [r1] | dmb ish"), MOVED);
    }
}

#[test]
fn a_weak_exchange_need_not_be_tried_again() {
    let ir = |weak: &str| {
        format!(
            "define i1 @f(ptr %p, i32 %from, i32 %to) {{
              %pair = cmpxchg {weak} ptr %p, i32 %from, i32 %to monotonic monotonic
              %done = extractvalue {{ i32, i1 }} %pair, 1
              ret i1 %done
            }}"
        )
    };
    let once = "ldrex r3, [r0] | cmp r3, r1 | movne r0, #0 | bxne lr | strex r3, r2, [r0] | eor r0, r3, #1 | bx lr";
    Subject(NEON, &ir("weak")).accepts(once);
    Subject(NEON, &ir("")).accepts_builtin().rejects(once, "the result differs");
}

#[test]
fn an_update_that_changes_nothing_may_be_a_load_before_one_that_does() {
    let ir = "define void @f(ptr %p) {
          %seen = atomicrmw add ptr %p, i32 0 monotonic
          %old = atomicrmw add ptr %p, i32 1 monotonic
          ret void
        }";
    let increment = "1: | ldrex r1, [r0] | add r1, r1, #1 | strex r2, r1, [r0] | cmp r2, #0 | bne 1b";
    Subject(NEON, ir)
        .accepts(&format!("ldr r3, [r0] | {increment} | bx lr"))
        .rejects("ldr r3, [r0] | ldr r1, [r0] | add r1, r1, #1 | str r1, [r0] | bx lr", DIVISIBLE);
}

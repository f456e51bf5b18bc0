//! Dynamic allocas and spills.

use crate::*;

/// Two allocas of `%count` words, written at both ends and read back, and the low bits of the first one's address.
fn dynamic_allocas(count: &str, align: u32) -> String {
    format!(
        "define i32 @f(i8 {count} %n, i32 %x) {{
          %last = zext i8 %n to i32
          %count = add i32 %last, 1
          %fixed = alloca i32, STACK
          %one = alloca i32, i32 %count, align {align}, STACK
          %two = alloca i32, i32 %count, STACK
          %one.end = getelementptr i32, ptr STACK %one, i32 %last
          %two.end = getelementptr i32, ptr STACK %two, i32 %last
          store volatile i32 1000, ptr STACK %fixed
          store volatile i32 %x, ptr STACK %one
          store volatile i32 20, ptr STACK %one.end
          store volatile i32 300, ptr STACK %two
          store volatile i32 %count, ptr STACK %two.end
          call void @scribble()
          %a = load volatile i32, ptr STACK %fixed
          %b = load volatile i32, ptr STACK %one
          %c = load volatile i32, ptr STACK %one.end
          %d = load volatile i32, ptr STACK %two
          %e = load volatile i32, ptr STACK %two.end
          %ab = add i32 %a, %b
          %cd = mul i32 %c, %d
          %abcd = xor i32 %ab, %cd
          %sum = add i32 %abcd, %e
          ret i32 %sum
        }}
        define void @scribble() {{
          %own = alloca <16 x i32>, STACK
          store volatile <16 x i32> splat (i32 -1), ptr STACK %own
          ret void
        }}"
    )
}

#[test]
fn a_dynamic_alloca_keeps_what_is_stored_in_it() {
    for target in all_targets() {
        for (count, align) in [("", 4), ("inreg", 4), ("", 64)] {
            check_on(12, target, &with_stack(target, &dynamic_allocas(count, align)));
        }
    }
}

#[test]
fn a_dynamic_alloca_is_aligned_and_scaled_by_the_wave_unless_scratch_is_flat() {
    let flat = format!("{GFX900} -mattr=+enable-flat-scratch");
    for (target, expected) in
        [(GFX900, Some("6")), (GFX1030, Some("5")), (GFX1100, None), (GFX942, None), (&flat, None)]
    {
        let ir = "define void @f(i32 inreg %bytes) {
          %room = alloca i8, i32 %bytes, align 64, addrspace(5)
          store volatile i8 1, ptr addrspace(5) %room
          ret void
        }";
        let code = chosen_by(&["dynamic-alloca"], target, ir);
        let scale = code.iter().find(|line| line.starts_with("s_lshl_b32")).and_then(|line| line.rsplit(' ').next());
        assert_eq!(scale, expected, "{target}");
        assert!(code.iter().any(|line| line.starts_with("s_and_b32") && line.ends_with("0xffffffc0")), "{code:?}");
    }
}

/// Makes `count` values, then uses them in the other order, with `between` in between.
fn pressure(ty: &str, seed: &str, count: usize, between: &str) -> String {
    let mut ir = format!("declare void @other()\ndefine {ty} @f({ty} {seed} %v0, {ty} {seed} %s0) {{\n");
    for at in 0..count {
        ir += &format!("%m{at} = mul {ty} %v{at}, %s0\n%v{} = xor {ty} %m{at}, %v0\n", at + 1);
    }
    ir += between;
    for at in 0..count {
        ir += &format!("%t{at} = mul {ty} %s{at}, %v0\n%s{} = sub {ty} %t{at}, %v{}\n", at + 1, count - at);
    }
    ir + &format!("ret {ty} %s{count}\n}}")
}

#[test]
fn values_spill_when_registers_run_out() {
    let on_arm =
        ARM.into_iter().chain([A64]).flat_map(|target| [(target, "i32", "", 200), (target, "<4 x i32>", "", 50)]);
    let on_gpus = GPUS.into_iter().flat_map(|target| [(target, "i32", "inreg", 200), (target, "i64", "", 140)]);
    for (target, ty, seed, count) in on_arm.chain(on_gpus) {
        for between in ["", "call void @other()\n"] {
            let ir = pressure(ty, seed, count, between);
            assert!(!chosen_by(&["spill"], target, &ir).is_empty(), "{target}: {ty} {seed}");
            check_on(4, target, &ir);
        }
    }
}

#[test]
fn spills_and_a_large_frame_are_in_reach() {
    let between = "%big = alloca [3000 x i32], STACK
        %end = getelementptr i32, ptr STACK %big, i32 2999
        store volatile i32 %v0, ptr STACK %end\n";
    for target in all_targets() {
        check_on(4, target, &with_stack(target, &pressure("i32", "", 300, between)));
    }
}

#[test]
fn a_flat_pointer_reaches_an_alloca_in_a_callee() {
    let ir = "define i32 @f(i32 %x) {
          %own = alloca i32, addrspace(5)
          %flat = addrspacecast ptr addrspace(5) %own to ptr
          call void @set(ptr %flat, i32 %x)
          %r = load i32, ptr addrspace(5) %own
          ret i32 %r
        }
        define void @set(ptr %to, i32 %x) {
          store i32 %x, ptr %to
          ret void
        }";
    GPUS[1..].iter().for_each(|target| check_on(4, target, ir));
}

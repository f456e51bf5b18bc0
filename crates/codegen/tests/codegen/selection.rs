//! The selections that the compiler exists to teach.

use crate::*;

/// Checks a function, and gives what `rule` chose for it.
fn select(rule: &str, target: &str, ir: &str) -> Vec<String> {
    check(target, ir);
    chosen_by(&[rule], target, ir)
}

/// A function of `%a` and `%b` whose result is `%r`.
fn binary(ty: &str, body: &str) -> String {
    format!("define T @f(T %a, T %b) {{\n{body}\nret T %r\n}}").replace('T', ty)
}

#[test]
fn a_shift_then_an_add_is_vsra() {
    for (ty, body, expected) in [
        ("<8 x i8>", "%s = ashr T %b, splat (i8 7)\n%r = add T %a, %s", "vsra.s8 d0, d1, #7"),
        ("<8 x i16>", "%s = lshr T %b, splat (i16 3)\n%r = add T %s, %a", "vsra.u16 q0, q1, #3"),
        ("<2 x i32>", "%s = lshr T %b, splat (i32 31)\n%r = add T %a, %s", "vsra.u32 d0, d1, #31"),
        ("<1 x i64>", "%s = ashr T %b, splat (i64 40)\n%r = add T %a, %s", "vsra.s64 d0, d1, #40"),
    ] {
        assert_eq!(select("shift-accumulate", NEON, &binary(ty, body)), [expected]);
    }
}

#[test]
fn a_shift_by_differing_counts_is_not_vsra() {
    let ir = binary("<2 x i32>", "%s = lshr T %b, <i32 1, i32 2>\n%r = add T %a, %s");
    assert!(select("shift-accumulate", NEON, &ir).is_empty());
}

#[test]
fn a_rounding_shift_then_an_add_is_vrsra() {
    for (ty, shift, expected) in [
        ("<16 x i8>", "vrshifts.v16i8(T %b, T splat (i8 -8))", "vrsra.s8 q0, q1, #8"),
        ("<2 x i64>", "vrshiftu.v2i64(T %b, T splat (i64 -5))", "vrsra.u64 q0, q1, #5"),
    ] {
        let ir = binary(ty, &format!("%s = call T @llvm.arm.neon.{shift}\n%r = add T %a, %s"));
        assert_eq!(select("rounding-shift-accumulate", NEON, &ir), [expected]);
    }
}

#[test]
fn reversing_shuffles_are_vrev() {
    for (ty, lanes, expected) in [
        ("<16 x i8>", "1 0 3 2 5 4 7 6 9 8 11 10 13 12 15 14", "vrev16.8"),
        ("<16 x i8>", "3 2 1 0 7 6 5 4 11 10 9 8 15 14 13 12", "vrev32.8"),
        ("<8 x i16>", "poison 0 3 poison 5 4 poison 6", "vrev32.16"),
        ("<8 x i16>", "3 2 1 0 7 6 5 undef", "vrev64.16"),
        ("<4 x i32>", "1 0 3 2", "vrev64.32"),
        ("<4 x float>", "5 4 7 6", "vrev64.32"),
    ] {
        let mask: Vec<String> = lanes.split(' ').map(|lane| format!("i32 {lane}")).collect();
        let ir = binary(ty, &format!("%r = shufflevector T %a, T %b, <{} x i32> <{}>", mask.len(), mask.join(", ")));
        for target in ARM {
            assert_eq!(mnemonics(&select("reverse-lanes", target, &ir)), [expected], "{target}");
        }
    }
}

#[test]
fn a_reversal_keeps_the_line_of_its_shuffle() {
    let ir = binary("<2 x i32>", "%r = shufflevector T %a, T %b, <2 x i32> <i32 1, i32 0>");
    let origins = compile(ARMV4, &ir).origins.into_iter().flatten();
    let lines: Vec<u32> =
        origins.filter(|origin| origin.rule == "reverse-lanes").map(|origin| origin.ir_line).collect();
    assert_eq!(lines, [2]);
}

#[test]
fn a_vector_bswap_is_vrev() {
    for (ty, expected) in [("<8 x i16>", "vrev16.8"), ("<4 x i32>", "vrev32.8"), ("<2 x i64>", "vrev64.8")] {
        for target in ARM {
            let chosen = select("reverse-lanes", target, &binary(ty, "%r = call T @llvm.bswap(T %a)"));
            assert_eq!(mnemonics(&chosen), [expected], "{target}");
        }
    }
}

#[test]
fn float_extremes_reduce_in_vector_registers_only_with_mve_fp() {
    for (kind, mnemonic) in [("fmin", "vminnm.f32"), ("fmax", "vmaxnm.f32")] {
        let ir = format!(
            "define float @f(<8 x float> %a) {{
              %r = call float @llvm.vector.reduce.{kind}(<8 x float> %a)
              ret float %r
            }}"
        );
        for (target, expected) in [(MVE_FP, "qqs"), (MVE, "sssssss")] {
            let tree = select("reduction-tree", target, &ir);
            let registers = tree.iter().filter_map(|line| line.strip_prefix(mnemonic)?.chars().nth(1));
            assert_eq!(registers.collect::<String>(), expected, "{tree:?}");
        }
    }
}

fn wide(opcode: &str, second: &str) -> String {
    format!("define i64 @f(i64 inreg %a, i64 {second} %b) {{\n%r = {opcode} i64 %a, %b\nret i64 %r\n}}")
}

#[test]
fn a_uniform_64_bit_sum_is_scalar() {
    for target in GPUS {
        let expected = match target {
            GFX1200 => [["s_add_co_u32", "s_add_co_ci_u32"], ["s_sub_co_u32", "s_sub_co_ci_u32"]],
            _ => [["s_add_u32", "s_addc_u32"], ["s_sub_u32", "s_subb_u32"]],
        };
        for (opcode, expected) in ["add", "sub"].into_iter().zip(expected) {
            assert_eq!(mnemonics(&select("uniform-carry-pair", target, &wide(opcode, "inreg"))), expected);
        }
    }
}

#[test]
fn a_divergent_64_bit_sum_is_the_vector_pair_of_its_generation() {
    for (target, opcode, expected) in [
        (GFX600, "add", ["v_add_i32_e32", "v_addc_u32_e32"]),
        (GFX600, "sub", ["v_sub_i32_e32", "v_subb_u32_e32"]),
        (GFX803, "add", ["v_add_u32_e32", "v_addc_u32_e32"]),
        (GFX900, "add", ["v_add_co_u32_e32", "v_addc_co_u32_e32"]),
        (GFX942, "sub", ["v_sub_co_u32_e32", "v_subb_co_u32_e32"]),
        (GFX1030, "add", ["v_add_co_u32", "v_add_co_ci_u32_e32"]),
        (GFX1100, "sub", ["v_sub_co_u32", "v_sub_co_ci_u32_e32"]),
        (GFX1200, "add", ["v_add_co_u32", "v_add_co_ci_u32_e32"]),
    ] {
        let chosen = select("divergent-carry-pair", target, &wide(opcode, ""));
        assert_eq!(mnemonics(&chosen).into_iter().filter(|name| !name.contains("mov")).collect::<Vec<_>>(), expected);
    }
}

const KERNEL: &str = "define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %twice = shl i32 %n, 1
  %low = icmp ult i32 %id, %twice
  br i1 %low, label %then, label %join
then:
  %more = add i32 %twice, 5
  br label %join
join:
  %picked = phi i32 [ %more, %then ], [ 0, %entry ]
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %picked, ptr addrspace(1) %slot
  ret void
}";

#[test]
fn ids_and_what_they_steer_are_divergent() {
    check(GFX900, KERNEL);
    let values = compile(GFX900, KERNEL).uniformity;
    let named = |divergent| {
        values.iter().filter(|value| value.divergent == divergent).map(|value| value.value.as_str()).collect::<Vec<_>>()
    };
    assert_eq!(named(false), ["out", "n", "twice", "more"]);
    assert_eq!(named(true), ["id", "low", "picked", "slot"]);
}

#[test]
fn every_instruction_has_its_ir_line_and_rule() {
    for target in GPUS {
        let Compiled { asm, origins, .. } = compile(target, KERNEL);
        assert_eq!(asm.lines().count(), origins.len());
        for (line, origin) in asm.lines().zip(origins) {
            let is_instruction = line.starts_with('\t') && !line.starts_with("\t.");
            assert_eq!(
                is_instruction,
                origin.is_some_and(|origin| origin.ir_line > 0 && !origin.rule.is_empty()),
                "{line}"
            );
            if line.contains("_store_") {
                assert_eq!(origin.map(|origin| (origin.ir_line, origin.rule)), Some((13, "store")));
            }
        }
    }
}

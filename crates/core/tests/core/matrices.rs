//! Matrix instructions: where their elements are, what they give, and what is caught.

use lanestep_core::view::{MatrixPicture, MatrixView, Notation};
use lanestep_core::{CheckOptions, Command, Verdict};

use crate::{case, debug, go, lanes};

const WAVE64: &str = "-mtriple=amdgcn -mcpu=gfx1201 -mattr=+wavefrontsize64";

/// The picture of the last step.
fn picture(target: &str, asm: &str, registers: &[(&str, &str)]) -> MatrixPicture {
    let end = go(&mut debug(&case(target, "", asm), registers), Command::Run);
    *end.picture.and_then(|picture| picture.matrices).unwrap_or_else(|| panic!("`{asm}` ends in {:?}", end.status))
}

fn place(matrix: &MatrixView, position: [u32; 3]) -> String {
    let element = matrix.at(position);
    format!("{}@{}", matrix.register(element).unwrap(), matrix.elements[element].lane)
}

/// From the examples and formulas of AMD's matrix instruction calculator, and the RDNA 4 and CDNA 3 manuals.
#[test]
fn elements_are_where_amd_puts_them() {
    let small = picture("gfx90a", "v_mfma_f32_4x4x4f16 a[0:3], v[0:1], v[2:3], a[4:7]", &[]);
    assert_eq!([place(&small.a, [4, 1, 2]), place(&small.b, [1, 3, 2])], ["v1.l@17", "v3.h@6"]);
    assert_eq!([place(&small.c, [1, 3, 2]), place(&small.d, [8, 2, 1])], ["a7@6", "a2@33"]);

    let large = picture("gfx942", "v_mfma_f32_32x32x1_2b_f32 a[0:31], v0, v1, 0", &[]);
    assert_eq!([place(&large.d, [0, 4, 0]), place(&large.d, [1, 9, 31])], ["a0@32", "a21@31"]);

    let double = picture("gfx942", "v_mfma_f64_16x16x4_f64 a[0:7], v[0:1], v[2:3], 0", &[]);
    assert_eq!([place(&double.a, [0, 15, 3]), place(&double.d, [0, 5, 0])], ["v[0:1]@63", "a[2:3]@16"]);

    let shared = picture("gfx90a", "v_mfma_f32_16x16x2bf16 a[0:15], v0, v1, 0 cbsz:2 abid:2 blgp:3", &[]);
    assert_eq!([place(&shared.a, [0, 3, 1]), place(&shared.a, [3, 15, 0])], ["v0.h@35", "v0.l@47"]);
    assert_eq!([place(&shared.b, [0, 0, 0]), place(&shared.b, [3, 0, 0])], ["v1.l@16", "v1.l@0"]);

    let sparse = picture("gfx942", "v_smfmac_i32_16x16x64_i8 a[0:3], v[0:1], v[2:5], v6", &[]);
    assert_eq!(place(&sparse.b, [0, 41, 0]), "v4.byte1@32");

    let gfx11 = picture("gfx1100", "v_wmma_f16_16x16x16_f16 v[0:7], v[8:15], v[16:23], 0 op_sel:[0,0,1]", &[]);
    assert_eq!([place(&gfx11.d, [0, 1, 0]), place(&gfx11.d, [0, 14, 15])], ["v0.h@16", "v7.h@15"]);

    let gfx12 = picture("gfx1201", "v_wmma_f32_16x16x16_f16 v[0:7], v[8:11], v[12:15], 0", &[]);
    assert_eq!([place(&gfx12.a, [0, 2, 13]), place(&gfx12.d, [0, 11, 5])], ["v10.h@18", "v3@21"]);

    let wide = picture(WAVE64, "v_wmma_f32_16x16x16_f16 v[0:3], v[8:9], v[12:13], 0", &[]);
    assert_eq!([place(&wide.a, [0, 2, 11]), place(&wide.d, [0, 5, 1])], ["v9.h@34", "v1@33"]);
}

#[test]
fn an_index_picks_the_rows_of_b() {
    let asm = "v_smfmac_f32_16x16x32_f16 a[0:3], v[0:1], v[2:5], v6 abid:3";
    let sparse = picture("gfx942", asm, &[("v6", "0xd8444444")]);
    let of_lane_50: Vec<String> = sparse.a.held_by(50).iter().map(|&it| sparse.name(&sparse.a, it)).collect();
    assert_eq!(of_lane_50, ["A[2][24]", "A[2][26]", "A[2][29]", "A[2][31]"]);
}

/// D[0][0], where every register of A holds `a`, and likewise B.
fn first_result(target: &str, instruction: &str, a: &str, b: &str) -> String {
    let moves: String = (8..24).map(|vgpr| format!("v_mov_b32 v{vgpr}, {}\n", if vgpr < 16 { a } else { b })).collect();
    picture(target, &format!("{moves}v_mov_b32 v24, 0x7f80\n{instruction}"), &[]).d.value(0, Notation::Auto)
}

#[test]
fn types_and_modifiers_give_what_the_manuals_say() {
    let fp8 = "v_mfma_f32_16x16x32_fp8_bf8 v[0:3], v[8:9], v[16:17], 1.0";
    // Each of eight registers along k has one byte that is not zero.
    // 0x40 is 1 in both of gfx942's formats, and 2 in both of OCP's.
    assert_eq!(first_result("gfx942", fp8, "0x40", "0x40"), "9.0");
    assert_eq!(first_result("gfx950", fp8, "0x40", "0x40"), "33.0");

    // The largest fp6 is 7.5, the largest bf6 28, and the largest fp4 6. A's scale is 2 and B's 1.
    let mixed = "v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[8:13], v[16:21], 0 cbsz:2 blgp:3";
    let scaled = "v_mfma_scale_f32_16x16x128_f8f6f4 v[0:3], v[8:11], v[16:19], 0, v24, v24 op_sel:[0,1] cbsz:4 blgp:4";
    let one_word = format!("v_mov_b32 v8, 0x1f\nv_mov_b32 v16, 0x3f\n{mixed}");
    assert_eq!(first_result("gfx950", &one_word, "0", "0"), "-840.0");
    assert_eq!(first_result("gfx950", scaled, "7", "2"), "192.0");

    let halves = |modifiers| format!("v_wmma_f32_16x16x16_f16 v[0:7], v[8:11], v[16:19], -4.0 {modifiers}");
    // Each register holds 1 and 2.
    for (modifiers, sum) in [("", "36.0"), ("neg_lo:[1,0,0]", "20.0"), ("neg_hi:[0,1,1]", "-20.0")] {
        assert_eq!(first_result("gfx1201", &halves(modifiers), "0x40003c00", "0x40003c00"), sum, "{modifiers}");
    }

    let bytes = |modifiers| format!("v_wmma_i32_16x16x16_iu8 v[0:7], v[8:9], v[16:17], 0 {modifiers}");
    assert_eq!(first_result("gfx1201", &bytes(""), "0xff", "2"), "2040");
    assert_eq!(first_result("gfx1201", &bytes("neg_lo:[1,0,0]"), "0xff", "2"), "-8");
    let full = "v_mov_b32 v0, 0x7fffffff\nv_wmma_i32_16x16x16_iu8 v[0:7], v[8:9], v[16:17], v[0:7]";
    assert_eq!(first_result("gfx1201", full, "1", "1"), "-2147483645");
    assert_eq!(first_result("gfx1201", &format!("{full} clamp"), "1", "1"), "2147483647");
}

#[test]
fn lanes_that_are_off_are_written_too() {
    let asm = "v_mov_b32 v0, 1.0\ns_mov_b64 exec, 1\nv_mfma_f32_16x16x4_f32 v[4:7], v0, v0, 0";
    let end = go(&mut debug(&case("gfx942", "", asm), &[]), Command::Run);
    assert_eq!(lanes(&end, "v7"), [u64::from(4f32.to_bits()); 64]);
}

const TILE: &str = "define <4 x float> @f(<4 x float> %c, <4 x half> %a, <4 x half> %b) {
  %d = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half> %a, <4 x half> %b, <4 x float> %c,
                                                       i32 1, i32 0, i32 2)
  ret <4 x float> %d
}";

#[test]
fn each_wrong_operand_and_modifier_is_caught() {
    let verdict = |operands: &str| {
        let asm = format!("v_mfma_f32_4x4x4_16b_f16 v[0:3], {operands}\ns_setpc_b64 s[30:31]");
        case("gfx942", TILE, &asm).check(&CheckOptions::default()).verdict
    };
    assert_eq!(verdict("v[4:5], v[6:7], v[0:3] cbsz:1 blgp:2"), Verdict::Match);
    for wrong in [
        "v[6:7], v[4:5], v[0:3] cbsz:1 blgp:2",
        "v[4:5], v[6:7], 0 cbsz:1 blgp:2",
        "v[4:5], v[6:7], v[0:3] cbsz:2 blgp:2",
        "v[4:5], v[6:7], v[0:3] cbsz:1 abid:1 blgp:2",
        "v[4:5], v[6:7], v[0:3] cbsz:1 abid:2 blgp:2",
        "v[4:5], v[6:7], v[0:3] cbsz:1 blgp:1",
    ] {
        assert_eq!(verdict(wrong), Verdict::Mismatch, "{wrong}");
    }
}

#[test]
fn an_exponential_before_a_product_leaves_it_bounded() {
    let ir = "define <4 x float> @f(float %x, float %b) {
      %a = call float @llvm.exp2.f32(float %x)
      %d = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %a, float %b, <4 x float> zeroinitializer,
                                                             i32 0, i32 0, i32 0)
      ret <4 x float> %d
    }";
    let verdict = |factor: &str| {
        let product = "s_nop 1\nv_mfma_f32_16x16x4_f32 v[0:3], v4, v1, 0\ns_setpc_b64 s[30:31]";
        let asm = format!("v_exp_f32 v4, v0\ns_nop 0\nv_mul_f32 v4, {factor}, v4\n{product}");
        case("gfx942", ir, &asm).check(&CheckOptions::default()).verdict
    };
    assert_eq!([verdict("1.0"), verdict("1.0001")], [Verdict::Match, Verdict::Mismatch]);
}

/// The counts are those of the CDNA 3 manual's table.
#[test]
fn a_result_is_not_ready_at_once() {
    let warnings = |target: &str, asm: &str| {
        let end = go(&mut debug(&case(target, "", asm), &[]), Command::Run);
        end.warnings.iter().map(|(_, it)| it.text.clone()).filter(|it| it.contains("too soon")).collect::<Vec<_>>()
    };
    let first = "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[16:31]";
    for (second, wait_states) in [
        ("v_accvgpr_read_b32 v0, a3", 11),
        ("v_mfma_f32_16x16x16_f16 a[32:35], a[0:1], v[2:3], 0", 11),
        ("v_mfma_f32_16x16x16_f16 a[32:35], v[0:1], v[2:3], a[0:3]", 9),
        ("v_accvgpr_write_b32 a16, 0", 7),
    ] {
        let after = |count: u32| warnings("gfx942", &format!("{first}\ns_nop {}\n{second}", count - 1));
        assert_eq!(after(wait_states), [""; 0], "{second}");
        assert!(after(wait_states - 2)[0].ends_with("`s_nop 1` is missing"), "{second}");
    }
    assert_eq!(
        warnings("gfx942", &format!("{first}\nv_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]")),
        [""; 0]
    );

    let chained = |between: &str| {
        let first = "v_wmma_f32_16x16x16_f16 v[0:7], v[8:11], v[12:15], 0";
        warnings("gfx1201", &format!("{first}\n{between}\nv_wmma_f32_16x16x16_f16 v[16:23], v[0:3], v[12:15], 0")).len()
    };
    assert_eq!([chained("s_nop 7"), chained("v_nop")], [1, 0]);
}

/// Triton's kernels do so in a workgroup that they were not written for.
#[test]
fn waves_that_store_undefined_values_to_one_place_race_in_the_ir_too() {
    let ir = r#"@shared = addrspace(3) global i32 poison
    define amdgpu_kernel void @f(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="1,128" {
      store i32 undef, ptr addrspace(3) @shared
      call void @llvm.amdgcn.s.barrier()
      store i32 0, ptr addrspace(1) %out
      ret void
    }"#;
    let asm = "s_load_dwordx2 s[0:1], s[0:1], 0
      v_mov_b32 v1, 0
      ds_write_b32 v1, v0
      s_waitcnt lgkmcnt(0)
      s_barrier
      global_store_dword v1, v1, s[0:1]
      s_endpgm";
    let report = case("gfx942", ir, asm).check(&CheckOptions::default());
    assert_eq!(report.verdict, Verdict::Match, "{:?}", report.message);
}

//! The intrinsics in which each work-item computes from its own arguments.

use lanestep_target::intrinsic::Floats::{ByMode, ByModeUnsteady, MayFlush};
use lanestep_target::intrinsic::Row;

pub(super) static INTEGER: &[Row] = &[
    Row::new("ubfe", "v_bfe_u{size} {out}, {0}, {1}, {2}"),
    Row::new("sbfe", "v_bfe_i{size} {out}, {0}, {1}, {2}"),
    Row::new("sffbh", "v_ffbh_i{size} {out}, {0}"),
    Row::new("(alignbit|alignbyte|perm)", "v_$1_b32 {out}, {0}, {1}, {2}"),
    Row::new("bitop3", "v_bitop3_b{size} {out}, {0}, {1}, {2} bitop3:{imm3}"),
    Row::new("lerp", "v_lerp_u8 {out}, {0}, {1}, {2}"),
    Row::new("mul.(i|u)24", "v_mul_$1{size}_$124 {out}, {0}, {1}"),
    Row::new("mulhi.(i|u)24", "v_mul_hi_$132_$124 {out}, {0}, {1}"),
    Row::new("(sad|msad).(u8|u16)", "v_$1_$2 {out}, {0}, {1}, {2}"),
    Row::new("sad.hi.u8", "v_sad_hi_u8 {out}, {0}, {1}, {2}"),
    Row::new("(qsad|mqsad).pk.u16.u8", "v_$1_pk_u16_u8 {out early}, {0}, {1}, {2}"),
    Row::new("cvt.pk.(i|u)16", "v_cvt_pk_$116_$132 {out}, {0}, {1}"),
    // Dot products. From gfx11 a modifier says which factors are signed.
    Row::new("sdot2", "v_dot2_i32_i16 {out}, {0}, {1}, {2}{3:| clamp}"),
    Row::new("udot2", "v_dot2_u32_u16 {out}, {0}, {1}, {2}{3:| clamp}"),
    Row::new("udot4", "v_dot4_u32_u8 {out}, {0}, {1}, {2}{3:| clamp}"),
    Row::new("udot8", "v_dot8_u32_u4 {out}, {0}, {1}, {2}{3:| clamp}"),
    Row::new("sudot4", "v_dot4_i32_iu8 {out}, {1}, {3}, {4} neg_lo:[{imm0},{imm2},0]{5:| clamp}"),
    Row::new("sudot8", "v_dot8_i32_iu4 {out}, {1}, {3}, {4} neg_lo:[{imm0},{imm2},0]{5:| clamp}"),
    Row::new("sdot4", "v_dot4_i32_iu8 {out}, {0}, {1}, {2} neg_lo:[1,1,0]{3:| clamp}"),
    Row::new("sdot8", "v_dot8_i32_iu4 {out}, {0}, {1}, {2} neg_lo:[1,1,0]{3:| clamp}"),
    Row::new("sdot4", "v_dot4_i32_i8 {out}, {0}, {1}, {2}{3:| clamp}"),
    Row::new("sdot8", "v_dot8_i32_i4 {out}, {0}, {1}, {2}{3:| clamp}"),
    // Only the scalar unit has these.
    Row::new("s.(quadmask|wqm)", "s_$1_b{size} {out scalar}, {0 scalar}"),
    Row::new("s.bitreplicate", "s_bitreplicate_b64_b32 {out scalar}, {0 scalar}"),
];

pub(super) static FLOAT: &[Row] = &[
    Row::new("fract", "v_fract_f{size} {out}, {0}").floats(ByModeUnsteady),
    Row::new("frexp.mant", "v_frexp_mant_f{size} {out}, {0}").floats(ByModeUnsteady),
    Row::new("frexp.exp", "v_frexp_exp_i{size}_f{size0} {out}, {0}").floats(ByMode),
    Row::new("ldexp", "v_ldexp_{size:32=f32|64=f64} {out}, {0}, {1}").floats(ByMode),
    Row::new("trig.preop", "v_trig_preop_f{size} {out}, {0}, {1}").floats(ByModeUnsteady),
    Row::new("class", "v_cmp_class_f{size0}_e64 {out}, {0}, {1 vector}"),
    Row::new("fmul.legacy", "v_mul_legacy_f32 {out}, {0}, {1}").floats(ByMode),
    Row::new("fmad.ftz", "v_mad_f{size} {out}, {0}, {1}, {2}").floats(MayFlush),
    Row::new("cube(id|ma)", "v_cube$1_f32 {out}, {0}, {1}, {2}").floats(ByMode),
    Row::new("cube(sc|tc)", "v_cube$1_f32 {out}, {0}, {1}, {2}").floats(ByModeUnsteady),
    // Division. `div.scale` has the numerator, the denominator, and whether it is the numerator that is wanted.
    Row::new("div.scale", "v_div_scale_f{size} {out}, {out1}, {0 vector}, {1 vector}, {0 vector}")
        .when(&[(2, 1)])
        .floats(ByModeUnsteady),
    Row::new("div.scale", "v_div_scale_f{size} {out}, {out1}, {1 vector}, {1 vector}, {0 vector}")
        .when(&[(2, 0)])
        .floats(ByModeUnsteady),
    Row::new("div.fmas", "v_div_fmas_f{size} {out}, {0 vector}, {1 vector}, {2 vector}{3 implicit}").floats(ByMode),
    Row::new("div.fixup", "v_div_fixup_f{size} {out}, {0}, {1}, {2}").floats(ByMode),
    // Conversions.
    Row::new("cvt.pkrtz", "v_cvt_pkrtz_f16_f32 {out}, {0}, {1}").floats(ByMode),
    Row::new("cvt.pknorm.(i16|u16)", "v_cvt_pknorm_$1_f32 {out}, {0}, {1}").floats(ByMode),
    Row::new("cvt.pk.u8.f32", "v_cvt_pk_u8_f32 {out}, {0}, {1}, {2}").floats(ByMode),
    Row::new("cvt.off.f32.i4", "v_cvt_off_f32_i4 {out}, {0}").floats(ByMode),
    // Eight-bit floats. gfx942 picks a part of the source with SDWA, and gfx12 with a modifier.
    Row::new("cvt.f32.(fp8|bf8)", "v_cvt_f32_$1_sdwa {out}, {0 vector} src0_sel:BYTE_{imm1}").floats(ByMode),
    Row::new("cvt.f32.(fp8|bf8)", "v_cvt_f32_$1_e64 {out}, {0 vector} byte_sel:{imm1}").floats(ByMode),
    Row::new("cvt.pk.f32.(fp8|bf8)", "v_cvt_pk_f32_$1_sdwa {out}, {0 vector} src0_sel:WORD_{imm1}").floats(ByMode),
    Row::new("cvt.pk.f32.(fp8|bf8)", "v_cvt_pk_f32_$1_e64 {out}, {0 vector} op_sel:[{imm1},0]").floats(ByMode),
    Row::new("cvt.pk.(fp8|bf8).f32", "v_cvt_pk_$1_f32 {out=2}, {0}, {1}{3:| op_sel:[0,0,1]}").floats(ByMode),
    // Dot products, summed in the executor's order; hardware promises none.
    Row::new("dot4.f32.(fp8|bf8).(fp8|bf8)", "v_dot4_f32_$1_$2 {out}, {0}, {1}, {2}").floats(ByMode),
    Row::new("fdot2c?.f32.bf16", "v_dot2_f32_bf16 {out}, {0}, {1}, {2}{3:| clamp}").floats(ByMode),
    Row::new("fdot2.(f16|bf16).(f16|bf16)", "v_dot2_$1_$2 {out}, {0}, {1}, {2}").floats(ByMode),
    Row::new("fdot2", "v_dot2_f32_f16 {out}, {0}, {1}, {2}{3:| clamp}").floats(ByMode),
    // The IR allows more than the one result that the executor gives.
    Row::new("(rcp|rsq|sqrt|log|sin|cos)", "v_$1_f{size} {out}, {0}").only_compiled(),
    Row::new("exp2", "v_exp_f{size} {out}, {0}").only_compiled(),
    Row::new("(rcp|rsq|log).(legacy|clamp)", "v_$1_$2_f{size} {out}, {0}").only_compiled(),
    Row::new("fmed3", "v_med3_f{size} {out}, {0}, {1}, {2}").only_compiled(),
    Row::new("fma.legacy", "v_fma_legacy_f32 {out}, {0}, {1}, {2}").only_compiled(),
];

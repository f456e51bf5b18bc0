//! `llvm.arm.neon.*`. A last `s` or `u` in a name gives the sign, and a shift to the right has a negative amount.

use lanestep_target::intrinsic::{Floats, Lanes, Row};

use super::structures;

/// The intrinsic takes the state's fifth word as a scalar, and the instruction in a vector.
const SHA1_ROUNDS: &str = "vdup.32 {out early}, {1}
sha1$1.32 {0 spoilt}, {out early}, {2}
vmov {out early}, {0 spoilt}";

pub(super) static ROWS: &[Row] = &[
    // Lane for lane.
    Row::new("v(hadd|rhadd|hsub|qadd|qsub|abd|max|min)(s|u)", "v$1.$2{type0} {out}, {0}, {1}"),
    Row::new("v(qdmulh|qrdmulh)", "v$1.s{size0} {out}, {0}, {1}"),
    Row::new("v(qrdmlah|qrdmlsh)", "v$1.s{size0} {out=0}, {1}, {2}"),
    Row::new("v(qabs|qneg|cls)", "v$1.s{size0} {out}, {0}"),
    Row::new("vabs", "vabs.s{type0} {out}, {0}").floats(Floats::Bits),
    Row::new("vbsl", "vbsl {out=0}, {1}, {2}").floats(Floats::Bits),
    Row::new("vmulp", "vmul.p{size0} {out}, {0}, {1}"),
    // Shifts.
    Row::new("v(|q)shift(s|u)", "v$1shl.$2{size0} {out}, {0}, #{imm1}"),
    Row::new("v(|r)shift(s|u)", "v$1shr.$2{size0} {out}, {0}, #{-imm1}"),
    Row::new("v(|r|q|qr)shift(s|u)", "v$1shl.$2{size0} {out}, {0}, {1}"),
    Row::new("vqshiftsu", "vqshlu.s{size0} {out}, {0}, #{imm1}"),
    Row::new("vshiftins", "vsli.{size0} {out=0}, {1}, #{imm2}"),
    Row::new("vshiftins", "vsri.{size0} {out=0}, {1}, #{-imm2}"),
    // Widening and narrowing.
    Row::new("vmull(s|u|p)", "vmull.$1{size0} {out}, {0}, {1}"),
    Row::new("vqdmull", "vqdmull.s{size0} {out}, {0}, {1}"),
    Row::new("v(raddhn|rsubhn)", "v$1.i{size0} {out}, {0}, {1}"),
    Row::new("vqmovn(s|u)", "vqmovn.$1{size0} {out}, {0}"),
    Row::new("vqmovnsu", "vqmovun.s{size0} {out}, {0}"),
    Row::new("vrshiftn", "vrshrn.i{size0} {out}, {0}, #{-imm1}"),
    Row::new("v(q|qr)shiftn(s|u)", "v$1shrn.$2{size0} {out}, {0}, #{-imm1}"),
    Row::new("v(q|qr)shiftnsu", "v$1shrun.s{size0} {out}, {0}, #{-imm1}"),
    // Neighbouring lanes.
    Row::new("vpadd", "vpadd.i{type0} {out}, {0}, {1}"),
    Row::new("vp(max|min)(s|u)", "vp$1.$2{type0} {out}, {0}, {1}"),
    Row::new("vpaddl(s|u)", "vpaddl.$1{size0} {out}, {0}"),
    Row::new("vpadal(s|u)", "vpadal.$1{size1} {out=0}, {1}"),
    Row::new("vcadd.rot(90|270)", "vcadd.f{size0} {out}, {0}, {1}, #$1"),
    Row::new("(s|u)dot", "v$1dot.$18 {out=0}, {1}, {2}"),
    Row::new("usdot", "vusdot.s8 {out=0}, {1}, {2}"),
    Row::new("bfdot", "vdot.bf16 {out=0}, {1}, {2}"),
    Row::new("bfmlal(b|t)", "vfma$1.bf16 {out=0}, {1}, {2}"),
    // Matrices and cryptography.
    Row::new("(s|u)mmla", "v$1mmla.$18 {out=0}, {1}, {2}"),
    Row::new("usmmla", "vusmmla.s8 {out=0}, {1}, {2}"),
    Row::new("bfmmla", "vmmla.bf16 {out=0}, {1}, {2}"),
    Row::new("aes(e|d)", "aes$1.8 {out=0}, {1}"),
    Row::new("aes(mc|imc)", "aes$1.8 {out}, {0}"),
    Row::new("sha(1su1|256su0)", "sha$1.32 {out=0}, {1}"),
    Row::new("sha(1su0|256h|256h2|256su1)", "sha$1.32 {out=0}, {1}, {2}"),
    Row::new("sha1(c|p|m)", SHA1_ROUNDS).lanes(Lanes::Mixed),
    Row::new("sha1h", "ror {out}, {0}, #2"),
    // Floats.
    Row::new("v(maxnm|minnm|acge|acgt|recps|rsqrts)", "v$1.f{size0} {out}, {0}, {1}"),
    Row::new("v(recpe|rsqrte)", "v$1.u{type0} {out}, {0}"),
    Row::new("vrint(a|n|p|m|x|z)", "vrint$1.f{size0} {out}, {0}"),
    Row::new("vcvt(a|n|p|m)(s|u)", "vcvt$1.$2{size}.f{size0} {out}, {0}"),
    Row::new("vcvtfp2fx(s|u)", "vcvt.$1{size}.f{size0} {out}, {0}, #{imm1}"),
    Row::new("vcvtfx(s|u)2fp", "vcvt.f{size}.$1{size0} {out}, {0}, #{imm1}"),
    Row::new("vcvtfp2hf", "vcvt.f16.f32 {out}, {0}"),
    Row::new("vcvthf2fp", "vcvt.f32.f16 {out}, {0}"),
    Row::new("vcvtfp2bf", "vcvt.bf16.f32 {out}, {0}"),
    Row::new("vcvtbfp2bf", "vcvtb.bf16.f32 {out}, {0}"),
    // Tables and memory.
    Row::written_by("vtb(l|x)(1|2|3|4)", structures::look_up).lanes(Lanes::LookedUp),
    Row::written_by("v(ld)(1|2|3|4)", structures::interleaved).only_compiled(),
    Row::written_by("v(st)(1|2|3|4)", structures::interleaved).with_effect(),
    Row::written_by("v(ld)1x(2|3|4)", structures::in_sequence).only_compiled(),
    Row::written_by("v(st)1x(2|3|4)", structures::in_sequence).with_effect(),
    Row::written_by("v(ld)(2|3|4)lane", structures::one_lane).only_compiled(),
    Row::written_by("v(st)(2|3|4)lane", structures::one_lane).with_effect(),
    Row::written_by("v(ld)(2|3|4)dup", structures::all_lanes).only_compiled(),
];

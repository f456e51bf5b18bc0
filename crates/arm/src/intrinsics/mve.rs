//! `llvm.arm.mve.*`, without `.predicated`, which `predication.rs` adds to any row. Some names have their `v` in only
//! one of the two forms, such as `vabd` beside `abd.predicated`. A flag for the sign is 1 for unsigned.

use lanestep_target::intrinsic::{Floats, Lanes, Row};

use super::structures;

const FPSCR_CARRY: u64 = 1 << 29;
const ZERO_TOTAL: &[(usize, i64)] = &[(3, 0)];
const ZERO_LONG_TOTAL: &[(usize, i64)] = &[(3, 0), (4, 0)];

// The arguments of `vshrn` that are flags.
const SATURATES: usize = 3;
const FROM_UNSIGNED: usize = 6;

pub(super) static ROWS: &[Row] = &[
    // Lane for lane.
    Row::new("v?(add|sub|mul)", "v$1.i{type0} {out}, {0}, {1}"),
    Row::new("(and|bic|eor|orn|orr)", "v$1 {out}, {0}, {1}"),
    Row::new("v?(abd|hadd|rhadd|hsub|qadd|qsub|mulh|rmulh|max|min)", "v$1.{2:s|u}{type0} {out}, {0}, {1}"),
    Row::new("v?(max|min)n?m?", "v$1nm.f{size0} {out}, {0}, {1}"),
    Row::new("v?(qdmulh|qrdmulh)", "v$1.s{size0} {out}, {0}, {1}"),
    Row::new("v(maxa|mina|maxnma|minnma)", "v$1.s{type1} {out=0}, {1}"),
    Row::new("mvn", "vmvn {out}, {0}"),
    Row::new("(abs|neg)", "v$1.s{type0} {out}, {0}").floats(Floats::Bits),
    Row::new("v?(qabs|qneg|cls)", "v$1.s{size0} {out}, {0}"),
    Row::new("clz", "vclz.i{size0} {out}, {0}"),
    Row::new("vbrsr", "vbrsr.{size0} {out}, {0}, {1}").inactive_at(0).floats(Floats::Bits),
    Row::new("vrev", "vrev{imm1}.{size0} {out early}, {0}").lanes(Lanes::Moved),
    // Multiplying and adding.
    Row::new("fma", "vfma.f{size0} {out=2}, {0}, {1}"),
    Row::new("v(mla|mlas).n", "v$1.i{size0} {out=0}, {1}, {2}"),
    Row::new("v(q|qr)dmla(h|sh)", "v$1dmla$2.s{size0} {out=0}, {1}, {2}"),
    Row::new("vqdmlad", "vq{4:|r}dml{5:a|s}dh{3:|x}.s{size0} {out=0}, {1}, {2}"),
    // Complex numbers.
    Row::new("vcaddq", "v{0:h|}cadd.{0:s|i}{type2} {out early}, {2}, {3}, #{1:90|270}").inactive_at(2),
    Row::new("vcmulq", "vcmul.f{size1} {out early}, {1}, {2}, #{0:0|90|180|270}").inactive_at(1),
    Row::new("vcmlaq", "vcmla.f{size1} {out=1}, {2}, {3}, #{0:0|90|180|270}"),
    // Shifts.
    Row::new("shl.imm", "vshl.i{size0} {out}, {0}, #{imm1}"),
    Row::new("v?(shr|rshr|qshl).imm", "v$1.{2:s|u}{size0} {out}, {0}, #{imm1}"),
    Row::new("vqshlu.imm", "vqshlu.s{size0} {out}, {0}, #{imm1}"),
    Row::new("v(sli|sri)", "v$1.{size0} {out=0}, {1}, #{imm2}"),
    Row::new("vshl.scalar", "v{2:|q}{3:|r}shl.{4:s|u}{size0} {out=0}, {1}"),
    Row::new("vshl.vector", "v{2:|q}{3:|r}shl.{4:s|u}{size0} {out}, {0}, {1}"),
    // From the bottom or top lanes into lanes twice as wide, and back.
    Row::new("(vmull|mull.int)", "vmull{3:b|t}.{2:s|u}{size0} {out early}, {0}, {1}"),
    Row::new("v?mull.poly", "vmull{2:b|t}.p{size0} {out}, {0}, {1}"),
    Row::new("vqdmull", "vqdmull{2:b|t}.s{size0} {out early}, {0}, {1}"),
    Row::new("vmovl", "vmovl{2:b|t}.{1:s|u}{size0} {out}, {0}"),
    Row::new("vshll.imm", "vshll{3:b|t}.{2:s|u}{size0} {out}, {0}, #{imm1}"),
    Row::new("vmovn", "vmovn{2:b|t}.i{size1} {out=0}, {1}"),
    Row::new("vqmovn", "vqmov{2:|u}n{4:b|t}.s{size1} {out=0}, {1}").when(&[(3, 0)]),
    Row::new("vqmovn", "vqmovn{4:b|t}.u{size1} {out=0}, {1}").when(&[(2, 1), (3, 1)]),
    Row::new("vshrn", "v{4:|r}shrn{7:b|t}.i{size1} {out=0}, {1}, #{imm2}").when(&[(SATURATES, 0)]),
    Row::new("vshrn", "vq{4:|r}shr{5:|u}n{7:b|t}.s{size1} {out=0}, {1}, #{imm2}")
        .when(&[(SATURATES, 1), (FROM_UNSIGNED, 0)]),
    Row::new("vshrn", "vq{4:|r}shrn{7:b|t}.{5:1=u}{size1} {out=0}, {1}, #{imm2}")
        .when(&[(SATURATES, 1), (FROM_UNSIGNED, 1)]),
    // Conversions. Of the two types, the float's letter becomes `f`.
    Row::new("vrint(a|n|p|m|x|z)", "vrint$1.f{size0} {out}, {0}"),
    Row::new("vcvt(a|n|p|m)", "vcvt$1.{0:s|u}{size}.f{size1} {out}, {1}").inactive_at(1),
    Row::new("vcvt.fix", "vcvt.{0:s|u}{type}.{0:s|u}{type1} {out}, {1}, #{imm2}").inactive_at(1),
    Row::new("vcvt.(fp.int|int.fp)", "vcvt.{1:s|u}{type}.{1:s|u}{type0} {out}, {0}"),
    Row::new("vcvt.widen", "vcvt{1:b|t}.f32.f16 {out}, {0}").inactive_at(0),
    Row::new("vcvt.narrow", "vcvt{2:b|t}.f16.f32 {out=0}, {1}"),
    // Predicates. The interpreter follows each bit between a word and a predicate itself.
    Row::new("vctp(8|16|32|64)", "vctp.$1 {0}{out implicit}"),
    Row::new("cmp.(eq|ne|gt|ge|lt|le)", "vcmp.f{size0} $1, {0}, {1}{out implicit}"),
    Row::new("pred.i2v", "vmsr p0, {0}{out implicit}").only_compiled(),
    Row::new("pred.v2i", "vmrs {out}, p0{0 implicit}").only_compiled(),
    // Reductions.
    Row::new("addv", "vaddv.{1:s|u}{size0} {out even}, {0}"),
    Row::new("addlv", "vaddlv.{1:s|u}{size0} {out}, {0}"),
    Row::new("(max|min)v", "v$1v.{2:s|u}{size1} {out=0}, {1}"),
    Row::new("(max|min)(av|nmv|nmav)", "v$1$2.s{type1} {out=0 scalar}, {1}"),
    Row::new("vabav", "vabav.{0:s|u}{size2} {out=1}, {2}, {3}"),
    Row::new("vmldava", "vml{1:a|s}dav{2:|x}.{0:s|u}{size4} {out even}, {4}, {5}").when(ZERO_TOTAL),
    Row::new("vmldava", "vml{1:a|s}dava{2:|x}.{0:s|u}{size4} {out=3 even}, {4}, {5}"),
    Row::new("v(|r)mlldav(|h)a", "v$1ml{1:a|s}ldav$2{2:|x}.{0:s|u}{size5} {out even}, {out1 odd}, {5}, {6}")
        .when(ZERO_LONG_TOTAL),
    Row::new("v(|r)mlldav(|h)a", "v$1ml{1:a|s}ldav$2a{2:|x}.{0:s|u}{size5} {out=3 even}, {out1=4 odd}, {5}, {6}"),
    // From each lane to the next.
    Row::new("v(i|d)dup", "v$1dup.u{size} {out}, {out1=0 even}, #{imm1}").inactive_at(0),
    Row::new("v(i|d)wdup", "v$1wdup.u{size} {out}, {out1=0 even}, {1 odd}, #{imm2}").inactive_at(0),
    Row::new("vshlc", "vshlc {out1=0}, {out=1}, #{imm2}").lanes(Lanes::Chained),
    Row::new("v(adc|sbc)", "vmsr fpscr_nzcvqc, {2}\nv$1.i32 {out}, {0}, {1}\nvmrs {out1}, fpscr_nzcvqc")
        .inactive_at(0)
        .lanes(Lanes::Chained)
        .defining(FPSCR_CARRY),
    // Shifts of core registers.
    Row::new("(urshr|srshr|uqshl|sqshl)", "$1 {out=0}, #{imm1}"),
    Row::new("(uqrshl|sqrshr)", "$1 {out=0}, {1}"),
    Row::new("(urshr|srshr|uqshl|sqshl|lsl|asr)l", "$1l {out=0 even}, {out1=1 odd}, #{imm2}"),
    Row::new("(lsl|asr)l", "$1l {out=0 even}, {out1=1 odd}, {2}"),
    Row::new("(uqrshl|sqrshr)l", "$1l {out=0 even}, {out1=1 odd}, #{imm3}, {2}"),
    // Memory.
    Row::written_by("v(ld)(2|4)q", structures::stages).only_compiled(),
    Row::written_by("v(st)(2|4)q", structures::stages).with_effect(),
    Row::new("vldr.gather.base", "vldr{size:32=w|64=d}.u{size} {out early}, [{0}, #{imm1}]").only_compiled(),
    Row::new("vldr.gather.base.wb", "vldr{size:32=w|64=d}.u{size} {out early}, [{out1=0}, #{imm1}]!").only_compiled(),
    Row::new("vstr.scatter.base", "vstr{size2:32=w|64=d}.{size2} {2}, [{0}, #{imm1}]").with_effect(),
    Row::new("vstr.scatter.base.wb", "vstr{size2:32=w|64=d}.{size2} {2}, [{out=0}, #{imm1}]!").with_effect(),
    Row::new(
        "vldr.gather.offset",
        "vldr{2:8=b|16=h|32=w|64=d}.{4:s|u}{size} {out early}, [{0}, {1}{3:|, uxtw #1|, uxtw #2|, uxtw #3}]",
    )
    .only_compiled(),
    Row::new(
        "vstr.scatter.offset",
        "vstr{3:8=b|16=h|32=w|64=d}.{size2} {2}, [{0}, {1}{4:|, uxtw #1|, uxtw #2|, uxtw #3}]",
    )
    .with_effect(),
];

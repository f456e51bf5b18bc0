//! `llvm.aarch64.neon.*`. Most have their instruction's name, and are its scalar form when their types are scalars.

use lanestep_target::intrinsic::{Call, Lanes, Row};

use super::structures;

const UNARY: &str = "$1$2 {out}, {0}";
const BINARY: &str = "$1$2 {out}, {0}, {1}";
const ACCUMULATING: &str = "$1$2 {out=0}, {1}, {2}";
const BY_IMMEDIATE: &str = "$1$2 {out}, {0}, #{imm1}";

/// A multiplier of 16 bits has to be in v0 to v15, which a row cannot ask for.
const BY_HALFWORD_LANE: &str = "dup {out early}, v{1}.{size0:16=h}[{imm2}]
$1 {out early}, {0}, {out early}";
const ADD_FOUR_FLOATS: &str = "faddp v{out}.4s, {0}, {0}
faddp {out}, v{out}.2s";

pub(super) static ROWS: &[Row] = &[
    // Lane for lane.
    Row::new("(s|u)(hadd|rhadd|hsub|qadd|qsub|abd|max|min)", BINARY),
    Row::new("(su|us)qadd", "$1qadd {out=0}, {1}"),
    Row::new("(sq)(dmulh|rdmulh)", BINARY),
    Row::new("(sqdmulh|sqrdmulh).laneq?", "$1 {out}, {0}, v{1}.{size0:32=s}[{imm2}]"),
    Row::new("(sqdmulh|sqrdmulh).laneq?", BY_HALFWORD_LANE),
    Row::new("(sqrd)(mlah|mlsh)", ACCUMULATING),
    Row::new("(p)(mul)", BINARY),
    Row::new("(|sq)(abs)", UNARY),
    Row::new("(sqneg|cls|rbit|urecpe|ursqrte)", "$1 {out}, {0}"),
    Row::new("vcopy.lane", "ins v{out=0}.{size0:8=b|16=h|32=s|64=d}[{imm1}], v{2}.{size0:8=b|16=h|32=s|64=d}[{imm3}]")
        .lanes(Lanes::Moved),
    // Shifts.
    Row::new("(sq|uq)(shl)", BY_IMMEDIATE),
    Row::new("(sq)(shlu)", BY_IMMEDIATE),
    Row::new("(s|u)(|r)shl", "$1$2shr {out}, {0}, #{-imm1}"),
    Row::new("(s|u)(shl|rshl|qshl|qrshl)", BINARY),
    Row::new("v(sli|sri)", "$1 {out=0}, {1}, #{imm2}"),
    // Widening and narrowing.
    Row::new("(s|u|p|sqd)(mull)", BINARY),
    Row::new("sqdmulls.scalar", "sqdmull {out}, {0}, {1}"),
    Row::new("pmull64", "pmull v{out}.1q, v{0}.1d, v{1}.1d"),
    Row::new("shll", "shll {out}, {0}, #{size0}"),
    Row::new("(s|u)(shll)", BY_IMMEDIATE),
    Row::new("(|r)(addhn|subhn)", BINARY),
    Row::new("(|scalar.)(sqxtn|uqxtn|sqxtun)", "$2 {out}, {0}"),
    Row::new("(r|sq|sqr|uq|uqr)(shrn)", BY_IMMEDIATE),
    Row::new("(sq|sqr)(shrun)", BY_IMMEDIATE),
    // Neighbouring lanes.
    Row::written_by("addp", add_pairs),
    Row::new("(s|u)(maxp|minp)", BINARY),
    Row::new("(s|u)(addlp)", UNARY),
    Row::new("(s|u)addlp", "$1addlp v{out}.1d, {0}"),
    // Across lanes. Above a narrow signed result, llc leaves zeros or its sign, by version and instruction selector.
    Row::new("saddv", "addv b{out}, {0}").lanes(Lanes::Mixed).defining(0xff),
    Row::new("saddv", "addv h{out}, {0}").lanes(Lanes::Mixed).defining(0xffff),
    Row::new("s(max|min)v", "s$1v b{out}, {0}").lanes(Lanes::Mixed).defining(0xff),
    Row::new("s(max|min|addl)v", "s$1v h{out}, {0}").lanes(Lanes::Mixed).defining(0xffff),
    Row::new("(s|u)addv", "addv {size0:8=b|16=h|32=s}{out}, {0}").lanes(Lanes::Mixed),
    Row::new("(s|u)addv", "addp {out}, {0}").lanes(Lanes::Mixed),
    Row::new("(s|u)addv", "addp v{out}.2s, {0}, {0}").lanes(Lanes::Mixed),
    Row::new("(s|u)(max|min)v", "$1$2v {size0:8=b|16=h|32=s}{out}, {0}").lanes(Lanes::Mixed),
    Row::new("(s|u)(max|min)v", "$1$2p v{out}.2s, {0}, {0}").lanes(Lanes::Mixed),
    Row::new("(s|u)addlv", "$1addlv {size0:8=h|16=s|32=d}{out}, {0}").lanes(Lanes::Mixed),
    Row::new("(s|u)addlv", "$1addlp v{out}.1d, {0}").lanes(Lanes::Mixed),
    Row::new("f(max|min|maxnm|minnm)v", "f$1v {out}, {0}").lanes(Lanes::Mixed),
    Row::new("f(add|max|min|maxnm|minnm)v", "f$1p {out}, {0}").lanes(Lanes::Mixed),
    Row::new("faddv", ADD_FOUR_FLOATS).lanes(Lanes::Mixed),
    // Dot products, matrices and complex numbers.
    Row::new("(s|u|us|bf)(dot|mmla)", ACCUMULATING),
    Row::new("(bfmlal)(b|t)", ACCUMULATING),
    Row::new("fml(al|sl)(|2)", "fml$1$2 {out=0}, v{1}.2h, v{2}.2h"),
    Row::new("fml(al|sl)(|2)", "fml$1$2 {out=0}, v{1}.4h, v{2}.4h"),
    Row::new("vcadd.rot(90|270)", "fcadd {out}, {0}, {1}, #$1"),
    Row::new("vcmla.rot(0|90|180|270)", "fcmla {out=0}, {1}, {2}, #$1"),
    // Floats.
    Row::new("(f)(abd|mulx|max|min|maxnm|minnm|recps|rsqrts|acge|acgt)", BINARY),
    Row::new("(facge|facgt)", "$1 {size0:16=h}{out}, {0}, {1}"),
    Row::new("(f)(addp|maxp|minp|maxnmp|minnmp)", BINARY),
    Row::new("(f)(recpe|recpx|rsqrte|rintn|rint32x|rint32z|rint64x|rint64z|cvtxn)", UNARY),
    Row::new("fcvt(a|m|n|p|z)(s|u)", "fcvt$1$2 {out scalar}, {0}"),
    Row::new("fcvt(a|m|n|p|z)(s|u)", "fcvt$1$2 {out}, {0}"),
    Row::new("vcvtfp2fx(s|u)", "fcvtz$1 {out}, {0}, #{imm1}"),
    Row::new("vcvtfx(s|u)2fp", "$1cvtf {out}, {0}, #{imm1}"),
    // Beside a half, a fixed-point number has 16 bits, whatever type it is passed in.
    Row::new("vcvtfp2fx(s|u)", "fcvtz$1 {size0:16=h}{out}, {0}, #{imm1}"),
    Row::new("vcvtfx(s|u)2fp", "$1cvtf {out}, {size:16=h}{0}, #{imm1}"),
    Row::new("vcvtfp2hf", "fcvtn {out}, {0}"),
    Row::new("vcvthf2fp", "fcvtl {out}, {0}"),
    Row::new("bfcvt", "bfcvt {out}, {0}"),
    Row::new("bfcvtn", "bfcvtn v{out}.4h, {0}"),
    Row::new("bfcvtn2", "bfcvtn2 {out=0}, {1}"),
    // Tables and memory.
    Row::written_by("tb(l|x)(1|2|3|4)", structures::look_up).lanes(Lanes::LookedUp),
    Row::written_by("(ld)(1x|)(2|3|4)", structures::whole).only_compiled(),
    Row::written_by("(st)(1x|)(2|3|4)", structures::whole).with_effect(),
    Row::written_by("(ld)(2|3|4)lane", structures::one_lane).only_compiled(),
    Row::written_by("(st)(2|3|4)lane", structures::one_lane).with_effect(),
    Row::written_by("ld(2|3|4)r", structures::replicated).only_compiled(),
];

/// Older IR has this one name for integers and floats.
fn add_pairs(call: &Call, _: &[&str]) -> Option<String> {
    let name = if call.results.first()?.is_float() { "faddp" } else { "addp" };
    Some(format!("{name} {{out}}, {{0}}, {{1}}"))
}

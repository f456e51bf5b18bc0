//! The `llvm.arm.*` intrinsics on core registers: saturation, packed bytes and halfwords, checksums and hints.

use lanestep_target::intrinsic::{Floats, Row};

const UNARY: &str = "$1 {out}, {0}";
const BINARY: &str = "$1$2 {out}, {0}, {1}";
const TERNARY: &str = "$1$2 {out}, {0}, {1}, {2}";

pub(super) static ROWS: &[Row] = &[
    Row::new("(q)(add|sub)", BINARY),
    Row::new("(ssat|usat)(|16)", "$1$2 {out}, #{imm1}, {0}"),
    Row::new("(sxtb16|uxtb16)", UNARY),
    Row::new("(s|u)(xtab16)", BINARY),
    Row::new("(usad)(8)", BINARY),
    Row::new("(usada)(8)", TERNARY),
    Row::new("(crc32|crc32c)(b|h|w)", BINARY),
    Row::new("(smul)(bb|bt|tb|tt|wb|wt)", BINARY),
    Row::new("(smla)(bb|bt|tb|tt|wb|wt)", TERNARY),
    Row::new("(smuad|smusd)(|x)", BINARY),
    Row::new("(smlad|smlsd)(|x)", TERNARY),
    Row::new("(smlald|smlsld)(|x)", "$1$2 {out=2}, {0}, {1}"),
    Row::new("(q|uq|sh|uh)(add8|sub8|add16|sub16|asx|sax)", BINARY),
    Row::new("(s|u)(add8|sub8|add16|sub16|asx|sax)", BINARY).setting_flags(),
    Row::new("sel", "sel {out}, {0}, {1}").with_effect(),
    // The integer comes back as the bits of a float.
    Row::new("vcvtr", "vcvtr.s32.f{size0} {out}, {0}").floats(Floats::Bits),
    Row::new("vcvtru", "vcvtr.u32.f{size0} {out}, {0}").floats(Floats::Bits),
    Row::new("hint", "{0:nop|yield|wfe|wfi|sev|sevl}").with_effect(),
    Row::new("(dmb|dsb)", "$1 {0:2=oshst|3=osh|6=nshst|7=nsh|10=ishst|11=ish|14=st|15=sy}").with_effect(),
    Row::new("isb", "isb {0:15=sy}").with_effect(),
    Row::new("undefined", "udf #{imm0}").with_effect(),
    Row::new("clrex", "clrex").with_effect(),
];

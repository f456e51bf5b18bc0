//! `llvm.aarch64.crypto.*`.

use lanestep_target::intrinsic::{Lanes, Row};

const UNARY: &str = "$1 {out}, {0}";
const UPDATING: &str = "$1 {out=0}, {1}, {2}";

pub(super) static ROWS: &[Row] = &[
    Row::new("(aese|aesd|sha1su1|sha256su0|sha512su0|sm4e)", "$1 {out=0}, {1}"),
    Row::new("(aesmc|aesimc|sha1h)", UNARY),
    Row::new("(sha1su0|sha256su1|sha512su1|sm3partw1|sm3partw2)", UPDATING),
    Row::new("sha1(c|p|m)", "sha1$1 q{out=0}, {1}, {2}").lanes(Lanes::Mixed),
    Row::new("sha(256|512)(h|h2)", "sha$1$2 q{out=0}, q{1}, {2}").lanes(Lanes::Mixed),
    Row::new("(eor3|bcax)(s|u)", "$1 v{out}.16b, v{0}.16b, v{1}.16b, v{2}.16b"),
    Row::new("(rax1|sm4ekey)", "$1 {out}, {0}, {1}"),
    Row::new("xar", "xar {out}, {0}, {1}, #{imm2}"),
    Row::new("sm3ss1", "sm3ss1 {out}, {0}, {1}, {2}"),
    Row::new("sm3tt(1a|1b|2a|2b)", "sm3tt$1 {out=0}, {1}, v{2}.s[{imm3}]"),
];

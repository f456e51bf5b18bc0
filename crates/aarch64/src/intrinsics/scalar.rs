//! The `llvm.aarch64.*` intrinsics outside the vector unit: arithmetic, checksums, barriers, hints and the float mode.

use lanestep_target::intrinsic::Row;

pub(super) static ROWS: &[Row] = &[
    Row::new("(s|u)div", "$1div {out}, {0}, {1}"),
    Row::new("cls", "cls {out}, {0}"),
    Row::new("cls64", "cls x{out}, {0}"),
    Row::new("(crc32|crc32c)(b|h|w|x)", "$1$2 {out}, {0}, {1}"),
    Row::new("fjcvtzs", "fjcvtzs {out}, {0}"),
    Row::new("frint(32|64)(x|z)", "frint$1$2 {out}, {0}"),
    Row::new("sisd.fabd", "fabd {out}, {0}, {1}"),
    Row::new("sisd.fcvtxn", "fcvtxn {out}, {0}"),
    Row::new("(hint|dmb|dsb|isb|hlt)", "$1 #{imm0}").with_effect(),
    Row::new("break", "brk #{imm0}").with_effect(),
    Row::new("clrex", "clrex").with_effect(),
    Row::new("prefetch", "prfm {1:pld|pst}l{2:1|2|3}{3:keep|strm}, [{0}]").when(&[(4, 1)]).with_effect(),
    Row::new("prefetch", "prfm plil{2:1|2|3}{3:keep|strm}, [{0}]").when(&[(4, 0)]).with_effect(),
    Row::new("get.(fpcr|fpsr)", "mrs {out}, $1").with_effect(),
    Row::new("set.(fpcr|fpsr)", "msr $1, {0}").with_effect(),
];

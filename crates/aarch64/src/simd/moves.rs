//! Instructions that move lanes about without changing them.

use lanestep_arm_common::Int;
use lanestep_arm_common::definitions::bitwise::*;
use lanestep_arm_common::definitions::permute::*;
use lanestep_arm_common::lanes::{Lanes, Slot};

use super::shapes::insert;
use super::*;
use crate::isa::Kind::{Bits, Signed, Unsigned};

const OF_ONE: Def = UNARY.kind(Bits);
const OF_TWO: Def = BINARY.types(VECTORS).kind(Bits);
const OF_A_LANE: Def = OF_ONE.types("b h s d").forms("Vd, Vn[x]");
const TO_GENERAL: Def = OF_A_LANE.forms("Id, Vn[x]");
const TABLE: Def = OF_ONE.types(BYTES).forms("Vd, ({Vn.16b*1} | {Vn.16b*2} | {Vn.16b*3} | {Vn.16b*4}), Vm");

const SIGN_EXTENDS: &str = "Sign-extends one lane into a general register.";

pub(super) const DEFS: &[Def] = &[
    OF_ONE.types("8b 16b 4h 8h 2s 4s 1d 2d").does("mov", COPY),
    OF_ONE.types(VECTORS).forms("Vd, (In | Vn[x])").does("dup", DUPLICATE),
    OF_A_LANE.copies("mov dup", "Copies one lane into a scalar, and clears the rest of its register."),
    OF_A_LANE
        .shape(insert)
        .forms("Vd[x], (In | Vn[x])")
        .copies("mov ins", "Copies a lane, or a general register's low bits, into one lane, and keeps the others."),
    TO_GENERAL.types("s d").copies("mov umov", "Copies one lane into a general register."),
    TO_GENERAL.types("b h").kind(Unsigned).copies("umov", "Zero-extends one lane into a general register."),
    TO_GENERAL.types("b h").kind(Signed).copies("smov", SIGN_EXTENDS),
    TO_GENERAL.types("b h s").kind(Signed).forms("Xd, Vn[x]").copies("smov", SIGN_EXTENDS),
    OF_ONE.types(BYTES).does("rev16", REVERSE_IN_HALFWORDS),
    OF_ONE.types("8b 16b 4h 8h").does("rev32", REVERSE_IN_WORDS),
    OF_ONE.types(UP_TO_WORDS).does("rev64", REVERSE_IN_DOUBLEWORDS),
    OF_TWO.types(BYTES).forms("Vd, Vn, Vm, #0..lanes-1").does("ext", WINDOW),
    OF_TWO.lanes("zip1", |x| part(x, ZIPPED, 0), "Interleaves the lower halves of two registers."),
    OF_TWO.lanes("zip2", |x| part(x, ZIPPED, 1), "Interleaves the upper halves of two registers."),
    OF_TWO.lanes("uzp1", |x| part(x, UNZIPPED, 0), "Gathers the even lanes of the first source, then of the second."),
    OF_TWO.lanes("uzp2", |x| part(x, UNZIPPED, 1), "Gathers the odd lanes of the first source, then of the second."),
    OF_TWO.lanes("trn1", |x| part(x, TRANSPOSED, 0), "Interleaves the even lanes of two registers."),
    OF_TWO.lanes("trn2", |x| part(x, TRANSPOSED, 1), "Interleaves the odd lanes of two registers."),
    TABLE.does("tbl", LOOK_UP),
    TABLE.does("tbx", LOOK_UP_OR_KEEP),
];

/// A lane of the lower or the upper half of the two sources, once they are put in that order.
fn part(x: &Lanes, order: Order, half: u32) -> Int {
    let lanes = x.count(Slot::N);
    x.joined(Slot::N, Slot::M, order(half * lanes + x.index, lanes))
}

//! The steps of AES, SHA-1 and SHA-256.

use lanestep_arm_common::definitions::crypto::*;

use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Kind};
use crate::vector::both::{NEON, later};
use crate::vector::shapes::each_lane;

const AES: Def = later(NEON, Features::AES).types("8").forms("Qd, Qm");
const SHA_OF_TWO: Def = later(NEON, Features::SHA2).types("32").forms("Qd, Qm");
const SHA: Def = SHA_OF_TWO.forms("Qd, Qn, Qm");

pub(super) const DEFS: &[Def] = &[
    AES.does("aese", AES_ENCRYPT),
    AES.does("aesd", AES_DECRYPT),
    AES.does("aesmc", AES_MIX),
    AES.does("aesimc", AES_UNMIX),
    NEON.also_needs(Features::AES)
        .types("p64")
        .forms("Qd, Dn, Dm")
        .shape(into_doublewords)
        .does("vmull", POLYNOMIAL_OF_DOUBLEWORDS),
    SHA.does("sha1c", SHA1_CHOOSE),
    SHA.does("sha1p", SHA1_PARITY),
    SHA.does("sha1m", SHA1_MAJORITY),
    SHA_OF_TWO.does("sha1h", SHA1_FIFTH_WORD),
    SHA.does("sha1su0", SHA1_START_SCHEDULE),
    SHA_OF_TWO.does("sha1su1", SHA1_FINISH_SCHEDULE),
    SHA.does("sha256h", SHA256_FIRST_HALF),
    SHA.does("sha256h2", SHA256_LAST_HALF),
    SHA_OF_TWO.does("sha256su0", SHA256_START_SCHEDULE),
    SHA.does("sha256su1", SHA256_FINISH_SCHEDULE),
];

fn into_doublewords(cpu: &mut Cpu, inst: &Inst) {
    each_lane(cpu, inst, DataType::new(Kind::Bits, 64), &|x| x.reading(0).result(inst.operation));
}

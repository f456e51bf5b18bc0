//! The steps of ciphers and hashes. Those of AES, SHA-1 and SHA-256 are 32-bit ARM's too.

mod sha512;
mod sm3;
mod sm4;

use lanestep_arm_common::definitions::crypto::*;
use lanestep_arm_common::lanes::Slot;

use crate::Features;
use crate::catalogue::Family;
use crate::cpu::Cpu;
use crate::isa::{Def, Inst, Kind, Word};
use crate::simd::NEON;
use crate::simd::shapes::each_lane;

pub(crate) const FAMILIES: &[Family] = &[("Cryptography", DEFS)];

const BITS: Def = NEON.kind(Kind::Bits);
const AES: Def = BITS.also_needs(Features::AES).types("16b").forms("Vd, Vn");
const SHA: Def = BITS.also_needs(Features::SHA2).types("4s").forms("Vd, Vn, Vm");
const SHA1_ROUNDS: Def = SHA.forms("Qd, Sn, Vm");
const SHA3: Def = BITS.also_needs(Features::SHA3).types("2d").forms("Vd, Vn, Vm");
const OF_THREE: Def = SHA3.types("16b").forms("Vd, Vn, Vm, Va");
const SM: Def = BITS.also_needs(Features::SM4).types("4s").forms("Vd, Vn, Vm");
const SM3_ROUND: Def = SM.forms("Vd, Vn, Vm[x]");

const DEFS: &[Def] = &[
    AES.does("aese", AES_ENCRYPT),
    AES.does("aesd", AES_DECRYPT),
    AES.does("aesmc", AES_MIX),
    AES.does("aesimc", AES_UNMIX),
    AES.shape(of_last_lanes).types("1d 2d").forms("Vd.wide, Vn, Vm").does("pmull{2}", POLYNOMIAL_OF_DOUBLEWORDS),
    SHA1_ROUNDS.does("sha1c", SHA1_CHOOSE),
    SHA1_ROUNDS.does("sha1p", SHA1_PARITY),
    SHA1_ROUNDS.does("sha1m", SHA1_MAJORITY),
    SHA.types("s").forms("Vd, Vn").does("sha1h", SHA1_FIFTH_WORD),
    SHA.does("sha1su0", SHA1_START_SCHEDULE),
    SHA.forms("Vd, Vn").does("sha1su1", SHA1_FINISH_SCHEDULE),
    SHA.forms("Qd, Qn, Vm").does("sha256h", SHA256_FIRST_HALF),
    SHA.forms("Qd, Qn, Vm").does("sha256h2", SHA256_LAST_HALF),
    SHA.forms("Vd, Vn").does("sha256su0", SHA256_START_SCHEDULE),
    SHA.does("sha256su1", SHA256_FINISH_SCHEDULE),
    SHA3.forms("Qd, Qn, Vm").lanes(
        "sha512h",
        sha512::first_sums,
        "Starts two rounds of SHA-512, with the sums that come from the last four words of the state.",
    ),
    SHA3.forms("Qd, Qn, Vm").lanes(
        "sha512h2",
        sha512::new_words,
        "Finishes two rounds of SHA-512, which give the first two words of the state.",
    ),
    SHA3.forms("Vd, Vn").lanes(
        "sha512su0",
        sha512::started_schedule,
        "Starts the next two words of SHA-512's message schedule, from the oldest three.",
    ),
    SHA3.lanes(
        "sha512su1",
        sha512::finished_schedule,
        "Finishes the next two words of SHA-512's message schedule, with the latest two and two from the middle.",
    ),
    OF_THREE.lanes("eor3", |x| x.n() ^ x.m() ^ x.a(), "Keeps the bits that are set in one or in all three sources."),
    OF_THREE.lanes(
        "bcax",
        |x| x.n() ^ (x.m() & !x.a()),
        "Flips the first source's bits where the second has ones and the third has zeros.",
    ),
    SHA3.lanes(
        "rax1",
        |x| x.n() ^ x.m().cast::<u64>().rotate_right(63).cast::<i128>(),
        "Rotates the second source's lanes left by one, and flips those bits of the first.",
    ),
    SHA3.forms("Vd, Vn, Vm, #0..63").lanes(
        "xar",
        |x| (x.n() ^ x.m()).cast::<u64>().rotate_right(x.amount()).cast(),
        "Takes the bits in which each pair of lanes differs, and rotates them right.",
    ),
    SM.forms("Vd, Vn, Vm, Va").lanes(
        "sm3ss1",
        sm3::first_sum,
        "Makes the first sum of an SM3 round from the top lanes, and clears the rest.",
    ),
    SM3_ROUND.lanes(
        "sm3tt1a",
        |x| sm3::first_half(x, parity),
        "Does one of SM3's rounds 0 to 15 on the first four words of the state.",
    ),
    SM3_ROUND.lanes(
        "sm3tt1b",
        |x| sm3::first_half(x, majority),
        "Does one of SM3's rounds 16 to 63 on the first four words of the state.",
    ),
    SM3_ROUND.lanes(
        "sm3tt2a",
        |x| sm3::last_half(x, parity),
        "Does one of SM3's rounds 0 to 15 on the last four words of the state.",
    ),
    SM3_ROUND.lanes(
        "sm3tt2b",
        |x| sm3::last_half(x, choose),
        "Does one of SM3's rounds 16 to 63 on the last four words of the state.",
    ),
    SM.lanes(
        "sm3partw1",
        |x| sm3::started_schedule(x, x.index).cast(),
        "Starts the next four words of SM3's message schedule.",
    ),
    SM.lanes("sm3partw2", sm3::finished_schedule, "Finishes the next four words of SM3's message schedule."),
    SM.forms("Vd, Vn").lanes(
        "sm4e",
        |x| sm4::rounds(x, Slot::D, Slot::N, &[2, 10, 18, 24]),
        "Does four rounds of SM4, with a key from each lane of the source.",
    ),
    SM.lanes(
        "sm4ekey",
        |x| sm4::rounds(x, Slot::N, Slot::M, &[13, 23]),
        "Makes SM4's next four round keys from the last four, and a constant for each.",
    ),
];

/// Every lane of the result comes from the last lane that the sources are written with.
fn of_last_lanes(cpu: &mut Cpu, inst: &Inst) {
    each_lane(cpu, inst, &|x| x.reading(inst.n.lanes() - 1).result(inst.operation));
}

fn rotate_left(word: Word, amount: u32) -> Word {
    word.rotate_right(32 - amount)
}

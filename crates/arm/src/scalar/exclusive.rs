//! Exclusive, acquiring and releasing accesses. A claim is lost to `clrex`, a store that uses it, or the referee.

use lanestep_machine::TouchKind;

use super::load_store::{load, load_two, store, store_two};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Kind, Suffix, Word};

/// Bytes, halfwords and pairs came with ARMv6K, but LLVM uses and accepts them on every ARMv6.
const EXCLUSIVE: Def = Def::needs(Features::V6).in_thumb_needs(Features::V6K).baseline();
const ORDERED: Def = Def::needs(Features::ACQUIRE_RELEASE).baseline().forms(LOAD);

const LOAD: &str = "Gd, [Rn]";
const STORE: &str = "Ga, Gd~a, [Rn~a]";
const LOAD_TWO: &str = "(@arm Ed, Ge=d+1 | @thumb Gd, Ge~d), [Rn]";
const STORE_TWO: &str = "Ga, (@arm Ed~a, Ge~a=d+1 | @thumb Gd~a, Ge~a), [Rn~a]";

const WORD: DataType = DataType::WORD;
/// Two words, in two registers.
const PAIR: DataType = DataType::new(Kind::Bits, 64);

macro_rules! claims {
    ($family:expr, $name:literal, $ty:expr, $what:literal) => {
        $family.op(
            $name,
            |cpu, i| claim(cpu, i, $ty),
            concat!("Loads ", $what, ", and claims the address for an exclusive store."),
        )
    };
}

macro_rules! if_claimed {
    ($family:expr, $name:literal, $ty:expr, $what:literal) => {
        $family.op(
            $name,
            |cpu, i| store_if_claimed(cpu, i, $ty),
            concat!("Stores ", $what, " if the address is still claimed. The first register gets 0 if it did, else 1."),
        )
    };
}

pub(super) const DEFS: &[Def] = &[
    claims!(EXCLUSIVE.forms("Gd, [Rn(, @thumb #0..1020*4)?]"), "ldrex", WORD, "a word"),
    claims!(EXCLUSIVE.forms(LOAD), "ldrexb", DataType::U8, "a byte"),
    claims!(EXCLUSIVE.forms(LOAD), "ldrexh", DataType::U16, "a halfword"),
    claims!(EXCLUSIVE.forms(LOAD_TWO), "ldrexd", PAIR, "two words"),
    claims!(ORDERED, "ldaex", WORD, "a word with acquire ordering"),
    claims!(ORDERED, "ldaexb", DataType::U8, "a byte with acquire ordering"),
    claims!(ORDERED, "ldaexh", DataType::U16, "a halfword with acquire ordering"),
    claims!(ORDERED.also_needs(Features::V8).forms(LOAD_TWO), "ldaexd", PAIR, "two words with acquire ordering"),
    if_claimed!(EXCLUSIVE.forms("Ga, Gd~a, [Rn~a(, @thumb #0..1020*4)?]"), "strex", WORD, "a word"),
    if_claimed!(EXCLUSIVE.forms(STORE), "strexb", DataType::BYTE, "a byte"),
    if_claimed!(EXCLUSIVE.forms(STORE), "strexh", DataType::HALFWORD, "a halfword"),
    if_claimed!(EXCLUSIVE.forms(STORE_TWO), "strexd", PAIR, "two words"),
    if_claimed!(ORDERED.forms(STORE), "stlex", WORD, "a word with release ordering"),
    if_claimed!(ORDERED.forms(STORE), "stlexb", DataType::BYTE, "a byte with release ordering"),
    if_claimed!(ORDERED.forms(STORE), "stlexh", DataType::HALFWORD, "a halfword with release ordering"),
    if_claimed!(ORDERED.also_needs(Features::V8).forms(STORE_TWO), "stlexd", PAIR, "two words with release ordering"),
    EXCLUSIVE.also_needs(Features::V6K).suffix(Suffix::ThumbCondition).op(
        "clrex",
        clear,
        "Gives up the claim of an exclusive load.",
    ),
    ORDERED.op("lda", |cpu, i| indivisibly(cpu, i, WORD, TouchKind::Load), "Loads a word with acquire ordering."),
    ORDERED.op(
        "ldab",
        |cpu, i| indivisibly(cpu, i, DataType::U8, TouchKind::Load),
        "Loads a byte with acquire ordering.",
    ),
    ORDERED.op(
        "ldah",
        |cpu, i| indivisibly(cpu, i, DataType::U16, TouchKind::Load),
        "Loads a halfword with acquire ordering.",
    ),
    ORDERED.op("stl", |cpu, i| indivisibly(cpu, i, WORD, TouchKind::Store), "Stores a word with release ordering."),
    ORDERED.op(
        "stlb",
        |cpu, i| indivisibly(cpu, i, DataType::BYTE, TouchKind::Store),
        "Stores a byte with release ordering.",
    ),
    ORDERED.op(
        "stlh",
        |cpu, i| indivisibly(cpu, i, DataType::HALFWORD, TouchKind::Store),
        "Stores a halfword with release ordering.",
    ),
];

fn address(cpu: &Cpu, i: &Inst) -> Word {
    cpu.peek(i.n.number.into()) + i.imm as u32
}

fn indivisibly(cpu: &mut Cpu, i: &Inst, ty: DataType, kind: TouchKind) {
    cpu.indivisibly(kind, address(cpu, i), ty.bits / 8, &|cpu| match (kind.stores(), ty) {
        (false, PAIR) => load_two(cpu, i),
        (false, _) => load(cpu, i, ty),
        (true, PAIR) => store_two(cpu, i),
        (true, _) => store(cpu, i, ty),
    });
}

fn claim(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    cpu.claim(address(cpu, i));
    indivisibly(cpu, i, ty, TouchKind::ExclusiveLoad);
}

fn store_if_claimed(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    let is_claimed = cpu.use_claim(address(cpu, i));
    is_claimed.then(|| indivisibly(cpu, i, ty, TouchKind::Update));
    cpu.set_r(i.a, !is_claimed);
}

fn clear(cpu: &mut Cpu, _: &Inst) {
    cpu.drop_claim();
    cpu.safeguard();
}

//! Exclusive, acquiring and releasing accesses. A claim is lost to `clrex`, a store that uses it, or the referee.

use lanestep_machine::TouchKind;

use super::load_store::{load, load_two, store, store_two};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Semantics, Suffix};

/// Bytes, halfwords and pairs came with ARMv6K, but LLVM uses and accepts them on every ARMv6.
const EXCLUSIVE: Def = Def::needs(Features::V6).in_thumb_needs(Features::V6K).baseline();
const ORDERED: Def = Def::needs(Features::ACQUIRE_RELEASE).baseline().forms(LOAD);

const LOAD: &str = "Gd, [Rn]";
const STORE: &str = "Ga, Gd~a, [Rn~a]";
const LOAD_TWO: &str = "(@arm Ed, Ge=d+1 | @thumb Gd, Ge~d), [Rn]";
const STORE_TWO: &str = "Ga, (@arm Ed~a, Ge~a=d+1 | @thumb Gd~a, Ge~a), [Rn~a]";

const LOAD_WORD: Semantics = |cpu, i| load(cpu, i, DataType::WORD);
const LOAD_BYTE: Semantics = |cpu, i| load(cpu, i, DataType::U8);
const LOAD_HALF: Semantics = |cpu, i| load(cpu, i, DataType::U16);
const STORE_WORD: Semantics = |cpu, i| store(cpu, i, DataType::WORD);
const STORE_BYTE: Semantics = |cpu, i| store(cpu, i, DataType::BYTE);
const STORE_HALF: Semantics = |cpu, i| store(cpu, i, DataType::HALFWORD);

macro_rules! claims {
    ($family:expr, $name:literal, $load:expr, $what:literal) => {
        $family.op(
            $name,
            |cpu, i| claim(cpu, i, $load),
            concat!("Loads ", $what, ", and claims the address for an exclusive store."),
            "",
        )
    };
}

macro_rules! if_claimed {
    ($family:expr, $name:literal, $store:expr, $what:literal) => {
        $family.op(
            $name,
            |cpu, i| store_if_claimed(cpu, i, $store),
            concat!("Stores ", $what, " if the address is still claimed. The first register gets 0 if it did, else 1."),
            "",
        )
    };
}

pub(super) const DEFS: &[Def] = &[
    claims!(EXCLUSIVE.forms("Gd, [Rn(, @thumb #0..1020*4)?]"), "ldrex", LOAD_WORD, "a word"),
    claims!(EXCLUSIVE.forms(LOAD), "ldrexb", LOAD_BYTE, "a byte"),
    claims!(EXCLUSIVE.forms(LOAD), "ldrexh", LOAD_HALF, "a halfword"),
    claims!(EXCLUSIVE.forms(LOAD_TWO), "ldrexd", load_two, "two words"),
    claims!(ORDERED, "ldaex", LOAD_WORD, "a word with acquire ordering"),
    claims!(ORDERED, "ldaexb", LOAD_BYTE, "a byte with acquire ordering"),
    claims!(ORDERED, "ldaexh", LOAD_HALF, "a halfword with acquire ordering"),
    claims!(ORDERED.also_needs(Features::V8).forms(LOAD_TWO), "ldaexd", load_two, "two words with acquire ordering"),
    if_claimed!(EXCLUSIVE.forms("Ga, Gd~a, [Rn~a(, @thumb #0..1020*4)?]"), "strex", STORE_WORD, "a word"),
    if_claimed!(EXCLUSIVE.forms(STORE), "strexb", STORE_BYTE, "a byte"),
    if_claimed!(EXCLUSIVE.forms(STORE), "strexh", STORE_HALF, "a halfword"),
    if_claimed!(EXCLUSIVE.forms(STORE_TWO), "strexd", store_two, "two words"),
    if_claimed!(ORDERED.forms(STORE), "stlex", STORE_WORD, "a word with release ordering"),
    if_claimed!(ORDERED.forms(STORE), "stlexb", STORE_BYTE, "a byte with release ordering"),
    if_claimed!(ORDERED.forms(STORE), "stlexh", STORE_HALF, "a halfword with release ordering"),
    if_claimed!(
        ORDERED.also_needs(Features::V8).forms(STORE_TWO),
        "stlexd",
        store_two,
        "two words with release ordering"
    ),
    EXCLUSIVE.also_needs(Features::V6K).suffix(Suffix::ThumbCondition).op(
        "clrex",
        |cpu, _| cpu.exclusive = None,
        "Gives up the claim of an exclusive load.",
        "",
    ),
    ORDERED.op(
        "lda",
        |cpu, i| indivisibly(cpu, i, LOAD_WORD, TouchKind::Load),
        "Loads a word with acquire ordering.",
        "",
    ),
    ORDERED.op(
        "ldab",
        |cpu, i| indivisibly(cpu, i, LOAD_BYTE, TouchKind::Load),
        "Loads a byte with acquire ordering.",
        "",
    ),
    ORDERED.op(
        "ldah",
        |cpu, i| indivisibly(cpu, i, LOAD_HALF, TouchKind::Load),
        "Loads a halfword with acquire ordering.",
        "",
    ),
    ORDERED.op(
        "stl",
        |cpu, i| indivisibly(cpu, i, STORE_WORD, TouchKind::Store),
        "Stores a word with release ordering.",
        "",
    ),
    ORDERED.op(
        "stlb",
        |cpu, i| indivisibly(cpu, i, STORE_BYTE, TouchKind::Store),
        "Stores a byte with release ordering.",
        "",
    ),
    ORDERED.op(
        "stlh",
        |cpu, i| indivisibly(cpu, i, STORE_HALF, TouchKind::Store),
        "Stores a halfword with release ordering.",
        "",
    ),
];

fn address(cpu: &mut Cpu, i: &Inst) -> u32 {
    cpu.unobserved(|cpu| cpu.r(i.n).wrapping_add(i.imm as u32))
}

/// Makes one access of all its bytes, which every CPU needs to be aligned.
fn indivisibly(cpu: &mut Cpu, i: &Inst, access: Semantics, kind: TouchKind) {
    let address = address(cpu, i);
    access(cpu, i);
    let size = cpu.touches.get_mut().iter().map(|touch| touch.size).sum();
    cpu.expect_aligned(address, size as u8);
    cpu.touch_atomically(kind, address, size);
}

fn claim(cpu: &mut Cpu, i: &Inst, load: Semantics) {
    cpu.exclusive = Some(address(cpu, i));
    indivisibly(cpu, i, load, TouchKind::ExclusiveLoad);
}

fn store_if_claimed(cpu: &mut Cpu, i: &Inst, store: Semantics) {
    let claimed = cpu.exclusive.take() == Some(address(cpu, i))
        && !cpu.world.referee.as_mut().is_some_and(|referee| referee.takes_claim());
    if claimed {
        indivisibly(cpu, i, store, TouchKind::Update);
    }
    cpu.set_r(i.a, (!claimed).into());
}

//! Loads and stores of one register, or of a pair.

use super::{BASE, load_registers, store_registers};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{Def, Indexing, Inst, Kind};

/// The addresses that leave their base alone. Assemblers make an offset that cannot be scaled into `ldur`'s.
macro_rules! without_writeback {
    () => {
        "[An(, #0..4095:bytes | , #-256..255)?] | [An, Xm(, lsl (#0 | #log) | , sxtx (#0 | #log)?)?] \
         | [An, Wm, uxtw/sxtw (#0 | #log)?]"
    };
}

/// Every address of one register's access.
macro_rules! any_address {
    () => {
        concat!("(", without_writeback!(), " | [An, #-256..255]! | [An], #-256..255)")
    };
}

const GENERAL: Def = BASE.types("w x").forms(concat!("Rd, ", any_address!())).check(keeps_base_apart);
const FLOAT: Def = BASE.types("b h s d q").kind(Kind::Bits).forms(concat!("Vd, ", any_address!()));
const UNSCALED: Def = GENERAL.forms("Rd, [An(, #-256..255)?]");
const UNSCALED_FLOAT: Def = FLOAT.forms("Vd, [An(, #-256..255)?]");

/// The same for a pair.
macro_rules! pair_address {
    () => {
        "([An(, #-64..63:bytes)?] | [An, #-64..63:bytes]! | [An], #-64..63:bytes)"
    };
}

const PAIR: Def = GENERAL.forms(concat!("Rd, Re~d, ", pair_address!()));
const FLOAT_PAIR: Def = FLOAT.types("s d q").forms(concat!("Vd, Ve~d, ", pair_address!()));
/// What is to be prefetched for, and how, and then the rest of the form.
macro_rules! prefetch {
    ($address:expr) => {
        concat!(
            "(pldl1keep/pldl1strm/pldl2keep/pldl2strm/pldl3keep/pldl3strm/plil1keep/plil1strm/plil2keep/plil2strm/\
             plil3keep/plil3strm/pstl1keep/pstl1strm/pstl2keep/pstl2strm/pstl3keep/pstl3strm | #0..31), ",
            $address
        )
    };
}

const PREFETCHES: &str = "Says that memory will be needed, which changes no result.";
const LOADS: &str = "Loads a register.";
const STORES: &str = "Stores a register.";
const LOADS_NARROW: &str = "Loads a register, or a byte or a halfword with zeros above it.";
const STORES_NARROW: &str = "Stores a register, or its low byte or halfword.";
const LOADS_FLOAT: &str = "Loads a vector register. One that is narrower than q clears the bits above it.";
const STORES_FLOAT: &str = "Stores a vector register, or as many of its low bits as its name says.";
const SIGNED_BYTE: &str = "Loads a byte, and extends its sign.";
const SIGNED_HALFWORD: &str = "Loads a halfword, and extends its sign.";
const SIGNED_WORD: &str = "Loads a word, and extends its sign.";
const LOADS_TWO: &str = "Loads two registers from neighbouring places.";
const STORES_TWO: &str = "Stores two registers to neighbouring places.";

pub(super) const DEFS: &[Def] = &[
    GENERAL.op("ldr", load, LOADS),
    GENERAL.op("str", store, STORES),
    GENERAL.types("w:8").kind(Kind::Unsigned).op("ldrb", load, "Loads a byte, with zeros above it."),
    GENERAL.types("w:16").kind(Kind::Unsigned).op("ldrh", load, "Loads a halfword, with zeros above it."),
    GENERAL.types("w:8").op("strb", store, "Stores a register's low byte."),
    GENERAL.types("w:16").op("strh", store, "Stores a register's low halfword."),
    GENERAL.types("w:8 x:8").kind(Kind::Signed).op("ldrsb", load, SIGNED_BYTE),
    GENERAL.types("w:16 x:16").kind(Kind::Signed).op("ldrsh", load, SIGNED_HALFWORD),
    GENERAL.types("x:32").kind(Kind::Signed).op("ldrsw", load, SIGNED_WORD),
    FLOAT.op("ldr", load, LOADS_FLOAT),
    FLOAT.op("str", store, STORES_FLOAT),
    GENERAL.forms("Rd, label").op("ldr", load, LOADS),
    GENERAL.types("x:32").kind(Kind::Signed).forms("Rd, label").op("ldrsw", load, SIGNED_WORD),
    FLOAT.types("s d q").forms("Vd, label").op("ldr", load, LOADS_FLOAT),
    UNSCALED.op("ldur{bh} ldtr{bh}", load, LOADS_NARROW),
    UNSCALED.op("stur{bh} sttr{bh}", store, STORES_NARROW),
    UNSCALED.types("w:8 x:8").kind(Kind::Signed).op("ldursb ldtrsb", load, SIGNED_BYTE),
    UNSCALED.types("w:16 x:16").kind(Kind::Signed).op("ldursh ldtrsh", load, SIGNED_HALFWORD),
    UNSCALED.types("x:32").kind(Kind::Signed).op("ldursw ldtrsw", load, SIGNED_WORD),
    UNSCALED_FLOAT.op("ldur", load, LOADS_FLOAT),
    UNSCALED_FLOAT.op("stur", store, STORES_FLOAT),
    PAIR.op("ldp", load_pair, LOADS_TWO),
    PAIR.forms(concat!("Rd, Re, ", pair_address!())).op("stp", store_pair, STORES_TWO),
    PAIR.types("x:32").kind(Kind::Signed).op("ldpsw", load, "Loads two neighbouring words, and extends their signs."),
    FLOAT_PAIR.op("ldp", load, LOADS_TWO),
    FLOAT_PAIR.forms(concat!("Vd, Ve, ", pair_address!())).op("stp", store, STORES_TWO),
    PAIR.forms("Rd, Re~d, [An(, #-64..63:bytes)?]").op("ldnp", load, LOADS_TWO),
    PAIR.forms("Rd, Re, [An(, #-64..63:bytes)?]").op("stnp", store, STORES_TWO),
    FLOAT_PAIR.forms("Vd, Ve~d, [An(, #-64..63:bytes)?]").op("ldnp", load, LOADS_TWO),
    FLOAT_PAIR.forms("Vd, Ve, [An(, #-64..63:bytes)?]").op("stnp", store, STORES_TWO),
    GENERAL.also_needs(Features::PAUTH).types("x").forms("Rd, [An(, #-512..511:8)?] | Rd, [An, #-512..511:8]!").op(
        "ldraa ldrab",
        load,
        "Loads a register. Pointer authentication is off.",
    ),
    BASE.forms(prefetch!(concat!("(", without_writeback!(), " | label)"))).op("prfm", |_, _| {}, PREFETCHES),
    BASE.forms(prefetch!("[An(, #-256..255)?]")).op("prfum", |_, _| {}, PREFETCHES),
];

/// What the CPU does when it both loads or stores a register and steps it is left open.
fn keeps_base_apart(i: &Inst) -> Result<(), &'static str> {
    let clashes = i.indexing != Indexing::Offset && (i.n.overlaps(i.d) || i.n.overlaps(i.e));
    if clashes { Err("a base register that is written back cannot also be loaded or stored") } else { Ok(()) }
}

fn load(cpu: &mut Cpu, i: &Inst) {
    cpu.access(i, |cpu, address| load_registers(cpu, i, address));
}

fn store(cpu: &mut Cpu, i: &Inst) {
    cpu.access(i, |cpu, address| store_registers(cpu, i, address));
}

fn load_pair(cpu: &mut Cpu, i: &Inst) {
    load(cpu, i);
    cpu.touch_pair();
}

fn store_pair(cpu: &mut Cpu, i: &Inst) {
    store(cpu, i);
    cpu.touch_pair();
}

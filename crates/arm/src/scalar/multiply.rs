//! Multiplication and division.

use lanestep_machine::Kind;
use lanestep_term::{Integer, Value};

use super::data::write_logical;
use super::{BASE, DSP_V5, DSP_V6};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::condition::{N, Z};
use crate::isa::{DataType, Def, Inst, Shifted, Suffix, Word, signed};

const FLAGS: Def = BASE.suffix(Suffix::FlagsAndCondition);
const LONG: Def = FLAGS.forms("(@!s | @arm @s) Gd, Ge~d, Gn, Gm");
const DIVIDE: Def =
    Def::needs(Features::DIVIDE_ARM).in_thumb_needs(Features::DIVIDE_THUMB).forms("Gd, Gn?, Gm").baseline();

pub(super) const PLAIN: &[Def] = &[
    FLAGS.forms("(@!s | @arm @s) Gd, Gn?, Gm").narrow("@s Ld, Ln, Lm=d | @s Ld, Ln=d?, Lm").op(
        "mul",
        |cpu, i| write_word(cpu, i, cpu.r(i.n) * cpu.r(i.m)),
        "Multiplies, keeping the low 32 bits.",
    ),
    FLAGS.forms("(@!s | @arm @s) Gd, Gn, Gm, Ga").op(
        "mla",
        |cpu, i| write_word(cpu, i, cpu.r(i.n) * cpu.r(i.m) + cpu.r(i.a)),
        "Multiplies, and adds a third register.",
    ),
    Def::needs(Features::THUMB2).forms("Gd, Gn, Gm, Ga").op(
        "mls",
        |cpu, i| write_word(cpu, i, cpu.r(i.a) - cpu.r(i.n) * cpu.r(i.m)),
        "Multiplies, and subtracts the product from a third register.",
    ),
    LONG.op(
        "umull",
        |cpu, i| write_long(cpu, i, unsigned_product(cpu, i)),
        "Multiplies unsigned words into 64 bits, low word first.",
    ),
    LONG.op(
        "smull",
        |cpu, i| write_long(cpu, i, signed_product(cpu, i)),
        "Multiplies signed words into 64 bits, low word first.",
    ),
    LONG.op(
        "umlal",
        |cpu, i| accumulate_long(cpu, i, unsigned_product(cpu, i)),
        "Multiplies unsigned words, and adds the product to a 64-bit pair.",
    ),
    LONG.op(
        "smlal",
        |cpu, i| accumulate_long(cpu, i, signed_product(cpu, i)),
        "Multiplies signed words, and adds the product to a 64-bit pair.",
    ),
    DSP_V6.forms(PAIR).op(
        "umaal",
        |cpu, i| write_long(cpu, i, unsigned_product(cpu, i) + cpu.r(i.d).cast::<i64>() + cpu.r(i.e).cast::<i64>()),
        "Multiplies unsigned words into 64 bits, and adds both old destination words.",
    ),
    DIVIDE.op(
        "sdiv",
        |cpu, i| divide::<i32>(cpu, i, Kind::Signed),
        "Divides signed words, rounding toward zero. Dividing by zero gives zero.",
    ),
    DIVIDE.op(
        "udiv",
        |cpu, i| divide::<u32>(cpu, i, Kind::Unsigned),
        "Divides unsigned words, rounding down. Dividing by zero gives zero.",
    ),
];

const PAIR: &str = "Gd, Ge~d, Gn, Gm";
const ADDEND: &str = "Gd, Gn, Gm, Ga";

/// The four choices of a bottom or a top half from each source.
macro_rules! of_halves {
    ($family:expr, $name:literal, $finish:expr, $then:literal, $x:literal, $y:literal) => {
        $family.op(
            concat!($name, $x, $y),
            |cpu, i| $finish(cpu, i, halves(cpu, i, ($x == "t").into(), ($y == "t").into())),
            concat!("Multiplies two signed halfwords, which the b (bottom) and t (top) in its name pick", $then, "."),
        )
    };
    (smul $x:literal $y:literal) => {
        of_halves!(DSP_V5, "smul", accumulate, "", $x, $y)
    };
    (smla $x:literal $y:literal) => {
        of_halves!(DSP_V5.forms(ADDEND), "smla", accumulate, ", and adds a word", $x, $y)
    };
    (smlal $x:literal $y:literal) => {
        of_halves!(DSP_V5.forms(PAIR), "smlal", accumulate_long, ", and adds the product to a 64-bit pair", $x, $y)
    };
}

/// Two products of halfwords, added or subtracted, and the twin that first swaps the second source's halves.
macro_rules! dual {
    ($forms:expr, $name:literal $($x:literal)?, $finish:expr, $sign:tt, $what:literal) => {
        DSP_V6.forms($forms).op(concat!($name $(, $x)?), |cpu, i| {
                let swap = u32::from(concat!("" $(, $x)?) == "x");
                $finish(cpu, i, halves(cpu, i, 0, swap) $sign halves(cpu, i, 1, 1 - swap));
            }, concat!("Multiplies two pairs of signed halfwords", $(" crosswise (", $x, ")",)? ", and ", $what, "."))
    };
}

pub(super) const SIGNAL: &[Def] = &[
    of_halves!(smul "b" "b"),
    of_halves!(smul "b" "t"),
    of_halves!(smul "t" "b"),
    of_halves!(smul "t" "t"),
    of_halves!(smla "b" "b"),
    of_halves!(smla "b" "t"),
    of_halves!(smla "t" "b"),
    of_halves!(smla "t" "t"),
    of_halves!(smlal "b" "b"),
    of_halves!(smlal "b" "t"),
    of_halves!(smlal "t" "b"),
    of_halves!(smlal "t" "t"),
    DSP_V5.op(
        "smulwb",
        |cpu, i| word_by_half(cpu, i, 0),
        "Multiplies a word by a bottom halfword, keeping the top 32 of 48 bits.",
    ),
    DSP_V5.op(
        "smulwt",
        |cpu, i| word_by_half(cpu, i, 1),
        "Multiplies a word by a top halfword, keeping the top 32 of 48 bits.",
    ),
    DSP_V5.forms(ADDEND).op(
        "smlawb",
        |cpu, i| word_by_half(cpu, i, 0),
        "Multiplies a word by a bottom halfword, and adds the top 32 of 48 bits to a word.",
    ),
    DSP_V5.forms(ADDEND).op(
        "smlawt",
        |cpu, i| word_by_half(cpu, i, 1),
        "Multiplies a word by a top halfword, and adds the top 32 of 48 bits to a word.",
    ),
    dual!(DSP_V6.forms, "smuad", accumulate, +, "adds the products"),
    dual!(DSP_V6.forms, "smuad" "x", accumulate, +, "adds the products"),
    dual!(DSP_V6.forms, "smusd", accumulate, -, "subtracts the products"),
    dual!(DSP_V6.forms, "smusd" "x", accumulate, -, "subtracts the products"),
    dual!(ADDEND, "smlad", accumulate, +, "adds both products to a word"),
    dual!(ADDEND, "smlad" "x", accumulate, +, "adds both products to a word"),
    dual!(ADDEND, "smlsd", accumulate, -, "adds their difference to a word"),
    dual!(ADDEND, "smlsd" "x", accumulate, -, "adds their difference to a word"),
    dual!(PAIR, "smlald", accumulate_long, +, "adds both products to a 64-bit pair"),
    dual!(PAIR, "smlald" "x", accumulate_long, +, "adds both products to a 64-bit pair"),
    dual!(
        PAIR,
        "smlsld",
        accumulate_long,
        -,
        "adds their difference to a 64-bit pair"
    ),
    dual!(PAIR, "smlsld" "x", accumulate_long, -, "adds their difference to a 64-bit pair"),
    DSP_V6.op(
        "smmul",
        |cpu, i| top_word(cpu, i, |_, product| product >> 32),
        "Multiplies signed words, keeping the top word.",
    ),
    DSP_V6.op(
        "smmulr",
        |cpu, i| top_word(cpu, i, |_, product| (product + HALF) >> 32),
        "Multiplies signed words, keeping the top word, rounded.",
    ),
    DSP_V6.forms(ADDEND).op(
        "smmla",
        |cpu, i| top_word(cpu, i, |a, product| a + (product >> 32)),
        "Adds the top word of a signed product to a word.",
    ),
    DSP_V6.forms(ADDEND).op(
        "smmlar",
        |cpu, i| top_word(cpu, i, |a, product| a + ((product + HALF) >> 32)),
        "Adds the rounded top word of a signed product to a word.",
    ),
    DSP_V6.forms(ADDEND).op(
        "smmls",
        |cpu, i| top_word(cpu, i, |a, product| ((a << 32) - product) >> 32),
        "Subtracts a signed product from a top word, and keeps the top word.",
    ),
    DSP_V6.forms(ADDEND).op(
        "smmlsr",
        |cpu, i| top_word(cpu, i, |a, product| ((a << 32) - product + HALF) >> 32),
        "Subtracts a signed product from a top word, and keeps the top word, rounded.",
    ),
];

/// Half of the lowest bit of a top word, which rounds it.
const HALF: i64 = 1 << 31;

/// A product, or a sum of them.
type Long = Value<i64>;

fn signed_product(cpu: &Cpu, i: &Inst) -> Long {
    signed(cpu.r(i.n)) * signed(cpu.r(i.m))
}

fn unsigned_product(cpu: &Cpu, i: &Inst) -> Long {
    cpu.r_as(i.n, Kind::Unsigned).cast::<i64>() * cpu.r_as(i.m, Kind::Unsigned).cast::<i64>()
}

fn halves(cpu: &Cpu, i: &Inst, of_n: u32, of_m: u32) -> Long {
    cpu.part(i.n, DataType::S16, of_n) * cpu.part(i.m, DataType::S16, of_m)
}

fn write_word(cpu: &mut Cpu, i: &Inst, result: Word) {
    write_logical(cpu, i, Shifted::by_zero(result));
}

fn write_long(cpu: &mut Cpu, i: &Inst, result: Long) {
    cpu.set_pair(i.d, i.e, result.cast());
    if i.sets_flags {
        cpu.set_flags([(N, result.lt(0)), (Z, result.eq(0))]);
    }
}

fn accumulate_long(cpu: &mut Cpu, i: &Inst, product: Long) {
    write_long(cpu, i, cpu.pair(i.d, i.e).cast::<i64>() + product);
}

/// Adds the third source, if there is one. The sum wraps, but sets Q when it does.
fn accumulate(cpu: &mut Cpu, i: &Inst, product: Long) {
    let total = product + signed(cpu.r(i.a));
    cpu.set_r(i.d, total);
    cpu.note_saturation(total.ne(total.sign_extend(32)));
}

fn word_by_half(cpu: &mut Cpu, i: &Inst, half: u32) {
    accumulate(cpu, i, (signed(cpu.r(i.n)) * cpu.part(i.m, DataType::S16, half)) >> 16);
}

fn top_word(cpu: &mut Cpu, i: &Inst, operation: fn(Long, Long) -> Long) {
    cpu.set_r(i.d, operation(signed(cpu.r(i.a)), signed_product(cpu, i)));
}

fn divide<T: Integer>(cpu: &mut Cpu, i: &Inst, kind: Kind) {
    let (n, m) = (cpu.r_as(i.n, kind), cpu.r_as(i.m, kind));
    let quotient = (n.cast::<T>() / m.cast::<T>()).cast::<u32>();
    cpu.set_r_as(i.d, kind, m.eq(0).select(0, quotient).shown_as(quotient));
}

//! Multiplication and division.

use lanestep_machine::Kind;

use super::data::write_logical;
use super::{BASE, DSP_V5, DSP_V6};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::condition::{N, Z};
use crate::isa::{DataType, Def, Inst, Suffix};

const FLAGS: Def = BASE.suffix(Suffix::FlagsAndCondition);
const LONG: Def = FLAGS.forms("(@!s | @arm @s) Gd, Ge~d, Gn, Gm");
const DIVIDE: Def =
    Def::needs(Features::DIVIDE_ARM).in_thumb_needs(Features::DIVIDE_THUMB).forms("Gd, Gn?, Gm").baseline();

pub(super) const PLAIN: &[Def] = &[
    FLAGS.forms("(@!s | @arm @s) Gd, Gn?, Gm").narrow("@s Ld, Ln, Lm=d | @s Ld, Ln=d?, Lm").op(
        "mul",
        |cpu, i| write_logical(cpu, i, signed(cpu, i) as u32, None),
        "Multiplies, keeping the low 32 bits.",
        "n × m",
    ),
    FLAGS.forms("(@!s | @arm @s) Gd, Gn, Gm, Ga").op(
        "mla",
        |cpu, i| write_logical(cpu, i, (signed(cpu, i) as u32).wrapping_add(cpu.r(i.a)), None),
        "Multiplies, and adds a third register.",
        "n × m + a",
    ),
    Def::needs(Features::THUMB2).forms("Gd, Gn, Gm, Ga").op(
        "mls",
        |cpu, i| cpu.set_r(i.d, cpu.r(i.a).wrapping_sub(signed(cpu, i) as u32)),
        "Multiplies, and subtracts the product from a third register.",
        "a − n × m",
    ),
    LONG.op(
        "umull",
        |cpu, i| write_long(cpu, i, unsigned(cpu, i)),
        "Multiplies unsigned words into 64 bits, low word first.",
        "a word of n × m",
    ),
    LONG.op(
        "smull",
        |cpu, i| write_long(cpu, i, signed(cpu, i) as u64),
        "Multiplies signed words into 64 bits, low word first.",
        "a word of n × m",
    ),
    LONG.op(
        "umlal",
        |cpu, i| accumulate_long(cpu, i, unsigned(cpu, i) as i64),
        "Multiplies unsigned words, and adds the product to a 64-bit pair.",
        "a word of e:d + n × m",
    ),
    LONG.op(
        "smlal",
        |cpu, i| accumulate_long(cpu, i, signed(cpu, i)),
        "Multiplies signed words, and adds the product to a 64-bit pair.",
        "a word of e:d + n × m",
    ),
    DSP_V6.forms(PAIR).op(
        "umaal",
        |cpu, i| write_long(cpu, i, unsigned(cpu, i) + u64::from(cpu.r(i.d)) + u64::from(cpu.r(i.e))),
        "Multiplies unsigned words into 64 bits, and adds both old destination words.",
        "a word of n × m + d + e",
    ),
    DIVIDE.op(
        "sdiv",
        |cpu, i| cpu.set_r(i.d, word(cpu.r(i.n)).checked_div(word(cpu.r(i.m))).unwrap_or(0) as u32),
        "Divides signed words, rounding toward zero. Dividing by zero gives zero.",
        "n ÷ m",
    ),
    DIVIDE.op(
        "udiv",
        |cpu, i| {
            cpu.set_r_as(
                i.d,
                Kind::Unsigned,
                cpu.r_as(i.n, Kind::Unsigned).checked_div(cpu.r_as(i.m, Kind::Unsigned)).unwrap_or(0),
            )
        },
        "Divides unsigned words, rounding down. Dividing by zero gives zero.",
        "n ÷ m",
    ),
];

const PAIR: &str = "Gd, Ge~d, Gn, Gm";
const ADDEND: &str = "Gd, Gn, Gm, Ga";

/// The four choices of a bottom or a top half from each source.
macro_rules! of_halves {
    ($family:expr, $name:literal, $finish:expr, $then:literal, $formula:literal, $x:literal, $y:literal) => {
        $family.op(
            concat!($name, $x, $y),
            |cpu, i| $finish(cpu, i, halves(cpu, i, ($x == "t").into(), ($y == "t").into())),
            concat!("Multiplies two signed halfwords, which the b (bottom) and t (top) in its name pick", $then, "."),
            $formula,
        )
    };
    (smul $x:literal $y:literal) => {
        of_halves!(DSP_V5, "smul", accumulate, "", "n × m", $x, $y)
    };
    (smla $x:literal $y:literal) => {
        of_halves!(DSP_V5.forms(ADDEND), "smla", accumulate, ", and adds a word", "n × m + a", $x, $y)
    };
    (smlal $x:literal $y:literal) => {
        of_halves!(
            DSP_V5.forms(PAIR),
            "smlal",
            accumulate_long,
            ", and adds the product to a 64-bit pair",
            "a word of e:d + n × m",
            $x,
            $y
        )
    };
}

/// Two products of halfwords, added or subtracted, and the twin that first swaps the second source's halves.
macro_rules! dual {
    ($forms:expr, $name:literal $($x:literal)?, $finish:expr, $sign:tt, $what:literal, $formula:literal) => {
        DSP_V6.forms($forms).op(
            concat!($name $(, $x)?),
            |cpu, i| {
                let swap = u32::from(concat!("" $(, $x)?) == "x");
                $finish(cpu, i, halves(cpu, i, 0, swap) $sign halves(cpu, i, 1, 1 - swap));
            },
            concat!("Multiplies two pairs of signed halfwords", $(" crosswise (", $x, ")",)? ", and ", $what, "."),
            $formula,
        )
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
        "n × m >> 16",
    ),
    DSP_V5.op(
        "smulwt",
        |cpu, i| word_by_half(cpu, i, 1),
        "Multiplies a word by a top halfword, keeping the top 32 of 48 bits.",
        "n × m >> 16",
    ),
    DSP_V5.forms(ADDEND).op(
        "smlawb",
        |cpu, i| word_by_half(cpu, i, 0),
        "Multiplies a word by a bottom halfword, and adds the top 32 of 48 bits to a word.",
        "(n × m >> 16) + a",
    ),
    DSP_V5.forms(ADDEND).op(
        "smlawt",
        |cpu, i| word_by_half(cpu, i, 1),
        "Multiplies a word by a top halfword, and adds the top 32 of 48 bits to a word.",
        "(n × m >> 16) + a",
    ),
    dual!(DSP_V6.forms, "smuad", accumulate, +, "adds the products", "n × m + n2 × m2"),
    dual!(DSP_V6.forms, "smuad" "x", accumulate, +, "adds the products", "n × m + n2 × m2"),
    dual!(DSP_V6.forms, "smusd", accumulate, -, "subtracts the products", "n × m − n2 × m2"),
    dual!(DSP_V6.forms, "smusd" "x", accumulate, -, "subtracts the products", "n × m − n2 × m2"),
    dual!(ADDEND, "smlad", accumulate, +, "adds both products to a word", "n × m + n2 × m2 + a"),
    dual!(ADDEND, "smlad" "x", accumulate, +, "adds both products to a word", "n × m + n2 × m2 + a"),
    dual!(ADDEND, "smlsd", accumulate, -, "adds their difference to a word", "n × m − n2 × m2 + a"),
    dual!(ADDEND, "smlsd" "x", accumulate, -, "adds their difference to a word", "n × m − n2 × m2 + a"),
    dual!(PAIR, "smlald", accumulate_long, +, "adds both products to a 64-bit pair", "a word of e:d + n × m + n2 × m2"),
    dual!(PAIR, "smlald" "x", accumulate_long, +, "adds both products to a 64-bit pair", "a word of e:d + n × m + n2 × m2"),
    dual!(
        PAIR,
        "smlsld",
        accumulate_long,
        -,
        "adds their difference to a 64-bit pair",
        "a word of e:d + n × m − n2 × m2"
    ),
    dual!(PAIR, "smlsld" "x", accumulate_long, -, "adds their difference to a 64-bit pair", "a word of e:d + n × m − n2 × m2"),
    DSP_V6.op(
        "smmul",
        |cpu, i| top_word(cpu, i, 1, 0),
        "Multiplies signed words, keeping the top word.",
        "n × m >> 32",
    ),
    DSP_V6.op(
        "smmulr",
        |cpu, i| top_word(cpu, i, 1, HALF),
        "Multiplies signed words, keeping the top word, rounded.",
        "(n × m + 2³¹) >> 32",
    ),
    DSP_V6.forms(ADDEND).op(
        "smmla",
        |cpu, i| top_word(cpu, i, 1, 0),
        "Adds the top word of a signed product to a word.",
        "a + (n × m >> 32)",
    ),
    DSP_V6.forms(ADDEND).op(
        "smmlar",
        |cpu, i| top_word(cpu, i, 1, HALF),
        "Adds the rounded top word of a signed product to a word.",
        "a + ((n × m + 2³¹) >> 32)",
    ),
    DSP_V6.forms(ADDEND).op(
        "smmls",
        |cpu, i| top_word(cpu, i, -1, 0),
        "Subtracts a signed product from a top word, and keeps the top word.",
        "((a << 32) − n × m) >> 32",
    ),
    DSP_V6.forms(ADDEND).op(
        "smmlsr",
        |cpu, i| top_word(cpu, i, -1, HALF),
        "Subtracts a signed product from a top word, and keeps the top word, rounded.",
        "((a << 32) − n × m + 2³¹) >> 32",
    ),
];

const HALF: i64 = 1 << 31;

pub(super) fn word(value: u32) -> i64 {
    (value as i32).into()
}

fn signed(cpu: &Cpu, i: &Inst) -> i64 {
    word(cpu.r(i.n)) * word(cpu.r(i.m))
}

fn unsigned(cpu: &Cpu, i: &Inst) -> u64 {
    u64::from(cpu.r_as(i.n, Kind::Unsigned)) * u64::from(cpu.r_as(i.m, Kind::Unsigned))
}

fn halves(cpu: &Cpu, i: &Inst, of_n: u32, of_m: u32) -> i64 {
    cpu.part(i.n, DataType::S16, of_n) * cpu.part(i.m, DataType::S16, of_m)
}

fn write_long(cpu: &mut Cpu, i: &Inst, result: u64) {
    cpu.set_pair(i.d, i.e, result);
    if i.sets_flags {
        cpu.set_flags(N | Z, (result >> 63) as u8 * N + u8::from(result == 0) * Z);
    }
}

fn accumulate_long(cpu: &mut Cpu, i: &Inst, product: i64) {
    write_long(cpu, i, cpu.pair(i.d, i.e).wrapping_add_signed(product));
}

/// Adds the third source, if there is one. The sum wraps, but sets Q when it does.
fn accumulate(cpu: &mut Cpu, i: &Inst, product: i64) {
    let total = product + word(cpu.r(i.a));
    cpu.set_r(i.d, total as u32);
    if i32::try_from(total).is_err() {
        cpu.set_saturated();
    }
}

fn word_by_half(cpu: &mut Cpu, i: &Inst, half: u32) {
    accumulate(cpu, i, (word(cpu.r(i.n)) * cpu.part(i.m, DataType::S16, half)) >> 16);
}

fn top_word(cpu: &mut Cpu, i: &Inst, sign: i64, rounding: i64) {
    let total = (word(cpu.r(i.a)) << 32).wrapping_add(sign * signed(cpu, i) + rounding);
    cpu.set_r(i.d, (total >> 32) as u32);
}

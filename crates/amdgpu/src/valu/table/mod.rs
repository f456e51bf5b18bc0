//! The tables of definitions, and the way from a mnemonic to its row.

mod bitwise;
mod compare;
mod convert;
mod cube;
mod division;
mod estimates;
mod extremes;
mod float;
mod fp8;
mod integer;
mod moves;
mod subword;

use lanestep_bits::lane;
use lanestep_term::{Integer, Value};

use super::definition::Slot::Named;
use super::definition::{Compute, Definition, Denormals, Flag, Nans, Parameter};
use super::inputs::Int;
use super::spelling::{Spelling, Variant};
use super::types::Type::{self, F16, F32, F64, I16, I32, U16, U32};
use crate::gpu::{ALL, GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX950, Gpu, Gpus};
use crate::shown::one_step;

/// What a row is unless it says otherwise.
const UNARY: Definition = Definition {
    compute: Compute::OnInts(|x| x.a),
    explanation: "",
    spellings: &[],
    result: Named,
    sources: &[Named],
    flag: Flag::CARRY,
    parameter: Parameter::Fixed(0),
    route: None,
    denormals: Denormals::ByMode,
    nans: Nans::Propagated,
    approximate: false,
    copies: false,
    saturates: false,
};
const BINARY: Definition = Definition { sources: &[Named, Named], ..UNARY };
const TERNARY: Definition = Definition { sources: &[Named, Named, Named], ..UNARY };

const INT16: &[Type] = &[I16, U16];
const INT32: &[Type] = &[I32, U32];
const FLOATS: &[Type] = &[F16, F32, F64];
const NARROW_FLOATS: &[Type] = &[F16, F32];

const GFX6_7: Gpus = GFX6.to(GFX7);
const GFX8_9: Gpus = GFX8.to(GFX950);
const GFX7_UP: Gpus = GFX7.onward();
const GFX8_UP: Gpus = GFX8.onward();
const GFX9_UP: Gpus = GFX9.onward();
const GFX10_UP: Gpus = GFX10.onward();
const GFX11_UP: Gpus = GFX11.onward();

/// Each table, under its heading in the reference.
static TABLES: &[(&str, &[Definition])] = &[
    ("Vector moves and cross-lane", moves::DEFINITIONS),
    ("Vector integer", integer::DEFINITIONS),
    ("Vector integer", bitwise::DEFINITIONS),
    ("Vector compare", compare::DEFINITIONS),
    ("Vector float", float::DEFINITIONS),
    ("Vector float", extremes::DEFINITIONS),
    ("Vector float", estimates::DEFINITIONS),
    ("Vector float", division::DEFINITIONS),
    ("Vector float", cube::DEFINITIONS),
    ("Vector conversion", convert::DEFINITIONS),
    ("Vector conversion", fp8::CONVERSIONS),
    ("Vector bytes and dot products", subword::DEFINITIONS),
    ("Vector bytes and dot products", fp8::DOT_PRODUCTS),
];

/// `high`, above the `width` bits of `low`.
#[inline(always)]
fn joined<T: Integer>(high: Value<T>, low: Value<T>, width: u32) -> Value<T> {
    one_step(":", [high, low], |[high, low]| high << width | low)
}

/// The bits of the nearest integer of this width.
fn saturated(value: Int, width: u32, is_signed: bool) -> Int {
    let (least, greatest) = lane::range(width, is_signed);
    value.saturate(least as i64, greatest as i64).zero_extend(width)
}

/// What comes between `v_` and a spelling's pattern.
#[derive(Clone, Copy)]
struct Prefix {
    text: &'static str,
    writes_exec: bool,
    /// The kind of compare that only gfx6 and gfx7 have.
    signals: bool,
}

const NO_PREFIX: Prefix = Prefix { text: "", writes_exec: false, signals: false };
const COMPARE_PREFIXES: [Prefix; 4] = [
    Prefix { text: "cmp_", writes_exec: false, signals: false },
    Prefix { text: "cmpx_", writes_exec: true, signals: false },
    Prefix { text: "cmps_", writes_exec: false, signals: true },
    Prefix { text: "cmpsx_", writes_exec: true, signals: true },
];

/// What one mnemonic means.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub definition: &'static Definition,
    pub spelling: &'static Spelling,
    pub ty: Type,
    pub writes_exec: bool,
    pub gpus: Gpus,
}

impl Entry {
    fn new(definition: &'static Definition, spelling: &'static Spelling, ty: Type, prefix: Prefix) -> Entry {
        let Prefix { writes_exec, signals, .. } = prefix;
        let gpus = match ty {
            F32 | F64 if signals && !spelling.pattern.contains("class") => GFX6_7,
            _ if signals => Gpus::NONE,
            _ if ty.bits() == 16 && spelling.pattern.contains('#') => GFX8_UP,
            _ => ALL,
        };
        Entry { definition, spelling, ty, writes_exec, gpus: gpus.and(spelling.gpus) }
    }

    pub fn explanation(&self) -> String {
        let notes = [
            (self.spelling.packed, " The low and the high elements are done separately."),
            (self.spelling.variant == Variant::Reversed, " The sources are written in reverse order."),
            (self.spelling.variant == Variant::Accumulating, " The destination is also the last source."),
            (
                matches!(self.spelling.variant, Variant::Mixed(_)),
                " Each source is an f32 or a 16-bit float, as op_sel_hi says.",
            ),
            (matches!(self.spelling.variant, Variant::Mixed(Some(_))), " The result is rounded again, into one half."),
            (
                self.spelling.variant == Variant::Scalar && self.definition.route.is_none(),
                " It runs once for the wave, on SGPRs.",
            ),
            (
                self.spelling.carries && matches!(self.definition.flag, Flag::OfResult(_)),
                " Each lane's carry or borrow goes to its bit of a mask.",
            ),
            (self.writes_exec, " Lanes where that is false are switched off in EXEC."),
        ];
        std::iter::once(self.definition.explanation)
            .chain(notes.iter().filter(|note| note.0).map(|note| note.1))
            .collect()
    }
}

fn spellings() -> impl Iterator<Item = (&'static str, &'static Definition, &'static Spelling)> {
    let definitions = TABLES.iter().flat_map(|&(group, table)| table.iter().map(move |definition| (group, definition)));
    definitions
        .flat_map(|(group, definition)| definition.spellings.iter().map(move |spelling| (group, definition, spelling)))
}

/// The type with which `spelling` reads `name`.
fn named_type(spelling: &Spelling, name: &str) -> Option<Type> {
    let shared = spelling.pattern.bytes().zip(name.bytes()).take_while(|(a, b)| a == b).count();
    match spelling.pattern[shared..].strip_prefix('#') {
        Some(tail) => {
            let suffix = name[shared..].strip_suffix(tail)?;
            spelling.types.iter().copied().find(|ty| ty.suffix() == suffix)
        }
        None => (spelling.pattern == name && !name.contains('#')).then(|| spelling.types[0]),
    }
}

/// The meaning of a mnemonic without its `v_` and its encoding suffix: on `gpu`, or on the first GPU that has it.
pub(super) fn find(name: &str, gpu: Option<Gpu>) -> Option<Entry> {
    let compare = COMPARE_PREFIXES.iter().find_map(|&prefix| Some((name.strip_prefix(prefix.text)?, prefix)));
    let (rest, prefix) = compare.unwrap_or((name, NO_PREFIX));
    for (_, table) in TABLES {
        if table[0].is_compare() != compare.is_some() {
            continue;
        }
        for definition in *table {
            for spelling in definition.spellings {
                let entry = named_type(spelling, rest).map(|ty| Entry::new(definition, spelling, ty, prefix));
                if entry.is_some_and(|entry| gpu.is_none_or(|gpu| gpu.is(entry.gpus))) {
                    return entry;
                }
            }
        }
    }
    None
}

/// Every mnemonic of every GPU, with its heading.
pub(super) fn all() -> Vec<(String, &'static str, Entry)> {
    let mut all = Vec::new();
    for (group, definition, spelling) in spellings() {
        let prefixes: &[_] = if definition.is_compare() { &COMPARE_PREFIXES } else { &[NO_PREFIX] };
        for &prefix in prefixes {
            for &ty in spelling.types {
                let name = format!("v_{}{}", prefix.text, spelling.pattern.replace('#', ty.suffix()));
                all.push((name, group, Entry::new(definition, spelling, ty, prefix)));
            }
        }
    }
    all
}

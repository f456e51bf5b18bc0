//! The tables of definitions, and the way from a mnemonic to its row.

mod compare;
mod convert;
mod float;
mod integer;
mod moves;
mod subword;

use super::definition::Slot::Named;
use super::definition::{Definition, Shape, Spelling, Variant};
use super::types::Type;
use crate::gpu::{ALL, GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX950, Gpu, Gpus};

const UNARY: Shape = (Named, &[Named]);
const BINARY: Shape = (Named, &[Named, Named]);
const TERNARY: Shape = (Named, &[Named, Named, Named]);
const GFX6_7: Gpus = GFX6.to(GFX7);
const GFX8_9: Gpus = GFX8.to(GFX950);
const GFX7_UP: Gpus = GFX7.onward();
const GFX8_UP: Gpus = GFX8.onward();
const GFX9_UP: Gpus = GFX9.onward();
const GFX10_UP: Gpus = GFX10.onward();
const GFX11_UP: Gpus = GFX11.onward();

/// Each table, under its heading in the reference.
static TABLES: [(&str, &[Definition]); 6] = [
    ("Vector moves and cross-lane", moves::DEFINITIONS),
    ("Vector integer", integer::DEFINITIONS),
    ("Vector compare", compare::DEFINITIONS),
    ("Vector float", float::DEFINITIONS),
    ("Vector conversion", convert::DEFINITIONS),
    ("Vector bytes and dot products", subword::DEFINITIONS),
];

/// The names of a compare: whether it writes EXEC, and whether it is the signalling kind that only gfx6 and gfx7 have.
const COMPARE_PREFIXES: [(&str, bool, bool); 4] =
    [("cmp_", false, false), ("cmpx_", true, false), ("cmps_", false, true), ("cmpsx_", true, true)];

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
    fn new(
        definition: &'static Definition,
        spelling: &'static Spelling,
        ty: Type,
        writes_exec: bool,
        signals: bool,
    ) -> Entry {
        let gpus = match ty {
            Type::F32 | Type::F64 if signals && !spelling.pattern.contains("class") => GFX6_7,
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
                " Each source is an f32 or an f16, as op_sel_hi says.",
            ),
            (matches!(self.spelling.variant, Variant::Mixed(Some(_))), " The result is rounded again, into one half."),
            (
                self.spelling.variant == Variant::Scalar && self.definition.route.is_none(),
                " It runs once for the wave, on SGPRs.",
            ),
            (
                self.spelling.carries && self.definition.flag.is_none(),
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
    let compare =
        COMPARE_PREFIXES.iter().find_map(|&(prefix, exec, signals)| Some((name.strip_prefix(prefix)?, exec, signals)));
    let (rest, writes_exec, signals) = compare.unwrap_or((name, false, false));
    for (_, table) in &TABLES {
        if table[0].is_compare() != compare.is_some() {
            continue;
        }
        for definition in *table {
            for spelling in definition.spellings {
                let entry =
                    named_type(spelling, rest).map(|ty| Entry::new(definition, spelling, ty, writes_exec, signals));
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
        let prefixes: &[_] = if definition.is_compare() { &COMPARE_PREFIXES } else { &[("", false, false)] };
        for &(prefix, writes_exec, signals) in prefixes {
            for &ty in spelling.types {
                let name = format!("v_{prefix}{}", spelling.pattern.replace('#', ty.suffix()));
                all.push((name, group, Entry::new(definition, spelling, ty, writes_exec, signals)));
            }
        }
    }
    all
}

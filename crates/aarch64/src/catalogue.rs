//! Every definition, found by name.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::isa::{Bank, Def, Inst, Kind, Shape};
use crate::syntax::names::{Variant, spellings};
use crate::syntax::{form::Form, notation};
use crate::{Features, crypto, float, memory, scalar, simd};

/// A heading of the reference page, and the definitions under it.
pub(crate) type Family = (&'static str, &'static [Def]);

const FAMILIES: &[&[Family]] = &[scalar::FAMILIES, memory::FAMILIES, float::FAMILIES, simd::FAMILIES, crypto::FAMILIES];

/// A definition, with its notation read on first use.
pub(crate) struct Entry {
    pub def: &'static Def,
    pub family: &'static str,
    forms: OnceLock<Vec<Form>>,
    types: OnceLock<Vec<Shape>>,
}

pub(crate) struct Catalogue {
    pub entries: Vec<Entry>,
    by_name: FxHashMap<String, Vec<(usize, Variant)>>,
}

pub(crate) fn catalogue() -> &'static Catalogue {
    static CATALOGUE: OnceLock<Catalogue> = OnceLock::new();
    CATALOGUE.get_or_init(|| {
        let mut catalogue = Catalogue { entries: Vec::new(), by_name: FxHashMap::default() };
        for (family, defs) in FAMILIES.concat() {
            for def in defs {
                for (name, variant) in def.names.split(' ').flat_map(spellings) {
                    catalogue.by_name.entry(name).or_default().push((catalogue.entries.len(), variant));
                }
                catalogue.entries.push(Entry { def, family, forms: OnceLock::new(), types: OnceLock::new() });
            }
        }
        catalogue
    })
}

impl Catalogue {
    pub fn named(&self, name: &str) -> impl Iterator<Item = (&Entry, Variant)> + use<'_> {
        self.by_name.get(name).into_iter().flatten().map(|(index, variant)| (&self.entries[*index], *variant))
    }

    /// Every mnemonic, in no order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }
}

impl Entry {
    /// The usual spelling, as the definition writes it.
    pub fn name(&self) -> &'static str {
        self.def.names.split(' ').next().unwrap_or_default()
    }

    pub fn forms(&self) -> &[Form] {
        self.forms.get_or_init(|| notation::parse(self.def.forms).unwrap_or_default())
    }

    /// The instruction under one of its names, at each type that it then has, with no operands yet.
    pub fn instances(&self, variant: Variant) -> impl Iterator<Item = Inst> {
        let types = self.types.get_or_init(|| self.def.types.split(' ').filter_map(Shape::parse).collect());
        types.iter().filter_map(move |shape| variant.instance(self.def, *shape))
    }

    /// What a CPU needs for this definition with the operands of `inst`.
    pub fn needs(&self, inst: &Inst) -> Features {
        let computes_halves = self.def.kind == Kind::Float && inst.ty.bits == 16 && !self.def.only_converts;
        let by_type = [
            (computes_halves, Features::FULL_FP16),
            (inst.shape.bank == Bank::Vector, Features::NEON),
            (inst.shape.bank == Bank::Scalar, Features::FP),
        ];
        by_type.into_iter().filter(|(applies, _)| *applies).fold(self.def.needs, |all, (_, more)| all | more)
    }
}

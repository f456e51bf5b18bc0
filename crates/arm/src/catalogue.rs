//! Every definition, found by name.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::isa::{Def, Inst, Kind};
use crate::syntax::{form::Form, notation};
use crate::{Features, mve, neon, scalar, vector, vfp};

/// A heading of the reference page, and the definitions under it.
pub(crate) type Family = (&'static str, &'static [Def]);

/// A definition, with its notation read on first use.
pub(crate) struct Entry {
    pub def: &'static Def,
    pub family: &'static str,
    forms: OnceLock<Vec<Form>>,
    narrow_forms: OnceLock<Vec<Form>>,
}

pub(crate) struct Catalogue {
    pub entries: Vec<Entry>,
    by_name: FxHashMap<&'static str, Vec<usize>>,
}

pub(crate) fn catalogue() -> &'static Catalogue {
    static CATALOGUE: OnceLock<Catalogue> = OnceLock::new();
    CATALOGUE.get_or_init(|| {
        let mut catalogue = Catalogue { entries: Vec::new(), by_name: FxHashMap::default() };
        for (family, defs) in
            [scalar::FAMILIES, vfp::FAMILIES, vector::FAMILIES, neon::FAMILIES, mve::FAMILIES].concat()
        {
            for def in defs {
                for name in def.names.split(' ') {
                    catalogue.by_name.entry(name).or_default().push(catalogue.entries.len());
                }
                let (forms, narrow_forms) = Default::default();
                catalogue.entries.push(Entry { def, family, forms, narrow_forms });
            }
        }
        catalogue
    })
}

impl Catalogue {
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Entry> + use<'_> {
        self.by_name.get(name).into_iter().flatten().map(|index| &self.entries[*index])
    }
}

impl Entry {
    pub fn name(&self) -> &'static str {
        self.def.names.split(' ').next().unwrap_or_default()
    }

    pub fn forms(&self) -> &[Form] {
        self.forms.get_or_init(|| notation::parse(self.def.forms).unwrap_or_default())
    }

    pub fn narrow_forms(&self) -> &[Form] {
        self.narrow_forms.get_or_init(|| match self.def.narrow_forms {
            "" => Vec::new(),
            forms => notation::parse(forms).unwrap_or_default(),
        })
    }

    /// What a CPU in the state of `cpu` needs for this definition at the types of `inst`.
    pub fn needs(&self, inst: &Inst, cpu: Features) -> Features {
        let needs = self.def.thumb_needs.filter(|_| cpu.has(Features::THUMB)).unwrap_or(self.def.needs);
        let floats = [inst.ty, inst.from].into_iter().filter(|ty| ty.kind == Kind::Float && self.def.types != "*");
        floats.fold(needs, |all, ty| match ty.bits {
            _ if needs.has(Features::MVE) && self.name() == "vmov" => all,
            _ if needs.has(Features::MVE) => all | Features::MVE_FP,
            16 if needs.has(Features::FP16) || needs.has(Features::FP16_REGISTERS) => all,
            16 => all | Features::FULL_FP16,
            64 if needs != Features::FP_REGISTERS => all | Features::FP64,
            _ => all,
        })
    }
}

//! The spellings that a definition's name stands for, which `isa/def.rs` describes.

use crate::isa::{Condition, Def, Inst, Kind, Shape};

/// What a spelling says beyond its definition.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Variant {
    kind: Option<Kind>,
    /// Whether it is for the types of 128 bits, if it is only for those or only for the others.
    is_upper: Option<bool>,
    sets_flags: bool,
    acquires: bool,
    releases: bool,
    /// The bits that it moves of a w register.
    element: Option<u32>,
    test: Option<Condition>,
}

pub(crate) fn spellings(pattern: &str) -> Vec<(String, Variant)> {
    let mut parts = pattern.split(['{', '}']);
    let mut spellings = vec![(parts.next().unwrap_or_default().to_owned(), Variant::default())];
    while let (Some(choice), Some(after)) = (parts.next(), parts.next()) {
        let extended = |(head, variant): &(String, Variant)| {
            let choices = variant.choices(choice).into_iter();
            Vec::from_iter(choices.map(|(letters, variant)| ([head, letters, after].concat(), variant)))
        };
        spellings = spellings.iter().flat_map(extended).collect();
    }
    spellings
}

impl Variant {
    fn choices(self, choice: &str) -> Vec<(&'static str, Self)> {
        let of_kind = |kind| Self { kind: Some(kind), ..self };
        let of_half = |is_upper| Self { is_upper: Some(is_upper), ..self };
        let of_element = |bits| Self { element: Some(bits), ..self };
        match choice {
            "su" => vec![("s", of_kind(Kind::Signed)), ("u", of_kind(Kind::Unsigned))],
            "2" => vec![("", of_half(false)), ("2", of_half(true))],
            "s" => vec![("", self), ("s", Self { sets_flags: true, ..self })],
            "a" => vec![("", self), ("a", Self { acquires: true, ..self })],
            "l" => vec![("", self), ("l", Self { releases: true, ..self })],
            "bh" => vec![("", self), ("b", of_element(8)), ("h", of_element(16))],
            "cond" => conditions().map(|(name, test)| (name, Self { test: Some(test), ..self })).collect(),
            _ => Vec::new(),
        }
    }

    /// The instruction at one of its definition's types, if this spelling has that type.
    pub fn instance(self, def: &Def, shape: Shape) -> Option<Inst> {
        let is_other_half = self.is_upper.is_some_and(|is_upper| is_upper != (shape.bits == 128));
        if is_other_half || self.element.is_some() && shape != Shape::general(32) {
            return None;
        }
        let mut inst = Inst::of(def).at_type(Shape { element: self.element.unwrap_or(shape.element), ..shape });
        inst.ty.kind = self.kind.unwrap_or(def.kind);
        inst.sets_flags |= self.sets_flags;
        inst.acquires |= self.acquires;
        inst.releases |= self.releases;
        inst.test = self.test.unwrap_or(inst.test);
        Some(inst)
    }
}

/// Every name of a condition. `nv` holds always, as `al` does.
pub(crate) fn conditions() -> impl Iterator<Item = (&'static str, Condition)> {
    let names = "eq ne hs cs lo cc mi pl vs vc hi ls ge lt gt le al nv".split(' ');
    names.map(|name| (name, Condition::parse(name).unwrap_or(Condition::Always)))
}

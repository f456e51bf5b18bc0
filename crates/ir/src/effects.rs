//! What attributes say that a call may do to memory.

use crate::Attributes;

/// What may happen to one kind of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Use {
    pub reads: bool,
    pub writes: bool,
}

/// The meaning of `memory(...)`, and of the attributes that it replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    /// What the pointer arguments lead to.
    pub arguments: Use,
    /// What the module cannot address.
    pub hidden: Use,
    pub other: Use,
}

impl Use {
    pub const NONE: Self = Self { reads: false, writes: false };
    pub const ANY: Self = Self { reads: true, writes: true };

    /// What `readnone`, `readonly` and `writeonly` leave, on a function or a parameter.
    pub fn of(attributes: &Attributes) -> Self {
        let touches = !attributes.has("readnone");
        Self { reads: touches && !attributes.has("writeonly"), writes: touches && !attributes.has("readonly") }
    }

    fn named(name: &str) -> Self {
        Self { reads: name.contains("read"), writes: name.contains("write") }
    }

    pub fn is_any(self) -> bool {
        self.reads || self.writes
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self { reads: self.reads && other.reads, writes: self.writes && other.writes }
    }

    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self { reads: self.reads || other.reads, writes: self.writes || other.writes }
    }
}

impl Effects {
    pub fn of(attributes: &Attributes) -> Self {
        if let Some(text) = attributes.text("memory") {
            return Self::parse(text);
        }
        let all = Use::of(attributes);
        let unless = |names: &[&str]| if names.iter().any(|name| attributes.has(name)) { Use::NONE } else { all };
        Self {
            arguments: unless(&["inaccessiblememonly"]),
            hidden: unless(&["argmemonly"]),
            other: unless(&["argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly"]),
        }
    }

    /// An access with no location comes first, and is the default.
    fn parse(text: &str) -> Self {
        let mut effects = Self { arguments: Use::NONE, hidden: Use::NONE, other: Use::NONE };
        for part in text.split(',') {
            match part.split_once(':').map(|(location, access)| (location.trim(), Use::named(access))) {
                None => [effects.arguments, effects.hidden, effects.other] = [Use::named(part); 3],
                Some(("argmem", access)) => effects.arguments = access,
                Some(("inaccessiblemem", access)) => effects.hidden = access,
                Some((_, access)) => effects.hidden = effects.hidden.or(access),
            }
        }
        effects
    }

    /// What both allow.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            arguments: self.arguments.and(other.arguments),
            hidden: self.hidden.and(other.hidden),
            other: self.other.and(other.other),
        }
    }

    pub fn overall(self) -> Use {
        self.arguments.or(self.hidden).or(self.other)
    }
}

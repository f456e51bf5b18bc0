//! Condition codes.

use std::fmt;

/// In encoding order, so that flipping bit 0 gives the opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Eq,
    Ne,
    Hs,
    Lo,
    Mi,
    Pl,
    Vs,
    Vc,
    Hi,
    Ls,
    Ge,
    Lt,
    Gt,
    Le,
    Always,
}

pub(crate) const N: u8 = 8;
pub(crate) const Z: u8 = 4;
pub(crate) const C: u8 = 2;
pub(crate) const V: u8 = 1;

// Bit `nzcv` of a truth table says whether the condition holds for those flags.
const WHEN_N: u16 = 0xff00;
const WHEN_Z: u16 = 0xf0f0;
const WHEN_C: u16 = 0xcccc;
const WHEN_V: u16 = 0xaaaa;

/// Each condition's name, truth table and meaning.
const TABLE: [(Condition, &str, u16, &str); 15] = [
    (Condition::Eq, "eq", WHEN_Z, "equal"),
    (Condition::Ne, "ne", !WHEN_Z, "not equal"),
    (Condition::Hs, "hs", WHEN_C, "unsigned higher or same"),
    (Condition::Lo, "lo", !WHEN_C, "unsigned lower"),
    (Condition::Mi, "mi", WHEN_N, "negative"),
    (Condition::Pl, "pl", !WHEN_N, "not negative"),
    (Condition::Vs, "vs", WHEN_V, "overflow or unordered"),
    (Condition::Vc, "vc", !WHEN_V, "no overflow"),
    (Condition::Hi, "hi", WHEN_C & !WHEN_Z, "unsigned higher"),
    (Condition::Ls, "ls", !WHEN_C | WHEN_Z, "unsigned lower or same"),
    (Condition::Ge, "ge", !(WHEN_N ^ WHEN_V), "greater or equal"),
    (Condition::Lt, "lt", WHEN_N ^ WHEN_V, "less"),
    (Condition::Gt, "gt", !(WHEN_N ^ WHEN_V) & !WHEN_Z, "greater"),
    (Condition::Le, "le", WHEN_N ^ WHEN_V | WHEN_Z, "less or equal"),
    (Condition::Always, "al", u16::MAX, "always"),
];

impl Condition {
    /// Reads a name in either letter case.
    pub fn parse(name: &str) -> Option<Self> {
        let names = TABLE.iter().map(|row| (row.1, row.0)).chain([("cs", Self::Hs), ("cc", Self::Lo)]);
        names.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|(_, condition)| condition)
    }

    /// Every condition but `al`.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE[..14].iter().map(|row| row.0)
    }

    pub fn holds(self, nzcv: u8) -> bool {
        TABLE[self as usize].2 >> (nzcv & 15) & 1 == 1
    }

    /// The flags that the outcome depends on.
    pub fn flags(self) -> u8 {
        let matters = |flag: &u8| (0..16).any(|nzcv| self.holds(nzcv) != self.holds(nzcv ^ flag));
        [N, Z, C, V].into_iter().filter(matters).sum()
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        TABLE.get(self as usize ^ 1).map_or(self, |row| row.0)
    }

    pub fn meaning(self) -> &'static str {
        TABLE[self as usize].3
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(TABLE[*self as usize].1)
    }
}

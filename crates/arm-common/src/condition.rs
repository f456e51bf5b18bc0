//! Condition codes.

use std::fmt;

use super::{Flag, Int};

/// In encoding order, so that flipping bit 0 gives the opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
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

/// The flags, by their bits in the APSR and the FPSCR.
pub const N: u32 = 31;
pub const Z: u32 = 30;
pub const C: u32 = 29;
pub const V: u32 = 28;

/// Each condition's name and meaning.
const TABLE: [(Condition, &str, &str); 15] = [
    (Condition::Eq, "eq", "equal"),
    (Condition::Ne, "ne", "not equal"),
    (Condition::Hs, "hs", "unsigned higher or same"),
    (Condition::Lo, "lo", "unsigned lower"),
    (Condition::Mi, "mi", "negative"),
    (Condition::Pl, "pl", "not negative"),
    (Condition::Vs, "vs", "overflow or unordered"),
    (Condition::Vc, "vc", "no overflow"),
    (Condition::Hi, "hi", "unsigned higher"),
    (Condition::Ls, "ls", "unsigned lower or same"),
    (Condition::Ge, "ge", "greater or equal"),
    (Condition::Lt, "lt", "less"),
    (Condition::Gt, "gt", "greater"),
    (Condition::Le, "le", "less or equal"),
    (Condition::Always, "al", "always"),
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

    /// Asks `flag` for just those of [`N`], [`Z`], [`C`] and [`V`] that the outcome depends on, in that order.
    #[inline(always)]
    pub fn holds(self, flag: impl Fn(u32) -> Flag) -> Flag {
        let holds = match self {
            Self::Eq | Self::Ne => flag(Z),
            Self::Hs | Self::Lo => flag(C),
            Self::Mi | Self::Pl => flag(N),
            Self::Vs | Self::Vc => flag(V),
            Self::Hi | Self::Ls => !flag(Z) & flag(C),
            Self::Ge | Self::Lt => flag(N).eq(flag(V)),
            Self::Gt | Self::Le => {
                let (negative, zero) = (flag(N), flag(Z));
                !zero & negative.eq(flag(V))
            }
            Self::Always => true.into(),
        };
        let is_second_of_pair = self as u8 & 1 == 1;
        holds ^ is_second_of_pair
    }

    /// How a formula writes it between the two sides of a comparison.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::Hs | Self::Ge => ">=",
            Self::Hi | Self::Gt => ">",
            Self::Ls | Self::Le => "<=",
            Self::Lo | Self::Lt => "<",
            _ => self.meaning(),
        }
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        TABLE.get(self as usize ^ 1).map_or(self, |row| row.0)
    }

    pub fn meaning(self) -> &'static str {
        TABLE[self as usize].2
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(TABLE[*self as usize].1)
    }
}

/// How two numbers compare.
#[derive(Clone, Copy)]
pub struct Comparison {
    pub less: Flag,
    pub equal: Flag,
    /// One of them is a NaN.
    pub unordered: Flag,
}

impl Comparison {
    pub fn of_integers(a: Int, b: Int) -> Self {
        Self { less: a.lt(b), equal: a.eq(b), unordered: false.into() }
    }

    /// One of the flags that a float compare gives.
    pub fn flag(self, flag: u32) -> Flag {
        match flag {
            N => self.less,
            Z => self.equal,
            C => !self.less,
            _ => self.unordered,
        }
    }
}

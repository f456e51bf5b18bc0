//! Condition codes.

use std::fmt;

use lanestep_ir::{FloatPredicate, IntPredicate};

/// A condition code, by its encoding.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Condition(usize);

const NAMES: [&str; 14] = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"];

impl Condition {
    pub fn named(name: &str) -> Condition {
        Condition(NAMES.iter().position(|known| *known == name).unwrap_or(0))
    }

    pub fn of(predicate: IntPredicate) -> Condition {
        Condition::named(["eq", "ne", "hi", "hs", "lo", "ls", "gt", "ge", "lt", "le"][predicate as usize])
    }

    /// After `vcmp` or `fcmp`. `one` and `ueq` have none, and are expanded.
    pub fn of_float(predicate: FloatPredicate) -> Condition {
        let names = ["", "eq", "gt", "ge", "mi", "ls", "", "vc", "vs", "", "hi", "pl", "lt", "le", "ne", ""];
        Condition::named(names[predicate as usize])
    }

    pub fn opposite(self) -> Condition {
        Condition(self.0 ^ 1)
    }

    /// A value of NZCV under which it holds.
    pub fn flags(self) -> u8 {
        [4, 0, 2, 0, 8, 0, 1, 0, 2, 0, 0, 8, 0, 4][self.0]
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES[self.0])
    }
}

//! The registers that a call leaves as they were.

use std::ops::RangeInclusive;

use lanestep_target::{Convention, Signature};

use super::{Abi, SWIFT_ERROR, System};

/// A bit for each register by its number. The stack pointer is always kept too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Saved {
    pub general: u32,
    /// Vector registers whose low 64 bits are kept.
    pub doubles: u32,
    /// Those of them that are kept whole.
    pub quads: u32,
}

fn numbers(range: RangeInclusive<u32>) -> u32 {
    range.map(|number| 1 << number).sum()
}

impl Abi {
    /// With no signature, under the usual convention.
    pub fn saved(&self, signature: Option<&Signature>) -> Saved {
        let usual = Saved { general: numbers(19..=29), doubles: numbers(8..=15), quads: 0 };
        let most = usual.general | numbers(9..=15);
        let name = match signature.map(|signature| &signature.convention) {
            Some(Convention::Other(name)) => name,
            _ => "",
        };
        let mut saved = match name {
            "preserve_mostcc" => Saved { general: most, ..usual },
            "preserve_allcc" => Saved { general: most, doubles: numbers(8..=31), quads: numbers(8..=31) },
            "preserve_nonecc" => Saved { general: 1 << 29, doubles: 0, quads: 0 },
            "aarch64_vector_pcs" => Saved { doubles: numbers(8..=23), quads: numbers(8..=23), ..usual },
            "swifttailcc" => Saved { general: usual.general & !(1 << 20 | 1 << 22), ..usual },
            "win64cc" => Saved { general: usual.general | 1 << 18, ..usual },
            "cxx_fast_tlscc" if self.system == System::Apple => {
                Saved { general: usual.general | numbers(1..=8) | numbers(10..=14), doubles: u32::MAX, quads: 0 }
            }
            _ => usual,
        };
        saved.general |= self.kept_registers;
        if signature.is_some_and(|signature| signature.parameters.iter().any(|it| it.has_flag("swifterror"))) {
            saved.general &= !(1 << SWIFT_ERROR);
        }
        saved
    }
}

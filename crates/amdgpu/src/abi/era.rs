//! Where LLVM's versions differ on how a function gets its arguments and gives its result.

use lanestep_machine::asm::Layout;
use lanestep_target::{Convention, Signature, Target};

use super::CallLayout;
use crate::gpu::Gpu;

/// The option of a [`Target`] that names its era. It is no flag of llc's.
const OPTION: &str = "lanestep-era";

/// The calling convention of a range of LLVM's versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Era {
    /// The last version that is known to have it.
    pub name: &'static str,
    /// An ordinary function gets its `inreg` arguments in SGPRs.
    pub(super) honours_inreg: bool,
    /// Two 16-bit elements of a vector share a register even on gfx6 and gfx7 (llvm-project pull request 175781).
    pub(super) packs_vectors: bool,
    /// On those GPUs a `half` travels as its bits, and not as a `float` (pull request 175795).
    pub(super) raw_halves: bool,
}

const USUAL: Era = Era { name: "LLVM 22", honours_inreg: true, packs_vectors: false, raw_halves: false };

/// The likeliest first.
const ERAS: [Era; 4] = [
    USUAL,
    Era { name: "LLVM 23", packs_vectors: true, raw_halves: true, ..USUAL },
    Era { name: "LLVM 17", honours_inreg: false, ..USUAL },
    Era { name: "early LLVM 23", packs_vectors: true, ..USUAL },
];

impl Era {
    pub(super) fn of(target: &Target) -> Era {
        ERAS.into_iter().find(|era| target.option(OPTION) == Some(era.name)).unwrap_or(USUAL)
    }

    /// Makes everything that is built for the target follow the era of this name.
    pub fn choose(target: &mut Target, name: &str) {
        target.options.push((OPTION.to_owned(), name.to_owned()));
    }

    /// The eras that asm may follow, without those that treat these signatures as an earlier one in the list does.
    /// The first is what a target follows by default.
    pub fn candidates(target: &Target, signatures: &[Signature], asm: &Layout) -> Vec<Era> {
        let Ok(gpu) = Gpu::new(target) else { return Vec::new() };
        // Symbols for a function's register counts came later than `inreg` did.
        let must_honour_inreg = asm.directives.iter().any(|directive| directive.arguments.contains(".num_vgpr"));
        let (mut eras, mut seen) = (Vec::new(), Vec::new());
        for era in ERAS.into_iter().filter(|era| era.honours_inreg || !must_honour_inreg) {
            let called = signatures.iter().filter(|signature| signature.convention != Convention::Kernel);
            let layouts: Vec<_> = called.map(|signature| CallLayout::in_era(signature, target, gpu, era)).collect();
            if !seen.contains(&layouts) {
                seen.push(layouts);
                eras.push(era);
            }
        }
        eras
    }
}

//! The `llvm.arm.*` intrinsics. Each means what its instruction does, so floats follow NEON's and MVE's fixed modes.

mod across;
mod call;
pub(super) mod exclusive;
mod formulas;
mod memory;
mod mve;
mod neon;
mod scalar;

use crate::ops::{Operation, Site};
use call::Call;

/// `name` is what follows `llvm.arm.`, without the types at its end.
pub(super) fn prepare(name: &str, written: &lanestep_ir::Call, site: &Site) -> Option<Operation> {
    let stated_align = written.argument_attributes.first().and_then(|attributes| attributes.int("align"));
    match name.split_once('.') {
        Some(("neon", name)) => {
            memory::neon(name, stated_align, site).or_else(|| neon::prepare(name, Call::new(name, site)?))
        }
        Some(("mve", name)) => {
            let name = name.strip_suffix(".predicated").unwrap_or(name);
            let call = || Call::new(name, site);
            memory::mve(name, site).or_else(|| across::prepare(name, call()?)).or_else(|| mve::prepare(name, call()?))
        }
        _ => scalar::prepare(name, site),
    }
}

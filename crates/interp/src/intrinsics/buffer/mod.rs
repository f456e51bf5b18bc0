//! The buffer intrinsics: raw, struct and scalar, formatted and typed, and those of before LLVM 19 that are neither raw
//! nor struct. The instruction set says where a descriptor leads, so both sides have one range check.

mod atomic;
mod formatted;
mod into_lds;
mod operands;
mod transfer;

use lanestep_bits::Bits;
use lanestep_ir::{Call, Type};

use self::operands::{Family, Operands};
use crate::ops::{Operation, Site};
use crate::run::VOLATILE;
use crate::{Lane, Stop};

/// `name` is what follows `llvm.amdgcn.`, without the types at its end.
pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    match name {
        "make.buffer.rsrc" => return make(site),
        "global.load.lds" | "load.to.lds" => return into_lds::from_pointer(site),
        "s.buffer.load" => return transfer::load(Operands::scalar(site)?, false, site),
        "s.buffer.prefetch.data" => return Some(Operation::nothing()),
        _ => {}
    }
    let (kind, action) = name.split_once("buffer.")?;
    let (kind, is_typed) = kind.strip_suffix('t').map_or((kind, false), |kind| (kind, true));
    let (kind, is_atomic) = kind.strip_suffix("atomic.").map_or((kind, false), |kind| (kind, true));
    let family = match kind {
        "raw." | "raw.ptr." => Family::Raw,
        "struct." | "struct.ptr." => Family::Struct,
        "" => Family::Legacy,
        _ => return None,
    };
    let after_data = |count| Operands::new(family, is_typed, count, site);
    match (action, is_typed) {
        ("load", false) => transfer::load(after_data(0)?, is_atomic, site),
        ("store", false) => transfer::store(after_data(1)?, site),
        ("load", true) | ("load.format", false) => formatted::load(after_data(0)?, site),
        ("store", true) | ("store.format", false) => formatted::store(after_data(1)?, site),
        ("load.lds", false) => into_lds::from_buffer(Operands::into_lds(family, site)?, site),
        ("atomic.cmpswap", false) => atomic::compare_and_swap(after_data(2)?, site),
        (_, false) => atomic::modify(action.strip_prefix("atomic.")?, after_data(1)?, site),
        _ => None,
    }
}

/// Whether a call of the function `name` is a volatile or atomic access to a buffer.
pub(crate) fn is_marked(name: &str, call: &Call) -> bool {
    let policy = call.arguments.last().and_then(|policy| policy.as_u64()).unwrap_or(0) as u32;
    name.starts_with("llvm.amdgcn.")
        && name.contains("buffer.")
        && (name.contains(".atomic.") || policy & VOLATILE != 0)
}

/// A fat pointer starts at offset 0 and index 0.
fn make(site: &Site) -> Option<Operation> {
    site.has_form("p:piii")?;
    let width = site.result_scalar().bits();
    let below = width.checked_sub(128).filter(|_| site.scalar(0).bits() == 64 && site.ty(1) == &Type::Int(16))?;
    Some(Operation::general(move |cx| {
        let [base, stride, records, flags] = [0, 1, 2, 3].map(|at| cx.scalar(at));
        if base.is_frame_address() {
            return Err(Stop::unsupported("a buffer descriptor of an alloca"));
        }
        let descriptor =
            cx.buffers()?.make(base.to_u64(), stride.to_u64() as u16, records.to_u64(), flags.to_u64() as u32);
        cx.push(match [base, stride, records, flags].into_iter().all(Lane::is_exact) {
            true => Lane::new(Bits::from_u128(128, descriptor).zext(width).shl(below), base.doubt.clone()),
            false => Lane::any(width),
        });
        Ok(())
    }))
}

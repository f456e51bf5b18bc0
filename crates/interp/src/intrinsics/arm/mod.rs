//! The `llvm.arm.*` intrinsics that are no one instruction, or that do more than compute: memory, the bits of
//! predicates, and hints.

mod memory;
mod predicate;
mod scalar;

use super::exclusive;
use super::structures::fits_a_register;
use crate::Lane;
use crate::ops::cast::regroup;
use crate::ops::{Operation, Semantics, Site};
use crate::value::lift;

/// `name` is what follows `llvm.arm.`, without the types at its end.
pub(super) fn prepare(name: &str, written: &lanestep_ir::Call, site: &Site) -> Option<Semantics> {
    let stated_align = written.argument_attributes.first().and_then(|attributes| attributes.int("align"));
    match name.split_once('.') {
        Some(("neon", name)) => memory::neon(name, stated_align, site),
        Some(("mve", "pred.i2v")) => predicate::from_word(site),
        Some(("mve", "pred.v2i")) => predicate::to_word(site),
        Some(("mve", "vreinterpretq")) => reinterpret(site),
        Some(("mve", name)) => memory::mve(name.strip_suffix(".predicated").unwrap_or(name), site),
        _ => scalar::prepare(name, site).map(super::of_target),
    }
}

pub(super) fn exclusive(name: &str, symbol: &str, call: &lanestep_ir::Call, site: &Site) -> Option<Operation> {
    match name.strip_suffix('d').unwrap_or(name) {
        "clrex" => site.has_form("-:").map(|()| exclusive::clear()),
        "ldrex" | "ldaex" | "strex" | "stlex" => {
            exclusive::access(name.starts_with("ld"), name.ends_with('d'), 32, symbol, call, site)
        }
        _ => None,
    }
}

/// The same register bits in other lanes: a little-endian `bitcast`, whatever the byte order.
fn reinterpret(site: &Site) -> Option<Semantics> {
    site.has_form("?:?").filter(|()| fits_a_register(site.ty(0)) && fits_a_register(site.result))?;
    let (from, to, lanes) = (site.scalar(0), site.result_scalar(), site.result.lanes());
    (from.bits() * site.ty(0).lanes() == to.bits() * lanes).then_some(())?;
    let run = Operation::pure(move |operands, result| {
        for start in (0..lanes).map(|lane| lane * to.bits()) {
            let covering = (start / from.bits()) as usize..(start + to.bits()).div_ceil(from.bits()) as usize;
            let join = |parts: &[&Lane]| {
                let whole =
                    parts.iter().rev().fold(0, |bits: u64, part| bits.unbounded_shl(from.bits()) | part.to_u64());
                Lane::int(to.bits(), whole >> (start % from.bits()))
            };
            result.push(lift(&operands[0][covering].iter().collect::<Vec<_>>(), &[from], to, &join));
        }
    });
    Some(run.read_as(move |reader| {
        regroup(reader.operands[0], to.bits(), false, &mut reader.meaning.result);
        Ok(())
    }))
}

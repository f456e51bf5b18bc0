//! The C library functions that llc knows, and so may expand inline rather than call.

use std::sync::Arc;

use lanestep_bits::Bits;
use lanestep_ir::{Call, Function, Type};
use lanestep_target::Scalar;

use super::{float, memory};
use crate::ops::{Operation, Semantics, Site, Whole};
use crate::{Lane, Limits, Stop};

/// Whether a call means what C says, and is not an event. Asm that names the function calls it, if the
/// machine has a C library. Asm that does not may have expanded it, unless an attribute forbids that.
pub(super) fn has_known_meaning(callee: &Function, is_in_asm: bool, call: &Call, site: &Site) -> bool {
    if is_in_asm {
        return site.target.platform().has_c_library;
    }
    let caller = &site.function.attributes;
    let is_marked =
        (call.attributes.has("nobuiltin") || callee.attributes.has("nobuiltin")) && !call.attributes.has("builtin");
    !is_marked && !caller.has("no-builtins") && !caller.has(&format!("no-builtin-{}", callee.name))
}

pub(super) fn prepare(symbol: &str, site: &Site) -> Option<Semantics> {
    match symbol {
        "memcpy" | "memmove" => return site.has_form("p:ppi").map(|()| memory::copy(site, [1; 2], symbol == "memcpy")),
        "memset" => return site.has_form("p:pii").map(|()| memory::fill(site, 1, Some(1))),
        "bzero" => return site.has_form("-:pi").map(|()| memory::fill(site, 1, None)),
        "memcmp" | "bcmp" => return site.has_form("i:ppi").map(|()| compare(site).without_terms("memcmp is a loop")),
        _ => {}
    }
    match site.ty(0).scalar_bits() {
        Some(32) => maths(symbol.strip_suffix('f')?, site),
        // ARM's `long double` is a double.
        _ => maths(symbol, site).or_else(|| maths(symbol.strip_suffix('l')?, site)),
    }
}

fn maths(name: &str, site: &Site) -> Option<Semantics> {
    match name {
        "fminimum" | "fmaximum" | "fminimum_num" | "fmaximum_num" => float::prepare(&name[1..].replace('_', ""), site),
        "fmin" => float::prepare("minnum", site),
        "fmax" => float::prepare("maxnum", site),
        "fmod" => float::constrained("frem", site),
        "frexp" => {
            site.has_form("f:=p").and_then(|()| through_pointers(name, site, [site.result.clone(), Type::Int(32)]))
        }
        "modf" => {
            site.has_form("f:=p").and_then(|()| through_pointers(name, site, [0, 0].map(|at| site.ty(at).clone())))
        }
        "sincos" => {
            site.has_form("-:fpp").and_then(|()| through_pointers(name, site, [0, 0].map(|at| site.ty(at).clone())))
        }
        // Intrinsics that C has no function for.
        "minnum" | "maxnum" | "minimum" | "maximum" | "minimumnum" | "maximumnum" | "roundtozero" | "canonicalize"
        | "fmuladd" | "powi" => None,
        _ => float::prepare(name, site),
    }
}

/// An intrinsic with two results, of which C stores the last one or both through pointers.
fn through_pointers(name: &str, site: &Site, results: [Type; 2]) -> Option<Semantics> {
    let (result, pointers) = (Type::tuple(results.into()), site.operands.len() - 1);
    let pair = Arc::new(float::two_results(name, &Site { operands: &site.operands[..1], result: &result, ..*site })?);
    let own_pair = Arc::clone(&pair);
    Some(Semantics::general(
        move |cx| {
            own_pair.compute(&[cx.operand(0)], cx.result);
            let stored = cx.result.split_off(2 - pointers);
            (1..)
                .zip(&stored)
                .try_for_each(|(pointer, lane)| cx.store(cx.scalar(pointer), 0, lane, (lane.width() / 8).into()))
        },
        move |reader| {
            pair.compute(&reader.operands[..1], &mut reader.meaning.result);
            for (pointer, lane) in (1..).zip(reader.meaning.result.split_off(2 - pointers)) {
                let size = (lane.bits.width() / 8).into();
                let access = reader.locate(pointer, 0, size, size);
                reader.store(&access, &lane);
            }
            Ok(())
        },
    ))
}

/// Only the sign of a difference is specified, and an inline expansion gives another magnitude than the library.
fn compare(site: &Site) -> Operation {
    let width = site.result_scalar().bits();
    Operation::general(move |cx| {
        let size = cx.known(2)?.to_u64();
        let (left, right) = (cx.locate(cx.scalar(0), 0, size, 1)?, cx.locate(cx.scalar(1), 0, size, 1)?);
        cx.charge_for_bytes(size)?;
        let mut difference = Bits::zero(width);
        for at in (0..size).rev() {
            let a = cx.read(left.plus(at), Scalar::Int(8), Limits::NONE)?;
            let b = cx.read(right.plus(at), Scalar::Int(8), Limits::NONE)?;
            let (a, b) = a.exact().zip(b.exact()).ok_or(Stop::ambiguous("memcmp of bytes that are left open"))?;
            if a != b {
                difference = a.zext(width).sub(&b.zext(width));
            }
        }
        let unit = Bits::from_i64(width, difference.to_i64().signum());
        cx.push(crate::value::join([difference, unit].map(Lane::from)));
        Ok(())
    })
}

//! The `llvm.amdgcn.*` intrinsics for atomics and address spaces.

use lanestep_ir::{AtomicOp, FloatKind, Type};
use lanestep_target::address::{PRIVATE_APERTURE, SHARED_APERTURE};

use crate::define::address::is_in_segment;
use crate::ops::{Lanewise, Semantics, Site, atomic};
use crate::{Lane, LaneValue};

pub(super) fn prepare(name: &str, site: &Site) -> Option<Semantics> {
    if let Some(segment) = name.strip_prefix("is.") {
        let aperture =
            [("shared", SHARED_APERTURE), ("private", PRIVATE_APERTURE)].iter().find(|it| it.0 == segment)?.1;
        site.has_form("b:p")?;
        let rule = move |lanes: &[&Lane]| match lanes[0] {
            pointer if pointer.is_exact() || pointer.is_frame_address() => {
                is_in_segment(&pointer.value(), aperture).known().into()
            }
            _ => Lane::any(1),
        };
        let terms = move |lanes: &[&LaneValue]| is_in_segment(&lanes[0].bits, aperture).into();
        return Some(Lanewise { rule: Box::new(rule), terms: Box::new(terms) }.into());
    }
    let prefixes = ["atomic.", "global.atomic.", "flat.atomic.", "ds."];
    let op = match prefixes.iter().find_map(|prefix| name.strip_prefix(prefix))? {
        "inc" => AtomicOp::UIncWrap,
        "dec" => AtomicOp::UDecWrap,
        "csub" => AtomicOp::USubSat,
        "cond.sub.u32" => AtomicOp::USubCond,
        "fadd" => AtomicOp::FAdd,
        "fmin" | "fmin.num" => AtomicOp::FMin,
        "fmax" | "fmax.num" => AtomicOp::FMax,
        _ => return None,
    };
    // The older forms also take an ordering, a scope and a volatile flag.
    site.has_form("?:p=").or(site.has_form("?:p=iib"))?;
    let is_float = matches!(op, AtomicOp::FAdd | AtomicOp::FMin | AtomicOp::FMax);
    // Before bfloat was a legal type, pairs of it were passed as pairs of i16.
    let bfloats = site.result.with_scalar(Type::Float(FloatKind::BFloat));
    let result = if is_float && *site.result.scalar() == Type::Int(16) { &bfloats } else { site.result };
    let site = Site { result, ..*site };
    let is_typed_right = if is_float { site.result_format().is_some() } else { site.result.has_int_lanes() };
    is_typed_right.then(|| atomic::modify(op, None, &site))
}

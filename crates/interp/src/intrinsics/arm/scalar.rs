//! The `llvm.arm.*` intrinsics on core registers that no row runs.

use crate::ops::{Operation, Site};
use crate::{Lane, Stop};

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    match name {
        "hint" | "dmb" | "dsb" | "isb" | "dbg" => site.has_form("-:i").map(|()| Operation::nothing()),
        "sel" => takes_two_words(site).then(select_bytes),
        "undefined" => Some(Operation::general(|_| Err(Stop::undefined("undefined instruction")))),
        "cls" => leading_sign_bits(site, 32),
        "cls64" => leading_sign_bits(site, 64),
        _ => None,
    }
}

fn leading_sign_bits(site: &Site, bits: u32) -> Option<Operation> {
    site.has_form("i:i").filter(|()| site.scalar(0).bits() == bits)?;
    let width = site.result_scalar().bits();
    Some(site.lanewise(move |x| {
        let value = x[0].to_i64();
        Lane::int(width, ((value ^ value >> 63).leading_zeros() - 1 - (64 - bits)).into())
    }))
}

fn takes_two_words(site: &Site) -> bool {
    site.has_form("i:==").is_some() && site.result_scalar().bits() == 32
}

fn select_bytes() -> Operation {
    Operation::general(|cx| {
        let mask = cx.hidden().greater_or_equal.ok_or(Stop::ambiguous("sel of GE flags that nothing set"))?;
        let bytes = [0, 8, 16, 24].map(|at| cx.scalar(usize::from(mask >> at & 1 == 0)).field(at, 8));
        cx.push(Lane::concatenate(bytes.iter()));
        Ok(())
    })
}

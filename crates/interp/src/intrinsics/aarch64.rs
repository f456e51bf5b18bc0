//! The `llvm.aarch64.*` intrinsics that do more than compute: memory, exclusives, hints and traps.

use lanestep_ir::{Call, Type};

use super::structures::{Order, Transfer};
use super::{control, exclusive, integer, of_target, unknown};
use crate::ops::{Operation, Semantics, Site};

/// `name` is what follows `llvm.aarch64.`, without the types at its end.
pub(super) fn prepare(name: &str, symbol: &str, call: &Call, site: &Site) -> Option<Semantics> {
    match name {
        "ldxr" | "ldaxr" | "ldxp" | "ldaxp" | "stxr" | "stlxr" | "stxp" | "stlxp" => {
            exclusive::access(name.starts_with("ld"), name.ends_with('p'), 64, symbol, call, site).map(of_target)
        }
        "clrex" => site.has_form("-:").map(|()| of_target(exclusive::clear())),
        // The asm is not held to these, so a match beside one is not to be called proved.
        "hint" | "dmb" | "dsb" | "isb" | "set.fpsr" => site.has_form("-:i").map(|()| of_target(Operation::nothing())),
        "prefetch" | "range.prefetch" => (*site.result == Type::Void).then(Semantics::nothing),
        // It holds only exception flags, which are not followed.
        "get.fpsr" => unknown(site),
        "break" | "hlt" => site.has_form("-:i").map(|()| control::trap()),
        // LLVM reads this old name as the general intrinsic, at any width.
        "neon.rbit" => integer::prepare("bitreverse", site),
        _ => structures(name.strip_prefix("neon.")?, call, site),
    }
}

fn structures(name: &str, call: &Call, site: &Site) -> Option<Semantics> {
    let loads = name.starts_with("ld");
    let rest = name.strip_prefix(if loads { "ld" } else { "st" })?;
    let (count, kind) = rest.strip_prefix("1x").map_or_else(|| rest.split_at_checked(1), |count| Some((count, "x")))?;
    let count: u32 = count.parse().ok().filter(|count| (2..=4).contains(count))?;
    let order = match kind {
        "" => Order::Interleaved,
        "x" => Order::InSequence,
        "lane" => Order::OneLane(site.literal(count as usize)?),
        "r" if loads => Order::Replicated,
        _ => return None,
    };
    let pointer = site.operands.len().checked_sub(1)?;
    let align = call.argument_attributes.get(pointer).and_then(|attributes| attributes.int("align"));
    let align = align.filter(|align| align.is_power_of_two()).unwrap_or(1);
    Transfer { loads, count, pointer, vectors: 0 }.in_order(site, order, align)
}

//! The intrinsics of named barriers. LLVM 18 names one by its number, and later versions by a pointer.

use lanestep_ir::Type;
use lanestep_target::Convention;
use lanestep_target::barrier::{BarrierOp, NamedBarriers};

use super::unknown;
use crate::ops::{Operation, Semantics, Site};
use crate::run::Wave;
use crate::{BarrierEvent, Lane, Stop};

/// Where the globals that are barriers lie. They take no LDS, and a pointer's offset from here gives the number.
pub(crate) const NAMED_BARRIERS: u64 = 0x80_2000;
pub(crate) const BARRIER_BYTES: u64 = 16;

pub(super) fn prepare(name: &str, site: &Site) -> Option<Semantics> {
    let is_named = site.operands.first().is_some_and(|first| first.as_i64().is_none_or(|number| number >= 0));
    let make: fn(u32, u32) -> BarrierOp = match name {
        "s.barrier.init" if is_named => |barrier, members| BarrierOp::Init { barrier, members },
        "s.barrier.join" if is_named => |barrier, _| BarrierOp::Join { barrier },
        "s.barrier.signal" | "s.barrier.signal.var" if is_named => {
            |barrier, members| BarrierOp::Signal { barrier, members }
        }
        "s.barrier.wait" if is_named => |_, _| BarrierOp::Wait,
        "s.barrier.leave" => |_, _| BarrierOp::Leave,
        "s.barrier.signal.isfirst" if !is_named => return site.has_form("b:i").map(|()| is_first(site)),
        "s.get.barrier.state" | "s.get.named.barrier.state" => return unknown(site),
        _ => return None,
    };
    (*site.result == Type::Void).then_some(())?;
    let (count, is_pointer) = (site.operands.len(), site.ty(0).address_space().is_some());
    let operation = Operation::NamedBarrier(Box::new(move |wave| {
        let operand = |at: usize| if at < count { uniform(wave, at) } else { Ok(0) };
        let (named, members) = (operand(0)?, operand(1)? as u32 & BarrierOp::FIELD);
        let barrier = (if is_pointer { named / BARRIER_BYTES } else { named }) as u32 & BarrierOp::FIELD;
        if barrier > NamedBarriers::COUNT {
            return Err(Stop::undefined("a barrier that the workgroup does not have"));
        }
        let is_global = is_pointer && named - u64::from(barrier) * BARRIER_BYTES == NAMED_BARRIERS;
        Ok(BarrierEvent { op: make(barrier, members), is_global, wave: 0, line: 0 })
    }));
    Some(operation.without_terms("waves wait for each other"))
}

fn uniform(wave: &Wave, operand: usize) -> Result<u64, Stop> {
    let mut values = (0..wave.size).filter_map(|lane| wave.operand(lane, operand)?.first());
    let first = values.next().filter(|first| first.exact().is_some() && values.all(|other| other == *first));
    first.map(|first| first.to_u64()).ok_or(Stop::undefined("the lanes differ on a named barrier"))
}

/// Any wave may be the first, unless the workgroup has only one.
fn is_first(site: &Site) -> Semantics {
    let is_kernel = Convention::from_keyword(&site.function.convention) == Convention::Kernel;
    let run = Operation::general(move |cx| {
        if cx.grid().waves_per_group() > 1 {
            return Err(Stop::ambiguous("any wave may be the first at a barrier"));
        }
        cx.push(if is_kernel { true.into() } else { Lane::any(1) });
        Ok(())
    });
    run.without_terms("waves wait for each other")
}

//! The `llvm.amdgcn.*` intrinsics that tell a work-item where it is, and that steer or order waves.

use lanestep_target::address;

use super::constant;
use crate::ops::{Operation, Site};
use crate::run::Context;
use crate::{Lane, Stop};

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    let width = site.result_scalar().bits();
    let axis = ["x", "y", "z"].iter().position(|axis| name.ends_with(axis)).unwrap_or(0);
    let query = |ask: fn(&mut Context, usize) -> u64| {
        Some(Operation::general(move |cx| {
            let value = ask(cx, axis);
            cx.push(Lane::int(width, value));
            Ok(())
        }))
    };
    let fixed = |value| constant(site, |width| Lane::int(width, value));
    match name {
        "workitem.id.x" | "workitem.id.y" | "workitem.id.z" => {
            query(|cx, axis| cx.grid().local_id(cx.item())[axis].into())
        }
        "workgroup.id.x" | "workgroup.id.y" | "workgroup.id.z" => {
            query(|cx, axis| cx.grid().group_id(cx.grid().group_of(cx.item()))[axis].into())
        }
        "wavefrontsize" => query(|cx, _| cx.grid().wave_size.into()),
        "implicitarg.ptr" => query(|cx, _| cx.implicit_arguments()),
        "dispatch.ptr" => fixed(address::DISPATCH_PACKET),
        "queue.ptr" => fixed(address::QUEUE),
        "kernarg.segment.ptr" => fixed(address::KERNEL_ARGUMENTS),
        "dispatch.id" | "lds.kernel.id" | "groupstaticsize" => constant(site, Lane::any),
        // Only the wait of a split barrier orders anything.
        "s.barrier" | "s.barrier.wait" | "wave.barrier" => Some(Operation::Barrier),
        "s.barrier.signal"
        | "s.waitcnt"
        | "s.nop"
        | "s.sleep"
        | "s.setprio"
        | "s.incperflevel"
        | "s.decperflevel"
        | "s.dcache.inv"
        | "s.dcache.wb"
        | "buffer.wbinvl1"
        | "buffer.wbinvl1.vol"
        | "sched.barrier"
        | "sched.group.barrier"
        | "iglp.opt" => Some(Operation::nothing()),
        _ if name.starts_with("s.wait.") => Some(Operation::nothing()),
        // What a killed lane goes on to do depends on the rest of its wave, so only surviving ones are compared.
        "kill" | "wqm.demote" => site.has_form("-:b").map(|()| {
            Operation::general(|cx| {
                if cx.known(0)?.is_zero() { Err(Stop::ambiguous("the work-item is killed")) } else { Ok(()) }
            })
        }),
        _ => None,
    }
}

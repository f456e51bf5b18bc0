//! The `llvm.amdgcn.*` intrinsics that tell a work-item where it is, and that steer or order waves.

use lanestep_bits::Bits;
use lanestep_ir::Type;
use lanestep_target::address;
use lanestep_term::Dynamic;

use super::unknown;
use super::vector::Constants;
use crate::ops::{Operation, Semantics, Site};
use crate::run::Context;
use crate::{Lane, Query};

fn answer(cx: &mut Context, query: Query) -> u64 {
    match query {
        Query::LocalId { axis } => cx.grid().local_id(cx.item())[axis].into(),
        Query::GroupId { axis } => cx.grid().group_id(cx.grid().group_of(cx.item()))[axis].into(),
        Query::WaveSize => cx.grid().wave_size.into(),
        Query::ImplicitArguments => cx.implicit_arguments(),
    }
}

fn ask(query: Query, width: u32) -> Semantics {
    Semantics::general(
        move |cx| {
            let value = answer(cx, query);
            cx.push(Lane::int(width, value));
            Ok(())
        },
        move |reader| {
            let value = reader.outside.ask(query);
            reader.push(Dynamic::of(value, width));
            Ok(())
        },
    )
}

pub(super) fn prepare(name: &str, site: &Site) -> Option<Semantics> {
    let width = site.result_scalar().bits();
    let axis = ["x", "y", "z"].iter().position(|axis| name.ends_with(axis)).unwrap_or(0);
    let is_scalar = matches!(site.result, Type::Int(_) | Type::Ptr(_));
    let fixed = |value| is_scalar.then(|| Semantics::whole(Constants(vec![Bits::from_u64(width, value)])));
    match name {
        "workitem.id.x" | "workitem.id.y" | "workitem.id.z" => Some(ask(Query::LocalId { axis }, width)),
        "workgroup.id.x" | "workgroup.id.y" | "workgroup.id.z" => Some(ask(Query::GroupId { axis }, width)),
        "wavefrontsize" => Some(ask(Query::WaveSize, width)),
        "implicitarg.ptr" => Some(ask(Query::ImplicitArguments, width)),
        "dispatch.ptr" => fixed(address::DISPATCH_PACKET),
        "queue.ptr" => fixed(address::QUEUE),
        "kernarg.segment.ptr" => fixed(address::KERNEL_ARGUMENTS),
        "dispatch.id" | "lds.kernel.id" | "groupstaticsize" => unknown(site),
        // Only the wait of a split barrier orders anything.
        "s.barrier" | "s.barrier.wait" | "wave.barrier" => {
            Some(Operation::Barrier.without_terms("work-items wait for each other"))
        }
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
        | "iglp.opt" => Some(Semantics::nothing()),
        _ if name.starts_with("s.wait.") => Some(Semantics::nothing()),
        _ => None,
    }
}

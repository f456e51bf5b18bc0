//! Makes volatile and atomic accesses, and fences, events of the run.

use std::sync::Arc;

use lanestep_ir::{Flags, Op, Type};
use lanestep_target::{Atomicity, MemoryOrder};

use super::{Operation, Reading, Semantics, Site, scalar_of};
use crate::{AccessKind, EventKind, Limits, Marking};

/// With one thread, llc makes every atomic plain.
fn atomicity(site: &Site) -> Option<Atomicity> {
    site.metadata?.atomicity.clone().filter(|_| site.target.option("thread-model") != Some("single"))
}

pub(crate) fn is_event(flags: Flags, metadata: Option<&lanestep_ir::Metadata>) -> bool {
    flags.contains(Flags::VOLATILE) || metadata.is_some_and(|metadata| metadata.atomicity.is_some())
}

pub(crate) fn fence(site: &Site) -> Semantics {
    let Some(atomicity) = atomicity(site).map(Arc::new) else { return Semantics::nothing() };
    let event = Arc::clone(&atomicity);
    Semantics::general(
        move |cx| {
            cx.note_event(EventKind::Fence(Arc::clone(&event)));
            Ok(())
        },
        move |reader| {
            reader.meaning.fence = Some(Arc::clone(&atomicity));
            Ok(())
        },
    )
}

/// `plain`, which is that of `op`, with its access recorded if that is volatile or atomic.
pub(crate) fn recorded(plain: Semantics, op: &Op, site: &Site) -> Semantics {
    let (pointer, ty, align, kind) = match op {
        Op::Load { align, .. } => (0, site.result, align, AccessKind::Load),
        Op::Store { align, .. } => (1, site.ty(0), align, AccessKind::Store),
        Op::AtomicRmw { align, .. } | Op::CmpXchg { align, .. } => {
            (0, site.ty(1), align, AccessKind::Update { changes: true })
        }
        _ => return plain,
    };
    let (is_volatile, atomicity) = (site.flags.contains(Flags::VOLATILE), atomicity(site));
    let (size, space, scalar) = (site.layout.store_size(ty), site.space(pointer), scalar_of(ty, site.layout));
    let is_atomic = matches!(plain.operation, Operation::Atomic(_));
    let (run, read) = match plain {
        Semantics { operation: Operation::General(run) | Operation::Atomic(run), reading: Reading::General(read) }
            if size > 0 && (is_volatile || atomicity.is_some()) =>
        {
            (run, read)
        }
        other => return other,
    };
    let is_scalar = matches!(ty, Type::Int(_) | Type::Float(_) | Type::Ptr(_));
    let is_ordered = is_volatile || atomicity.as_ref().is_some_and(|it| it.order != MemoryOrder::Unordered);
    let is_polled = kind == AccessKind::Load && is_scalar && is_ordered;
    // A flat pointer may lead to scratch, which takes a dword at a time.
    let may_be_scratch = site.target.platform().has_segments && space == 0 && atomicity.is_none();
    let is_whole = is_scalar
        && size.is_power_of_two()
        && (size <= 4 || ty.float_kind().is_none() && !may_be_scratch)
        && align.unwrap_or(site.layout.abi_align(ty)) >= size;
    let (is_weak, is_unconditional_update) = (site.flags.contains(Flags::WEAK), matches!(op, Op::AtomicRmw { .. }));
    let marking = Arc::new(Marking { is_volatile, atomicity, is_weak, is_unconditional_update, is_whole });
    let (is_exchange, limits) = (matches!(op, Op::CmpXchg { .. }), Limits::of_metadata(site.metadata));
    let stated = Arc::clone(&marking);
    Operation::general(move |cx| {
        let place = cx.locate(cx.scalar(pointer), space, size, 1)?;
        if is_polled {
            cx.poll(place, scalar, &limits)?;
        }
        cx.run_marked((place, size), &marking, is_polled, |cx| {
            run(cx)?;
            Ok(match &cx.result[..] {
                [_, succeeded] if is_exchange && succeeded.is_zero() => AccessKind::FailedExchange,
                _ => kind,
            })
        })
    })
    .atomic_if(is_atomic)
    .read_as(move |reader| {
        reader.meaning.marking = Some(Arc::clone(&stated));
        reader.outside.mark();
        read(reader)
    })
}

//! What instructions compute. Each is prepared once, from a [`Site`], into its [`Semantics`].
//!
//! The arithmetic is in [`crate::define`]. Here it is wrapped: for a run in the sets of values that LangRef allows, and
//! for terms in the poison of its operands.

pub(crate) mod approximate;
pub(crate) mod atomic;
pub(crate) mod cast;
pub(crate) mod float;
mod float_lanes;
pub(crate) mod float_mode;
pub(crate) mod inline_asm;
pub(crate) mod integer;
mod lanewise;
mod leaf;
pub(crate) mod marked;
pub(crate) mod memory;
pub(crate) mod quad;
pub(crate) mod reorder;
mod semantics;
mod site;
pub(crate) mod unaddressed;
pub(crate) mod variadic;
pub(crate) mod vector;

use lanestep_ir::{Flags, Op};
pub(crate) use lanewise::{Lanewise, exactly};
pub(crate) use leaf::{Leaf, Whole};
pub(crate) use semantics::{Reading, Semantics};
pub(crate) use site::{Site, leaves_of, scalar_of};

use crate::run::{Context, Wave};
use crate::value::Rule;
use crate::{Lane, Stop};

type Pure = Box<dyn Fn(&[&[Lane]], &mut Vec<Lane>)>;
type General = Box<dyn Fn(&mut Context) -> Result<(), Stop>>;
pub(crate) type Convergent = Box<dyn Fn(&Wave, u32) -> Result<Vec<Lane>, Stop>>;
/// Says what the wave does. Its number and the line are filled in.
pub(crate) type ToBarrier = Box<dyn Fn(&Wave) -> Result<crate::BarrierEvent, Stop>>;

/// A prepared instruction that is neither control flow nor a call of a function.
pub(crate) enum Operation {
    /// Each lane of the result comes from the same lane of each operand; a scalar operand serves every lane.
    Lanewise(Rule),
    Pure(Pure),
    General(General),
    /// The work-items of a wave that reach it together run it in lane order.
    Atomic(General),
    Convergent(Convergent),
    /// The wave waits for the rest of its workgroup.
    Barrier,
    NamedBarrier(ToBarrier),
    Steer(Steering),
    /// The work-items of a wave that reach it together run it as one.
    InlineAsm(Box<inline_asm::InlineAsm>),
}

/// An operation on which lanes of a wave run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Steering {
    /// Ends the work-item unless its operand holds.
    Kill,
    /// Makes it a helper instead, if the shader has any.
    Demote,
    EndWave,
    /// Gives the first operand, and the second in the lanes that are off.
    SetInactive,
}

impl Operation {
    /// A function of whole operands, which pushes the leaves of its result.
    pub fn pure(compute: impl Fn(&[&[Lane]], &mut Vec<Lane>) + 'static) -> Self {
        Self::Pure(Box::new(compute))
    }

    /// An operation that can touch memory, ask where it runs, or be undefined.
    pub fn general(run: impl Fn(&mut Context) -> Result<(), Stop> + 'static) -> Self {
        Self::General(Box::new(run))
    }

    /// An operation that sees the operands of all the lanes that run it together. It is asked for each one's result.
    pub fn convergent(run: impl Fn(&Wave, u32) -> Result<Vec<Lane>, Stop> + 'static) -> Self {
        Self::Convergent(Box::new(run))
    }

    /// An operation with no effect and no result.
    pub fn nothing() -> Self {
        Self::pure(|_, _| {})
    }

    /// Makes a general operation's memory accesses atomic.
    pub fn atomic_if(self, atomic: bool) -> Self {
        match self {
            Self::General(run) if atomic => Self::Atomic(run),
            other => other,
        }
    }
}

impl Semantics {
    /// Prepares any instruction but control flow and calls; `None` if it has no model.
    pub fn of(op: &Op, site: &Site) -> Option<Self> {
        Some(match op {
            Op::Binary { op, .. } if op.is_float() => float::binary(*op, site).into(),
            Op::Binary { op, .. } => integer::operation(*op, site),
            Op::FNeg(_) => float::negate(site).into(),
            Op::Freeze(_) => freeze(),
            Op::Cast { op, .. } => cast::operation(*op, site),
            Op::ICmp { predicate, .. } => integer::compare(*predicate, site).into(),
            Op::FCmp { predicate, .. } => float::compare(*predicate, site).into(),
            Op::Select { .. } => vector::select(site).into(),
            Op::ExtractElement { .. } => Self::whole(vector::ExtractElement),
            Op::InsertElement { .. } => Self::whole(vector::InsertElement),
            Op::ShuffleVector { mask, .. } => Self::whole(vector::Shuffle(mask.clone())),
            Op::ExtractValue { indices, .. } => Self::whole(vector::ExtractValue(vector::member(indices, site))),
            Op::InsertValue { indices, .. } => Self::whole(vector::InsertValue(vector::member(indices, site))),
            Op::Alloca { allocated, align, .. } => memory::alloca(allocated, *align, site),
            Op::Load { align, .. } => memory::load(*align, site).atomic_if(site.flags.contains(Flags::ATOMIC)),
            Op::Store { align, .. } => memory::store(*align, site).atomic_if(site.flags.contains(Flags::ATOMIC)),
            Op::GetElementPtr { source, .. } => memory::element_pointer(source, site)?.into(),
            Op::AtomicRmw { op, align, .. } => atomic::modify(*op, *align, site),
            Op::CmpXchg { align, .. } => atomic::compare_exchange(*align, site),
            Op::VaArg(_) => variadic::next(site)?,
            Op::Fence => marked::fence(site),
            _ => return None,
        })
    }
}

fn freeze() -> Semantics {
    Semantics::general(
        |cx| {
            cx.operand(0).iter().for_each(|lane| cx.push_frozen(lane));
            Ok(())
        },
        |reader| {
            // Of the values that poison may freeze to, compiled code is likeliest to have the one that it computed.
            reader.operands[0].iter().for_each(|lane| reader.push(lane.bits.clone()));
            Ok(())
        },
    )
}

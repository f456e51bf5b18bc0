//! Plain loads and stores. What is out of range loads as zero, and is not stored.

use lanestep_ir::Type;
use lanestep_target::Scalar;

use super::operands::Operands;
use crate::ops::{Operation, Site, scalar_of};
use crate::run::Context;
use crate::{AccessKind, Lane, Limits, Stop};

/// The most bytes that one instruction moves.
const MOST_BYTES: u64 = 64;

/// The scalar or vector that moves.
#[derive(Clone, Copy)]
pub(super) struct Data {
    pub scalar: Scalar,
    pub lanes: u64,
    /// A load's result also says whether the page was missing, which here it never is.
    pub has_status: bool,
}

impl Data {
    pub fn of(ty: &Type, site: &Site) -> Option<Self> {
        let has_status = matches!(ty, Type::Struct(_)) && ty.member_count() == 2 && ty.member(1)? == &Type::Int(32);
        let ty = if has_status { ty.member(0)? } else { ty };
        let data = Self { scalar: scalar_of(ty, site.layout), lanes: ty.lanes().into(), has_status };
        let is_simple = matches!(ty.scalar(), Type::Int(_) | Type::Float(_) | Type::Ptr(_));
        (is_simple && data.scalar.bits().is_multiple_of(8) && data.size() <= MOST_BYTES).then_some(data)
    }

    fn lane_size(self) -> u64 {
        (self.scalar.bits() / 8).into()
    }

    fn size(self) -> u64 {
        self.lanes * self.lane_size()
    }

    /// How many bytes of each lane lie within the first `room`.
    fn parts(self, room: u64) -> impl Iterator<Item = (u64, u32)> {
        let starts = (0..self.lanes).map(move |lane| lane * self.lane_size());
        starts.map(move |start| (start, room.saturating_sub(start).min(self.lane_size()) as u32))
    }

    fn is_whole(self) -> bool {
        self.lanes == 1 && self.size() <= 4
    }

    pub fn push_status(self, cx: &mut Context) {
        cx.result.extend(self.has_status.then(|| Lane::int(32, 0)));
    }
}

pub(super) fn load(operands: Operands, is_atomic: bool, site: &Site) -> Option<Operation> {
    let data = Data::of(site.result, site)?;
    let (marking, width) = (operands.marking(is_atomic, data.is_whole()), data.scalar.bits());
    // Three halves are loaded as four. Scalar memory would round a misaligned address down.
    let size = if data.size() > 2 { data.size().next_multiple_of(4) } else { data.size() };
    let align = if operands.is_scalar() || is_atomic { size.min(4) } else { 1 };
    let operation = Operation::general(move |cx| {
        let access = operands.find(cx, size)?;
        if operands.is_scalar() {
            // Loads from the constant buffer may be widened, merged and hoisted.
            let whole = cx.buffers()?.locate_scalar(access.descriptor.to_u128(), 0);
            cx.allow_loads(whole.address, whole.room);
        }
        match access.place(cx, align)? {
            None => (0..data.lanes).for_each(|_| cx.push(Lane::int(width, 0))),
            Some((place, room)) => operands.perform(cx, (place, room), marking.as_ref(), |cx| {
                let place = place.invariant_if(operands.is_scalar());
                for (start, bytes) in data.parts(room) {
                    let lane = match 8 * bytes {
                        0 => Lane::int(width, 0),
                        bits if bits == width => cx.read(place.plus(start), data.scalar, Limits::NONE)?,
                        bits => {
                            cx.read(place.plus(start), Scalar::Int(bits), Limits::NONE)?.move_bits(|it| it.zext(width))
                        }
                    };
                    cx.push(lane);
                }
                Ok(AccessKind::Load)
            })?,
        }
        data.push_status(cx);
        Ok(())
    });
    Some(operation.atomic_if(is_atomic))
}

pub(super) fn store(operands: Operands, site: &Site) -> Option<Operation> {
    let data = Data::of(site.ty(0), site).filter(|data| !data.has_status && *site.result == Type::Void)?;
    let marking = operands.marking(false, data.is_whole());
    Some(Operation::general(move |cx| {
        let Some((place, room)) = operands.find(cx, data.size())?.place(cx, 1)? else { return Ok(()) };
        operands.perform(cx, (place, room), marking.as_ref(), |cx| {
            for ((start, bytes), lane) in data.parts(room).zip(cx.operand(0)).filter(|((_, bytes), _)| *bytes > 0) {
                cx.write(place.plus(start).holding(data.scalar), &lane.field(0, 8 * bytes))?;
            }
            Ok::<_, Stop>(AccessKind::Store)
        })
    }))
}

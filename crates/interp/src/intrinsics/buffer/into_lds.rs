//! Loads straight into LDS.
//!
//! The place in LDS is the wave's. From there each lane has a slot of 4 bytes, or of 16 for more than a word. The
//! constant offset counts on both sides.

use lanestep_ir::Type;
use lanestep_target::Scalar;

use super::operands::Operands;
use crate::ops::memory::offset_pointer;
use crate::ops::{Operation, Site};
use crate::run::{Context, Place};
use crate::{AccessKind, Lane, Limits, Stop};

const LDS: u32 = 3;

#[derive(Clone, Copy)]
struct Fill {
    size: u64,
    offset: u64,
}

impl Fill {
    /// In every form the place and the size come second and third, and the offset last but one.
    fn of(site: &Site) -> Option<Self> {
        let size = site.literal(2).filter(|size| matches!(size, 1 | 2 | 4 | 12 | 16))?;
        let offset = site.operands.get(site.operands.len().checked_sub(2)?)?.as_i64()? as u64;
        (*site.ty(1) == Type::Ptr(LDS) && *site.result == Type::Void).then_some(Self { size, offset })
    }

    /// A byte or a short fills a word. What is beyond the `source`'s bytes fills it with zero.
    fn run(self, cx: &mut Context, source: Option<(Place, u64)>) -> Result<(), Stop> {
        let slot = u64::from(cx.lane()) * if self.size > 4 { 16 } else { 4 };
        let slot = offset_pointer(cx.uniform(1)?, self.offset.wrapping_add(slot));
        let to = cx.locate(&slot, LDS, self.size.max(4), 4)?;
        for start in (0..self.size).step_by(4) {
            let word = match source.filter(|(_, room)| start < *room) {
                Some((from, _)) => cx.read(from.plus(start), Scalar::Int(8 * self.size.min(4) as u32), Limits::NONE)?,
                None => Lane::int(32, 0),
            };
            cx.write(to.plus(start), &if word.width() == 32 { word } else { word.move_bits(|bits| bits.zext(32)) })?;
        }
        Ok(())
    }
}

pub(super) fn from_buffer(operands: Operands, site: &Site) -> Option<Operation> {
    let fill = Fill::of(site)?;
    Some(Operation::general(move |cx| match operands.find(cx, fill.size)?.place(cx, 1)? {
        Some(source) => operands.perform(cx, source, None, |cx| fill.run(cx, Some(source)).map(|()| AccessKind::Load)),
        None => fill.run(cx, None),
    }))
}

pub(super) fn from_pointer(site: &Site) -> Option<Operation> {
    site.has_form("-:ppiii")?;
    let (fill, space) = (Fill::of(site)?, site.space(0));
    let policy = site.literal(4)? as u32 & !crate::run::VOLATILE;
    Some(Operation::general(move |cx| {
        let place = cx.locate(&offset_pointer(cx.scalar(0), fill.offset), space, fill.size, 1)?;
        cx.note_policy(place, AccessKind::Load, policy)?;
        fill.run(cx, Some((place, fill.size)))
    }))
}

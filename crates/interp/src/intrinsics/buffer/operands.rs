//! Which operands of a buffer intrinsic say where it goes, and where that is in a run.

use std::sync::Arc;

use lanestep_bits::amdgpu::Element;
use lanestep_ir::Type;
use lanestep_target::intrinsic::{Arrangement, BufferAccess, Reached};
use lanestep_target::{Atomicity, MemoryOrder};

use crate::ops::Site;
use crate::run::{Context, Place, VOLATILE};
use crate::{AccessKind, Lane, Marking, Stop};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Raw,
    Struct,
    /// It has an index unless that is the constant 0, and the compiler parts its one offset as it likes.
    Legacy,
    /// Scalar memory or, if the offset differs between work-items, a raw access.
    Scalar,
}

/// Each operand by its place in the call.
pub(super) struct Operands {
    family: Family,
    descriptor: usize,
    index: Option<usize>,
    /// They are added up.
    offsets: Vec<usize>,
    scalar_offset: Option<usize>,
    format: Option<u32>,
    policy: u32,
}

/// One work-item's access.
pub(super) struct Access {
    pub descriptor: Lane,
    pub reached: Reached,
}

impl Operands {
    /// For a call whose first `data` operands are what it stores.
    pub fn new(family: Family, is_typed: bool, data: usize, site: &Site) -> Option<Self> {
        let literal = |at: usize| site.literal(at).map(|value| value as u32);
        let (descriptor, count) = (data, site.operands.len());
        let index = (family != Family::Raw).then_some(descriptor + 1);
        let offset = index.unwrap_or(descriptor) + 1;
        let scalar_offset = Some(offset + 1);
        let own = Self { family, descriptor, index, offsets: vec![offset], scalar_offset, format: None, policy: 0 };
        let index = index.filter(|&index| site.literal(index) != Some(0));
        match (family, is_typed, count.checked_sub(offset + 1)?) {
            // An atomic has only `slc`.
            (Family::Legacy, false, 1) => Self { index, scalar_offset: None, ..own },
            (Family::Legacy, false, 2) => Self { index, scalar_offset: None, policy: literal(offset + 1)? & 1, ..own },
            (Family::Legacy, true, 6) => {
                let format = Some(literal(offset + 3)? | literal(offset + 4)? << 4);
                Self { index, offsets: vec![offset, offset + 2], format, policy: literal(offset + 5)? & 1, ..own }
            }
            (Family::Legacy, ..) => return None,
            (_, false, 2) => Self { policy: literal(count - 1)?, ..own },
            (_, true, 3) => Self { format: Some(literal(count - 2)?), policy: literal(count - 1)?, ..own },
            _ => return None,
        }
        .checked(site)
    }

    pub fn scalar(site: &Site) -> Option<Self> {
        site.has_form("?:?ii")?;
        let (index, scalar_offset, format) = (None, None, None);
        Self { family: Family::Scalar, descriptor: 0, index, offsets: vec![1], scalar_offset, format, policy: 0 }
            .checked(site)
    }

    /// After the descriptor come the place in LDS and the size. The last offset is a constant.
    pub fn into_lds(family: Family, site: &Site) -> Option<Self> {
        let index = (family == Family::Struct).then_some(3);
        let offset = index.unwrap_or(2) + 1;
        let policy = site.literal(offset + 3).filter(|_| site.operands.len() == offset + 4)? as u32;
        let (offsets, scalar_offset) = (vec![offset, offset + 2], Some(offset + 1));
        Self { family, descriptor: 0, index, offsets, scalar_offset, format: None, policy: policy & !VOLATILE }
            .checked(site)
    }

    fn checked(self, site: &Site) -> Option<Self> {
        let descriptor = site.ty(self.descriptor);
        let is_descriptor =
            *descriptor == Type::Ptr(8) || *descriptor.scalar() == Type::Int(32) && descriptor.lanes() == 4;
        let mut numbers = self.offsets.iter().chain(&self.index).chain(&self.scalar_offset);
        (is_descriptor && numbers.all(|&at| *site.ty(at) == Type::Int(32))).then_some(self)
    }

    pub fn is_scalar(&self) -> bool {
        self.family == Family::Scalar
    }

    /// `None` for a plain access. An atomic one orders nothing.
    pub fn marking(&self, is_atomic: bool, is_whole: bool) -> Option<Arc<Marking>> {
        let is_volatile = self.policy & VOLATILE != 0;
        let atomicity = is_atomic.then(|| Atomicity::new(MemoryOrder::Monotonic, "wavefront"));
        (is_volatile || is_atomic).then(|| {
            Arc::new(Marking { is_volatile, atomicity, is_weak: false, is_unconditional_update: false, is_whole })
        })
    }

    pub fn descriptor(&self, cx: &Context) -> Result<Lane, Stop> {
        let descriptor = Lane::concatenate(cx.operand(self.descriptor).iter());
        if descriptor.is_exact() { Ok(descriptor) } else { Err(Stop::undefined("an undefined buffer descriptor")) }
    }

    pub fn element(&self, cx: &Context) -> Result<Element, Stop> {
        let element = cx.buffers()?.element(self.descriptor(cx)?.to_u128(), self.format);
        element.ok_or(Stop::undefined("a buffer format that this GPU does not have"))
    }

    /// Its room is how many of `size` bytes move. Each word is in range or out as a whole.
    pub fn find(&self, cx: &mut Context, size: u64) -> Result<Access, Stop> {
        const SWIZZLED: u32 = 1 << 3;
        const SWIZZLED_SINCE_GFX12: u32 = 1 << 6;
        let (buffers, descriptor, lane) = (cx.buffers()?, self.descriptor(cx)?, cx.lane());
        let swizzled = if buffers.generation() < 12 { SWIZZLED } else { SWIZZLED_SINCE_GFX12 };
        match buffers.arrangement(descriptor.to_u128()) {
            Arrangement::Invalid => return Err(Stop::undefined("a descriptor that is no buffer's")),
            // Unless the call says so, the compiler may merge it with its neighbours.
            Arrangement::Swizzled if self.policy & swizzled == 0 || size > 4 => {
                return Err(Stop::ambiguous("an access across the elements of a swizzled buffer"));
            }
            _ => {}
        }
        let number = |at: &usize| cx.known(*at).map(|bits| bits.to_u64() as u32);
        let access = BufferAccess {
            descriptor: descriptor.to_u128(),
            lane,
            index: self.index.as_ref().map(number).transpose()?,
            offset: self.offsets.iter().try_fold(0, |sum: u32, at| number(at).map(|part| sum.wrapping_add(part)))?,
            scalar_offset: self.scalar_offset.as_ref().map_or(Ok(0), number)?,
        };
        cx.note_offsets(access.offset, size)?;
        let cut = |Reached { address, room }| Reached { address, room: if room >= size { size } else { room & !3 } };
        let reached = cut(buffers.locate(access));
        let other = match self.family {
            Family::Scalar => buffers.locate_scalar(access.descriptor, access.offset),
            Family::Legacy if self.scalar_offset.is_none() => {
                buffers.locate(BufferAccess { offset: 0, scalar_offset: access.offset, ..access })
            }
            _ => reached,
        };
        if cut(other).room != reached.room || reached.room > 0 && other.address != reached.address {
            return Err(Stop::ambiguous("a range check that depends on the instruction chosen"));
        }
        Ok(Access { descriptor, reached })
    }

    /// Makes an access to the bytes that are in range, as an event if it has a `marking`.
    pub fn perform(
        &self,
        cx: &mut Context,
        (place, size): (Place, u64),
        marking: Option<&Arc<Marking>>,
        access: impl FnOnce(&mut Context) -> Result<AccessKind, Stop>,
    ) -> Result<(), Stop> {
        let noted = |cx: &mut Context| {
            let kind = access(cx)?;
            cx.note_policy(place, kind, self.policy).map(|()| kind)
        };
        match marking {
            Some(marking) => cx.run_marked((place, size), marking, false, noted),
            None => noted(cx).map(|_| ()),
        }
    }
}

impl Access {
    /// The bytes that are in range; `None` if there are none.
    pub fn place(&self, cx: &mut Context, align: u64) -> Result<Option<(Place, u64)>, Stop> {
        let Reached { address, room } = self.reached;
        (room > 0).then(|| Ok((cx.locate_in_buffer(&self.descriptor, address, room, align)?, room))).transpose()
    }
}

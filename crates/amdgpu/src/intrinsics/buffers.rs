//! Lends the interpreter the executor's reading of buffer descriptors.

use lanestep_bits::amdgpu::Element;
use lanestep_target::intrinsic::{Arrangement, BufferAccess, BufferShape, Buffers, Reached};

use crate::gpu::Gpu;
use crate::memory::descriptor::{self, Buffer};
use crate::memory_model::Caching;

impl Buffers for Gpu {
    fn generation(&self) -> u32 {
        Gpu::generation(*self)
    }

    fn describe(&self, shape: BufferShape) -> u128 {
        descriptor::describe(*self, shape)
    }

    fn make(&self, base: u64, stride: u16, records: u64, flags: u32) -> u128 {
        descriptor::make(base, stride, records, flags)
    }

    fn arrangement(&self, descriptor: u128) -> Arrangement {
        Buffer::of(*self, descriptor, 0).arrangement()
    }

    fn locate(&self, access: BufferAccess) -> Reached {
        let buffer = Buffer::of(*self, access.descriptor, access.scalar_offset);
        buffer.locate(access.lane.into(), access.index.map(Into::into), access.offset.into()).reached()
    }

    fn locate_scalar(&self, descriptor: u128, offset: u32) -> Reached {
        Buffer::of(*self, descriptor, 0).locate_scalar(offset.into()).reached()
    }

    fn element(&self, descriptor: u128, stated: Option<u32>) -> Option<Element> {
        Buffer::of(*self, descriptor, 0).element(stated)
    }

    fn coherence(&self, policy: u32, is_atomic: bool) -> u8 {
        Caching::of_text(&format!(" {}", crate::memory_model::modifiers(policy, is_atomic, *self)), *self).level
    }
}

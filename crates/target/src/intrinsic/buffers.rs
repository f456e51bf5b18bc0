//! How the interpreter reaches memory through a buffer descriptor, without knowing where its fields are.

use lanestep_bits::amdgpu::Element;

/// One work-item's access, in the parts that an instruction has.
#[derive(Clone, Copy, Debug, Default)]
pub struct BufferAccess {
    pub descriptor: u128,
    pub lane: u32,
    pub index: Option<u32>,
    pub offset: u32,
    pub scalar_offset: u32,
}

/// Where an access leads in global memory.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub address: u64,
    /// How many bytes from there are in range.
    pub room: u64,
}

/// How a descriptor lays out its buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// Bytes, with no stride.
    Raw,
    Records,
    /// Records whose elements are interleaved.
    Swizzled,
    /// It is no buffer's descriptor.
    Invalid,
}

/// A buffer to make a valid descriptor for.
#[derive(Clone, Copy, Debug, Default)]
pub struct BufferShape {
    pub base: u64,
    pub stride: u32,
    pub records: u32,
    /// Picks the format of its elements and, if it has a stride, its kind of range check. 0 gives four floats, and a
    /// range in bytes.
    pub variety: u32,
}

/// The buffer descriptors of one GPU.
pub trait Buffers {
    /// The major version, which also decides how an image's operands are packed.
    fn generation(&self) -> u32;

    fn describe(&self, shape: BufferShape) -> u128;

    /// What `llvm.amdgcn.make.buffer.rsrc` gives.
    fn make(&self, base: u64, stride: u16, records: u64, flags: u32) -> u128;

    fn arrangement(&self, descriptor: u128) -> Arrangement;

    fn locate(&self, access: BufferAccess) -> Reached;

    /// The same for scalar memory.
    fn locate_scalar(&self, descriptor: u128, offset: u32) -> Reached;

    /// The format that a typed access states, or else the descriptor's. `None` if there is no such format.
    fn element(&self, descriptor: u128, stated: Option<u32>) -> Option<Element>;

    /// How many caches the cache policy operand of an intrinsic takes an access past.
    fn coherence(&self, policy: u32, is_atomic: bool) -> u8;
}

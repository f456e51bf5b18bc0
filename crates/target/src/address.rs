//! The one address space that the IR and the asm share.
//!
//! Stored start states hold these addresses, so the map never changes.

use std::fmt;

/// Global addresses below this fault.
pub const NULL_GUARD: u64 = 0x1000;
/// Where a register's low half has a name of its own, a program with IR has its code, data and stack this much higher
/// than the map says, as a loader would put them. Asm that keeps only 32 bits of such an address then goes astray.
pub const HIGH_BASE: u64 = 0x0000_5500_0000_0000;
/// The return address of the function under test: jumping here ends the run.
pub const RETURN_TO_CALLER: u64 = 0x8000;
/// The same where addresses have 64 bits, so that asm which keeps only 32 of them does not get back.
pub const WIDE_RETURN_TO_CALLER: u64 = HIGH_BASE + 0x8400;
/// The routine that the descriptor of a thread-local global names, on Apple's systems.
pub const THREAD_VARIABLE_GETTER: u64 = 0x8800;
/// The asm's instructions and literal pools.
pub const CODE: u64 = 0x0001_0000;
/// The asm's own data sections.
pub const ASM_DATA: u64 = 0x0400_0000;
/// The global offset table.
pub const GOT: u64 = 0x0600_0000;
/// What the thread pointer holds.
pub const THREAD_POINTER: u64 = 0x0700_0000;
/// The addresses of the module's functions, [`FUNCTION_STRIDE`] apart in module order.
pub const FUNCTIONS: u64 = 0x0800_0000;
/// The distance between two functions' addresses.
pub const FUNCTION_STRIDE: u64 = 16;
/// What stands for a `blockaddress` in the IR. The asm has its own.
pub const BLOCKS: u64 = 0x0c00_0000;
/// The thread pointer where an instruction reaches only 16 MB from it.
pub const NEAR_THREAD_POINTER: u64 = GLOBALS - 0x1_0000;
/// The module's global variables.
pub const GLOBALS: u64 = 0x1000_0000;
/// The asm's data, where it reaches one global from the address of another, so that the IR's must lie as its own do.
pub const SHARED_DATA: u64 = 0x1800_0000;
/// The same, where some of it is thread-local and has to be within reach of [`NEAR_THREAD_POINTER`].
pub const NEAR_SHARED_DATA: u64 = GLOBALS + 0xc0_0000;
/// What 32-bit pointer arguments point at.
pub const BUFFERS: u64 = 0x2000_0000;
/// The end of [`BUFFERS`].
pub const BUFFERS_END: u64 = 0x6000_0000;
/// What 64-bit pointer arguments point at.
pub const WIDE_BUFFERS: u64 = 0x0000_7a00_0000_0000;
/// The lowest address of the ARM stack. The interpreter's allocas live in the same range.
pub const STACK_BOTTOM: u64 = 0x7000_0000;
/// The end of the ARM stack, incoming stack arguments included.
pub const STACK_TOP: u64 = 0x7800_0000;
/// The unnamed arguments of a variadic AMDGPU function under test.
pub const UNNAMED_ARGUMENTS: u64 = 0x0000_79ff_0000_0000;
/// An AMDGPU kernel's dispatch packet.
pub const DISPATCH_PACKET: u64 = 0x0000_7b00_0000_1000;
/// An AMDGPU kernel's queue descriptor.
pub const QUEUE: u64 = 0x0000_7b00_0000_2000;
/// An AMDGPU kernel's arguments, with the implicit ones after them.
pub const KERNEL_ARGUMENTS: u64 = 0x0000_7b00_0001_0000;
/// The high half of a flat pointer into LDS.
pub const SHARED_APERTURE: u32 = 0x0001_0000;
/// The high half of a flat pointer into scratch.
pub const PRIVATE_APERTURE: u32 = 0x0002_0000;
/// LDS pointer arguments point at or above this offset; LDS globals start at 0.
pub const LOCAL_BUFFERS: u64 = 0x4000;
/// Scratch pointer arguments point at or above this offset, and below [`PRIVATE_FRAME`].
pub const PRIVATE_BUFFERS: u64 = 0x100;
/// A callable AMDGPU function's incoming stack pointer, in bytes a lane. Scratch from here up is its frame.
/// All scratch is a kernel's or shader's frame.
pub const PRIVATE_FRAME: u64 = 0x4000;

/// An address as the map has it, whether or not it lies above [`HIGH_BASE`].
pub const fn in_map(address: u64) -> u64 {
    if address >> 32 == HIGH_BASE >> 32 { address - HIGH_BASE } else { address }
}

/// Which memory an address is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Space {
    /// All of ARM's memory, and AMDGPU's global and constant memory.
    Global,
    /// The LDS of one workgroup, by its index in the grid.
    Local(u32),
    /// The scratch of one work-item, by its index in the grid, unswizzled.
    Private(u32),
    /// AMDGPU's GDS.
    Region,
    /// No program can address this. It lists, in the order in which the IR needs them, the values that come from
    /// outside during a run: in 0 those that devices and other threads store, and in `n` those of the nth call.
    Supplied(u32),
}

/// A byte of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Address {
    pub space: Space,
    pub offset: u64,
}

impl Address {
    pub const fn new(space: Space, offset: u64) -> Self {
        Self { space, offset }
    }

    pub const fn global(offset: u64) -> Self {
        Self::new(Space::Global, offset)
    }

    /// Where an AMDGPU flat pointer leads for one work-item of one workgroup.
    pub const fn flat(pointer: u64, group: u32, item: u32) -> Self {
        match (pointer >> 32) as u32 {
            SHARED_APERTURE => Self::new(Space::Local(group), pointer & 0xffff_ffff),
            PRIVATE_APERTURE => Self::new(Space::Private(item), pointer & 0xffff_ffff),
            _ => Self::global(pointer),
        }
    }

    #[must_use]
    pub const fn plus(self, bytes: u64) -> Self {
        Self::new(self.space, self.offset.wrapping_add(bytes))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.space {
            Space::Global => write!(f, "{:#x}", self.offset),
            Space::Local(group) => write!(f, "lds{group}:{:#x}", self.offset),
            Space::Private(item) => write!(f, "scratch{item}:{:#x}", self.offset),
            Space::Supplied(source) => write!(f, "supplied{source}:{:#x}", self.offset),
            Space::Region => write!(f, "gds:{:#x}", self.offset),
        }
    }
}

impl std::str::FromStr for Address {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (space, offset) = if let Some((group, offset)) = text.strip_prefix("lds").and_then(|t| t.split_once(':')) {
            (Space::Local(group.parse()?), offset)
        } else if let Some((item, offset)) = text.strip_prefix("scratch").and_then(|t| t.split_once(':')) {
            (Space::Private(item.parse()?), offset)
        } else if let Some((source, offset)) = text.strip_prefix("supplied").and_then(|t| t.split_once(':')) {
            (Space::Supplied(source.parse()?), offset)
        } else if let Some(offset) = text.strip_prefix("gds:") {
            (Space::Region, offset)
        } else {
            (Space::Global, text)
        };
        Ok(Self::new(space, u64::from_str_radix(offset.trim_start_matches("0x"), 16)?))
    }
}

//! Picks the arguments and the memory of one input: numbers, and pointers to buffers of their own.

use lanestep_bits::{Bits, Rng};
use lanestep_interp::Limits;
use lanestep_target::{Address, Scalar, Space, address};

use super::descriptors::{DESCRIPTOR, Descriptors, GLOBAL, is_descriptor};
use super::placement::{BUFFER_SPACING, plain_buffer};
use super::{numbers::Numbers, values::from_integer};
use crate::case::Runnable;

/// No access needs more alignment than this.
const MOST_RAGGED: u64 = 64;
/// Readable scalar arguments in turn. The first is the largest, so that dividing and subtracting look natural.
pub(super) const READABLE_SCALARS: [i64; 8] = [13, 5, 3, 7, 2, 6, 4, 9];

/// What earlier tries at the same input have shown about each buffer, by the order in which they are picked.
#[derive(Clone, Default)]
pub(crate) struct BufferPlan {
    /// Added to a buffer's address so that the accesses through it align.
    pub shifts: Vec<u64>,
    /// The distance between the pointers of two work-items; `None` for the widest that the address space has room for.
    pub item_stride: Option<u64>,
    /// Whether each buffer is only as aligned as it must be, and if so the seed of their offsets.
    pub ragged: Option<u64>,
    /// Low bits that integers leave clear, once they have turned out to be addresses or offsets.
    pub cleared_bits: u32,
    /// The pointers that do not lead to a buffer of their own, each with its value.
    pub placed: Vec<(usize, u64)>,
    /// Whether some of the pointers that are loaded, or that callees return, are null.
    pub has_null_links: bool,
    /// Whether globals have been stored to since they were initialised.
    pub changes_globals: bool,
    pub descriptors: Option<Descriptors>,
}

impl BufferPlan {
    pub fn of(runnable: &Runnable) -> Self {
        Self { descriptors: runnable.ir.as_ref().ok().and_then(Descriptors::of), ..Self::default() }
    }
}

/// What one pointer of an input leads to.
#[derive(Clone, Copy)]
pub(crate) struct Buffer {
    pub address: Address,
    pub pointer_bits: u32,
    pub may_be_null: bool,
    pub may_overlap: bool,
    /// What the pointer is promised to be a multiple of.
    pub align: u64,
}

/// What is promised about an argument.
#[derive(Clone, Copy)]
pub(crate) struct Promised<'a> {
    pub limits: &'a Limits,
    /// Nothing else leads to what it points at.
    pub is_exclusive: bool,
    /// The calling convention itself accesses what it points at, with this alignment.
    pub accessed_with: Option<u64>,
}

pub(crate) struct Picker<'a> {
    /// `None` picks readable values.
    numbers: Option<Numbers<'a>>,
    plan: &'a BufferPlan,
    pub buffers: Vec<Buffer>,
    skipped: usize,
    /// Readable values handed out so far: scalars, and vector lanes or memory elements.
    scalars: usize,
    elements: i64,
    last_read: Option<Address>,
}

impl<'a> Picker<'a> {
    pub fn new(numbers: Option<Numbers<'a>>, plan: &'a BufferPlan) -> Self {
        Self { numbers, plan, buffers: Vec::new(), skipped: 0, scalars: 0, elements: 0, last_read: None }
    }

    /// Keeps new buffers clear of this many that were picked before.
    pub fn skip_buffers(&mut self, count: usize) {
        self.skipped = count;
    }

    pub fn changes_globals(&self) -> bool {
        self.plan.changes_globals
    }

    /// An argument's leaves for each of `items` work-items.
    pub fn argument(&mut self, leaves: &[Scalar], promised: Promised, items: u32) -> Vec<Vec<Bits>> {
        let mut values: Vec<_> = (0..items).map(|_| Vec::with_capacity(leaves.len())).collect();
        self.start_readable_run();
        for &leaf in leaves {
            if let Some(descriptors) = self.descriptors(leaf, promised, items) {
                values.iter_mut().zip(descriptors).for_each(|(value, descriptor)| value.push(descriptor));
                continue;
            }
            let (base, slope) = match leaf {
                Scalar::Pointer { address_space, bits } => self.pointer(address_space, bits, promised),
                _ if leaves.len() > 1 => (self.next_element(), 1),
                _ => self.next_scalar(),
            };
            for (value, item) in values.iter_mut().zip(0..) {
                value.push(self.leaf(leaf, promised.limits, base + slope * item));
            }
        }
        values
    }

    /// The same for integers that are used as a buffer descriptor.
    pub fn untyped_descriptor(&mut self, leaves: &[Scalar], promised: Promised, items: u32) -> Vec<Vec<Bits>> {
        let width = leaves[0].bits();
        let parts = |whole: Vec<Bits>| (0..leaves.len() as u32).map(|at| whole[0].extract(at * width, width)).collect();
        self.argument(&[DESCRIPTOR], promised, items).into_iter().map(parts).collect()
    }

    /// For a leaf that holds a buffer descriptor: one for each work-item, each of a shape of its own.
    fn descriptors(&mut self, leaf: Scalar, promised: Promised, items: u32) -> Option<Vec<Bits>> {
        let descriptors = self.plan.descriptors.as_ref().filter(|_| is_descriptor(leaf))?;
        let Scalar::Pointer { address_space, bits } = leaf else { return None };
        let (base, slope) = self.pointer(GLOBAL, 64, Promised { accessed_with: Some(1), ..promised });
        let one = |item: i64| {
            let seed = self.numbers.as_mut().map(Numbers::seed);
            descriptors.pointer(address_space, bits, (base + slope * item) as u64, seed)
        };
        Some((0..items.into()).map(one).collect())
    }

    /// An element of memory.
    pub fn element(&mut self, address: Address, leaf: Scalar, limits: &Limits) -> Bits {
        let promised = Promised { limits, is_exclusive: false, accessed_with: None };
        if let Some(mut descriptors) = self.descriptors(leaf, promised, 1) {
            return descriptors.remove(0);
        }
        let is_near = |last: Address| last.space == address.space && last.offset.abs_diff(address.offset) < 4096;
        if !self.last_read.replace(address).is_some_and(is_near) && self.elements < 50 {
            self.start_readable_run();
        }
        let readable = match leaf {
            Scalar::Pointer { address_space, bits } => {
                let (pointer, may_end) = (self.pointer(address_space, bits, promised).0, self.plan.has_null_links);
                let is_null = self.numbers.as_mut().is_some_and(|numbers| may_end && numbers.one_in(3));
                if is_null && may_be_null(limits) && !matches!(address_space, 2 | 3 | 5) { 0 } else { pointer }
            }
            _ => self.next_element(),
        };
        self.leaf(leaf, limits, readable)
    }

    fn leaf(&mut self, leaf: Scalar, limits: &Limits, readable: i64) -> Bits {
        let mut pick = || match (&mut self.numbers, leaf) {
            (None, _) | (_, Scalar::Pointer { .. }) => from_integer(readable, leaf),
            (Some(numbers), Scalar::Int(8..)) if self.plan.cleared_bits > 0 => {
                numbers.pick(leaf).lshr(self.plan.cleared_bits).shl(self.plan.cleared_bits)
            }
            (Some(numbers), _) => numbers.pick(leaf),
        };
        let mut value = pick();
        for _ in 0..8 {
            if limits.admit(leaf, &value) {
                break;
            }
            value = match limits.ranges.first().filter(|range| range.start.width() == value.width()) {
                Some(range) => range.start.add(&value.urem(&range.end.sub(&range.start)).unwrap_or(value)),
                None => pick(),
            };
        }
        value
    }

    /// Each vector or buffer counts on from a new multiple of ten, so that a value tells where it came from.
    fn start_readable_run(&mut self) {
        self.elements = (self.elements + 9) / 10 * 10;
    }

    /// Counts up, and wraps through zero now and then so that a loop over a string ends.
    fn next_element(&mut self) -> i64 {
        self.elements += 1;
        self.elements % 128
    }

    fn next_scalar(&mut self) -> (i64, i64) {
        self.scalars += 1;
        (READABLE_SCALARS[(self.scalars - 1) % READABLE_SCALARS.len()], if self.scalars == 1 { 3 } else { 1 })
    }

    /// A new buffer's address, and the distance between work-items' pointers into it.
    fn pointer(&mut self, address_space: u32, bits: u32, promised: Promised) -> (i64, i64) {
        let number = self.buffers.len();
        let index = (self.skipped + number) as u64;
        // Readable pointers fit in 32 bits, so that the same input runs on every target.
        let is_wide = bits > 32 && self.numbers.is_some();
        let (space, base, stride) = match address_space {
            2 | 3 if bits == 32 => {
                let space = if address_space == 3 { Space::Local(0) } else { Space::Region };
                (space, address::LOCAL_BUFFERS + index % 5 * 0x2000 + index / 5 % 16 * 0x200, 128)
            }
            5 => (Space::Private(0), 0x800 + index % 6 * 0x600, 0),
            _ if is_wide => (
                Space::Global,
                address::WIDE_BUFFERS + (index % 12 + 1) * 0x10_8100_0000 + index / 12 * BUFFER_SPACING,
                4096,
            ),
            _ => (Space::Global, plain_buffer(index), 4096),
        };
        let align = promised.limits.align.max(promised.accessed_with).unwrap_or(1).max(1);
        let offset = self.plan.ragged.map_or(0, |seed| Rng::new(seed ^ (number as u64) << 32).below(MOST_RAGGED));
        let placed = self.plan.placed.iter().find(|(buffer, _)| *buffer == number).map(|(_, pointer)| *pointer);
        let buffer = Buffer {
            address: Address::new(space, placed.unwrap_or(base + offset)),
            pointer_bits: bits,
            may_be_null: may_be_null(promised.limits) && promised.accessed_with.is_none(),
            // What is constant for one pointer cannot change through another.
            may_overlap: !promised.is_exclusive && !matches!(address_space, 4 | 6),
            align,
        };
        if placed.is_some_and(|pointer| pointer == 0 || pointer == u64::MAX) {
            self.buffers.push(buffer);
            return (buffer.address.offset as i64, 0);
        }
        let pointer = (buffer.address.offset + self.plan.shifts.get(number).copied().unwrap_or(0)) / align * align;
        self.buffers.push(Buffer { address: Address::new(space, pointer), ..buffer });
        (pointer as i64, self.plan.item_stride.map_or(stride, |planned| planned.min(stride)) as i64)
    }
}

fn may_be_null(limits: &Limits) -> bool {
    !limits.nonnull && (limits.dereferenceable == 0 || limits.or_null)
}

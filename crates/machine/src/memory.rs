//! Sparse guest memory, in which every byte that nothing set is junk.

use std::{ops::Range, sync::Arc};

use lanestep_target::{Address, Space, address::NULL_GUARD};
use rustc_hash::FxHashMap;

use crate::{Diagnostic, junk};

const PAGE: usize = 64;

#[derive(Clone)]
struct Page {
    bytes: [u8; PAGE],
    /// One bit for each byte that is not junk.
    known: u64,
    /// One bit for each byte that the program stored to.
    written: u64,
}

type Pages = FxHashMap<Address, Page>;

/// What the clones of a memory share.
#[derive(Clone, Default)]
struct Frozen {
    pages: Pages,
    /// Whole pages of global memory that hold zeros and take no room.
    zeros: Vec<Range<u64>>,
    /// Global memory in which a byte that nothing set is no junk, but missing from a listing.
    unlisted: Vec<Range<u64>>,
    has_null: bool,
}

impl Frozen {
    #[inline]
    fn page(&self, key: Address) -> Option<&Page> {
        const ZEROS: Page = Page { bytes: [0; PAGE], known: u64::MAX, written: 0 };
        let is_zero = || self.zeros.iter().any(|zeros| key.space == Space::Global && zeros.contains(&key.offset));
        self.pages.get(&key).or_else(|| is_zero().then_some(&ZEROS))
    }
}

/// Why an access failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryError {
    Null(Address),
    Unlisted(Address),
    /// The program touched more than [`Memory::LIMIT`] bytes.
    Full,
}

impl MemoryError {
    pub fn at(self, line: u32) -> Diagnostic {
        match self {
            Self::Null(address) => {
                Diagnostic::fault(line, "access through a null pointer").with_detail(address.to_string())
            }
            Self::Unlisted(address) => Diagnostic::unsupported(line, "the listing is not whole").with_detail(format!(
                "it does not give the bytes at {address}, which this loads; `objdump -drst` shows data too"
            )),
            Self::Full => {
                Diagnostic::unsupported(line, format!("more than {} MB of memory written", Memory::LIMIT >> 20))
            }
        }
    }
}

/// Every address space of a run. Cloning copies only what changed since [`Memory::freeze`].
#[derive(Clone, Default)]
pub struct Memory {
    seed: u64,
    frozen: Arc<Frozen>,
    pages: Pages,
}

impl Memory {
    /// The most bytes that a run may write, counted in whole pages.
    pub const LIMIT: usize = 32 << 20;

    /// Makes the contents so far free to clone.
    pub fn freeze(&mut self) {
        Arc::make_mut(&mut self.frozen).pages.extend(self.pages.drain());
    }

    /// The stretches of global memory within `bounds` that had something set in them when it was frozen, in order.
    pub fn extents(&self, bounds: Range<u64>) -> Vec<Range<u64>> {
        let pages = self.frozen.pages.keys().filter(|key| key.space == Space::Global);
        let pages = pages.map(|key| key.offset..key.offset + PAGE as u64).chain(self.frozen.zeros.iter().cloned());
        let mut extents = Vec::from_iter(pages.filter(|page| bounds.contains(&page.start)));
        extents.sort_by_key(|page| page.start);
        extents.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            last.end = if touches { last.end.max(next.end) } else { last.end };
            touches
        });
        extents
    }

    /// Whether a byte shares a page of 4 kB with data that the asm has, or that its listing may have left out.
    pub fn is_near_data(&self, Address { space, offset }: Address) -> bool {
        let mut keys = (offset & !0xfff..=offset | 0xfff).step_by(PAGE).map(|offset| Address { space, offset });
        !self.frozen.unlisted.is_empty() || keys.any(|key| self.frozen.page(key).is_some())
    }

    /// The same contents among other junk.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// A load by the program.
    #[inline]
    pub fn load(&self, address: Address, bytes: &mut [u8]) -> Result<(), MemoryError> {
        if !self.frozen.unlisted.is_empty() {
            self.guard_unlisted(address, bytes.len() as u64)?;
        }
        // A launch may have to put a table there.
        self.guard_null(address).or_else(|null| if self.is_junk(address) { Err(null) } else { Ok(()) })?;
        self.peek(address, bytes);
        Ok(())
    }

    /// Lets the first addresses be accessed like any others.
    pub fn allow_null(&mut self) {
        Arc::make_mut(&mut self.frozen).has_null = true;
    }

    #[inline]
    fn guard_null(&self, address: Address) -> Result<(), MemoryError> {
        let is_null = address.space == Space::Global && address.offset < NULL_GUARD && !self.frozen.has_null;
        if is_null { Err(MemoryError::Null(address)) } else { Ok(()) }
    }

    #[cold]
    fn guard_unlisted(&self, address: Address, size: u64) -> Result<(), MemoryError> {
        let is_unlisted = |byte: &Address| {
            self.is_junk(*byte) && self.frozen.unlisted.iter().any(|range| range.contains(&byte.offset))
        };
        let missing = (0..size).map(|at| address.plus(at)).filter(|byte| byte.space == Space::Global).find(is_unlisted);
        missing.map_or(Ok(()), |byte| Err(MemoryError::Unlisted(byte)))
    }

    /// Makes it an error to load a byte in these ranges that nothing has set.
    pub fn set_unlisted(&mut self, ranges: Vec<Range<u64>>) {
        Arc::make_mut(&mut self.frozen).unlisted = ranges;
    }

    /// Lets these bytes be junk like any others.
    pub fn set_listed(&mut self, listed: &Range<u64>) {
        let around =
            |range: &Range<u64>| [range.start..range.end.min(listed.start), range.start.max(listed.end)..range.end];
        if !self.frozen.unlisted.is_empty() {
            self.set_unlisted(self.frozen.unlisted.iter().flat_map(around).filter(|rest| !rest.is_empty()).collect());
        }
    }

    /// A store by the program.
    #[inline]
    pub fn store(&mut self, address: Address, bytes: &[u8]) -> Result<(), MemoryError> {
        self.guard_null(address)?;
        if self.pages.len() > Self::LIMIT / PAGE {
            return Err(MemoryError::Full);
        }
        self.put(address, bytes, true);
        Ok(())
    }

    /// Sets bytes as part of the start state: they do not count as written.
    pub fn initialise(&mut self, address: Address, bytes: &[u8]) {
        self.put(address, bytes, false);
    }

    /// Makes bytes junk again, as when something else has overwritten them.
    pub fn forget(&mut self, mut address: Address, mut size: u64) {
        while size > 0 {
            let (key, start) = locate(address);
            let length = size.min((PAGE - start) as u64);
            if let Some(page) = self.frozen.page(key) {
                self.pages.entry(key).or_insert_with(|| page.clone());
            }
            if let Some(page) = self.pages.get_mut(&key) {
                page.known &= !span(start, length as usize);
                page.written &= page.known;
            }
            (address, size) = (address.plus(length), size - length);
        }
    }

    /// Sets untouched global memory to zero, as [`Memory::initialise`] would, in constant room.
    pub fn initialise_zeros(&mut self, range: Range<u64>) {
        const BLOCK: u64 = 1 << 16;
        let start = range.start.next_multiple_of(BLOCK).min(range.end);
        let end = (range.end / BLOCK * BLOCK).max(start);
        for edge in [range.start..start, end..range.end] {
            self.initialise(Address::global(edge.start), &vec![0; (edge.end - edge.start) as usize]);
        }
        Arc::make_mut(&mut self.frozen).zeros.extend((start < end).then_some(start..end));
    }

    /// Reads without faulting.
    pub fn peek(&self, mut address: Address, mut bytes: &mut [u8]) {
        while !bytes.is_empty() {
            let (key, start) = locate(address);
            let (part, rest) = bytes.split_at_mut(bytes.len().min(PAGE - start));
            let mut missing = span(0, part.len());
            if let Some(page) = self.page(key) {
                part.copy_from_slice(&page.bytes[start..start + part.len()]);
                missing &= !(page.known >> start);
            }
            while missing != 0 {
                let index = missing.trailing_zeros();
                part[index as usize] = junk::byte(self.seed, address.plus(index.into()));
                missing &= missing - 1;
            }
            (address, bytes) = (address.plus(part.len() as u64), rest);
        }
    }

    pub fn byte(&self, address: Address) -> u8 {
        let mut byte = [0];
        self.peek(address, &mut byte);
        byte[0]
    }

    pub fn is_junk(&self, address: Address) -> bool {
        let (key, index) = locate(address);
        self.page(key).is_none_or(|page| page.known >> index & 1 == 0)
    }

    /// Sets bytes as [`Memory::initialise`] does, but only if all of them are junk. Says whether they were.
    pub fn initialise_junk(&mut self, address: Address, bytes: &mut [u8], choose: impl FnOnce(&mut [u8])) -> bool {
        let (key, start) = locate(address);
        let is_junk = match bytes.len() {
            length if (1..=PAGE - start).contains(&length) => {
                self.page(key).is_none_or(|page| page.known & span(start, length) == 0)
            }
            length => (0..length as u64).all(|index| self.is_junk(address.plus(index))),
        };
        if is_junk {
            choose(bytes);
            self.initialise(address, bytes);
        }
        is_junk
    }

    pub fn is_written(&self, address: Address) -> bool {
        let (key, index) = locate(address);
        self.page(key).is_some_and(|page| page.written >> index & 1 == 1)
    }

    /// Every byte that the program stored to, with its value now, in address order.
    pub fn written(&self) -> impl Iterator<Item = (Address, u8)> + '_ {
        let mut pages: Vec<_> = self.pages.iter().filter(|(_, page)| page.written != 0).collect();
        pages.sort_unstable_by_key(|(key, _)| **key);
        pages.into_iter().flat_map(|(key, page)| {
            let indices = (0..PAGE).filter(|index| page.written >> index & 1 == 1);
            indices.map(|index| (key.plus(index as u64), page.bytes[index]))
        })
    }

    /// Roughly the bytes that a clone costs.
    pub fn footprint(&self) -> usize {
        self.pages.capacity() * size_of::<(Address, Page)>()
    }

    #[inline]
    fn page(&self, key: Address) -> Option<&Page> {
        self.pages.get(&key).or_else(|| self.frozen.page(key))
    }

    fn put(&mut self, mut address: Address, mut bytes: &[u8], written: bool) {
        while !bytes.is_empty() {
            let (key, start) = locate(address);
            let (part, rest) = bytes.split_at(bytes.len().min(PAGE - start));
            let page = self.pages.entry(key).or_insert_with(|| {
                self.frozen.page(key).cloned().unwrap_or(Page { bytes: [0; PAGE], known: 0, written: 0 })
            });
            page.bytes[start..start + part.len()].copy_from_slice(part);
            page.known |= span(start, part.len());
            if written {
                page.written |= span(start, part.len());
            }
            (address, bytes) = (address.plus(part.len() as u64), rest);
        }
    }
}

fn locate(address: Address) -> (Address, usize) {
    let index = address.offset % PAGE as u64;
    (Address::new(address.space, address.offset - index), index as usize)
}

/// The mask of `length` bits from `start`; `length` is at least 1.
fn span(start: usize, length: usize) -> u64 {
    u64::MAX >> (PAGE - length) << start
}

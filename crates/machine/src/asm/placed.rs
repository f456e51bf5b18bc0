//! What a disassembler's listing says about addresses, which plain asm leaves to the assembler.

use std::ops::Range;

use lanestep_target::Address;
use rustc_hash::FxHashMap;

use crate::{Diagnostic, Memory};

/// Where asm lies, and the bytes around it. Plain asm has the default.
#[derive(Clone, Debug, Default)]
pub struct Placed {
    /// What is added to the usual addresses of the code and the data.
    pub base: u64,
    /// The address of what each line holds. A second instruction on a line is a byte further on.
    pub addresses: FxHashMap<u32, u64>,
    /// The first instruction of the function that was asked for.
    pub entry: Option<u64>,
    /// Why the instruction at an address must not run.
    pub refusals: FxHashMap<u64, Diagnostic>,
    /// The labels of data.
    pub labels: Vec<(String, u64)>,
    pub zeros: Vec<Range<u64>>,
    pub bytes: Vec<(u64, Vec<u8>)>,
    /// Those of the bytes that the linker would change in a way that is not modelled.
    pub unknown: Vec<Range<u64>>,
    /// Where the program has code or data. A load of any that the listing does not give is refused.
    pub unlisted: Vec<Range<u64>>,
    /// The data that a caller may have changed.
    pub writable: Vec<Range<u64>>,
    /// Whether the IR's globals are to lie among the asm's data, which then starts at
    /// [`lanestep_target::address::SHARED_DATA`].
    pub shares_data: bool,
}

impl Placed {
    pub fn is_listing(&self) -> bool {
        !self.addresses.is_empty()
    }

    pub(super) fn write(&self, memory: &mut Memory) {
        self.zeros.iter().for_each(|zeros| memory.initialise_zeros(zeros.clone()));
        self.bytes.iter().for_each(|(address, bytes)| memory.initialise(Address::global(*address), bytes));
        self.unknown.iter().for_each(|bytes| memory.forget(Address::global(bytes.start), bytes.end - bytes.start));
        memory.set_unlisted(self.unlisted.clone());
    }
}

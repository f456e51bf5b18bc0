//! What a linker and a loader add to a program: the GOT, the ways to a thread's own globals, and the stack guard.
//!
//! There is one thread, whose globals lie where the IR has them. Each system's way to one ends at that address, and
//! its plain symbol does not.

use lanestep_target::Platform;
use lanestep_target::address::{GOT, THREAD_VARIABLE_GETTER};

use super::Symbols;

pub const STACK_GUARD: u32 = 0x6b1d_c300;
/// Which word of a descriptor, or of an emulated variable's control block, holds the variable's address.
pub const ADDRESS_IN_CONTROL: u32 = 2;

/// The routine that an ELF descriptor names, which gives the word after its own address.
pub const THREAD_OFFSET_GETTER: u64 = THREAD_VARIABLE_GETTER + 4;

const GUARD_NAMES: [&str; 4] = ["__stack_chk_guard", "___stack_chk_guard", "__security_cookie", "__guard_local"];
/// The program's number among those that have thread-local globals.
const MODULE: u64 = 1;
/// The room for the slots of one kind.
const TABLE_SIZE: u64 = 0x0020_0000;
/// Which word of Windows' block for a thread points at the array of its modules' blocks, and how far on that is put.
const WINDOWS_ARRAY_POINTER: u64 = 11;
const WINDOWS_ARRAY: u64 = 0x100;

/// Where the thread's copy of a module's globals starts.
pub fn module_block(platform: &Platform, module: u64) -> u64 {
    platform.thread_pointer.wrapping_add(module << 12)
}

/// What a relocation measures a thread-local global's address from.
pub(super) fn thread_base(platform: &Platform, is_in_module: bool) -> i64 {
    module_block(platform, if is_in_module { MODULE } else { 0 }) as i64
}

/// Data that asm may refer to without defining it. A number is a symbol's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Address(usize),
    ThreadOffset(usize),
    /// The argument of `__tls_get_addr`, for a global or for the start of the module's block.
    ModuleAndOffset(Option<usize>),
    /// ELF's descriptor, for the same two.
    OffsetDescriptor(Option<usize>),
    /// Apple's descriptor.
    Descriptor(usize),
    /// The argument of `__emutls_get_address`.
    Emulated(usize),
    EmulatedAddress(usize),
    Guard,
    GuardAddress,
    WindowsIndex,
}

impl Slot {
    /// The one that a name stands for, if no symbol of the module has it.
    pub fn named(name: &str, symbols: &Symbols) -> Option<Self> {
        let non_lazy = name.strip_suffix("$non_lazy_ptr").map(|name| name.trim_start_matches('L'));
        if let Some(pointee) = non_lazy.or_else(|| name.strip_prefix("__imp_")).or(name.strip_prefix(".refptr.")) {
            return Self::pointing_at(pointee, symbols);
        }
        match emulated_by(name) {
            Some(variable) => symbols.index_of(variable).map(Self::Emulated),
            None if name == "_tls_index" => Some(Self::WindowsIndex),
            None => GUARD_NAMES.contains(&name).then_some(Self::Guard),
        }
    }

    pub fn pointing_at(name: &str, symbols: &Symbols) -> Option<Self> {
        let emulated = || symbols.index_of(emulated_by(name)?).map(Self::EmulatedAddress);
        let guard = GUARD_NAMES.contains(&name).then_some(Self::GuardAddress);
        symbols.index_of(name).map(Self::Address).or_else(emulated).or(guard)
    }

    pub fn address(self, platform: &Platform) -> u64 {
        let start = platform.base + GOT + platform.offset_in_page();
        let (table, index) = match self {
            Self::Address(symbol) => return start + 8 * symbol as u64,
            Self::ThreadOffset(symbol) => (2, symbol),
            Self::ModuleAndOffset(Some(symbol)) => (3, symbol),
            Self::Descriptor(symbol) => (4, symbol),
            Self::Emulated(symbol) => (5, symbol),
            Self::EmulatedAddress(symbol) => (7, symbol),
            Self::OffsetDescriptor(Some(symbol)) => (1, symbol),
            Self::ModuleAndOffset(None) => (6, 0),
            Self::Guard => (6, 1),
            Self::GuardAddress => (6, 2),
            Self::WindowsIndex => (6, 3),
            Self::OffsetDescriptor(None) => (6, 4),
        };
        start + table * TABLE_SIZE + 32 * index as u64
    }

    /// Its words and those that it leads to, each with its address.
    pub fn words(self, symbols: &Symbols, platform: &Platform) -> Vec<(u64, u64)> {
        let (of, word) = (|symbol| symbols.get(symbol).address, u64::from(platform.pointer_bits / 8));
        let (thread, block) = (platform.thread_pointer, module_block(platform, MODULE));
        let pointing_at = |slot: Self| (vec![slot.address(platform)], slot.words(symbols, platform));
        let (own, further) = match self {
            Self::Address(symbol) if symbols.get(symbol).is_thread_local => pointing_at(Self::Descriptor(symbol)),
            Self::Address(symbol) => (vec![of(symbol)], vec![]),
            Self::ThreadOffset(symbol) => (vec![of(symbol).wrapping_sub(thread)], vec![]),
            Self::ModuleAndOffset(symbol) => (vec![MODULE, symbol.map_or(block, of).wrapping_sub(block)], vec![]),
            Self::OffsetDescriptor(symbol) => {
                (vec![THREAD_OFFSET_GETTER, symbol.map_or(block, of).wrapping_sub(thread)], vec![])
            }
            Self::Descriptor(symbol) => (vec![THREAD_VARIABLE_GETTER, 0, of(symbol)], vec![]),
            Self::Emulated(symbol) => (vec![0, 0, of(symbol)], vec![]),
            Self::EmulatedAddress(symbol) => pointing_at(Self::Emulated(symbol)),
            Self::Guard => (vec![STACK_GUARD.into()], vec![]),
            Self::GuardAddress => pointing_at(Self::Guard),
            Self::WindowsIndex => {
                let array = thread + WINDOWS_ARRAY;
                (vec![MODULE], vec![(thread + word * WINDOWS_ARRAY_POINTER, array), (array + word * MODULE, block)])
            }
        };
        (self.address(platform)..).step_by(word as usize).zip(own).chain(further).collect()
    }
}

/// The thread-local global whose control block has this name.
fn emulated_by(name: &str) -> Option<&str> {
    name.trim_start_matches('_').strip_prefix("emutls_v.")
}

/// The thread-local global whose initial value a label marks, if it is not by the global's own name.
pub(super) fn initialised_by(label: &str) -> Option<&str> {
    label.strip_suffix("$tlv$init").or_else(|| label.trim_start_matches('_').strip_prefix("emutls_t."))
}

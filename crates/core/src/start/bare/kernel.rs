//! The arguments of a kernel that has no IR. They are bytes of memory, which the metadata names and types as far as it
//! goes. The run tells the rest.

use lanestep_bits::Bits;
use lanestep_data::build;
use lanestep_machine::kernel::{Argument, Passing};
use lanestep_machine::{Format, Kind, Memory};
use lanestep_target::{Address, Scalar, Space, address};

use super::Home;
use super::buffers::scalar_of;
use super::settle::Settler;
use super::uses::{Certainty, Findings, Role, Usage};
use crate::case::Runnable;
use crate::start::picker::READABLE_SCALARS;
use crate::start::{input::Input, placement::plain_buffer, values};
use crate::view::ArgumentView;

const SEGMENT_BYTES: u64 = 1 << 16;
/// The room for each pointer into LDS.
const LDS_BUFFER_BYTES: usize = 0x2000;
const GLOBAL_POINTER: Scalar = Scalar::Pointer { address_space: 1, bits: 64 };
const LDS_POINTER: Scalar = Scalar::Pointer { address_space: 3, bits: 32 };

/// One argument, as the user sees it.
pub(super) struct Slot {
    pub name: String,
    type_name: String,
    pub address: Address,
    /// Side by side in memory.
    pub leaves: Vec<Scalar>,
}

impl Slot {
    pub fn read(&self, memory: &Memory) -> Vec<Bits> {
        let leaf = |(address, scalar): (Address, Scalar)| {
            let mut bytes = vec![0; scalar.bits() as usize / 8];
            memory.peek(address, &mut bytes);
            Bits::from_le_bytes(scalar.bits(), &bytes)
        };
        self.places().map(leaf).collect()
    }

    pub fn places(&self) -> impl Iterator<Item = (Address, Scalar)> {
        self.leaves.iter().scan(self.address, |next, &scalar| {
            Some((std::mem::replace(next, next.plus(u64::from(scalar.bits() / 8))), scalar))
        })
    }
}

pub(super) fn offset_of(at: Address) -> Option<u64> {
    at.offset
        .checked_sub(address::KERNEL_ARGUMENTS)
        .filter(|&offset| at.space == Space::Global && offset < SEGMENT_BYTES)
}

fn address_of(offset: u64) -> Address {
    Address::global(address::KERNEL_ARGUMENTS + offset)
}

fn declared(runnable: &Runnable) -> &[Argument] {
    runnable.kernel.as_ref().and_then(|kernel| kernel.arguments()).unwrap_or_default()
}

pub(super) fn is_declared_float(runnable: &Runnable, home: Home) -> bool {
    let Home::Memory(at) = home else { return false };
    let holds = |it: &&Argument| offset_of(at).is_some_and(|offset| (it.offset..it.offset + it.size).contains(&offset));
    declared(runnable).iter().find(holds).and_then(|it| it.element).is_some_and(|element| element.kind == Kind::Float)
}

/// Puts a buffer behind each pointer that the metadata declares.
pub(super) fn set_pointers(settler: &mut Settler) {
    let fixed_lds = settler.runnable.kernel.as_ref().map_or(0, |kernel| u64::from(kernel.fixed_lds()));
    let mut lds = (fixed_lds.next_multiple_of(256)..).step_by(LDS_BUFFER_BYTES);
    for argument in declared(settler.runnable) {
        let pointer = match argument.passing {
            Passing::Value => continue,
            Passing::LdsPointer => Bits::from_u64(32, lds.next().unwrap_or(0)),
            Passing::GlobalPointer => {
                let buffer = settler.take_buffer();
                argument
                    .element
                    .into_iter()
                    .for_each(|it| settler.findings.note_element(buffer, (Certainty::Declared, it)));
                Bits::from_u64(64, plain_buffer(buffer))
            }
        };
        settler.set_bytes(address_of(argument.offset), &pointer);
    }
}

/// Lists the arguments, and gives a readable value to each scalar of them that has none yet.
pub(super) fn set_values(settler: &mut Settler) -> Vec<Slot> {
    let Some((kernel, start)) = settler.runnable.kernel.as_ref().zip(settler.start()) else { return Vec::new() };
    let slots = match kernel.arguments() {
        Some(arguments) => arguments.iter().enumerate().map(|(index, it)| slot(index, it, &settler.findings)).collect(),
        None => slots_read(settler, &start.world().memory),
    };
    let unset = slots.iter().flat_map(Slot::places).filter(|(address, _)| start.world().memory.is_junk(*address));
    for ((address, scalar), &value) in unset.zip(READABLE_SCALARS.iter().cycle()) {
        settler.set_bytes(address, &values::from_integer(value, scalar));
    }
    // A count may have set only the low word of its argument.
    let words = slots.iter().flat_map(Slot::places).filter(|(_, scalar)| scalar.bits() == 64);
    let is_half_set = |at: &Address| !start.world().memory.is_junk(*at) && start.world().memory.is_junk(at.plus(4));
    words.map(|(at, _)| at).filter(is_half_set).for_each(|at| settler.set_bytes(at.plus(4), &Bits::zero(32)));
    slots
}

fn slot(index: usize, argument: &Argument, findings: &Findings) -> Slot {
    let fits = |format: &Format| argument.size.is_multiple_of(u64::from(format.bits / 8));
    let leaves = match (argument.passing, argument.element.filter(fits)) {
        (Passing::GlobalPointer, _) => vec![GLOBAL_POINTER],
        (Passing::LdsPointer, _) => vec![LDS_POINTER],
        (Passing::Value, Some(element)) => {
            vec![scalar_of(element); (8 * argument.size / u64::from(element.bits)) as usize]
        }
        (Passing::Value, None) => {
            let (mut leaves, mut offset, end) = (Vec::new(), argument.offset, argument.offset + argument.size);
            while offset < end {
                leaves.push(leaf_as_used(findings, offset, end - offset, argument.size == 8));
                offset += leaves.last().map_or(0, |leaf| u64::from(leaf.bits() / 8));
            }
            leaves
        }
    };
    let name = if argument.name.is_empty() { format!("arg{index}") } else { argument.name.clone() };
    Slot { name, type_name: argument.type_name.clone(), address: address_of(argument.offset), leaves }
}

/// With no metadata, each word that the kernel has loaded is an argument, but for the hidden ones.
fn slots_read(settler: &Settler, memory: &Memory) -> Vec<Slot> {
    let (mut slots, mut end) = (Vec::new(), 0);
    for home in settler.findings.uses.keys() {
        let Home::Memory(address) = *home else { continue };
        let is_own = memory.is_junk(address) || settler.input.memory.iter().any(|(set, _)| *set == address);
        if let Some(offset) = offset_of(address).filter(|&offset| is_own && offset >= end) {
            let leaf = leaf_as_used(&settler.findings, offset, 8, false);
            end = offset + u64::from(leaf.bits() / 8);
            slots.push(Slot {
                name: format!("arg{}", slots.len()),
                type_name: String::new(),
                address,
                leaves: vec![leaf],
            });
        }
    }
    slots
}

/// The scalar at an offset, of at most `room` bytes. `may_be_long` is for an argument that is just as large as one.
fn leaf_as_used(findings: &Findings, offset: u64, room: u64, may_be_long: bool) -> Scalar {
    let usage = |offset| findings.uses.get(&Home::Memory(address_of(offset))).copied().unwrap_or_default();
    let (Usage { role, float, .. }, next) = (usage(offset), usage(offset + 4));
    let is_next_its_own = next.float.is_some() || next.role.is_some_and(|role| role != Role::Fixed(0));
    match float.filter(|float| u64::from(float.bits / 8) <= room) {
        _ if room >= 8 && matches!(role, Some(Role::Pointer { .. })) => GLOBAL_POINTER,
        Some(float) => scalar_of(float),
        None if room >= 8 && (next.role == Some(Role::Fixed(0)) || may_be_long && !is_next_its_own) => Scalar::Int(64),
        None => Scalar::Int(8 << room.ilog2().min(2)),
    }
}

pub(in crate::start) fn describe(runnable: &Runnable, input: &Input) -> Vec<ArgumentView> {
    let memory = input.initial_memory(runnable);
    let view = |slot: &Slot| {
        build!(ArgumentView {
            name: format!("%{}", slot.name),
            ty: match slot.type_name.as_str() {
                "" => values::bracket(slot.leaves.iter().map(ToString::to_string).collect()),
                named => named.to_owned(),
            },
            text: values::print(&[slot.read(&memory)], &slot.leaves, 1),
            per_item: false,
        })
    };
    runnable.defaults().slots.iter().map(view).collect()
}

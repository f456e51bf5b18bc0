//! The registers and memory in which two finished runs of a hunk differ.

use std::collections::BTreeSet;

use lanestep_data::build;
use lanestep_machine::{Executor, RegisterInfo, RegisterKind};
use lanestep_target::Address;

use super::Difference;
use super::footprint::{Cell, Footprint};
use crate::Message;
use crate::case::Runnable;
use crate::start::input::Input;
use crate::start::values::bracket;

const DIFFERENCES_SHOWN: usize = 8;

/// How two runs differ.
pub(super) struct Found {
    pub differences: Vec<Difference>,
    pub lane: u32,
    /// If every difference is in a register that only one side writes, the first.
    pub one_sided: Option<String>,
}

impl Found {
    /// `written` holds the units that each side has written on any input, and gains those of this one.
    pub fn between(
        sides: [&Runnable; 2],
        input: &Input,
        ends: [&dyn Executor; 2],
        registers: &[RegisterInfo],
        written: &mut [BTreeSet<u16>; 2],
    ) -> Result<Option<Self>, Message> {
        let lanes = |register: &RegisterInfo| {
            if register.kind == RegisterKind::PerThread { sides[0].program.wave_size() } else { 1 }
        };
        let cells = registers.iter().flat_map(|register| {
            (0..lanes(register)).flat_map(move |lane| register.unit_range().map(move |unit| (register, (unit, lane))))
        });
        let changed_bits = |(unit, lane): Cell| ends[0].unit(0, unit, lane) ^ ends[1].unit(0, unit, lane);
        let mut differing: Vec<_> = cells.filter(|&(_, cell)| changed_bits(cell) != 0).collect();
        let stores = stores(ends);
        if differing.is_empty() && stores.is_empty() {
            return Ok(None);
        }
        let [old, new] = [Footprint::of(sides[0], input)?, Footprint::of(sides[1], input)?];
        differing.retain(|&(_, cell)| changed_bits(cell) & !(old.nan_bits(cell) & new.nan_bits(cell)) != 0);
        if differing.is_empty() && stores.is_empty() {
            return Ok(None);
        }
        written[0].extend(&old.written);
        written[1].extend(&new.written);
        // A write to a register's low bits, by a name of their own, clears the rest.
        let clears = |register: &RegisterInfo| !sides[0].program.low_names(register).is_empty();
        let on_both = |(register, (unit, _)): &(&RegisterInfo, Cell)| {
            written.iter().all(|side| side.contains(unit) || clears(register) && side.contains(&register.first_unit))
        };
        differing.sort_by_key(|found| (!on_both(found), !holds_data(found.0)));
        let one_sided = differing
            .first()
            .filter(|first| !on_both(first) && stores.is_empty())
            .map(|(register, _)| register.name.clone());
        let lane = differing.iter().find(|(register, _)| lanes(register) > 1).map_or(0, |&(_, (_, lane))| lane);
        let name = |register: &RegisterInfo, lane| {
            if lanes(register) > 1 { format!("{}, lane {lane}", register.name) } else { register.name.clone() }
        };
        differing.dedup_by_key(|(register, _)| register.first_unit);
        let difference = |&(register, (_, lane)): &(&RegisterInfo, Cell)| {
            let [old, new] = ends.map(|machine| contents(machine, register, lane));
            build!(Difference { place: name(register, lane), old, new })
        };
        let differences = differing.iter().map(difference).chain(stores).take(DIFFERENCES_SHOWN).collect();
        Ok(Some(Found { differences, lane, one_sided }))
    }
}

pub(super) fn contents(machine: &dyn Executor, register: &RegisterInfo, lane: u32) -> String {
    let lane = if register.kind == RegisterKind::PerThread { lane } else { 0 };
    written(register, register.unit_range().map(|unit| machine.unit(0, unit, lane)))
}

/// A register's words as they are shown and typed.
pub(super) fn written(register: &RegisterInfo, words: impl DoubleEndedIterator<Item = u32>) -> String {
    if holds_data(register) && register.kind != RegisterKind::Scalar {
        bracket(words.map(|word| format!("{word:#x}")).collect())
    } else {
        format!("{:#x}", words.rev().fold(0, |high: u64, low| high << 32 | u64::from(low)))
    }
}

/// The words of memory in which the runs differ.
fn stores([old, new]: [&dyn Executor; 2]) -> Vec<Difference> {
    let memories = [old, new].map(|machine| &machine.world().memory);
    let written = memories.iter().flat_map(|memory| memory.written()).map(|(address, _)| address);
    let differing = written.filter(|&address| memories[0].byte(address) != memories[1].byte(address));
    let words: BTreeSet<_> = differing.map(|address| Address { offset: address.offset & !3, ..address }).collect();
    let difference = |word: Address| {
        let byte = |side: usize, address| match memories[side].is_written(address) {
            true => format!("{:02x}", memories[side].byte(address)),
            false => "--".to_owned(),
        };
        let [old, new] =
            [0, 1].map(|side| (0..4).map(|index| byte(side, word.plus(index))).collect::<Vec<_>>().join(" "));
        build!(Difference { place: format!("memory at {word}"), old, new })
    };
    words.into_iter().take(DIFFERENCES_SHOWN).map(difference).collect()
}

pub(super) fn holds_data(register: &RegisterInfo) -> bool {
    !matches!(register.kind, RegisterKind::Flags(_) | RegisterKind::Mask { .. })
}

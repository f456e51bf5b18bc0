//! Turns the trace of a step into its picture.

use lanestep_data::build;
use lanestep_machine::{Access, Effect, Kind, Place, Trace};
use rustc_hash::{FxHashMap, FxHashSet};

use super::registers::LastStep;
use crate::convert::lane_format;
use crate::inspect::RegisterBits;
use crate::view::{Arrow, Notation, Picture, PictureLane, PictureRow, Sum};

/// Fills in the rows, arrows and sums.
pub(super) fn draw(step: &LastStep, picture: &mut Picture) {
    let trace = &step.trace;
    let mut rows: Vec<RowKey> = Vec::new();
    for destinations in [false, true] {
        for key in trace.accesses.iter().map(RowKey::of).filter(|key| key.is_destination == destinations) {
            if !rows.contains(&key) {
                rows.push(key);
            }
        }
    }
    let mut positions = FxHashMap::default();
    for (key, row) in rows.iter().zip(0..) {
        let mut accesses: Vec<&Access> = trace.accesses.iter().filter(|access| RowKey::of(access) == *key).collect();
        accesses.sort_by_key(|access| access.lane.index);
        accesses.dedup_by_key(|access| (access.lane.index, access.lane.place));
        for (access, column) in accesses.iter().zip(0..) {
            positions.insert(lane_key(access), (row, column));
        }
        let lane = |access: &&Access| {
            build!(PictureLane {
                index: access.lane.index.into(),
                value: access.lane.value,
                masked: access.effect == Effect::Masked,
                junk: access.effect != Effect::Write && was_junk(step, access),
            })
        };
        let shown = accesses.iter().find(|access| access.effect != Effect::Masked).unwrap_or(&accesses[0]);
        picture.rows.push(build!(PictureRow {
            name: trace.operands[key.operand].clone(),
            is_destination: key.is_destination,
            format: lane_format(shown.lane.format),
            lanes: accesses.iter().map(lane).collect(),
        }));
    }
    if let Some(matrices) = &trace.matrices {
        picture.matrices = Some(Box::new(super::matrix::draw(step, matrices)));
        return;
    }
    let mut drawn = FxHashSet::default();
    for write in trace.accesses.iter().filter(|access| access.effect == Effect::Write) {
        let Some(&to) = positions.get(&lane_key(write)) else { continue };
        let sources = write.sources.iter().filter_map(|&id| positions.get(&lane_key(&trace.accesses[id])));
        picture
            .arrows
            .extend(sources.filter(|&&from| drawn.insert((from, to))).map(|&from| build!(Arrow { from, to })));
        picture.sums.push(build!(Sum { to, text: sum(trace, write) }));
    }
}

fn was_junk(LastStep { before, wave, .. }: &LastStep, access: &Access) -> bool {
    match (access.lane.place, RegisterBits::of(&access.lane)) {
        (_, Some(bits)) => bits.units().all(|unit| before.is_junk(*wave, unit, bits.thread)),
        (Place::Memory(address), _) => {
            let size = u64::from(access.lane.format.bits.div_ceil(8));
            (0..size).all(|byte| before.world().memory.is_junk(address.plus(byte)))
        }
        _ => false,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RowKey {
    operand: usize,
    is_destination: bool,
    bits: u8,
}

impl RowKey {
    fn of(access: &Access) -> Self {
        Self { operand: access.operand, is_destination: access.effect != Effect::Read, bits: access.lane.format.bits }
    }
}

fn lane_key(access: &Access) -> (RowKey, u16, Place) {
    (RowKey::of(access), access.lane.index, access.lane.place)
}

fn sum(trace: &Trace, write: &Access) -> String {
    let sources: Vec<&Access> = write.sources.iter().map(|&id| &trace.accesses[id]).collect();
    let (destination, result) = (lane_name(trace, write), value_text(write));
    if !write.formula.is_empty() {
        let values: Vec<String> = sources.iter().map(|source| value_text(source)).collect();
        let mut formula = write.formula.clone();
        for (index, value) in values.iter().enumerate() {
            formula = formula.replace(&format!("{{{index}}}"), value);
        }
        let steps = if formula == result { result } else { format!("{formula} = {result}") };
        return format!("{destination} = {steps}");
    }
    let is_copied = |source: &&&Access| source.lane.value == write.lane.value && source.lane.place != Place::Constant;
    let data = sources.iter().filter(|source| source.lane.format.kind != Kind::Address).count();
    match sources.iter().find(is_copied).filter(|_| data <= 1) {
        Some(source) => format!("{destination} = {} = {result}", lane_name(trace, source)),
        None if sources.iter().all(|source| source.lane.place == Place::Constant) => {
            format!("{destination} = {result}")
        }
        None => {
            let named = |source: &&Access| match source.lane.place {
                Place::Constant => value_text(source),
                _ => format!("{} = {}", lane_name(trace, source), value_text(source)),
            };
            format!("{destination} = {result}, from {}", sources.iter().map(named).collect::<Vec<_>>().join(", "))
        }
    }
}

fn lane_name(trace: &Trace, access: &Access) -> String {
    let name = &trace.operands[access.operand];
    let has_lanes = trace.accesses.iter().any(|other| other.operand == access.operand && other.lane.index != 0);
    match access.lane.place {
        Place::Memory(address) => format!("[{address}]"),
        _ if has_lanes && !name.ends_with(']') => format!("{name}[{}]", access.lane.index),
        _ if has_lanes => format!("{name} lane {}", access.lane.index),
        _ => name.clone(),
    }
}

fn value_text(access: &Access) -> String {
    lane_format(access.lane.format).write(access.lane.value, Notation::Auto)
}

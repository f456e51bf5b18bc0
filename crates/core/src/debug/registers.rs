//! Draws registers lane by lane.

use lanestep_data::build;
use lanestep_machine::{Effect, Executor, Format, Kind, RegisterInfo, RegisterKind, Trace};
use rustc_hash::FxHashMap;

use super::survey::{Survey, UnitWrite};
use crate::convert::lane_format;
use crate::inspect::{RegisterBits, Shown};
use crate::view::{LaneView, LowPart, RegisterShape, RegisterView};

/// The step just taken.
pub(super) struct LastStep {
    pub before: Box<dyn Executor>,
    pub wave: u32,
    pub instruction: usize,
    pub trace: Trace,
}

/// One wave's registers at one moment.
pub(super) struct RegisterFile<'a> {
    pub machine: &'a dyn Executor,
    pub wave: u32,
    pub wave_size: u32,
    pub survey: &'a Survey,
    pub last_writes: FxHashMap<u16, UnitWrite>,
    pub last_step: Option<&'a LastStep>,
}

impl RegisterFile<'_> {
    pub fn view(&self, shown: &Shown) -> RegisterView {
        let register = &shown.register;
        let format = self.format(register);
        let whole = RegisterBits::whole(register, 0);
        let step = self.last_step.filter(|step| step.wave == self.wave);
        let touched: Vec<(Effect, RegisterBits)> = (step.iter().flat_map(|step| &step.trace.accesses))
            .filter_map(|access| Some((access.effect, RegisterBits::of(&access.lane)?)))
            .filter(|(_, bits)| RegisterBits { thread: 0, bits: bits.bits.clone() }.overlaps(&whole))
            .collect();
        let lane = |bits: RegisterBits| {
            let had = |effect| touched.iter().any(|(had, touched)| *had == effect && touched.overlaps(&bits));
            let value = bits.read(self.machine, self.wave);
            let is_junk = |unit| self.machine.is_junk(self.wave, unit, bits.thread);
            build!(LaneView {
                value: value as u64,
                // A number with junk in its upper half is no number.
                junk: if register.kind == RegisterKind::Scalar {
                    bits.units().any(is_junk)
                } else {
                    bits.units().all(is_junk)
                },
                read: had(Effect::Read),
                written: had(Effect::Write),
                changed: step.is_some_and(|step| bits.read(&*step.before, self.wave) != value),
            })
        };
        let low_part = |(name, bits): &(String, u32)| {
            build!(LowPart {
                name: name.clone(),
                format: lane_format(self.format_of_part(register, *bits as u8)),
                lane: lane(RegisterBits { thread: 0, bits: whole.bits.start..whole.bits.start + bits }),
            })
        };
        let sizes = shown.parts.chunk_by(|a, b| a.units == b.units).filter(|row| row.len() > 1);
        build!(RegisterView {
            name: register.name.clone(),
            group: register.group.to_owned(),
            shape: match &register.kind {
                RegisterKind::Scalar => RegisterShape::Scalar,
                RegisterKind::Packed => RegisterShape::Packed,
                RegisterKind::PerThread => RegisterShape::PerLane,
                RegisterKind::Mask { .. } => RegisterShape::Mask,
                RegisterKind::Flags(fields) => RegisterShape::Flags(fields.iter().map(|f| f.0.to_owned()).collect()),
            },
            format: lane_format(format),
            lanes: self.lanes(register).into_iter().map(lane).collect(),
            aliases: sizes.map(|row| row.iter().map(|part| part.name.clone()).collect()).collect(),
            low_parts: shown.low_names.iter().map(low_part).collect(),
            is_used_in_part: shown.is_used_in_part,
            labels: Vec::new(),
            pending: register.unit_range().find_map(|unit| self.machine.pending(self.wave, unit)).map(str::to_owned),
        })
    }

    /// Where each of a register's lanes is.
    pub fn lanes(&self, register: &RegisterInfo) -> Vec<RegisterBits> {
        let all = RegisterBits::whole(register, 0).bits;
        let field = |low: u32, width: u32| RegisterBits { thread: 0, bits: all.start + low..all.start + low + width };
        match &register.kind {
            RegisterKind::PerThread => (0..self.wave_size).map(|lane| RegisterBits::whole(register, lane)).collect(),
            RegisterKind::Mask { lanes, .. } => (0..*lanes).map(|lane| field(lane.into(), 1)).collect(),
            RegisterKind::Flags(fields) => {
                fields.iter().map(|&(_, low, width)| field(low.into(), width.into())).collect()
            }
            RegisterKind::Scalar | RegisterKind::Packed => {
                let width = u32::from(self.format(register).bits);
                (0..all.len() as u32 / width).map(|lane| field(lane * width, width)).collect()
            }
        }
    }

    fn format_of_part(&self, register: &RegisterInfo, bits: u8) -> Format {
        let written = self.last_writes.get(&register.first_unit).map(|write| write.format);
        let uses = [written, self.survey.first_use.get(&register.first_unit).copied()];
        let typed = uses.into_iter().flatten().find(|format| format.bits == bits && format.kind != Kind::Bits);
        typed.unwrap_or(Format::new(bits, Kind::Bits))
    }

    fn format(&self, register: &RegisterInfo) -> Format {
        let units = register.unit_range();
        let written = units.clone().filter_map(|unit| self.last_writes.get(&unit)).max_by_key(|write| write.step);
        let first_use = units.clone().find_map(|unit| self.survey.first_use.get(&unit)).copied();
        // A plain move or load says nothing about lanes, so the way that the function uses them shows instead.
        let typed = written.map(|write| write.format).filter(|format| format.kind != Kind::Bits || format.bits < 32);
        let moved = written.map(|write| write.format);
        let width = (u32::from(register.units) * 32).min(64) as u8;
        match register.kind {
            RegisterKind::Mask { .. } => Format::FLAG,
            RegisterKind::Flags(_) => Format::new(8, Kind::Unsigned),
            RegisterKind::Packed => {
                let fits = |format: &Format| matches!(format.bits, 8 | 16 | 32 | 64) && format.bits <= width;
                typed.or(first_use).or(moved).filter(fits).unwrap_or(Format::WORD)
            }
            RegisterKind::Scalar | RegisterKind::PerThread => {
                moved.or(first_use).filter(|format| format.bits == width).unwrap_or(Format::new(width, Kind::Bits))
            }
        }
    }
}

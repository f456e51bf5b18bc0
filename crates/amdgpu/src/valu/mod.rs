//! The vector ALU.
//!
//! [`table`] defines each operation on one lane. [`decode`] turns a line into one or two [`Part`]s, in which every
//! encoding's modifiers have become the same few things: a field of a register ([`operand`]), a [`route`] between
//! lanes, and what is done to a [`result`]. Each of those is written once, for one lane, over values.
//!
//! A run takes a whole wave through one step at a time, in [`columns`] of plain integers. A [`trace`] and [`terms`]
//! take one lane through all the steps.

mod columns;
mod decode;
mod definition;
mod forms;
mod inputs;
mod operand;
mod part;
mod relative;
mod result;
mod route;
mod spelling;
mod table;
mod terms;
mod trace;
mod traits;
mod types;

use columns::{Column, Outcome};
pub(crate) use decode::{decode, is_inline};
pub(crate) use forms::forms;
use inputs::MAX_INPUTS;
use lanestep_machine::{Estimates, InstructionInfo, Trace};
use operand::Rest;
use part::Part;
use relative::Relative;
use route::Route;
use table::Entry;
pub(crate) use traits::{Family, Traits};

use crate::register::{EXEC, M0, Registers};
use crate::uses::{Role, Uses};
use crate::wave::{Row, Wave};

/// A decoded vector ALU instruction.
pub(crate) struct Op {
    /// Its row in the tables, and the second one's of a dual-issue pair.
    entries: (Entry, Option<Entry>),
    parts: Vec<Part>,
    /// For each part.
    relative: Option<[Relative; 2]>,
    mask_words: u8,
    pub traits: Traits,
}

/// Room for an instruction's columns, which would cost more to clear than to compute.
pub(crate) struct Workspace {
    columns: [Column; MAX_INPUTS],
    outcomes: [Outcome; 2],
    row: Row,
    pub estimates: Estimates,
}

impl Workspace {
    pub fn new(estimates: Estimates) -> Self {
        Workspace { columns: [[0; 64]; MAX_INPUTS], outcomes: [Outcome::EMPTY; 2], row: [0; 64], estimates }
    }
}

impl Op {
    /// Returns the `Coverage::TRUE` and `Coverage::FALSE` outcomes that a compare or select saw, or 0.
    pub(crate) fn execute(&self, wave: &mut Wave, workspace: &mut Workspace, trace: Option<&mut Trace>) -> u8 {
        let indexing = wave.gpr_index();
        if self.relative.is_none() && indexing.is_none() {
            return run(&self.parts, wave, workspace, trace);
        }
        let offsets = |index: usize| match self.relative {
            Some(relative) => relative[index].offsets(wave),
            None => indexing.unwrap_or_default().map(u32::from),
        };
        let parts: Vec<Part> =
            self.parts.iter().enumerate().filter_map(|(index, part)| part.moved(offsets(index), wave)).collect();
        run(&parts, wave, workspace, trace)
    }

    pub(crate) fn uses(&self, uses: &mut Uses) {
        for part in &self.parts {
            for (index, source) in part.sources.iter().enumerate() {
                let is_data = part.definition.copies && source.ty == part.ty && (index == 0 || part.route.is_none());
                if let Some(registers) = source.registers() {
                    uses.add(registers, if is_data { Role::Copied } else { Role::Read });
                }
            }
            if let Some(destination) = part.destination {
                let halves_cover_it = self.entries.0.spelling.packed;
                let skips_lanes = part.route.is_some_and(|route| !matches!(route, Route::Read | Route::First));
                let merges =
                    destination.rest == Rest::Kept && !halves_cover_it || skips_lanes || self.relative.is_some();
                uses.add(destination.registers, if merges { Role::Merged } else { Role::Written });
            }
            for flag in part.flag.into_iter().chain(part.writes_exec.then_some(EXEC)) {
                uses.write(Registers::scalar(flag, self.mask_words));
            }
        }
        if self.relative.is_some() {
            uses.read(Registers::scalar(M0, 1));
            uses.indexed = true;
        }
    }

    /// The caller fills in `units`.
    pub(crate) fn describe(&self) -> InstructionInfo {
        let (first, second) = self.entries;
        let mut explanation = match second {
            Some(second) => {
                format!("Two instructions at once. First: {} Second: {}", first.explanation(), second.explanation())
            }
            None => first.explanation(),
        };
        explanation.extend(self.parts.first().into_iter().flat_map(decode::modifiers::explain));
        InstructionInfo { explanation, approximate: first.definition.approximate, units: Vec::new() }
    }
}

fn run(parts: &[Part], wave: &mut Wave, workspace: &mut Workspace, mut trace: Option<&mut Trace>) -> u8 {
    let Workspace { columns, outcomes, row, estimates } = workspace;
    let mut coverage = 0;
    let mut stories = Vec::new();
    for (part, outcome) in parts.iter().zip(&mut *outcomes) {
        part.compute(wave, columns, outcome);
        if part.definition.approximate {
            part.skew(outcome, estimates);
        }
        coverage |= part.coverage(wave, outcome);
        if let Some(trace) = &mut trace {
            stories.push(part.trace_reads(wave, outcome.active, trace));
        }
    }
    parts.iter().zip(&*outcomes).for_each(|(part, outcome)| part.store(wave, outcome, row));
    if let Some(trace) = trace {
        for ((part, outcome), stories) in parts.iter().zip(&*outcomes).zip(stories) {
            part.trace_writes(wave, outcome.active, &stories, trace);
        }
    }
    coverage
}

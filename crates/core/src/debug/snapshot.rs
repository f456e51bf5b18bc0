//! Gathers the views of one moment.

use std::collections::BTreeMap;

use lanestep_bits::FloatFormat;
use lanestep_data::build;
use lanestep_machine::{Format, Kind, RegisterInfo, RegisterKind, Stop};
use lanestep_target::{Address, Scalar, Space};

use super::{
    Debugger,
    memory::{MemoryFile, Stretch, stretches},
    navigation::{STEP_LIMIT, before_last_step_of, is_at_end},
    picture,
    registers::{LastStep, RegisterFile},
    results::Ends,
    verdict::RunVerdict,
};
use crate::{
    Explanation, Message, Severity,
    convert::lane_format,
    inspect::{Names, Piece, RegisterBits, Shown},
    view::{IrView, LaneKind, Picture, RegisterView, ResultRow, Snapshot, Status, WaveView},
};

/// The most bytes written by the asm that are looked at when memory is divided into regions.
const MAX_WRITTEN: usize = 1 << 14;
const RULE_ROW: &str = "the rules";

impl Debugger {
    /// Everything to draw at the present step.
    pub fn snapshot(&self) -> Snapshot {
        let (machine, runnable, grid) = (self.history.current(), &*self.runnable, &self.input.grid);
        let last_step = self.last_step();
        let registers = self.register_file(last_step.as_ref());
        let at_start = self.history.fork(0);
        let memory = MemoryFile {
            machine,
            at_start: &*at_start,
            last_step: last_step.as_ref(),
            pages: &self.memory_pages,
            big_endian: runnable.target.is_big_endian(),
        };
        let names = runnable.names(&self.input);
        let is_shown = |stretch: &Stretch| match stretch.start.space {
            Space::Local(group) => group == grid.group_of(self.item()),
            Space::Private(item) => item == self.item(),
            Space::Global | Space::Region | Space::Supplied(_) => true,
        };
        let next_line = |wave| machine.position(wave).and_then(|position| runnable.asm_line(position.instruction));
        let wave = |wave| build!(WaveView { group: wave / grid.waves_per_group(), next_asm_line: next_line(wave) });
        let expected = self.ir.as_ref().and_then(|ir| ir.record.run.outcome.as_deref().ok());
        let ends = Ends { runnable, ir: runnable.ir.as_ref().ok().zip(expected), asm: self.end.as_deref() };
        let has_wide_slots = runnable.target.platform().pointer_bits == 64 && !runnable.target.platform().has_waves;
        let mut results = self.results(&ends, &names);
        if !runnable.missing_pools.is_empty() {
            results.iter_mut().for_each(|row| row.differing.clear());
        }
        build!(Snapshot {
            step: self.history.step(),
            furthest: self.history.furthest(),
            end_known: self.history.end().is_some() || self.history.furthest() >= STEP_LIMIT,
            status: self.status(),
            next_asm_line: next_line(self.wave),
            next_expansion: machine.position(self.wave).and_then(|next| runnable.expansion(next.instruction)),
            waves: (0..machine.wave_count()).map(wave).collect(),
            wave: self.wave,
            wave_size: grid.wave_size,
            lane: self.lane,
            active_lanes: self.active_lanes(),
            registers: self.registers.iter().map(|shown| self.register_view(shown, &registers)).collect(),
            picture: last_step.as_ref().map(|step| self.picture(step)),
            memory: memory.regions(stretches(&self.elements(), &names).into_iter().filter(is_shown), &names),
            stack: memory.stack(&*runnable.program, has_wide_slots, self.wave, self.lane),
            ir: self.ir_view(),
            agrees: self.agrees(),
            warnings: self.warnings(&results),
            results,
        })
    }

    /// Where a lane of a shown register is.
    pub(super) fn register_lane(&self, name: &str, lane: u32) -> Option<RegisterBits> {
        let shown = self.registers.iter().find(|shown| shown.register.name == name)?;
        self.register_file(None).lanes(&shown.register).into_iter().nth(lane as usize)
    }

    fn register_file<'a>(&'a self, last_step: Option<&'a LastStep>) -> RegisterFile<'a> {
        RegisterFile {
            machine: self.history.current(),
            wave: self.wave,
            wave_size: self.input.grid.wave_size,
            survey: &self.survey,
            last_writes: self.survey.last_writes(&self.history, self.wave),
            last_step,
        }
    }

    fn last_step(&self) -> Option<LastStep> {
        let before = before_last_step_of(&self.history, self.wave)?;
        let wave = before.next_wave();
        let instruction = before.position(wave)?.instruction;
        let (_, trace) = before.clone_box().trace_step();
        Some(LastStep { before, wave, instruction, trace })
    }

    fn status(&self) -> Status {
        match self.history.end() {
            _ if !is_at_end(&self.history) => Status::Paused,
            Some(Stop::Finished) => self
                .runnable
                .unread()
                .map_or(Status::Finished, |problem| Status::Stopped(self.runnable.message(problem))),
            Some(Stop::Failed(problem)) => Status::Stopped(self.runnable.message(problem)),
            _ => {
                let message =
                    Message::error(format!("stopped at the limit of {} million steps", STEP_LIMIT / 1_000_000));
                let machine = self.history.current();
                let next = machine.position(machine.next_wave()).map(|position| position.instruction);
                Status::Stopped(self.runnable.locate(message, next.map_or(0, |index| self.runnable.line_of(index))))
            }
        }
    }

    fn active_lanes(&self) -> u64 {
        let mut registers = self.registers.iter().map(|shown| &shown.register);
        let mask = registers.find(|register| matches!(register.kind, RegisterKind::Mask { governs: true, .. }));
        let bits = mask.map_or(1, |mask| RegisterBits::whole(mask, 0).read(self.history.current(), self.wave) as u64);
        if self.input.grid.wave_size == 1 { 1 } else { bits & lanestep_bits::lane::mask(self.input.grid.wave_size) }
    }

    fn picture(&self, step: &LastStep) -> Picture {
        let info = self.runnable.describe(step.instruction);
        let statement = self.runnable.program.layout().statements.get(step.instruction);
        let mut picture = build!(Picture {
            asm_line: self.runnable.asm_line(step.instruction).unwrap_or(0),
            expansion: self.runnable.expansion(step.instruction),
            instruction: statement.map(ToString::to_string).unwrap_or_default(),
            explanation: info.explanation,
            approximate: info.approximate
        });
        picture::draw(step, &mut picture);
        picture
    }

    fn register_view(&self, shown: &Shown, file: &RegisterFile<'_>) -> RegisterView {
        let mut view = file.view(shown);
        let Ok(ir) = &self.runnable.ir else { return view };
        for (part, piece) in self.held(&shown.register, file) {
            let is_whole = *part == shown.register;
            view.labels.push(if is_whole { piece.name(ir) } else { format!("{} = {}", part.name, piece.name(ir)) });
            // A load or a move does not know that its bits are floats, but the IR does.
            let leaves = ir.local(piece.function, piece.value).map(|local| ir.leaves(&local.ty)).unwrap_or_default();
            if let (Some(&float @ Scalar::Float(_)), true) =
                (leaves.first(), is_whole && view.format.kind == LaneKind::Bits)
                && float.bits() == u32::from(view.format.bits)
            {
                view.format = lane_format(format_of(float));
            }
        }
        view
    }

    /// The IR values that a register holds: those that its last writers leave there, if it has their bits now.
    fn held(&self, register: &RegisterInfo, file: &RegisterFile<'_>) -> Vec<(&RegisterInfo, &Piece)> {
        let Some(followed) = &self.ir else { return Vec::new() };
        let writers = register.unit_range().map(|unit| file.last_writes.get(&unit).map(|write| write.instruction));
        let mut held: Vec<_> = writers.flat_map(|writer| self.runnable.labels().after(writer)).collect();
        held.sort_by_key(|(part, _)| std::cmp::Reverse(part.units));
        let (mut labelled, mut labels) = (Vec::new(), Vec::new());
        for (part, piece) in held {
            let is_free =
                part.unit_range().all(|unit| register.unit_range().contains(&unit) && !labelled.contains(&unit));
            let bits = RegisterBits::whole(part, self.lane).read(file.machine, self.wave);
            if is_free && followed.pieces.matching(part, bits).any(|found| found == *piece) {
                labelled.extend(part.unit_range());
                labels.push((part, piece));
            }
        }
        labels
    }

    /// Every element outside the frame that either side touches. The IR knows its type best.
    fn elements(&self) -> BTreeMap<Address, Format> {
        let machine = self.end.as_deref().unwrap_or(self.history.current());
        let mut elements = BTreeMap::new();
        if let Some(run) = self.ir.as_ref().map(|ir| &ir.record.run) {
            let stores =
                run.outcome.iter().flat_map(|finished| &finished.stores).map(|store| (store.address, store.scalar));
            for (address, scalar) in run.reads.iter().copied().chain(stores).take(MAX_WRITTEN) {
                let (format, size) = (format_of(scalar), u64::from(scalar.bits().div_ceil(8)));
                elements.extend((0..size).step_by(usize::from(format.bits / 8)).map(|at| (address.plus(at), format)));
            }
        }
        let typed = self.survey.memory.iter().map(|(address, format)| (*address, *format));
        let written = machine.world().memory.written().map(|(address, _)| (address, Format::new(8, Kind::Bits)));
        // With no IR to list what is read, a buffer is shown as far as it has values.
        let given = self.input.memory.iter().filter(|_| self.runnable.is_bare());
        let given = given.flat_map(|(start, bytes)| (0..bytes.len() as u64).map(|at| start.plus(at)));
        elements.extend(given.take(MAX_WRITTEN).filter_map(|byte| self.runnable.buffer_element(byte)));
        for (address, format) in typed.chain(written.take(MAX_WRITTEN)).filter(|(at, _)| !machine.is_frame(*at)) {
            let in_buffer = self.runnable.is_bare().then(|| self.runnable.buffer_element(address)).flatten();
            let (address, format) = in_buffer.unwrap_or((address, format));
            elements.entry(address).or_insert(format);
        }
        elements
    }

    fn ir_view(&self) -> IrView {
        match (&self.ir, &self.runnable.ir) {
            (Some(followed), Ok(ir)) => followed.record.view(ir, self.ir_position(followed)),
            (_, Err(refusal)) if self.runnable.signature.is_some() => {
                build!(IrView { stopped: Some(refusal.message.clone()), cause: refusal.cause })
            }
            _ => IrView::default(),
        }
    }

    fn agrees(&self) -> Option<bool> {
        match self.verdict()? {
            RunVerdict::Agrees => self.runnable.unread().is_none().then_some(true),
            RunVerdict::Differs(_) => Some(false),
            RunVerdict::Open => None,
        }
    }

    fn difference(&self) -> Option<&(Explanation, Message)> {
        if let RunVerdict::Differs(found) = self.verdict()? { Some(found) } else { None }
    }

    /// The machine's so far, and a difference from the IR that is not in the results, once its step has run.
    fn warnings(&self, results: &[ResultRow]) -> Vec<(u64, Message)> {
        let own = self.history.current().world().warnings.iter();
        let mut warnings: Vec<_> = own.map(|warning| (warning.step + 1, self.runnable.warning(warning))).collect();
        if let Some((Explanation { step: Some(step), .. }, message)) = self.difference()
            && *step <= self.history.step()
            && results.last().is_some_and(|row| row.name == RULE_ROW)
            && warnings.iter().all(|(other, _)| other != step)
        {
            warnings.push((*step, build!(Message { severity: Severity::Warning, ..message.clone() })));
        }
        warnings
    }

    /// A difference that no value shows gets a row of its own.
    fn results(&self, ends: &Ends, names: &Names) -> Vec<ResultRow> {
        let mut rows = ends.rows(self.item(), names);
        if self.runnable.kernel.is_some() {
            rows.splice(..0, ends.buffers(&stretches(&self.elements(), names), names));
        }
        if let Some((_, message)) = self.difference().filter(|_| rows.iter().all(|row| row.differing.is_empty())) {
            let (ir, asm) = (vec!["kept".to_owned()], vec![message.text.clone()]);
            rows.push(build!(ResultRow { name: RULE_ROW.to_owned(), ir, asm, differing: vec![0] }));
        }
        rows
    }
}

/// A scalar of an odd or a great width is shown as the largest elements that fill it.
fn format_of(scalar: Scalar) -> Format {
    let size = scalar.bits().div_ceil(8);
    let element = 1 << size.trailing_zeros().min(3);
    let kind = match scalar {
        _ if element != size => Kind::Bits,
        Scalar::Int(_) => Kind::Signed,
        Scalar::Float(FloatFormat::BFloat) => Kind::BFloat,
        Scalar::Float(_) => Kind::Float,
        Scalar::Pointer { .. } => Kind::Address,
    };
    Format::new(element as u8 * 8, kind)
}

//! Compares two straight runs of instructions, register by register, from the same states.

use std::collections::BTreeSet;

use lanestep_bits::Rng;
use lanestep_data::build;
use lanestep_machine::{Executor, Problem, RegisterInfo, Stop};
use lanestep_prove::Sameness;
use lanestep_target::Grid;

use super::footprint::{self, Footprint};
use super::found::{Found, contents, holds_data, written};
use super::proof::Modes;
use super::trials::{Style, Trials};
use super::unseen::{self, Unseen};
use super::{Comparison, Outcome, Replay, proof, renaming};
use crate::case::Runnable;
use crate::inspect::used_registers;
use crate::start::input::Input;
use crate::{AsmSource, CaseSpec, CheckOptions, Document, Message, StartState, TargetChoice};

/// Tracing a wave is slow, and its lanes try many values at once. So after these trials only one in a few is traced.
const WAVE_TRIALS_TRACED: usize = 48;
const WAVE_TRACING_INTERVAL: usize = 8;

/// An error says why the two could not be run.
pub(super) fn compare(
    asm: [String; 2],
    target: &TargetChoice,
    modes: Modes,
    options: &CheckOptions,
) -> Result<Comparison, Message> {
    let document = Document::new("");
    let nop = document.0.target(target)?.0.arch.nop();
    let case = |asm: &String| {
        let asm = if asm.is_empty() { nop } else { asm };
        document.case(&CaseSpec::new("", target.clone(), AsmSource::Text(asm.into())))
    };
    let cases = asm.each_ref().map(case);
    let sides: [&Runnable; 2] = [cases[0].runnable()?, cases[1].runnable()?];
    if let Some(problem) = sides.iter().find_map(|side| Some(side.message(side.unread()?))) {
        return Err(problem);
    }
    let (registers, wave_size) = (used(sides), sides[0].program.wave_size());
    let unset = footprint::start(sides[0], &Input::new(0, Grid::wave(wave_size), Vec::new()))?;
    let free = registers.iter().filter(|register| is_free(register, &*unset)).collect();
    let mut hunk = Hunk {
        sides,
        texts: cases.each_ref().map(|case| case.asm().text),
        registers: &registers,
        trials: Trials { free, pointers: BTreeSet::new(), wave_size, rng: Rng::new(options.seed) },
        unseen: Unseen::new(sides),
        is_renaming: renaming::is_renaming(sides[0].instruction_set(), &asm),
        modes,
        touches_memory: false,
        written: Default::default(),
        compared: 0,
    };
    hunk.search(options).map(|comparison| build!(Comparison { inputs_compared: hunk.compared, ..comparison }))
}

struct Hunk<'a> {
    sides: [&'a Runnable; 2],
    texts: [String; 2],
    registers: &'a [RegisterInfo],
    trials: Trials<'a>,
    unseen: Unseen,
    is_renaming: bool,
    modes: Modes,
    touches_memory: bool,
    /// The units that each side has been seen to write. Under a condition, it does not on every input.
    written: [BTreeSet<u16>; 2],
    compared: u32,
}

impl Hunk<'_> {
    fn search(&mut self, options: &CheckOptions) -> Result<Comparison, Message> {
        let constants = self.survey()?;
        let plan = self.trials.plan(&constants);
        // Only runs show the rules that a side breaks, so a proof does not stand in for them.
        let count = options.inputs.filter(|&inputs| inputs > 0).map_or(plan.len(), |inputs| inputs as usize);
        let (mut obstacle, mut doubt) = (None, None);
        for (turn, &style) in plan.iter().cycle().take(count).enumerate() {
            let is_due = self.trials.wave_size == 1 || turn < WAVE_TRIALS_TRACED || turn % WAVE_TRACING_INTERVAL == 0;
            match self.try_one(style, is_due, doubt.is_none()) {
                Ok(Some(found)) if found.outcome == Outcome::Different || self.is_renaming => return Ok(found),
                Ok(found) => doubt = doubt.or(found),
                Err(why) => obstacle = Some(why),
            }
        }
        match (doubt, obstacle) {
            (Some(doubt), _) => Ok(doubt),
            (None, Some(why)) if self.compared == 0 => Err(why),
            (None, _) => {
                let comparison = match (self.prove(options.proof_effort)?, self.unseen.difference(self.sides)) {
                    (found, _) if found.outcome != Outcome::Same => return Ok(found),
                    (_, Some(doubt)) => Comparison::undecided(doubt),
                    (same, None) => same,
                };
                let readable = self.trials.input(if self.touches_memory { Style::Addresses } else { Style::Small });
                Ok(build!(Comparison { replay: Some(self.replay(&readable, 0)), ..comparison }))
            }
        }
    }

    /// The prover's example counts only if the runs differ on it too.
    fn prove(&mut self, effort: u32) -> Result<Comparison, Message> {
        let same = Comparison::new(Outcome::Same, "");
        let why = match proof::attempt(self.sides, self.modes, effort)? {
            Sameness::Proved => return Ok(build!(Comparison { proved: true, ..same })),
            _ if self.modes == Modes::Any => {
                return Ok(Comparison::undecided("it may matter that the loop is tail-predicated"));
            }
            Sameness::Doubted(start, why) => {
                let input = proof::input_of(&start, self.sides[0], self.registers);
                if let Ok(Some(found)) = self.try_input(&input, true, true) {
                    return Ok(found);
                }
                why
            }
            Sameness::Unproved(why) => why,
        };
        Ok(build!(Comparison { unproved_because: Some(why.to_owned()), ..same }))
    }

    /// Finds the registers that are addresses, and returns the constants: those written out, then those built up.
    fn survey(&mut self) -> Result<Vec<u32>, Message> {
        let mut constants: Vec<u32> = self.sides.iter().flat_map(|side| &side.constants).map(|&it| it as u32).collect();
        for side in self.sides {
            let inputs = [Style::Addresses, Style::Misaligned].map(|style| self.trials.input(style));
            let [first, second] = [Footprint::of(side, &inputs[0])?, Footprint::of(side, &inputs[1])?];
            constants.extend(&first.immediates);
            constants.extend(first.results.intersection(&second.results));
            self.trials.pointers.extend(first.pointers.union(&second.pointers));
            self.touches_memory |= !(self.trials.pointers.is_empty() && first.accesses.is_empty());
        }
        let mut seen = BTreeSet::new();
        constants.retain(|&constant| seen.insert(constant));
        Ok(constants)
    }

    /// What one more input shows, if anything. An error says why neither side could be run on it.
    fn try_one(&mut self, style: Style, may_trace: bool, wants_doubts: bool) -> Result<Option<Comparison>, Message> {
        let mut input = self.trials.input(style);
        if may_trace && self.touches_memory && style != Style::Junk {
            let loaded = Footprint::of(self.sides[0], &input)?.accesses.concat();
            let loaded = loaded.iter().filter(|byte| byte.stored.is_none()).map(|byte| byte.address);
            self.trials.fill(&mut input, style, loaded);
        }
        self.try_input(&input, may_trace, wants_doubts)
    }

    fn try_input(&mut self, input: &Input, may_trace: bool, wants_doubts: bool) -> Result<Option<Comparison>, Message> {
        let ends = match [self.run(0, input)?, self.run(1, input)?] {
            [Ok(old), Ok(new)] => [old, new],
            [Err(why), Err(_)] => return Err(why),
            [Err(why), _] => {
                return self.doubt(input, format!("only the old asm faults on some inputs: {}", why.text));
            }
            [_, Err(why)] => {
                return self.doubt(input, format!("only the new asm faults on some inputs: {}", why.text));
            }
        };
        self.compared += 1;
        if let Some(found) =
            Found::between(self.sides, input, [&*ends[0], &*ends[1]], self.registers, &mut self.written)?
        {
            return self.finding(input, found).map(Some);
        }
        let outputs = ends.each_ref().map(|end| end.world().outputs.iter().map(|(_, output)| output));
        if wants_doubts && !outputs[0].clone().eq(outputs[1].clone()) {
            return self.doubt(input, "the exports or the writes to images differ".to_owned());
        }
        let rules = ends.each_ref().map(|end| &end.world().warnings);
        let is_new = |rule| rules[0].iter().all(|old| old.rule != Some(rule));
        if let Some(breach) = rules[1].iter().find(|warning| wants_doubts && warning.rule.is_some_and(is_new)) {
            return self.doubt(input, format!("only the new asm breaks a rule: {}", breach.message));
        }
        if may_trace && (self.touches_memory && wants_doubts || self.unseen.has_idle()) {
            let footprints = [Footprint::of(self.sides[0], input)?, Footprint::of(self.sides[1], input)?];
            self.unseen.note(&footprints);
            self.written.iter_mut().zip(&footprints).for_each(|(all, seen)| all.extend(&seen.written));
            if wants_doubts && footprints[0].accesses != footprints[1].accesses {
                return self.doubt(input, unseen::ACCESSES_DIFFER.to_owned());
            }
        }
        Ok(None)
    }

    /// The machine at the end, or its fault. The outer error is about the asm, whatever the input.
    fn run(&self, side: usize, input: &Input) -> Result<Result<Box<dyn Executor>, Message>, Message> {
        let runnable = self.sides[side];
        let mut machine = footprint::start(runnable, input)?;
        match machine.run(runnable.program.layout().statements.len() as u64) {
            Stop::Finished => Ok(Ok(machine)),
            Stop::Failed(fault) if fault.problem == Problem::Fault => Ok(Err(runnable.message(&fault))),
            Stop::Failed(problem) => Err(runnable.message(&problem)),
            Stop::Paused => Err(Message::error("the lines do not run straight through")),
        }
    }

    fn doubt(&self, input: &Input, reason: String) -> Result<Option<Comparison>, Message> {
        self.on_input(input, 0, Comparison::undecided(reason)).map(Some)
    }

    fn finding(&self, input: &Input, found: Found) -> Result<Comparison, Message> {
        let comparison = match &found.one_sided {
            Some(name) => {
                Comparison::undecided(format!("{name} is written by one side only, which matters if it is read later"))
            }
            None => Comparison::new(Outcome::Different, format!("{} differs", found.differences[0].place)),
        };
        self.on_input(input, found.lane, build!(Comparison { differences: found.differences, ..comparison }))
    }

    /// Adds the registers that either side reads, and the replay.
    fn on_input(&self, input: &Input, lane: u32, mut comparison: Comparison) -> Result<Comparison, Message> {
        if self.is_renaming {
            (comparison.outcome, comparison.reason) = (Outcome::Undecided, "the registers are renamed".to_owned());
        }
        let read = &Footprint::of(self.sides[0], input)?.inputs | &Footprint::of(self.sides[1], input)?.inputs;
        let start = footprint::start(self.sides[0], input)?;
        let shown = self.registers.iter().filter(|register| register.unit_range().any(|unit| read.contains(&unit)));
        comparison.input = shown.map(|register| (register.name.clone(), contents(&*start, register, lane))).collect();
        if input.grid != Grid::wave(self.trials.wave_size) {
            let lanes = input.grid.active_lanes & u64::MAX >> (64 - self.trials.wave_size);
            comparison.input.push(("the active lanes".to_owned(), format!("{lanes:#x}")));
        }
        Ok(build!(Comparison { replay: Some(self.replay(input, lane)), ..comparison }))
    }

    fn replay(&self, input: &Input, lane: u32) -> Replay {
        Replay::new(self.texts.clone(), stored(self.sides[0], input, self.registers), lane)
    }
}

/// The registers that either side uses, without those inside another.
fn used(sides: [&Runnable; 2]) -> Vec<RegisterInfo> {
    let shown = sides.iter().flat_map(|side| used_registers(&*side.program, 0..side.program.layout().statements.len()));
    let mut registers: Vec<_> = shown.map(|shown| shown.register).collect();
    registers.sort_by_key(|register| (register.first_unit, std::cmp::Reverse(register.units)));
    registers.dedup_by(|inner, outer| outer.unit_range().contains(&inner.first_unit));
    registers
}

/// Flags keep their junk, and what the machine sets up, such as the stack pointer, stays.
fn is_free(register: &RegisterInfo, machine: &dyn Executor) -> bool {
    holds_data(register) && machine.is_junk(0, register.first_unit, 0)
}

/// The input as a start state, which holds registers as text.
fn stored(runnable: &Runnable, input: &Input, registers: &[RegisterInfo]) -> StartState {
    let text = |register: &RegisterInfo| {
        let units: Vec<_> =
            input.settings.iter().filter(|setting| register.unit_range().contains(&setting.unit)).collect();
        let lane = |lane: usize| written(register, units.iter().map(|unit| unit.values[lane]));
        Some((register.name.clone(), (0..units.first()?.values.len()).map(lane).collect::<Vec<_>>().join("; ")))
    };
    build!(StartState { registers: registers.iter().filter_map(text).collect(), ..input.store(runnable) })
}

//! Gives a template's operands registers, assembles it, and runs it as bare asm.

use std::any::Any;
use std::rc::Rc;

use lanestep_target::inline_asm::{Access, Binding, Direction, End, Flaw, Piece, Start, Statement, Template, Words};
use lanestep_target::{Grid, Signature};

use super::{Binder, Class, Units, classes};
use crate::asm::expand::expand;
use crate::junk::{self, Fill};
use crate::{
    Assembly, CallEvent, Coverage, Executor, Items, Launch, Memory, Moment, Problem, Program, Referee, RegisterSetting,
    Reply, Stop, Touch, TouchKind,
};

const MOST_STEPS: u64 = 4096;
const MOST_SHARINGS: usize = 4;
const FILLS: [Fill; Start::VARIANTS] = [Fill::Random, Fill::Ones, Fill::Zeros];
/// Moves the code, for a template that takes its own address.
const ELSEWHERE: &str = ".space 4096\n";

#[derive(Clone, PartialEq)]
enum Place {
    Registers(Units),
    Memory(Units),
    Constant(i64),
}

impl Place {
    fn units(&self) -> Option<&Units> {
        match self {
            Self::Registers(units) | Self::Memory(units) => Some(units),
            Self::Constant(_) => None,
        }
    }
}

/// The template with one choice of registers.
struct Version {
    places: Vec<Place>,
    program: Box<dyn Program>,
}

pub(super) struct Bound {
    binder: Rc<dyn Binder>,
    function: Signature,
    is_output: Vec<bool>,
    bindings: Vec<Option<Binding>>,
    usual: Version,
    moved: Version,
    sharings: Vec<Version>,
}

impl Bound {
    pub fn new(binder: Rc<dyn Binder>, statement: &Statement, function: &Signature) -> Result<Self, String> {
        let places = allocate(&*binder, statement)?;
        let usual = Version::new(&*binder, statement, places.clone(), "")?;
        let moved = Version::new(&*binder, statement, places.clone(), ELSEWHERE)?;
        // One instruction reads before it writes. The other is the mark of the end.
        let inputs = (0..places.len()).filter(|_| usual.program.layout().statements.len() > 2);
        let shared = inputs.flat_map(|input| shared(&*binder, statement, &places, input));
        let sharings = shared.filter_map(|places| Version::new(&*binder, statement, places, "").ok());
        Ok(Self {
            sharings: sharings.take(MOST_SHARINGS).collect(),
            bindings: places.iter().map(|place| place.units().map(|units| binder.binding(units))).collect(),
            is_output: statement.operands.iter().map(|operand| operand.is_output()).collect(),
            function: function.clone(),
            binder,
            usual,
            moved,
        })
    }

    fn settings(&self, version: &Version, start: &Start, seed: u64) -> Vec<RegisterSetting> {
        let mut settings = self.binder.surroundings(&self.function, junk::register(seed, 0, 0));
        for (operand, place) in version.places.iter().enumerate().filter(|(operand, _)| !self.is_output[*operand]) {
            let is_uniform = self.bindings[operand].is_some_and(|binding| binding.is_uniform);
            for (word, unit) in place.units().cloned().into_iter().flatten().enumerate() {
                let threads = 0..if is_uniform { 1 } else { version.program.wave_size() };
                let mut values: Vec<u32> = threads.map(|thread| junk::register(seed, unit.into(), thread)).collect();
                for (lane, inputs) in start.lanes {
                    values[if is_uniform { 0 } else { *lane as usize }] = inputs[operand][word];
                }
                settings.push(RegisterSetting { unit, values });
            }
        }
        settings
    }

    fn outputs(&self, version: &Version, machine: &dyn Executor, lane: u32) -> Words {
        let words = |(place, &is_output): (&Place, &bool)| {
            let units = place.units().filter(|_| is_output).cloned().into_iter().flatten();
            units.map(|unit| machine.unit(0, unit, lane)).collect()
        };
        version.places.iter().zip(&self.is_output).map(words).collect()
    }

    fn lasting(&self, machine: &dyn Executor) -> Vec<u32> {
        self.binder.lasting().iter().map(|&(unit, bits, _)| machine.unit(0, unit, 0) & bits).collect()
    }

    fn flaw(&self, machine: &dyn Executor, stop: Stop, lasting: &[u32]) -> Option<Flaw> {
        let (world, leaves) = (machine.world(), || Flaw::Unsupported("inline asm that jumps out of itself".to_owned()));
        let changed = self.lasting(machine).iter().zip(lasting).position(|(after, before)| after != before);
        let has_ended = world.coverage.flags().last().is_some_and(|seen| seen & Coverage::RAN != 0);
        Some(match stop {
            _ if !world.calls.is_empty() => leaves(),
            _ if world.warnings.iter().any(|warning| warning.rule.is_none()) => Flaw::ReadsJunk,
            _ if world.warnings.iter().any(|warning| warning.rule == Some("misaligned access")) => Flaw::Misaligned,
            Stop::Paused => Flaw::TooLong,
            Stop::Failed(problem) if problem.is_trap() => Flaw::Traps,
            Stop::Failed(problem) if problem.reason.starts_with("jump") => leaves(),
            Stop::Failed(problem) if problem.problem == Problem::Fault => Flaw::Faults,
            Stop::Failed(problem) => Flaw::Unsupported(problem.reason),
            Stop::Finished if !has_ended => leaves(),
            Stop::Finished => {
                Flaw::Unsupported(format!("inline asm that changes {}", self.binder.lasting()[changed?].2))
            }
        })
    }
}

impl Template for Bound {
    fn bindings(&self) -> &[Option<Binding>] {
        &self.bindings
    }

    fn sharings(&self) -> usize {
        self.sharings.len()
    }

    fn run(&self, start: &Start) -> End {
        let unshared = if start.variant == 0 { &self.usual } else { &self.moved };
        let version = start.sharing.map_or(unshared, |sharing| &self.sharings[sharing]);
        let seed = FILLS[start.variant].seed(1);
        let active_lanes = start.lanes.iter().fold(0, |lanes, (lane, _)| lanes | 1 << lane);
        let launch = Launch {
            entry: 0,
            name: "",
            signature: None,
            arguments: &[],
            grid: &Grid { active_lanes, ..Grid::wave(version.program.wave_size()) },
            registers: &self.settings(version, start, seed),
            layout: None,
            seed,
            stack_shift: 16 * start.variant as u32,
            diagnose: true,
        };
        let mut memory = Memory::default().with_seed(seed);
        version.program.layout().data(&mut memory);
        start.memory.iter().for_each(|(address, bytes)| memory.initialise(*address, bytes));
        let mut machine = match version.program.start(&launch, memory) {
            Ok(machine) => machine,
            Err(problem) => return End { flaw: Some(Flaw::Unsupported(problem.reason)), ..End::default() },
        };
        machine.world_mut().referee = Some(Box::new(Recorder::default()));
        let lasting = self.lasting(&*machine);
        let stop = machine.run(MOST_STEPS);
        let recorder =
            machine.world_mut().referee.take().and_then(|it| (it as Box<dyn Any>).downcast::<Recorder>().ok());
        End {
            outputs: start.lanes.iter().map(|&(lane, _)| self.outputs(version, &*machine, lane)).collect(),
            accesses: recorder.map(|recorder| recorder.0).unwrap_or_default(),
            steps: machine.world().steps,
            flaw: self.flaw(&*machine, stop, &lasting),
        }
    }
}

impl Version {
    fn new(binder: &dyn Binder, statement: &Statement, places: Vec<Place>, prefix: &str) -> Result<Self, String> {
        let text = statement.fill(|index, modifier| {
            let printed = match &places[index] {
                Place::Registers(units) => binder.print_register(units, modifier),
                Place::Memory(units) => binder.print_memory(units, modifier),
                Place::Constant(value) => binder.print_constant(*value, statement.operands[index].shape, modifier),
            };
            printed.ok_or_else(|| format!("the inline asm modifier `{}` on this operand", modifier.unwrap_or(' ')))
        })?;
        let (set, target) = (binder.set(), binder.target());
        let no_files = |_: &str, _: Option<&str>| Err("inline asm cannot include files".to_owned());
        let expanded = expand(&format!("{prefix}{text}\n{}\n", set.nop()), &set.dialect(target), &no_files);
        let named = |problem: &crate::Diagnostic| match problem.reason.as_str() {
            "undefined symbol" => "inline asm that names a symbol outside itself".to_owned(),
            reason => format!("{reason}, in inline asm"),
        };
        expanded.problem.as_ref().map_or(Ok(()), |problem| Err(named(problem)))?;
        let program = set.assemble(&Assembly::bare(target.clone(), &expanded.text));
        let program = program.map_err(|problems| problems.first().map_or("inline asm".to_owned(), named))?;
        let layout = program.layout();
        let problems = (0..layout.statements.len()).filter_map(|index| program.problem(index));
        problems.chain(layout.problems()).next().map_or(Ok(()), |problem| Err(named(problem)))?;
        match layout.statements.iter().find(|statement| binder.reaches_outside(&statement.mnemonic)) {
            Some(statement) => Err(format!("{} in inline asm", statement.mnemonic)),
            None => Ok(Self { places, program }),
        }
    }
}

/// Gives each operand registers that neither another operand, a clobber nor the template's own text has.
fn allocate(binder: &dyn Binder, statement: &Statement) -> Result<Vec<Place>, String> {
    let texts =
        statement.pieces.iter().filter_map(|piece| if let Piece::Text(text) = piece { Some(text) } else { None });
    let words = texts.flat_map(|text| text.split(|c: char| c.is_whitespace() || ",{}-!|()".contains(c)));
    // A range of registers has brackets of its own, and an address has them around it.
    let names = words.flat_map(|word| [word, word.trim_matches(['[', ']'])]);
    let names = names.chain(statement.clobbers.iter().map(String::as_str));
    let mut taken: Vec<Units> = names.filter_map(|name| binder.register(&name.to_ascii_lowercase())).collect();
    taken.extend(statement.operands.iter().filter_map(|it| binder.find(&it.fixed()?.to_ascii_lowercase(), it.shape)));
    let mut places: Vec<Place> = Vec::new();
    for operand in &statement.operands {
        let is_free = |units: &Units| operand.fixed().is_some() || taken.iter().all(|other| !overlap(units, other));
        let place = |class| match class {
            Class::Registers(all) => all.into_iter().find(is_free).map(Place::Registers),
            Class::Memory(all) => all.into_iter().find(is_free).map(Place::Memory),
            Class::Constant => operand.literal.map(Place::Constant),
        };
        let place = match operand.tie() {
            Some(output) => Some(places[output].clone())
                .filter(|_| statement.operands[output].shape.words() == operand.shape.words()),
            None => classes(binder, operand).into_iter().filter_map(place).min_by_key(|place| place.units().is_none()),
        };
        let place =
            place.ok_or_else(|| format!("the inline asm constraint `{}` on this operand", operand.codes.concat()))?;
        taken.extend(place.units().cloned());
        places.push(place);
    }
    Ok(places)
}

/// For each output that a compiler may put where `input` is: `places` with it there.
fn shared(binder: &dyn Binder, statement: &Statement, places: &[Place], input: usize) -> Vec<Vec<Place>> {
    let is_plain = matches!(statement.operands[input].direction, Direction::Input { tie: None, .. });
    let Some(units) = places[input].units().filter(|_| is_plain) else { return Vec::new() };
    let may_share = |&output: &usize| {
        let operand = &statement.operands[output];
        operand.direction == Direction::Output { is_early: false }
            && statement.operands.iter().all(|other| other.tie() != Some(output))
            && classes(binder, operand).iter().any(|it| matches!(it, Class::Registers(all) if all.contains(units)))
    };
    let moved = |output: usize| {
        let mut places = places.to_vec();
        places[output] = Place::Registers(units.clone());
        places
    };
    (0..places.len()).filter(may_share).map(moved).collect()
}

fn overlap(a: &Units, b: &Units) -> bool {
    a.start < b.end && b.start < a.end
}

/// Lists a run's accesses.
#[derive(Clone, Default)]
struct Recorder(Vec<Access>);

impl Referee for Recorder {
    fn clone_box(&self) -> Box<dyn Referee> {
        Box::new(self.clone())
    }

    fn footprint(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn touched(&mut self, moment: Moment, touch: &Touch, _: bool, memory: &mut Memory) {
        let Touch { items, kind, address, size, .. } = *touch;
        let mut stored = vec![0; if kind.stores() { size as usize } else { 0 }];
        memory.peek(address, &mut stored);
        let (step, lane, loads) = (moment.step, items.lanes.trailing_zeros(), kind != TouchKind::Store);
        self.0.push(Access { step, lane, address, size, loads, stored });
    }

    fn ordered(&mut self, _: Moment, _: Items) {}

    fn takes_claim(&mut self) -> bool {
        false
    }

    fn signature(&self, _: u32, _: u64) -> Option<Rc<Signature>> {
        None
    }

    fn called(&mut self, _: &CallEvent, _: &mut Memory) -> Option<Reply> {
        None
    }
}

//! Runs the IR on unknowns.

mod accesses;

use lanestep_interp::{Flow, Lane, LaneValue, Meaning};
use lanestep_term::{Dynamic, NoTerm};

use self::accesses::Accesses;
use crate::launch::Launch;
use crate::logic::{ALWAYS, Flag, NEVER};
use crate::memory::{Log, World};
use crate::paths::{Frontier, Run, State};
use crate::unknowns::Kinds;
use crate::{Branch, Subject};

const LEFT_OPEN: &str = "the IR may go on from a value that it leaves open";

/// What the IR does on every input on which it is defined.
pub(crate) struct Expected {
    /// Its leaves, if the function can return.
    pub result: Option<Vec<LaneValue>>,
    pub traps: Flag,
    pub log: Log,
    pub has_parted: bool,
    pub has_flat_access: bool,
    pub may_be_undefined: bool,
    pub is_undef_frozen: bool,
}

struct Lanes(Vec<LaneValue>);

impl State for Lanes {
    fn merge(&mut self, condition: Flag, other: Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            if own.bits.term() != other.bits.term() || own.poison.term() != other.poison.term() {
                *own = LaneValue::select(condition, &other, own);
            }
        }
    }
}

struct Runner<'a> {
    subject: &'a Subject<'a>,
    outside: Accesses<'a>,
    returned: Option<Run<Lanes>>,
    traps: Flag,
    may_be_undefined: bool,
    is_undef_frozen: bool,
    /// Whether it widens a pointer by a cast between address spaces.
    makes_flat_pointers: bool,
}

pub(crate) fn run(subject: &Subject<'_>, launch: &Launch, world: &mut World) -> Result<Expected, NoTerm> {
    let mut runner = Runner {
        subject,
        outside: Accesses::new(subject, launch, world),
        returned: None,
        traps: NEVER,
        may_be_undefined: false,
        is_undef_frozen: false,
        makes_flat_pointers: false,
    };
    let times_run = |step| (subject.times_run)(Branch::Ir { line: subject.ir.line_of(step) });
    let mut frontier = Frontier::starting(0, runner.enter(launch)?, &times_run);
    while let Some((step, run)) = frontier.next(&runner.outside.world.question)? {
        runner.step(step, run, &mut frontier)?;
    }
    if runner.makes_flat_pointers && runner.outside.has_flat_access {
        return Err(NoTerm("a flat pointer may lead to LDS or scratch"));
    }
    let Runner { outside, returned, traps, may_be_undefined, is_undef_frozen, .. } = runner;
    let result = returned.map(|run| run.state.0);
    let (has_parted, has_flat_access) = (frontier.has_parted, outside.has_flat_access);
    Ok(Expected {
        result,
        traps,
        log: outside.finish()?,
        has_parted,
        has_flat_access,
        may_be_undefined,
        is_undef_frozen,
    })
}

impl Runner<'_> {
    fn enter(&mut self, launch: &Launch) -> Result<Lanes, NoTerm> {
        let mut registers = Lanes(self.subject.ir.registers().iter().map(|lane| self.constant(lane)).collect());
        let arguments = Vec::from_iter(launch.arguments.iter().flatten().cloned().map(LaneValue::from));
        let entry = self.subject.ir.entry(&arguments)?;
        self.apply(ALWAYS, &entry, &mut registers);
        Ok(registers)
    }

    fn constant(&mut self, lane: &Lane) -> LaneValue {
        let LaneValue { bits, poison } = lane.into();
        if lane.is_poison() || lane.constrains() {
            return LaneValue { bits, poison };
        }
        self.outside.undefined(bits.width()).into()
    }

    fn apply(&mut self, when: Flag, meaning: &Meaning, registers: &mut Lanes) {
        let question = &mut self.outside.world.question;
        self.may_be_undefined |= crate::logic::settled(when & meaning.undefined) != Some(false);
        question.grant(!(when & meaning.undefined));
        question.forbid(when & meaning.ambiguous, LEFT_OPEN);
        registers.0[meaning.destination.clone()].clone_from_slice(&meaning.result);
    }

    fn step(&mut self, step: usize, mut run: Run<Lanes>, frontier: &mut Frontier<Lanes>) -> Result<(), NoTerm> {
        let (program, when) = (self.subject.ir, run.path.holds());
        self.outside.begin_step(when);
        let meaning = program.meaning(step, &|register| run.state.0[register].clone(), &mut self.outside)?;
        self.apply(when, &meaning, &mut run.state);
        self.note(program.opcode_of(step), &meaning);
        let question = &mut self.outside.world.question;
        match meaning.flow {
            Flow::Next => frontier.go(step, step + 1, run, question)?,
            Flow::Return(leaves) => Run { path: run.path, state: Lanes(leaves) }.merge_into(&mut self.returned),
            Flow::Trap => self.traps = self.traps | when,
            Flow::Branch(ways) => {
                for way in ways {
                    let Some(path) = run.path.and(way.when) else { continue };
                    let mut state = Lanes(run.state.0.clone());
                    way.phis.into_iter().for_each(|(register, value)| state.0[register] = value);
                    frontier.go(step, way.step, Run { path, state }, question)?;
                }
            }
        }
        Ok(())
    }

    fn note(&mut self, opcode: &str, meaning: &Meaning) {
        self.outside.epoch += usize::from(meaning.fence.is_some());
        let world = &mut *self.outside.world;
        world.events.are_present |= meaning.fence.is_some();
        let mut bits = meaning.result.iter().map(|lane| &lane.bits);
        match opcode {
            "freeze" => {
                let is_undefined =
                    |bits: &Dynamic| world.question.unknowns.kinds_in(bits.term()).meets(Kinds::UNDEFINED);
                self.is_undef_frozen |= bits.any(is_undefined);
            }
            "addrspacecast" => self.makes_flat_pointers |= bits.any(|bits| bits.width() > 32),
            _ => {}
        }
    }
}

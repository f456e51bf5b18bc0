//! Runs one side, acts as its callees, and records all that can be seen of the run from outside.

use std::{any::Any, collections::BTreeMap, rc::Rc, sync::Arc};

use lanestep_machine::junk::Fill;
use lanestep_machine::{CallEvent, Diagnostic, Executor, Items, Memory, Moment, Referee, Reply, Stop, Symbols, Touch};
use lanestep_target::{Address, Scalar, Signature};

use super::inputs::Trial;
use super::objects::{Objects, Place};
use crate::Case;
use crate::case::Runnable;
use crate::check::endless_after;
use crate::start::numbers::{Numbers, Style};

/// The longest that the new asm is waited for.
const LONGEST_WAIT: u64 = 4_000_000;
/// A run that accesses memory more often than this is not compared.
const MOST_ACCESSES: usize = 1 << 18;

pub(super) struct Side<'a> {
    pub name: &'static str,
    pub runnable: &'a Runnable,
    pub objects: Rc<Objects>,
    /// The declared functions that do not return.
    endless: Rc<[String]>,
    /// And those that take more arguments than they declare.
    pub variadic: Vec<String>,
}

/// The bytes that were stored, each with its last value.
pub(super) type Stores = BTreeMap<Place, u8>;

/// What goes on outside the frame.
#[derive(Clone)]
pub(super) struct Outside {
    objects: Rc<Objects>,
    symbols: Arc<Symbols>,
    endless: Rc<[String]>,
    trial: Rc<Trial>,
    big_endian: bool,
    pub accesses: Vec<(Moment, Touch)>,
    /// How many of them a callee has seen.
    seen: usize,
    /// For each call, what was stored since the one before.
    pub shown: Vec<Stores>,
    /// The instructions that order memory, each with the number of accesses before it.
    pub barriers: Vec<(usize, u32)>,
    exclusive_stores: u32,
}

pub(super) struct Run {
    /// `None` if it could not start.
    pub machine: Option<Box<dyn Executor>>,
    pub stop: Stop,
}

impl<'a> Side<'a> {
    /// The error says why the asm cannot be compared.
    pub fn of(case: &'a Case, name: &'static str) -> Result<Self, String> {
        let blame = |message: crate::Message| {
            let line = message.asm_line.map(|line| format!(", line {line}")).unwrap_or_default();
            format!("the {name} asm{line}: {}", message.text)
        };
        let runnable: &Runnable = case.runnable().map_err(blame)?;
        case.preconditions().map_err(|why| why.text)?;
        runnable
            .problems()
            .chain(&runnable.missing_pools)
            .next()
            .map_or(Ok(()), |problem| Err(blame(runnable.message(problem))))?;
        let module =
            case.declaration().filter(|_| runnable.signature.is_some()).ok_or("the declaration cannot be read")?;
        let named = |test: fn(&lanestep_ir::Function) -> bool| {
            module.functions.iter().filter(move |it| test(it)).map(|it| it.name.clone())
        };
        if named(|function| function.variadic).any(|variadic| variadic == runnable.name) {
            return Err("the function is variadic; declare the arguments that it is to be given".to_owned());
        }
        let (endless, variadic) =
            (named(|it| it.attributes.has("noreturn")).collect(), named(|it| it.variadic).collect());
        Ok(Self { name, runnable, objects: Rc::new(Objects::of(runnable, module)), endless, variadic })
    }

    pub fn start(&self, trial: &Rc<Trial>) -> Result<Box<dyn Executor>, Diagnostic> {
        let (runnable, input, big_endian) = (self.runnable, &trial.input, self.runnable.target.is_big_endian());
        let mut memory = input.initial_memory(runnable);
        self.objects.vary(&mut memory, input.seed.into(), trial.style, trial.changes_globals, big_endian);
        let mut machine = input.start(runnable, memory, true)?;
        machine.world_mut().referee = Some(Box::new(Outside {
            objects: Rc::clone(&self.objects),
            symbols: Arc::clone(&runnable.program.layout().symbols),
            endless: Rc::clone(&self.endless),
            trial: Rc::clone(trial),
            big_endian,
            accesses: Vec::new(),
            seen: 0,
            shown: Vec::new(),
            barriers: Vec::new(),
            exclusive_stores: 0,
        }));
        Ok(machine)
    }

    /// `skew` moves the results of approximate instructions by so many ulps.
    pub fn run(&self, trial: &Rc<Trial>, steps: u64, skew: i8) -> Run {
        match self.start(trial) {
            Ok(mut machine) => {
                machine.world_mut().estimates.skew = skew;
                Run { stop: machine.run(steps), machine: Some(machine) }
            }
            Err(problem) => Run { machine: None, stop: Stop::Failed(problem) },
        }
    }
}

impl Run {
    pub fn outside(&self) -> Option<&Outside> {
        let referee: &dyn Any = self.machine.as_ref()?.world().referee.as_deref()?;
        referee.downcast_ref()
    }

    pub fn steps(&self) -> u64 {
        self.machine.as_ref().map_or(0, |machine| machine.world().steps)
    }

    /// How long to wait for the other side.
    pub fn patience(&self) -> u64 {
        endless_after(self.steps()).min(LONGEST_WAIT + 30 * self.steps())
    }

    pub fn has_calls(&self) -> bool {
        self.outside().is_some_and(|outside| !outside.shown.is_empty())
    }

    pub fn traps(&self) -> bool {
        matches!(&self.stop, Stop::Failed(fault) if fault.is_trap())
    }

    pub fn returns(&self) -> bool {
        self.stop == Stop::Finished && self.machine.as_ref().is_some_and(|machine| !machine.world().is_halted)
    }

    pub fn is_too_long(&self) -> bool {
        self.stop == Stop::Paused || self.outside().is_some_and(|outside| outside.accesses.len() == MOST_ACCESSES)
    }

    /// What the run does that no right function does, as the end of a sentence.
    pub fn unfit(&self, runnable: &Runnable) -> Option<String> {
        let on_line = |instruction: u32| runnable.asm_line(instruction as usize).unwrap_or(0);
        let breach = self.machine.as_ref().and_then(|machine| machine.world().first_breach());
        let violation = || self.machine.as_ref().filter(|_| self.returns())?.finish().violations.into_iter().next();
        match (breach, &self.stop) {
            (Some(breach), _) => {
                Some(format!("breaks a rule on line {}: {}", on_line(breach.instruction), breach.rule?))
            }
            (_, Stop::Failed(fault)) if !fault.is_trap() => {
                Some(format!("stops on line {}: {}", fault.line, fault.reason))
            }
            _ if self.is_too_long() => Some("runs too long".to_owned()),
            _ => violation().map(|violation| format!("breaks the calling convention: {}", violation.reason)),
        }
    }
}

impl Outside {
    fn unseen_stores(&self) -> impl Iterator<Item = Address> {
        let stores = self.accesses[self.seen..].iter().map(|(_, touch)| touch).filter(|touch| touch.kind.stores());
        stores.flat_map(|store| (0..store.size).map(|at| store.address.plus(at.into())))
    }

    /// What has been stored since the last call.
    pub fn stores(&self, memory: &Memory) -> Stores {
        self.unseen_stores().map(|address| (self.objects.place(address), memory.byte(address))).collect()
    }

    /// Both sides get the same new contents, whichever bytes each has touched.
    fn overwrite(&self, memory: &mut Memory, seed: u32) {
        self.unseen_stores().for_each(|address| memory.forget(address, 1));
        self.trial.input.memory.iter().for_each(|(address, bytes)| memory.forget(*address, bytes.len() as u64));
        *memory = memory.with_seed(Fill::Random.seed(seed));
        self.objects.vary(memory, seed.into(), Style::Mixed, true, self.big_endian);
    }
}

impl Referee for Outside {
    fn clone_box(&self) -> Box<dyn Referee> {
        Box::new(self.clone())
    }

    fn footprint(&self) -> usize {
        size_of_val(&self.accesses[..])
    }

    fn touched(&mut self, moment: Moment, touch: &Touch, is_frame: bool, _: &mut Memory) {
        if !is_frame && self.accesses.len() < MOST_ACCESSES {
            self.accesses.push((moment, *touch));
        }
    }

    fn ordered(&mut self, moment: Moment, _: Items) {
        self.barriers.push((self.accesses.len(), moment.instruction));
    }

    fn takes_claim(&mut self) -> bool {
        self.exclusive_stores += 1;
        self.trial.input.is_hostile && self.exclusive_stores % 2 == 1
    }

    fn signature(&self, _: u32, _: u64) -> Option<Rc<Signature>> {
        None
    }

    fn called(&mut self, call: &CallEvent, memory: &mut Memory) -> Option<Reply> {
        self.shown.push(self.stores(memory));
        let (input, callee) = (&self.trial.input, self.symbols.find(&call.callee));
        let seed = input.seed.wrapping_add(self.shown.len() as u32);
        let leaves =
            callee.and_then(|callee| Some(callee.signature.as_ref()?.result.ty.leaves())).filter(|_| input.is_hostile);
        if input.is_hostile {
            self.overwrite(memory, seed);
        }
        self.seen = self.accesses.len();
        if self.endless.contains(&call.callee) {
            return Some(Reply::NeverReturns);
        }
        let mut numbers = Numbers::new(seed.into(), self.trial.style, &self.trial.constants);
        let mut pick = |leaf| match leaf {
            Scalar::Pointer { bits, .. } => super::inputs::link(bits, &mut numbers),
            _ => numbers.pick(leaf),
        };
        Some(Reply::Returns(leaves?.into_iter().map(&mut pick).collect()))
    }
}

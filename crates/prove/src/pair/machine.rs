//! The machine on which each of two straight runs takes its turn.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use lanestep_machine::{Exit, OneLane, Program, RegisterInfo, RegisterKind, SymbolicMachine, TouchKind, Unit};
use lanestep_target::Space;
use lanestep_term::{Value, give_up, path};

use super::FixedBits;
use super::lane::AnyLane;
use crate::asm::UNMODELLED;
use crate::logic::{Flag, NEVER};
use crate::memory::World;
use crate::unknowns::Kinds;

pub(super) struct Access {
    pub kind: TouchKind,
    pub space: Space,
    pub bytes: u32,
    pub is_store: bool,
    pub when: Flag,
    pub address: Value<u64>,
    pub value: Value<u64>,
}

/// What one side has done.
pub(super) struct Effects {
    pub units: BTreeMap<Unit, Value<u32>>,
    pub accesses: Vec<Access>,
    pub is_misaligned: Flag,
}

impl Default for Effects {
    fn default() -> Self {
        Self { units: BTreeMap::new(), accesses: Vec::new(), is_misaligned: NEVER }
    }
}

pub(super) struct Machine {
    /// The registers that have been read, as they are at the start.
    pub start: RefCell<BTreeMap<Unit, Value<u32>>>,
    pub effects: RefCell<Effects>,
    pub lane: Option<AnyLane>,
    world: Rc<RefCell<World>>,
    registers: Vec<RegisterInfo>,
    /// What is loaded, by the place of the load among a side's accesses.
    loaded: RefCell<BTreeMap<usize, Value<u64>>>,
}

impl Machine {
    pub fn new(world: &Rc<RefCell<World>>, program: &dyn Program, fixed: &[FixedBits]) -> Self {
        let lane = (program.wave_size() > 1).then(|| AnyLane::new(world, program.wave_size()));
        let (start, effects, loaded) = Default::default();
        let machine = Self { start, effects, world: Rc::clone(world), lane, registers: program.registers(), loaded };
        for &FixedBits { unit, mask, value } in fixed {
            let unit = Unit::shared(unit);
            let word = machine.at_start(unit) & !mask | value & mask;
            machine.start.borrow_mut().insert(unit, word);
        }
        machine
    }

    pub fn after(&self, effects: &Effects, unit: Unit) -> Value<u32> {
        effects.units.get(&unit).copied().unwrap_or_else(|| self.at_start(unit))
    }

    fn at_start(&self, unit: Unit) -> Value<u32> {
        if unit.thread != 0 {
            give_up("its lanes work together");
        }
        *self.start.borrow_mut().entry(unit).or_insert_with(|| {
            let register = self.registers.iter().rfind(|register| register.unit_range().contains(&unit.number));
            let is_per_lane = register.is_some_and(|register| register.kind == RegisterKind::PerThread);
            let kinds = if is_per_lane { Kinds::PER_LANE } else { Kinds::SHARED };
            let name = register.map_or("hidden", |register| &register.name);
            self.world.borrow_mut().question.unknowns.make(name, u32::BITS, kinds).cast()
        })
    }
}

impl SymbolicMachine for Machine {
    fn unit(&self, unit: Unit) -> Value<u32> {
        self.after(&self.effects.borrow(), unit)
    }

    fn set_unit(&self, unit: Unit, value: Value<u32>) {
        let new = path().select(value, self.unit(unit));
        self.effects.borrow_mut().units.insert(unit, new);
    }

    fn load(&self, kind: TouchKind, space: Space, address: Value<u64>, bytes: u32) -> Value<u64> {
        let accesses = &mut self.effects.borrow_mut().accesses;
        let unknown = || {
            let unknowns = &mut self.world.borrow_mut().question.unknowns;
            let is_shared = kind == TouchKind::Load && space == Space::Global && unknowns.is_uniform(address.term());
            unknowns.make("memory", 8 * bytes, if is_shared { Kinds::SHARED } else { Kinds::PER_LANE }).cast()
        };
        let value = *self.loaded.borrow_mut().entry(accesses.len()).or_insert_with(unknown);
        accesses.push(Access { kind, space, bytes, is_store: false, when: path(), address, value });
        value
    }

    fn store(&self, kind: TouchKind, space: Space, address: Value<u64>, bytes: u32, value: Value<u64>) {
        let value = value.zero_extend(8 * bytes);
        let access = Access { kind, space, bytes, is_store: true, when: path(), address, value };
        self.effects.borrow_mut().accesses.push(access);
    }

    fn demand(&self, condition: Flag) {
        let is_misaligned = &mut self.effects.borrow_mut().is_misaligned;
        *is_misaligned = *is_misaligned | path() & !condition;
    }

    fn assume(&self, condition: Flag) {
        self.world.borrow_mut().question.forbid(path() & !condition, UNMODELLED);
    }

    fn leave(&self, _: Exit<Value<u64>>) {
        give_up("the lines may not run straight through");
    }

    fn one_lane(&self) -> Option<&dyn OneLane> {
        self.lane.as_ref().map(|lane| lane as &dyn OneLane)
    }
}

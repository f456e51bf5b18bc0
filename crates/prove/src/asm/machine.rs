//! What the asm's definitions read and write during a proof.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use lanestep_machine::{Exit, OneLane, RegisterInfo, RegisterKind, SymbolicMachine, TouchKind, Unit};
use lanestep_target::Space;
use lanestep_term::{Value, give_up, path};
use rustc_hash::FxHashMap;

use super::UNMODELLED;
use super::accesses::Accesses;
use super::lane::Lane;
use crate::logic::{ALWAYS, Flag, choose, chosen_by, settled};
use crate::memory::World;
use crate::unknowns::Kinds;

const MISALIGNED: &str = "an access may be misaligned";

/// The registers that have been written.
pub(crate) type Units = BTreeMap<Unit, Value<u32>>;

pub(crate) struct Machine {
    pub world: Rc<RefCell<World>>,
    pub lane: Option<Lane>,
    pub memory: RefCell<Accesses>,
    pub units: RefCell<Units>,
    pub exits: RefCell<Vec<(Flag, Exit<Value<u64>>)>>,
    /// When the present step runs.
    pub when: Cell<Flag>,
    /// Whether the lane is switched on. A step uses its registers only then.
    pub is_on: Cell<Flag>,
    registers: Vec<RegisterInfo>,
    junk: RefCell<FxHashMap<Unit, Value<u32>>>,
}

impl Machine {
    pub fn new(world: &Rc<RefCell<World>>, lane: Option<Lane>, memory: Accesses, registers: Vec<RegisterInfo>) -> Self {
        let (units, exits, junk) = Default::default();
        let (when, is_on) = (Cell::new(ALWAYS), Cell::new(ALWAYS));
        Self { world: Rc::clone(world), lane, memory: RefCell::new(memory), units, exits, when, is_on, registers, junk }
    }

    fn register_of(&self, unit: Unit) -> Option<&RegisterInfo> {
        self.registers.iter().rfind(|register| register.unit_range().contains(&unit.number))
    }

    fn is_per_lane(&self, unit: Unit) -> bool {
        self.register_of(unit).is_some_and(|register| register.kind == RegisterKind::PerThread)
    }

    pub fn unit_among(&self, units: &Units, unit: Unit) -> Value<u32> {
        if unit.thread != 0 {
            give_up("its lanes work together");
        }
        let new_junk = || {
            let name = self.register_of(unit).map_or("hidden", |register| &register.name);
            let kinds = if self.is_per_lane(unit) { Kinds::PER_LANE } else { Kinds::SHARED };
            self.world.borrow_mut().question.unknowns.make(name, u32::BITS, kinds).cast()
        };
        units.get(&unit).copied().unwrap_or_else(|| *self.junk.borrow_mut().entry(unit).or_insert_with(new_junk))
    }

    fn require(&self, condition: Flag, fault: &'static str) {
        self.world.borrow_mut().question.forbid(self.when.get() & path() & !condition, fault);
    }
}

impl SymbolicMachine for Machine {
    fn unit(&self, unit: Unit) -> Value<u32> {
        let (value, is_on) = (self.unit_among(&self.units.borrow(), unit), self.is_on.get());
        if settled(is_on).is_none() && self.is_per_lane(unit) { chosen_by(is_on, value) } else { value }
    }

    fn set_unit(&self, unit: Unit, value: Value<u32>) {
        let old = self.unit_among(&self.units.borrow(), unit);
        let new = if self.lane.is_some() { path().select(value, old) } else { choose(path(), value, old) };
        self.units.borrow_mut().insert(unit, new);
    }

    fn load(&self, kind: TouchKind, space: Space, address: Value<u64>, bytes: u32) -> Value<u64> {
        let world = &mut self.world.borrow_mut();
        self.memory.borrow_mut().load(world, self.when.get(), kind, space, address, bytes.into())
    }

    fn store(&self, kind: TouchKind, space: Space, address: Value<u64>, bytes: u32, value: Value<u64>) {
        let (world, value) = (&mut self.world.borrow_mut(), lanestep_term::Dynamic::of(value, 8 * bytes));
        self.memory.borrow_mut().store(world, self.when.get(), kind, space, address, &value);
    }

    fn demand(&self, condition: Flag) {
        self.require(condition, MISALIGNED);
    }

    fn assume(&self, condition: Flag) {
        self.require(condition, UNMODELLED);
    }

    fn leave(&self, exit: Exit<Value<u64>>) {
        self.exits.borrow_mut().push((path(), exit));
    }

    fn mark_safeguard(&self) {
        self.memory.borrow_mut().has_conditions |= settled(path()).is_none();
    }

    fn one_lane(&self) -> Option<&dyn OneLane> {
        self.lane.as_ref().map(|lane| lane as &dyn OneLane)
    }
}

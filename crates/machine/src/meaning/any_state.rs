//! The machine on which one instruction is read by itself: each register and each memory is an unknown.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use lanestep_target::Space;
use lanestep_term::{Memory, NoTerm, Term, Value, path, reasoning};

use super::{Exit, Meaning, MemoryAccess, Shadow, SymbolicMachine, Unit};
use crate::TouchKind;

#[derive(Default)]
struct AnyState {
    /// Whether a register that nothing wrote is zero instead.
    is_cleared: bool,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    units: BTreeMap<Unit, Value<u32>>,
    memories: Vec<(Space, Memory)>,
    accesses: Vec<MemoryAccess>,
    demands: Vec<Term>,
    assumptions: Vec<Term>,
    exits: Vec<(Term, Exit<Term>)>,
    is_safeguard: bool,
}

impl Meaning {
    /// What `execute` does to the shadow.
    ///
    /// # Errors
    /// If it does something that no term expresses.
    pub fn of(execute: impl FnOnce(Shadow)) -> Result<Self, NoTerm> {
        let machine = Rc::new(AnyState::default());
        let (writes, terms) = reasoning(|| {
            execute(Shadow(machine.clone()));
            let changed = |(unit, value): (&Unit, &Value<u32>)| {
                let term = value.term();
                (term != Value::<u32>::input(unit.input()).term()).then_some((*unit, term))
            };
            machine.state.borrow().units.iter().filter_map(changed).collect()
        })?;
        let State { memories, accesses, demands, assumptions, exits, is_safeguard, .. } = machine.state.take();
        let spaces = memories.into_iter().map(|(space, _)| space).collect();
        Ok(Meaning { terms, writes, accesses, demands, assumptions, exits, is_safeguard, spaces })
    }
}

impl Shadow {
    /// Registers that hold zeros, in which an instruction computes from terms that the caller puts there.
    pub fn cleared() -> Self {
        Self(Rc::new(AnyState { is_cleared: true, state: RefCell::default() }))
    }
}

impl SymbolicMachine for AnyState {
    fn unit(&self, unit: Unit) -> Value<u32> {
        let unwritten = || if self.is_cleared { Value::new(0) } else { Value::input(unit.input()) };
        self.state.borrow().units.get(&unit).copied().unwrap_or_else(unwritten)
    }

    fn set_unit(&self, unit: Unit, value: Value<u32>) {
        let value = path().select(value, self.unit(unit));
        self.state.borrow_mut().units.insert(unit, value);
    }

    fn load(&self, kind: TouchKind, space: Space, address: Value<u64>, bytes: u32) -> Value<u64> {
        let (state, when) = (&mut *self.state.borrow_mut(), path().term());
        state.accesses.push(MemoryAccess { when, kind, space, address: address.term(), bytes, value: None });
        state.memory(space).load(address, bytes)
    }

    fn store(&self, kind: TouchKind, space: Space, address: Value<u64>, bytes: u32, value: Value<u64>) {
        let (state, when) = (&mut *self.state.borrow_mut(), path().term());
        let stored = Some(value.zero_extend(8 * bytes).term());
        state.accesses.push(MemoryAccess { when, kind, space, address: address.term(), bytes, value: stored });
        let memory = state.memory(space);
        *memory = memory.store(address, bytes, value);
    }

    fn demand(&self, condition: Value<bool>) {
        self.state.borrow_mut().demands.push((!path() | condition).term());
    }

    fn assume(&self, condition: Value<bool>) {
        self.state.borrow_mut().assumptions.push((!path() | condition).term());
    }

    fn leave(&self, exit: Exit<Value<u64>>) {
        let exit = match exit {
            Exit::Branch(instruction) => Exit::Branch(instruction),
            Exit::Jump(address) => Exit::Jump(address.term()),
            Exit::Call(address) => Exit::Call(address.term()),
            Exit::End => Exit::End,
            Exit::Trap => Exit::Trap,
            Exit::Fault => Exit::Fault,
        };
        self.state.borrow_mut().exits.push((path().term(), exit));
    }

    fn mark_safeguard(&self) {
        self.state.borrow_mut().is_safeguard = true;
    }
}

impl State {
    fn memory(&mut self, space: Space) -> &mut Memory {
        let number = self.memories.iter().take_while(|(known, _)| *known != space).count();
        if number == self.memories.len() {
            self.memories.push((space, Memory::input(number as u64)));
        }
        &mut self.memories[number].1
    }
}

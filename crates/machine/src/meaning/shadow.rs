//! A machine's registers and memory as terms, while a definition is being read.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use lanestep_target::Space;
use lanestep_term::{Memory, NoTerm, Term, Value, path, reasoning};

use super::{Exit, Meaning, MemoryAccess, Unit};
use crate::TouchKind;

/// Every change happens only on the present [`path`], so a definition's conditions need no more care than `then`.
#[derive(Clone, Default)]
pub struct Shadow(Rc<RefCell<State>>);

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
        let shadow = Shadow::default();
        let (writes, terms) = reasoning(|| {
            execute(shadow.clone());
            let changed = |(unit, value): (&Unit, &Value<u32>)| {
                let term = value.term();
                (term != Value::<u32>::input(unit.input()).term()).then_some((*unit, term))
            };
            shadow.0.borrow().units.iter().filter_map(changed).collect()
        })?;
        let State { memories, accesses, demands, assumptions, exits, is_safeguard, .. } = shadow.0.take();
        let spaces = memories.into_iter().map(|(space, _)| space).collect();
        Ok(Meaning { terms, writes, accesses, demands, assumptions, exits, is_safeguard, spaces })
    }
}

impl Shadow {
    pub fn unit(&self, unit: Unit) -> Value<u32> {
        self.0.borrow().units.get(&unit).copied().unwrap_or_else(|| Value::input(unit.input()))
    }

    pub fn set_unit(&self, unit: Unit, value: Value<u32>) {
        let value = path().select(value, self.unit(unit));
        self.0.borrow_mut().units.insert(unit, value);
    }

    /// Up to 64 bits, zero-extended, from bit `low` of `first` on. They may start or go on in the units after it.
    pub fn read(&self, first: Unit, low: u32, width: u32) -> Value<u64> {
        let placed = |piece: Piece| self.unit(piece.unit).field(piece.low, piece.width).cast::<u64>() << piece.offset;
        pieces(first, low, width).map(placed).fold(Value::new(0), |all, piece| all | piece)
    }

    /// Puts the low bits of `value` where [`Shadow::read`] would find them.
    pub fn write(&self, first: Unit, low: u32, width: u32, value: Value<u64>) {
        for Piece { unit, low, width, offset } in pieces(first, low, width) {
            self.set_unit(unit, self.unit(unit).with_field(low, width, (value >> offset).cast()));
        }
    }

    /// Up to eight bytes, little-endian and zero-extended.
    pub fn load(&self, kind: TouchKind, space: Space, address: Value<u64>, bytes: u32) -> Value<u64> {
        let state = &mut *self.0.borrow_mut();
        state.accesses.push(MemoryAccess {
            when: path().term(),
            kind,
            space,
            address: address.term(),
            bytes,
            value: None,
        });
        state.memory(space).load(address, bytes)
    }

    pub fn store(&self, kind: TouchKind, space: Space, address: Value<u64>, bytes: u32, value: Value<u64>) {
        let state = &mut *self.0.borrow_mut();
        let stored = Some(value.zero_extend(8 * bytes).term());
        state.accesses.push(MemoryAccess {
            when: path().term(),
            kind,
            space,
            address: address.term(),
            bytes,
            value: stored,
        });
        let memory = state.memory(space);
        *memory = memory.store(address, bytes, value);
    }

    /// See [`Meaning::demands`].
    pub fn demand(&self, condition: Value<bool>) {
        self.0.borrow_mut().demands.push((!path() | condition).term());
    }

    /// See [`Meaning::assumptions`].
    pub fn assume(&self, condition: Value<bool>) {
        self.0.borrow_mut().assumptions.push((!path() | condition).term());
    }

    pub fn leave(&self, exit: Exit<Value<u64>>) {
        let exit = match exit {
            Exit::Branch(instruction) => Exit::Branch(instruction),
            Exit::Jump(address) => Exit::Jump(address.term()),
            Exit::Call(address) => Exit::Call(address.term()),
            Exit::End => Exit::End,
            Exit::Trap => Exit::Trap,
            Exit::Fault => Exit::Fault,
        };
        self.0.borrow_mut().exits.push((path().term(), exit));
    }

    /// See [`Meaning::is_safeguard`].
    pub fn mark_safeguard(&self) {
        self.0.borrow_mut().is_safeguard = true;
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

/// The part of a field that is in one unit.
struct Piece {
    unit: Unit,
    low: u32,
    width: u32,
    /// Where it is in the field.
    offset: u32,
}

fn pieces(first: Unit, low: u32, width: u32) -> impl Iterator<Item = Piece> {
    let end = low + width;
    (low / 32..end.div_ceil(32)).map(move |index| {
        let start = low.max(32 * index);
        let unit = Unit { number: first.number + index as u16, ..first };
        Piece { unit, low: start % 32, width: end.min(32 * index + 32) - start, offset: start - low }
    })
}

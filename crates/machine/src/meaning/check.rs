//! Holds an instruction's terms against a step of the executor, which other tests hold against QEMU and lli.

use std::collections::BTreeMap;

use lanestep_bits::Bits;
use lanestep_target::Address;
use lanestep_term::{Evaluation, Term};

use super::{Exit, Meaning, Unit};
use crate::asm::Destination;
use crate::{Executor, Program, RegisterInfo, RegisterKind};

impl Meaning {
    /// How `after`, which is `before` when its first wave has run this instruction, differs from what the terms say.
    /// After a call that leaves the asm, only the callee is compared, since its effects are part of the same step.
    pub fn disagreement(&self, program: &dyn Program, before: &dyn Executor, after: &dyn Executor) -> Option<String> {
        self.disagreement_in(&program.registers(), program, before, after)
    }

    /// The same, if no register can have changed but `registers` and those that the terms write. A GPU has so many that
    /// looking at them all takes far longer than a step.
    pub fn disagreement_in(
        &self,
        registers: &[RegisterInfo],
        program: &dyn Program,
        before: &dyn Executor,
        after: &dyn Executor,
    ) -> Option<String> {
        let input = |input| Bits::from_u64(32, read(before, Unit::of_input(input)).into());
        let byte = |memory: u64, offset| before.world().memory.byte(Address::new(self.spaces[memory as usize], offset));
        let values = self.terms.evaluate(&input, &byte);
        if !self.assumptions.iter().all(|assumption| values.holds(*assumption)) {
            return None;
        }
        let here = before.position(0)?.instruction;
        let next = match self.exits.iter().find(|(when, _)| values.holds(*when)).map(|(_, exit)| *exit) {
            None => Some(here + 1),
            Some(Exit::Branch(instruction)) => Some(instruction),
            Some(Exit::Jump(address) | Exit::Call(address)) => {
                // The low bit of an ARM address is the instruction set.
                match program.layout().destination(values.of(address).to_u64() & !1) {
                    Some(Destination::Instruction(instruction)) => Some(instruction),
                    _ => return None,
                }
            }
            Some(Exit::End) => None,
            Some(Exit::Trap | Exit::Fault) => {
                return (after.world().steps > before.world().steps)
                    .then(|| "the run went on, and the terms stop".into());
            }
        };
        let (next, went) = (next.filter(|next| *next < program.layout().statements.len()), after.position(0));
        if next != went.map(|position| position.instruction) {
            return Some(format!("the run goes to {went:?}, and the terms to {next:?}"));
        }
        self.wrong_unit(registers, program, &values, before, after).or_else(|| self.wrong_byte(&values, before, after))
    }

    fn wrong_unit(
        &self,
        registers: &[RegisterInfo],
        program: &dyn Program,
        values: &Evaluation,
        before: &dyn Executor,
        after: &dyn Executor,
    ) -> Option<String> {
        let shown = registers.iter().flat_map(|register| {
            let threads = if register.kind == RegisterKind::PerThread { program.wave_size() as u8 } else { 1 };
            register.unit_range().flat_map(move |number| (0..threads).map(move |thread| Unit { number, thread }))
        });
        let value = |term: &Term| values.of(*term).to_u64() as u32;
        shown.chain(self.writes.keys().copied()).find_map(|unit| {
            let (expected, found) =
                (self.writes.get(&unit).map_or_else(|| read(before, unit), value), read(after, unit));
            (expected != found).then(|| format!("{unit:?} is {found:#x} in the run, and {expected:#x} by the terms"))
        })
    }

    fn wrong_byte(&self, values: &Evaluation, before: &dyn Executor, after: &dyn Executor) -> Option<String> {
        let (old, new) = (&before.world().memory, &after.world().memory);
        let mut expected: BTreeMap<Address, u8> =
            new.written().map(|(address, _)| (address, old.byte(address))).collect();
        for store in self.accesses.iter().filter(|access| values.holds(access.when)) {
            let bytes = store.value.map(|value| values.of(value).to_le_bytes()).unwrap_or_default();
            let start = values.of(store.address).to_u64();
            let addresses = (0..store.bytes.into()).map(|offset| Address::new(store.space, start.wrapping_add(offset)));
            expected.extend(addresses.zip(bytes));
        }
        let (address, byte) = expected.into_iter().find(|(address, byte)| new.byte(*address) != *byte)?;
        Some(format!("{address:?} is {:#x} in the run, and {byte:#x} by the terms", new.byte(address)))
    }
}

fn read(executor: &dyn Executor, unit: Unit) -> u32 {
    executor.unit(0, unit.number, unit.thread.into())
}

//! The gates that a question has become, and what they stand for.

use std::collections::BTreeMap;

use lanestep_term::Terms;

use crate::application::{Applications, Call};
use crate::budget::Spent;
use crate::gates::{Gate, Gates, Wire, number};
use crate::samples::Samples;
use crate::{Budget, Example};

/// Whatever the budget. A gate takes under a hundred bytes.
const MOST_GATES: u64 = 450_000;

pub(crate) struct Circuit<'a> {
    pub terms: &'a Terms,
    pub budget: &'a mut Budget,
    pub gates: Gates,
    pub applications: Applications,
    inputs: BTreeMap<u64, Vec<Wire>>,
}

impl<'a> Circuit<'a> {
    pub fn new(terms: &'a Terms, budget: &'a mut Budget) -> Self {
        Self { terms, budget, gates: Gates::default(), applications: Applications::default(), inputs: BTreeMap::new() }
    }

    /// Pays for the gates made so far, and sees that there is room for some more.
    pub fn make_room(&mut self, gates: u64) -> Result<(), Spent> {
        self.budget.spend(std::mem::take(&mut self.gates.work))?;
        if gates > self.budget.nodes || self.gates.len() as u64 + gates > MOST_GATES { Err(Spent) } else { Ok(()) }
    }

    /// Inputs of one number and different widths share their low bits.
    pub fn input(&mut self, number: u64, width: usize) -> Vec<Wire> {
        let wires = self.inputs.entry(number).or_default();
        for samples in Samples::of_input(number, width).into_iter().skip(wires.len()) {
            wires.push(self.gates.add(Gate::Input, samples));
        }
        wires[..width].to_vec()
    }

    pub fn call(&mut self, call: Call) -> Vec<Wire> {
        self.applications.result(self.terms, &mut self.gates, call)
    }

    /// Wires through which a wire depends on all that it does. The bits of a result depend on its lowest.
    pub fn push_operands(&self, wire: Wire, operands: &mut Vec<Wire>) {
        match self.gates.gate(wire) {
            Gate::Result { application, bit } => match &self.applications.all[application as usize] {
                application if bit == 0 => operands.extend(application.call.operands.iter().flatten()),
                application => operands.push(application.result[0]),
            },
            gate => operands.extend(gate.operands()),
        }
    }

    pub fn example(&self, value: impl Fn(Wire) -> bool) -> Example {
        let inputs = self.inputs.iter().map(|(input, wires)| (*input, number(wires, &value)));
        Example { inputs: inputs.collect(), is_faithful: false }
    }
}

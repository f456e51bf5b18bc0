//! Tries every input of a cone that has few. That needs no reasoning, so it also settles what opaque functions do.

use rustc_hash::FxHashMap;

use crate::Budget;
use crate::budget::Spent;
use crate::circuit::Circuit;
use crate::cone::Cone;
use crate::gates::{Gate, Wire};
use crate::samples::{self, Samples};

const MOST_INPUTS: usize = 26;
/// This many gates are evaluated on all the samples in the time that it takes to make one.
const GATES_PER_NODE: u64 = 6;

pub(crate) enum Enumerated {
    Never,
    /// Inputs or their negations, on which the wires all hold.
    On(Vec<Wire>),
    /// It would take too much of the budget.
    NotTried,
}

/// Whether so many bits of input can all be tried, if each batch of them takes `work`.
pub(crate) fn is_affordable(inputs: usize, work: u64, budget: Budget) -> bool {
    inputs <= MOST_INPUTS && batches(inputs) * work <= budget.nodes / 4 * 3
}

fn batches(inputs: usize) -> u64 {
    (1u64 << inputs).div_ceil(samples::COUNT as u64)
}

/// Can all of `wires` hold?
pub(crate) fn enumerate(circuit: &mut Circuit, cone: &Cone, wires: &[Wire]) -> Result<Enumerated, Spent> {
    let mut order = cone.gates.clone();
    let inputs = Vec::from_iter(order.iter().copied().filter(|wire| circuit.gates.gate(*wire) == Gate::Input));
    let calls = cone.applications.iter().map(|number| circuit.applications.all[*number].call.sampling_work());
    let work = order.len() as u64 / GATES_PER_NODE + calls.sum::<u64>() + 1;
    if !is_affordable(inputs.len(), work, *circuit.budget) {
        return Ok(Enumerated::NotTried);
    }
    order.sort_unstable();
    let places = FxHashMap::from_iter(order.iter().copied().zip(0..));
    let renumbered = |wire: Wire| Wire::of_gate(places[&wire.plain()]).negated_if(wire.is_negated());
    let gates = Vec::from_iter(order.iter().map(|wire| circuit.gates.gate(*wire).with_operands(renumbered)));
    let mut values = vec![Samples::default(); order.len()];
    for batch in 0..batches(inputs.len()) {
        circuit.budget.spend(work)?;
        for (input, index) in inputs.iter().zip(0..) {
            values[renumbered(*input).gate()] = Samples::counting(batch, index);
        }
        evaluate(circuit, &gates, renumbered, &mut values);
        let value = |wire: &Wire| renumbered(*wire).among(&values);
        if let Some(sample) = wires.iter().map(value).fold(!Samples::default(), |all, one| all & one).first() {
            return Ok(Enumerated::On(
                inputs.iter().map(|input| input.negated_if(!value(input).get(sample))).collect(),
            ));
        }
    }
    Ok(Enumerated::Never)
}

/// Fills in the values of the gates that are no inputs.
fn evaluate(circuit: &Circuit, gates: &[Gate], renumbered: impl Fn(Wire) -> Wire, values: &mut [Samples]) {
    // The bits of one result are neighbours.
    let (mut latest, mut result) = (None, Vec::new());
    for (place, gate) in gates.iter().enumerate() {
        values[place] = match *gate {
            Gate::False | Gate::Input => continue,
            Gate::Result { application, bit } => {
                if latest.replace(application) != Some(application) {
                    let call = &circuit.applications.all[application as usize].call;
                    result = call.sampled(circuit.terms, |wire| renumbered(wire).among(values));
                }
                result[bit as usize]
            }
            _ => gate.sampled(values),
        };
    }
}

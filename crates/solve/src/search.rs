//! Asks the SAT solver, and tells it more about the applications for as long as its models get them wrong.

use lanestep_bits::Bits;
use rustc_hash::FxHashSet;

use crate::application::Applications;
use crate::budget::Spent;
use crate::circuit::Circuit;
use crate::cone::Cone;
use crate::enumerate::{Enumerated, enumerate};
use crate::gates::{Wire, number};
use crate::sat::Sat;

/// How many times in one search the solver is told what opaque functions really give on its model.
pub(crate) const EVALUATIONS: u32 = 4;
/// A solver with no more gates than this is kept, whatever it is asked next.
const FEW_GATES: usize = 200;
/// The circuit of a product or a quotient is not worth building with less than this left to spend for each gate.
const SEARCH_PER_GATE: u64 = 40;
/// The numbers in all the shapes that are remembered.
const MOST_REMEMBERED: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Never,
    /// The solver has a model. It may have opaque functions wrong.
    Model,
    Undecided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort {
    pub conflicts: u64,
    /// Whether the circuits of products and quotients may be built.
    pub builds_circuits: bool,
}

#[derive(Default)]
pub(crate) struct Search {
    pub sat: Sat,
    refuted: FxHashSet<Vec<u32>>,
    remembered: usize,
}

impl Search {
    /// Whether the wires can all hold.
    pub fn ask(&mut self, circuit: &mut Circuit, wires: &[Wire], effort: Effort) -> Result<Outcome, Spent> {
        let cone = Cone::of(circuit, wires);
        circuit.budget.spend(cone.gates.len() as u64)?;
        if self.refuted.contains(&cone.shape) {
            return Ok(Outcome::Never);
        }
        // What was learnt helps with the same gates. Other gates only slow the solver down.
        let shared = cone.gates.iter().filter(|gate| self.sat.has(**gate)).count();
        if self.sat.len() > 3 * shared + FEW_GATES {
            self.sat = Sat::default();
        }
        let mut visible = wires.to_vec();
        for application in cone.applications.iter().map(|number| &circuit.applications.all[*number]) {
            visible.extend(application.call.operands.iter().flatten().chain(&application.result));
        }
        self.sat.load(&circuit.gates, &visible, |wire| cone.shares(wire), circuit.budget)?;
        let (mut conflicts, mut evaluations) = (effort.conflicts, 0);
        loop {
            match self.sat.can_hold(wires, &mut conflicts, circuit.budget)? {
                None => return Ok(Outcome::Undecided),
                Some(false) => break,
                Some(true) => {}
            }
            let mut facts = self.congruences(circuit, &cone.applications)?;
            if facts.is_empty() {
                let wrong = Vec::from_iter(cone.applications.iter().copied().filter(|number| {
                    !circuit.applications.all[*number].call.is_opaque() && self.mistake(circuit, *number).is_some()
                }));
                let size: u64 = wrong.iter().map(|number| circuit.applications.all[*number].call.size()).sum();
                if !wrong.is_empty() && (!effort.builds_circuits || size * SEARCH_PER_GATE > circuit.budget.nodes) {
                    return Ok(Outcome::Undecided);
                }
                facts = definitions(circuit, &wrong)?;
            }
            if facts.is_empty() && evaluations < EVALUATIONS {
                evaluations += 1;
                facts = self.evaluations(circuit, &cone.applications);
            }
            if facts.is_empty() {
                return Ok(Outcome::Model);
            }
            for fact in facts {
                circuit.make_room(0)?;
                self.sat.load(&circuit.gates, &fact, |wire| cone.shares(wire), circuit.budget)?;
                self.sat.require(&fact);
            }
        }
        self.remember(cone);
        Ok(Outcome::Never)
    }

    pub fn enumerate(&mut self, circuit: &mut Circuit, wires: &[Wire]) -> Result<Enumerated, Spent> {
        let cone = Cone::of(circuit, wires);
        circuit.budget.spend(cone.gates.len() as u64)?;
        let enumerated = enumerate(circuit, &cone, wires)?;
        if matches!(enumerated, Enumerated::Never) {
            let Applications { all, reliance, .. } = &mut circuit.applications;
            reliance.is_enumerated |= cone.applications.iter().any(|number| all[*number].call.is_opaque());
            self.remember(cone);
        }
        Ok(enumerated)
    }

    fn remember(&mut self, refuted: Cone) {
        if self.remembered + refuted.shape.len() <= MOST_REMEMBERED {
            self.remembered += refuted.shape.len();
            self.refuted.insert(refuted.shape);
        }
    }

    fn value(&self, word: &[Wire]) -> Bits {
        number(word, |wire| self.sat.value(wire))
    }

    /// That equal operands give equal results, wherever the model has it otherwise.
    fn congruences(&self, circuit: &mut Circuit, applications: &[usize]) -> Result<Vec<[Wire; 2]>, Spent> {
        let modelled = |number: &usize| {
            let application = &circuit.applications.all[*number];
            let operands = Vec::from_iter(application.call.operands.iter().map(|word| self.value(word)));
            (*number, operands, self.value(&application.result))
        };
        let modelled = Vec::from_iter(applications.iter().map(modelled));
        circuit.budget.spend((modelled.len() as u64).pow(2) / 4 + 8 * modelled.len() as u64)?;
        let mut facts = Vec::new();
        for (index, (own, operands, result)) in modelled.iter().enumerate() {
            let all = &circuit.applications.all;
            let broken = modelled[..index].iter().find_map(|(other, others, other_result)| {
                let (own, other, width) = (&all[*own], &all[*other], result.width().min(other_result.width()));
                let mut orders = own.call.orders_that_agree(&other.call, operands, others);
                let swapped = orders.find(|_| result.trunc(width) != other_result.trunc(width))?;
                Some((own.call.paired_with(&other.call, swapped), [own.result.clone(), other.result.clone()]))
            });
            if let Some((pairs, [result, other])) = broken {
                circuit.make_room(4 * pairs.iter().map(|[word, _]| word.len() as u64).sum::<u64>())?;
                let same = Vec::from_iter(pairs.iter().map(|[a, b]| circuit.gates.equal(a, b)));
                facts.push([!circuit.gates.all(same), circuit.gates.equal(&result, &other)]);
            }
        }
        Ok(facts)
    }

    /// The operands of an application in the model, and its real result if the model has another.
    fn mistake(&self, circuit: &Circuit, number: usize) -> Option<(Vec<Bits>, Bits)> {
        let application = &circuit.applications.all[number];
        let operands = Vec::from_iter(application.call.operands.iter().map(|word| self.value(word)));
        let real = application.call.evaluate(circuit.terms, &Vec::from_iter(&operands));
        (real != self.value(&application.result)).then_some((operands, real))
    }

    /// What the functions really give on the model's operands.
    fn evaluations(&self, circuit: &mut Circuit, applications: &[usize]) -> Vec<[Wire; 2]> {
        let mut facts = Vec::new();
        for &number in applications {
            let Some((operands, real)) = self.mistake(circuit, number) else { continue };
            let application = &circuit.applications.all[number];
            let mut is = |word: &[Wire], value: &Bits| circuit.gates.equal(word, &Wire::constants(value, word.len()));
            let same =
                Vec::from_iter(application.call.operands.iter().zip(&operands).map(|(word, value)| is(word, value)));
            let is_right = is(&application.result, &real);
            facts.push([!circuit.gates.all(same), is_right]);
            circuit.applications.rely_on(application.call.function, operands, real);
        }
        facts
    }
}

/// That the results of some products and quotients are those of their circuits.
fn definitions(circuit: &mut Circuit, applications: &[usize]) -> Result<Vec<[Wire; 2]>, Spent> {
    let mut facts = Vec::new();
    for &number in applications {
        circuit.make_room(circuit.applications.all[number].call.size())?;
        let application = &circuit.applications.all[number];
        let built = application.call.circuit(&mut circuit.gates).into_iter().flatten();
        facts.extend(built.zip(&application.result).flat_map(|(built, free)| [[!built, *free], [built, !*free]]));
    }
    Ok(facts)
}

//! Asks the SAT solver, and tells it more about the applications for as long as its models get them wrong.

use lanestep_bits::Bits;
use rustc_hash::FxHashSet;

use crate::application::Function;
use crate::budget::Spent;
use crate::circuit::Circuit;
use crate::cone::Cone;
use crate::gates::{Wire, number};
use crate::sat::Sat;

/// How many times in one search the solver is told what opaque functions really give on its model.
const EVALUATIONS: u32 = 4;
/// The numbers in all the shapes that are remembered.
const MOST_REMEMBERED: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Never,
    /// The solver has a model. It may have opaque functions wrong.
    Model,
    Undecided,
}

#[derive(Default)]
pub(crate) struct Search {
    pub sat: Sat,
    refuted: FxHashSet<Vec<u32>>,
    remembered: usize,
}

impl Search {
    /// Whether the wires can all hold, within some conflicts.
    pub fn ask(&mut self, circuit: &mut Circuit, wires: &[Wire], mut conflicts: u64) -> Result<Outcome, Spent> {
        let cone = Cone::of(circuit, wires);
        circuit.budget.spend(cone.gates.len() as u64)?;
        if self.refuted.contains(&cone.shape) {
            return Ok(Outcome::Never);
        }
        // What was learnt helps with the same gates. Other gates only slow the solver down.
        if 2 * cone.gates.iter().filter(|gate| self.sat.has(**gate)).count() < self.sat.len() {
            self.sat = Sat::default();
        }
        let results = cone.applications.iter().flat_map(|number| &circuit.applications.all[*number].result);
        self.sat.load(&circuit.gates, &Vec::from_iter(cone.gates.iter().chain(results).copied()), circuit.budget)?;
        let mut evaluations = 0;
        loop {
            match self.sat.can_hold(wires, &mut conflicts, circuit.budget)? {
                None => return Ok(Outcome::Undecided),
                Some(false) => break,
                Some(true) => {}
            }
            let mut facts = self.congruences(circuit, &cone.applications)?;
            if facts.is_empty() {
                facts = self.definitions(circuit, &cone.applications)?;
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
                self.sat.load(&circuit.gates, &fact, circuit.budget)?;
                self.sat.require(&fact);
            }
        }
        if self.remembered + cone.shape.len() <= MOST_REMEMBERED {
            self.remembered += cone.shape.len();
            self.refuted.insert(cone.shape);
        }
        Ok(Outcome::Never)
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

    /// The circuits of the products and quotients that the model has wrong.
    fn definitions(&self, circuit: &mut Circuit, applications: &[usize]) -> Result<Vec<[Wire; 2]>, Spent> {
        let mut facts = Vec::new();
        for &number in applications {
            let call = &circuit.applications.all[number].call;
            if !matches!(call.function, Function::Opaque(_)) && self.mistake(circuit, number).is_some() {
                circuit.make_room(call.size())?;
                let application = &circuit.applications.all[number];
                let built = application.call.circuit(&mut circuit.gates).into_iter().flatten();
                for (built, free) in built.zip(&application.result) {
                    facts.extend([[!built, *free], [built, !*free]]);
                }
            }
        }
        Ok(facts)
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
        }
        facts
    }
}

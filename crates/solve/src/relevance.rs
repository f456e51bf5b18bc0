//! Which of the given wires can bear on a fault: those that are joined to it by the gates that they depend on.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::Spent;
use crate::circuit::Circuit;
use crate::cone::Cone;
use crate::gates::Wire;

pub(crate) struct Relevance<'a> {
    given: &'a [Wire],
    /// For each gate, the first of the given wires that depends on it.
    owners: FxHashMap<Wire, usize>,
    /// For each given wire, the first of those that it is joined to.
    groups: Vec<usize>,
}

impl<'a> Relevance<'a> {
    pub fn new(circuit: &Circuit, given: &'a [Wire]) -> Self {
        let (mut owners, mut groups) = (FxHashMap::default(), Vec::from_iter(0..given.len()));
        for (index, root) in given.iter().enumerate() {
            let mut pending = vec![*root];
            while let Some(wire) = pending.pop() {
                if let Some(&owner) = owners.get(&wire.plain()) {
                    let [a, b] = [owner, index].map(|member| first_of_group(&mut groups, member));
                    groups[a.max(b)] = a.min(b);
                } else if !wire.is_constant() {
                    owners.insert(wire.plain(), index);
                    circuit.push_operands(wire, &mut pending);
                }
            }
        }
        (0..given.len()).for_each(|index| groups[index] = groups[groups[index]]);
        Self { given, owners, groups }
    }

    /// The fault, and what bears on it.
    pub fn with_given(&self, circuit: &mut Circuit, fault: Wire) -> Result<Vec<Wire>, Spent> {
        if self.given.is_empty() {
            return Ok(vec![fault]);
        }
        let gates = Cone::of(circuit, &[fault]).gates;
        circuit.budget.spend((gates.len() + self.given.len() / 8) as u64)?;
        let touched = FxHashSet::from_iter(gates.iter().filter_map(|gate| Some(self.groups[*self.owners.get(gate)?])));
        let relevant = self.given.iter().zip(&self.groups).filter(|(_, group)| touched.contains(*group));
        Ok([fault].into_iter().chain(relevant.map(|(wire, _)| *wire)).collect())
    }
}

fn first_of_group(groups: &mut [usize], mut member: usize) -> usize {
    while groups[member] != member {
        groups[member] = groups[groups[member]];
        member = groups[member];
    }
    member
}

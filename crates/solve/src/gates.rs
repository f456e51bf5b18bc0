//! A circuit in which equal gates are one gate, and a gate comes after its operands.

use std::collections::BTreeSet;
use std::ops::Not;

use lanestep_bits::Bits;
use rustc_hash::FxHashMap;

use crate::samples::Samples;

/// How many `xor`s are taken apart in one comparison.
const MOST_XORS: usize = 512;

/// A gate's output, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Wire(u32);

impl Wire {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn of_gate(gate: usize) -> Self {
        Self(2 * gate as u32)
    }

    pub fn constants(bits: &Bits, width: usize) -> Vec<Self> {
        (0..width as u32).map(|index| Self::FALSE.negated_if(bits.bit(index))).collect()
    }

    pub fn gate(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn is_constant(self) -> bool {
        self.gate() == 0
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }

    /// Its samples, from those of all the gates.
    pub fn among(self, samples: &[Samples]) -> Samples {
        if self.is_negated() { !samples[self.gate()] } else { samples[self.gate()] }
    }

    /// Without any negation.
    pub fn plain(self) -> Self {
        Self(self.0 & !1)
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// The number that some wires make, from the lowest bit.
pub(crate) fn number(wires: &[Wire], value: impl Fn(Wire) -> bool) -> Bits {
    let byte = |wires: &[Wire]| wires.iter().rev().fold(0, |byte, wire| byte << 1 | u8::from(value(*wire)));
    Bits::from_le_bytes(wires.len() as u32, &Vec::from_iter(wires.chunks(8).map(byte)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Gate {
    False,
    Input,
    /// A bit of the result of the application with this number.
    Result {
        application: u32,
        bit: u32,
    },
    And([Wire; 2]),
    Xor([Wire; 2]),
    /// The condition, the value for true, and the value for false.
    Select([Wire; 3]),
    Majority([Wire; 3]),
}

impl Gate {
    /// Its samples, from those of all the gates before it. It must have operands.
    pub fn sampled(self, samples: &[Samples]) -> Samples {
        let of = |wire: Wire| wire.among(samples);
        match self {
            Self::And([a, b]) => of(a) & of(b),
            Self::Xor([a, b]) => of(a) ^ of(b),
            Self::Select([condition, yes, no]) => of(condition) & of(yes) | of(!condition) & of(no),
            Self::Majority([a, b, c]) => of(a) & of(b) | of(c) & (of(a) | of(b)),
            Self::False | Self::Input | Self::Result { .. } => unreachable!("{self:?} has no operands"),
        }
    }

    pub fn with_operands(self, change: impl Fn(Wire) -> Wire) -> Self {
        match self {
            Self::And(operands) => Self::And(operands.map(change)),
            Self::Xor(operands) => Self::Xor(operands.map(change)),
            Self::Select(operands) => Self::Select(operands.map(change)),
            Self::Majority(operands) => Self::Majority(operands.map(change)),
            Self::False | Self::Input | Self::Result { .. } => self,
        }
    }

    pub fn operands(&self) -> &[Wire] {
        match self {
            Self::False | Self::Input | Self::Result { .. } => &[],
            Self::And(operands) | Self::Xor(operands) => operands,
            Self::Select(operands) | Self::Majority(operands) => operands,
        }
    }
}

pub(crate) struct Gates {
    gates: Vec<Gate>,
    samples: Vec<Samples>,
    outputs: FxHashMap<Gate, Wire>,
    /// How many gates were asked for since this was last taken.
    pub work: u64,
}

impl Default for Gates {
    fn default() -> Self {
        Self { gates: vec![Gate::False], samples: vec![Samples::default()], outputs: FxHashMap::default(), work: 0 }
    }
}

impl Gates {
    pub fn len(&self) -> usize {
        self.gates.len()
    }

    pub fn gate(&self, wire: Wire) -> Gate {
        self.gates[wire.gate()]
    }

    pub fn samples(&self, wire: Wire) -> Samples {
        wire.among(&self.samples)
    }

    /// A gate that is not shared with any other.
    pub fn add(&mut self, gate: Gate, samples: Samples) -> Wire {
        self.work += 1;
        self.gates.push(gate);
        self.samples.push(samples);
        Wire::of_gate(self.gates.len() - 1)
    }

    fn intern(&mut self, gate: Gate) -> Wire {
        if let Some(wire) = self.outputs.get(&gate) {
            self.work += 1;
            return *wire;
        }
        let wire = self.add(gate, gate.sampled(&self.samples));
        self.outputs.insert(gate, wire);
        wire
    }

    pub fn and(&mut self, a: Wire, b: Wire) -> Wire {
        // A select that is written with masks.
        if let (Gate::And(left), Gate::And(right)) = (self.gate(a), self.gate(b))
            && a.is_negated()
            && b.is_negated()
        {
            for (here, there) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                if left[here] == !right[there] {
                    return !self.select(left[here], left[1 - here], right[1 - there]);
                }
            }
        }
        self.both(a, b)
    }

    /// An `and` that never becomes a select, so that the two cannot call each other without end.
    fn both(&mut self, a: Wire, b: Wire) -> Wire {
        let (a, b) = (a.min(b), a.max(b));
        // Only the later gate can have the other as an operand.
        match self.gate(b) {
            _ if a == Wire::FALSE || a == !b => Wire::FALSE,
            _ if a == Wire::TRUE || a == b => b,
            Gate::And(inner) if inner.contains(&!a) && b.is_negated() => a,
            Gate::And(inner) if inner.contains(&!a) => Wire::FALSE,
            Gate::And(inner) if inner.contains(&a) && !b.is_negated() => b,
            _ => self.intern(Gate::And([a, b])),
        }
    }

    pub fn or(&mut self, a: Wire, b: Wire) -> Wire {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        let negate = a.is_negated() != b.is_negated();
        let (a, b) = (a.min(b).plain(), a.max(b).plain());
        let plain = match self.gate(b) {
            _ if a == b => Wire::FALSE,
            _ if a == Wire::FALSE => b,
            Gate::Xor([first, other] | [other, first]) if first == a => other,
            _ => self.intern(Gate::Xor([a, b])),
        };
        plain.negated_if(negate)
    }

    pub fn select(&mut self, condition: Wire, yes: Wire, no: Wire) -> Wire {
        let (yes, no) = if condition.is_negated() { (no, yes) } else { (yes, no) };
        let condition = condition.plain();
        if condition == Wire::FALSE || yes == no {
            return no;
        }
        match (self.assuming(condition, yes), self.assuming(!condition, no)) {
            (yes, no) if yes == no => no,
            (yes, no) if yes == !no => self.xor(condition, no),
            (Wire::FALSE, no) => self.both(!condition, no),
            (Wire::TRUE, no) => !self.both(!condition, !no),
            (yes, Wire::FALSE) => self.both(condition, yes),
            (yes, Wire::TRUE) => !self.both(condition, !yes),
            (yes, no) => {
                let negate = yes.is_negated();
                self.intern(Gate::Select([condition, yes.plain(), no.negated_if(negate)])).negated_if(negate)
            }
        }
    }

    /// What a wire comes to where a condition holds.
    fn assuming(&self, condition: Wire, wire: Wire) -> Wire {
        let plain = match self.gate(wire) {
            _ if wire.gate() == condition.gate() => Wire::TRUE.negated_if(condition.is_negated()),
            Gate::Select([inner, yes, _]) if inner == condition => yes,
            Gate::Select([inner, _, no]) if inner == !condition => no,
            Gate::And([first, other] | [other, first]) if first == condition => other,
            Gate::And(operands) if operands.contains(&!condition) => Wire::FALSE,
            _ => wire.plain(),
        };
        plain.negated_if(wire.is_negated())
    }

    pub fn majority(&mut self, mut operands: [Wire; 3]) -> Wire {
        operands.sort_unstable();
        match operands {
            [same, twin, _] | [_, same, twin] if same == twin => same,
            [one, opposite, other] | [other, one, opposite] if one == !opposite => other,
            [Wire::FALSE, a, b] => self.and(a, b),
            [Wire::TRUE, a, b] => self.or(a, b),
            [first, ..] => {
                let negate = first.is_negated();
                self.intern(Gate::Majority(operands.map(|wire| wire.negated_if(negate)))).negated_if(negate)
            }
        }
    }

    pub fn all(&mut self, wires: impl IntoIterator<Item = Wire>) -> Wire {
        let mut wires = Vec::from_iter(wires);
        wires.sort_unstable();
        wires.dedup();
        wires.into_iter().fold(Wire::TRUE, |all, wire| self.and(all, wire))
    }

    /// Whether two wires are `xor`s of the same wires, in any order.
    pub fn have_same_parity(&mut self, a: Wire, b: Wire) -> bool {
        let (mut odd, mut pending, mut differ) = (BTreeSet::new(), [a, b], false);
        for _ in 0..MOST_XORS {
            for wire in pending {
                differ ^= wire.is_negated();
                if !odd.remove(&wire.plain()) {
                    odd.insert(wire.plain());
                }
            }
            self.work += 1;
            // Nothing that is left depends on the latest gate, so it must come apart or stay for good.
            match odd.pop_last().map(|wire| self.gate(wire)) {
                Some(Gate::Xor(operands)) => pending = operands,
                latest => return matches!(latest, None | Some(Gate::False)) && !differ,
            }
        }
        false
    }

    /// Wires that all hold exactly when these do, and of which none is a conjunction.
    pub fn conjuncts(&self, wires: &[Wire]) -> Vec<Wire> {
        let (mut pending, mut found) = (BTreeSet::from_iter(wires.iter().copied()), Vec::new());
        while let Some(wire) = pending.pop_last() {
            match self.gate(wire) {
                Gate::And(operands) if !wire.is_negated() => pending.extend(operands),
                _ if wire == Wire::TRUE => {}
                _ => found.push(wire),
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use lanestep_bits::Rng;

    use super::*;

    /// With eight inputs, the samples can be the whole truth table.
    #[test]
    fn each_gate_has_the_truth_table_that_was_asked_for() {
        for seed in 0..3000 {
            let (mut rng, mut gates) = (Rng::new(seed), Gates::default());
            let mut wires =
                Vec::from_iter((0..2 + seed as u32 % 7).map(|bit| gates.add(Gate::Input, Samples::counting(0, bit))));
            wires.push(Wire::FALSE);
            for _ in 0..24 {
                let [a, b, c] = [0; 3].map(|_| rng.pick(&wires).negated_if(rng.one_in(2)));
                let [x, y, z] = [a, b, c].map(|wire| gates.samples(wire));
                let (wire, table) = match rng.below(6) {
                    0 | 1 => (gates.and(a, b), x & y),
                    2 | 3 => (gates.xor(a, b), x ^ y),
                    4 => (gates.select(a, b, c), x & y | !x & z),
                    _ => (gates.majority([a, b, c]), x & y | x & z | y & z),
                };
                assert_eq!(gates.samples(wire), table, "seed {seed}");
                assert!(x == y || !gates.have_same_parity(a, b), "seed {seed}");
                let [one, other] =
                    [[a, b, c], [b, c, a]].map(|all| all.into_iter().fold(Wire::FALSE, |a, b| gates.xor(a, b)));
                assert!(gates.have_same_parity(one, other) && !gates.have_same_parity(one, !other), "seed {seed}");
                wires.push(wire);
            }
        }
    }
}

//! The gates that some wires depend on.

use rustc_hash::FxHashMap;

use crate::application::Function;
use crate::circuit::Circuit;
use crate::gates::{Gate, Wire};

pub(crate) struct Cone {
    /// In the order in which they were reached.
    pub gates: Vec<Wire>,
    pub applications: Vec<usize>,
    /// All that there is to know of the wires but which inputs they are of. Two lanes of a vector have the same shape.
    pub shape: Vec<u32>,
    /// For each gate, its place among the gates and whether it has more than one use.
    places: FxHashMap<Wire, (u32, bool)>,
}

impl Cone {
    pub fn of(circuit: &Circuit, roots: &[Wire]) -> Self {
        let mut cone =
            Self { gates: Vec::new(), applications: Vec::new(), shape: Vec::new(), places: FxHashMap::default() };
        let mut application_places = FxHashMap::default();
        cone.word(roots);
        let mut next = 0;
        while let Some(&wire) = cone.gates.get(next) {
            next += 1;
            let gate = circuit.gates.gate(wire);
            cone.shape.push(match gate {
                Gate::False => 0,
                Gate::Input => 1,
                Gate::Result { .. } => 2,
                Gate::And(_) => 3,
                Gate::Xor(_) => 4,
                Gate::Select(_) => 5,
                Gate::Majority(_) => 6,
            });
            gate.operands().iter().for_each(|operand| cone.wire(*operand));
            if let Gate::Result { application, bit } = gate {
                let count = cone.applications.len() as u32;
                let place = *application_places.entry(application).or_insert(count);
                cone.shape.extend([place, bit]);
                if place == count {
                    cone.application(circuit, application as usize);
                }
            }
        }
        cone
    }

    pub fn shares(&self, wire: Wire) -> bool {
        self.places.get(&wire.plain()).is_some_and(|(_, is_shared)| *is_shared)
    }

    fn wire(&mut self, wire: Wire) {
        let (place, _) =
            *self.places.entry(wire.plain()).and_modify(|(_, is_shared)| *is_shared = true).or_insert_with(|| {
                self.gates.push(wire.plain());
                (self.gates.len() as u32 - 1, false)
            });
        self.shape.push(2 * place + u32::from(wire.is_negated()));
    }

    fn word(&mut self, word: &[Wire]) {
        self.shape.push(word.len() as u32);
        word.iter().for_each(|wire| self.wire(*wire));
    }

    fn application(&mut self, circuit: &Circuit, number: usize) {
        self.applications.push(number);
        let call = &circuit.applications.all[number].call;
        let function = match call.function {
            Function::Product => 0,
            Function::Quotient => 1,
            Function::Opaque(function) => 2 + function,
        };
        self.shape.extend([function, call.width as u32, call.operands.len() as u32]);
        call.operands.iter().for_each(|operand| self.word(operand));
    }
}

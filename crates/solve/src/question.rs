//! The part of a graph of terms that a question is about.

use std::collections::BTreeSet;

use lanestep_bits::Bits;
use lanestep_term::{Node, Op, Term, Terms};
use rustc_hash::FxHashMap;

use crate::Example;

pub(crate) struct Question<'a> {
    pub terms: &'a Terms,
    pub given: Vec<Term>,
    pub faults: Vec<Term>,
    /// Every term that the roots depend on, after its operands.
    pub order: Vec<Term>,
    places: FxHashMap<Term, usize>,
}

impl<'a> Question<'a> {
    pub fn new(terms: &'a Terms, given: &[Term], faults: &[Term]) -> Self {
        let (mut order, mut places) = (Vec::new(), FxHashMap::default());
        let mut pending = [given, faults].concat();
        while let Some(term) = pending.pop() {
            if places.insert(term, 0).is_none() {
                order.push(term);
                pending.extend(&terms.node(term).operands);
            }
        }
        order.sort_unstable();
        places.extend(order.iter().copied().zip(0..));
        Self { terms, given: given.to_vec(), faults: faults.to_vec(), order, places }
    }

    /// Where a term is in the order.
    pub fn place(&self, term: Term) -> usize {
        self.places[&term]
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = &'a Node> + ExactSizeIterator {
        self.order.iter().map(|term| self.terms.node(*term))
    }

    pub fn is_about_memory(&self) -> bool {
        self.nodes().any(|node| matches!(node.op, Op::Memory(_)))
    }

    /// The low bits of the constants that are multiplied by.
    pub fn constant_factors(&self) -> Vec<u32> {
        let factors = self.nodes().filter(|node| node.op == Op::Mul).flat_map(|node| &node.operands);
        let constants = factors.filter_map(|factor| Some(self.terms.as_constant(*factor)?.to_u64() as u32));
        BTreeSet::from_iter(constants).into_iter().collect()
    }

    /// How many of each term's low bits the roots depend on.
    pub fn needed_widths(&self) -> Vec<u32> {
        let mut needed = vec![0u32; self.order.len()];
        self.given.iter().chain(&self.faults).for_each(|root| needed[self.place(*root)] = 1);
        for (place, Node { op, operands, .. }) in self.nodes().enumerate().rev() {
            let own = needed[place];
            for (index, operand) in operands.iter().enumerate().filter(|_| own > 0) {
                let wanted = match (op, index) {
                    (Op::Not | Op::And | Op::Or | Op::Xor | Op::Add | Op::Sub | Op::Mul, _) => own,
                    (Op::Select | Op::SignExtend, _) | (Op::Concat | Op::ShiftLeft, 0) => own,
                    (Op::Concat, _) => own.saturating_sub(self.terms.width(operands[0])),
                    (Op::Extract { low }, _) => low + own,
                    _ => u32::MAX,
                };
                let needed = &mut needed[self.place(*operand)];
                *needed = wanted.min(self.terms.width(*operand)).max(*needed);
            }
        }
        needed
    }

    /// How many bits of the inputs a condition depends on, by the shapes of its terms.
    pub fn input_bits_of(&self, condition: Term) -> usize {
        let mut needed: Vec<Option<Bits>> = vec![None; self.place(condition)];
        needed.push(Some(Bits::from_bool(true)));
        let mut count = 0;
        while let Some(own) = needed.pop() {
            let Some(own) = own.filter(|own| !own.is_zero()) else { continue };
            let node = self.terms.node(self.order[needed.len()]);
            count += if let Op::Input(_) = node.op { own.count_ones() as usize } else { 0 };
            for (index, operand) in node.operands.iter().enumerate() {
                let (wanted, needed) = (self.bits_used(node, &own, index), &mut needed[self.place(*operand)]);
                *needed = Some(needed.as_ref().map_or(wanted.clone(), |others| others.or(&wanted)));
            }
        }
        count
    }

    /// The bits of one operand that some bits of a node depend on.
    fn bits_used(&self, Node { op, operands, .. }: &Node, own: &Bits, index: usize) -> Bits {
        let width = self.terms.width(operands[index]);
        let constant = operands.last().and_then(|last| self.terms.as_constant(*last));
        match (op, index, constant) {
            (Op::And, _, Some(mask)) => own.and(mask),
            (Op::Or, _, Some(mask)) => own.and(&mask.not()),
            (Op::Not | Op::And | Op::Or | Op::Xor, ..) | (Op::Select, 1.., _) => own.clone(),
            (Op::Add | Op::Sub | Op::Mul, ..) => Bits::ones(width).lshr(own.leading_zeros()),
            (Op::Extract { low }, ..) => own.zext(width).shl(*low),
            (Op::SignExtend, ..) if own.active_bits() > width => own.trunc(width).or(&Bits::signed_min(width)),
            (Op::SignExtend | Op::Concat, 0, _) => own.trunc(width),
            (Op::Concat, ..) => own.extract(own.width() - width, width),
            _ => Bits::ones(width),
        }
    }

    /// Whether all that is given and some fault hold, by the terms' own evaluation.
    pub fn holds_on(&self, example: &Example) -> bool {
        let mut values: Vec<Bits> = Vec::with_capacity(self.order.len());
        for Node { op, operands, width } in self.nodes() {
            let operands = Vec::from_iter(operands.iter().map(|operand| &values[self.place(*operand)]));
            values.push(match op {
                Op::Input(number) => example.input(*number, *width),
                _ => self.terms.apply(op, &operands, *width),
            });
        }
        let holds = |term: &Term| !values[self.place(*term)].is_zero();
        self.given.iter().all(holds) && self.faults.iter().any(holds)
    }
}

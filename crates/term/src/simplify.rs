//! Builds terms, simplified as they are built.
//!
//! Definitions compute in integers wider than their lanes, and pack lanes with shifts and masks. So most rules serve
//! one end: shifts and masks by constants become extracts and concatenations, and an extract sinks towards the inputs.
//! What is left works on the lanes' own bits.

use lanestep_bits::Bits;
use smallvec::SmallVec;

use crate::{Node, Op, Term, Terms};

/// How many arithmetic operations one extract sinks through. The work may double with each.
const SINKING: u32 = 6;
/// Past this many rules within one another, a node is left as it is, so that no term can use up the stack.
const NESTING: u32 = 48;
/// How far into a term the search for its greatest value looks.
const BOUNDING: u32 = 5;

#[derive(Clone, Copy)]
struct Budget {
    sinking: u32,
    nesting: u32,
}

impl Terms {
    /// A term with the value of this operation.
    pub fn make(&mut self, op: Op, operands: &[Term], width: u32) -> Term {
        Simplifier { terms: self, budget: Budget { sinking: SINKING, nesting: NESTING } }.make(op, operands, width)
    }

    /// The low bits of a term, or the term extended.
    pub fn resize(&mut self, term: Term, width: u32, signed: bool) -> Term {
        match width.saturating_sub(self.width(term)) {
            0 => self.make(Op::Extract { low: 0 }, &[term], width),
            _ if signed => self.make(Op::SignExtend, &[term], width),
            added => {
                let zeros = self.constant(Bits::zero(added));
                self.make(Op::Concat, &[term, zeros], width)
            }
        }
    }
}

struct Simplifier<'a> {
    terms: &'a mut Terms,
    budget: Budget,
}

impl Simplifier<'_> {
    fn make(&mut self, op: Op, operands: &[Term], width: u32) -> Term {
        if let Some(value) = self.fold(&op, operands, width) {
            return self.terms.constant(value);
        }
        let commutes = matches!(op, Op::And | Op::Or | Op::Xor | Op::Add | Op::Mul | Op::Equal);
        let rank = |term: Term| (self.terms.as_constant(term).is_some(), term);
        let operands = match *operands {
            [a, b] if commutes && rank(b) < rank(a) => &[b, a],
            _ => operands,
        };
        let budget = self.budget;
        let simpler = budget.nesting.checked_sub(1).and_then(|nesting| {
            self.budget.nesting = nesting;
            self.rewrite(&op, operands, width)
        });
        self.budget = budget;
        simpler.unwrap_or_else(|| self.terms.intern(op, operands, width))
    }

    fn fold(&self, op: &Op, operands: &[Term], width: u32) -> Option<Bits> {
        let constants = || operands.iter().map_while(|term| self.terms.as_constant(*term));
        let is_constant = !operands.is_empty() && constants().count() == operands.len();
        is_constant.then(|| self.terms.apply(op, &SmallVec::<[&Bits; 3]>::from_iter(constants()), width))
    }

    fn rewrite(&mut self, op: &Op, operands: &[Term], width: u32) -> Option<Term> {
        match (op, operands) {
            (Op::Not, &[a]) => Some(self.terms.node(a)).filter(|node| node.op == Op::Not).map(|node| node.operands[0]),
            (Op::Select, &[condition, yes, no]) => self.select(condition, yes, no, width),
            (Op::Extract { low }, &[a]) => self.sink(a, *low, width),
            (Op::SignExtend, &[a]) => self.sign_extend(a, width),
            (Op::Concat, &[low, high]) => self.join(low, high, width),
            (Op::Opaque(_) | Op::Load, _) => None,
            (_, &[a, b]) if a == b => self.with_itself(op, a, width),
            (Op::Add | Op::Sub | Op::Equal, &[a, b]) if let Some(simpler) = self.offsets(op, a, b) => Some(simpler),
            (_, &[a, b]) => match self.terms.as_constant(b).cloned() {
                Some(constant) => self.with_constant(op, a, &constant, width),
                None => self.side_by_side(op, a, b, width),
            },
            _ => None,
        }
    }

    /// Constants move to the outside of a sum, so that addresses from one base differ by a constant.
    fn offsets(&mut self, op: &Op, a: Term, b: Term) -> Option<Term> {
        let width = self.terms.width(a);
        let ((first, ahead), (second, behind)) = (self.terms.base_and_offset(a), self.terms.base_and_offset(b));
        let (first, offset) = (first?, if *op == Op::Add { ahead.add(&behind) } else { ahead.sub(&behind) });
        let base = match (op, second) {
            (Op::Equal, _) if second == Some(first) => {
                return Some(self.terms.constant(Bits::from_bool(offset.is_zero())));
            }
            (Op::Sub, _) if second == Some(first) => return Some(self.terms.constant(offset)),
            _ if first == a && second.is_none_or(|second| second == b) => return self.cancel(op, a, b),
            (Op::Equal, Some(_)) => return self.cancel(op, a, b),
            (Op::Equal, None) => {
                let wanted = self.terms.constant(offset.neg());
                return Some(self.make(Op::Equal, &[first, wanted], 1));
            }
            (_, Some(second)) => self.make(op.clone(), &[first, second], width),
            (_, None) => first,
        };
        let offset = self.terms.constant(offset);
        Some(self.make(Op::Add, &[base, offset], width))
    }

    /// What is added to both sides of a difference, or is extended on both sides of an equation, does not matter.
    fn cancel(&mut self, op: &Op, a: Term, b: Term) -> Option<Term> {
        let (left, right) = (self.terms.node(a).clone(), self.terms.node(b).clone());
        let width = if *op == Op::Equal { 1 } else { left.width };
        let rest = match (op, &left.op, &right.op) {
            (Op::Sub, Op::Add, _) if let Some(at) = left.operands.iter().position(|part| *part == b) => {
                return Some(left.operands[1 - at]);
            }
            (Op::Sub, Op::Add, Op::Add) => {
                let mut pairs = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter();
                let (here, there) = pairs.find(|(here, there)| left.operands[*here] == right.operands[*there])?;
                [left.operands[1 - here], right.operands[1 - there]]
            }
            (Op::Equal, Op::Concat, Op::Concat) if left.operands[1] == right.operands[1] => {
                [left.operands[0], right.operands[0]]
            }
            _ => return None,
        };
        Some(self.make(op.clone(), &rest, width))
    }

    fn with_itself(&mut self, op: &Op, a: Term, width: u32) -> Option<Term> {
        match op {
            Op::And | Op::Or => Some(a),
            Op::Xor | Op::Sub | Op::Less { .. } => Some(self.zeros(width)),
            Op::Equal => Some(self.terms.constant(Bits::from_bool(true))),
            _ => None,
        }
    }

    fn with_constant(&mut self, op: &Op, a: Term, constant: &Bits, width: u32) -> Option<Term> {
        let amount = constant.to_u32_saturating().min(width);
        Some(match op {
            Op::And | Op::Mul if constant.is_zero() => self.zeros(width),
            Op::Or | Op::Xor | Op::Add | Op::Sub | Op::ShiftLeft | Op::ShiftRight { .. } if constant.is_zero() => a,
            Op::Or if constant.is_all_ones() => self.terms.constant(constant.clone()),
            Op::Xor if constant.is_all_ones() => self.make(Op::Not, &[a], width),
            Op::Equal if constant.width() == 1 && constant.is_zero() => self.make(Op::Not, &[a], 1),
            Op::Equal if constant.width() == 1 => a,
            Op::And => return self.mask(a, constant, width),
            Op::Mul if constant.count_ones() == 1 => self.field_at(a, 0, constant.trailing_zeros(), width, width),
            Op::Sub => {
                let negated = self.terms.constant(constant.neg());
                self.make(Op::Add, &[a, negated], width)
            }
            Op::ShiftLeft => self.field_at(a, 0, amount, width, width),
            Op::ShiftRight { signed: false } => self.field_at(a, amount, 0, width - amount, width),
            Op::ShiftRight { signed: true } => {
                let low = amount.min(width - 1);
                let kept = self.extract(a, low, width - low);
                self.make(Op::SignExtend, &[kept], width)
            }
            _ => return None,
        })
    }

    /// A mask that keeps one run of bits, or clears one.
    fn mask(&mut self, a: Term, mask: &Bits, width: u32) -> Option<Term> {
        let run = |bits: &Bits| {
            let (start, end) = (bits.trailing_zeros(), width - bits.leading_zeros());
            (bits.count_ones() + start == end).then_some((start, end))
        };
        if let Some((start, end)) = run(mask) {
            return Some(self.field_at(a, start, start, end, width));
        }
        let (start, end) = run(&mask.not())?;
        let (low, high) = (self.field_at(a, 0, 0, start, end), self.extract(a, end, width - end));
        Some(self.concat(low, high))
    }

    /// `width` bits that are zero but for those from `start` to `end`, which are `a`'s from `low` up.
    fn field_at(&mut self, a: Term, low: u32, start: u32, end: u32, width: u32) -> Term {
        if start >= end {
            return self.zeros(width);
        }
        let mut field = self.extract(a, low, end - start);
        if start > 0 {
            let below = self.zeros(start);
            field = self.concat(below, field);
        }
        if end < width {
            let above = self.zeros(width - end);
            field = self.concat(field, above);
        }
        field
    }

    /// An `or` of pieces, as when lanes are packed, is the pieces' `or`s side by side.
    fn side_by_side(&mut self, op: &Op, a: Term, b: Term, width: u32) -> Option<Term> {
        let seam = |term| {
            let Node { op: Op::Concat, operands, .. } = self.terms.node(term) else { return None };
            let has_zeros = operands.iter().any(|part| self.terms.as_constant(*part).is_some_and(Bits::is_zero));
            has_zeros.then(|| self.terms.width(operands[0]))
        };
        let are_pieces = [a, b].iter().all(|term| self.terms.node(*term).op == Op::Concat);
        let seam = seam(a).or(seam(b)).filter(|_| *op == Op::Or && are_pieces)?;
        let [low, high] = [(0, seam), (seam, width - seam)].map(|(low, width)| {
            let parts = [a, b].map(|term| self.extract(term, low, width));
            self.make(Op::Or, &parts, width)
        });
        Some(self.concat(low, high))
    }

    fn select(&mut self, condition: Term, yes: Term, no: Term, width: u32) -> Option<Term> {
        let truth = |term| self.terms.as_constant(term).filter(|bits| bits.width() == 1).map(|bits| !bits.is_zero());
        match (truth(condition), truth(yes), truth(no)) {
            _ if yes == no => Some(yes),
            (Some(holds), ..) => Some(if holds { yes } else { no }),
            (_, Some(true), _) => Some(self.make(Op::Or, &[condition, no], 1)),
            (_, _, Some(false)) => Some(self.make(Op::And, &[condition, yes], 1)),
            _ => match self.terms.node(condition).clone() {
                Node { op: Op::Not, operands, .. } => Some(self.make(Op::Select, &[operands[0], no, yes], width)),
                _ => None,
            },
        }
    }

    fn sign_extend(&mut self, a: Term, width: u32) -> Option<Term> {
        match self.terms.node(a).clone() {
            node if node.width == width => Some(a),
            Node { op: Op::SignExtend, operands, .. } => Some(self.make(Op::SignExtend, &operands, width)),
            _ => None,
        }
    }

    /// Bits of `a` from `low` up, taken from its operands where that is the same.
    fn sink(&mut self, a: Term, low: u32, width: u32) -> Option<Term> {
        if width == self.terms.width(a) {
            return Some(a);
        }
        let Node { op, operands, width: whole } = self.terms.node(a).clone();
        let end = low + width;
        Some(match (op, &operands[..]) {
            (Op::Extract { low: first }, &[inner]) => self.extract(inner, first + low, width),
            (Op::Concat, &[below, above]) => match self.terms.width(below) {
                seam if end <= seam => self.extract(below, low, width),
                seam if low >= seam => self.extract(above, low - seam, width),
                seam => {
                    let (below, above) = (self.extract(below, low, seam - low), self.extract(above, 0, end - seam));
                    self.concat(below, above)
                }
            },
            (Op::SignExtend, &[inner]) => {
                let own = self.terms.width(inner);
                let low = low.min(own - 1);
                let kept = self.extract(inner, low, (own - low).min(width));
                self.make(Op::SignExtend, &[kept], width)
            }
            (op @ (Op::Not | Op::And | Op::Or | Op::Xor), _) => self.on_parts(op, &operands, low, width)?,
            // A carry only moves up, so the bits above the field do not matter.
            (op @ (Op::Add | Op::Sub | Op::Mul), _) if end < whole => {
                let narrow = self.on_parts(op, &operands, 0, end)?;
                self.extract(narrow, low, width)
            }
            (Op::Select, &[condition, yes, no]) => {
                self.budget.sinking = self.budget.sinking.checked_sub(1)?;
                let [yes, no] = [yes, no].map(|arm| self.extract(arm, low, width));
                self.make(Op::Select, &[condition, yes, no], width)
            }
            _ => return None,
        })
    }

    fn on_parts(&mut self, op: Op, operands: &[Term], low: u32, width: u32) -> Option<Term> {
        self.budget.sinking = self.budget.sinking.checked_sub(1)?;
        let parts: SmallVec<[Term; 3]> = operands.iter().map(|operand| self.extract(*operand, low, width)).collect();
        Some(self.make(op, &parts, width))
    }

    /// Neighbouring fields of one term are one field, and constants at the top are one constant.
    fn join(&mut self, low: Term, high: Term, width: u32) -> Option<Term> {
        let (below, above) = (self.terms.node(low).clone(), self.terms.node(high).clone());
        match (&below.op, &above.op) {
            (Op::Extract { low: start }, Op::Extract { low: next })
                if below.operands == above.operands && start + below.width == *next =>
            {
                Some(self.terms.intern_field(below.operands[0], *start, width))
            }
            (Op::Add, Op::Constant(top)) if top.is_zero() => {
                // A sum that cannot wrap may as well be made after the extension.
                let (base, offset) = (below.operands[0], self.terms.as_constant(below.operands[1])?.clone());
                if self.terms.greatest(base).ucmp(&offset.not()).is_gt() {
                    return None;
                }
                let operands = [self.concat(base, high), self.terms.constant(offset.zext(width))];
                Some(self.make(Op::Add, &operands, width))
            }
            (Op::Concat, Op::Constant(_)) if self.terms.as_constant(below.operands[1]).is_some() => {
                let top = self.concat(below.operands[1], high);
                Some(self.concat(below.operands[0], top))
            }
            _ => None,
        }
    }

    fn extract(&mut self, a: Term, low: u32, width: u32) -> Term {
        self.make(Op::Extract { low }, &[a], width)
    }

    fn concat(&mut self, low: Term, high: Term) -> Term {
        self.make(Op::Concat, &[low, high], self.terms.width(low) + self.terms.width(high))
    }

    fn zeros(&mut self, width: u32) -> Term {
        self.terms.constant(Bits::zero(width))
    }
}

impl Terms {
    /// A term as a sum of something else, unless it is constant, and a constant.
    pub fn base_and_offset(&self, term: Term) -> (Option<Term>, Bits) {
        let Node { op, operands, width } = self.node(term);
        match op {
            Op::Constant(bits) => (None, bits.clone()),
            Op::Add if let Some(offset) = self.as_constant(operands[1]) => (Some(operands[0]), offset.clone()),
            _ => (Some(term), Bits::zero(*width)),
        }
    }

    /// A number that the term, read as unsigned, never passes.
    pub fn greatest(&self, term: Term) -> Bits {
        self.greatest_within(term, BOUNDING)
    }

    fn greatest_within(&self, term: Term, depth: u32) -> Bits {
        let Node { op, operands, width } = self.node(term);
        let of = |index: usize| self.greatest_within(operands[index], depth - 1);
        match op {
            Op::Constant(bits) => bits.clone(),
            _ if depth == 0 => Bits::ones(*width),
            Op::Concat => of(0).concat(&of(1)),
            Op::And => std::cmp::min_by(of(0), of(1), Bits::ucmp),
            Op::Add | Op::Mul => {
                let [a, b] = [0, 1].map(|index| of(index).zext(2 * width));
                let exact = if *op == Op::Add { a.add(&b) } else { a.mul(&b) };
                if exact.active_bits() > *width { Bits::ones(*width) } else { exact.trunc(*width) }
            }
            _ => Bits::ones(*width),
        }
    }

    /// A field that does not sink, since sinking is what would cut it up again.
    fn intern_field(&mut self, whole: Term, low: u32, width: u32) -> Term {
        if width == self.width(whole) { whole } else { self.intern(Op::Extract { low }, &[whole], width) }
    }
}

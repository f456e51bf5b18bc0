//! Whether the asm's bits are among those that the IR allows.
//!
//! The IR's terms give one value, and beside it whether that is poison. Two more freedoms are read off a term's shape:
//! bits that are copies of `undef`, and the sign and payload of a NaN that arithmetic made. Any other use of `undef` is
//! an unknown like the rest, for all values of which the asm has to be right.

use lanestep_bits::{Bits, FloatFormat};
use lanestep_interp::LaneValue;
use lanestep_term::{Dynamic, Node, Op, Term, is_nan, with_terms};
use rustc_hash::FxHashMap;

use crate::logic::{Flag, NEVER, flag_of, node};
use crate::unknowns::{Kinds, Unknowns};

/// Deeper in a term than this, no bit is taken to be free.
const DEEPEST: u32 = 64;

pub(crate) struct Freedom {
    /// Whether the IR has frozen an `undef`, whose copies must then agree.
    is_undef_frozen: bool,
    masks: FxHashMap<Term, Dynamic>,
}

impl Freedom {
    pub fn new(is_undef_frozen: bool) -> Self {
        Self { is_undef_frozen, masks: FxHashMap::default() }
    }

    pub fn differs(&mut self, expected: &LaneValue, actual: &Dynamic, unknowns: &mut Unknowns) -> Flag {
        if expected.bits.term() == actual.term() {
            return NEVER;
        }
        if let Some(format) = made_float(&node(expected.bits.term())) {
            let are_nans = is_nan(format, &expected.bits) & is_nan(format, actual);
            return !expected.poison & !expected.bits.eq(actual) & !are_nans;
        }
        let bound = !self.free_bits(expected.bits.term(), DEEPEST, unknowns);
        !expected.poison & !(&expected.bits & &bound).eq(&(actual & &bound))
    }

    /// Whether some value is not allowed.
    pub fn constrains(&mut self, expected: &LaneValue, unknowns: &mut Unknowns) -> Flag {
        !expected.poison & !(!self.free_bits(expected.bits.term(), DEEPEST, unknowns)).is_zero()
    }

    fn free_bits(&mut self, term: Term, depth: u32, unknowns: &mut Unknowns) -> Dynamic {
        if let Some(mask) = self.masks.get(&term) {
            return mask.clone();
        }
        let own = node(term);
        let is_loose = unknowns.kinds_in(term).meets(Kinds::UNDEFINED | Kinds::ARITHMETIC) && depth > 0;
        let mask = is_loose.then(|| self.find_free_bits(term, &own, depth - 1, unknowns)).flatten();
        let mask = mask.unwrap_or_else(|| Bits::zero(own.width).into());
        self.masks.insert(term, mask.clone());
        mask
    }

    fn find_free_bits(&mut self, term: Term, own: &Node, depth: u32, unknowns: &mut Unknowns) -> Option<Dynamic> {
        if let Some(format) = made_float(own) {
            // The asm's NaN has to be quiet here, or one bit at a time could not tell it from an infinity.
            let open = Dynamic::from(Bits::from_u64(own.width, !format.default_nan()));
            return Some(Dynamic::select(is_nan(format, &Dynamic::of_term(term)), &open, &open.like(0)));
        }
        let is_fixed = Vec::from_iter(own.operands.iter().map(|&it| !unknowns.kinds_in(it).meets(Kinds::UNDEFINED)));
        let is_undef_free = !self.is_undef_frozen;
        let mut of = |index: usize| self.free_bits(own.operands[index], depth, unknowns);
        let value = |index: usize| Dynamic::of_term(own.operands[index]);
        let is_constant = |index: usize| value(index).as_plain().is_some();
        Some(match own.op {
            Op::Input(_) if is_undef_free => Bits::ones(own.width).into(),
            Op::Not => of(0),
            Op::Extract { low } => of(0).field(low, own.width),
            Op::Concat => of(0).concat(&of(1)),
            Op::Select if is_fixed[0] => Dynamic::select(flag_of(own.operands[0]), &of(1), &of(2)),
            Op::And | Op::Or | Op::Xor => {
                // Two operands with free bits might share them, and cancel.
                let other = (0..2).find(|&index| is_constant(index) || is_fixed[index] && !is_fixed[1 - index])?;
                match own.op {
                    Op::And => of(1 - other) & value(other),
                    Op::Or => of(1 - other) & !value(other),
                    _ => of(1 - other),
                }
            }
            _ => return None,
        })
    }
}

/// The format of a float that comes straight from arithmetic.
fn made_float(node: &Node) -> Option<FloatFormat> {
    let Op::Opaque(function) = node.op else { return None };
    with_terms(|terms| terms.ieee(function))?.result_format()
}

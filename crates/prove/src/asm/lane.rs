//! One lane that stands for every lane of a wave.
//!
//! Its number is an unknown, so what holds for it holds for each. It starts switched on, and a proof shows that no lane
//! which starts switched off is ever switched on, so those need no run of their own.
//!
//! The other lanes show only in masks. A mask that a compare writes is a new unknown, of which this lane's bit is
//! known. If the compare is the same in all lanes, so is the whole mask known.

use std::cell::RefCell;
use std::rc::Rc;

use lanestep_machine::OneLane;
use lanestep_term::{Dynamic, Node, Op, Term, Value};
use rustc_hash::FxHashMap;

use crate::logic::{ALWAYS, Flag, flag_of, node, settled};
use crate::memory::World;
use crate::unknowns::Kinds;

/// Masks are kept in words of this many lanes.
const WORD: u32 = 32;
/// Deeper in a mask's term than this, the bit is left to the solver.
const DEEPEST: u32 = 64;

pub(crate) struct Lane {
    world: Rc<RefCell<World>>,
    wave_size: u32,
    number: Value<u32>,
    /// No other lane is switched on, so nothing differs between those that are.
    is_solo: bool,
    /// The lanes that start switched on.
    pub started: Value<u64>,
    /// This lane's bit of each unknown mask.
    own_bits: RefCell<FxHashMap<Term, Flag>>,
    found: RefCell<FxHashMap<(Term, u32, u32), Flag>>,
}

impl Lane {
    pub fn new(world: &Rc<RefCell<World>>, wave_size: u32, is_solo: bool) -> Self {
        let number = world.borrow_mut().question.unknowns.make("lane", wave_size.ilog2(), Kinds::PER_LANE);
        world.borrow_mut().question.prefer(&number, 0);
        let number = number.cast();
        let (own_bits, found) = Default::default();
        let lane = Self { world: Rc::clone(world), wave_size, number, is_solo, started: 0.into(), own_bits, found };
        let (exec, has_own_bit) = lane.mask_with("exec", ALWAYS);
        let (started, question) = (exec.cast::<u64>(), &mut world.borrow_mut().question);
        question.define(&exec, has_own_bit & (started.eq(Value::new(1u64) << number) | !is_solo));
        question.prefer(&exec, 1);
        Self { started, ..lane }
    }

    /// A new unknown mask, and that this lane's bit of it is `own`.
    fn mask_with(&self, name: &str, own: Flag) -> (Dynamic, Flag) {
        let mask = self.world.borrow_mut().question.unknowns.make(name, self.wave_size, Kinds::SHARED);
        self.own_bits.borrow_mut().insert(mask.term(), own);
        let has_own_bit = (mask.cast::<u64>() >> self.number).bit(0).eq(own);
        (mask, has_own_bit)
    }

    fn is_uniform(&self, term: Term) -> bool {
        self.is_solo || self.world.borrow_mut().question.unknowns.is_uniform(term)
    }

    /// This lane's bit among the 32 of a term from `low` up, if the lane is among those from `first` up.
    fn bit_in_word(&self, term: Term, low: u32, first: u32, depth: u32) -> Flag {
        if let Some(bit) = self.found.borrow().get(&(term, low, first)) {
            return *bit;
        }
        let plainly = depth.checked_sub(1).and_then(|depth| self.plain_bit(term, low, first, depth));
        let shifted = || (Dynamic::of_term(term).field(low, WORD).cast::<u32>() >> (self.number % WORD)).bit(0);
        let bit = plainly.unwrap_or_else(shifted);
        self.found.borrow_mut().insert((term, low, first), bit);
        bit
    }

    fn plain_bit(&self, term: Term, low: u32, first: u32, depth: u32) -> Option<Flag> {
        let Node { op, operands, .. } = node(term);
        let of = |index: usize, low: u32| self.bit_in_word(operands[index], low, first, depth);
        let first_width = operands.first().map_or(0, |operand| node(*operand).width);
        Some(match op {
            Op::Input(_) if low == first => *self.own_bits.borrow().get(&term)?,
            Op::Constant(bits) => {
                let word = bits.extract(low, WORD);
                (word.is_zero() || word.is_all_ones()).then(|| word.bit(0))?.into()
            }
            Op::Not => !of(0, low),
            Op::And => of(0, low) & of(1, low),
            Op::Or => of(0, low) | of(1, low),
            Op::Xor => of(0, low) ^ of(1, low),
            Op::Select => flag_of(operands[0]).select(of(1, low), of(2, low)),
            Op::Extract { low: skipped } => of(0, low + skipped),
            Op::Concat | Op::SignExtend if low + WORD <= first_width => of(0, low),
            Op::Concat if low >= first_width => of(1, low - first_width),
            Op::SignExtend if low + 1 >= first_width => Dynamic::of_term(operands[0]).is_negative(),
            _ => return None,
        })
    }
}

impl OneLane for Lane {
    fn number(&self) -> Value<u32> {
        self.number
    }

    fn bit(&self, mask: Value<u64>) -> Flag {
        let in_word = |first| self.bit_in_word(mask.term(), first, first, DEEPEST);
        if self.wave_size > WORD { self.number.lt(WORD).select(in_word(0), in_word(WORD)) } else { in_word(0) }
    }

    fn gather(&self, flag: Flag, active: Value<u64>) -> Value<u64> {
        if self.is_uniform(flag.term()) {
            return flag.select(active, 0);
        }
        let (mask, has_own_bit) = self.mask_with("mask", flag);
        self.world.borrow_mut().question.define_own_bit(&mask, has_own_bit);
        mask.cast::<u64>() & active
    }

    fn first(&self, own: Value<u32>, active: Value<u64>) -> Value<u32> {
        let is_uniform = self.is_uniform(own.term());
        if is_uniform && settled(self.bit(active)) == Some(true) {
            return own;
        }
        let other = self.world.borrow_mut().question.unknowns.make("first_lane", WORD, Kinds::SHARED).cast::<u32>();
        (active.ne(0) & is_uniform).select(own, other)
    }
}

//! One lane of a wave, switched on or not, that sees the same of the others wherever two sides compute the same.

use std::cell::RefCell;
use std::rc::Rc;

use lanestep_machine::OneLane;
use lanestep_term::{Term, Value};
use rustc_hash::FxHashMap;

use crate::asm::lane::Lane;
use crate::logic::{Flag, all};
use crate::memory::World;

pub(super) struct AnyLane {
    lane: Lane,
    world: Rc<RefCell<World>>,
    /// Each mask so far, after this lane's bit of it.
    masks: RefCell<Vec<(Flag, Value<u64>)>>,
    firsts: RefCell<FxHashMap<(Term, Term), Value<u32>>>,
}

impl AnyLane {
    pub fn new(world: &Rc<RefCell<World>>, wave_size: u32) -> Self {
        let (masks, firsts) = Default::default();
        Self { lane: Lane::new(world, wave_size, false), world: Rc::clone(world), masks, firsts }
    }

    /// Whether masks differ only if they do in this lane. A run has the same values in every lane, so it needs that.
    pub fn shows_all_differences(&self) -> Flag {
        let masks = self.masks.borrow();
        let pairs = masks.iter().enumerate().flat_map(|(index, one)| masks[..index].iter().map(move |it| (one, it)));
        all(pairs.map(|((bit, mask), (other_bit, other))| mask.eq(*other) | bit.ne(*other_bit)))
    }

    /// This lane may be any, so masks in which it must have the same bit are the same mask.
    fn known_mask(&self, bit: Flag) -> Option<Value<u64>> {
        let (masks, question) = (self.masks.borrow(), &mut self.world.borrow_mut().question);
        let plainly = masks.iter().find(|(known, _)| known.term() == bit.term());
        plainly.or_else(|| masks.iter().find(|(known, _)| question.rules_out(bit.ne(*known)))).map(|(_, mask)| *mask)
    }
}

impl OneLane for AnyLane {
    fn number(&self) -> Value<u32> {
        self.lane.number()
    }

    fn bit(&self, mask: Value<u64>) -> Flag {
        self.lane.bit(mask)
    }

    fn gather(&self, flag: Flag, active: Value<u64>) -> Value<u64> {
        let bit = flag & self.bit(active);
        self.known_mask(bit).unwrap_or_else(|| {
            let mask = self.lane.gather(flag, active);
            self.masks.borrow_mut().push((bit, mask));
            mask
        })
    }

    fn first(&self, own: Value<u32>, active: Value<u64>) -> Value<u32> {
        *self.firsts.borrow_mut().entry((own.term(), active.term())).or_insert_with(|| self.lane.first(own, active))
    }
}

//! What an instruction does to a wave's shadow: the same as a run, a lane at a time and with EXEC unknown.

use lanestep_term::{Dynamic, Value, give_up};

use super::Op;
use super::inputs::MAX_INPUTS;
use super::part::{Computed, Part, gathered};
use super::route::Route;
use crate::mode::Mode;
use crate::register::Registers;
use crate::wave::Wave;

/// What one lane has computed and not yet stored.
struct Pending {
    is_written: Value<bool>,
    computed: Computed,
}

impl Op {
    /// For a wave that has a shadow. An estimate is the correctly rounded result, as in a run with no skew.
    pub(crate) fn apply(&self, wave: &mut Wave) {
        if self.relative.is_some() {
            return give_up("which registers it names depends on M0");
        }
        // So does that of every instruction after `s_set_gpr_idx_on`.
        if let Some(shadow) = &wave.shadow {
            shadow.assume((wave.read_mode() & Mode::GPR_INDEXING).eq(0));
        }
        if wave.one_lane().is_some() {
            let computed = Vec::from_iter(self.parts.iter().map(|part| part.compute_for_one(wave)));
            return self.parts.iter().zip(computed).for_each(|(part, lane)| part.commit_for_one(wave, &lane));
        }
        self.apply_to_lanes(wave, wave.gpu.wave_size);
    }

    /// The same where no other lane is switched on.
    pub(crate) fn apply_to_first_lane(&self, wave: &mut Wave) {
        self.apply_to_lanes(wave, 1);
    }

    fn apply_to_lanes(&self, wave: &mut Wave, count: u32) {
        let pending: Vec<Vec<Pending>> = self.parts.iter().map(|part| part.pending(wave, count)).collect();
        self.parts.iter().zip(pending).for_each(|(part, lanes)| part.commit(wave, &lanes));
    }

    /// Whether each lane computes from its own registers alone, or all take the first one's.
    pub(crate) fn is_same_in_every_lane(&self) -> bool {
        self.parts.iter().all(|part| part.route == Some(Route::First) || part.route.is_none() && !part.is_scalar())
    }
}

impl Part {
    fn compute_for_one(&self, wave: &Wave) -> Pending {
        let (exec, first) = (wave.read_exec(), wave.one_lane().filter(|_| self.route == Some(Route::First)));
        let mut inputs = [Value::new(0); MAX_INPUTS];
        for (input, source) in inputs.iter_mut().zip(&self.sources) {
            let own = source.raw(wave, 0);
            *input = source.interpreter()(first.map_or(own, |one| one.first(own.cast(), exec).cast()));
        }
        let is_written = wave.lane_bit(exec, 0) | self.is_scalar();
        let computed = self.evaluate(inputs, &self.context(wave));
        // It would pass for exact.
        if self.definition.approximate && Dynamic::from(computed.result).as_constant().is_some() {
            give_up("it estimates a constant");
        }
        Pending { is_written, computed }
    }

    fn commit_for_one(&self, wave: &mut Wave, Pending { is_written, computed }: &Pending) {
        let exec = wave.read_exec();
        if let Some(destination) = &self.destination {
            is_written.then(|| destination.write_lane(wave, 0, computed.result));
        }
        let Some(one) = wave.one_lane().filter(|_| self.masks().next().is_some()) else { return };
        let flags = one.gather(computed.flag, exec);
        self.masks().for_each(|mask| wave.write(Registers::scalar(mask, wave.gpu.mask_words()), 0, flags));
    }

    fn pending(&self, wave: &Wave, count: u32) -> Vec<Pending> {
        let (active, context) = (self.active(wave), self.context(wave));
        let of_lane = |lane: u32| {
            let (inputs, is_written) = self.inputs(wave, lane);
            Pending { is_written: active.bit(lane) & is_written, computed: self.evaluate(inputs, &context) }
        };
        (0..if self.is_scalar() { 1 } else { count }).map(of_lane).collect()
    }

    fn commit(&self, wave: &mut Wave, lanes: &[Pending]) {
        if let Some(destination) = &self.destination {
            for (lane, Pending { is_written, computed }) in lanes.iter().enumerate() {
                is_written.then(|| destination.write_lane(wave, lane, computed.result));
            }
        }
        for mask in self.masks() {
            let flags = gathered(lanes.iter().map(|lane| lane.is_written & lane.computed.flag).enumerate());
            wave.write(Registers::scalar(mask, wave.gpu.mask_words()), 0, flags);
        }
    }
}

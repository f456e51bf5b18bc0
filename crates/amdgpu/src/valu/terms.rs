//! What an instruction does to a wave's shadow: the same as a run, a lane at a time and with EXEC unknown.

use lanestep_term::{Value, give_up};

use super::Op;
use super::part::{Computed, Part, gathered};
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
        let pending: Vec<Vec<Pending>> = self.parts.iter().map(|part| part.pending(wave)).collect();
        self.parts.iter().zip(pending).for_each(|(part, lanes)| part.commit(wave, &lanes));
    }
}

impl Part {
    fn pending(&self, wave: &Wave) -> Vec<Pending> {
        let (active, context) = (self.active(wave), self.context(wave));
        let of_lane = |lane: u32| {
            let (inputs, is_written) = self.inputs(wave, lane);
            Pending { is_written: active.bit(lane) & is_written, computed: self.evaluate(inputs, &context) }
        };
        (0..if self.is_scalar() { 1 } else { wave.gpu.wave_size }).map(of_lane).collect()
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

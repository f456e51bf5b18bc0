//! Holds the lanes that each wave ends with against those that the IR has left alive.

use lanestep_interp::Finished;
use lanestep_machine::{Executor, WaveEnd};
use lanestep_target::Grid;

use crate::referee::{Breach, Difference};

const WRONG_LANES: &str = "the wrong lanes are on at the end";

pub(super) fn judge(expected: &Finished, machine: &dyn Executor) -> Option<Difference> {
    (0..).zip(&expected.waves).find_map(|(wave, lanes)| {
        let WaveEnd { lanes: on, has_returned, must_return, hands_lanes_on, may_keep_helpers } =
            machine.wave_end(wave)?;
        let helpers = if may_keep_helpers { Grid::whole_quads(lanes.alive | lanes.killed) & !lanes.alive } else { 0 };
        let (rule, sentence) = if lanes.is_ended && has_returned {
            ("the wave does not end", "the IR ends the wave on this input, and the asm returns".to_owned())
        } else if lanes.alive != 0 && must_return && !has_returned {
            ("s_endpgm is no return", "it ends the whole wave, and the IR has lanes that go on".to_owned())
        } else if lanes.are_all_killed() && on != 0 {
            (WRONG_LANES, format!("the IR kills every lane, and the asm ends with exec {on:#x}"))
        } else if hands_lanes_on && has_returned && on & !helpers != lanes.alive {
            (
                WRONG_LANES,
                format!("the IR leaves the lanes {:#x} alive, and the asm hands on exec {on:#x}", lanes.alive),
            )
        } else {
            return None;
        };
        Some(Breach::new(rule, sentence, None).into())
    })
}

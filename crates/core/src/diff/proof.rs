//! Puts two straight runs of instructions to the prover, and turns what it finds into a state to run them from.

use lanestep_interp::Bytes;
use lanestep_machine::{RegisterInfo, RegisterKind, RegisterSetting};
use lanestep_prove::{FixedBits, Sameness, Start, prove_same};
use lanestep_target::Grid;

use super::footprint;
use crate::case::Runnable;
use crate::check::NOT_TRIED;
use crate::start::input::Input;
use crate::{Junk, Message};

/// The modes in which the lines may start.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Modes {
    Default,
    /// Runs start in the default ones, so only a proof can say that the sides are the same.
    Any,
}

pub(super) fn attempt(sides: [&Runnable; 2], modes: Modes, effort: u32) -> Result<Sameness, Message> {
    if effort == 0 {
        return Ok(Sameness::Unproved(NOT_TRIED));
    }
    let fixed = if modes == Modes::Default { default_modes(sides[0])? } else { Vec::new() };
    Ok(prove_same(sides.map(|side| &*side.program), &fixed, effort))
}

/// The bits of the flags that a run sets up, and does not leave to junk.
fn default_modes(side: &Runnable) -> Result<Vec<FixedBits>, Message> {
    let input = |junk| Input { junk, ..Input::new(0, Grid::wave(side.program.wave_size()), Vec::new()) };
    let (zeros, ones) = (footprint::start(side, &input(Junk::Zeros))?, footprint::start(side, &input(Junk::Ones))?);
    let flags = side.program.registers().into_iter().filter(|it| matches!(it.kind, RegisterKind::Flags(_)));
    let fixed = |unit| {
        let value = zeros.unit(0, unit, 0);
        FixedBits { unit, mask: !(value ^ ones.unit(0, unit, 0)), value }
    };
    Ok(flags.flat_map(|register| register.unit_range()).map(fixed).collect())
}

/// Sets only these registers, and the lanes that are switched on.
pub(super) fn input_of(start: &Start, side: &Runnable, registers: &[RegisterInfo]) -> Input {
    let word = |unit: u16| start.units.iter().find(|(own, _)| *own == unit).map(|(_, value)| *value);
    let mut input = Input::new(0, Grid::wave(side.program.wave_size()), Vec::new());
    let governs = |register: &RegisterInfo| matches!(register.kind, RegisterKind::Mask { governs: true, .. });
    if let Some(mask) = side.program.registers().into_iter().find(governs) {
        let words = mask.unit_range().rev().map(|unit| word(unit).unwrap_or(u32::MAX));
        input.grid.active_lanes = words.fold(0, |high, low| high << 32 | u64::from(low));
    }
    for register in registers.iter().filter(|register| !governs(register)) {
        let lanes = if register.kind == RegisterKind::PerThread { input.grid.wave_size as usize } else { 1 };
        if register.unit_range().any(|unit| word(unit).is_some()) {
            let setting = |unit| RegisterSetting { unit, values: vec![word(unit).unwrap_or(0); lanes] };
            input.settings.extend(register.unit_range().map(setting));
        }
    }
    input.memory = start.memory.iter().map(|&(address, byte)| (address, Bytes::from_slice(&[byte]))).collect();
    input
}

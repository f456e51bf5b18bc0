//! Notices a value that is wrong only because of bits that nothing defines. The witness does not show those.

use lanestep_interp::Coverage;

use super::shrink::Witness;
use super::trial::{Judgement, Patience, Trial};
use crate::Junk;
use crate::case::{IrSide, Runnable};
use crate::referee::Difference;
use crate::start::{generate::complete, input::Input};

/// What to add to the mismatch's message.
pub(super) fn advice(runnable: &Runnable, ir: &IrSide, witness: &Witness) -> Option<&'static str> {
    let Difference::Value { .. } = witness.difference else { return None };
    let mut input = Input { junk: Junk::Zeros, ..witness.input.clone() };
    let run = complete(runnable, ir, &mut input, witness.run.step_limit, &mut Coverage::default());
    let agrees = matches!(Trial::run(runnable, ir, &input, &run, Patience::Short).judgement, Judgement::Agrees { .. });
    agrees.then_some(". The asm uses bits that may hold anything, such as those above a narrow argument")
}

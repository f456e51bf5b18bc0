//! Notices a float that differs only as it would if the compiler had been told to fuse products with sums.
//!
//! Some compilers, Triton among them, say so by an option that their IR does not show. The verdict stands.

use lanestep_interp::Coverage;
use lanestep_target::Scalar;

use super::shrink::Witness;
use super::trial::{Judgement, Patience, Trial};
use crate::Case;
use crate::referee::Difference;
use crate::start::generate::complete;

const FLAG: &str = "-fp-contract=fast";

/// What to add to the mismatch's message.
pub(super) fn advice(case: &Case, witness: &Witness) -> Option<String> {
    let Difference::Value { scalar: Scalar::Float(_), .. } = witness.difference else { return None };
    let fused = case.with_flag(FLAG)?;
    let ((runnable, ir), mut input) = (fused.checkable().ok()?, witness.input.clone());
    let run = complete(runnable, ir, &mut input, witness.run.step_limit, &mut Coverage::default());
    let finished = run.outcome.as_ref().ok()?;
    let results = finished.results.iter().flat_map(|(_, lanes)| lanes);
    let is_bounded = results.chain(finished.stores.iter().map(|store| &store.value)).all(|lane| !lane.is_open());
    let agrees = matches!(Trial::run(runnable, ir, &input, &run, Patience::Short).judgement, Judgement::Agrees { .. });
    (is_bounded && agrees).then(|| {
        format!(". Fusing products with sums would allow that: if the asm was compiled so, add `{FLAG}` to the target")
    })
}

//! What MVE's instructions and LLVM's intrinsics for them both need to know.

/// The byte offsets of the two doublewords that one stage of an MVE `vld2`, `vld4`, `vst2` or `vst4` moves.
pub fn interleaving_stage(registers: u32, stage: u32) -> [u32; 2] {
    let second = match (registers, stage) {
        (2, 0) => 3,
        (2, _) => 2,
        (_, 3) => 4,
        _ => 5 + stage,
    };
    [8 * stage, 8 * second]
}

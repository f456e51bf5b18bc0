//! The few bits in which QEMU is allowed to differ from us, each with its reason.

use std::collections::BTreeSet;

use lanestep_arm::tables::State;

use super::Case;

const FPSCR: usize = 17;
const INVALID: u32 = 1;
const EXCEPTIONS: u32 = 0x9f;
const SATURATED: u32 = 1 << 27;
const MODE: u32 = 0x1f;
const LEN_AND_STRIDE: u32 = 0x37_0000;

/// Gives QEMU's end states our value in the bits that may differ, and adds the reasons that applied to `met`.
pub(super) fn excuse(case: &Case, mut theirs: Vec<State>, met: &mut BTreeSet<&'static str>) -> Vec<State> {
    for ((start, ours), theirs) in case.starts.iter().zip(&case.ours).zip(&mut theirs) {
        let Some((words, bits, reason)) = allowed(case, start) else { continue };
        for word in words {
            let differing = (ours.0[word] ^ theirs.0[word]) & bits;
            theirs.0[word] ^= differing;
            met.extend((differing != 0).then_some(reason));
        }
    }
    theirs
}

fn allowed(case: &Case, start: &State) -> Option<(Vec<usize>, u32, &'static str)> {
    let (mnemonic, text) = (case.sample.mnemonic.as_str(), case.sample.text.as_str());
    let is_mve = start.0[FPSCR] >> 16 & 7 != 0 || start.0[FPSCR + 1] != 0;
    let registers: Vec<usize> =
        (0..15).filter(|word| text.split([' ', ',']).any(|name| name == State::name(*word))).collect();
    Some(match mnemonic {
        "vmsr" if !is_mve => {
            (vec![FPSCR], LEN_AND_STRIDE, "QEMU keeps FPSCR.Len and Stride, whose short vectors are not modelled")
        }
        "vcmp.f16" | "vcmp.f32" | "vpt.f16" | "vpt.f32" if text.contains(" eq, q") || text.contains(" ne, q") => (
            vec![FPSCR],
            INVALID,
            "QEMU raises Invalid when MVE compares a quiet NaN for equality; we do not, as in NEON",
        ),
        "vcvtt.f16.f32" | "vcvtt.f32.f16" | "vcvtb.f32.f16" if is_mve && text.contains(" q") => (
            vec![FPSCR],
            EXCEPTIONS,
            "where a predicate splits a word, QEMU and we pick different bytes to gate a half conversion's exceptions",
        ),
        "vqdmullb.s32" | "vqdmullt.s16" | "vqdmullt.s32" if text.contains("vpst") || start.0[FPSCR] >> 16 & 7 < 4 => (
            vec![FPSCR],
            SATURATED,
            "where a predicate splits a lane of vqdmull, we gate QC by its first byte and QEMU does not",
        ),
        "mrs" => (registers, MODE, "QEMU shows the processor mode in the APSR's reserved bits"),
        "sqrshrl" | "uqrshll" if text.contains("#48") => {
            let amount = registers.iter().find(|word| text.ends_with(&format!(" {}", State::name(**word))))?;
            let amount = i32::from(start.0[*amount] as i8);
            (if mnemonic == "sqrshrl" { amount } else { -amount } >= 48).then_some(())?;
            (registers, u32::MAX, "QEMU gives 0 when a shift that saturates to 48 bits goes right by 48 or more")
        }
        _ => return None,
    })
}

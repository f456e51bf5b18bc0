//! An AArch64 target, in the words of clang's driver, which has no flag for llc's features.

use lanestep_target::Target;

/// llc's features that the driver takes as an extension of the architecture or the CPU, and its name for each.
const EXTENSIONS: [(&str, &str); 21] = [
    ("fp-armv8", "fp"),
    ("neon", "simd"),
    ("fullfp16", "fp16"),
    ("fp16fml", "fp16fml"),
    ("bf16", "bf16"),
    ("dotprod", "dotprod"),
    ("i8mm", "i8mm"),
    ("rdm", "rdm"),
    ("complxnum", "fcma"),
    ("jsconv", "jscvt"),
    ("flagm", "flagm"),
    ("crc", "crc"),
    ("crypto", "crypto"),
    ("aes", "aes"),
    ("sha2", "sha2"),
    ("sha3", "sha3"),
    ("sm4", "sm4"),
    ("lse", "lse"),
    ("lse128", "lse128"),
    ("rcpc", "rcpc"),
    ("cssc", "cssc"),
];

/// Parts of names in `<arm_neon.h>` that 32-bit ARM does not have.
const OWN_INTRINSICS: &str = "float64x vaddv vaddlv vmaxv vminv vmaxnmv vminnmv vqtbl vqtbx vzip1 vzip2 vuzp1 vuzp2 \
    vtrn1 vtrn2 vpaddq_ vdivq_ vsqrtq_ vrbit l_high_ n_high_ w_high_ _laneq_";

pub(super) fn arguments(target: &Target) -> Vec<String> {
    let extension = |(feature, name): &(&str, &str)| {
        target.feature(feature).map(|is_on| format!("+{}{name}", if is_on { "" } else { "no" }))
    };
    let extensions: String = EXTENSIONS.iter().filter_map(extension).collect();
    // Version 9 would bring SVE with it.
    let minor = (1..=9).rev().find(|minor| target.feature(&format!("v8.{minor}a")) == Some(true));
    let processor = match (target.cpu.as_str(), minor) {
        ("" | "generic", Some(minor)) => Some(format!("-march=armv8.{minor}-a{extensions}")),
        ("" | "generic", None) => (!extensions.is_empty()).then(|| format!("-march=armv8-a{extensions}")),
        (cpu, _) => Some(format!("-mcpu={cpu}{extensions}")),
    };
    [format!("--target={}", target.triple)].into_iter().chain(processor).collect()
}

/// Whether C is for NEON, in a way that only AArch64 can compile.
pub(super) fn is_needed_by(text: &str) -> bool {
    text.contains("<arm_neon.h>") && OWN_INTRINSICS.split(' ').any(|part| text.contains(part))
}

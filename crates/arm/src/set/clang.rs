//! An ARM target, in the words of clang's driver, which has no flag for llc's features.

use lanestep_target::Target;

use crate::Features;

/// Each FPU with what it stands for, strongest first.
const FPUS: [(&str, Features); 11] = [
    ("neon-fp-armv8", Features::NEON.and(Features::FP_ARMV8)),
    ("neon-vfpv4", Features::NEON.and(Features::VFP4)),
    ("neon-fp16", Features::NEON.and(Features::FP16)),
    ("neon", Features::NEON),
    ("fpv5-d16", Features::FP_ARMV8.and(Features::FP64)),
    ("fpv5-sp-d16", Features::FP_ARMV8),
    ("vfpv4-d16", Features::VFP4.and(Features::FP64)),
    ("fpv4-sp-d16", Features::VFP4),
    ("vfpv3-d16", Features::VFP3.and(Features::FP64)),
    ("vfpv3xd", Features::VFP3),
    ("vfpv2", Features::VFP2),
];

/// llc's features that the driver takes as an extension of the architecture or the CPU, and its name for each.
const EXTENSIONS: [(&str, &str); 9] = [
    ("mve", "mve"),
    ("mve.fp", "mve.fp"),
    ("fullfp16", "fp16"),
    ("fp16fml", "fp16fml"),
    ("dotprod", "dotprod"),
    ("bf16", "bf16"),
    ("i8mm", "i8mm"),
    ("crc", "crc"),
    ("dsp", "dsp"),
];

pub(super) fn arguments(target: &Target) -> Result<Vec<String>, String> {
    let features = Features::of(target)?;
    let extensions = EXTENSIONS.iter().filter(|(feature, _)| target.feature(feature) == Some(true));
    let extensions: String = extensions.map(|(_, name)| format!("+{name}")).collect();
    // For Apple's systems, the driver knows no `thumb` architecture, only `-mthumb`.
    let triple =
        if target.triple_has("apple") { target.triple.replacen("thumb", "arm", 1) } else { target.triple.clone() };
    let mut arguments = vec![format!("--target={triple}")];
    if !target.cpu.is_empty() {
        arguments.push(format!("-mcpu={}{extensions}", target.cpu));
    } else if !extensions.is_empty() {
        arguments.push(format!("-march={}{extensions}", target.arch_name().replace("thumb", "arm")));
    }
    arguments.extend(features.has(Features::THUMB).then(|| "-mthumb".to_owned()));
    let fpu = FPUS.iter().find(|(_, needed)| features.has(*needed));
    // The driver's names for an FPU leave out MVE's half-precision instructions, and would turn them off.
    arguments.extend(fpu.filter(|_| !features.has(Features::MVE)).map(|(name, _)| format!("-mfpu={name}")));
    let is_hard = target.option("float-abi").map_or(target.triple.ends_with("hf"), |abi| abi == "hard");
    let convention = match (features.uses_fp_registers(), is_hard) {
        (false, _) => "soft",
        (true, false) => "softfp",
        (true, true) => "hard",
    };
    arguments.push(format!("-mfloat-abi={convention}"));
    Ok(arguments)
}

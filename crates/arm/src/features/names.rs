//! LLVM's names for architectures, CPUs, FPUs and attributes. Each row lists names, then the attributes they bring.

use super::Features;

type Rows = [(&'static str, &'static str)];

/// Without `arm`, `thumb` and dashes.
const ARCHITECTURES: &Rows = &[
    ("v4", ""),
    ("v4t", "v4t"),
    ("v5 v5t", "v5t"),
    ("v5e v5te v5tej", "v5te"),
    ("v6 v6j", "v6 dsp"),
    ("v6k v6kz v6z v6zk v6hl", "v6k"),
    ("v6t2", "v6t2 dsp"),
    ("v6m v6sm", "v6 db mclass"),
    ("v7 v7a v7l v7hl", "v7 db dsp neon"),
    ("v7s v7k", "armv7ve vfp4"),
    ("v7ve", "v7 db dsp neon hwdiv hwdiv-arm"),
    ("v7r", "v7 db dsp hwdiv"),
    ("v7m", "v7 db hwdiv mclass"),
    ("v7em", "v7 db hwdiv mclass dsp"),
    ("v8r", "v8 db dsp hwdiv hwdiv-arm crc fp-armv8 neon"),
    ("v8 v8a v8l", "armv8-r crypto"),
    ("v8.1a v8.2a", "armv8-a v8.1a"),
    ("v8.3a", "armv8-a v8.3a"),
    ("v8.4a v8.5a v9 v9a", "armv8-a v8.4a"),
    ("v8.6a v8.7a v8.8a v8.9a v9.1a v9.2a v9.3a v9.4a v9.5a v9.6a v9.7a", "armv8-a v8.4a bf16 i8mm"),
    ("v8m.base", "v8m db hwdiv acquire-release mclass"),
    ("v8m.main", "armv8-m.base v7"),
    ("v8.1m.main", "armv8-m.main v8.1m.main lob"),
];

const CPUS: &Rows = &[
    ("generic arm8 arm810 strongarm strongarm110 strongarm1100 strongarm1110", ""),
    ("arm710t arm720t arm7tdmi arm7tdmi-s arm9 arm920 arm920t arm922t arm940t arm9tdmi ep9312", "v4t"),
    ("arm1020e arm1020t arm1022e arm10e arm10tdmi arm926ej-s arm946e-s arm966e-s arm968e-s", "v5te"),
    ("arm9e iwmmxt xscale", "v5te"),
    ("arm1136j-s", "armv6"),
    ("arm1136jf-s", "armv6 vfp2"),
    ("arm1156t2-s", "armv6t2"),
    ("arm1156t2f-s", "armv6t2 vfp2"),
    ("arm1176jz-s mpcorenovfp", "v6k"),
    ("arm1176jzf-s mpcore", "v6k vfp2"),
    ("cortex-a8", "armv7-a"),
    ("cortex-a9", "armv7-a fp16"),
    ("cortex-a5", "armv7-a vfp4"),
    ("cortex-a7 cortex-a12 cortex-a15 cortex-a17 krait swift", "armv7ve vfp4"),
    ("cortex-a32 cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73 cyclone exynos-m3 kryo", "armv8-a"),
    ("cortex-r52 cortex-r52plus", "armv8-r"),
    ("cortex-a55 cortex-a75 neoverse-n1", "armv8.2-a dotprod"),
    ("cortex-a76 cortex-a76ae cortex-a77 cortex-a78 cortex-a78ae cortex-a78c", "armv8.2-a dotprod fullfp16"),
    ("cortex-x1 cortex-x1c exynos-m4 exynos-m5", "armv8.2-a dotprod fullfp16"),
    ("neoverse-v1", "armv8.6-a fullfp16"),
    ("cortex-a510 cortex-a710 neoverse-n2", "armv8.6-a fp16fml"),
    ("cortex-r4", "armv7-r"),
    ("cortex-r4f", "armv7-r vfp3d16"),
    ("cortex-r5", "armv7-r vfp3d16 hwdiv-arm"),
    ("cortex-r7 cortex-r8", "armv7-r vfp3d16 hwdiv-arm fp16"),
    ("cortex-m0 cortex-m0plus cortex-m1 sc000", "armv6-m"),
    ("cortex-m3 sc300", "armv7-m"),
    ("cortex-m4", "armv7e-m vfp4d16sp"),
    ("cortex-m7", "armv7e-m fp-armv8d16"),
    ("cortex-m23", "armv8-m.base"),
    ("cortex-m33 cortex-m35p star-mc1", "armv8-m.main dsp fp-armv8d16sp"),
    ("cortex-m52 cortex-m55 cortex-m85 star-mc3", "armv8.1-m.main mve.fp fp64"),
];

const FPUS: &Rows = &[
    ("none softvfp", ""),
    ("vfp vfpv2", "vfp2"),
    ("vfpv3", "vfp3"),
    ("vfpv3-fp16", "vfp3 fp16"),
    ("vfpv3-d16", "vfp3d16"),
    ("vfpv3-d16-fp16", "vfp3d16 fp16"),
    ("vfpv3xd", "vfp3d16sp"),
    ("vfpv3xd-fp16", "vfp3d16sp fp16"),
    ("vfpv4", "vfp4"),
    ("vfpv4-d16", "vfp4d16"),
    ("fpv4-sp-d16", "vfp4d16sp"),
    ("fpv5-d16", "fp-armv8d16"),
    ("fpv5-sp-d16", "fp-armv8d16sp"),
    ("fp-armv8", "fp-armv8"),
    ("fp-armv8-fullfp16-d16", "fullfp16 fp64"),
    ("fp-armv8-fullfp16-sp-d16", "fullfp16"),
    ("neon", "neon"),
    ("neon-fp16", "neon fp16"),
    ("neon-vfpv4", "neon vfp4"),
    ("neon-fp-armv8", "neon fp-armv8"),
    ("crypto-neon-fp-armv8", "neon fp-armv8 crypto"),
];

pub(super) fn architecture(version: &str) -> Option<Features> {
    if version.is_empty() { Some(Features::NONE) } else { look_up(ARCHITECTURES, &version.replace('-', "")) }
}

pub(super) fn cpu(name: &str) -> Option<Features> {
    look_up(CPUS, name)
}

pub(super) fn fpu(name: &str) -> Option<Features> {
    look_up(FPUS, name)
}

pub(super) fn attribute(name: &str) -> Option<Features> {
    use Features as F;
    Some(match name {
        "thumb-mode" => F::THUMB,
        "mclass" => F::M_PROFILE,
        "soft-float" => F::SOFT_FLOAT,
        "v4t" => F::V4T,
        "v5t" => F::V5T,
        "v5te" => F::V5TE,
        "v6" | "v6m" => F::V6,
        "v6k" => F::V6K,
        "v8m" => F::MOVW,
        "thumb2" => F::THUMB2,
        "v6t2" => F::V6T2,
        "v7" | "v8m.main" => F::V7,
        "db" => F::BARRIERS,
        "acquire-release" => F::ACQUIRE_RELEASE,
        "v8" => F::V8,
        "v8.1a" | "v8.2a" => F::V8_1A,
        "v8.3a" => F::V8_3A,
        "v8.4a" | "v8.5a" | "v9a" => F::V8_3A | F::DOT_PRODUCT,
        "v8.6a" | "v8.7a" | "v8.8a" | "v8.9a" => F::V8_3A | F::DOT_PRODUCT | F::BF16 | F::I8MM,
        "v8.1m.main" => F::V8_1M,
        "lob" => F::LOOPS,
        "dsp" => F::DSP,
        "hwdiv" => F::DIVIDE_THUMB,
        "hwdiv-arm" => F::DIVIDE_ARM,
        "idiv" => F::DIVIDE_THUMB | F::DIVIDE_ARM,
        "crc" => F::CRC,
        "fpregs" | "fpregs64" => F::FP_REGISTERS,
        "fpregs16" => F::FP16_REGISTERS,
        "fp64" | "fp.dp" => F::FP64,
        "d32" => F::D32,
        "fp16" => F::FP16,
        "vfp2sp" => F::VFP2,
        "vfp2" => F::VFP2 | F::FP64,
        "vfp3d16sp" => F::VFP3,
        "vfp3sp" => F::VFP3 | F::D32,
        "vfp3d16" => F::VFP3 | F::FP64,
        "vfp3" => F::VFP3 | F::FP64 | F::D32,
        "vfp4d16sp" => F::VFP4,
        "vfp4sp" => F::VFP4 | F::D32,
        "vfp4d16" => F::VFP4 | F::FP64,
        "vfp4" => F::VFP4 | F::FP64 | F::D32,
        "fp-armv8d16sp" | "fp" => F::FP_ARMV8,
        "fp-armv8sp" => F::FP_ARMV8 | F::D32,
        "fp-armv8d16" => F::FP_ARMV8 | F::FP64,
        "fp-armv8" => F::FP_ARMV8 | F::FP64 | F::D32,
        "fullfp16" => F::FULL_FP16,
        "fp16fml" => F::FP16_FML,
        "neon" | "simd" => F::NEON,
        "dotprod" => F::DOT_PRODUCT,
        "bf16" => F::BF16,
        "i8mm" => F::I8MM,
        "aes" => F::AES,
        "sha2" => F::SHA2,
        "crypto" => F::AES | F::SHA2,
        "mve" => F::MVE,
        "mve.fp" => F::MVE_FP,
        _ => return architecture(name.strip_prefix("arm")?),
    })
}

fn look_up(rows: &Rows, name: &str) -> Option<Features> {
    let (_, attributes) = rows.iter().find(|(names, _)| names.split(' ').any(|known| known == name))?;
    Some(attributes.split(' ').filter_map(attribute).fold(Features::NONE, Features::and))
}

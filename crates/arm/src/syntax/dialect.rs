//! The macros that clang and GCC define for an ARM target, which a `.S` file tests.

use lanestep_arm_common::macros;
use lanestep_machine::asm::expand::Dialect;
use lanestep_target::Target;

use super::armasm::translator_for;
use super::spelling::is_mnemonic;
use crate::isa::{Class, Reg};
use crate::{Abi, Features};

/// Each of these is 1 on a CPU with the features beside it.
const FLAGS: [(&str, Features); 18] = [
    ("__arm__ __ARM_32BIT_STATE __VFP_FP__ __ARM_PCS", Features::NONE),
    ("__thumb__", Features::THUMB),
    ("__thumb2__", Features::THUMB.and(Features::THUMB2)),
    ("__THUMB_INTERWORK__", Features::V5T),
    ("__ARM_FEATURE_DSP __ARM_FEATURE_SIMD32", Features::DSP),
    ("__ARM_FEATURE_CRC32", Features::CRC),
    ("__ARM_VFPV2__", Features::VFP2),
    ("__ARM_VFPV3__", Features::VFP3),
    ("__ARM_VFPV4__ __ARM_FEATURE_FMA", Features::VFP4),
    ("__ARM_FPV5__", Features::FP_ARMV8),
    ("__ARM_NEON __ARM_NEON__", Features::NEON),
    ("__ARM_FEATURE_QRDMX", Features::V8_1A),
    ("__ARM_FEATURE_DOTPROD", Features::DOT_PRODUCT),
    ("__ARM_FEATURE_FP16_SCALAR_ARITHMETIC", Features::FULL_FP16),
    ("__ARM_FEATURE_FP16_VECTOR_ARITHMETIC", Features::FULL_FP16.and(Features::NEON)),
    ("__ARM_FEATURE_FP16_FML", Features::FP16_FML),
    ("__ARM_FEATURE_BF16", Features::BF16),
    ("__ARM_FEATURE_MATMUL_INT8", Features::I8MM),
];

/// The newest architecture that a CPU has all of: its features, its version and its name.
const ARCHITECTURES: [(Features, u32, &str); 16] = [
    (Features::V8_1M, 8, "8_1M_MAIN"),
    (Features::M_PROFILE.and(Features::ACQUIRE_RELEASE).and(Features::V7), 8, "8M_MAIN"),
    (Features::M_PROFILE.and(Features::ACQUIRE_RELEASE), 8, "8M_BASE"),
    (Features::M_PROFILE.and(Features::V7).and(Features::DSP), 7, "7EM"),
    (Features::M_PROFILE.and(Features::V7), 7, "7M"),
    (Features::M_PROFILE, 6, "6M"),
    (Features::V8_3A, 8, "8_3A"),
    (Features::V8, 8, "8A"),
    (Features::V7, 7, "7A"),
    (Features::V6T2, 6, "6T2"),
    (Features::V6K, 6, "6K"),
    (Features::V6, 6, "6"),
    (Features::V5TE, 5, "5TE"),
    (Features::V5T, 5, "5T"),
    (Features::V4T, 4, "4T"),
    (Features::NONE, 4, "4"),
];

/// The macros that a text for this target starts with.
pub fn dialect(target: &Target) -> Dialect {
    let definitions = Abi::of(target).map(|abi| definitions(target, &abi)).unwrap_or_default();
    Dialect {
        translator_for,
        register: |name| Some(Reg::parse(name).filter(|it| it.class != Class::Zero)?.to_string()),
        ..Dialect::new(crate::ARCH, definitions, Vec::new(), is_mnemonic)
    }
}

fn definitions(target: &Target, &Abi { features, big_endian, hard_float, apcs, .. }: &Abi) -> Vec<String> {
    let has = |needed| features.has(needed);
    let (is_m, is_r) = (has(Features::M_PROFILE), target.arch_name().ends_with('r') || target.cpu.contains("-r"));
    let is_baseline = is_m && !has(Features::THUMB2);
    let is_apple = target.triple_has("apple");
    let divides = has(if has(Features::THUMB) { Features::DIVIDE_THUMB } else { Features::DIVIDE_ARM });
    let flags = [
        ("__ARMEB__", big_endian),
        ("__ARMEL__", !big_endian),
        ("__ARM_EABI__", !apcs && !is_apple),
        ("__ARM_PCS_VFP", hard_float),
        ("__SOFTFP__", !has(Features::FP_REGISTERS) || has(Features::SOFT_FLOAT)),
        ("__ARM_ARCH_ISA_ARM", !is_m),
        ("__ARM_FEATURE_IDIV __ARM_ARCH_EXT_IDIV__", divides),
        ("__ARM_FEATURE_CLZ", has(Features::V5T) && !is_baseline),
        ("__ARM_FEATURE_QBIT", has(Features::V5TE) && !is_baseline),
        ("__ARM_FEATURE_DSP", has(Features::V5TE) && !is_m),
        ("__ARM_FEATURE_SAT __ARM_FEATURE_UNALIGNED", has(Features::V6) && !is_baseline),
    ];
    let flags = FLAGS.map(|(names, needed)| (names, has(needed))).into_iter().chain(flags);
    let mut all = [macros::flags(flags), macros::of_system(target, big_endian)].concat();
    let (_, version, name) = ARCHITECTURES.into_iter().find(|(needed, ..)| has(*needed)).unwrap_or_default();
    all.push(format!("__ARM_ARCH {version}"));
    all.push(format!("__ARM_ARCH_{}__ 1", if is_r { name.replace('A', "R") } else { name.to_owned() }));
    let profile = if is_m {
        'M'
    } else if is_r {
        'R'
    } else {
        'A'
    };
    all.extend((is_m || version >= 7).then(|| format!("__ARM_ARCH_PROFILE '{profile}'")));
    let bits = |weights: &[(Features, u32)]| weights.iter().filter(|it| has(it.0)).map(|it| it.1).sum::<u32>();
    let doubles = Features::VFP2 | Features::FP64;
    let numbers = [
        ("__ARM_ARCH_ISA_THUMB", bits(&[(Features::V4T, 1), (Features::THUMB2, 1)])),
        ("__ARM_FP", bits(&[(Features::FP16, 2), (Features::VFP2, 4), (doubles, 8)])),
        ("__ARM_FEATURE_MVE", bits(&[(Features::MVE, 1), (Features::MVE_FP, 2)])),
    ];
    all.extend(numbers.iter().filter(|(_, value)| *value > 0).map(|(name, value)| format!("{name} {value}")));
    all
}

//! The macros that clang and GCC define for an AArch64 target, which a `.S` file tests.

use lanestep_arm_common::macros;
use lanestep_machine::asm::expand::Dialect;
use lanestep_target::Target;

use crate::Features;

/// Each of these is 1 on a CPU with the features beside it.
const FLAGS: [(&str, Features); 22] = [
    ("__aarch64__ __ARM_64BIT_STATE __ARM_ARCH_ISA_A64 __ARM_PCS_AAPCS64", Features::NONE),
    ("__ARM_FEATURE_CLZ __ARM_FEATURE_IDIV __ARM_FEATURE_DIV __ARM_FEATURE_UNALIGNED", Features::NONE),
    ("__ARM_FEATURE_FMA __ARM_FEATURE_DIRECTED_ROUNDING __ARM_FEATURE_NUMERIC_MAXMIN", Features::FP),
    ("__ARM_NEON", Features::NEON),
    ("__ARM_FEATURE_FP16_SCALAR_ARITHMETIC", Features::FULL_FP16),
    ("__ARM_FEATURE_FP16_VECTOR_ARITHMETIC", Features::FULL_FP16.and(Features::NEON)),
    ("__ARM_FEATURE_FP16_FML", Features::FP16_FML),
    ("__ARM_FEATURE_BF16 __ARM_FEATURE_BF16_VECTOR_ARITHMETIC", Features::BF16),
    ("__ARM_FEATURE_DOTPROD", Features::DOT_PRODUCT),
    ("__ARM_FEATURE_MATMUL_INT8", Features::I8MM),
    ("__ARM_FEATURE_QRDMX", Features::RDM),
    ("__ARM_FEATURE_COMPLEX", Features::COMPLEX),
    ("__ARM_FEATURE_JCVT", Features::JS_CONVERT),
    ("__ARM_FEATURE_FRINT", Features::ROUND_TO_INTEGER),
    ("__ARM_FEATURE_CRC32", Features::CRC),
    ("__ARM_FEATURE_AES", Features::AES),
    ("__ARM_FEATURE_SHA2", Features::SHA2),
    ("__ARM_FEATURE_CRYPTO", Features::AES.and(Features::SHA2)),
    ("__ARM_FEATURE_SHA3 __ARM_FEATURE_SHA512", Features::SHA3),
    ("__ARM_FEATURE_SM3 __ARM_FEATURE_SM4", Features::SM4),
    ("__ARM_FEATURE_ATOMICS", Features::LSE),
    ("__ARM_FEATURE_RCPC", Features::RCPC),
];

/// The procedure call standard's names for four registers.
const ROLES: [(&str, &str); 4] = [("ip0", "x16"), ("ip1", "x17"), ("fp", "x29"), ("lr", "x30")];

pub(super) fn of(target: &Target) -> Dialect {
    let syntax = crate::ARCH.syntax(target);
    Dialect {
        syntax,
        register,
        ..Dialect::new(crate::ARCH, definitions(target), Vec::new(), crate::syntax::is_mnemonic)
    }
}

fn register(name: &str) -> Option<String> {
    let name = ROLES.iter().find(|(role, _)| *role == name).map_or(name, |(_, register)| register);
    let is_below = |files: &[char], count: u8| {
        name.strip_prefix(files).is_some_and(|number| number.parse::<u8>().is_ok_and(|number| number < count))
    };
    let is_numbered = is_below(&['x', 'w'], 31) || is_below(&['v', 'q', 'd', 's', 'h', 'b'], 32);
    (is_numbered || matches!(name, "sp" | "wsp" | "xzr" | "wzr")).then(|| name.to_owned())
}

fn definitions(target: &Target) -> Vec<String> {
    let features = Features::of(target).unwrap_or_default();
    let mut all = macros::of_system(target, target.is_big_endian());
    let (is_apple, is_windows) = (target.triple_has("apple"), target.triple_has("windows"));
    let flags = [
        ("__AARCH64EB__", target.is_big_endian()),
        ("__AARCH64EL__", !target.is_big_endian()),
        ("__arm64 __arm64__ __ARM_NEON__", is_apple),
        ("__LP64__ _LP64", !is_windows),
        ("_WIN64", is_windows),
    ];
    let flags = FLAGS.map(|(names, needed)| (names, features.has(needed))).into_iter().chain(flags);
    all.extend(macros::flags(flags));
    all.extend(["__ARM_ARCH 8", "__ARM_ARCH_PROFILE 'A'", "__SIZEOF_POINTER__ 8"].map(str::to_owned));
    all.extend(features.has(Features::FP).then(|| "__ARM_FP 0xE".to_owned()));
    all
}

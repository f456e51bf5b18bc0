//! What a CPU can execute, as a set of architecture features.

mod names;

use lanestep_target::Target;

lanestep_arm_common::features! {
    0 THUMB "Thumb state";
    1 M_PROFILE "an M-profile CPU";
    2 SOFT_FLOAT "software floating point";
    3 V4T "ARMv4T";
    4 V5T "ARMv5T" => V4T;
    5 V5TE "ARMv5TE" => V5T;
    6 V6 "ARMv6" => V5TE;
    7 V6K "ARMv6K" => V6;
    8 MOVW "ARMv6T2 or ARMv8-M Baseline" => V6K;
    9 THUMB2 "Thumb-2" => V6;
    10 V6T2 "ARMv6T2" => MOVW THUMB2;
    11 V7 "ARMv7" => V6T2;
    12 BARRIERS "barrier instructions";
    13 ACQUIRE_RELEASE "acquire and release instructions";
    14 V8 "ARMv8-A" => V7 ACQUIRE_RELEASE;
    15 V8_1A "ARMv8.1-A" => V8;
    16 V8_3A "ARMv8.3-A" => V8_1A;
    17 V8_1M "ARMv8.1-M" => V7;
    18 LOOPS "low-overhead loops (+lob)";
    19 DSP "the DSP extension (+dsp)";
    20 DIVIDE_THUMB "division in Thumb state (+hwdiv)";
    21 DIVIDE_ARM "division in ARM state (+hwdiv-arm)";
    22 CRC "the CRC extension (+crc)";
    23 FP_REGISTERS "floating-point registers";
    24 FP64 "double precision (+fp64)";
    25 D32 "32 D registers (+d32)";
    26 FP16 "half-precision conversions (+fp16)";
    27 VFP2 "VFPv2 (+vfp2)" => FP_REGISTERS;
    28 VFP3 "VFPv3 (+vfp3)" => VFP2;
    29 VFP4 "VFPv4 (+vfp4)" => VFP3 FP16;
    30 FP_ARMV8 "ARMv8 floating point (+fp-armv8)" => VFP4;
    31 FP16_REGISTERS "half-precision moves (+fullfp16 or +mve)" => FP_REGISTERS;
    32 FULL_FP16 "half-precision arithmetic (+fullfp16)" => FP_ARMV8 FP16_REGISTERS;
    33 FP16_FML "widening half-precision multiplies (+fp16fml)" => FULL_FP16;
    34 NEON "NEON (+neon)" => VFP3 FP64 D32;
    35 DOT_PRODUCT "dot products (+dotprod)" => NEON;
    36 BF16 "bfloat16 (+bf16)" => NEON;
    37 I8MM "8-bit matrix multiplies (+i8mm)" => NEON;
    38 MVE "MVE (+mve)" => V8_1M DSP FP16_REGISTERS;
    39 MVE_FP "MVE floating point (+mve.fp)" => MVE FULL_FP16;
    40 AES "the AES instructions (+aes)" => NEON;
    41 SHA2 "the SHA instructions (+sha2)" => NEON;
}

impl Features {
    /// More than any one CPU has.
    pub(crate) const THUMB_WITH_ALL: Self = Self(!(Self::M_PROFILE.0 | Self::SOFT_FLOAT.0));

    /// What `target` has: its triple's architecture, then its CPU, then each `-mattr` in order.
    ///
    /// # Errors
    /// If the architecture or the CPU is unknown.
    pub fn of(target: &Target) -> Result<Self, String> {
        let name = target.arch_name();
        let version = name.trim_start_matches("thumb").trim_start_matches("arm");
        let version = version.trim_start_matches("eb").trim_end_matches("eb");
        // llc takes any version that starts with a number, as in `thumbv8.1-m.main`. One that it does not know adds
        // nothing.
        let is_numbered = version.strip_prefix('v').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let features = names::architecture(version).or(is_numbered.then_some(Self::NONE));
        let mut features = features.ok_or_else(|| format!("unknown ARM architecture {name}"))?;
        if name.starts_with("thumb") {
            features = features | Self::THUMB | Self::V4T;
        }
        if !target.cpu.is_empty() {
            features = features | names::cpu(&target.cpu).ok_or_else(|| format!("unknown ARM CPU {}", target.cpu))?;
        }
        let features = target.features.iter().fold(features.closed(), |all, (name, on)| all.toggled(name, *on));
        Ok(if features.has(Self::M_PROFILE) { features | Self::THUMB } else { features })
    }

    /// Whether only the 16-bit Thumb instructions, and a few wide ones, can be used.
    pub const fn is_thumb1(self) -> bool {
        self.has(Self::THUMB) && !self.has(Self::THUMB2)
    }

    /// Whether compiled code keeps floats in floating-point registers.
    pub const fn uses_fp_registers(self) -> bool {
        self.has(Self::FP_REGISTERS) && !self.has(Self::SOFT_FLOAT) && !self.is_thumb1()
    }

    /// The set after an assembler directive such as `.thumb` or `.fpu neon`. Other directives change nothing.
    ///
    /// Directives only add to what the target has, because llc names an FPU that is weaker than its `-mattr`.
    pub(crate) fn after_directive(self, directive: &str, argument: &str) -> Result<Self, String> {
        let argument = argument.trim().to_ascii_lowercase();
        let added = match (directive, argument.as_str()) {
            (".thumb" | ".thumb_func", _) | (".code", "16") => Some(Self::THUMB | Self::V4T),
            (".arm", _) | (".code", "32") if self.has(Self::M_PROFILE) => {
                return Err("an M-profile CPU has no ARM state".to_owned());
            }
            (".arm", _) | (".code", "32") => return Ok(self.without(Self::THUMB)),
            (".arch", name) => names::architecture(name.trim_start_matches("arm")),
            (".cpu", name) => names::cpu(name),
            (".fpu", name) => names::fpu(name),
            (".arch_extension", name) => {
                return Ok(name.strip_prefix("no").map_or(self.toggled(name, true), |name| self.toggled(name, false)));
            }
            _ => return Ok(self),
        };
        let features = self | added.ok_or_else(|| format!("{directive} does not know {argument}"))?;
        Ok(if features.has(Self::M_PROFILE) { features | Self::THUMB } else { features }.closed())
    }

    /// Applies one `-mattr` entry. Tuning features, which change no instruction's meaning, have no effect.
    fn toggled(self, name: &str, on: bool) -> Self {
        match names::attribute(name) {
            None => self,
            Some(added) if on => (self | added).closed(),
            // NEON needs nothing of `vfp4` and later, which clang turns off beside it.
            Some(removed) if removed.0.count_ones() > 1 && !Self::NEON.closed().has(removed) => self,
            Some(removed) => {
                // Turning off a bundle such as `vfp3` leaves its single-precision part, but NEON needs all of it.
                let removed = if removed.0.count_ones() == 1 { removed } else { Self::NEON };
                self.without_dependants(removed)
            }
        }
    }
}

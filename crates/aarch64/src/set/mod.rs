//! AArch64, as the rest of lanestep sees it.

mod clang;
mod dialect;
mod guess;
mod listing;
mod spelling;

use std::rc::Rc;

use lanestep_arm_common::telling;
use lanestep_machine::asm::expand::Dialect;
use lanestep_machine::disassembly::ListingRules;
use lanestep_machine::inline_asm::Binder;
use lanestep_machine::{Assembly, Diagnostic, InstructionSet, Program};
use lanestep_target::intrinsic::Intrinsics;
use lanestep_target::{
    Arch, Architecture, Directives, Floats, Guess, ModeRegister, Naming, Platform, Preset, Syntax, Target, TargetError,
    UnnamedArguments, address,
};

use crate::System;
use crate::inline_asm::Constraints;

/// A64, with floating point and Advanced SIMD.
pub struct Aarch64;

pub(crate) use self::spelling::discards_old_value;

pub const ARCH: Arch = Arch(&Aarch64);

/// The FPCR's FZ16, RMode, FZ, DN and AHP.
pub(crate) const FLOAT_MODES: u32 = 0x07c8_0000;

pub(crate) const PLATFORM: Platform = Platform {
    pointer_bits: 64,
    address_limit: 1 << 47,
    base: address::HIGH_BASE,
    thread_pointer: address::HIGH_BASE + address::NEAR_THREAD_POINTER,
    has_paged_addresses: true,
    has_waves: false,
    has_segments: false,
    has_c_library: true,
    floats: Floats {
        vectors_flush: false,
        follows_mode_attributes: false,
        divides_by_estimates: false,
        mode_register: ModeRegister { rounding_shifts: [22; 2], modes: FLOAT_MODES, is_environment: false },
    },
    syntax: Syntax { comment: None, has_register_aliases: true },
};

const GROUP: &str = "AArch64";

const PRESETS: &[Preset] = &[
    Preset::new(GROUP, "AArch64 Linux", "-mtriple=aarch64-linux-gnu").called("aarch64"),
    Preset::new(GROUP, "AArch64 Linux, all extensions", "-mtriple=aarch64-linux-gnu -mcpu=ampere1b"),
    Preset::new(GROUP, "Apple M1, macOS", "-mtriple=arm64-apple-macos -mcpu=apple-m1").called("apple"),
];

impl Architecture for Aarch64 {
    fn name(&self) -> &'static str {
        "AArch64"
    }

    fn read_name(&self, name: &str) -> Option<Result<Naming, TargetError>> {
        match name {
            "aarch64" | "aarch64_be" | "arm64" | "arm64e" => Some(Ok(Naming { name: name.into(), cpu: String::new() })),
            "aarch64_32" | "arm64_32" => Some(Err(TargetError::NotModelled("AArch64 with 32-bit pointers"))),
            "arm64ec" => Some(Err(TargetError::NotModelled("Arm64EC"))),
            _ => None,
        }
    }

    fn platform(&self) -> &'static Platform {
        &PLATFORM
    }

    fn syntax(&self, target: &Target) -> Syntax {
        Syntax { comment: (System::of(target) == System::Apple).then_some(b';'), ..PLATFORM.syntax }
    }

    fn unnamed_arguments(&self, target: &Target) -> UnnamedArguments {
        match System::of(target) {
            System::Standard => UnnamedArguments { slot: 8, most_align: 16, has_register_areas: true },
            _ => UnnamedArguments { slot: 8, most_align: 16, has_register_areas: false },
        }
    }

    fn data_layout(&self, target: &Target) -> &'static str {
        match System::of(target) {
            System::Standard => "p270:32:32-p271:32:32-i8:8:32-i16:16:32-i64:64-i128:128-S128",
            _ => "p270:32:32-p271:32:32-i64:64-i128:128-S128",
        }
    }

    fn presets(&self) -> &'static [Preset] {
        PRESETS
    }

    fn flags_for_cpu(&self, name: &str) -> Option<String> {
        name.starts_with("apple-").then(|| format!("-mtriple=arm64-apple-macos -mcpu={name}"))
    }

    /// `arm64` is another name for `aarch64`.
    fn processor(&self, target: &Target) -> String {
        format!("aarch64{} {}", if target.is_big_endian() { "_be" } else { "" }, target.cpu)
    }

    fn recognises(&self, mnemonic: &str, operands: &str) -> bool {
        telling::is_a64(mnemonic, operands)
    }

    fn reading_flags(&self, text: &str) -> Option<&'static str> {
        let is_apples = guess::by_mnemonics("", text)?.flags.contains("apple");
        Some(if is_apples { "-mtriple=arm64-apple-macos" } else { "-mtriple=aarch64-linux-gnu" })
    }

    fn guess_target(&self, prefix: &str, asm: &str) -> Option<Guess> {
        guess::by_mnemonics(prefix, asm)
    }

    fn named_by(&self, directives: &Directives<'_>) -> Option<String> {
        guess::by_directives(directives)
    }

    fn nop(&self) -> &'static str {
        "nop"
    }

    fn clang_arguments(&self, target: &Target, _offloads: bool) -> Result<Vec<String>, String> {
        Ok(clang::arguments(target))
    }

    fn is_needed_by_c(&self, text: &str) -> bool {
        clang::is_needed_by(text)
    }
}

impl InstructionSet for Aarch64 {
    fn assemble(&self, assembly: &Assembly) -> Result<Box<dyn Program>, Vec<Diagnostic>> {
        crate::assemble(assembly)
    }

    fn dialect(&self, target: &Target) -> Dialect {
        dialect::of(target)
    }

    fn intrinsics(&self, target: &Target) -> Box<dyn Intrinsics> {
        Box::new(crate::intrinsics::Runner::new(self.binder(target)))
    }

    fn binder(&self, target: &Target) -> Option<Rc<dyn Binder>> {
        Some(Rc::new(Constraints(target.clone())))
    }

    fn listing_rules(&self) -> &'static dyn ListingRules {
        &listing::Rules
    }
}

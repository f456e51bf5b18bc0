//! ARM, as the rest of lanestep sees it.

mod clang;
mod guess;
mod listing;
mod spelling;

use lanestep_arm_common::telling::is_a64;
use lanestep_machine::asm::expand::Dialect;
use lanestep_machine::disassembly::ListingRules;
use lanestep_machine::{Assembly, Diagnostic, InstructionSet, Program};
use lanestep_target::intrinsic::Intrinsics;
use lanestep_target::{
    Arch, Architecture, Directives, Floats, Guess, ModeRegister, Naming, Platform, Preset, Syntax, Target, TargetError,
    UnnamedArguments,
};

use crate::cpu::fpscr;

/// A32 and Thumb, with VFP, NEON and MVE.
pub struct Arm;

pub const ARCH: Arch = Arch(&Arm);

const PLATFORM: Platform = Platform {
    pointer_bits: 32,
    address_limit: u32::MAX as u64,
    base: 0,
    thread_pointer: lanestep_target::address::THREAD_POINTER,
    has_paged_addresses: false,
    has_waves: false,
    has_segments: false,
    has_c_library: true,
    floats: Floats {
        vectors_flush: true,
        follows_mode_attributes: false,
        divides_by_estimates: false,
        mode_register: ModeRegister {
            rounding_shifts: [fpscr::ROUNDING_SHIFT; 2],
            modes: fpscr::FLOAT_MODES,
            is_environment: true,
        },
    },
    syntax: Syntax { comment: Some(b'@'), has_register_aliases: true },
};

const NEON: &str = "ARM NEON";
const MVE: &str = "Thumb-2 MVE";

const PRESETS: &[Preset] = &[
    Preset::new(NEON, "ARMv7 NEON, hard float", "-mtriple=armv7a-none-eabihf -mattr=+neon")
        .called("neon")
        .for_c_with("<arm_neon.h>"),
    Preset::new(NEON, "ARMv7 NEON, soft float", "-mtriple=armv7a-none-eabi -mattr=+neon -float-abi=soft"),
    Preset::new(NEON, "ARMv8 NEON, half floats", "-mtriple=armv8.2a-none-eabihf -mattr=+neon,+fullfp16"),
    Preset::new(NEON, "ARMv4 with NEON (arm-eabi)", "-mtriple=arm-eabi -mattr=+neon"),
    Preset::new(MVE, "MVE with floats", "-mtriple=thumbv8.1m.main-none-none-eabihf -mattr=+mve.fp,+fp64")
        .called("mve")
        .for_c_with("<arm_mve.h>"),
    Preset::new(MVE, "MVE, integer only", "-mtriple=thumbv8.1m.main-none-none-eabihf -mattr=+mve,+fullfp16,+fp64"),
    Preset::new("ARM scalar", "Thumb-2, ARMv7E-M", "-mtriple=thumbv7em-none-eabi").called("thumb"),
];

impl Architecture for Arm {
    fn name(&self) -> &'static str {
        "ARM"
    }

    fn read_name(&self, name: &str) -> Option<Result<Naming, TargetError>> {
        let name = match name.strip_prefix("xscale") {
            Some(byte_order) => format!("arm{byte_order}v5te"),
            None if name.starts_with("thumb") || name.starts_with("arm") && !name.starts_with("arm64") => name.into(),
            None => return None,
        };
        Some(Ok(Naming { name, cpu: String::new() }))
    }

    fn platform(&self) -> &'static Platform {
        &PLATFORM
    }

    fn unnamed_arguments(&self, _: &Target) -> UnnamedArguments {
        UnnamedArguments { slot: 4, most_align: 8, has_register_areas: false }
    }

    fn data_layout(&self, target: &Target) -> &'static str {
        let is_apple = ["darwin", "ios", "macos", "tvos", "macho"].iter().any(|system| target.triple_has(system));
        let name = target.arch_name();
        let is_m_profile =
            name.ends_with('m') && name != "arm" || name.contains("m.") || target.cpu.starts_with("cortex-m");
        let is_apcs = match target.option("target-abi") {
            Some(abi) => abi.starts_with("apcs"),
            None if target.triple_has("eabi") || target.triple_has("none") || is_m_profile => false,
            None => is_apple || target.triple_has("netbsd"),
        };
        match is_apcs {
            _ if name.ends_with("v7k") => "p:32:32-i64:64-a:0:32-S128",
            true => "p:32:32-f64:32:64-v64:32:64-v128:32:128-a:0:32-S32",
            false => "p:32:32-i64:64-v128:64:128-a:0:32-S64",
        }
    }

    fn presets(&self) -> &'static [Preset] {
        PRESETS
    }

    fn recognises(&self, mnemonic: &str, operands: &str) -> bool {
        let is_numbered =
            |word: &str| word.strip_prefix(['r', 'd', 'q']).is_some_and(|rest| rest.parse::<u8>().is_ok());
        let mut words = operands.split(|c: char| !c.is_ascii_alphanumeric());
        !mnemonic.contains('_') && !is_a64(mnemonic, operands) && words.any(|word| word == "lr" || is_numbered(word))
    }

    /// Its mnemonics have no mark in common, so it takes what no later set does.
    fn reading_flags(&self, _: &str) -> Option<&'static str> {
        Some("-mtriple=armv7a-none-eabihf")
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
        clang::arguments(target)
    }
}

impl InstructionSet for Arm {
    fn assemble(&self, assembly: &Assembly) -> Result<Box<dyn Program>, Vec<Diagnostic>> {
        crate::assemble(assembly)
    }

    fn dialect(&self, target: &Target) -> Dialect {
        crate::dialect(target)
    }

    fn intrinsics(&self, target: &Target) -> Box<dyn Intrinsics> {
        Box::new(crate::intrinsics::Runner::with_binder(self.binder(target)))
    }

    fn binder(&self, target: &Target) -> Option<std::rc::Rc<dyn lanestep_machine::inline_asm::Binder>> {
        Some(std::rc::Rc::new(crate::inline_asm::Constraints(target.clone())))
    }

    fn has_tail_predication(&self, target: &Target) -> bool {
        crate::Abi::of(target).is_ok_and(|abi| abi.features.has(crate::Features::MVE))
    }

    fn listing_rules(&self) -> &'static dyn ListingRules {
        &listing::Rules
    }
}

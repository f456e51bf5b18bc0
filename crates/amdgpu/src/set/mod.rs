//! AMDGPU, as the rest of lanestep sees it.

mod guess;
mod listing;
mod spelling;

use std::rc::Rc;

use lanestep_machine::asm::Layout;
use lanestep_machine::asm::expand::Dialect;
use lanestep_machine::disassembly::ListingRules;
use lanestep_machine::inline_asm::Binder;
use lanestep_machine::{Assembly, Diagnostic, InstructionSet, Program};
use lanestep_target::intrinsic::Intrinsics;
use lanestep_target::{
    Arch, Architecture, Directives, Floats, Guess, ModeRegister, Naming, Platform, Preset, Signature, Syntax, Target,
    TargetError, UnnamedArguments,
};

use crate::abi::{Era, KernargLayout};
use crate::gpu::{GFX6, Gpu};
use crate::inline_asm::Constraints;
use crate::kernel::Kernel;
use crate::mode::Mode;

/// gfx6 to gfx12.
pub struct Amdgpu;

pub const ARCH: Arch = Arch(&Amdgpu);

const PLATFORM: Platform = Platform {
    pointer_bits: 64,
    address_limit: 1 << 47,
    base: 0,
    thread_pointer: lanestep_target::address::THREAD_POINTER,
    has_paged_addresses: false,
    has_waves: true,
    has_segments: true,
    has_c_library: false,
    floats: Floats {
        vectors_flush: false,
        follows_mode_attributes: true,
        divides_by_estimates: true,
        mode_register: ModeRegister { rounding_shifts: [0, 2], modes: Mode::ROUNDING, is_environment: false },
    },
    syntax: Syntax { comment: Some(b';'), has_register_aliases: false },
};

const DATA_LAYOUT: &str = "p:64:64-p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-\
    p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-\
    v1024:1024-v2048:2048-S32-A5";

const NAME: &str = "AMDGPU";
const MNEMONIC_STARTS: [&str; 7] = ["s_", "v_", "ds_", "buffer_", "global_", "flat_", "scratch_"];

const PRESETS: &[Preset] = &[
    Preset::new(NAME, "gfx600, wave64", "-mtriple=amdgcn -mcpu=gfx600"),
    Preset::new(NAME, "gfx803, wave64", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx803"),
    Preset::new(NAME, "gfx900, wave64", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900"),
    Preset::new(NAME, "gfx90a, wave64", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a"),
    Preset::new(NAME, "gfx942, wave64", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx942").for_c_with("__builtin_amdgcn_"),
    Preset::new(NAME, "gfx1010, wave32", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010"),
    Preset::new(NAME, "gfx1030, wave32", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030"),
    Preset::new(NAME, "gfx1100, wave32", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100"),
    Preset::new(NAME, "gfx1100, wave64", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64"),
    Preset::new(NAME, "gfx1200, wave32", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200"),
];

impl Architecture for Amdgpu {
    fn name(&self) -> &'static str {
        NAME
    }

    fn read_name(&self, name: &str) -> Option<Result<Naming, TargetError>> {
        let cpu = match name {
            "r600" => return Some(Err(TargetError::NotModelled("the R600 family of GPUs"))),
            "amdgcn" => String::new(),
            _ => folded_gpu(name.strip_prefix("amdgpu")?),
        };
        Some(Ok(Naming { name: "amdgcn".to_owned(), cpu }))
    }

    fn platform(&self) -> &'static Platform {
        &PLATFORM
    }

    fn unnamed_arguments(&self, _: &Target) -> UnnamedArguments {
        UnnamedArguments { slot: 4, most_align: 4, has_register_areas: false }
    }

    fn data_layout(&self, _: &Target) -> &'static str {
        DATA_LAYOUT
    }

    fn shared_bytes(&self, target: &Target) -> u64 {
        let is_gfx6 = target.cpu.is_empty() || Gpu::named(&target.cpu).is_some_and(|gpu| gpu.is(GFX6));
        if is_gfx6 { 32 << 10 } else { 64 << 10 }
    }

    fn presets(&self) -> &'static [Preset] {
        PRESETS
    }

    fn flags_for_cpu(&self, name: &str) -> Option<String> {
        name.starts_with("gfx").then(|| format!("-mtriple=amdgcn-amd-amdhsa -mcpu={name}"))
    }

    /// GPUs have several names each.
    fn processor(&self, target: &Target) -> String {
        Gpu::new(target).map_or_else(|_| target.cpu.clone(), |gpu| gpu.instruction_set().to_string())
    }

    fn recognises(&self, mnemonic: &str, _: &str) -> bool {
        MNEMONIC_STARTS.iter().any(|start| mnemonic.starts_with(start))
    }

    /// Another set's macro seldom has such a name.
    fn reading_flags(&self, text: &str) -> Option<&'static str> {
        let is_own = |line: &str| ["s_", "v_", ".amd"].iter().any(|start| line.trim_start().starts_with(start));
        text.lines().any(is_own).then_some("-mtriple=amdgcn -mcpu=gfx900")
    }

    fn guess_target(&self, prefix: &str, asm: &str) -> Option<Guess> {
        guess::by_mnemonics(prefix, asm)
    }

    fn named_by(&self, directives: &Directives<'_>) -> Option<String> {
        guess::by_directives(directives)
    }

    fn follow_directives(&self, target: &mut Target, asm: &str) {
        guess::follow_wave_size(target, asm);
    }

    fn kernel_directives(&self) -> &'static [&'static str] {
        &[".amdhsa_kernel", ".amdgpu_hsa_kernel"]
    }

    fn nop(&self) -> &'static str {
        "s_nop 0"
    }

    fn clang_arguments(&self, target: &Target, offloads: bool) -> Result<Vec<String>, String> {
        let gpu = if target.cpu.is_empty() { "gfx700" } else { &target.cpu };
        let mut arguments = if offloads {
            // The device's triple is fixed. The host's decides the size of `long`, so it must not be this machine's.
            vec!["--target=x86_64-linux-gnu".to_owned(), format!("--offload-arch={gpu}")]
        } else {
            vec![format!("--target={}", target.triple), format!("-mcpu={gpu}")]
        };
        arguments.push("-nogpulib".to_owned());
        arguments.extend((target.feature("wavefrontsize64") == Some(true)).then(|| "-mwavefrontsize64".to_owned()));
        Ok(arguments)
    }
}

impl InstructionSet for Amdgpu {
    fn assemble(&self, assembly: &Assembly) -> Result<Box<dyn Program>, Vec<Diagnostic>> {
        crate::assemble(assembly)
    }

    fn dialect(&self, target: &Target) -> Dialect {
        crate::dialect(target)
    }

    fn intrinsics(&self, target: &Target) -> Box<dyn Intrinsics> {
        Box::new(crate::intrinsics::Runner::new(target))
    }

    fn listing_rules(&self) -> &'static dyn ListingRules {
        &listing::Rules
    }

    fn binder(&self, target: &Target) -> Option<Rc<dyn Binder>> {
        Some(Rc::new(Constraints { target: target.clone(), gpu: Gpu::new(target).ok()? }))
    }

    fn conventions(&self, target: &Target, signatures: &[Signature], asm: &Layout) -> Vec<&'static str> {
        Era::candidates(target, signatures, asm).iter().map(|era| era.name).collect()
    }

    fn follow_convention(&self, target: &mut Target, convention: &str) {
        Era::choose(target, convention);
    }

    fn implicit_offset(&self, target: &Target, kernel: &Signature) -> u64 {
        KernargLayout::new(kernel, target).implicit
    }

    fn kernel(
        &self,
        layout: &Layout,
        entry: usize,
        name: &str,
        text: &str,
    ) -> Result<Option<Box<dyn lanestep_machine::kernel::Kernel>>, Diagnostic> {
        Ok(Kernel::find(layout, entry, name, text)?.map(|kernel| Box::new(kernel) as _))
    }
}

/// `9.0a` is gfx90a and `10.10` is gfx1010; a bare major version is that generation's first GPU.
fn folded_gpu(version: &str) -> String {
    match version.split_once('.') {
        Some((major, minor)) if minor.len() == 1 => format!("gfx{major}{minor}0"),
        Some((major, minor)) => format!("gfx{major}{minor}"),
        None if version.is_empty() => String::new(),
        None if version == "10" => "gfx1010".to_owned(),
        None if version == "8" => "gfx801".to_owned(),
        None => format!("gfx{version}00"),
    }
}

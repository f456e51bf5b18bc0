//! What is particular to an instruction set and can be said without its instructions.
//!
//! This is the first half of `lanestep_machine::InstructionSet`. It is apart so that the IR's crates need no executor,
//! and so that the page can list targets without linking one.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use crate::{Directives, Target, TargetError, address};

pub trait Architecture: Sync {
    /// As messages call it.
    fn name(&self) -> &'static str;

    /// `None` if the first part of a triple is not one of its names.
    fn read_name(&self, name: &str) -> Option<Result<Naming, TargetError>>;

    fn platform(&self) -> &'static Platform;

    /// Its assembler's, which may depend on the system.
    fn syntax(&self, _target: &Target) -> Syntax {
        self.platform().syntax
    }

    fn unnamed_arguments(&self, target: &Target) -> UnnamedArguments;

    /// The layout that llc uses, but for the byte order.
    fn data_layout(&self, target: &Target) -> &'static str;

    /// How much memory a workgroup can share.
    fn shared_bytes(&self, _target: &Target) -> u64 {
        0
    }

    /// Targets to offer, the usual one first.
    fn presets(&self) -> &'static [Preset];

    /// llc's flags for a CPU's name alone, where such a name cannot be another architecture's.
    fn flags_for_cpu(&self, _name: &str) -> Option<String> {
        None
    }

    /// The same for targets that run the same code, however their flags are spelled.
    fn processor(&self, target: &Target) -> String {
        format!("{} {}", target.arch_name(), target.cpu)
    }

    /// Whether an instruction, in lower case, looks like one of its own.
    fn recognises(&self, mnemonic: &str, operands: &str) -> bool;

    /// A target under which any of its texts can be outlined, if this one is its own. Macros are not expanded yet.
    fn reading_flags(&self, text: &str) -> Option<&'static str>;

    /// The likeliest target for some asm, which may be under a CHECK prefix. `None` if it is not this one's asm.
    fn guess_target(&self, prefix: &str, asm: &str) -> Option<Guess>;

    /// llc's flags for the target that a text's directives name.
    fn named_by(&self, directives: &Directives<'_>) -> Option<String>;

    /// Changes what of a target the asm itself decides.
    fn follow_directives(&self, _target: &mut Target, _asm: &str) {}

    /// The directives that are followed by the name of a kernel.
    fn kernel_directives(&self) -> &'static [&'static str] {
        &[]
    }

    /// An instruction that does nothing.
    fn nop(&self) -> &'static str;

    /// Whether C can be for no other architecture, though another's preset has its mark.
    fn is_needed_by_c(&self, _text: &str) -> bool {
        false
    }

    /// How clang's driver is told the target. `offloads` is for a language with a host's part too, as HIP is.
    ///
    /// # Errors
    /// If the target is not understood.
    fn clang_arguments(&self, target: &Target, offloads: bool) -> Result<Vec<String>, String>;
}

/// An [`Architecture`], equal to another of the same name.
#[derive(Clone, Copy)]
pub struct Arch(pub &'static dyn Architecture);

impl Deref for Arch {
    type Target = dyn Architecture;

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl PartialEq for Arch {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Arch {}

impl Hash for Arch {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for Arch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What the first part of a triple says.
pub struct Naming {
    /// The name that it is another spelling of, or itself.
    pub name: String,
    /// Empty unless a CPU is folded into it.
    pub cpu: String,
}

/// Facts that hold for every target of an architecture.
pub struct Platform {
    /// Of a pointer to ordinary memory.
    pub pointer_bits: u32,
    /// No buffer reaches past this address.
    pub address_limit: u64,
    /// What is added to the addresses of a program with IR: 0 or [`address::HIGH_BASE`].
    pub base: u64,
    pub thread_pointer: u64,
    /// Code reaches data by its page and then its offset there. So that neither can be wrong unnoticed, data is kept
    /// off the start of a page, and globals are on pages of their own.
    pub has_paged_addresses: bool,
    /// Work-items run in waves, each with its own arguments, and kernels can be launched.
    pub has_waves: bool,
    /// Address spaces 2, 3 and 5 are the GDS, a workgroup's LDS and a work-item's scratch, which a pointer in 0 reaches
    /// through apertures; 4 and 6 are constant. Otherwise every space is the one memory.
    pub has_segments: bool,
    /// Asm can call `sinf` and its kin. Without a library, the compiler expands them inline, less exactly.
    pub has_c_library: bool,
    pub floats: Floats,
    pub syntax: Syntax,
}

impl Platform {
    /// How far into its page a table, the asm's own data or the first function starts.
    pub fn offset_in_page(&self) -> u64 {
        if self.has_paged_addresses { 0x840 } else { 0 }
    }

    /// Of a module's function, by its place there.
    pub fn function_address(&self, number: u32) -> u64 {
        self.base + address::FUNCTIONS + self.offset_in_page() + address::FUNCTION_STRIDE * u64::from(number)
    }

    /// Undoes [`Platform::function_address`]. The module may have no such function.
    pub fn function_at(&self, pointer: u64) -> Option<u32> {
        let offset = pointer.checked_sub(self.function_address(0))?;
        u32::try_from(offset / address::FUNCTION_STRIDE)
            .ok()
            .filter(|_| offset.is_multiple_of(address::FUNCTION_STRIDE))
    }
}

/// Where compiled float code may differ from the IR's plainest reading.
pub struct Floats {
    /// The vector unit flushes subnormals whatever the mode. Minimum and maximum are done there even for scalars.
    pub vectors_flush: bool,
    /// A function starts in the denormal and NaN modes that its attributes name.
    pub follows_mode_attributes: bool,
    /// Quotients and square roots are made from estimates, which fast-math flags leave unrefined or fused.
    pub divides_by_estimates: bool,
    pub mode_register: ModeRegister,
}

/// The register that the IR's intrinsics for the float environment read and write.
#[derive(Clone, Copy)]
pub struct ModeRegister {
    /// Where the rounding of singles is, and that of other formats: two bits for nearest, up, down or toward zero.
    pub rounding_shifts: [u32; 2],
    /// The bits that are followed, which start as zeros.
    pub modes: u32,
    /// Its bits are what `llvm.get.fpenv` and its kin give and take.
    pub is_environment: bool,
}

/// How its assembler differs from others.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// Besides `//` and `/* */`. Unless it is `;`, that separates statements.
    pub comment: Option<u8>,
    /// `.req`, `.dn` and `.qn` name registers. Otherwise a register's number may be an expression, as in `v[n + 1]`.
    pub has_register_aliases: bool,
}

/// How the arguments that a variadic function does not name lie in memory.
#[derive(Clone, Copy)]
pub struct UnnamedArguments {
    /// Each takes a multiple of this many bytes.
    pub slot: u64,
    pub most_align: u64,
    /// A `va_list` is not just a pointer to the next. After that it has the ends of two areas in which registers are
    /// saved, and two 32-bit offsets from those.
    pub has_register_areas: bool,
}

/// The two areas in which a variadic function saves the registers that its named arguments leave free.
pub struct RegisterAreas {
    pub sizes: [u64; 2],
    /// For each unnamed argument, its area and its offset there. Area 0 is the stack. An array that is spread over
    /// vector registers has a place for each element.
    pub places: Vec<Vec<(usize, u64)>>,
}

/// A target that is offered by name.
pub struct Preset {
    pub group: &'static str,
    pub label: &'static str,
    pub flags: &'static str,
    /// One word for it, such as `neon`.
    pub short_name: Option<&'static str>,
    /// C that holds this text is meant for it.
    pub mark_in_c: Option<&'static str>,
}

impl Preset {
    pub const fn new(group: &'static str, label: &'static str, flags: &'static str) -> Self {
        Self { group, label, flags, short_name: None, mark_in_c: None }
    }

    #[must_use]
    pub const fn called(self, name: &'static str) -> Self {
        Self { short_name: Some(name), ..self }
    }

    #[must_use]
    pub const fn for_c_with(self, mark: &'static str) -> Self {
        Self { mark_in_c: Some(mark), ..self }
    }
}

/// A target that asm is likely to be for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Guess {
    pub label: String,
    /// As for llc.
    pub flags: String,
}

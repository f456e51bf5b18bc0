//! Where a call's arguments and result go: the AAPCS64 and its variants, as LLVM applies them to IR types.

mod allocate;
mod legalise;
mod saved;
mod unnamed;

use lanestep_arm_common::convention::{self, Place, callee_pops, is_apple};
use lanestep_target::{Convention, Parameter, Signature, Target};

use self::allocate::{Allocator, USUAL_REGISTERS};
use self::legalise::Part;
pub use self::saved::Saved;
use crate::Features;

pub type Piece = convention::Piece<Location>;
pub type Argument = convention::Argument<Location>;
pub type Placement = convention::Placement<Location>;

/// The register that brings the address of a result in memory.
pub const RESULT_ADDRESS: u8 = 8;
/// What the stack pointer is aligned to at a call, and whenever it is the base of an address.
pub const STACK_ALIGN: u32 = 16;
pub(crate) const SWIFT_ERROR: u8 = 21;
pub(crate) const PLATFORM_REGISTER: u8 = 18;

/// The conventions that place values as C's does.
const LIKE_C: [&str; 8] = [
    "tailcc",
    "swiftcc",
    "swifttailcc",
    "preserve_mostcc",
    "preserve_allcc",
    "cxx_fast_tlscc",
    "aarch64_vector_pcs",
    "win64cc",
];
const PRESERVE_NONE_REGISTERS: &[u8] =
    &[20, 21, 22, 23, 24, 25, 26, 27, 28, 0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 9, 15];

/// A register, or a slot above the stack pointer as it is at the call. A piece's `bits` say how much of it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// 32 or 64 bits of a general register. What is above 32 is junk.
    X(u8),
    /// The low 16, 32, 64 or 128 bits of a vector register.
    V(u8),
    /// A byte offset. The piece is stored there as one integer of 8 to 128 bits, in the target's byte order.
    Stack(u32),
}

impl Place for Location {
    const WIDEST_REVERSAL: u32 = 128;

    fn stack_offset(self) -> Option<u32> {
        if let Self::Stack(offset) = self { Some(offset) } else { None }
    }
}

/// Whose variant of the convention it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Standard,
    /// Stack arguments are packed, and unnamed ones never take registers.
    Apple,
    /// A variadic function takes its floats in general registers.
    Windows,
}

impl System {
    pub fn of(target: &Target) -> Self {
        match ["windows", "win32", "mingw"].iter().any(|name| target.triple_has(name)) {
            true => Self::Windows,
            false if is_apple(target) => Self::Apple,
            false => Self::Standard,
        }
    }
}

/// A target's calling conventions.
#[derive(Clone, Copy, Debug)]
pub struct Abi {
    pub features: Features,
    pub big_endian: bool,
    pub system: System,
    /// The bytes below the stack pointer that a function may use.
    pub red_zone: u32,
    /// Whether the CPU faults on an element that is not aligned.
    pub is_alignment_strict: bool,
    /// A bit for each general register that the system or llc's flags keep from a function, such as x18.
    pub kept_registers: u32,
    /// Whether the thread pointer is in `tpidrro_el0`, and not in `tpidr_el0`.
    pub has_read_only_thread_pointer: bool,
    /// llc's `-tailcallopt`, under which a `fastcc` callee pops its arguments.
    fast_callee_pops: bool,
}

impl Abi {
    /// # Errors
    /// If the CPU is unknown, or pointers have 32 bits.
    pub fn of(target: &Target) -> Result<Self, String> {
        if target.triple.ends_with("ilp32") {
            return Err("AArch64 with 32-bit pointers".to_owned());
        }
        let system = System::of(target);
        let has_platform_register =
            system != System::Standard || ["android", "fuchsia", "ohos"].iter().any(|name| target.triple_has(name));
        // Arguments and results still travel in the first few, even if they are reserved.
        let is_kept = |number: &u8| {
            let is_on = |prefix| target.feature(&format!("{prefix}-x{number}")) == Some(true);
            *number == PLATFORM_REGISTER && has_platform_register || is_on("reserve") || is_on("call-saved")
        };
        Ok(Self {
            features: Features::of(target)?,
            big_endian: target.is_big_endian(),
            system,
            red_zone: match system {
                _ if target.flag("aarch64-redzone") => 128,
                System::Apple => 128,
                System::Windows => 16,
                System::Standard => 0,
            },
            is_alignment_strict: target.feature("strict-align") == Some(true),
            kept_registers: (9..=PLATFORM_REGISTER).filter(is_kept).map(|number| 1 << number).sum(),
            has_read_only_thread_pointer: system == System::Apple || target.feature("tpidrro-el0") == Some(true),
            fast_callee_pops: target.flag("tailcallopt"),
        })
    }

    /// Places the arguments and the result of a function or a call.
    ///
    /// # Errors
    /// If the signature's calling convention is not one of AArch64's.
    pub fn place(&self, signature: &Signature) -> Result<Placement, String> {
        let is_variadic = signature.variadic_after.is_some();
        let (registers, system) = match &signature.convention {
            Convention::C | Convention::Fast | Convention::Cold => (USUAL_REGISTERS, self.system),
            Convention::Other(name) => match name.as_str() {
                "win64cc" => (USUAL_REGISTERS, System::Windows),
                "preserve_nonecc" => (if is_variadic { USUAL_REGISTERS } else { PRESERVE_NONE_REGISTERS }, self.system),
                name if LIKE_C.contains(&name) => (USUAL_REGISTERS, self.system),
                _ => return Err(format!("the {name} calling convention")),
            },
            _ => return Err("another architecture's calling convention on AArch64".to_owned()),
        };
        let abi = Self { system, ..*self };
        let result = Allocator::new(&abi, USUAL_REGISTERS).result(&signature.result);
        let mut allocator = Allocator::new(&abi, registers);
        let argument = |(index, parameter): (usize, &Parameter)| {
            let mut parts = abi.parts(parameter);
            if system == System::Windows && is_variadic {
                parts.iter_mut().for_each(move_to_general);
            }
            let is_unnamed = signature.variadic_after.is_some_and(|named| index >= named);
            match (parameter.byval, abi.dedicated_register(parameter)) {
                (Some(size), _) => allocator.copy(size as u32, parameter.align.unwrap_or(1) as u32),
                (_, Some(number)) => Argument::Pieces(parts.iter().map(|part| part.at(Location::X(number))).collect()),
                _ if is_unnamed && system == System::Apple => {
                    Argument::Pieces(allocator.unnamed_on_stack(parameter, &parts))
                }
                _ => Argument::Pieces(allocator.argument(parameter, &parts)),
            }
        };
        let arguments = signature.parameters.iter().enumerate().map(argument).collect();
        let (stack_bytes, pops) = (allocator.stack.bytes, callee_pops(&signature.convention, self.fast_callee_pops));
        Ok(Placement {
            arguments,
            result,
            stack_bytes: stack_bytes.checked_next_multiple_of(8).unwrap_or(u32::MAX),
            next_register: allocator.next_general,
            next_vector: allocator.next_vector,
            popped_bytes: if pops { stack_bytes.next_multiple_of(STACK_ALIGN) } else { 0 },
        })
    }

    fn dedicated_register(&self, parameter: &Parameter) -> Option<u8> {
        // Windows passes a C++ method's result address like any argument.
        if parameter.sret && !(parameter.inreg && self.system == System::Windows) {
            return Some(RESULT_ADDRESS);
        }
        parameter.flags.iter().find_map(|flag| match flag.as_str() {
            "nest" => Some(15),
            "swiftself" => Some(20),
            "swifterror" => Some(SWIFT_ERROR),
            "swiftasync" => Some(22),
            _ => None,
        })
    }
}

/// Makes a scalar float travel as its bits.
fn move_to_general(part: &mut Part) {
    if !part.is_vector && part.piece.bits <= 64 {
        let bits = part.piece.bits.max(32);
        part.piece = Piece { slot_bits: part.piece.slot_bits.max(bits), bits, ..part.at(Location::X(0)) };
    }
}

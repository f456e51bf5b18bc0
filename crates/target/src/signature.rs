//! A function's type, as much of it as a calling convention needs.
//!
//! A value of a [`ValueType`] travels as its *leaves*: one `Bits` for each scalar, in order, so that
//! `{ i8, <2 x half> }` is three leaves of 8, 16 and 16 bits.

use std::collections::BTreeSet;
use std::fmt;

use lanestep_bits::FloatFormat;

/// The type of one leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Int(u32),
    Float(FloatFormat),
    Pointer { address_space: u32, bits: u32 },
}

impl Scalar {
    pub fn bits(self) -> u32 {
        match self {
            Self::Int(bits) | Self::Pointer { bits, .. } => bits,
            Self::Float(format) => format.bits(),
        }
    }
}

/// A first-class IR type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ValueType {
    Void,
    Scalar(Scalar),
    Vector {
        element: Scalar,
        lanes: u32,
    },
    /// `stride` is the distance between elements in memory, in bytes.
    Array {
        element: Box<ValueType>,
        length: u32,
        stride: u64,
    },
    Struct(Vec<Field>),
}

/// A member of a struct, and its offset in memory in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub ty: ValueType,
    pub offset: u64,
}

impl ValueType {
    /// The type of each leaf.
    pub fn leaves(&self) -> Vec<Scalar> {
        let mut leaves = Vec::new();
        self.for_each_part(0, &mut |element, lanes, _| {
            leaves.extend(std::iter::repeat_n(element, lanes.unwrap_or(1) as usize));
        });
        leaves
    }

    /// Visits each scalar (no lane count) or vector inside the type, with its offset in memory from `base`.
    pub fn for_each_part(&self, base: u64, visit: &mut dyn FnMut(Scalar, Option<u32>, u64)) {
        match self {
            Self::Void => {}
            Self::Scalar(scalar) => visit(*scalar, None, base),
            Self::Vector { element, lanes } => visit(*element, Some(*lanes), base),
            Self::Array { element, length, stride } => {
                (0..u64::from(*length)).for_each(|index| element.for_each_part(base + index * stride, visit));
            }
            Self::Struct(fields) => fields.iter().for_each(|field| field.ty.for_each_part(base + field.offset, visit)),
        }
    }
}

/// Who widens a narrow integer, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extension {
    /// The high bits are junk.
    #[default]
    None,
    Sign,
    Zero,
}

/// A parameter or a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Without the `%`; empty for a result.
    pub name: String,
    pub ty: ValueType,
    /// The type's allocation size in bytes.
    pub size: u64,
    /// The type's ABI alignment in bytes.
    pub type_align: u64,
    pub extension: Extension,
    pub inreg: bool,
    pub sret: bool,
    /// For `byval`: the size of the copy. The argument's leaf is the address of the bytes to copy.
    pub byval: Option<u64>,
    /// For `byref`: the size of the value.
    pub byref: Option<u64>,
    /// The `align` attribute or, for `byval` and `byref` without one, the pointee's ABI alignment.
    pub align: Option<u64>,
    /// The `alignstack` attribute.
    pub stack_align: Option<u64>,
    /// Whether its leaves of 128 bits are `fp128`, which some conventions tell from integers.
    pub has_quads: bool,
    /// Other attributes that have no value, such as `nest`, `returned` and `swiftself`.
    pub flags: Vec<String>,
}

impl Parameter {
    pub fn has_flag(&self, name: &str) -> bool {
        self.flags.iter().any(|flag| flag == name)
    }

    /// A parameter with no attributes.
    pub fn plain(ty: ValueType, size: u64, type_align: u64) -> Self {
        Self {
            name: String::new(),
            ty,
            size,
            type_align,
            extension: Extension::None,
            inreg: false,
            sret: false,
            byval: None,
            byref: None,
            align: None,
            stack_align: None,
            has_quads: false,
            flags: Vec::new(),
        }
    }
}

/// An IR calling convention.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Convention {
    #[default]
    C,
    Fast,
    Cold,
    ArmApcs,
    ArmAapcs,
    ArmAapcsVfp,
    /// `amdgpu_kernel` and `spir_kernel`.
    Kernel,
    /// `amdgpu_ps`, `amdgpu_cs` and the like, by their last two letters.
    Shader(String),
    AmdgpuGfx,
    /// `amdgpu_gfx_whole_wave`: every lane runs, and the first parameter says which were on at the call.
    WholeWave,
    Other(String),
}

impl Convention {
    /// Whether a `byval` argument is copied, after so many words of other arguments. `amdgpu_gfx` passes the pointer
    /// itself while it has a register for it.
    pub fn copies_byval(&self, words_before: u64) -> bool {
        const GFX_ARGUMENT_VGPRS: u64 = 32;
        !self.is_graphics_call() || words_before >= GFX_ARGUMENT_VGPRS
    }

    pub fn from_keyword(keyword: &str) -> Self {
        match keyword {
            "" | "ccc" => Self::C,
            "fastcc" => Self::Fast,
            "coldcc" => Self::Cold,
            "arm_apcscc" => Self::ArmApcs,
            "arm_aapcscc" => Self::ArmAapcs,
            "arm_aapcs_vfpcc" => Self::ArmAapcsVfp,
            "amdgpu_kernel" | "spir_kernel" => Self::Kernel,
            "amdgpu_gfx" => Self::AmdgpuGfx,
            "amdgpu_gfx_whole_wave" => Self::WholeWave,
            _ => match keyword.strip_prefix("amdgpu_") {
                Some(stage) if stage.len() == 2 => Self::Shader(stage.to_owned()),
                _ => Self::Other(keyword.to_owned()),
            },
        }
    }

    /// Whether it passes values and saves registers as `amdgpu_gfx` does.
    pub fn is_graphics_call(&self) -> bool {
        matches!(self, Self::AmdgpuGfx | Self::WholeWave)
    }

    /// Whether hardware starts the function, rather than a caller.
    pub fn is_entry_point(&self) -> bool {
        matches!(self, Self::Kernel | Self::Shader(_))
    }
}

/// How a function is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub convention: Convention,
    pub parameters: Vec<Parameter>,
    pub result: Parameter,
    /// For a variadic function or call: how many of `parameters` are named in its type.
    pub variadic_after: Option<usize>,
    /// Function attributes with groups resolved; the value is empty where there is none.
    pub attributes: Vec<(String, String)>,
    /// Known only for the function under test.
    pub body: Option<Body>,
}

/// What llc also reads from a function's body and its module when it lays out a launch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Body {
    /// The names of the intrinsics that it calls.
    pub intrinsics: BTreeSet<String>,
    /// It calls something that is no intrinsic.
    pub has_calls: bool,
    pub has_allocas: bool,
}

impl Body {
    /// Whether it calls an intrinsic whose name has these parts in it, as `workitem.id` or `id.z`.
    pub fn uses(&self, parts: &str) -> bool {
        let parts = format!(".{parts}.");
        self.intrinsics.iter().any(|name| format!("{name}.").contains(&parts))
    }
}

impl Signature {
    /// Whether the function picks its own lanes, so that EXEC means nothing at its start.
    pub fn sets_exec(&self) -> bool {
        self.body.as_ref().is_some_and(|body| body.uses("init.exec"))
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().rev().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Float(FloatFormat::Half) => f.write_str("half"),
            Self::Float(FloatFormat::BFloat) => f.write_str("bfloat"),
            Self::Float(FloatFormat::Single) => f.write_str("float"),
            Self::Float(FloatFormat::Double) => f.write_str("double"),
            Self::Pointer { address_space: 0, .. } => f.write_str("ptr"),
            Self::Pointer { address_space, .. } => write!(f, "ptr addrspace({address_space})"),
        }
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Vector { element, lanes } => write!(f, "<{lanes} x {element}>"),
            Self::Array { element, length, .. } => write!(f, "[{length} x {element}]"),
            Self::Struct(fields) => {
                let fields: Vec<String> = fields.iter().map(|field| field.ty.to_string()).collect();
                write!(f, "{{ {} }}", fields.join(", "))
            }
        }
    }
}

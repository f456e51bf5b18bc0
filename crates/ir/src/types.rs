//! Types. They are cheap to clone and compare by structure.

use std::fmt;
use std::sync::Arc;

use lanestep_bits::FloatFormat;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    /// An integer of this many bits.
    Int(u32),
    Float(FloatKind),
    /// A pointer into this address space.
    Ptr(u32),
    /// The lane count and the type of a lane.
    Vector(u32, Arc<Type>),
    /// `<vscale x N x T>`, which no supported target has.
    ScalableVector(u32, Arc<Type>),
    Array(u64, Arc<Type>),
    Struct(Arc<StructType>),
    Function(Arc<FunctionType>),
    Label,
    Metadata,
    Token,
    /// A type known only by its spelling: an opaque or undefined `%name`, `target("...")`, `x86_amx`.
    Opaque(Arc<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatKind {
    Half,
    BFloat,
    Float,
    Double,
    X86Fp80,
    Fp128,
    PpcFp128,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    /// Without the `%`; `None` for a literal struct.
    pub name: Option<String>,
    pub fields: Vec<Type>,
    pub packed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    pub result: Type,
    pub parameters: Vec<Type>,
    pub variadic: bool,
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }

    /// The format, for the four kinds that can be computed with.
    pub fn format(self) -> Option<FloatFormat> {
        match self {
            Self::Half => Some(FloatFormat::Half),
            Self::BFloat => Some(FloatFormat::BFloat),
            Self::Float => Some(FloatFormat::Single),
            Self::Double => Some(FloatFormat::Double),
            Self::X86Fp80 | Self::Fp128 | Self::PpcFp128 => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Half => "half",
            Self::BFloat => "bfloat",
            Self::Float => "float",
            Self::Double => "double",
            Self::X86Fp80 => "x86_fp80",
            Self::Fp128 => "fp128",
            Self::PpcFp128 => "ppc_fp128",
        }
    }
}

impl Type {
    /// Whether it is `target("amdgcn.named.barrier", 0)`, or an aggregate that starts with one.
    pub fn holds_named_barriers(&self) -> bool {
        match self {
            Type::Opaque(name) => name.starts_with("target(") && name.contains("amdgcn.named.barrier"),
            Type::Array(..) | Type::Struct(_) => self.member(0).is_some_and(Type::holds_named_barriers),
            _ => false,
        }
    }

    pub const BOOL: Type = Type::Int(1);

    pub fn vector(lanes: u32, element: Type) -> Type {
        Type::Vector(lanes, Arc::new(element))
    }

    /// An unpacked literal struct.
    pub fn tuple(fields: Vec<Type>) -> Type {
        Type::Struct(Arc::new(StructType { name: None, fields, packed: false }))
    }

    /// A vector's lane type, or else the type itself.
    pub fn scalar(&self) -> &Type {
        match self {
            Type::Vector(_, element) | Type::ScalableVector(_, element) => element,
            _ => self,
        }
    }

    /// A vector's lane count, or else 1.
    pub fn lanes(&self) -> u32 {
        match self {
            Type::Vector(lanes, _) | Type::ScalableVector(lanes, _) => *lanes,
            _ => 1,
        }
    }

    /// The type of the same shape whose lanes are `scalar`.
    pub fn with_scalar(&self, scalar: Type) -> Type {
        match self {
            Type::Vector(lanes, _) => Type::vector(*lanes, scalar),
            Type::ScalableVector(lanes, _) => Type::ScalableVector(*lanes, Arc::new(scalar)),
            _ => scalar,
        }
    }

    /// The width of an integer or float, or of such a lane. Pointers need [`crate::DataLayout::size_in_bits`].
    pub fn scalar_bits(&self) -> Option<u32> {
        match self.scalar() {
            Type::Int(bits) => Some(*bits),
            Type::Float(kind) => Some(kind.bits()),
            _ => None,
        }
    }

    /// The format of a float, or of a vector's float lanes.
    pub fn float_kind(&self) -> Option<FloatKind> {
        match self.scalar() {
            Type::Float(kind) => Some(*kind),
            _ => None,
        }
    }

    /// The address space of a pointer, or of a vector's pointer lanes.
    pub fn address_space(&self) -> Option<u32> {
        match self.scalar() {
            Type::Ptr(space) => Some(*space),
            _ => None,
        }
    }

    /// Whether this is an integer or a vector of them.
    pub fn has_int_lanes(&self) -> bool {
        matches!(self.scalar(), Type::Int(_))
    }

    pub fn is_vector(&self) -> bool {
        matches!(self, Type::Vector(..) | Type::ScalableVector(..))
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self, Type::Array(..) | Type::Struct(_))
    }

    /// How many lanes, elements or fields the type has; 0 for a scalar.
    pub fn member_count(&self) -> u64 {
        match self {
            Type::Vector(lanes, _) | Type::ScalableVector(lanes, _) => u64::from(*lanes),
            Type::Array(length, _) => *length,
            Type::Struct(structure) => structure.fields.len() as u64,
            _ => 0,
        }
    }

    /// The type of a lane, element or field. As in `getelementptr`, only a struct's index has to be in range.
    pub fn member(&self, index: u64) -> Option<&Type> {
        match self {
            Type::Vector(_, element) | Type::ScalableVector(_, element) | Type::Array(_, element) => Some(element),
            Type::Struct(structure) => structure.fields.get(usize::try_from(index).ok()?),
            _ => None,
        }
    }
}

fn write_list(f: &mut fmt::Formatter, types: &[Type]) -> fmt::Result {
    types.iter().enumerate().try_for_each(|(index, ty)| write!(f, "{}{ty}", if index == 0 { "" } else { ", " }))
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Void => f.write_str("void"),
            Type::Int(bits) => write!(f, "i{bits}"),
            Type::Float(kind) => f.write_str(kind.name()),
            Type::Ptr(0) => f.write_str("ptr"),
            Type::Ptr(space) => write!(f, "ptr addrspace({space})"),
            Type::Vector(lanes, element) => write!(f, "<{lanes} x {element}>"),
            Type::ScalableVector(lanes, element) => write!(f, "<vscale x {lanes} x {element}>"),
            Type::Array(length, element) => write!(f, "[{length} x {element}]"),
            Type::Struct(structure) => structure.fmt(f),
            Type::Function(function) => function.fmt(f),
            Type::Label => f.write_str("label"),
            Type::Metadata => f.write_str("metadata"),
            Type::Token => f.write_str("token"),
            Type::Opaque(spelling) => f.write_str(spelling),
        }
    }
}

impl fmt::Display for StructType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(name) = &self.name {
            return write!(f, "%{name}");
        }
        f.write_str(if self.packed { "<{ " } else { "{ " })?;
        write_list(f, &self.fields)?;
        f.write_str(if self.packed { " }>" } else { " }" })
    }
}

impl fmt::Display for FunctionType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} (", self.result)?;
        write_list(f, &self.parameters)?;
        f.write_str(match (self.variadic, self.parameters.is_empty()) {
            (false, _) => ")",
            (true, true) => "...)",
            (true, false) => ", ...)",
        })
    }
}

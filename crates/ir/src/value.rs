//! Operands: local values, constants and constant expressions, and the indices that stand for names.

use std::sync::Arc;

use lanestep_bits::Bits;

use crate::{Flags, Op, Type};

macro_rules! index_type {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

index_type! {
    /// An index into [`crate::Body::locals`]. Parameter `n` is value `n`.
    ValueId
    /// An index into [`crate::Body::blocks`], which are in source order. The entry is block 0.
    BlockId
    /// An index into [`crate::Module::functions`].
    FunctionId
    /// An index into [`crate::Module::globals`].
    GlobalId
}

#[derive(Clone, Debug, PartialEq)]
pub struct Operand {
    pub ty: Type,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Local(ValueId),
    /// A scalar integer, as wide as its type.
    Int(Bits),
    /// The encoding of a scalar float, as wide as its type.
    Float(Bits),
    /// `null`, `none`, or the `zeroinitializer` of anything but a scalar number.
    Zero,
    Undef,
    Poison,
    /// The lanes of a vector (`splat` is written out), or the members of an array or struct.
    Aggregate(Arc<[Operand]>),
    /// `c"..."`.
    Bytes(Arc<[u8]>),
    Global(GlobalId),
    Function(FunctionId),
    Expression(Arc<Expression>),
    /// A block of a function, by its label.
    BlockAddress(FunctionId, Arc<str>),
    /// A `metadata` argument: its string (`!"round.dynamic"`, or `!0` with `!0 = !{!"exec"}`), or else empty.
    Metadata(Arc<str>),
    /// A constant that is read but has no model, by its keyword.
    Unmodelled(&'static str),
}

/// A constant expression: an operation whose operands are all constants.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub op: Op,
    pub flags: Flags,
}

impl Operand {
    pub fn local(&self) -> Option<ValueId> {
        match self.value {
            Value::Local(id) => Some(id),
            _ => None,
        }
    }

    /// The value of a scalar integer literal.
    pub fn as_int(&self) -> Option<&Bits> {
        match &self.value {
            Value::Int(bits) => Some(bits),
            _ => None,
        }
    }

    /// The low 64 bits of a scalar integer literal, zero-extended.
    pub fn as_u64(&self) -> Option<u64> {
        self.as_int().map(Bits::to_u64)
    }

    /// The low 64 bits of a scalar integer literal, sign-extended.
    pub fn as_i64(&self) -> Option<i64> {
        let unused = 64 - self.ty.scalar_bits()?.min(64);
        Some((self.as_u64()? << unused) as i64 >> unused)
    }

    /// The zero of `ty`.
    pub fn zero(ty: Type) -> Operand {
        let value = match ty {
            Type::Int(width) => Value::Int(Bits::zero(width)),
            Type::Float(kind) => Value::Float(Bits::zero(kind.bits())),
            _ => Value::Zero,
        };
        Operand { ty, value }
    }

    /// A lane, element or field of a literal vector or aggregate, however that is written.
    pub fn member(&self, index: u64) -> Option<Operand> {
        let ty = self.ty.member(index).filter(|_| index < self.ty.member_count())?.clone();
        match &self.value {
            Value::Aggregate(members) => members.get(index as usize).cloned(),
            Value::Bytes(bytes) => {
                Some(Operand { ty, value: Value::Int(Bits::from_u64(8, (*bytes.get(index as usize)?).into())) })
            }
            Value::Zero => Some(Operand::zero(ty)),
            Value::Undef | Value::Poison => Some(Operand { ty, value: self.value.clone() }),
            _ => None,
        }
    }
}

//! The type rules of each operation.

use rustc_hash::FxHashSet;

use super::{Check, require};
use crate::{AtomicOp, CastOp, Op, Operand, Type};

/// Checks an instruction or constant expression whose result has type `ty`.
pub(crate) fn operation(op: &Op, ty: &Type) -> Check {
    let needs = |holds: bool, what: &str, found: &Type| {
        require(holds, || format!("`{}` needs {what}, not `{found}`", op.name()))
    };
    let same = |a: &Type, b: &Type| require(a == b, || format!("`{}` needs `{a}`, not `{b}`", op.name()));
    let ints = |a: &Operand| needs(a.ty.has_int_lanes(), "integers", &a.ty);
    let floats = |a: &Operand| needs(a.ty.float_kind().is_some(), "floats", &a.ty);
    let int = |a: &Operand| needs(matches!(a.ty, Type::Int(_)), "an integer", &a.ty);
    let pointer = |a: &Operand| needs(matches!(a.ty, Type::Ptr(_)), "a pointer", &a.ty);
    let vector = |a: &Operand| needs(a.ty.is_vector(), "a vector", &a.ty);
    let sized = |ty: &Type| needs(is_sized(ty), "a type with a size", ty);
    match op {
        Op::Binary { op, lhs, rhs } => same(&lhs.ty, &rhs.ty).and(if op.is_float() { floats(lhs) } else { ints(lhs) }),
        Op::FNeg(value) => floats(value),
        Op::FCmp { lhs, rhs, .. } => floats(lhs).and(same(&lhs.ty, &rhs.ty)),
        Op::ICmp { lhs, rhs, .. } if lhs.ty.address_space().is_some() => same(&lhs.ty, &rhs.ty),
        Op::ICmp { lhs, rhs, .. } => ints(lhs).and(same(&lhs.ty, &rhs.ty)),
        Op::Cast { op, value } => {
            require(can_cast(*op, &value.ty, ty), || format!("`{}` cannot turn `{}` into `{ty}`", op.name(), value.ty))
        }
        Op::Select { condition, if_false, .. } if condition.ty == Type::BOOL => same(ty, &if_false.ty),
        Op::Select { condition, if_false, .. } => {
            same(&ty.with_scalar(Type::BOOL), &condition.ty).and(same(ty, &if_false.ty))
        }
        Op::ExtractElement { vector: source, index } => vector(source).and(int(index)),
        Op::InsertElement { vector: source, element, index } => {
            vector(source).and(same(ty.scalar(), &element.ty)).and(int(index))
        }
        Op::ShuffleVector { lhs, rhs, mask } => {
            vector(lhs).and(same(&lhs.ty, &rhs.ty))?;
            let lanes = 2 * lhs.ty.lanes();
            require(mask.iter().flatten().all(|&lane| lane < lanes), || format!("a mask lane must be below {lanes}"))
        }
        Op::Alloca { allocated, count, .. } => sized(allocated).and(count.iter().try_for_each(int)),
        Op::Load { pointer: address, .. } => pointer(address).and(sized(ty)),
        Op::Store { value, pointer: address, .. } => pointer(address).and(sized(&value.ty)),
        Op::GetElementPtr { source, pointer: base, indices } => {
            needs(base.ty.address_space().is_some(), "a pointer", &base.ty)?;
            indices.iter().try_for_each(|index| {
                let fits = !index.ty.is_vector() || index.ty.lanes() == ty.lanes();
                ints(index).and(needs(fits, "indices with one lane count", &index.ty))
            })?;
            if indices.is_empty() { Ok(()) } else { sized(source) }
        }
        Op::AtomicRmw { op, pointer: address, value, .. } => pointer(address).and(match op {
            AtomicOp::Xchg => sized(&value.ty),
            _ if op.name().starts_with('f') => floats(value),
            _ => ints(value),
        }),
        Op::CmpXchg { pointer: address, expected, replacement, .. } => {
            let comparable = expected.ty.has_int_lanes() || expected.ty.address_space().is_some();
            pointer(address).and(needs(comparable, "an integer or a pointer", &expected.ty))?;
            same(&expected.ty, &replacement.ty)
        }
        Op::VaArg(address) | Op::IndirectBr { address, .. } => pointer(address),
        Op::CondBr { condition, .. } => same(&Type::BOOL, &condition.ty),
        Op::Switch { value, cases, .. } => {
            int(value)?;
            let mut seen = FxHashSet::default();
            cases.iter().try_for_each(|(case, _)| {
                same(&value.ty, &case.ty)?;
                require(case.as_int().is_some_and(|case| seen.insert(case)), || {
                    "the cases of a `switch` must be different constants".into()
                })
            })
        }
        _ => Ok(()),
    }
}

fn is_sized(ty: &Type) -> bool {
    match ty {
        Type::Int(_) | Type::Float(_) | Type::Ptr(_) | Type::Vector(..) | Type::ScalableVector(..) => true,
        Type::Array(_, element) => is_sized(element),
        Type::Struct(structure) => structure.fields.iter().all(is_sized),
        Type::Opaque(name) => !name.starts_with('%'),
        Type::Void | Type::Function(_) | Type::Label | Type::Metadata | Type::Token => false,
    }
}

fn can_cast(op: CastOp, from: &Type, to: &Type) -> bool {
    if op == CastOp::BitCast {
        let size = |ty: &Type| Some(ty.scalar_bits()? * ty.lanes());
        return match (from.address_space(), to.address_space()) {
            (None, None) => size(from) == size(to) && (size(to).is_some() || from == to),
            (from_space, to_space) => from_space == to_space && from.lanes() == to.lanes(),
        };
    }
    let same_shape = from.is_vector() == to.is_vector() && from.lanes() == to.lanes();
    same_shape
        && match (op, from.scalar(), to.scalar()) {
            (CastOp::Trunc, Type::Int(from), Type::Int(to)) => from > to,
            (CastOp::ZExt | CastOp::SExt, Type::Int(from), Type::Int(to)) => from < to,
            (CastOp::FpTrunc, Type::Float(from), Type::Float(to)) => from.bits() > to.bits(),
            (CastOp::FpExt, Type::Float(from), Type::Float(to)) => from.bits() < to.bits(),
            (CastOp::FpToUi | CastOp::FpToSi, Type::Float(_), Type::Int(_))
            | (CastOp::UiToFp | CastOp::SiToFp, Type::Int(_), Type::Float(_))
            | (CastOp::PtrToInt | CastOp::PtrToAddr, Type::Ptr(_), Type::Int(_))
            | (CastOp::IntToPtr, Type::Int(_), Type::Ptr(_)) => true,
            (CastOp::AddrSpaceCast, Type::Ptr(from), Type::Ptr(to)) => from != to,
            _ => false,
        }
}

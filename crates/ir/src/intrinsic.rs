//! A call, as an instruction set's table of intrinsics sees it.

use lanestep_target::ValueType;
use lanestep_target::inline_asm::Statement;
use lanestep_target::intrinsic::{self, Argument, Shape};

use crate::{Call, DataLayout, FloatPredicate, IntPredicate, Operand, Type, Value};

/// No instruction takes a longer vector.
const MAX_LANES: u32 = 64;

impl Call {
    /// `None` unless the arguments are scalars or short vectors, and the result is too or is a struct of such.
    pub fn as_intrinsic<'a>(&self, callee: &'a str, result: &Type, layout: &DataLayout) -> Option<intrinsic::Call<'a>> {
        let shape = |ty: &Type| match layout.value_type(ty).ok()? {
            ValueType::Scalar(element) if element.bits() <= 64 => Some(Shape::scalar(element)),
            ValueType::Vector { element, lanes: lanes @ 1..=MAX_LANES } if element.bits() <= 64 => {
                Some(Shape { element, lanes: Some(lanes) })
            }
            _ => None,
        };
        let argument = |operand: &Operand| Some(Argument { shape: shape(&operand.ty)?, literal: literal(operand) });
        let results = match result {
            Type::Void => Vec::new(),
            Type::Struct(structure) => structure.fields.iter().map(shape).collect::<Option<_>>()?,
            ty => vec![shape(ty)?],
        };
        let arguments = self.arguments.iter().map(argument).collect::<Option<_>>()?;
        Some(intrinsic::Call { name: callee.strip_prefix("llvm.")?, arguments, results })
    }

    /// `None` if it calls a function. The error names what is not modelled.
    pub fn as_inline_asm(&self, result: &Type, layout: &DataLayout) -> Option<Result<Statement, String>> {
        let asm = self.asm.as_ref()?;
        let shape = |ty: &Type| match layout.value_type(ty) {
            Ok(ValueType::Scalar(element)) => Ok(Shape::scalar(element)),
            Ok(ValueType::Vector { element, lanes }) => Ok(Shape { element, lanes: Some(lanes) }),
            _ => Err(format!("inline asm with an operand of type {ty}")),
        };
        let argument = |operand: &Operand| {
            let literal = if let Value::Float(bits) = &operand.value { Some(bits.to_i64()) } else { literal(operand) };
            Ok(Argument { shape: shape(&operand.ty)?, literal: literal.filter(|_| !operand.ty.is_vector()) })
        };
        let results: Result<Vec<_>, _> = match result {
            Type::Void => Ok(Vec::new()),
            Type::Struct(structure) => structure.fields.iter().map(shape).collect(),
            ty => shape(ty).map(|shape| vec![shape]),
        };
        let arguments: Result<Vec<_>, String> = self.arguments.iter().map(argument).collect();
        Some(results.and_then(|it| Statement::new(&asm.text, &asm.constraints, asm.side_effects, &arguments?, &it)))
    }
}

fn literal(operand: &Operand) -> Option<i64> {
    if operand.ty.is_vector() {
        let lane = |index: u32| literal(&operand.member(index.into())?);
        return lane(0).filter(|&first| (1..operand.ty.lanes()).all(|index| lane(index) == Some(first)));
    }
    operand.as_i64().map(|value| if operand.ty == Type::BOOL { value & 1 } else { value })
}

impl IntPredicate {
    /// By its number in LLVM, which is how an intrinsic takes one.
    pub fn numbered(number: i64) -> Option<Self> {
        use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
        const FIRST: i64 = 32;
        [Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle].get(usize::try_from(number.checked_sub(FIRST)?).ok()?).copied()
    }
}

impl FloatPredicate {
    /// By its number in LLVM, which is how an intrinsic takes one.
    pub fn numbered(number: i64) -> Option<Self> {
        use FloatPredicate::{False, Oeq, Oge, Ogt, Ole, Olt, One, Ord, True, Ueq, Uge, Ugt, Ule, Ult, Une, Uno};
        let all = [False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une, True];
        all.get(usize::try_from(number).ok()?).copied()
    }
}

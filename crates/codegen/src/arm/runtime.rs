//! ARM's own expansions: calls of the runtime library for what a CPU lacks.

use lanestep_bits::FloatFormat::{self, Double, Half, Single};
use lanestep_ir::FloatPredicate::{Oeq, Oge, Ogt, Ole, Olt, Uno};
use lanestep_ir::IntPredicate;
use lanestep_target::{Convention, Parameter, Scalar, Signature, ValueType};

use super::Arm;
use crate::arm_common::Passing;
use crate::graph::{Builder, FloatOp, Id, Op, Ty, negated_float};
use crate::legalise::library_name;

fn letter(format: FloatFormat) -> Option<char> {
    [(Half, 'h'), (Single, 'f'), (Double, 'd')].iter().find(|row| row.0 == format).map(|row| row.1)
}

impl Arm<'_> {
    pub(super) fn expand_for_arm(&self, b: &mut Builder, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        let computes = |format| if ty.is_vector() { self.has_float_vectors(format) } else { self.computes_in(format) };
        match op {
            Op::Float(FloatOp::Compare(predicate), format) if computes(format) => {
                Some(b.compare_in_two_steps(predicate, format, args))
            }
            _ if ty.is_vector() => None,
            Op::Float(op, format) => b.named("runtime-call", |b| self.float_routine(b, op, format, ty, args)),
            Op::Div { signed } | Op::Rem { signed } if ty == Ty::WORD && b.constant(args[1]).is_none() => {
                let quotient = match op {
                    Op::Rem { .. } => b.op(Op::Div { signed }, ty, args),
                    _ => b.named("runtime-call", |b| self.helper(b, if signed { "idiv" } else { "uidiv" }, args, ty)),
                };
                Some(if matches!(op, Op::Rem { .. }) { b.remainder(args[0], args[1], quotient) } else { quotient })
            }
            _ => None,
        }
    }

    fn float_routine(&self, b: &mut Builder, op: FloatOp, format: FloatFormat, ty: Ty, args: &[Id]) -> Option<Id> {
        let own = letter(format)?;
        let integer = |signed: bool, ty: Ty| {
            let sizes = [(32, ["ui", "i"]), (64, ["ul", "l"])];
            sizes.iter().find(|row| row.0 == ty.bits).map(|row| row.1[usize::from(signed)])
        };
        let name = match op {
            FloatOp::Convert(Double) if format == Half => return None,
            FloatOp::Convert(to) => format!("{own}2{}", letter(to)?),
            _ if format == Half => return None,
            FloatOp::Add => format!("{own}add"),
            FloatOp::Sub => format!("{own}sub"),
            FloatOp::Mul => format!("{own}mul"),
            FloatOp::Div => format!("{own}div"),
            FloatOp::ToInt { signed } => format!("{own}2{}z", integer(signed, ty)?),
            FloatOp::FromInt { signed } => format!("{}2{own}", integer(signed, b.ty(args[0]))?),
            FloatOp::Compare(predicate) => {
                let tests = [(Oeq, "eq"), (Olt, "lt"), (Ole, "le"), (Oge, "ge"), (Ogt, "gt"), (Uno, "un")];
                let Some((test, name)) =
                    tests.into_iter().find(|row| row.0 == predicate || row.0 == negated_float(predicate))
                else {
                    return Some(b.compare_in_two_steps(predicate, format, args));
                };
                let holds = self.helper(b, &format!("{own}cmp{name}"), args, Ty::WORD);
                return Some(b.compare_with(
                    if test == predicate { IntPredicate::Ne } else { IntPredicate::Eq },
                    holds,
                    0,
                ));
            }
            _ => {
                let name = library_name(op, format)?;
                return Some(self.routine(b, name, Convention::C, args, ty, &|_| Scalar::Float(format)));
            }
        };
        Some(self.helper(b, &name, args, ty))
    }

    /// The barrier of a CPU that has no instruction for one.
    pub(super) fn synchronize(&self, b: &mut Builder) {
        let signature = Signature {
            convention: Convention::C,
            parameters: Vec::new(),
            result: Parameter::plain(ValueType::Void, 0, 1),
            variadic_after: None,
            body: None,
            attributes: Vec::new(),
        };
        let callee = b.symbol("__sync_synchronize".to_owned(), false, Ty::WORD);
        self.make_call(b, &signature, callee, &[], false);
    }

    /// The run-time ABI's helpers take everything in core registers.
    fn helper(&self, b: &mut Builder, name: &str, args: &[Id], result: Ty) -> Id {
        self.routine(b, format!("__aeabi_{name}"), Convention::ArmAapcs, args, result, &|ty| Scalar::Int(ty.bits))
    }

    fn routine(
        &self,
        b: &mut Builder,
        name: String,
        convention: Convention,
        args: &[Id],
        result: Ty,
        kind: &dyn Fn(Ty) -> Scalar,
    ) -> Id {
        let parameter =
            |ty: Ty| Parameter::plain(ValueType::Scalar(kind(ty)), (ty.bits / 8).into(), (ty.bits / 8).into());
        let parameters = args.iter().map(|&arg| parameter(b.ty(arg))).collect();
        let signature = Signature {
            convention,
            parameters,
            result: parameter(result),
            variadic_after: None,
            body: None,
            attributes: Vec::new(),
        };
        let (callee, arguments) =
            (b.symbol(name, false, Ty::WORD), args.iter().map(|&arg| vec![arg]).collect::<Vec<_>>());
        self.make_call(b, &signature, callee, &arguments, true)[0]
    }
}

//! Calls of `llvm.*` functions.

use lanestep_bits::FloatFormat;
use lanestep_ir::{BinaryOp, Call, CastOp, Flags, FloatPredicate, IntPredicate, Operand, Type, Value};
use lanestep_target::intrinsic::without_types;

use super::arithmetic::format_of;
use super::{Lowerer, Lowering};
use crate::code::{Bank, Reg};
use crate::graph::{Builder, FloatOp, Id, Op, Ty};
use crate::machine::Intrinsic;

/// Hints that need no code, by the start of their names.
const IGNORED: [&str; 12] = [
    "var.annotation",
    "pseudoprobe",
    "set.loop.iterations",
    "assume",
    "lifetime.",
    "donothing",
    "sideeffect",
    "prefetch",
    "experimental.noalias",
    "invariant.end",
    "va_end",
    "fake.use",
];
/// Hints that give their first argument.
const IDENTITIES: [&str; 8] = [
    "start.loop.iterations",
    "ptr.annotation",
    "expect",
    "ssa.copy",
    "annotation",
    "arithmetic.fence",
    "launder.invariant.group",
    "strip.invariant.group",
];
const LIBRARY: [&str; 17] = [
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp", "exp2", "exp10", "log",
    "log2", "log10", "pow",
];

pub(super) fn integer_op(name: &str) -> Option<Op> {
    let signed = name.starts_with('s');
    Some(match name {
        "add" => Op::Add,
        "loop.decrement.reg" => Op::Sub,
        "mul" => Op::Mul,
        "and" => Op::And,
        "or" => Op::Or,
        "xor" => Op::Xor,
        "smin" | "umin" => Op::Min { signed },
        "smax" | "umax" => Op::Max { signed },
        "sadd.sat" | "uadd.sat" => Op::AddSat { signed },
        "ssub.sat" | "usub.sat" => Op::SubSat { signed },
        _ => return None,
    })
}

fn unary_integer_op(name: &str) -> Option<Op> {
    Some(match name {
        "abs" => Op::Abs,
        "ctlz" => Op::LeadingZeros,
        "cttz" => Op::TrailingZeros,
        "ctpop" => Op::CountOnes,
        "bswap" => Op::ReverseBytes,
        "bitreverse" => Op::ReverseBits,
        _ => return None,
    })
}

/// The operation, and how many arguments it takes.
fn float_op(name: &str) -> Option<(FloatOp, usize)> {
    Some(match name {
        "fabs" => (FloatOp::Abs, 1),
        "sqrt" => (FloatOp::Sqrt, 1),
        "floor" => (FloatOp::Floor, 1),
        "ceil" => (FloatOp::Ceil, 1),
        "trunc" => (FloatOp::Trunc, 1),
        "rint" | "nearbyint" | "roundeven" => (FloatOp::RoundEven, 1),
        "round" => (FloatOp::RoundAway, 1),
        "minnum" => (FloatOp::Min, 2),
        "maxnum" => (FloatOp::Max, 2),
        "fma" => (FloatOp::MulAdd, 3),
        _ => (
            FloatOp::Library(LIBRARY.iter().find(|known| **known == name)?),
            if matches!(name, "pow" | "atan2") { 2 } else { 1 },
        ),
    })
}

impl Lowerer<'_> {
    pub(super) fn intrinsic(&mut self, full_name: &str, call: &Call, ty: &Type, flags: Flags) -> Lowering {
        let name = without_types(full_name).trim_start_matches("llvm.");
        // We compile for the default float environment, and what a constrained operation says of it is an assumption.
        let constrained = name.strip_prefix("experimental.constrained.");
        let values = call.arguments.iter().take_while(|arg| constrained.is_none() || arg.ty != Type::Metadata);
        let (name, args) = (constrained.unwrap_or(name), values.collect::<Vec<_>>());
        let integers = ty.has_int_lanes() && args.first().is_some_and(|first| first.ty == *ty);
        let alike = |count: usize| args.len() == count && args.iter().all(|arg| arg.ty == *ty);
        let reduces = args.split_last().is_some_and(|(vector, starts)| {
            vector.ty.is_vector() && vector.ty.scalar() == ty && starts.iter().all(|start| start.ty == *ty)
        });
        let leaves = if IGNORED.iter().any(|start| name.starts_with(start)) {
            Some(Vec::new())
        } else if IDENTITIES.iter().any(|start| name.starts_with(start)) && !args.is_empty() {
            Some(self.operand(args[0])?)
        } else if args.iter().any(|arg| matches!(arg.ty, Type::Struct(_) | Type::Array(..))) {
            None
        } else if constrained.is_some()
            && let Some(leaves) = self.constrained_instruction(name, &args, call, ty)?
        {
            Some(leaves)
        } else if let Some(leaves) = self.quad_intrinsic(name, &args, ty)? {
            Some(leaves)
        } else if let Some(op) = integer_op(name).filter(|_| integers && alike(2)) {
            Some(self.integer(op, &args)?)
        } else if let Some(op) = unary_integer_op(name).filter(|_| integers) {
            Some(self.integer(op, &args[..1])?)
        } else if let Some((op, _)) = float_op(name).filter(|&(_, count)| alike(count)) {
            Some(self.float(op, &args)?)
        } else if let Some(leaves) = self.partial_sums(name, &args, ty)? {
            Some(leaves)
        } else if let Some((_, kind)) = name.split_once("vector.reduce.").filter(|_| reduces) {
            Some(self.reduction(kind.trim_start_matches("v2."), &args, flags)?)
        } else if let Some(leaves) = self.rearranged(name.trim_start_matches("experimental."), &args, ty)? {
            Some(leaves)
        } else if let Some(leaves) = self.integer_intrinsic(name, &args, ty)? {
            Some(leaves)
        } else if let Some(leaves) = self.float_intrinsic(name, &args, ty)? {
            Some(leaves)
        } else if let Some(leaves) = self.memory_intrinsic(name, call, ty)? {
            Some(leaves)
        } else {
            let unknown = |_| format!("llvm.{name}");
            let arguments = args.iter().map(|arg| self.operand(arg)).collect::<Lowering<Vec<_>>>().map_err(unknown)?;
            let (described, bits) = (call.as_intrinsic(full_name, ty, self.context.layout), self.bits(ty));
            described.filter(|_| constrained.is_none()).and_then(|described| {
                let call = Intrinsic { name, arguments: &arguments, described: &described, bits };
                self.b.machine.intrinsic(&mut self.b, &call)
            })
        };
        // The text may declare an intrinsic with any type at all.
        let wanted = self.value_type(ty)?.leaves().into_iter().map(|leaf| Ty::holding(leaf.bits()));
        leaves
            .filter(|leaves| leaves.iter().map(|&leaf| self.b.ty(leaf)).eq(wanted))
            .ok_or_else(|| format!("llvm.{name}"))
    }

    /// The constrained operations that stand for instructions rather than for other intrinsics.
    fn constrained_instruction(
        &mut self,
        name: &str,
        args: &[&Operand],
        call: &Call,
        ty: &Type,
    ) -> Lowering<Option<Vec<Id>>> {
        let predicate = match call.arguments.get(2).map(|arg| &arg.value) {
            Some(Value::Metadata(text)) if name.starts_with("fcmp") => FloatPredicate::from_name(text),
            _ => None,
        };
        let converts = |op: &CastOp, from: &Type| match op {
            _ if from.lanes() != ty.lanes() => false,
            CastOp::FpTrunc | CastOp::FpExt => true,
            CastOp::FpToSi | CastOp::FpToUi => ty.has_int_lanes(),
            _ => matches!(op, CastOp::SiToFp | CastOp::UiToFp) && from.has_int_lanes(),
        };
        match (args, predicate, BinaryOp::from_name(name), CastOp::from_name(name)) {
            ([a, b], Some(predicate), ..) if a.ty == b.ty => self.float(FloatOp::Compare(predicate), args).map(Some),
            ([a, b], _, Some(op), _) if a.ty == b.ty && op.is_float() => self.binary(op, a, b).map(Some),
            ([value], .., Some(op)) if converts(&op, &value.ty) => self.cast(op, value, ty).map(Some),
            _ => Ok(None),
        }
    }

    fn integer_intrinsic(&mut self, name: &str, args: &[&Operand], ty: &Type) -> Lowering<Option<Vec<Id>>> {
        let Some(first) =
            args.first().filter(|first| first.ty.has_int_lanes() && args.iter().all(|arg| arg.ty == first.ty))
        else {
            return Ok(None);
        };
        let (mut shape, signed) = (self.shape(&first.ty), name.starts_with('s'));
        let bits = shape.bits;
        shape.exact = bits == 1;
        Ok(Some(match (name, args) {
            ("fshl" | "fshr", [_, _, _]) => {
                self.lanewise(shape, args, &|b, x| b.funnel(name == "fshl", bits, [x[0], x[1], x[2]]))?
            }
            ("scmp" | "ucmp", [_, _]) => {
                let holder = Ty::holding(self.bits(ty).max(2));
                self.each_lane(self.bits(ty), args, &|b, x| {
                    let [x, y] = [x[0], x[1]].map(|side| b.extend(side, bits, Ty::holding(bits.max(2)), signed));
                    b.three_way(signed, x, y, holder)
                })?
            }
            ("sshl.sat" | "ushl.sat", [_, _]) => {
                self.each_lane(bits, args, &|b, x| shift_saturating(b, signed, bits, x))?
            }
            ("get.active.lane.mask", [base, limit]) => self.active_lanes(base, limit, ty.lanes())?,
            ("is.constant", _) => vec![self.b.int(Ty::BOOL, 0)],
            ("test.set.loop.iterations" | "test.start.loop.iterations", [count]) => {
                let count = self.scalar(count)?;
                let (zero, given) = (self.b.int(self.b.ty(count), 0), name.contains("start").then_some(count));
                given.into_iter().chain([self.b.narrow(Op::Compare(IntPredicate::Ne), bits, &[count, zero])]).collect()
            }
            ("convert.from.fp16", [_]) if bits == 16 => {
                let to = format_of(ty)?;
                self.each_lane(to.bits(), args, &|b, x| b.convert(FloatFormat::Half, to, x[0]))?
            }
            (_, [a, b]) if name.ends_with(".with.overflow") => {
                let op = name.get(1..4).and_then(integer_op).unwrap_or(Op::Sub);
                let pairs = self.operand(a)?.into_iter().zip(self.operand(b)?);
                let checked = |(x, y)| self.b.named("overflow-check", |b| b.checked(op, signed, bits, x, y));
                let (results, overflows): (Vec<Id>, Vec<Id>) = pairs.map(checked).unzip();
                [results, overflows].concat()
            }
            _ => return Ok(None),
        }))
    }

    fn float_intrinsic(&mut self, name: &str, args: &[&Operand], ty: &Type) -> Lowering<Option<Vec<Id>>> {
        let Some(Ok(format)) = args.first().map(|first| format_of(&first.ty)) else { return Ok(None) };
        let (shape, bits) = (self.shape(&args[0].ty), self.bits(ty));
        let (alike, extreme) =
            (args.iter().all(|arg| arg.ty == *ty), if name.starts_with("min") { FloatOp::Min } else { FloatOp::Max });
        let to_int = ty.has_int_lanes();
        Ok(Some(match (name, args) {
            ("copysign", [_, _]) if alike => self.lanewise(shape, args, &|b, x| b.copy_sign(format, x[0], x[1]))?,
            ("canonicalize", [_]) => {
                self.lanewise(shape, args, &|b, x| b.float_with(FloatOp::Mul, format, x[0], 1.0))?
            }
            ("fmuladd", [_, _, _]) if alike => self.lanewise(shape, args, &|b, x| {
                if b.machine.has(b, Op::Float(FloatOp::MulAdd, format), b.ty(x[0]), x) {
                    return b.float(FloatOp::MulAdd, format, x);
                }
                let product = b.float(FloatOp::Mul, format, &x[..2]);
                b.float(FloatOp::Add, format, &[product, x[2]])
            })?,
            ("minimum" | "maximum" | "minimumnum" | "maximumnum", [_, _]) if alike => {
                self.lanewise(shape, args, &|b, x| {
                    b.ordered_extreme(extreme, format, name.ends_with("imum"), x[0], x[1])
                })?
            }
            ("powi", [base, exponent]) if exponent.ty.has_int_lanes() => {
                let value = self.scalar(exponent)?;
                let value = self.b.extend(value, self.bits(&exponent.ty), Ty::WORD, true);
                self.each_lane(format.bits(), &[base], &|b, x| {
                    b.named("power-by-squaring", |b| b.integer_power(format, x[0], value))
                })?
            }
            ("ldexp", [value, exponent]) if exponent.ty.has_int_lanes() && exponent.ty.lanes() == value.ty.lanes() => {
                let exponent_bits = self.bits(&exponent.ty);
                self.each_lane(format.bits(), args, &|b, x| {
                    let exponent = b.extend(x[1], exponent_bits, Ty::holding(exponent_bits.max(32)), true);
                    let exponent = if exponent_bits > 32 { b.clamp(exponent, 32, true) } else { exponent };
                    let exponent = b.resize(exponent, Ty::WORD);
                    b.named("scale-float", |b| b.scale_float(format, x[0], exponent))
                })?
            }
            ("frexp" | "modf" | "sincos", [value]) => {
                let second = Ty::holding(ty.member(1).map_or(32, |member| self.bits(member)));
                let lanes = self.operand(value)?;
                let both = |x| match name {
                    "frexp" => {
                        let (fraction, exponent) = self.b.named("split-float", |b| b.split_float(format, x));
                        (fraction, self.b.extend(exponent, 32, second, true))
                    }
                    "modf" => self.b.named("split-float", |b| b.split_at_point(format, x)),
                    _ => ["sin", "cos"].map(|name| self.b.float(FloatOp::Library(name), format, &[x])).into(),
                };
                let (firsts, seconds): (Vec<Id>, Vec<Id>) = lanes.into_iter().map(both).unzip();
                [firsts, seconds].concat()
            }
            ("convert.to.fp16", [_]) => self.each_lane(16, args, &|b, x| b.convert(format, FloatFormat::Half, x[0]))?,
            ("is.fpclass", [value, classes]) => {
                self.each_lane(1, &[value], &|b, x| b.is_class(format, x[0], classes.as_u64().unwrap_or(0)))?
            }
            // Hardware that converts lanes saturates them.
            ("fptosi.sat" | "fptoui.sat", [_]) if to_int && bits == shape.bits && self.saturates_lanes(format, ty) => {
                let op = FloatOp::ToInt { signed: name == "fptosi.sat" };
                self.lanewise(shape, args, &|b, x| b.float(op, format, x))?
            }
            ("fptosi.sat" | "fptoui.sat", [_]) if to_int => self.each_lane(bits, args, &|b, x| {
                b.named("saturate", |b| b.float_to_int_saturating(format, name == "fptosi.sat", x[0], bits))
            })?,
            ("lround" | "llround" | "lrint" | "llrint", [_]) if to_int => self.each_lane(bits, args, &|b, x| {
                let whole =
                    b.float(if name.ends_with("round") { FloatOp::RoundAway } else { FloatOp::RoundEven }, format, x);
                b.float_to_int(format, true, whole, Ty::holding(bits.max(32)))
            })?,
            _ => return Ok(None),
        }))
    }

    fn saturates_lanes(&self, format: FloatFormat, ty: &Type) -> bool {
        let op = Op::Float(FloatOp::ToInt { signed: true }, format);
        let container = self.b.machine.container(ty.lanes(), format.bits(), true).filter(|_| ty.is_vector());
        container.is_some_and(|ty| self.b.machine.has(&self.b, op, ty, &[]))
    }

    fn memory_intrinsic(&mut self, name: &str, call: &Call, ty: &Type) -> Lowering<Option<Vec<Id>>> {
        let args = &call.arguments[..];
        let is_pointer = |at: usize| args[at].ty.address_space().is_some();
        let align = |at: usize| call.argument_attributes[at].int("align").unwrap_or(1);
        let flags = if args.last().and_then(Operand::as_u64) == Some(1) { Flags::VOLATILE } else { Flags::NONE };
        // Before LLVM 22 the alignment of a masked access was an argument.
        let masked_align = |at: usize| if args.len() == 4 { args[at + 1].as_u64().unwrap_or(1) } else { align(at) };
        let fits =
            |mask: &Operand, values: &Operand| mask.ty == values.ty.with_scalar(Type::BOOL) && mask.ty.is_vector();
        match (name.trim_end_matches(".inline"), args) {
            ("masked.load" | "masked.gather", [pointer, .., mask, values]) if is_pointer(0) && fits(mask, values) => {
                return self.masked(false, pointer, masked_align(0), mask, values).map(Some);
            }
            ("masked.store" | "masked.scatter", [values, pointer, .., mask]) if is_pointer(1) && fits(mask, values) => {
                self.masked(true, pointer, masked_align(1), mask, values)?;
            }
            (kind @ ("memcpy" | "memmove"), [to, from, length, ..]) if is_pointer(0) && is_pointer(1) => {
                let (to, from, length) =
                    (self.place(to, align(0), flags)?, self.place(from, align(1), flags)?, self.length(length)?);
                self.b.named("copy-memory", |b| b.copy(to, from, length, kind == "memmove"));
            }
            ("memset", [to, byte, length, ..]) if is_pointer(0) && byte.ty == Type::Int(8) => {
                let (to, byte, length) = (self.place(to, align(0), flags)?, self.scalar(byte)?, self.length(length)?);
                self.b.named("fill-memory", |b| b.fill(to, byte, length));
            }
            ("va_start", [list]) if is_pointer(0) => {
                let fields = self.entry.variadic.clone().ok_or("llvm.va_start here")?;
                let (mut address, access) = self.place(list, 4, Flags::NONE)?;
                for field in fields {
                    let bits = self.b.ty(field).bits;
                    self.b.store_part(address, access, bits, false, &[field]);
                    address = self.b.with(Op::Add, address, (bits / 8).into());
                }
            }
            ("va_copy", [to, from]) if is_pointer(0) && is_pointer(1) => {
                let (to, from) = (self.place(to, 4, Flags::NONE)?, self.place(from, 4, Flags::NONE)?);
                let length = self.b.word(self.b.machine.va_list_bytes());
                self.b.copy(to, from, length, false);
            }
            // The size is not known: the second argument says whether that is told by 0 or by -1.
            ("objectsize", [_, least, ..]) => {
                let unknown = if least.as_u64() == Some(1) { 0 } else { -1 };
                return Ok(Some(vec![self.b.int(Ty::holding(self.bits(ty)), unknown)]));
            }
            ("stacksave", []) => {
                return Ok(Some(vec![self.b.effect(Op::StackPointer, self.b.machine.register_ty(), &[])]));
            }
            ("stackrestore", [saved]) if self.bits(&saved.ty) == self.b.machine.register_ty().bits => {
                let (saved, pointer) =
                    (self.scalar(saved)?, Reg::physical(Bank::General, self.b.machine.stack_pointer(), 1));
                self.b.effect(Op::SetRegister(pointer), Ty::WORD, &[saved]);
            }
            ("trap" | "debugtrap" | "ubsantrap", _) => _ = self.b.effect(Op::Trap, Ty::WORD, &[]),
            ("ptrmask", [pointer, mask]) if is_pointer(0) && pointer.ty.lanes() == mask.ty.lanes() => {
                // Before LLVM 18 the mask could have any width.
                let (shape, pointers, masks) = (self.shape(&pointer.ty), self.operand(pointer)?, self.operand(mask)?);
                let masks = self.resized(&masks, self.bits(&mask.ty), shape, false);
                return Ok(Some(self.b.lanewise(shape, &[&pointers, &masks], &|b, x| b.binary(Op::And, x[0], x[1]))));
            }
            _ => return Ok(None),
        }
        Ok(Some(Vec::new()))
    }

    fn length(&mut self, length: &Operand) -> Lowering<Id> {
        let (bits, value) = (self.bits(&length.ty), self.scalar(length)?);
        Ok(self.b.extend(value, bits, Ty::holding(bits.clamp(32, 64)), false))
    }
}

/// A left shift saturates if shifting back does not give the value.
fn shift_saturating(b: &mut Builder, signed: bool, bits: u32, args: &[Id]) -> Id {
    let (ty, shifted) = (b.ty(args[0]), b.narrow(Op::Shl, bits, args));
    let back = b.narrow(Op::Shr { signed }, bits, &[shifted, args[1]]);
    let exact = b.narrow(Op::Compare(IntPredicate::Eq), bits, &[back, args[0]]);
    let mut limit = b.ones(ty, bits - u32::from(signed));
    if signed {
        let top = b.int(ty, (bits - 1).into());
        let sign = b.narrow(Op::Shr { signed }, bits, &[args[0], top]);
        limit = b.binary(Op::Xor, limit, sign);
    }
    b.select(exact, shifted, limit)
}

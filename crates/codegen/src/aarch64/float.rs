//! Rules for floating-point arithmetic, on scalars and vectors.

use lanestep_bits::FloatFormat::{self, BFloat, Half};

use super::names::{bytes_of, full, lanes, sign_letter};
use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::graph::{FloatOp, Id, Op, Ty};
use crate::select::emit;

/// The instruction that is just this operation.
pub(super) fn mnemonic(op: FloatOp) -> Option<&'static str> {
    Some(match op {
        FloatOp::Add => "fadd",
        FloatOp::Sub => "fsub",
        FloatOp::Mul => "fmul",
        FloatOp::Div => "fdiv",
        FloatOp::Neg => "fneg",
        FloatOp::Abs => "fabs",
        FloatOp::Sqrt => "fsqrt",
        FloatOp::Min => "fminnm",
        FloatOp::Max => "fmaxnm",
        FloatOp::Minimum => "fmin",
        FloatOp::Maximum => "fmax",
        FloatOp::Floor => "frintm",
        FloatOp::Ceil => "frintp",
        FloatOp::Trunc => "frintz",
        FloatOp::RoundEven => "frintn",
        FloatOp::RoundAway => "frinta",
        _ => return None,
    })
}

impl Selector<'_> {
    /// How a register is named when it holds a node as floats.
    fn float_view(&self, id: Id, format: FloatFormat) -> Ty {
        Ty { bits: format.bits(), ..self.graph[id].ty }
    }

    pub(super) fn float(&mut self, to: Reg, op: FloatOp, format: FloatFormat, id: Id) {
        self.state.rule("float");
        let (args, ty) = (&self.graph[id].args, self.float_view(id, format));
        let [product, difference] =
            [FloatOp::Mul, FloatOp::Sub].map(|op| self.sole::<2>(args[0], Op::Float(op, format)));
        let (name, operands) = match op {
            FloatOp::Compare(_) => return self.mask(to, id),
            FloatOp::MulAdd => return self.fused(to, format, [args[0], args[1], args[2]]),
            FloatOp::Convert(result) => return self.convert(to, format, result, args[0]),
            FloatOp::ToInt { signed } => return self.float_to_int(to, format, signed, id),
            FloatOp::FromInt { signed } => return self.int_to_float(to, format, signed, args[0], None),
            FloatOp::CopySign => return self.copy_sign(to, format, id),
            FloatOp::Add if self.add_neighbours(to, format, args[0], args[1]).is_some() => return,
            FloatOp::Mul if self.by_element("fmul", lanes(to, ty).written(), args[0], args[1]).is_some() => return,
            FloatOp::Div if self.fixed_to_float(to, format, args[0], args[1]).is_some() => return,
            FloatOp::Neg if !ty.is_vector() => {
                product.map_or(("fneg", args.clone()), |factors| ("fnmul", factors.to_vec()))
            }
            FloatOp::Abs if self.machine.is(lanestep_aarch64::Features::NEON) => {
                difference.map_or(("fabs", args.clone()), |both| ("fabd", both.to_vec()))
            }
            _ => (mnemonic(op).unwrap_or_default(), args.clone()),
        };
        self.lanewise(name, to, ty, &operands);
    }

    /// `a * b + c`, absorbing negations of its operands.
    fn fused(&mut self, to: Reg, format: FloatFormat, args: [Id; 3]) {
        self.state.rule("multiply-accumulate");
        let ty = self.float_view(args[0], format);
        let [(a, minus_a), (b, minus_b), (c, minus_c)] = args.map(|arg| {
            self.graph.matching(arg, Op::Float(FloatOp::Neg, format)).map_or((arg, false), |[value]| (value, true))
        });
        let subtracts = minus_a != minus_b;
        if ty.lanes <= 1 {
            let name = [["fmadd", "fmsub"], ["fnmsub", "fnmadd"]][usize::from(minus_c)][usize::from(subtracts)];
            return self.lanewise(name, to, ty, &[a, b, c]);
        }
        self.assign(to, args[2]);
        self.product(if subtracts { "fmls" } else { "fmla" }, lanes(to, ty).updated(), a, b);
    }

    /// The sum of a vector's first two lanes.
    fn add_neighbours(&mut self, to: Reg, format: FloatFormat, a: Id, b: Id) -> Option<()> {
        let (a, b, bits) = (self.lane_of(a)?, self.lane_of(b)?, format.bits());
        ([a, b] == [(a.0, bits, 0), (a.0, bits, 1)] || [b, a] == [(a.0, bits, 0), (a.0, bits, 1)]).then_some(())?;
        let pair = self.v_as(a.0, Ty { bits, lanes: 2 });
        emit!(self, "faddp {}, {pair}", lanes(to, Ty::int(bits)).written());
        Some(())
    }

    fn convert(&mut self, to: Reg, from: FloatFormat, result: FloatFormat, value: Id) {
        let (source, out) = (self.float_view(value, from), lanes(to, self.float_view(value, result)).written());
        let (name, value) = match self.half_of(value) {
            _ if !source.is_vector() => (if result == BFloat { "bfcvt" } else { "fcvt" }, self.v_as(value, source)),
            _ if from.bits() > result.bits() => ("fcvtn", self.v(value)),
            Some((vector, true)) => ("fcvtl2", self.v_as(vector, full(source.bits))),
            _ => ("fcvtl", self.v(value)),
        };
        emit!(self, "{name} {out}, {value}");
    }

    /// The exponent of a constant power of two that can count the fraction bits of an integer of `bits`.
    fn fraction_bits(&self, id: Id, format: FloatFormat, bits: u32) -> Option<u32> {
        // A half overflows where the fixed-point number does not.
        let value = format.to_f64(self.graph.constant(id).filter(|_| format != Half)?);
        (1..=bits).find(|&count| value == (1u128 << count) as f64)
    }

    fn float_to_int(&mut self, to: Reg, format: FloatFormat, signed: bool, id: Id) {
        let (ty, value) = (self.graph[id].ty, self.graph[id].args[0]);
        let modes = [(FloatOp::Floor, 'm'), (FloatOp::Ceil, 'p'), (FloatOp::Trunc, 'z')];
        let mut modes = modes.into_iter().chain([(FloatOp::RoundEven, 'n'), (FloatOp::RoundAway, 'a')]);
        let rounded = modes.find_map(|(op, mode)| Some((self.graph.matching(value, Op::Float(op, format))?, mode)));
        let scaled = (self.graph.matching(value, Op::Float(FloatOp::Mul, format)))
            .and_then(|[value, scale]| Some((value, self.fraction_bits(scale, format, ty.bits)?)));
        let (value, mode, fraction) = match (rounded, scaled) {
            (Some(([value], mode)), _) => (value, mode, String::new()),
            (_, Some((value, count))) => (value, 'z', format!(", #{count}")),
            _ => (value, 'z', String::new()),
        };
        let value = self.v_as(value, self.float_view(value, format));
        emit!(self, "fcvt{mode}{} {}, {value}{fraction}", sign_letter(signed), lanes(to, ty).written());
    }

    fn int_to_float(&mut self, to: Reg, format: FloatFormat, signed: bool, value: Id, fraction: Option<u32>) {
        let ty = self.float_view(value, format);
        let stays = self.home(value) == Bank::Vector && self.graph[value].ty == ty;
        let value = if stays { self.v(value) } else { self.r(value) };
        let fraction = fraction.map_or(String::new(), |count| format!(", #{count}"));
        emit!(self, "{}cvtf {}, {value}{fraction}", sign_letter(signed), lanes(to, ty).written());
    }

    /// A converted integer, divided by a power of two.
    fn fixed_to_float(&mut self, to: Reg, format: FloatFormat, converted: Id, scale: Id) -> Option<()> {
        let Op::Float(FloatOp::FromInt { signed }, own) = self.graph[converted].op else { return None };
        let value = self.graph[converted].args[0];
        let count = self.fraction_bits(scale, format, self.graph[value].ty.bits).filter(|_| own == format)?;
        self.int_to_float(to, format, signed, value, Some(count));
        Some(())
    }

    fn copy_sign(&mut self, to: Reg, format: FloatFormat, id: Id) {
        let bytes = bytes_of(self.graph[id].ty);
        let ty = Ty { bits: format.bits(), lanes: 8 * bytes.lanes / format.bits() };
        let signs = self.splat(ty, format.sign_bit());
        self.state.rule("float");
        let [size, sign] = [0, 1].map(|at| self.v_as(self.graph[id].args[at], bytes));
        emit!(self, "bsp {}, {}, {sign}, {size}", lanes(to, bytes).written(), lanes(signs, bytes));
    }
}

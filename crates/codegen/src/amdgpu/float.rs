//! Rules for floating-point arithmetic.

use lanestep_bits::FloatFormat::{self, Double, Single};

use super::operand::Form::{Commutative, Long, OnlyLong, Short};
use super::operand::Operand;
use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::graph::{FloatOp, Id, Node};
use crate::select::emit;

impl Selector<'_> {
    pub(super) fn float(&mut self, to: Reg, op: FloatOp, format: FloatFormat, node: &Node) {
        self.state.rule(if node.ty.is_vector() { "packed-halves" } else { "float" });
        let (own, number) = (format!("f{}", format.bits()), self.target.spelling(&[(12, "_num")]));
        let binary = if format == Double || node.ty.is_vector() { OnlyLong } else { Commutative };
        let (name, form) = match op {
            FloatOp::Neg | FloatOp::Abs => return self.change_sign(to, op, format, node.args[0]),
            FloatOp::Div => return self.divide(to, format, &node.args),
            FloatOp::FromInt { signed } => {
                let value = self.word(node.args[0], 0);
                return self.valu(&format!("v_cvt_{own}_{}32", if signed { 'i' } else { 'u' }), Short, to, &[value]);
            }
            FloatOp::ToInt { signed } => (format!("cvt_{}32", if signed { 'i' } else { 'u' }), Short),
            FloatOp::Convert(result) => (format!("cvt_f{}", result.bits()), Short),
            FloatOp::Add => ("add".into(), binary),
            FloatOp::Mul => ("mul".into(), binary),
            FloatOp::Min => (format!("min{number}"), binary),
            FloatOp::Max => (format!("max{number}"), binary),
            FloatOp::MulAdd => ("fma".into(), OnlyLong),
            FloatOp::Sub => ("sub".into(), Short),
            FloatOp::Floor => ("floor".into(), Short),
            FloatOp::Ceil => ("ceil".into(), Short),
            FloatOp::Trunc => ("trunc".into(), Short),
            FloatOp::Estimate(name) => (name.into(), Short),
            _ => ("rndne".into(), Short),
        };
        // From gfx11 the short encoding of a 16-bit operation reaches only half of the VGPRs.
        let halves = format.bits() == 16 || op == FloatOp::Convert(FloatFormat::Half);
        let form = if halves && form != OnlyLong && self.target.generation >= 11 { Long } else { form };
        let operands: Vec<Operand> = node.args.iter().map(|&arg| self.float_operand(arg, format)).collect();
        self.valu(&format!("v_{}{name}_{own}", if node.ty.is_vector() { "pk_" } else { "" }), form, to, &operands);
    }

    fn change_sign(&mut self, to: Reg, op: FloatOp, format: FloatFormat, value: Id) {
        let (top, sign) = (to.width - 1, 1u32 << ((format.bits() - 1) % 32));
        let (name, bits) = if op == FloatOp::Neg { ("xor", sign) } else { ("and", sign - 1) };
        if top == 1 {
            let low = self.word(value, 0);
            self.move_to(to.unit(0), low);
        }
        let operands = [self.word(value, top), bits.into()];
        match to.bank {
            Bank::General => self.salu(&format!("s_{name}_b32 ={},", to.unit(top)), &operands),
            _ => self.valu(&format!("v_{name}_b32"), Commutative, to.unit(top), &operands),
        }
    }

    /// The hardware's recipe for a correctly rounded quotient: scale, refine the reciprocal and the quotient, undo the
    /// scaling, and deal with the special cases.
    fn divide(&mut self, to: Reg, format: FloatFormat, args: &[Id]) {
        self.state.rule("float-division");
        let (target, own, vcc) = (self.target, format!("f{}", format.bits()), self.target.vcc());
        let [x, y] = [0, 1].map(|at| self.get(args[at], Bank::Vector));
        let [denominator, numerator, inverse, quotient, error] =
            [(); 5].map(|()| self.state.temporary(Bank::Vector, to.width));
        emit!(self, "v_div_scale_{own} ={denominator}, ={vcc}, {y}, {y}, {x}");
        emit!(self, "v_rcp_{own}_e32 ={inverse}, {denominator}");
        emit!(self, "v_div_scale_{own} ={numerator}, ={vcc}, {x}, {y}, {x}");
        let flushes = format == Single && target.denormal_modes()[0] != 3;
        if flushes {
            self.keep_denormals(3);
        }
        let (fma, minus_denominator) = (format!("v_fma_{own}"), Operand::from(denominator).minus());
        for _ in 0..to.width {
            self.valu(&fma, OnlyLong, error, &[minus_denominator, inverse.into(), Operand::ONE]);
            emit!(self, "{fma} ={inverse}, {error}, {inverse}, {inverse}");
        }
        self.valu(
            &format!("v_mul_{own}"),
            if format == Double { OnlyLong } else { Short },
            quotient,
            &[numerator.into(), inverse.into()],
        );
        if format == Single {
            emit!(self, "{fma} ={error}, {minus_denominator}, {quotient}, {numerator}");
            emit!(self, "{fma} ={quotient}, {error}, {inverse}, {quotient}");
        }
        emit!(self, "{fma} ={error}, {minus_denominator}, {quotient}, {numerator}");
        if flushes {
            self.keep_denormals(target.denormal_modes()[0]);
        }
        if format == Double && target.generation == 6 {
            // gfx6's own flag is unreliable: the quotient is scaled if just one side was.
            let other = self.state.temporary(Bank::General, 2);
            emit!(self, "v_cmp_eq_u32_e32 ={vcc}, {}, {}", y.unit(1), denominator.unit(1));
            emit!(self, "v_cmp_eq_u32_e64 ={other}, {}, {}", x.unit(1), numerator.unit(1));
            emit!(self, "s_xor_b64 ={vcc}, {vcc}, {other}");
        }
        emit!(self, "v_div_fmas_{own} ={quotient}, {error}, {inverse}, {quotient}");
        emit!(self, "v_div_fixup_{own} ={to}, {quotient}, {y}, {x}");
    }

    fn keep_denormals(&mut self, single: u32) {
        match self.target.generation {
            10.. => emit!(self, "s_denorm_mode {}", self.target.denormal_modes()[1] << 2 | single),
            _ => emit!(self, "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), {single}"),
        }
    }
}

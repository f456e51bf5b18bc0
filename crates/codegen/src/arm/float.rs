//! Rules for floating-point arithmetic, which VFP, NEON and MVE spell alike.

use lanestep_arm::Features;
use lanestep_bits::FloatFormat::{self, Double, Half, Single};

use super::integer::sign_letter;
use super::selector::Selector;
use crate::arm_common::immediate;
use crate::code::Reg;
use crate::graph::{FloatOp, Id};
use crate::select::emit;

impl Selector<'_> {
    pub(super) fn vfp_list(&mut self, args: &[Id]) -> String {
        args.iter().map(|&arg| format!(", {}", self.vfp(arg))).collect()
    }

    pub(super) fn float_constant(&mut self, to: Reg, bits: u64) {
        self.state.rule("constant");
        let formats: &[FloatFormat] = if to.width == 2 { &[Double] } else { &[Single, Half] };
        let mut usable = formats.iter().filter(|&&format| self.arm.computes_in(format) && self.arm.is(Features::VFP3));
        if let Some((format, text)) = usable.find_map(|&format| Some((format, immediate::float(format, bits)?))) {
            return emit!(self, "vmov.f{} ={to}, #{text}", format.bits());
        }
        let (label, pool) = self.pool(&[bits as u32, (bits >> 32) as u32][..to.width as usize]);
        emit!(self, "vldr ={to}, {label}{pool}");
    }

    pub(super) fn float(&mut self, to: Reg, op: FloatOp, format: FloatFormat, args: &[Id]) {
        self.state.rule("float");
        let (own, in_lanes) = (format!("f{}", format.bits()), self.graph[args[0]].ty.is_vector());
        let whole = if in_lanes { format.bits() } else { 32 };
        let (name, types) = match op {
            FloatOp::MulAdd => {
                self.state.rule("multiply-accumulate");
                let factors = self.vfp_list(&args[..2]);
                self.assign(to, args[2]);
                return emit!(self, "vfma.{own} +{to}{factors}");
            }
            FloatOp::Convert(result) => {
                (if format == Half || result == Half { "vcvtb" } else { "vcvt" }, format!("f{}.{own}", result.bits()))
            }
            FloatOp::ToInt { signed } => ("vcvt", format!("{}{whole}.{own}", sign_letter(signed))),
            FloatOp::FromInt { signed } => ("vcvt", format!("{own}.{}{whole}", sign_letter(signed))),
            FloatOp::Min | FloatOp::Max => {
                self.state.rule(if in_lanes { "vector-minnum" } else { "minnum" });
                (if op == FloatOp::Min { "vminnm" } else { "vmaxnm" }, own)
            }
            FloatOp::Add => ("vadd", own),
            FloatOp::Sub => ("vsub", own),
            FloatOp::Mul => ("vmul", own),
            FloatOp::Div => ("vdiv", own),
            FloatOp::Neg => ("vneg", own),
            FloatOp::Abs => ("vabs", own),
            FloatOp::Floor => ("vrintm", own),
            FloatOp::Ceil => ("vrintp", own),
            FloatOp::Trunc => ("vrintz", own),
            FloatOp::RoundEven => ("vrintn", own),
            FloatOp::RoundAway => ("vrinta", own),
            _ => ("vsqrt", own),
        };
        let operands = self.vfp_list(args);
        emit!(self, "{name}.{types} ={to}{operands}");
    }
}

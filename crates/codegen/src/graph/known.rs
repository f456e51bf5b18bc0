//! Which high bits of a node are known, so that extensions already made are not made again.

use lanestep_bits::lane::{mask, sign_extend};

use super::{FloatOp, Graph, Id, Op, Ty};

impl Graph {
    /// The `zeros` and `signs` of a new node.
    pub(super) fn known_bits(&self, op: Op, ty: Ty, args: &[Id]) -> (u32, u32) {
        let width = ty.bits;
        let (zeros, signs) = (|at: usize| self[args[at]].zeros, |at: usize| self[args[at]].signs);
        let count = || self.constant(args[1]).map(|count| count as u32 & 0xff);
        let dropping = |known: u32, from: usize| known.saturating_sub(self[args[from]].ty.bits - width);
        let (zeros, signs) = match op {
            Op::Const(value) => {
                let signed = sign_extend(value, width);
                let above = 64 - width;
                ((value & mask(width)).leading_zeros() - above, (signed ^ signed >> 63).leading_zeros() - above)
            }
            Op::Pair if zeros(1) == width / 2 => (width / 2 + zeros(0), 0),
            Op::Pair
                if self.with_constant(args[1], Op::Shr { signed: true })
                    == Some((args[0], u64::from(width / 2 - 1))) =>
            {
                (0, width / 2 + signs(0))
            }
            Op::Pair => (zeros(1), signs(1)),
            Op::High => (zeros(0), signs(0)),
            Op::Low => (dropping(zeros(0), 0), dropping(signs(0), 0)),
            Op::Lane(_) if self[args[0]].ty.bits == width => (zeros(0), signs(0)),
            Op::Build => (0..args.len()).fold((width, width), |(all_zeros, all_signs), at| {
                (all_zeros.min(dropping(zeros(at), at)), all_signs.min(dropping(signs(at), at)))
            }),
            Op::And => (zeros(0).max(zeros(1)), signs(0).min(signs(1))),
            Op::Or | Op::Xor | Op::Min { .. } | Op::Max { .. } => (zeros(0).min(zeros(1)), signs(0).min(signs(1))),
            Op::Select | Op::Blend => (zeros(1).min(zeros(2)), signs(1).min(signs(2))),
            Op::Add => (zeros(0).min(zeros(1)).saturating_sub(1), signs(0).min(signs(1)) - 1),
            Op::Sub => (0, signs(0).min(signs(1)) - 1),
            Op::Mul => ((zeros(0) + zeros(1)).saturating_sub(width), (signs(0) + signs(1)).saturating_sub(width + 1)),
            Op::Shl => count().map_or((0, 0), |count| (zeros(0).saturating_sub(count), signs(0).saturating_sub(count))),
            Op::Shr { signed: false } => (zeros(0) + count().unwrap_or(0), 0),
            Op::Shr { signed: true } => (zeros(0), signs(0) + count().unwrap_or(0)),
            Op::SignExtend(bits) => (0, width - bits + 1),
            Op::Compare(_) | Op::Float(FloatOp::Compare(_), _) => (0, width),
            Op::LeadingZeros | Op::TrailingZeros | Op::CountOnes => (width - width.ilog2() - 1, 0),
            Op::Across(_) => (width.saturating_sub(self[args[0]].ty.bits), 0),
            Op::Load(access) if args.len() == 1 => (width.saturating_sub(access.bytes * 8 / ty.lanes.max(1)), 0),
            _ => (0, 0),
        };
        (zeros.min(width), signs.max(zeros).clamp(1, width))
    }
}

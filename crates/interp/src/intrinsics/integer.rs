//! Generic integer intrinsics.

use lanestep_bits::Bits;
use lanestep_ir::{BinaryOp, Flags};
use lanestep_target::Scalar;
use lanestep_term::Dynamic;

use crate::define::integer::{self as define, FixedPoint, Roundings};
use crate::ops::integer::binary;
use crate::ops::{Lanewise, Leaf, Semantics, Site, Whole};
use crate::value::{Doubt, join, lifted};
use crate::{Lane, LaneValue};

pub(super) fn prepare(name: &str, site: &Site) -> Option<Semantics> {
    let width = site.result_scalar().bits();
    let (signed, unsigned_name) = (name.starts_with('s'), name.get(1..)?);
    let form = |pattern| site.has_form(pattern);
    let defined =
        |pattern, definition: fn(&[Dynamic]) -> LaneValue| form(pattern).map(|()| Lanewise::of_site(site, definition));
    let is_entered = || Lanewise::lifted(&site.scalars(), Scalar::Int(1), |x| (!x[0].is_zero()).into());
    let lanewise = match name {
        "abs" => defined("I:=b", |x| define::abs(&x[0], x[1].bit(0))),
        "ctlz" => defined("I:=b", |x| define::leading_zeros(&x[0], x[1].bit(0))),
        "cttz" => defined("I:=b", |x| define::trailing_zeros(&x[0], x[1].bit(0))),
        "ctpop" => defined("I:=", |x| x[0].count_ones().into()),
        "clmul" => defined("I:==", |x| define::carryless_product(&x[0], &x[1]).into()),
        "pext" => defined("I:==", |x| define::extract_bits(&x[0], &x[1]).into()),
        "pdep" => defined("I:==", |x| define::deposit_bits(&x[0], &x[1]).into()),
        "bswap" if width.is_multiple_of(16) => form("I:=").map(|()| permutation(Dynamic::swap_bytes)),
        "bitreverse" => form("I:=").map(|()| permutation(Dynamic::reverse_bits)),
        "fshl" | "fshr" => form("I:===").map(|()| funnel(name == "fshl", site)),
        "ptrmask" => form("P:=I").map(|()| mask_pointer(width)),
        "scmp" | "ucmp" => form("I:I0")
            .map(|()| Lanewise::of_site(site, move |x| define::three_way(&x[0], &x[1], signed, width).into())),
        "loop.decrement.reg" => form("i:==").map(|()| binary(BinaryOp::Sub, Flags::NONE, width)),
        "test.set.loop.iterations" => form("b:i").map(|()| is_entered()),
        "start.loop.iterations" => return form("i:=").map(|()| Semantics::identity()),
        "set.loop.iterations" => return form("-:i").map(|()| Semantics::nothing()),
        "test.start.loop.iterations" => {
            return form("?:i").map(|()| Semantics::whole(Pair([Lanewise::operand(0), is_entered()])));
        }
        _ if !signed && !name.starts_with('u') => None,
        _ if name.ends_with(".with.overflow") => return with_overflow(unsigned_name, signed, site),
        _ if name.contains(".fix") => fixed_point(unsigned_name, signed, site),
        _ => form("I:==").and_then(|()| two_operands(name, width)),
    };
    lanewise.map(Semantics::from)
}

/// `smin`, `uadd.sat` and the like.
pub(super) fn two_operands(name: &str, width: u32) -> Option<Lanewise> {
    let signed = name.starts_with('s');
    let definition: fn(&Dynamic, &Dynamic, bool) -> LaneValue = match name.get(1..)? {
        "min" => |a, b, signed| define::min(a, b, signed).into(),
        "max" => |a, b, signed| define::max(a, b, signed).into(),
        "add.sat" => |a, b, signed| define::saturating(BinaryOp::Add, signed, a, b),
        "sub.sat" => |a, b, signed| define::saturating(BinaryOp::Sub, signed, a, b),
        "shl.sat" => |a, b, signed| define::saturating(BinaryOp::Shl, signed, a, b),
        _ => return None,
    };
    Some(Lanewise::lifted(&[Scalar::Int(width)], Scalar::Int(width), move |x| definition(&x[0], &x[1], signed)))
}

/// Bits that are undefined move with the rest.
fn permutation(definition: fn(&Dynamic) -> Dynamic) -> Lanewise {
    let rule = move |lanes: &[&Lane]| lanes[0].move_bits(|bits| definition(&bits.clone().into()).known());
    Lanewise::new(Box::new(rule), move |x| definition(&x[0]).into())
}

/// With a known amount, the bits that are shifted out do not matter even if they are undefined.
fn funnel(leftward: bool, site: &Site) -> Lanewise {
    let general = Lanewise::of_site(site, move |x| define::funnel_shift(leftward, &x[0], &x[1], &x[2]).into());
    general.wrapped(move |general, lanes| match general(lanes) {
        open if !open.is_poison() && !open.constrains() && lanes[2].is_exact() => {
            let shift = |part: fn(&Lane) -> Bits| {
                define::funnel_shift(leftward, &part(lanes[0]).into(), &part(lanes[1]).into(), &lanes[2].value())
                    .known()
            };
            Lane::masked(&shift(|lane| lane.bits().clone()), shift(Lane::free_bits))
        }
        result => result,
    })
}

/// A mask narrower than the pointer is zero-extended, as it was while LLVM allowed one.
fn mask_pointer(width: u32) -> Lanewise {
    let and = binary(BinaryOp::And, Flags::NONE, width).rule;
    let rule = move |lanes: &[&Lane]| {
        // A fat pointer's mask is for its offset alone.
        let kept = (width > 64).then(|| Lane::from(Bits::ones(width - lanes[1].width().min(64))));
        let mask = Lane::concatenate([lanes[1]].into_iter().chain(&kept)).move_bits(|bits| bits.zext(width));
        match lanes[0].doubt {
            Doubt::Frame { align_log2, .. } if mask.is_exact() && mask.not().active_bits() <= align_log2.into() => {
                Lane::new(lanes[0].and(&mask), lanes[0].doubt.clone())
            }
            _ => and(&[lanes[0], &mask]),
        }
    };
    Lanewise::new(Box::new(rule), move |x| {
        define::binary(BinaryOp::And, Flags::NONE, &x[0], &x[1].resize(width, false))
    })
}

/// A struct of two results, each lanewise in one or two operands of the same shape.
pub(super) struct Pair(pub [Lanewise; 2]);

impl Whole for Pair {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        for member in &self.0 {
            let lanes = |at: usize| [&operands[0][at], &operands[operands.len() - 1][at]];
            result.extend((0..operands[0].len()).map(|at| L::apply(member, &lanes(at)[..operands.len()])));
        }
    }
}

fn with_overflow(name: &str, signed: bool, site: &Site) -> Option<Semantics> {
    site.has_form("?:I0")?;
    let op = BinaryOp::from_name(name.split('.').next()?)
        .filter(|op| matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul))?;
    let overflows = move |x: &[Dynamic]| define::overflows(op, signed, &x[0], &x[1]).into();
    let flag = Lanewise::lifted(&site.scalars(), Scalar::Int(1), overflows);
    Some(Semantics::whole(Pair([binary(op, Flags::NONE, site.scalar(0).bits()), flag])))
}

/// `mul.fix` and `div.fix`, which may round either way. The terms round down, as LLVM's expansions do.
fn fixed_point(name: &str, signed: bool, site: &Site) -> Option<Lanewise> {
    site.has_form("I:==i")?;
    let width = site.result_scalar().bits();
    let scale = u32::try_from(site.literal(2)?).ok().filter(|&scale| scale <= width)?;
    let operation =
        FixedPoint { is_product: name.starts_with("mul"), signed, saturates: name.ends_with(".sat"), scale };
    let rule = lifted(&site.scalars(), site.result_scalar(), move |lanes| {
        let Roundings { down, up, is_negative, poison } = operation.of(&lanes[0].value(), &lanes[1].value());
        let toward_zero_first = if is_negative.known() { [up, down] } else { [down, up] };
        join(toward_zero_first.map(|bits| LaneValue { bits, poison }.into()))
    });
    Some(Lanewise::new(rule, move |x| {
        let Roundings { down, poison, .. } = operation.of(&x[0], &x[1]);
        LaneValue { bits: down, poison }
    }))
}

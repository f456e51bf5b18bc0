//! Generic integer intrinsics.

use lanestep_bits::Bits;
use lanestep_ir::{BinaryOp, Flags};
use lanestep_target::Scalar;

use crate::Lane;
use crate::ops::integer::{binary, order};
use crate::ops::{Operation, Site};
use crate::value::{Doubt, Rule, lifted};

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    let width = site.result_scalar().bits();
    let (signed, unsigned_name) = (name.starts_with('s'), name.get(1..)?);
    let unary = |form: &str, apply: fn(&Bits) -> Bits, is_edge: fn(&Bits) -> bool| {
        site.has_form(form)?;
        Some(site.lanewise(move |lanes| match lanes {
            [value, edge_is_poison] if !edge_is_poison.is_zero() && is_edge(value) => Lane::poison(width),
            _ => apply(lanes[0]).into(),
        }))
    };
    let permute = |shuffle: fn(&Bits) -> Bits| {
        site.has_form("I:=").map(|()| Operation::Lanewise(Box::new(move |lanes| lanes[0].move_bits(shuffle))))
    };
    match name {
        "abs" => unary("I:=b", Bits::abs, Bits::is_signed_min),
        "ctlz" => unary("I:=b", |x| Bits::from_u64(x.width(), x.leading_zeros().into()), Bits::is_zero),
        "cttz" => unary("I:=b", |x| Bits::from_u64(x.width(), x.trailing_zeros().into()), Bits::is_zero),
        "ctpop" => unary("I:=", |x| Bits::from_u64(x.width(), x.count_ones().into()), Bits::is_zero),
        "bswap" if width.is_multiple_of(16) => permute(Bits::swap_bytes),
        "bitreverse" => permute(Bits::reverse_bits),
        "fshl" | "fshr" => {
            site.has_form("I:===").map(|()| funnel(if name == "fshl" { Bits::fshl } else { Bits::fshr }, site))
        }
        "clmul" | "pext" | "pdep" => {
            let apply = match name {
                "clmul" => carryless_product,
                "pext" => |value: &Bits, mask: &Bits| move_masked(value, mask, |packed, spread| (spread, packed)),
                _ => |value: &Bits, mask: &Bits| move_masked(value, mask, |packed, spread| (packed, spread)),
            };
            site.has_form("I:==").map(|()| site.lanewise(move |lanes| apply(lanes[0], lanes[1]).into()))
        }
        "ptrmask" => site.has_form("P:=I").map(|()| mask_pointer(width)),
        "scmp" | "ucmp" => site.has_form("I:I0").map(|()| {
            site.lanewise(move |lanes| Bits::from_i64(width, order(lanes[0], lanes[1], signed) as i64).into())
        }),
        "loop.decrement.reg" => {
            site.has_form("i:==").map(|()| Operation::Lanewise(binary(BinaryOp::Sub, Flags::NONE, width)))
        }
        "start.loop.iterations" => site.has_form("i:=").map(|()| Operation::identity()),
        "set.loop.iterations" => site.has_form("-:i").map(|()| Operation::nothing()),
        "test.set.loop.iterations" => {
            site.has_form("b:i").map(|()| site.lanewise(|lanes| (!lanes[0].is_zero()).into()))
        }
        "test.start.loop.iterations" => site.has_form("?:i").map(|()| {
            let is_entered = lifted(&site.scalars(), Scalar::Int(1), |lanes| (!lanes[0].is_zero()).into());
            pair(Box::new(|lanes| lanes[0].clone()), is_entered)
        }),
        _ if !signed && !name.starts_with('u') => None,
        _ if name.ends_with(".with.overflow") => with_overflow(unsigned_name, signed, site),
        _ if name.contains(".fix") => fixed_point(unsigned_name, signed, site),
        _ => site.has_form("I:==").and_then(|()| two_operands(name, width)).map(Operation::Lanewise),
    }
}

/// `smin`, `uadd.sat` and the like.
pub(super) fn two_operands(name: &str, width: u32) -> Option<Rule> {
    let signed = name.starts_with('s');
    let apply: fn(&Bits, &Bits, bool) -> Option<Bits> = match name.get(1..)? {
        "min" => |a, b, signed| Some(if order(a, b, signed).is_le() { a } else { b }.clone()),
        "max" => |a, b, signed| Some(if order(a, b, signed).is_ge() { a } else { b }.clone()),
        "add.sat" => |a, b, signed| Some(a.saturating_add(b, signed)),
        "sub.sat" => |a, b, signed| Some(a.saturating_sub(b, signed)),
        "shl.sat" => |a, b, signed| {
            let amount = Some(b.to_u32_saturating()).filter(|&amount| amount < a.width())?;
            Some(saturate(&a.resize(2 * a.width(), signed).shl(amount), a.width(), signed))
        },
        _ => return None,
    };
    let scalar = Scalar::Int(width);
    Some(lifted(&[scalar], scalar, move |lanes| {
        apply(lanes[0], lanes[1], signed).map_or_else(|| Lane::poison(width), Lane::from)
    }))
}

fn set_bits(value: &Bits) -> impl Iterator<Item = u32> {
    (0..value.width()).filter(|&bit| value.bit(bit))
}

fn carryless_product(a: &Bits, b: &Bits) -> Bits {
    set_bits(b).fold(Bits::zero(a.width()), |sum, bit| sum.xor(&a.shl(bit)))
}

/// `route` is given the rank and the position of each bit of the mask, and says from where to where a bit moves.
fn move_masked(value: &Bits, mask: &Bits, route: fn(u32, u32) -> (u32, u32)) -> Bits {
    let moves = (0..).zip(set_bits(mask)).map(|(rank, position)| route(rank, position));
    moves.fold(Bits::zero(value.width()), |result, (from, to)| result.insert(to, &value.extract(from, 1)))
}

fn saturate(wide: &Bits, width: u32, signed: bool) -> Bits {
    let narrow = wide.trunc(width);
    if narrow.resize(wide.width(), signed) == *wide {
        narrow
    } else {
        Bits::limit(width, signed, signed && wide.is_negative())
    }
}

/// With a known amount, the bits that are shifted out do not matter even if they are undefined.
fn funnel(shift: fn(&Bits, &Bits, &Bits) -> Bits, site: &Site) -> Operation {
    let general =
        lifted(&site.scalars(), site.result_scalar(), move |lanes| shift(lanes[0], lanes[1], lanes[2]).into());
    Operation::Lanewise(Box::new(move |lanes| match general(lanes) {
        open if !open.is_poison() && !open.constrains() && lanes[2].is_exact() => Lane::masked(
            &shift(lanes[0], lanes[1], lanes[2]),
            shift(&lanes[0].free_bits(), &lanes[1].free_bits(), lanes[2]),
        ),
        result => result,
    }))
}

/// A mask narrower than the pointer is zero-extended, as it was while LLVM allowed one.
fn mask_pointer(width: u32) -> Operation {
    let and = binary(BinaryOp::And, Flags::NONE, width);
    Operation::Lanewise(Box::new(move |lanes| {
        let mask = lanes[1].move_bits(|bits| bits.zext(width));
        match lanes[0].doubt {
            Doubt::Frame { align_log2, .. } if mask.is_exact() && mask.not().active_bits() <= align_log2.into() => {
                Lane::new(lanes[0].and(&mask), lanes[0].doubt.clone())
            }
            _ => and(&[lanes[0], &mask]),
        }
    }))
}

/// A struct of two results, each lanewise in operands that all have the same shape.
pub(super) fn pair(first: Rule, second: Rule) -> Operation {
    Operation::pure(move |operands, result| {
        for rule in [&first, &second] {
            let lanes = |at: usize| [&operands[0][at], &operands[operands.len() - 1][at]];
            result.extend((0..operands[0].len()).map(|at| rule(&lanes(at)[..operands.len()])));
        }
    })
}

/// Gives the wrapped result, and whether it overflowed as signed or as unsigned numbers.
type Checked = fn(&Bits, &Bits, bool) -> (Bits, bool);

fn with_overflow(name: &str, signed: bool, site: &Site) -> Option<Operation> {
    site.has_form("?:I0")?;
    let (op, checked): (_, Checked) = match name.split('.').next()? {
        "add" => (BinaryOp::Add, Bits::overflowing_add),
        "sub" => (BinaryOp::Sub, Bits::overflowing_sub),
        "mul" => (BinaryOp::Mul, Bits::overflowing_mul),
        _ => return None,
    };
    let overflows = lifted(&site.scalars(), Scalar::Int(1), move |lanes| checked(lanes[0], lanes[1], signed).1.into());
    Some(pair(binary(op, Flags::NONE, site.scalar(0).bits()), overflows))
}

/// `mul.fix` and `div.fix`, which may round either way.
fn fixed_point(name: &str, signed: bool, site: &Site) -> Option<Operation> {
    site.has_form("I:==i")?;
    let width = site.result_scalar().bits();
    let scale = u32::try_from(site.literal(2)?).ok().filter(|&scale| scale <= width)?;
    let (is_product, saturates, wide) = (name.starts_with("mul"), name.ends_with(".sat"), 2 * width + 2);
    Some(site.lanewise(move |lanes| {
        let (a, b, one) = (lanes[0].resize(wide, signed), lanes[1].resize(wide, signed), Bits::from_u64(wide, 1));
        let (dividend, divisor) = if is_product { (a.mul(&b), one.shl(scale)) } else { (a.shl(scale), b) };
        let Some(quotient) = dividend.sdiv(&divisor) else { return Lane::poison(width) };
        let other = match dividend.is_negative() == divisor.is_negative() {
            _ if quotient.mul(&divisor) == dividend => quotient.clone(),
            true => quotient.add(&one),
            false => quotient.sub(&one),
        };
        crate::value::join([quotient, other].map(|exact| match saturate(&exact, width, signed) {
            narrow if saturates || narrow.resize(wide, signed) == exact => narrow.into(),
            _ => Lane::poison(width),
        }))
    }))
}

//! The `llvm.arm.mve.*` intrinsics that give one vector, and their `.predicated` forms.

use std::cmp::Ordering;

use lanestep_bits::FloatFormat::{Half, Single};
use lanestep_bits::Rounding::TowardZero;
use lanestep_bits::arm::{self, doubled_high, high_half, shift_left};

use super::call::{Call, Input, Leaf};
use super::formulas::{Formula, Values, common, resize};
use crate::ops::Operation;

pub(super) fn prepare(name: &str, call: Call) -> Option<Operation> {
    // Some have a `v` in one form only, such as `vabd` beside `abd.predicated`.
    let name = name.strip_prefix('v').unwrap_or(name);
    match name {
        "max" | "min" => call.unsigned_if(2).each(common(&format!("{name}nm"))?),
        "abd" | "hadd" | "rhadd" | "hsub" | "qadd" | "qsub" | "mulh" | "rmulh" | "shr.imm" | "rshr.imm"
        | "qshl.imm" => call.unsigned_if(2).each(lane_for_lane(name)?),
        "abs" | "neg" => call.moving_bits().each(common(name)?),
        "shl.scalar" | "shl.vector" => call.unsigned_if(4).each(|v| {
            let shifted = shift_left(v[0], v[1], v[3] != 0);
            if v[2] != 0 { v.saturate(shifted) } else { shifted }
        }),
        "maxa" | "mina" => {
            let inputs = |lane| vec![Input { signed: false, ..call.input(0, lane) }, call.input(1, lane)];
            call.picking(&inputs, if name == "maxa" { |v| v[0].max(v[1].abs()) } else { |v| v[0].min(v[1].abs()) })
        }
        "fma" => call.keeping(2).each(|v| v.fused(v[2], v[0], v[1])),
        "brsr" => call.inactive_at(0).moving_bits().each(|v| arm::reverse_low_bits(v[0], v[1], v.bits())),
        "cvta" | "cvtn" | "cvtp" | "cvtm" => {
            let call = call.unsigned_if(0).inactive_at(1);
            call.picking(&|lane| vec![call.input(1, lane)], common(name)?)
        }
        "cvt.fix" => call.unsigned_if(0).inactive_at(1).each(|v| v.convert(v[1], TowardZero, v[2])),
        "cvt.fp.int" | "cvt.int.fp" => call.unsigned_if(1).each(|v| v.convert(v[0], TowardZero, 0)),
        "rev" => {
            let within_group = (call.literal(1) / call.ty(0).scalar_bits()?).checked_sub(1)?;
            call.vector(&|lane| Leaf::copy(call.input(0, lane ^ within_group)))
        }
        "caddq" | "cmulq" | "cmlaq" | "qdmlad" => complex(name, call),
        _ if let Some(formula) = lane_for_lane(name) => call.each(formula),
        _ => resizing(name, call),
    }
}

fn holds(v: &Values, test: fn(Ordering) -> bool) -> bool {
    v.order(v[0], v[1]).is_some_and(test)
}

fn lane_for_lane(name: &str) -> Option<Formula> {
    Some(match name {
        "and" => |v| v[0] & v[1],
        "bic" => |v| v[0] & !v[1],
        "eor" => |v| v[0] ^ v[1],
        "orn" => |v| v[0] | !v[1],
        "orr" => |v| v[0] | v[1],
        "mvn" => |v| !v[0],
        "mulh" => |v| high_half(v[0] * v[1], v.bits(), false),
        "rmulh" => |v| high_half(v[0] * v[1], v.bits(), true),
        "mla.n" => |v| v[0] + v[1] * v[2],
        "mlas.n" => |v| v[0] * v[1] + v[2],
        "qdmlash" => |v| v.saturate(doubled_high(v[2], v[0] * v[1], v.bits(), false)),
        "qrdmlash" => |v| v.saturate(doubled_high(v[2], v[0] * v[1], v.bits(), true)),
        "maxnma" => |v| v.extreme(v.magnitude(v[0]), v.magnitude(v[1]), true, true),
        "minnma" => |v| v.extreme(v.magnitude(v[0]), v.magnitude(v[1]), false, true),
        "shl.imm" => |v| shift_left(v[0], v[1], false),
        "shr.imm" => |v| shift_left(v[0], -v[1], false),
        "rshr.imm" => |v| shift_left(v[0], -v[1], true),
        "qshl.imm" => |v| v.saturate(shift_left(v[0], v[1], false)),
        "qshlu.imm" => |v| v.saturate_as(shift_left(v[0], v[1], false), false),
        "sli" => |v| v.insert(v[0], v[1], v[2]),
        "sri" => |v| v.insert(v[0], v[1], -v[2]),
        "cmp.eq" => |v| holds(v, Ordering::is_eq).into(),
        "cmp.gt" => |v| holds(v, Ordering::is_gt).into(),
        "cmp.ge" => |v| holds(v, Ordering::is_ge).into(),
        "cmp.ne" => |v| (!holds(v, Ordering::is_eq)).into(),
        "cmp.le" => |v| (!holds(v, Ordering::is_gt)).into(),
        "cmp.lt" => |v| (!holds(v, Ordering::is_ge)).into(),
        "qdmull" => return None,
        _ => return common(name),
    })
}

/// From the bottom or top lanes into lanes twice as wide, and back.
fn resizing(name: &str, call: Call) -> Option<Operation> {
    let widen = |call: Call, top: usize, formula| {
        call.picking(&|lane| call.inputs(2 * lane + u32::from(call.flag(top))), formula)
    };
    let narrow = |call: Call, top: usize, formula| {
        let written = |lane: u32| (lane % 2 == 1) == call.flag(top);
        call.picking(&|lane| if written(lane) { call.inputs(lane / 2).split_off(1) } else { Vec::new() }, formula)
    };
    match name {
        "mull" | "mull.int" => widen(call.unsigned_if(2), 3, |v| v[0] * v[1]),
        "mull.poly" => widen(call.signed(false), 2, |v| arm::polynomial_multiply(v[0], v[1])),
        "qdmull" => widen(call, 2, common(name)?),
        "movl" => widen(call.unsigned_if(1), 2, |v| v[0]),
        "shll.imm" => widen(call.unsigned_if(2), 3, |v| shift_left(v[0], v[1], false)),
        "cvt.widen" => widen(call.inactive_at(0), 1, |v| resize(Half, Single, v[0])),
        "cvt.narrow" => narrow(call, 2, |v| resize(Single, Half, v[0])),
        "movn" => narrow(call, 2, |v| v[0]),
        "qmovn" => narrow(call.unsigned_if(3), 4, |v| v.saturate_as(v[0], v[1] == 0)),
        "shrn" => narrow(call.unsigned_if(6), 7, |v| {
            let shifted = shift_left(v[0], -v[1], v[3] != 0);
            if v[2] != 0 { v.saturate_as(shifted, v[4] == 0) } else { shifted }
        }),
        _ => None,
    }
}

/// The second factor of a lane of a complex product, which the rotation may negate.
fn rotated_factor(v: &Values) -> i128 {
    if matches!((v[0], v.index % 2), (1, 0) | (2, _) | (3, 1)) { v.negated(v[2]) } else { v[2] }
}

/// Operations on pairs of lanes, of which the even one is the real part.
fn complex(name: &str, call: Call) -> Option<Operation> {
    // The rotation in quarter turns, then the factors from argument `first` on.
    let factors = |call: &Call, first: usize, lane: u32| {
        let swap = call.literal(0) & 1;
        vec![call.input(0, 0), call.input(first, lane & !1 | swap), call.input(first + 1, lane ^ swap)]
    };
    match name {
        "caddq" => {
            let call = call.inactive_at(2);
            let inputs =
                |lane| [(0, 0), (1, 0), (2, lane), (3, lane ^ 1)].map(|(at, lane)| call.input(at, lane)).to_vec();
            // The first flag is 0 for the halving form.
            call.picking(&inputs, |v| v.rotated_sum(v[2], v[3], v[1] == 0) >> u8::from(v[0] == 0))
        }
        "cmulq" => {
            let call = call.inactive_at(1);
            call.picking(&|lane| factors(&call, 1, lane), |v| v.product(v[1], rotated_factor(v)))
        }
        "cmlaq" => {
            let call = call.keeping(1);
            let inputs = |lane| [factors(&call, 2, lane), vec![call.input(1, lane)]].concat();
            call.picking(&inputs, |v| v.fused(v[3], v[1], rotated_factor(v)))
        }
        _ => {
            let places = |lane: u32| [(1, lane), (2, lane & !1), (1, lane ^ 1), (2, lane | 1), (4, 0), (5, 0)];
            let inputs = |lane| match (lane % 2 == 1) == call.flag(3) {
                true => places(lane).map(|(argument, lane)| call.input(argument, lane)).to_vec(),
                false => Vec::new(),
            };
            call.picking(&inputs, |v| {
                let second = if v[5] != 0 { -v[2] * v[3] } else { v[2] * v[3] };
                v.saturate(doubled_high(0, v[0] * v[1] + second, v.bits(), v[4] != 0))
            })
        }
    }
}

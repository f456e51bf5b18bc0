//! `llvm.arm.neon.*`, but for loads and stores. A last `s` or `u` in a name gives the sign.

use std::cmp::Ordering;

use lanestep_bits::FloatFormat::{BFloat, Half, Single};
use lanestep_bits::arm::{self, high_half, shift_left};
use lanestep_bits::{FloatEnv, FloatFormat, Rounding};

use super::call::{Call, Input};
use super::formulas::{Formula, Values, common, resize};
use crate::Lane;
use crate::ops::Operation;

pub(super) fn prepare(name: &str, call: Call) -> Option<Operation> {
    let name = name.strip_prefix('v').unwrap_or(name);
    if let Some(operation) = across_lanes(name, &call) {
        return Some(operation);
    }
    match name {
        "abs" | "bsl" => call.moving_bits().each(signless(name)?),
        "mulp" | "mullp" | "recpe" | "rsqrte" => call.signed(false).each(signless(name)?),
        "cvtfxs2fp" | "cvtfxu2fp" => call.signed(name == "cvtfxs2fp").each(of_either_sign("cvtfp2fx")?),
        _ if let Some(formula) = signless(name) => call.each(formula),
        _ => {
            let stem = name.strip_suffix(['s', 'u'])?;
            let call = call.signed(name.ends_with('s'));
            match stem {
                "pmax" | "pmin" => call.picking(&|lane| neighbours(&call, lane), of_either_sign(&stem[1..])?),
                "paddl" => call.picking(&|lane| pair(&call, 0, lane).to_vec(), |v| v[0] + v[1]),
                "padal" => {
                    let inputs = |lane| [&[call.input(0, lane)], &pair(&call, 1, lane)[..]].concat();
                    call.picking(&inputs, |v| v[0] + v[1] + v[2])
                }
                _ => call.each(of_either_sign(stem)?),
            }
        }
    }
}

fn signless(name: &str) -> Option<Formula> {
    Some(match name {
        "raddhn" => |v| high_half(v[0] + v[1], v.bits(), true),
        "rsubhn" => |v| high_half(v[0] - v[1], v.bits(), true),
        "mulp" | "mullp" => |v| arm::polynomial_multiply(v[0], v[1]),
        "bsl" => |v| v[0] & v[1] | !v[0] & v[2],
        "rshiftn" => |v| shift_left(v[0], v[1], true),
        "shiftins" => |v| v.insert(v[0], v[1], v[2]),
        "qshiftsu" | "qshiftnsu" => |v| v.saturate_as(shift_left(v[0], v[1], false), false),
        "qrshiftnsu" => |v| v.saturate_as(shift_left(v[0], v[1], true), false),
        "qmovnsu" => |v| v.saturate_as(v[0], false),
        "acge" => |v| magnitudes_are(v, Ordering::is_ge),
        "acgt" => |v| magnitudes_are(v, Ordering::is_gt),
        "recps" => |v| v.float(arm::reciprocal_step, v[0], v[1]),
        "rsqrts" => |v| v.float(arm::reciprocal_root_step, v[0], v[1]),
        "recpe" => |v| estimate(v, arm::reciprocal_estimate, arm::unsigned_reciprocal_estimate),
        "rsqrte" => |v| estimate(v, arm::reciprocal_root_estimate, arm::unsigned_reciprocal_root_estimate),
        "cvtfp2hf" => |v| resize(Single, Half, v[0]),
        "cvthf2fp" => |v| resize(Half, Single, v[0] & 0xffff),
        "cvtfp2bf" => |v| resize(Single, BFloat, v[0]),
        // This one is a VFP instruction, which does not flush.
        "cvtbfp2bf" => |v| Single.convert(BFloat, v[0] as u64).into(),
        _ => return common(name),
    })
}

fn of_either_sign(stem: &str) -> Option<Formula> {
    Some(match stem {
        "max" => |v| v.extreme(v[0], v[1], true, false),
        "min" => |v| v.extreme(v[0], v[1], false, false),
        "mull" => |v| v[0] * v[1],
        "shift" => |v| shift_left(v[0], v[1], false),
        "rshift" => |v| shift_left(v[0], v[1], true),
        "qshift" | "qshiftn" => |v| v.saturate(shift_left(v[0], v[1], false)),
        "qrshift" | "qrshiftn" => |v| v.saturate(shift_left(v[0], v[1], true)),
        "qmovn" => |v| v.saturate(v[0]),
        "cvtfp2fx" => |v| v.convert(v[0], Rounding::TowardZero, v[1]),
        _ => return common(stem),
    })
}

fn magnitudes_are(v: &Values, test: fn(Ordering) -> bool) -> i128 {
    -i128::from(v.order(v.magnitude(v[0]), v.magnitude(v[1])).is_some_and(test))
}

fn estimate(v: &Values, float: fn(&mut FloatEnv, FloatFormat, u64) -> u64, unsigned: fn(u64) -> u64) -> i128 {
    v.source.map_or_else(|| unsigned(u64::from(v[0] as u32)), |format| float(&mut v.env(), format, v[0] as u64)).into()
}

fn pair(call: &Call, argument: usize, index: u32) -> [Input; 2] {
    [0, 1].map(|half| call.input(argument, 2 * index + half))
}

/// A pair of lanes of the two arguments laid end to end.
fn neighbours(call: &Call, index: u32) -> Vec<Input> {
    let pairs = call.ty(0).lanes().div_ceil(2);
    pair(call, (index / pairs) as usize, index % pairs).to_vec()
}

fn across_lanes(name: &str, call: &Call) -> Option<Operation> {
    // The accumulator, then a group of lanes from each factor in turn.
    let factors = |lane: u32, group: std::ops::Range<u32>, size: u32, signs: [bool; 2]| {
        let both = |at| [0, 1].map(|side| Input { signed: signs[side], ..call.input(1 + side, size * lane + at) });
        [call.input(0, lane)].into_iter().chain(group.flat_map(both)).collect()
    };
    match name {
        "padd" => call.picking(&|lane| neighbours(call, lane), common("add")?),
        "cadd.rot90" | "cadd.rot270" => call.picking(
            &|lane| vec![call.input(0, lane), call.input(1, lane ^ 1)],
            if name == "cadd.rot90" {
                |v| v.rotated_sum(v[0], v[1], true)
            } else {
                |v| v.rotated_sum(v[0], v[1], false)
            },
        ),
        "sdot" | "udot" | "usdot" => call
            .picking(&|lane| factors(lane, 0..4, 4, [name == "sdot", name != "udot"]), |v| {
                v[0] + v.inputs[1..].chunks(2).map(|pair| pair[0] * pair[1]).sum::<i128>()
            }),
        "bfdot" => call.picking(&|lane| factors(lane, 0..2, 2, [false; 2]), |v| {
            let half = |index: usize| u64::from(v[index] as u16);
            arm::bfloat_dot(v[0] as u64, [half(1), half(3)], [half(2), half(4)]).into()
        }),
        "bfmlalb" | "bfmlalt" => {
            let top = u32::from(name == "bfmlalt");
            call.picking(&|lane| factors(lane, top..top + 1, 2, [false; 2]), |v| v.fused(v[0], v[1] << 16, v[2] << 16))
        }
        "tbl1" | "tbl2" | "tbl3" | "tbl4" => look_up(call, 0),
        "tbx1" | "tbx2" | "tbx3" | "tbx4" => look_up(call, 1),
        _ => None,
    }
}

/// The table starts at operand `first`, after the lanes to keep if there are any, and the indices come last.
fn look_up(call: &Call, first: usize) -> Option<Operation> {
    let last = call.site.operands.len() - 1;
    call.site.has_form(&format!("I:{}", "=".repeat(last + 1))).filter(|()| last > first)?;
    let width = call.site.result_scalar().bits();
    Some(Operation::pure(move |operands, result| {
        let table = || operands[first..last].iter().copied().flatten();
        result.extend(operands[last].iter().zip(operands[0]).map(|(index, kept)| match index.exact() {
            Some(index) if let Some(found) = table().nth(index.to_u64() as usize) => found.clone(),
            Some(_) if first == 1 => kept.clone(),
            Some(_) => Lane::int(width, 0),
            None => Lane::any(width),
        }));
    }))
}

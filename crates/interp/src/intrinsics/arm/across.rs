//! The `llvm.arm.mve.*` intrinsics that work across lanes: predicates, reductions, carries, counters, long shifts.

use lanestep_bits::Bits;
use lanestep_bits::arm::{fold_extreme_number, shift_left, step_wrapping};
use lanestep_bits::lane::{mask, rounding_shift_right, saturate, widen};
use lanestep_target::Scalar;

use super::call::{Call, Input, Leaf, is_predicate};
use super::formulas::{Formula, Values};
use crate::ops::{Operation, Site};
use crate::{Lane, Stop};

const WORD: Scalar = Scalar::Int(32);
/// The carry's place in the FPSCR, which is how `vadc` passes it.
const CARRY_BIT: u32 = 29;

pub(super) fn prepare(name: &str, call: Call) -> Option<Operation> {
    match name {
        "vctp8" | "vctp16" | "vctp32" | "vctp64" => {
            // Before LLVM 14, `vctp64` gave four lanes, two for each of its own.
            let spread = call.site.result.lanes() * name[4..].parse::<u32>().ok()? / 128;
            let call = call.signed(false);
            let formula: Formula = |v| (i128::from(v.index) < v[0]).into();
            call.vector(&|lane| {
                call.leaf(vec![call.input(0, 0)], call.site.result_scalar(), lane / spread.max(1), formula)
            })
        }
        "pred.i2v" => to_predicate(call.site),
        "pred.v2i" => from_predicate(call.site),
        "vreinterpretq" => reinterpret(call),
        "vidup" | "vddup" | "viwdup" | "vdwdup" => counter(name, call.inactive_at(0).signed(false)),
        "vadc" => with_carry(call, |v| carry_chain(v, 0)),
        "vsbc" => with_carry(call, |v| carry_chain(v, u32::MAX)),
        "vshlc" => shift_through_scalar(call.signed(false)),
        _ if name.contains("sh") || matches!(name, "lsll" | "asrl") => long_shift(name, call),
        _ => reduction(name, call),
    }
}

fn to_predicate(site: &Site) -> Option<Operation> {
    site.has_form("B:i").filter(|()| is_predicate(site.result) && site.scalar(0) == WORD)?;
    let (lanes, each) = (site.result.lanes(), 16 / site.result.lanes());
    Some(Operation::general(move |cx| {
        let (bits, free) = (cx.scalar(0).to_u64(), cx.scalar(0).free_bits().to_u64());
        for field in (0..lanes).map(|lane| mask(each) << (lane * each)) {
            match bits & field {
                _ if free & field != 0 => cx.push(Lane::any(1)),
                set if set == 0 || set == field => cx.push((set != 0).into()),
                _ => return Err(Stop::undefined("a lane's bits of an MVE predicate differ")),
            }
        }
        Ok(())
    }))
}

fn from_predicate(site: &Site) -> Option<Operation> {
    site.has_form("i:B").filter(|()| is_predicate(site.ty(0)) && site.result_scalar() == WORD)?;
    let each = 16 / site.ty(0).lanes();
    Some(Operation::pure(move |operands, result| {
        let spread = |test: fn(&Lane) -> bool| {
            let fields = operands[0].iter().rev().map(|lane| if test(lane) { mask(each) } else { 0 });
            Bits::from_u64(32, fields.fold(0, |bits, field| bits << each | field))
        };
        result.push(Lane::masked(&spread(|lane| !lane.is_zero()), spread(|lane| !lane.is_exact())));
    }))
}

/// The same register bits in other lanes: a little-endian `bitcast`, whatever the byte order.
fn reinterpret(call: Call) -> Option<Operation> {
    let call = call.signed(false).moving_bits();
    let (from, result) = (call.ty(0).scalar_bits()?, call.site.result_scalar());
    call.vector(&|lane| {
        let start = lane * result.bits();
        let inputs = (start / from..(start + result.bits()).div_ceil(from)).map(|lane| call.input(0, lane)).collect();
        call.leaf(inputs, result, start % from, |v| {
            let part = v.bits() as usize / v.inputs.len();
            v.inputs.iter().rev().fold(0, |bits, lane| bits << part | lane) >> v.index
        })
    })
}

/// The vector and then the next value. Each formula gives the count after `index` steps.
fn counter(name: &str, call: Call) -> Option<Operation> {
    let formula: Formula = match name {
        "vidup" => |v| v[0] + i128::from(v.index) * v[1],
        "vddup" => |v| v[0] - i128::from(v.index) * v[1],
        "viwdup" => |v| wrapping_count(v, v[2]),
        _ => |v| wrapping_count(v, -v[2]),
    };
    let lanes = call.site.result.member(0)?.lanes();
    let leaf = |index, result| call.leaf(call.inputs(0), result, index, formula);
    let vector = (0..lanes).map(|lane| call.governed(leaf(lane, call.site.result_scalar()), lane));
    call.finish(vector.chain([leaf(lanes, WORD)]).collect(), lanes)
}

fn wrapping_count(v: &Values, step: i128) -> i128 {
    (0..v.index).fold(v[0] as u32, |count, _| step_wrapping(count, step as i32, v[1] as u32)).into()
}

fn gated(call: &Call, argument: usize, lane: u32) -> Input {
    Input { gate: Some(lane), ..call.input(argument, lane) }
}

fn with_carry(call: Call, formula: Formula) -> Option<Operation> {
    let call = call.inactive_at(0).signed(false);
    let leaf = |index: u32| {
        let pairs = (0..=index.min(3)).flat_map(|lane| [gated(&call, 0, lane), gated(&call, 1, lane)]);
        call.leaf([call.input(2, 0)].into_iter().chain(pairs).collect(), WORD, index, formula)
    };
    let vector = (0..4).map(|lane| call.governed(leaf(lane), lane));
    call.finish(vector.chain([leaf(4).defining(1 << CARRY_BIT)]).collect(), 4)
}

/// Lane `index` of a 128-bit sum, or after the last lane the carry. Inactive lanes pass the carry on.
fn carry_chain(v: &Values, invert: u32) -> i128 {
    let sum = |lane: usize, carry| v[1 + 2 * lane] + (v[2 + 2 * lane] ^ i128::from(invert)) + carry;
    let below = (0..v.index as usize).filter(|lane| v.active >> lane & 1 == 1);
    let carry = below.fold(v[0] >> CARRY_BIT & 1, |carry, lane| sum(lane, carry) >> 32);
    if v.index == 4 { carry << CARRY_BIT } else { sum(v.index as usize, carry) }
}

/// The bits shifted out, and then the vector. Whatever its lanes, the instruction works on words.
fn shift_through_scalar(call: Call) -> Option<Operation> {
    let (lanes, lane_type) = (call.ty(0).lanes(), call.site.scalar(0));
    let per_word = Some(lanes / 4).filter(|&count| count * lane_type.bits() == 32)?;
    // A word shifts, and passes its top bits on, by the predicate of its first lane.
    let inputs = |words: u32| {
        let deciding = (0..words).map(|word| gated(&call, 0, word * per_word));
        let vector = (0..words * per_word).map(|lane| call.input(0, lane));
        [call.input(1, 0), call.input(2, 0)].into_iter().chain(vector).chain(deciding).collect()
    };
    let formula: Formula = |v| {
        let (lane_bits, start) = (v.index >> 8, v.index & 0xff);
        let (count, per_word, own) = (v[1].min(32) as u32, (32 / lane_bits) as usize, start as usize / 32);
        let word =
            |word: usize| (0..per_word).rev().fold(0, |bits, at| bits << lane_bits | v[2 + word * per_word + at]);
        let below = (0..own).rfind(|word| v.active >> (word * per_word) & 1 == 1);
        let carried = below.map_or(v[0], |below| word(below) << count >> 32);
        if own == 4 { carried } else { (word(own) << count | carried & i128::from(mask(count))) >> (start % 32) }
    };
    // Each formula is told the lanes' width, and the bit of the vector at which its leaf starts.
    let leaf =
        |start: u32, result| call.leaf(inputs((start / 32 + 1).min(4)), result, lane_type.bits() << 8 | start, formula);
    let vector = (0..lanes).map(|lane| call.governed(leaf(lane * lane_type.bits(), lane_type), lane));
    call.finish([leaf(128, WORD)].into_iter().chain(vector).collect(), lanes)
}

/// `index` says how to shift: see the bits below.
fn long_shift(name: &str, call: Call) -> Option<Operation> {
    const RIGHT: u32 = 1;
    const ROUND: u32 = 2;
    const SATURATE: u32 = 4;
    const PAIR: u32 = 8;
    const HIGH_WORD: u32 = 16;
    let is_pair = call.site.result.is_aggregate();
    let options = match if is_pair { name.strip_suffix('l')? } else { name } {
        "lsl" => 0,
        "asr" => RIGHT,
        "urshr" | "srshr" => RIGHT | ROUND,
        "uqshl" | "sqshl" => SATURATE,
        "uqrshl" => SATURATE | ROUND,
        "sqrshr" => RIGHT | SATURATE | ROUND,
        _ => return None,
    };
    let call = call.signed(name.starts_with(['s', 'a']));
    let formula: Formula = |v| {
        let has = |option| v.index & option != 0;
        let (value, amount, limit) = match has(PAIR) {
            true => (v[1] << 32 | v[0] & 0xffff_ffff, v[2] as i8, if v[3] == 48 { 48 } else { 64 }),
            false => (v[0], v[1] as i8, 32),
        };
        let shifted = shift_left(value, if has(RIGHT) { amount.saturating_neg() } else { amount }.into(), has(ROUND));
        let result = if has(SATURATE) { widen(saturate(shifted, limit, v.signed).0, limit, v.signed) } else { shifted };
        if has(HIGH_WORD) { result >> 32 } else { result }
    };
    let words: &[u32] = if is_pair { &[PAIR, PAIR | HIGH_WORD] } else { &[0] };
    let fits = call.site.scalars().iter().all(|scalar| *scalar == WORD);
    fits.then(|| {
        call.finish(words.iter().map(|word| call.leaf(call.inputs(0), WORD, options | word, formula)).collect(), 1)
    })?
}

fn reduction(name: &str, call: Call) -> Option<Operation> {
    let all = |call: &Call, argument| (0..call.ty(argument).lanes()).map(|lane| gated(call, argument, lane)).collect();
    // The accumulator comes first, and is as wide as a lane.
    let onto_first = |call: Call, signed: bool, formula| {
        let start = Input { signed, bits: call.ty(1).scalar_bits()?, ..call.input(0, 0) };
        reduce(&call, 1, [vec![start], all(&call, 1)].concat(), formula)
    };
    match name {
        "addv" | "addlv" => {
            let call = call.unsigned_if(1);
            reduce(&call, 0, all(&call, 0), |v| v.inputs.iter().sum())
        }
        "maxv" | "minv" => {
            let signed = !call.flag(2);
            let formula: Formula = if name == "maxv" { |v| fold(v, &i128::max) } else { |v| fold(v, &i128::min) };
            onto_first(call.signed(signed), signed, formula)
        }
        "maxav" => onto_first(call, false, |v| fold(v, &|best, lane| best.max(lane.abs()))),
        "minav" => onto_first(call, false, |v| fold(v, &|best, lane| best.min(lane.abs()))),
        "maxnmv" => onto_first(call, false, |v| fold(v, &|best, lane| extreme(v, best, lane, true))),
        "minnmv" => onto_first(call, false, |v| fold(v, &|best, lane| extreme(v, best, lane, false))),
        "maxnmav" => onto_first(call, false, |v| fold(v, &|best, lane| extreme(v, best, v.magnitude(lane), true))),
        "minnmav" => onto_first(call, false, |v| fold(v, &|best, lane| extreme(v, best, v.magnitude(lane), false))),
        "vabav" => {
            let call = call.unsigned_if(0);
            let pairs = (0..call.ty(2).lanes()).flat_map(|lane| [gated(&call, 2, lane), gated(&call, 3, lane)]);
            reduce(&call, 2, [call.input(1, 0)].into_iter().chain(pairs).collect(), |v| {
                v[0] + v.inputs[1..].chunks(2).map(|pair| (pair[0] - pair[1]).abs()).sum::<i128>()
            })
        }
        "vmldava" => dot(call.unsigned_if(0), 4, |v| products(v, 0)),
        "vmlldava" => dot(call.unsigned_if(0), 5, |v| products(v, 0)),
        "vrmlldavha" => dot(call.unsigned_if(0), 5, |v| products(v, 8)),
        _ => None,
    }
}

/// A scalar, or for a pair of words a formula that is told which is wanted. `vector` is the argument that is reduced.
fn reduce(call: &Call, vector: usize, inputs: Vec<Input>, formula: Formula) -> Option<Operation> {
    let words = call.site.result.member_count().max(1) as u32;
    let leaves: Vec<Leaf> =
        (0..words).map(|word| call.leaf(inputs.clone(), call.site.result_scalar(), word, formula)).collect();
    call.finish(leaves, call.ty(vector).lanes())
}

fn fold(v: &Values, step: &dyn Fn(i128, i128) -> i128) -> i128 {
    let lanes = v.inputs[1..].iter().enumerate().filter(|(lane, _)| v.active >> lane & 1 == 1);
    lanes.fold(v[0], |best, (_, lane)| step(best, *lane))
}

fn extreme(v: &Values, a: i128, b: i128, greater: bool) -> i128 {
    fold_extreme_number(&mut v.env(), v.format(), a as u64, b as u64, greater).into()
}

/// The arguments are the flags unsigned, subtract and exchange, the accumulator's words, and from `first` the factors.
fn dot(call: Call, first: usize, formula: Formula) -> Option<Operation> {
    let exchange = u32::from(call.flag(2));
    let head = [1, 3, first - 1].map(|argument| Input { signed: false, ..call.input(argument, 0) });
    let pair = |lane| [Input { gate: Some(lane), ..call.input(first, lane ^ exchange) }, gated(&call, first + 1, lane)];
    reduce(&call, first, head.into_iter().chain((0..call.ty(first).lanes()).flat_map(pair)).collect(), formula)
}

/// Word `index` of the sum, in which each product is rounded to lose its low `dropped` bits.
fn products(v: &Values, dropped: u32) -> i128 {
    let terms = v.inputs[3..].chunks(2).enumerate().map(|(lane, pair)| {
        let sign = if v[0] != 0 && lane % 2 == 1 { -1 } else { 1 };
        rounding_shift_right(sign * pair[0] * pair[1], dropped)
    });
    ((v[2] << 32 | v[1]) + terms.sum::<i128>()) >> (32 * v.index.min(1))
}

//! Float operations, estimates and conversions.

use lanestep_bits::FloatEnv;
use lanestep_bits::FloatFormat::{self, BFloat, Half, Single};
use lanestep_bits::MathFunction::{Exp2, Log2};
use lanestep_bits::amdgpu::{
    Fp8, clamp_infinity, cube, div_fixup, div_fmas, div_scale, dot_pairs, fract, insert_as_byte, legacy_factors,
    median, normalise, pack_toward_zero, reciprocal_square_root, sine_of_turns, trig_preop, zero_infinity,
};
use lanestep_bits::lane::sign_extend;
use lanestep_target::Scalar;

use super::{Leaves, is_on, lane_of, of_leaves};
use crate::Lane;
use crate::ops::float_mode::Freedom;
use crate::ops::{Operation, Site};
use crate::value::join;

/// Gives leaf number `index` of the result, from the format of the first operand and the leaves of all.
type Compute = fn(FloatFormat, Leaves, usize) -> u64;

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    let format = site.format(0).or(site.result_format()).unwrap_or(Single);
    let freedom = Freedom::of_arithmetic(site);
    let is_wavy =
        matches!(name, "sin" | "cos" | "fract" | "frexp.mant" | "div.scale" | "trig.preop" | "cubesc" | "cubetc");
    let freedom = if is_wavy { freedom.wavy() } else { freedom };
    if let Some(compute) = estimate(name) {
        let is_coarse = matches!(name, "sin" | "cos") && format == Single;
        let (ulps, tolerance) = if is_coarse { (5, "5 ulps") } else { (1, "1 ulp") };
        site.tolerance.set(Some(tolerance));
        // Nothing says what this gives for a NaN: gfx6's instruction passes it on, and the min and max that stand in for it
        // since gfx8 give the largest float.
        let clamps_nan = name == "rsq.clamp";
        return of_leaves(site, freedom.flushing(), move |x, _, ty| match compute(format, x[0]) {
            nan if clamps_nan && format.is_nan(nan) => join([lane_of(ty, nan), lane_of(ty, format.max_finite(false))]),
            special if format.is_zero(special) || !format.is_finite(special) => lane_of(ty, special),
            ideal => Lane::near(format, ideal, ulps),
        });
    }
    match name {
        "fmed3" => of_leaves(site, freedom, move |x, _, _| middle(format, three(x))),
        "class" => of_leaves(site, Freedom::of_flags(site.flags), move |x, _, _| {
            (u64::from(format.class_bit(x[0])) & x[1] != 0).into()
        }),
        _ if name.starts_with("fdot2") => dot_product(site),
        _ if name.contains("fp8") || name.contains("bf8") => eight_bit(name, site),
        _ => {
            let compute = exact(name)?;
            // These instructions may flush in every mode, and LLVM also rewrites the calls into ones that need not.
            let freedom = if matches!(name, "fma.legacy" | "fmad.ftz") { freedom.flushing() } else { freedom };
            of_leaves(site, freedom, move |x, index, ty| lane_of(ty, compute(format, x, index)))
        }
    }
}

/// What hardware only approximates.
fn estimate(name: &str) -> Option<fn(FloatFormat, u64) -> u64> {
    Some(match name {
        "rcp" => |format, x| format.div(format.one(), x),
        "rcp.legacy" => |format, x| zero_infinity(format, format.div(format.one(), x)),
        "sqrt" => FloatFormat::sqrt,
        "rsq" => reciprocal_square_root,
        "rsq.legacy" => |format, x| zero_infinity(format, reciprocal_square_root(format, x)),
        "rsq.clamp" => |format, x| clamp_infinity(format, reciprocal_square_root(format, x)),
        "exp2" => |format, x| format.math(Exp2, x),
        "log" => |format, x| format.math(Log2, x),
        "log.clamp" => |format, x| clamp_infinity(format, format.math(Log2, x)),
        "sin" => |format, x| sine_of_turns(format, x, false),
        "cos" => |format, x| sine_of_turns(format, x, true),
        _ => return None,
    })
}

fn exact(name: &str) -> Option<Compute> {
    Some(match name {
        "fract" => |format, x, _| fract(format, x[0]),
        "frexp.mant" => |format, x, _| format.frexp(x[0]).0,
        "frexp.exp" => |format, x, _| format.frexp(x[0]).1 as u64,
        "ldexp" => |format, x, _| format.ldexp(x[0], x[1] as i32),
        "trig.preop" => |_, x, _| trig_preop(x[0], x[1] as u32),
        "fmul.legacy" => |_, x, _| legacy_fma([x[0], x[1], Single.zero(true)]),
        "fma.legacy" => |_, x, _| legacy_fma(three(x)),
        "fmad.ftz" => |format, x, _| {
            let [a, b, c] = three(x).map(|x| format.flush(x));
            format.flush(format.add(format.flush(format.mul(a, b)), c))
        },
        // The operands are the numerator, the denominator, and whether it is the numerator that is wanted.
        "div.scale" => |format, x, index| {
            let (scaled, scale_back) = div_scale(format, [x[usize::from(x[2] == 0)], x[1], x[0]]);
            if index == 0 { scaled } else { scale_back.into() }
        },
        "div.fmas" => |format, x, _| div_fmas(&mut FloatEnv::default(), format, three(x), x[3] != 0),
        "div.fixup" => |format, x, _| div_fixup(&mut FloatEnv::default(), format, three(x)),
        "cubeid" => |_, x, _| cube(three(x))[0],
        "cubema" => |_, x, _| cube(three(x))[1],
        "cubesc" => |_, x, _| cube(three(x))[2],
        "cubetc" => |_, x, _| cube(three(x))[3],
        "cvt.pkrtz" => |_, x, index| pack_toward_zero(x[index], 0),
        "cvt.pknorm.i16" => |format, x, index| normalise(format, x[index], true),
        "cvt.pknorm.u16" => |format, x, index| normalise(format, x[index], false),
        "cvt.pk.u8" => |_, x, _| insert_as_byte(x[2] as u32, x[1] as u32, x[0]).into(),
        "cvt.off.f32.i4" => |_, x, _| Single.from_f64(sign_extend(x[0], 4) as f64 / 16.0),
        _ => return None,
    })
}

fn three(x: Leaves) -> [u64; 3] {
    [x[0], x[1], x[2]]
}

fn legacy_fma([a, b, c]: [u64; 3]) -> u64 {
    let [a, b] = legacy_factors(a, b);
    Single.fma(a, b, c)
}

/// What a signalling NaN does depends on the wave's mode, and either zero may stand for the other.
fn middle(format: FloatFormat, operands: [u64; 3]) -> Lane {
    if operands.iter().any(|&x| format.is_signalling(x)) {
        return Lane::open(format.bits());
    }
    let value = median(format, operands, |a, b| format.minimum_number(a, b));
    let equals = operands.into_iter().filter(|&x| format.is_zero(x | value));
    join(equals.chain([value]).map(|x| Lane::float(format, x)))
}

fn eight_bit(name: &str, site: &Site) -> Option<Operation> {
    if let Some((first, second)) = name.strip_prefix("dot4.f32.").and_then(|formats| formats.split_once('.')) {
        let [first, second] = [first, second].map(|format| Fp8::new(format == "bf8", false));
        return of_leaves(site, Freedom::of_arithmetic(site), move |x, _, ty| {
            lane_of(ty, first.dot(second, [x[0] as u32, x[1] as u32], x[2]))
        });
    }
    let fp8 = Fp8::new(name.contains("bf8"), is_on(site, &["gfx94"]));
    let compute: fn(Fp8, Leaves, usize) -> u64 = match name {
        "cvt.f32.fp8" | "cvt.f32.bf8" => |fp8, x, _| fp8.to_single((x[0] >> (x[1] % 4 * 8)) as u8),
        "cvt.pk.f32.fp8" | "cvt.pk.f32.bf8" => {
            |fp8, x, index| fp8.to_single((x[0] >> (x[1] % 2 * 16 + 8 * index as u64)) as u8)
        }
        "cvt.pk.fp8" | "cvt.pk.bf8" => |fp8, x, _| {
            let (pair, offset) = (u16::from_le_bytes([fp8.round(x[0]), fp8.round(x[1])]), x[3] % 2 * 16);
            x[2] & !(0xffff << offset) | u64::from(pair) << offset
        },
        _ => return None,
    };
    of_leaves(site, Freedom::of_arithmetic(site), move |x, index, ty| lane_of(ty, compute(fp8, x, index)))
}

/// `fdot2` and its kin, summed in the order that the executor uses; hardware promises none.
fn dot_product(site: &Site) -> Option<Operation> {
    // Before IR had a bfloat that the back end took, bfloats were passed as integers.
    let format_of = |scalar: Scalar| match scalar {
        Scalar::Float(format) => format,
        _ => BFloat,
    };
    let (element, result) = (format_of(site.scalar(0)), format_of(site.result_scalar()));
    if !matches!(element, Half | BFloat) {
        return None;
    }
    of_leaves(site, Freedom::of_arithmetic(site), move |x, _, ty| {
        let sum = dot_pairs(element, [x[0], x[1]], [x[2], x[3]], result.convert(Single, x[4]));
        let clamped = Single.minimum(Single.maximum_number(sum, 0), Single.one());
        match Single.convert(result, if x[5] == 0 { sum } else { clamped }) {
            nan if result.is_nan(nan) && ty != Scalar::Float(result) => Lane::any(ty.bits()),
            value => lane_of(ty, value),
        }
    })
}

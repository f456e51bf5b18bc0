//! Software floating point and the C maths library.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use lanestep_bits::FloatFormat::{self, BFloat, Double, Half, Single};
use lanestep_bits::{Bits, MathFunction, Rounding};

use super::{Library, UNDER_HARD_FLOAT};
use crate::{DataType, Kind};

type Binary = fn(FloatFormat, u64, u64) -> u64;

/// Each format with its letter in shapes and in the run-time ABI's names, and its name in compiler-rt's.
const FORMATS: [(FloatFormat, char, &str); 3] = [(Single, 'f', "sf"), (Double, 'd', "df"), (Half, 'h', "hf")];

const ROUNDINGS: [(&str, Rounding); 7] = [
    ("floor", Rounding::TowardNegative),
    ("ceil", Rounding::TowardPositive),
    ("trunc", Rounding::TowardZero),
    ("round", Rounding::NearestAway),
    ("roundeven", Rounding::NearestEven),
    ("rint", Rounding::NearestEven),
    ("nearbyint", Rounding::NearestEven),
];

/// These return a number to compare with zero, and for a NaN one that makes their own relation false.
pub(super) const THREE_WAY_COMPARES: [(&str, Ordering); 6] =
    [("eq", Greater), ("ne", Greater), ("lt", Greater), ("le", Greater), ("ge", Less), ("gt", Less)];

pub(super) fn define(library: &mut Library) {
    for (format, letter, mode) in FORMATS {
        integer_conversions(library, format, letter, mode);
    }
    for (format, letter, mode) in &FORMATS[..2] {
        arithmetic(library, *format, *letter, mode);
        maths(library, *format, *letter);
    }
    let half = if library.flavour.has_aeabi { "s" } else { "h" };
    for (names, shape, from, to) in [
        ("__aeabi_f2d __extendsfdf2 __extendsfdf2vfp", "f:d", Single, Double),
        ("__aeabi_d2f __truncdfsf2 __truncdfsf2vfp", "d:f", Double, Single),
        ("__aeabi_h2f __gnu_h2f_ieee __extendhfsf2", "h:f", Half, Single),
        ("__extendhfdf2", "h:d", Half, Double),
        ("__aeabi_f2h __gnu_f2h_ieee __truncsfhf2", "f:h", Single, Half),
        ("__aeabi_d2h __truncdfhf2", "d:h", Double, Half),
        ("__truncsfbf2", "f:r", Single, BFloat),
        ("__truncdfbf2", "d:r", Double, BFloat),
    ] {
        library.simple(names, &shape.replace('h', half), move |call| from.convert(to, call.raw(0)));
    }
}

fn integer_conversions(library: &mut Library, format: FloatFormat, f: char, mode: &str) {
    for (bits, i, size) in [(32, 'i', "si"), (64, 'l', "di"), (128, 't', "ti")] {
        for (signed, u, uns, un) in [(true, "", "", ""), (false, "u", "uns", "un")] {
            let names = format!("__aeabi_{f}2{u}{i}z __fix{uns}{mode}{size}");
            library.define(&names, &format!("{f}:{i}"), move |call| {
                Some(vec![format.to_int_saturating(call.raw(0), bits, signed)])
            });
            let names = format!("__aeabi_{u}{i}2{f} __float{un}{size}{mode}");
            library.simple(&names, &format!("{i}:{f}"), move |call| format.from_int(&call.arguments[0], signed));
        }
    }
}

fn arithmetic(library: &mut Library, format: FloatFormat, f: char, mode: &str) {
    let operations: [(&str, Binary); 5] = [
        ("add", FloatFormat::add),
        ("sub", FloatFormat::sub),
        ("rsub", |format, a, b| format.sub(b, a)),
        ("mul", FloatFormat::mul),
        ("div", FloatFormat::div),
    ];
    for (name, operation) in operations {
        library.simple(
            &format!("__aeabi_{f}{name} __{name}{mode}3 __{name}{mode}3vfp"),
            &format!("{f}{f}:{f}"),
            move |call| {
                let (a, b) = (call.raw(0), call.raw(1));
                format.propagate_nan(&[a, b]).unwrap_or_else(|| operation(format, a, b))
            },
        );
    }
    library.simple(&format!("__aeabi_{f}neg __neg{mode}2"), &format!("{f}:{f}"), move |call| format.neg(call.raw(0)));
    library.simple(&format!("__powi{mode}2"), &format!("{f}i:{f}"), move |call| {
        format.powi(call.raw(0), call.word(1) as i32)
    });

    let compare = format!("{f}{f}:i");
    let relations: [(&str, &[_]); 6] = [
        ("eq", &[Some(Equal)]),
        ("lt", &[Some(Less)]),
        ("le", &[Some(Less), Some(Equal)]),
        ("ge", &[Some(Greater), Some(Equal)]),
        ("gt", &[Some(Greater)]),
        ("un", &[None]),
    ];
    for (name, holds) in relations {
        let other_name =
            if name == "un" { format!("__unord{mode}2 __unord{mode}2vfp") } else { format!("__{name}{mode}2vfp") };
        library.simple(&format!("__aeabi_{f}cmp{name} {other_name}"), &compare, move |call| {
            holds.contains(&format.compare(call.raw(0), call.raw(1))).into()
        });
    }
    library.simple(&format!("__ne{mode}2vfp"), &compare, move |call| {
        (format.compare(call.raw(0), call.raw(1)) != Some(Equal)).into()
    });
    for (name, unordered) in THREE_WAY_COMPARES {
        library.simple(&format!("__{name}{mode}2"), &compare, move |call| {
            format.compare(call.raw(0), call.raw(1)).unwrap_or(unordered) as u64
        });
    }
}

fn maths(library: &mut Library, format: FloatFormat, f: char) {
    let (is_long, long_bits) = (!library.flavour.has_quad_long_double, library.pointer_bits());
    let c = |name: &str| match format {
        Single => format!("{name}f"),
        _ if is_long => format!("{name} {name}l"),
        _ => name.to_owned(),
    };
    let (unary, binary) = (format!("{f}:{f}"), format!("{f}{f}:{f}"));
    let ty = DataType::new(Kind::Float, format.bits());
    for name in "sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10".split(' ') {
        if let Some(function) = MathFunction::from_name(name) {
            library.simple(&c(name), &unary, move |call| format.math(function, call.raw(0)));
        }
    }
    for (name, rounding) in ROUNDINGS {
        library.simple(&c(name), &unary, move |call| format.round_to_integral(call.raw(0), rounding));
        for (prefix, i, bits) in
            [("l", 'p', long_bits), ("ll", 'l', 64)].into_iter().filter(|_| matches!(name, "round" | "rint"))
        {
            library.define(&c(&format!("{prefix}{name}")), &format!("{f}:{i}"), move |call| {
                Some(vec![format.to_int_saturating(format.round_to_integral(call.raw(0), rounding), bits, true)])
            });
        }
    }
    let binaries: [(&str, Binary); 10] = [
        ("pow", FloatFormat::pow),
        ("atan2", FloatFormat::atan2),
        ("fmod", FloatFormat::rem),
        ("copysign", FloatFormat::copysign),
        ("fmin", FloatFormat::minimum_number),
        ("fmax", FloatFormat::maximum_number),
        ("fminimum", FloatFormat::minimum),
        ("fmaximum", FloatFormat::maximum),
        ("fminimum_num", FloatFormat::minimum_number),
        ("fmaximum_num", FloatFormat::maximum_number),
    ];
    for (name, operation) in binaries {
        library.simple(&c(name), &binary, move |call| operation(format, call.raw(0), call.raw(1)));
    }
    library.simple(&c("sqrt"), &unary, move |call| format.sqrt(call.raw(0)));
    library.simple(&c("fabs"), &unary, move |call| format.abs(call.raw(0)));
    library.simple(&c("fma"), &format!("{f}{binary}"), move |call| format.fma(call.raw(0), call.raw(1), call.raw(2)));
    library.simple(&c("ldexp"), &format!("{f}i:{f}"), move |call| format.ldexp(call.raw(0), call.word(1) as i32));
    library.simple(&c("frexp"), &format!("{f}p:{f}"), move |call| {
        let (fraction, exponent) = format.frexp(call.raw(0));
        call.bus.write_as(call.raw(1), DataType::WORD, exponent as u64);
        fraction
    });
    library.simple(&c("modf"), &format!("{f}p:{f}"), move |call| {
        let (x, whole) = (call.raw(0), format.round_to_integral(call.raw(0), Rounding::TowardZero));
        call.bus.write_as(call.raw(1), ty, whole);
        format.copysign(if format.is_infinite(x) { 0 } else { format.sub(x, whole) }, x)
    });
    // Apple's form returns a structure, which its older convention does through memory.
    let name = if format == Single { "__sincosf_stret" } else { "__sincos_stret" };
    let both = move |x| [MathFunction::Sin, MathFunction::Cos].map(|function| format.math(function, x));
    library.define(name, &format!("p{f}:"), move |call| {
        let places = [call.raw(0), call.raw(0).wrapping_add(u64::from(format.bits() / 8))];
        places.into_iter().zip(both(call.raw(1))).for_each(|(place, value)| call.bus.write_as(place, ty, value));
        Some(Vec::<Bits>::new())
    });
    library.define(&format!("{name}{UNDER_HARD_FLOAT}"), &format!("{f}:{f}{f}"), move |call| {
        Some(both(call.raw(0)).map(|value| Bits::from_u64(format.bits(), value)).into())
    });
    library.define(&c("sincos"), &format!("{f}pp:"), move |call| {
        call.bus.write_as(call.raw(1), ty, format.math(MathFunction::Sin, call.raw(0)));
        call.bus.write_as(call.raw(2), ty, format.math(MathFunction::Cos, call.raw(0)));
        Some(Vec::<Bits>::new())
    });
}

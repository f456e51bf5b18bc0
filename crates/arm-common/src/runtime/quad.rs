//! The routines for `fp128`.

use std::cmp::Ordering::{self, Greater, Less};
use std::ops::{Add, Div, Mul, Sub};

use lanestep_bits::FloatFormat::{BFloat, Double, Half, Single};
use lanestep_bits::Quad;

use super::float::THREE_WAY_COMPARES;
use super::{Call, Library};

type Binary = fn(Quad, Quad) -> Quad;

impl Call<'_> {
    fn quad(&self, index: usize) -> Quad {
        Quad::of(&self.arguments[index])
    }
}

pub(super) fn define(library: &mut Library) {
    let operations: [(&str, Binary); 4] =
        [("add", Quad::add), ("sub", Quad::sub), ("mul", Quad::mul), ("div", Quad::div)];
    for (name, operation) in operations {
        library.define(&format!("__{name}tf3"), "qq:q", move |call| {
            Some(vec![operation(call.quad(0), call.quad(1)).bits()])
        });
    }
    if library.flavour.has_quad_long_double {
        define_long_double(library);
    }
    for (name, unordered) in THREE_WAY_COMPARES {
        library.simple(&format!("__{name}tf2"), "qq:i", move |call| {
            call.quad(0).compare(call.quad(1)).unwrap_or(unordered) as u64
        });
    }
    library.simple("__unordtf2", "qq:i", |call| call.quad(0).compare(call.quad(1)).is_none().into());
    for (format, f, mode) in [(Half, 'h', "hf"), (BFloat, 'r', "bf"), (Single, 'f', "sf"), (Double, 'd', "df")] {
        library.define(&format!("__extend{mode}tf2"), &format!("{f}:q"), move |call| {
            Some(vec![Quad::from_float(format, call.raw(0)).bits()])
        });
        library.simple(&format!("__trunctf{mode}2"), &format!("q:{f}"), move |call| call.quad(0).to_float(format));
    }
    for (bits, i, size) in [(32, 'i', "si"), (64, 'l', "di"), (128, 't', "ti")] {
        for (signed, uns, un) in [(true, "", ""), (false, "uns", "un")] {
            library.define(&format!("__fix{uns}tf{size}"), &format!("q:{i}"), move |call| {
                Some(vec![call.quad(0).to_int_saturating(bits, signed)])
            });
            library.define(&format!("__float{un}{size}tf"), &format!("{i}:q"), move |call| {
                Some(vec![Quad::from_int(&call.arguments[0], signed).bits()])
            });
        }
    }
}

/// The C library's functions that only pick or change a sign.
fn define_long_double(library: &mut Library) {
    library.define("fabsl", "q:q", |call| Some(vec![call.quad(0).abs().bits()]));
    library.define("copysignl", "qq:q", |call| Some(vec![call.quad(0).copysign(call.quad(1)).bits()]));
    for (name, wanted) in [("fminl", Less), ("fmaxl", Greater)] {
        library.define(name, "qq:q", move |call| Some(vec![extremum(call.quad(0), call.quad(1), wanted).bits()]));
    }
}

/// A NaN loses to a number.
fn extremum(a: Quad, b: Quad, wanted: Ordering) -> Quad {
    if a.is_nan() || !b.is_nan() && b.ordinal().cmp(&a.ordinal()) == wanted { b } else { a }
}

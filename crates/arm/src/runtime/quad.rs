//! The routines for `fp128`, which travels as an integer of 128 bits.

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
        library.define(&format!("__{name}tf3"), "tt:t", move |call| {
            Some(vec![operation(call.quad(0), call.quad(1)).bits()])
        });
    }
    for (name, unordered) in THREE_WAY_COMPARES {
        library.simple(&format!("__{name}tf2"), "tt:i", move |call| {
            call.quad(0).compare(call.quad(1)).unwrap_or(unordered) as u64
        });
    }
    library.simple("__unordtf2", "tt:i", |call| call.quad(0).compare(call.quad(1)).is_none().into());
    for (format, f, mode) in [(Half, 'h', "hf"), (BFloat, 'r', "bf"), (Single, 'f', "sf"), (Double, 'd', "df")] {
        library.define(&format!("__extend{mode}tf2"), &format!("{f}:t"), move |call| {
            Some(vec![Quad::from_float(format, call.raw(0)).bits()])
        });
        library.simple(&format!("__trunctf{mode}2"), &format!("t:{f}"), move |call| call.quad(0).to_float(format));
    }
    for (bits, i, size) in [(32, 'i', "si"), (64, 'l', "di"), (128, 't', "ti")] {
        for (signed, uns, un) in [(true, "", ""), (false, "uns", "un")] {
            library.define(&format!("__fix{uns}tf{size}"), &format!("t:{i}"), move |call| {
                Some(vec![call.quad(0).to_int_saturating(bits, signed)])
            });
            library.define(&format!("__float{un}{size}tf"), &format!("{i}:t"), move |call| {
                Some(vec![Quad::from_int(&call.arguments[0], signed).bits()])
            });
        }
    }
}

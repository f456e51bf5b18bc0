//! The C maths library, computed in double precision by portable code, so that it is the same on every host.

use super::FloatFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MathFunction {
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Exp,
    Exp2,
    Exp10,
    Log,
    Log2,
    Log10,
}

impl MathFunction {
    /// By its name in C, without a suffix for the type, which is also its name after `llvm.`.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "sin" => Self::Sin,
            "cos" => Self::Cos,
            "tan" => Self::Tan,
            "asin" => Self::Asin,
            "acos" => Self::Acos,
            "atan" => Self::Atan,
            "sinh" => Self::Sinh,
            "cosh" => Self::Cosh,
            "tanh" => Self::Tanh,
            "exp" => Self::Exp,
            "exp2" => Self::Exp2,
            "exp10" => Self::Exp10,
            "log" => Self::Log,
            "log2" => Self::Log2,
            "log10" => Self::Log10,
            _ => return None,
        })
    }

    pub fn of(self, x: f64) -> f64 {
        match self {
            Self::Sin => libm::sin(x),
            Self::Cos => libm::cos(x),
            Self::Tan => libm::tan(x),
            Self::Asin => libm::asin(x),
            Self::Acos => libm::acos(x),
            Self::Atan => libm::atan(x),
            Self::Sinh => libm::sinh(x),
            Self::Cosh => libm::cosh(x),
            Self::Tanh => libm::tanh(x),
            Self::Exp => libm::exp(x),
            Self::Exp2 => libm::exp2(x),
            Self::Exp10 => libm::exp10(x),
            Self::Log => libm::log(x),
            Self::Log2 => libm::log2(x),
            Self::Log10 => libm::log10(x),
        }
    }
}

impl FloatFormat {
    pub fn math(self, function: MathFunction, x: u64) -> u64 {
        self.from_f64(function.of(self.to_f64(x)))
    }

    pub fn pow(self, base: u64, exponent: u64) -> u64 {
        self.from_f64(libm::pow(self.to_f64(base), self.to_f64(exponent)))
    }

    /// By repeated squaring in this format, as the runtime library's `__powisf2` does.
    pub fn powi(self, base: u64, exponent: i32) -> u64 {
        let (mut result, mut square, mut rest) = (self.one(), base, exponent.unsigned_abs());
        while rest != 0 {
            if rest & 1 == 1 {
                result = self.mul(result, square);
            }
            square = self.mul(square, square);
            rest >>= 1;
        }
        if exponent < 0 { self.div(self.one(), result) } else { result }
    }

    pub fn atan2(self, y: u64, x: u64) -> u64 {
        self.from_f64(libm::atan2(self.to_f64(y), self.to_f64(x)))
    }
}

//! The stand-ins for a pixel's attributes, and for the steps that interpolate them.

use super::stand_in::Key;

/// Each takes its operands in its intrinsic's order. Stored start states depend on the numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// Which of P10, P20 and P0; channel; attribute; M0.
    Vertex,
    /// i; channel; attribute; M0.
    First,
    /// The first step's result; j; channel; attribute; M0.
    Second,
    /// The same two for an attribute of halves, with which half before M0.
    FirstOfHalf,
    SecondOfHalf,
    /// From gfx11 on, the attribute is loaded apart: channel; attribute; M0.
    Parameter,
    /// The parameter; i; the parameter for P0.
    FirstInRegisters,
    /// The parameter; j; the first step's result.
    SecondInRegisters,
    /// The same, with one half of each parameter.
    FirstOfHalfInRegisters,
    SecondOfHalfInRegisters,
    /// Those two again, rounding towards zero.
    FirstOfHalfTruncated,
    SecondOfHalfTruncated,
}

impl Interpolation {
    pub fn result_bits(self) -> u32 {
        match self {
            Self::SecondOfHalf | Self::SecondOfHalfInRegisters | Self::SecondOfHalfTruncated => 16,
            _ => 32,
        }
    }

    /// Whether an operand is one half of a parameter.
    pub fn takes_half(self, operand: usize) -> bool {
        match self {
            Self::FirstOfHalfInRegisters | Self::FirstOfHalfTruncated => operand != 1,
            Self::SecondOfHalfInRegisters | Self::SecondOfHalfTruncated => operand == 0,
            _ => false,
        }
    }

    pub fn value(self, seed: u32, operands: &[u64]) -> u64 {
        Key::new(seed, "interpolation").with(self as u64).with_all(operands.iter().copied()).value(self.result_bits())
    }
}

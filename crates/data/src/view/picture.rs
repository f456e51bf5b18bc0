//! The picture of one step.

use serde::{Deserialize, Serialize};

use super::{Expansion, LaneFormat, MatrixPicture};

/// Which lanes flowed where in the last step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Picture {
    /// Where the instruction is.
    pub asm_line: u32,
    /// The instruction as written.
    pub instruction: String,
    /// How it came about, if it is not in the text as it stands.
    pub expansion: Option<Expansion>,
    /// One sentence on what it does.
    pub explanation: String,
    /// Hardware only approximates it.
    pub approximate: bool,
    /// The sources, then the destinations.
    pub rows: Vec<PictureRow>,
    /// From each source lane to each destination lane that it fed.
    pub arrows: Vec<Arrow>,
    /// One for each lane written.
    pub sums: Vec<Sum>,
    /// For a matrix instruction, which has rows but neither arrows nor sums.
    pub matrices: Option<Box<MatrixPicture>>,
}

/// One operand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PictureRow {
    /// As the asm spells it.
    pub name: String,
    /// Whether it was written rather than read.
    pub is_destination: bool,
    /// How the instruction treats it.
    pub format: LaneFormat,
    /// The lanes that took part, in order.
    pub lanes: Vec<PictureLane>,
}

/// One lane of an operand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PictureLane {
    /// The element of the vector, or the lane of the wave.
    pub index: u32,
    /// The raw bits.
    pub value: u64,
    /// A predicate switched it off, so it kept its value.
    pub masked: bool,
    /// It is an operand that nothing had written.
    pub junk: bool,
}

/// A flow between two lanes, each given as an index into the rows and an index into that row's `lanes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Arrow {
    /// The source.
    pub from: (u32, u32),
    /// The destination.
    pub to: (u32, u32),
}

/// How one lane was computed, with its real values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sum {
    /// The destination, as in [`Arrow::to`].
    pub to: (u32, u32),
    /// Such as `d16[2] = 3 + (-128 >> 7) = 2`.
    pub text: String,
}

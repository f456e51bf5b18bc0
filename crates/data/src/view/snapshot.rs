//! One moment of a run.

use serde::{Deserialize, Serialize};

use super::{Expansion, LaneFormat, LaneView, Picture};
use crate::{Cause, Message};

/// Whether the run can go on from this step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// It can.
    #[default]
    Paused,
    /// The function has returned.
    Finished,
    /// The next instruction faults or is not modelled, or the step limit is reached.
    Stopped(Message),
}

/// Everything to draw after some number of steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Snapshot {
    /// The steps taken.
    pub step: u64,
    /// The last step known: the end of the timeline.
    pub furthest: u64,
    /// Whether the run ends at `furthest`.
    pub end_known: bool,
    /// Whether the run can go on.
    pub status: Status,
    /// The asm line that the shown wave runs next.
    pub next_asm_line: Option<u32>,
    /// What that line comes to this time, if it is not the instruction as it stands.
    pub next_expansion: Option<Expansion>,
    /// The waves; one on ARM.
    pub waves: Vec<WaveView>,
    /// The wave shown.
    pub wave: u32,
    /// Lanes in a wave; 1 on ARM.
    pub wave_size: u32,
    /// The lane of the wave that the stack, the IR values and the results follow.
    pub lane: u32,
    /// One bit for each lane of the wave that is switched on.
    pub active_lanes: u64,
    /// The registers that the function uses.
    pub registers: Vec<RegisterView>,
    /// The last step of the wave shown.
    pub picture: Option<Picture>,
    /// The memory that either side touches, apart from the stack.
    pub memory: Vec<Region>,
    /// The followed lane's stack.
    pub stack: StackView,
    /// The IR's run on the same input.
    pub ir: IrView,
    /// What each side produces in the end, side by side.
    pub results: Vec<ResultRow>,
    /// Whether the two agree on this input; `None` until the asm's end is known, and where they cannot be compared.
    pub agrees: Option<bool>,
    /// The warnings of the steps taken, each with the number of its step.
    pub warnings: Vec<(u64, Message)>,
}

/// A wave.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WaveView {
    /// The index of its workgroup.
    pub group: u32,
    /// The asm line that it runs next; `None` once it has ended.
    pub next_asm_line: Option<u32>,
}

/// What a register's lanes are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RegisterShape {
    /// One value.
    #[default]
    Scalar,
    /// The elements of a vector, lowest first.
    Packed,
    /// One value for each lane of the wave.
    PerLane,
    /// One bit a lane, to draw as a strip.
    Mask,
    /// One value for each of these names.
    Flags(Vec<String>),
}

/// A register.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RegisterView {
    /// As the asm spells it.
    pub name: String,
    /// A heading to show it under.
    pub group: String,
    /// What its lanes are.
    pub shape: RegisterShape,
    /// The type that last wrote it or, before any write, the type that first reads it.
    pub format: LaneFormat,
    /// The values.
    pub lanes: Vec<LaneView>,
    /// The narrower registers that it overlaps, a row for each size, lowest first: `[d0, d1]`, `[s0, s1, s2, s3]`.
    pub aliases: Vec<Vec<String>>,
    /// The other names that the asm has for its low bits, widest first: `w0` for `x0`, or `d0` and `s0` for `v0`.
    #[serde(default)]
    pub low_parts: Vec<LowPart>,
    /// Whether the asm uses only those, so that the rest of the register is of no interest.
    #[serde(default)]
    pub is_used_in_part: bool,
    /// The IR values that it holds, such as `%sum`, or `d16 = %tmp3` for a part of it.
    pub labels: Vec<String>,
    /// The counter that must be waited for before it is read.
    pub pending: Option<String>,
}

/// The low bits of a register, under their own name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LowPart {
    /// As the asm spells it.
    pub name: String,
    /// Its width, and the type that it was last written or is first read in.
    pub format: LaneFormat,
    /// Its bits, as one value.
    pub lane: LaneView,
}

/// A named stretch of memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Region {
    /// The argument or global that leads here, such as `%out` or `@table + 64`; else its address.
    pub name: String,
    /// The address of the first element, for [`crate::Edit::Memory`] and [`crate::Command::MemoryOrigin`].
    pub address: String,
    /// The type of its elements.
    pub format: LaneFormat,
    /// The index of the first element shown, which [`crate::Command::MemoryPage`] chooses.
    pub first: u32,
    /// The elements now, a page of them at most.
    pub elements: Vec<LaneView>,
    /// What the same elements held at the start of the run.
    pub at_start: Vec<u64>,
    /// How many more elements follow.
    pub omitted: u32,
}

impl Region {
    /// The most elements that are shown at once.
    pub const PAGE: u32 = 512;
}

/// One thread's stack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct StackView {
    /// The stack pointer's name.
    pub register: String,
    /// Its value, which on AMDGPU may count bytes for the whole wave.
    pub value: u64,
    /// What the value is divided by to give a lane's offset: the wave size, or 1.
    pub scale: u32,
    /// Where it leads for the followed lane.
    pub pointer: u64,
    /// Whether frames grow towards lower addresses.
    pub grows_down: bool,
    /// The active calls, outermost first.
    pub frames: Vec<Frame>,
}

/// The stack of one call.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Frame {
    /// The function's name.
    pub function: String,
    /// Where the stack pointer led on entry.
    pub base: u64,
    /// The bytes that it has taken so far.
    pub size: u64,
    /// Its contents, lowest address first.
    pub contents: Vec<Region>,
}

/// The IR's run, for the followed lane.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct IrView {
    /// The IR instructions stepped over so far.
    pub step: u32,
    /// How many were recorded.
    pub steps: u32,
    /// The line of the last one stepped over.
    pub line: Option<u32>,
    /// The line of the next.
    pub next_line: Option<u32>,
    /// Every value that the run computes, in line order.
    pub values: Vec<IrValue>,
    /// Why the IR did not finish on this input, such as undefined behaviour.
    pub stopped: Option<Message>,
    /// The same, where it is one that a program may want to tell from the rest.
    #[serde(default)]
    pub cause: Option<Cause>,
}

/// An IR value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct IrValue {
    /// With its `%`.
    pub name: String,
    /// Where it is defined.
    pub line: u32,
    /// The type as IR spells it.
    pub ty: String,
    /// Its latest value or, if the IR has not been stepped that far, its first.
    pub text: String,
    /// Whether the IR has been stepped that far.
    pub reached: bool,
}

/// A result, a stretch of memory or a call, as each side leaves it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ResultRow {
    /// Such as `result`, `%out` or `call to @f`.
    pub name: String,
    /// Each lane by the IR; empty if the IR did not finish.
    pub ir: Vec<String>,
    /// Each lane by the asm; empty if the asm has not finished.
    pub asm: Vec<String>,
    /// The lanes in which the asm's value is not one that the IR allows.
    pub differing: Vec<u32>,
}

//! What a debugger can be told to do.

use serde::{Deserialize, Serialize};

/// A move through a run, or a change of what is followed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Command {
    /// Runs one instruction of the shown wave.
    Step,
    /// Like `Step`, but runs a call to its return.
    StepOver,
    /// Takes back one instruction of the shown wave.
    Back,
    /// Runs to the next breakpoint or the end. The first run from the start stops at one on the first instruction.
    Run,
    /// Runs backwards to the previous breakpoint or the start.
    RunBack,
    /// Runs until this asm line is next, or to a breakpoint.
    RunToLine(u32),
    /// Goes to the moment after this many steps; 0 resets.
    Seek(#[cfg_attr(test, ts(type = "number | bigint"))] u64),
    /// Sets the asm lines that have breakpoints.
    Breakpoints(Vec<u32>),
    /// Shows this wave.
    Wave(u32),
    /// Follows this lane of the wave.
    Lane(u32),
    /// Goes to the moment after this many IR instructions, and takes the asm along where its lines are known.
    IrSeek(u32),
    /// Goes to just after the step that last wrote a lane of a register, or to the start if none did.
    RegisterOrigin {
        /// A [`crate::view::RegisterView::name`].
        name: String,
        /// An index into its `lanes`.
        lane: u32,
    },
    /// Goes to just after the step that last wrote some bytes of memory, or to the start if none did.
    MemoryOrigin {
        /// A [`crate::view::Region::address`].
        address: String,
        /// The first byte, counted from there.
        offset: u32,
        /// How many bytes.
        length: u32,
    },
    /// Shows another page of a long region of memory.
    MemoryPage {
        /// A [`crate::view::Region::address`].
        address: String,
        /// The index of the first element to show.
        first: u32,
    },
}

/// Whether a command has been carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[must_use]
pub enum Progress {
    /// It has.
    Done,
    /// It has had its slice of time: call `Debugger::resume` to go on, or do not, to stop it.
    Unfinished,
}

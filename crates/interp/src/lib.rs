//! Interprets LLVM IR, to say what compiled code is allowed to do.
//!
//! A [`Program`] is prepared once and run many times. Where LangRef leaves a choice, the interpreter does not make
//! it: a [`Lane`] stands for every value that is allowed, and [`Lane::allows`] judges what the asm produced.
//!
//! Each operation has one definition, which a run wraps in those sets and [`Program::meaning`] reads as terms.

mod define;
mod events;
mod host;
mod intrinsics;
mod meaning;
mod ops;
mod outcome;
mod prepare;
mod run;
mod value;

pub use define::LaneValue;
pub use events::{
    AccessKind, BarrierEvent, CachePolicy, Event, EventKind, ExternalCall, Footprint, MarkedAccess, Marking, Sent,
    SharedAlloca, Unaddressed,
};
pub use host::{Executed, Host, Launch, Observer};
pub use meaning::{Access, Flow, Meaning, Outside, Query, Way};
pub use outcome::{Coverage, Ending, Finished, Stop, StopKind, Store, WaveLanes};
pub use prepare::{
    CallSite, GlobalImage, GlobalMap, Globals, LdsPlacement, LdsUses, Linkage, Program, global_images, lds_offsets,
};
pub use run::{Bytes, decode, encode};
pub use value::{Lane, Limits};

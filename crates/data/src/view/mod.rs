//! Plain data for drawing a document, a case and a run. Nothing here names an instruction set.
//!
//! Lines count from 1. `line` is a line of the document, and `asm_line` one of [`AsmView::text`].

mod case;
mod expansion;
mod lanes;
mod matrix;
mod picture;
mod snapshot;

pub use case::{ArgumentView, AsmLine, AsmView, CheckLine, DocumentKind, FunctionOutline, ModuleOutline, StartView};
pub use expansion::{Expansion, MacroCall};
pub use lanes::{LaneFormat, LaneKind, LaneView, Notation};
pub use matrix::{MatrixElement, MatrixPicture, MatrixView};
pub use picture::{Arrow, Picture, PictureLane, PictureRow, Sum};
pub use snapshot::{
    Frame, IrValue, IrView, LowPart, Region, RegisterShape, RegisterView, ResultRow, Snapshot, StackView, Status,
    WaveView,
};

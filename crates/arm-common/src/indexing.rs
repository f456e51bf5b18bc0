//! The three ways to use an address's offset.

/// When a load or store adds its offset, and whether the base register keeps the sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indexing {
    /// `[r0, #4]`
    Offset,
    /// `[r0, #4]!`, and also `r0!` and `[r0]!`, where the instruction implies the offset.
    Pre,
    /// `[r0], #4`
    Post,
}

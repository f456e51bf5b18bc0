//! The limits on what is read. Past one, the error names it.

/// Bytes of text in a module.
pub const TEXT_BYTES: usize = 64 << 20;
/// Words and punctuation marks in a module, outside its comments.
pub const TOKENS: usize = 16_000_000;
/// Levels of nesting in a type or a constant.
pub const NESTING: u32 = 64;
/// Bits in an integer type.
pub const INT_BITS: u32 = 1 << 14;
/// Lanes in a vector type.
pub const VECTOR_LANES: u32 = 1 << 14;
/// Fields in a type, counting those of the named types inside it each time they occur.
pub const TYPE_PARTS: u32 = 1 << 16;
/// Scalars in one argument or result.
pub const VALUE_SCALARS: u64 = 1 << 16;
/// Words that splats, shuffle masks, aliases and wide literals may expand to in a module, beyond one a byte of text.
pub const EXPANSION: usize = 1 << 20;

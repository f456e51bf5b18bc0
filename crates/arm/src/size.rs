//! The size of an instruction, for a listing that has neither addresses nor encodings.

use lanestep_machine::{Symbols, asm::Statement};

use crate::Features;
use crate::syntax::{Context, decode};

/// The bytes that an instruction takes in Thumb state, on any CPU that has it. `None` if the text is no instruction.
pub fn thumb_size(text: &str) -> Option<u32> {
    let (mnemonic, operands) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let statement = Statement {
        line: 0,
        mnemonic: mnemonic.to_ascii_lowercase(),
        operands: operands.trim().to_owned(),
        address: 0,
    };
    let (features, symbols) = (Features::THUMB_WITH_ALL, &Symbols::default());
    let decoded = decode(&statement, &Context { features, symbols, layout: None, address: 0, suggests: false });
    decoded.ok().map(|decoded| decoded.size)
}

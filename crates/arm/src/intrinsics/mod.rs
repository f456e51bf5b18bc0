//! The `llvm.arm.*` intrinsics that are instructions. `lanestep_target::intrinsic::Row` explains how a row is written.

mod mve;
mod neon;
mod predication;
mod registers;
mod run;
mod scalar;
mod structures;

pub use lanestep_arm_common::intrinsics::Bank;
use lanestep_machine::Symbols;
use lanestep_machine::asm::Statement;
use lanestep_target::intrinsic::{Call, Row, Selected};

use self::registers::Registers;
pub use self::registers::bank_of;
pub use self::run::Runner;
use crate::Features;
use crate::isa::Inst;
use crate::syntax::{Context, decode};

/// Each table, after what its names start with.
pub static TABLES: [(&str, &[Row]); 3] = [("arm.neon.", neon::ROWS), ("arm.mve.", mve::ROWS), ("arm.", scalar::ROWS)];

/// The instruction for a call, if a processor with these features has one.
pub fn select(call: &Call, features: Features) -> Option<Selected> {
    Some(Chosen::new(call, features)?.selected)
}

/// The first row that the decoder takes, with registers that suit it.
struct Chosen {
    selected: Selected,
    registers: Registers,
    text: String,
}

impl Chosen {
    fn new(call: &Call, features: Features) -> Option<Self> {
        let (name, rows) = TABLES.iter().find_map(|(start, rows)| Some((call.name.strip_prefix(start)?, rows)))?;
        // NEON and MVE share spellings, which do not always mean the same.
        let other_unit = if call.name.starts_with("arm.mve.") { Features::NEON } else { Features::MVE };
        let features = features.without(other_unit);
        let plain_name = name.replacen(".predicated", "", 1);
        rows.iter().find_map(|row| {
            let words = row.words_of(&plain_name)?;
            let selected =
                if plain_name == name { row.select(&words, call)? } else { predication::select(row, &words, call)? };
            let registers = Registers::for_operands(&selected.operands)?;
            let text = selected.text(|mention| registers.name(mention));
            let is_taken = text.lines().all(|line| decode_line(line, features).is_some());
            is_taken.then_some(Self { selected, registers, text })
        })
    }
}

fn decode_line(line: &str, features: Features) -> Option<Inst> {
    let (mnemonic, operands) = line.split_once(' ').unwrap_or((line, ""));
    let statement = Statement { line: 0, mnemonic: mnemonic.to_owned(), operands: operands.to_owned(), address: 0 };
    let context = Context { features, symbols: &Symbols::default(), layout: None, address: 0, suggests: false };
    decode(&statement, &context).ok().map(|decoded| decoded.inst)
}

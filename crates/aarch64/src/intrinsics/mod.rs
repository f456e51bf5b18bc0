//! The `llvm.aarch64.*` intrinsics that are instructions. `lanestep_target::intrinsic::Row` explains the notation.
//!
//! Here a blank is spelled by its type: `{0}` becomes `w0`, `s0` or `v0.4s`. After a letter it is only the register's
//! number, so that a row can name another view, as in `q{0}` or `v{0}.16b`.

mod crypto;
mod neon;
mod registers;
mod run;
mod scalar;
mod structures;

use lanestep_machine::Assembly;
use lanestep_machine::asm::{Layout, Listing, Statement};
use lanestep_target::Target;
use lanestep_target::intrinsic::{Call, Row, Selected};

pub use self::registers::is_in_vector;
pub use self::run::Runner;
use crate::Features;
use crate::isa::Inst;
use crate::syntax::{Context, decode};

const SCALAR: &str = "aarch64.";

/// Each table, after what its names start with.
pub static TABLES: [(&str, &[Row]); 3] =
    [("aarch64.neon.", neon::ROWS), ("aarch64.crypto.", crypto::ROWS), (SCALAR, scalar::ROWS)];

/// The instruction for a call, if a processor with these features has one. Its text has each register's letter and
/// arrangement, and lacks only the numbers. Every operand stands for a whole register, whichever part of it is named.
pub fn select(call: &Call, features: Features) -> Option<Selected> {
    Some(choose(call, features)?.0)
}

/// An intrinsic means the same whatever the target has, so it runs on a processor with everything.
fn widest_target() -> Option<Target> {
    Target::new(&[crate::ARCH], "aarch64", "", "+all").ok()
}

/// The first row that the decoder takes, and its instructions with each operand in the register of its own number.
fn choose(call: &Call, features: Features) -> Option<(Selected, Vec<Inst>)> {
    let (start, rows) = TABLES.iter().find(|(start, _)| call.name.starts_with(start))?;
    let nothing = Assembly::bare(widest_target()?, "");
    let layout = Layout::new(&nothing, Listing::parse(&nothing), |_, _| 0);
    let context = Context { features, layout: &layout, address: 0, routine: &|_| None, suggests: false };
    let decode_line = |line: &str| {
        let (mnemonic, operands) = line.split_once(' ').unwrap_or((line, ""));
        let statement = Statement { line: 0, mnemonic: mnemonic.to_owned(), operands: operands.to_owned(), address: 0 };
        decode(&statement, &context).ok().map(|decoded| decoded.inst)
    };
    rows.iter().find_map(|row| {
        let mut selected = row.select(&row.words_of(&call.name[start.len()..])?, call)?;
        if *start != SCALAR {
            registers::keep_integers_in_vectors(&mut selected);
        }
        registers::spell(&mut selected)?;
        let text = selected.text(|mention| mention.operand.to_string());
        Some((selected, text.lines().map(decode_line).collect::<Option<_>>()?))
    })
}

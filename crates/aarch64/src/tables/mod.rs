//! What is generated from the instruction tables: trials for an outside emulator, and the reference page.

mod reference;
mod sample;
mod state;
mod writer;

use lanestep_machine::{Assembly, Diagnostic};
use lanestep_target::Target;

pub use self::reference::reference;
pub use self::sample::{mnemonics, samples};
pub use self::state::{SCRATCH, SCRATCH_BYTES, State, Trial, scratch_bytes};
pub use lanestep_arm_common::trials::{Sample, Untried};

/// The two byte orders, in which forms are tried.
pub const TEST_TRIPLES: [&str; 2] = ["aarch64-linux-gnu", "aarch64_be-linux-gnu"];
/// Everything that the tables have.
pub const TEST_FEATURES: &str = "+v8.8a,+fullfp16,+fp16fml,+aes,+sha2,+sha3,+sm4,+cssc,+lse128";

fn assembly(triple: &str, text: &str) -> Result<Assembly, Diagnostic> {
    let target = Target::new(&[crate::ARCH], triple, "", TEST_FEATURES);
    Ok(Assembly::bare(target.map_err(|error| Diagnostic::invalid(0, error.to_string()))?, text))
}

fn decoded(triple: &str, text: &str) -> Result<crate::code::Code, Diagnostic> {
    let code = crate::code::Code::new(&assembly(triple, text)?, &|_| None)?;
    let problem = code.entries.iter().find_map(|entry| entry.as_ref().err()).map(|problem| (**problem).clone());
    problem.map_or(Ok(code), Err)
}

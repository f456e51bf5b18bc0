//! What is generated from the instruction tables: trials for an outside emulator, and the reference page.

mod reference;
mod sample;
mod state;

use lanestep_machine::{Assembly, Diagnostic};
use lanestep_target::Target;

pub use self::reference::reference;
pub use self::sample::samples;
pub use self::state::{SCRATCH, SCRATCH_BYTES, State, Trial, scratch_word};
pub use lanestep_arm_common::trials::{Sample, Untried};

/// A CPU on which forms are tried. Together, [`TEST_CPUS`] have every instruction in every state.
#[derive(Debug)]
pub struct TestCpu {
    /// Short, for reports and recordings.
    pub name: &'static str,
    pub triple: &'static str,
    pub features: &'static str,
    pub has_mve: bool,
}

const A_PROFILE: &str = "+neon,+fullfp16,+fp16fml,+bf16,+dotprod,+i8mm,+crc,+aes,+sha2";

pub const TEST_CPUS: [TestCpu; 3] = [
    TestCpu { name: "a32", triple: "armv8.6a-none-eabi", features: A_PROFILE, has_mve: false },
    TestCpu { name: "t32", triple: "thumbv8.6a-none-eabi", features: A_PROFILE, has_mve: false },
    TestCpu { name: "mve", triple: "thumbv8.1m.main-none-eabi", features: "+mve.fp,+fp64", has_mve: true },
];

impl TestCpu {
    fn assembly(&self, text: &str) -> Result<Assembly, Diagnostic> {
        let target = Target::new(&[crate::ARCH], self.triple, "", self.features);
        Ok(Assembly::bare(target.map_err(|error| Diagnostic::invalid(0, error.to_string()))?, text))
    }
}

//! The order that instructions give, by their own suffixes or by the name of the routine that they call.

use lanestep_arm_common::ordering::{Barrier, Carried, Orders};

use crate::code::Code;
use crate::set::discards_old_value;

impl Orders for Code {
    fn barrier(&self, instruction: usize) -> Barrier {
        let statement = &self.layout.statements[instruction];
        match statement.mnemonic.as_str() {
            "dmb" | "dsb" => Barrier::with_option(&statement.operands),
            _ => Barrier::FULL,
        }
    }

    fn carried(&self, instruction: usize) -> Carried {
        let (inst, statement) = (&self.insts[instruction], &self.layout.statements[instruction]);
        let mnemonic = statement.mnemonic.as_str();
        if mnemonic.starts_with('b') {
            return of_routine(&statement.operands);
        }
        let discards = discards_old_value(mnemonic, &statement.operands);
        Carried {
            acquires: inst.acquires && !discards,
            releases: inst.releases,
            // llc 15 loads 16 bytes in sequence with a bare `ldp`, and stores them with barriers to suit.
            is_weak: !(inst.acquires && !mnemonic.starts_with("ldap") || inst.e.is_present()),
            discards,
        }
    }
}

/// An outline atomic's name ends with its ordering. Any other routine takes one as an argument, which is trusted.
fn of_routine(name: &str) -> Carried {
    let (acquires, releases) =
        match name.trim_start_matches('_').strip_prefix("aarch64_").and_then(|it| it.split_once('_')) {
            Some((_, "relax")) => (false, false),
            Some((_, "acq")) => (true, false),
            Some((_, "rel")) => (false, true),
            _ => (true, true),
        };
    Carried { acquires, releases, ..Carried::default() }
}

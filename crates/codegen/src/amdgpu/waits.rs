//! Inserts waits: before a register that a load has yet to fill is touched, and before control leaves a block. Then
//! inserts the wait states that the hardware needs.

use lanestep_amdgpu::gpu::GFX1250;
use lanestep_machine::Assembly;

use super::Amdgpu;
use crate::code::{Instruction, Reg, Role};
use crate::graph::Origin;
use crate::listing::Listing;

/// Stands for "every memory operation so far has finished".
pub(super) const ALL_MEMORY: &str = ";;all-memory";
/// The same for LDS alone.
pub(super) const LDS_ONLY: &str = ";;lds";

// The counters, as bits.
const LOADS: u8 = 1;
const STORES: u8 = 2;
const LDS: u8 = 4;
const SCALAR: u8 = 8;
/// On gfx6 a store reads its data some time after it is issued.
const STORE_DATA: u8 = 16;
const EVERYTHING: u8 = 31;

/// The counters that an instruction raises.
fn counters(mnemonic: &str) -> u8 {
    let access = if mnemonic.contains("_store") || mnemonic == "global_wb" { STORES } else { LOADS };
    match mnemonic.split('_').next() {
        Some("ds") => LDS,
        Some("flat") => access | LDS,
        Some("global" | "buffer" | "scratch") => access,
        _ if mnemonic.starts_with("s_load") => SCALAR,
        _ => 0,
    }
}

impl Amdgpu<'_> {
    /// The instructions that wait for `wanted`, and all the counters that they empty.
    pub(super) fn wait_for(&self, wanted: u8) -> (String, u8) {
        let fields: &[(u8, &str)] = match self.generation {
            12.. => &[
                (LOADS, "s_wait_loadcnt 0x0\n"),
                (STORES, "s_wait_storecnt 0x0\n"),
                (LDS, "s_wait_dscnt 0x0\n"),
                (SCALAR, "s_wait_kmcnt 0x0\n"),
            ],
            10.. => &[(LOADS, " vmcnt(0)"), (LDS | SCALAR, " lgkmcnt(0)"), (STORES, "\ns_waitcnt_vscnt null, 0x0")],
            _ => &[(LOADS | STORES, " vmcnt(0)"), (STORE_DATA, " expcnt(0)"), (LDS | SCALAR, " lgkmcnt(0)")],
        };
        let fields = fields.iter().filter(|field| field.0 & wanted != 0);
        let text: String = fields.clone().map(|field| field.1).collect();
        (
            if text.starts_with(' ') { format!("s_waitcnt{text}") } else { text },
            fields.fold(wanted, |all, field| all | field.0),
        )
    }

    /// What a callable function waits for first: its caller may have left loads unfinished.
    pub(super) fn entry_wait(&self) -> String {
        match self.generation {
            _ if self.gpu.is(GFX1250) => "s_wait_loadcnt_dscnt 0x0\ns_wait_kmcnt 0x0".into(),
            12.. => "s_wait_loadcnt_dscnt 0x0\ns_wait_samplecnt 0x0\ns_wait_bvhcnt 0x0\ns_wait_kmcnt 0x0".into(),
            10.. => self.wait_for(EVERYTHING & !STORES).0,
            _ => self.wait_for(EVERYTHING).0,
        }
    }

    /// No instruction that is selected for gfx10 and later has a hazard.
    pub(super) fn insert_wait_states(&self, body: Listing) -> Listing {
        let find = || lanestep_amdgpu::missing_wait_states(&Assembly::bare(self.target.clone(), &body.text)).ok();
        let Some(missing) = (self.generation < 10).then(find).flatten().filter(|missing| !missing.is_empty()) else {
            return body;
        };
        let (mut padded, mut missing) = (Listing::default(), missing.into_iter().peekable());
        for ((text, origin), number) in body.text.lines().zip(&body.origins).zip(1..) {
            let origin = origin.map(|origin| Origin { line: origin.ir_line, rule: origin.rule }).unwrap_or_default();
            if let Some((_, count)) = missing.next_if(|(line, _)| *line == number) {
                padded.push(&format!("s_nop {}", count - 1), Origin { rule: "wait-state", ..origin }, false);
            }
            padded.push(text, origin, false);
        }
        padded
    }

    pub(super) fn insert_waits(&self, code: Vec<Instruction>) -> Vec<Instruction> {
        let mut with_waits = Vec::new();
        // The registers in flight, and the counters that may be above zero.
        let (mut pending, mut raised) =
            (Vec::<(Reg, u8)>::new(), if self.convention().is_entry_point() { 0 } else { STORES });
        for instruction in code {
            let mnemonic = instruction.mnemonic();
            let leaves =
                ["s_cbranch", "s_branch", "s_setpc", "s_swappc", ".L"].iter().any(|start| mnemonic.starts_with(start));
            let touches = |&(reg, counter): &(Reg, u8)| {
                let conflicts =
                    |&(own, role): &(Reg, Role)| own.overlaps(reg) && (counter != STORE_DATA || role.writes());
                leaves || instruction.operands.iter().any(conflicts)
            };
            let needed = pending.iter().filter(|entry| touches(entry)).fold(0, |all, entry| all | entry.1);
            let needed = needed
                | match mnemonic {
                    ALL_MEMORY => raised & !SCALAR,
                    LDS_ONLY => raised & LDS,
                    _ => 0,
                };
            if needed != 0 {
                let (text, emptied) = self.wait_for(needed);
                with_waits.push(Instruction::new(&text, Origin { rule: "wait", ..instruction.origin }));
                pending.retain(|entry| entry.1 & !emptied != 0);
                raised &= !emptied;
            }
            let own = counters(mnemonic);
            raised |= own | if leaves { STORES | LDS } else { 0 };
            pending.extend(
                instruction.operands.iter().filter(|(_, role)| own != 0 && role.writes()).map(|&(reg, _)| (reg, own)),
            );
            // An atomic's result is in its data's registers, so waiting for that is enough.
            if own == STORES && self.generation == 6 {
                pending.push((instruction.operands[0].0, STORE_DATA));
            }
            with_waits.push(instruction);
        }
        with_waits
    }
}

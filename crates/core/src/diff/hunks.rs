//! Decides what a hunk's changes do, from the straight runs of instructions that they lie in.

use super::rows::{Change, Row};
use super::{Comparison, Outcome, straight};
use crate::CheckOptions;

const CONDITIONS: [&str; 17] =
    ["", "eq", "ne", "cs", "hs", "cc", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"];
const ARM_JUMPS: [&str; 15] =
    ["b", "bl", "bx", "blx", "cbz", "cbnz", "tbb", "tbh", "le", "letp", "wls", "wlstp", "trap", "udf", "bkpt"];
const AMDGPU_JUMPS: [&str; 9] =
    ["s_branch", "s_cbranch", "s_setpc", "s_swappc", "s_getpc", "s_call", "s_endpgm", "s_trap", "s_barrier"];
const DATA: [&str; 12] =
    [".long", ".word", ".short", ".byte", ".quad", ".zero", ".space", ".ascii", ".asciz", ".float", ".double", ".inst"];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Instruction,
    /// A comment, or a directive that only describes the code.
    Remark,
    /// It does nothing here, but a change to it can matter.
    Wait,
    /// What comes before it and what comes after cannot be run as one; with the name of a change to it.
    Boundary(&'static str),
}

fn role(row: &Row) -> Role {
    let Some(asm) = &row.asm else { return Role::Boundary("a changed line is a pattern") };
    let asm = asm.to_ascii_lowercase();
    let (mnemonic, operands) = asm.split_once(char::is_whitespace).unwrap_or((&asm, ""));
    let stem = mnemonic.split('.').next().unwrap_or_default();
    let is_arm_jump =
        ARM_JUMPS.iter().any(|jump| stem.strip_prefix(jump).is_some_and(|rest| CONDITIONS.contains(&rest)));
    let writes_pc = operands.trim_start().starts_with("pc") || operands.contains("pc}");
    if mnemonic.ends_with(':') || is_arm_jump || writes_pc || AMDGPU_JUMPS.iter().any(|jump| mnemonic.starts_with(jump))
    {
        Role::Boundary("control flow changes")
    } else if DATA.iter().any(|directive| mnemonic.starts_with(directive)) {
        Role::Boundary("data changes")
    } else if mnemonic.starts_with(".amdhsa") || operands.starts_with('=') {
        Role::Boundary("the kernel descriptor changes")
    } else if !mnemonic.starts_with(|c: char| c.is_ascii_alphabetic()) {
        Role::Remark
    } else if mnemonic.starts_with("s_wait") {
        Role::Wait
    } else {
        Role::Instruction
    }
}

impl Change {
    /// Runs the old and the new lines from the same states.
    pub fn compare(&self, options: &CheckOptions) -> Comparison {
        let mut found = Vec::new();
        for rows in &self.hunks {
            let rows: Vec<_> = rows.iter().map(|row| (role(row), row)).collect();
            found.extend(unrunnable_change(&rows));
            for run in rows.split(|(role, _)| matches!(role, Role::Boundary(_))) {
                let run: Vec<&Row> =
                    run.iter().filter(|(role, _)| *role == Role::Instruction).map(|&(_, row)| row).collect();
                found.extend(
                    run.iter().find(|row| row.is_changed()).map(|row| (row.line, self.compare_run(&run, options))),
                );
            }
        }
        let (places, inputs_compared) =
            (found.len(), found.iter().map(|(_, comparison)| comparison.inputs_compared).sum());
        let others = |outcome| found.iter().filter(|(_, other)| other.outcome == outcome).count();
        let mut comparison = match found.iter().rev().max_by_key(|(_, comparison)| comparison.outcome) {
            None => Comparison::new(Outcome::Same, "no instruction changes"),
            Some((_, worst)) if worst.outcome == Outcome::Same => {
                let reason = format!("{places} place{}, {inputs_compared} inputs", if places == 1 { "" } else { "s" });
                Comparison { reason, ..worst.clone() }
            }
            Some((line, worst)) => {
                let rest = if places > 1 {
                    format!("; {} of {places} places are the same", others(Outcome::Same))
                } else {
                    String::new()
                };
                Comparison { reason: format!("{}, at line {line} of the patch{rest}", worst.reason), ..worst.clone() }
            }
        };
        comparison.assumed.extend(self.guess.iter().map(|name| format!("the target {name} is a guess")));
        comparison.assumed.extend(
            ["any values may arrive, with every lane switched on", "every register and store may be read afterwards"]
                .map(str::to_owned),
        );
        Comparison { inputs_compared, ..comparison }
    }

    /// The unchanged lines around a change can make it harmless. They can also fault or be unreadable, and then the
    /// change is run with fewer of them.
    fn compare_run(&self, run: &[&Row], options: &CheckOptions) -> Comparison {
        let compare = |rows: &[&Row]| {
            let side = |side: usize| {
                rows.iter().filter(|row| row.sides[side]).filter_map(|row| Some(row.asm.clone()? + "\n")).collect()
            };
            straight::compare([side(0), side(1)], &self.target, options)
        };
        let first = run.iter().position(|row| row.is_changed()).unwrap_or(0);
        let last = run.iter().rposition(|row| row.is_changed()).unwrap_or(0);
        let each_alone = || {
            let changes = run.split(|row| !row.is_changed()).filter(|rows| !rows.is_empty());
            let all_same = changes.map(|rows| compare(rows).ok().filter(|alone| alone.outcome == Outcome::Same));
            all_same.collect::<Option<Vec<_>>>()?.pop()
        };
        let together = compare(run).or_else(|_| compare(&run[first..=last]));
        together.unwrap_or_else(|why| each_alone().unwrap_or_else(|| Comparison::undecided(why.text)))
    }
}

/// The first change to something other than an instruction's effect, with its line.
fn unrunnable_change(rows: &[(Role, &Row)]) -> Option<(u32, Comparison)> {
    rows.iter().filter(|(_, row)| row.is_changed()).find_map(|(role, row)| match role {
        Role::Boundary(why) => Some((row.line, Comparison::undecided(*why))),
        Role::Wait => Some((row.line, Comparison::undecided("waits change"))),
        Role::Instruction | Role::Remark => None,
    })
}

//! Decides what a hunk's changes do, from the straight runs of instructions that they lie in.

use lanestep_data::build;
use lanestep_isa::INSTRUCTION_SETS;
use lanestep_machine::asm::expand::is_language_directive;
use lanestep_machine::spelling::{Safeguard, words};

use super::proof::Modes;
use super::rows::{Change, Row};
use super::{Comparison, Outcome, PROVED, straight};
use crate::{CheckOptions, Document};

const DATA: [&str; 14] = [
    ".xword", ".hword", ".long", ".word", ".short", ".byte", ".quad", ".zero", ".space", ".ascii", ".asciz", ".float",
    ".double", ".inst",
];
/// Directives that only describe the code, to a debugger or an unwinder.
const DESCRIPTIONS: [&str; 10] =
    [".cfi_", ".save", ".vsave", ".pad", ".setfp", ".loc", ".file", ".fnstart", ".fnend", ".seh_"];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Instruction,
    /// A comment, or a directive that only describes the code.
    Remark,
    Guard(Safeguard),
    /// What comes before it and what comes after cannot be run as one; with the name of a change to it.
    Boundary(&'static str),
}

fn role(row: &Row) -> Role {
    let Some(asm) = &row.asm else { return Role::Boundary("a changed line is a pattern") };
    let asm = asm.to_ascii_lowercase();
    let (mnemonic, operands) = asm.split_once(char::is_whitespace).unwrap_or((&asm, ""));
    // A hunk's target may be a wrong guess, or none that is known.
    let sets = || INSTRUCTION_SETS.iter();
    if mnemonic.ends_with(':') || sets().any(|set| set.is_control_flow(mnemonic, operands)) {
        Role::Boundary("control flow changes")
    } else if DATA.iter().any(|directive| mnemonic.starts_with(directive)) {
        Role::Boundary("data changes")
    } else if sets().any(|set| set.describes_kernel(mnemonic)) || operands.starts_with('=') {
        Role::Boundary("the kernel descriptor changes")
    } else if steers_assembler(mnemonic)
        || mnemonic.starts_with('.') && row.is_changed() && !DESCRIPTIONS.iter().any(|it| mnemonic.starts_with(it))
    {
        Role::Boundary("a directive changes")
    } else if !mnemonic.starts_with(|c: char| c.is_ascii_alphabetic()) {
        Role::Remark
    } else {
        sets().find_map(|set| set.safeguard(mnemonic, operands)).map_or(Role::Instruction, Role::Guard)
    }
}

fn names_symbol(row: &Row) -> bool {
    let is_symbol =
        |word| INSTRUCTION_SETS.iter().any(|set| set.relocated_symbol(word).is_some_and(|name| !name.is_empty()));
    let is_unmarked = |mnemonic: String| INSTRUCTION_SETS.iter().any(|set| set.relocates_unmarked(&mnemonic));
    row.asm.iter().flat_map(|asm| words(asm)).any(is_symbol) || mnemonic(row).is_some_and(is_unmarked)
}

fn mnemonic(row: &Row) -> Option<String> {
    row.asm.iter().flat_map(|asm| words(asm)).next().map(str::to_ascii_lowercase)
}

fn predicates_loop(row: &Row) -> bool {
    mnemonic(row).is_some_and(|mnemonic| INSTRUCTION_SETS.iter().any(|set| set.predicates_loop(&mnemonic)))
}

/// The lines on either side of such a directive may not both be assembled, or not as often.
fn steers_assembler(word: &str) -> bool {
    is_language_directive(word)
        || ["#if", "#el", "#endif", "#define", "#undef", "#include"].iter().any(|start| word.starts_with(start))
}

/// A row, with its role.
type Line<'a> = (Role, &'a Row);

fn is_boundary((role, _): &Line<'_>) -> bool {
    matches!(role, Role::Boundary(_))
}

/// The straight runs of a hunk. Where its labels and branches change, an instruction may have moved from one run to
/// another, and so runs are paired only if the changed ones are the same on both sides but for their numbers.
fn straight_runs<'a>(lines: &[Line<'a>]) -> Vec<Vec<Line<'a>>> {
    let mut runs = Vec::new();
    for stretch in lines.split(|line| is_boundary(line) && !line.1.is_changed()) {
        let outline = |side: usize| {
            let boundaries = stretch.iter().filter(move |line| is_boundary(line) && line.1.sides[side]);
            boundaries.map(|(_, row)| row.asm.as_ref().map(|asm| asm.replace(|c: char| c.is_ascii_digit(), "")))
        };
        if !outline(0).eq(outline(1)) {
            continue;
        }
        // Each side has reached the run that follows as many boundaries as it has passed.
        let (mut passed, first) = ([runs.len(); 2], runs.len());
        runs.resize(first + outline(0).count() + 1, Vec::new());
        for line @ (role, row) in stretch {
            let side = usize::from(!row.sides[0]);
            if is_boundary(line) {
                passed[side] += 1;
            } else if !row.is_changed() && passed[0] != passed[1] {
                runs.truncate(first);
                break;
            } else if *role != Role::Remark {
                runs[passed[side]].push(*line);
            }
        }
    }
    runs
}

impl Change {
    /// Runs the old and the new lines from the same states.
    pub fn compare(&self, options: &CheckOptions) -> Comparison {
        let mut found = Vec::new();
        for rows in &self.hunks {
            let rows: Vec<_> = rows.iter().map(|row| (role(row), row)).collect();
            found.extend(unrunnable_change(&rows));
            let modes = if rows.iter().any(|(_, row)| predicates_loop(row)) { Modes::Any } else { Modes::Default };
            for run in straight_runs(&rows) {
                let changed = run.iter().find(|(role, row)| *role == Role::Instruction && row.is_changed());
                found.extend(changed.map(|(_, row)| (row.line, self.compare_guarded(&run, modes, options))));
            }
        }
        let (places, inputs_compared) =
            (found.len(), found.iter().map(|(_, comparison)| comparison.inputs_compared).sum());
        let others = |outcome| found.iter().filter(|(_, other)| other.outcome == outcome).count();
        let mut comparison = match found.iter().rev().max_by_key(|(_, comparison)| comparison.outcome) {
            None => Comparison::new(Outcome::Same, "no instruction changes"),
            Some((_, worst)) if worst.outcome == Outcome::Same => {
                let tested = found.iter().map(|(_, place)| place).find(|place| !place.proved);
                let how = tested.map_or(PROVED.to_owned(), |_| format!("{inputs_compared} inputs"));
                let reason = format!("{places} place{}, {how}", if places == 1 { "" } else { "s" });
                build!(Comparison { reason, ..tested.unwrap_or(worst).clone() })
            }
            Some((line, worst)) => {
                let rest = if places > 1 {
                    format!("; {} of {places} places are the same", others(Outcome::Same))
                } else {
                    String::new()
                };
                build!(Comparison {
                    reason: format!("{}, at line {line} of the patch{rest}", worst.reason),
                    ..worst.clone()
                })
            }
        };
        comparison.assumed.extend(self.guess.iter().map(|name| format!("the target {name} is a guess")));
        comparison.assumed.extend(
            ["any values may arrive, with any lanes switched on", "every register and store may be read afterwards"]
                .map(str::to_owned),
        );
        if comparison.proved {
            comparison.assumed.push("the float mode is the default".to_owned());
            let target = Document::new("").0.target(&self.target);
            if target.is_ok_and(|(target, _)| lanestep_isa::of(&target).has_tail_predication(&target)) {
                comparison.assumed.push("no loop that the patch does not show is tail-predicated".to_owned());
            }
        }
        build!(Comparison { inputs_compared, ..comparison })
    }

    /// What a wait or a barrier guards may lie outside the hunk, so no work may cross one. A run gives a symbol one
    /// address of many, so nothing may lean on a line that has one.
    fn compare_guarded(&self, run: &[Line<'_>], modes: Modes, options: &CheckOptions) -> Comparison {
        let compare =
            |lines: &[Line<'_>]| self.compare_run(&Vec::from_iter(lines.iter().map(|line| line.1)), modes, options);
        let whole = compare(run);
        let has_symbol = run.iter().any(|(_, row)| names_symbol(row));
        let pieces = run.split(|(role, row)| matches!(role, Role::Guard(_)) || names_symbol(row));
        let changed: Vec<_> = pieces.filter(|piece| piece.iter().any(|(_, row)| row.is_changed())).collect();
        if whole.outcome != Outcome::Same || changed.len() == 1 && !has_symbol {
            return whole;
        }
        let apart: Vec<_> = changed.into_iter().map(compare).collect();
        let reason = if run.iter().any(|(_, row)| row.is_changed() && names_symbol(row)) {
            "the symbols change"
        } else if apart.iter().all(|piece| piece.outcome == Outcome::Same) {
            let unproved_because = apart.into_iter().find_map(|piece| piece.unproved_because);
            return build!(Comparison { proved: unproved_because.is_none(), unproved_because, ..whole });
        } else if has_symbol {
            "work moves across a line with a symbol, or depends on its address"
        } else {
            "work moves across a wait, a barrier or a hazard nop"
        };
        let (inputs_compared, replay) = (whole.inputs_compared, whole.replay);
        build!(Comparison { inputs_compared, replay, ..Comparison::undecided(reason) })
    }

    /// The unchanged lines around a change can make it harmless. They can also fault or be unreadable, and then the
    /// change is run with fewer of them.
    fn compare_run(&self, run: &[&Row], modes: Modes, options: &CheckOptions) -> Comparison {
        let compare = |rows: &[&Row]| {
            let side = |side: usize| {
                rows.iter().filter(|row| row.sides[side]).filter_map(|row| Some(row.asm.clone()? + "\n")).collect()
            };
            straight::compare([side(0), side(1)], &self.target, modes, options)
        };
        let first = run.iter().position(|row| row.is_changed()).unwrap_or(0);
        let last = run.iter().rposition(|row| row.is_changed()).unwrap_or(0);
        let each_alone = || {
            let changes = run.split(|row| !row.is_changed()).filter(|rows| !rows.is_empty());
            let all_same = changes.map(|rows| compare(rows).ok().filter(|alone| alone.outcome == Outcome::Same));
            all_same.collect::<Option<Vec<_>>>()?.into_iter().rev().min_by_key(|alone| alone.proved)
        };
        match compare(run).or_else(|_| compare(&run[first..=last])) {
            // They can also be beyond the prover, and changes that are each proved the same are so together.
            Ok(tested) if tested.unproved_because.is_some() && run.iter().any(|row| !row.is_changed()) => {
                match each_alone().is_some_and(|alone| alone.proved) {
                    true => build!(Comparison { proved: true, unproved_because: None, ..tested }),
                    false => tested,
                }
            }
            Ok(together) => together,
            Err(why) => each_alone().unwrap_or_else(|| Comparison::undecided(why.text)),
        }
    }
}

/// The first change to something other than an instruction's effect, with its line.
fn unrunnable_change(rows: &[Line<'_>]) -> Option<(u32, Comparison)> {
    rows.iter().filter(|(_, row)| row.is_changed()).find_map(|(role, row)| match role {
        Role::Boundary(why) => Some((row.line, Comparison::undecided(*why))),
        Role::Guard(safeguard) => Some((row.line, Comparison::undecided(format!("{}s change", safeguard.name())))),
        Role::Instruction | Role::Remark => None,
    })
}

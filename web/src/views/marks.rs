//! What is drawn on the lines of the two editors.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use lanestep_core::view::{AsmView, Expansion, Status};
use lanestep_core::{Message, Severity};

use crate::state::{Side, State};
use crate::widgets::{Mark, Problem};

pub const APPROXIMATE: &str = "Hardware only approximates this result.";

pub fn lasting_on_asm(asm: &AsmView) -> Vec<Mark> {
    // A line of a macro has an instruction for each expansion, and the first speaks for them all.
    let (mut marks, mut seen) = (Vec::new(), HashSet::new());
    for instruction in asm.lines.iter().filter(|instruction| seen.insert(instruction.asm_line)) {
        let (line, mut hint) = (instruction.asm_line, instruction.explanation.replace('`', ""));
        if instruction.approximate {
            hint = format!("{hint}\n{APPROXIMATE}");
            marks.push(Mark::new(line, "approximate", "≈"));
        }
        let from = instruction.ir_line.map(|line| format!("IR {line}"));
        let note = instruction.rule.iter().chain(&from).map(String::as_str).collect::<Vec<_>>().join(" · ");
        marks.push(Mark { hint, ..Mark::note(line, "origin", note) });
    }
    marks
}

pub fn passing_on_asm(state: &State, index: usize) -> Vec<Mark> {
    let (side, breakpoints) = (&state.sides[index], &state.work().sides[index].breakpoints);
    let mut marks: Vec<Mark> = breakpoints.iter().map(|line| Mark::new(*line, "breakpoint", "●")).collect();
    if let Some(now) = side.snapshot() {
        let note = now.next_expansion.as_ref().map(|next| next.instruction.clone()).unwrap_or_default();
        marks.extend(now.next_asm_line.map(|line| Mark { note, ..Mark::new(line, "next", "▶") }));
        let calls = now.next_expansion.iter().flat_map(|next| &next.calls).filter_map(|call| call.asm_line);
        let calls = calls.filter(|line| Some(*line) != now.next_asm_line).collect::<BTreeSet<_>>();
        marks.extend(calls.into_iter().map(|line| Mark::new(line, "calling", "▷")));
        marks.extend(now.picture.as_ref().map(|picture| Mark::new(picture.asm_line, "last", "")));
    }
    marks.extend(changed_lines(state, side).into_iter().map(|line| Mark::new(line, "changed", "±")));
    marks.extend(asm_lines_at_ir_cursor(state, side).map(|line| Mark::new(line, "linked", "↔")));
    if let Some(report) = side.check.report() {
        marks.extend(never_ran(&report.never_ran, &side.asm));
        if let Some(why) = &report.explanation {
            let others = why.slice.iter().filter(|line| Some(**line) != why.asm_line);
            marks.extend(others.map(|line| Mark::new(*line, "slice", "┃")));
            let note = "parts from the IR here".to_owned();
            marks.extend(why.asm_line.map(|line| Mark { note, ..Mark::new(line, "parted", "✗") }));
        }
    }
    marks
}

/// A line of a macro may have run in some of its expansions.
fn never_ran(lines: &[u32], asm: &AsmView) -> Vec<Mark> {
    let mut counts = BTreeMap::<u32, (usize, usize)>::new();
    lines.iter().for_each(|line| counts.entry(*line).or_default().0 += 1);
    for instruction in &asm.lines {
        counts.entry(instruction.asm_line).and_modify(|(_, all)| *all += 1);
    }
    let note =
        |unreached, all| if unreached < all { format!("{unreached} of {all} never ran") } else { "never ran".into() };
    counts.into_iter().map(|(line, (unreached, all))| Mark::note(line, "unreached", note(unreached, all))).collect()
}

/// The calls that led to an instruction, innermost first.
pub fn called_from(expansion: &Expansion) -> Option<String> {
    let calls = expansion.calls.iter().rev().map(|call| format!("`{}` at {}", call.text, call.place));
    (!expansion.calls.is_empty()).then(|| format!("From {}.", calls.collect::<Vec<_>>().join(", from ")))
}

/// Where the sides are two versions of one text: the lines that only this one has.
fn changed_lines(state: &State, side: &Side) -> Vec<u32> {
    let [old, new] = &state.sides[..] else { return Vec::new() };
    if state.options.side_names.is_empty() {
        return Vec::new();
    }
    let texts: [HashSet<&str>; 2] = [old, new].map(|side| side.asm.text.lines().collect());
    let in_both = |text: &str| texts.iter().all(|lines| lines.contains(text));
    side.asm.text.lines().zip(1..).filter(|(text, _)| !in_both(text)).map(|(_, line)| line).collect()
}

/// The asm that the IR cursor's line became, that came from it, or that it matched.
pub fn asm_lines_at_ir_cursor<'a>(state: &State, side: &'a Side) -> impl Iterator<Item = u32> + 'a {
    state.ir_cursor.into_iter().flat_map(|cursor| {
        let made = side.asm.lines.iter().filter(move |made| [made.ir_line, made.check_line].contains(&Some(cursor)));
        let matched = side.asm.checks.iter().filter(move |check| check.line == cursor).flat_map(|check| &check.matched);
        made.map(|made| made.asm_line).chain(matched.map(|(line, _)| *line))
    })
}

pub fn lasting_on_ir(asm: &AsmView) -> Vec<Mark> {
    let checks = asm.checks.iter().map(|check| match &check.miss {
        Some(why) => Mark { note: why.clone(), ..Mark::new(check.line, "missed", "✗") },
        None => {
            let texts: Vec<String> = check.matched.iter().map(|(_, text)| text.trim().replace('\t', " ")).collect();
            Mark { note: texts.join(" | "), ..Mark::new(check.line, "holds", "✓") }
        }
    });
    // A function's arguments share a line.
    let values = asm.divergence.chunk_by(|a, b| a.0 == b.0).map(|values| {
        let kinds: Vec<_> = values.iter().map(|value| if value.1 { "divergent" } else { "uniform" }).collect();
        Mark::note(values[0].0, if let [kind] = kinds[..] { kind } else { "arguments" }, kinds.join(", "))
    });
    checks.chain(values).collect()
}

pub fn passing_on_ir(state: &State) -> Vec<Mark> {
    let mut marks = Vec::new();
    if let Some(now) = state.sides[0].snapshot() {
        let signature = state.tab.function_outline().map(|function| function.first_line);
        marks.extend(now.ir.values.chunk_by(|a, b| a.line == b.line).map(|values| match values {
            [value] if signature != Some(value.line) => {
                Mark::note(value.line, if value.reached { "value" } else { "coming" }, format!("= {}", value.text))
            }
            _ => {
                let named: Vec<String> =
                    values.iter().map(|value| format!("{} = {}", value.name, value.text)).collect();
                Mark::note(values[0].line, "value", named.join(", "))
            }
        }));
        marks.extend(now.ir.next_line.map(|line| Mark::new(line, "ir-next", "▶")));
    }
    for side in &state.sides {
        let last = side.snapshot().and_then(|now| now.picture.as_ref()).map(|picture| picture.asm_line);
        marks.extend(last.and_then(|line| side.asm_line(line)?.ir_line).map(|line| Mark::new(line, "last", "")));
        let pointed_at = side.cursor.and_then(|line| side.asm_line(line));
        let lines = pointed_at.into_iter().flat_map(|instruction| [instruction.ir_line, instruction.check_line]);
        marks.extend(lines.flatten().map(|line| Mark::new(line, "linked", "↔")));
    }
    marks
}

/// Everything said about a side, errors first, each thing once.
pub fn messages(side: &Side) -> Vec<&Message> {
    let mut all: Vec<&Message> = side.asm.messages.iter().collect();
    all.extend(side.run.as_ref().and_then(|run| run.as_ref().err()));
    if let Some(now) = side.snapshot() {
        all.extend(if let Status::Stopped(why) = &now.status { Some(why) } else { None });
        all.extend(now.warnings.iter().map(|(_, warning)| warning));
    }
    all.extend(side.check.report().iter().flat_map(|report| &report.warnings));
    all.sort_by_key(|message| (message.severity != Severity::Error, message.asm_line, message.line, &message.text));
    all.dedup();
    all
}

pub fn problem(message: &Message, line: u32, column: Option<u32>) -> Problem {
    let severity = match message.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        _ => "info",
    };
    Problem { line, column: column.unwrap_or(0), severity, message: message.text.clone() }
}

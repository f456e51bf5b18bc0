//! Puts a difference into words.

use lanestep_data::build;

use super::{shrink::Witness, slice::slice};
use crate::{
    Explanation, Message,
    case::{IrSide, Runnable},
    referee::{Breach, Difference, Place},
    start::{input::Input, values::print_leaf},
};

/// What differs, and which instructions that comes from.
pub(super) fn explain(runnable: &Runnable, ir: &IrSide, witness: &Witness) -> (Explanation, Message) {
    let (mut explanation, message, line) =
        unlocated(runnable, ir, &witness.input, &witness.difference, witness.asm_steps);
    let Some(slice) = slice(runnable, ir, witness) else { return (explanation, runnable.locate(message, line)) };
    explanation.slice = slice.instructions.iter().filter_map(|&index| runnable.asm_line(index)).collect();
    if let Some((step, index)) = slice.first_suspect {
        (explanation.step, explanation.asm_line) = (Some(step), runnable.asm_line(index));
    }
    let line = slice.first_suspect.map_or(line, |(_, index)| runnable.line_of(index));
    (explanation, runnable.locate(message, line))
}

/// What differs, and the step at which that shows, for a run of the asm that took `asm_steps`.
pub(crate) fn describe(
    runnable: &Runnable,
    ir: &IrSide,
    input: &Input,
    difference: &Difference,
    asm_steps: u64,
) -> (Explanation, Message) {
    let (explanation, message, line) = unlocated(runnable, ir, input, difference, asm_steps);
    (explanation, runnable.locate(message, line))
}

/// The message does not yet point at the line that comes with it.
fn unlocated(
    runnable: &Runnable,
    ir: &IrSide,
    input: &Input,
    difference: &Difference,
    asm_steps: u64,
) -> (Explanation, Message, u32) {
    let mut line = difference.moment().map_or(0, |moment| runnable.line_of(moment.instruction as usize));
    let mut explanation = build!(Explanation {
        item: difference.item().filter(|_| input.grid.wave_size > 1),
        step: difference.moment().map(|moment| moment.step + 1)
    });
    let name = |address| runnable.names(input).of(address);
    let call = |callee: Option<String>| callee.map_or("no call".to_owned(), |name| format!("a call to @{name}"));
    let mut sentence = None;
    (explanation.subject, explanation.expected, explanation.actual) = match difference {
        Difference::Value { place, scalar, expected, actual } => {
            explanation.bits = Some(expected.bits().xor(actual).and(&expected.free_bits().not()).to_hex_string());
            let subject = match place {
                Place::Result { .. } if runnable.result_leaves().len() == 1 => "result".to_owned(),
                Place::Result { leaf, .. } => format!("result, lane {leaf}"),
                Place::Memory(address) => name(*address),
                Place::Marked { address, .. } => format!("what is stored to {}", name(*address)),
                Place::Shown { address, callee, .. } => format!("{} when @{callee} is called", name(*address)),
                Place::Argument { callee, leaf, .. } => format!("value {leaf} passed to @{callee}"),
            };
            (subject, expected.describe(*scalar), print_leaf(actual, *scalar))
        }
        Difference::StrayStore { address, .. } => {
            let why = "even its old value could undo another thread's store";
            sentence = Some(format!("this stores to {}, which the IR leaves alone: {why}", name(*address)));
            (name(*address), "no store".to_owned(), "a store".to_owned())
        }
        Difference::Call { expected, actual, .. } => {
            let expected = expected.map(|address| ir.callee(address));
            ("calls".to_owned(), call(expected), call(actual.as_ref().map(|(name, _)| name.clone())))
        }
        Difference::Breach(breach) => {
            let place = breach.address.map_or("memory".to_owned(), name);
            let text = breach.sentence.replacen(Breach::PLACE, &place, breach.address.iter().count());
            sentence = Some(format!("{}: {text}", breach.rule));
            ("the run".to_owned(), "no fault".to_owned(), breach.rule.to_owned())
        }
        Difference::Fault(fault) => {
            line = fault.line;
            explanation.step = Some(asm_steps + 1).filter(|_| fault.line > 0);
            sentence = Some(fault.to_string());
            ("the run".to_owned(), "a return".to_owned(), fault.to_string())
        }
    };
    let Explanation { subject, expected, actual, item, .. } = &explanation;
    let text = sentence.unwrap_or_else(|| {
        let item = item.map(|item| format!(" in work-item {item}")).unwrap_or_default();
        format!("{subject}{item}: the IR gives {expected}, the asm {actual}")
    });
    explanation.asm_line = Some(runnable.written_line(line)).filter(|line| *line > 0);
    (explanation, Message::error(text), line)
}

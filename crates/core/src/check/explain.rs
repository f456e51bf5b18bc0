//! Puts a difference into words.

use super::compare::{Difference, Place};
use super::{shrink::Witness, slice::slice};
use crate::{
    Explanation, Message,
    case::{IrSide, Runnable},
    start::values::print_leaf,
};

pub(super) fn explain(runnable: &Runnable, ir: &IrSide, witness: &Witness) -> (Explanation, Message) {
    let Witness { input, difference, .. } = witness;
    let mut explanation = Explanation::default();
    if let Some(slice) = slice(runnable, ir, witness) {
        explanation.slice = slice.instructions.iter().filter_map(|&index| runnable.asm_line(index)).collect();
        explanation.step = slice.first_suspect.map(|(step, _)| step);
        explanation.asm_line = slice.first_suspect.and_then(|(_, index)| runnable.asm_line(index));
    }
    let wave_item = |item: u32| (input.grid.wave_size > 1).then_some(item);
    let call =
        |callee: &Option<String>| callee.as_ref().map_or("no call".to_owned(), |name| format!("a call to @{name}"));
    (explanation.subject, explanation.expected, explanation.actual) = match difference {
        Difference::Value { place, scalar, expected, actual } => {
            explanation.bits = Some(expected.bits().xor(actual).and(&expected.free_bits().not()).to_hex_string());
            let (subject, item) = match place {
                Place::Result { item, .. } if runnable.result_leaves().len() == 1 => ("result".to_owned(), Some(*item)),
                Place::Result { item, leaf } => (format!("result, lane {leaf}"), Some(*item)),
                Place::Memory(address) => (runnable.names(input).of(*address), None),
                Place::Argument { item, callee, leaf } => (format!("value {leaf} passed to @{callee}"), Some(*item)),
            };
            explanation.item = item.and_then(wave_item);
            (subject, expected.describe(*scalar), print_leaf(actual, *scalar))
        }
        Difference::StrayStore { address, before, after } => {
            (runnable.names(input).of(*address), format!("{before:#04x}, as before"), format!("{after:#04x}"))
        }
        Difference::Call { item, expected, actual } => {
            explanation.item = wave_item(*item);
            ("calls".to_owned(), call(expected), call(actual))
        }
        Difference::Breach(breach) => {
            explanation.asm_line = runnable.asm_line(breach.instruction as usize);
            explanation.step = Some(breach.step + 1);
            explanation.subject = "the run".to_owned();
            explanation.expected = "a return".to_owned();
            explanation.actual.clone_from(&breach.message);
            let message = runnable.locate(Message::error(&breach.message), explanation.asm_line.unwrap_or(0));
            return (explanation, message);
        }
        Difference::Fault(fault) => {
            explanation.asm_line = (fault.line > 0).then_some(fault.line);
            explanation.step = Some(witness.asm_steps + 1).filter(|_| fault.line > 0);
            explanation.subject = "the run".to_owned();
            explanation.expected = "a return".to_owned();
            explanation.actual = fault.to_string();
            return (explanation, runnable.message(fault));
        }
    };
    let Explanation { subject, expected, actual, item, .. } = &explanation;
    let item = item.map(|item| format!(" in work-item {item}")).unwrap_or_default();
    let message = Message::error(format!("{subject}{item}: the IR gives {expected}, the asm {actual}"));
    let message = runnable.locate(message, explanation.asm_line.unwrap_or(0));
    (explanation, message)
}

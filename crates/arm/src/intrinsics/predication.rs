//! MVE's `.predicated` intrinsics: the plain one's instruction, in a VPT block of its own.
//!
//! The predicate is one more argument. Lanes that it switches off keep what the destination held, which is the argument
//! after the predicate, or the one that the row points to, or else one that the instruction updates anyway.

use lanestep_target::intrinsic::{Call, Operand, Place, Row, Selected};

pub(super) fn select(row: &'static Row, words: &[&str], call: &Call) -> Option<Selected> {
    let predicate = call.arguments.iter().position(|argument| argument.shape.is_boolean())?;
    let inactive = row.inactive_at.or(Some(predicate + 1)).filter(|&inactive| inactive < call.arguments.len());
    let plain: Vec<usize> = (0..predicate).filter(|&argument| Some(argument) != inactive).collect();
    let arguments = plain.iter().map(|&argument| call.arguments[argument]).collect();
    let mut selected = row.select(words, &Call { arguments, ..call.clone() })?;
    for operand in &mut selected.operands {
        operand.argument = operand.argument.map(|argument| plain[argument]);
    }
    if let Some(inactive) = inactive {
        let destination = selected.operands.iter_mut().find(|operand| operand.result == Some(0))?;
        (destination.shape == call.arguments[inactive].shape).then_some(())?;
        destination.argument.replace(inactive).is_none().then_some(())?;
        destination.is_only_kept = true;
    }
    let mask = Operand::new(Some(predicate), None, call.arguments[predicate].shape);
    selected.operands.push(Operand { place: Place::Implicit, ..mask });
    open_block(&mut selected.texts)?;
    Some(selected)
}

/// Puts `vpst` before the instruction and `t` after its name. Only a move to the FPSCR can come first.
fn open_block(texts: &mut [String]) -> Option<()> {
    let text = texts.iter_mut().find(|text| !text.starts_with("vmsr"))?;
    let start = text.find('v')?;
    text.insert(start + text[start..].find(['.', ' '])?, 't');
    text.insert_str(start, "vpst\n");
    Some(())
}

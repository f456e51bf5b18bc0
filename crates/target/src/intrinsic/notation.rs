//! Fills the blanks in a row's instruction, which `row.rs` describes.

use super::{Call, Mention, Operand, Place, Row, Selected, Shape};

pub(super) fn fill(row: &'static Row, mut rest: &str, call: &Call) -> Option<Selected> {
    let mut selected = Selected { row, operands: Vec::new(), texts: Vec::new(), mentions: Vec::new() };
    let mut text = String::new();
    while let Some(at) = rest.find(['{', '}']) {
        text += &rest[..at];
        let (brace, after) = rest[at..].split_at(1);
        if let Some(after) = after.strip_prefix(brace) {
            text += brace;
            rest = after;
            continue;
        }
        let blank;
        (blank, rest) = after.split_once('}')?;
        if let Some((key, words)) = blank.split_once(':') {
            let value = match key.strip_prefix("size") {
                Some(argument) => shape_of(call, argument)?.element.bits().into(),
                None => call.literal(key.parse().ok()?)?,
            };
            text += pick(words, value)?;
        } else if let Some(argument) = blank.strip_prefix("imm") {
            text += &call.literal(argument.parse().ok()?)?.to_string();
        } else if let Some(argument) = blank.strip_prefix("-imm") {
            text += &call.literal(argument.parse().ok()?)?.checked_neg()?.to_string();
        } else if let Some(argument) = blank.strip_prefix("size").or(blank.strip_prefix("type")) {
            let shape = shape_of(call, argument)?;
            if blank.starts_with("type") && shape.is_float() {
                text.pop();
                text.push('f');
            }
            text += &shape.element.bits().to_string();
        } else if let Some(mention) = register(blank, call, &mut selected.operands)? {
            selected.texts.push(std::mem::take(&mut text));
            selected.mentions.push(mention);
        }
    }
    selected.texts.push(text + rest);
    let is_given = |result| selected.operands.iter().any(|operand| operand.result == Some(result));
    (0..call.results.len()).all(is_given).then_some(selected)
}

fn pick(words: &str, value: i64) -> Option<&str> {
    (0..).zip(words.split('|')).find_map(|(position, word)| match word.split_once('=') {
        Some((key, word)) => (key.parse() == Ok(value)).then_some(word),
        None => (position == value).then_some(word),
    })
}

/// Of the argument with this number, or without one of the result.
fn shape_of(call: &Call, argument: &str) -> Option<Shape> {
    match argument {
        "" => call.results.first().copied(),
        number => Some(call.arguments.get(number.parse::<usize>().ok()?)?.shape),
    }
}

/// Adds the operand that a blank names, unless it is there already. An implicit one has no mention.
fn register(blank: &str, call: &Call, operands: &mut Vec<Operand>) -> Option<Option<Mention>> {
    let mut words = blank.split(' ');
    let (mut operand, mut half) = (holding(words.next()?, call)?, None);
    for word in words {
        match word {
            "early" => operand.is_early = true,
            "spoilt" => operand.is_spoilt = true,
            "low" => half = Some(0),
            "high" => half = Some(1),
            "scalar" => operand.place = Place::Scalar,
            "vector" => operand.place = Place::Vector,
            "even" => operand.place = Place::Even,
            "odd" => operand.place = Place::Odd,
            "listed" => operand.place = Place::Listed,
            "implicit" => operand.place = Place::Implicit,
            _ => return None,
        }
    }
    let index = operands.iter().position(|known| *known == operand).unwrap_or_else(|| {
        operands.push(operand);
        operands.len() - 1
    });
    Some((operand.place != Place::Implicit).then_some(Mention { operand: index, half }))
}

/// From `2`, `out`, `out1` or `out=2`.
fn holding(value: &str, call: &Call) -> Option<Operand> {
    let (result, argument) = match value.strip_prefix("out") {
        Some(rest) => {
            let (member, argument) = rest.split_once('=').unwrap_or((rest, ""));
            (Some(member.parse().unwrap_or(0)), argument.parse::<usize>().ok())
        }
        None => (None, Some(value.parse().ok()?)),
    };
    let shape = match (result, argument) {
        (Some(result), _) => *call.results.get::<usize>(result)?,
        (_, argument) => call.arguments.get(argument?)?.shape,
    };
    let fits = |argument: usize| call.arguments.get(argument).is_some_and(|argument| argument.shape == shape);
    argument.is_none_or(fits).then(|| Operand::new(argument, result, shape))
}

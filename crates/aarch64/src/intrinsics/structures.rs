//! Writes the instructions that take a list of registers: table look-ups, and loads and stores of several vectors.
//!
//! A store's vectors come first among its arguments, and its address comes last.

use lanestep_target::intrinsic::{Call, Shape};

use super::registers::size_letter;

/// The type of the `count` vectors that a call loads or stores.
fn vector_type(call: &Call, direction: &str, count: usize) -> Option<Shape> {
    let stored = call.arguments.iter().take(count).map(|argument| argument.shape);
    let shapes = if direction == "ld" { call.results.clone() } else { stored.collect() };
    shapes.first().copied().filter(|&first| shapes == vec![first; count])
}

fn list(count: usize, member: impl Fn(usize) -> String) -> String {
    ["{{ ", &Vec::from_iter((0..count).map(member)).join(", "), " }}"].concat()
}

fn address(call: &Call) -> Option<String> {
    let last = call.arguments.len().checked_sub(1)?;
    Some(format!("[{{{last}}}]"))
}

/// `words` are the direction, `1x` for vectors that lie one after another, and their number.
pub(super) fn whole(call: &Call, words: &[&str]) -> Option<String> {
    let (direction, count) = (words[0], words[2].parse().ok()?);
    // Vectors of one lane are the same interleaved or not.
    let is_interleaved = vector_type(call, direction, count)?.leaves() > 1 && words[1].is_empty();
    let prefix = if direction == "ld" { "out" } else { "" };
    let registers = list(count, |index| format!("{{{prefix}{index} listed}}"));
    Some(format!("{direction}{} {registers}, {}", if is_interleaved { count } else { 1 }, address(call)?))
}

pub(super) fn one_lane(call: &Call, words: &[&str]) -> Option<String> {
    let (direction, count) = (words[0], words[1].parse().ok()?);
    let shape = vector_type(call, direction, count)?;
    let lane = call.literal(count).filter(|lane| (0..shape.leaves().into()).contains(lane))?;
    let size = size_letter(shape.element.bits())?;
    let registers = list(count, |index| match direction {
        "ld" => format!("v{{out{index}={index} listed}}.{size}"),
        _ => format!("v{{{index} listed}}.{size}"),
    });
    Some(format!("$1$2 {registers}[{lane}], {}", address(call)?))
}

pub(super) fn replicated(call: &Call, words: &[&str]) -> Option<String> {
    let registers = list(words[0].parse().ok()?, |index| format!("{{out{index} listed}}"));
    Some(format!("ld$1r {registers}, {}", address(call)?))
}

/// `tbx` starts from its first argument. Then come the table's registers, and the indices.
pub(super) fn look_up(call: &Call, words: &[&str]) -> Option<String> {
    let (keeps, count) = (words[0] == "x", words[1].parse().ok()?);
    let table = list(count, |index| format!("{{{} listed}}", index + usize::from(keeps)));
    let (destination, indices) = if keeps { ("{out=0}", count + 1) } else { ("{out}", count) };
    (call.arguments.len() == indices + 1).then(|| format!("tb$1 {destination}, {table}, {{{indices}}}"))
}

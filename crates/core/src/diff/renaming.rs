//! Tells whether two pieces of asm may be the same computation in other registers.
//!
//! A hunk cannot show whether the code around it was renamed to match, so such a difference decides nothing.

use lanestep_machine::spelling::Spelling;
use rustc_hash::FxHashMap;

/// An instruction with its registers taken out.
struct Shape {
    pattern: String,
    registers: Vec<String>,
}

fn shape(set: &dyn Spelling, mut text: &str) -> Shape {
    let mut shape = Shape { pattern: String::new(), registers: Vec::new() };
    while let Some(first) = text.chars().next() {
        let word = text.find(|c: char| !(c.is_ascii_alphanumeric() || c == '_')).unwrap_or(text.len());
        let is_tuple = word == 1 && text[1..].starts_with('[');
        let length =
            if is_tuple { text.find(']').map_or(text.len(), |end| end + 1) } else { word.max(first.len_utf8()) };
        let (token, rest) = text.split_at(length);
        // After a dot, `s8` is a type.
        if let Some(class) = set.register_class(token).filter(|_| !shape.pattern.ends_with('.')) {
            shape.pattern.push(class);
            shape.registers.push(set.whole_register(token));
        } else if !first.is_whitespace() {
            shape.pattern += token;
        }
        text = rest;
    }
    shape
}

pub(super) fn is_renaming(set: &dyn Spelling, [old, new]: &[String; 2]) -> bool {
    let [old, new] = [old, new].map(|asm| asm.lines().map(|line| shape(set, line)).collect::<Vec<_>>());
    let [sorted_old, sorted_new] = [&old, &new].map(|shapes| {
        let mut lines: Vec<_> = shapes.iter().map(|shape| (&shape.pattern, shape.registers.clone())).collect();
        lines.iter_mut().for_each(|(_, registers)| registers.sort_unstable());
        lines.sort();
        lines
    });
    if sorted_old == sorted_new {
        // Every instruction keeps its registers: only their order, or that of the lines, has changed.
        false
    } else if old.iter().map(|shape| &shape.pattern).eq(new.iter().map(|shape| &shape.pattern)) {
        flows_alike(&old, &new)
    } else {
        // Scheduled differently as well.
        sorted_old.iter().map(|line| line.0).eq(sorted_new.iter().map(|line| line.0))
    }
}

/// Whether each source is the same earlier value on both sides. An instruction's first register is its destination.
fn flows_alike(old: &[Shape], new: &[Shape]) -> bool {
    let mut values: [FxHashMap<&String, usize>; 2] = Default::default();
    let mut next_value = 0..;
    for (old, new) in old.iter().zip(new) {
        let pairs: Vec<_> = old.registers.iter().zip(&new.registers).collect();
        for (index, &(old, new)) in pairs.iter().enumerate().rev() {
            let known = [values[0].get(old), values[1].get(new)];
            if index > 0 && known[0] != known[1] {
                return false;
            }
            if index == 0 || known[0].is_none() {
                let value = next_value.next().unwrap_or_default();
                values[0].insert(old, value);
                values[1].insert(new, value);
            }
        }
    }
    true
}

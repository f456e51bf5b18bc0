//! The expressions in which llc counts what a kernel and its callees need, such as `max(f.num_vgpr, 32)`.

use lanestep_machine::asm::{Layout, constant, split_operands};
use rustc_hash::FxHashMap;

use crate::gpu::Gpu;

const MAX_DEPTH: u32 = 64;

pub(super) struct Counts<'a> {
    gpu: Gpu,
    /// The text of each `.set` that has not been looked at yet.
    definitions: FxHashMap<&'a str, &'a str>,
    values: FxHashMap<&'a str, i64>,
}

impl<'a> Counts<'a> {
    pub fn new(layout: &'a Layout, gpu: Gpu) -> Counts<'a> {
        let sets = layout.directives.iter().filter(|directive| directive.name == ".set");
        let definitions = sets.filter_map(|directive| directive.arguments.split_once(','));
        let definitions = definitions.map(|(name, text)| (name.trim(), text)).collect();
        Counts { gpu, definitions, values: FxHashMap::default() }
    }

    /// `None` if it depends on something that is not in the asm.
    pub fn evaluate(&mut self, text: &'a str) -> Option<i64> {
        self.expression(text, 0)
    }

    /// Replaces each name and call by its value, and leaves the arithmetic to the assembler.
    fn expression(&mut self, mut rest: &'a str, depth: u32) -> Option<i64> {
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_.$".contains(c);
        let (mut plain, depth) = (String::new(), Some(depth + 1).filter(|&depth| depth < MAX_DEPTH)?);
        while let Some(start) = rest.find(is_in_word) {
            plain += &rest[..start];
            let (word, after) =
                rest[start..].split_at(rest[start..].find(|c| !is_in_word(c)).unwrap_or(rest.len() - start));
            rest = after;
            let value = if word.starts_with(|c: char| c.is_ascii_digit()) {
                constant(word)?
            } else if after.starts_with('(') {
                let end = closing_bracket(after)?;
                rest = &after[end + 1..];
                let arguments = split_operands(&after[1..end]).into_iter().map(|text| self.expression(text, depth));
                let arguments: Vec<i64> = arguments.collect::<Option<_>>()?;
                self.call(word, &arguments)?
            } else {
                self.symbol(word, depth)?
            };
            plain += &format!("({value})");
        }
        constant(&(plain + rest))
    }

    fn symbol(&mut self, name: &'a str, depth: u32) -> Option<i64> {
        if let Some(text) = self.definitions.remove(name) {
            let value = self.expression(text, depth)?;
            self.values.insert(name, value);
        }
        self.values.get(name).copied()
    }

    fn call(&self, function: &str, arguments: &[i64]) -> Option<i64> {
        let aligned =
            |value: i64, to: i64| Some(u64::try_from(value).ok()?.checked_next_multiple_of(to as u64)? as i64);
        match (function, arguments) {
            ("max", _) => arguments.iter().copied().max(),
            ("or", _) => Some(arguments.iter().fold(0, |all, value| all | value)),
            ("alignto", &[value, to]) => aligned(value, to),
            ("totalnumvgprs", &[agprs, vgprs]) if agprs > 0 && self.gpu.aligned_vgprs() => {
                aligned(vgprs, 4)?.checked_add(agprs)
            }
            ("totalnumvgprs", &[agprs, vgprs]) => Some(agprs.max(vgprs)),
            // llc adds these SGPRs for VCC and the like, and takes them off again for `next_free_sgpr`.
            ("extrasgprs", _) => Some(0),
            _ => None,
        }
    }
}

/// `text` starts with an opening bracket.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })
}

//! The constant pools that a test spells out apart from its functions, as it must where they are in another section.

use std::collections::HashMap;

use crate::directive::{Directive, Kind};
use crate::expected::{AsmLine, asm_line, is_pool_label, plain_text};

/// By label. `None` for one that is spelled out twice.
#[derive(Debug)]
pub(crate) struct Pools(HashMap<String, Option<Pool>>);

#[derive(Debug)]
struct Pool {
    /// The label, and then the data.
    lines: Vec<AsmLine>,
    bytes: usize,
}

/// The line, and the size of the one value that it gives.
fn datum(directive: &Directive) -> Option<(AsmLine, usize)> {
    let text = plain_text(&directive.text).filter(|_| matches!(directive.kind, Kind::Plain | Kind::Next))?;
    let mut words = text.split_whitespace();
    let bytes = match (words.next()?, words.next()?) {
        (".byte", _) => 1,
        (".hword" | ".short", _) => 2,
        (".word" | ".long", _) => 4,
        (".xword" | ".quad", _) => 8,
        (".zero" | ".space", count) => count.parse().ok().filter(|count| *count <= 16)?,
        _ => return None,
    };
    Some((asm_line(directive, text.trim().to_owned()), bytes))
}

/// The pool that a line such as `ldr q0, [x8, :lo12:.LCPI0_0]` loads, and how many bytes.
fn loaded(line: &str) -> Option<(&str, usize)> {
    let (register, address) = line.strip_prefix("ldr")?.trim_start().split_once(',')?;
    let bytes = match register.chars().next()? {
        'h' => 2,
        's' | 'w' => 4,
        'd' | 'x' => 8,
        'q' => 16,
        _ => return None,
    };
    Some((address.split([' ', ':', '@', ']']).find(|word| word.contains("CPI"))?, bytes))
}

impl Pools {
    pub fn new(directives: &[Directive]) -> Self {
        let mut pools = HashMap::new();
        for (at, directive) in directives.iter().enumerate() {
            let label = format!("{}:", directive.text.trim().trim_end_matches(':'));
            if matches!(directive.kind, Kind::Plain | Kind::Label) && is_pool_label(&label) {
                let (data, sizes): (Vec<_>, Vec<_>) = directives[at + 1..].iter().map_while(datum).unzip();
                let lines = [asm_line(directive, label.clone())].into_iter().chain(data).collect();
                let pool = Pool { lines, bytes: sizes.iter().sum() };
                pools.entry(label).and_modify(|twice| *twice = None).or_insert(Some(pool));
            }
        }
        Self(pools)
    }

    /// Those that `code` loads, after a line that leaves the code's section. CHECK lines may skip values, so a pool
    /// counts only if it has just the bytes that are loaded.
    pub fn of(&self, code: &[AsmLine]) -> Vec<AsmLine> {
        let mut wanted: Vec<_> = code.iter().filter_map(|line| loaded(&line.text)).collect();
        wanted.sort_unstable();
        wanted.dedup();
        let whole = |(name, bytes)| self.0.get(&format!("{name}:"))?.as_ref().filter(|pool| pool.bytes == bytes);
        let placed = |pool: &Pool| {
            let directive = |text: &str| AsmLine { text: text.to_owned(), ..pool.lines[0] };
            [directive(".section .rodata"), directive(".p2align 4")].into_iter().chain(pool.lines.clone())
        };
        wanted.into_iter().filter_map(whole).flat_map(placed).collect()
    }
}

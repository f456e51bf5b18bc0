//! Demangled names, which no assembler would take as labels.

/// Whether a label is a C++ or Rust name in its source form, such as `sum(int const*, int)` or `crate::sum`.
pub fn is_demangled(name: &str) -> bool {
    name.contains(['(', ' ', '<']) || name.contains("::")
}

/// A name that asm can hold, and that overloads do not share: `sum$int_constP$int`.
pub fn identifier(name: &str) -> String {
    let mut plain = String::from(if name.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" });
    for c in name.replace("::", ".").replace(", ", ",").chars() {
        match c {
            '(' | ',' => plain.push('$'),
            ')' => {}
            ' ' => plain.push('_'),
            '*' => plain.push('P'),
            '&' => plain.push('R'),
            '_' | '.' | '$' => plain.push(c),
            _ if c.is_alphanumeric() => plain.push(c),
            _ => plain += &format!("${:x}", u32::from(c)),
        }
    }
    plain
}

/// The scopes and the name of a demangled function, without its result, template arguments and parameters.
pub fn qualified_name(name: &str) -> String {
    let (mut kept, mut depth) = (String::new(), 0u32);
    for c in name.replace("(anonymous namespace)", "_GLOBAL__N_1").chars() {
        match c {
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            '(' => break,
            ' ' => kept.clear(),
            _ => kept.push(c),
        }
    }
    kept
}

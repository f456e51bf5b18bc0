//! The names of intrinsics, and the patterns that rows have for them.

/// An intrinsic's name without the overloaded types at its end: `llvm.smax` for `llvm.smax.v4i32`.
pub fn without_types(mut name: &str) -> &str {
    let is_type = |part: &str| {
        let is_numbered = |prefix: &str| {
            let rest = part.strip_prefix(prefix).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            // A type ends in a width or an address space, which `pred.i2v` and `pred.v2i` do not.
            rest.is_some_and(|rest| prefix == "p" || rest.ends_with(|c: char| c.is_ascii_digit() || c == 's'))
        };
        ["i", "f", "bf", "p", "v", "nxv", "a", "ppcf"].into_iter().any(is_numbered) || part.starts_with("sl_")
    };
    while let Some((rest, _)) = name.rsplit_once('.').filter(|(_, last)| is_type(last)) {
        name = rest;
    }
    name
}

/// Whether `name` is `pattern` and then only types. If so, `words` gains the choice made in each pair of brackets.
pub(super) fn matches(pattern: &'static str, name: &str, words: &mut Vec<&'static str>) -> bool {
    if let Some((choices, rest)) = pattern.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
        let before = words.len();
        return choices.split('|').any(|word| {
            words.truncate(before);
            words.push(word);
            name.strip_prefix(word).is_some_and(|name| matches(rest, name, words))
        });
    }
    let Some((letter, rest)) = pattern.split_at_checked(1) else { return without_types(name).is_empty() };
    match rest.strip_prefix('?') {
        Some(rest) => matches(rest, name.strip_prefix(letter).unwrap_or(name), words),
        None => name.strip_prefix(letter).is_some_and(|name| matches(rest, name, words)),
    }
}

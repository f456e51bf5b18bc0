//! Preconditions as people write them: `grid=16,16x4; n=1..64; k%16=0; 0.5 <= x < 2`.

use std::cmp::Ordering;

const FORMS: &str = "write it as n=5, n=1..64, n>0, n!=0, n%16=0 or grid=64x2";
const MAX_CLAUSES: usize = 256;

pub(crate) enum Clause<'a> {
    Grid { group_size: [u32; 3], groups: [u32; 3] },
    Argument { name: &'a str, tests: Vec<Test<'a>> },
}

#[derive(Clone, Copy)]
pub(crate) enum Test<'a> {
    Is(&'a str),
    IsNot(&'a str),
    /// The argument is on this side of the bound or, unless the test is strict, equal to it.
    Bound {
        side: Ordering,
        is_strict: bool,
        bound: &'a str,
    },
    Remainder {
        divisor: &'a str,
        remainder: &'a str,
    },
}

pub(crate) fn read(text: &str) -> Result<Vec<Clause<'_>>, String> {
    let parts = text.split([';', '\n']).flat_map(|part| part.split("&&")).flat_map(split_at_commas);
    let parts: Vec<&str> = parts.map(str::trim).filter(|part| !part.is_empty()).take(MAX_CLAUSES + 1).collect();
    if parts.len() > MAX_CLAUSES {
        return Err(format!("there are more than the limit of {MAX_CLAUSES} preconditions"));
    }
    parts.into_iter().map(clause).collect()
}

/// A comma also parts the lanes of a vector and the dimensions of a size, so it ends a clause only before another.
fn split_at_commas(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    for piece in text.split(',') {
        if at > 0 && piece.trim_end().trim_end_matches('>').contains(['=', '<', '>']) {
            parts.push(&text[start..at - 1]);
            start = at;
        }
        at += piece.len() + 1;
    }
    parts.push(text[start..].trim_end().trim_end_matches(','));
    parts
}

fn clause(text: &str) -> Result<Clause<'_>, String> {
    let unreadable = || format!("`{text}` is no precondition: {FORMS}");
    let (left, operator, right) = split_at_operator(text).ok_or_else(unreadable)?;
    let (name, tests) = match operator {
        _ if left.is_empty() || right.is_empty() => return Err(unreadable()),
        "=" | "==" if left.eq_ignore_ascii_case("grid") => return grid(right),
        "=" | "==" => equation(left, right),
        "!=" => (left, vec![Test::IsNot(right)]),
        _ => match split_at_operator(right) {
            Some((name, second @ ("<" | "<=" | ">" | ">="), last)) => {
                (name, vec![bound(operator, left, true), bound(second, last, false)])
            }
            Some(_) => return Err(unreadable()),
            None if is_name(right) && !is_name(left) => (right, vec![bound(operator, left, true)]),
            None => (left, vec![bound(operator, right, false)]),
        },
    };
    Ok(Clause::Argument { name: name.trim_start_matches('%'), tests })
}

fn split_at_operator(text: &str) -> Option<(&str, &str, &str)> {
    let (left, rest) = text.split_at(text.find(['=', '!', '<', '>'])?);
    let operator = ["==", "!=", "<=", ">=", "=", "<", ">"].into_iter().find(|it| rest.starts_with(it))?;
    Some((left.trim(), operator, rest[operator.len()..].trim()))
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c == '%' || c == '_' || c.is_alphabetic()) && !word.eq_ignore_ascii_case("inf")
}

fn equation<'a>(left: &'a str, right: &'a str) -> (&'a str, Vec<Test<'a>>) {
    if let Some((name, divisor)) = left.trim_start_matches('%').split_once('%') {
        return (name.trim(), vec![Test::Remainder { divisor: divisor.trim(), remainder: right }]);
    }
    let Some((low, high)) = right.split_once("..") else { return (left, vec![Test::Is(right)]) };
    let ends = [(">=", low.trim()), ("<=", high.trim_start_matches('=').trim())];
    let stated = ends.into_iter().filter(|(_, end)| !end.is_empty());
    (left, stated.map(|(operator, end)| bound(operator, end, false)).collect())
}

fn bound<'a>(operator: &str, bound: &'a str, is_before_name: bool) -> Test<'a> {
    let side = if operator.starts_with('<') == is_before_name { Ordering::Greater } else { Ordering::Less };
    Test::Bound { side, is_strict: !operator.ends_with('='), bound }
}

fn grid(text: &str) -> Result<Clause<'_>, String> {
    let (size, groups) = text.split_once(['x', 'X', '×']).unwrap_or((text, "1"));
    let grid = dimensions(size).zip(dimensions(groups)).map(|(group_size, groups)| Clause::Grid { group_size, groups });
    grid.ok_or_else(|| format!("`{text}` is no grid: write SIZE or SIZExGROUPS, such as 256, 64x4 or 16,16x2,2"))
}

fn dimensions(text: &str) -> Option<[u32; 3]> {
    let sizes = text.split(',').map(|size| size.trim().parse().ok().filter(|&size| size > 0));
    let sizes = sizes.collect::<Option<Vec<u32>>>().filter(|sizes| sizes.len() <= 3)?;
    Some([0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1)))
}

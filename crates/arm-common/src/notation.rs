//! The part of the notation for operand forms that both ARMs have: `a | b`, `(a | b)` and `(a)?`.

/// Reads one element from the start of a text.
type Reader<E> = fn(&mut &'static str) -> Option<E>;
type Forms<E> = Result<Vec<Vec<E>>, &'static str>;

/// Every list of elements that a notation stands for.
///
/// # Errors
/// With the piece of notation that is malformed.
pub fn flatten<E: Copy>(notation: &'static str, element: Reader<E>) -> Forms<E> {
    let mut rest = notation;
    let forms = alternatives(&mut rest, element)?;
    if rest.is_empty() { Ok(forms) } else { Err(rest) }
}

fn alternatives<E: Copy>(rest: &mut &'static str, element: Reader<E>) -> Forms<E> {
    let mut forms = sequence(rest, element)?;
    while eat(rest, "|") {
        forms.extend(sequence(rest, element)?);
    }
    Ok(forms)
}

fn sequence<E: Copy>(rest: &mut &'static str, element: Reader<E>) -> Forms<E> {
    let mut forms = vec![Vec::new()];
    loop {
        *rest = rest.trim_start();
        if rest.is_empty() || rest.starts_with(['|', ')']) {
            return Ok(forms);
        }
        let at = *rest;
        if eat(rest, "(") {
            let mut tails = alternatives(rest, element)?;
            if eat(rest, ")?") {
                tails.insert(0, Vec::new());
            } else if !eat(rest, ")") {
                return Err(at);
            }
            forms = forms.iter().flat_map(|head| tails.iter().map(move |tail| [&head[..], tail].concat())).collect();
        } else {
            let element = element(rest).ok_or(at)?;
            forms.iter_mut().for_each(|form| form.push(element));
        }
    }
}

pub fn take(rest: &mut &'static str, belongs: impl Fn(char) -> bool) -> &'static str {
    let taken;
    (taken, *rest) = rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
    taken
}

pub fn eat(rest: &mut &'static str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

//! Which functions of asm with no IR are kernels.

use lanestep_data::build;
use lanestep_isa::ARCHITECTURES;
use lanestep_target::directives::first_word;

use crate::view::FunctionOutline;

/// The name of each kernel, with the line of the directive that makes it one.
pub(crate) fn kernels(text: &str) -> impl Iterator<Item = (&str, u32)> {
    let known = || ARCHITECTURES.iter().flat_map(|arch| arch.kernel_directives());
    let opens = move |word: &str| word.starts_with('.') && known().any(|it| it.eq_ignore_ascii_case(word));
    let lines = text.lines().map(first_word).zip(1..);
    // In a macro's body, the name is a parameter.
    lines
        .filter(move |((word, name), _)| opens(word) && !name.contains('\\'))
        .map(|((_, name), line)| (name.trim_matches('"'), line))
}

/// Puts the kernels first, since they are what is launched, and adds those that `.type` did not declare.
pub(crate) fn with_kernels_first(mut functions: Vec<FunctionOutline>, text: &str) -> Vec<FunctionOutline> {
    let places: rustc_hash::FxHashMap<&str, usize> =
        functions.iter().enumerate().map(|(place, function)| (function.name.as_str(), place)).collect();
    let outline = |(name, line): (&str, u32)| match places.get(name) {
        Some(&place) => functions[place].clone(),
        None => build!(FunctionOutline { name: name.to_owned(), first_line: line, last_line: line }),
    };
    let mut all: Vec<FunctionOutline> = kernels(text).map(outline).collect();
    let launched: rustc_hash::FxHashSet<&str> = kernels(text).map(|(name, _)| name).collect();
    functions
        .retain(|function| !launched.contains(function.name.as_str()) && (all.is_empty() || !function.name.is_empty()));
    all.append(&mut functions);
    all
}

//! The C preprocessor, as it runs over a `.S` file. A `#` line that is none of its directives is a comment.

mod condition;
mod definitions;
mod tokens;

use rustc_hash::FxHashSet;

use self::{
    definitions::{Definitions, is_unfinished_call},
    tokens::{logical_lines, split_identifier},
};
use super::{
    Dialect, Expanded, Line, Origin, Outcome, ReadFile,
    budget::{Budget, check_depth, check_line_count},
    conditions::Conditions,
    statement::unquoted,
};
use crate::Diagnostic;

/// Whether a text is meant for the preprocessor. In one that is not, `# if it is zero` is a comment.
pub(super) fn is_used(text: &str, dialect: &Dialect) -> bool {
    let is_directive = |line: &str| {
        let (name, rest) = split_identifier(line.trim_start());
        let (subject, after) = split_identifier(rest.trim_start());
        let is_spaced = line.starts_with([' ', '\t']);
        match name {
            "include" => rest.trim_start().starts_with(['"', '<']),
            "endif" => true,
            "define" if is_spaced => {
                !subject.is_empty() && !subject.contains(char::is_lowercase) || after.starts_with('(')
            }
            "define" | "undef" | "ifdef" | "ifndef" | "error" => !is_spaced,
            "if" => !is_spaced && !subject.contains(char::is_lowercase),
            _ => false,
        }
    };
    dialect.is_preprocessed || text.lines().filter_map(|line| line.trim_start().strip_prefix('#')).any(is_directive)
}

pub(super) fn preprocess(
    text: &str,
    dialect: &Dialect,
    read_file: ReadFile<'_>,
    output: &mut Expanded,
    budget: &mut Budget,
) -> Outcome<Vec<Line>> {
    let mut definitions = Definitions::default();
    for definition in &dialect.definitions {
        definitions
            .define(definition, budget)
            .map_err(|problem| output.place(problem, definition, Origin::default()))?;
    }
    let (lines, read_once) = Default::default();
    let mut preprocessor = Preprocessor { read_file, output, budget, definitions, read_once, lines };
    preprocessor.file(text, Origin::default(), 0)?;
    Ok(preprocessor.lines)
}

struct Preprocessor<'a> {
    read_file: ReadFile<'a>,
    output: &'a mut Expanded,
    budget: &'a mut Budget,
    definitions: Definitions,
    /// The files that say `#pragma once`.
    read_once: FxHashSet<String>,
    lines: Vec<Line>,
}

impl Preprocessor<'_> {
    fn file(&mut self, text: &str, origin: Origin, depth: usize) -> Outcome {
        check_depth(depth)?;
        let (mut conditions, mut lines) = (Conditions::default(), logical_lines(text));
        while let Some((number, text)) = lines.next() {
            let line = Line { text, origin: origin.at_line(number) };
            let outcome = match line.text.trim_start().strip_prefix('#') {
                Some(directive) => self.directive(directive.trim(), &line, &mut conditions, depth),
                None if conditions.is_skipping() => Ok(()),
                None => self.text(line.clone(), &mut lines),
            };
            outcome.map_err(|problem| self.output.place(problem, &line.text, line.origin))?;
        }
        conditions.unclosed().map_or(Ok(()), |opener| {
            Err(self.output.place(Diagnostic::invalid(0, "#if has no #endif"), &opener.text, opener.origin))
        })
    }

    /// A macro's arguments may run on into the following lines.
    fn text(&mut self, mut line: Line, following: &mut impl Iterator<Item = (u32, String)>) -> Outcome {
        check_line_count(self.lines.len())?;
        let text = loop {
            match self.definitions.expand(&line.text, self.budget) {
                Err(problem) if is_unfinished_call(&problem) => {
                    line.text.extend([" ", &following.next().ok_or(problem)?.1]);
                }
                expanded => break expanded?,
            }
        };
        let is_rewritten = !text.split_whitespace().eq(line.text.split_whitespace());
        self.lines.push(Line { text, origin: Origin { is_rewritten, ..line.origin } });
        Ok(())
    }

    fn directive(&mut self, text: &str, line: &Line, conditions: &mut Conditions, depth: usize) -> Outcome {
        let (name, rest) = split_identifier(text);
        let rest = rest.trim_start();
        let mut holds = || match name.trim_start_matches("el") {
            "if" => condition::holds(rest, &mut self.definitions, self.budget),
            test => Ok(self.definitions.has(split_identifier(rest).0) == (test == "ifdef")),
        };
        match name {
            "if" | "ifdef" | "ifndef" => conditions.open(line.clone(), holds),
            "elif" | "elifdef" | "elifndef" => conditions.else_if("#elif", &mut holds),
            "else" => conditions.otherwise("#else"),
            "endif" => conditions.close("#endif"),
            _ if conditions.is_skipping() => Ok(()),
            "define" => self.definitions.define(rest, self.budget),
            "include" => self.include(rest, line, depth),
            "error" => Err(Diagnostic::invalid(0, "the asm reaches #error").with_detail(rest)),
            "include_next" | "import" | "embed" => Err(Diagnostic::unsupported(0, format!("directive #{name}"))),
            _ => {
                match (name, rest) {
                    ("undef", _) => self.definitions.forget(split_identifier(rest).0),
                    ("warning", _) => self.output.warn(rest, line.origin),
                    ("pragma", "once") => self.read_once.extend(self.output.file(line.origin.place).map(str::to_owned)),
                    _ => {}
                }
                Ok(())
            }
        }
    }

    fn include(&mut self, text: &str, line: &Line, depth: usize) -> Outcome {
        let text =
            if text.starts_with(['"', '<']) { text.to_owned() } else { self.definitions.expand(text, self.budget)? };
        let text = text.trim();
        let name = unquoted(text).or_else(|| text.strip_prefix('<')?.strip_suffix('>'));
        let name = name.ok_or_else(|| Diagnostic::invalid(0, "#include takes a name in quotes or angle brackets"))?;
        let (contents, inside) = self.output.open(name, (&line.text, line.origin), self.read_file, self.budget)?;
        if self.output.file(inside.place).is_some_and(|path| self.read_once.contains(path)) {
            return Ok(());
        }
        self.file(&contents, inside, depth + 1)
    }
}

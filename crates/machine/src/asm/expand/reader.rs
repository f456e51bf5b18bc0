//! Reads statements in order, as GNU as does: it skips, collects, expands or writes out each one.

use std::{borrow::Cow, rc::Rc};

use rustc_hash::FxHashMap;

use super::{
    Dialect, Expanded, Line, Origin, Outcome, ReadFile, Translator,
    arguments::{Arguments, Style},
    budget::{Budget, MAX_LINES, check_depth, check_line_count},
    conditions::{self, Conditions},
    cpp,
    macros::{Bindings, Macro},
    names::Names,
    sections::Sections,
    semicolons,
    statement::{Statement, split_word, unquoted},
};
use crate::{
    Diagnostic,
    asm::{
        data::takes_numbers,
        listing::{METADATA_BLOCKS, strip_comments},
    },
};

/// Whether to read on.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Next,
    /// `.exitm` leaves the innermost macro or repeat.
    Exit,
    End,
}

/// A macro or a repeat whose closing directive has not come yet.
struct Block {
    opener: Line,
    is_macro: bool,
    body: Vec<Line>,
    /// How many blocks of its kind are open inside it.
    nested: usize,
}

/// One file or one expansion, which has to close all that it opens.
#[derive(Default)]
struct Frame {
    conditions: Conditions,
    block: Option<Block>,
    is_expansion: bool,
}

pub(super) struct Reader<'a> {
    dialect: &'a Dialect,
    read_file: ReadFile<'a>,
    output: Expanded,
    budget: Budget,
    names: Names,
    sections: Sections,
    /// By their names in lower case.
    macros: FxHashMap<String, Rc<Macro>>,
    macro_calls: usize,
    local_names: usize,
    depth: usize,
    is_alternate: bool,
    translator: Option<Box<dyn Translator>>,
    in_metadata: bool,
    in_descriptor: bool,
}

impl<'a> Reader<'a> {
    pub fn new(dialect: &'a Dialect, read_file: ReadFile<'a>) -> Self {
        Self {
            dialect,
            read_file,
            output: Expanded::default(),
            budget: Budget::default(),
            names: Names::new(dialect),
            sections: Sections::new(),
            macros: FxHashMap::default(),
            macro_calls: 0,
            local_names: 0,
            depth: 0,
            is_alternate: false,
            translator: None,
            in_metadata: false,
            in_descriptor: false,
        }
    }

    pub fn read_all(mut self, text: &str) -> Expanded {
        self.output.problem = self.main_file(text.trim_start_matches('\u{feff}')).err();
        self.output.depends_on_cpu |= self.dialect.symbols.iter().any(|(name, _)| text.contains(name));
        self.output
    }

    fn main_file(&mut self, text: &str) -> Outcome<Flow> {
        if cpp::is_used(text, self.dialect) {
            self.output.depends_on_cpu = true;
            let lines = cpp::preprocess(text, self.dialect, self.read_file, &mut self.output, &mut self.budget)?;
            return self.lines(lines.iter().map(|line| (line.text.as_str(), line.origin)));
        }
        if let Some(translator) = (self.dialect.translator_for)(text) {
            self.output.push(&[translator.preamble()], Origin::default());
            self.translator = Some(translator);
            return self.file(text, Origin::default());
        }
        if self.dialect.syntax.comment == Some(b';') {
            return self.file(text, Origin::default());
        }
        let text = semicolons::without_comments(text, self.dialect, &mut self.output);
        self.file(&text, Origin::default())
    }

    fn file(&mut self, text: &str, origin: Origin) -> Outcome<Flow> {
        let Some(translator) = &mut self.translator else {
            return self.lines(text.lines().zip(1..).map(|(text, number)| (text, origin.at_line(number))));
        };
        let lines = translator.translate(text);
        self.lines(lines.iter().map(|(number, text)| (text.as_str(), origin.at_line(*number))))
    }

    fn lines<'t>(&mut self, lines: impl Iterator<Item = (&'t str, Origin)>) -> Outcome<Flow> {
        let (mut frame, mut in_comment, mut comment_start) = (Frame::default(), false, Origin::default());
        for (text, origin) in lines.filter(|(text, _)| !text.is_empty()) {
            let was_in_comment = in_comment;
            let pieces = strip_comments(text, self.dialect.syntax, &mut in_comment);
            let whole = Some(text).filter(|_| pieces.len() == 1 && !was_in_comment && !in_comment);
            if !was_in_comment {
                comment_start = origin;
            }
            for piece in &pieces {
                if self.statement(&mut frame, piece, origin, whole)? == Flow::End {
                    return Ok(Flow::End);
                }
            }
        }
        if in_comment {
            return Err(self.output.place(Diagnostic::invalid(0, "this comment is never closed"), "/*", comment_start));
        }
        self.close(&frame).map(|()| Flow::Next)
    }

    fn close(&mut self, frame: &Frame) -> Outcome {
        let (opener, closer) = match (&frame.block, frame.conditions.unclosed()) {
            (Some(block), _) => (&block.opener, if block.is_macro { ".endm" } else { ".endr" }),
            (None, Some(opener)) => (opener, ".endif"),
            (None, None) => return Ok(()),
        };
        let problem = Diagnostic::invalid(0, format!("{} has no {closer}", Statement::parse(&opener.text).word));
        Err(self.output.place(problem, &opener.text, opener.origin))
    }

    /// `whole` is the line with its comments, if it holds only this statement.
    fn statement(&mut self, frame: &mut Frame, text: &str, origin: Origin, whole: Option<&str>) -> Outcome<Flow> {
        let outcome = check_line_count(self.output.line_count()).and_then(|()| self.follow(frame, text, origin, whole));
        outcome.map_err(|problem| self.output.place(problem, text, origin))
    }

    fn follow(&mut self, frame: &mut Frame, text: &str, origin: Origin, whole: Option<&str>) -> Outcome<Flow> {
        let statement = Statement::parse(text);
        let line = |text: &str| Line { text: text.to_owned(), origin };
        let (word, conditions) = (statement.word.as_str(), &mut frame.conditions);
        if let Some(block) = &mut frame.block {
            block.collect(&statement, line(text));
            return frame.block.take_if(|block| block.nested == 0).map_or(Ok(Flow::Next), |block| self.finish(block));
        }
        if self.in_metadata {
            self.in_metadata = !word.strip_prefix(".end_").is_some_and(|block| METADATA_BLOCKS.contains(&block));
            self.output.push(&[whole.unwrap_or(text)], origin);
            return Ok(Flow::Next);
        }
        let is_language = super::is_language_directive(word) && statement.assignment().is_none();
        if !conditions.is_skipping() {
            if !is_language && self.called_macro(&statement).is_none() {
                return self.plain(&statement, origin, whole).map(|()| Flow::Next);
            }
            self.define_labels(&statement)?;
            self.write_labels(&statement, origin);
        }
        match word {
            ".else" => conditions.otherwise(word)?,
            ".elseif" => conditions.else_if(word, || conditions::holds(&statement, &self.names))?,
            ".endif" => conditions.close(word)?,
            _ if word.starts_with(".if") => {
                conditions.open(line(statement.text), || conditions::holds(&statement, &self.names))?;
            }
            _ if conditions.is_skipping() => {}
            ".macro" | ".rept" | ".rep" | ".irp" | ".irpc" => {
                let (opener, is_macro) = (line(statement.text), word == ".macro");
                frame.block = Some(Block { opener, is_macro, body: Vec::new(), nested: 1 });
            }
            ".exitm" if frame.is_expansion => return Ok(Flow::Exit),
            _ => return self.carry_out(&statement, origin),
        }
        Ok(Flow::Next)
    }

    fn called_macro(&self, statement: &Statement<'_>) -> Option<Rc<Macro>> {
        let called = self.macros.get(&statement.word)?;
        (statement.assignment().is_none() && statement.alias().is_none()).then(|| Rc::clone(called))
    }

    fn carry_out(&mut self, statement: &Statement<'_>, origin: Origin) -> Outcome<Flow> {
        let Statement { word, rest, .. } = statement;
        match word.as_str() {
            ".end" => return Ok(Flow::End),
            ".altmacro" | ".noaltmacro" => self.is_alternate = word == ".altmacro",
            ".unreq" => self.names.forget_alias(rest),
            ".purgem" => rest.split(',').for_each(|name| drop(self.macros.remove(&name.trim().to_ascii_lowercase()))),
            ".include" => {
                let name = unquoted(rest).ok_or_else(|| Diagnostic::invalid(0, ".include takes a name in quotes"))?;
                let (text, inside) =
                    self.output.open(name, (statement.text, origin), self.read_file, &mut self.budget)?;
                self.output.depends_on_cpu = true;
                let flow = self.nested(|reader| reader.file(&text, inside))?;
                // Every file of armasm's has an `END` of its own.
                return Ok(if self.translator.is_some() { Flow::Next } else { flow });
            }
            _ => {
                let stray = || Diagnostic::invalid(0, format!("{word} is outside any macro or repeat"));
                let called = self.called_macro(statement).ok_or_else(stray)?;
                return self.call(&called, statement, origin);
            }
        }
        Ok(Flow::Next)
    }

    fn style(&self) -> Style<'_> {
        Style { alternate: self.is_alternate.then_some(&self.names), splits_only_words: false }
    }

    fn call(&mut self, called: &Macro, statement: &Statement<'_>, origin: Origin) -> Outcome<Flow> {
        let style = Style { alternate: self.is_alternate.then_some(&self.names), splits_only_words: false };
        let mut values = called.bind(statement.rest, style, &mut self.budget)?;
        let mut body = &called.body[..];
        while let [first, rest @ ..] = body
            && self.is_alternate
            && let (word, names) = split_word(first.text.trim_start())
            && word.eq_ignore_ascii_case("local")
        {
            self.budget.spend_bytes(first.text.len())?;
            for name in names.split(',') {
                self.local_names += 1;
                values.insert(name.trim().to_owned(), format!(".LL{:04x}", self.local_names));
            }
            body = rest;
        }
        let (calls_before, turn) = (Some(self.macro_calls), called.calls.replace(called.calls.get() + 1));
        self.macro_calls += 1;
        let call = self.output.call(statement.text, origin);
        let bindings = Bindings { values, calls_before, turn, is_alternate: self.is_alternate };
        let flow = self.expand(body, &bindings, call)?;
        Ok(if flow == Flow::End { flow } else { Flow::Next })
    }

    /// Defines a macro, or carries out a repeat. What is wrong with either is in its first line.
    fn finish(&mut self, Block { opener, is_macro, body, .. }: Block) -> Outcome<Flow> {
        let header = Statement::parse(&opener.text);
        let outcome = if is_macro { self.define(header.rest, body) } else { self.repeat(&header, &body) };
        outcome.map_err(|problem| self.output.place(problem, &opener.text, opener.origin))
    }

    fn define(&mut self, header: &str, body: Vec<Line>) -> Outcome<Flow> {
        let defined = Macro::new(header, body, self.style())?;
        match self.macros.insert(defined.name.to_ascii_lowercase(), Rc::new(defined)) {
            Some(earlier) => Err(Diagnostic::invalid(0, "macro defined twice").with_detail(&earlier.name)),
            None => Ok(Flow::Next),
        }
    }

    fn repeat(&mut self, header: &Statement<'_>, body: &[Line]) -> Outcome<Flow> {
        let is_counted = header.word.starts_with(".rep");
        let (name, values) = if is_counted { ("", Vec::new()) } else { self.values_of(header)? };
        let count = if is_counted { self.names.number(header.rest)? } else { values.len() as i64 };
        if count < 0 {
            return Err(Diagnostic::invalid(0, "a repeat's count is negative").with_detail(count.to_string()));
        }
        let mut bindings = Bindings { is_alternate: self.is_alternate && !is_counted, ..Bindings::default() };
        for turn in 0..count {
            bindings.turn = turn as usize;
            if let Some(value) = values.get(bindings.turn) {
                self.budget.spend_bytes(name.len())?;
                bindings.values.insert(name.to_owned(), value.clone());
                bindings.calls_before = Some(self.macro_calls);
            }
            match self.expand(body, &bindings, None)? {
                Flow::Next => {}
                Flow::Exit => break,
                Flow::End => return Ok(Flow::End),
            }
        }
        Ok(Flow::Next)
    }

    /// The parameter of an `.irp` or an `.irpc`, and its values. With none, the body is read once.
    fn values_of<'t>(&self, header: &Statement<'t>) -> Outcome<(&'t str, Vec<String>)> {
        let (name, list) = split_word(header.rest);
        if name.is_empty() {
            return Err(Diagnostic::invalid(0, format!("{} takes a name, then values", header.word)));
        }
        let list = list.trim_start().strip_prefix(',').unwrap_or(list).trim();
        // Each value costs a line, so one past the limit is never read.
        let mut values = Vec::new();
        if header.word == ".irpc" {
            let unspaced = || list.replace(' ', "");
            values.extend(
                unquoted(list).map_or_else(unspaced, str::to_owned).chars().take(MAX_LINES + 1).map(String::from),
            );
        } else {
            let mut arguments = Arguments::new(list, self.style());
            while !arguments.is_empty() && values.len() <= MAX_LINES {
                values.push(arguments.value()?);
            }
        }
        values.resize(values.len().max(1), String::new());
        Ok((name, values))
    }

    /// `call` is that of a macro. The lines of a repeat keep the one that they have.
    fn expand(&mut self, body: &[Line], bindings: &Bindings, call: Option<u32>) -> Outcome<Flow> {
        self.budget.spend_line()?;
        self.nested(|reader| {
            let mut frame = Frame { is_expansion: true, ..Frame::default() };
            for line in body {
                reader.budget.spend_line()?;
                let text = bindings.apply(&line.text, &mut reader.budget)?;
                let is_rewritten = line.origin.is_rewritten || text != line.text;
                let origin = Origin { call: call.or(line.origin.call), is_rewritten, ..line.origin };
                for piece in strip_comments(&text, reader.dialect.syntax, &mut false) {
                    match reader.statement(&mut frame, &piece, origin, None)? {
                        Flow::Next => {}
                        flow => return Ok(flow),
                    }
                }
            }
            reader.close(&frame).map(|()| Flow::Next)
        })
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Outcome<Flow>) -> Outcome<Flow> {
        self.depth += 1;
        check_depth(self.depth)?;
        let flow = read(self)?;
        self.depth -= 1;
        Ok(flow)
    }

    fn define_labels(&mut self, statement: &Statement<'_>) -> Outcome {
        statement.labels.iter().for_each(|label| self.sections.note_label(label));
        statement.labels.iter().try_for_each(|label| self.names.define_label(label))
    }

    fn write_labels(&mut self, statement: &Statement<'_>, origin: Origin) {
        statement.labels.iter().for_each(|label| self.output.push(&[label, ":"], origin));
    }

    /// Writes out a statement that stands for itself.
    fn plain(&mut self, statement: &Statement<'_>, origin: Origin, whole: Option<&str>) -> Outcome {
        self.define_labels(statement)?;
        match (self.resolved(statement, origin)?, whole) {
            (Cow::Borrowed(_), Some(whole)) => self.output.push(&[whole], origin),
            (text, _) => {
                self.write_labels(statement, origin);
                if !text.is_empty() {
                    let is_rewritten = origin.is_rewritten || text != statement.text;
                    self.output.push(&["  ", &text], Origin { is_rewritten, ..origin });
                }
            }
        }
        Ok(())
    }

    /// A statement with its symbols and aliases put in; borrowed if that changes nothing, and empty if nothing is left.
    fn resolved<'t>(&mut self, statement: &Statement<'t>, origin: Origin) -> Outcome<Cow<'t, str>> {
        let Statement { text, word, rest, .. } = statement;
        let with_rest = |new: Cow<'_, str>| match new {
            Cow::Borrowed(_) => Cow::Borrowed(*text),
            Cow::Owned(new) => Cow::Owned(format!("{} {new}", statement.name())),
        };
        if let Some((directive, name, value)) = statement.assignment() {
            if self.in_descriptor {
                return Ok(with_rest(self.names.with_current_values(rest)));
            }
            return Ok(match self.names.assign(directive, name, value)? {
                Some((new, Cow::Borrowed(_))) if new == name && directive != ".eqv" => Cow::Borrowed(*text),
                Some((name, value)) => Cow::Owned(format!(".set {name}, {value}")),
                None => Cow::Owned(String::new()),
            });
        }
        if let Some((directive, register)) = statement.alias().filter(|_| self.dialect.syntax.has_register_aliases) {
            let warning = self.names.alias(statement.name(), directive, register)?;
            warning.into_iter().for_each(|warning| self.output.warn(warning, origin));
            return Ok(Cow::Owned(String::new()));
        }
        if !word.starts_with('.') {
            if !text.is_empty() {
                self.sections.note_instruction()?;
            }
            return Ok(with_rest(self.names.in_operands(word, rest)));
        }
        if let Some(directive) = self.sections.change(statement)? {
            return Ok(if directive == *text { Cow::Borrowed(*text) } else { Cow::Owned(directive.to_owned()) });
        }
        let said = unquoted(rest).unwrap_or(rest);
        match word.as_str() {
            ".error" | ".err" | ".abort" => {
                return Err(Diagnostic::invalid(0, format!("the asm reaches {word}")).with_detail(said));
            }
            ".warning" => self.output.warn(said, origin),
            ".amd_kernel_code_t" | ".end_amd_kernel_code_t" => self.in_descriptor = word == ".amd_kernel_code_t",
            _ if takes_numbers(word) => return Ok(with_rest(self.names.with_numbers(rest))),
            _ if word.starts_with(".amdhsa_") => return Ok(with_rest(self.names.with_current_values(rest))),
            _ => self.in_metadata = METADATA_BLOCKS.contains(&&word[1..]),
        }
        Ok(Cow::Borrowed(*text))
    }
}

impl Block {
    fn collect(&mut self, statement: &Statement<'_>, mut line: Line) {
        // A label that is built from a parameter is not yet one.
        let after_label =
            statement.text.split_once(':').filter(|(label, _)| label.contains('\\') && !label.contains(' '));
        let word = after_label.map_or_else(|| statement.word.clone(), |(_, rest)| Statement::parse(rest).word);
        match (self.is_macro, word.as_str()) {
            (true, ".macro") | (false, ".rept" | ".rep" | ".irp" | ".irpc") => self.nested += 1,
            (true, ".endm" | ".endmacro") | (false, ".endr") => self.nested -= 1,
            _ => {}
        }
        if self.nested == 0 {
            line.text.truncate(line.text.rfind(':').map_or(0, |colon| colon + 1));
        }
        if !line.text.trim().is_empty() {
            self.body.push(line);
        }
    }
}

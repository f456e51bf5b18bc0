//! The YAML that kernel metadata is written in: maps and lists, by indentation or in brackets.

use lanestep_machine::Diagnostic;

const MAX_DEPTH: usize = 32;

pub(super) struct Node {
    pub line: u32,
    value: Value,
}

enum Value {
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Node {
    /// A map's value, by any of these keys in their [`plain`] spelling.
    pub fn get(&self, keys: &[&str]) -> Option<&Node> {
        let Value::Map(entries) = &self.value else { return None };
        entries.iter().find(|(key, _)| keys.contains(&key.as_str())).map(|(_, node)| node)
    }

    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn text(&self) -> &str {
        if let Value::Text(text) = &self.value { text } else { "" }
    }
}

/// Versions of the metadata spell one word as `.value_kind` or `ValueKind`; this is `valuekind` for both.
pub(super) fn plain(word: &str) -> String {
    word.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

pub(super) fn error(line: u32, detail: impl Into<String>) -> Diagnostic {
    Diagnostic::invalid(line, "the kernel metadata cannot be read").with_detail(detail)
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u32,
    indent: usize,
    text: &'a str,
}

impl Line<'_> {
    fn is_item(&self) -> bool {
        self.text.strip_prefix('-').is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
    }
}

/// The lines that are left, the next one last.
struct Reader<'a>(Vec<Line<'a>>);

pub(super) fn read<'a>(lines: impl Iterator<Item = (&'a str, u32)>) -> Result<Node, Diagnostic> {
    let line = |(text, number): (&'a str, u32)| Line {
        number,
        indent: text.len() - text.trim_start().len(),
        text: without_comment(text).trim(),
    };
    let mut lines: Vec<Line> = lines.map(line).filter(|line| !matches!(line.text, "" | "---" | "...")).collect();
    lines.reverse();
    let mut reader = Reader(lines);
    let root = reader.block(0)?;
    reader.0.last().map_or(Ok(root), |line| Err(error(line.number, "this line fits under none above it")))
}

/// The assembler takes its own comments out before YAML sees the text.
fn without_comment(text: &str) -> &str {
    let starts_comment = |&(at, c): &(usize, char)| {
        c == ';' || text[at..].starts_with("//") || c == '#' && !text[..at].ends_with(|c: char| !c.is_whitespace())
    };
    &text[..unquoted(text).find(starts_comment).map_or(text.len(), |(at, _)| at)]
}

/// The characters that are outside quotes, with their offsets.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut quote = None;
    text.char_indices().filter(move |&(_, c)| {
        let was_quoted = quote.is_some();
        if matches!(c, '\'' | '"') && quote.is_none_or(|open| open == c) {
            quote = if was_quoted { None } else { Some(c) };
        }
        !was_quoted && quote.is_none()
    })
}

fn split_key(text: &str) -> Option<(&str, &str)> {
    let ends_key = |&(at, c): &(usize, char)| c == ':' && !text[at + 1..].starts_with(|c: char| !c.is_whitespace());
    let (at, _) = unquoted(text).find(ends_key).filter(|_| !text.starts_with(['{', '[']))?;
    Some((&text[..at], text[at + 1..].trim()))
}

fn nesting(c: char) -> isize {
    isize::from(matches!(c, '{' | '[')) - isize::from(matches!(c, '}' | ']'))
}

impl<'a> Reader<'a> {
    fn block(&mut self, depth: usize) -> Result<Node, Diagnostic> {
        let Some(&first) = self.0.last() else { return Ok(Node { line: 0, value: Value::List(Vec::new()) }) };
        let value = if depth > MAX_DEPTH {
            return Err(too_deep(first.number));
        } else if first.is_item() {
            Value::List(self.list(first.indent, depth)?)
        } else if split_key(first.text).is_some() {
            Value::Map(self.map(first.indent, depth)?)
        } else {
            self.0.pop();
            return self.inline(first, depth);
        };
        Ok(Node { line: first.number, value })
    }

    fn list(&mut self, indent: usize, depth: usize) -> Result<Vec<Node>, Diagnostic> {
        let mut items = Vec::new();
        while let Some(line) = self.0.pop_if(|line| line.indent == indent && line.is_item()) {
            let text = line.text[1..].trim_start();
            let content = Line { indent: indent + line.text.len() - text.len(), text, ..line };
            self.0.extend((!text.is_empty()).then_some(content));
            if self.0.last().is_some_and(|next| next.indent > indent) {
                items.push(self.block(depth + 1)?);
            }
        }
        Ok(items)
    }

    fn map(&mut self, indent: usize, depth: usize) -> Result<Vec<(String, Node)>, Diagnostic> {
        let mut entries = Vec::new();
        while let Some(line) = self.0.pop_if(|line| line.indent == indent && !line.is_item()) {
            let (key, text) = split_key(line.text).ok_or_else(|| error(line.number, "`key: value` is expected"))?;
            let is_under = |next: &Line| next.indent > indent || next.indent == indent && next.is_item();
            let has_block = text.is_empty() && self.0.last().is_some_and(is_under);
            let node = if has_block { self.block(depth + 1)? } else { self.inline(Line { text, ..line }, depth)? };
            entries.push((plain(key), node));
        }
        Ok(entries)
    }

    /// A value that starts on a line which has been taken. It may go on over the next ones.
    fn inline(&mut self, line: Line<'a>, depth: usize) -> Result<Node, Diagnostic> {
        let opened = |text: &str| unquoted(text).map(|(_, c)| nesting(c)).sum::<isize>();
        let mut text = line.text.to_owned();
        let mut open = if text.starts_with(['{', '[']) { opened(&text) } else { 0 };
        while open > 0 {
            let next = self.0.pop().ok_or_else(|| error(line.number, "a bracket is never closed"))?;
            text.extend([" ", next.text]);
            open += opened(next.text);
        }
        while text.starts_with(['|', '>']) && self.0.pop_if(|next| next.indent > line.indent).is_some() {}
        bracketed(&text, line.number, depth)
    }
}

fn bracketed(text: &str, line: u32, depth: usize) -> Result<Node, Diagnostic> {
    let inside = |close: char| {
        let inside = text[1..].strip_suffix(close).ok_or_else(|| error(line, format!("`{close}` must end this value")));
        inside.map(split_at_commas)
    };
    let entry = |part: &str| {
        let (key, value) = split_key(part).ok_or_else(|| error(line, "`key: value` is expected"))?;
        Ok((plain(key), bracketed(value, line, depth + 1)?))
    };
    let value = match text.chars().next() {
        _ if depth > MAX_DEPTH => return Err(too_deep(line)),
        Some('{') => Value::Map(inside('}')?.into_iter().map(entry).collect::<Result<_, Diagnostic>>()?),
        Some('[') => Value::List(
            inside(']')?.into_iter().map(|part| bracketed(part, line, depth + 1)).collect::<Result<_, _>>()?,
        ),
        // LLVM tags a name such as `n`, which YAML would take for "no".
        _ => Value::Text(text.trim_start_matches("!str ").trim_matches(['\'', '"']).to_owned()),
    };
    Ok(Node { line, value })
}

fn split_at_commas(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut open) = (Vec::new(), 0, 0);
    for (at, c) in unquoted(text).chain([(text.len(), ',')]) {
        open += nesting(c);
        if c == ',' && (open == 0 || at == text.len()) {
            parts.extend(Some(text[start..at].trim()).filter(|part| !part.is_empty()));
            start = at + 1;
        }
    }
    parts
}

fn too_deep(line: u32) -> Diagnostic {
    error(line, format!("it is nested more than the limit of {MAX_DEPTH} levels"))
}

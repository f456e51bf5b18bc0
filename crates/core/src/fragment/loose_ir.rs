//! Wraps loose IR instructions in functions, whose undefined values become arguments and whose unused ones the result.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Fragment, Line, MAX_NOTES, gap_note};

/// Lines whose numbers are further apart than this come from different functions.
const WIDEST_GAP: u32 = 6;
const MAX_RESULTS: usize = 16;
const SCALAR_TYPES: [&str; 5] = ["half", "bfloat", "float", "double", "ptr"];

pub(super) fn is_instruction(text: &str) -> bool {
    let assigns = split_result(text).is_some_and(|(_, rest)| !rest.starts_with("type "));
    assigns
        || ["ret ", "store ", "call ", "tail call ", "br "]
            .iter()
            .any(|start| text.starts_with(start) && text.contains(['%', '@']))
}

/// `%name = rest`.
fn split_result(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = split_word(text.strip_prefix('%')?);
    Some((name, rest.trim_start().strip_prefix('=')?.trim_start()))
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !(c.is_ascii_alphanumeric() || "_.$-".contains(c))).unwrap_or(text.len()))
}

struct Instruction<'a> {
    line: &'a Line,
    text: String,
    result: Option<String>,
    /// Each value used, with its type.
    uses: Vec<(String, String)>,
}

impl<'a> Instruction<'a> {
    fn new(line: &'a Line) -> Self {
        let text = without_numbered_values(line.text.split(';').next().unwrap_or_default().trim());
        let (result, operation) =
            split_result(&text).map_or((None, text.as_str()), |(name, rest)| (Some(name.to_owned()), rest));
        let uses = typed_uses(operation);
        Instruction { line, text, result, uses }
    }

    fn is_return(&self) -> bool {
        self.text.starts_with("ret ")
    }
}

/// The instructions of one function.
#[derive(Default)]
struct Group<'a> {
    instructions: Vec<Instruction<'a>>,
    arguments: Vec<String>,
    /// The arguments' names with their types, and the results' names.
    known: FxHashMap<String, Option<String>>,
}

impl<'a> Group<'a> {
    fn can_take(&self, next: &Instruction<'_>) -> bool {
        let is_near = |last: &Instruction<'_>| {
            next.line.number.zip(last.line.number).is_none_or(|(next, last)| next > last && next - last <= WIDEST_GAP)
        };
        let retypes = |(name, ty): &(String, String)| matches!(self.known.get(name), Some(Some(known)) if known != ty);
        self.instructions.last().is_some_and(|last| !last.is_return() && is_near(last))
            && next.result.as_ref().is_none_or(|name| !self.known.contains_key(name))
            && !next.uses.iter().any(retypes)
    }

    fn push(&mut self, instruction: Instruction<'a>) {
        for (name, ty) in &instruction.uses {
            if !self.known.contains_key(name) {
                self.known.insert(name.clone(), Some(ty.clone()));
                self.arguments.push(format!("{ty} %{name}"));
            }
        }
        self.known.extend(instruction.result.clone().map(|name| (name, None)));
        self.instructions.push(instruction);
    }

    /// The function's result type, and the instructions that return it.
    fn ending(&self) -> (String, String) {
        if let Some(last) = self.instructions.last().filter(|last| last.is_return()) {
            return (
                split_type(last.text["ret ".len()..].trim_start()).map_or("void", |(ty, _)| ty).to_owned(),
                String::new(),
            );
        }
        let results = self.unused_results();
        if let [(name, ty)] = &results[..] {
            return (ty.clone(), format!("ret {ty} %{name}"));
        } else if results.is_empty() {
            return ("void".to_owned(), "ret void".to_owned());
        }
        let all = format!("{{ {} }}", results.iter().map(|(_, ty)| ty.as_str()).collect::<Vec<_>>().join(", "));
        let (mut code, mut so_far) = (String::new(), "poison".to_owned());
        for (index, (name, ty)) in results.iter().enumerate() {
            code += &format!("%result.{index} = insertvalue {all} {so_far}, {ty} %{name}, {index} ");
            so_far = format!("%result.{index}");
        }
        let code = format!("{code}ret {all} {so_far}");
        (all, code)
    }

    /// The parser knows their types.
    fn unused_results(&self) -> Vec<(&str, String)> {
        let body: Vec<_> = self.instructions.iter().map(|instruction| instruction.text.as_str()).collect();
        let module = lanestep_ir::parse(&format!(
            "define void @f({}) {{\n{}\nret void\n}}\n",
            self.arguments.join(", "),
            body.join("\n")
        ));
        let parsed = module.definitions().flat_map(|(_, function)| &function.body).flat_map(|body| body.instructions());
        let types: FxHashMap<u32, String> =
            parsed.map(|instruction| (instruction.position.line, instruction.ty.to_string())).collect();
        let used: FxHashSet<&String> =
            self.instructions.iter().flat_map(|instruction| &instruction.uses).map(|(name, _)| name).collect();
        let results = (2..).zip(&self.instructions).filter_map(|(line, instruction)| {
            Some((instruction.result.as_ref().filter(|name| !used.contains(name))?.as_str(), types.get(&line)?.clone()))
        });
        results.take(MAX_RESULTS).collect()
    }
}

pub(super) fn read(lines: &[Line]) -> Fragment {
    let mut rows = vec![String::new(); lines.len()];
    let mut notes = Vec::new();
    let mut groups: Vec<Group<'_>> = Vec::new();
    for line in lines {
        let text = line.text.trim();
        if line.is_cut() || (is_instruction(text) && !is_balanced(text)) {
            notes.push(line.left_out("was cut short"));
        } else if text.starts_with("br ") || split_result(text).is_some_and(|(_, rest)| rest.starts_with("phi ")) {
            notes.push(line.left_out("is control flow without its blocks"));
        } else if is_instruction(text) {
            let instruction = Instruction::new(line);
            if !groups.last().is_some_and(|group| group.can_take(&instruction)) {
                groups.push(Group::default());
            }
            groups.last_mut().expect("a group was just made").push(instruction);
        } else if text.starts_with([';', '@', '%', '!']) || text.starts_with("declare ") || text.starts_with("target ")
        {
            rows[line.at as usize - 1] = text.to_owned();
        }
    }
    notes.truncate(MAX_NOTES);
    // A `ret` alone computes nothing, but is better than no function at all.
    if groups.iter().any(|group| !group.instructions[0].is_return()) {
        groups.retain(|group| !group.instructions[0].is_return());
    }
    let mut names = FxHashSet::default();
    for group in &groups {
        let (first, last) = (group.instructions[0].line, group.instructions[group.instructions.len() - 1].line);
        let name = if names.insert(first.name()) {
            first.name().to_string()
        } else {
            format!("{}_{}", first.name(), first.at)
        };
        let (result, ending) = group.ending();
        rows[first.at as usize - 1] = format!("define {result} @line_{name}({}) {{ ", group.arguments.join(", "));
        for instruction in &group.instructions {
            rows[instruction.line.at as usize - 1] += &instruction.text;
        }
        rows[last.at as usize - 1] += &format!(" {ending} }}");
    }
    if let Some(first) = groups.first().map(|group| group.instructions[0].line) {
        notes.insert(
            0,
            first.note("loose IR is wrapped in functions named by line; undefined values are their arguments"),
        );
    }
    notes.extend(gap_note(lines.iter()));
    Fragment { text: rows.join("\n") + "\n", listings: Vec::new(), notes }
}

fn is_balanced(text: &str) -> bool {
    let code = text.split(';').next().unwrap_or_default().trim_end();
    code.matches(['<', '(', '[', '{']).count() == code.matches(['>', ')', ']', '}']).count()
        && !code.ends_with([',', '='])
}

/// Numbered values must count up without a gap, so `%7` becomes `%_7`.
fn without_numbered_values(text: &str) -> String {
    let mut pieces = text.split('%');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        text + if piece.starts_with(|c: char| c.is_ascii_digit()) { "%_" } else { "%" } + piece
    })
}

/// A value has the type that was last written before it.
fn typed_uses(mut text: &str) -> Vec<(String, String)> {
    let mut uses = Vec::new();
    let mut ty = "";
    while let Some(first) = text.chars().next() {
        text = if let Some((found, rest)) = split_type(text) {
            ty = found;
            rest
        } else if first == '%' {
            let (name, rest) = split_word(&text[1..]);
            uses.extend((!ty.is_empty()).then(|| (name.to_owned(), ty.to_owned())));
            rest
        } else if first == '<' || text.starts_with("splat") || text.starts_with("range(") {
            after_brackets(text)
        } else {
            &text[split_word(text).0.len().max(first.len_utf8())..]
        };
    }
    uses
}

fn split_type(text: &str) -> Option<(&str, &str)> {
    let (word, after_word) = split_word(text);
    let is_counted =
        text.strip_prefix(['<', '[']).is_some_and(|inner| inner.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    let is_scalar =
        SCALAR_TYPES.contains(&word) || word.strip_prefix('i').is_some_and(|width| width.parse::<u32>().is_ok());
    let mut rest =
        if is_counted || text.starts_with('{') { after_brackets(text) } else { is_scalar.then_some(after_word)? };
    loop {
        rest = match rest.trim_start() {
            next if next.starts_with('*') => &next[1..],
            next if next.starts_with("addrspace(") => after_brackets(next),
            _ => return Some(text.split_at(text.len() - rest.len())),
        };
    }
}

/// What follows the first pair of brackets.
fn after_brackets(text: &str) -> &str {
    let mut depth = 0;
    let end = text.find(|c| {
        let closes = ">)]}".contains(c);
        depth += i32::from("<([{".contains(c)) - i32::from(closes);
        closes && depth <= 0
    });
    end.map_or("", |end| &text[end + 1..])
}

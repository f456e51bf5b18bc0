//! Puts back what Compiler Explorer's filters take from a compiler's asm: names that an assembler can read, and the
//! alignment of data.

use lanestep_machine::SourceLine;
use lanestep_machine::asm::Layout;
use lanestep_machine::disassembly::{identifier, is_demangled, qualified_name};
use rustc_hash::FxHashMap;

use super::{mangling::Names, tables::is_data};

/// With one of these, brackets after a name may be a macro's.
const PREPROCESSING: [&str; 4] = ["#define", "#include", ".macro", ".include"];
/// With one of these, the directives have not been filtered out.
const UNFILTERED: [&str; 6] = [".align", ".p2align", ".balign", ".text", ".section", ".size"];
const COMPILERS_LABELS: [&str; 4] = [".LCPI", ".LJTI", ".LANCHOR", ".LC"];
/// Past this many overloads of one name, the rest are not looked for.
const MOST_OVERLOADS: usize = 256;

pub(super) fn restore(mut lines: Vec<SourceLine>, names: &Names<'_>) -> Vec<SourceLine> {
    let has = |lines: &[SourceLine], starts: &[&str]| {
        lines.iter().any(|line| starts.iter().any(|start| line.text.trim_start().starts_with(start)))
    };
    if !has(&lines, &PREPROCESSING) {
        respell(&mut lines, names);
    }
    let is_compiled = lines.iter().filter_map(|line| label(&line.text)).any(is_compilers);
    if is_compiled && !has(&lines, &UNFILTERED) { aligned(lines) } else { lines }
}

/// The label that a user means by `name`, which may be demangled, with its parameters or without.
pub(super) fn label_for(layout: &Layout, name: &str) -> String {
    let (whole, start) = (identifier(name), format!("{}$", identifier(&qualified_name(name))));
    let mut overloads = layout.functions().map(|(label, _)| label).filter(|label| label.starts_with(&start));
    match (overloads.next(), overloads.next()) {
        _ if layout.entry_of(name).is_some() || name.is_empty() => name.to_owned(),
        _ if layout.entry_of(&whole).is_some() => whole,
        (Some(only), None) if !is_demangled(name) => only.to_owned(),
        _ => name.to_owned(),
    }
}

/// The functions of a text whose labels are demangled, each with its line.
pub(super) fn demangled_functions(text: &str) -> Vec<(&str, u32)> {
    if PREPROCESSING.iter().any(|mark| text.contains(mark)) {
        return Vec::new();
    }
    let labels = text.lines().zip(1..).filter_map(|(line, number)| Some((label(line)?, number)));
    let is_function =
        |name: &str| is_demangled(name) && name.contains('(') && !name.contains(")::") && !name.starts_with("L(");
    labels.filter(|(name, _)| is_function(name)).collect()
}

/// A label that starts its line, and has only a comment after it.
fn label(line: &str) -> Option<&str> {
    let code = [" @ ", "\t@ ", " ; ", "\t; ", " # ", " // ", "\t// "]
        .iter()
        .fold(line, |code, mark| code.split(mark).next().unwrap_or(code));
    let name = code.trim_end().strip_suffix(':')?;
    let starts_well = name.starts_with(|c: char| c.is_alphabetic() || "_.\"(<".contains(c));
    let is_one_name =
        !name.contains(": ") && (!name.contains([' ', '\t']) || name.contains(['(', '<']) || name.contains(" for "));
    (starts_well && is_one_name).then(|| name.trim_matches('"'))
}

fn is_compilers(label: &str) -> bool {
    let is_numbered = label.strip_prefix(".L").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    is_numbered || COMPILERS_LABELS.iter().any(|prefix| label.starts_with(prefix))
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || "_.$".contains(c)
}

fn first_word(text: &str) -> &str {
    let length = text.char_indices().skip(1).find(|(_, c)| !is_in_word(*c)).map_or(text.len(), |(at, _)| at);
    &text[..length]
}

/// The name in a call or in an AMDGPU relocation, which has no label if it is defined elsewhere.
fn callee(line: &str) -> Option<&str> {
    let (mnemonic, operands) = line.trim().split_once([' ', '\t'])?;
    let name = match ["@rel32", "@gotpcrel", "@abs32"].iter().find_map(|operator| operands.split_once(operator)) {
        Some((before, _)) => before.splitn(if mnemonic.contains("_mov_") { 2 } else { 3 }, ',').last()?,
        None if mnemonic.starts_with('b') && !matches!(&mnemonic[1..], "ic" | "ics" | "fi" | "fc" | "kpt") => {
            operands.split(['@', ';', '/']).next()?.trim().trim_end_matches("(PLT)")
        }
        None => return None,
    };
    let name = name.trim().trim_matches('"');
    let head = name.split('(').next().filter(|head| !head.contains([',', '+', '#']) || head.contains('<'))?;
    (head.starts_with(|c: char| c.is_alphabetic() || c == '_') && (name.contains('(') || name.contains("::")))
        .then_some(name)
}

fn respell(lines: &mut [SourceLine], names: &Names<'_>) {
    let may_have_name =
        |line: &&SourceLine| line.text.contains(['(', '<']) || line.text.contains("::") || line.text.ends_with(':');
    let shown = lines.iter().filter(may_have_name).filter_map(|line| label(&line.text).or_else(|| callee(&line.text)));
    let mut by_first_word: FxHashMap<String, Vec<(String, String)>> = FxHashMap::default();
    for name in shown.filter(|name| is_demangled(name)) {
        let known = by_first_word.entry(first_word(name).to_owned()).or_default();
        if known.len() < MOST_OVERLOADS && known.iter().all(|(other, _)| other != name) {
            let plain = match names.find(name) {
                Some(own) if is_demangled(own) => format!("\"{own}\""),
                own => own.map_or_else(|| identifier(name), str::to_owned),
            };
            known.push((name.to_owned(), plain));
            known.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        }
    }
    let is_string =
        |line: &SourceLine| [".ascii", ".asciz", ".string"].iter().any(|it| line.text.trim_start().starts_with(it));
    for line in lines.iter_mut().filter(|line| !by_first_word.is_empty() && !is_string(line)) {
        let (mut plain, mut rest) = (String::new(), line.text.as_str());
        while !rest.is_empty() {
            let unquoted = rest.strip_prefix('"').unwrap_or(rest);
            let mut known = by_first_word.get(first_word(unquoted)).into_iter().flatten();
            if let Some((name, spelling)) = known.find(|(name, _)| unquoted.starts_with(name)) {
                plain += spelling;
                let after = &unquoted[name.len()..];
                rest = after.strip_prefix('"').filter(|_| unquoted.len() < rest.len()).unwrap_or(after);
            } else {
                let length =
                    if rest.starts_with(is_in_word) { first_word(rest).len() } else { rest.ceil_char_boundary(1) };
                plain += &rest[..length];
                rest = &rest[length..];
            }
        }
        line.text = plain;
    }
}

/// After a section anchor the compiler has written its padding out, and nothing may be added.
fn aligned(lines: Vec<SourceLine>) -> Vec<SourceLine> {
    let (mut restored, mut is_anchored, mut is_after_data) = (Vec::<SourceLine>::new(), false, false);
    let mut first_label = None;
    for line in lines {
        let (text, number) = (line.text.trim(), line.number);
        let align = |power: u32| SourceLine { number, text: format!(".p2align {power}") };
        if text.starts_with(".set") && text.contains(".LANCHOR") {
            is_anchored = true;
            restored.extend([SourceLine { number, text: ".data".to_owned() }, align(4)]);
        } else if label(&line.text).is_some() {
            first_label.get_or_insert(restored.len());
        } else if is_data(text) {
            if let Some(at) = first_label.take().filter(|_| !is_anchored) {
                let name = restored[at].text.as_str();
                // A table of bytes follows its `tbb`, and a table of words its jump, with no room between.
                let is_table = !text.starts_with(".word") && !text.starts_with(".long");
                if name.starts_with(".LCPI") || !name.starts_with(".L") {
                    restored.insert(at, align(4));
                } else if !is_table || name.starts_with(".LC") {
                    restored.insert(at, align(2));
                }
            }
            is_after_data = true;
        } else if text.starts_with(char::is_alphabetic) {
            let at = first_label.take().unwrap_or(restored.len());
            if std::mem::take(&mut is_after_data) {
                let is_function = restored.get(at).is_some_and(|first| !first.text.starts_with('.'));
                restored.insert(at, align(if is_function { 2 } else { 1 }));
            }
            if std::mem::take(&mut is_anchored) {
                restored.insert(at, SourceLine { number, text: ".text".to_owned() });
            }
        }
        restored.push(line);
    }
    restored
}

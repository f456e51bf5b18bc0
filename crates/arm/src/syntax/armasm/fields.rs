//! Splits a line of armasm into its label, operation and operands.
//!
//! In armasm a label is whatever starts in the first column. Text that is pasted has often lost or gained
//! indentation, so the words decide where they can.

use lanestep_machine::asm::expand::statement::{Statement, is_among, is_name_char};
use rustc_hash::FxHashSet;

use crate::syntax::spelling::is_mnemonic;

/// Directives that may follow a label or a name.
const AFTER_LABEL: &str = "equ rn sn dn qn cn cp rlist seta setl sets field proc function rout \
    dcb dcw dcwu dcd dcdu dcq dcqu dcfs dcfd dci space fill";
const SIGNS_AFTER_LABEL: &str = "* = & % #";
/// Directives whose operand is a name, which may be an instruction's.
const BEFORE_NAME: &str =
    "area export global import extern keep require get include incbin gbla gbll gbls lcla lcll lcls";
const OTHERS: &str = "entry end endp endfunc align ltorg preserve8 require8 thumb arm code16 code32 macro mend mexit \
    if else elif elseif endif while wend assert info map ttl subt opt frame nofp attr [ | ] ^ !";
/// What only armasm has, even with nothing after it.
const TELLING: &str = "entry end endp preserve8 thumb code16 code32 macro ltorg";
const WITHOUT_OPERANDS: &str = "nop wfi wfe sev yield dmb dsb isb clrex bkpt vpst vpnot lctp";
/// A text shows its syntax long before this.
const BYTES_JUDGED: usize = 64 << 10;

pub(super) fn is_directive(word: &str) -> bool {
    [AFTER_LABEL, SIGNS_AFTER_LABEL, BEFORE_NAME, OTHERS].iter().any(|words| is_among(word, words))
}

pub(super) struct Fields<'a> {
    pub label: &'a str,
    pub operation: &'a str,
    pub rest: &'a str,
}

impl<'a> Fields<'a> {
    /// `is_operation` says whether a word in lower case is an instruction or a macro.
    pub fn parse(line: &'a str, targets: &FxHashSet<&str>, is_operation: &dyn Fn(&str) -> bool) -> Self {
        let (first, after_first) = split_field(line);
        let (second, rest) = split_field(after_first);
        let is_instruction = |word: &str| is_operation(&word.to_ascii_lowercase());
        let is_in_first_column = !line.starts_with(char::is_whitespace);
        let has_label = if first.ends_with(':') {
            true
        } else if is_among(first, BEFORE_NAME) && !is_among(second, AFTER_LABEL) {
            false
        } else if is_directive(first) || is_instruction(first) {
            let is_whole = second.is_empty() && (is_directive(first) || is_among(first, WITHOUT_OPERANDS));
            let has_operands = rest.starts_with(|c: char| c != ',')
                || is_among(second, "proc function rout") && !first.starts_with(['b', 'B']);
            let names_operation = is_among(second, AFTER_LABEL) || is_instruction(second);
            let is_target = targets.contains(first) && !is_among(first, WITHOUT_OPERANDS);
            names_operation && has_operands || second.is_empty() && (is_target || !is_whole && is_in_first_column)
        } else {
            is_in_first_column || targets.contains(first) || is_among(second, AFTER_LABEL)
        };
        match has_label {
            true => Self { label: first.trim_end_matches(':'), operation: second, rest },
            false => Self { label: "", operation: first, rest: after_first },
        }
    }
}

fn split_field(text: &str) -> (&str, &str) {
    let (field, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (field, rest.trim_start())
}

/// The lines that hold code, each with its number: without comments, and joined at a final backslash.
pub(super) fn code_lines(text: &str) -> Vec<(u32, String)> {
    let (mut lines, mut continues) = (Vec::<(u32, String)>::new(), false);
    for (line, number) in text.lines().zip(1..) {
        let code = if line.starts_with('*') { "" } else { without_comment(line) };
        let joined = code.strip_suffix('\\');
        match lines.last_mut().filter(|_| continues) {
            Some((_, last)) => *last += joined.unwrap_or(code),
            None if code.is_empty() => continue,
            None => lines.push((number, joined.unwrap_or(code).to_owned())),
        }
        continues = joined.is_some();
    }
    lines
}

fn without_comment(line: &str) -> &str {
    let (bytes, mut in_string, mut at) = (line.as_bytes(), false, 0);
    while at < bytes.len() {
        match bytes[at..] {
            [b'\\', b'"' | b'\\', ..] if in_string => at += 1,
            [b'"', ..] => in_string = !in_string,
            _ if in_string => {}
            [b'\'', _, b'\'', ..] => at += 2,
            [b';', ..] | [b'/', b'/', ..] => return line[..at].trim_end(),
            _ => {}
        }
        at += 1;
    }
    line.trim_end()
}

/// The names that branches lead to.
pub(super) fn jump_targets(lines: &[(u32, String)]) -> FxHashSet<&str> {
    let target = |line| {
        let mut words = str::split_whitespace(line).rev();
        let name = words.next().filter(|name| name.chars().all(is_name_char))?;
        let is_branch = |word: &str| word.starts_with(['b', 'B']) || word.get(..2).is_some_and(|it| is_among(it, "cb"));
        words.take(2).any(is_branch).then_some(name)
    };
    lines.iter().filter_map(|(_, line)| target(line)).collect()
}

/// Whether a text is armasm's: it has none of GNU's directives, and a directive, label or number of armasm's own.
pub(super) fn is_used(text: &str) -> bool {
    let is_gnu = |line: &str| {
        let statement = Statement::parse(line);
        statement.word.starts_with('.') && statement.word.len() > 1 || statement.alias().is_some()
    };
    if text.contains("/*") && !text.contains(';') || text.lines().any(is_gnu) {
        return false;
    }
    let lines = code_lines(&text[..text.floor_char_boundary(BYTES_JUDGED)]);
    let targets = jump_targets(&lines);
    lines.iter().map(|(_, line)| line.split('@').next().unwrap_or_default()).any(|line| {
        let Fields { label, operation, rest } = Fields::parse(line, &targets, &is_mnemonic);
        let is_label = |label| targets.contains(label) && !line.contains(':');
        let is_whole = operation.is_empty() || is_mnemonic(&operation.to_ascii_lowercase());
        !line.trim_start().starts_with('#')
            && (is_among(operation, AFTER_LABEL) && (!rest.is_empty() || !label.is_empty())
                || is_among(operation, "area export import") && !rest.is_empty()
                || is_among(operation, TELLING) && rest.is_empty()
                || is_label(label) && is_whole
                || ["#&", "=&", "#2_", "=2_"].iter().any(|number| rest.contains(number)))
    })
}

//! Takes one line of a disassembler's output apart.

use super::Note;

/// No address is this high, and sums of those below it do not overflow.
pub(super) const HIGHEST_ADDRESS: u64 = 1 << 62;

/// How the kinds of relocation start.
const RELOCATIONS: [&str; 7] =
    ["R_ARM_", "R_AARCH64_", "R_AMDGPU_", "IMAGE_REL_", "ARM_RELOC_", "ARM_THUMB_RELOC_", "ARM64_RELOC_"];

pub(super) enum Line<'a> {
    /// `a.o: file format elf32-littlearm`
    File {
        name: &'a str,
        format: &'a str,
    },
    /// `Disassembly of section .text:`
    Section(&'a str),
    /// `Contents of section .rodata:`
    Contents(&'a str),
    SymbolTable,
    /// `00000010 <sum>:`, or gdb's `Dump of assembler code for function sum:`
    Symbol {
        address: Option<u64>,
        name: &'a str,
    },
    /// `...`, for a run of zeros.
    Zeros,
    Relocation(Relocation<'a>),
    Code(Code<'a>),
    Other,
}

pub(super) struct Relocation<'a> {
    pub address: Option<u64>,
    pub kind: &'a str,
    pub symbol: &'a str,
    pub addend: i64,
}

/// An instruction or data.
#[derive(Default)]
pub(super) struct Code<'a> {
    pub address: Option<u64>,
    /// The symbol that the line itself is in, and how far in. gdb leaves out the name of the function that it dumps.
    pub within: Option<Note>,
    /// Groups of hexadecimal digits, all of one length.
    pub encoding: Vec<&'a str>,
    /// Empty for a dump of bytes.
    pub text: &'a str,
    pub note: Option<Note>,
    pub distance: Option<i64>,
    pub relocation: Option<Relocation<'a>>,
    /// Whether an assembler could not have taken the line.
    pub is_unmistakable: bool,
}

pub fn hexadecimal(word: &str) -> Option<u64> {
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
    u64::from_str_radix(digits, 16).ok().filter(|value| *value < HIGHEST_ADDRESS && !digits.starts_with('+'))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

pub(super) fn parse(line: &str) -> Line<'_> {
    let line = line.trim();
    let titled = |title: &str| line.strip_prefix(title).and_then(|rest| rest.strip_suffix(':'));
    if let Some(code) = addressed(line).or_else(|| commented(line)) {
        code
    } else if let Some(name) = titled("Disassembly of section ") {
        Line::Section(name)
    } else if let Some(name) = titled("Contents of section ") {
        Line::Contents(name)
    } else if let Some(name) = titled("Dump of assembler code for function ") {
        Line::Symbol { address: None, name }
    } else if line.ends_with("SYMBOL TABLE:") {
        Line::SymbolTable
    } else if line == "..." {
        Line::Zeros
    } else if let Some((name, format)) = line.split_once("file format ").filter(|(_, it)| !it.contains(['"', ';'])) {
        name.trim_end().strip_suffix(':').map_or(Line::Other, |name| Line::File { name, format })
    } else {
        symbol(line).or_else(|| relocation(None, line).map(Line::Relocation)).unwrap_or(Line::Other)
    }
}

fn symbol(line: &str) -> Option<Line<'_>> {
    let (address, name) = line.split_once('<')?;
    let name = name.rsplit_once(">:").filter(|(_, rest)| rest.is_empty())?.0;
    let address = if address.is_empty() { None } else { Some(hexadecimal(address.trim_end())?) };
    Some(Line::Symbol { address, name: unversioned(name) })
}

fn relocation(address: Option<u64>, text: &str) -> Option<Relocation<'_>> {
    let (kind, target) = first_word(text);
    RELOCATIONS.iter().any(|prefix| kind.starts_with(prefix)).then_some(())?;
    let (symbol, addend) = with_offset(target);
    Some(Relocation { address, kind, symbol, addend })
}

/// Splits `name+0x10`, or gdb's `name+16`.
fn with_offset(text: &str) -> (&str, i64) {
    let offset = |at: usize| {
        let digits = text[at + 1..].trim();
        let size =
            if digits.starts_with("0x") { hexadecimal(digits)? as i64 } else { digits.parse::<u32>().ok()?.into() };
        Some((text[..at].trim_end(), if text[at..].starts_with('-') { -size } else { size }))
    };
    let (name, offset) = text.rfind(['+', '-']).and_then(offset).unwrap_or((text, 0));
    (unversioned(name), offset)
}

/// A shared library's `abs@@GLIBC_2.4` is its `abs`. A stub such as `abs@plt` is not.
fn unversioned(name: &str) -> &str {
    name.split("@@").next().unwrap_or(name)
}

/// `1c: ...` from objdump, `=> 0x1c <sum+4>: ...` from a debugger, or `0000001c <sum+0x4> ...` with prefixed addresses.
fn addressed(line: &str) -> Option<Line<'_>> {
    let line = line.trim_start_matches(['=', '-', '>', ' ', '\t']);
    let (word, rest) = line.split_at(line.find([':', ' ', '\t'])?);
    // Where nothing is running, lldb writes `a.out[0x1c]`.
    let word = word.strip_suffix(']').and_then(|word| Some(&word[word.rfind("[0x")? + 1..])).unwrap_or(word);
    let address = hexadecimal(word)?;
    let (within, rest) = match rest.trim_start().strip_prefix('<') {
        Some(inside) => {
            let ends = |&(at, _): &(usize, &str)| {
                let after = &inside[at + 1..];
                after.starts_with(':') && !after.starts_with("::") || !word.starts_with("0x") && after.starts_with(' ')
            };
            let (end, _) = inside.match_indices('>').find(ends)?;
            let (name, offset) = with_offset(&inside[..end]);
            (Some(Note { address: None, name: name.to_owned(), offset }), inside[end + 1..].trim_start_matches(':'))
        }
        None => (None, rest.strip_prefix(':')?),
    };
    // --visualize-jumps draws arrows before the encoding.
    let rest = rest.trim_start_matches([' ', '\t', '|', '/', '\\', ',', '\'', '-', '+', '>']);
    if let Some(relocation) = relocation(Some(address), rest) {
        return Some(Line::Relocation(relocation));
    }
    let code = unaddressed(rest)?;
    let is_unmistakable = code.is_unmistakable || within.is_some() || word.starts_with("0x");
    Some(Line::Code(Code { address: Some(address), within, is_unmistakable, ..code }))
}

/// AMDGPU's `s_endpgm // 000000000014: BF810000`.
fn commented(line: &str) -> Option<Line<'_>> {
    let (text, comment) = line.split_once("//")?;
    let (address, rest) = comment.trim_start().split_once(':').filter(|(address, _)| address.len() >= 8)?;
    let encoding: Vec<&str> = rest.split_whitespace().take_while(|word| is_group(word)).collect();
    let (address, text) = (Some(hexadecimal(address)?), text.trim());
    let is_code = !text.is_empty() && !text.starts_with([';', '#']);
    is_code.then(|| Line::Code(Code { address, encoding, text, is_unmistakable: true, ..Code::default() }))
}

fn is_group(word: &str) -> bool {
    matches!(word.len(), 2 | 4 | 8) && word.bytes().all(|c| c.is_ascii_hexdigit())
}

/// What follows the address: the encoding, the instruction, and what the disassembler says about it.
pub(super) fn unaddressed(line: &str) -> Option<Code<'_>> {
    let (mut code, mut rest) = (Code::default(), line.trim());
    let is_dump = rest.starts_with("0x");
    loop {
        let (word, after) = first_word(rest);
        let digits = if is_dump { word.trim_start_matches("0x") } else { word };
        // `fadd` and `dc` are all hexadecimal digits, but no encoding is followed by an operand.
        let is_mnemonic = first_word(after).0.ends_with(',');
        if !is_group(digits) || is_mnemonic || code.encoding.first().is_some_and(|first| first.len() != digits.len()) {
            break;
        }
        code.encoding.push(digits);
        let is_last = !is_dump && rest.len() - after.len() > word.len() + 1;
        rest = after;
        if is_last {
            break;
        }
    }
    code.is_unmistakable = !code.encoding.is_empty();
    if code.is_unmistakable && shows_as_text(&code.encoding, rest) {
        return Some(code);
    }
    if let Some(at) = ["R_ARM_", "R_AARCH64_"].iter().find_map(|start| rest.find(start)).filter(|&at| at > 0) {
        code.relocation = relocation(None, &rest[at..]);
        rest = rest[..at].trim_end();
        // The relocation's own address comes before it.
        rest = rest.strip_suffix(':').map_or(rest, |rest| rest.trim_end_matches(|c: char| c.is_ascii_hexdigit()));
    }
    let (text, comment) = rest.split_at(comment_start(rest));
    code.text = text.trim();
    if let Some((before, note)) = note(code.text).filter(|(before, _)| !before.is_empty()) {
        (code.text, code.note, code.is_unmistakable) = (before, Some(note), true);
    } else if let Some((_, note)) = note(comment.trim_end().trim_end_matches(')')) {
        code.note = Some(note);
    } else if let Some((_, name)) = comment.split_once("symbol stub for: ") {
        code.note = Some(Note { address: None, name: name.trim().to_owned(), offset: 0 });
    }
    code.distance = comment.split_once("imm = #").and_then(|(_, value)| crate::asm::constant(value));
    if code.text.is_empty() {
        code.text = comment.contains("<UNDEFINED>").then_some("<undefined>")?;
    }
    Some(code)
}

/// Whether `rest` is the column of characters beside a dump of these bytes.
fn shows_as_text(encoding: &[&str], rest: &str) -> bool {
    let shown = |big_endian| {
        let bytes = encoding.iter().flat_map(|group| group_bytes(group, big_endian));
        let text: String = bytes.map(|byte| if (32..127).contains(&byte) { byte.into() } else { '.' }).collect();
        text.trim() == rest
    };
    rest.is_empty() || shown(false) || shown(true)
}

pub(super) fn group_bytes(group: &str, big_endian: bool) -> Vec<u8> {
    number_bytes(u64::from_str_radix(group, 16).unwrap_or(0), group.len() / 2, big_endian)
}

pub(super) fn number_bytes(value: u64, size: usize, big_endian: bool) -> Vec<u8> {
    let mut bytes = value.to_le_bytes()[..size].to_vec();
    if big_endian {
        bytes.reverse();
    }
    bytes
}

/// A name in angle brackets may hold an `@`, as `<puts@plt>` does.
fn comment_start(text: &str) -> usize {
    let mut depth = 0u32;
    for (at, c) in text.char_indices() {
        match c {
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            '@' if ["@PAGE", "@GOTPAGE", "@TLVP"].iter().any(|operator| text[at..].starts_with(operator)) => {}
            '@' | ';' if depth == 0 || text[..at].ends_with([' ', '\t']) => return at,
            '#' if text[at..].starts_with("# ") => return at,
            '/' if text[at..].starts_with("//") => return at,
            _ => {}
        }
    }
    text.len()
}

/// The `1c <sum+0x4>` at the end of a text, and the text up to the bracket.
fn note(text: &str) -> Option<(&str, Note)> {
    let (before, inside) = text.strip_suffix('>')?.split_once('<')?;
    let (before, (name, offset)) = (before.trim_end(), with_offset(inside));
    // An address follows the mnemonic, which may be all hexadecimal digits too.
    let address = before.rsplit_once([' ', '\t', '(', ',']).and_then(|(_, word)| hexadecimal(word));
    Some((before, Note { address, name: name.to_owned(), offset }))
}

/// A row of `objdump -s`: an address, then up to 16 bytes in memory order.
pub(super) fn contents_row(line: &str) -> Option<(u64, Vec<u8>)> {
    let (address, rest) = line.trim_start().split_once(' ')?;
    let groups = rest.split(' ').take(4).take_while(|group| !group.is_empty());
    let pairs = groups.flat_map(|group| group.as_bytes().chunks(2));
    let bytes: Option<Vec<u8>> = pairs.map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()).collect();
    hexadecimal(address).zip(bytes)
}

/// A row of `objdump -t`.
pub(super) struct TableRow<'a> {
    pub address: u64,
    pub section: &'a str,
    pub size: u64,
    pub name: &'a str,
}

pub(super) fn table_row(line: &str) -> Option<TableRow<'_>> {
    let (address, mut rest) = first_word(line.trim());
    let address = hexadecimal(address).filter(|_| address.len() >= 8)?;
    let is_flags =
        |word: &str| !word.is_empty() && word.len() < 4 && word.chars().all(|c| "lguw!CWIidDFfO".contains(c));
    while is_flags(first_word(rest).0) {
        rest = first_word(rest).1;
    }
    let (section, rest) = first_word(rest);
    // Mach-O's symbols have no sizes.
    let (size, name) = if section.starts_with("__") { ("1", rest) } else { first_word(rest) };
    let name = [".hidden ", ".protected "].iter().find_map(|mark| name.strip_prefix(mark)).unwrap_or(name);
    Some(TableRow { address, section, size: hexadecimal(size)?, name })
}

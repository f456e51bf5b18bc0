//! Turns the common forms of Arm's own assembler into GNU's, line by line. What has no counterpart becomes `.error`.

mod expression;
mod fields;

use lanestep_machine::asm::expand::statement::{is_among, split_word, unquoted};
use lanestep_machine::asm::expand::{Expanded, Translator};
use lanestep_machine::asm::{constant, split_operands};
use rustc_hash::FxHashSet;

use self::{
    expression::{expression, operands, string},
    fields::{Fields, code_lines, is_used, jump_targets},
};
use super::spelling::is_mnemonic;

/// Tells the instruction set that conditional Thumb instructions need no `it`, which armasm adds by itself.
const SYNTAX: &str = ".syntax armasm";

const MAX_BYTES: usize = 1 << 20;

/// The parameter that takes the label of a macro's call.
const LABEL: &str = "label$";
/// The symbol that `MAP` sets and `FIELD` advances.
const FIELD: &str = ".Lfield";

/// Directives that put data in place, each with its counterpart and the alignment that it brings.
const DATA: [(&str, &str, u32); 14] = [
    ("dcb", ".byte", 1),
    ("=", ".byte", 1),
    ("dcw", ".short", 2),
    ("dcwu", ".short", 1),
    ("dcd", ".word", 4),
    ("&", ".word", 4),
    ("dcdu", ".word", 1),
    ("dcq", ".quad", 4),
    ("dcqu", ".quad", 1),
    ("dcfs", ".float", 4),
    ("dcfd", ".double", 4),
    ("space", ".space", 1),
    ("%", ".space", 1),
    ("fill", ".space", 1),
];

/// Directives for the linker and the printed listing.
const WITHOUT_EFFECT: &str =
    "export global import extern keep preserve8 require8 require ltorg endp endfunc rout ttl subt opt frame nofp attr";

pub(super) fn translator_for(text: &str) -> Option<Box<dyn Translator>> {
    is_used(text).then(|| Box::new(Armasm::default()) as _)
}

#[derive(Default)]
struct Armasm {
    /// In lower case.
    macros: FxHashSet<String>,
    /// The parameters of the macro that is being defined, each with the name that it gets.
    parameters: Vec<(String, String)>,
    awaits_prototype: bool,
    open_loops: usize,
    /// The numbered labels since the last `ROUT`.
    numbered: FxHashSet<String>,
    has_areas: bool,
    follows_data: bool,
    /// Whether r0 has just been given the number of semihosting's exit.
    asks_to_exit: bool,
}

impl Translator for Armasm {
    fn preamble(&self) -> &'static str {
        SYNTAX
    }

    fn translate(&mut self, text: &str) -> Vec<(u32, String)> {
        if text.len() > MAX_BYTES {
            return vec![(1, format!(".error \"armasm is longer than the limit of {} MB\"", MAX_BYTES >> 20))];
        }
        let (lines, mut translated) = (code_lines(text), Vec::new());
        let targets = jump_targets(&lines);
        for (index, (number, line)) in lines.iter().enumerate() {
            if std::mem::take(&mut self.awaits_prototype) {
                translated.push((*number, self.prototype(line)));
                continue;
            }
            let line = self.with_parameters(line);
            let fields = self.fields(&line, &targets);
            // A label on a line of its own goes where the next line does.
            let next = lines.get(index + 1).filter(|_| fields.operation.is_empty());
            let placed = next.map_or(fields.operation, |(_, next)| self.fields(next, &targets).operation);
            let statements = [self.placement(placed), self.statements(&fields)].concat();
            translated.push((*number, statements));
        }
        translated
    }
}

impl Armasm {
    fn fields<'a>(&self, line: &'a str, targets: &FxHashSet<&str>) -> Fields<'a> {
        Fields::parse(line, targets, &|word| is_mnemonic(word) || self.macros.contains(word))
    }

    /// Code that follows data is aligned. Simulators that take a text without `AREA` keep its data apart.
    fn placement(&mut self, operation: &str) -> String {
        let is_data = DATA.iter().any(|(name, ..)| name.eq_ignore_ascii_case(operation));
        if !is_data && fields::is_directive(operation) && !is_among(operation, "proc function entry") {
            return String::new();
        }
        let statements = match (std::mem::replace(&mut self.follows_data, is_data), is_data, self.has_areas) {
            (false, true, false) => ".data;",
            (true, false, false) => ".text;",
            (true, false, true) if !operation.is_empty() && !self.macros.contains(&operation.to_ascii_lowercase()) => {
                ".balign 2;"
            }
            _ => "",
        };
        statements.to_owned()
    }

    fn statements(&mut self, &Fields { label, operation, rest }: &Fields<'_>) -> String {
        let (name, operation) = (expression::symbol(label), operation.to_ascii_lowercase());
        let arguments = split_operands(rest);
        let value = |index: usize| expression(arguments.get(index).unwrap_or(&""));
        if let Some(&(_, directive, alignment)) = DATA.iter().find(|(known, ..)| *known == operation) {
            return format!(".balign {alignment}; {} {}", self.label(label), data(&operation, directive, &arguments));
        }
        let is_exit = self.is_exit(label, &operation, &arguments);
        let statement = match operation.as_str() {
            _ if is_exit => "b .".to_owned(),
            "equ" | "*" | "seta" | "setl" => return format!(".set {name}, {}", value(0)),
            "rn" if rest.starts_with(|c: char| c.is_ascii_digit()) => return format!("{name} .req r{rest}"),
            "sn" if rest.starts_with(|c: char| c.is_ascii_digit()) => return format!("{name} .req s{rest}"),
            "rn" | "sn" => return format!("{name} .req {rest}"),
            "dn" | "qn" => return format!("{name} .{operation} {rest}"),
            "field" | "#" => {
                let named = if name.is_empty() { String::new() } else { format!(".set {name}, {FIELD};") };
                return format!("{named} .set {FIELD}, {FIELD} + ({})", value(0));
            }
            "proc" | "function" => return format!(".type {name}, %function; {}", self.label(label)),
            _ if self.macros.contains(&operation) => {
                let quoted = arguments.iter().map(|argument| match *argument {
                    "|" => String::new(),
                    _ => format!("\"{}\"", operands(unquoted(argument).unwrap_or(argument), &self.numbered)),
                });
                let named = if name.is_empty() { String::new() } else { format!("{LABEL}={name}") };
                let arguments = Vec::from_iter(quoted.chain([named]).map(simplified));
                return format!("{operation} {}", arguments.join(", ").trim_end_matches([',', ' ']));
            }
            "map" | "^" if arguments.len() == 1 => format!(".set {FIELD}, {}", value(0)),
            "gbla" | "gbll" | "lcla" | "lcll" => format!(".set {rest}, 0"),
            "align" if arguments.len() < 2 => {
                format!(".balign {}", if rest.is_empty() { "4".into() } else { value(0) })
            }
            "area" => self.area(&arguments),
            "dci" | "dci.w" | "dci.n" => format!(".inst {}", value(0)),
            "mov32" if arguments.len() == 2 => {
                format!("ldr {}, ={}", arguments[0], expression(arguments[1].trim_start_matches('#')))
            }
            _ => self.control(&operation, rest),
        };
        format!("{} {statement}", self.label(label))
    }

    /// A textbook's program may end by asking its debugger to stop it.
    fn is_exit(&mut self, label: &str, operation: &str, arguments: &[&str]) -> bool {
        let number = arguments.last().and_then(|last| constant(&expression(last.trim_start_matches(['#', '=']))));
        let sets = |register: &str| {
            is_among(operation, "mov movs ldr") && arguments.first().is_some_and(|it| it.eq_ignore_ascii_case(register))
        };
        let was_asked = self.asks_to_exit && label.is_empty();
        self.asks_to_exit = sets("r0") && number == Some(0x18) || was_asked && sets("r1");
        match (operation, number) {
            ("swi" | "svc", Some(0x11)) => true,
            ("swi" | "svc" | "bkpt", Some(0x12_3456 | 0xab)) => was_asked,
            _ => false,
        }
    }

    /// What steers the assembler, or else an instruction.
    fn control(&mut self, operation: &str, rest: &str) -> String {
        match operation {
            "entry" => format!(".ifndef {0}; {0}:; .endif", Expanded::ENTRY),
            "end" => ".end".to_owned(),
            "thumb" => ".syntax armasm; .thumb".to_owned(),
            "code16" => ".syntax divided; .thumb".to_owned(),
            "arm" | "code32" => ".arm".to_owned(),
            "get" | "include" => format!(".include \"{}\"", rest.trim_matches('"')),
            "if" | "[" => expression::condition(rest),
            "elif" | "elseif" => format!(".elseif {}", expression(rest)),
            "else" | "|" => ".else".to_owned(),
            "endif" | "]" => ".endif".to_owned(),
            "assert" => format!("{}; .else; .error \"an assertion fails\"; .endif", expression::condition(rest)),
            "while" => {
                self.open_loops += 1;
                format!(".rept {}; {}; .else; .exitm; .endif", u32::MAX, expression::condition(rest))
            }
            "wend" => {
                self.open_loops = self.open_loops.saturating_sub(1);
                ".endr".to_owned()
            }
            "macro" => {
                self.awaits_prototype = true;
                String::new()
            }
            "mend" => {
                self.parameters.clear();
                ".endm".to_owned()
            }
            "mexit" if self.open_loops == 0 => ".exitm".to_owned(),
            "rout" => {
                self.numbered.clear();
                String::new()
            }
            _ if operation.is_empty() || is_among(operation, WITHOUT_EFFECT) => String::new(),
            _ if fields::is_directive(operation) => unsupported(operation),
            _ => format!("{operation} {}", operands(rest, &self.numbered)),
        }
    }

    fn area(&mut self, arguments: &[&str]) -> String {
        (self.has_areas, self.follows_data) = (true, false);
        let has = |wanted: &str| arguments.iter().skip(1).any(|it| it.eq_ignore_ascii_case(wanted));
        let power = arguments.iter().find_map(|it| it.to_ascii_lowercase().strip_prefix("align=").map(expression));
        let section =
            if has("code") || !has("data") && !has("noinit") && !has("readwrite") { ".text" } else { ".data" };
        format!("{section}; .p2align {}", power.as_deref().unwrap_or("2"))
    }

    fn label(&mut self, label: &str) -> String {
        // A numbered label may be followed by the name of its routine.
        let digits = &label[..label.find(|c: char| !c.is_ascii_digit()).unwrap_or(label.len())];
        if !digits.is_empty() {
            let number = expression(digits);
            self.numbered.insert(number.clone());
            format!("{number}:")
        } else if label.starts_with('\\') {
            format!(".ifnb {label}; {label}:; .endif;")
        } else if label.is_empty() {
            String::new()
        } else {
            format!("{}:", expression::symbol(label))
        }
    }

    /// `$label name $first, $second=default`
    fn prototype(&mut self, line: &str) -> String {
        const MAX_PARAMETERS: usize = 256;
        let mut rest = line.trim();
        if let Some(after) = rest.strip_prefix('$') {
            let (label, after) = split_word(after);
            self.parameters.push((label.to_owned(), LABEL.to_owned()));
            rest = after.trim_start();
        }
        let (name, list) = split_word(rest);
        if name.contains('$') || self.parameters.len() + list.matches(',').count() > MAX_PARAMETERS {
            return unsupported("macro");
        }
        self.macros.insert(name.to_ascii_lowercase());
        let mut header = format!(".macro {name} ");
        for parameter in split_operands(list) {
            let (parameter, default) = split_word(parameter.trim_start_matches('$'));
            self.parameters.push((parameter.to_owned(), parameter.to_owned()));
            header += &format!("{parameter}{default}, ");
        }
        let takes_label = self.parameters.iter().any(|(_, name)| name == LABEL);
        // A macro that does not place its call's label gets it on its first line.
        header + LABEL + &if takes_label { String::new() } else { format!("; .ifnb \\{LABEL}; \\{LABEL}:; .endif") }
    }

    /// Spells `$name` and `$name.` as GNU as does.
    fn with_parameters(&self, line: &str) -> String {
        let mut pieces = line.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) =
                piece.split_at(piece.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(piece.len()));
            text += &match self.parameters.iter().find(|(known, _)| known == name) {
                Some((_, name)) => format!("\\{name}\\(){}", rest.strip_prefix('.').unwrap_or(rest)),
                None => format!("${piece}"),
            };
        }
        text
    }
}

/// An argument needs its quotes only if it is more than a word or a number.
fn simplified(argument: String) -> String {
    unquoted(&argument).filter(|inner| !inner.contains([' ', ',', '='])).map_or_else(|| argument.clone(), str::to_owned)
}

fn unsupported(operation: &str) -> String {
    format!(".error \"this use of armasm's {} is not supported\"", operation.to_ascii_uppercase())
}

fn data(operation: &str, directive: &str, arguments: &[&str]) -> String {
    match (operation, arguments) {
        ("fill", [count, value, size]) => {
            format!(".fill ({})/({2}), {2}, {}", expression(count), expression(value), expression(size))
        }
        _ if directive == ".space" => {
            format!(".space {}", Vec::from_iter(arguments.iter().map(|it| expression(it))).join(", "))
        }
        _ => {
            let datum = |argument: &&str| match unquoted(argument) {
                Some(text) if directive == ".byte" => format!(".ascii {};", string(text)),
                _ => format!("{directive} {};", expression(argument)),
            };
            arguments.iter().map(datum).collect()
        }
    }
}

//! A macro's parameters, and how their values get into its lines.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::{
    Line, Outcome,
    arguments::{Arguments, Style},
    budget::Budget,
    statement::{is_name_char, split_word},
};
use crate::Diagnostic;

struct Parameter {
    name: String,
    default: String,
    is_required: bool,
    takes_rest: bool,
}

pub(super) struct Macro {
    pub name: String,
    parameters: Vec<Parameter>,
    positions: FxHashMap<String, usize>,
    pub body: Vec<Line>,
    /// How often it has been called.
    pub calls: Cell<usize>,
}

impl Macro {
    /// `header` is what follows `.macro`.
    pub fn new(header: &str, body: Vec<Line>, style: Style<'_>) -> Outcome<Self> {
        let bad = |detail: &str| Diagnostic::invalid(0, "bad .macro").with_detail(detail);
        let (name, mut rest) = split_word(header);
        if name.is_empty() {
            return Err(bad("it needs a name"));
        }
        let (mut parameters, mut positions) = (Vec::<Parameter>::new(), FxHashMap::default());
        loop {
            let (parameter, after) = split_word(rest.trim_start_matches([' ', ',']));
            if parameter.is_empty() && after.is_empty() {
                return Ok(Self { name: name.to_owned(), parameters, positions, body, calls: Cell::new(0) });
            }
            let qualified = after.trim_start().strip_prefix(':');
            let (qualifier, after) = qualified.map_or(("", after), |text| split_word(text.trim_start()));
            if parameter.is_empty() || !matches!(qualifier, "" | "req" | "vararg") {
                return Err(bad("a parameter is written name, name=default, name:req or name:vararg"));
            }
            if parameters.last().is_some_and(|last| last.takes_rest) {
                return Err(bad("only the last parameter can be :vararg"));
            }
            if positions.insert(parameter.to_owned(), parameters.len()).is_some() {
                return Err(bad(&format!("two parameters are called {parameter}")));
            }
            let mut default = String::new();
            rest = after;
            if let Some(text) = after.trim_start().strip_prefix('=') {
                let mut arguments = Arguments::new(text, style);
                default = arguments.value()?;
                rest = arguments.remainder();
            }
            let (is_required, takes_rest) = (qualifier == "req", qualifier == "vararg");
            parameters.push(Parameter { name: parameter.to_owned(), default, is_required, takes_rest });
        }
    }

    /// Each parameter's value in a call with these arguments.
    pub fn bind(&self, text: &str, style: Style<'_>, budget: &mut Budget) -> Outcome<FxHashMap<String, String>> {
        let as_gnu_reads_it = |problem| self.given(text, Style { splits_only_words: true, ..style }).or(Err(problem));
        let given = self.given(text, style).or_else(as_gnu_reads_it)?;
        let bind = |(parameter, value): (&Parameter, String)| {
            if value.is_empty() && parameter.is_required {
                return Err(self.bad_call(format!("it needs a value for {}", parameter.name)));
            }
            let value = if value.is_empty() { parameter.default.clone() } else { value };
            budget.spend_bytes(parameter.name.len() + value.len())?;
            Ok((parameter.name.clone(), value))
        };
        self.parameters.iter().zip(given).map(bind).collect()
    }

    fn given(&self, text: &str, style: Style<'_>) -> Outcome<Vec<String>> {
        let (mut values, mut arguments) = (vec![String::new(); self.parameters.len()], Arguments::new(text, style));
        let (mut positions, mut has_keyword) = (0..self.parameters.len(), false);
        while !arguments.is_empty() {
            let takes_rest = self.parameters.get(positions.start).filter(|next| next.takes_rest && !has_keyword);
            let keyword = match takes_rest {
                Some(next) if split_word(arguments.peek()).0 != next.name => None,
                _ => arguments.keyword(),
            };
            let position = match keyword {
                Some(name) => self.positions.get(name).copied().ok_or(format!("it has no parameter {name}")),
                None if has_keyword => Err("an argument without a name follows one with a name".to_owned()),
                None => positions.next().ok_or_else(|| format!("too many arguments: it takes {}", values.len())),
            };
            let position = position.map_err(|why| self.bad_call(why))?;
            has_keyword |= keyword.is_some();
            values[position] = if self.parameters[position].takes_rest {
                arguments.remainder().to_owned()
            } else {
                arguments.value()?
            };
        }
        Ok(values)
    }

    fn bad_call(&self, why: String) -> Diagnostic {
        Diagnostic::invalid(0, format!("bad call of the macro {}", self.name)).with_detail(why)
    }
}

/// What to put into the lines of one expansion.
#[derive(Default)]
pub(super) struct Bindings {
    pub values: FxHashMap<String, String>,
    /// For `\@`: how many macros had been called before. A `.rept` has none, and leaves `\()` for those inside it.
    pub calls_before: Option<usize>,
    /// For `\+`: how often this macro or repeat had been expanded before.
    pub turn: usize,
    /// Under `.altmacro`, a parameter needs no backslash, and `&` joins it to its neighbours.
    pub is_alternate: bool,
}

impl Bindings {
    pub fn apply(&self, mut rest: &str, budget: &mut Budget) -> Outcome<String> {
        budget.spend_bytes(rest.len())?;
        let mut text = String::new();
        while let Some(start) = rest.find(|c| c == '\\' || self.is_alternate && is_name_char(c)) {
            text += &rest[..start];
            let escaped = rest[start..].strip_prefix('\\');
            let (name, after) = split_word(escaped.unwrap_or(&rest[start..]));
            rest = match (self.values.get(name), self.calls_before, after.as_bytes()) {
                (Some(value), ..) => {
                    budget.spend_bytes(value.len())?;
                    if self.is_alternate && text.ends_with('&') && !text.ends_with("&&") {
                        text.pop();
                    }
                    text += value;
                    after.strip_prefix('&').filter(|next| self.is_alternate && !next.starts_with('&')).unwrap_or(after)
                }
                (None, Some(_), [b'(', b')', ..]) if name.is_empty() => &after[2..],
                (None, Some(count), [b'@', ..]) if name.is_empty() => {
                    text += &count.to_string();
                    &after[1..]
                }
                (None, _, [b'+', ..]) if name.is_empty() => {
                    text += &self.turn.to_string();
                    &after[1..]
                }
                _ => {
                    text += &rest[start..rest.len() - after.len()];
                    after
                }
            };
        }
        Ok(text + rest)
    }
}

//! `#define`, and the expansion of what it defines.
//!
//! A macro's replacement is put back in front of the tokens that are still to be read, followed by a mark. Until that
//! mark is passed the macro is active, and a token that names it is never expanded, then or later.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{split_identifier, tokens};
use crate::{
    Diagnostic,
    asm::expand::{
        Outcome,
        budget::{Budget, check_depth},
    },
};

/// Handling a token takes about as long as copying this many bytes of a macro's line.
const TOKEN_COST: usize = 8;
const UNFINISHED_CALL: &str = "the arguments of a macro are never closed";

#[derive(Clone)]
struct Token {
    text: Rc<str>,
    is_spent: bool,
}

impl Token {
    fn new(text: &str) -> Self {
        Self { text: text.into(), is_spent: false }
    }

    fn is(&self, text: &str) -> bool {
        *self.text == *text
    }
}

enum Pending {
    Token(Token),
    EndOf(Rc<str>),
}

struct Definition {
    /// The position of each parameter; `None` for a macro without brackets.
    parameters: Option<FxHashMap<String, usize>>,
    is_variadic: bool,
    body: Vec<Token>,
}

#[derive(Default)]
pub(super) struct Definitions {
    by_name: FxHashMap<String, Rc<Definition>>,
    active: FxHashSet<Rc<str>>,
}

pub(super) fn is_unfinished_call(problem: &Diagnostic) -> bool {
    problem.reason == UNFINISHED_CALL
}

impl Definitions {
    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn forget(&mut self, name: &str) {
        self.by_name.remove(name);
    }

    /// `text` is what follows `#define`.
    pub fn define(&mut self, text: &str, budget: &mut Budget) -> Outcome {
        budget.spend_bytes(tokens(text).count() * TOKEN_COST)?;
        let bad = |why: &str| Diagnostic::invalid(0, "bad #define").with_detail(why);
        let (name, mut body) = split_identifier(text);
        if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(bad("it needs a name"));
        }
        let (mut parameters, mut is_variadic) = (None, false);
        if let Some(rest) = body.strip_prefix('(') {
            let list;
            (list, body) = rest.split_once(')').ok_or_else(|| bad("its parameters are never closed"))?;
            is_variadic = list.trim_end().ends_with("...");
            let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
            let names = names.map(|name| if name == "..." { "__VA_ARGS__" } else { name.trim_end_matches(['.', ' ']) });
            let positions: FxHashMap<_, _> = names.clone().map(str::to_owned).zip(0..).collect();
            if positions.len() != names.count() {
                return Err(bad("two parameters have one name"));
            }
            parameters = Some(positions);
        }
        let body = Vec::from_iter(tokens(body.trim()));
        let is_paste = |at: Option<usize>| at.and_then(|at| body.get(at)) == Some(&"##");
        let is_kept = |&at: &usize| body[at] != " " || !is_paste(at.checked_sub(1)) && !is_paste(Some(at + 1));
        let body = (0..body.len()).filter(is_kept).map(|at| Token::new(body[at])).collect();
        self.by_name.insert(name.to_owned(), Rc::new(Definition { parameters, is_variadic, body }));
        Ok(())
    }

    pub fn expand(&mut self, text: &str, budget: &mut Budget) -> Outcome<String> {
        if !tokens(text).any(|token| self.has(token)) {
            return Ok(text.to_owned());
        }
        budget.spend_bytes(tokens(text).count() * TOKEN_COST + text.len())?;
        self.active.clear();
        Ok(joined(&self.rescan(tokens(text).map(Token::new).collect(), 0, budget)?))
    }

    fn rescan(&mut self, tokens: Vec<Token>, depth: usize, budget: &mut Budget) -> Outcome<Vec<Token>> {
        check_depth(depth)?;
        budget.spend_bytes(tokens.len() * TOKEN_COST)?;
        let (mut pending, mut done) = (Vec::from_iter(tokens.into_iter().rev().map(Pending::Token)), Vec::new());
        while let Some(token) = self.take(&mut pending) {
            let definition = self.by_name.get(&*token.text).filter(|_| !token.is_spent).cloned();
            let Some(definition) = definition.filter(|it| it.parameters.is_none() || opens_bracket(&pending)) else {
                done.push(token);
                continue;
            };
            let arguments = self.arguments(&token.text, &definition, &mut pending)?;
            let replacement = self.replacement(&definition, &arguments, depth, budget)?;
            self.active.insert(Rc::clone(&token.text));
            pending.push(Pending::EndOf(token.text));
            pending.extend(replacement.into_iter().rev().map(Pending::Token));
        }
        Ok(done)
    }

    fn take(&mut self, pending: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match pending.pop()? {
                Pending::EndOf(name) => drop(self.active.remove(&name)),
                Pending::Token(token) => {
                    return Some(Token { is_spent: token.is_spent || self.active.contains(&token.text), ..token });
                }
            }
        }
    }

    fn arguments(&mut self, name: &str, called: &Definition, pending: &mut Vec<Pending>) -> Outcome<Vec<Vec<Token>>> {
        let Some(count) = called.parameters.as_ref().map(FxHashMap::len) else { return Ok(Vec::new()) };
        while self.take(pending).is_some_and(|token| !token.is("(")) {}
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 1);
        while depth > 0 {
            let token = self.take(pending).ok_or_else(|| Diagnostic::invalid(0, UNFINISHED_CALL).with_detail(name))?;
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            let takes_commas = called.is_variadic && arguments.len() + 1 >= count;
            if depth == 0 || depth == 1 && token.is(",") && !takes_commas {
                argument.pop_if(|last: &mut Token| last.is(" "));
                arguments.push(std::mem::take(&mut argument));
            } else if !(argument.is_empty() && token.is(" ")) {
                argument.push(token);
            }
        }
        let is_empty = count == 0 && arguments.len() == 1 && arguments[0].is_empty();
        if !(arguments.len() == count || is_empty || called.is_variadic && arguments.len() + 1 == count) {
            let detail = format!("it takes {count} arguments, not {}", arguments.len());
            return Err(Diagnostic::invalid(0, format!("bad call of the macro {name}")).with_detail(detail));
        }
        arguments.resize(count, Vec::new());
        Ok(arguments)
    }

    /// The body with the arguments put in: expanded first, unless `#` quotes them or `##` joins them.
    fn replacement(
        &mut self,
        Definition { parameters, is_variadic, body }: &Definition,
        arguments: &[Vec<Token>],
        depth: usize,
        budget: &mut Budget,
    ) -> Outcome<Vec<Token>> {
        let position = |at: usize| parameters.as_ref()?.get(&*body.get(at)?.text).copied();
        let is = |at: usize, text| body.get(at).is_some_and(|token| token.is(text));
        let (mut result, mut at, mut left_is_empty) = (Vec::<Token>::new(), 0, true);
        budget.spend_bytes(TOKEN_COST)?;
        while at < body.len() {
            let is_pasted = is(at, "##") && at + 1 < body.len();
            at += usize::from(is_pasted);
            let quoted = at + 1 + usize::from(is(at + 1, " "));
            let mut piece = match (position(at), position(quoted).filter(|_| is(at, "#"))) {
                (Some(index), _) if is_pasted || is(at + 1, "##") => arguments[index].clone(),
                (Some(index), _) => self.rescan(arguments[index].clone(), depth + 1, budget)?,
                (None, Some(index)) => {
                    at = quoted;
                    vec![Token::new(&format!("\"{}\"", joined(&arguments[index]).replace('"', "\\\"")))]
                }
                (None, None) => vec![body[at].clone()],
            };
            budget.spend_bytes(piece.iter().map(|token| token.text.len() + TOKEN_COST).sum::<usize>() + 1)?;
            let is_rest = *is_variadic && position(at).is_some_and(|index| index + 1 == arguments.len());
            match (result.pop_if(|_| is_pasted && !left_is_empty), piece.first_mut()) {
                // `, ## __VA_ARGS__` drops the comma before nothing.
                (Some(left), first) if is_rest && left.is(",") => result.extend(first.map(|_| left)),
                (Some(left), Some(first)) => {
                    budget.spend_bytes(left.text.len())?;
                    *first = Token::new(&format!("{}{}", left.text, first.text));
                }
                (left, _) => result.extend(left),
            }
            left_is_empty = piece.is_empty() && (left_is_empty || !is_pasted);
            result.extend(piece);
            at += 1;
        }
        Ok(result)
    }
}

fn opens_bracket(pending: &[Pending]) -> bool {
    let mut tokens =
        pending.iter().rev().filter_map(|it| if let Pending::Token(token) = it { Some(token) } else { None });
    tokens.find(|token| !token.is(" ")).is_some_and(|token| token.is("("))
}

fn joined(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &*token.text).collect()
}

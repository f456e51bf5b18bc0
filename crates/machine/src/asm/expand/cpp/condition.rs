//! The expression of an `#if`, which has C's operators, and in which a name that is no macro is 0.

use super::{
    definitions::Definitions,
    tokens::{split_identifier, tokens},
};
use crate::{
    Diagnostic,
    asm::{
        constant,
        expand::{
            Outcome,
            budget::{Budget, check_depth},
        },
    },
};

/// By precedence, loosest first.
const OPERATORS: [&str; 10] = ["||", "&&", "|", "^", "&", "== !=", "<= >= < >", "<< >>", "+ -", "* / %"];

pub(super) fn holds(text: &str, definitions: &mut Definitions, budget: &mut Budget) -> Outcome<bool> {
    // A macro may itself expand to `defined`.
    let expanded = definitions.expand(&with_defined_answered(text, definitions), budget)?;
    let expanded = with_defined_answered(&expanded, definitions);
    let mut parser = Parser { rest: &expanded };
    let value = parser.conditional(0)?.filter(|_| parser.rest.trim().is_empty());
    value.map(|value| value != 0).ok_or_else(|| bad(text))
}

fn bad(text: &str) -> Diagnostic {
    Diagnostic::invalid(0, "bad expression in #if").with_detail(text.trim())
}

fn with_defined_answered(text: &str, definitions: &Definitions) -> String {
    let (mut result, mut is_asking) = (String::new(), false);
    for token in tokens(text) {
        if token == "defined" {
            is_asking = true;
        } else if is_asking && !matches!(token, " " | "(") {
            result += if definitions.has(token) { "1" } else { "0" };
            is_asking = false;
        } else {
            result += token;
        }
    }
    result
}

/// `None` after a division by zero, which does no harm on a side that is not needed.
type Value = Option<i64>;

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Outcome {
        if self.eat(token) { Ok(()) } else { Err(bad(&format!("`{token}` is missing"))) }
    }

    fn conditional(&mut self, depth: usize) -> Outcome<Value> {
        let condition = self.binary(0, depth)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.conditional(depth + 1)?;
        self.expect(":")?;
        let otherwise = self.conditional(depth + 1)?;
        Ok(condition.and_then(|condition| if condition != 0 { then } else { otherwise }))
    }

    fn binary(&mut self, loosest: usize, depth: usize) -> Outcome<Value> {
        let mut left = self.unary(depth)?;
        loop {
            let all = (0..).zip(OPERATORS).flat_map(|(level, row)| row.split(' ').map(move |name| (level, name)));
            let next = all.filter(|(_, name)| self.rest.trim_start().starts_with(name)).max_by_key(|(_, it)| it.len());
            let Some((level, operator)) = next.filter(|(level, _)| *level >= loosest) else { return Ok(left) };
            self.eat(operator);
            let right = self.binary(level + 1, depth + 1)?;
            left = left.and_then(|left| apply(operator, left, right));
        }
    }

    fn unary(&mut self, depth: usize) -> Outcome<Value> {
        check_depth(depth)?;
        if let Some(operator) = ["!", "~", "-", "+"].into_iter().find(|operator| self.eat(operator)) {
            return Ok(self.unary(depth + 1)?.map(|value| match operator {
                "!" => i64::from(value == 0),
                "~" => !value,
                "-" => value.wrapping_neg(),
                _ => value,
            }));
        }
        if self.eat("(") {
            let value = self.conditional(depth + 1)?;
            return self.expect(")").map(|()| value);
        }
        let text = self.rest.trim_start();
        let token = tokens(text).next().ok_or_else(|| bad("it ends too soon"))?;
        self.rest = &text[token.len()..];
        let is_name = !split_identifier(token).0.is_empty() && !token.starts_with(|c: char| c.is_ascii_digit());
        if is_name { Ok(Some(0)) } else { constant(token).map(Some).ok_or_else(|| bad(token)) }
    }
}

fn apply(operator: &str, left: i64, right: Value) -> Value {
    Some(match operator {
        "||" => (left != 0 || right? != 0).into(),
        "&&" => (left != 0 && right? != 0).into(),
        "|" => left | right?,
        "^" => left ^ right?,
        "&" => left & right?,
        "==" => (left == right?).into(),
        "!=" => (left != right?).into(),
        "<=" => (left <= right?).into(),
        ">=" => (left >= right?).into(),
        "<" => (left < right?).into(),
        ">" => (left > right?).into(),
        "<<" => left.wrapping_shl(right? as u32),
        ">>" => left.wrapping_shr(right? as u32),
        "+" => left.wrapping_add(right?),
        "-" => left.wrapping_sub(right?),
        "*" => left.wrapping_mul(right?),
        "/" => left.checked_div(right?)?,
        _ => left.checked_rem(right?)?,
    })
}

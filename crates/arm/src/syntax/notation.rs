//! Reads the notation for operand forms, which `isa/def.rs` describes.

use lanestep_arm_common::notation::{eat, flatten, take};

use super::encoding::Encoding;
use super::form::{Amount, Bound, Element, Form, Immediate, Lane, ListForm, RegisterForm};
use crate::isa::{Class, Shift};

/// Every flat form of a definition's notation.
///
/// # Errors
/// With the piece of notation that is malformed. A test reads every definition, so users never see this.
pub(crate) fn parse(notation: &'static str) -> Result<Vec<Form>, &'static str> {
    flatten(notation, element)
}

fn element(rest: &mut &'static str) -> Option<Element> {
    if let Some(mark) = rest.chars().next().filter(|mark| ",[]!".contains(*mark)) {
        *rest = &rest[1..];
        return Some(Element::Punctuation(mark));
    }
    if eat(rest, "{") {
        let inside;
        (inside, *rest) = rest.split_once('}')?;
        return list(inside).map(Element::List);
    }
    if let Some(register) = register(rest) {
        return Some(Element::Register(register));
    }
    let word = atom(rest);
    Some(match word {
        "" => return None,
        "label" => Element::Label,
        "=value" => Element::Literal,
        "cond" => Element::Condition(""),
        "@arm" | "@thumb" => Element::InThumb(word == "@thumb"),
        "@s" | "@!s" => Element::SetsFlags(word == "@s"),
        "rrx" => Element::Shift(Shift::Rrx, word, Amount::None),
        _ if word.starts_with("cond:") => Element::Condition(&word[5..]),
        _ if word.starts_with('#') => Element::Immediate(immediate(word)?),
        _ if word.starts_with(':') => Element::Alignment(Bound::parse(&word[1..])?),
        _ => match Shift::parse(word) {
            Some(shift) => {
                *rest = rest.trim_start();
                let amount = register(rest).map(Amount::Register);
                Element::Shift(shift, word, amount.or_else(|| immediate(atom(rest)).map(Amount::Immediate))?)
            }
            None => Element::Word(word.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_').then_some(word)?),
        },
    })
}

fn register(text: &mut &'static str) -> Option<RegisterForm> {
    let mut rest = *text;
    let signed = eat(&mut rest, "±");
    let &[class, slot, ..] = rest.as_bytes() else { return None };
    if !b"RPLGZEOKSDQVF".contains(&class) || !b"denmas".contains(&slot) {
        return None;
    }
    rest = &rest[2..];
    let below = if eat(&mut rest, "<") { take(&mut rest, |c| c.is_ascii_digit()).parse().ok()? } else { 32 };
    let differs_from = if eat(&mut rest, "~") { take(&mut rest, |c| c.is_ascii_lowercase()) } else { "" };
    let mut follows = None;
    if eat(&mut rest, "=") {
        let slot = take(&mut rest, |c| c.is_ascii_lowercase()).bytes().next()?;
        follows = Some((slot, eat(&mut rest, "+1").into()));
    }
    let lane = lane(&mut rest)?;
    let optional = eat(&mut rest, "?");
    *text = rest;
    Some(RegisterForm { class, slot, optional, signed, below, differs_from, follows, lane })
}

fn lane(rest: &mut &'static str) -> Option<Lane> {
    if !eat(rest, "[") {
        return Some(Lane::None);
    }
    let index;
    (index, *rest) = rest.split_once(']')?;
    Some(match index {
        "" => Lane::All,
        "x" => Lane::Any(Bound::parse("size")?),
        "s" => Lane::Scalar,
        _ => match index.strip_prefix('x') {
            Some(bits) => Lane::Any(Bound::parse(bits)?),
            None => Lane::Exactly(index.parse().ok()?),
        },
    })
}

fn list(inside: &'static str) -> Option<ListForm> {
    let core = |allowed| Some(ListForm::Core { allowed });
    let class = match inside {
        "R" => return core(0xffff),
        "L" => return core(0xff),
        "L+lr" => return core(0x40ff),
        "L+pc" => return core(0x80ff),
        _ if inside.starts_with('S') => Class::S,
        _ if inside.starts_with('D') => Class::D,
        _ if inside.starts_with('Q') => Class::Q,
        _ => return None,
    };
    let mut rest = &inside[1..];
    let mut number_after = |mark| eat(&mut rest, mark).then(|| take(&mut rest, |c| c.is_ascii_digit()).parse().ok());
    let count = number_after("*").flatten();
    let stride = number_after("/").unwrap_or(Some(1))?;
    let lane = lane(&mut rest)?;
    rest.is_empty().then_some(ListForm::Run { class, count, stride, lane })
}

fn immediate(word: &str) -> Option<Immediate> {
    let word = word.strip_prefix('#')?;
    if let Some(encoding) = Encoding::named(word) {
        return Some(Immediate::Encoded(encoding));
    }
    let (low, high) = word.split_once("..").unwrap_or((word, word));
    let (high, step) = match high.split_once('*') {
        Some((high, step)) if high != "size" => (high, step.parse().ok()?),
        _ => (high, 1),
    };
    Some(Immediate::Range { low: Bound::parse(low)?, high: Bound::parse(high)?, step })
}

fn atom(rest: &mut &'static str) -> &'static str {
    let negated_flag = rest.starts_with("@!");
    take(rest, |c| !" ,[]()|".contains(c) && (c != '!' || negated_flag))
}

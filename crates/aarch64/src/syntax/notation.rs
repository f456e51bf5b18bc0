//! Reads the notation for operand forms, which `isa/def.rs` describes.

use lanestep_arm_common::notation::{eat, flatten, take};

use super::encoding::Encoding;
use super::form::{Arrangement, Bound, Element, Form, Immediate, Lane, RegisterForm};
use crate::isa::{Shape, Shift};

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
        return register(rest).filter(|list| list.count.is_some() && eat(rest, "}")).map(Element::Register);
    }
    if rest.starts_with(|c: char| c.is_ascii_uppercase()) {
        return register(rest).map(Element::Register);
    }
    let word = take(rest, |c| !" ,[]()|!".contains(c));
    Some(match word {
        "" => return None,
        "label" => Element::Label,
        "=value" => Element::Literal,
        "cond" => Element::Condition { may_be_always: !eat(rest, "!") },
        _ if word.starts_with('#') => Element::Immediate(immediate(&word[1..])?),
        _ if word.split('/').all(|name| Shift::parse(name).is_some()) => Element::Shifts(word),
        _ => Element::Words(word),
    })
}

fn register(rest: &mut &'static str) -> Option<RegisterForm> {
    let &[class, slot, ..] = rest.as_bytes() else { return None };
    if !b"RPWXAIVEBHSDQ".contains(&class) || !b"denmas".contains(&slot) {
        return None;
    }
    *rest = &rest[2..];
    let mut after = |mark| eat(rest, mark).then(|| take(rest, |c| c.is_ascii_alphanumeric()));
    let arrangement = match after(".") {
        None => Arrangement::Same,
        Some("wide") => Arrangement::Wide,
        Some("pair") => Arrangement::Pair,
        Some("half") => Arrangement::Half,
        Some("narrow") => Arrangement::Narrow,
        Some("bytes") => Arrangement::Bytes,
        Some(shape) => Arrangement::Exactly(Shape::parse(shape)?),
    };
    let count = after("*").and_then(|count| count.parse().ok());
    let differs_from = after("~").unwrap_or_default();
    let follows = after("=").and_then(|slot| slot.bytes().next());
    let lane = match after("[") {
        None => Lane::None,
        Some("x") => Lane::Any,
        Some("s") => Lane::Multiplier,
        Some("p") => Lane::Pair,
        Some(index) => Lane::Exactly(index.parse().ok()?),
    };
    let is_closed = (follows.is_none() || eat(rest, "+1")) && (lane == Lane::None || eat(rest, "]"));
    is_closed.then_some(RegisterForm { class, slot, arrangement, lane, count, differs_from, follows })
}

fn immediate(word: &'static str) -> Option<Immediate> {
    if let Some(encoding) = Encoding::named(word) {
        return Some(Immediate::Encoded(encoding));
    }
    let (range, scale) = word.split_once(':').unwrap_or((word, "1"));
    let (low, high) = range.split_once("..").unwrap_or((range, range));
    Some(Immediate::Range { low: Bound::parse(low)?, high: Bound::parse(high)?, scale: Bound::parse(scale)? })
}

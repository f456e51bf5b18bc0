//! Reads attributes.
//!
//! LLVM adds attributes with every release, so there is no list of them: any word that cannot be something else is one.

use super::lexer::Kind;
use super::types::is_type_word;
use super::values::is_value_word;
use super::{Parser, Result};
use crate::{Attribute, AttributeValue, Attributes, FloatClasses, IntRange, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Result,
    /// After a type that starts at this token.
    Parameter(usize),
    /// After a function's parameters, or in a group.
    Function,
    /// After a call's arguments.
    Call,
}

/// Words in a function's header that are not attributes.
const HEADER_WORDS: [&str; 8] =
    ["addrspace", "section", "partition", "comdat", "gc", "prefix", "prologue", "personality"];

fn float_classes(word: &str) -> Option<FloatClasses> {
    const SINGLE: [&str; 10] = ["snan", "qnan", "ninf", "nnorm", "nsub", "nzero", "pzero", "psub", "pnorm", "pinf"];
    match word {
        "all" => Some(0x3ff),
        "nan" => Some(0x3),
        "inf" => Some(0x204),
        "norm" => Some(0x108),
        "sub" => Some(0x90),
        "zero" => Some(0x60),
        _ => SINGLE.iter().position(|class| *class == word).map(|bit| 1 << bit).or_else(|| word.parse().ok()),
    }
}

impl Parser<'_> {
    pub(super) fn parameter_type(&mut self) -> Result<(Type, Attributes)> {
        let start = self.span.start;
        let ty = self.value_type()?;
        let attributes =
            if ty == Type::Metadata { Attributes::default() } else { self.attributes(Place::Parameter(start))? };
        Ok((ty, attributes))
    }

    pub(super) fn attributes(&mut self, place: Place) -> Result<Attributes> {
        let mut list = Vec::new();
        let mut groups = Vec::new();
        loop {
            let token = self.peek();
            match token.kind {
                Kind::Hash if !self.text_of(token).starts_with("dbg") => {
                    self.advance();
                    // A paste often leaves its groups behind.
                    groups.extend(self.groups.get(self.text_of(token)).cloned());
                }
                Kind::String => {
                    let name = self.string()?.into();
                    let value = if self.eat(b'=') { Some(self.string()?.into()) } else { None };
                    list.push(Attribute { name, value: value.map_or(AttributeValue::None, AttributeValue::Text) });
                }
                Kind::Word if self.at_attribute(place) => {
                    let name = self.text_of(token);
                    self.advance();
                    list.push(Attribute { name: name.into(), value: self.attribute_value(name, place)? });
                }
                _ => break,
            }
        }
        if let ([], [group]) = (&list[..], &groups[..]) {
            return Ok(group.clone());
        }
        for group in groups {
            self.expand(group.iter().count())?;
            list.extend(group.iter().cloned());
        }
        Ok(list.into())
    }

    fn at_attribute(&self, place: Place) -> bool {
        let word = self.word();
        match place {
            // The word before the name is the type, however it is misspelled.
            Place::Result => !is_type_word(word) && word != "addrspace" && self.peek_second().kind != Kind::Global,
            Place::Parameter(_) => !is_value_word(word) && !is_type_word(word),
            Place::Function => !HEADER_WORDS.contains(&word),
            Place::Call if self.starts_line() => matches!(word, "nounwind" | "readnone" | "readonly" | "noreturn"),
            Place::Call => !matches!(word, "to" | "ret" | "br" | "unreachable" | "call" | "tail" | "store"),
        }
    }

    fn attribute_value(&mut self, name: &str, place: Place) -> Result<AttributeValue> {
        if self.eat(b'=') || name == "align" && !self.at(b'(') {
            return if name == "align" { self.alignment() } else { self.number() }.map(AttributeValue::Int);
        }
        if !self.at(b'(') {
            return Ok(match (name, place) {
                ("byval" | "sret" | "inalloca", Place::Parameter(start)) => {
                    self.pointee(start).map_or(AttributeValue::None, AttributeValue::Type)
                }
                _ => AttributeValue::None,
            });
        }
        let read: fn(&mut Self) -> Result<AttributeValue> = match name {
            "byval" | "byref" | "sret" | "inalloca" | "preallocated" | "elementtype" => {
                |parser| parser.ty().map(AttributeValue::Type)
            }
            "align" | "alignstack" => |parser| parser.alignment().map(AttributeValue::Int),
            "dereferenceable" | "dereferenceable_or_null" => |parser| parser.number().map(AttributeValue::Int),
            "range" => Self::range,
            "nofpclass" => Self::excluded_classes,
            _ => return Ok(AttributeValue::Text(self.skip_brackets()?.into())),
        };
        self.advance();
        let value = read(self)?;
        self.expect(b')')?;
        Ok(value)
    }

    fn range(&mut self) -> Result<AttributeValue> {
        let start = self.operand()?;
        self.expect(b',')?;
        match (start.value, self.value(start.ty)?.value) {
            (Value::Int(start), Value::Int(end)) => Ok(AttributeValue::Range(IntRange { start, end })),
            _ => self.expected("a range of integers"),
        }
    }

    fn excluded_classes(&mut self) -> Result<AttributeValue> {
        let mut classes = 0;
        while !self.at(b')') {
            classes |= self.keyword("a float class", float_classes)?;
        }
        Ok(AttributeValue::FloatClasses(classes))
    }
}

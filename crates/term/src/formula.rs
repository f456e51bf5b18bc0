//! A result as the sum that a person would write: the definition's own operators and names, over its operands.

use lanestep_bits::Bits;

use crate::lower::Operator;
use crate::reading::{Operand, Tag};

/// Past this, a sum explains less than the list of its operands.
const MOST_PHRASES: u32 = 72;

/// The default is for a plain copy, a constant, or a sum that is too long for a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    /// With `{0}`, `{1}` and so on for `operands`.
    pub text: String,
    /// The numbers given to [`crate::Value::operand`], each once.
    pub operands: Vec<usize>,
}

enum Shape {
    Operand(usize),
    Word(String),
    Prefix(&'static str),
    Infix(&'static str),
    Call(&'static str),
    Conditional,
    Field { low: u32, width: u32 },
}

struct Phrase {
    shape: Shape,
    parts: Vec<Tag>,
    /// How many phrases are printed for it.
    size: u32,
}

#[derive(Default)]
pub(crate) struct Phrases(Vec<Phrase>);

impl Phrases {
    pub fn operand(&mut self, number: usize) -> Tag {
        self.add(Shape::Operand(number), &[])
    }

    /// A name of signs, such as `*`, goes between its operands or before a single one.
    pub fn named(&mut self, name: &'static str, operands: &[Operand]) -> Tag {
        let shape = match (operands.len(), name.starts_with(char::is_alphanumeric)) {
            (0, _) => Shape::Word(name.to_owned()),
            (_, true) => Shape::Call(name),
            (1, false) => Shape::Prefix(name),
            (_, false) => Shape::Infix(name),
        };
        self.add(shape, operands)
    }

    pub fn field(&mut self, of: Operand, low: u32, width: u32) -> Tag {
        self.add(Shape::Field { low, width }, &[of])
    }

    pub fn operation(&mut self, operator: Operator, operands: &[Operand]) -> Tag {
        if let Some(tag) = unchanged(operator, operands) {
            return tag;
        }
        let name = match operator {
            Operator::Cast => return operands[0].tag,
            Operator::Select => return self.add(Shape::Conditional, operands),
            Operator::Not if operands[0].known.width() == 1 => "!",
            Operator::Not => "~",
            Operator::Add => "+",
            Operator::Sub | Operator::Neg => "-",
            Operator::Mul => "*",
            Operator::Div => "/",
            Operator::Rem => "%",
            Operator::And => "&",
            Operator::Or => "|",
            Operator::Xor => "^",
            Operator::ShiftLeft => "<<",
            Operator::ShiftRight => ">>",
            Operator::Equal => "==",
            Operator::NotEqual => "!=",
            Operator::Less => "<",
            Operator::AtMost => "<=",
            Operator::Greater => ">",
            Operator::AtLeast => ">=",
            Operator::CountOnes => "popcount",
            Operator::LeadingZeros => "clz",
            Operator::ReverseBits => "reverse_bits",
        };
        self.named(name, operands)
    }

    fn add(&mut self, shape: Shape, operands: &[Operand]) -> Tag {
        let mut part = |operand: &Operand| match operand.tag {
            Tag::NONE => self.add(Shape::Word(number(operand)), &[]),
            tag => tag,
        };
        let parts: Vec<Tag> = operands.iter().map(&mut part).collect();
        let size = parts.iter().fold(1, |size: u32, part| size.saturating_add(self.get(*part).size));
        self.0.push(Phrase { shape, parts, size });
        Tag(self.0.len() as u32)
    }

    fn get(&self, tag: Tag) -> &Phrase {
        &self.0[tag.0 as usize - 1]
    }

    pub fn formula(&self, tag: Tag) -> Formula {
        let mut formula = Formula::default();
        if tag != Tag::NONE && (2..=MOST_PHRASES).contains(&self.get(tag).size) {
            formula.text = self.print(tag, &mut formula.operands);
        }
        formula
    }

    fn print(&self, tag: Tag, operands: &mut Vec<usize>) -> String {
        let Phrase { shape, parts, .. } = self.get(tag);
        let printed = |(position, &part): (usize, &Tag)| {
            let text = self.print(part, operands);
            if needs_brackets(shape, &self.get(part).shape, position) { format!("({text})") } else { text }
        };
        let parts: Vec<String> = parts.iter().enumerate().map(printed).collect();
        match shape {
            Shape::Operand(number) => {
                if !operands.contains(number) {
                    operands.push(*number);
                }
                format!("{{{}}}", operands.iter().take_while(|known| *known != number).count())
            }
            Shape::Word(word) => word.clone(),
            Shape::Prefix("|") => format!("|{}|", parts[0]),
            Shape::Prefix(sign) => format!("{sign}{}", parts[0]),
            Shape::Infix(sign) => parts.join(&format!(" {sign} ")),
            Shape::Call(name) => format!("{name}({})", parts.join(", ")),
            Shape::Conditional => format!("{} ? {} : {}", parts[0], parts[1], parts[2]),
            Shape::Field { low, width: 1 } => format!("{}[{low}]", parts[0]),
            Shape::Field { low, width } => format!("{}[{}:{low}]", parts[0], low + width - 1),
        }
    }
}

/// Few people remember C's precedences, so only those of school arithmetic are relied on.
fn needs_brackets(outer: &Shape, inner: &Shape, position: usize) -> bool {
    match (outer, inner) {
        (Shape::Call(_) | Shape::Prefix("|"), _) | (Shape::Conditional, Shape::Infix(_)) => false,
        (Shape::Infix("+" | "-"), Shape::Infix("*" | "/")) => false,
        (Shape::Infix("+" | "-"), Shape::Infix("+" | "-")) => position > 0,
        (Shape::Infix(outer @ ("*" | "&" | "|" | "^")), Shape::Infix(inner)) if outer == inner => position > 0,
        (Shape::Field { .. }, Shape::Prefix(_)) => true,
        (_, inner) => matches!(inner, Shape::Infix(_) | Shape::Conditional),
    }
}

/// The operand that is the result because the other is a constant such as the 0 in `x + 0`.
fn unchanged(operator: Operator, operands: &[Operand]) -> Option<Tag> {
    let is_neutral = |constant: &Bits| match operator {
        Operator::And => constant.is_all_ones(),
        Operator::Mul => constant.to_u32_saturating() == 1,
        _ => constant.is_zero(),
    };
    let other_than = |index: usize| {
        let constant = operands.get(index).filter(|operand| operand.tag == Tag::NONE)?;
        is_neutral(&constant.known).then(|| operands[1 - index].tag)
    };
    match operator {
        Operator::Add | Operator::Mul | Operator::And | Operator::Or | Operator::Xor => other_than(1).or(other_than(0)),
        Operator::Sub | Operator::ShiftLeft | Operator::ShiftRight => other_than(1),
        _ => None,
    }
}

/// Counts are decimal, and masks hexadecimal.
fn number(Operand { known, signed, .. }: &Operand) -> String {
    let (sign, size) = if *signed && known.is_negative() { ("-", known.neg()) } else { ("", known.clone()) };
    match size.to_u128() {
        size @ ..255 => format!("{sign}{size}"),
        size => format!("{sign}{size:#x}"),
    }
}

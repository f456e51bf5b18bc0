//! Reads operands: names, literals, aggregates and constant expressions.

use std::sync::Arc;

use lanestep_bits::Bits;

use super::cursor::fail;
use super::lexer::{Kind, Token, unescape};
use super::{Parser, Result, Symbol, literals};
use crate::{BinaryOp, CastOp, Expression, Flags, Op, Operand, Position, Type, Value, verify};

/// Keywords that are a whole constant, or start one that is not an expression.
const CONSTANT_WORDS: [&str; 13] = [
    "true",
    "false",
    "null",
    "none",
    "undef",
    "poison",
    "zeroinitializer",
    "c",
    "splat",
    "blockaddress",
    "dso_local_equivalent",
    "no_cfi",
    "ptrauth",
];

/// The operations that some version of LLVM allows in a constant expression.
pub(super) fn is_expression_word(word: &str) -> bool {
    BinaryOp::from_name(word).is_some()
        || CastOp::from_name(word).is_some()
        || matches!(word, "getelementptr" | "fneg" | "icmp" | "fcmp" | "select" | "shufflevector")
        || matches!(word, "extractelement" | "insertelement" | "extractvalue" | "insertvalue")
}

pub(super) fn is_value_word(word: &str) -> bool {
    !word.starts_with(|first: char| first.is_ascii_alphabetic())
        || word.get(1..3) == Some("0x")
        || CONSTANT_WORDS.contains(&word)
        || is_expression_word(word)
}

impl Parser<'_> {
    /// A type, then a value of it.
    pub(super) fn operand(&mut self) -> Result<Operand> {
        let ty = self.value_type()?;
        self.value(ty)
    }

    /// `, type value`.
    pub(super) fn next_operand(&mut self) -> Result<Operand> {
        self.expect(b',')?;
        self.operand()
    }

    pub(super) fn value(&mut self, ty: Type) -> Result<Operand> {
        let token = self.peek();
        let value = match token.kind {
            _ if ty == Type::Metadata => self.nested(Self::metadata_argument)?,
            Kind::Local if self.in_constant => return self.expected("a constant"),
            // The next instruction's result is not a value that this one left out.
            Kind::Local if self.peek_second().kind == Kind::Punctuation(b'=') => return self.expected("a value"),
            Kind::Local => {
                self.advance();
                Value::Local(self.scope.use_value(self.name_of(token), &ty, token.position)?)
            }
            Kind::Global => self.symbol(&ty)?,
            _ => self.constant_context(|parser| parser.constant(&ty))?,
        };
        Ok(Operand { ty, value })
    }

    pub(super) fn constant_context<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.in_constant, true);
        let result = self.nested(read);
        self.in_constant = outer;
        result
    }

    fn symbol(&mut self, ty: &Type) -> Result<Value> {
        let Some(token) = self.take(Kind::Global) else { return self.expected("a global's name") };
        let name = self.name_of(token);
        let Type::Ptr(space) = *ty else {
            return fail(token.position, format!("`@{name}` is a pointer, not `{ty}`"));
        };
        match self.symbols.get(&*name).copied() {
            Some(Symbol::Function(id)) => Ok(Value::Function(id)),
            Some(Symbol::Global(id)) => Ok(Value::Global(id)),
            Some(Symbol::Alias(span)) => {
                self.expand(span.end - span.start)?;
                self.constant_context(|parser| parser.visit(span, Self::aliasee))
            }
            None if self.at(b'(') => Ok(Value::Function(self.add_function(&name, token.position.line))),
            None => Ok(Value::Global(self.add_global(&name, space, token.position))),
        }
    }

    fn constant(&mut self, ty: &Type) -> Result<Value> {
        let token = self.peek();
        let word = self.word();
        if matches!(token.kind, Kind::Punctuation(b'<' | b'[' | b'{')) {
            return self.aggregate(ty);
        }
        if is_expression_word(word) {
            let expression = self.expression()?;
            check_type(token.position, &expression.ty, ty)?;
            return Ok(expression.value);
        }
        if token.kind != Kind::Word || !is_value_word(word) {
            return self.expected("a value");
        }
        self.advance();
        match self.literal(token, ty)? {
            Some(value) => Ok(value),
            None => fail(token.position, format!("`{word:.40}` is not a constant of type `{ty}`")),
        }
    }

    fn literal(&mut self, token: Token, ty: &Type) -> Result<Option<Value>> {
        let word = self.text_of(token);
        if let Type::Int(width) = ty {
            self.expand(*width as usize / 512 * word.len())?;
        }
        Ok(match (word, ty) {
            ("undef", _) => Some(Value::Undef),
            ("poison", _) => Some(Value::Poison),
            ("zeroinitializer", _) | ("null", Type::Ptr(_)) | ("none", Type::Token) => {
                Some(Operand::zero(ty.clone()).value)
            }
            ("true" | "false", Type::Int(1)) => Some(Value::Int(Bits::from_u64(1, u64::from(word == "true")))),
            ("c", Type::Array(length, element)) if **element == Type::Int(8) => {
                let Some(string) = self.take(Kind::String) else { return self.expected("a string") };
                let bytes = unescape(self.text_of(string));
                if bytes.len() as u64 != *length {
                    return fail(
                        token.position,
                        format!("the string has {} bytes, but its type is `{ty}`", bytes.len()),
                    );
                }
                Some(Value::Bytes(bytes.into()))
            }
            ("splat", _) if ty.is_vector() => Some(self.splat(ty)?),
            ("blockaddress", Type::Ptr(_)) => Some(self.block_address(ty)?),
            ("dso_local_equivalent" | "no_cfi", _) => Some(self.symbol(ty)?),
            ("ptrauth", _) => self.skip_arguments()?.map(|_| Value::Unmodelled("ptrauth")),
            (_, Type::Int(width)) => literals::integer(word, *width).map(Value::Int),
            (_, Type::Float(kind)) => literals::float(word, self.skip_arguments()?, *kind)
                .map(|encoding| Value::Float(Bits::from_u128(kind.bits(), encoding))),
            _ => None,
        })
    }

    fn splat(&mut self, ty: &Type) -> Result<Value> {
        self.expect(b'(')?;
        let position = self.peek().position;
        let lane = self.operand()?;
        check_type(position, &lane.ty, ty.scalar())?;
        self.expect(b')')?;
        if matches!(ty, Type::ScalableVector(..)) {
            return Ok(Value::Unmodelled("splat"));
        }
        self.expand(ty.lanes() as usize * (1 + ty.scalar_bits().unwrap_or(0) as usize / 512))?;
        Ok(Value::Aggregate(vec![lane; ty.lanes() as usize].into()))
    }

    fn block_address(&mut self, ty: &Type) -> Result<Value> {
        self.expect(b'(')?;
        let position = self.peek().position;
        let Value::Function(function) = self.symbol(ty)? else {
            return fail(position, "`blockaddress` needs a function of this module");
        };
        self.expect(b',')?;
        let Some(label) = self.take(Kind::Local) else { return self.expected("a label") };
        self.expect(b')')?;
        Ok(Value::BlockAddress(function, self.name_of(label).into()))
    }

    fn aggregate(&mut self, ty: &Type) -> Result<Value> {
        let position = self.peek().position;
        let (openers, closer): (&[u8], u8) = match ty {
            Type::Vector(..) => (b"<", b'>'),
            Type::Array(..) => (b"[", b']'),
            Type::Struct(structure) if structure.packed => (b"<{", b'}'),
            Type::Struct(_) => (b"{", b'}'),
            _ => return self.unexpected(&format!("a value of type `{ty}`")),
        };
        openers.iter().try_for_each(|&opener| self.expect(opener))?;
        let mut members = Vec::new();
        self.list(closer, &mut |parser| {
            let position = parser.peek().position;
            let member = parser.operand()?;
            check_type(position, &member.ty, ty.member(members.len() as u64).unwrap_or(&member.ty))?;
            members.push(member);
            Ok(())
        })?;
        if openers.len() == 2 {
            self.expect(b'>')?;
        }
        if members.len() as u64 != ty.member_count() {
            return fail(position, format!("`{ty}` has {} members, not {}", ty.member_count(), members.len()));
        }
        Ok(Value::Aggregate(members.into()))
    }

    pub(super) fn expression(&mut self) -> Result<Operand> {
        let opcode = self.advance();
        let mut flags = Flags::NONE;
        let (op, ty) = self.pure_operation(opcode, &mut flags)?;
        self.expect(b')')?;
        verify::operation(&op, &ty).or_else(|message| fail(opcode.position, message))?;
        Ok(match op {
            // Typed pointers cast a callee like this, and the call is still direct.
            Op::Cast { op: CastOp::BitCast, value } if value.ty == ty => value,
            op => Operand { ty, value: Value::Expression(Arc::new(Expression { op, flags })) },
        })
    }
}

pub(super) fn check_type(position: Position, found: &Type, wanted: &Type) -> Result<()> {
    if found == wanted { Ok(()) } else { fail(position, format!("expected type `{wanted}`, found `{found}`")) }
}

//! Reads types. A typed pointer becomes opaque without its pointee being read, which also breaks recursive types.

use std::sync::Arc;

use super::cursor::{fail, too_deep};
use super::lexer::Kind;
use super::outline::Span;
use super::{Parser, Result};
use crate::{FloatKind, FunctionType, StructType, Type, limits};

pub(super) enum NamedType {
    Unread(Span),
    Reading,
    Read(Result<Measured>),
}

/// A type and how big its tree is. Named types are shared, so a short text can describe a huge one.
#[derive(Clone)]
pub(super) struct Measured {
    ty: Type,
    extent: Extent,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    depth: u32,
    parts: u32,
}

/// The last `*` of a typed pointer, with the `addrspace(n)` before it.
struct Star {
    start: usize,
    end: usize,
}

fn primitive(word: &str) -> Option<Type> {
    Some(match word {
        "void" => Type::Void,
        "ptr" => Type::Ptr(0),
        "half" => Type::Float(FloatKind::Half),
        "bfloat" => Type::Float(FloatKind::BFloat),
        "float" => Type::Float(FloatKind::Float),
        "double" => Type::Float(FloatKind::Double),
        "x86_fp80" => Type::Float(FloatKind::X86Fp80),
        "fp128" => Type::Float(FloatKind::Fp128),
        "ppc_fp128" => Type::Float(FloatKind::PpcFp128),
        "label" => Type::Label,
        "metadata" => Type::Metadata,
        "token" => Type::Token,
        "x86_mmx" | "x86_amx" | "target" => Type::Opaque(word.into()),
        _ => {
            // A byte type, such as `b8`, is read as the integer of its width.
            let digits = word.strip_prefix(['i', 'b'])?;
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            Type::Int(is_number.then(|| digits.parse().unwrap_or(u32::MAX))?)
        }
    })
}

pub(super) fn is_type_word(word: &str) -> bool {
    primitive(word).is_some()
}

impl Parser<'_> {
    pub(super) fn ty(&mut self) -> Result<Type> {
        self.member_type(&mut Extent::default())
    }

    /// A type that values can have.
    pub(super) fn value_type(&mut self) -> Result<Type> {
        let position = self.peek().position;
        match self.ty()? {
            ty @ (Type::Void | Type::Function(_)) => fail(position, format!("a value cannot have type `{ty}`")),
            ty => Ok(ty),
        }
    }

    /// What the typed pointer written at token `start` points to.
    pub(super) fn pointee(&mut self, start: usize) -> Option<Type> {
        let end = self.last_star(start)?.start;
        self.visit(Span { start, end }, Self::ty).ok()
    }

    /// Reads `addrspace(n)` if it comes next.
    pub(super) fn address_space(&mut self) -> Result<Option<u32>> {
        if !self.eat_word("addrspace") {
            return Ok(None);
        }
        self.expect(b'(')?;
        let space = match self.take(Kind::String) {
            Some(name) => self.symbolic_address_space(self.text_of(name).trim_matches('"')),
            None => {
                self.keyword("an address space", |word| word.parse().ok().filter(|&space: &u32| space < 1 << 24))?
            }
        };
        self.expect(b')')?;
        Ok(Some(space))
    }

    /// The space that the data layout gives for `A` (allocas), `G` (globals) or `P` (programs).
    pub(super) fn symbolic_address_space(&self, letter: &str) -> u32 {
        let mut parts = self.module.data_layout.as_deref().unwrap_or_default().split('-');
        parts.find_map(|part| part.strip_prefix(letter)?.parse().ok()).unwrap_or(0)
    }

    /// Reads a type that is part of one whose extent is `whole`.
    fn member_type(&mut self, whole: &mut Extent) -> Result<Type> {
        let position = self.peek().position;
        let mut extent = Extent::default();
        let mut ty = match self.last_star(self.span.start) {
            Some(star) => {
                self.span.start = star.start;
                let space = self.address_space()?.unwrap_or(0);
                self.span.start = star.end;
                Type::Ptr(space)
            }
            None => self.nested(|parser| parser.base_type(&mut extent))?,
        };
        if self.eat(b'(') {
            ty = self.nested(|parser| parser.function_type(ty, &mut extent))?;
        }
        whole.depth = whole.depth.max(extent.depth + 1);
        whole.parts += extent.parts + 1;
        if whole.depth > limits::NESTING {
            return too_deep(position);
        }
        if whole.parts > limits::TYPE_PARTS {
            return fail(position, format!("the type has more than the limit of {} fields", limits::TYPE_PARTS));
        }
        Ok(ty)
    }

    fn last_star(&self, start: usize) -> Option<Star> {
        let first = self.token_at(start);
        if first.closer == 0 && first.kind != Kind::Local && !is_type_word(self.word_at(start)) {
            return None;
        }
        let mut at = start.max(first.closer as usize) + 1;
        let (mut suffix, mut star) = (at, None);
        loop {
            let token = self.token_at(at);
            match token.kind {
                Kind::Punctuation(b'*') => {
                    star = Some(Star { start: suffix, end: at + 1 });
                    at += 1;
                }
                Kind::Punctuation(b'(') if token.closer != 0 => at = token.closer as usize + 1,
                Kind::Word if self.text_of(token) == "addrspace" => {
                    at += 4;
                    continue;
                }
                _ => return star,
            }
            suffix = at;
        }
    }

    fn base_type(&mut self, extent: &mut Extent) -> Result<Type> {
        let position = self.peek().position;
        if let Some(token) = self.take(Kind::Local) {
            let named = self.named_type(&self.name_of(token))?;
            *extent = named.extent;
            return Ok(named.ty);
        }
        if self.at_struct() {
            return self.struct_type(None, extent);
        }
        if self.eat(b'[') {
            let (length, element) = self.sequence_type(b']', extent)?;
            return Ok(Type::Array(length, Arc::new(element)));
        }
        if self.eat(b'<') {
            let scalable = self.eat_word("vscale") && self.eat_word("x");
            let (lanes, element) = self.sequence_type(b'>', extent)?;
            if !(1..=u64::from(limits::VECTOR_LANES)).contains(&lanes) {
                return fail(position, format!("a vector has from 1 to the limit of {} lanes", limits::VECTOR_LANES));
            }
            if !matches!(element, Type::Int(_) | Type::Float(_) | Type::Ptr(_)) {
                return fail(position, format!("a vector cannot have lanes of type `{element}`"));
            }
            let vector = if scalable { Type::ScalableVector } else { Type::Vector };
            return Ok(vector(lanes as u32, Arc::new(element)));
        }
        match self.keyword("a type", primitive)? {
            Type::Ptr(_) => Ok(Type::Ptr(self.address_space()?.unwrap_or(0))),
            Type::Int(bits) if !(1..=limits::INT_BITS).contains(&bits) => {
                fail(position, format!("an integer has from 1 to the limit of {} bits", limits::INT_BITS))
            }
            Type::Opaque(name) if &*name == "target" => {
                Ok(Type::Opaque(format!("target({})", self.skip_arguments()?.unwrap_or_default()).into()))
            }
            ty => Ok(ty),
        }
    }

    pub(super) fn at_struct(&self) -> bool {
        self.at(b'{') || self.at(b'<') && self.peek_second().kind == Kind::Punctuation(b'{')
    }

    fn sequence_type(&mut self, closer: u8, extent: &mut Extent) -> Result<(u64, Type)> {
        let length = self.number()?;
        self.expect_word("x")?;
        let element = self.element_type(extent)?;
        self.expect(closer)?;
        Ok((length, element))
    }

    fn element_type(&mut self, extent: &mut Extent) -> Result<Type> {
        let position = self.peek().position;
        match self.member_type(extent)? {
            ty @ (Type::Void | Type::Function(_) | Type::Label | Type::Metadata) => {
                fail(position, format!("`{ty}` cannot be part of another type"))
            }
            ty => Ok(ty),
        }
    }

    fn struct_type(&mut self, name: Option<String>, extent: &mut Extent) -> Result<Type> {
        let packed = self.eat(b'<');
        self.expect(b'{')?;
        let mut fields = Vec::new();
        self.list(b'}', &mut |parser| parser.element_type(extent).map(|field| fields.push(field)))?;
        if packed {
            self.expect(b'>')?;
        }
        Ok(Type::Struct(Arc::new(StructType { name, fields, packed })))
    }

    fn function_type(&mut self, result: Type, extent: &mut Extent) -> Result<Type> {
        let mut function = FunctionType { result, parameters: Vec::new(), variadic: false };
        self.list(b')', &mut |parser| {
            if parser.eat_word("...") {
                function.variadic = true;
            } else {
                function.parameters.push(parser.member_type(extent)?);
            }
            Ok(())
        })?;
        Ok(Type::Function(Arc::new(function)))
    }

    /// Reads a definition on first use. A name without one is opaque, since a paste may have left it behind.
    pub(super) fn named_type(&mut self, name: &str) -> Result<Measured> {
        let opaque = || Type::Opaque(format!("%{name}").into());
        let span = match self.types.get_mut(name) {
            None => return Ok(Measured { ty: opaque(), extent: Extent::default() }),
            Some(NamedType::Read(result)) => return result.clone(),
            Some(NamedType::Reading) => return fail(self.previous().position, format!("`%{name}` contains itself")),
            Some(NamedType::Unread(span)) => *span,
        };
        self.types.insert(name.to_owned(), NamedType::Reading);
        let result = self.visit(Span { start: span.start + 3, ..span }, |parser| {
            let mut extent = Extent::default();
            let ty = match parser.word() {
                "opaque" => opaque(),
                _ if parser.at_struct() && parser.last_star(parser.span.start).is_none() => {
                    parser.struct_type(Some(name.to_owned()), &mut extent)?
                }
                _ => parser.member_type(&mut extent)?,
            };
            Ok(Measured { ty, extent })
        });
        self.types.insert(name.to_owned(), NamedType::Read(result.clone()));
        result
    }
}

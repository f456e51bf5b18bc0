//! Reads the operations that are both instructions and constant expressions, and works out their result types.

use super::cursor::fail;
use super::lexer::{Kind, Token};
use super::{Parser, Result};
use crate::{BinaryOp, CastOp, Flags, FloatPredicate, IntPredicate, Op, Operand, Position, Type, Value};

fn flag(word: &str) -> Option<Flags> {
    Some(match word {
        "nuw" => Flags::NUW,
        "nsw" => Flags::NSW,
        "exact" => Flags::EXACT,
        "disjoint" => Flags::DISJOINT,
        "nneg" => Flags::NNEG,
        "samesign" => Flags::SAMESIGN,
        "nusw" => Flags::NUSW,
        "inbounds" => Flags::INBOUNDS,
        "nnan" => Flags::NNAN,
        "ninf" => Flags::NINF,
        "nsz" => Flags::NSZ,
        "arcp" => Flags::ARCP,
        "contract" => Flags::CONTRACT,
        "afn" => Flags::AFN,
        "reassoc" => Flags::REASSOC,
        "fast" => Flags::FAST,
        "volatile" => Flags::VOLATILE,
        "atomic" => Flags::ATOMIC,
        "weak" => Flags::WEAK,
        _ => return None,
    })
}

fn allowed_flags(opcode: &str) -> Flags {
    match opcode {
        "add" | "sub" | "mul" | "shl" | "trunc" => Flags::NUW | Flags::NSW,
        "udiv" | "sdiv" | "lshr" | "ashr" => Flags::EXACT,
        "or" => Flags::DISJOINT,
        "zext" => Flags::NNEG,
        "uitofp" => Flags::NNEG | Flags::FAST,
        "icmp" => Flags::SAMESIGN,
        "getelementptr" => Flags::INBOUNDS | Flags::NUW,
        "fadd" | "fsub" | "fmul" | "fdiv" | "frem" | "fneg" | "fcmp" | "fptrunc" | "fpext" | "sitofp" => Flags::FAST,
        "select" | "phi" | "call" => Flags::FAST,
        "load" | "store" => Flags::ATOMIC | Flags::VOLATILE,
        "cmpxchg" => Flags::WEAK | Flags::VOLATILE,
        "atomicrmw" => Flags::VOLATILE,
        _ => Flags::NONE,
    }
}

impl Parser<'_> {
    pub(super) fn flags(&mut self, opcode: &str) -> Result<Flags> {
        let mut flags = Flags::NONE;
        while let Some(flag) = flag(self.word()) {
            if !allowed_flags(opcode).contains(flag) {
                return fail(self.peek().position, format!("`{opcode}` does not take `{}`", self.word()));
            }
            flags |= flag;
            self.advance();
        }
        Ok(flags)
    }

    /// Reads what follows `opcode`; in a constant expression, up to the closing parenthesis.
    pub(super) fn pure_operation(&mut self, opcode: Token, flags: &mut Flags) -> Result<(Op, Type)> {
        let name = self.text_of(opcode);
        *flags = self.flags(name)?;
        if let Some(op) = BinaryOp::from_name(name) {
            let (lhs, rhs) = self.operand_pair()?;
            let ty = lhs.ty.clone();
            return Ok((Op::Binary { op, lhs, rhs }, ty));
        }
        match name {
            "icmp" => {
                let predicate = self.keyword("an integer predicate", IntPredicate::from_name)?;
                let (lhs, rhs) = self.operand_pair()?;
                let ty = lhs.ty.with_scalar(Type::BOOL);
                Ok((Op::ICmp { predicate, lhs, rhs }, ty))
            }
            "fcmp" => {
                let predicate = self.keyword("a float predicate", FloatPredicate::from_name)?;
                let (lhs, rhs) = self.operand_pair()?;
                let ty = lhs.ty.with_scalar(Type::BOOL);
                Ok((Op::FCmp { predicate, lhs, rhs }, ty))
            }
            "getelementptr" => self.element_pointer(),
            _ => {
                self.open_operands()?;
                let first = self.operand()?;
                self.operation_on(opcode, first)
            }
        }
    }

    fn operation_on(&mut self, opcode: Token, first: Operand) -> Result<(Op, Type)> {
        let name = self.text_of(opcode);
        if let Some(op) = CastOp::from_name(name) {
            self.expect_word("to")?;
            return Ok((Op::Cast { op, value: first }, self.value_type()?));
        }
        let ty = first.ty.clone();
        Ok(match name {
            "fneg" => (Op::FNeg(first), ty),
            "select" => {
                let (if_true, if_false) = (self.next_operand()?, self.next_operand()?);
                let ty = if_true.ty.clone();
                (Op::Select { condition: first, if_true, if_false }, ty)
            }
            "extractelement" => {
                (Op::ExtractElement { vector: first, index: self.next_operand()? }, ty.scalar().clone())
            }
            "insertelement" => {
                (Op::InsertElement { vector: first, element: self.next_operand()?, index: self.next_operand()? }, ty)
            }
            "shufflevector" => {
                let (rhs, mask) = (self.next_operand()?, self.next_operand()?);
                self.expand(mask.ty.lanes() as usize / 8)?;
                let ty = mask.ty.with_scalar(ty.scalar().clone());
                let Some(mask) = shuffle_mask(&mask) else {
                    return fail(opcode.position, "a shuffle mask is a constant vector of `i32`");
                };
                (Op::ShuffleVector { lhs: first, rhs, mask }, ty)
            }
            "extractvalue" => {
                let (indices, member) = self.member_path(&ty)?;
                (Op::ExtractValue { aggregate: first, indices }, member)
            }
            _ => {
                let element = self.next_operand()?;
                let (indices, member) = self.member_path(&ty)?;
                super::values::check_type(opcode.position, &element.ty, &member)?;
                (Op::InsertValue { aggregate: first, element, indices }, ty)
            }
        })
    }

    fn open_operands(&mut self) -> Result<()> {
        if self.in_constant { self.expect(b'(') } else { Ok(()) }
    }

    /// Two operands of one type, which only a constant expression repeats.
    fn operand_pair(&mut self) -> Result<(Operand, Operand)> {
        self.open_operands()?;
        let lhs = self.operand()?;
        self.expect(b',')?;
        let rhs = if self.in_constant { self.operand()? } else { self.value(lhs.ty.clone())? };
        Ok((lhs, rhs))
    }

    /// Takes a comma that continues a list of operands, rather than starting the metadata.
    pub(super) fn more_operands(&mut self) -> bool {
        self.peek_second().kind != Kind::Metadata && self.eat(b',')
    }

    fn member_path(&mut self, mut ty: &Type) -> Result<(Vec<u32>, Type)> {
        let mut indices = Vec::new();
        self.expect(b',')?;
        loop {
            let position = self.peek().position;
            let index: u32 = self.keyword("an index", |word| word.parse().ok())?;
            ty = member(ty, index.into(), position)?;
            indices.push(index);
            if !self.more_operands() {
                return Ok((indices, ty.clone()));
            }
        }
    }

    fn element_pointer(&mut self) -> Result<(Op, Type)> {
        if self.eat_word("inrange") {
            self.skip_arguments()?;
        }
        self.open_operands()?;
        let source = self.ty()?;
        let pointer = self.next_operand()?;
        let mut ty = pointer.ty.clone();
        let mut indices = Vec::new();
        let mut reached = &source;
        while self.more_operands() {
            self.eat_word("inrange");
            let position = self.peek().position;
            let index = self.operand()?;
            reached = match reached {
                _ if indices.is_empty() => reached,
                Type::Array(_, element) | Type::Vector(_, element) | Type::ScalableVector(_, element) => element,
                Type::Opaque(name) => return fail(position, format!("the type `{name}` has no definition")),
                Type::Struct(_) => match index.member(0).as_ref().unwrap_or(&index).as_u64() {
                    Some(field) => member(reached, field, position)?,
                    None => return fail(position, "a struct's index must be a constant"),
                },
                _ => return fail(position, format!("`{reached}` has no members to index")),
            };
            if !ty.is_vector() {
                ty = index.ty.with_scalar(ty);
            }
            indices.push(index);
        }
        Ok((Op::GetElementPtr { source, pointer, indices }, ty))
    }
}

fn member(ty: &Type, index: u64, position: Position) -> Result<&Type> {
    match ty.member(index) {
        Some(member) if ty.is_aggregate() && index < ty.member_count() => Ok(member),
        _ => fail(position, format!("`{ty}` has no member {index}")),
    }
}

fn shuffle_mask(mask: &Operand) -> Option<Vec<Option<u32>>> {
    if !mask.ty.is_vector() || *mask.ty.scalar() != Type::Int(32) {
        return None;
    }
    let lane = |index| match mask.member(index)? {
        Operand { value: Value::Undef | Value::Poison, .. } => Some(None),
        lane => Some(Some(lane.as_u64()? as u32)),
    };
    (0..mask.ty.member_count()).map(lane).collect()
}

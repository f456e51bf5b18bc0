//! Reads instructions: memory, control flow and exceptions here, the rest by way of `operations` and `calls`.

use lanestep_target::{Atomicity, MemoryOrder};

use super::cursor::fail;
use super::lexer::{Kind, Token};
use super::values::is_expression_word;
use super::{Parser, Result};
use crate::{AtomicOp, BlockId, Flags, Instruction, Op, Operand, Type};

impl Parser<'_> {
    /// Reads an instruction from its opcode on. The caller names the result.
    pub(super) fn instruction(&mut self) -> Result<Instruction> {
        if self.peek().kind != Kind::Word {
            return self.unexpected("an instruction");
        }
        let opcode = self.advance();
        let (mut flags, mut atomicity) = (Flags::NONE, None);
        let (op, ty) = match self.text_of(opcode) {
            name if is_expression_word(name) => self.pure_operation(opcode, &mut flags)?,
            name @ ("call" | "tail" | "musttail" | "notail") => {
                if name != "call" {
                    self.expect_word("call")?;
                }
                flags = self.flags("call")?;
                flags |= match name {
                    "tail" => Flags::TAIL,
                    "musttail" => Flags::TAIL | Flags::MUSTTAIL,
                    _ => Flags::NONE,
                };
                let (call, ty) = self.call()?;
                (Op::Call(call), ty)
            }
            name => {
                flags = self.flags(name)?;
                self.effectful_operation(opcode, &mut atomicity)?
            }
        };
        let metadata = self.instruction_metadata(atomicity)?;
        Ok(Instruction { result: None, ty, op, flags, metadata, position: opcode.position })
    }

    fn effectful_operation(&mut self, opcode: Token, atomicity: &mut Option<Atomicity>) -> Result<(Op, Type)> {
        Ok(match self.text_of(opcode) {
            "freeze" => {
                let value = self.operand()?;
                let ty = value.ty.clone();
                (Op::Freeze(value), ty)
            }
            "phi" => self.phi()?,
            "alloca" => self.alloca()?,
            "load" => {
                let ty = self.value_type()?;
                (Op::Load { pointer: self.next_operand()?, align: self.access_suffix(atomicity)? }, ty)
            }
            "store" => {
                let (value, pointer) = (self.operand()?, self.next_operand()?);
                (Op::Store { value, pointer, align: self.access_suffix(atomicity)? }, Type::Void)
            }
            "atomicrmw" => {
                self.eat_word("elementwise");
                let op = self.keyword("an atomic operation", AtomicOp::from_name)?;
                let (pointer, value) = (self.operand()?, self.next_operand()?);
                let ty = value.ty.clone();
                (Op::AtomicRmw { op, pointer, value, align: self.access_suffix(atomicity)? }, ty)
            }
            "cmpxchg" => {
                let (pointer, expected, replacement) = (self.operand()?, self.next_operand()?, self.next_operand()?);
                let ty = Type::tuple(vec![expected.ty.clone(), Type::BOOL]);
                (Op::CmpXchg { pointer, expected, replacement, align: self.access_suffix(atomicity)? }, ty)
            }
            "fence" => self.access_suffix(atomicity).map(|_| (Op::Fence, Type::Void))?,
            "va_arg" => {
                let list = self.operand()?;
                self.expect(b',')?;
                (Op::VaArg(list), self.value_type()?)
            }
            "ret" => match self.ty()? {
                Type::Void => (Op::Ret(None), Type::Void),
                ty => (Op::Ret(Some(self.value(ty)?)), Type::Void),
            },
            "br" => (self.branch()?, Type::Void),
            "switch" => (self.switch()?, Type::Void),
            "indirectbr" => {
                let address = self.operand()?;
                self.expect(b',')?;
                (Op::IndirectBr { address, targets: self.labels()? }, Type::Void)
            }
            "invoke" => {
                let (call, ty) = self.call()?;
                self.expect_word("to")?;
                let normal = self.label()?;
                self.expect_word("unwind")?;
                (Op::Invoke { call, normal, unwind: self.label()? }, ty)
            }
            "unreachable" => (Op::Unreachable, Type::Void),
            _ => self.unmodelled(opcode)?,
        })
    }

    pub(super) fn alignment(&mut self) -> Result<u64> {
        self.keyword("a power of two", |word| word.parse().ok().filter(|&n: &u64| n.is_power_of_two() && n <= 1 << 32))
    }

    /// Reads a scope and orderings, if there are any, and then the alignment.
    fn access_suffix(&mut self, atomicity: &mut Option<Atomicity>) -> Result<Option<u64>> {
        let scope = if self.eat_word("syncscope") { self.skip_arguments()? } else { None };
        let scope = scope.unwrap_or_default().trim_matches(['(', ')', '"', ' ']);
        while let Some(order) = MemoryOrder::from_keyword(self.word()) {
            atomicity.get_or_insert_with(|| Atomicity::new(order, scope)).failure_order = order;
            self.advance();
        }
        self.eat_comma_word("align").then(|| self.alignment()).transpose()
    }

    fn alloca(&mut self) -> Result<(Op, Type)> {
        self.eat_word("inalloca");
        self.eat_word("swifterror");
        let allocated = self.value_type()?;
        let (mut count, mut align, mut space) = (None, None, 0);
        while self.more_operands() {
            if self.eat_word("align") {
                align = Some(self.alignment()?);
            } else if let Some(given) = self.address_space()? {
                space = given;
            } else {
                count = Some(self.operand()?);
            }
        }
        Ok((Op::Alloca { allocated, count, align }, Type::Ptr(space)))
    }

    fn phi(&mut self) -> Result<(Op, Type)> {
        let ty = self.value_type()?;
        let mut incoming = Vec::new();
        while if incoming.is_empty() { self.at(b'[') } else { self.more_operands() } {
            self.expect(b'[')?;
            let value = self.value(ty.clone())?;
            self.expect(b',')?;
            incoming.push((value, self.block_name()?));
            self.expect(b']')?;
        }
        Ok((Op::Phi(incoming), ty))
    }

    fn block_name(&mut self) -> Result<BlockId> {
        let Some(token) = self.take(Kind::Local) else { return self.expected("a block's name") };
        Ok(self.scope.use_block(self.name_of(token), token.position))
    }

    fn label(&mut self) -> Result<BlockId> {
        self.expect_word("label")?;
        self.block_name()
    }

    fn next_label(&mut self) -> Result<BlockId> {
        self.expect(b',')?;
        self.label()
    }

    fn labels(&mut self) -> Result<Vec<BlockId>> {
        let mut labels = Vec::new();
        self.expect(b'[')?;
        self.list(b']', &mut |parser| parser.label().map(|label| labels.push(label)))?;
        Ok(labels)
    }

    fn branch(&mut self) -> Result<Op> {
        if self.word() == "label" {
            return Ok(Op::Br(self.label()?));
        }
        Ok(Op::CondBr { condition: self.operand()?, if_true: self.next_label()?, if_false: self.next_label()? })
    }

    fn switch(&mut self) -> Result<Op> {
        let (value, default) = (self.operand()?, self.next_label()?);
        self.expect(b'[')?;
        let mut cases = Vec::new();
        while !self.eat(b']') {
            cases.push((self.operand()?, self.next_label()?));
        }
        Ok(Op::Switch { value, default, cases })
    }

    /// `callbr` and the instructions of exception handling.
    fn unmodelled(&mut self, opcode: Token) -> Result<(Op, Type)> {
        let (mut operands, mut successors) = (Vec::new(), Vec::new());
        let (name, ty, terminator) = match self.text_of(opcode) {
            "callbr" => {
                let (call, ty) = self.call()?;
                operands = call.arguments;
                self.expect_word("to")?;
                successors.push(self.label()?);
                successors.extend(self.labels()?);
                ("callbr", ty, true)
            }
            "landingpad" => {
                let ty = self.value_type()?;
                self.eat_word("cleanup");
                while self.eat_word("catch") || self.eat_word("filter") {
                    operands.push(self.operand()?);
                }
                ("landingpad", ty, false)
            }
            "resume" => {
                operands.push(self.operand()?);
                ("resume", Type::Void, true)
            }
            pad @ ("catchpad" | "cleanuppad") => {
                operands.push(self.pad("within")?);
                self.expect(b'[')?;
                self.list(b']', &mut |parser| parser.operand().map(|operand| operands.push(operand)))?;
                (if pad == "catchpad" { "catchpad" } else { "cleanuppad" }, Type::Token, false)
            }
            "catchswitch" => {
                operands.push(self.pad("within")?);
                successors = self.labels()?;
                successors.extend(self.unwind_label()?);
                ("catchswitch", Type::Token, true)
            }
            "catchret" => {
                operands.push(self.pad("from")?);
                self.expect_word("to")?;
                successors.push(self.label()?);
                ("catchret", Type::Void, true)
            }
            "cleanupret" => {
                operands.push(self.pad("from")?);
                successors.extend(self.unwind_label()?);
                ("cleanupret", Type::Void, true)
            }
            other => return fail(opcode.position, format!("`{other:.40}` is not an instruction")),
        };
        Ok((Op::Unmodelled { name, operands, successors, terminator }, ty))
    }

    fn pad(&mut self, preposition: &str) -> Result<Operand> {
        self.expect_word(preposition)?;
        self.value(Type::Token)
    }

    fn unwind_label(&mut self) -> Result<Option<BlockId>> {
        self.expect_word("unwind")?;
        if self.eat_word("to") { self.expect_word("caller").map(|()| None) } else { self.label().map(Some) }
    }
}

//! Reads functions: the header, then blocks of instructions.

use super::attributes::Place;
use super::cursor::fail;
use super::lexer::Kind;
use super::scope::Scope;
use super::{Parser, Result};
use crate::{Attributes, Block, BlockId, Body, Function, FunctionId, Instruction, Parameter, Type, verify};

impl Parser<'_> {
    /// Adds a declaration of `void ()`, to be filled in when more is known.
    pub(super) fn add_function(&mut self, name: &str, line: u32) -> FunctionId {
        let id = FunctionId(self.module.functions.len() as u32);
        self.symbols.insert(name.to_owned(), super::Symbol::Function(id));
        self.module.function_ids.insert(name.to_owned(), id);
        self.module.functions.push(Function {
            name: name.to_owned(),
            convention: self.default_convention.clone(),
            linkage: "external",
            result: Type::Void,
            result_attributes: Attributes::default(),
            parameters: Vec::new(),
            variadic: false,
            attributes: Attributes::default(),
            reqd_work_group_size: None,
            body: None,
            error: None,
            defined: false,
            lines: line..=line,
        });
        id
    }

    /// Reads the current item into a function. An error inside it stays with the function.
    pub(super) fn function(&mut self, id: FunctionId) {
        let mut function = self.module.function(id).clone();
        let (first_line, item) = (self.peek().position.line, self.span);
        self.scope = Scope::default();
        self.advance();
        function.error = self.header_and_body(&mut function).err();
        let read = function.error.is_none();
        let last_brace = self.tokens[item.start..item.end].iter().rfind(|token| token.kind == Kind::Punctuation(b'}'));
        let last = match last_brace {
            _ if read => self.previous(),
            Some(brace) if brace.position >= self.peek().position => *brace,
            _ => self.token_at(item.end),
        };
        function.lines = first_line..=last.position.line;
        if let Some(body) = function.body.take() {
            match verify::function(&function, &body) {
                Ok(()) => function.body = Some(body),
                Err(error) => function.error = Some(error),
            }
        }
        self.module.functions[id.index()] = function;
        if !read {
            self.span.start = item.end;
        }
    }

    fn header_and_body(&mut self, function: &mut Function) -> Result<()> {
        while self.peek().kind == Kind::Metadata {
            self.attachment("")?;
        }
        function.linkage = self.linkage()?.linkage;
        function.convention = self.convention()?;
        function.result_attributes = self.attributes(Place::Result)?;
        function.result = self.ty()?;
        if self.take(Kind::Global).is_none() {
            return self.expected("the function's name");
        }
        self.expect(b'(')?;
        self.list(b')', &mut |parser| parser.parameter(function))?;
        self.header_suffix(function)?;
        if function.defined {
            function.body = Some(self.body()?);
        }
        Ok(())
    }

    fn parameter(&mut self, function: &mut Function) -> Result<()> {
        if function.variadic {
            return self.unexpected("no parameter after `...`");
        }
        if self.eat_word("...") {
            function.variadic = true;
            return Ok(());
        }
        let (ty, attributes) = self.parameter_type()?;
        let position = self.peek().position;
        let given = self.take(Kind::Local).map(|token| self.name_of(token));
        let name = self.scope.name(given);
        self.scope.define_value(name.clone(), &ty, None, position)?;
        function.parameters.push(Parameter { name: name.into_owned(), ty, attributes });
        Ok(())
    }

    fn header_suffix(&mut self, function: &mut Function) -> Result<()> {
        loop {
            let start = self.span.start;
            match self.word() {
                "unnamed_addr" | "local_unnamed_addr" | "addrspace" | "comdat" => {
                    self.advance();
                    self.skip_arguments()?;
                }
                "section" | "partition" | "gc" | "align" => {
                    self.advance();
                    self.advance();
                }
                "prefix" | "prologue" | "personality" => {
                    self.advance();
                    self.constant_context(Self::operand)?;
                }
                _ if self.peek().kind == Kind::Metadata => {
                    if let [x, y, z] = &self.attachment("reqd_work_group_size")?[..] {
                        function.reqd_work_group_size = Some([x, y, z].map(|size| size.number().unwrap_or(1) as u32));
                    }
                }
                _ if function.attributes.iter().next().is_none() => {
                    function.attributes = self.attributes(Place::Function)?;
                }
                _ => {}
            }
            if self.span.start == start {
                return Ok(());
            }
        }
    }

    fn body(&mut self) -> Result<Body> {
        self.expect(b'{')?;
        let mut blocks = Vec::new();
        while blocks.is_empty() || !self.eat(b'}') {
            if self.peek().kind == Kind::End {
                return self.expected("`}`");
            }
            if self.eat_word("uselistorder") {
                self.skip_use_list_order()?;
            } else {
                blocks.push(self.block(BlockId(blocks.len() as u32))?);
            }
        }
        std::mem::take(&mut self.scope).finish(blocks)
    }

    pub(super) fn skip_use_list_order(&mut self) -> Result<()> {
        let ty = self.ty()?;
        if self.take(Kind::Local).is_none() {
            self.value(ty)?;
        }
        self.expect(b',')?;
        self.skip_brackets().map(drop)
    }

    fn block(&mut self, id: BlockId) -> Result<Block> {
        let position = self.peek().position;
        let given = self.take(Kind::Label).map(|token| self.name_of(token));
        let name = self.scope.name(given);
        self.scope.define_block(name.clone(), id, position)?;
        let mut instructions: Vec<Instruction> = Vec::new();
        while !instructions.last().is_some_and(|last| last.op.is_terminator()) {
            if matches!(self.peek().kind, Kind::Label | Kind::End | Kind::Punctuation(b'}')) {
                let message = format!("the block `%{name}` does not end in a terminator, such as `ret` or `br`");
                return fail(instructions.last().map_or(position, |last| last.position), message);
            }
            if self.peek_second().kind == Kind::Punctuation(b'(') && self.take(Kind::Hash).is_some() {
                self.skip_brackets()?;
                continue;
            }
            let instruction = self.named_instruction(id, instructions.len() as u32)?;
            let callee = instruction.op.call().and_then(|call| call.function());
            let is_debug = callee.is_some_and(|callee| self.module.function(callee).name.starts_with("llvm.dbg."));
            if !is_debug || instruction.result.is_some() {
                instructions.push(instruction);
            }
        }
        instructions.shrink_to_fit();
        Ok(Block { name: name.into_owned(), instructions, position })
    }

    fn named_instruction(&mut self, block: BlockId, index: u32) -> Result<Instruction> {
        let position = self.peek().position;
        let given = self.take(Kind::Local).map(|token| self.name_of(token));
        if given.is_some() {
            self.expect(b'=')?;
        }
        let mut instruction = Instruction { position, ..self.instruction()? };
        if instruction.ty != Type::Void {
            let name = self.scope.name(given);
            instruction.result =
                Some(self.scope.define_value(name, &instruction.ty, Some((block, index)), position)?);
        } else if let Some(name) = given {
            return fail(position, format!("this `{}` has no result to call `%{name}`", instruction.op.name()));
        }
        Ok(instruction)
    }
}

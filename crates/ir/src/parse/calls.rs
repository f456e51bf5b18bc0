//! Reads call sites and calling conventions.

use std::sync::Arc;

use super::attributes::Place;
use super::cursor::fail;
use super::lexer::Kind;
use super::{Parser, Result};
use crate::{Attributes, Call, InlineAsm, Operand, Parameter, Type, Value};

const CONVENTION_FAMILIES: [&str; 6] = ["amdgpu_", "spir_", "ptx_", "aarch64_", "riscv_", "hhvm"];

impl Parser<'_> {
    pub(super) fn convention(&mut self) -> Result<Arc<str>> {
        if self.eat_word("cc") {
            return Ok(format!("cc {}", self.number()?).into());
        }
        let word = self.word();
        let named = word.contains("cc") || CONVENTION_FAMILIES.iter().any(|family| word.starts_with(family));
        if !named || word.contains("access") {
            return Ok(self.default_convention.clone());
        }
        self.advance();
        self.skip_arguments()?;
        Ok(word.into())
    }

    /// Reads a call from its convention on, and returns it with its result type.
    pub(super) fn call(&mut self) -> Result<(Box<Call>, Type)> {
        let convention = self.convention()?;
        let result_attributes = self.attributes(Place::Result)?;
        let space = self.address_space()?.unwrap_or_else(|| self.symbolic_address_space("P"));
        let (ty, declared) = match self.ty()? {
            Type::Function(function) => (function.result.clone(), Some(function)),
            ty => (ty, None),
        };
        let position = self.peek().position;
        let known_functions = self.module.functions.len();
        let asm = self.eat_word("asm").then(|| self.inline_asm()).transpose()?;
        let callee = if asm.is_some() { Operand::zero(Type::Ptr(space)) } else { self.value(Type::Ptr(space))? };
        let mut call = Box::new(Call {
            callee,
            asm,
            arguments: Vec::new(),
            argument_attributes: Vec::new(),
            result_attributes,
            attributes: Attributes::default(),
            convention,
            fixed_arguments: declared.as_ref().filter(|ty| ty.variadic).map(|ty| ty.parameters.len()),
            bundles: Vec::new(),
        });
        self.arguments(&mut call)?;
        call.attributes = self.attributes(Place::Call)?;
        if self.peek_second().kind == Kind::String && self.eat(b'[') {
            self.list(b']', &mut |parser| parser.bundle().map(|bundle| call.bundles.push(bundle)))?;
        }
        let fixed = || call.arguments.iter().take(call.fixed_arguments.unwrap_or(usize::MAX));
        if let Some(declared) = declared.filter(|declared| !fixed().map(|a| &a.ty).eq(&declared.parameters)) {
            return fail(position, format!("the arguments do not fit the type `{declared}`"));
        }
        if let Value::Function(id) = call.callee.value
            && id.index() >= known_functions
        {
            // The text has no declaration, so the first call stands for one.
            let function = &mut self.module.functions[id.index()];
            function.result = ty.clone();
            function.convention = call.convention.clone();
            function.variadic = call.fixed_arguments.is_some();
            function.result_attributes = call.result_attributes.clone();
            for (number, (argument, attributes)) in fixed().zip(&call.argument_attributes).enumerate() {
                let (ty, attributes) = (argument.ty.clone(), attributes.clone());
                function.parameters.push(Parameter { name: number.to_string(), ty, attributes });
            }
        }
        Ok((call, ty))
    }

    fn arguments(&mut self, call: &mut Call) -> Result<()> {
        self.expect(b'(')?;
        self.list(b')', &mut |parser| {
            // A `musttail` call forwards its variadic arguments like this.
            if !parser.eat_word("...") {
                let (ty, attributes) = parser.parameter_type()?;
                call.arguments.push(parser.value(ty)?);
                call.argument_attributes.push(attributes);
            }
            Ok(())
        })
    }

    fn bundle(&mut self) -> Result<(String, Vec<Operand>)> {
        let tag = self.string()?.into_owned();
        let mut operands = Vec::new();
        self.expect(b'(')?;
        self.list(b')', &mut |parser| parser.operand().map(|operand| operands.push(operand)))?;
        Ok((tag, operands))
    }

    fn inline_asm(&mut self) -> Result<InlineAsm> {
        let side_effects = self.eat_word("sideeffect");
        for option in ["alignstack", "inteldialect", "unwind"] {
            self.eat_word(option);
        }
        let text = self.string()?.into_owned();
        self.expect(b',')?;
        Ok(InlineAsm { text, constraints: self.string()?.into_owned(), side_effects })
    }
}

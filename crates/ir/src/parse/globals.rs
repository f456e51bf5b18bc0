//! Reads global variables and aliases.

use super::lexer::Kind;
use super::metadata::Node;
use super::values::is_expression_word;
use super::{Parser, Result, Symbol};
use crate::{Global, GlobalId, Position, Type, Value};

const LINKAGES: [&str; 11] = [
    "external",
    "extern_weak",
    "private",
    "internal",
    "available_externally",
    "linkonce",
    "linkonce_odr",
    "weak",
    "weak_odr",
    "common",
    "appending",
];

/// What comes before a symbol's type.
#[derive(Default)]
pub(super) struct Prefix {
    pub linkage: &'static str,
    /// Whether the linkage says that the definition is elsewhere.
    external: bool,
    thread_local: bool,
    address_space: u32,
}

impl Parser<'_> {
    /// Adds a global of unknown contents, to be filled in if the text declares it.
    pub(super) fn add_global(&mut self, name: &str, address_space: u32, position: Position) -> GlobalId {
        let id = GlobalId(self.module.globals.len() as u32);
        self.symbols.insert(name.to_owned(), Symbol::Global(id));
        self.module.globals.push(Global {
            name: name.to_owned(),
            ty: Type::Array(0, Type::Int(8).into()),
            address_space,
            initializer: None,
            constant: false,
            thread_local: false,
            linkage: "external",
            align: None,
            absolute_address: None,
            position,
        });
        id
    }

    pub(super) fn linkage(&mut self) -> Result<Prefix> {
        let mut prefix = Prefix { linkage: "external", ..Prefix::default() };
        loop {
            match self.word() {
                "dso_local" | "dso_preemptable" | "default" | "hidden" | "protected" | "dllimport" | "dllexport" => {}
                "unnamed_addr" | "local_unnamed_addr" | "externally_initialized" => {}
                "thread_local" => prefix.thread_local = true,
                word => match LINKAGES.iter().position(|linkage| *linkage == word) {
                    Some(index) => (prefix.linkage, prefix.external) = (LINKAGES[index], index < 2),
                    None => match self.address_space()? {
                        Some(space) => {
                            prefix.address_space = space;
                            continue;
                        }
                        None => return Ok(prefix),
                    },
                },
            }
            self.advance();
            self.skip_arguments()?;
        }
    }

    /// Reads from `@name =` up to the word that says what kind of symbol it is.
    pub(super) fn symbol_prefix(&mut self) -> Result<Prefix> {
        self.advance();
        self.advance();
        self.linkage()
    }

    pub(super) fn global(&mut self, id: GlobalId) -> Result<()> {
        let prefix = self.symbol_prefix()?;
        let mut global = self.module.global(id).clone();
        (global.linkage, global.thread_local) = (prefix.linkage, prefix.thread_local);
        global.address_space = prefix.address_space;
        let result = self.global_contents(&mut global, prefix.external);
        if result.is_err() {
            // Code that reads it must not go on as if the contents were free to choose.
            global.initializer = Some(crate::Operand { ty: global.ty.clone(), value: Value::Unmodelled("unreadable") });
        }
        self.module.globals[id.index()] = global;
        result
    }

    fn global_contents(&mut self, global: &mut Global, external: bool) -> Result<()> {
        global.constant = self.eat_word("constant");
        if !global.constant {
            self.expect_word("global")?;
        }
        global.ty = self.value_type()?;
        if !external {
            global.initializer = Some(self.constant_context(|parser| parser.value(global.ty.clone()))?);
        }
        while self.eat(b',') {
            if self.eat_word("align") {
                global.align = Some(self.alignment()?);
            } else if self.peek().kind == Kind::Metadata {
                let address = self.attachment("absolute_symbol")?.first().and_then(Node::number);
                global.absolute_address = global.absolute_address.or(address);
            } else {
                // `section "name"`, `comdat($name)`, `no_sanitize_address` and the like.
                self.advance();
                self.take(Kind::String);
                self.skip_arguments()?;
            }
        }
        if self.word().is_empty() {
            self.attributes(super::attributes::Place::Function)?;
        }
        Ok(())
    }

    /// Reads the current item, an alias or an ifunc, for what it stands for.
    pub(super) fn aliasee(&mut self) -> Result<Value> {
        self.symbol_prefix()?;
        if self.eat_word("ifunc") {
            return Ok(Value::Unmodelled("ifunc"));
        }
        self.expect_word("alias")?;
        self.ty()?;
        self.expect(b',')?;
        Ok(if is_expression_word(self.word()) { self.expression()? } else { self.operand()? }.value)
    }
}

//! The parser: recursive descent over one top-level item at a time.
//!
//! Anything in a module may be used before it is defined, so the items are found and named first, and then read in
//! the order in which they depend on each other. An error spoils only the item that it is in.

mod attributes;
mod calls;
mod cursor;
mod functions;
mod globals;
mod instructions;
mod lexer;
mod literals;
mod metadata;
mod operations;
mod outline;
mod scope;
mod types;
mod values;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Attributes, DataLayout, Error, FunctionId, GlobalId, Module, Position, limits};
use cursor::fail;
use lexer::{Kind, Token};
use outline::{ItemKind, Span};
use types::NamedType;

type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy)]
enum Symbol {
    Function(FunctionId),
    Global(GlobalId),
    Alias(Span),
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// What is left of the item being read.
    span: Span,
    depth: u32,
    in_constant: bool,
    expansion_left: usize,
    module: Module,
    symbols: FxHashMap<String, Symbol>,
    types: FxHashMap<String, NamedType>,
    groups: FxHashMap<&'a str, Attributes>,
    tuples: FxHashMap<&'a str, Span>,
    scope: scope::Scope<'a>,
    default_convention: Arc<str>,
}

/// Reads and verifies a module. What is wrong with it is in [`Module::all_errors`].
pub fn parse(text: &str) -> Module {
    let refuse = |position, message| Module { errors: vec![Error { position, message }], ..Module::default() };
    if text.len() > limits::TEXT_BYTES {
        let message = format!("the text is longer than the limit of {} MiB", limits::TEXT_BYTES >> 20);
        return refuse(Position { line: 1, column: 1 }, message);
    }
    let mut tokens = lexer::tokenize(text);
    if let Some(token) = tokens.get(limits::TOKENS) {
        return refuse(token.position, format!("the IR has more than the limit of {} tokens", limits::TOKENS));
    }
    let items = outline::outline(text, &mut tokens);
    let mut parser = Parser {
        text,
        span: Span { start: 0, end: tokens.len() },
        tokens,
        depth: 0,
        in_constant: false,
        expansion_left: limits::EXPANSION + text.len(),
        module: Module::default(),
        symbols: FxHashMap::default(),
        types: FxHashMap::default(),
        groups: FxHashMap::default(),
        tuples: FxHashMap::default(),
        scope: scope::Scope::default(),
        default_convention: "ccc".into(),
    };
    parser.read_module(&items);
    parser.module
}

impl Parser<'_> {
    fn read_module(&mut self, items: &[(ItemKind, Span)]) {
        let of_kind = |wanted| items.iter().filter(move |(kind, _)| *kind == wanted).map(|(_, span)| *span);
        of_kind(ItemKind::Stray).for_each(|span| self.item(span, &mut |_| Ok(())));
        of_kind(ItemKind::Target).for_each(|span| self.item(span, &mut Self::target));
        for span in of_kind(ItemKind::Type) {
            self.types.insert(self.name_of(self.tokens[span.start]).into_owned(), NamedType::Unread(span));
        }
        let mut symbols = Vec::new();
        for &(kind, span) in items.iter().filter(|(kind, _)| matches!(kind, ItemKind::Function | ItemKind::Global)) {
            match self.visit(span, |parser| parser.declare(kind)) {
                Ok(symbol) => symbols.extend(symbol.map(|symbol| (symbol, span))),
                Err(error) => self.module.errors.push(error),
            }
        }
        for span in of_kind(ItemKind::Type) {
            let result = self.named_type(&self.name_of(self.tokens[span.start]));
            self.module.errors.extend(result.err());
        }
        of_kind(ItemKind::AttributeGroup).for_each(|span| self.item(span, &mut Self::attribute_group));
        of_kind(ItemKind::Metadata).for_each(|span| self.item(span, &mut Self::metadata_definition));
        let flags = self.module_flags();
        self.module.errors.extend(flags.err());
        for (symbol, span) in symbols {
            match symbol {
                // A definition takes the place of a declaration of the same name.
                Symbol::Function(id)
                    if self.module.function(id).defined && self.text_of(self.tokens[span.start]) == "declare" => {}
                Symbol::Function(id) => self.item(span, &mut |parser| {
                    parser.function(id);
                    Ok(())
                }),
                Symbol::Global(id) => self.item(span, &mut |parser| parser.global(id)),
                Symbol::Alias(_) => {
                    let result = self.constant_context(|parser| parser.visit(span, Self::aliasee));
                    self.module.errors.extend(result.err());
                }
            }
        }
    }

    /// Reads an item, which must end where the next one starts.
    fn item(&mut self, span: Span, read: &mut dyn FnMut(&mut Self) -> Result<()>) {
        let result = self.visit(span, |parser| {
            read(parser)?;
            while parser.eat_word("uselistorder") {
                parser.skip_use_list_order()?;
            }
            match parser.peek().kind {
                Kind::End => Ok(()),
                _ => parser.unexpected("a function, a global, a type or metadata"),
            }
        });
        self.module.errors.extend(result.err());
    }

    /// Gives the current item's symbol an index; `None` for a repeated declaration.
    fn declare(&mut self, kind: ItemKind) -> Result<Option<Symbol>> {
        let (span, first) = (self.span, self.peek());
        let Some(&token) = self.tokens[span.start..span.end].iter().find(|token| token.kind == Kind::Global) else {
            return fail(first.position, "the function has no name, such as `@f`");
        };
        let name = self.name_of(token);
        let defines = self.word() == "define";
        Ok(Some(match self.symbols.get(&*name).copied() {
            Some(Symbol::Function(_)) if self.word() == "declare" => return Ok(None),
            Some(Symbol::Function(id)) if defines && !self.module.function(id).defined => {
                self.module.functions[id.index()].defined = true;
                Symbol::Function(id)
            }
            Some(_) => return fail(token.position, format!("`@{name}` is defined twice")),
            None if kind == ItemKind::Function => {
                let id = self.add_function(&name, first.position.line);
                self.module.functions[id.index()].defined = defines;
                Symbol::Function(id)
            }
            None if self.symbol_prefix().is_ok() && matches!(self.word(), "alias" | "ifunc") => {
                self.symbols.insert(name.into_owned(), Symbol::Alias(span));
                Symbol::Alias(span)
            }
            None => Symbol::Global(self.add_global(&name, 0, first.position)),
        }))
    }

    fn target(&mut self) -> Result<()> {
        self.advance();
        let is_triple = self.word() == "triple";
        self.advance();
        self.expect(b'=')?;
        let position = self.peek().position;
        let text = self.string()?.into_owned();
        if is_triple {
            self.module.triple = Some(text);
        } else {
            DataLayout::parse(&text).or_else(|message| fail(position, message))?;
            self.module.data_layout = Some(text);
        }
        Ok(())
    }

    fn attribute_group(&mut self) -> Result<()> {
        self.advance();
        let name = self.advance();
        self.expect(b'=')?;
        self.expect(b'{')?;
        let attributes = self.attributes(attributes::Place::Function)?;
        self.groups.insert(self.text_of(name), attributes);
        self.expect(b'}')
    }
}

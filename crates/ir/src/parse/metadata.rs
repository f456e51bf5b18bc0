//! Reads the metadata that changes what code computes, and skips the rest unread.

use lanestep_target::Atomicity;

use super::lexer::Kind;
use super::outline::Span;
use super::{Parser, Result};
use crate::{IntRange, Metadata, Operand, Type, Value};

/// A member of a metadata tuple, or what is attached to something.
pub(super) enum Node {
    Constant(Operand),
    String(String),
    /// The tokens of a tuple's members, from after its `{`.
    Tuple(Span),
    /// `null`, a specialised node, or a reference that a paste left dangling.
    Other,
}

impl Node {
    pub(super) fn operand(&self) -> Option<&Operand> {
        match self {
            Node::Constant(operand) => Some(operand),
            _ => None,
        }
    }

    pub(super) fn number(&self) -> Option<u64> {
        self.operand()?.as_u64()
    }
}

impl Parser<'_> {
    fn node(&mut self) -> Result<Node> {
        self.eat_word("distinct");
        if let Some(token) = self.take(Kind::Metadata) {
            if self.skip_arguments()?.is_some() {
                return Ok(Node::Other);
            }
            return Ok(self.tuples.get(self.text_of(token)).copied().map_or(Node::Other, Node::Tuple));
        }
        if self.eat_word("null") {
            return Ok(Node::Other);
        }
        if !self.eat(b'!') {
            return self.constant_context(Self::operand).map(Node::Constant);
        }
        if !self.at(b'{') {
            return Ok(Node::String(self.string()?.into_owned()));
        }
        let start = self.span.start + 1;
        self.skip_brackets()?;
        Ok(Node::Tuple(Span { start, end: self.span.start }))
    }

    /// Reads `!name = node`, and remembers where a tuple's members are.
    pub(super) fn metadata_definition(&mut self) -> Result<()> {
        let name = self.advance();
        self.advance();
        if let Node::Tuple(members) = self.node()? {
            self.tuples.insert(self.text_of(name), members);
        }
        Ok(())
    }

    pub(super) fn members(&mut self, node: &Node) -> Result<Vec<Node>> {
        let mut members = Vec::new();
        if let Node::Tuple(span) = *node {
            self.expand((span.end - span.start) / 8)?;
            self.visit(span, |parser| parser.list(b'}', &mut |parser| parser.node().map(|node| members.push(node))))?;
        }
        Ok(members)
    }

    pub(super) fn metadata_argument(&mut self) -> Result<Value> {
        if !matches!(self.peek().kind, Kind::Metadata | Kind::Punctuation(b'!')) {
            // A wrapped value is not a use: debug information may name one that does not dominate.
            let ty = self.value_type()?;
            if self.take(Kind::Local).is_none() {
                self.value(ty)?;
            }
            return Ok(Value::Metadata("".into()));
        }
        let node = self.node()?;
        Ok(match self.members(&node)?.first().unwrap_or(&node) {
            Node::String(text) => Value::Metadata(text.as_str().into()),
            _ => Value::Metadata("".into()),
        })
    }

    /// Reads `!kind node`, and gives the node's members if `kind` is `wanted`.
    pub(super) fn attachment(&mut self, wanted: &str) -> Result<Vec<Node>> {
        let kind = self.advance();
        let node = self.node()?;
        if self.text_of(kind) == wanted { self.members(&node) } else { Ok(Vec::new()) }
    }

    pub(super) fn instruction_metadata(&mut self, atomicity: Option<Atomicity>) -> Result<Option<Box<Metadata>>> {
        let mut metadata = Metadata { atomicity, ..Metadata::default() };
        while self.eat(b',') {
            let Some(kind) = self.take(Kind::Metadata) else { return self.expected("metadata") };
            let node = self.node()?;
            let number = |parser: &mut Self| Ok(parser.members(&node)?.first().and_then(Node::number));
            match self.text_of(kind) {
                "range" => metadata.range = ranges(&self.members(&node)?),
                "noalias.addrspace" => metadata.excluded_address_spaces = ranges(&self.members(&node)?),
                "fpmath" => metadata.fpmath = self.members(&node)?.first().and_then(ulps),
                "nonnull" => metadata.nonnull = true,
                "noundef" => metadata.noundef = true,
                "invariant.load" => metadata.invariant_load = true,
                "tbaa" if let Node::Tuple(tag) = node => metadata.access_tag = Some(tag.start),
                "tbaa" | "tbaa.struct" | "noalias" | "invariant.group" | "amdgpu.noclobber" => {
                    metadata.restricts_aliasing = true
                }
                "mmra" => {
                    let spaces = self.fenced_spaces(&node)?;
                    if let Some(atomicity) = &mut metadata.atomicity {
                        atomicity.only_spaces = spaces;
                    }
                }
                "align" => metadata.align = number(self)?.filter(|align| align.is_power_of_two()),
                "dereferenceable" => metadata.dereferenceable = number(self)?,
                "nofpclass" => metadata.nofpclass = number(self)?.unwrap_or(0) as u16,
                mark if mark.starts_with("amdgpu.") => metadata.target_marks.push(mark.to_owned()),
                _ => {}
            }
        }
        Ok((metadata != Metadata::default()).then(|| Box::new(metadata)))
    }

    /// `!mmra` is one pair of a prefix and a name, or a tuple of such pairs.
    fn fenced_spaces(&mut self, node: &Node) -> Result<Vec<String>> {
        let mut pairs = vec![self.members(node)?];
        for member in self.members(node)? {
            pairs.push(self.members(&member)?);
        }
        let space = |pair: Vec<Node>| match &pair[..] {
            [Node::String(prefix), Node::String(name)] if prefix.ends_with("-as") => Some(name.clone()),
            _ => None,
        };
        Ok(pairs.into_iter().filter_map(space).collect())
    }

    pub(super) fn module_flags(&mut self) -> Result<()> {
        let list = self.tuples.get("llvm.module.flags").copied().map_or(Node::Other, Node::Tuple);
        for flag in self.members(&list)? {
            if let [_, Node::String(name), value] = &self.members(&flag)?[..] {
                self.module.flags.extend(value.number().map(|number| (name.clone(), number)));
            }
        }
        Ok(())
    }
}

fn ranges(members: &[Node]) -> Vec<IntRange> {
    let bound = |node: &Node| node.operand()?.as_int().cloned();
    let range = |pair: &[Node]| Some(IntRange { start: bound(&pair[0])?, end: bound(&pair[1])? });
    members.chunks_exact(2).filter_map(range).collect()
}

fn ulps(node: &Node) -> Option<f32> {
    match node.operand()? {
        Operand { ty: Type::Float(crate::FloatKind::Float), value: Value::Float(bits) } => {
            Some(f32::from_bits(bits.to_u64() as u32))
        }
        _ => None,
    }
}

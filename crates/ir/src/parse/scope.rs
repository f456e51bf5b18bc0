//! The names of one function's values and blocks, which may be used before they are defined.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Result;
use super::cursor::fail;
use crate::{Block, BlockId, Body, Local, Op, Position, Type, ValueId};

#[derive(Default)]
pub(super) struct Scope<'a> {
    value_ids: FxHashMap<Cow<'a, str>, ValueId>,
    locals: Vec<Local>,
    /// For each value that is not yet defined, where it was first used.
    awaited: Vec<Option<Position>>,
    /// Until `finish`, blocks are numbered as they are mentioned.
    block_ids: FxHashMap<Cow<'a, str>, BlockId>,
    mentions: Vec<Mention<'a>>,
    next_number: u64,
}

struct Mention<'a> {
    name: Cow<'a, str>,
    position: Position,
    /// The block's place in the source, once its label is seen.
    place: Option<BlockId>,
}

impl<'a> Scope<'a> {
    /// The name of a value or block being defined: the one given, or else the next number.
    pub fn name(&mut self, given: Option<Cow<'a, str>>) -> Cow<'a, str> {
        let name = given.unwrap_or_else(|| self.next_number.to_string().into());
        if let Ok(number) = name.parse::<u32>() {
            self.next_number = self.next_number.max(u64::from(number) + 1);
        }
        name
    }

    pub fn use_value(&mut self, name: Cow<'a, str>, ty: &Type, position: Position) -> Result<ValueId> {
        let id = self.value_id(name, ty, position);
        match &self.locals[id.index()] {
            local if local.ty == *ty => Ok(id),
            local => fail(position, format!("`%{}` has type `{}`, but is used as `{ty}`", local.name, local.ty)),
        }
    }

    pub fn define_value(
        &mut self,
        name: Cow<'a, str>,
        ty: &Type,
        definition: Option<(BlockId, u32)>,
        position: Position,
    ) -> Result<ValueId> {
        let id = self.value_id(name, ty, position);
        let local = &mut self.locals[id.index()];
        local.definition = definition;
        match self.awaited[id.index()].take() {
            None => fail(position, format!("`%{}` is defined twice", local.name)),
            Some(used) if local.ty != *ty => {
                fail(used, format!("`%{}` has type `{ty}`, but is used as `{}`", local.name, local.ty))
            }
            Some(_) => Ok(id),
        }
    }

    fn value_id(&mut self, name: Cow<'a, str>, ty: &Type, position: Position) -> ValueId {
        *self.value_ids.entry(name).or_insert_with_key(|name| {
            self.locals.push(Local { name: name.to_string(), ty: ty.clone(), definition: None });
            self.awaited.push(Some(position));
            ValueId(self.locals.len() as u32 - 1)
        })
    }

    pub fn use_block(&mut self, name: Cow<'a, str>, position: Position) -> BlockId {
        *self.block_ids.entry(name).or_insert_with_key(|name| {
            self.mentions.push(Mention { name: name.clone(), position, place: None });
            BlockId(self.mentions.len() as u32 - 1)
        })
    }

    pub fn define_block(&mut self, name: Cow<'a, str>, place: BlockId, position: Position) -> Result<()> {
        let id = self.use_block(name, position);
        let mention = &mut self.mentions[id.index()];
        match mention.place.replace(place) {
            Some(_) => fail(position, format!("the label `{}` is defined twice", mention.name)),
            None => Ok(()),
        }
    }

    /// Checks that every name was defined, and numbers the blocks in source order.
    pub fn finish(self, mut blocks: Vec<Block>) -> Result<Body> {
        let undefined = self.locals.iter().zip(&self.awaited).find_map(|(local, used)| Some((local, (*used)?)));
        if let Some((local, used)) = undefined {
            return fail(used, format!("`%{}` is never defined", local.name));
        }
        let place = |mention: &Mention| match mention.place {
            Some(place) => Ok(place),
            None => fail(mention.position, format!("there is no block `%{}`", mention.name)),
        };
        let places = self.mentions.iter().map(place).collect::<Result<Vec<_>>>()?;
        for instruction in blocks.iter_mut().flat_map(|block| &mut block.instructions) {
            for block in blocks_named(&mut instruction.op) {
                *block = places[block.index()];
            }
        }
        Ok(Body { locals: self.locals, blocks })
    }
}

fn blocks_named(op: &mut Op) -> Vec<&mut BlockId> {
    match op {
        Op::Br(target) => vec![target],
        Op::CondBr { if_true: a, if_false: b, .. } | Op::Invoke { normal: a, unwind: b, .. } => vec![a, b],
        Op::Phi(incoming) => incoming.iter_mut().map(|(_, block)| block).collect(),
        Op::Switch { default, cases, .. } => cases.iter_mut().map(|(_, block)| block).chain([default]).collect(),
        Op::IndirectBr { targets, .. } | Op::Unmodelled { successors: targets, .. } => targets.iter_mut().collect(),
        _ => Vec::new(),
    }
}

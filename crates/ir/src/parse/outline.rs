//! Finds where each top-level item starts, and pairs the brackets in it.
//!
//! The tokens that start an item cannot occur inside one, so a broken item ends where the next begins.

use super::lexer::{Kind, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemKind {
    Function,
    /// A variable, an alias or an ifunc.
    Global,
    Type,
    AttributeGroup,
    Metadata,
    Target,
    /// Valid, but without a bearing on what a function computes.
    Ignored,
    /// Text before the first item.
    Stray,
}

/// A range of token indices.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: usize,
    pub end: usize,
}

pub(super) fn outline(text: &str, tokens: &mut [Token]) -> Vec<(ItemKind, Span)> {
    let mut items: Vec<(ItemKind, Span)> = Vec::new();
    let mut open: Vec<(usize, u8)> = Vec::new();
    for index in 0..tokens.len() {
        if let Some(kind) = item_kind(text, &tokens[index..]).or((index == 0).then_some(ItemKind::Stray)) {
            if let Some((_, previous)) = items.last_mut() {
                previous.end = index;
            }
            items.push((kind, Span { start: index, end: tokens.len() }));
            open.clear();
        }
        match tokens[index].kind {
            Kind::Punctuation(b'(') => open.push((index, b')')),
            Kind::Punctuation(b'[') => open.push((index, b']')),
            Kind::Punctuation(b'{') => open.push((index, b'}')),
            Kind::Punctuation(b'<') => open.push((index, b'>')),
            Kind::Punctuation(byte) if let Some((opener, _)) = open.pop_if(|(_, closer)| *closer == byte) => {
                tokens[opener].closer = index as u32;
            }
            _ => {}
        }
    }
    items
}

fn item_kind(text: &str, tokens: &[Token]) -> Option<ItemKind> {
    let kind = |index: usize| tokens.get(index).map(|token| token.kind);
    let word = |index: usize| match tokens.get(index) {
        Some(token) if token.kind == Kind::Word => &text[token.start as usize..token.end as usize],
        _ => "",
    };
    let assigns = |index| kind(index) == Some(Kind::Punctuation(b'='));
    Some(match (kind(0)?, word(0)) {
        (_, "define" | "declare") => ItemKind::Function,
        (Kind::Global, _) if assigns(1) => ItemKind::Global,
        (Kind::Local, _) if assigns(1) && word(2) == "type" => ItemKind::Type,
        (Kind::Metadata, _) if assigns(1) => ItemKind::Metadata,
        (_, "attributes") if kind(1) == Some(Kind::Hash) => ItemKind::AttributeGroup,
        (_, "target") if matches!(word(1), "triple" | "datalayout") => ItemKind::Target,
        (_, "source_filename" | "deplibs" | "module" | "uselistorder_bb") => ItemKind::Ignored,
        (Kind::Word, _) if assigns(1) && word(2) == "comdat" => ItemKind::Ignored,
        (Kind::Punctuation(b'^'), _) if assigns(2) => ItemKind::Ignored,
        _ => return None,
    })
}

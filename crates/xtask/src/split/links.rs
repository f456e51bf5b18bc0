//! What refers to what in the engine, by the relocations that the linker has kept.

use super::module::Module;
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use wasmparser::{BinaryReader, Linking, LinkingSectionReader, RelocSectionReader, RelocationType, SymbolInfo};

/// One of the linker's functions or, numbered after those, a datum.
pub type Node = usize;

pub struct Links<'a> {
    /// The name of each function.
    pub names: Vec<&'a str>,
    /// The addresses of each datum, in order. Symbols that overlap are one datum.
    data: Vec<Range<usize>>,
    refers_to: Vec<Vec<Node>>,
    /// The functions and data that JavaScript, or code of wasm-bindgen's, may use.
    pub exports: Vec<Node>,
    /// The functions that the finished engine still has, under a name that is theirs alone.
    survivors: HashMap<&'a str, Node>,
}

impl<'a> Links<'a> {
    pub fn new(linked: &Module<'a>, engine: &Module) -> Result<Self> {
        let symbols = symbols(linked)?;
        let addresses = |symbol: &SymbolInfo| {
            let SymbolInfo::Data { symbol: Some(defined), .. } = symbol else { return None };
            let start = linked.segments.get(defined.index as usize)?.1.address + defined.offset as usize;
            Some(start..start + defined.size as usize)
        };
        let function = |index: usize| index.checked_sub(linked.imported_functions);
        let mut links = Links {
            names: linked.functions.iter().map(|function| function.name).collect(),
            data: joined(symbols.iter().filter_map(addresses).collect()),
            refers_to: Vec::new(),
            exports: linked.exported_functions.iter().copied().filter_map(function).collect(),
            survivors: survivors(linked, engine),
        };
        let node = |symbol: &SymbolInfo| match symbol {
            SymbolInfo::Func { index, .. } => function(*index as usize),
            _ => links.datum_at(addresses(symbol)?.start),
        };
        let nodes: Vec<_> = symbols.iter().map(node).collect();
        // A datum is exported as a global that holds its address.
        let exported_data: Vec<_> = linked.constants.iter().filter_map(|address| links.datum_at(*address)).collect();
        links.exports.extend(exported_data);
        links.refers_to = links.references(linked, &nodes)?;
        Ok(links)
    }

    /// `nodes` has the node of each symbol.
    fn references(&self, linked: &Module, nodes: &[Option<Node>]) -> Result<Vec<Vec<Node>>> {
        let mut refers_to = vec![Vec::new(); self.names.len() + self.data.len()];
        let in_code = |place| linked.functions.partition_point(|function| function.offset <= place).checked_sub(1);
        let in_data = |place| {
            let (offset, segment) = linked.segments.iter().rfind(|(offset, _)| *offset <= place)?;
            self.datum_at(segment.address + place - offset)
        };
        let holders: [(_, &dyn Fn(usize) -> Option<Node>); 2] = [("reloc.CODE", &in_code), ("reloc.DATA", &in_data)];
        for (name, holder) in holders {
            let relocations = RelocSectionReader::new(custom(linked, name)?)?;
            let start = linked.sections[relocations.section_index() as usize].offset;
            for relocation in relocations.entries() {
                let relocation = relocation?;
                // Its index is a type's, and not a symbol's.
                if relocation.ty != RelocationType::TypeIndexLeb {
                    let from = holder(start + relocation.offset as usize).context("a relocation is in no symbol")?;
                    refers_to[from].extend(nodes[relocation.index as usize]);
                }
            }
        }
        Ok(refers_to)
    }

    fn datum_at(&self, address: usize) -> Option<Node> {
        let index = self.data.partition_point(|datum| datum.end <= address);
        self.data.get(index)?.contains(&address).then_some(self.names.len() + index)
    }

    /// `starts`, and what they lead to through the nodes that `is_open` allows.
    pub fn reach(&self, starts: impl IntoIterator<Item = Node>, is_open: impl Fn(Node) -> bool) -> BTreeSet<Node> {
        let mut waiting: Vec<Node> = starts.into_iter().collect();
        let mut is_seen = vec![false; self.refers_to.len()];
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[node], true) {
                waiting.extend(self.refers_to[node].iter().filter(|next| is_open(**next)));
            }
        }
        (0..is_seen.len()).filter(|node| is_seen[*node]).collect()
    }

    /// The data that these functions of the engine can come to, without a call to another. A function that was renamed
    /// or merged after the link cannot answer for its data, so whatever refers to it does.
    pub fn data_of(&self, functions: impl Iterator<Item = &'a str>) -> BTreeSet<Node> {
        let is_open = |node: Node| self.names.get(node).is_none_or(|name| !self.survivors.contains_key(name));
        let starts = functions.filter_map(|name| self.survivors.get(name).copied());
        let exports = self.exports.iter().copied().filter(|export| is_open(*export));
        self.reach(starts.chain(exports), is_open).split_off(&self.names.len())
    }

    pub fn addresses(&self, data: &BTreeSet<Node>) -> Vec<Range<usize>> {
        data.iter().map(|node| self.data[node - self.names.len()].clone()).collect()
    }

    /// Fails if the engine has data of no symbol, which no part would hold.
    pub fn account_for(&self, image: &[u8]) -> Result<()> {
        let ends = [0].into_iter().chain(self.data.iter().map(|datum| datum.end));
        let starts = self.data.iter().map(|datum| datum.start).chain([image.len()]);
        for (end, start) in ends.zip(starts) {
            let gap = image.get(end..start.min(image.len())).unwrap_or_default();
            ensure!(gap.iter().all(|byte| *byte == 0), "the data at {end:#x} is in no symbol");
        }
        Ok(())
    }
}

fn custom<'a>(module: &Module<'a>, wanted: &str) -> Result<BinaryReader<'a>> {
    let found = module.sections.iter().filter_map(|section| section.custom).find(|(name, _)| *name == wanted);
    Ok(BinaryReader::new(found.with_context(|| format!("the linker has left no `{wanted}` section"))?.1, 0))
}

fn symbols<'a>(linked: &Module<'a>) -> Result<Vec<SymbolInfo<'a>>> {
    for subsection in LinkingSectionReader::new(custom(linked, "linking")?)? {
        if let Linking::SymbolTable(symbols) = subsection? {
            return Ok(symbols.into_iter().collect::<Result<_, _>>()?);
        }
    }
    anyhow::bail!("the linker has left no symbols")
}

fn joined(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let overlaps = next.start < last.end;
        if overlaps {
            last.end = last.end.max(next.end);
        }
        overlaps
    });
    ranges
}

fn survivors<'a>(linked: &Module<'a>, engine: &Module) -> HashMap<&'a str, Node> {
    let mut namesakes: HashMap<&str, Vec<Node>> = HashMap::new();
    for (node, function) in linked.functions.iter().enumerate() {
        namesakes.entry(function.name).or_default().push(node);
    }
    let kept: HashSet<&str> = engine.functions.iter().map(|function| function.name).collect();
    namesakes.retain(|name, nodes| nodes.len() == 1 && kept.contains(name));
    namesakes.into_iter().map(|(name, nodes)| (name, nodes[0])).collect()
}

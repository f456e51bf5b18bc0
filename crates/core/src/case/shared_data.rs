//! Puts the IR's globals where the asm has its own, when it does not reach them by their names.
//!
//! GCC reaches globals as offsets from a section anchor, llc from `_MergedGlobals`, and a listing by their addresses.
//! GCC also has its own names for strings and for a function's statics. No caller can tell where a global lies, so the
//! IR is given the asm's layout. Each side still reads its own initial values, and a wrong offset reaches the wrong
//! global, as it would on a chip.

use std::{collections::BTreeMap, sync::Arc};

use lanestep_interp::{GlobalImage, GlobalMap, global_images};
use lanestep_ir::{FunctionId, GlobalId, Module};
use lanestep_machine::asm::Layout;
use lanestep_machine::disassembly::{Linked, identifier};
use lanestep_machine::{Assembly, Memory};
use lanestep_target::{Address, Target, address};

use super::{Refusal, mangling, prepare, source::Asm};
use crate::AsmSource;

const BLOCKS: [&str; 2] = [".LANCHOR", "_MergedGlobals"];
/// Since version 10, GCC numbers the statics of each name from 0, last first. Before, it used a count of all
/// declarations, which the built-in ones had taken past this.
const FIRST_OLD_NUMBER: u32 = 1000;

/// The address of each global that is to move, in the module's order. Notes in `linked` that the asm's data is then
/// laid out for sharing.
pub(super) fn addresses(
    module: &Module,
    functions: &[FunctionId],
    target: &Target,
    map: &Arc<GlobalMap>,
    asm: &Asm,
    linked: &mut Linked,
) -> Result<Vec<(GlobalId, u64)>, Refusal> {
    let Some(&function) = functions.first().filter(|_| !module.globals.is_empty()) else { return Ok(Vec::new()) };
    let has_blocks = linked.lines.iter().any(|line| BLOCKS.iter().any(|name| line.text.contains(name)));
    if !has_blocks && (asm.text.is_divided() || asm.source != AsmSource::Auto) {
        return Ok(Vec::new());
    }
    let Ok(globals) = global_images(module, function, target, map) else { return Ok(Vec::new()) };
    linked.placed.shares_data = true;
    let (lines, placed) = (linked.lines.clone(), Arc::new(linked.placed.clone()));
    let program = prepare::assemble(&Assembly { lines, placed, ..Assembly::bare(target.clone(), "") }, asm)?;
    let data = Data::of(program.layout());
    let is_in_memory = |&(_, global): &(GlobalId, &GlobalImage)| global.address >= address::GLOBALS;
    let in_memory = || globals.all().map(|global| (global.id, global)).filter(is_in_memory);
    let (mut moved, moves_all) = (BTreeMap::new(), has_blocks || linked.placed.is_listing());
    for (id, global) in in_memory() {
        let found = match data.by_name(&global.name) {
            Some(address) => Some(address).filter(|_| moves_all),
            None => data.by_other_name(module, id).or_else(|| data.by_contents(module, id, global)),
        };
        moved.extend(found.map(|address| (id, address)));
    }
    let is_named =
        |global: &GlobalImage| linked.externals.contains(&global.name) || data.by_name(&global.name).is_some();
    let is_lost = |(id, global): &(GlobalId, &GlobalImage)| {
        let is_hidden = linked.has_unnamed_data || data.statics(&global.name).next().is_some();
        global.is_used && !global.is_fixed && is_hidden && !moved.contains_key(id) && !is_named(global)
    };
    if let Some((_, global)) = in_memory().find(is_lost) {
        let advice = if linked.placed.is_listing() { "; `objdump -drst` adds the symbols" } else { "" };
        return Err(Refusal::because("the asm does not show where a global is", format!("@{}{advice}", global.name)));
    }
    let mut spans: Vec<_> = in_memory().filter(|(_, global)| global.is_used).collect();
    let start = |&(id, global): &(GlobalId, &GlobalImage)| moved.get(&id).copied().unwrap_or(global.address);
    spans.sort_by_key(start);
    let overlaps = |pair: &&[(GlobalId, &GlobalImage)]| {
        let are_copies = pair.iter().all(|(_, global)| global.constant) && pair[0].1.bytes == pair[1].1.bytes;
        start(&pair[0]).saturating_add(pair[0].1.size) > start(&pair[1]) && !are_copies
    };
    if let Some([(_, first), (_, second)]) = spans.windows(2).find(overlaps) {
        return Err(Refusal::because(
            "two globals overlap in the asm",
            format!("@{} and @{}", first.name, second.name),
        ));
    }
    linked.placed.shares_data = !moved.is_empty();
    Ok(moved.into_iter().collect())
}

/// The asm's own data, with no IR beside it.
struct Data<'a> {
    labels: BTreeMap<&'a str, u64>,
    memory: Memory,
}

impl<'a> Data<'a> {
    fn of(layout: &'a Layout) -> Self {
        let mut memory = Memory::default();
        layout.data(&mut memory);
        let value = |name: &'a str| Some((name, layout.evaluate(&format!("\"{name}\""), 0).ok()? as u64));
        let is_data =
            |(_, address): &(&str, u64)| !memory.is_junk(Address::global(*address)) || layout.placed.is_listing();
        let labels = layout.names().filter_map(value).filter(is_data).collect();
        Self { labels, memory }
    }

    fn by_name(&self, name: &str) -> Option<u64> {
        let name = name.trim_start_matches('\u{1}');
        ["", ".L", "_", "l_", "L_"]
            .iter()
            .find_map(|prefix| self.labels.get(format!("{prefix}{name}").as_str()))
            .copied()
    }

    /// GCC's statics that are called as one of clang's is, each with its number and address.
    fn statics(&self, name: &str) -> impl Iterator<Item = (u32, u64)> {
        let start = static_name(name).map(|own| format!("{own}."));
        start.into_iter().flat_map(|start| {
            let from =
                self.labels.range::<str, _>((std::ops::Bound::Included(start.as_str()), std::ops::Bound::Unbounded));
            let numbered = from.map_while(|(label, address)| Some((label.strip_prefix(&start)?, *address)));
            numbered.filter_map(|(number, address)| Some((number.parse().ok()?, address))).collect::<Vec<_>>()
        })
    }

    /// clang's `f.count` is GCC's `count.0`. Where several functions have a `count`, they pair up by their order.
    fn by_other_name(&self, module: &Module, id: GlobalId) -> Option<u64> {
        let name = &module.global(id).name;
        if let Some(shown) = mangling::shown_variable(name) {
            return self.by_name(&identifier(&shown));
        }
        let mut theirs: Vec<(u32, u64)> = self.statics(name).collect();
        theirs.sort_unstable();
        if theirs.first()?.0 < FIRST_OLD_NUMBER {
            theirs.reverse();
        }
        let is_alike = |other: &GlobalId| static_name(&module.global(*other).name) == static_name(name);
        let ours: Vec<GlobalId> = (0..module.globals.len() as u32).map(GlobalId).filter(is_alike).collect();
        ours.iter().zip(&theirs).find(|(own, _)| **own == id && ours.len() == theirs.len()).map(|(_, (_, at))| *at)
    }

    /// A string or a table that is private to the module is known by its bytes.
    fn by_contents(&self, module: &Module, id: GlobalId, global: &GlobalImage) -> Option<u64> {
        let is_private = global.constant && matches!(module.global(id).linkage, "private" | "internal");
        let bytes = global.bytes.as_ref().filter(|_| is_private && global.size > 0)?;
        let holds_it = |address: &u64| {
            let same = |at: u64| {
                let byte = Address::global(*address).plus(at);
                !self.memory.is_junk(byte) && self.memory.byte(byte) == bytes.get(at as usize).copied().unwrap_or(0)
            };
            address.is_multiple_of(global.align.max(1)) && (0..global.size).all(same)
        };
        let is_anonymous =
            |label: &str| [".LC", ".L.", ".Llisted.", ".L__const", "__func__"].iter().any(|it| label.starts_with(it));
        self.labels.iter().filter(|(label, _)| is_anonymous(label)).map(|(_, address)| *address).find(holds_it)
    }
}

/// The `count` of clang's `f.count` or `f.count.1`.
fn static_name(name: &str) -> Option<&str> {
    let mut parts = name.split('.');
    let is_word = |part: &&str| part.starts_with(|c: char| c.is_alphabetic() || c == '_');
    parts.next().filter(is_word).and(parts.next().filter(is_word))
}

/// Leaves a global's bytes to the IR, which gives them their initializer or else chooses them.
pub(super) fn hand_over(global: &GlobalImage, image: &mut Memory) {
    if global.is_used && global.address_space != 3 {
        image.set_listed(&(global.address..global.address.saturating_add(global.size)));
        if global.bytes.is_none() && !image.is_junk(Address::global(global.address)) {
            image.forget(Address::global(global.address), global.size);
        }
    }
}

/// Where the asm's data differs from the initializer of a global that has moved into it, and what it has there.
pub(super) fn own(layout: &Layout, globals: &[GlobalImage], moved: &[(GlobalId, u64)]) -> Vec<(Address, u8)> {
    let (mut memory, mut differing) = (Memory::default(), Vec::new());
    if !moved.is_empty() {
        layout.data(&mut memory);
    }
    for global in globals.iter().filter(|global| moved.binary_search_by_key(&global.id, |(id, _)| *id).is_ok()) {
        let Some(initial) = &global.bytes else { continue };
        let bytes =
            (0..global.size).map(|at| (Address::global(global.address + at), initial.get(at as usize).unwrap_or(&0)));
        let wrong = bytes.filter(|&(at, initial)| !memory.is_junk(at) && memory.byte(at) != *initial);
        differing.extend(wrong.map(|(at, _)| (at, memory.byte(at))));
    }
    differing
}

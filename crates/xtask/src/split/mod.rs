//! Splits the engine, which is linked once, into the parts that the page fetches when it wants them.
//!
//! The first part is a whole module, with only the code that a rehearsal of a first visit has run. In place of the
//! rest it names a part, in a global, and traps. The page then fetches that part, puts its functions and data into the
//! module, and starts a new worker (`web/ts/parts.ts`). No function or datum ever moves, so with every part in place
//! the module is the one that was linked.
//!
//! Code can go in any part: a bad choice costs a download. Data cannot, since reading what is not there gives zeros
//! and no trap. So a part holds all the data that its functions can reach, by the linker's own relocations.

mod cuts;
mod links;
mod module;
mod parts;

use anyhow::Result;
use cuts::Cuts;
use links::Links;
pub use module::Module;
use module::Segment;
use parts::{COMMON, FIRST, PARTS};
use std::ops::Range;
use wasm_encoder::CustomSection;

/// A gap shorter than this costs less than the heading of another segment.
const LEAST_GAP: usize = 16;

/// Gives each part's name and file, in the order in which the code numbers them.
///
/// `linked` is the linker's output, and `engine` what wasm-bindgen and wasm-opt have made of it. `rehearse` runs a
/// module, and gives its memory afterwards.
pub fn split(
    linked: &Module,
    engine: &Module,
    rehearse: impl FnOnce(Vec<u8>) -> Result<Vec<u8>>,
) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let (links, image) = (Links::new(linked, engine)?, engine.image());
    links.account_for(&image)?;
    let owners = parts::owners(&links, engine);
    let mut cuts = Cuts::new(engine)?;
    cuts.keep_what_ran(&rehearse(cuts.probed_module()?)?);

    let functions = || engine.functions.iter().enumerate();
    let data_of = |is_held: &dyn Fn(usize) -> bool| {
        links.data_of(functions().filter(|(index, _)| is_held(*index)).map(|(_, function)| function.name))
    };
    let mut at_hand = data_of(&|index| cuts.keeps_any(index));
    let mut files = vec![(PARTS[FIRST].0, cuts.cut_module(&owners, &segments(&image, links.addresses(&at_hand)))?)];
    for (part, (name, _)) in PARTS.iter().enumerate().skip(COMMON) {
        let is_held = |index| owners[index] == part && !cuts.keeps_all(index);
        let bodies = functions().map(|(index, function)| if is_held(index) { function.body } else { &[] });
        let data = &data_of(&is_held) - &at_hand;
        files.push((name, later_file(bodies.collect(), &segments(&image, links.addresses(&data)))));
        if part == COMMON {
            at_hand.extend(data);
        }
    }
    Ok(files)
}

/// What `image` has in these ranges, which are in order.
fn segments(image: &[u8], ranges: Vec<Range<usize>>) -> Vec<Segment<Vec<u8>>> {
    let mut joined: Vec<Range<usize>> = Vec::new();
    for range in ranges.into_iter().map(|range| range.start..range.end.min(image.len())) {
        if image.get(range.clone()).is_none_or(|bytes| bytes.iter().all(|byte| *byte == 0)) {
            continue;
        }
        match joined.last_mut() {
            Some(last) if range.start < last.end + LEAST_GAP => last.end = range.end,
            _ => joined.push(range),
        }
    }
    joined.into_iter().map(|range| Segment { address: range.start, bytes: image[range].to_vec() }).collect()
}

/// A module with nothing to run, so that hosts compress it. Its two custom sections are written as a code section,
/// with an empty body for each function that is another part's, and as a data section.
fn later_file(bodies: Vec<&[u8]>, data: &[Segment<Vec<u8>>]) -> Vec<u8> {
    let mut file = wasm_encoder::Module::new();
    for (name, data) in [("code", module::encoded(&bodies[..])), ("data", module::encoded(data))] {
        file.section(&CustomSection { name: name.into(), data: data.into() });
    }
    file.finish()
}

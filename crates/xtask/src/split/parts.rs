//! The parts, and which of them each function belongs to.

use super::links::{Links, Node};
use super::module::Module;
use std::collections::HashMap;

/// An index into [`PARTS`].
pub type Part = usize;

pub const FIRST: Part = 0;
/// What no one part can claim. It is fetched with any other.
pub const COMMON: Part = 1;

/// Each part, and the crates and modules whose functions it claims.
pub const PARTS: &[(&str, &[&str])] = &[
    ("first", &[]),
    ("common", &[]),
    ("compiler", &["lanestep_codegen"]),
    ("prover", &["lanestep_prove", "lanestep_solve", "batsat"]),
    ("teaching", &["lanestep_core::exercise", "lanestep_wasm::teaching"]),
    ("diff", &["lanestep_core::diff", "lanestep_lit::patch"]),
    ("arm", &["lanestep_arm"]),
    ("aarch64", &["lanestep_aarch64"]),
    ("arms", &["lanestep_arm_common"]),
    ("amdgpu", &["lanestep_amdgpu"]),
];

/// Every instruction set is asked these things about any text, so its answers cannot wait in its own part.
const ASKED_OF_EVERY_SET: &str = "lanestep_target..architecture..Architecture";

/// The part of each of the engine's functions.
pub fn owners(links: &Links, engine: &Module) -> Vec<Part> {
    let paths: Vec<Vec<String>> = PARTS.iter().map(|(_, paths)| paths.iter().flat_map(spellings).collect()).collect();
    let claimant = |name: &&str| {
        // The symbol's first name has its length before it. In a method of a trait, that name is `<Type as Trait>`.
        let path = name.strip_prefix("_ZN")?;
        let path = path.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix("_$LT$").unwrap_or(path);
        paths.iter().position(|starts| starts.iter().any(|start| path.starts_with(start)))
    };
    let mut claims: Vec<Option<Part>> = links.names.iter().map(claimant).collect();
    let answers = (0..claims.len()).filter(|function| links.names[*function].contains(ASKED_OF_EVERY_SET));
    for function in links.reach(answers, |_| true).range(..claims.len()) {
        claims[*function] = Some(COMMON);
    }

    // A function that nothing claims, such as a copy of a generic one, goes with the one part that leads to it.
    let mut owners: HashMap<&str, Part> = HashMap::new();
    let is_unclaimed = |node: Node| claims.get(node).is_none_or(Option::is_none);
    for part in COMMON..PARTS.len() {
        let claimed = (0..claims.len()).filter(|function| claims[*function] == Some(part));
        let exports = links.exports.iter().copied().filter(|export| part == COMMON && is_unclaimed(*export));
        for function in links.reach(claimed.chain(exports), is_unclaimed).range(..claims.len()) {
            let owner = owners.entry(links.names[*function]).or_insert(part);
            *owner = if *owner == part { part } else { COMMON };
        }
    }
    let owner = |name| owners.get(name).copied().or_else(|| claimant(&name)).unwrap_or(COMMON);
    engine.functions.iter().map(|function| owner(function.name)).collect()
}

/// A path as a symbol has it: in the function's own name, and in a type.
fn spellings(path: &&str) -> [String; 2] {
    [path.split("::").map(|name| format!("{}{name}", name.len())).collect(), path.replace("::", "..") + ".."]
}

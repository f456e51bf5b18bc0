//! The instruction reference, generated from the tables.

use std::collections::BTreeMap;

use crate::catalog::{UNMODELLED, forms};
use crate::gpu::{ALL, Gpus};

/// The text of `docs/amdgpu-instructions.md`.
pub fn reference() -> String {
    // A row is one explanation; each of its mnemonics has its own GPUs.
    let mut groups = BTreeMap::<&str, BTreeMap<(String, bool), BTreeMap<String, Gpus>>>::new();
    for gpu in ALL.representatives() {
        for form in forms(gpu) {
            let row = groups.entry(form.group).or_default().entry((form.explanation, form.approximate)).or_default();
            let gpus = row.entry(form.mnemonic).or_insert(Gpus::NONE);
            *gpus = gpus.or(gpu.instruction_set());
        }
    }
    let unmodelled = UNMODELLED.map(|(family, _)| family).join("; ");
    let mut text = format!(
        "# AMDGPU instructions\n\nEvery instruction that runs, generated from the tables: `UPDATE_EXPECT=1 cargo test \
         -p lanestep-amdgpu reference` rewrites this page. A range of GPUs takes all of gfx9, up to gfx950, before \
         gfx10. Encoding suffixes such as `_e64` and `_dpp` are left out.\n\nNot modelled: {unmodelled}.\n"
    );
    for (group, rows) in groups {
        let mut lines: Vec<String> = rows
            .into_iter()
            .map(|((explanation, approximate), names)| row(&names, &explanation, approximate))
            .collect();
        lines.sort();
        text += &format!("\n## {group}\n\n| Mnemonics | What it does |\n|---|---|\n{}", lines.concat());
    }
    text
}

fn row(names: &BTreeMap<String, Gpus>, explanation: &str, approximate: bool) -> String {
    let name =
        |(name, gpus): (&String, &Gpus)| if *gpus == ALL { format!("`{name}`") } else { format!("`{name}` ({gpus})") };
    let names = names.iter().map(name).collect::<Vec<_>>().join("<br>");
    format!("| {names} | {}{} |\n", explanation.replace('|', "\\|"), if approximate { " **Approximate.**" } else { "" })
}

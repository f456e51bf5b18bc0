//! Finds where the asm takes the IR's LDS globals to be.
//!
//! llc writes their offsets into the code as plain numbers, and its versions choose them differently. No caller can
//! tell one placement from another, so the asm may follow any of them.

use lanestep_data::build;
use lanestep_interp::{LdsPlacement, LdsUses};
use lanestep_ir::{DataLayout, FunctionId};
use lanestep_machine::SourceLine;
use lanestep_target::Target;

use super::Case;
use crate::{AsmSource, CheckOptions, Verdict, document::Contents};

/// A misplaced global shows on almost any input that reaches it.
const TRIAL_INPUTS: u32 = 24;

/// The placements that differ, likeliest first. There is always one.
pub(super) fn placements(
    document: &Contents,
    function: Option<FunctionId>,
    target: &Target,
    source: &AsmSource,
) -> Vec<LdsPlacement> {
    let module = &document.module;
    let has_lds = document.globals.get(module, target).map.has_lds();
    let Some(function) = function.filter(|_| has_lds) else { return vec![LdsPlacement::default()] };
    let (uses, layout) = (document.lds_uses.get_or_init(|| LdsUses::new(module)), DataLayout::of_target(target));
    if *source == AsmSource::Builtin {
        return vec![uses.with_one_module_block(module, function, &layout)];
    }
    // Asm written by hand may pack the function's variables as if they were the only ones.
    let alone = lanestep_interp::lds_offsets(module, function, &layout);
    let by_hand = LdsPlacement { offsets: alone.clone(), ..LdsPlacement::default() };
    let mut found = Vec::new();
    for placement in uses.placements(module, function, &layout).into_iter().chain([by_hand]) {
        let agrees = |known: &LdsPlacement| {
            let mut seen = placement.offsets.iter().filter(|placed| alone.iter().any(|used| used.0 == placed.0));
            seen.all(|placed| known.offsets.contains(placed))
        };
        if !found.iter().any(agrees) {
            found.push(placement);
        }
    }
    found
}

/// The case under the first placement that its asm agrees with, or else under the likeliest.
pub(super) fn best_placed(place: impl Fn(usize) -> Case) -> Case {
    let first = place(0);
    let options = build!(CheckOptions { inputs: Some(TRIAL_INPUTS), proof_effort: 0 });
    let agrees = |case: &Case| case.check(&options).verdict != Verdict::Mismatch;
    if first.0.lds_placements < 2 || agrees(&first) {
        return first;
    }
    (1..first.0.lds_placements).map(place).find(agrees).unwrap_or(first)
}

/// llc's tables of offsets, for CHECK lines that read them and leave them out.
pub(super) fn missing_tables(lines: &[SourceLine], placement: &LdsPlacement) -> Vec<SourceLine> {
    let tables = [
        ("llvm.amdgcn.lds.offset.table", &placement.table_row[..]),
        ("llvm.amdgcn.dynlds.offset.table", &[placement.dynamic_offset]),
    ];
    let mut texts = Vec::new();
    for (name, row) in tables.into_iter().filter(|_| !placement.offsets.is_empty()) {
        let uses = || lines.iter().filter_map(|line| line.text.split_once(name)).map(|(_, after)| after);
        if uses().next().is_some() && !uses().any(|after| after.starts_with(':')) {
            let earlier_rows = 4 * row.len() * placement.kernel_number as usize;
            texts.extend([".rodata".into(), ".p2align 2".into(), format!("{name}:"), format!(".zero {earlier_rows}")]);
            texts.extend(row.iter().map(|offset| format!(".long {offset}")));
        }
    }
    texts.into_iter().map(|text| SourceLine { number: 0, text }).collect()
}

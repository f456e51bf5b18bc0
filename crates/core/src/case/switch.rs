//! Picks the target to offer for asm that is another architecture's.

use lanestep_isa::ARCHITECTURES;
use lanestep_machine::{Assembly, SourceLine};
use lanestep_target::Preset;

/// So many lines are enough to tell an architecture's presets apart.
const LINES_TRIED: usize = 400;

/// The first preset of the architecture that refuses fewest of the lines, as `TargetOption::named` reads it.
pub(super) fn target_for(architecture: &str, lines: &[SourceLine]) -> Option<String> {
    let arch = ARCHITECTURES.iter().find(|arch| arch.name() == architecture)?;
    let text = Vec::from_iter(lines.iter().take(LINES_TRIED).map(|line| line.text.as_str())).join("\n");
    let preset = arch.presets().iter().min_by_key(|preset| refusals(preset, &text).unwrap_or(usize::MAX))?;
    Some(preset.short_name.unwrap_or(preset.flags).to_owned())
}

fn refusals(preset: &Preset, text: &str) -> Option<usize> {
    let target = lanestep_isa::target_of_flags(&Vec::from_iter(preset.flags.split(' ')), None).ok()?;
    let program = lanestep_isa::of(&target).assemble(&Assembly::bare(target, text)).ok()?;
    Some((0..program.layout().statements.len()).filter(|&index| program.problem(index).is_some()).count())
}

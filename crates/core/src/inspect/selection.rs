//! Chooses which registers to show, and at what width where they overlap.

use lanestep_machine::{Program, RegisterInfo, RegisterKind};
use rustc_hash::FxHashSet;

/// A register to show, with the narrower ones inside it, widest first.
pub(crate) struct Shown {
    pub register: RegisterInfo,
    pub parts: Vec<RegisterInfo>,
    /// The names that the asm has for fewer than all its bits, if those are its lowest, each with its width.
    pub low_names: Vec<(String, u32)>,
    /// Whether the asm has no other name for it.
    pub is_used_in_part: bool,
}

impl Shown {
    /// The narrowest register that holds all that the asm uses of it.
    pub fn as_used(&self) -> &RegisterInfo {
        let widest = self.low_names.first().filter(|_| self.is_used_in_part);
        let holder = widest.and_then(|(_, bits)| self.parts.iter().rfind(|part| u32::from(part.units) * 32 >= *bits));
        holder.unwrap_or(&self.register)
    }
}

struct Usage {
    units: FxHashSet<u16>,
    names: FxHashSet<String>,
}

impl Usage {
    fn uses(&self, register: &RegisterInfo) -> bool {
        register.unit_range().any(|unit| self.units.contains(&unit))
    }
}

/// The registers that these instructions use.
pub(crate) fn used_registers(program: &dyn Program, instructions: impl Iterator<Item = usize>) -> Vec<Shown> {
    let mut usage = Usage { units: FxHashSet::default(), names: FxHashSet::default() };
    for instruction in instructions {
        let Some(statement) = program.layout().statements.get(instruction) else { continue };
        usage.units.extend(program.describe(instruction).units);
        let words = statement.operands.split(|c: char| !c.is_ascii_alphanumeric());
        usage.names.extend(words.map(str::to_ascii_lowercase));
    }
    let all = program.registers();
    let mut covered = FxHashSet::default();
    let mut shown = Vec::new();
    for register in &all {
        let is_outermost = register.unit_range().all(|unit| !covered.contains(&unit));
        let governs = matches!(register.kind, RegisterKind::Mask { governs: true, .. });
        if is_outermost && (governs || usage.uses(register)) {
            covered.extend(register.unit_range());
            show(program, register, &all, &usage, &mut shown);
        }
    }
    shown
}

/// Shows a register whole, unless the asm only ever names its halves.
fn show(program: &dyn Program, register: &RegisterInfo, all: &[RegisterInfo], usage: &Usage, shown: &mut Vec<Shown>) {
    let is_inside =
        |part: &&RegisterInfo| part.units < register.units && register.unit_range().contains(&part.first_unit);
    let mut parts: Vec<RegisterInfo> = all.iter().filter(is_inside).cloned().collect();
    parts.sort_by_key(|part| (std::cmp::Reverse(part.units), part.first_unit));
    let halves: Vec<&RegisterInfo> =
        parts.iter().filter(|part| part.units == parts[0].units && usage.uses(part)).collect();
    let names_only_halves = !usage.names.contains(&register.name)
        && !halves.is_empty()
        && halves.iter().all(|half| half.kind == RegisterKind::Packed && usage.names.contains(&half.name));
    let mut low_names = program.low_names(register);
    // A write to low bits clears those above them, so such a register is never taken apart.
    if names_only_halves && register.kind == RegisterKind::Packed && low_names.is_empty() {
        halves.into_iter().for_each(|half| show(program, half, all, usage, shown));
    } else {
        low_names.retain(|(name, _)| usage.names.contains(name));
        let has_other_name = low_names.extract_if(.., |(_, bits)| *bits == u32::from(register.units) * 32).count() > 0;
        let is_used_in_part = !low_names.is_empty() && !has_other_name && !usage.names.contains(&register.name);
        shown.push(Shown { register: register.clone(), parts, low_names, is_used_in_part });
    }
}

//! Chooses which registers to show, and at what width where they overlap.

use lanestep_machine::{Program, RegisterInfo, RegisterKind};
use rustc_hash::FxHashSet;

/// A register to show, with the narrower ones inside it, widest first.
pub(crate) struct Shown {
    pub register: RegisterInfo,
    pub parts: Vec<RegisterInfo>,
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
            show(register, &all, &usage, &mut shown);
        }
    }
    shown
}

/// Shows a register whole, unless the asm only ever names its halves.
fn show(register: &RegisterInfo, all: &[RegisterInfo], usage: &Usage, shown: &mut Vec<Shown>) {
    let is_inside =
        |part: &&RegisterInfo| part.units < register.units && register.unit_range().contains(&part.first_unit);
    let mut parts: Vec<RegisterInfo> = all.iter().filter(is_inside).cloned().collect();
    parts.sort_by_key(|part| (std::cmp::Reverse(part.units), part.first_unit));
    let halves: Vec<&RegisterInfo> =
        parts.iter().filter(|part| part.units == parts[0].units && usage.uses(part)).collect();
    let names_only_halves = !usage.names.contains(&register.name)
        && !halves.is_empty()
        && halves.iter().all(|half| half.kind == RegisterKind::Packed && usage.names.contains(&half.name));
    if names_only_halves && register.kind == RegisterKind::Packed {
        halves.into_iter().for_each(|half| show(half, all, usage, shown));
    } else {
        shown.push(Shown { register: register.clone(), parts });
    }
}

//! Lists the vector ALU's mnemonics, each with operands that assemble.

use super::decode::dual;
use super::definition::Slot;
use super::route::Route;
use super::spelling::Variant;
use super::table::{self, Entry};
use super::types::Type;
use crate::catalog::Form;
use crate::gpu::{GFX10, Gpu};
use crate::register::{AGPR, Registers, VCC};

pub(crate) fn forms(gpu: Gpu) -> Vec<Form> {
    let form = |mnemonic: String, group: &'static str, entry: Entry, operands: String| Form {
        mnemonic,
        operands,
        group,
        explanation: entry.explanation(),
        approximate: entry.definition.approximate,
    };
    let singles = table::all().into_iter().filter(|(_, _, entry)| gpu.is(entry.gpus));
    let mut forms: Vec<Form> =
        singles.map(|(name, group, entry)| form(name, group, entry, example(entry, gpu, false))).collect();
    // Each form is a whole line, so what can only come second in a pair has none.
    for (name, entry, _) in dual::halves(gpu).filter(|&(.., leads)| leads && gpu.wave_size == 32) {
        let other = if entry.ty.bits() == 64 { "v9, v1" } else { "v1, v3" };
        let operands = format!("{} :: v_dual_mov_b32 {other}", example(entry, gpu, true));
        forms.push(form(format!("v_dual_{name}"), "Vector dual issue", entry, operands));
    }
    forms
}

fn example(entry: Entry, gpu: Gpu, implies_vcc: bool) -> String {
    let Entry { definition, spelling, ty, writes_exec, .. } = entry;
    let (result, slots) = (definition.result, definition.sources);
    let vcc = Registers::scalar(VCC, gpu.mask_words()).to_string();
    let register = |index: usize, slot: Slot, scalar: bool, accumulator: bool| {
        let ty = slot.resolve(ty);
        let count = if spelling.packed { ty.bits() / 16 } else { ty.words() };
        let first = 2 * index as u16 + if accumulator { AGPR } else { 0 };
        // These came with the syntax for halves, and have no other.
        let half = if matches!(spelling.pattern, "mov_#" | "swap_#") && ty == Type::B16 { ".l" } else { "" };
        format!("{}{half}", Registers { vector: !scalar, first, count })
    };
    let mut operands = Vec::new();
    if !definition.is_compare() && !slots.is_empty() {
        operands.push(register(
            0,
            result,
            spelling.variant == Variant::Scalar,
            matches!(spelling.variant, Variant::Accumulators { destination: true, .. }),
        ));
    }
    if spelling.carries || definition.is_compare() && !(writes_exec && gpu.is(GFX10.onward())) {
        operands.push(vcc.clone());
    }
    for index in 0..slots.len() - usize::from(spelling.variant == Variant::Accumulating) {
        let slot = slots[if spelling.variant == Variant::Reversed && index < 2 { 1 - index } else { index }];
        let is_picker = index > 0
            && definition.route.is_some()
            && (slots.len() == 3 || !matches!(definition.route, Some(Route::Row { .. })));
        let is_scalar =
            definition.route == Some(Route::Write) || spelling.variant == Variant::Scalar && definition.route.is_none();
        operands.push(match slot {
            Slot::Vcc | Slot::LaneId => continue,
            Slot::Is(Type::Mask) if implies_vcc => continue,
            Slot::Is(Type::Mask) => vcc.clone(),
            _ if is_picker => "1".into(),
            _ if spelling.variant == Variant::Literal(index) => "0x4100".into(),
            _ => register(
                index + 1,
                slot,
                is_scalar,
                matches!(spelling.variant, Variant::Accumulators { source: true, .. }),
            ),
        });
    }
    operands.join(", ")
}

//! Dual issue: two instructions in one encoding, joined by `::`.

use super::decode_entry;
use super::encoding::Suffix;
use crate::gpu::{GFX11, GFX12, Gpu, Gpus};
use crate::syntax::{Line, Refusal, invalid};
use crate::valu::Op;
use crate::valu::part::Part;
use crate::valu::spelling::Variant;
use crate::valu::table::{self, Entry};

const BOTH: Gpus = GFX11.onward();

/// The names after `v_dual_`. The last `SECOND_ONLY` cannot come first.
const NAMES: [(&str, Gpus); 19] = [
    ("mov_b32", BOTH),
    ("cndmask_b32", BOTH),
    ("add_f32", BOTH),
    ("sub_f32", BOTH),
    ("subrev_f32", BOTH),
    ("mul_f32", BOTH),
    ("mul_dx9_zero_f32", BOTH),
    ("fmac_f32", BOTH),
    ("fmaak_f32", BOTH),
    ("fmamk_f32", BOTH),
    ("min_f32", GFX11),
    ("max_f32", GFX11),
    ("min_num_f32", GFX12),
    ("max_num_f32", GFX12),
    ("dot2acc_f32_f16", BOTH),
    ("dot2acc_f32_bf16", BOTH),
    ("add_nc_u32", BOTH),
    ("lshlrev_b32", BOTH),
    ("and_b32", BOTH),
];
const SECOND_ONLY: usize = 3;

/// What `gpu` can issue in a pair: the name after `v_dual_`, its meaning, and whether it can come first.
pub(in crate::valu) fn halves(gpu: Gpu) -> impl Iterator<Item = (&'static str, Entry, bool)> {
    NAMES.iter().filter_map(move |&(name, _)| find(name, gpu).map(|(entry, leads)| (name, entry, leads)))
}

fn find(name: &str, gpu: Gpu) -> Option<(Entry, bool)> {
    let index = NAMES.iter().position(|&(known, gpus)| known == name && gpu.is(gpus))?;
    // Some dot products exist on these GPUs only in pairs.
    let entry = table::find(name, Some(gpu)).or_else(|| table::find(&name.replace("acc", "c"), None))?;
    Some((entry, index < NAMES.len() - SECOND_ONLY))
}

pub(super) fn decode(line: &mut Line, gpu: Gpu) -> Option<Result<Op, Refusal>> {
    let (first, leads) = find(line.mnemonic.strip_prefix("v_dual_")?, gpu)?;
    Some(match () {
        () if !leads => invalid(format!("`{}` can only be the second of a pair", line.mnemonic)),
        () if gpu.wave_size != 32 => invalid("dual issue needs a wave of 32"),
        () => decode_pair(line, first, gpu),
    })
}

fn decode_pair(line: &mut Line, first: Entry, gpu: Gpu) -> Result<Op, Refusal> {
    let (mut op, demands) = decode_entry(line, first, Suffix::Short, gpu)?;
    let Some(other) = &mut line.second else {
        return invalid(format!("`{}` needs a second instruction after `::`", line.mnemonic));
    };
    let Some((second, _)) =
        other.mnemonic.to_ascii_lowercase().strip_prefix("v_dual_").and_then(|name| find(name, gpu))
    else {
        return invalid(format!("`{}` is no dual-issue instruction of {}", other.mnemonic, gpu.name));
    };
    let (mut other, other_demands) = decode_entry(other, second, Suffix::Short, gpu)?;
    demands.check_pair(&other_demands)?;
    op.entries.1 = Some(second);
    op.parts.append(&mut other.parts);

    let [x, y] = [(&op.parts[0], first), (&op.parts[1], second)].map(|(part, entry)| ports(part, entry));
    if x[0].map(|vgpr| vgpr % 2) == y[0].map(|vgpr| vgpr % 2) {
        return invalid("a dual-issue pair must write one even and one odd VGPR");
    }
    let are_moves = op.parts.iter().all(|part| part.sources.len() == 1);
    let clashes = |port: usize| {
        x[port].zip(y[port]).is_some_and(|(a, b)| a % 4 == b % 4 && !(gpu.is(GFX12) && (a == b || are_moves)))
    };
    if clashes(1) || clashes(2) {
        return invalid(
            "the same source of both halves of a dual-issue pair must be in different banks: VGPR numbers modulo 4",
        );
    }
    Ok(op)
}

/// The VGPRs of the destination and of the first two sources, as written.
fn ports(part: &Part, entry: Entry) -> [Option<u16>; 3] {
    let places = match entry.spelling.variant {
        Variant::Reversed => [1, 0],
        Variant::Accumulating if part.sources.len() > 3 => [0, 2],
        _ => [0, 1],
    };
    let [first, second] = places.map(|index| part.sources.get(index)?.registers().filter(|registers| registers.vector));
    [part.destination.map(|destination| destination.registers), first, second]
        .map(|port| port.map(|registers| registers.first))
}

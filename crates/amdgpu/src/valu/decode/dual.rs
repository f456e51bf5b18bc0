//! Dual issue: two instructions in one encoding, joined by `::`.

use super::decode_entry;
use super::encoding::Suffix;
use crate::gpu::{GFX11, GFX12, GFX1250, Gpu, Gpus};
use crate::syntax::{Line, Refusal, invalid};
use crate::valu::Op;
use crate::valu::part::Part;
use crate::valu::spelling::Variant;
use crate::valu::table::{self, Entry};

const BOTH: Gpus = GFX11.onward();

/// The names after `v_dual_`, each with the GPUs on which it can come first, and those on which it can come second.
const NAMES: &[(&str, Gpus, Gpus)] = &[
    ("mov_b32", BOTH, BOTH),
    ("cndmask_b32", BOTH, BOTH),
    ("add_f32", BOTH, BOTH),
    ("sub_f32", BOTH, BOTH),
    ("subrev_f32", BOTH, BOTH),
    ("mul_f32", BOTH, BOTH),
    ("mul_dx9_zero_f32", BOTH, BOTH),
    ("fmac_f32", BOTH, BOTH),
    ("fmaak_f32", BOTH, BOTH),
    ("fmamk_f32", BOTH, BOTH),
    ("min_f32", GFX11, GFX11),
    ("max_f32", GFX11, GFX11),
    ("min_num_f32", GFX12, GFX12),
    ("max_num_f32", GFX12, GFX12),
    ("dot2acc_f32_f16", BOTH, BOTH),
    ("dot2acc_f32_bf16", BOTH, BOTH),
    ("add_nc_u32", GFX1250, BOTH),
    ("lshlrev_b32", GFX1250, BOTH),
    ("and_b32", Gpus::NONE, BOTH),
    ("sub_nc_u32", GFX1250, GFX1250),
    ("lshrrev_b32", GFX1250, GFX1250),
    ("ashrrev_i32", GFX1250, GFX1250),
    ("fma_f32", GFX1250, GFX1250),
    ("min_i32", Gpus::NONE, GFX1250),
    ("max_i32", Gpus::NONE, GFX1250),
    ("bitop2_b32", Gpus::NONE, GFX1250),
    ("add_f64", GFX1250, Gpus::NONE),
    ("mul_f64", GFX1250, Gpus::NONE),
    ("fma_f64", GFX1250, Gpus::NONE),
    ("min_num_f64", GFX1250, Gpus::NONE),
    ("max_num_f64", GFX1250, Gpus::NONE),
];

/// What `gpu` can issue in a pair: the name after `v_dual_`, its meaning, and whether it can come first.
pub(in crate::valu) fn halves(gpu: Gpu) -> impl Iterator<Item = (&'static str, Entry, bool)> {
    NAMES.iter().filter_map(move |&(name, ..)| find(name, gpu).map(|(entry, [leads, _])| (name, entry, leads)))
}

/// Its meaning, and whether it can come first and second.
fn find(name: &str, gpu: Gpu) -> Option<(Entry, [bool; 2])> {
    let &(_, first, second) =
        NAMES.iter().find(|(known, first, second)| *known == name && gpu.is(first.or(*second)))?;
    // Some exist on these GPUs only in pairs.
    let entry = table::find(name, Some(gpu)).or_else(|| table::find(&name.replace("acc", "c"), None))?;
    Some((entry, [gpu.is(first), gpu.is(second)]))
}

pub(super) fn decode(line: &mut Line, gpu: Gpu) -> Option<Result<Op, Refusal>> {
    let (first, [leads, _]) = find(line.mnemonic.strip_prefix("v_dual_")?, gpu)?;
    Some(match () {
        () if !leads => invalid(format!("`{}` can only be the second of a pair", line.mnemonic)),
        () if gpu.wave_size != 32 => invalid("dual issue needs a wave of 32"),
        () => decode_pair(line, first, gpu),
    })
}

fn decode_pair(line: &mut Line, first: Entry, gpu: Gpu) -> Result<Op, Refusal> {
    // gfx1250 also has a long encoding for pairs.
    let suffix = if gpu.is(GFX1250) { Suffix::None } else { Suffix::Short };
    let (mut op, demands) = decode_entry(line, first, suffix, gpu)?;
    let Some(other) = &mut line.second else {
        return invalid(format!("`{}` needs a second instruction after `::`", line.mnemonic));
    };
    let Some((second, [_, true])) =
        other.mnemonic.to_ascii_lowercase().strip_prefix("v_dual_").and_then(|name| find(name, gpu))
    else {
        return invalid(format!("`{}` cannot be the second of a pair on {}", other.mnemonic, gpu.name));
    };
    let (mut other, other_demands) = decode_entry(other, second, suffix, gpu)?;
    demands.check_pair(&other_demands)?;
    op.entries.1 = Some(second);
    op.parts.append(&mut other.parts);

    let [x, y] = [(&op.parts[0], first), (&op.parts[1], second)].map(|(part, entry)| ports(part, entry));
    let [one, other] = [0, 1].map(|half| op.parts[half].destination.map(|destination| destination.registers));
    if gpu.is(GFX1250) && one.zip(other).is_some_and(|(one, other)| one.overlaps(other)) {
        return invalid("a dual-issue pair must write different VGPRs");
    }
    if !gpu.is(GFX1250) && x[0].map(|vgpr| vgpr % 2) == y[0].map(|vgpr| vgpr % 2) {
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

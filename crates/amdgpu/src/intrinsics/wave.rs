//! The intrinsics through which the lanes of a wave see each other, and those that steer it. The interpreter has its
//! own waves, in which a lane that is switched off has no value, so it runs none of these rows.

use lanestep_bits::amdgpu::DppControl;
use lanestep_target::intrinsic::{Call, Lanes, Row};

const fn across(row: Row) -> Row {
    row.lanes(Lanes::AcrossWave).only_compiled()
}

pub(super) static ROWS: &[Row] = &[
    across(Row::new("ballot", "s_and_b32 {out scalar}, {0}, exec_lo")),
    across(Row::new("ballot", "s_and_b64 {out scalar}, {0}, exec")),
    across(Row::new("inverse.ballot", "s_mov_b{size0} {out}, {0 scalar}")),
    across(Row::new("mbcnt.(lo|hi)", "v_mbcnt_$1_u32_b32 {out}, {0}, {1}")),
    across(Row::new("readlane", "v_readlane_b32 {out scalar}, {0 vector}, {1 scalar}")),
    // Before gfx10 an instruction reads only one SGPR, but M0 does not count.
    across(Row::new("writelane", "s_mov_b32 m0, {1 scalar}\nv_writelane_b32 {out=2}, {0 scalar}, m0")),
    across(Row::written_by("update.dpp", |call, _| Some(format!("{UPDATE_DPP} {}", dpp(call, 2)?)))),
    across(Row::written_by("mov.dpp", |call, _| Some(format!("{MOVE_DPP} {}", dpp(call, 1)?)))),
    across(Row::written_by("mov.dpp8", |call, _| Some(format!("{MOVE_DPP} dpp8:{}", fields(call.literal(1)?, 8, 3))))),
    across(Row::new("permlane(16|x16)", PERMUTE)),
    across(Row::new("permlane(16|x16).var", PERMUTE_BY_LANE)),
    across(Row::new("permlane64", "v_permlane64_b32 {out}, {0 vector}")),
    across(Row::new("ds.swizzle", "ds_swizzle_b32 {out}, {0 vector} offset:{imm1}")),
    across(Row::new("ds.(permute|bpermute)", "ds_$1_b32 {out}, {0 vector}, {1 vector}")),
    Row::new("s.(nop|sleep|setprio|incperflevel|decperflevel)", "s_$1 {imm0}").with_effect(),
];

const PERMUTE: &str = "v_permlane$1_b32 {out=0}, {1 vector}, {2 scalar}, {3 scalar} op_sel:[{imm4},{imm5}]";
const PERMUTE_BY_LANE: &str = "v_permlane$1_var_b32 {out=0}, {1 vector}, {2 vector} op_sel:[{imm3},{imm4}]";
const UPDATE_DPP: &str = "v_mov_b32_dpp {out=0}, {1 vector}";
const MOVE_DPP: &str = "v_mov_b32_dpp {out=0}, {0 vector}";

/// The low `count` fields of `bits` bits, as a list.
fn fields(packed: i64, count: u32, bits: u32) -> String {
    let field = |index: u32| (packed >> (index * bits) & ((1 << bits) - 1)).to_string();
    format!("[{}]", (0..count).map(field).collect::<Vec<_>>().join(","))
}

/// The modifiers for the control, the row mask, the bank mask and the zero fill, which start at argument `first`.
fn dpp(call: &Call, first: usize) -> Option<String> {
    const ROW_MIRROR: i64 = 0x140;
    const ROW_HALF_MIRROR: i64 = 0x141;
    let [field, rows, banks, zero_fill] = [0, 1, 2, 3].map(|offset| call.literal(first + offset));
    let control = match DppControl::from_field(field? as u32)? {
        _ if field == Some(ROW_MIRROR) => "row_mirror".into(),
        _ if field == Some(ROW_HALF_MIRROR) => "row_half_mirror".into(),
        DppControl::QuadPermute(picks) => format!("quad_perm:{}", fields(picks.into(), 4, 2)),
        DppControl::RowShiftLeft(count) => format!("row_shl:{count}"),
        DppControl::RowShiftRight(count) => format!("row_shr:{count}"),
        DppControl::RowRotateRight(count) => format!("row_ror:{count}"),
        DppControl::WaveShiftLeft => "wave_shl:1".into(),
        DppControl::WaveRotateLeft => "wave_rol:1".into(),
        DppControl::WaveShiftRight => "wave_shr:1".into(),
        DppControl::WaveRotateRight => "wave_ror:1".into(),
        DppControl::Broadcast15 => "row_bcast:15".into(),
        DppControl::Broadcast31 => "row_bcast:31".into(),
        DppControl::RowShare(lane) => format!("row_share:{lane}"),
        DppControl::Xor(bits) => format!("row_xmask:{bits}"),
        DppControl::OctetPermute(_) => return None,
    };
    let bound = if zero_fill? == 0 { "" } else { " bound_ctrl:1" };
    Some(format!("{control} row_mask:{:#x} bank_mask:{:#x}{bound}", rows? & 15, banks? & 15))
}

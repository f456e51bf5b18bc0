//! Finds a mnemonic in the instruction tables, and lists them for the reference, the oracle and error messages.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use lanestep_machine::{Diagnostic, nearest};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::gpu::{ALL, GFX1250, Gpu, Gpus};
use crate::{control, graphics, matrix, memory, scalar, valu};

/// One mnemonic on one GPU.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// Without an encoding suffix such as `_e32`.
    pub mnemonic: String,
    /// Operands with which it assembles.
    pub operands: String,
    /// The reference's heading for it.
    pub group: &'static str,
    pub explanation: String,
    /// Hardware only approximates it.
    pub approximate: bool,
}

/// What a mnemonic outside the vector ALU stands for.
#[derive(Clone, Copy)]
pub(crate) enum Row {
    Scalar(scalar::Variant),
    Control(&'static control::Definition),
    Memory(memory::Variant),
    Matrix(matrix::Variant),
    Graphics(graphics::Variant),
}

/// Takes a mnemonic, the GPUs that have it, and its meaning there.
pub(crate) type Add<'a> = &'a mut dyn FnMut(String, Gpus, Row);

type Meanings = SmallVec<[(Gpus, Row); 1]>;

static ROWS: LazyLock<FxHashMap<String, Meanings>> = LazyLock::new(|| {
    let mut rows = FxHashMap::<String, Meanings>::default();
    for list in [scalar::list, control::list, memory::list, matrix::list, graphics::list] {
        list(&mut |mnemonic, gpus, row| rows.entry(mnemonic).or_default().push((gpus, row)));
    }
    rows
});

/// Every mnemonic of any GPU, and who has it.
static MNEMONICS: LazyLock<BTreeMap<String, Gpus>> = LazyLock::new(|| {
    let all_of = |meanings: &Meanings| meanings.iter().fold(Gpus::NONE, |all, (gpus, _)| all.or(*gpus));
    let rows = ROWS.iter().map(|(mnemonic, meanings)| (mnemonic.clone(), all_of(meanings)));
    let mut mnemonics = BTreeMap::from_iter(rows.filter(|(_, gpus)| !gpus.is_empty()));
    for gpu in ALL.representatives() {
        for form in forms(gpu) {
            let gpus = mnemonics.entry(form.mnemonic).or_insert(Gpus::NONE);
            *gpus = gpus.or(gpu.instruction_set());
        }
    }
    mnemonics
});

/// Real instructions that are not modelled: what they are, and parts of their mnemonics. `^` is the start.
pub(crate) const UNMODELLED: [(&str, &[&str]); 5] = [
    (
        "rare graphics instructions",
        &[
            "_pck",
            "^image_gather4h",
            "^image_atomic_rsub",
            "^image_bvh8_",
            "^image_bvh_dual_",
            "^ds_bvh_",
            "_direct_load",
        ],
    ),
    ("loads that transpose", &["_tr_b", "_tr4_", "_tr6_", "_tr8_", "_tr16_"]),
    (
        "rare vector instructions",
        &[
            "^v_cvt_scalef32_",
            "^v_cvt_scale_",
            "^v_cvt_f16_fp8",
            "^v_cvt_f16_bf8",
            "^v_cvt_pk_f16_fp8",
            "^v_cvt_pk_f16_bf8",
            "^v_cvt_pk_fp8_f16",
            "^v_cvt_pk_bf8_f16",
            "^v_perm_pk16_",
            "^v_permlane_",
            "^v_sat_pk4_",
            "^v_cvt_sr_",
            "^v_dot4_f32_",
            "^v_mqsad_u32_u8",
            "^v_mfma_ld_",
            "^v_prng_",
            "^v_screen_partition_",
            "^v_illegal",
        ],
    ),
    (
        "rare memory instructions",
        &[
            "_store_lds_",
            "^cluster_",
            "^tensor_",
            "_async_",
            "_monitor_",
            "^ds_atomic_barrier_",
            "^ds_gws_",
            "^ds_ordered_",
            "^ds_append",
            "^ds_consume",
            "^ds_wrap_",
            "^ds_condxchg",
            "_src2_",
            "_gs_reg_",
            "xchg2",
            "xchg_2addr",
            "_addtid",
            "_block ",
            "^s_atomic_",
            "^s_buffer_atomic_",
            "^s_scratch_",
            "_ordered_add_",
            "^ds_nop",
            "_fi_b32",
            "_prefetch_",
            "^s_atc_",
            "^s_dcache_discard",
        ],
    ),
    (
        "clocks, debugging and rare control instructions",
        &[
            "^s_add_pc_",
            "^s_set_vgpr_msb",
            "^s_wait_asynccnt",
            "^s_wait_tensorcnt",
            "^s_wakeup_barrier",
            "^s_memtime",
            "^s_memrealtime",
            "^s_sendmsg_rtn_",
            "^s_sendmsghalt",
            "^s_sethalt",
            "^s_setkill",
            "^s_rfe_",
            "^s_ttracedata",
            "^s_cbranch_cdbg",
            "^s_setvskip",
            "_fork ",
            "^s_cbranch_join",
            "^s_subvector_",
            "^s_get_",
            "^s_endpgm_",
            "^s_barrier_",
            "^s_alloc_",
            "^s_movrelsd_",
            "^s_sleep_var",
            "^s_version",
            "^s_wait_event",
        ],
    ),
];

/// How the mnemonics start whose rows do not hold for gfx1250: its descriptors and matrices have other layouts.
const UNLIKE_ON_GFX1250: [&str; 5] = ["buffer_", "tbuffer_", "s_buffer_", "v_wmma_", "v_swmmac_"];

/// Says so if the tables have a mnemonic for a GPU's generation, and that GPU does it otherwise.
pub(crate) fn unlike_its_generation(mnemonic: &str, gpu: Gpu) -> Option<Diagnostic> {
    let is_unlike = gpu.is(GFX1250) && UNLIKE_ON_GFX1250.iter().any(|start| mnemonic.starts_with(start));
    is_unlike.then(|| Diagnostic::unsupported(0, format!("instruction {mnemonic} on {}", gpu.name)))
}

pub(crate) fn find(mnemonic: &str, gpu: Gpu) -> Option<Row> {
    let row = |mnemonic| ROWS.get(mnemonic)?.iter().find(|(gpus, _)| gpu.is(*gpus)).map(|(_, row)| *row);
    row(mnemonic).or_else(|| row(mnemonic.strip_suffix("_e64")?).filter(|row| matches!(row, Row::Matrix(_))))
}

impl Row {
    pub fn explanation(self) -> String {
        match self {
            Row::Scalar(variant) => variant.explanation().to_owned(),
            Row::Control(definition) => definition.explanation.to_owned(),
            Row::Memory(variant) => variant.explanation(),
            Row::Matrix(variant) => variant.explanation(),
            Row::Graphics(variant) => variant.explanation(),
        }
    }
}

/// Every instruction that runs on `gpu`.
pub fn forms(gpu: Gpu) -> Vec<Form> {
    let form = |mnemonic: &String| {
        let row = find(mnemonic, gpu)?;
        let (group, operands) = match row {
            Row::Scalar(variant) => ("Scalar ALU", variant.example()),
            Row::Control(definition) => ("Control", definition.example(mnemonic).to_owned()),
            Row::Memory(variant) => (variant.group(), variant.example(gpu)),
            Row::Matrix(variant) => ("Matrices", variant.example(gpu)),
            Row::Graphics(variant) => (variant.group(), variant.example(gpu)),
        };
        Some(Form { mnemonic: mnemonic.clone(), operands, group, explanation: row.explanation(), approximate: false })
    };
    let mut forms: Vec<Form> = ROWS.keys().filter_map(form).collect();
    forms.sort_by(|a, b| a.mnemonic.cmp(&b.mnemonic));
    forms.extend(valu::forms(gpu));
    forms.retain(|form| unlike_its_generation(&form.mnemonic, gpu).is_none());
    forms
}

/// Says so if a mnemonic belongs to a family that is not modelled.
pub(crate) fn unmodelled(mnemonic: &str) -> Option<Diagnostic> {
    let framed = format!("^{mnemonic} ");
    let (family, _) = UNMODELLED.iter().find(|(_, parts)| parts.iter().any(|part| framed.contains(part)))?;
    Some(
        Diagnostic::unsupported(0, format!("instruction {mnemonic}")).with_detail(format!("{family} are not modelled")),
    )
}

/// Why a mnemonic is in no table for `gpu`. Looking for what a typo meant is slow, so it is done only if `suggest`.
pub(crate) fn explain_unknown(mnemonic: &str, gpu: Gpu, suggest: bool) -> Diagnostic {
    let suffixes = ["_e64_dpp", "_e32", "_e64", "_sdwa", "_dpp"];
    let stem = suffixes.iter().find_map(|suffix| mnemonic.strip_suffix(suffix)).unwrap_or(mnemonic);
    match MNEMONICS.get(stem) {
        Some(gpus) if gpu.is(*gpus) => {
            Diagnostic::invalid(0, format!("{stem} has no {} form", &mnemonic[stem.len()..]))
        }
        Some(gpus) => {
            Diagnostic::invalid(0, format!("{} has no {stem}", gpu.name)).with_detail(format!("it is on {gpus}"))
        }
        None => {
            let here = MNEMONICS.iter().filter(|(_, gpus)| gpu.is(**gpus)).map(|(known, _)| known);
            let reason = format!("unknown instruction {mnemonic}");
            match suggest.then(|| nearest(stem, here)).flatten() {
                Some(known) => Diagnostic::invalid(0, reason).with_detail(format!("did you mean {known}?")),
                None => Diagnostic::unsupported(0, reason),
            }
        }
    }
}

//! The terms of the scalar, memory and control instructions.

use std::collections::BTreeSet;

use lanestep_amdgpu::gpu::ALL;
use lanestep_amdgpu::{Amdgpu, assemble, forms};
use lanestep_machine::{Exit, Meaning, Program, Stop, TouchKind, spelling};
use lanestep_target::Space;

use crate::recorded::terms::Terms;
use crate::script::assembly;
use crate::states::seeded;

/// A GPU for each way to read a descriptor, bound LDS or split a wave, with its features.
const GENERATIONS: [(&str, &str); 6] =
    [("gfx700", ""), ("gfx803", ""), ("gfx90a", ""), ("gfx1030", "+wavefrontsize64"), ("gfx1100", ""), ("gfx1200", "")];

/// These have no terms, since what they do depends on the other waves.
const NEED_OTHER_WAVES: [&str; 5] =
    ["s_barrier_init", "s_barrier_join", "s_barrier_leave", "s_barrier_signal_isfirst", "s_get_barrier_state"];

/// Operands that the tables' examples do not have. Each is tried on the GPUs that take it.
const OPERAND_FORMS: &[&str] = &[
    "buffer_load_dwordx4 v[4:7], v0, s[0:3], s4 offen offset:6",
    "buffer_load_sbyte v0, v0, s[0:3], s4 idxen offset:3",
    "buffer_store_dwordx2 v[4:5], v[0:1], s[0:3], s4 idxen offen",
    "buffer_store_dword v1, v[2:3], s[0:3], s4 addr64 offset:4",
    "buffer_atomic_cmpswap v[4:5], v0, s[0:3], 0 offen glc",
    "global_load_dwordx2 v[0:1], v0, s[0:1] offset:-8",
    "flat_atomic_add v0, v[0:1], v2 glc",
    "flat_store_dword v[0:1], v2",
    "scratch_store_dword off, v0, s0 offset:-8",
    "scratch_load_dword v0, v1, s0",
    "s_load_dwordx2 s[0:1], s[0:1], s2 offset:3",
    "s_buffer_load_dwordx4 s[4:7], s[0:3], s8",
    "ds_read2_b32 v[0:1], v0 offset0:1 offset1:3",
    "ds_write_b64 v0, v[2:3] offset:4",
    "ds_add_rtn_u32 v0, v1, v2 offset:4 gds",
    "ds_swizzle_b32 v0, v0 offset:swizzle(SWAP,4)",
    "ds_bpermute_b32 v0, v0, v1 offset:8",
    "ds_permute_b32 v0, v1, v0 offset:8",
    "s_add_u32 null, vccz, scc",
    "s_or_b32 s0, null, execz",
    "s_and_saveexec_b64 exec, -2",
    "s_mov_b64 s[0:1], src_shared_base",
    "s_getreg_b32 s0, hwreg(HW_REG_MODE, 28, 16)",
    "s_setreg_b32 hwreg(HW_REG_MODE, 4, 4), s0",
    "s_movrels_b64 s[0:1], s[70:71]",
    "s_movreld_b32 s90, 5",
    "s_cbranch_scc0 there",
    "s_cbranch_vccz there",
    "s_cbranch_execnz there",
    "s_call_b64 s[0:1], there",
    "s_trap 2",
];

fn program(gpu: &str, features: &str, instruction: &str) -> Box<dyn Program> {
    assemble(&assembly(gpu, features, &format!("{instruction}\ns_nop 0\nthere: s_nop 0"))).unwrap()
}

fn meaning(gpu: &str, instruction: &str) -> Meaning {
    program(gpu, "", instruction).meaning(0).unwrap()
}

/// Holds the first instruction against its terms on `count` states, from the seed `first` on. One whose address
/// faults does not count. Says whether there were that many.
fn hold(program: &dyn Program, gpu: &str, first: u64, count: usize) -> bool {
    let mut terms = Terms::new(program);
    let runs = |seed: &u64| {
        let stop = terms.step(&mut *seeded(program, *seed)).unwrap_or_else(|why| panic!("{gpu}, seed {seed}: {why}"));
        !matches!(stop, Stop::Failed(problem) if !problem.is_trap())
    };
    (first..).take(10 * count).filter(runs).take(count).count() == count
}

#[test]
fn every_row_has_terms_that_agree_with_a_step() {
    let mut seen = BTreeSet::new();
    for gpu in ALL.representatives() {
        for form in forms(gpu) {
            if form.mnemonic.starts_with("v_") || !seen.insert(form.mnemonic.clone()) {
                continue;
            }
            let program = program(gpu.name, "", &format!("{} {}", form.mnemonic, form.operands));
            // One lane's worth of states is little, where a wave's is plenty.
            assert_eq!(program.problem(0), None);
            if NEED_OTHER_WAVES.contains(&form.mnemonic.as_str()) {
                assert!(program.meaning(0).is_err());
                continue;
            }
            let count = if form.group == "Scalar ALU" { 32 } else { 4 };
            let has_run = hold(&*program, gpu.name, 100 * seen.len() as u64, count);
            // No seeded address holds code. The scripts have jumps that land.
            assert!(
                has_run || form.mnemonic.ends_with("pc_b64") || form.mnemonic.ends_with("pc_i64"),
                "{} never ran",
                form.mnemonic
            );
        }
    }
}

#[test]
fn every_kind_of_operand_agrees_with_its_terms() {
    for (index, instruction) in (0..).zip(OPERAND_FORMS) {
        let mut is_taken = false;
        for (generation, (gpu, features)) in (0..).zip(GENERATIONS) {
            let program = program(gpu, features, instruction);
            if program.problem(0).is_none() {
                assert!(hold(&*program, gpu, 1000 * index + 100 * generation, 12), "`{instruction}` never ran");
                is_taken = true;
            }
        }
        assert!(is_taken, "no GPU takes `{instruction}`");
    }
}

#[test]
fn flow_comes_from_the_definitions() {
    let flow = |instruction| {
        let meaning = meaning("gfx900", instruction);
        (meaning.exits.first().map(|(_, exit)| *exit), meaning.falls_through())
    };
    assert_eq!(flow("s_getpc_b64 s[0:1]"), (None, true));
    assert_eq!(flow("s_trap 3"), (None, true));
    assert_eq!(flow("s_trap 2"), (Some(Exit::Trap), false));
    assert_eq!(flow("s_endpgm"), (Some(Exit::End), false));
    assert_eq!(flow("s_branch there"), (Some(Exit::Branch(2)), false));
    assert_eq!(flow("s_cbranch_execz there"), (Some(Exit::Branch(2)), true));
    assert!(matches!(flow("s_setpc_b64 s[30:31]"), (Some(Exit::Jump(_)), false)));
    assert!(matches!(flow("s_swappc_b64 s[30:31], s[4:5]"), (Some(Exit::Call(_)), false)));
}

#[test]
fn a_review_can_tell_what_each_row_does_from_its_text() {
    let (mut seen, mut untold) = (BTreeSet::new(), Vec::new());
    for gpu in ALL.representatives() {
        for form in forms(gpu).into_iter().filter(|form| seen.insert(form.mnemonic.clone())) {
            let program = program(gpu.name, "", &format!("{} {}", form.mnemonic, form.operands));
            let Ok(meaning) = program.meaning(0) else { continue };
            let what = spelling::untold(&Amdgpu, &program.layout().statements[0], &meaning);
            untold.extend(what.map(|what| (form.mnemonic, what)));
        }
    }
    // Compilers add and drop messages that only free registers early, so a review takes one as any other instruction.
    untold.retain(|(mnemonic, _)| mnemonic != "s_sendmsg");
    assert_eq!(untold, [], "add these to src/set/spelling.rs");
}

#[test]
fn what_only_keeps_order_is_a_safeguard() {
    for instruction in ["s_waitcnt vmcnt(0)", "s_barrier", "s_nop 1", "buffer_gl0_inv", "s_waitcnt_depctr 0xfffe"] {
        assert!(meaning("gfx1100", instruction).is_safeguard, "{instruction}");
    }
    for instruction in ["s_delay_alu 0", "s_clause 1", "s_mov_b32 s0, s1"] {
        assert!(!meaning("gfx1100", instruction).is_safeguard, "{instruction}");
    }
}

#[test]
fn an_instruction_reads_only_what_can_matter() {
    let reads = |instruction| Vec::from_iter(meaning("gfx900", instruction).reads().iter().map(|unit| unit.number));
    assert_eq!(reads("s_add_u32 s0, s4, s7"), [4, 7]);
    assert_eq!(reads("s_load_dword s0, s[4:5], 0"), [4, 5]);
    assert_eq!(reads("s_xor_b32 s0, s1, s1"), []);
}

#[test]
fn an_access_names_its_spaces_and_the_alignment_that_it_needs() {
    let spaces = |gpu, instruction| BTreeSet::from_iter(meaning(gpu, instruction).accesses.iter().map(|it| it.space));
    assert_eq!(spaces("gfx900", "global_load_dword v0, v[0:1], off"), [Space::Global].into());
    assert_eq!(spaces("gfx900", "ds_read_b32 v0, v0"), [Space::Local(0)].into());
    assert_eq!(spaces("gfx1100", "scratch_load_dword v0, v0, off"), (0..32).map(Space::Private).collect());
    assert_eq!(spaces("gfx1100", "flat_load_dword v0, v[0:1]").len(), 2 + 32);

    let atomic = meaning("gfx900", "global_atomic_add v[0:1], v2, off");
    assert!(atomic.accesses.iter().all(|access| access.kind == TouchKind::Update));
    assert_eq!((atomic.accesses.len(), BTreeSet::from_iter(atomic.demands).len()), (2 * 64, 64));
    assert_eq!(meaning("gfx803", "ds_read_b64 v[0:1], v0").demands.len(), 64);
    assert_eq!(meaning("gfx900", "ds_read_b64 v[0:1], v0").demands.len(), 0);
}

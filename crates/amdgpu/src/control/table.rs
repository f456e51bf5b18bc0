//! Branches, calls, waits, barriers, hardware registers and the instructions that change nothing that is modelled.

use super::Verb;
use super::counter::Counter;
use crate::gpu::{
    ALL, GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX12, GFX90A, GFX942, GFX950, GFX1010, GFX1011, GFX1200, GFX1250, Gpus,
};
use crate::syntax::Status;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// Its operands, of which this is an example, mean nothing here.
    Ignored(&'static str),
    /// Likewise, but it keeps clear of a hazard, or of stale instructions.
    Precaution(&'static str),
    /// `s_nop`.
    Idle,
    Message,
    /// A cache operation. It does nothing here, but a counter counts it.
    Cache(Counter),
    Branch,
    BranchIf(Status, bool),
    End,
    Trap,
    GetPc,
    SetPc,
    SwapPc,
    Call,
    /// `s_waitcnt`, with its named counters.
    WaitNamed,
    /// One counter; gfx10's forms have a register operand first.
    Wait {
        counter: Counter,
        register: bool,
    },
    /// gfx12: a counter in the high byte, and `dscnt` in the low one.
    WaitWithLocal(Counter),
    WaitIdle,
    Barrier {
        signal: bool,
        wait: bool,
    },
    NamedBarrier(Verb),
    GetRegister,
    SetRegister,
    /// Sets four bits of MODE, from this one up.
    SetMode(u32),
    /// Copies this many SGPRs, with M0 added to the number of the source or of the destination.
    MoveRelative {
        words: u8,
        to: bool,
    },
    IndexOn,
    IndexOff,
    SetIndex,
    SetIndexMode,
}

pub(crate) struct Definition {
    pub(super) spellings: &'static [(&'static str, Gpus)],
    pub(super) kind: Kind,
    pub explanation: &'static str,
}

const fn wait(counter: Counter) -> Kind {
    Kind::Wait { counter, register: false }
}

const fn split_wait(counter: Counter) -> Kind {
    Kind::Wait { counter, register: true }
}

const GFX10_11: Gpus = GFX10.to(GFX11);
const INDEXING: Gpus = GFX8.to(GFX9);
const INVALIDATES: &str = "Drops cached data, so that later loads see other waves' stores. Memory has no caches here.";
const WRITES_BACK: &str = "Writes cached stores back to memory. Memory has no caches here.";

pub(super) static DEFINITIONS: &[Definition] = &[
    Definition { kind: Kind::Branch, spellings: &[("s_branch", ALL)], explanation: "Jumps to a label." },
    Definition {
        kind: Kind::BranchIf(Status::Scc, false),
        spellings: &[("s_cbranch_scc0", ALL)],
        explanation: "Jumps if SCC is clear.",
    },
    Definition {
        kind: Kind::BranchIf(Status::Scc, true),
        spellings: &[("s_cbranch_scc1", ALL)],
        explanation: "Jumps if SCC is set.",
    },
    Definition {
        kind: Kind::BranchIf(Status::VccZero, true),
        spellings: &[("s_cbranch_vccz", ALL)],
        explanation: "Jumps if no bit of VCC is set.",
    },
    Definition {
        kind: Kind::BranchIf(Status::VccZero, false),
        spellings: &[("s_cbranch_vccnz", ALL)],
        explanation: "Jumps if any bit of VCC is set.",
    },
    Definition {
        kind: Kind::BranchIf(Status::ExecZero, true),
        spellings: &[("s_cbranch_execz", ALL)],
        explanation: "Jumps if no lane is active, to skip a block that nobody runs.",
    },
    Definition {
        kind: Kind::BranchIf(Status::ExecZero, false),
        spellings: &[("s_cbranch_execnz", ALL)],
        explanation: "Jumps if any lane is active, as a loop does until its last lane leaves.",
    },
    Definition { kind: Kind::End, spellings: &[("s_endpgm", ALL)], explanation: "Ends the wave." },
    Definition {
        kind: Kind::Trap,
        spellings: &[("s_trap", ALL)],
        explanation: "Enters the trap handler. Number 3 is a debugger's breakpoint and carries on; any other aborts.",
    },
    Definition {
        kind: Kind::GetPc,
        spellings: &[("s_getpc_b64", ALL), ("s_get_pc_i64", GFX1250)],
        explanation: "Gets the address of the next instruction.",
    },
    Definition {
        kind: Kind::SetPc,
        spellings: &[("s_setpc_b64", ALL), ("s_set_pc_i64", GFX1250)],
        explanation: "Jumps to an address in SGPRs. With s[30:31] it returns.",
    },
    Definition {
        kind: Kind::SwapPc,
        spellings: &[("s_swappc_b64", ALL), ("s_swap_pc_i64", GFX1250)],
        explanation: "Calls the address in SGPRs, saving the return address.",
    },
    Definition {
        kind: Kind::Call,
        spellings: &[("s_call_b64", GFX9.onward()), ("s_call_i64", GFX1250)],
        explanation: "Calls a label, saving the return address.",
    },
    Definition {
        kind: Kind::WaitNamed,
        spellings: &[("s_waitcnt", ALL.except(GFX1250))],
        explanation: "Waits until no more than the given numbers of memory operations are outstanding.",
    },
    Definition {
        kind: split_wait(Counter::Load),
        spellings: &[("s_waitcnt_vmcnt", GFX10_11)],
        explanation: "Waits until at most this many vector memory loads are outstanding.",
    },
    Definition {
        kind: split_wait(Counter::Store),
        spellings: &[("s_waitcnt_vscnt", GFX10_11)],
        explanation: "Waits until at most this many vector memory stores are outstanding.",
    },
    Definition {
        kind: split_wait(Counter::Local),
        spellings: &[("s_waitcnt_lgkmcnt", GFX10_11)],
        explanation: "Waits until at most this many LDS operations and scalar loads are outstanding.",
    },
    Definition {
        kind: wait(Counter::Load),
        spellings: &[("s_wait_loadcnt", GFX12)],
        explanation: "Waits until at most this many vector memory loads are outstanding.",
    },
    Definition {
        kind: wait(Counter::Store),
        spellings: &[("s_wait_storecnt", GFX12)],
        explanation: "Waits until at most this many vector memory stores are outstanding.",
    },
    Definition {
        kind: wait(Counter::Local),
        spellings: &[("s_wait_dscnt", GFX12)],
        explanation: "Waits until at most this many LDS operations are outstanding.",
    },
    Definition {
        kind: wait(Counter::Scalar),
        spellings: &[("s_wait_kmcnt", GFX12)],
        explanation: "Waits for scalar loads, which finish in any order: only 0 makes one safe to use.",
    },
    Definition {
        kind: Kind::WaitWithLocal(Counter::Load),
        spellings: &[("s_wait_loadcnt_dscnt", GFX12)],
        explanation: "Waits for vector memory loads (high byte) and LDS operations (low byte).",
    },
    Definition {
        kind: Kind::WaitWithLocal(Counter::Store),
        spellings: &[("s_wait_storecnt_dscnt", GFX12)],
        explanation: "Waits for vector memory stores (high byte) and LDS operations (low byte).",
    },
    Definition {
        kind: Kind::WaitIdle,
        spellings: &[("s_wait_idle", GFX10.onward())],
        explanation: "Waits until nothing is outstanding.",
    },
    Definition {
        kind: split_wait(Counter::Export),
        spellings: &[("s_waitcnt_expcnt", GFX10_11)],
        explanation: "Waits for exports, and for GDS operations to read their data.",
    },
    Definition {
        kind: wait(Counter::Export),
        spellings: &[("s_wait_expcnt", GFX1200)],
        explanation: "Waits for exports.",
    },
    Definition {
        kind: wait(Counter::Sample),
        spellings: &[("s_wait_samplecnt", GFX1200)],
        explanation: "Waits for image samples.",
    },
    Definition {
        kind: wait(Counter::Ray),
        spellings: &[("s_wait_bvhcnt", GFX1200)],
        explanation: "Waits for ray tests.",
    },
    Definition {
        kind: Kind::Barrier { signal: true, wait: true },
        spellings: &[("s_barrier", ALL.except(GFX12))],
        explanation: "Waits until every wave of the workgroup has got here or ended.",
    },
    Definition {
        kind: Kind::Barrier { signal: true, wait: false },
        spellings: &[("s_barrier_signal", GFX12)],
        explanation: "Tells the others that this wave has reached a barrier: the workgroup's is -1.",
    },
    Definition {
        kind: Kind::Barrier { signal: false, wait: true },
        spellings: &[("s_barrier_wait", GFX12)],
        explanation: "Waits until every wave has signalled the workgroup's barrier (-1), or all of a named one's have.",
    },
    Definition {
        kind: Kind::NamedBarrier(Verb::SignalIsFirst),
        spellings: &[("s_barrier_signal_isfirst", GFX12)],
        explanation: "Signals the workgroup's barrier, and sets SCC if no other wave has done so yet.",
    },
    Definition {
        kind: Kind::NamedBarrier(Verb::Init),
        spellings: &[("s_barrier_init", GFX12)],
        explanation: "Sets how many waves a named barrier waits for, from the high half of M0.",
    },
    Definition {
        kind: Kind::NamedBarrier(Verb::Join),
        spellings: &[("s_barrier_join", GFX12)],
        explanation: "Makes a named barrier the one that this wave waits at.",
    },
    Definition {
        kind: Kind::NamedBarrier(Verb::Leave),
        spellings: &[("s_barrier_leave", GFX12)],
        explanation: "Leaves the named barrier, which then waits for one wave fewer. SCC is junk here.",
    },
    Definition {
        kind: Kind::NamedBarrier(Verb::GetState),
        spellings: &[("s_get_barrier_state", GFX12)],
        explanation: "Reads a barrier's counts. The result is junk here.",
    },
    Definition {
        kind: Kind::GetRegister,
        spellings: &[("s_getreg_b32", ALL)],
        explanation: "Reads a field of a hardware register.",
    },
    Definition {
        kind: Kind::SetRegister,
        spellings: &[("s_setreg_b32", ALL), ("s_setreg_imm32_b32", ALL)],
        explanation: "Writes a field of a hardware register, such as MODE's rounding and denormal settings.",
    },
    Definition {
        kind: Kind::SetMode(0),
        spellings: &[("s_round_mode", GFX10.onward())],
        explanation: "Sets the rounding modes: two bits for floats, two for doubles and halves.",
    },
    Definition {
        kind: Kind::SetMode(4),
        spellings: &[("s_denorm_mode", GFX10.onward())],
        explanation: "Sets whether denormals are kept: two bits for floats, two for doubles and halves.",
    },
    Definition {
        kind: Kind::MoveRelative { words: 1, to: false },
        spellings: &[("s_movrels_b32", ALL)],
        explanation: "Copies from the SGPR that is M0 places after the source.",
    },
    Definition {
        kind: Kind::MoveRelative { words: 2, to: false },
        spellings: &[("s_movrels_b64", ALL)],
        explanation: "Copies from the SGPR pair that is M0 places after the source.",
    },
    Definition {
        kind: Kind::MoveRelative { words: 1, to: true },
        spellings: &[("s_movreld_b32", ALL)],
        explanation: "Copies to the SGPR that is M0 places after the destination.",
    },
    Definition {
        kind: Kind::MoveRelative { words: 2, to: true },
        spellings: &[("s_movreld_b64", ALL)],
        explanation: "Copies to the SGPR pair that is M0 places after the destination.",
    },
    Definition {
        kind: Kind::IndexOn,
        spellings: &[("s_set_gpr_idx_on", INDEXING)],
        explanation: "Adds an index to the VGPR numbers of the chosen operands of the vector instructions that follow.",
    },
    Definition {
        kind: Kind::IndexOff,
        spellings: &[("s_set_gpr_idx_off", INDEXING)],
        explanation: "Stops indexing VGPRs.",
    },
    Definition {
        kind: Kind::SetIndex,
        spellings: &[("s_set_gpr_idx_idx", INDEXING)],
        explanation: "Changes the VGPR index.",
    },
    Definition {
        kind: Kind::SetIndexMode,
        spellings: &[("s_set_gpr_idx_mode", INDEXING)],
        explanation: "Changes which operands the VGPR index applies to.",
    },
    Definition {
        kind: Kind::Idle,
        spellings: &[("s_nop", ALL)],
        explanation: "Idles for one wait state more than its operand, to keep clear of a hazard.",
    },
    Definition {
        kind: Kind::Ignored("1"),
        spellings: &[("s_sleep", ALL)],
        explanation: "Lets other waves run for a while.",
    },
    Definition {
        kind: Kind::Ignored(""),
        spellings: &[("s_wakeup", GFX8.onward())],
        explanation: "Wakes the workgroup's sleeping waves.",
    },
    Definition {
        kind: Kind::Ignored("1"),
        spellings: &[("s_setprio", ALL), ("s_setprio_inc_wg", GFX1250)],
        explanation: "Sets the wave's scheduling priority.",
    },
    Definition {
        kind: Kind::Ignored("0"),
        spellings: &[("s_incperflevel", ALL), ("s_decperflevel", ALL)],
        explanation: "Steps a profiling counter.",
    },
    Definition {
        kind: Kind::Message,
        spellings: &[("s_sendmsg", ALL)],
        explanation: "Sends a message to the hardware, such as that the wave's VGPRs can be freed.",
    },
    Definition {
        kind: Kind::Ignored("1"),
        spellings: &[("s_clause", GFX10.onward())],
        explanation: "Asks for the next memory instructions to be issued together.",
    },
    Definition {
        kind: Kind::Ignored("0"),
        spellings: &[("s_delay_alu", GFX11.onward())],
        explanation: "Tells the scheduler which recent results the next instructions need. It affects only speed.",
    },
    Definition {
        kind: Kind::Precaution("0"),
        spellings: &[("s_waitcnt_depctr", GFX10.onward()), ("s_wait_alu", GFX12)],
        explanation: "Waits for earlier ALU instructions, to keep clear of a hardware hazard.",
    },
    Definition {
        kind: Kind::Precaution("0"),
        spellings: &[("s_wait_xcnt", GFX1250)],
        explanation: "Waits until earlier accesses can no longer be retried, so that their registers may change.",
    },
    Definition {
        kind: Kind::Ignored("1"),
        spellings: &[("s_inst_prefetch", GFX10_11), ("s_set_inst_prefetch_distance", GFX11)],
        explanation: "Sets how far ahead instructions are fetched.",
    },
    Definition {
        kind: Kind::Ignored(""),
        spellings: &[("s_code_end", GFX10.onward())],
        explanation: "Pads the end of the code.",
    },
    Definition {
        kind: Kind::Precaution(""),
        spellings: &[("s_icache_inv", ALL)],
        explanation: "Drops cached instructions.",
    },
    Definition {
        kind: Kind::Cache(Counter::Scalar),
        spellings: &[("s_dcache_inv", ALL), ("s_dcache_inv_vol", GFX7.to(GFX9)), ("s_gl1_inv", GFX10_11)],
        explanation: INVALIDATES,
    },
    Definition {
        kind: Kind::Cache(Counter::Scalar),
        spellings: &[("s_dcache_wb", GFX8.to(GFX1011)), ("s_dcache_wb_vol", GFX8.to(GFX9))],
        explanation: WRITES_BACK,
    },
    Definition {
        kind: Kind::Cache(Counter::Load),
        spellings: &[
            ("buffer_wbinvl1", GFX6.to(GFX90A)),
            ("buffer_wbinvl1_vol", GFX7.to(GFX90A)),
            ("buffer_wbinvl1_sc", GFX6),
            ("buffer_invl2", GFX90A),
            ("buffer_inv", GFX942.to(GFX950)),
        ],
        explanation: INVALIDATES,
    },
    Definition {
        kind: Kind::Cache(Counter::Load),
        spellings: &[("buffer_gl0_inv", GFX1010.to(GFX11)), ("buffer_gl1_inv", GFX10_11), ("global_inv", GFX12)],
        explanation: INVALIDATES,
    },
    Definition {
        kind: Kind::Cache(Counter::Store),
        spellings: &[("buffer_wbl2", GFX90A.to(GFX950)), ("global_wb", GFX12), ("global_wbinv", GFX12)],
        explanation: WRITES_BACK,
    },
];

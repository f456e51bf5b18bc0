//! Branches, calls, waits, barriers, hardware registers and the instructions that change nothing that is modelled.

use super::counter::Counter;
use crate::gpu::{ALL, GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX12, GFX90A, GFX942, GFX950, GFX1010, GFX1011, Gpus};
use crate::syntax::Status;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// Its operands, of which this is an example, mean nothing here.
    Ignored(&'static str),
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

const fn define(spellings: &'static [(&'static str, Gpus)], kind: Kind, explanation: &'static str) -> Definition {
    Definition { spellings, kind, explanation }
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

#[rustfmt::skip]
pub(super) static DEFINITIONS: &[Definition] = &[
    define(&[("s_branch", ALL)], Kind::Branch, "Jumps to a label."),
    define(&[("s_cbranch_scc0", ALL)], Kind::BranchIf(Status::Scc, false), "Jumps if SCC is clear."),
    define(&[("s_cbranch_scc1", ALL)], Kind::BranchIf(Status::Scc, true), "Jumps if SCC is set."),
    define(&[("s_cbranch_vccz", ALL)], Kind::BranchIf(Status::VccZero, true), "Jumps if no bit of VCC is set."),
    define(&[("s_cbranch_vccnz", ALL)], Kind::BranchIf(Status::VccZero, false), "Jumps if any bit of VCC is set."),
    define(&[("s_cbranch_execz", ALL)], Kind::BranchIf(Status::ExecZero, true), "Jumps if no lane is active, to skip a block that nobody runs."),
    define(&[("s_cbranch_execnz", ALL)], Kind::BranchIf(Status::ExecZero, false), "Jumps if any lane is active, as a loop does until its last lane leaves."),
    define(&[("s_endpgm", ALL)], Kind::End, "Ends the wave."),
    define(&[("s_trap", ALL)], Kind::Trap, "Enters the trap handler. Number 3 is a debugger's breakpoint and carries on; any other aborts."),
    define(&[("s_getpc_b64", ALL)], Kind::GetPc, "Gets the address of the next instruction."),
    define(&[("s_setpc_b64", ALL)], Kind::SetPc, "Jumps to an address in SGPRs. With s[30:31] it returns."),
    define(&[("s_swappc_b64", ALL)], Kind::SwapPc, "Calls the address in SGPRs, saving the return address."),
    define(&[("s_call_b64", GFX9.onward())], Kind::Call, "Calls a label, saving the return address."),

    define(&[("s_waitcnt", ALL)], Kind::WaitNamed, "Waits until no more than the given numbers of memory operations are outstanding."),
    define(&[("s_waitcnt_vmcnt", GFX10_11)], split_wait(Counter::Load), "Waits until at most this many vector memory loads are outstanding."),
    define(&[("s_waitcnt_vscnt", GFX10_11)], split_wait(Counter::Store), "Waits until at most this many vector memory stores are outstanding."),
    define(&[("s_waitcnt_lgkmcnt", GFX10_11)], split_wait(Counter::Local), "Waits until at most this many LDS operations and scalar loads are outstanding."),
    define(&[("s_wait_loadcnt", GFX12)], wait(Counter::Load), "Waits until at most this many vector memory loads are outstanding."),
    define(&[("s_wait_storecnt", GFX12)], wait(Counter::Store), "Waits until at most this many vector memory stores are outstanding."),
    define(&[("s_wait_dscnt", GFX12)], wait(Counter::Local), "Waits until at most this many LDS operations are outstanding."),
    define(&[("s_wait_kmcnt", GFX12)], wait(Counter::Scalar), "Waits for scalar loads, which finish in any order: only 0 makes one safe to use."),
    define(&[("s_wait_loadcnt_dscnt", GFX12)], Kind::WaitWithLocal(Counter::Load), "Waits for vector memory loads (high byte) and LDS operations (low byte)."),
    define(&[("s_wait_storecnt_dscnt", GFX12)], Kind::WaitWithLocal(Counter::Store), "Waits for vector memory stores (high byte) and LDS operations (low byte)."),
    define(&[("s_wait_idle", GFX10.onward())], Kind::WaitIdle, "Waits until nothing is outstanding."),
    define(&[("s_waitcnt_expcnt", GFX10_11)], split_wait(Counter::Export), "Waits for exports, and for GDS operations to read their data."),
    define(&[("s_wait_expcnt", GFX12)], wait(Counter::Export), "Waits for exports."),
    define(&[("s_wait_samplecnt", GFX12)], wait(Counter::Sample), "Waits for image samples."),
    define(&[("s_wait_bvhcnt", GFX12)], wait(Counter::Ray), "Waits for ray tests."),

    define(&[("s_barrier", ALL.except(GFX12))], Kind::Barrier { signal: true, wait: true }, "Waits until every wave of the workgroup has got here or ended."),
    define(&[("s_barrier_signal", GFX12)], Kind::Barrier { signal: true, wait: false }, "Tells the workgroup that this wave has reached the barrier."),
    define(&[("s_barrier_wait", GFX12)], Kind::Barrier { signal: false, wait: true }, "Waits until every wave of the workgroup has signalled the barrier or ended."),

    define(&[("s_getreg_b32", ALL)], Kind::GetRegister, "Reads a field of a hardware register."),
    define(&[("s_setreg_b32", ALL), ("s_setreg_imm32_b32", ALL)], Kind::SetRegister, "Writes a field of a hardware register, such as MODE's rounding and denormal settings."),
    define(&[("s_round_mode", GFX10.onward())], Kind::SetMode(0), "Sets the rounding modes: two bits for floats, two for doubles and halves."),
    define(&[("s_denorm_mode", GFX10.onward())], Kind::SetMode(4), "Sets whether denormals are kept: two bits for floats, two for doubles and halves."),
    define(&[("s_movrels_b32", ALL)], Kind::MoveRelative { words: 1, to: false }, "Copies from the SGPR that is M0 places after the source."),
    define(&[("s_movrels_b64", ALL)], Kind::MoveRelative { words: 2, to: false }, "Copies from the SGPR pair that is M0 places after the source."),
    define(&[("s_movreld_b32", ALL)], Kind::MoveRelative { words: 1, to: true }, "Copies to the SGPR that is M0 places after the destination."),
    define(&[("s_movreld_b64", ALL)], Kind::MoveRelative { words: 2, to: true }, "Copies to the SGPR pair that is M0 places after the destination."),
    define(&[("s_set_gpr_idx_on", INDEXING)], Kind::IndexOn, "Adds an index to the VGPR numbers of the chosen operands of the vector instructions that follow."),
    define(&[("s_set_gpr_idx_off", INDEXING)], Kind::IndexOff, "Stops indexing VGPRs."),
    define(&[("s_set_gpr_idx_idx", INDEXING)], Kind::SetIndex, "Changes the VGPR index."),
    define(&[("s_set_gpr_idx_mode", INDEXING)], Kind::SetIndexMode, "Changes which operands the VGPR index applies to."),

    define(&[("s_nop", ALL)], Kind::Idle, "Idles for one wait state more than its operand, to keep clear of a hazard."),
    define(&[("s_sleep", ALL)], Kind::Ignored("1"), "Lets other waves run for a while."),
    define(&[("s_wakeup", GFX8.onward())], Kind::Ignored(""), "Wakes the workgroup's sleeping waves."),
    define(&[("s_setprio", ALL)], Kind::Ignored("1"), "Sets the wave's scheduling priority."),
    define(&[("s_incperflevel", ALL), ("s_decperflevel", ALL)], Kind::Ignored("0"), "Steps a profiling counter."),
    define(&[("s_sendmsg", ALL)], Kind::Message, "Sends a message to the hardware, such as that the wave's VGPRs can be freed."),
    define(&[("s_clause", GFX10.onward())], Kind::Ignored("1"), "Asks for the next memory instructions to be issued together."),
    define(&[("s_delay_alu", GFX11.onward())], Kind::Ignored("0"), "Tells the scheduler which recent results the next instructions need. It affects only speed."),
    define(&[("s_waitcnt_depctr", GFX10.onward()), ("s_wait_alu", GFX12)], Kind::Ignored("0"), "Waits for earlier ALU instructions, to keep clear of a hardware hazard."),
    define(&[("s_inst_prefetch", GFX10_11), ("s_set_inst_prefetch_distance", GFX11)], Kind::Ignored("1"), "Sets how far ahead instructions are fetched."),
    define(&[("s_code_end", GFX10.onward())], Kind::Ignored(""), "Pads the end of the code."),
    define(&[("s_icache_inv", ALL)], Kind::Ignored(""), "Drops cached instructions."),
    define(&[("s_dcache_inv", ALL), ("s_dcache_inv_vol", GFX7.to(GFX9)), ("s_gl1_inv", GFX10_11)], Kind::Cache(Counter::Scalar), INVALIDATES),
    define(&[("s_dcache_wb", GFX8.to(GFX1011)), ("s_dcache_wb_vol", GFX8.to(GFX9))], Kind::Cache(Counter::Scalar), WRITES_BACK),
    define(&[("buffer_wbinvl1", GFX6.to(GFX90A)), ("buffer_wbinvl1_vol", GFX7.to(GFX90A)), ("buffer_wbinvl1_sc", GFX6), ("buffer_invl2", GFX90A), ("buffer_inv", GFX942.to(GFX950))], Kind::Cache(Counter::Load), INVALIDATES),
    define(&[("buffer_gl0_inv", GFX1010.to(GFX11)), ("buffer_gl1_inv", GFX10_11), ("global_inv", GFX12)], Kind::Cache(Counter::Load), INVALIDATES),
    define(&[("buffer_wbl2", GFX90A.to(GFX950)), ("global_wb", GFX12), ("global_wbinv", GFX12)], Kind::Cache(Counter::Store), WRITES_BACK),
];

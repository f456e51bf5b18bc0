//! The vector ALU: its scripts, and what it tells a trace.

use lanestep_amdgpu::assemble;
use lanestep_machine::{Effect, Trace};

use crate::script::{assembly, run_script, start};

#[test]
fn within_a_lane() {
    run_script(include_str!("scripts/vector_alu.s"));
}

#[test]
fn across_lanes() {
    run_script(include_str!("scripts/vector_lanes.s"));
}

#[test]
fn refusals() {
    run_script(include_str!("scripts/vector_refusals.s"));
}

/// The trace of one instruction on gfx1030, with each lane's number in v1 and lane 3 switched off.
fn trace(instruction: &str) -> Trace {
    let text = format!("v_mbcnt_lo_u32_b32 v1, -1, 0\ns_mov_b32 exec_lo, -9\n{instruction}\ns_endpgm");
    let mut machine = start(&*assemble(&assembly("gfx1030", "", &text)).unwrap(), 1);
    machine.run(2);
    machine.trace_step().1
}

/// What happened to a lane of each destination, and from what.
fn story(instruction: &str, lane: u16) -> Vec<String> {
    let trace = trace(instruction);
    let tell = |id: usize| {
        let access = &trace.accesses[id];
        format!("{}[{}]={:x}", trace.operands[access.operand], access.lane.index, access.lane.value)
    };
    let of_lane = trace.accesses.iter().enumerate().filter(|(_, access)| access.lane.index == lane);
    let told = of_lane.filter_map(|(id, access)| match access.effect {
        Effect::Read => None,
        Effect::Masked => Some(format!("{} masked", trace.operands[access.operand])),
        Effect::Write => {
            let sources: Vec<String> = access.sources.iter().map(|&source| tell(source)).collect();
            Some(format!("{} <- {} : {}", tell(id), sources.join(" "), access.formula))
        }
    });
    told.collect()
}

#[test]
fn a_trace_says_where_each_lane_came_from() {
    let subtract = "v_subrev_co_u32 v2, vcc_lo, 6, v1";
    assert_eq!(
        story(subtract, 5),
        ["v2[5]=ffffffff <- v1[5]=5 6[0]=6 : {0} - {1}", "vcc_lo[5]=1 <- v1[5]=5 6[0]=6 : flag from {*}"]
    );
    assert_eq!(story(subtract, 3), ["v2 masked", "vcc_lo[3]=0 <-  : "]);
    assert_eq!(story("v_mov_b32_dpp v1, v1 row_mirror", 1), ["v1[1]=e <- v1[14]=e : "]);
    assert_eq!(
        story("v_pk_add_u16 v1, v1, v1 op_sel_hi:[0,1]", 2),
        ["v1.l[2]=4 <- v1.l[2]=2 v1.l[2]=2 : {0} + {1}", "v1.h[2]=2 <- v1.l[2]=2 v1.h[2]=0 : {0} + {1}"]
    );
}

//! The vector ALU: its scripts, and what it tells a trace.

use lanestep_amdgpu::gpu::ALL;
use lanestep_amdgpu::{assemble, forms};
use lanestep_bits::Rng;
use lanestep_machine::{Effect, Executor, Trace};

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
        ["v2[5]=ffffffff <- v1[5]=5 6[0]=6 : {0} - {1}", "vcc_lo[5]=1 <- v1[5]=5 6[0]=6 : borrow({0} - {1})"]
    );
    assert_eq!(story(subtract, 3), ["v2 masked", "vcc_lo[3]=0 <-  : "]);
    assert_eq!(story("v_mov_b32_dpp v1, v1 row_mirror", 1), ["v1[1]=e <- v1[14]=e : "]);
    assert_eq!(
        story("v_pk_add_u16 v1, v1, v1 op_sel_hi:[0,1]", 2),
        ["v1.l[2]=4 <- v1.l[2]=2 v1.l[2]=2 : {0} + {1}", "v1.h[2]=2 <- v1.l[2]=2 v1.h[2]=0 : {0} + {1}"]
    );
}

/// The sums of a lane, with the values that they read, in hexadecimal.
fn sums(instruction: &str, lane: u16) -> Vec<String> {
    let trace = trace(instruction);
    let writes = trace.accesses.iter().filter(|it| it.lane.index == lane && !it.formula.is_empty());
    let fill = |text: String, (index, &source): (usize, &usize)| {
        text.replace(&format!("{{{index}}}"), &format!("{:x}", trace.accesses[source].lane.value))
    };
    writes.map(|write| write.sources.iter().enumerate().fold(write.formula.clone(), fill)).collect()
}

#[test]
fn a_sum_shows_the_modifiers_and_the_steps_that_matter_in_its_lane() {
    assert_eq!(sums("v_sub_nc_u32 v2, 2, v1 clamp", 5), ["sat(2 - 5)"]);
    assert_eq!(sums("v_mul_f32 v2, 2.0, -4.0 clamp", 5), ["clamp(40000000 * c0800000)"]);
    assert_eq!(sums("v_cndmask_b32 v2, 7, v1, exec_lo", 5), ["1 ? 5 : 7"]);
    assert_eq!(sums("v_cmp_nlt_f32 vcc_lo, 0, v1", 5), ["!(0 < 5)"]);
    assert_eq!(sums("v_lshlrev_b16 v2, v1, 1", 5), ["1 << 5"]);
    assert_eq!(sums("v_lshlrev_b16 v2, v1, 1", 17), ["1 << (11 & 15)"]);
    assert_eq!(sums("v_sqrt_f32 v2, v1", 0), ["sqrt(0)"]);
    assert_eq!(sums("v_sqrt_f32 v2, v1", 5), ["sqrt(flush(5))"]);
}

const OPERANDS: &str = "v0 v3 v255 v[2:3] v1.h v1.l a1 s0 s[2:3] vcc vcc_lo exec exec_lo m0 null scc 0 -1 64 1.0 \
    -0.5 1.5 0x80000000 0xffff -v2 |v2| -|s1| sext(v2) -v[2:3] src_shared_base";
const MODIFIERS: &str = "clamp mul:2 div:2 op_sel:[1,1,1,1] op_sel:[0,1] op_sel_hi:[0,1] neg_lo:[1,0,1] neg_hi:[1,1] \
    src0_sel:BYTE_3 src1_sel:WORD_1 dst_sel:BYTE_1 dst_sel:WORD_1 dst_unused:UNUSED_SEXT row_shl:15 row_share:3 \
    wave_rol:1 dpp8:[7,6,5,4,3,2,1,0] bound_ctrl:1 fi:1 bitop3:255 byte_sel:3";

/// Whatever odd operands and modifiers get past the decoder, on registers full of junk.
#[test]
fn tracing_changes_no_result() {
    let [operands, modifiers] = [OPERANDS, MODIFIERS].map(|words| words.split(' ').collect::<Vec<_>>());
    let (mut rng, mut ran) = (Rng::new(1), 0);
    for gpu in ALL.representatives() {
        for form in forms(gpu).iter().filter(|form| form.mnemonic.starts_with("v_")) {
            let vary = |operand| if rng.one_in(4) { *rng.pick(&operands) } else { operand };
            let mut line =
                format!("{} {}", form.mnemonic, form.operands.split(", ").map(vary).collect::<Vec<_>>().join(", "));
            (0..rng.below(3)).for_each(|_| line += &format!(" {}", rng.pick(&modifiers)));
            let text = format!("s_mov_b32 exec_lo, {}\n{line}\ns_endpgm", rng.next_u64() as u32);
            let Some(program) = assemble(&assembly(gpu.name, "", &text)).ok().filter(|it| it.problem(1).is_none())
            else {
                continue;
            };
            let mut plain = start(&*program, 1);
            plain.run(1);
            let mut traced = plain.clone_box();
            assert_eq!(plain.run(1), traced.trace_step().0, "{line}");
            let units = program.describe(1).units;
            let values = |machine: &dyn Executor, unit| {
                (0..gpu.wave_size).map(|lane| machine.unit(0, unit, lane)).collect::<Vec<_>>()
            };
            assert!(units.into_iter().all(|unit| values(&*plain, unit) == values(&*traced, unit)), "{line}");
            ran += 1;
        }
    }
    assert!(ran > 1000, "only {ran} lines ran");
}

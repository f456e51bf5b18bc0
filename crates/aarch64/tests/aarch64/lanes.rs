//! What a traced step of a float or vector instruction tells the views.

use lanestep_aarch64::tables::{self, TEST_TRIPLES, Trial};
use lanestep_arm_common::trials::sums;
use lanestep_bits::Rng;
use lanestep_machine::{Effect, Stop, Trace};

fn trace(asm: &str) -> Trace {
    let trial = Trial::new(TEST_TRIPLES[0], asm).unwrap_or_else(|problem| panic!("{asm}: {problem}"));
    let (start, _) = trial.run(1).unwrap().remove(0);
    let (stop, trace) = trial.start(&start).unwrap().trace_step();
    assert_eq!(stop, Stop::Finished, "{asm}");
    trace
}

#[test]
fn the_last_lane_shows_its_sum() {
    for (asm, expected) in [
        ("add v0.4s, v1.4s, v2.4s", "v0[3] = v1[3] + v2[3]"),
        ("mla v0.4h, v1.4h, v2.h[7]", "v0[3] = v0[3] + v1[3] * v2[7]"),
        ("uaddw2 v0.2d, v1.2d, v2.4s", "v0[1] = v1[1] + v2[3]"),
        ("smlal2 v0.2d, v1.4s, v2.s[0]", "v0[1] = v0[1] + v1[3] * v2[0]"),
        ("xtn2 v0.4s, v1.2d", "v0[3] = low(v1[1])"),
        ("addv h0, v1.4h", "h0[0] = sum(v1[0], v1[1], v1[2], v1[3])"),
        ("zip2 v0.4s, v1.4s, v2.4s", "v0[3] = v2[3]"),
        ("ext v0.8b, v1.8b, v2.8b, #3", "v0[7] = v2[2]"),
        ("mov v0.h[5], v1.h[2]", "v0[5] = v1[2]"),
        ("smov x0, v1.b[9]", "x0[0] = v1[9]"),
        ("dup v0.2s, w1", "v0[1] = w1[0]"),
        ("fmov v0.d[1], x1", "v0[1] = x1[0]"),
        ("fmsub d0, d1, d2, d3", "d0[0] = d3[0] - d1[0] * d2[0]"),
        ("fmaxv s0, v1.4s", "s0[0] = max(max(v1[0], v1[1]), max(v1[2], v1[3]))"),
        ("faddp d0, v1.2d", "d0[0] = v1[0] + v1[1]"),
        ("frecps s0, s1, s2", "s0[0] = 2 - s1[0] * s2[0]"),
        ("fcvtms w0, d1", "w0[0] = floor(d1[0])"),
        ("fmlal2 v0.2s, v1.2h, v2.2h", "v0[1] = v0[1] + v1[3] * v2[3]"),
        ("eor3 v0.16b, v1.16b, v2.16b, v3.16b", "v0[15] = v1[15] ^ v2[15] ^ v3[15]"),
    ] {
        assert_eq!(sums(&trace(asm)).last().unwrap(), expected, "{asm}");
    }
}

#[test]
fn every_instruction_on_vector_registers_shows_where_its_result_came_from() {
    let names_vector = |text: &str| {
        text.split([' ', ',']).skip(1).any(|it| {
            it.starts_with(['v', 'b', 'h', 's', 'd', 'q']) && it[1..].starts_with(|c: char| c.is_ascii_digit())
        })
    };
    for sample in tables::samples(&mut Rng::new(1)).into_iter().flatten() {
        if names_vector(&sample.text) && !sample.text.contains(';') && !sample.text.contains(", [") {
            let trace = trace(&sample.text);
            let reads_nothing =
                sample.text.contains("zr") || !trace.accesses.iter().any(|it| it.effect == Effect::Read);
            let mut writes = trace.accesses.iter().filter(|access| access.effect == Effect::Write);
            assert!(writes.any(|write| !write.sources.is_empty()) || reads_nothing, "{}", sample.text);
        }
    }
}

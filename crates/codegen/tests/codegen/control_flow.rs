//! Branches on which lanes disagree.

use lanestep_bits::Rng;

use crate::*;

#[test]
fn values_and_conditions_outlive_a_loop_that_lanes_leave_at_different_times() {
    let ir = "define i32 @f(i8 %limit) {
        entry:
          br label %loop
        loop:
          %round = phi i8 [ 0, %entry ], [ %next, %loop ]
          %odd = trunc i8 %round to i1
          %next = add i8 %round, 1
          %more = icmp ult i8 %round, %limit
          br i1 %more, label %loop, label %exit
        exit:
          %rounds = zext i8 %next to i32
          %r = select i1 %odd, i32 %rounds, i32 -1
          ret i32 %r
        }";
    GPUS.into_iter().for_each(|target| check_on(12, target, ir));
    let round = compile(GFX900, ir).uniformity.into_iter().find(|value| value.value == "round");
    assert_eq!(round.map(|value| value.divergent), Some(false));
}

#[test]
fn only_a_divergent_branch_masks_lanes() {
    for (inreg, expected) in [("inreg", "uniform-branch"), ("", "divergent-branch")] {
        let ir = format!(
            "define void @f(i32 {inreg} %x, ptr addrspace(1) %out) {{
              %zero = icmp eq i32 %x, 0
              br i1 %zero, label %then, label %exit
            then:
              store i32 1, ptr addrspace(1) %out
              br label %exit
            exit:
              ret void
            }}"
        );
        for rule in ["uniform-branch", "divergent-branch"] {
            assert_eq!(!chosen_by(&[rule], GFX900, &ir).is_empty(), rule == expected);
        }
        check_on(160, GFX900, &ir);
    }
}

/// Any graph at all, with loops that nest, overlap or have two entries. Each block mixes its number into a hash, and
/// branches on a bit of the hash or of `%uniform`. Once `%fuel` has run out, every branch goes forwards.
fn random_graph(rng: &mut Rng) -> String {
    let count = 3 + rng.below(8);
    // The predecessors of each block.
    let mut entries = vec![Vec::new(); count as usize + 1];
    entries[0].push("entry".to_owned());
    let mut endings = Vec::new();
    for block in 0..count {
        let (next, other) = (block + 1, rng.below(count + 1));
        let source = ["%hash.b#", "%hash.b#", "%uniform", "%fuel.b#"][rng.below(4) as usize];
        let mut ending = format!("%bit# = and i32 {source}, {}\n%set# = icmp ne i32 %bit#, 0\n", 1 << rng.below(4));
        ending += "%alive# = icmp sgt i32 %fuel.b#, 0\n%take# = and i1 %set#, %alive#\n";
        let onward = if rng.below(4) == 0 { next + rng.below(count - block) } else { next };
        ending += &format!("br i1 %take#, label %b{other}, label %b{onward}\n");
        entries[other as usize].push(format!("b{block}"));
        entries[onward as usize].push(format!("b{block}"));
        endings.push(ending);
    }
    endings.push("ret i32 %hash.b#\n".into());
    let mut ir =
        "define i32 @f(i32 inreg %uniform, i32 %hash.entry) {\nentry:\n%fuel.entry = add i32 30, 0\nbr label %b0\n"
            .to_owned();
    for (block, (entries, ending)) in entries.iter().zip(endings).enumerate() {
        let phi = |name: &str| {
            entries.iter().map(|from| format!("[ %{name}.{from}, %{from} ]")).collect::<Vec<_>>().join(", ")
        };
        let text = if entries.is_empty() {
            "b#:\n%hash# = add i32 0, 0\n%fuel# = add i32 0, 0\n".to_owned()
        } else {
            format!("b#:\n%hash# = phi i32 {}\n%fuel# = phi i32 {}\n", phi("hash"), phi("fuel"))
        };
        let step = "%turned# = call i32 @llvm.fshl.i32(i32 %hash#, i32 %hash#, i32 5)
            %hash.b# = add i32 %turned#, 1#7\n%fuel.b# = sub i32 %fuel#, 1\n";
        ir += &[&text, step, &ending].concat().replace('#', &block.to_string());
    }
    ir + "}"
}

#[test]
fn any_control_flow_graph_runs_lane_by_lane() {
    let mut rng = Rng::new(1);
    for target in [GFX900, GFX1100, GFX1200, GFX600, NEON].into_iter().cycle().take(400) {
        check_on(4, target, &random_graph(&mut rng));
    }
}

#[test]
fn a_count_that_leaves_a_divergent_loop_through_a_phi_is_each_lanes_own() {
    check(
        GFX900,
        "define i32 @f(i32 %x) {
        entry:
          br label %loop
        loop:
          %count = phi i32 [ 0, %entry ], [ %next, %loop ]
          %next = add i32 %count, 1
          %limit = and i32 %x, 7
          %again = icmp ult i32 %next, %limit
          br i1 %again, label %loop, label %exit
        exit:
          %turns = phi i32 [ %next, %loop ]
          %result = mul i32 %turns, 3
          ret i32 %result
        }",
    );
}

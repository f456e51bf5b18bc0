//! What holds for every row of the instruction tables.

use lanestep_amdgpu::gpu::ALL;
use lanestep_amdgpu::{assemble, forms, reference};
use lanestep_machine::{Effect, Place, Stop};

use crate::script::{assembly, start};

#[test]
fn the_reference_is_current() {
    expect_test::expect_file!["../../../../docs/amdgpu-instructions.md"].assert_eq(&reference());
}

/// Views and the backward slice rely on a trace holding every change, and on `describe` naming its registers.
#[test]
fn every_form_is_explained_and_traces_the_registers_that_it_changes() {
    for gpu in
        ALL.representatives().filter(|gpu| ["gfx700", "gfx950", "gfx1030", "gfx1200", "gfx1250"].contains(&gpu.name))
    {
        for form in forms(gpu) {
            let text = format!("{} {}", form.mnemonic, form.operands);
            let program = assemble(&assembly(gpu.name, "", &format!("{text}\ns_nop 0"))).unwrap();
            assert_eq!(program.problem(0), None, "{text} on {}", gpu.name);
            let info = program.describe(0);
            assert!(info.explanation.ends_with('.'), "{text} has no explanation");

            let before = start(&*program, 1);
            let mut after = before.clone_box();
            let (stop, trace) = after.trace_step();
            if matches!(stop, Stop::Failed(_)) {
                continue;
            }
            let writes = trace.accesses.iter().filter(|access| access.effect == Effect::Write);
            let written = writes.flat_map(|access| match access.lane.place {
                Place::Register { unit, bit, .. } => {
                    unit + bit / 32..unit + (bit + u16::from(access.lane.format.bits)).div_ceil(32)
                }
                _ => 0..0,
            });
            let written: Vec<u16> = written.collect();
            for unit in
                (0..200).filter(|&unit| (0..4).any(|lane| before.unit(0, unit, lane) != after.unit(0, unit, lane)))
            {
                assert!(written.contains(&unit), "{text} on {} changes unit {unit} untraced", gpu.name);
                assert!(
                    info.units.contains(&unit) || text.contains("movrel") || text.contains("swaprel"),
                    "{text} hides unit {unit}"
                );
            }
        }
    }
}

//! Tests of the public API, on IR and asm written for them.

mod aarch64_intrinsics;
mod aarch64_pastes;
mod aarch64_teaching;
mod assembler;
mod awkward_inputs;
mod bare;
mod buffers;
mod c_text;
mod callees;
mod cases;
mod conventions;
mod disassembly;
mod exercises;
mod float_environment;
mod floats;
mod gcc;
mod gfx1250;
mod gpu_memory_model;
mod grading;
mod graphics;
mod inline_asm;
mod interworking;
mod kernels;
mod known_miscompiles;
mod limits;
mod matrices;
mod modules;
mod navigation;
mod null;
mod preconditions;
mod proofs;
mod search;
mod showing;
mod start;
mod strict_aarch64;
mod strict_arm;
mod strict_gpu;
mod structure;
mod systems;
mod telling;
mod threads;
mod triples;
mod two_texts;
mod unaddressed;
mod views;
mod whole_waves;

use lanestep_core::{
    AsmSource, Case, CaseSpec, CheckOptions, Command, Debugger, Document, Edit, Preset, Progress, StartState,
    TargetOption, Verdict,
    view::{RegisterView, Snapshot},
};

/// The first function of `ir`, or bare asm if there is none.
fn case(target: &str, ir: &str, asm: &str) -> Case {
    let document = Document::new(ir);
    let function = document.outline().functions.first().map(|function| function.name.clone()).unwrap_or_default();
    document.case(&CaseSpec::new(function, TargetOption::named(target).unwrap().choice, AsmSource::Text(asm.into())))
}

/// `asm` matches, and no longer does with any one of the `faults`, each a piece of it and what replaces that.
fn holds(target: &str, ir: &str, asm: &str, faults: &[(&str, &str)]) {
    let report = case(target, ir, asm).check(&CheckOptions::default());
    assert_eq!(report.verdict, Verdict::Match, "{:?}", report.message);
    for (right, wrong) in faults {
        assert!(asm.contains(right), "{right}");
        let report = case(target, ir, &asm.replacen(right, wrong, 1)).check(&CheckOptions::default());
        assert_eq!(report.verdict, Verdict::Mismatch, "{wrong}: {:?}", report.message);
    }
}

fn argument(name: &str, text: &str) -> Edit {
    Edit::Argument { name: name.to_owned(), text: text.to_owned() }
}

fn state(case: &Case, arguments: &[(&str, &str)]) -> StartState {
    let set = |state, (name, text): &(&str, &str)| case.edit(&state, &argument(name, text)).unwrap();
    arguments.iter().fold(case.start(Preset::Readable), set)
}

fn debug(case: &Case, arguments: &[(&str, &str)]) -> Debugger {
    case.debug(&state(case, arguments)).unwrap()
}

fn go(debugger: &mut Debugger, command: Command) -> Snapshot {
    let mut progress = debugger.apply(&command);
    while progress == Progress::Unfinished {
        progress = debugger.resume();
    }
    debugger.snapshot()
}

fn register<'a>(snapshot: &'a Snapshot, name: &str) -> &'a RegisterView {
    snapshot.registers.iter().find(|register| register.name == name).unwrap_or_else(|| panic!("{name} is not shown"))
}

fn lanes(snapshot: &Snapshot, name: &str) -> Vec<u64> {
    register(snapshot, name).lanes.iter().map(|lane| lane.value).collect()
}

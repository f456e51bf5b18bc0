//! What the fuzz targets share: a small stack, and a tour of the API that the page makes.

use lanestep_core::{AsmSource, Case, CaseSpec, CheckOptions, Command, Document, Preset, StartState, TargetOption};

/// The stack of a wasm module.
const STACK_BYTES: usize = 1 << 20;

/// Runs `read` on the bytes as text, with no more stack than the page has.
pub fn on_small_stack(bytes: &[u8], read: fn(&str)) {
    let text = String::from_utf8_lossy(bytes).into_owned();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || read(&text));
    thread.expect("a thread starts").join().expect("nothing panics");
}

/// Few inputs, since the text is what is being varied.
pub fn brief() -> CheckOptions {
    let mut options = CheckOptions::default();
    options.inputs = Some(3);
    options
}

/// Checks a case and steps through it.
pub fn tour(case: &Case) {
    case.asm();
    let state = case.check(&brief()).witness.unwrap_or_else(|| case.start(Preset::Readable));
    tour_from(case, &state);
}

/// Steps through a case from a given state.
pub fn tour_from(case: &Case, state: &StartState) {
    case.describe(state);
    let Ok(mut debugger) = case.debug(state) else { return };
    for command in [Command::Step, Command::StepOver, Command::Run, Command::Back, Command::IrSeek(2)] {
        let _ = debugger.apply(&command);
        debugger.snapshot();
    }
}

/// Tours a document's first function, for its own first target or else for one that its length picks.
pub fn tour_document(text: &str, source: AsmSource) {
    let (document, presets) = (Document::new(text), TargetOption::presets());
    let outline = document.outline();
    let target = outline.targets.first().unwrap_or(&presets[text.len() % presets.len()]);
    if let Some(function) = outline.functions.first() {
        tour(&document.case(&CaseSpec::new(&function.name, target.choice.clone(), source)));
    }
}

/// A target whose asm the text looks like.
pub fn likely_target(text: &str) -> TargetOption {
    let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
    let name = if has(&["s_", "v_"]) {
        "gfx900"
    } else if has(&["x0", "w0"]) {
        "aarch64"
    } else {
        "neon"
    };
    TargetOption::named(name).expect("it is a target")
}

/// Tours bare asm whose first line holds llc's flags, which follow `triple` and may replace it.
pub fn tour_asm(text: &str, triple: &str) {
    let (flags, asm) = text.split_once('\n').unwrap_or(("", text));
    let Ok(target) = TargetOption::named(&format!("-mtriple={triple} {flags}")) else { return };
    tour(&Document::new("").case(&CaseSpec::new("", target.choice, AsmSource::Text(asm.into()))));
}

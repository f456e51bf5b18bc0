//! The engine as plain JavaScript objects, for the npm package. `npm/index.ts` gives them their types.

use lanestep_core::{
    AsmSource, Case, CaseSpec, CheckOptions, Debugger, Document, Edit, Message, Preset, Progress, StartState,
    TargetChoice, TargetOption,
};
use lanestep_wasm::with_effort;
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

type Reply<T = JsValue> = Result<T, JsError>;

fn to_js(value: &impl Serialize) -> Reply {
    let serializer = Serializer::new().serialize_missing_as_null(true).serialize_large_number_types_as_bigints(true);
    Ok(value.serialize(&serializer)?)
}

fn options(inputs: Option<u32>, seed: u32, proof_effort: Option<u32>) -> CheckOptions {
    let mut options = proof_effort.map(with_effort).unwrap_or_default();
    (options.inputs, options.seed) = (inputs, seed.into());
    options
}

#[wasm_bindgen]
pub struct RawDocument(Document);

#[wasm_bindgen]
impl RawDocument {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Self {
        RawDocument(Document::new(text))
    }

    pub fn outline(&self) -> Reply {
        to_js(&self.0.outline())
    }

    /// Without `asm`, the CHECK lines' or else the built-in compiler's; with `builtin`, the compiler's in any case.
    pub fn case(
        &self,
        function: &str,
        run_line: Option<u32>,
        target: Option<String>,
        asm: Option<String>,
        builtin: bool,
        preconditions: &str,
    ) -> Reply<RawCase> {
        let target = match (run_line, target) {
            (Some(line), _) => TargetChoice::Run(line),
            (None, Some(name)) => TargetOption::named(&name)?.choice,
            (None, None) => {
                self.0.outline().targets.first().ok_or_else(|| JsError::new("the text names no target"))?.choice.clone()
            }
        };
        let compiler = if builtin { AsmSource::Builtin } else { AsmSource::Auto };
        let source = asm.map_or(compiler, |asm| AsmSource::Text(asm.into()));
        let case = self.0.case(&CaseSpec::new(function, target, source).assuming(preconditions));
        case.preconditions()?;
        Ok(RawCase(case))
    }
}

#[wasm_bindgen]
pub struct RawCase(Case);

#[wasm_bindgen]
impl RawCase {
    pub fn asm(&self) -> String {
        self.0.asm().text.clone()
    }

    pub fn check(&self, inputs: Option<u32>, seed: u32, proof_effort: Option<u32>) -> Reply {
        to_js(&self.0.check(&options(inputs, seed, proof_effort)))
    }

    pub fn compare(&self, new: &RawCase, inputs: Option<u32>, seed: u32, proof_effort: Option<u32>) -> Reply {
        to_js(&self.0.compare(&new.0, &options(inputs, seed, proof_effort)))
    }

    pub fn start(&self, names: Vec<String>, values: Vec<String>) -> Reply {
        let set = |state: StartState, (name, text)| self.0.edit(&state, &Edit::Argument { name, text });
        let state: Result<_, Message> = names.into_iter().zip(values).try_fold(self.0.start(Preset::Readable), set);
        to_js(&state?)
    }

    pub fn debug(&self, state: JsValue) -> Reply<RawDebugger> {
        Ok(RawDebugger(self.0.debug(&from_value(state)?)?))
    }
}

#[wasm_bindgen]
pub struct RawDebugger(Debugger);

#[wasm_bindgen]
impl RawDebugger {
    pub fn apply(&mut self, command: JsValue) -> Reply {
        let mut progress = self.0.apply(&from_value(command)?);
        while progress == Progress::Unfinished {
            progress = self.0.resume();
        }
        to_js(&self.0.snapshot())
    }
}

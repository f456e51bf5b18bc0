//! Notices an output on which no input could have shown the asm wrong, because its floats were never bounded.

use std::collections::BTreeMap;

use lanestep_data::build;
use lanestep_interp::{Finished, Lane};

use crate::case::Runnable;
use crate::start::input::Input;
use crate::{Message, Report, Verdict};

/// An output that only a few inputs reach may have been open by chance.
const ENOUGH_INPUTS: u32 = 16;
/// How many of a run's stores are followed.
const MOST_STORES: usize = 256;

/// An output, named alike on every input.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Output {
    Result { leaf: usize },
    Argument { site: usize, leaf: usize },
    Memory(String),
    Sent { line: u32, what: &'static str },
}

#[derive(Default)]
struct Tally {
    open: u32,
    last_open_input: u32,
    was_constrained: bool,
}

#[derive(Default)]
pub(super) struct Unconstrained {
    inputs: u32,
    outputs: BTreeMap<Output, Tally>,
    /// Naming stores takes time, so that starts with the first open one.
    follows_stores: bool,
}

impl Unconstrained {
    /// Notes an input on which the sides agreed.
    pub fn note(&mut self, runnable: &Runnable, input: &Input, expected: &Finished) {
        // Inputs that give nothing but NaNs must not outnumber those on which an output was open.
        let results = expected.results.iter().flat_map(|(_, lanes)| lanes);
        let mut outputs = results.chain(expected.stores.iter().map(|store| &store.value));
        if expected.calls.is_empty() && outputs.all(Lane::is_any_nan) {
            return;
        }
        self.inputs += 1;
        for (leaf, lane) in expected.results.iter().flat_map(|(_, lanes)| lanes.iter().enumerate()) {
            self.count(Output::Result { leaf }, lane);
        }
        for call in &expected.calls {
            for (leaf, lane) in call.arguments.iter().enumerate() {
                self.count(Output::Argument { site: call.site, leaf }, lane);
            }
        }
        for sent in &expected.outputs {
            for (what, (lane, _)) in &sent.output.values {
                self.count(Output::Sent { line: sent.line, what }, lane);
            }
        }
        self.follows_stores |= expected.stores.iter().any(|store| store.value.is_open());
        if self.follows_stores {
            let names = runnable.names(input);
            for store in expected.stores.iter().take(MOST_STORES) {
                self.count(Output::Memory(names.of(store.address)), &store.value);
            }
        }
    }

    fn count(&mut self, output: Output, lane: &Lane) {
        let tally = self.outputs.entry(output).or_default();
        // A NaN comes out of nearly any asm that a NaN goes into.
        tally.was_constrained |= lane.constrains() && !lane.is_any_nan();
        if lane.is_open() && std::mem::replace(&mut tally.last_open_input, self.inputs) != self.inputs {
            tally.open += 1;
        }
    }

    /// Turns a match into `inconclusive` if it says nothing about some output.
    pub fn qualify(&self, report: Report) -> Report {
        let enough = ENOUGH_INPUTS.min(self.inputs.div_ceil(2)).max(1);
        let Some((output, _)) = self.outputs.iter().find(|(_, tally)| !tally.was_constrained && tally.open >= enough)
        else {
            return report;
        };
        let output = match output {
            Output::Result { leaf } => format!("lane {leaf} of the result"),
            Output::Argument { leaf, .. } => format!("value {leaf} of a call"),
            Output::Sent { line, what } => format!("{what} in line {line}"),
            Output::Memory(name) => format!("what is stored at {name}"),
        };
        let message = Message::error(format!("no input bounds {output}: the IR's floats leave it open"));
        let reason = "an output was never constrained".to_owned();
        build!(Report { verdict: Verdict::Inconclusive, reason, message: Some(message), ..report })
    }
}

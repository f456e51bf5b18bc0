//! The IR's run beside the asm's: every value of one work-item, to step through.

use std::collections::BTreeMap;

use lanestep_data::build;
use lanestep_interp::{Coverage, Executed, Lane};
use lanestep_ir::{FunctionId, ValueId};

use crate::{
    Message, Severity,
    case::{IrSide, Runnable},
    start::{
        generate::WATCHED_IR_STEPS,
        input::Input,
        supply::{IrOptions, IrRun, run_ir},
        values::bracket,
    },
    view::{IrValue, IrView},
};

/// The most lanes of values that are recorded, counting each instruction as at least one.
const MAX_RECORDED: usize = 200_000;

/// One instruction of one work-item.
pub(crate) struct Event {
    pub line: u32,
    pub value: Option<(FunctionId, ValueId)>,
    pub lanes: Vec<Lane>,
}

pub(crate) struct IrRecord {
    pub run: IrRun,
    /// The parameters, then the instructions in the order in which they ran.
    pub events: Vec<Event>,
    pub parameters: usize,
}

impl IrRecord {
    pub fn new(runnable: &Runnable, ir: &IrSide, input: &Input, item: u32) -> Self {
        let line = *ir.module().function(ir.function).lines.start();
        let parameter = |index: usize| Event {
            line,
            value: Some((ir.function, ValueId(index as u32))),
            lanes: input.argument(index, item).iter().cloned().map(Lane::from).collect(),
        };
        let mut events: Vec<Event> = (0..input.arguments.len()).map(parameter).collect();
        let mut recorded = 0;
        let mut observer = |executed: &Executed| {
            if executed.item == item && recorded < MAX_RECORDED {
                recorded += executed.result.len().max(1);
                let value = executed.value.map(|value| (executed.function, value));
                events.push(Event { line: executed.line, value, lanes: executed.result.to_vec() });
            }
        };
        let coverage = &mut Coverage::default();
        let options = IrOptions { step_limit: WATCHED_IR_STEPS, picker: None, coverage, observer: Some(&mut observer) };
        let run = run_ir(runnable, ir, &mut input.clone(), options);
        Self { run, events, parameters: input.arguments.len() }
    }

    pub fn instructions(&self) -> &[Event] {
        &self.events[self.parameters..]
    }

    pub fn view(&self, ir: &IrSide, step: usize) -> IrView {
        let mut shown: BTreeMap<(u32, FunctionId, ValueId), (&Event, bool)> = BTreeMap::new();
        for (index, event) in self.events.iter().enumerate() {
            let Some((function, value)) = event.value else { continue };
            let is_reached = index < self.parameters + step;
            let entry = shown.entry((event.line, function, value)).or_insert((event, is_reached));
            if is_reached {
                *entry = (event, true);
            }
        }
        let value = |((line, function, value), (event, reached)): ((u32, FunctionId, ValueId), (&Event, bool))| {
            let local = ir.local(function, value)?;
            let lanes = event.lanes.iter().zip(ir.leaves(&local.ty)).map(|(lane, scalar)| lane.describe(scalar));
            let (name, ty) = (format!("%{}", local.name), local.ty.to_string());
            Some(build!(IrValue { name, line, ty, text: bracket(lanes.collect()), reached }))
        };
        let instructions = self.instructions();
        let stop = self.run.outcome.as_ref().err();
        build!(IrView {
            step: step as u32,
            steps: instructions.len() as u32,
            line: step.checked_sub(1).and_then(|last| instructions.get(last)).map(|event| event.line),
            next_line: instructions.get(step).map(|event| event.line),
            values: shown.into_iter().filter_map(value).collect(),
            stopped: stop.map(|stop| Message::new(Severity::Warning, &*stop.reason).at_line(stop.line)),
        })
    }
}

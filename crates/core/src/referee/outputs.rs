//! Holds the asm's exports and writes to images against the IR's, in order for each work-item and stream.

use std::collections::{BTreeMap, VecDeque};

use lanestep_bits::Bits;
use lanestep_interp::Sent;
use lanestep_machine::{Moment, World};
use lanestep_target::graphics::{Output, Stream};

use super::{Breach, Difference};
use crate::start::values::print_leaf;

const RULE: &str = "an export or a write to an image differs";

/// Once the run `is_over`, one that the asm has not made counts too.
pub(crate) fn judge_outputs(expected: &[Sent], world: &World, is_over: bool) -> Option<Difference> {
    let mut waiting = BTreeMap::<(u32, Stream), VecDeque<&Sent>>::new();
    for sent in expected {
        waiting.entry((sent.output.item, sent.output.stream)).or_default().push_back(sent);
    }
    let differs = |(moment, actual): &(Moment, std::rc::Rc<Output<Bits>>)| {
        let sentence = match waiting.get_mut(&(actual.item, actual.stream)).and_then(VecDeque::pop_front) {
            Some(sent) => difference(sent, actual)?,
            None => format!("this is {}, which the IR does not make here", actual.action),
        };
        Some(Breach::new(RULE, sentence, *moment).by(actual.item))
    };
    let found = world.outputs.iter().find_map(differs).or_else(|| {
        let Sent { line, output } = waiting.values().filter(|_| is_over).find_map(VecDeque::front)?;
        let sentence = format!("line {line} makes {}, and the asm does not", output.action);
        Some(Breach::new("an export or a write to an image is missing", sentence, None).by(output.item))
    });
    found.map(Difference::from)
}

fn difference(Sent { line, output }: &Sent, actual: &Output<Bits>) -> Option<String> {
    if output.action != actual.action {
        return Some(format!("this is {}, and line {line} makes {}", actual.action, output.action));
    }
    let mut pairs = output.values.iter().zip(&actual.values);
    let ((what, (allowed, scalar)), (_, value)) =
        pairs.find(|((_, (allowed, _)), (_, value))| !allowed.allows(value))?;
    let (allowed, value) = (allowed.describe(*scalar), print_leaf(value, *scalar));
    Some(format!("for {what} in {}, line {line} gives {allowed}, and the asm {value}", output.action))
}

//! Runs one side of a change, and lists where two finished runs differ.

use std::collections::{BTreeMap, BTreeSet};

use lanestep_bits::Bits;
use lanestep_machine::{Executor, Stop};
use lanestep_target::Address;

use super::Difference;
use crate::Message;
use crate::case::Runnable;
use crate::start::input::Input;

pub(super) const DIFFERENCES_SHOWN: usize = 8;
const STEP_LIMIT: u64 = 2_000_000;

pub(super) fn start(runnable: &Runnable, input: &Input) -> Result<Box<dyn Executor>, Message> {
    input.start(runnable, input.initial_memory(runnable), false).map_err(|problem| runnable.message(&problem))
}

pub(super) fn finish(runnable: &Runnable, input: &Input) -> Result<Box<dyn Executor>, Message> {
    let mut machine = start(runnable, input)?;
    match machine.run(STEP_LIMIT) {
        Stop::Finished => Ok(machine),
        Stop::Failed(problem) => Err(runnable.message(&problem)),
        Stop::Paused => Err(Message::error("the asm hit the step limit")),
    }
}

/// The words of memory in which the runs differ, among the bytes that count.
pub(super) fn stores([old, new]: [&dyn Executor; 2], counts: impl Fn(Address) -> bool) -> Vec<Difference> {
    let memories = [old, new].map(|machine| &machine.world().memory);
    let written = memories.iter().flat_map(|memory| memory.written()).map(|(address, _)| address);
    let differing =
        written.filter(|&address| counts(address) && memories[0].byte(address) != memories[1].byte(address));
    let words: BTreeSet<_> = differing.map(|address| Address { offset: address.offset & !3, ..address }).collect();
    let difference = |word: Address| {
        let byte = |side: usize, address| match memories[side].is_written(address) {
            true => format!("{:02x}", memories[side].byte(address)),
            false => "--".to_owned(),
        };
        let [old, new] =
            [0, 1].map(|side| (0..4).map(|index| byte(side, word.plus(index))).collect::<Vec<_>>().join(" "));
        Difference { place: format!("memory at {word}"), old, new }
    };
    words.into_iter().take(DIFFERENCES_SHOWN).map(difference).collect()
}

/// Where two runs of a whole function differ for its caller.
pub(super) fn observable(machines: [&dyn Executor; 2]) -> Vec<Difference> {
    let [old, new] = machines.map(handed_back);
    let places: BTreeSet<_> = old.keys().chain(new.keys()).filter(|place| old.get(place) != new.get(place)).collect();
    let mut differences = Vec::new();
    for key @ (item, name) in places.into_iter().take(DIFFERENCES_SHOWN) {
        let [old, new] = [&old, &new].map(|side| side.get(key).map_or("none", String::as_str).to_owned());
        let place = if *item == 0 { name.clone() } else { format!("{name}, work-item {item}") };
        differences.push(Difference { place, old, new });
    }
    differences.extend(stores(machines, |address| !machines.iter().any(|machine| machine.is_frame(address))));
    differences.truncate(DIFFERENCES_SHOWN);
    differences
}

/// Results, calls and breaches of the convention, by work-item and name.
fn handed_back(machine: &dyn Executor) -> BTreeMap<(u32, String), String> {
    let leaves = |leaves: &Vec<Bits>| crate::start::values::bracket(leaves.iter().map(Bits::to_hex_string).collect());
    let finish = machine.finish();
    let results = (0..).zip(&finish.results).filter(|(_, result)| !result.is_empty());
    let mut seen: BTreeMap<_, _> =
        results.map(|(item, result)| ((item, "result".to_owned()), leaves(result))).collect();
    let mut calls_made = BTreeMap::new();
    for call in &machine.world().calls {
        let number = *calls_made.entry(call.item).and_modify(|count| *count += 1).or_insert(1);
        let arguments: Vec<_> = call.arguments.iter().map(leaves).collect();
        seen.insert((call.item, format!("call {number}")), format!("@{}({})", call.callee, arguments.join(", ")));
    }
    seen.extend(
        finish
            .violations
            .first()
            .map(|violation| ((0, "breach of the convention".to_owned()), violation.reason.to_string())),
    );
    seen
}

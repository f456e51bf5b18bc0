//! Runs inline asm that is only a comment, as a call that touches no memory.

use lanestep_bits::Bits;
use lanestep_target::inline_asm::{Binding, Comment, Direction, Operand, Presence};
use lanestep_target::{Address, Space};

use super::callee::{SUPPLY_LIST_BYTES, SUPPLY_LISTS};
use super::thread::Thread;
use super::{World, decode};
use crate::ops::inline_asm::{InlineAsm, leaves_of, pack, unpack};
use crate::prepare::Step;
use crate::{EventKind, ExternalCall, Lane, Limits, Stop};

/// Stops where the lanes disagree on an input that they share a register for.
pub(super) fn expect_uniform(
    asm: &InlineAsm,
    bindings: &[Option<Binding>],
    step: &Step,
    threads: &[&Thread],
) -> Result<(), Stop> {
    let is_divergent = |(operand, binding): (&Operand, &Option<Binding>)| {
        let Direction::Input { argument, .. } = operand.direction else { return false };
        let value = |thread: &Thread| {
            let leaves = thread.frame().registers[step.operands[argument].range()].iter();
            // Each work-item has an alloca of its own, at the same address.
            Vec::from_iter(leaves.map(|leaf| (leaf.bits().clone(), leaf.free_bits())))
        };
        binding.is_some_and(|it| it.is_uniform) && threads.iter().any(|thread| value(thread) != value(threads[0]))
    };
    match asm.statement.operands.iter().zip(bindings).any(is_divergent) {
        true => Err(Stop::ambiguous("the lanes differ in a scalar operand of inline asm")),
        false => Ok(()),
    }
}

impl<'a> World<'a> {
    pub(super) fn run_comment(
        &mut self,
        asm: &InlineAsm,
        comment: &Comment,
        step: &Step,
        wave: &mut [Thread<'a>],
        members: &[usize],
    ) -> Result<Vec<Vec<Lane>>, Stop> {
        expect_uniform(asm, &comment.bindings, step, &Vec::from_iter(members.iter().map(|&at| &wave[at])))?;
        let (mut results, mut first) = (Vec::new(), None);
        for &at in members {
            let thread = &mut wave[at];
            let argument = |at: usize| &thread.frame().registers[step.operands[at].range()];
            let mut call = new_call(asm, comment, thread, &argument);
            let mut words = self.comment_words(asm, comment, &call);
            let (shared, mut result, mut next) = (first.get_or_insert_with(|| words.clone()), Vec::new(), 0);
            for (index, operand) in asm.outputs() {
                let Some(binding) = comment.bindings[index] else {
                    result.extend(asm.untouched(index, &argument));
                    continue;
                };
                let own = next..next + binding.words as usize;
                if binding.is_uniform {
                    words[own.clone()].copy_from_slice(&shared[own.clone()]);
                }
                next = own.end;
                result.extend(unpack(&words[own], operand, binding));
            }
            call.result = words.iter().map(|&word| Bits::from_u64(32, word.into())).collect();
            self.count_step((call.arguments.len() + words.len()) as u64 / 4)?;
            if !call.may_be_dropped && !call.may_be_moved {
                let event = EventKind::Call(self.calls.len());
                thread.context(step, self, &mut Vec::new()).note_event(event);
            }
            self.calls.push(call);
            thread.external_calls += 1;
            results.push(result);
        }
        Ok(results)
    }

    /// Chooses the outputs by their types. Without side effects, the same inputs give the same.
    fn comment_words(&mut self, asm: &InlineAsm, comment: &Comment, call: &ExternalCall) -> Vec<u32> {
        let list = u64::from(call.item % SUPPLY_LISTS) * SUPPLY_LIST_BYTES;
        let mut next = Address::new(Space::Supplied(call.ordinal + 1), list);
        self.callees.supply.push(next);
        let key = (call.item, call.address, call.arguments.iter().map(|word| word.to_u64()).collect());
        if let Some(words) = self.callees.comments.get(&key) {
            return words.clone();
        }
        let mut words = Vec::new();
        for (operand, binding) in asm.outputs().filter_map(|(index, it)| Some((it, comment.bindings[index]?))) {
            let choose = |leaf| {
                let bytes = self.supplied(&mut next, leaf, Limits::NONE);
                Lane::from(decode(&bytes, self.program.big_endian).trunc(leaf.bits()))
            };
            let leaves: Vec<Lane> = leaves_of(operand).map(choose).collect();
            // The bits beyond the value are not zeros, which asm might rely on.
            let filled = |word: &Lane| (word.to_u64() | word.free_bits().to_u64() & 0xa5a5_a5a5) as u32;
            words.extend(pack(&leaves, binding).iter().map(filled));
        }
        if call.may_be_moved {
            self.callees.comments.insert(key, words.clone());
        }
        words
    }
}

fn new_call<'r>(
    asm: &InlineAsm,
    comment: &Comment,
    thread: &Thread,
    argument: &dyn Fn(usize) -> &'r [Lane],
) -> ExternalCall {
    let words = |(operand, binding): (&Operand, &Option<Binding>)| match operand.direction {
        Direction::Input { argument: at, .. } => Some(pack(argument(at), (*binding)?)),
        Direction::Output { .. } => None,
    };
    let may_be_moved = !asm.statement.has_side_effects;
    ExternalCall {
        item: thread.item,
        ordinal: thread.external_calls,
        site: asm.site,
        address: comment.address,
        arguments: asm.statement.operands.iter().zip(&comment.bindings).filter_map(words).flatten().collect(),
        may_be_dropped: comment.presence == Presence::Optional || may_be_moved && asm.outputs().next().is_some(),
        may_be_moved,
        is_comment: true,
        ..ExternalCall::default()
    }
}

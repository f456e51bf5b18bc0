//! Finds the IR's call that a call of the asm stands for, judges it, and acts as the callee.

use std::rc::Rc;

use lanestep_interp::{Ending, ExternalCall, Store};
use lanestep_machine::{CallEvent, Memory, Reply};
use lanestep_target::{Address, Scalar, Spans};

use super::{Breach, Difference, Place};
use super::{Referee, accesses::spans, allocas::Pairs};

/// How many of the IR's calls to one callee are tried, where several may be dropped or moved.
const MOST_CANDIDATES: usize = 64;

impl Referee {
    /// A work-item's calls in the IR: those that are behind the asm, and those ahead.
    pub(super) fn calls_of(&self, item: u32) -> (&[usize], &[usize]) {
        let all = self.script.calls.get(&item).map_or(&[][..], Vec::as_slice);
        all.split_at(self.calls_passed.get(&item).copied().unwrap_or(0))
    }

    /// A work-item's next call of the function at an address, or failing that an earlier one.
    pub(super) fn next_call_of(&self, item: u32, address: u64) -> Option<&ExternalCall> {
        let (passed, ahead) = self.calls_of(item);
        ahead.iter().chain(passed).map(|&index| &self.script.expected.calls[index]).find(|call| call.address == address)
    }

    pub(crate) fn missing_call(&self) -> Option<Difference> {
        let mut calls = self.script.expected.calls.iter().zip(&self.made);
        let (call, _) = calls.find(|(call, is_made)| !**is_made && !call.may_be_dropped)?;
        Some(Difference::Call { item: call.item, expected: Some(call.address), actual: None })
    }

    pub(super) fn answer(&mut self, call: &CallEvent, memory: &mut Memory) -> Result<Reply, Box<Difference>> {
        let script = Rc::clone(&self.script);
        let (index, pairs) = self.counterpart(call, memory)?;
        let expected = &script.expected.calls[index];
        self.made[index] = true;
        self.pairs.extend(pairs);
        let passed = self.calls_passed.entry(call.item).or_default();
        let own = &script.calls[&call.item];
        if !expected.may_be_moved || own.get(*passed) == Some(&index) {
            *passed = (*passed).max(own.partition_point(|&other| other <= index));
        }
        self.unseen.retain(|(address, ..)| !expected.reach.over(script.expected.footprint.owner(*address)).is_any());
        self.log.add_call(&script, call, index);
        if script.expected.ending == Ending::Call && index + 1 == script.expected.calls.len() {
            return Ok(Reply::NeverReturns);
        }
        self.overwrite(expected, call, memory);
        Ok(Reply::Returns(expected.result.clone()))
    }

    /// The next call, or one after calls that may be left out, or one that may be made anywhere.
    fn counterpart(&self, call: &CallEvent, memory: &Memory) -> Result<(usize, Pairs), Box<Difference>> {
        let (calls, (passed, ahead)) = (&self.script.expected.calls, self.calls_of(call.item));
        let next_fixed = ahead.iter().position(|&index| !calls[index].may_be_dropped && !calls[index].may_be_moved);
        let (in_order, later) = ahead.split_at(next_fixed.map_or(ahead.len(), |at| at + 1));
        let movable = later.iter().chain(passed.iter().rev()).filter(|&&index| calls[index].may_be_moved);
        let candidates = in_order.iter().chain(movable).filter(|&&index| calls[index].address == call.address);
        let mut first_fault = None;
        for &index in candidates.take(MOST_CANDIDATES) {
            match self.judge_call(&calls[index], call, memory) {
                Ok(pairs) => return Ok((index, pairs)),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        let (expected, actual) =
            (next_fixed.map(|at| calls[ahead[at]].address), Some((call.callee.clone(), call.moment)));
        Err(first_fault.unwrap_or_else(|| Box::new(Difference::Call { item: call.item, expected, actual })))
    }

    /// Checks all that the callee can see, and gives the addresses of the allocas among it.
    fn judge_call(&self, expected: &ExternalCall, call: &CallEvent, memory: &Memory) -> Result<Pairs, Box<Difference>> {
        let mut pairs = self.pairs.of_call(&expected.allocas, &expected.arguments);
        let (item, moment, callee) = (call.item, call.moment, || call.callee.clone());
        for (leaf, (lane, actual)) in expected.arguments.iter().zip(call.arguments.iter().flatten()).enumerate() {
            let (lane, scalar) = (pairs.pair(lane, actual), Scalar::Int(actual.width()));
            if !lane.allows(actual) {
                let place = Place::Argument { item, callee: callee(), leaf, moment };
                return Err(Difference::Value { place, scalar, expected: lane, actual: actual.clone() }.into());
            }
        }
        if let Some(number) = call.unextended
            && expected
                .arguments
                .get(call.arguments[..number].concat().len())
                .is_some_and(|lane| lane.exact().is_some())
        {
            let sentence = format!(
                "argument {} of @{} is not extended as its type or attribute promises",
                number + 1,
                call.callee
            );
            return Err(Box::new(Breach::new("an argument is not extended", sentence, moment).by(item).into()));
        }
        let compare = |pairs: &mut Pairs, store: &Store, address: Address| {
            let mut bytes = vec![0; store.size()];
            memory.peek(address, &mut bytes);
            let actual = store.decode(&bytes);
            let expected = pairs.pair(&store.value, &actual);
            if expected.allows(&actual) {
                return Ok(());
            }
            let place = Place::Shown { address, callee: callee(), moment };
            Err(Box::new(Difference::Value { place, scalar: store.scalar, expected, actual }))
        };
        expected.visible.iter().try_for_each(|store| compare(&mut pairs, store, store.address))?;
        let misplaced = |pairs: &Pairs| pairs.check(&expected.allocas, call).map_err(|breach| Box::new(breach.into()));
        misplaced(&pairs)?;
        // An alloca that another points at comes after it.
        for alloca in &expected.allocas {
            if let Some(start) = pairs.address(alloca, call) {
                alloca
                    .visible
                    .iter()
                    .try_for_each(|store| compare(&mut pairs, store, start.plus(store.address.offset)))?;
            }
        }
        misplaced(&pairs)?;
        self.early_store(expected, call).map_or(Ok(pairs), |breach| Err(Box::new(breach.into())))
    }

    /// A store that the callee could see, and that the IR has yet to make.
    fn early_store(&self, expected: &ExternalCall, call: &CallEvent) -> Option<Breach> {
        let (stored, footprint): (Spans, _) = (spans(&expected.visible).collect(), &self.script.expected.footprint);
        self.unseen.iter().find_map(|&(address, size, moment)| {
            let early = stored.first_outside(address, size.into())?;
            let sentence =
                format!("this stores to {} before the call to @{}, and the IR does not", Breach::PLACE, call.callee);
            let is_seen = expected.reach.over(footprint.owner(early)).is_any();
            is_seen.then(|| Breach::new("a store on the wrong side of a call", sentence, moment).at(early))
        })
    }

    fn overwrite(&self, expected: &ExternalCall, call: &CallEvent, memory: &mut Memory) {
        expected.overwritten.iter().for_each(|(address, size)| memory.forget(address, size));
        expected.writes.iter().for_each(|(address, bytes)| memory.initialise(*address, bytes));
        for alloca in expected.allocas.iter().filter(|alloca| alloca.is_overwritten) {
            if let Some(start) = self.pairs.address(alloca, call) {
                memory.forget(start, alloca.size);
                alloca.writes.iter().for_each(|(offset, bytes)| memory.initialise(start.plus(*offset), bytes));
            }
        }
    }
}

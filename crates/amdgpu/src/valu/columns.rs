//! Runs a part on a wave: read the sources into columns, compute, apply the output modifiers, store.
//!
//! No meaning is written here. Each loop makes plain values, and calls the function that [`Part::evaluate`] calls for
//! the same step. That is inlined, so the values' tags fold away and the loop can be vectorised. What this file does
//! know is when a step would change nothing and can be skipped; the tests hold that against the terms, which skip none.

use std::ops::Range;

use lanestep_bits::{FloatClass, FloatFormat};
use lanestep_machine::{Coverage, Estimates};
use lanestep_term::{Value, Word};

use super::definition::{Compute, Flag};
use super::inputs::{Context, Floats, Inputs, Int, Ints, MAX_INPUTS};
use super::operand::{Destination, Field, Origin, Source};
use super::part::{Part, gathered};
use super::types::Type;
use crate::register::Registers;
use crate::wave::{Row, Wave, lanes};

/// One value for each lane, extended to 64 bits by its type.
pub(super) type Column = [i64; 64];
type Columns = [Column; MAX_INPUTS];

/// What a part has computed and not yet stored.
pub(super) struct Outcome {
    /// The lanes that it writes.
    pub active: u64,
    results: Column,
    flags: u64,
}

impl Outcome {
    pub const EMPTY: Outcome = Outcome { active: 0, results: [0; 64], flags: 0 };
}

/// The shortest run of lanes that holds all of `active`.
#[inline]
fn span(active: u64) -> Range<usize> {
    let end = 64 - active.leading_zeros() as usize;
    (active.trailing_zeros() as usize).min(end)..end
}

/// The loop of a [`Compute::Vectorised`].
#[inline(always)]
pub(super) fn each_lane(results: &mut [i64], [a, b, c]: [&[i64]; 3], on: &Context, operation: impl Fn(&Ints) -> Int) {
    let (a, b, c) = (&a[..results.len()], &b[..results.len()], &c[..results.len()]);
    for (lane, result) in results.iter_mut().enumerate() {
        let (a, b, c, unused) = (Value::new(a[lane]), Value::new(b[lane]), Value::new(c[lane]), Value::new(0));
        *result = operation(&Inputs { a, b, c, d: unused, e: unused, on }).known();
    }
}

/// Replaces each of some values by what one step makes of it.
#[inline(always)]
fn update<T: Word, R: Word>(values: &mut [i64], step: impl Fn(Value<T>) -> Value<R>) {
    for value in values {
        *value = step(Value::new(*value).cast()).cast().known();
    }
}

/// Those past the part's last source are left over from another instruction.
#[inline(always)]
fn inputs<T: Word>([a, b, c, d, e]: &Columns, lane: usize) -> [Value<T>; MAX_INPUTS] {
    let value = |column: &Column| Value::new(column[lane]).cast();
    [value(a), value(b), value(c), value(d), value(e)]
}

/// Nothing but an output modifier changes such a result.
#[inline]
fn is_ordinary(format: FloatFormat, result: u64) -> bool {
    format.abs(result) > format.min_normal() && format.is_finite(result) || format.is_zero(result)
}

impl Part {
    pub(super) fn compute(&self, wave: &Wave, columns: &mut Columns, outcome: &mut Outcome) {
        let active = self.active(wave).known();
        // When every lane has the same inputs, the lowest one computes for all.
        let is_uniform =
            active != 0 && self.route.is_none() && self.sources.iter().all(|source| source.agrees_in(wave, active));
        let computed = self.read(wave, if is_uniform { active & active.wrapping_neg() } else { active }, columns);
        let (results, context) = (&mut outcome.results, self.context(wave));
        match self.definition.compute {
            Compute::Vectorised { column: kernel, .. } => {
                let ([a, b, c, ..], run) = (&*columns, span(computed));
                kernel(&mut results[run.clone()], [&a[run.clone()], &b[run.clone()], &c[run]], &context);
            }
            Compute::OnInts(operation) => {
                for lane in lanes(computed) {
                    results[lane] = operation(&Inputs::new(inputs(columns, lane), &context)).known();
                }
            }
            Compute::OnFloats(operation) => self.compute_floats(operation, columns, computed, results, &context),
        }
        let flags = self.flags(columns, results, computed, &context);
        if let Some(saturate) = self.saturation() {
            update(&mut results[span(computed)], saturate);
        }
        (outcome.active, outcome.flags) = (computed, flags);
        if is_uniform {
            let result = results[span(computed).start];
            results[span(active)].fill(result);
            (outcome.active, outcome.flags) = (active, if flags == 0 { 0 } else { active });
        }
    }

    /// Fills a column for each source, and returns the lanes that go on to be written.
    fn read(&self, wave: &Wave, mut active: u64, columns: &mut Columns) -> u64 {
        if let Some(route) = self.route {
            let (source, column) = (&self.sources[self.routed], &mut columns[self.routed]);
            for lane in lanes(active) {
                let fetch = self.fetch(route, wave, lane as u32);
                column[lane] = fetch.raw(source, wave).cast().known();
                active &= !(u64::from(!fetch.is_written.known()) << lane);
            }
            update(&mut column[span(active)], source.interpreter());
        }
        for (index, (source, column)) in self.sources.iter().zip(columns).enumerate() {
            if self.route_of(index).is_none() {
                source.read(wave, active, column);
            }
        }
        active
    }

    fn compute_floats(
        &self,
        operation: fn(&Floats) -> Value<u64>,
        columns: &mut Columns,
        active: u64,
        results: &mut Column,
        context: &Context,
    ) {
        for (source, column) in self.sources.iter().zip(&mut *columns) {
            let preparation = self.preparation(source, context);
            if preparation.may_change().known() {
                update(&mut column[span(active)], |bits| preparation.apply(bits));
            }
        }
        let (format, is_modified) = (self.result_format(), self.clamp || self.scale != 0 || self.mixed);
        for lane in lanes(active) {
            let mut result = operation(&Inputs::new(inputs(columns, lane), context));
            if format.is_some_and(|format| is_modified || !is_ordinary(format, result.known())) {
                result = self.finished(operation, result, inputs(columns, lane), context);
            }
            results[lane] = result.cast().known();
        }
    }

    fn flags(&self, columns: &Columns, results: &Column, active: u64, context: &Context) -> u64 {
        match self.definition.flag {
            _ if self.masks().next().is_none() => 0,
            Flag::OfResult(bit) => {
                gathered(span(active).map(|lane| (lane, bit.of(Value::new(results[lane]))))).known() & active
            }
            Flag::Own(flag) => {
                gathered(lanes(active).map(|lane| (lane, flag(&Inputs::new(inputs(columns, lane), context))))).known()
            }
        }
    }

    /// Moves the results that hardware may miss. It is exact at powers of two, and to within 0.51 ulps on halves.
    pub(super) fn skew(&self, outcome: &mut Outcome, estimates: &mut Estimates) {
        let Some(format) = self.ty.float().filter(|format| format.bits() > 16) else { return };
        // A dot product of 8-bit floats is only ever asked for by its intrinsic, which means what it gives.
        if self.sources.iter().any(|source| source.ty.float().is_none()) {
            return;
        }
        for lane in lanes(outcome.active) {
            let result = outcome.results[lane] as u64;
            if format.classify(result) == FloatClass::Normal && format.fraction_field(result) != 0 {
                estimates.were_used = true;
                outcome.results[lane] += i64::from(estimates.skew);
            }
        }
    }

    pub(super) fn store(&self, wave: &mut Wave, outcome: &Outcome, row: &mut Row) {
        if let Some(destination) = &self.destination {
            destination.write(wave, &outcome.results, outcome.active, row);
        }
        self.masks().for_each(|mask| wave.set_mask(mask, outcome.flags));
    }

    /// Which ways a compare or a select went.
    pub(super) fn coverage(&self, wave: &Wave, outcome: &Outcome) -> u8 {
        let taken = match self.sources.last().map(|source| source.origin) {
            _ if self.destination.is_none() => outcome.flags,
            Some(Origin::Mask(mask)) if self.definition.copies => wave.mask(mask.first),
            _ => return 0,
        };
        let seen = |lanes: u64, way: u8| if lanes & outcome.active == 0 { 0 } else { way };
        seen(taken, Coverage::TRUE) | seen(!taken, Coverage::FALSE)
    }
}

impl Source {
    /// Whether the lanes in `active`, of which there is at least one, read the same just now.
    #[inline]
    fn agrees_in(&self, wave: &Wave, active: u64) -> bool {
        match self.origin {
            Origin::Registers(registers) if registers.vector => registers.indices().all(|vgpr| {
                let words = &wave.vgpr(vgpr)[span(active)];
                words.first() == words.last()
                    && words.iter().fold(0, |differing, word| differing | word ^ words[0]) == 0
            }),
            Origin::Mask(registers) => [0, active].contains(&(wave.mask(registers.first) & active)),
            origin => origin != Origin::LaneId,
        }
    }

    /// Reads at least the lanes in `active`.
    fn read(&self, wave: &Wave, active: u64, column: &mut Column) {
        let lanes = span(active);
        let values = &mut column[lanes.clone()];
        match self.origin {
            Origin::Registers(Registers { vector: true, first, count }) => {
                let low = values.iter_mut().zip(&wave.vgpr(first)[lanes.clone()]);
                if count == 1 {
                    low.for_each(|(value, &low)| *value = low.into());
                } else {
                    let both = low.zip(&wave.vgpr(first + 1)[lanes]);
                    both.for_each(|((value, &low), &high)| *value = i64::from(high) << 32 | i64::from(low));
                }
                let is_whole = self.field == Field::low(32 * count) && !(self.abs || self.neg);
                if !is_whole || self.ty == Type::I32 {
                    update(values, self.interpreter());
                }
            }
            Origin::Mask(registers) => {
                let bits = wave.mask(registers.first);
                values.iter_mut().zip(lanes).for_each(|(value, lane)| *value = (bits >> lane & 1) as i64);
            }
            Origin::LaneId => values.iter_mut().zip(lanes).for_each(|(value, lane)| *value = lane as i64),
            _ => values.fill(self.lane(wave, 0).known()),
        }
    }
}

impl Destination {
    /// Writes the lanes in `active`. `row` is scratch.
    fn write(&self, wave: &mut Wave, results: &Column, active: u64, row: &mut Row) {
        let Registers { vector, first, count } = self.registers;
        if !vector {
            return self.write_lane(wave, 0, Value::new(results[0]));
        }
        let lanes = span(active);
        let results = &results[lanes.clone()];
        if self.field == Field::low(32 * count) && self.ty.bits() >= 32 {
            for word in 0..count {
                let words = row[lanes.clone()].iter_mut().zip(results);
                words.for_each(|(slot, result)| *slot = (*result as u64 >> (32 * word)) as u32);
                wave.set_vgpr(first + u16::from(word), row, active);
            }
        } else {
            let merge = self.merger();
            for ((slot, &result), &old) in row[lanes.clone()].iter_mut().zip(results).zip(&wave.vgpr(first)[lanes]) {
                *slot = merge(Value::new(result), Value::new(old.into())).cast().known();
            }
            wave.set_vgpr(first, row, active);
        }
    }
}

//! One operation over the lanes of a wave: read the sources into columns, compute, apply the output modifiers, store.
//!
//! Most instructions are one part. A packed one, a swap and a dual-issue pair are two, which both read before either
//! writes.

use lanestep_bits::FloatFormat::{Half, Single};
use lanestep_bits::amdgpu::Fetch;
use lanestep_bits::{FloatClass, lane};
use lanestep_machine::{Coverage, Estimates};

use super::definition::{Compute, Definition};
use super::inputs::{Context, Inputs, MAX_INPUTS};
use super::operand::{Column, Destination, Origin, Source, span};
use super::route::Route;
use super::types::Type;
use crate::register::{EXEC, NULL};
use crate::wave::{Row, Wave, lanes};

#[derive(Clone)]
pub(super) struct Part {
    pub definition: &'static Definition,
    /// The type that the mnemonic names.
    pub ty: Type,
    pub parameter: u8,
    pub sources: Vec<Source>,
    pub route: Option<Route>,
    /// The source that was written first, which is the one that takes the route.
    pub routed: usize,
    pub destination: Option<Destination>,
    /// The SGPRs that get a bit for each lane: a carry, or the result of a compare.
    pub flag: Option<u16>,
    /// EXEC gets those bits too.
    pub writes_exec: bool,
    pub clamp: bool,
    /// The power of two by which a float result is multiplied (`omod`).
    pub scale: i8,
    /// Half sources and results are converted to and from singles.
    pub mixed: bool,
}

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

impl Part {
    pub fn compute(&self, wave: &Wave, columns: &mut [Column; MAX_INPUTS], outcome: &mut Outcome) {
        let is_scalar = self.destination.is_some_and(|destination| !destination.registers.vector);
        let active = if is_scalar { 1 } else { wave.exec() };
        // When every lane has the same inputs, the lowest one computes for all.
        let is_uniform =
            active != 0 && self.route.is_none() && self.sources.iter().all(|source| source.agrees_in(wave, active));
        let computed = self.read(wave, if is_uniform { active & active.wrapping_neg() } else { active }, columns);
        let mode = if self.narrows() { wave.mode().rounding_all_as_halves() } else { wave.mode() };
        let context = Context { ty: self.ty, parameter: self.parameter, mode, gpu: wave.gpu, flushes_exactly: false };
        let results = &mut outcome.results;
        self.operate(columns, computed, results, &context);
        let flags = self.flags(columns, results, computed, &context);
        if self.clamp
            && let Some(Destination { ty, .. }) = self.destination
            && ty.is_integer()
        {
            let (least, greatest) = lane::range(ty.bits().into(), ty.is_signed());
            results[span(computed)]
                .iter_mut()
                .for_each(|result| *result = (*result).clamp(least as i64, greatest as i64));
        }
        (outcome.active, outcome.flags) = (computed, flags);
        if is_uniform {
            let result = results[span(computed).start];
            results[span(active)].fill(result);
            (outcome.active, outcome.flags) = (active, if flags == 0 { 0 } else { active });
        }
    }

    fn operate(&self, columns: &mut [Column; MAX_INPUTS], active: u64, results: &mut Column, context: &Context) {
        match self.definition.compute {
            Compute::Vectorised(kernel) => {
                let ([a, b, c, ..], run) = (&*columns, span(active));
                kernel(&mut results[run.clone()], [&a[run.clone()], &b[run.clone()], &c[run]], context);
            }
            Compute::Int(operation) => {
                for lane in lanes(active) {
                    results[lane] = operation(Inputs::new(self.inputs(columns, lane).map(|x| x as i64), context));
                }
            }
            Compute::Float(operation) => {
                self.prepare_floats(columns, active, context);
                let format = self.destination.and_then(|destination| self.working_format(destination.ty));
                let is_modified = self.clamp || self.scale != 0 || self.mixed;
                for lane in lanes(active) {
                    let inputs = self.inputs(columns, lane);
                    let mut result = operation(Inputs::new(inputs, context));
                    if let Some(format) = format
                        && (is_modified || format.abs(result) <= format.min_normal() || !format.is_finite(result))
                    {
                        let flushes = || self.flushes(format, true, context) || self.scales(format, context);
                        if format.abs(result) == format.min_normal() && flushes() {
                            result = operation(Inputs::new(inputs, &Context { flushes_exactly: true, ..*context }));
                        }
                        result = self.finish_float(format, result, &inputs, context);
                    }
                    results[lane] = result as i64;
                }
            }
        }
    }

    /// Moves the results that hardware may miss. It is exact at powers of two, and to within 0.51 ulps on halves.
    pub fn skew(&self, outcome: &mut Outcome, estimates: &mut Estimates) {
        let Some(format) = self.ty.float().filter(|format| format.bits() > 16) else { return };
        for lane in lanes(outcome.active) {
            let result = outcome.results[lane] as u64;
            if format.classify(result) == FloatClass::Normal && format.fraction_field(result) != 0 {
                estimates.were_used = true;
                outcome.results[lane] += i64::from(estimates.skew);
            }
        }
    }

    pub fn store(&self, wave: &mut Wave, outcome: &Outcome, row: &mut Row) {
        if let Some(destination) = &self.destination {
            destination.write(wave, &outcome.results, outcome.active, row);
        }
        if let Some(flag) = self.flag {
            wave.set_mask(flag, outcome.flags);
        }
        if self.writes_exec {
            wave.set_mask(EXEC, outcome.flags);
        }
    }

    /// Which ways a compare or a select went.
    pub fn coverage(&self, wave: &Wave, outcome: &Outcome) -> u8 {
        let taken = match self.sources.last().map(|source| source.origin) {
            _ if self.destination.is_none() => outcome.flags,
            Some(Origin::Mask(mask)) if self.definition.copies => wave.mask(mask.first),
            _ => return 0,
        };
        let seen = |lanes: u64, way: u8| if lanes & outcome.active == 0 { 0 } else { way };
        seen(taken, Coverage::TRUE) | seen(!taken, Coverage::FALSE)
    }

    /// Fills a column for each source, and returns the lanes that go on to be written.
    fn read(&self, wave: &Wave, mut active: u64, columns: &mut [Column; MAX_INPUTS]) -> u64 {
        if let Some(route) = self.route {
            active = route.lanes(&self.sources, wave, active);
            for lane in lanes(active) {
                match route.fetch(&self.sources, wave, lane as u32) {
                    Fetch::Lane(from) => columns[self.routed][lane] = self.sources[self.routed].lane(wave, from),
                    Fetch::Zero => columns[self.routed][lane] = self.sources[self.routed].interpreter()(0),
                    Fetch::Disabled => active &= !(1 << lane),
                }
            }
        }
        for (index, (source, column)) in self.sources.iter().zip(columns).enumerate() {
            if self.route.is_none() || index != self.routed {
                source.read(wave, active, column);
            }
        }
        active
    }

    fn inputs(&self, columns: &[Column; MAX_INPUTS], lane: usize) -> [u64; MAX_INPUTS] {
        std::array::from_fn(|index| if index < self.sources.len() { columns[index][lane] as u64 } else { 0 })
    }

    /// A bit for each active lane; the others get zero.
    fn flags(&self, columns: &[Column; MAX_INPUTS], results: &Column, active: u64, context: &Context) -> u64 {
        if self.flag.is_none_or(|flag| flag == NULL) && !self.writes_exec {
            return 0;
        }
        if let Some(flag) = self.definition.flag {
            return lanes(active)
                .map(|lane| u64::from(flag(Inputs::new(self.inputs(columns, lane), context))) << lane)
                .sum();
        }
        // A compare gives 0 or 1. A carry or a borrow shows in the bit above a 32-bit result.
        let bit = if self.destination.is_some() { 32 } else { 0 };
        let packed = results[span(active)].iter().rev().fold(0, |flags, &result| flags << 1 | result as u64 >> bit & 1);
        packed << span(active).start & active
    }

    fn prepare_floats(&self, columns: &mut [Column; MAX_INPUTS], active: u64, context: &Context) {
        for (source, column) in self.sources.iter().zip(columns) {
            if self.mixed && source.ty == Type::F16 {
                lanes(active).for_each(|lane| column[lane] = Half.convert(Single, column[lane] as u64) as i64);
            } else if let Some(format) = source.ty.float().filter(|&format| self.flushes(format, false, context)) {
                column[span(active)].iter_mut().for_each(|value| *value = format.flush(*value as u64) as i64);
            }
        }
    }
}

//! One operation over the lanes of a wave: read the sources into columns, compute, apply the output modifiers, store.
//!
//! Most instructions are one part. A packed one, a swap and a dual-issue pair are two, which both read before either
//! writes.

use lanestep_bits::FloatFormat::{self, Half, Single};
use lanestep_bits::amdgpu::Fetch;
use lanestep_bits::lane;
use lanestep_machine::Coverage;

use super::definition::{Compute, Definition, Denormals};
use super::inputs::{Context, Inputs, MAX_INPUTS};
use super::operand::{Column, Destination, Origin, Source, span};
use super::route::Route;
use super::types::Type;
use crate::gpu::GFX9;
use crate::mode::Mode;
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
        let context = Context { ty: self.ty, parameter: self.parameter, mode: wave.mode(), gpu: wave.gpu };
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
                    let result = operation(Inputs::new(inputs, context));
                    let needs_finish =
                        |format: &FloatFormat| is_modified || format.is_subnormal(result) || format.is_nan(result);
                    let finish = |format| self.finish_float(format, result, &inputs, context);
                    results[lane] = format.filter(needs_finish).map_or(result, finish) as i64;
                }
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

    /// The format that a float operand of this type is computed in.
    fn working_format(&self, ty: Type) -> Option<FloatFormat> {
        if self.mixed { Some(Single) } else { ty.float() }
    }

    fn flushes(&self, format: FloatFormat, is_result: bool, context: &Context) -> bool {
        let env = context.mode.env(format);
        let by_mode = if is_result { env.flush_outputs } else { env.flush_inputs };
        match self.definition.denormals {
            Denormals::ByMode => by_mode,
            Denormals::ByModeFromGfx9 => by_mode && context.gpu.is(GFX9.onward()),
            Denormals::Flushed => true,
            Denormals::SinglesFlushed => by_mode || format == Single,
            Denormals::SourcesKept => by_mode && is_result,
            Denormals::Kept => false,
        }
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

    /// Gives a NaN its payload, flushes, and applies `omod` and `clamp`.
    fn finish_float(&self, format: FloatFormat, mut result: u64, inputs: &[u64], context: &Context) -> u64 {
        if result == format.default_nan() && !self.definition.copies {
            let alike =
                self.sources.iter().zip(inputs).filter(|(source, _)| self.working_format(source.ty) == Some(format));
            result = alike
                .map(|(_, &input)| input)
                .find(|&input| format.is_nan(input))
                .map_or(result, |nan| format.quiet(nan));
        }
        let flushes = self.flushes(format, true, context);
        if self.scale != 0 && !context.mode.ieee() && context.mode.env(format).flush_outputs {
            result = format.add(format.flush(format.ldexp(result, self.scale.into())), 0);
        }
        if flushes {
            result = format.flush(result);
        }
        if self.clamp {
            result = clamp(format, result, context.mode);
        }
        if self.mixed && self.destination.is_some_and(|destination| destination.ty == Type::F16) {
            let mut env = context.mode.env(Half);
            let flushes = std::mem::take(&mut env.flush_outputs);
            result = env.convert(Single, Half, result);
            result = if flushes { Half.flush(result) } else { result };
        }
        result
    }
}

fn clamp(format: FloatFormat, x: u64, mode: Mode) -> u64 {
    match format.is_nan(x) {
        true if mode.dx10_clamp() => 0,
        true => x,
        false => format.minimum(format.maximum(x, 0), format.one()),
    }
}

//! One operation, with its operands and modifiers, and what it means for one lane.
//!
//! Most instructions are one part. A packed one, a swap and a dual-issue pair are two, which both read before either
//! writes.

use lanestep_bits::lane;
use lanestep_term::Value;

use super::definition::{Compute, Definition, Flag};
use super::inputs::{Context, Inputs, Int, MAX_INPUTS};
use super::operand::{Destination, Source};
use super::route::Route;
use super::types::Type;
use crate::float::FloatMode;
use crate::register::{EXEC, NULL};
use crate::wave::Wave;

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

/// What a part gives for one lane.
pub(super) struct Computed {
    pub result: Int,
    /// Its bit of [`Part::masks`].
    pub flag: Value<bool>,
}

impl Part {
    #[inline]
    pub fn context(&self, wave: &Wave) -> Context {
        let mode = FloatMode(wave.read_mode());
        Context {
            ty: self.ty,
            parameter: self.parameter,
            mode: if self.narrows() && self.destination.is_some_and(|it| it.ty == Type::F16) {
                mode.rounding_all_as_halves()
            } else {
                mode
            },
            gpu: wave.gpu,
            flushes_exactly: Value::new(false),
        }
    }

    /// Its result goes to an SGPR, so it runs once, as lane 0.
    #[inline]
    pub fn is_scalar(&self) -> bool {
        self.destination.is_some_and(|destination| !destination.registers.vector)
    }

    /// The lanes that take part. A route may still switch some off.
    #[inline(always)]
    pub fn active(&self, wave: &Wave) -> Value<u64> {
        match self.route {
            Some(Route::Write) => Value::new(1) << self.selected_lane(wave),
            _ if self.is_scalar() => Value::new(1),
            _ => wave.read_exec(),
        }
    }

    /// The first SGPR of each mask that gets the lanes' flags.
    #[inline]
    pub fn masks(&self) -> impl Iterator<Item = u16> + use<> {
        self.flag.filter(|&flag| flag != NULL).into_iter().chain(self.writes_exec.then_some(EXEC))
    }

    /// The route that a source takes.
    #[inline]
    pub fn route_of(&self, source: usize) -> Option<Route> {
        self.route.filter(|_| source == self.routed)
    }

    /// A lane's inputs, and whether its route lets it be written.
    pub fn inputs(&self, wave: &Wave, lane: u32) -> ([Int; MAX_INPUTS], Value<bool>) {
        let (mut inputs, mut is_written) = ([Value::new(0); MAX_INPUTS], Value::new(true));
        for (index, source) in self.sources.iter().enumerate() {
            inputs[index] = match self.route_of(index) {
                Some(route) => {
                    let fetch = self.fetch(route, wave, lane);
                    is_written = fetch.is_written;
                    source.interpreter()(fetch.raw(source, wave))
                }
                None => source.lane(wave, lane),
            };
        }
        (inputs, is_written)
    }

    /// The operation, inside its modifiers.
    pub fn evaluate(&self, inputs: [Int; MAX_INPUTS], context: &Context) -> Computed {
        let mut bits = inputs.map(Value::cast::<u64>);
        let exact = match self.definition.compute {
            Compute::OnInts(operation) | Compute::Vectorised { lane: operation, .. } => {
                operation(&Inputs::new(inputs, context))
            }
            Compute::OnFloats(operation) => {
                for (source, bits) in self.sources.iter().zip(&mut bits) {
                    *bits = self.preparation(source, context).apply(*bits);
                }
                let rounded = operation(&Inputs::new(bits, context));
                self.finished(operation, rounded, bits, context).cast()
            }
        };
        let flag = match self.definition.flag {
            _ if self.masks().next().is_none() => Value::new(false),
            Flag::OfResult(bit) => bit.of(exact),
            Flag::Own(flag) => flag(&Inputs::new(bits, context)),
        };
        Computed { result: self.saturation().map_or(exact, |saturate| saturate(exact)), flag }
    }

    /// What `clamp` does to an integer result.
    #[inline]
    pub fn saturation(&self) -> Option<impl Fn(Int) -> Int + use<>> {
        let ty = self.destination.as_ref().filter(|destination| self.clamp && destination.ty.is_integer())?.ty;
        let (least, greatest) = lane::range(ty.bits().into(), ty.is_signed());
        Some(move |exact: Int| exact.saturate(least as i64, greatest as i64))
    }
}

/// A mask with each of these lanes' bits, and zeros for the others.
#[inline(always)]
pub(super) fn gathered(flags: impl Iterator<Item = (usize, Value<bool>)>) -> Value<u64> {
    let mut mask = Value::new(0);
    for (lane, flag) in flags {
        mask = mask | flag.cast::<u64>() << (lane as u32 % 64);
    }
    mask
}

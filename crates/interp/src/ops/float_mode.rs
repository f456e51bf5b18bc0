//! The freedom that fast-math flags and denormal modes give, applied once around every float operation.

use lanestep_bits::FloatFormat;
use lanestep_ir::{Flags, Function};
use lanestep_target::{Arch, Scalar, Target};
use smallvec::SmallVec;

use super::Site;
use crate::Lane;
use crate::value::{Doubt, Rule, Set, join, lifted};

/// What a function's attributes and llc's flags say about its floats.
pub(crate) struct FloatMode {
    /// Fast-math flags that every instruction has.
    pub implied: Flags,
    /// Whether any instruction may be reassociated or contracted.
    pub reorders: bool,
    single: Flush,
    others: Flush,
    /// The target does scalar f32 arithmetic in NEON, as Darwin does on the Cortex-A8.
    scalar_neon: bool,
}

/// What a subnormal may turn into. Leaving it alone is always allowed.
#[derive(Clone, Copy, PartialEq)]
enum Flush {
    Never,
    KeepingSign,
    ToEitherZero,
}

impl Flush {
    fn parse(mode: &str) -> Self {
        if mode.contains("positive") || mode.contains("dynamic") {
            Self::ToEitherZero
        } else if mode.contains("preserve") {
            Self::KeepingSign
        } else {
            Self::Never
        }
    }
}

impl FloatMode {
    pub fn new(function: &Function, target: &Target) -> Self {
        let attributes = &function.attributes;
        let unsafe_math = Flags::NSZ | Flags::ARCP | Flags::CONTRACT | Flags::AFN | Flags::REASSOC;
        let mut implied = if target.option("fp-contract") == Some("fast") { Flags::CONTRACT } else { Flags::NONE };
        for (name, flags) in [
            ("unsafe-fp-math", unsafe_math),
            ("no-nans-fp-math", Flags::NNAN),
            ("no-infs-fp-math", Flags::NINF),
            ("no-signed-zeros-fp-math", Flags::NSZ),
            ("approx-func-fp-math", Flags::AFN),
        ] {
            if attributes.text(name).map_or_else(|| target.flag(&format!("enable-{name}")), |value| value == "true") {
                implied |= flags;
            }
        }
        let setting = |name| attributes.text(name).or_else(|| target.option(name));
        // `denormal_fpenv(ieee, float: preservesign)` is the newer spelling of both attributes.
        let environment =
            attributes.text("denormal_fpenv").map(|text| text.split_once("float:").unwrap_or((text, text)));
        let others = environment.map(|modes| modes.0).or(setting("denormal-fp-math")).unwrap_or_default();
        let single = environment.map(|modes| modes.1).or(setting("denormal-fp-math-f32")).unwrap_or(others);
        let reordering = Flags::REASSOC | Flags::CONTRACT;
        let mut instructions = function.body.iter().flat_map(|body| body.instructions());
        let is_darwin = ["darwin", "ios", "macos", "watchos"].iter().any(|system| target.triple_has(system));
        Self {
            implied,
            reorders: implied.intersects(reordering) || instructions.any(|each| each.flags.intersects(reordering)),
            single: Flush::parse(single),
            others: Flush::parse(others),
            scalar_neon: target.feature("neonfp").unwrap_or(is_darwin || implied.contains(unsafe_math)),
        }
    }
}

/// How the operands and the result of one operation may be treated.
#[derive(Clone, Copy)]
pub(crate) struct Freedom {
    flags: Flags,
    single: Flush,
    others: Flush,
}

impl Freedom {
    /// For an operation that only moves bits, and so never flushes.
    pub fn of_flags(flags: Flags) -> Self {
        Self { flags, single: Flush::Never, others: Flush::Never }
    }

    pub fn of_arithmetic(site: &Site) -> Self {
        let mode = site.float_mode;
        let freedom = Self { flags: site.flags, single: mode.single, others: mode.others };
        let on_vectors = site.result.is_vector() || site.operands.iter().any(|operand| operand.ty.is_vector());
        if site.target.arch == Arch::Arm && (on_vectors || mode.scalar_neon) { freedom.flushing() } else { freedom }
    }

    /// For an operation that the hardware may do with f32 subnormals flushed, whatever the IR says.
    pub fn flushing(self) -> Self {
        Self { single: if self.single == Flush::Never { Flush::KeepingSign } else { self.single }, ..self }
    }

    fn flush(self, format: FloatFormat) -> Flush {
        // bfloat arithmetic is done in f32.
        if matches!(format, FloatFormat::Single | FloatFormat::BFloat) { self.single } else { self.others }
    }

    pub fn applies_to(self, scalar: Scalar) -> bool {
        let Scalar::Float(format) = scalar else { return false };
        self.flags.intersects(Flags::NNAN | Flags::NINF | Flags::NSZ) || self.flush(format) != Flush::Never
    }

    /// The rule that applies `exact` to everything the operands may be taken for, and widens its result likewise.
    pub fn rule(
        self,
        operands: &[Scalar],
        result: Scalar,
        exact: impl Fn(&[&Lane]) -> Lane + Send + Sync + 'static,
    ) -> Rule {
        self.around(operands, result, lifted(operands, result, exact))
    }

    fn around(self, operands: &[Scalar], result: Scalar, rule: Rule) -> Rule {
        if !self.applies_to(result) && !operands.iter().any(|&scalar| self.applies_to(scalar)) {
            return rule;
        }
        let operands = operands.to_vec();
        Box::new(move |lanes| {
            let typed = || lanes.iter().zip(&operands);
            let computed = if typed().all(|(lane, &scalar)| is_ordinary(lane, scalar)) {
                rule(lanes)
            } else {
                let widened: SmallVec<[Lane; 3]> = typed().map(|(&lane, &ty)| self.widen(lane.clone(), ty)).collect();
                rule(&widened.iter().collect::<SmallVec<[&Lane; 3]>>())
            };
            self.widen(computed, result)
        })
    }

    /// Adds to a lane the values that may stand in for it.
    pub fn widen(self, lane: Lane, scalar: Scalar) -> Lane {
        match scalar {
            Scalar::Float(format) if !is_ordinary(&lane, scalar) => {
                join(lane.choices().iter().flat_map(|choice| self.alternatives(choice, format)))
            }
            _ => lane,
        }
    }

    fn alternatives(self, lane: &Lane, format: FloatFormat) -> SmallVec<[Lane; 3]> {
        let mut all = SmallVec::from_iter([lane.clone()]);
        let (low, high) = match lane.set() {
            Some(&Set::Near { low, high, .. }) => (low, high),
            _ if lane.is_exact() || matches!(lane.doubt, Doubt::Nan { .. }) => (lane.to_u64(), lane.to_u64()),
            _ => return all,
        };
        let infinite = format.is_infinite(low) || format.is_infinite(high);
        if self.flags.contains(Flags::NNAN) && format.is_nan(low) || self.flags.contains(Flags::NINF) && infinite {
            all[0] = Lane::poison(format.bits());
            return all;
        }
        // The least normal number counts too, because ARM decides to flush a result before rounding it.
        let flush = self.flush(format);
        let reach = if flush == Flush::Never { 0 } else { format.min_normal() };
        let nearest = if format.abs(low) < format.abs(high) { low } else { high };
        if format.abs(nearest) <= reach || format.is_negative(low) != format.is_negative(high) {
            let doubt = if lane.is_exact() { lane.doubt.clone() } else { Doubt::None };
            let zero =
                |negative| Lane::new(Lane::int(format.bits(), format.zero(negative)).bits().clone(), doubt.clone());
            all.push(zero(format.is_negative(nearest)));
            if self.flags.contains(Flags::NSZ) || flush == Flush::ToEitherZero && !format.is_zero(nearest) {
                all.push(zero(!format.is_negative(nearest)));
            }
        }
        all
    }
}

/// Whether no flag or mode can affect the lane.
#[inline]
fn is_ordinary(lane: &Lane, scalar: Scalar) -> bool {
    let Scalar::Float(format) = scalar else { return true };
    let magnitude = format.abs(lane.to_u64());
    lane.is_exact() && magnitude > format.min_normal() && magnitude < format.infinity(false)
}

impl Site<'_> {
    /// The rule for float arithmetic on this site's operands, under its fast-math flags and denormal mode.
    pub fn float_rule(&self, exact: impl Fn(&[&Lane]) -> Lane + Send + Sync + 'static) -> Rule {
        Freedom::of_arithmetic(self).rule(&self.scalars(), self.result_scalar(), exact)
    }
}

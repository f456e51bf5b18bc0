//! The freedom that fast-math flags and denormal modes give, applied once around every float operation.

use lanestep_bits::FloatFormat;
use lanestep_ir::{Flags, Function, Operand, Value};
use lanestep_target::{Convention, DenormalMode, DenormalModes, Flush, Scalar, Target};
use lanestep_term::Dynamic;
use smallvec::SmallVec;

use super::approximate::epsilon;
use super::{Site, atomic};
use crate::define::float as define;
use crate::value::{Doubt, Rule, Set, hull, join_floats, lift, lifted};
use crate::{Lane, LaneValue};

/// What a function's attributes and llc's flags say about its floats.
pub(crate) struct FloatMode {
    /// Fast-math flags that every instruction has.
    pub implied: Flags,
    /// Whether any instruction may be reassociated or contracted.
    pub reorders: bool,
    /// Whether arithmetic makes a signalling NaN quiet, as AMDGPU does only in IEEE mode before gfx12.
    pub quiets_nans: bool,
    denormals: DenormalModes,
    /// The target does scalar f32 arithmetic in NEON, as Darwin does on the Cortex-A8.
    scalar_neon: bool,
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
        let reordering = Flags::REASSOC | Flags::CONTRACT;
        let mut instructions = function.body.iter().flat_map(|body| body.instructions());
        let is_darwin = ["darwin", "ios", "macos", "watchos"].iter().any(|system| target.triple_has(system));
        let platform = target.platform();
        let is_shader = matches!(Convention::from_keyword(&function.convention), Convention::Shader(_));
        let is_ieee = attributes.text("amdgpu-ieee").map_or(!is_shader, |value| value == "true");
        Self {
            implied,
            reorders: implied.intersects(reordering)
                || instructions.any(|each| {
                    each.flags.intersects(reordering) || platform.has_waves && atomic::sums_floats(&each.op)
                }),
            quiets_nans: !platform.floats.follows_mode_attributes || is_ieee,
            denormals: DenormalModes::new(|name| attributes.text(name), target),
            scalar_neon: target.feature("neonfp").unwrap_or(is_darwin || implied.contains(unsafe_math)),
        }
    }
}

/// How the operands and the result of one operation may be treated.
#[derive(Clone, Copy)]
pub(crate) struct Freedom {
    flags: Flags,
    denormals: DenormalModes,
    /// An operand that may be flushed keeping its sign must be.
    is_strict: bool,
    /// The operation is not monotonic, so the ends of an interval do not bound what it gives in between.
    is_wavy: bool,
    /// Where an operand may be flushed or not, the terms flush it.
    flushes_in_terms: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Operand,
    Result,
}

impl Freedom {
    /// For an operation that only moves bits, and so never flushes.
    pub fn of_flags(flags: Flags) -> Self {
        Self { flags, denormals: DenormalModes::default(), is_strict: false, is_wavy: false, flushes_in_terms: false }
    }

    /// For an operation that ignores the function's denormal mode, but may be done in a unit that always flushes.
    pub fn of_hardware(site: &Site) -> Self {
        Self::of_flags(site.flags).in_unit(site)
    }

    pub fn of_arithmetic(site: &Site) -> Self {
        Self { denormals: site.float_mode.denormals, ..Self::of_flags(site.flags) }.in_unit(site)
    }

    /// As [`Self::of_arithmetic`], where LangRef's demand that operands be flushed is enforced. Only AMDGPU starts a
    /// function in the mode that its attributes name, and LLVM folds constants as if nothing were flushed.
    pub fn of_basic_arithmetic(site: &Site) -> Self {
        let is_folded = site.operands.iter().all(|operand| operand.local().is_none())
            || site.operands.iter().any(|operand| has_literal(operand, &FloatFormat::is_subnormal));
        let is_strict =
            site.floats().follows_mode_attributes && !is_folded && site.format(0) != Some(FloatFormat::BFloat);
        Self { is_strict, ..Self::of_arithmetic(site) }
    }

    /// As [`Self::of_basic_arithmetic`], but LLVM also drops an operation with 0 or 1, flush and all. Under
    /// fast-math flags it finds more of those, as in `x - x`.
    pub fn of_sum_or_product(site: &Site) -> Self {
        let is_neutral = |format: FloatFormat, value| [0, format.one()].contains(&format.abs(value));
        let may_simplify = site.flags.intersects(Flags::NSZ | Flags::REASSOC | Flags::NNAN);
        match may_simplify || site.operands.iter().any(|operand| has_literal(operand, &is_neutral)) {
            true => Self::of_arithmetic(site),
            false => Self::of_basic_arithmetic(site),
        }
    }

    fn in_unit(self, site: &Site) -> Self {
        let on_vectors = site.result.is_vector() || site.operands.iter().any(|operand| operand.ty.is_vector());
        if site.floats().vectors_flush && (on_vectors || site.float_mode.scalar_neon) { self.flushing() } else { self }
    }

    /// For an operation that the hardware may do with f32 subnormals flushed, whatever the IR says.
    pub fn flushing(mut self) -> Self {
        let DenormalMode { results, operands } = &mut self.denormals.single;
        for flush in [results, operands] {
            *flush =
                if matches!(flush, Flush::Never | Flush::KeepingSign) { Flush::KeepingSign } else { Flush::Dynamic };
        }
        Self { is_strict: false, ..self }
    }

    pub fn flushing_in_terms(self, flushes_in_terms: bool) -> Self {
        Self { flushes_in_terms, ..self }
    }

    /// For a function that turns or jumps, such as a sine or a remainder.
    pub fn wavy(self) -> Self {
        Self { is_wavy: true, ..self }
    }

    fn flush(self, format: FloatFormat, role: Role) -> Flush {
        let mode = self.denormals.of(format);
        if role == Role::Operand { mode.operands } else { mode.results }
    }

    pub fn applies_to(self, scalar: Scalar) -> bool {
        let Scalar::Float(format) = scalar else { return false };
        self.flags.intersects(Flags::NNAN | Flags::NINF | Flags::NSZ)
            || self.denormals.of(format) != DenormalMode::default()
    }

    /// In terms: a float is poison if it is what `nnan` or `ninf` rules out.
    pub fn under_flags(self, lane: LaneValue, scalar: Scalar) -> LaneValue {
        let Scalar::Float(format) = scalar else { return lane };
        let is_nan = define::is_nan(format, lane.bits.cast()) & self.flags.contains(Flags::NNAN);
        let is_infinite = define::is_infinite(format, lane.bits.cast()) & self.flags.contains(Flags::NINF);
        lane.poison_if(is_nan | is_infinite)
    }

    /// In terms: an operand under the flags, and flushed if it must be.
    pub fn as_operand(self, lane: LaneValue, scalar: Scalar) -> LaneValue {
        let LaneValue { bits, poison } = self.under_flags(lane, scalar);
        let flushes = self.is_strict || self.flushes_in_terms;
        match scalar {
            Scalar::Float(format) if flushes && self.flush(format, Role::Operand) == Flush::KeepingSign => {
                LaneValue { bits: Dynamic::of(define::flush(format, bits.cast()), format.bits()), poison }
            }
            _ => LaneValue { bits, poison },
        }
    }

    /// The rule that applies `exact` to everything the operands may be taken for, and widens its result likewise.
    pub fn rule(
        self,
        operands: &[Scalar],
        result: Scalar,
        exact: impl Fn(&[&Lane]) -> Lane + Send + Sync + 'static,
    ) -> Rule {
        if !self.is_wavy && !self.affects(operands, result) {
            return lifted(operands, result, exact);
        }
        let operands = operands.to_vec();
        Box::new(move |lanes| self.apply(lanes, &operands, result, &exact))
    }

    fn affects(self, operands: &[Scalar], result: Scalar) -> bool {
        self.applies_to(result) || operands.iter().any(|&scalar| self.applies_to(scalar))
    }

    /// As [`Self::rule`], for one use.
    pub fn apply(self, lanes: &[&Lane], operands: &[Scalar], result: Scalar, exact: &dyn Fn(&[&Lane]) -> Lane) -> Lane {
        let sample = |lanes: &[&Lane]| match lift(lanes, operands, result, &exact) {
            sampled if self.is_wavy => only_where_steady(lanes, sampled, result),
            sampled => sampled,
        };
        if !self.affects(operands, result) {
            return sample(lanes);
        }
        let typed = || lanes.iter().zip(operands);
        let computed = if typed().all(|(lane, &scalar)| is_ordinary(lane, scalar)) {
            sample(lanes)
        } else {
            let widened: SmallVec<[Lane; 3]> =
                typed().map(|(&lane, &ty)| self.widen_as(Role::Operand, lane.clone(), ty)).collect();
            sample(&widened.iter().collect::<SmallVec<[&Lane; 3]>>())
        };
        self.widen(computed, result)
    }

    /// Adds to a result the values that may stand in for it.
    pub fn widen(self, lane: Lane, scalar: Scalar) -> Lane {
        self.widen_as(Role::Result, lane, scalar)
    }

    /// The same for an operand that is passed on as it is.
    pub fn widen_operand(self, lane: Lane, scalar: Scalar) -> Lane {
        self.widen_as(Role::Operand, lane, scalar)
    }

    fn widen_as(self, role: Role, lane: Lane, scalar: Scalar) -> Lane {
        match scalar {
            Scalar::Float(format) if !is_ordinary(&lane, scalar) => {
                join_floats(lane.choices().iter().flat_map(|choice| self.alternatives(choice, format, role)), format)
            }
            _ => lane,
        }
    }

    fn alternatives(self, lane: &Lane, format: FloatFormat, role: Role) -> SmallVec<[Lane; 3]> {
        let mut all = SmallVec::from_iter([lane.clone()]);
        let (low, high) = match lane.set() {
            Some(&Set::Near { low, high, .. }) => (low, high),
            _ if lane.is_exact() || lane.is_any_nan() => (lane.to_u64(), lane.to_u64()),
            _ => return all,
        };
        let infinite = format.is_infinite(low) || format.is_infinite(high);
        if self.flags.contains(Flags::NNAN) && format.is_nan(low) || self.flags.contains(Flags::NINF) && infinite {
            // An interval that only reaches infinity is our doubt, and not the IR's poison.
            let is_certain = low == high;
            all[0] = if is_certain { Lane::poison(format.bits()) } else { Lane::open(format.bits()) };
            return all;
        }
        let flush = self.flush(format, role);
        let reach = match (flush, role) {
            (Flush::Never, _) => 0,
            (_, Role::Operand) => format.min_normal() - 1,
            // Hardware may flush a result that only rounding brings up to the least normal number.
            (_, Role::Result) => format.min_normal(),
        };
        let nearest = if format.abs(low) < format.abs(high) { low } else { high };
        let spans_zero = format.is_negative(low) != format.is_negative(high);
        if format.abs(nearest) > reach || spans_zero {
            return all;
        }
        if self.is_strict && role == Role::Operand && flush == Flush::KeepingSign && lane.is_exact() {
            all.clear();
        }
        let doubt = if lane.is_exact() { lane.doubt.clone() } else { Doubt::None };
        let zero = |negative| Lane::new(Lane::int(format.bits(), format.zero(negative)).bits().clone(), doubt.clone());
        all.push(zero(format.is_negative(nearest)));
        let may_lose_sign = matches!(flush, Flush::ToPositiveZero | Flush::Dynamic) && !format.is_zero(nearest);
        if self.flags.contains(Flags::NSZ) || may_lose_sign {
            all.push(zero(!format.is_negative(nearest)));
        }
        all
    }
}

/// Whether a constant is, or has a lane that is, a float for which `holds` does.
fn has_literal(operand: &Operand, holds: &dyn Fn(FloatFormat, u64) -> bool) -> bool {
    let Some(format) = operand.ty.float_kind().and_then(|kind| kind.format()) else { return false };
    match &operand.value {
        Value::Float(bits) => holds(format, bits.to_u64()),
        Value::Zero => holds(format, 0),
        Value::Aggregate(lanes) => lanes.iter().any(|lane| has_literal(lane, holds)),
        _ => false,
    }
}

/// Trusts samples of an interval only if it is so short that a smooth function is straight on it to an ulp, and they
/// show no jump.
fn only_where_steady(lanes: &[&Lane], sampled: Lane, result: Scalar) -> Lane {
    let is_wider = |lane: &Lane, limit: fn(FloatFormat) -> f64| {
        lane.choices().iter().any(|choice| match choice.set() {
            Some(&Set::Near { format, low, high, .. }) => format.to_f64(high) - format.to_f64(low) > limit(format),
            _ => false,
        })
    };
    if sampled.is_poison() || !lanes.iter().any(|lane| lane.is_approximate()) {
        return sampled;
    }
    if lanes.iter().any(|lane| is_wider(lane, |format| 2.0 * epsilon(format).sqrt())) || is_wider(&sampled, |_| 0.25) {
        return Lane::open(result.bits());
    }
    let Scalar::Float(format) = result else { return sampled };
    let with_slack = |choice: &Lane| match choice.set() {
        Some(&Set::Near { low, high, .. }) => [choice.clone(), Lane::near(format, low, 1), Lane::near(format, high, 1)],
        _ if choice.is_exact() => [choice.clone(), choice.clone(), Lane::near(format, choice.to_u64(), 1)],
        _ => [choice.clone(), choice.clone(), choice.clone()],
    };
    hull(sampled.choices().iter().flat_map(with_slack), format)
}

/// Whether no flag or mode can affect the lane.
#[inline]
pub(crate) fn is_ordinary(lane: &Lane, scalar: Scalar) -> bool {
    let Scalar::Float(format) = scalar else { return true };
    let magnitude = format.abs(lane.to_u64());
    lane.is_exact() && magnitude > format.min_normal() && magnitude < format.infinity(false)
}

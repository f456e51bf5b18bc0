//! Wraps a float definition in its [`Freedom`], for a run and for terms.

use lanestep_bits::FloatFormat;
use lanestep_target::Scalar;
use lanestep_term::{Dynamic, Value};

use super::float_mode::Freedom;
use super::lanewise::Definition;
use super::{Lanewise, Site, exactly};
use crate::define::float::Float;
use crate::value::Rule;
use crate::{Lane, LaneValue};

/// A definition whose result, and each of whose operands, has at most 64 bits that matter. There are at most three.
pub(crate) trait FloatDefinition: Fn(&[Float]) -> Float + Copy + Send + Sync + 'static {}

impl<F: Fn(&[Float]) -> Float + Copy + Send + Sync + 'static> FloatDefinition for F {}

/// Runs a definition on the lanes' bits.
#[inline(always)]
pub(crate) fn ideal(definition: impl FloatDefinition, lanes: &[&Lane]) -> u64 {
    let mut operands = [Value::new(0); 3];
    for (operand, lane) in operands.iter_mut().zip(lanes) {
        *operand = lane.to_u64().into();
    }
    definition(&operands[..lanes.len()]).known()
}

impl Freedom {
    /// An operation that gives what its definition does, and nothing else.
    pub fn exact(self, site: &Site, definition: impl Definition + Copy) -> Lanewise {
        self.with_rule(site, definition, move |lanes| exactly(lanes, &definition))
    }

    /// Likewise, except that one NaN of the result's `format` stands for any.
    pub fn rounded(self, site: &Site, format: FloatFormat, definition: impl FloatDefinition) -> Lanewise {
        self.typed(&site.scalars(), Scalar::Float(format), definition, move |_, value| Lane::float(format, value))
    }

    /// `allowed` is given exact operands and what the definition makes of them, and widens that.
    pub fn allowing(
        self,
        site: &Site,
        definition: impl FloatDefinition,
        allowed: impl Fn(&[&Lane], u64) -> Lane + Send + Sync + 'static,
    ) -> Lanewise {
        self.typed(&site.scalars(), site.result_scalar(), definition, allowed)
    }

    /// The same, on other types than a site's.
    pub fn typed(
        self,
        operands: &[Scalar],
        result: Scalar,
        definition: impl FloatDefinition,
        allowed: impl Fn(&[&Lane], u64) -> Lane + Send + Sync + 'static,
    ) -> Lanewise {
        let rule = self.rule(operands, result, move |lanes| allowed(lanes, ideal(definition, lanes)));
        self.with_terms(operands, result, rule, Box::new(on_words(definition, result.bits())))
    }

    /// `exact` is given exact operands, and must allow what the definition gives.
    pub fn with_rule(
        self,
        site: &Site,
        definition: impl Definition,
        exact: impl Fn(&[&Lane]) -> Lane + Send + Sync + 'static,
    ) -> Lanewise {
        let (operands, result) = (site.scalars(), site.result_scalar());
        self.with_terms(&operands, result, self.rule(&operands, result, exact), Box::new(definition))
    }

    fn with_terms(self, operands: &[Scalar], result: Scalar, rule: Rule, definition: Box<dyn Definition>) -> Lanewise {
        let (types, Lanewise { rule, terms }) = (operands.to_vec(), Lanewise::new(rule, definition));
        let terms = move |lanes: &[&LaneValue]| {
            let taken = Vec::from_iter(lanes.iter().zip(&types).map(|(&lane, &ty)| self.as_operand(lane.clone(), ty)));
            self.under_flags(terms(&Vec::from_iter(&taken)), result)
        };
        Lanewise { rule, terms: Box::new(terms) }
    }
}

/// The same definition over lanes, with a result of `width` bits.
pub(crate) fn on_words(definition: impl FloatDefinition, width: u32) -> impl Definition {
    move |x: &[Dynamic]| Dynamic::of(definition(&Vec::from_iter(x.iter().map(Dynamic::cast))), width).into()
}

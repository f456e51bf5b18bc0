//! A definition of one lane, wrapped for each of its two readings.

use std::sync::Arc;

use lanestep_target::Scalar;
use lanestep_term::Dynamic;
use smallvec::SmallVec;

use super::Site;
use crate::value::{Rule, lifted};
use crate::{Lane, LaneValue};

/// Computes a lane from the bits of one lane of each operand.
pub(crate) trait Definition: Fn(&[Dynamic]) -> LaneValue + Send + Sync + 'static {}

impl<F: Fn(&[Dynamic]) -> LaneValue + Send + Sync + 'static> Definition for F {}

/// As a [`Rule`], for terms.
pub(crate) type TermRule = Box<dyn Fn(&[&LaneValue]) -> LaneValue + Send + Sync>;

/// Each lane of the result comes from the same lane of each operand.
pub(crate) struct Lanewise {
    pub rule: Rule,
    pub terms: TermRule,
}

impl Lanewise {
    /// `rule` runs the definition on the sets of its own choosing. Poison in any operand poisons the result.
    pub fn new(rule: Rule, definition: impl Definition) -> Self {
        Self::sharing(rule, Arc::new(definition))
    }

    /// The definition, run on every combination of values that the operands allow.
    pub fn lifted(operands: &[Scalar], result: Scalar, definition: impl Definition) -> Self {
        Self::lifted_shared(operands, result, Arc::new(definition))
    }

    pub fn of_site(site: &Site, definition: impl Definition) -> Self {
        Self::lifted(&site.scalars(), site.result_scalar(), definition)
    }

    fn lifted_shared(operands: &[Scalar], result: Scalar, definition: Arc<dyn Definition>) -> Self {
        let run = Arc::clone(&definition);
        Self::sharing(lifted(operands, result, move |lanes| exactly(lanes, &*run)), definition)
    }

    fn sharing(rule: Rule, definition: Arc<dyn Definition>) -> Self {
        let terms = move |lanes: &[&LaneValue]| {
            let result = definition(&Vec::from_iter(lanes.iter().map(|lane| lane.bits.clone())));
            lanes.iter().fold(result, |result, lane| result.poison_if(lane.poison))
        };
        Self { rule, terms: Box::new(terms) }
    }

    /// One operand as it is.
    pub fn operand(index: usize) -> Self {
        Self { rule: Box::new(move |lanes| lanes[index].clone()), terms: Box::new(move |lanes| lanes[index].clone()) }
    }

    /// With a rule that is told of the present one, and must still allow what the terms give.
    pub fn wrapped(self, wrap: impl Fn(&Rule, &[&Lane]) -> Lane + Send + Sync + 'static) -> Self {
        let Self { rule, terms } = self;
        Self { rule: Box::new(move |lanes| wrap(&rule, lanes)), terms }
    }
}

/// Runs a definition on the lanes' bits.
pub(crate) fn exactly(lanes: &[&Lane], definition: &dyn Fn(&[Dynamic]) -> LaneValue) -> Lane {
    Lane::from(match lanes {
        [a] => definition(&[a.value()]),
        [a, b] => definition(&[a.value(), b.value()]),
        [a, b, c] => definition(&[a.value(), b.value(), c.value()]),
        _ => definition(&lanes.iter().map(|lane| lane.value()).collect::<SmallVec<[Dynamic; 6]>>()),
    })
}

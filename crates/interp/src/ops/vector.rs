//! Instructions that move lanes and members about.

use std::ops::Range;

use lanestep_ir::Type;
use lanestep_term::Dynamic;

use super::float_mode::Freedom;
use super::{Lanewise, Leaf, Site, Whole, leaves_of};
use crate::define::integer::position;
use crate::value::join;
use crate::{Lane, LaneValue};

pub(crate) fn select(site: &Site) -> Lanewise {
    fn choose<L: Leaf>(lanes: &[&L]) -> L {
        L::choose(lanes[0], lanes[1], lanes[2])
    }
    let freedom = if site.is_extremum { Freedom::of_arithmetic(site) } else { Freedom::of_flags(site.flags) };
    let scalar = site.result_scalar();
    if site.result.is_aggregate() || !freedom.applies_to(scalar) {
        return Lanewise { rule: Box::new(choose::<Lane>), terms: Box::new(choose::<LaneValue>) };
    }
    Lanewise {
        rule: Box::new(move |lanes| freedom.widen(freedom.widen_operand(choose(lanes), scalar), scalar)),
        terms: Box::new(move |lanes| freedom.under_flags(choose(lanes), scalar)),
    }
}

/// The lane at an index, or poison if there is none.
pub(crate) fn element<L: Leaf>(vector: &[L], index: &Dynamic) -> L {
    let (poison, wanted) = (|| L::poison(vector[0].bit_width()), position(index));
    if index.as_plain().is_some() {
        return vector.get(wanted.known() as usize).cloned().unwrap_or_else(poison);
    }
    (0u32..).zip(vector).fold(poison(), |other, (at, lane)| L::select(wanted.eq(at), lane, &other))
}

/// The lanes that an open index may name, or `None` if it may be out of range.
fn positions(index: &Lane, length: usize) -> Option<impl Iterator<Item = usize>> {
    let greatest = index.or(&index.free_bits()).to_u32_saturating() as usize;
    let may_be = move |at: &usize| index.allows(&Lane::int(index.width(), *at as u64));
    (greatest < length).then(|| (0..=greatest).filter(may_be))
}

fn is_left_open(index: &Lane) -> bool {
    !index.is_exact() && !index.is_poison()
}

pub(crate) struct ExtractElement;

impl Whole for ExtractElement {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let (vector, index) = (operands[0], &operands[1][0]);
        result.push(element(vector, &index.some_value()).poison_unless(index.is_definite()));
    }

    fn run(&self, operands: &[&[Lane]], result: &mut Vec<Lane>) {
        let (vector, index) = (operands[0], &operands[1][0]);
        match is_left_open(index).then(|| positions(index, vector.len())).flatten() {
            Some(positions) => result.push(join(positions.map(|at| vector[at].clone()))),
            None => self.compute(operands, result),
        }
    }
}

pub(crate) struct InsertElement;

impl Whole for InsertElement {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let (vector, element, index) = (operands[0], &operands[1][0], &operands[2][0]);
        let wanted = position(&index.some_value());
        let is_there = index.is_definite() & wanted.lt(vector.len() as u32);
        let lane = |(at, old): (u32, &L)| L::select(wanted.eq(at), element, old).poison_unless(is_there);
        result.extend((0..).zip(vector).map(lane));
    }

    fn run(&self, operands: &[&[Lane]], result: &mut Vec<Lane>) {
        let (vector, element, index) = (operands[0], &operands[1][0], &operands[2][0]);
        let Some(positions) = is_left_open(index).then(|| positions(index, vector.len())).flatten() else {
            return self.compute(operands, result);
        };
        result.extend_from_slice(vector);
        positions.for_each(|at| result[at] = join([element.clone(), vector[at].clone()]));
    }
}

/// `None` in the mask is a poison lane.
pub(crate) struct Shuffle(pub Vec<Option<u32>>);

impl Whole for Shuffle {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        let (first, second) = (operands[0], operands[1]);
        let lane = |at: u32| first.get(at as usize).or_else(|| second.get(at as usize - first.len())).cloned();
        result.extend(self.0.iter().map(|at| at.and_then(lane).unwrap_or_else(|| L::poison(first[0].bit_width()))));
    }
}

/// The leaves of the first operand that belong to the member at `indices`.
pub(crate) fn member(indices: &[u32], site: &Site) -> Range<usize> {
    let count = |ty: &Type| leaves_of(ty, site.layout).map_or(0, |leaves| leaves.len());
    let (mut ty, mut start) = (site.ty(0), 0);
    for &index in indices {
        let member = ty.member(index.into()).unwrap_or(&Type::Void);
        start += match ty {
            Type::Struct(structure) => structure.fields.iter().take(index as usize).map(count).sum(),
            _ => index as usize * count(member),
        };
        ty = member;
    }
    start..start + count(ty)
}

pub(crate) struct ExtractValue(pub Range<usize>);

impl Whole for ExtractValue {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        result.extend_from_slice(&operands[0][self.0.clone()]);
    }
}

pub(crate) struct InsertValue(pub Range<usize>);

impl Whole for InsertValue {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        result.extend_from_slice(operands[0]);
        result[self.0.clone()].clone_from_slice(operands[1]);
    }
}

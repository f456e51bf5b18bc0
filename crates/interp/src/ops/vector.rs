//! Instructions that move lanes and members about.

use lanestep_ir::Type;

use super::float_mode::Freedom;
use super::{Operation, Site, leaves_of};
use crate::Lane;
use crate::value::{Rule, join};

/// `if_true` or `if_false`, or both if the condition is open.
#[inline]
pub(crate) fn choose(condition: &Lane, if_true: &Lane, if_false: &Lane) -> Lane {
    match condition.exact() {
        Some(bits) if bits.is_zero() => if_false.clone(),
        Some(_) => if_true.clone(),
        None if condition.is_poison() => Lane::poison(if_true.width()),
        None => join([if_true.clone(), if_false.clone()]),
    }
}

pub(crate) fn select(site: &Site) -> Rule {
    let freedom = if site.is_extremum { Freedom::of_arithmetic(site) } else { Freedom::of_flags(site.flags) };
    let scalar = site.result_scalar();
    if site.result.is_aggregate() || !freedom.applies_to(scalar) {
        return Box::new(|lanes| choose(lanes[0], lanes[1], lanes[2]));
    }
    Box::new(move |lanes| freedom.widen(freedom.widen_operand(choose(lanes[0], lanes[1], lanes[2]), scalar), scalar))
}

/// The lanes that an index may name, or `None` if it may be out of range.
fn positions(index: &Lane, length: usize) -> Option<impl Iterator<Item = usize>> {
    let greatest = index.or(&index.free_bits()).to_u32_saturating() as usize;
    let least = if index.is_exact() { greatest } else { 0 };
    let may_be = move |at: &usize| index.allows(&Lane::int(index.width(), *at as u64));
    (greatest < length && !index.is_poison()).then(|| (least..=greatest).filter(may_be))
}

pub(crate) fn extract_element() -> Operation {
    Operation::pure(|operands, result| {
        let (vector, index) = (operands[0], &operands[1][0]);
        result.push(match positions(index, vector.len()) {
            Some(_) if index.is_exact() => vector[index.to_u64() as usize].clone(),
            Some(positions) => join(positions.map(|at| vector[at].clone())),
            None => Lane::poison(vector[0].width()),
        });
    })
}

pub(crate) fn insert_element() -> Operation {
    Operation::pure(|operands, result| {
        let (vector, element, index) = (operands[0], &operands[1][0], &operands[2][0]);
        let Some(positions) = positions(index, vector.len()) else {
            return result.resize(vector.len(), Lane::poison(element.width()));
        };
        result.extend_from_slice(vector);
        for at in positions {
            result[at] = if index.is_exact() { element.clone() } else { join([element.clone(), vector[at].clone()]) };
        }
    })
}

pub(crate) fn shuffle(mask: &[Option<u32>]) -> Operation {
    let mask = mask.to_vec();
    Operation::pure(move |operands, result| {
        let (first, second) = (operands[0], operands[1]);
        let lane = |at: u32| first.get(at as usize).or_else(|| second.get(at as usize - first.len())).cloned();
        result.extend(mask.iter().map(|at| at.and_then(lane).unwrap_or_else(|| Lane::poison(first[0].width()))));
    })
}

/// The leaves of the first operand that belong to the member at `indices`.
fn member_leaves(indices: &[u32], site: &Site) -> std::ops::Range<usize> {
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

pub(crate) fn extract_value(indices: &[u32], site: &Site) -> Operation {
    let leaves = member_leaves(indices, site);
    Operation::pure(move |operands, result| result.extend_from_slice(&operands[0][leaves.clone()]))
}

pub(crate) fn insert_value(indices: &[u32], site: &Site) -> Operation {
    let leaves = member_leaves(indices, site);
    Operation::pure(move |operands, result| {
        result.extend_from_slice(operands[0]);
        result[leaves.clone()].clone_from_slice(operands[1]);
    })
}

//! Loads and stores that convert between an element's format and channels of 16 or 32 bits.

use lanestep_bits::amdgpu::{Component, Element};
use lanestep_ir::Type;
use lanestep_target::Scalar;

use super::operands::Operands;
use super::transfer::Data;
use crate::ops::{Operation, Site};
use crate::run::{Context, Place};
use crate::{AccessKind, Lane, Limits, Stop};

fn channels(ty: &Type, site: &Site) -> Option<Data> {
    Data::of(ty, site).filter(|data| matches!(data.scalar.bits(), 16 | 32) && data.lanes <= 4)
}

/// An element is in range or out as a whole.
fn find(operands: &Operands, cx: &mut Context) -> Result<(Element, Option<(Place, u64)>), Stop> {
    let element = operands.element(cx)?;
    let access = operands.find(cx, element.bytes())?;
    Ok((element, if access.reached.room == element.bytes() { access.place(cx, 1)? } else { None }))
}

/// Whether each component has bytes of its own.
fn is_in_bytes(element: Element) -> bool {
    element.components().all(|component| component.width.is_multiple_of(8))
}

/// The bits of each component. One that a channel of type `scalar` takes unchanged is read as that.
fn read(cx: &mut Context, place: Place, element: Element, scalar: Scalar) -> Result<Vec<Lane>, Stop> {
    if !is_in_bytes(element) {
        let word = cx.read(place, Scalar::Int(32), Limits::NONE)?;
        return Ok(element.components().map(|Component { low, width }| word.field(low, width)).collect());
    }
    let own = |component: Component| {
        let scalar = if element.is_copied(component, scalar.bits()) { scalar } else { Scalar::Int(component.width) };
        cx.read(place.plus((component.low / 8).into()), scalar, Limits::NONE)
    };
    element.components().map(own).collect()
}

/// `lane` as one of `width` bits.
fn converted(lane: &Lane, is_copied: bool, width: u32, convert: impl Fn(u64) -> u64) -> Lane {
    match lane.exact() {
        _ if is_copied => lane.clone(),
        Some(bits) => Lane::int(width, convert(bits.to_u64())),
        None => Lane::any(width).blaming([lane]),
    }
}

pub(super) fn load(operands: Operands, site: &Site) -> Option<Operation> {
    let data = channels(site.result, site)?;
    let (marking, bits) = (operands.marking(false, false), data.scalar.bits());
    Some(Operation::general(move |cx| {
        let (element, place) = find(&operands, cx)?;
        let mut stored: Vec<Lane> = element.components().map(|component| Lane::int(component.width, 0)).collect();
        if let Some(place) = place {
            operands.perform(cx, place, marking.as_ref(), |cx| {
                stored = read(cx, place.0, element, data.scalar)?;
                Ok(AccessKind::Load)
            })?;
        }
        for channel in 0..data.lanes as usize {
            let source = element.source(channel, bits);
            cx.push(match element.components().zip(&stored).find(|(component, _)| source == Ok(*component)) {
                Some((component, lane)) => converted(lane, element.is_copied(component, bits), bits, |stored| {
                    element.unpack(component, stored, bits)
                }),
                None => Lane::int(bits, source.err().unwrap_or(0)),
            });
        }
        data.push_status(cx);
        Ok(())
    }))
}

/// Components that have no channel are stored as zero.
pub(super) fn store(operands: Operands, site: &Site) -> Option<Operation> {
    let data = channels(site.ty(0), site).filter(|data| !data.has_status && *site.result == Type::Void)?;
    let (marking, bits) = (operands.marking(false, false), data.scalar.bits());
    Some(Operation::general(move |cx| {
        let (element, Some((place, size))) = find(&operands, cx)? else { return Ok(()) };
        let pack = |(channel, component): (usize, Component)| match cx.operand(0).get(channel) {
            Some(lane) => converted(lane, element.is_copied(component, bits), component.width, |value| {
                element.pack(component, value, bits)
            }),
            None => Lane::int(component.width, 0),
        };
        let packed: Vec<Lane> = element.components().enumerate().map(pack).collect();
        operands.perform(cx, (place, size), marking.as_ref(), |cx| {
            if is_in_bytes(element) {
                for (component, lane) in element.components().zip(&packed) {
                    cx.write(place.plus((component.low / 8).into()), lane)?;
                }
            } else {
                cx.write(place, &Lane::concatenate(packed.iter()))?;
            }
            Ok(AccessKind::Store)
        })
    }))
}

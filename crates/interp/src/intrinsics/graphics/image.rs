//! `llvm.amdgcn.image.*`.
//!
//! The operands are any data, the mask unless it is an atomic, the address, the image's descriptor, any sampler with
//! `unorm`, the failure control and the cache policy.

use std::ops::Range;

use lanestep_ir::Type;
use lanestep_target::Scalar;
use lanestep_target::graphics::{self, Action, Fetched, Image, ray_hit};

use super::known;
use crate::ops::cast::regroup;
use crate::ops::{Operation, Site, leaves_of};
use crate::run::{Context, VOLATILE};
use crate::{Lane, Stop};

struct Call {
    /// But for what only the target knows.
    image: Image,
    data: Range<usize>,
    address: Range<usize>,
    descriptors: Range<usize>,
    policy: u32,
    /// The type of each operand's lanes.
    scalars: Vec<Scalar>,
    /// The type of the result's lanes and their count, without the status.
    result: (Scalar, usize),
    has_status: bool,
    /// A read that fails gives zeros, and not just anything.
    is_null_strict: bool,
    is_invariant: bool,
}

fn is_descriptor(ty: &Type, words: &[u32]) -> bool {
    *ty.scalar() == Type::Int(32) && words.contains(&ty.lanes())
}

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    let call = Call::new(name, site)?;
    Some(Operation::general(move |cx| call.run(cx)))
}

impl Call {
    fn new(name: &str, site: &Site) -> Option<Self> {
        let (operation, dim) = graphics::Operation::of_intrinsic(name)?;
        let is_atomic = operation.action == Action::Atomic;
        let data = 0..usize::from(is_atomic || operation.action == Action::Store) + usize::from(operation.compares());
        let first = data.end + usize::from(!is_atomic);
        let address = first..first + operation.operands(dim, 32, 32).len();
        let descriptors = address.end..address.end + 1 + usize::from(operation.has_sampler());
        let control = descriptors.end + usize::from(operation.has_sampler());
        let policy = site.literal(control + 1).filter(|_| site.operands.len() == control + 2)? as u32;
        let has_status = matches!(site.result, Type::Struct(_));
        let values = if has_status { site.result.member(0)? } else { site.result };
        let (moved, scalars) = (if data.is_empty() { values } else { site.ty(0) }, site.scalars());
        let result = leaves_of(values, site.layout).ok()?;
        let lane_bits = if data.is_empty() { result.first()?.bits() } else { scalars[0].bits() };
        let words = lane_bits * moved.lanes() * data.len() as u32 / 32;
        let gradient = operation.operands(dim, 32, 32).iter().position(|operand| operand.name == "ds/dh");
        let image = Image {
            operation,
            dim,
            generation: 0,
            mask: if is_atomic {
                (1u8 << words.min(4)) - 1
            } else {
                site.literal(data.end).filter(|mask| *mask < 16)? as u8
            },
            data_bits: if is_atomic { 32 } else { lane_bits },
            address_bits: scalars[address.end - 1].bits(),
            gradient_bits: gradient.map_or(32, |at| scalars[first + at].bits()),
            is_unnormalised: operation.has_sampler() && site.literal(control - 1)? != 0,
            failure_control: site.literal(control).filter(|control| *control < 4)? as u8,
            coherence: 0,
        };
        let has_widths =
            [image.data_bits, image.address_bits, image.gradient_bits].iter().all(|it| matches!(it, 16 | 32))
                && image.operands().iter().zip(address.clone()).all(|(operand, at)| {
                    matches!(site.ty(at), Type::Int(_) | Type::Float(_)) && scalars[at].bits() == operand.bits
                });
        let has_result = match operation.action {
            Action::Store => *site.result == Type::Void,
            Action::Atomic => {
                data.clone().all(|at| site.ty(at) == site.result) && matches!(words / data.end as u32, 1 | 2)
            }
            _ => !has_status || site.result.member_count() == 2 && site.result.member(1) == Some(&Type::Int(32)),
        };
        let has_descriptors =
            descriptors.clone().zip([&[4, 8][..], &[4]]).all(|(at, words)| is_descriptor(site.ty(at), words));
        let is_simple = matches!(moved.scalar(), Type::Int(_) | Type::Float(_));
        let is_modelled = policy & VOLATILE == 0 && !(image.writes() && image.failure_control != 0);
        (has_widths && has_result && has_descriptors && is_simple && is_modelled).then(|| Call {
            image,
            data,
            address,
            descriptors,
            policy,
            scalars,
            result: (result.first().copied().unwrap_or(Scalar::Int(32)), result.len()),
            has_status,
            is_null_strict: site.target.feature("enable-prt-strict-null") != Some(false),
            is_invariant: site.metadata.is_some_and(|metadata| metadata.invariant_load),
        })
    }

    fn run(&self, cx: &mut Context) -> Result<(), Stop> {
        let (gpu, is_atomic) = (cx.buffers()?, self.image.operation.action == Action::Atomic);
        let (generation, coherence) = (gpu.generation(), gpu.coherence(self.policy, is_atomic));
        let mut image = Image { generation, coherence, ..self.image };
        // On gfx12 only what goes through the sampler has `lwe`.
        if generation >= 12 && !image.uses_sampler_unit() {
            image.failure_control &= 1;
        }
        let [descriptors, address] =
            [&self.descriptors, &self.address].map(|range| Vec::from_iter(range.clone().flat_map(|at| cx.operand(at))));
        let place = known(descriptors.iter().copied()).zip(known(address.iter().copied()));
        let place = place.as_ref().map(|(descriptors, address)| (&descriptors[..], &address[..]));
        let writes_seen = cx.meet_texel(&image, place);
        if self.is_invariant && writes_seen.is_some_and(|count| count > 0) {
            return Err(Stop::undefined("an invariant load of a texel that has been written"));
        }
        if image.writes() {
            self.send(cx, &image)?;
        }
        let fetched =
            place.zip(writes_seen).map(|((words, address), seen)| image.fetch(cx.seed(), words, address, seen));
        let (bits, count) = (image.data_bits, image.result_count());
        let (mut values, status): (Vec<Lane>, _) = match fetched {
            Some(Fetched::Values(values)) => {
                (values.into_iter().map(|it| Lane::int(bits, it)).collect(), Lane::int(32, 0))
            }
            Some(Fetched::Failed(status)) => {
                (vec![Lane::int(bits, 0); if self.is_null_strict { count } else { 0 }], Lane::int(32, status))
            }
            None => (vec![Lane::any(bits).blaming(address.iter().copied()); count], Lane::any(32)),
        };
        let (scalar, lanes) = self.result;
        values.resize(lanes * scalar.bits() as usize / bits as usize, Lane::any(bits));
        regroup(&values, scalar.bits(), false, cx.result);
        cx.result.extend(self.has_status.then(|| if self.image.failure_control == 0 { Lane::any(32) } else { status }));
        Ok(())
    }

    /// A channel of the mask that the data is too short for may be anything.
    fn send(&self, cx: &mut Context, image: &Image) -> Result<(), Stop> {
        let typed = |operands: &Range<usize>| -> Vec<(Lane, Scalar)> {
            let lanes = |at: usize| cx.operand(at).iter().map(move |lane| (lane.clone(), self.scalars[at]));
            operands.clone().flat_map(lanes).collect()
        };
        let (descriptor, address, mut data) = (typed(&self.descriptors), typed(&self.address), Vec::new());
        self.data.clone().for_each(|at| regroup(cx.operand(at), image.data_bits, false, &mut data));
        data.resize(image.mask.count_ones() as usize, Lane::any(image.data_bits));
        let scalar = Some(self.scalars[0]).filter(|own| own.bits() == image.data_bits).unwrap_or(Scalar::Int(32));
        let data = data.into_iter().map(|lane| (lane, scalar)).collect();
        let zero = (Lane::int(image.address_bits, 0), Scalar::Int(image.address_bits));
        let output = image.output(cx.item(), descriptor, address, data, zero);
        cx.send(output)
    }
}

/// The node, the extent, the origin, the direction, its inverse, and the descriptor. Before LLVM 14 each of the three
/// vectors had a fourth lane, which is not used.
pub(super) fn ray(site: &Site) -> Option<Operation> {
    site.has_form("?:ifFFF?").filter(|()| is_descriptor(site.result, &[4]) && is_descriptor(site.ty(5), &[4]))?;
    let [node_bits, extent_bits, origin_bits, direction_bits, inverse_bits] =
        [0, 1, 2, 3, 4].map(|at| site.scalar(at).bits());
    let fits = matches!((node_bits, extent_bits, origin_bits, direction_bits), (32 | 64, 32, 32, 16 | 32));
    (fits && inverse_bits == direction_bits && site.ty(2).lanes() >= 3).then_some(Operation::general(move |cx| {
        let mut lanes = Vec::new();
        regroup(cx.operand(0), 32, false, &mut lanes);
        lanes.extend((1..5).flat_map(|at| cx.operand(at).iter().take(3)).chain(cx.operand(5)).cloned());
        match known(&lanes).map(|operands| ray_hit(cx.seed(), node_bits, direction_bits, &operands)) {
            Some(hit) => cx.result.extend(hit.map(|word| Lane::int(32, word))),
            None => cx.result.extend((0..4).map(|_| Lane::any(32).blaming(&lanes))),
        }
        Ok(())
    }))
}

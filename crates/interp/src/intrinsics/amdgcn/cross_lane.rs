//! Intrinsics through which the lanes of a wave see each other.
//!
//! The IR has no value for a lane that is switched off, so reading one gives any value. So does an operand that the
//! instruction takes from an SGPR, if the lanes disagree on it.

use lanestep_bits::Bits;
use lanestep_bits::amdgpu::{Dpp, DppControl, Fetch, count_below, swizzled_lane};
use lanestep_ir::{FloatPredicate, IntPredicate};
use lanestep_target::Scalar;

use super::is_on;
use crate::ops::{Operation, Site, float, integer, leaves_of};
use crate::run::Wave;
use crate::value::{Rule, lift};
use crate::{Lane, Stop};

/// Where a lane's result comes from.
enum Pick {
    /// An operand, by number, in some lane.
    Operand(usize, u32),
    Zero,
    Any,
}

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    let flag = |operand: usize| site.literal(operand).map(|value| value != 0);
    match name {
        "readfirstlane" => moving(site, "?:=", |wave, _| Some(Pick::Operand(0, wave.active.trailing_zeros()))),
        "readlane" => moving(site, "?:=i", |wave, _| Some(Pick::Operand(0, uniform(wave, 1)? as u32 % wave.size))),
        "wave.shuffle" => {
            moving(site, "?:=i", |wave, lane| Some(Pick::Operand(0, number(wave, lane, 1)? as u32 % wave.size)))
        }
        "writelane" => write_lane(site),
        "update.dpp" => {
            let dpp = dpp_at(site, 2)?;
            moving(site, "?:==iiib", move |wave, lane| {
                Some(fetched(dpp.fetch(lane, wave.active), 1, Pick::Operand(0, lane)))
            })
        }
        "mov.dpp" | "mov.dpp8" => {
            let (dpp, form) = if name == "mov.dpp" {
                (dpp_at(site, 1)?, "?:=iiib")
            } else {
                (Dpp::octets(site.literal(1)? as u32), "?:=i")
            };
            moving(site, form, move |wave, lane| Some(fetched(dpp.fetch(lane, wave.active), 0, Pick::Any)))
        }
        "permlane16" | "permlanex16" | "permlane16.var" | "permlanex16.var" => {
            let (is_variable, distance) = (name.ends_with(".var"), if name.contains('x') { 16 } else { 0 });
            let flags = 4 - usize::from(is_variable);
            let (fetch_inactive, zero_fill) = (flag(flags)?, flag(flags + 1)?);
            moving(site, if is_variable { "?:==ibb" } else { "?:==iibb" }, move |wave, lane| {
                let pick = if is_variable {
                    number(wave, lane, 2)?
                } else {
                    uniform(wave, 2 + lane as usize / 8 % 2)? >> (lane % 8 * 4)
                };
                let source = ((lane & !15) ^ distance) + (pick as u32 & 15);
                let readable = if fetch_inactive { u64::MAX } else { wave.active };
                Some(fetched(Fetch::of(Some(source), readable, zero_fill), 1, Pick::Operand(0, lane)))
            })
        }
        "permlane64" => moving(site, "?:=", |_, lane| Some(Pick::Operand(0, lane ^ 32))),
        "ds.swizzle" => {
            let (pattern, has_rotate) = (site.literal(1)? as u16, is_on(site, &["gfx9", "gfx1"]));
            moving(site, "i:=i", move |wave, lane| {
                let source = swizzled_lane(pattern, lane, has_rotate);
                Some(fetched(Fetch::of(Some(source), wave.active, true), 0, Pick::Any))
            })
        }
        "ds.bpermute" | "ds.permute" => permute(site, name == "ds.bpermute"),
        "ballot" => site.has_form("i:b").map(|()| vote(site, Box::new(|lanes| lanes[0].clone()), 1)),
        "icmp" => {
            site.has_form("i:i0i")?;
            Some(vote(site, integer::compare(IntPredicate::numbered(site.literal(2)? as i64)?, site).rule, 2))
        }
        "fcmp" => {
            site.has_form("i:f0i")?;
            Some(vote(site, float::compare(FloatPredicate::numbered(site.literal(2)? as i64)?, site).rule, 2))
        }
        "inverse.ballot" => site.has_form("b:i").map(|()| {
            Operation::convergent(|wave, lane| {
                Ok(vec![uniform(wave, 0).map_or(Lane::any(1), |mask| Lane::int(1, mask >> lane))])
            })
        }),
        "mbcnt.lo" | "mbcnt.hi" => masked_bit_count(site, if name == "mbcnt.lo" { 0 } else { 32 }),
        _ => reduction(name.strip_prefix("wave.reduce.")?, site),
    }
}

fn members(wave: &Wave) -> impl Iterator<Item = u32> {
    (0..wave.size).filter(|lane| wave.active >> lane & 1 == 1)
}

fn number(wave: &Wave, lane: u32, operand: usize) -> Option<u64> {
    Some(wave.operand(lane, operand)?.first()?.exact()?.to_u64())
}

fn is_uniform(wave: &Wave, operand: usize) -> bool {
    members(wave).all(|lane| wave.operand(lane, operand) == wave.operand(wave.active.trailing_zeros(), operand))
}

fn uniform(wave: &Wave, operand: usize) -> Option<u64> {
    number(wave, wave.active.trailing_zeros(), operand).filter(|_| is_uniform(wave, operand))
}

/// A function of one number that only the scalar unit computes.
pub(super) fn once_for_the_wave(operation: Operation, site: &Site) -> Option<Operation> {
    let (Operation::Pure(compute), width) = (operation, site.result_scalar().bits()) else { return None };
    site.has_form("i:i")?;
    Some(Operation::convergent(move |wave, lane| {
        let mut result = Vec::new();
        match wave.operand(lane, 0).filter(|_| is_uniform(wave, 0)) {
            Some(operand) => compute(&[operand], &mut result),
            None => result.push(Lane::any(width)),
        }
        Ok(result)
    }))
}

/// An operation that hands whole values between lanes. No pick at all means any value.
fn moving(
    site: &Site,
    form: &str,
    pick: impl Fn(&Wave, u32) -> Option<Pick> + Send + Sync + 'static,
) -> Option<Operation> {
    site.has_form(form)?;
    let leaves = leaves_of(site.result, site.layout).ok()?;
    Some(Operation::convergent(move |wave, lane| {
        let filled = |make: fn(u32) -> Lane| leaves.iter().map(|leaf| make(leaf.bits())).collect();
        Ok(match pick(wave, lane).unwrap_or(Pick::Any) {
            Pick::Operand(operand, from) => {
                wave.operand(from, operand).map_or_else(|| filled(Lane::any), <[Lane]>::to_vec)
            }
            Pick::Zero => filled(|width| Lane::int(width, 0)),
            Pick::Any => filled(Lane::any),
        })
    }))
}

fn write_lane(site: &Site) -> Option<Operation> {
    let write = moving(site, "?:=i=", |wave, lane| match uniform(wave, 1)? as u32 % wave.size == lane {
        true => is_uniform(wave, 0).then_some(Pick::Operand(0, lane)),
        false => Some(Pick::Operand(2, lane)),
    });
    let Operation::Convergent(write) = write? else { return None };
    Some(Operation::convergent(move |wave, lane| {
        // The instruction ignores EXEC, and what a lane that is off holds is the caller's.
        match number(wave, lane, 1).is_some_and(|to| wave.active >> (to as u32 % wave.size) & 1 == 1) {
            true => write(wave, lane),
            false => Err(Stop::ambiguous("writelane to a lane that is switched off")),
        }
    }))
}

fn fetched(fetch: Fetch, operand: usize, old: Pick) -> Pick {
    match fetch {
        Fetch::Lane(from) => Pick::Operand(operand, from),
        Fetch::Zero => Pick::Zero,
        Fetch::Disabled => old,
    }
}

/// From the four literals that start at operand `first`.
fn dpp_at(site: &Site, first: usize) -> Option<Dpp> {
    let [control, rows, banks, zero_fill] = [0, 1, 2, 3].map(|at| site.literal(first + at));
    Some(Dpp {
        control: DppControl::from_field(control? as u32)?,
        row_mask: rows? as u8,
        bank_mask: banks? as u8,
        zero_fill: zero_fill? != 0,
    })
}

/// `ds.bpermute` pulls from the lane at an address, and `ds.permute` pushes to it; the highest pusher wins.
fn permute(site: &Site, pulls: bool) -> Option<Operation> {
    let halves_are_apart = is_on(site, &["gfx10", "gfx11"]);
    moving(site, "i:==", move |wave, lane| {
        let reach = if halves_are_apart { 31 } else { wave.size - 1 };
        let addressed = |lane: u32| Some(lane & !reach | (number(wave, lane, 0)? / 4) as u32 & reach);
        let source = if pulls {
            Some(addressed(lane)?)
        } else {
            let targets: Option<Vec<_>> = members(wave).map(|from| Some((from, addressed(from)?))).collect();
            targets?.iter().rfind(|(_, to)| *to == lane).map(|(from, _)| *from)
        };
        Some(fetched(Fetch::of(source, wave.active, true), 1, Pick::Any))
    })
}

/// A mask of the lanes in which `rule` holds for the first `operands` operands.
fn vote(site: &Site, rule: Rule, operands: usize) -> Operation {
    let width = site.result_scalar().bits();
    Operation::convergent(move |wave, _| {
        let (mut set, mut free) = (0, 0);
        for lane in members(wave) {
            let inputs: Vec<&Lane> = (0..operands).filter_map(|operand| wave.operand(lane, operand)?.first()).collect();
            match rule(&inputs).exact() {
                Some(holds) => set |= holds.to_u64() << lane,
                None => free |= 1 << lane,
            }
        }
        Ok(vec![Lane::masked(&Bits::from_u64(width, set), Bits::from_u64(width, free))])
    })
}

fn masked_bit_count(site: &Site, first_lane: u32) -> Option<Operation> {
    site.has_form("i:==")?;
    let ty = site.result_scalar();
    Some(Operation::general(move |cx| {
        let lane = cx.lane();
        let count = |x: &[&Lane]| {
            x[1].add(&Bits::from_u64(ty.bits(), count_below(x[0].to_u64() as u32, first_lane, lane).into())).into()
        };
        cx.push(lift(&[cx.scalar(0), cx.scalar(1)], &[ty], ty, &count));
        Ok(())
    }))
}

fn reduction(name: &str, site: &Site) -> Option<Operation> {
    site.has_form("i:=i")?;
    let combine: fn(Bits, Bits) -> Bits = match name {
        "add" | "sub" => |a, b| a.add(&b),
        "and" => |a, b| a.and(&b),
        "or" => |a, b| a.or(&b),
        "xor" => |a, b| a.xor(&b),
        "umin" => |a, b| std::cmp::min_by(a, b, Bits::ucmp),
        "umax" => |a, b| std::cmp::max_by(a, b, Bits::ucmp),
        "min" => |a, b| std::cmp::min_by(a, b, Bits::scmp),
        "max" => |a, b| std::cmp::max_by(a, b, Bits::scmp),
        _ => return None,
    };
    let (negates, Scalar::Int(width)) = (name == "sub", site.result_scalar()) else { return None };
    Some(Operation::convergent(move |wave, _| {
        let values: Option<Vec<Bits>> =
            members(wave).map(|lane| wave.operand(lane, 0)?.first()?.exact().cloned()).collect();
        let total = values.and_then(|values| values.into_iter().reduce(combine));
        Ok(vec![total.map_or(Lane::any(width), |total| if negates { total.neg() } else { total }.into())])
    }))
}

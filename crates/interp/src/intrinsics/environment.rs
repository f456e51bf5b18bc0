//! The float environment: the intrinsics that read and write the mode register, and arithmetic once they have.
//!
//! Only the modes are followed. Exception flags, and whatever else the register holds, may be anything.

use lanestep_bits::{Bits, FloatEnv, FloatFormat, Rounding};
use lanestep_ir::Type;
use lanestep_target::{ModeRegister, Scalar};
use smallvec::SmallVec;

use crate::ops::{Operation, Semantics, Site};
use crate::run::Context;
use crate::{Lane, Stop};

const SETTERS: [&str; 5] =
    ["llvm.set.rounding", "llvm.set.fp", "llvm.reset.fp", "llvm.arm.set.fpscr", "llvm.aarch64.set.fpcr"];
const NO_TERMS: &str = "it uses the float environment";

/// By their numbers in the mode register.
const ROUNDINGS: [Rounding; 4] =
    [Rounding::NearestEven, Rounding::TowardPositive, Rounding::TowardNegative, Rounding::TowardZero];
/// From here on, AMDGPU numbers the pairs of unlike roundings.
const FIRST_PAIR: u64 = 8;

/// The constrained operations that do not round by the mode.
const INDIFFERENT: &str =
    "fcmp fcmps fptosi fptoui fpext floor ceil trunc round roundeven lround llround minnum maxnum minimum maximum";

pub(crate) fn is_setter(name: &str) -> bool {
    SETTERS.iter().any(|start| name.starts_with(start))
}

/// `name` is what follows `llvm.`.
pub(super) fn prepare(name: &str, site: &Site) -> Option<Semantics> {
    let register = site.floats().mode_register;
    let word = |form, at: Scalar| site.has_form(form).filter(|()| at.bits() == 32);
    let (gives_word, takes_word) = (word("i:", site.result_scalar()), word("-:i", site.scalar(0)));
    let operation = match name {
        "get.rounding" | "flt.rounds" => gives_word.map(|()| {
            getter(move |mode| {
                let numbered = numbered_roundings(register).find(|(_, bits)| *bits == mode & rounding_mask(register));
                numbered.map_or(Lane::any(32), |(number, _)| Lane::int(32, number))
            })
        }),
        "set.rounding" => takes_word.map(|()| {
            setter(move |cx, mode| {
                let wanted = cx.known(0)?.to_u64();
                let numbered = numbered_roundings(register).find(|(number, _)| *number == wanted);
                let (_, bits) = numbered.ok_or(Stop::undefined("a rounding mode that the target lacks"))?;
                Ok(mode & !rounding_mask(register) | bits)
            })
        }),
        "aarch64.get.fpcr" => {
            site.has_form("i:").filter(|()| site.result_scalar().bits() == 64).map(|()| get_register(register, 64))
        }
        "aarch64.set.fpcr" => {
            site.has_form("-:i").filter(|()| site.scalar(0).bits() == 64).map(|()| set_register(register))
        }
        _ if !register.is_environment => None,
        "get.fpenv" | "get.fpmode" | "arm.get.fpscr" => gives_word.map(|()| get_register(register, 32)),
        "set.fpenv" | "set.fpmode" | "arm.set.fpscr" => takes_word.map(|()| set_register(register)),
        "reset.fpenv" | "reset.fpmode" => site.has_form("-:").map(|()| setter(|_, _| Ok(0))),
        _ => None,
    };
    Some(operation?.without_terms(NO_TERMS))
}

fn get_register(register: ModeRegister, width: u32) -> Operation {
    let others = lanestep_bits::lane::mask(width) & !u64::from(register.modes);
    getter(move |mode| Lane::masked(&Bits::from_u64(width, mode.into()), Bits::from_u64(width, others)))
}

fn set_register(register: ModeRegister) -> Operation {
    setter(move |cx, _| match cx.scalar(0) {
        value if value.free_bits().to_u64() as u32 & register.modes == 0 => Ok(value.to_u64() as u32 & register.modes),
        _ => Err(Stop::ambiguous("a float mode that is left open")),
    })
}

fn rounding_mask(register: ModeRegister) -> u32 {
    register.rounding_shifts.iter().fold(0, |mask, shift| mask | 3 << shift)
}

/// Each value of `llvm.get.rounding`, with the register's bits for it.
fn numbered_roundings(register: ModeRegister) -> impl Iterator<Item = (u64, u32)> {
    let [single, other] = register.rounding_shifts;
    let pairs = (0..4).flat_map(|a| (0..4).map(move |b| (a, b))).filter(move |(a, b)| a != b && single != other);
    // C counts from rounding toward zero, which the register has last.
    let alike = (0..4).map(|field| (u64::from(field + 1) % 4, (field, field)));
    alike
        .chain((FIRST_PAIR..).zip(pairs))
        .map(move |(number, (a, b)): (u64, (u32, u32))| (number, a << single | b << other))
}

fn getter(value: impl Fn(u32) -> Lane + 'static) -> Operation {
    Operation::general(move |cx| {
        let mode = cx.hidden().float_mode.unwrap_or(0);
        cx.push(value(mode));
        Ok(())
    })
}

fn setter(changed: impl Fn(&Context, u32) -> Result<u32, Stop> + 'static) -> Operation {
    Operation::general(move |cx| {
        if !cx.is_alone() {
            return Err(Stop::ambiguous("work-items that share a float mode change it"));
        }
        let mode = cx.hidden().float_mode.unwrap_or(0);
        cx.hidden().float_mode = Some(changed(cx, mode)?);
        Ok(())
    })
}

type Directed = Box<dyn Fn(&mut FloatEnv, &[&Lane]) -> u64>;

/// Makes float arithmetic heed the mode register. `name` is that of a constrained intrinsic: any other operation takes
/// the default modes for granted, and so has no one result under others.
pub(crate) fn heeding_mode(semantics: Semantics, name: Option<&str>, site: &Site) -> Semantics {
    let Semantics { operation, reading } = semantics;
    let on_floats = site.operands.iter().map(|it| &it.ty).chain([site.result]).any(|ty| ty.float_kind().is_some());
    if !on_floats || !matches!(operation, Operation::Lanewise(_) | Operation::Pure(_)) {
        return Semantics { operation, reading };
    }
    let (register, lanes, format) = (site.floats().mode_register, site.result.lanes() as usize, site.result_format());
    let count = site.operands.iter().filter(|operand| operand.ty != Type::Metadata).count();
    let (types, stated) =
        (site.scalars(), (0..site.operands.len()).find_map(|at| super::float::rounding(site.text(at)?)));
    let is_indifferent = name.is_some_and(|name| INDIFFERENT.split(' ').any(|own| own == name));
    let directed = name.and_then(|name| directed(name, site));
    let heeding = Operation::general(move |cx| {
        let mode = cx.hidden().float_mode.unwrap_or(0);
        let operands: SmallVec<[&[Lane]; 4]> = (0..count).map(|at| cx.operand(at)).collect();
        let at = |lane: usize| -> SmallVec<[&Lane; 4]> { operands.iter().map(|it| &it[lane % it.len()]).collect() };
        let shift = register.rounding_shifts[usize::from(format != Some(FloatFormat::Single))];
        let (rounding, only_rounds) = (ROUNDINGS[(mode >> shift & 3) as usize], mode & !rounding_mask(register) == 0);
        let unknown = || Stop::ambiguous("float arithmetic that does not follow the changed mode");
        match (&operation, &directed, format) {
            (Operation::Lanewise(rule), ..) if mode == 0 || only_rounds && is_indifferent => {
                cx.result.extend((0..lanes).map(|lane| rule(&at(lane))));
            }
            (Operation::Pure(compute), ..) if mode == 0 => compute(&operands, cx.result),
            (_, Some(directed), Some(format)) if only_rounds && stated.is_none_or(|stated| stated == rounding) => {
                for operands in (0..lanes).map(at) {
                    let value = directed(&mut FloatEnv::new(rounding), &operands);
                    let is_sure = |(lane, ty): (&&Lane, &Scalar)| match *ty {
                        Scalar::Float(format) => lane.is_exact() && !may_flush(format, lane.to_u64()),
                        _ => lane.is_exact(),
                    };
                    let is_known = operands.iter().zip(&types).all(is_sure) && !may_flush(format, value);
                    cx.push(if is_known { Lane::float(format, value) } else { Lane::open(format.bits()) });
                }
            }
            _ => return Err(unknown()),
        }
        Ok(())
    });
    Semantics { operation: heeding, reading }
}

fn may_flush(format: FloatFormat, value: u64) -> bool {
    (1..=format.min_normal()).contains(&format.abs(value))
}

/// The operation in any rounding, for operands that its usual model has accepted.
fn directed(name: &str, site: &Site) -> Option<Directed> {
    let (to, is_exact) = (site.result_format()?, !site.floats().divides_by_estimates);
    Some(match name {
        "fadd" => Box::new(move |env, x| env.add(to, x[0].to_u64(), x[1].to_u64())),
        "fsub" => Box::new(move |env, x| env.sub(to, x[0].to_u64(), x[1].to_u64())),
        "fmul" => Box::new(move |env, x| env.mul(to, x[0].to_u64(), x[1].to_u64())),
        "fma" => Box::new(move |env, x| env.fma(to, x[0].to_u64(), x[1].to_u64(), x[2].to_u64())),
        "fdiv" if is_exact => Box::new(move |env, x| env.div(to, x[0].to_u64(), x[1].to_u64())),
        "sqrt" if is_exact => Box::new(move |env, x| env.sqrt(to, x[0].to_u64())),
        "rint" | "nearbyint" if is_exact => Box::new(move |env, x| env.round_to_integral(to, x[0].to_u64())),
        "fptrunc" => {
            let from = site.format(0)?;
            Box::new(move |env, x| env.convert(from, to, x[0].to_u64()))
        }
        "sitofp" | "uitofp" => {
            let signed = name == "sitofp";
            Box::new(move |env, x| env.bits_to_float(to, x[0], signed))
        }
        _ => return None,
    })
}

//! `ld1` to `ld4` and `st1` to `st4`: whole vectors, structures whose members go to different registers, and one lane.

use lanestep_term::Value;

use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{Def, Doubleword, Inst, Kind, Reg};

const VECTORS: Def = Def::needs(Features::NEON).kind(Kind::Bits).types("8b 16b 4h 8h 2s 4s 1d 2d").check(steps_by_data);
const INTERLEAVED: Def = VECTORS.types("8b 16b 4h 8h 2s 4s 2d");
const ONE_LANE: Def = VECTORS.types("b h s d");

/// A list of `count` registers with its `lane`, at an address that may then step by `count` times `unit`, or a register.
macro_rules! list {
    ($count:literal, $lane:literal, $unit:literal) => {
        concat!("{Vd*", $count, $lane, "}, [An](, #", $unit, "*", $count, " | , Xm)?")
    };
}

const ANY_LIST: &str = concat!(
    list!(1, "", "total"),
    " | ",
    list!(2, "", "total"),
    " | ",
    list!(3, "", "total"),
    " | ",
    list!(4, "", "total")
);

/// The rows for structures of `count` members.
macro_rules! structures {
    ($count:literal, $members:literal) => {
        [
            INTERLEAVED.forms(list!($count, "", "total")).op(
                concat!("ld", $count),
                |cpu, i| load(cpu, i, by_turns),
                concat!("Loads structures of ", $members, ", each member into the same lane of its own register."),
            ),
            INTERLEAVED.forms(list!($count, "", "total")).op(
                concat!("st", $count),
                |cpu, i| store(cpu, i, by_turns),
                concat!("Stores structures of ", $members, ", each member from the same lane of its own register."),
            ),
        ]
    };
}

/// The rows for one structure of `count` members.
macro_rules! one_structure {
    ($count:literal, $what:literal) => {
        [
            ONE_LANE.forms(list!($count, "[x]", "bytes")).op(
                concat!("ld", $count),
                |cpu, i| load(cpu, i, one_lane),
                concat!("Loads ", $what, " into one lane, and keeps the others."),
            ),
            ONE_LANE.forms(list!($count, "[x]", "bytes")).op(
                concat!("st", $count),
                |cpu, i| store(cpu, i, one_lane),
                concat!("Stores ", $what, " from one lane."),
            ),
            VECTORS.forms(list!($count, "", "bytes")).op(
                concat!("ld", $count, "r"),
                load_to_all,
                concat!("Loads ", $what, " into every lane."),
            ),
        ]
    };
}

pub(super) const WHOLE: &[[Def; 2]] = &[
    [
        VECTORS.forms(ANY_LIST).op("ld1", |cpu, i| load(cpu, i, in_turn), "Loads the lanes of each register in turn."),
        VECTORS.forms(ANY_LIST).op(
            "st1",
            |cpu, i| store(cpu, i, in_turn),
            "Stores the lanes of each register in turn.",
        ),
    ],
    structures!(2, "two"),
    structures!(3, "three"),
    structures!(4, "four"),
];

pub(super) const SINGLE: &[[Def; 3]] = &[
    one_structure!(1, "one element"),
    one_structure!(2, "two elements, one for each register,"),
    one_structure!(3, "three elements, one for each register,"),
    one_structure!(4, "four elements, one for each register,"),
];

/// The encoding of xzr there stands for the constant.
fn steps_by_data(i: &Inst) -> Result<(), &'static str> {
    if i.m.is_zero() { Err("xzr cannot be the step") } else { Ok(()) }
}

/// The register and the lane of each element in memory, in order, and then `None`.
type Order = fn(&Inst, u32) -> Option<(Reg, u32)>;

/// All of one register, then all of the next.
fn in_turn(i: &Inst, element: u32) -> Option<(Reg, u32)> {
    Some((i.listed().nth((element / i.d.lanes()) as usize)?, element % i.d.lanes()))
}

/// One lane of each register, then the next lane of each.
fn by_turns(i: &Inst, element: u32) -> Option<(Reg, u32)> {
    let count = i.listed().len() as u32;
    (element < count * i.d.lanes()).then(|| (i.d.plus((element % count) as u8), element / count))
}

fn one_lane(i: &Inst, element: u32) -> Option<(Reg, u32)> {
    Some((i.listed().nth(element as usize)?, i.d.lane.unwrap_or(0).into()))
}

fn place(i: &Inst, address: Doubleword, element: u32) -> Doubleword {
    address + u64::from(element * i.ty.bits / 8)
}

#[inline]
fn each_element(cpu: &mut Cpu, i: &Inst, order: Order, transfer: impl Fn(&mut Cpu, Doubleword, Reg, u32)) {
    cpu.access(i, |cpu, address| {
        for (element, (register, lane)) in (0..).map_while(|element| Some((element, order(i, element)?))) {
            transfer(cpu, place(i, address, element), register, lane);
        }
    });
}

#[inline]
fn load(cpu: &mut Cpu, i: &Inst, order: Order) {
    if i.d.lane.is_none() {
        i.listed().for_each(|register| cpu.commit(register, Value::new(0)));
    }
    each_element(cpu, i, order, |cpu, address, register, lane| {
        cpu.set_lane(register, i.ty, lane, cpu.load(address, i.ty));
        cpu.next_lane();
    });
}

#[inline]
fn store(cpu: &mut Cpu, i: &Inst, order: Order) {
    each_element(cpu, i, order, |cpu, address, register, lane| {
        cpu.store(address, i.ty, cpu.lane(register, i.ty, lane))
    });
}

fn load_to_all(cpu: &mut Cpu, i: &Inst) {
    each_element(cpu, i, one_lane, |cpu, address, register, _| {
        let element = cpu.load(address, i.ty);
        cpu.commit(register, Value::new(0));
        (0..register.lanes()).for_each(|lane| cpu.set_lane(register, i.ty, lane, element));
        cpu.next_lane();
    });
}

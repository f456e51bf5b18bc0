//! The stack frame, the registers on offer, and the finished text of a function.

use lanestep_arm::Features;

use super::immediate::bytes_of;
use super::selector::{SP, Selector};
use super::{Arm, LINK};
use crate::arm_common::{ARGUMENT_REGISTER_BYTES, Frame};
use crate::code::{Bank, Code, Reg};
use crate::graph::{Area, Graph, Origin};
use crate::listing::Listing;
use crate::regalloc::{RegisterFile, allocate};
use crate::select::select;

/// Separates an instruction from the constants that it names.
pub(super) const POOL: &str = "\n.p2align 2\n";
/// A function of more lines than this might not reach constants at its end.
const POOL_REACH: usize = 240;
/// Stays at the bottom of the fixed frame while the stack pointer moves.
const BASE_POINTER: u32 = 11;
/// Holds the address of a spill slot that is out of reach.
const FAR_POINTER: u32 = 12;
/// What every load and store of a spill slot reaches.
const SPILL_REACH: u32 = 500;

impl Frame {
    fn base(&self) -> Reg {
        if self.dynamic { Reg::physical(Bank::General, BASE_POINTER, 1) } else { SP }
    }

    fn has_far_spills(&self) -> bool {
        self.locals_start() > SPILL_REACH
    }

    pub(super) fn place(&self, area: Area) -> (Reg, i64) {
        (if area == Area::Outgoing { SP } else { self.base() }, self.start_of(area))
    }
}

struct Registers<'a> {
    arm: &'a Arm<'a>,
    frame: &'a Frame,
}

impl RegisterFile for Registers<'_> {
    fn order(&self, bank: Bank, single: bool) -> Vec<u32> {
        if bank == Bank::General {
            let reserved = |unit: u32| {
                unit == BASE_POINTER && self.frame.dynamic || unit == FAR_POINTER && self.frame.has_far_spills()
            };
            return [0, 1, 2, 3, 12, LINK].into_iter().chain(4..12).filter(|&unit| !reserved(unit)).collect();
        }
        // d16 to d31 have no S names.
        let upper = if self.arm.is(Features::D32) && !single { 32..64 } else { 0..0 };
        upper.chain(0..32).collect()
    }

    fn alignment(&self, _: Bank, width: u32) -> u32 {
        // A list of registers may hold Q registers.
        width.min(4)
    }
}

fn name(reg: Reg) -> String {
    match (reg.bank, reg.first, reg.width) {
        (Bank::General, _, 2) => format!("{}, {}", name(reg.unit(0)), name(reg.unit(1))),
        (Bank::General, 13, _) => "sp".into(),
        (Bank::General, LINK, _) => "lr".into(),
        (Bank::General, number, _) => format!("r{number}"),
        (_, first, width) => format!("{}{}", ['s', 'd', 'q'][width as usize / 2 % 3], first / width),
    }
}

/// The registers that a function has to keep for its caller.
struct Saved {
    core: Vec<u32>,
    /// How many from d8 on.
    doubles: u32,
    arguments: bool,
}

impl Saved {
    fn of(arm: &Arm, code: &Code, frame: &Frame) -> Saved {
        let (core, vector) = (code.written(Bank::General), code.written(Bank::Vector));
        let core = (4..12)
            .chain([LINK])
            .filter(|&unit| core[unit as usize] || unit == BASE_POINTER && frame.dynamic)
            .collect();
        let doubles = (16..32).rfind(|&unit| vector[unit as usize]).map_or(0, |last| last / 2 - 7);
        Saved { core, doubles, arguments: arm.pushes_arguments() }
    }

    fn bytes(&self) -> u32 {
        4 * self.core.len() as u32 + 8 * self.doubles + if self.arguments { ARGUMENT_REGISTER_BYTES } else { 0 }
    }

    fn list(mnemonic: &str, registers: impl Iterator<Item = String>) -> String {
        let names: Vec<String> = registers.collect();
        if names.is_empty() { String::new() } else { format!("{mnemonic} {{{}}}\n", names.join(", ")) }
    }

    fn core_list(&self, mnemonic: &str) -> String {
        Self::list(mnemonic, self.core.iter().map(|&unit| name(Reg::physical(Bank::General, unit, 1))))
    }

    fn double_list(&self, mnemonic: &str) -> String {
        Self::list(mnemonic, (8..8 + self.doubles).map(|number| format!("d{number}")))
    }
}

pub(super) fn assemble(arm: &Arm, graph: &Graph, listing: &mut Listing) -> Result<(), String> {
    let (frame, (code, saved)) = Frame::settle(graph, 8, |frame| {
        let mut code = select(&mut Selector::new(arm, graph, frame));
        allocate(&mut code, &Registers { arm, frame })?;
        let saved = Saved::of(arm, &code, frame);
        Ok((frame.holding(&code, saved.bytes()), (code, saved)))
    })?;
    Printer { arm, graph, frame, saved }.print(&code, listing);
    Ok(())
}

impl Arm<'_> {
    pub(super) fn jump_to_register(&self) -> &'static str {
        if self.is(Features::V4T) { "bx" } else { "mov pc," }
    }

    pub(super) fn moves_doubles(&self) -> bool {
        self.is(Features::FP64) || self.mve()
    }
}

struct Printer<'a> {
    arm: &'a Arm<'a>,
    graph: &'a Graph,
    frame: Frame,
    saved: Saved,
}

impl Printer<'_> {
    fn print(&self, code: &Code, listing: &mut Listing) {
        let subject = &self.arm.subject;
        let mode = if self.arm.thumb() { ".code 16\n.thumb_func" } else { ".code 32" };
        listing.directives(&format!(".p2align 2\n{mode}\n{}:", subject.name));
        let mut pieces = vec![(self.prologue(), Origin { line: subject.line, rule: "prologue" })];
        for instruction in code.instructions() {
            let text =
                instruction.as_copy().map_or_else(|| instruction.render(&name), |(to, from)| self.copy(to, from));
            pieces.push((text, instruction.origin));
        }
        let line = self.graph.blocks.last().map_or(subject.line, |exit| exit.line);
        pieces.push((self.epilogue(), Origin { line, rule: "return" }));
        self.place_pools(&mut pieces);
        listing.body(&pieces, true);
        listing.directives(&subject.end());
    }

    /// Constants go after a short function. In a long one each follows its load, which jumps over it.
    fn place_pools(&self, pieces: &mut Vec<(String, Origin)>) {
        let short = pieces.iter().map(|(text, _)| text.lines().count()).sum::<usize>() <= POOL_REACH;
        let mut pools = String::new();
        for (index, (text, _)) in pieces.iter_mut().enumerate() {
            let Some(at) = text.find(POOL) else { continue };
            let (pool, after) = (text.split_off(at), format!(".Lpool{}_{index}", self.arm.subject.number));
            if short {
                pools += if pools.is_empty() { &pool } else { &pool[POOL.len() - 1..] };
            } else {
                *text += &format!("\nb {after}{pool}\n{after}:");
            }
        }
        pieces.push((pools, Origin::default()));
    }

    fn move_stack(&self, mnemonic: &str) -> String {
        let adjustment = self.frame.adjustment(self.graph, self.saved.bytes());
        bytes_of(adjustment).map(|part| format!("{mnemonic} sp, sp, #{part}\n")).collect()
    }

    fn prologue(&self) -> String {
        let arguments = if self.saved.arguments { "push {r0, r1, r2, r3}\n" } else { "" };
        let base = if self.frame.dynamic { "mov r11, sp" } else { "" };
        format!(
            "{arguments}{}{}{}{base}",
            self.saved.core_list("push"),
            self.saved.double_list("vpush"),
            self.move_stack("sub")
        )
    }

    fn epilogue(&self) -> String {
        let base = if self.frame.dynamic { "mov sp, r11\n" } else { "" };
        let (restore, pop) = (
            format!("{base}{}{}", self.move_stack("add"), self.saved.double_list("vpop")),
            self.saved.core_list("pop"),
        );
        if pop.contains("lr") && self.arm.is(Features::V5T) && !self.saved.arguments {
            return restore + &pop.replace("lr", "pc");
        }
        let arguments =
            if self.saved.arguments { format!("add sp, sp, #{ARGUMENT_REGISTER_BYTES}\n") } else { String::new() };
        format!("{restore}{pop}{arguments}{} lr", self.arm.jump_to_register())
    }

    fn copy(&self, to: Reg, from: Reg) -> String {
        let spilled = to.bank.is_spill() || from.bank.is_spill();
        let step = match to.bank {
            Bank::General | Bank::GeneralSpill => 1,
            _ if spilled => to.width.min(2),
            _ if to.width == 2 && !self.arm.moves_doubles() => 1,
            _ => to.width,
        };
        let part = |at| match (to.part(at, step), from.part(at, step)) {
            (slot, reg) if slot.bank.is_spill() => self.spill("str", reg, slot),
            (reg, slot) if slot.bank.is_spill() => self.spill("ldr", reg, slot),
            (to, from) if to.bank == Bank::General => format!("mov {}, {}\n", name(to), name(from)),
            (to, from) if step == 4 => format!("vorr {}, {1}, {1}\n", name(to), name(from)),
            (to, from) => format!("vmov.f{} {}, {}\n", 32 * step, name(to), name(from)),
        };
        (0..to.width).step_by(step as usize).map(part).collect()
    }

    fn spill(&self, mnemonic: &str, reg: Reg, slot: Reg) -> String {
        let prefix = if slot.bank == Bank::VectorSpill { "v" } else { "" };
        let (mut base, mut offset, mut text) =
            (name(self.frame.base()), self.frame.offset_of(slot, false), String::new());
        if offset > SPILL_REACH {
            for part in bytes_of(offset & !0xff) {
                text += &format!("add r{FAR_POINTER}, {base}, #{part}\n");
                base = format!("r{FAR_POINTER}");
            }
            offset &= 0xff;
        }
        format!("{text}{prefix}{mnemonic} {}, [{base}, #{offset}]\n", name(reg))
    }
}

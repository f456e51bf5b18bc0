//! The registers on offer, the prologue and epilogue, and the finished text of a function.

use lanestep_aarch64::Features;
use lanestep_aarch64::STACK_ALIGN;

use super::memory::with_offset;
use super::names::{general_letter, number, size_letter, units};
use super::selector::{LINK, Selector};
use super::{Aarch64, format_of, peephole};
use crate::arm_common::Frame;
use crate::code::Bank::{self, General, Vector};
use crate::code::{Code, Reg};
use crate::graph::{Graph, Origin};
use crate::listing::Listing;
use crate::regalloc::{RegisterFile, allocate};
use crate::select::select;

/// Stays at the bottom of the fixed frame while the stack pointer moves.
const BASE_POINTER: u32 = 19;
/// Holds the address of a spill slot that is out of reach. Linkers may change it at any call, so it is never saved.
const FAR_POINTER: &str = "x16";

pub(super) fn base_register(frame: &Frame) -> &'static str {
    if frame.dynamic { "x19" } else { "sp" }
}

struct Registers {
    /// A bit for each general register that is not to be handed out.
    reserved: u32,
}

impl RegisterFile for Registers {
    fn order(&self, bank: Bank, confined: bool) -> Vec<u32> {
        let numbers: Vec<u32> = match bank {
            General => {
                (8..16).chain(0..8).chain([17]).chain(19..29).filter(|it| self.reserved >> it & 1 == 0).collect()
            }
            _ => (0..8).chain(if confined { 0..0 } else { 16..32 }).chain(8..16).collect(),
        };
        numbers.into_iter().flat_map(|number| number * units(bank)..(number + 1) * units(bank)).collect()
    }

    fn confines(&self, mention: Reg) -> bool {
        mention.bank == Vector && mention.first % 4 == 1
    }

    fn slot_alignment(&self, width: u32) -> u32 {
        width.next_power_of_two().min(4)
    }

    fn alignment(&self, bank: Bank, _: u32) -> u32 {
        units(bank)
    }
}

/// The registers that a function has to keep for its caller, as they are pushed: the names, and their bytes.
fn pushes(machine: &Aarch64, graph: &Graph, code: &Code, frame: &Frame) -> Vec<(String, u32)> {
    let kept = machine.abi.saved(Some(&machine.subject.signature));
    let changed = |bank: Bank, among: u32, words: u32| -> Vec<u32> {
        let written = code.written(bank);
        let is_written = |it: u32| written[(it * units(bank)) as usize..][..words as usize].contains(&true);
        let is_result = |it: u32| graph.results.iter().any(|(_, reg)| reg.bank == bank && number(*reg) == it);
        let is_base = |it: u32| bank == General && it == BASE_POINTER && frame.dynamic;
        (0..32).rev().filter(|&it| among >> it & 1 == 1 && (is_written(it) || is_base(it)) && !is_result(it)).collect()
    };
    let kinds = [
        ('x', 8, changed(General, kept.general | 1 << LINK, 2)),
        ('d', 8, changed(Vector, kept.doubles & !kept.quads, 2)),
        ('q', 16, changed(Vector, kept.quads, 4)),
    ];
    let mut pushes = Vec::new();
    for (letter, size, numbers) in kinds {
        for pair in numbers.chunks(2) {
            let names: Vec<String> = pair.iter().map(|number| format!("{letter}{number}")).collect();
            pushes.push((names.join(", "), (size * pair.len() as u32).max(STACK_ALIGN)));
        }
    }
    pushes
}

fn bytes_pushed(pushes: &[(String, u32)]) -> u32 {
    pushes.iter().map(|(_, bytes)| bytes).sum()
}

pub(super) fn assemble(machine: &Aarch64, graph: &Graph, listing: &mut Listing) -> Result<(), String> {
    let (frame, (code, pushes, pool)) = Frame::settle(graph, STACK_ALIGN, |frame| {
        let mut selector = Selector::new(machine, graph, frame);
        let mut code = select(&mut selector);
        let needed = if graph.scheduled().any(|id| graph[id].ty.is_vector()) { Features::NEON } else { Features::FP };
        if code.registers.iter().any(|reg| reg.bank == Vector) && !machine.is(needed) {
            return Err(format!("floats or vectors without {needed}"));
        }
        let reserved = machine.abi.kept_registers | u32::from(frame.dynamic) << BASE_POINTER;
        allocate(&mut code, &Registers { reserved })?;
        let pushes = pushes(machine, graph, &code, frame);
        Ok((frame.holding(&code, bytes_pushed(&pushes)), (code, pushes, selector.pool)))
    })?;
    let (subject, format) = (&machine.subject, format_of(machine.abi.system));
    let (adjustment, big_endian) = (frame.adjustment(graph, bytes_pushed(&pushes)), machine.abi.big_endian);
    let printer = Printer { frame, pushes, adjustment, big_endian };
    let mut pieces = vec![(printer.prologue(), Origin { line: subject.line, rule: "prologue" })];
    pieces.extend(code.instructions().map(|instruction| {
        let copy = instruction.as_copy().map(|(to, from)| printer.copy(to, from));
        (copy.unwrap_or_else(|| instruction.render(&|reg| number(reg).to_string())), instruction.origin)
    }));
    let line = graph.blocks.last().map_or(subject.line, |exit| exit.line);
    pieces.push((printer.epilogue(), Origin { line, rule: "return" }));

    let mut own = Listing::default();
    own.directives(&format!(".p2align 2\n{}:", subject.name));
    own.body(&peephole::improve(pieces), true);
    pool.iter().for_each(|(label, bytes)| own.directives(&constant(label, bytes, big_endian)));
    listing.append(format.with_local_labels(own));
    listing.directives(&format.function_end(subject));
    Ok(())
}

/// Data that a load of its size reads as `bytes`, the least significant first.
fn constant(label: &str, bytes: &[u8], big_endian: bool) -> String {
    let number = |part: &[u8]| part.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte));
    let directive = if bytes.len() == 4 { ".long" } else { ".quad" };
    let mut parts: Vec<String> = bytes.chunks(8).map(|part| format!("{directive} {:#x}", number(part))).collect();
    if big_endian {
        parts.reverse();
    }
    format!(".p2align {}\n{label}:\n{}", bytes.len().ilog2(), parts.join("\n"))
}

/// Adds or subtracts up to 24 bits at a time, in the two parts that an instruction takes.
fn offset_by(mnemonic: &str, to: &str, from: &str, mut bytes: u32) -> String {
    let (mut text, mut from) = (String::new(), from);
    while bytes > 0 {
        let part = if bytes >> 12 == 0 { bytes } else { (bytes >> 12).min(0xfff) << 12 };
        text += &format!("{mnemonic} {to}, {from}, {}\n", super::constants::addend(part.into()).unwrap_or_default());
        (bytes, from) = (bytes - part, to);
    }
    text
}

struct Printer {
    frame: Frame,
    pushes: Vec<(String, u32)>,
    /// What the stack pointer moves by after the pushes.
    adjustment: u32,
    big_endian: bool,
}

fn form(names: &str) -> char {
    if names.contains(',') { 'p' } else { 'r' }
}

impl Printer {
    fn prologue(&self) -> String {
        let push = |(names, bytes): &(String, u32)| format!("st{} {names}, [sp, #-{bytes}]!\n", form(names));
        let base = if self.frame.dynamic { format!("mov {}, sp", base_register(&self.frame)) } else { String::new() };
        self.pushes.iter().map(push).chain([offset_by("sub", "sp", "sp", self.adjustment), base]).collect()
    }

    fn epilogue(&self) -> String {
        let pop = |(names, bytes): &(String, u32)| format!("ld{} {names}, [sp], #{bytes}\n", form(names));
        let base = if self.frame.dynamic { format!("mov sp, {}\n", base_register(&self.frame)) } else { String::new() };
        let pops: String = self.pushes.iter().rev().map(pop).collect();
        format!("{base}{}{pops}ret", offset_by("add", "sp", "sp", self.adjustment))
    }

    /// A copy to a wider register clears the rest of a general one, and needs no instruction within one register.
    fn copy(&self, to: Reg, from: Reg) -> String {
        let (a, b) = (number(to), number(from));
        match (to.bank, from.width) {
            _ if to.bank.is_spill() => self.spill("st", from, to),
            _ if from.bank.is_spill() => self.spill("ld", to, from),
            _ if a == b => String::new(),
            (General, words) => format!("mov {0}{a}, {0}{b}", general_letter(32 * words)),
            (_, 4) => format!("mov v{a}.16b, v{b}.16b"),
            (_, words) => format!("fmov {0}{a}, {0}{b}", size_letter(32 * words)),
        }
    }

    fn spill(&self, direction: &str, reg: Reg, slot: Reg) -> String {
        let (base, offset, bytes) =
            (base_register(&self.frame), self.frame.offset_of(slot, self.big_endian), 4 * slot.width);
        let letter = if reg.bank == General { general_letter(8 * bytes) } else { size_letter(8 * bytes) };
        let (before, (form, address)) = match with_offset(base, offset.into(), bytes) {
            Some(address) => (String::new(), address),
            None => (offset_by("add", FAR_POINTER, base, offset), ("r", format!("[{FAR_POINTER}]"))),
        };
        format!("{before}{direction}{form} {letter}{}, {address}", number(reg))
    }
}

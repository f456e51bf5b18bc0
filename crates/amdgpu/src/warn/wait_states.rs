//! Finds the hazards on the path that a wave takes, and for the compiler on every path.
//!
//! An instruction that can be the first of a hazard opens a *window*, which the instructions after it use up. One that
//! can be the second and shares a register with the first must not fall inside it.

use lanestep_machine::{Assembly, Diagnostic};
use smallvec::SmallVec;

use super::hazards::{Gap, HAZARDS, Named};
use crate::control;
use crate::gpu::Gpu;
use crate::instruction::{Instruction, Op};
use crate::matrix;
use crate::program::Code;
use crate::wave::lanes as set_bits;

/// A bit for each row of the table in which an instruction can come first, and second.
#[derive(Clone, Copy, Default)]
struct Exposure {
    first: u64,
    second: u64,
}

/// For each instruction of a program.
pub(crate) struct Exposures(Vec<Exposure>);

impl Exposures {
    pub fn of(instructions: &[Instruction], gpu: Gpu) -> Exposures {
        let mut exposures = vec![Exposure::default(); instructions.len()];
        for (row, hazard) in HAZARDS.iter().enumerate().filter(|(_, hazard)| gpu.is(hazard.gpus)) {
            let mut can_occur = false;
            for (exposure, instruction) in exposures.iter_mut().zip(instructions) {
                let is_second = !(hazard.second.registers)(instruction).is_empty();
                exposure.second |= u64::from(is_second) << row;
                can_occur |= is_second;
            }
            // Most programs have no second instruction for most rows, and then no window need open.
            for (exposure, instruction) in exposures.iter_mut().zip(instructions).filter(|_| can_occur) {
                exposure.first |= u64::from(!(hazard.first.registers)(instruction).is_empty()) << row;
            }
        }
        Exposures(exposures)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Window {
    row: u8,
    /// How much of the longest gap that its row can have is still to come.
    left: u8,
    first: u32,
}

fn longest(gap: Gap) -> u8 {
    match gap {
        Gap::WaitStates(count) | Gap::WaitStatesIfUnlike(count) => count,
        Gap::AfterMatrix(_) => matrix::Op::MOST_WAIT_STATES,
        Gap::VectorInstruction => 1,
    }
}

fn overlap(earlier: &Named, later: &Named) -> bool {
    earlier.iter().any(|earlier| later.iter().any(|later| earlier.overlaps(*later)))
}

impl Window {
    fn opened_by(first: usize, code: &Code) -> impl Iterator<Item = Window> {
        set_bits(code.exposures.0[first].first).map(move |row| Window {
            row: row as u8,
            left: longest(HAZARDS[row].gap),
            first: first as u32,
        })
    }

    fn gap(self) -> Gap {
        HAZARDS[usize::from(self.row)].gap
    }

    /// The gap that this second instruction needs.
    fn needed(self, second: usize, code: &Code) -> u8 {
        match (self.gap(), &code.instructions[self.first as usize].op, &code.instructions[second].op) {
            (Gap::WaitStatesIfUnlike(_), Op::Vector(first), Op::Vector(second)) if first.is_like(second) => 0,
            (Gap::AfterMatrix(wait_states), Op::Matrix(first), second) => wait_states(first, second, code.gpu),
            (gap, ..) => longest(gap),
        }
    }

    /// How much too soon an instruction comes.
    fn shortfall(self, index: usize, code: &Code) -> u8 {
        if code.exposures.0[index].second >> self.row & 1 == 0 {
            return 0;
        }
        let (hazard, first, second) =
            (HAZARDS[usize::from(self.row)], &code.instructions[self.first as usize], &code.instructions[index]);
        if !overlap(&(hazard.first.registers)(first), &(hazard.second.registers)(second)) {
            return 0;
        }
        self.needed(index, code).saturating_sub(longest(hazard.gap) - self.left)
    }

    /// Matrix instructions on the same registers finish in order, so only the last has to be waited for.
    fn is_taken_over(self, index: usize, code: &Code) -> bool {
        let registers = |index: usize| (HAZARDS[usize::from(self.row)].first.registers)(&code.instructions[index]);
        overlap(&registers(self.first as usize), &registers(index))
    }

    /// What is left after an instruction. A call or a return takes longer than any gap.
    fn after(self, index: usize, code: &Code) -> Option<Window> {
        let op = &code.instructions[index].op;
        let used = match (op, self.gap()) {
            (Op::Matrix(_), Gap::AfterMatrix(_)) if self.is_taken_over(index, code) => u8::MAX,
            (Op::Control(control::Op::Jump { to: Some(_), .. }), _) => u8::MAX,
            (_, Gap::VectorInstruction) => matches!(op, Op::Vector(_) | Op::Matrix(_)).into(),
            (Op::Control(control::Op::Idle(wait_states)), _) => *wait_states,
            _ => 1,
        };
        Some(Window { left: self.left.saturating_sub(used), ..self }).filter(|window| window.left > 0)
    }

    pub fn message(self, second: usize, code: &Code) -> String {
        let hazard = &HAZARDS[usize::from(self.row)];
        let (gap, cure) = match hazard.gap {
            Gap::VectorInstruction => ("another vector ALU instruction".to_owned(), "v_nop".to_owned()),
            _ => {
                let count = self.needed(second, code);
                let gap = format!("{count} wait state{}", if count == 1 { "" } else { "s" });
                (gap, nops(self.shortfall(second, code)))
            }
        };
        format!(
            "{} comes too soon after {}, since {} needs {gap} between {} and {}: `{cure}` is missing",
            code.quote(second),
            code.quote(self.first as usize),
            code.gpu.name,
            hazard.first.description,
            hazard.second.description,
        )
    }
}

/// The instructions that idle for this many wait states.
fn nops(wait_states: u8) -> String {
    const LONGEST: u8 = 16;
    match wait_states {
        ..=LONGEST => format!("s_nop {}", wait_states - 1),
        _ => format!("{}; {}", nops(LONGEST), nops(wait_states - LONGEST)),
    }
}

/// One wave's open windows.
#[derive(Clone, Default)]
pub(crate) struct Windows(SmallVec<[Window; 4]>);

impl Windows {
    pub const RULE: &str = "missing wait state";

    /// Moves past an instruction. Gives the widest window that it should not have been in.
    #[inline]
    pub fn pass(&mut self, index: usize, code: &Code) -> Option<Window> {
        if self.0.is_empty() && code.exposures.0[index].first == 0 {
            return None;
        }
        let shortfalls = self.0.iter().map(|window| (window.shortfall(index, code), *window));
        let broken = shortfalls.filter(|(shortfall, _)| *shortfall > 0).max_by_key(|(shortfall, _)| *shortfall);
        self.0.retain(|window| window.after(index, code).map(|later| *window = later).is_some());
        self.0.extend(Window::opened_by(index, code));
        broken.map(|(_, window)| window)
    }
}

/// The lines of the instructions that some path reaches too soon, each with the wait states to put before it.
pub fn missing_wait_states(assembly: &Assembly) -> Result<Vec<(u32, u8)>, Diagnostic> {
    let code = Code::new(assembly)?;
    let mut added = vec![0; code.instructions.len()];
    for first in 0..code.instructions.len() {
        let windows = Window::opened_by(first, &code).filter(|window| !matches!(window.gap(), Gap::VectorInstruction));
        let mut paths: Vec<(usize, Window)> = windows.map(|window| (first + 1, window)).collect();
        while let Some((index, mut window)) = paths.pop() {
            let Some(Instruction { op, .. }) = code.instructions.get(index) else { continue };
            added[index] = window.shortfall(index, &code).max(added[index]);
            window.left = window.left.saturating_sub(added[index]);
            let successors = match *op {
                Op::Control(control::Op::End) => [None, None],
                Op::Control(control::Op::Branch { condition, target }) => [Some(target), condition.map(|_| index + 1)],
                _ => [Some(index + 1), None],
            };
            paths.extend(successors.into_iter().filter_map(|next| next.zip(window.after(index, &code))));
        }
    }
    Ok((0..).zip(added).filter(|(_, count)| *count > 0).map(|(index, count)| (code.line(index), count)).collect())
}

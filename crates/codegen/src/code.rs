//! Selected instructions over virtual registers.
//!
//! An instruction is its asm text with registers formatted into it, as in `emit!(s, "add ={sum}, {a}, {b}")`. A mark
//! before a register says what happens to it, as in inline asm: `=` written, `+` read and written, `&` written before
//! the inputs are read. Registers after `;;` count but are not printed. A text of several lines stays in one piece.

use std::fmt;

use crate::graph::Origin;

/// A set of interchangeable 32-bit *units*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Bank {
    /// ARM's core registers, AArch64's general ones at two units each, and AMDGPU's SGPRs.
    General,
    /// ARM's floating-point file, counted in S registers, AArch64's at four units each, and AMDGPU's VGPRs.
    Vector,
    GeneralSpill,
    VectorSpill,
}

impl Bank {
    pub const ALL: [Bank; 4] = [Bank::General, Bank::Vector, Bank::GeneralSpill, Bank::VectorSpill];

    pub fn is_spill(self) -> bool {
        matches!(self, Bank::GeneralSpill | Bank::VectorSpill)
    }
}

/// Consecutive units of a bank, or of a virtual register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reg {
    /// `None` for a physical register.
    pub number: Option<u32>,
    pub bank: Bank,
    pub first: u32,
    pub width: u32,
}

/// Brackets a register in a template, and stands for it afterwards. Symbols are printed without control characters.
const MARKER: char = '\u{1}';

impl Reg {
    pub const fn physical(bank: Bank, first: u32, width: u32) -> Reg {
        Reg { number: None, bank, first, width }
    }

    pub fn part(self, first: u32, width: u32) -> Reg {
        Reg { first: self.first + first, width, ..self }
    }

    pub fn unit(self, index: u32) -> Reg {
        self.part(index, 1)
    }

    pub fn units(self) -> std::ops::Range<u32> {
        self.first..self.first + self.width
    }

    pub fn overlaps(self, other: Reg) -> bool {
        (self.number, self.bank) == (other.number, other.bank)
            && self.first < other.units().end
            && other.first < self.units().end
    }

    fn decode(text: &str) -> Reg {
        let mut fields = text.split(' ').map(|field| field.parse::<u32>().unwrap_or_default());
        let mut next = || fields.next().unwrap_or_default();
        Reg { number: next().checked_sub(1), bank: Bank::ALL[next() as usize], first: next(), width: next() }
    }
}

impl fmt::Display for Reg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let number = self.number.map_or(0, |number| number + 1);
        write!(f, "{MARKER}{number} {} {} {}{MARKER}", self.bank as u32, self.first, self.width)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Read,
    Write,
    Update,
    EarlyWrite,
    /// A further mention of a register that the same text wrote early.
    Again,
}

impl Role {
    pub fn reads(self) -> bool {
        matches!(self, Role::Read | Role::Update)
    }

    pub fn writes(self) -> bool {
        matches!(self, Role::Write | Role::Update | Role::EarlyWrite)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Instruction {
    /// Empty for a copy, which the back end spells once it knows both locations.
    text: String,
    pub operands: Vec<(Reg, Role)>,
    pub origin: Origin,
}

impl Instruction {
    pub fn new(template: &str, origin: Origin) -> Instruction {
        let (mut text, mut operands) = (String::new(), Vec::<(Reg, Role)>::new());
        for (index, piece) in template.split(MARKER).enumerate() {
            if index % 2 == 0 {
                text.push_str(piece);
                continue;
            }
            let reg = Reg::decode(piece);
            let role = match text.chars().last() {
                Some('=') => Role::Write,
                Some('+') => Role::Update,
                Some('&') => Role::EarlyWrite,
                _ if operands.iter().any(|&(other, role)| role == Role::EarlyWrite && other.overlaps(reg)) => {
                    Role::Again
                }
                _ => Role::Read,
            };
            if role.writes() {
                text.pop();
            }
            text.push(MARKER);
            operands.push((reg, role));
        }
        Instruction { text, operands, origin }
    }

    pub fn copy(to: Reg, from: Reg, origin: Origin) -> Instruction {
        Instruction { text: String::new(), operands: vec![(to, Role::Write), (from, Role::Read)], origin }
    }

    /// The destination and source of a copy within a bank, or to or from its spill slots.
    pub fn as_copy(&self) -> Option<(Reg, Reg)> {
        self.text.is_empty().then(|| (self.operands[0].0, self.operands[1].0))
    }

    pub fn mnemonic(&self) -> &str {
        self.text.split(' ').next().unwrap_or_default()
    }

    /// The asm text, with each register as `name` spells it.
    pub fn render(&self, name: &dyn Fn(Reg) -> String) -> String {
        let mut pieces = self.text.split(";;").next().unwrap_or_default().split(MARKER);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (piece, &(reg, _)) in pieces.zip(&self.operands) {
            text += &name(reg);
            text += piece;
        }
        text
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub instructions: Vec<Instruction>,
    /// Where the program counter can go.
    pub successors: Vec<usize>,
    /// Where a single lane can go while the wave runs other blocks first. Only [`Bank::Vector`] is live along these.
    pub lane_successors: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    pub blocks: Vec<Block>,
    /// Each virtual register, whole.
    pub registers: Vec<Reg>,
}

impl Code {
    pub fn new_register(&mut self, bank: Bank, width: u32) -> Reg {
        let reg = Reg { number: Some(self.registers.len() as u32), bank, first: 0, width };
        self.registers.push(reg);
        reg
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }

    /// One past the last unit of `bank` that allocated code names.
    pub fn units_used(&self, bank: Bank) -> u32 {
        let regs = self.instructions().flat_map(|instruction| &instruction.operands);
        regs.filter(|(reg, _)| reg.bank == bank).map(|(reg, _)| reg.units().end).max().unwrap_or(0)
    }

    /// Which units of `bank` allocated code writes.
    pub fn written(&self, bank: Bank) -> [bool; 256] {
        let mut written = [false; 256];
        for (reg, role) in self.instructions().flat_map(|instruction| &instruction.operands) {
            if reg.bank == bank && role.writes() {
                reg.units().for_each(|unit| written[unit as usize] = true);
            }
        }
        written
    }
}

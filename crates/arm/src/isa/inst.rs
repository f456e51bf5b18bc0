//! One decoded instruction: everything that running it needs, with no text left in it.

use super::{Condition, DataType, Def, Indexing, List, Operation, Reg, Shift};
use crate::cpu::Cpu;

/// What an instruction does.
pub(crate) type Semantics = fn(&mut Cpu, &Inst);

/// An instruction's place in a VPT block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Predicate {
    None,
    Then,
    Else,
}

/// The operand fields are named after the slots of a form; see [`super::Def::forms`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inst {
    pub run: Semantics,
    pub operation: Operation,
    /// Whether a condition or MVE's predication wraps `run`.
    pub is_guarded: bool,
    pub condition: Condition,
    pub sets_flags: bool,
    pub predicate: Predicate,
    /// Whether the next instruction is on the other side of the same VPT block, so that P0 flips after this one.
    pub flips_predicate: bool,
    /// The first type suffix as the definition spells it, or [`DataType::WORD`].
    pub ty: DataType,
    /// The second type suffix, as in `vcvt.f32.s32`, or else the first again.
    pub from: DataType,
    /// The destination, or what a store stores.
    pub d: Reg,
    /// A second destination.
    pub e: Reg,
    /// The first source, or the base of an address.
    pub n: Reg,
    /// The second source, or the offset of an address.
    pub m: Reg,
    /// A third source.
    pub a: Reg,
    /// The register that holds a shift amount.
    pub s: Reg,
    pub list: List,
    /// The index in `d1[2]` or `{d0[2], d1[2]}`, where the form has one.
    pub lane: Option<u8>,
    /// The first immediate, or a label's address.
    pub imm: i64,
    pub imm2: i64,
    /// What a flag-setting logical operation on this immediate leaves in C, if it changes C.
    pub imm_carry: Option<bool>,
    pub shift: Shift,
    pub shift_amount: u8,
    /// Whether the offset register has a minus sign.
    pub subtracts: bool,
    pub indexing: Indexing,
    /// The alignment qualifier in bytes; 1 where there is none.
    pub align: u8,
    /// A condition that is an operand, as in `csel` and `vcmp`.
    pub test: Condition,
    /// What reading pc gives.
    pub pc: u32,
    /// The address after this instruction, with bit 0 set in Thumb state.
    pub return_address: u32,
    /// The index of the instruction at the address in `imm`, if there is one.
    pub target: Option<u32>,
}

impl Inst {
    /// An instance of a definition, with no operands yet.
    pub fn of(def: &Def) -> Self {
        Self { operation: def.operation, ..Self::new(def.run) }
    }

    pub fn new(run: Semantics) -> Self {
        Self {
            run,
            operation: Operation::COPY,
            is_guarded: false,
            condition: Condition::Always,
            sets_flags: false,
            predicate: Predicate::None,
            flips_predicate: false,
            ty: DataType::WORD,
            from: DataType::WORD,
            d: Reg::NONE,
            e: Reg::NONE,
            n: Reg::NONE,
            m: Reg::NONE,
            a: Reg::NONE,
            s: Reg::NONE,
            list: List::EMPTY,
            lane: None,
            imm: 0,
            imm2: 0,
            imm_carry: None,
            shift: Shift::Lsl,
            shift_amount: 0,
            subtracts: false,
            indexing: Indexing::Offset,
            align: 1,
            test: Condition::Always,
            pc: 0,
            return_address: 0,
            target: None,
        }
    }

    /// The register in a slot, by the letter that forms use.
    pub fn slot(&mut self, letter: u8) -> &mut Reg {
        match letter {
            b'd' => &mut self.d,
            b'e' => &mut self.e,
            b'n' => &mut self.n,
            b'm' => &mut self.m,
            b'a' => &mut self.a,
            _ => &mut self.s,
        }
    }

    pub fn is_thumb(&self) -> bool {
        self.return_address & 1 == 1
    }
}

//! Turns a row of the control table and a line into an [`Op`].

use lanestep_machine::asm::Destination;

use super::hardware_register::{self, Field};
use super::named_barrier::is_workgroup;
use super::table::{DEFINITIONS, Definition, Kind};
use super::{Counter, NamedBarrier, Op, Update, Verb, counter};
use crate::catalog::{Add, Row};
use crate::gpu::{GFX1250, Gpu};
use crate::instruction::Site;
use crate::mode::Mode;
use crate::register::{M0, MODE, NULL, Registers};
use crate::scalar::{Source, Type};
use crate::syntax::{Line, Operand, Refusal, Value, invalid};

const INDEX: Field = Field { offset: 0, width: 8 };
const INDEXED_OPERANDS: Field = Field { offset: 12, width: 4 };
/// How gfx1250 retries an access after a page fault, of which there are none here.
const REPLAY: Field = Field { offset: 25, width: 1 };
const INDEXING: Field = Field { offset: Mode::GPR_INDEXING.trailing_zeros(), width: 1 };

pub(crate) fn list(add: Add) {
    for definition in DEFINITIONS {
        for &(spelling, gpus) in definition.spellings {
            add(spelling.to_owned(), gpus, Row::Control(definition));
        }
    }
}

impl Definition {
    pub fn example(&self, mnemonic: &str) -> &'static str {
        match self.kind {
            Kind::Ignored(operands) | Kind::Precaution(operands) => operands,
            Kind::Cache(_) | Kind::End | Kind::WaitIdle | Kind::IndexOff => "",
            Kind::Barrier { signal: true, wait: true } => "",
            Kind::Barrier { .. } => "-1",
            Kind::NamedBarrier(verb) => verb.example(),
            Kind::Branch | Kind::BranchIf(..) | Kind::Wait { register: false, .. } | Kind::WaitWithLocal(_) => "0",
            Kind::Idle => "0",
            Kind::Message => "1",
            Kind::Trap | Kind::SetMode(_) => "3",
            Kind::GetPc | Kind::SetPc => "s[0:1]",
            Kind::SwapPc | Kind::MoveRelative { words: 2, .. } => "s[0:1], s[2:3]",
            Kind::Call => "s[0:1], 0",
            Kind::WaitNamed => "vmcnt(0)",
            Kind::Wait { .. } => "null, 0",
            Kind::GetRegister => "s0, hwreg(HW_REG_MODE)",
            Kind::SetRegister if mnemonic.contains("imm32") => "hwreg(HW_REG_MODE, 0, 2), 3",
            Kind::SetRegister => "hwreg(HW_REG_MODE), s0",
            Kind::MoveRelative { .. } => "s0, s1",
            Kind::IndexOn => "s0, gpr_idx(DST)",
            Kind::SetIndex => "s0",
            Kind::SetIndexMode => "gpr_idx(DST)",
        }
    }

    pub fn decode(&self, line: &mut Line, gpu: Gpu, site: Site) -> Result<Op, Refusal> {
        let update = |register, field, value| Update { register, field, value };
        Ok(match self.kind {
            Kind::Ignored(_) => whatever_follows(line, Op::Nothing),
            Kind::Precaution(_) => whatever_follows(line, Op::Precaution),
            Kind::Cache(counter) => whatever_follows(line, Op::Cache(counter)),
            Kind::Message => whatever_follows(line, Op::Message),
            Kind::Idle => {
                let field = if gpu.generation() < 8 { 7 } else { 15 };
                Op::Idle(1 + (line.expect::<1>()?[0].int(-0x8000..=0xffff)? & field) as u8)
            }
            Kind::Branch => Op::Branch { condition: None, target: label(line.expect::<1>()?[0], site)? },
            Kind::BranchIf(status, wanted) => {
                Op::Branch { condition: Some((status, wanted)), target: label(line.expect::<1>()?[0], site)? }
            }
            Kind::End => Op::End,
            Kind::Trap if line.expect::<1>()?[0].int(0..=0xffff)? == 3 => Op::Nothing,
            Kind::Trap => Op::Trap,
            Kind::GetPc => Op::Jump { link: Some((line.expect::<1>()?[0].sgprs(2)?, site.next_address())), to: None },
            Kind::SetPc => Op::Jump { link: None, to: Some(Source::decode(line.expect::<1>()?[0], Type::B64)?) },
            Kind::SwapPc | Kind::Call => {
                let [link, to] = line.expect()?;
                let to = match self.kind {
                    Kind::Call => Source::Constant(branch_address(to, site)?),
                    _ => Source::decode(to, Type::B64)?,
                };
                Op::Jump { link: Some((link.sgprs(2)?, site.next_address())), to: Some(to) }
            }
            Kind::WaitNamed => Op::Wait(counter::decode_named(line, gpu)?),
            Kind::Wait { counter, register } => {
                line.expect_count(1 + usize::from(register))?;
                if register && line.operands[0].sgprs(1)? != NULL {
                    return Err(Refusal::Unsupported("wait count in a register".into()));
                }
                Op::Wait(counter.limit(line.operands[usize::from(register)].int(0..=0xffff)? as u8 & 63))
            }
            Kind::WaitWithLocal(counter) => {
                let counts = line.expect::<1>()?[0].int(0..=0xffff)?;
                let mut limits = counter.limit((counts >> 8) as u8 & 63);
                limits[Counter::Local as usize] = Some(counts as u8 & 63);
                Op::Wait(limits)
            }
            Kind::WaitIdle => Op::Wait([Some(0); Counter::ALL.len()]),
            Kind::Barrier { signal, wait } => {
                line.expect_count(usize::from(signal != wait))?;
                if !line.operands.iter().all(is_workgroup) {
                    let verb = if signal { Verb::Signal } else { Verb::Wait };
                    return NamedBarrier::decode(verb, line).map(Op::NamedBarrier);
                }
                Op::Barrier { signal, wait }
            }
            Kind::NamedBarrier(verb) => Op::NamedBarrier(NamedBarrier::decode(verb, line)?),
            Kind::GetRegister => {
                let (source, field) = hardware_register::decode(line, 1, gpu)?;
                Op::Extract { destination: line.expect::<1>()?[0].sgprs(1)?, source, field }
            }
            Kind::SetRegister => {
                let (Source::Sgprs(register), field) = hardware_register::decode(line, 0, gpu)? else {
                    return invalid("this hardware register cannot be written");
                };
                let value = Source::decode(line.expect::<1>()?[0], Type::B32)?;
                if gpu.is(GFX1250) && register.first == MODE && field == REPLAY {
                    return Ok(Op::Precaution);
                }
                Op::SetRegister(update(register.first, field, value))
            }
            Kind::SetMode(offset) => {
                let value = Source::Constant(line.expect::<1>()?[0].int(0..=15)? as u64);
                Op::Update(vec![update(MODE, Field { offset, width: 4 }, value)])
            }
            Kind::MoveRelative { words, to } => {
                let [destination, source] = line.expect()?;
                let destination = Registers::scalar(destination.sgprs(words)?, words);
                if !to {
                    source.sgprs(words)?;
                }
                let source = Source::decode(source, if words == 2 { Type::B64 } else { Type::B32 })?;
                Op::MoveRelative { destination, source, to }
            }
            Kind::IndexOn => {
                let operands = update(M0, INDEXED_OPERANDS, indexed_operands(line)?);
                let index = update(M0, INDEX, Source::decode(line.expect::<1>()?[0], Type::B32)?);
                Op::Update(vec![index, operands, update(MODE, INDEXING, Source::Constant(1))])
            }
            Kind::IndexOff => Op::Update(vec![update(MODE, INDEXING, Source::Constant(0))]),
            Kind::SetIndex => Op::Update(vec![update(M0, INDEX, Source::decode(line.expect::<1>()?[0], Type::B32)?)]),
            Kind::SetIndexMode => Op::Update(vec![update(M0, INDEXED_OPERANDS, indexed_operands(line)?)]),
        })
    }
}

fn whatever_follows(line: &mut Line, op: Op) -> Op {
    line.ignore_modifiers();
    op
}

/// A label's address, or that of a number of words after the next instruction.
fn branch_address(operand: Operand, site: Site) -> Result<u64, Refusal> {
    match operand.plain()? {
        Value::Symbol(address) => Ok(address as u64),
        Value::Int(0) => Ok(site.next_address()),
        Value::Int(_) => Err(Refusal::Unsupported("branch by a number of words; use a label".into())),
        _ => operand.refuse("must be a label"),
    }
}

fn label(operand: Operand, site: Site) -> Result<usize, Refusal> {
    match site.layout.destination(branch_address(operand, site)?) {
        Some(Destination::Instruction(target)) => Ok(target),
        _ if operand.value == Value::Int(0) => Ok(site.index + 1),
        _ => operand.refuse("is not a label in the code"),
    }
}

/// `gpr_idx(SRC0, DST)`, or its bits as the last operand.
fn indexed_operands(line: &mut Line) -> Result<Source, Refusal> {
    let Some(names) = line.take_text("gpr_idx") else {
        let Some(bits) = line.operands.pop() else { return invalid("`gpr_idx(...)` is missing") };
        return Ok(Source::Constant(bits.int(0..=15)? as u64));
    };
    let mut bits = 0;
    for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
        match ["SRC0", "SRC1", "SRC2", "DST"].iter().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(operand) => bits |= 1 << operand,
            None => return invalid(format!("`{name}` is not SRC0, SRC1, SRC2 or DST")),
        }
    }
    Ok(Source::Constant(bits))
}

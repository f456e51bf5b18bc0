//! Decodes one statement.

use lanestep_machine::asm::{Layout, Statement};
use lanestep_machine::inline_asm::Remark;
use lanestep_machine::{Diagnostic, InstructionInfo};

use crate::catalog::{self, Row};
use crate::gpu::Gpu;
use crate::register::{EXEC, Registers};
use crate::syntax::{Line, Refusal};
use crate::uses::{Role, Uses};
use crate::{control, graphics, matrix, memory, scalar, valu};

/// How the mnemonics start after which data may stand.
const NEVER_GO_ON: [&str; 6] = ["s_branch", "s_endpgm", "s_setpc", "s_set_pc", "s_trap", "s_code_end"];

pub(crate) enum Op {
    Scalar(scalar::Op),
    Vector(valu::Op),
    Matrix(Box<matrix::Op>),
    Memory(memory::Op),
    Graphics(Box<graphics::Op>),
    Control(control::Op),
    /// Running it stops the run.
    Refused(Box<Diagnostic>),
}

pub(crate) struct Instruction {
    pub op: Op,
    pub uses: Uses,
}

/// A statement's place in the program.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub layout: &'a Layout,
    pub index: usize,
}

impl<'a> Site<'a> {
    fn statement(self) -> &'a Statement {
        &self.layout.statements[self.index]
    }

    pub fn next_address(self) -> u64 {
        self.statement().address + u64::from(size(self.statement()))
    }
}

/// The bytes that a statement takes. Only the scalar instructions between an `s_getpc_b64` and the relocations
/// that depend on it need their true sizes, and those have a literal only if they have a relocation.
pub(crate) fn size(statement: &Statement) -> u32 {
    if statement.mnemonic.starts_with("s_") && !statement.operands.contains('@') { 4 } else { 8 }
}

impl Instruction {
    /// `suggest` asks for the nearest mnemonic to a typo.
    pub fn decode(site: Site, gpu: Gpu, suggest: bool) -> Instruction {
        if let Some(remark) = site.layout.remark(site.index) {
            return Self::of_remark(remark);
        }
        let op = decode_op(site, gpu, suggest)
            .unwrap_or_else(|problem| Op::Refused(Box::new(problem.at(site.statement().line))));
        let mut uses = Uses::default();
        match &op {
            Op::Scalar(op) => op.uses(&mut uses),
            Op::Vector(op) => op.uses(&mut uses),
            Op::Matrix(op) => op.uses(&mut uses),
            Op::Memory(op) => op.uses(&mut uses),
            Op::Graphics(op) => op.uses(&mut uses),
            Op::Control(op) => op.uses(gpu, &mut uses),
            Op::Refused(_) => {}
        }
        Instruction { op, uses }
    }

    /// It uses only the registers that it would under every reading.
    fn of_remark(remark: &Remark) -> Instruction {
        let (mut uses, first) = (Uses::default(), &remark.readings[0]);
        let inputs =
            first.input_units().filter(|unit| remark.readings.iter().all(|it| it.input_units().any(|it| it == *unit)));
        inputs.for_each(|unit| uses.add(Registers::of_unit(unit), Role::Copied));
        let outputs = first.outputs.iter().filter(|unit| remark.readings.iter().all(|it| it.outputs.contains(unit)));
        outputs.for_each(|&unit| uses.write(Registers::of_unit(unit)));
        Instruction { op: Op::Control(control::Op::Remark), uses }
    }

    pub fn describe(&self, mnemonic: &str, gpu: Gpu) -> InstructionInfo {
        let mut info = match (&self.op, find(mnemonic, gpu)) {
            (Op::Vector(op), _) => op.describe(),
            (_, row) => {
                InstructionInfo { explanation: row.map(Row::explanation).unwrap_or_default(), ..Default::default() }
            }
        };
        let named = || self.uses.registers.iter().map(|(registers, _)| *registers);
        let exec = named().any(|registers| registers.vector).then(|| Registers::scalar(EXEC, gpu.mask_words()));
        info.units = named().chain(exec).flat_map(Registers::units).collect();
        info
    }
}

fn find(mnemonic: &str, gpu: Gpu) -> Option<Row> {
    catalog::find(mnemonic, gpu).or_else(|| graphics::find(mnemonic, gpu))
}

fn decode_op(site: Site, gpu: Gpu, suggest: bool) -> Result<Op, Diagnostic> {
    site.layout.refusal(site.index).cloned().map_or(Ok(()), Err)?;
    let Statement { mnemonic, operands, address, .. } = site.statement();
    if !NEVER_GO_ON.iter().any(|start| mnemonic.starts_with(start)) {
        site.layout.runs_into_data(site.index).map_or(Ok(()), Err)?;
    }
    let evaluate = |text: &str| match text {
        "SCRATCH_RSRC_DWORD0" => Ok(memory::scratch_descriptor(gpu)[0].into()),
        "SCRATCH_RSRC_DWORD1" => Ok(memory::scratch_descriptor(gpu)[1].into()),
        _ => site.layout.evaluate(text, *address).map_err(|problem| problem.to_string()),
    };
    catalog::unlike_its_generation(mnemonic, gpu).map_or(Ok(()), Err)?;
    let row = find(mnemonic, gpu);
    let unknown = || catalog::unmodelled(mnemonic).unwrap_or_else(|| catalog::explain_unknown(mnemonic, gpu, suggest));
    if row.is_none() && !mnemonic.starts_with("v_") {
        return Err(unknown());
    }
    let refused = |refusal| match refusal {
        Refusal::Invalid(why) => catalog::unmodelled(mnemonic)
            .unwrap_or_else(|| Diagnostic::invalid(0, format!("bad {mnemonic}")).with_detail(why)),
        Refusal::Unsupported(what) => Diagnostic::unsupported(0, what),
    };
    // Its operands may be lists, attributes or targets, which no other instruction has.
    if let Some(Row::Graphics(variant)) = row {
        let op = variant.decode(graphics::Text { mnemonic, operands, evaluate: &evaluate }, gpu);
        return op.map(|op| Op::Graphics(Box::new(op))).map_err(refused);
    }
    let mut line = Line::parse(mnemonic, operands, gpu, &evaluate).map_err(refused)?;
    let op = match row {
        Some(_) if line.second.is_some() => Err(Refusal::Invalid("only `v_dual_*` instructions come in pairs".into())),
        Some(Row::Scalar(variant)) => variant.decode(&line).map(Op::Scalar),
        Some(Row::Control(definition)) => definition.decode(&mut line, gpu, site).map(Op::Control),
        Some(Row::Memory(variant)) => variant.decode(&mut line, gpu).map(Op::Memory),
        Some(Row::Matrix(variant)) => variant.decode(&mut line, gpu).map(|op| Op::Matrix(Box::new(op))),
        Some(Row::Graphics(_)) | None => valu::decode(&mut line, gpu).ok_or_else(unknown)?.map(Op::Vector),
    };
    op.and_then(|op| line.finish().map(|()| op)).map_err(refused)
}

//! Finds the code that a rehearsal runs, and cuts out the rest.
//!
//! A stretch is the code from some point to the end of its block. Wasm enters a block only at its top, so if that
//! point was never reached, none of the stretch ran, and it can give way to a trap.

use super::module::{Function, Module, Segment, encoded};
use super::parts::Part;
use anyhow::{Context, Result};
use std::ops::Range;
use wasm_encoder::{
    ConstExpr, Encode, ExportKind, GlobalType, InstructionSink, MemArg, MemoryType, SectionId, ValType,
};
use wasmparser::{BinaryReader, FunctionBody, Operator};

/// The exported global that names the part to fetch. `web/ts/workers/worker.ts` reads it.
const WANTED_PART: &str = "wanted_part";
const PAGE_BYTES: usize = 1 << 16;
/// Cutting a shorter stretch saves next to nothing.
const LEAST_STRETCH: usize = 12;
/// The paths through these depend on where things lie in memory, which no rehearsal can foresee.
const NEVER_CUT: [&str; 5] = ["dlmalloc", "__rdl_", "__rust_", "memchr", "4core3str8converts"];

pub struct Cuts<'a> {
    engine: &'a Module<'a>,
    /// For each function, in order of start. The first is all of its code.
    stretches: Vec<Vec<Stretch>>,
}

struct Stretch {
    bytes: Range<usize>,
    /// The address of the byte that its probe sets.
    mark: usize,
    is_kept: bool,
}

impl<'a> Cuts<'a> {
    pub fn new(engine: &'a Module<'a>) -> Result<Self> {
        // The marks lie above the engine's own memory, and its heap grows above them.
        let mut marks = engine.memory_pages as usize * PAGE_BYTES..;
        let mut stretches = Vec::new();
        for function in &engine.functions {
            let is_kept = NEVER_CUT.iter().any(|name| function.name.contains(name));
            let found = find_stretches(function)?.into_iter().zip(&mut marks);
            stretches.push(found.map(|(bytes, mark)| Stretch { bytes, mark, is_kept }).collect());
        }
        Ok(Cuts { engine, stretches })
    }

    /// The engine, with a probe at the start of each stretch.
    pub fn probed_module(&self) -> Result<Vec<u8>> {
        let probed = |(function, stretches): (&Function, &Vec<Stretch>)| {
            let (mut body, mut copied) = (Vec::new(), 0);
            for stretch in stretches {
                body.extend_from_slice(&function.body[copied..stretch.bytes.start]);
                let mark = MemArg { offset: stretch.mark as u64, align: 0, memory_index: 0 };
                InstructionSink::new(&mut body).i32_const(0).i32_const(1).i32_store8(mark);
                copied = stretch.bytes.start;
            }
            [&body, &function.body[copied..]].concat()
        };
        let bodies: Vec<_> = self.engine.functions.iter().zip(&self.stretches).map(probed).collect();
        let last_mark = self.stretches.iter().flatten().last().context("there is no code")?.mark;
        let minimum = (last_mark / PAGE_BYTES + 1) as u64;
        let memory = MemoryType { minimum, maximum: None, memory64: false, shared: false, page_size_log2: None };
        Ok(with_bodies(self.engine, &bodies)?.replace(SectionId::Memory, &[memory])?.finish())
    }

    /// `memory` is that of [`Cuts::probed_module`], after the rehearsal.
    pub fn keep_what_ran(&mut self, memory: &[u8]) {
        self.stretches.iter_mut().flatten().for_each(|stretch| stretch.is_kept |= memory[stretch.mark] != 0);
    }

    pub fn keeps_any(&self, function: usize) -> bool {
        self.stretches[function][0].is_kept
    }

    pub fn keeps_all(&self, function: usize) -> bool {
        self.stretches[function].iter().all(|stretch| stretch.is_kept)
    }

    /// The engine with only what is kept, and this data.
    pub fn cut_module(&self, owners: &[Part], data: &[Segment<Vec<u8>>]) -> Result<Vec<u8>> {
        let wanted_part = self.engine.globals;
        let cut = |(index, function): (usize, &Function)| {
            let (mut body, mut done) = (Vec::new(), 0);
            if !self.keeps_any(index) {
                const NO_LOCALS: u8 = 0;
                (body, done) = (vec![NO_LOCALS], self.stretches[index][0].bytes.start);
            }
            for Stretch { bytes, .. } in self.stretches[index].iter().filter(|stretch| !stretch.is_kept) {
                if bytes.start >= done {
                    body.extend_from_slice(&function.body[done..bytes.start]);
                    let owner = owners[index] as i32;
                    InstructionSink::new(&mut body).i32_const(owner).global_set(wanted_part).unreachable();
                    done = bytes.end;
                }
            }
            [&body, &function.body[done..]].concat()
        };
        let bodies: Vec<_> = self.engine.functions.iter().enumerate().map(cut).collect();

        let mut global = encoded(&GlobalType { val_type: ValType::I32, mutable: true, shared: false });
        ConstExpr::i32_const(0).encode(&mut global);
        let export = [encoded(WANTED_PART), encoded(&ExportKind::Global), encoded(&wanted_part)].concat();
        let module = with_bodies(self.engine, &bodies)?.replace(SectionId::Data, data)?;
        let module = module.append(SectionId::Global, &global)?.append(SectionId::Export, &export)?;
        // Each part brings more segments, and only instructions that the engine lacks need their count.
        Ok(module.without(|section| section.id == SectionId::DataCount as u8).finish())
    }
}

fn with_bodies<'a>(engine: &Module<'a>, bodies: &[Vec<u8>]) -> Result<super::module::Edited<'a>> {
    engine.edit().replace(SectionId::Code, &bodies.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

/// The whole of a function's code, and each long stretch that begins where control may have parted or met.
fn find_stretches(function: &Function) -> Result<Vec<Range<usize>>> {
    let mut operators = FunctionBody::new(BinaryReader::new(function.body, 0)).get_operators_reader()?;
    let whole = operators.original_position()..function.body.len() - 1;
    let mut stretches = Vec::new();
    // For each open block, the starts of its stretches.
    let mut blocks = vec![Vec::new()];
    while !operators.eof() {
        let (operator, before) = operators.read_with_offset()?;
        if matches!(operator, Operator::End | Operator::Else) {
            let ended = blocks.pop().unwrap_or_default().into_iter().map(|start| start..before);
            stretches.extend(ended.filter(|stretch| stretch.len() >= LEAST_STRETCH));
        }
        use Operator::{Block, BrIf, Else, End, If, Loop, TryTable};
        if matches!(operator, Block { .. } | Loop { .. } | If { .. } | Else | TryTable { .. }) {
            blocks.push(Vec::new());
        }
        if matches!(operator, If { .. } | Else | BrIf { .. } | End) {
            blocks.last_mut().into_iter().for_each(|starts| starts.push(operators.original_position()));
        }
    }
    stretches.push(whole);
    stretches.sort_by_key(|stretch| stretch.start);
    Ok(stretches)
}

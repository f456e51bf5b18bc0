//! One output file, and the road that each function takes into it.

use std::sync::OnceLock;

use lanestep_interp::LdsUses;
use lanestep_ir::{Body, DataLayout, FunctionId, Global, Module};
use lanestep_target::{Signature, Target};

use crate::listing::Listing;
use crate::lower::{Context, lower};
use crate::machine::{Machine, Subject};
use crate::object_format::ObjectFormat;
use crate::{Compiled, Uniformity, Unsupported, aarch64, amdgpu, arm, data};

pub(crate) struct Unit<'a> {
    module: &'a Module,
    target: &'a Target,
    layout: DataLayout,
    back_end: BackEnd,
    format: ObjectFormat,
    listing: Listing,
    uniformity: Vec<Uniformity>,
    functions: usize,
    lds_uses: &'a OnceLock<LdsUses>,
}

#[derive(Clone, Copy, PartialEq)]
enum BackEnd {
    Arm,
    Aarch64,
    Amdgpu,
}

impl BackEnd {
    fn of(target: &Target) -> Result<Self, Unsupported> {
        let all = [
            (lanestep_arm::ARCH, Self::Arm),
            (lanestep_aarch64::ARCH, Self::Aarch64),
            (lanestep_amdgpu::ARCH, Self::Amdgpu),
        ];
        let found = all.into_iter().find(|(arch, _)| *arch == target.arch);
        found
            .map(|(_, back_end)| back_end)
            .ok_or_else(|| Unsupported { construct: target.arch.name().to_owned(), line: 0 })
    }
}

impl<'a> Unit<'a> {
    pub fn new(
        module: &'a Module,
        target: &'a Target,
        lds_uses: &'a OnceLock<LdsUses>,
    ) -> Result<Unit<'a>, Unsupported> {
        let back_end = BackEnd::of(target)?;
        let start = match back_end {
            BackEnd::Arm => arm::file_header(target).map(|header| (header, ObjectFormat::Elf)),
            BackEnd::Aarch64 => aarch64::object_format(target).map(|format| (String::new(), format)),
            BackEnd::Amdgpu => amdgpu::file_header(target).map(|header| (header, ObjectFormat::Elf)),
        };
        let (header, format) = start.map_err(|construct| Unsupported { construct, line: 0 })?;
        let mut listing = Listing::default();
        listing.directives(&header);
        Ok(Unit {
            back_end,
            format,
            module,
            target,
            layout: DataLayout::of_target(target),
            listing,
            uniformity: Vec::new(),
            functions: 0,
            lds_uses,
        })
    }

    /// Adds a function as part of a program that starts at `root`, and gives the functions that it names.
    pub fn add_function(&mut self, id: FunctionId, root: FunctionId) -> Result<Vec<FunctionId>, Unsupported> {
        let (module, function) = (self.module, self.module.function(id));
        let line = *function.lines.start();
        let refuse = |construct: String| Unsupported { construct, line };
        let body = function.body.as_ref().ok_or_else(|| match &function.error {
            Some(error) => Unsupported {
                construct: format!("IR that is not valid ({})", error.message),
                line: error.position.line,
            },
            None => refuse("a function without a body".into()),
        })?;
        let (name, mut signature) =
            (self.format.symbol(&function.name), function.signature(&self.layout).map_err(refuse)?);
        mark_unused(&mut signature, body);
        let (local_offsets, local_bytes) = self.place_lds(root);
        let subject = Subject { name: &name, number: self.functions, signature, line };
        let machine: Box<dyn Machine> = match self.back_end {
            BackEnd::Arm => Box::new(arm::Arm::new(self.target, subject).map_err(refuse)?),
            BackEnd::Aarch64 => Box::new(aarch64::Aarch64::new(self.target, subject).map_err(refuse)?),
            BackEnd::Amdgpu => Box::new(amdgpu::Amdgpu::new(self.target, subject, local_bytes).map_err(refuse)?),
        };
        let mut lowered = lower(
            &Context { module, layout: &self.layout, format: self.format, local_offsets: &local_offsets },
            function,
            body,
            &*machine,
        )?;

        let mut listing = Listing::default();
        listing.directives(&format!(".text\n{}", self.format.declare(&name, function.linkage, "function")));
        let divergent = machine.assemble(&mut lowered.graph, &mut listing).map_err(refuse)?;
        self.listing.append(listing);
        self.functions += 1;
        if let Some(divergent) = divergent {
            for (local, leaves) in body.locals.iter().zip(&lowered.values).filter(|(_, leaves)| !leaves.is_empty()) {
                self.uniformity.push(Uniformity {
                    function: function.name.clone(),
                    value: local.name.clone(),
                    ir_line: local
                        .definition
                        .map_or(line, |(block, at)| body.block(block).instructions[at as usize].position.line),
                    divergent: leaves.iter().any(|leaf| divergent[leaf.index()]),
                });
            }
        }
        Ok(lowered.references)
    }

    /// The offset of each global that is in LDS, and the size of them all.
    fn place_lds(&self, root: FunctionId) -> (Vec<Option<u64>>, u64) {
        let (mut offsets, mut size) = (vec![None; self.module.globals.len()], 0);
        if self.back_end == BackEnd::Amdgpu {
            let uses = self.lds_uses.get_or_init(|| LdsUses::new(self.module));
            for (id, offset) in uses.with_one_module_block(self.module, root, &self.layout).offsets {
                offsets[id.index()] = Some(offset);
                size = size.max(offset.saturating_add(self.layout.alloc_size(&self.module.global(id).ty)));
            }
        }
        (offsets, size)
    }

    pub fn add_global(&mut self, global: &Global) -> Result<(), Unsupported> {
        let in_lds = self.back_end == BackEnd::Amdgpu && global.address_space == amdgpu::LOCAL;
        if let Some(value) = global.initializer.as_ref().filter(|_| !in_lds && !global.name.starts_with("llvm.")) {
            let listing = data::define(self.module, &self.layout, self.format, global, value);
            self.listing.append(listing.map_err(|construct| Unsupported { construct, line: global.position.line })?);
        }
        Ok(())
    }

    pub fn finish(self, left_out: Vec<(String, Unsupported)>) -> Compiled {
        Compiled { asm: self.listing.text, origins: self.listing.origins, uniformity: self.uniformity, left_out }
    }
}

/// A pixel shader's unused inputs take no registers.
fn mark_unused(signature: &mut Signature, body: &Body) {
    let mut used = vec![false; body.locals.len()];
    let operands = body.instructions().flat_map(|instruction| instruction.op.operands());
    operands.filter_map(|operand| operand.local()).for_each(|id| used[id.index()] = true);
    for (parameter, _) in signature.parameters.iter_mut().zip(used).filter(|(_, used)| !used) {
        parameter.flags.push("unused".into());
    }
}

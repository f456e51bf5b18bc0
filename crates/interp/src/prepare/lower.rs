//! Lowers one function to a [`Routine`].

use std::cell::Cell;

use lanestep_bits::Bits;
use lanestep_ir::{BlockId, Body, Call, CastOp, Flags, FloatKind, FunctionId, Instruction, Op, Operand, Type, ValueId};
use lanestep_target::Convention;
use lanestep_target::inline_asm::{Model, Statement};
use lanestep_term::NoTerm;
use rustc_hash::FxHashSet;

use super::attendance::{self, Roll};
use super::call_site::{CallSite, Calling, pointee};
use super::constant::{Constants, block_address};
use super::order::BlockOrder;
use super::{
    Action, Edge, Extent, Notes, Parameter, Phi, Promises, Routine, Setting, Slot, Starters, Step, descriptors,
};
use crate::intrinsics::environment;
use crate::ops::float_mode::FloatMode;
use crate::ops::inline_asm::InlineAsm;
use crate::ops::variadic::Unnamed;
use crate::ops::{Operation, Reading, Semantics, Site, leaves_of, marked, quad, unaddressed};
use crate::{Lane, Limits, Stop, intrinsics};

/// The most scalars that a function's values and constants may hold together.
const MAX_REGISTERS: usize = 1 << 21;

struct Lowering<'a> {
    constants: Constants<'a>,
    id: FunctionId,
    body: &'a Body,
    /// Whether anything in the module can change the float mode.
    heeds_mode: bool,
    notes: &'a mut Notes,
    registers: Vec<Lane>,
    locals: Vec<Slot>,
    order: &'a BlockOrder,
    descriptors: FxHashSet<ValueId>,
    roll: Roll<'a>,
    /// The steps of each block, which has none for its phis.
    spans: Vec<std::ops::Range<usize>>,
}

pub(super) fn routine(setting: Setting, id: FunctionId, notes: &mut Notes) -> Result<Routine, Stop> {
    let function = setting.module.function(id);
    let line = *function.lines.start();
    let Some(body) = &function.body else {
        return Err(Stop::unsupported(format!("@{} has no readable body", function.name)).at(line));
    };
    let (float_mode, order) = (FloatMode::new(function, setting.target), BlockOrder::new(body));
    notes.reorders_floats |= float_mode.reorders;
    let (mut spans, mut end) = (vec![0..0; body.blocks.len()], 0);
    for &id in &order.blocks {
        let start = end;
        end += body.block(id).instructions.len() - body.block(id).phis().count();
        spans[id.index()] = start..end;
    }
    let constants = Constants { setting, function, float_mode: &float_mode };
    let heeds_mode = setting.module.functions.iter().any(|it| !it.defined && environment::is_setter(&it.name));
    let (registers, locals, descriptors) = (Vec::new(), Vec::new(), descriptors::of(setting.module, body));
    let roll = Roll::new(setting.module, function, body)?;
    let lowering =
        Lowering { constants, id, heeds_mode, body, notes, registers, locals, order: &order, descriptors, roll, spans };
    lowering.finish(id, line).map_err(|stop| stop.at(line))
}

impl Lowering<'_> {
    fn finish(mut self, id: FunctionId, line: u32) -> Result<Routine, Stop> {
        let (function, layout, first_step) =
            (self.constants.function, self.constants.setting.layout, self.notes.steps.len());
        for local in &self.body.locals {
            let leaves = leaves_of(&local.ty, layout)?;
            let slot = self.allocate(leaves.iter().map(|scalar| Lane::poison(scalar.bits())).collect())?;
            self.locals.push(slot);
        }
        let mut steps = Vec::new();
        for &block in &self.order.blocks {
            for instruction in self.body.block(block).instructions.iter().filter(|each| !matches!(each.op, Op::Phi(_)))
            {
                steps.push(self.step(instruction, block, steps.len()));
            }
        }
        let parameters = function.parameters.iter().zip(&self.locals).zip(0..).map(|((parameter, &slot), id)| {
            let byval = parameter.attributes.ty("byval").map(|ty| {
                let align = parameter.attributes.int("align").unwrap_or(layout.abi_align(ty));
                // The caller makes the copy, on a stack that it need not align further.
                (layout.alloc_size(ty), align.min(4), parameter.ty.address_space().unwrap_or(0))
            });
            Ok(Parameter {
                slot,
                promises: self.promises(&parameter.ty, Limits::of_attributes(&parameter.attributes))?,
                is_descriptor: self.descriptors.contains(&ValueId(id)),
                byval,
                pointee: pointee(&parameter.attributes, layout),
                is_uniform: parameter.attributes.has("inreg")
                    || Convention::from_keyword(&function.convention) == Convention::Kernel,
            })
        });
        let parameters = parameters.collect::<Result<_, Stop>>()?;
        let result = self.promises(&function.result, Limits::of_attributes(&function.result_attributes))?;
        let starters = attendance::starters(self.module(), function, self.body)?;
        self.notes.synchronises |= starters != Starters::Launched;
        Ok(Routine { function: id, line, registers: self.registers, parameters, result, steps, first_step, starters })
    }

    fn promises(&self, ty: &Type, mut limits: Limits) -> Result<Promises, Stop> {
        const NANS: u16 = 0x3;
        const INFINITIES: u16 = 0x204;
        for (flag, classes) in [(Flags::NNAN, NANS), (Flags::NINF, INFINITIES)] {
            if self.constants.float_mode.implied.contains(flag) {
                limits.nofpclass |= classes;
            }
        }
        Ok(Promises { leaves: leaves_of(ty, self.constants.setting.layout)?, limits })
    }

    fn allocate(&mut self, lanes: Vec<Lane>) -> Result<Slot, Stop> {
        if self.registers.len() + lanes.len() > MAX_REGISTERS {
            return Err(Stop::unsupported(format!("a function with more than {MAX_REGISTERS} scalars")));
        }
        let slot = Slot { start: self.registers.len() as u32, length: lanes.len() as u32 };
        self.registers.extend(lanes);
        Ok(slot)
    }

    fn slot(&mut self, operand: &Operand) -> Result<Slot, Stop> {
        match operand.local() {
            Some(id) => Ok(self.locals[id.index()]),
            None => self.allocate(self.constants.evaluate(operand)?),
        }
    }

    fn step(&mut self, instruction: &Instruction, block: BlockId, index: usize) -> Step {
        let (line, result) =
            (instruction.position.line, instruction.result.map(|id| self.locals[id.index()]).unwrap_or_default());
        let (action, operands) = self.action(instruction, block).unwrap_or_else(|stop| {
            self.notes.unsupported.get_or_insert(stop.clone().at(line));
            (Action::Stop(stop), Vec::new())
        });
        let decides = match instruction.op {
            Op::ICmp { .. } | Op::FCmp { .. } => Some(result),
            Op::Select { .. } | Op::CondBr { .. } => operands.first().copied(),
            _ => None,
        };
        self.notes.steps.push((line, decides.is_some()));
        self.notes.synchronises |=
            matches!(action, Action::Compute(Operation::Atomic(_) | Operation::Convergent(_) | Operation::Barrier, _));
        let attendance = self.roll.of(instruction);
        self.notes.switches_lanes_on |= attendance.extent > Extent::Own;
        self.notes.synchronises |= attendance.gathers()
            || matches!(
                action,
                Action::Compute(Operation::Steer(_) | Operation::NamedBarrier(_) | Operation::InlineAsm(_), _)
            );
        self.notes.keeps_journal |= marked::is_event(instruction.flags, instruction.metadata.as_deref());
        let (value, opcode, rank) = (instruction.result, instruction.op.name(), 2 * index as u32);
        let edges = if let Action::Branch { edges, .. } = &action { &edges[..] } else { &[] };
        let slots =
            operands.iter().copied().chain([result]).chain(edges.iter().flat_map(|edge| &edge.phis).map(|phi| phi.to));
        let words = |slot: Slot| {
            self.registers[slot.range()].first().map_or(0, |lane| lane.width().div_ceil(128).pow(2) as usize)
        };
        let size: usize = slots.map(|slot| slot.range().len() * words(slot)).fold(0, usize::saturating_add);
        let cost = 1 + u32::try_from(size / 64 + edges.len() / 64).unwrap_or(u32::MAX - 1);
        Step { action, operands, result, value, opcode, line, cost, rank, decides, attendance }
    }

    fn action(&mut self, instruction: &Instruction, block: BlockId) -> Result<(Action, Vec<Slot>), Stop> {
        let mut operands = instruction.op.operands();
        let action = match &instruction.op {
            Op::Ret(_) => Action::Return,
            Op::Unreachable => Action::Stop(Stop::undefined("unreachable")),
            Op::Br(target) => self.branch(block, Vec::new(), [*target])?,
            Op::CondBr { if_true, if_false, .. } => {
                self.branch(block, vec![Bits::from_bool(true)], [*if_true, *if_false])?
            }
            Op::Switch { default, cases, .. } => {
                operands.truncate(1);
                let values = cases.iter().filter_map(|case| case.0.as_int().cloned()).collect();
                self.branch(block, values, cases.iter().map(|case| case.1).chain([*default]))?
            }
            Op::IndirectBr { targets, .. } => {
                self.notes.has_indirect_branch = true;
                let addresses = targets
                    .iter()
                    .map(|block| block_address(self.constants.setting.target, self.id, block.index()))
                    .collect();
                let edges = targets.iter().map(|&to| self.edge(block, to)).collect::<Result<_, _>>()?;
                Action::IndirectBranch { addresses, edges }
            }
            Op::Call(call) if let Some(direct) = attendance::whole_wave_call(self.module(), instruction) => {
                operands.truncate(call.arguments.len());
                operands.rotate_left(1);
                self.call(instruction, &direct, &operands[..direct.arguments.len()], block)?
            }
            Op::Call(call) => {
                // An assumption's operand bundles are its subject.
                let is_assumption = call.function().is_some_and(|id| self.module().function(id).name == "llvm.assume");
                operands.truncate(if is_assumption { operands.len() - 1 } else { call.arguments.len() });
                let action = self.call(instruction, call, &operands, block)?;
                match action {
                    Action::Call { .. } => operands.push(&call.callee),
                    _ => operands.retain(|operand| operand.ty != Type::Metadata),
                }
                action
            }
            op => {
                let is_arithmetic =
                    matches!(op, Op::Binary { .. } | Op::FNeg(_) | Op::FCmp { .. } | Op::AtomicRmw { .. })
                        || matches!(op, Op::Cast { op, .. } if *op != CastOp::BitCast);
                let loads_descriptor = matches!(op, Op::Load { .. })
                    && instruction.result.is_some_and(|id| self.descriptors.contains(&id));
                let body = self.body;
                let is_undefined_store = unaddressed::is_plain_store(op, instruction.flags, body);
                self.notes.has_undefined_stores |= is_undefined_store;
                self.notes.uses_null |= unaddressed::is_at_null(op, body);
                let wide = wide_float(instruction, &operands).filter(|_| is_arithmetic);
                let rounds = self.heeds_mode && is_arithmetic && !matches!(op, Op::FNeg(_));
                let operation = self.operation(instruction, &operands, &|site| {
                    if let Some(access) = unaddressed::prepare(op, body, site) {
                        return Some(access);
                    }
                    let semantics = match wide {
                        Some(FloatKind::Fp128) => quad::instruction(op, site)?,
                        Some(_) => return None,
                        None if loads_descriptor => descriptors::loaded(Semantics::of(op, site)?, site.space(0)),
                        None => Semantics::of(op, site)?,
                    };
                    if is_undefined_store {
                        return Some(unaddressed::kept_on_request(semantics, site));
                    }
                    let semantics = marked::recorded(semantics, op, site);
                    Some(if rounds { environment::heeding_mode(semantics, None, site) } else { semantics })
                })?;
                compute(operation.ok_or_else(|| unmodelled(op.name(), wide))?)
            }
        };
        Ok((action, operands.iter().map(|operand| self.slot(operand)).collect::<Result<_, _>>()?))
    }

    fn operation(
        &mut self,
        instruction: &Instruction,
        operands: &[&Operand],
        prepare: &dyn Fn(&Site) -> Option<Semantics>,
    ) -> Result<Option<Semantics>, Stop> {
        for operand in operands {
            leaves_of(&operand.ty, self.constants.setting.layout)?;
        }
        let mut flags = instruction.flags;
        if instruction.ty.float_kind().is_some() || operands.iter().any(|operand| operand.ty.float_kind().is_some()) {
            flags |= self.constants.float_mode.implied | self.flags_of_condition(instruction);
        }
        let tolerance = Cell::new(None);
        let site = self.constants.site(operands, &instruction.ty, flags, &tolerance);
        let (is_extremum, metadata) = (self.is_extremum(instruction), instruction.metadata.as_deref());
        let mut operation = prepare(&Site { is_extremum, metadata, ..site });
        let is_fat = |at: usize| site.ty(at).address_space().is_some() && site.scalar(at).bits() > 64;
        if let Some(semantics) = operation.as_mut().filter(|_| (0..operands.len()).any(is_fat)) {
            semantics.reading = Reading::None(NoTerm("a pointer holds a buffer descriptor"));
        }
        self.notes.tolerances.extend(tolerance.get().map(|text| (instruction.position.line, text)));
        Ok(operation)
    }

    /// A select on an `nsz` comparison may become a minimum or maximum, which can return either zero.
    fn flags_of_condition(&self, instruction: &Instruction) -> Flags {
        let comparison = self.condition_of(instruction);
        if comparison.is_some_and(|it| it.flags.contains(Flags::NSZ)) { Flags::NSZ } else { Flags::NONE }
    }

    fn is_extremum(&self, instruction: &Instruction) -> bool {
        let comparison = self.condition_of(instruction).filter(|it| matches!(it.op, Op::FCmp { .. }));
        comparison.is_some_and(|it| instruction.op.operands()[1..].iter().all(|arm| it.op.operands().contains(arm)))
    }

    /// The instruction that computes a select's condition.
    fn condition_of(&self, instruction: &Instruction) -> Option<&Instruction> {
        let Op::Select { condition, .. } = &instruction.op else { return None };
        self.body.definition(condition.local()?)
    }

    fn module(&self) -> &lanestep_ir::Module {
        self.constants.setting.module
    }

    fn unnamed(&self, instruction: &Instruction, call: &Call, arguments: &[&Operand]) -> Result<Box<Unnamed>, Stop> {
        let Some(named) = call.fixed_arguments else { return Ok(Box::default()) };
        let setting = &self.constants.setting;
        arguments.iter().skip(named).try_for_each(|argument| leaves_of(&argument.ty, setting.layout).map(drop))?;
        let signature = call.signature(&instruction.ty, setting.module, setting.layout).ok();
        let areas = signature.and_then(|signature| setting.intrinsics.register_areas(&signature));
        Ok(Box::new(Unnamed::new(arguments, named..arguments.len(), areas, setting.target, setting.layout)))
    }

    fn call(
        &mut self,
        instruction: &Instruction,
        call: &Call,
        arguments: &[&Operand],
        block: BlockId,
    ) -> Result<Action, Stop> {
        if let Some(statement) = call.as_inline_asm(&instruction.ty, self.constants.setting.layout) {
            return statement.and_then(|it| self.inline_asm(instruction, call, it)).map_err(Stop::unsupported);
        }
        if let Some(id) = call.function()
            && let callee = self.constants.setting.module.function(id)
            && !callee.defined
        {
            let (name, is_in_asm) = (&callee.name, (self.constants.setting.is_external)(id));
            let own = self.constants.setting.intrinsics;
            let (stem, heeds_mode) = (intrinsics::without_types(name), self.heeds_mode);
            let prepare = |site: &Site| {
                let semantics = intrinsics::prepare(callee, is_in_asm, call, site, own)?;
                let constrained = stem.strip_prefix("llvm.experimental.constrained.");
                Some(if heeds_mode { environment::heeding_mode(semantics, constrained, site) } else { semantics })
            };
            if let Some(operation) = self.operation(instruction, arguments, &prepare)? {
                if intrinsics::graphics::is_stand_in(name) {
                    self.notes.stand_in.get_or_insert(instruction.position.line);
                }
                self.notes.keeps_journal |= intrinsics::buffer::is_marked(name, call);
                return Ok(compute(operation));
            }
            if callee.is_intrinsic() {
                return Err(unmodelled(stem, wide_float(instruction, arguments)));
            }
        }
        let (layout, variadic) = (self.constants.setting.layout, self.unnamed(instruction, call, arguments)?);
        let callee = call.function().map(|id| self.constants.setting.module.function(id));
        let declared = callee.into_iter().flat_map(|callee| callee.result_attributes.iter());
        let promised = Vec::from_iter(declared.chain(call.result_attributes.iter()).cloned()).into();
        let result = Box::new(self.promises(&instruction.ty, Limits::of_attributes(&promised))?);
        let rest = self.body.block(block).instructions.iter().rev().take(2).collect::<Vec<_>>();
        let next = rest.get(1).filter(|last_but_one| std::ptr::eq(**last_but_one, instruction)).map(|_| rest[0]);
        let calling = Calling { instruction, call, caller: self.constants.function, callee, next };
        self.notes.call_sites.push(calling.site(layout));
        Ok(Action::Call { site: self.notes.call_sites.len() - 1, variadic, result })
    }

    fn inline_asm(&mut self, instruction: &Instruction, call: &Call, statement: Statement) -> Result<Action, String> {
        let (Setting { intrinsics, layout, .. }, caller) = (self.constants.setting, self.constants.function);
        let model = intrinsics.inline_asm(&statement, &caller.signature(layout)?)?;
        let asm = InlineAsm { statement, model, site: self.notes.call_sites.len() };
        if let (Model::Comment(comment), true) = (&asm.model, asm.is_followed()) {
            let site = Calling { instruction, call, caller, callee: None, next: None }.site(layout);
            self.notes.call_sites.push(CallSite { comment: Some((comment.address, asm.statement.name())), ..site });
        }
        Ok(compute(asm.semantics()))
    }

    fn branch(
        &mut self,
        from: BlockId,
        cases: Vec<Bits>,
        targets: impl IntoIterator<Item = BlockId>,
    ) -> Result<Action, Stop> {
        let edges = targets.into_iter().map(|to| self.edge(from, to)).collect::<Result<_, _>>()?;
        Ok(Action::Branch { cases, edges })
    }

    fn edge(&mut self, from: BlockId, to: BlockId) -> Result<Edge, Stop> {
        let mut phis = Vec::new();
        for phi in self.body.block(to).phis() {
            let (Op::Phi(incoming), Some(id)) = (&phi.op, phi.result) else { continue };
            if let Some((value, _)) = incoming.iter().find(|(_, block)| *block == from) {
                phis.push(Phi {
                    from: self.slot(value)?,
                    to: self.locals[id.index()],
                    value: phi.result,
                    line: phi.position.line,
                });
            }
        }
        let last = self.order.loop_end[to.index()].filter(|_| self.order.is_back_edge(from, to));
        let wait_rank = last.map(|last| 2 * self.spans[last.index()].end as u32 - 1);
        Ok(Edge { target: self.spans[to.index()].start, phis, wait_rank })
    }
}

fn compute(Semantics { operation, reading }: Semantics) -> Action {
    Action::Compute(operation, reading)
}

fn wide_float(instruction: &Instruction, operands: &[&Operand]) -> Option<FloatKind> {
    let mut kinds = operands.iter().map(|operand| &operand.ty).chain([&instruction.ty]).filter_map(Type::float_kind);
    kinds.find(|kind| kind.format().is_none())
}

fn unmodelled(operation: &str, wide: Option<FloatKind>) -> Stop {
    Stop::unsupported(wide.map_or(operation.to_owned(), |kind| format!("{operation} on {}", kind.name())))
}

//! Decides between SGPRs and VGPRs for each node and hands it to its rule; also calls and the stack pointer.

use lanestep_amdgpu::abi::{Location, is_callee_saved};
use lanestep_target::Convention;

use super::divergence::Flow;
use super::frame::Frame;
use super::intrinsics::is_scalar_output;
use super::launch::{Item, is_graphics};
use super::operand::{Form, Operand};
use super::{Amdgpu, CONSTANT, FP, GLOBAL, LOCAL, RETURN_ADDRESS, SP, sgprs, vgpr, waits};
use crate::code::Bank::{self, General, Vector};
use crate::code::Reg;
use crate::graph::{Area, FloatOp, Graph, Id, Op, Ty};
use crate::select::{Rules, Selection, emit};

pub(super) struct Selector<'a> {
    pub target: &'a Amdgpu<'a>,
    pub graph: &'a Graph,
    pub flow: &'a Flow,
    pub frame: &'a Frame,
    pub state: Selection<'a>,
    /// Each block's mask of waiting lanes.
    pub waiting: Vec<Option<Reg>>,
    homes: Vec<Bank>,
}

impl<'a> Selector<'a> {
    pub fn new(target: &'a Amdgpu, graph: &'a Graph, flow: &'a Flow, frame: &'a Frame) -> Selector<'a> {
        let (state, waiting) = (Selection::new(graph, target.subject.number), vec![None; graph.blocks.len()]);
        let mut selector =
            Selector { target, graph, flow, frame, state, waiting, homes: vec![Vector; graph.nodes.len()] };
        // Scalar loads do not see vector stores, so they read only what the kernel cannot have changed yet.
        let changes_memory = |op: Op| op.has_effect() && op != Op::PrepareStack;
        let (read_only, mut unchanged) = (!graph.contains(changes_memory), target.is_kernel());
        let first_loop =
            (0..graph.blocks.len()).find(|&block| flow.predecessors[block].iter().any(|&from| from >= block));
        for id in graph.scheduled() {
            unchanged &= !changes_memory(graph[id].op)
                && (read_only || first_loop.is_none_or(|header| graph[id].block < header));
            selector.homes[id.index()] = if selector.is_scalar(id, unchanged) { General } else { Vector };
        }
        selector
    }

    /// The bank that a node is computed in. A boolean is a lane mask.
    pub fn home(&self, id: Id) -> Bank {
        self.homes[id.index()]
    }

    pub fn all_scalar(&self, ids: &[Id]) -> bool {
        ids.iter().all(|&id| self.home(id) == General && !self.flow.divergent[id.index()])
    }

    fn is_scalar(&self, id: Id, memory_unchanged: bool) -> bool {
        let node = &self.graph[id];
        match node.op {
            Op::Escape => false,
            _ if node.ty == Ty::BOOL => true,
            _ if self.flow.divergent[id.index()] => false,
            Op::Output => is_scalar_output(self.graph, id),
            Op::Phi | Op::Input(_) | Op::GrowStack | Op::FirstLane => true,
            Op::Add | Op::Sub if node.ty == Ty::DOUBLE => true,
            Op::Load(access) => {
                let constant = access.space == CONSTANT || access.space == GLOBAL && memory_unchanged;
                constant && !access.volatile && matches!(access.bytes, 4 | 8 | 16) && self.all_scalar(&node.args)
            }
            Op::Float(op, _) if !matches!(op, FloatOp::Neg | FloatOp::Abs) => false,
            Op::AddSat { .. } | Op::SubSat { .. } | Op::ReverseBytes => false,
            Op::MulHigh { .. } if self.target.generation < 9 => false,
            Op::Add | Op::Sub | Op::Mul | Op::Shl | Op::Shr { .. } | Op::Min { .. } | Op::Max { .. }
                if node.ty.is_vector() =>
            {
                false
            }
            _ => self.all_scalar(&node.args),
        }
    }

    /// A node's value in `bank`. A part of a tuple is that tuple's own registers.
    pub fn get(&mut self, id: Id, bank: Bank) -> Reg {
        let node = &self.graph[id];
        match self.part_of(id).filter(|_| bank == self.home(id)) {
            Some((whole, at)) => self.get(whole, bank).part(at, node.ty.words()),
            None => self.state.want(
                id,
                bank,
                if node.ty == Ty::BOOL && bank == General { self.target.mask_words() } else { node.ty.words() },
            ),
        }
    }

    /// The node that has all the words of this one, and where they start in it.
    fn part_of(&self, id: Id) -> Option<(Id, u32)> {
        let node = &self.graph[id];
        match node.op {
            Op::Cast | Op::Low | Op::Lane(0) => Some((node.args[0], 0)),
            Op::High => Some((node.args[0], 1)),
            Op::Lane(index) if self.graph[node.args[0]].ty.bits == 32 => Some((node.args[0], index)),
            Op::Build if node.ty.bits == 16 && self.graph[node.args[1]].op == Op::Undef => Some((node.args[0], 0)),
            Op::Pair => {
                let (whole, at) = self.part_of(node.args[0]).filter(|(_, at)| at % 2 == 0)?;
                (self.part_of(node.args[1]) == Some((whole, at + 1))).then_some((whole, at))
            }
            _ => None,
        }
    }

    /// The lane mask of a boolean. Only the bits of active lanes mean anything.
    pub fn mask(&mut self, id: Id) -> Reg {
        if self.graph[id].op != Op::Escape {
            return self.get(id, General);
        }
        // A mask made inside the loop would hold only the lanes of its last round.
        let (mask, kept) = (self.state.temporary(General, self.target.mask_words()), self.get(id, Vector));
        emit!(self, "v_cmp_ne_u32_e64 ={mask}, 0, {kept}");
        mask
    }

    /// Gives `to` the value of a node, with zero for what is undefined.
    pub fn assign(&mut self, to: Reg, id: Id) {
        for at in 0..to.width {
            let from = self.word(id, at);
            self.move_to(to.unit(at), from);
        }
    }

    fn compute(&mut self, id: Id, to: Reg) {
        let node = &self.graph[id];
        self.state.rule("move");
        match node.op {
            Op::Escape => {
                self.state.rule("keep-past-loop");
                if node.ty == Ty::BOOL {
                    let mask = Operand::mask(self.mask(node.args[0]));
                    return self.valu("v_cndmask_b32", Form::Long, to, &[0.into(), 1.into(), mask]);
                }
                self.assign(to, node.args[0]);
            }
            Op::Output => self.state.ask_for(node.args[0]),
            _ if node.ty == Ty::BOOL => self.boolean(to, id),
            Op::Input(reg) => self.state.copy(to, reg),
            Op::Phi => {
                self.state.rule("phi");
                let from = self.state.incoming(id, to.bank);
                self.state.copy(to, from);
            }
            Op::Undef | Op::Const(_) | Op::Pair => self.assign(to, id),
            Op::Build if node.ty.bits == 32 || self.graph.constant_words(id).is_some() => self.assign(to, id),
            Op::FirstLane => self.assign(to, node.args[0]),
            Op::Special(name) => emit!(self, "s_mov_b32 ={to}, {name}"),
            Op::StackPointer => emit!(self, "s_mov_b32 ={to}, {SP}"),
            Op::Frame(area) => self.frame_address(to, area),
            Op::GrowStack => self.grow_stack(to, node.args[0]),
            Op::Symbol(index) => self.symbol(to, index),
            Op::Flat(_) if node.args.len() == 2 => {
                self.state.rule("flat-pointer");
                (0..).zip(&node.args).for_each(|(at, &half)| self.assign(to.unit(at), half));
            }
            Op::Flat(space) => {
                self.state.rule("flat-pointer");
                let aperture = self.state.temporary(General, 2);
                emit!(self, "s_mov_b64 ={aperture}, src_{}_base", if space == LOCAL { "shared" } else { "private" });
                self.assign(to.unit(0), node.args[0]);
                self.move_to(to.unit(1), aperture.unit(1).into());
            }
            Op::Load(access) => self.load(to, access, node.args[0]),
            Op::Atomic(op, access) => self.atomic(to, Some(op), access, &node.args),
            Op::CompareExchange(access) => self.atomic(to, None, access, &node.args),
            Op::Float(op, format) => self.float(to, op, format, node),
            _ => self.integer(to, id),
        }
    }

    /// Copies a node to the bank that it is not computed in. `pending` says that it has not been computed yet.
    fn cross_banks(&mut self, id: Id, other: Reg, pending: bool) {
        let (node, home) = (&self.graph[id], self.home(id));
        let by_parts = matches!(node.op, Op::Undef | Op::Pair) || node.op == Op::Build && node.ty.bits == 32;
        if pending && !by_parts && self.part_of(id).is_none() && self.graph.constant_words(id).is_none() {
            let to = self.get(id, home);
            self.compute(id, to);
        }
        self.state.rule("cross-banks");
        self.assign(other, id);
    }

    /// A lane's own address for a stack pointer, which without flat scratch counts bytes for the whole wave.
    fn unscaled(&mut self, to: Reg, pointer: Reg) {
        match self.target.gpu.stack_scale().ilog2() {
            0 => emit!(self, "s_mov_b32 ={to}, {pointer}"),
            shift => emit!(self, "s_lshr_b32 ={to}, {pointer}, {shift}"),
        }
    }

    fn frame_address(&mut self, to: Reg, area: Area) {
        self.state.rule("frame-address");
        let (Some(base), offset) = self.frame.place(area) else {
            return self.move_to(to, self.frame.place(area).1.into());
        };
        self.unscaled(to, base);
        if offset != 0 {
            self.salu(&format!("{} ={to},", self.target.scalar_add()), &[to.into(), offset.into()]);
        }
    }

    /// Every lane gets as much as the lane that asks for most.
    fn grow_stack(&mut self, to: Reg, bytes: Id) {
        let (target, most) = (self.target, self.state.temporary(General, 1));
        if self.flow.divergent[bytes.index()] {
            let (sizes, again) = (self.get(bytes, Vector), self.state.new_label("tmp"));
            let (lanes, larger) = (self.state.temporary(General, target.mask_words()), target.vcc());
            let (mov, exec) = (target.on_masks("mov"), target.exec());
            let first = format!("{mov} &{lanes}, {exec}\n{again}:\nv_readfirstlane_b32 &{most}, {sizes}");
            let rest = format!(
                "v_cmp_lt_u32_e32 &{larger}, {most}, {sizes}\n{mov} {exec}, {larger}\ns_cbranch_execnz {again}"
            );
            emit!(self, "{first}\n{rest}\n{mov} {exec}, {lanes}");
        } else {
            self.assign(most, bytes);
        }
        self.unscaled(to, SP);
        if !target.gpu.flat_scratch {
            emit!(self, "s_lshl_b32 ={most}, {most}, {}", target.gpu.stack_scale().ilog2());
        }
        emit!(self, "{} ={SP}, {SP}, {most}", target.scalar_add());
    }

    /// The relocations count from the end of `s_getpc_b64` to each literal.
    fn symbol(&mut self, to: Reg, index: u32) {
        self.state.rule("symbol-address");
        let (symbol, low, high) = (&self.graph.symbols[index as usize], to.unit(0), to.unit(1));
        let (name, kind) = (&symbol.name, if symbol.local { "rel32" } else { "gotpcrel32" });
        let (extend, skipped) = if self.target.generation >= 12 {
            (format!("s_sext_i32_i16 {high}, {high}\n"), 4)
        } else {
            (String::new(), 0)
        };
        let [add, carry] = self.target.scalar_carry_pair(Op::Add);
        let offset = format!(
            "{add} {low}, {low}, {name}@{kind}@lo+{}\n{carry} {high}, {high}, {name}@{kind}@hi+{}",
            4 + skipped,
            12 + skipped
        );
        emit!(self, "s_getpc_b64 &{to}\n{extend}{offset}");
        if !symbol.local {
            emit!(self, "{} ={to}, {to}, 0x0", self.target.scalar_load(8));
        }
    }

    fn pass(&mut self, values: impl Iterator<Item = (Id, Reg)>) -> String {
        let pass = |(value, reg)| {
            if self.graph[value].op == Op::Undef {
                self.state.undefined(reg)
            } else {
                self.assign(reg, value)
            }
            reg.to_string()
        };
        values.map(pass).collect()
    }

    fn call(&mut self, site: u32, args: &[Id]) {
        self.state.rule("call");
        let callee = self.get(args[args.len() - 1], General);
        let passed = self.pass(args.iter().copied().zip(self.graph.calls[site as usize].registers.iter().copied()));
        let convention = if is_graphics(self.target.convention()) { Convention::AmdgpuGfx } else { Convention::C };
        let scalars = (0..self.target.gpu.sgpr_count()).map(|at| (Location::Sgpr(at), sgprs(at.into(), 1)));
        let registers = scalars.chain((0..256).map(|at| (Location::Vgpr(at), vgpr(at.into()))));
        let clobbered: String =
            registers.filter(|&(at, _)| !is_callee_saved(&convention, at)).map(|(_, reg)| format!("={reg}")).collect();
        emit!(self, "s_swappc_b64 ={RETURN_ADDRESS}, {callee} ;; {passed}{clobbered}");
    }

    /// An entry point points its scratch descriptor, or FLAT_SCRATCH, at its wave's part of scratch.
    fn prepare_stack(&mut self, args: &[Id]) {
        let (target, frame) = (self.target, self.frame);
        if !frame.needs_scratch() || !target.convention().is_entry_point() {
            return;
        }
        self.state.rule("prologue");
        let inputs: Vec<Reg> = args.iter().map(|&arg| self.get(arg, General)).collect();
        if let (&[offset, base], ..9) = (&inputs[..], target.generation) {
            // Here it holds a lane's size, and the wave's start in units of 256 bytes.
            let start = self.state.temporary(General, 1);
            emit!(self, "s_mov_b32 flat_scratch_lo, {}", base.unit(1));
            emit!(self, "s_add_u32 ={start}, {}, {offset}", base.unit(0));
            emit!(self, "s_lshr_b32 flat_scratch_hi, {start}, 8");
        } else if let [offset, base] = inputs[..] {
            let sum = self.state.temporary(General, 2);
            emit!(self, "s_add_u32 ={}, {}, {offset}", sum.unit(0), base.unit(0));
            emit!(self, "s_addc_u32 ={}, {}, 0", sum.unit(1), base.unit(1));
            for (at, half) in [(0, "lo"), (1, "hi")] {
                match target.generation {
                    9 => emit!(self, "s_mov_b32 flat_scratch_{half}, {}", sum.unit(at)),
                    _ => emit!(self, "s_setreg_b32 hwreg(HW_REG_FLAT_SCR_{}), {}", half.to_uppercase(), sum.unit(at)),
                }
            }
        }
        if let (Some(offset), false) = (inputs.first(), target.gpu.flat_scratch) {
            if target.launch_register(Item::ScratchDescriptor).is_none() {
                let wave32 = target.gpu.wave_size == 32;
                let format = target.spelling(&[
                    (6, "0xe8f000"),
                    (8, "0xe80000"),
                    (9, "0xe00000"),
                    (10, if wave32 { "0x31c16000" } else { "0x31e16000" }),
                ]);
                for (at, word) in (0..).zip(["SCRATCH_RSRC_DWORD0", "SCRATCH_RSRC_DWORD1", "-1", format]) {
                    emit!(self, "s_mov_b32 ={}, {word}", sgprs(at, 1));
                }
            }
            emit!(self, "s_add_u32 s0, s0, {offset}\ns_addc_u32 s1, s1, 0");
        }
        if target.gpu.flat_scratch {
            self.move_to(FP, 0.into());
        }
        if frame.moves_stack_pointer {
            self.move_to(SP, (frame.size() * target.gpu.stack_scale()).into());
        }
    }
}

impl<'a> Rules<'a> for Selector<'a> {
    fn state(&mut self) -> &mut Selection<'a> {
        &mut self.state
    }

    fn open(&mut self, block: usize) {
        self.open_block(block);
    }

    fn node(&mut self, id: Id) {
        let node = &self.graph[id];
        self.state.rule("move");
        match node.op {
            Op::Store(access) => self.store(access, &node.args),
            Op::Call { site, .. } => self.call(site, &node.args),
            Op::Instruction { .. } => self.instruction(id),
            Op::PrepareStack => self.prepare_stack(&node.args),
            Op::SetRegister(reg) => self.assign(reg, node.args[0]),
            Op::Trap => emit!(self, "s_trap 2"),
            Op::Fence(fence) => self.fence(fence),
            Op::Barrier => {
                self.state.rule("barrier");
                emit!(self, "{}", waits::ALL_MEMORY);
                emit!(
                    self,
                    "{}",
                    self.target.spelling(&[(6, "s_barrier"), (12, "s_barrier_signal -1\ns_barrier_wait -1")])
                );
            }
            _ => {
                let (home, wanted) = (self.home(id), self.state.wanted(id));
                if wanted[home as usize].is_some() || node.op.has_effect() {
                    let to = self.get(id, home);
                    self.compute(id, to);
                }
                let Some(other) = wanted[usize::from(home == General)] else { return };
                self.cross_banks(id, other, wanted[home as usize].is_none() && !node.op.has_effect());
            }
        }
    }

    fn close(&mut self, index: usize) {
        self.state.rule("phi");
        for (phi, value) in self.state.edge_arguments(index) {
            let to = self.state.incoming(phi, self.home(phi));
            self.assign(to, value);
        }
        if !self.graph.blocks[index].edges.is_empty() {
            return self.branch(index);
        }
        self.state.rule("result");
        let passed = self.pass(self.graph.results.iter().copied());
        emit!(self, ";; {passed}");
    }
}

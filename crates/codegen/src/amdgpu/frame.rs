//! The stack frame, the registers on offer, and the finished text of a function.
//!
//! The stack grows up: incoming arguments, spill slots, saved registers, locals. SGPRs spill to lanes of VGPRs.

use lanestep_amdgpu::abi::{Location, is_callee_saved};
use lanestep_target::{Convention, ValueType};

use super::divergence::Flow;
use super::selector::Selector;
use super::waits::ALL_MEMORY;
use super::{Amdgpu, EXEC, FP, PRIVATE, RETURN_ADDRESS, SP, VCC, vgpr};
use crate::code::{Bank, Code, Instruction, Reg};
use crate::graph::{Area, Graph, Op, Origin};
use crate::listing::{Listing, branch_targets};
use crate::regalloc::{RegisterFile, allocate};
use crate::select::select;

/// The first of the VGPRs whose lanes hold SGPRs, and how many there can be. Callees keep them.
const LANE_STORE: u32 = 40;
const LANE_STORES: u32 = 8;
/// The few above these stand for VCC, FLAT_SCRATCH and XNACK_MASK on some GPUs.
const SGPRS: u32 = 96;

/// Sizes are in bytes for one lane. Selection needs them, and allocation finds them, so both run until they are enough.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    incoming: u32,
    spills: u32,
    saved: u32,
    locals: u32,
    /// How many VGPRs are set aside for their lanes.
    lane_stores: u32,
    pub moves_stack_pointer: bool,
    touches_scratch: bool,
    /// `None` if the frame starts where scratch does.
    base: Option<Reg>,
}

impl Frame {
    fn locals_start(&self) -> u32 {
        (self.incoming + self.spills + self.saved).next_multiple_of(16)
    }

    pub fn size(&self) -> u32 {
        self.locals_start() + self.locals.next_multiple_of(16)
    }

    pub fn needs_scratch(&self) -> bool {
        self.touches_scratch || self.moves_stack_pointer || self.size() > 0
    }

    pub fn place(&self, area: Area) -> (Option<Reg>, u32) {
        match area {
            Area::Incoming => (self.base, 0),
            Area::Locals => (self.base, self.locals_start()),
            Area::Outgoing => (Some(SP), 0),
        }
    }
}

struct Function<'a> {
    target: &'a Amdgpu<'a>,
    frame: Frame,
}

impl RegisterFile for Function<'_> {
    fn order(&self, bank: Bank, _: bool) -> Vec<u32> {
        let (target, frame) = (self.target, &self.frame);
        if bank == Bank::Vector {
            let free = (0..256).filter(|number| !(LANE_STORE..LANE_STORE + frame.lane_stores).contains(number));
            let (kept, scratch): (Vec<u32>, Vec<u32>) = free.partition(|&number| self.preserves(vgpr(number)));
            return [scratch, kept].concat();
        }
        let has_stack = frame.needs_scratch() || !target.convention().is_entry_point();
        let reserved = |number: u32| {
            has_stack && (number < 4 && !target.gpu.flat_scratch || number == SP.first || number == FP.first)
        };
        (0..SGPRS).filter(|&number| !reserved(number) && !self.preserves(Reg::physical(bank, number, 1))).collect()
    }

    fn alignment(&self, bank: Bank, width: u32) -> u32 {
        match bank {
            Bank::General => width.next_power_of_two().min(4),
            Bank::Vector if self.target.gpu.aligned_vgprs() => width.min(2),
            _ => 1,
        }
    }
}

pub(super) fn assemble(target: &Amdgpu, graph: &Graph, flow: &Flow, listing: &mut Listing) -> Result<(), String> {
    let moves_stack_pointer = graph.contains(|op| matches!(op, Op::Call { .. } | Op::GrowStack | Op::StackPointer));
    let base = match (target.convention().is_entry_point(), moves_stack_pointer) {
        (true, _) => target.gpu.flat_scratch.then_some(FP),
        (_, true) => Some(FP),
        _ => Some(SP),
    };
    let touches_scratch =
        graph.contains(|op| matches!(op, Op::Load(access) | Op::Store(access) if access.space == PRIVATE));
    let [incoming, locals, _] = graph.areas;
    let frame =
        Frame { incoming, spills: 0, saved: 0, locals, lane_stores: 0, moves_stack_pointer, touches_scratch, base };
    let mut function = Function { target, frame };
    loop {
        let mut code = select(&mut Selector::new(target, graph, flow, &function.frame));
        allocate(&mut code, &function)?;
        let needed = function.needs(&code)?;
        if needed == function.frame {
            function.print(graph, &code, listing);
            return Ok(());
        }
        function.frame = needed;
    }
}

impl Function<'_> {
    fn preserves(&self, reg: Reg) -> bool {
        let location = if reg.bank == Bank::Vector { Location::Vgpr } else { Location::Sgpr };
        is_callee_saved(self.target.convention(), location(reg.first as u16))
    }

    /// Whether the caller's frame pointer has to be kept, which it is in the first lane store's lane 0.
    fn keeps_frame_pointer(&self) -> bool {
        self.frame.moves_stack_pointer && !self.target.convention().is_entry_point()
    }

    /// The VGPRs to save, and for each whether that means all its lanes.
    fn saved(&self, code: &Code) -> Vec<(Reg, bool)> {
        let (written, is_store) =
            (code.written(Bank::Vector), |number| (LANE_STORE..LANE_STORE + self.frame.lane_stores).contains(&number));
        let used = (0..256).filter(|&number| written[number as usize] || is_store(number));
        used.map(|number| (vgpr(number), is_store(number))).filter(|&(reg, _)| self.preserves(reg)).collect()
    }

    fn needs(&self, code: &Code) -> Result<Frame, String> {
        let frame = self.frame;
        let lanes = code.units_used(Bank::GeneralSpill) + u32::from(self.keeps_frame_pointer());
        let needed = Frame {
            spills: frame.spills.max(4 * code.units_used(Bank::VectorSpill)),
            saved: frame.saved.max(4 * self.saved(code).len() as u32),
            lane_stores: frame.lane_stores.max(lanes.div_ceil(self.target.gpu.wave_size)),
            ..frame
        };
        let out_of_reach = needed.spills + needed.saved > 0 && needed.locals_start() > self.target.stack_reach();
        if needed.lane_stores > LANE_STORES || out_of_reach {
            Err("more live values than registers and spill slots hold".into())
        } else {
            Ok(needed)
        }
    }

    fn print(&self, graph: &Graph, code: &Code, listing: &mut Listing) {
        let (target, subject) = (self.target, &self.target.subject);
        let end = graph.blocks.last().map_or(subject.line, |exit| exit.line);
        let mut all = Vec::new();
        let mut add = |texts: Vec<String>, origin| all.extend(texts.iter().map(|text| Instruction::new(text, origin)));
        add(self.prologue(code), Origin { line: subject.line, rule: "prologue" });
        let texts: Vec<String> = code.instructions().map(|instruction| instruction.render(&name)).collect();
        let targets = branch_targets(texts.iter().map(String::as_str));
        for (instruction, text) in code.instructions().zip(&texts) {
            if let Some((to, from)) = instruction.as_copy() {
                all.extend(self.copy(to, from).iter().map(|text| Instruction::new(text, instruction.origin)));
            } else if !text.starts_with(".LBB") || targets.contains(text.trim_end_matches(':')) {
                all.push(instruction.clone());
            }
        }
        all.extend(self.epilogue(code).iter().map(|text| Instruction::new(text, Origin { line: end, rule: "return" })));
        listing.directives(&format!(
            ".p2align {}\n{}:",
            if target.convention().is_entry_point() { 8 } else { 2 },
            subject.name
        ));
        let mut body = Listing::default();
        for instruction in target.insert_waits(all) {
            body.push(&instruction.render(&name), instruction.origin, false);
        }
        listing.append(target.insert_wait_states(body));
        listing.directives(&subject.end());
        let registers = self.register_counts(graph, code);
        if target.is_kernel() && target.target.triple_has("amdhsa") {
            listing.directives(&target.descriptor(self.frame.size(), self.frame.moves_stack_pointer, registers));
        } else if subject.signature.parameters.iter().any(|parameter| parameter.inreg) {
            // By this symbol a reader tells our convention from that of old llc, which ignored `inreg`.
            let (name, quote) = subject.name.strip_suffix('"').map_or((subject.name, ""), |open| (open, "\""));
            listing.directives(&format!(".set {name}.num_vgpr{quote}, {}", registers[1]));
        }
    }

    /// How many SGPRs and VGPRs a wave needs. What a callee uses is not known here.
    fn register_counts(&self, graph: &Graph, code: &Code) -> [u32; 2] {
        if graph.contains(|op| matches!(op, Op::Call { .. })) {
            return [SGPRS, 256];
        }
        let named = code.instructions().flat_map(|instruction| &instruction.operands).map(|&(reg, _)| reg);
        let scalars = named.filter(|reg| reg.bank == Bank::General && reg.first < VCC).map(|reg| reg.units().end);
        let lane_stores = if self.frame.lane_stores > 0 { LANE_STORE + self.frame.lane_stores } else { 0 };
        [
            scalars.fold(if self.frame.needs_scratch() { FP.units().end } else { 0 }, u32::max),
            code.units_used(Bank::Vector).max(lane_stores),
        ]
    }

    /// Stores or loads the saved VGPRs, while the stack pointer is where the caller left it.
    fn save_or_restore(&self, code: &Code, loads: bool) -> Vec<String> {
        let (target, mut texts) = (self.target, Vec::new());
        for (offset, (reg, all_lanes)) in (self.frame.incoming + self.frame.spills..).step_by(4).zip(self.saved(code)) {
            texts.extend(all_lanes.then(|| format!("{} {}, -1", target.on_masks("or_saveexec"), target.vcc())));
            texts.push(target.transfer(loads, reg, 4, &target.stack_address(Some(SP), offset)));
            texts.extend(all_lanes.then(|| format!("{} {}, {}", target.on_masks("mov"), target.exec(), target.vcc())));
        }
        texts
    }

    fn prologue(&self, code: &Code) -> Vec<String> {
        let target = self.target;
        if target.convention().is_entry_point() {
            return Vec::new();
        }
        let mut texts = [vec![target.entry_wait()], self.save_or_restore(code, false)].concat();
        if self.keeps_frame_pointer() {
            texts.push(format!("v_writelane_b32 +{}, {FP}, 0\ns_mov_b32 {FP}, {SP}", vgpr(LANE_STORE)));
            texts.push(format!(
                "{} {SP}, {SP}, {:#x}",
                target.scalar_add(),
                self.frame.size() * target.gpu.stack_scale()
            ));
        }
        texts
    }

    fn epilogue(&self, code: &Code) -> Vec<String> {
        match self.target.convention() {
            // A shader with a result runs on into the code that the driver appends.
            Convention::Shader(_) if self.target.subject.signature.result.ty != ValueType::Void => {
                vec![ALL_MEMORY.into()]
            }
            convention if convention.is_entry_point() => vec!["s_endpgm".into()],
            _ => {
                let restore = format!("s_mov_b32 {SP}, {FP}\nv_readlane_b32 {FP}, {}, 0", vgpr(LANE_STORE));
                let restore = self.keeps_frame_pointer().then_some(restore).into_iter();
                restore
                    .chain(self.save_or_restore(code, true))
                    .chain([format!("s_setpc_b64 {RETURN_ADDRESS}")])
                    .collect()
            }
        }
    }

    fn copy(&self, to: Reg, from: Reg) -> Vec<String> {
        let (target, wave_size) = (self.target, self.target.gpu.wave_size);
        let lane = |slot: Reg| {
            let index = slot.first + u32::from(self.keeps_frame_pointer());
            (vgpr(LANE_STORE + index / wave_size), index % wave_size)
        };
        let slot = |slot: Reg| target.stack_address(self.frame.base, self.frame.incoming + 4 * slot.first);
        let word = |at| match (to.unit(at), from.unit(at)) {
            (to, from) if to.bank == Bank::GeneralSpill => {
                format!("v_writelane_b32 +{}, {from}, {}", lane(to).0, lane(to).1)
            }
            (to, from) if from.bank == Bank::GeneralSpill => {
                format!("v_readlane_b32 ={to}, {}, {}", lane(from).0, lane(from).1)
            }
            (to, from) if to.bank == Bank::VectorSpill => target.transfer(false, from, 4, &slot(to)),
            (to, from) if from.bank == Bank::VectorSpill => target.transfer(true, to, 4, &slot(from)),
            (to, from) => {
                format!("{} ={to}, {from}", if to.bank == Bank::General { "s_mov_b32" } else { "v_mov_b32_e32" })
            }
        };
        if (to.bank, from.bank, to.width) == (Bank::General, Bank::General, 2) {
            return vec![format!("s_mov_b64 ={to}, {from}")];
        }
        // Tuples may overlap.
        if to.first > from.first { (0..to.width).rev().map(word).collect() } else { (0..to.width).map(word).collect() }
    }
}

fn name(reg: Reg) -> String {
    let letter = if reg.bank == Bank::Vector { 'v' } else { 's' };
    match (letter, reg.first, reg.width) {
        ('s', VCC | EXEC, _) => {
            format!("{}{}", if reg.first == VCC { "vcc" } else { "exec" }, if reg.width == 1 { "_lo" } else { "" })
        }
        (_, first, 1) => format!("{letter}{first}"),
        (_, first, width) => format!("{letter}[{first}:{}]", first + width - 1),
    }
}

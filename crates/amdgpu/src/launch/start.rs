//! Builds the waves of a run.

use lanestep_bits::lane::mask;
use lanestep_machine::{Diagnostic, Launch, Memory, junk};
use lanestep_target::address::{
    DISPATCH_PACKET, KERNEL_ARGUMENTS, PRIVATE_FRAME, QUEUE, RETURN_TO_CALLER, UNNAMED_ARGUMENTS,
};
use lanestep_target::{Address, Convention, Grid, Signature};

use super::plan::{Entry, Plan};
use super::sgprs::{Item, LaunchSgprs};
use crate::abi::{CallLayout, Frame, KernargLayout, Placed, STACK_POINTER, WORK_ITEM_IDS, image, shader_sgprs};
use crate::gpu::GFX1250;
use crate::memory::{SCRATCH_BASE, scratch_descriptor};
use crate::program::Code;
use crate::register::{EXEC, MODE, Registers, TTMP, UNITS};
use crate::wave::{Wave, lanes};

/// The SGPR pair that holds a function's return address.
pub(crate) const RETURN_ADDRESS: u16 = 30;
/// Where in scratch a function is told to put a result that is too large for registers: far above its frame.
pub(crate) const RESULT_SLOT: u32 = 0x100_0000;
/// Where graphics drivers keep the scratch descriptor, for code that loads it.
const DRIVER_TABLE: u64 = 0x0700_0000;
/// The size of one lane's scratch, for a kernel that asks.
const SCRATCH_SIZE: u64 = 0x4_0000;

impl Plan {
    pub fn start_waves(&self, code: &Code, launch: &Launch, memory: &mut Memory) -> Result<Vec<Wave>, Diagnostic> {
        let grid = launch.grid;
        check_grid(grid, code)?;
        let chosen = launch.layout.map(|text| LaunchSgprs::parse(text, code.gpu)).transpose()?;
        let set = launch.registers.iter().filter(|setting| setting.unit < UNITS && !setting.values.is_empty());
        let set = set.map(|setting| (Registers::of_unit(setting.unit), &setting.values));
        let set_vgprs = set.clone().filter(|(register, _)| register.vector).map(|(register, _)| register.first + 1);
        let vgpr_count = set_vgprs.fold(self.vgpr_count, u16::max);
        self.copy_by_reference(code, launch, memory);
        let start = |index: u32| {
            let first_item = grid.first_item_of_wave(index);
            let mut wave = Wave::new(code.gpu, vgpr_count, launch.seed, grid.group_of(first_item), first_item);
            let present = mask((grid.items_per_group() - first_item % grid.items_per_group()).min(grid.wave_size));
            wave.set_scalar(EXEC, 2, grid.active_lanes & present);
            wave.set_sgpr(MODE, self.mode.0);
            wave.scratch_offset = self.scratch_offset;
            let mut start = Start { wave, launch, memory, index, present, group_axes: self.group_axes };
            match &self.entry {
                Entry::Kernel { sgprs, id_count } => start.kernel(chosen.as_ref().unwrap_or(sgprs), *id_count),
                Entry::Function(layout) => start.function(layout, code),
                Entry::Shader(layout) => start.shader(layout, code),
                Entry::Bare => start.stack(self.bare_descriptor(code.gpu), code),
            }
            start.driver_table(code);
            start.preload(self.preload.clone());
            let mut wave = start.wave;
            if launch.signature.is_some_and(Signature::sets_exec) {
                wave.set_mask(EXEC, wave.exec() & u64::from(junk::register(launch.seed, EXEC.into(), first_item)));
            }
            for (register, values) in set.clone() {
                let threads = if register.vector { grid.wave_size as usize } else { 1 };
                (0..threads).for_each(|lane| wave.set_value(register, lane, values[lane % values.len()].into()));
            }
            wave
        };
        Ok((0..grid.group_count() * grid.waves_per_group()).map(start).collect())
    }

    /// The IR sees a `byref` kernel argument through its pointer, and the asm finds it among the arguments.
    fn copy_by_reference(&self, code: &Code, launch: &Launch, memory: &mut Memory) {
        let Some(signature) = launch.signature.filter(|signature| signature.convention == Convention::Kernel) else {
            return;
        };
        for (index, parameter) in signature.parameters.iter().enumerate() {
            if let (Some(size), [pointer]) = (parameter.byref, launch.argument(index, 0)) {
                let bytes = image::bytes(Address::global(pointer.to_u64()), size, memory);
                let offset = KernargLayout::new(signature, &code.target).offsets[index];
                memory.initialise(Address::global(KERNEL_ARGUMENTS + offset), &bytes);
            }
        }
    }
}

fn check_grid(grid: &Grid, code: &Code) -> Result<(), Diagnostic> {
    if grid.wave_size != code.gpu.wave_size {
        Err(Diagnostic::invalid(
            0,
            format!("the grid has waves of {}, and the target of {}", grid.wave_size, code.gpu.wave_size),
        ))
    } else if grid.item_count() == 0 {
        Err(Diagnostic::invalid(0, "the grid is empty"))
    } else if grid.items_per_group() > Grid::MAX_GROUP_SIZE {
        Err(Diagnostic::invalid(0, format!("a workgroup has at most {} work-items", Grid::MAX_GROUP_SIZE)))
    } else if grid.item_count() > Grid::MAX_ITEMS || grid.group_count() * grid.waves_per_group() > Grid::MAX_WAVES {
        Err(Diagnostic::unsupported(
            0,
            format!("more than {} work-items or {} waves", Grid::MAX_ITEMS, Grid::MAX_WAVES),
        ))
    } else {
        Ok(())
    }
}

/// A wave that is being set up.
struct Start<'a> {
    wave: Wave,
    launch: &'a Launch<'a>,
    memory: &'a mut Memory,
    /// The wave's index in the grid.
    index: u32,
    /// The lanes that have a work-item, active or not.
    present: u64,
    group_axes: [bool; 2],
}

impl Start<'_> {
    fn kernel(&mut self, sgprs: &LaunchSgprs, id_count: u16) {
        let (grid, gpu) = (self.launch.grid, self.wave.gpu);
        let group = grid.group_id(self.wave.group).map(u64::from);
        let wave_in_group = self.index % grid.waves_per_group();
        for (item, registers) in sgprs.iter() {
            let value = match item {
                Item::ScratchDescriptor => {
                    self.set_sgprs(registers.first, scratch_descriptor(gpu));
                    continue;
                }
                Item::Dispatch => DISPATCH_PACKET,
                Item::Queue => QUEUE,
                Item::Kernarg => KERNEL_ARGUMENTS,
                Item::FlatScratch if gpu.generation() < 9 => SCRATCH_SIZE << 32,
                Item::FlatScratch => SCRATCH_BASE,
                Item::ScratchSize => SCRATCH_SIZE,
                Item::GroupX => group[0],
                Item::GroupY => group[1],
                Item::GroupZ => group[2],
                Item::GroupInfo => {
                    (u32::from(wave_in_group == 0) << 31 | wave_in_group << 20 | grid.waves_per_group()).into()
                }
                Item::DispatchId => 0,
                Item::ScratchOffset => self.wave.scratch_offset.into(),
            };
            self.wave.set_scalar(registers.first, registers.count, value);
        }
        self.architected_ids();
        if gpu.packed_work_item_ids() {
            self.set_ids(0, |[x, y, z]| {
                x | if id_count > 1 { y << 10 } else { 0 } | if id_count > 2 { z << 20 } else { 0 }
            });
        } else {
            (0..id_count).for_each(|axis| self.set_ids(axis, |id| id[usize::from(axis)]));
        }
    }

    fn preload(&mut self, (words, first): (std::ops::Range<u32>, u16)) {
        for (word, sgpr) in words.zip(first..) {
            let mut bytes = [0; 4];
            self.memory.peek(Address::global(KERNEL_ARGUMENTS + 4 * u64::from(word)), &mut bytes);
            self.wave.set_sgpr(sgpr, u32::from_le_bytes(bytes));
        }
    }

    fn function(&mut self, layout: &CallLayout, code: &Code) {
        let gpu = self.wave.gpu;
        self.stack((!gpu.flat_scratch).then(|| scratch_descriptor(gpu)), code);
        if self.launch.signature.is_some_and(|signature| !signature.convention.is_graphics_call()) {
            for (first, value) in [(4, DISPATCH_PACKET), (6, QUEUE), (8, KERNEL_ARGUMENTS), (10, 0)] {
                self.wave.set_scalar(first, 2, value);
            }
            let [x, y, z] = self.launch.grid.group_id(self.wave.group);
            self.set_sgprs(12, [x, y, z, code.background.lds_kernel_number]);
            if WORK_ITEM_IDS < self.wave.vgpr_count() {
                self.set_ids(WORK_ITEM_IDS, |[x, y, z]| x | y << 10 | z << 20);
            }
        }
        self.architected_ids();
        self.arguments(layout);
    }

    /// After a shader's own SGPRs comes its scratch offset.
    fn shader(&mut self, layout: &CallLayout, code: &Code) {
        let flat_scratch = shader_sgprs(&code.target, code.gpu);
        if !flat_scratch.is_empty() {
            self.wave.set_scalar(flat_scratch.start, 2, SCRATCH_BASE);
        }
        let scratch_offset = if self.is_merged() { 5 } else { layout.sgpr_count().max(flat_scratch.end) };
        let is_driver_table = scratch_offset == 0 && code.target.triple_has("amdpal");
        if !code.gpu.architected_flat_scratch() {
            self.wave.set_sgpr(scratch_offset, if is_driver_table { DRIVER_TABLE as u32 } else { 0 });
        }
        if code.target.triple_has("mesa3d") {
            let [low, high, ..] = scratch_descriptor(code.gpu);
            self.wave.set_scalar(
                0,
                2,
                if self.stage() == "cs" { u64::from(high) << 32 | u64::from(low) } else { DRIVER_TABLE },
            );
            self.store_descriptor(DRIVER_TABLE);
        }
        self.architected_ids();
        self.arguments(layout);
    }

    /// Since gfx9 these stages run merged with the one before, and the hardware fills their first eight SGPRs.
    fn is_merged(&self) -> bool {
        self.wave.gpu.generation() >= 9 && matches!(self.stage(), "hs" | "gs")
    }

    fn stage(&self) -> &str {
        match self.launch.signature.map(|signature| &signature.convention) {
            Some(Convention::Shader(stage)) => stage,
            _ => "",
        }
    }

    /// Under `amdpal`, an entry point loads the scratch descriptor from a table whose address is in s0, whatever else
    /// s0 holds. Graphics stages read its first entry and compute stages its second.
    fn driver_table(&mut self, code: &Code) {
        let is_entry_point = self.launch.signature.is_some_and(|signature| signature.convention.is_entry_point());
        if !is_entry_point || !code.target.triple_has("amdpal") || !loads_driver_table(code, self.launch.entry) {
            return;
        }
        let sgpr = if self.is_merged() { 8 } else { 0 };
        if self.wave.junk_lanes(Registers::scalar(sgpr, 1)) != 0 {
            self.wave.set_sgpr(sgpr, DRIVER_TABLE as u32);
        }
        // A scalar load ignores the low two bits of its address.
        let table = u64::from(self.wave.sgpr(sgpr) & !3);
        self.store_descriptor(table);
        self.store_descriptor(table + 16);
    }

    fn store_descriptor(&mut self, address: u64) {
        self.memory.initialise(
            Address::global(address),
            scratch_descriptor(self.wave.gpu).map(u32::to_le_bytes).as_flattened(),
        );
    }

    fn stack(&mut self, descriptor: Option<[u32; 4]>, code: &Code) {
        descriptor.into_iter().for_each(|descriptor| self.set_sgprs(0, descriptor));
        self.wave.set_scalar(RETURN_ADDRESS, 2, code.layout.put_aside(RETURN_TO_CALLER));
        self.wave
            .set_sgpr(STACK_POINTER, (PRIVATE_FRAME as u32 + self.launch.stack_shift) * self.wave.gpu.stack_scale());
    }

    fn arguments(&mut self, layout: &CallLayout) {
        let Start { wave, launch, memory, .. } = self;
        let parameters = launch.signature.iter().flat_map(|signature| &signature.parameters);
        let placed: Vec<Placed> =
            parameters.zip(&layout.arguments).map(|(parameter, slots)| Placed::new(parameter, slots)).collect();
        // A shader's helper lanes get their inputs too.
        let is_shader = launch.signature.is_some_and(|signature| signature.convention.is_entry_point());
        let given = if is_shader { Grid::whole_quads(launch.grid.active_lanes) } else { launch.grid.active_lanes };
        // An SGPR keeps what the first active lane puts in it.
        for lane in (0..64).rev().filter(|lane| given & self.present & 1 << lane != 0) {
            let frame = Frame::new(wave, lane);
            for (index, placed) in placed.iter().enumerate() {
                frame.put(placed, launch.argument(index, wave.first_item + lane as u32), launch.seed, wave, memory);
            }
            if let Some(location) = layout.result_pointer {
                frame.set_word(location, RESULT_SLOT, wave, memory);
            }
            if let Some([low, high]) = layout.unnamed_list {
                frame.set_word(low, UNNAMED_ARGUMENTS as u32, wave, memory);
                frame.set_word(high, (UNNAMED_ARGUMENTS >> 32) as u32, wave, memory);
            }
        }
    }

    fn architected_ids(&mut self) {
        if self.wave.gpu.is(GFX1250) {
            // Its place in its cluster, and the cluster's last: each workgroup is alone.
            self.set_sgprs(TTMP + 6, [0]);
        }
        if self.wave.gpu.architected_sgprs() {
            let [x, y, z] = self.launch.grid.group_id(self.wave.group);
            let [y, z] = [y * u32::from(self.group_axes[0]), z * u32::from(self.group_axes[1])];
            self.set_sgprs(
                TTMP + 7,
                [y & 0xffff | z << 16, (self.index % self.launch.grid.waves_per_group()) << 25, x],
            );
        }
    }

    fn set_sgprs<const N: usize>(&mut self, first: u16, values: [u32; N]) {
        (first..).zip(values).for_each(|(sgpr, value)| self.wave.set_sgpr(sgpr, value));
    }

    fn set_ids(&mut self, vgpr: u16, encode: impl Fn([u32; 3]) -> u32) {
        for lane in lanes(self.present) {
            self.wave.set_lane(vgpr, lane, encode(self.launch.grid.local_id(self.wave.first_item + lane as u32)));
        }
    }
}

/// The table's address is made of s0 and the high half of the program counter.
fn loads_driver_table(code: &Code, entry: usize) -> bool {
    code.layout
        .statements
        .get(entry..)
        .unwrap_or_default()
        .iter()
        .take(4)
        .any(|statement| matches!(statement.mnemonic.as_str(), "s_getpc_b64" | "s_get_pc_i64"))
}

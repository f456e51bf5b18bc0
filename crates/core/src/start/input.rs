//! A start state in the form that runs, and its way to and from the stored form.

use std::collections::BTreeMap;

use lanestep_bits::Bits;
use lanestep_data::build;
use lanestep_interp::Bytes;
use lanestep_machine::{Diagnostic, Executor, Launch, Memory, RegisterInfo, RegisterKind, RegisterSetting, junk::Fill};
use lanestep_target::{Address, Grid, Scalar, Spans};

use super::{GridShape, Junk, StartState, supply::IrRun, values};
use crate::{Message, case::Runnable, referee::Referee};

#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub seed: u32,
    pub grid: Grid,
    /// For each parameter, the leaves that work-items take in turn.
    pub arguments: Vec<Vec<Vec<Bits>>>,
    pub memory: Vec<(Address, Bytes)>,
    /// Registers by name and text, and what that comes to.
    pub registers: Vec<(String, String)>,
    pub settings: Vec<RegisterSetting>,
    pub layout: Option<String>,
    pub junk: Junk,
    pub is_hostile: bool,
    /// Plain stores through `undef` count as volatile ones. No stored state has this.
    pub keeps_undefined_stores: bool,
}

impl Input {
    pub fn new(seed: u32, grid: Grid, arguments: Vec<Vec<Vec<Bits>>>) -> Self {
        let (memory, registers, settings, layout, junk) = Default::default();
        Self {
            seed,
            grid,
            arguments,
            memory,
            registers,
            settings,
            layout,
            junk,
            is_hostile: false,
            keeps_undefined_stores: false,
        }
    }

    pub fn junk_seed(&self) -> u64 {
        let fill = match self.junk {
            Junk::Random => Fill::Random,
            Junk::Zeros => Fill::Zeros,
            Junk::Ones => Fill::Ones,
            Junk::Mixed => Fill::Mixed,
            other => crate::convert::unhandled(other),
        };
        fill.seed(self.seed)
    }

    pub fn argument(&self, parameter: usize, item: u32) -> &[Bits] {
        let items = &self.arguments[parameter];
        &items[item as usize % items.len()]
    }

    /// An empty text makes the register junk again.
    pub fn set_register(&mut self, register: &RegisterInfo, text: &str) -> Result<(), String> {
        let settings = if text.is_empty() { Vec::new() } else { settings(register, text, self.grid.wave_size)? };
        self.registers.retain(|(name, _)| !name.eq_ignore_ascii_case(&register.name));
        self.registers.extend((!text.is_empty()).then(|| (register.name.clone(), text.to_owned())));
        self.settings.retain(|setting| !register.unit_range().contains(&setting.unit));
        self.settings.extend(settings);
        Ok(())
    }

    fn launch<'a>(&'a self, runnable: &'a Runnable, diagnose: bool) -> Launch<'a> {
        Launch {
            entry: runnable.entry,
            name: &runnable.name,
            signature: runnable.signature.as_ref(),
            arguments: &self.arguments,
            grid: &self.grid,
            registers: &self.settings,
            layout: self.layout.as_deref(),
            seed: self.junk_seed(),
            stack_shift: if self.is_hostile { self.seed % 16 * 16 } else { 0 },
            diagnose,
        }
    }

    /// The memory that both sides start from.
    pub fn initial_memory(&self, runnable: &Runnable) -> Memory {
        let mut memory = runnable.image.with_seed(self.junk_seed());
        for (address, bytes) in &self.memory {
            memory.initialise(*address, bytes);
        }
        runnable.kernel.iter().for_each(|kernel| kernel.write_hidden_arguments(&self.grid, &mut memory));
        runnable.program.prepare_memory(&self.launch(runnable, false), &mut memory);
        memory
    }

    /// Starts the asm alone, from [`Input::initial_memory`].
    pub fn start(
        &self,
        runnable: &Runnable,
        mut memory: Memory,
        diagnose: bool,
    ) -> Result<Box<dyn Executor>, Diagnostic> {
        if !runnable.own_data.is_empty() {
            let set = Spans::from_iter(self.memory.iter().map(|(address, bytes)| (*address, bytes.len() as u64)));
            let own = runnable.own_data.iter().filter(|(address, _)| !set.contains(*address));
            own.for_each(|(address, byte)| memory.initialise(*address, &[*byte]));
        }
        runnable.program.start(&self.launch(runnable, diagnose), memory)
    }

    /// Starts the asm in the surroundings that the IR had on its run.
    pub fn start_beside(
        &self,
        runnable: &Runnable,
        run: &IrRun,
        diagnose: bool,
    ) -> Result<Box<dyn Executor>, Diagnostic> {
        let mut machine = self.start(runnable, run.memory.clone(), diagnose)?;
        if let (Ok(ir), Ok(expected)) = (&runnable.ir, &run.outcome) {
            let referee = Referee::new(runnable, ir, self, expected, run.reversed.borrow().clone());
            machine.world_mut().diverts = referee.diverts();
            machine.world_mut().referee = Some(Box::new(referee));
        }
        Ok(machine)
    }

    pub fn store(&self, runnable: &Runnable) -> StartState {
        let Grid { group_size, groups, first_group, wave_size, active_lanes } = self.grid;
        let active_lanes = format!("{active_lanes:#x}");
        let shape =
            || build!(GridShape { group_size, groups, first_group, active_lanes, ..GridShape::wave(wave_size) });
        let arguments = self.arguments.iter().zip(runnable.parameters());
        build!(StartState {
            version: if self.is_hostile || self.junk != Junk::Random { 2 } else { 1 },
            seed: self.seed,
            arguments: arguments
                .map(|(items, p)| values::print(items, &p.ty.leaves(), self.grid.item_count()))
                .collect(),
            memory: store_memory(&self.memory),
            registers: self.registers.clone(),
            grid: (self.grid != Grid::wave(wave_size)).then(shape),
            layout: self.layout.clone(),
            junk: self.junk,
            hostile: self.is_hostile,
            ..StartState::empty()
        })
    }

    pub fn load(runnable: &Runnable, state: &StartState) -> Result<Self, Message> {
        if state.version > StartState::VERSION {
            return Err(Message::error(format!(
                "the start state has version {}, from a newer lanestep",
                state.version
            )));
        }
        let parameters = runnable.parameters();
        if state.arguments.len() != parameters.len() {
            let (needed, given) = (parameters.len(), state.arguments.len());
            return Err(Message::error(format!("@{} takes {needed} arguments, not {given}", runnable.name)));
        }
        let mut input = Self::new(state.seed, load_grid(runnable, state.grid.as_ref())?, Vec::new());
        for (parameter, text) in parameters.iter().zip(&state.arguments) {
            let items = if runnable.is_per_item(parameter) { input.grid.item_count() } else { 1 };
            let value = values::parse(text, &parameter.ty.leaves(), items);
            input.arguments.push(value.map_err(|why| Message::error(format!("%{}: {why}", parameter.name)))?);
        }
        if let Some(broken) = runnable.preconditions.broken_by(&input) {
            return Err(Message::error(format!("the input breaks the precondition {broken}")));
        }
        for (address, hex) in &state.memory {
            let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok());
            let chunk = address.parse().ok().zip(bytes.collect());
            input.memory.push(chunk.ok_or_else(|| Message::error("the start state's memory is damaged"))?);
        }
        let registers = if state.registers.is_empty() { Vec::new() } else { runnable.program.registers() };
        for (name, text) in &state.registers {
            let register = registers.iter().find(|register| register.name.eq_ignore_ascii_case(name));
            let register =
                register.ok_or_else(|| Message::error(format!("there is no argument or register {name}")))?;
            let settings = settings(register, text, input.grid.wave_size);
            input.settings.extend(settings.map_err(|why| Message::error(format!("{name}: {why}")))?);
        }
        Ok(Self {
            registers: state.registers.clone(),
            layout: state.layout.clone(),
            junk: state.junk,
            is_hostile: state.hostile,
            ..input
        })
    }
}

/// Joins neighbouring bytes; a later chunk wins.
fn store_memory(chunks: &[(Address, Bytes)]) -> Vec<(String, String)> {
    let bytes =
        chunks.iter().flat_map(|(start, bytes)| (0..).map(|index| start.plus(index)).zip(bytes.iter().copied()));
    let bytes = Vec::from_iter(bytes.collect::<BTreeMap<Address, u8>>());
    let runs = bytes.chunk_by(|(a, _), (b, _)| a.plus(1) == *b);
    runs.map(|run| (run[0].0.to_string(), run.iter().map(|(_, byte)| format!("{byte:02x}")).collect())).collect()
}

/// A state made for another target keeps as much of its grid as this one can run.
fn load_grid(runnable: &Runnable, shape: Option<&GridShape>) -> Result<Grid, Message> {
    let wave = Grid::wave(runnable.program.wave_size());
    let Some(shape) = shape.filter(|_| wave.wave_size > 1) else { return Ok(wave) };
    let active_lanes = Bits::parse(64, shape.active_lanes.trim()).map(|bits| bits.to_u64());
    let active_lanes = active_lanes.ok_or_else(|| Message::error("the active lanes must be a mask such as 0xff"))?;
    let GridShape { group_size, groups, first_group, .. } = *shape;
    let mut grid = Grid { group_size, groups, first_group, active_lanes, ..wave };
    if !runnable.is_kernel() && grid.item_count() > wave.wave_size {
        grid = Grid { first_group, active_lanes, ..wave };
    }
    super::shape::within_limits(grid).map_err(Message::error)
}

fn settings(register: &RegisterInfo, text: &str, wave_size: u32) -> Result<Vec<RegisterSetting>, String> {
    let items = if register.kind == RegisterKind::PerThread { wave_size } else { 1 };
    let join = |leaves: Vec<Bits>| leaves.into_iter().reduce(|low, high| low.concat(&high));
    let values: Vec<Bits> =
        values::parse(text, &lane_types(register, text)?, items)?.into_iter().filter_map(join).collect();
    let units = values.first().map_or(0, |value| value.width().div_ceil(32));
    let setting = |(index, unit): (u32, u16)| RegisterSetting {
        unit,
        values: values.iter().map(|value| value.lshr(index * 32).to_u64() as u32).collect(),
    };
    Ok((0..units).zip(register.first_unit..).map(setting).collect())
}

/// A register takes its lanes from the text: as many as there are values, and floats if any is one. A float type that
/// the text names fills a vector. In a word it takes the low bits, and a `double` the next register too.
fn lane_types(register: &RegisterInfo, text: &str) -> Result<Vec<Scalar>, String> {
    let (width, first_turn) = (u32::from(register.units) * 32, text.split(';').next().unwrap_or_default());
    let count = values::elements(first_turn).len() as u32;
    if let Some(float @ Scalar::Float(_)) = values::declared_type(text) {
        let is_alone = width == 32 && count == 1 && !text.starts_with("splat");
        return Ok(vec![float; if is_alone { 1 } else { (width / float.bits()).max(1) as usize }]);
    }
    let lanes = match count {
        0 | 1 if register.kind == RegisterKind::Packed && (width > 64 || text.contains("lane")) => width / 32,
        count => count.max(1),
    };
    if !width.is_multiple_of(lanes) {
        return Err(format!("{lanes} lanes do not fill {width} bits"));
    }
    let float = lanestep_bits::FloatFormat::of_width(width / lanes).filter(|_| values::is_float(first_turn));
    Ok(vec![float.map_or(Scalar::Int(width / lanes), Scalar::Float); lanes as usize])
}

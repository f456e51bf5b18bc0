//! Runs the instructions that steer a wave rather than compute.

mod counter;
mod decode;
mod hardware_register;
mod table;

use lanestep_machine::{Format, Kind, Trace};

pub(crate) use self::counter::{Counter, Limits};
pub(crate) use self::decode::list;
use self::hardware_register::Field;
pub(crate) use self::table::Definition;
use crate::gpu::Gpu;
use crate::register::{EXEC, M0, Registers, SCC, VCC};
use crate::scalar::Source;
use crate::syntax::Status;
use crate::uses::{Role, Uses};
use crate::wave::Wave;

const ADDRESS: Format = Format::new(64, Kind::Address);

pub(crate) enum Op {
    Nothing,
    /// This many wait states.
    Idle(u8),
    Message,
    Cache(Counter),
    Wait(Limits),
    Branch {
        condition: Option<(Status, bool)>,
        target: usize,
    },
    /// `link` is an SGPR pair and the return address to put in it.
    Jump {
        link: Option<(u16, u64)>,
        to: Option<Source>,
    },
    End,
    Trap,
    Barrier {
        signal: bool,
        wait: bool,
    },
    Extract {
        destination: u16,
        source: Source,
        field: Field,
    },
    SetRegister(Update),
    Update(Vec<Update>),
    /// M0 is added to the destination's number if `to`, else to the source's.
    MoveRelative {
        destination: Registers,
        source: Source,
        to: bool,
    },
}

/// Sets a field of one scalar register.
pub(crate) struct Update {
    register: u16,
    field: Field,
    value: Source,
}

impl Update {
    fn uses(&self, uses: &mut Uses) {
        self.value.uses(Role::Read, uses);
        uses.add(Registers::scalar(self.register, 1), Role::Merged);
    }
}

/// What the wave does after an instruction.
pub(crate) enum Flow {
    Next,
    Goto(usize),
    Branch {
        taken: bool,
        target: usize,
    },
    /// A call has the address to which it returns.
    Jump {
        address: u64,
        link: Option<u64>,
    },
    End,
    Trap,
    Barrier {
        signal: bool,
        wait: bool,
    },
}

impl Op {
    #[inline]
    pub fn execute(&self, wave: &mut Wave, trace: Option<&mut Trace>) -> Flow {
        let mut step = Step { wave, trace };
        match *self {
            Op::Nothing | Op::Idle(_) | Op::Message | Op::Cache(_) | Op::Wait(_) => {}
            Op::Branch { condition: None, target } => return Flow::Goto(target),
            Op::Branch { condition: Some((status, wanted)), target } => {
                let registers = tested(status, step.wave.gpu);
                let is_scc = status == Status::Scc;
                let value = step.read(Source::Sgprs(registers), if is_scc { Format::FLAG } else { bits(registers) });
                return Flow::Branch { taken: ((value != 0) == is_scc) == wanted, target };
            }
            Op::Jump { link, to } => {
                let address = to.map(|source| step.read(source, ADDRESS));
                if let Some((first, address)) = link {
                    step.write_constant(Registers::scalar(first, 2), address);
                }
                if let Some(address) = address {
                    return Flow::Jump { address, link: link.map(|(_, address)| address) };
                }
            }
            Op::End => return Flow::End,
            Op::Trap => return Flow::Trap,
            Op::Barrier { signal, wait } => return Flow::Barrier { signal, wait },
            Op::Extract { destination, source, field } => {
                let whole = step.read(source, Format::WORD);
                step.write(Registers::scalar(destination, 1), field.extract(whole));
            }
            Op::SetRegister(ref update) => step.update(update),
            Op::Update(ref updates) => updates.iter().for_each(|update| step.update(update)),
            Op::MoveRelative { destination, source, to } => step.move_relative(destination, source, to),
        }
        Flow::Next
    }

    pub fn uses(&self, gpu: Gpu, uses: &mut Uses) {
        match *self {
            Op::Branch { condition: Some((status, _)), .. } => uses.read(tested(status, gpu)),
            Op::Jump { link, to } => {
                to.into_iter().for_each(|source| source.uses(Role::Read, uses));
                link.into_iter().for_each(|(first, _)| uses.write(Registers::scalar(first, 2)));
            }
            Op::Extract { destination, source, .. } => {
                source.uses(Role::Copied, uses);
                uses.write(Registers::scalar(destination, 1));
            }
            Op::Update(ref updates) => {
                uses.indexed = updates.iter().any(|update| update.register == M0);
                updates.iter().for_each(|update| update.uses(uses));
            }
            Op::SetRegister(ref update) => update.uses(uses),
            Op::MoveRelative { destination, source, to } => {
                uses.read(Registers::scalar(M0, 1));
                source.uses(Role::Copied, uses);
                uses.add(destination, if to { Role::Merged } else { Role::Written });
            }
            _ => {}
        }
    }
}

/// The registers that a branch looks at.
fn tested(status: Status, gpu: Gpu) -> Registers {
    match status {
        Status::VccZero => Registers::scalar(VCC, gpu.mask_words()),
        Status::ExecZero => Registers::scalar(EXEC, gpu.mask_words()),
        _ => Registers::scalar(SCC, 1),
    }
}

fn bits(registers: Registers) -> Format {
    Format::new(32 * registers.count, Kind::Bits)
}

/// A wave whose accesses go to the trace, if there is one.
struct Step<'a> {
    wave: &'a mut Wave,
    trace: Option<&'a mut Trace>,
}

impl Step<'_> {
    fn read(&mut self, source: Source, format: Format) -> u64 {
        if let Some(trace) = &mut self.trace {
            source.trace(self.wave, format, trace);
        }
        source.read(self.wave)
    }

    fn write(&mut self, registers: Registers, value: u64) {
        self.wave.set_scalar(registers.first, registers.count, value);
        if let Some(trace) = &mut self.trace {
            trace.write(&registers.to_string(), self.wave.traced(registers, 0, 0, bits(registers)));
        }
    }

    fn update(&mut self, update: &Update) {
        let value = self.read(update.value, Format::WORD);
        let whole = self.wave.sgpr(update.register).into();
        self.write(Registers::scalar(update.register, 1), update.field.insert(whole, value));
    }

    fn write_constant(&mut self, registers: Registers, address: u64) {
        self.wave.set_scalar(registers.first, registers.count, address);
        if let Some(trace) = &mut self.trace {
            trace.write_from(&registers.to_string(), self.wave.traced(registers, 0, 0, ADDRESS), Vec::new());
        }
    }

    /// Past the last SGPR, a read gives s0 and a write is dropped.
    fn move_relative(&mut self, destination: Registers, source: Source, to: bool) {
        let (index, limit) = (self.wave.sgpr(M0), self.wave.gpu.sgpr_count());
        let indexed = |registers: Registers| {
            let first = u16::try_from(index).ok()?.checked_add(registers.first)?;
            (first <= limit - u16::from(registers.count)).then_some(Registers { first, ..registers })
        };
        let source = match source {
            Source::Sgprs(registers) if !to => {
                Source::Sgprs(indexed(registers).unwrap_or(Registers { first: 0, ..registers }))
            }
            _ => source,
        };
        let value = self.read(source, bits(destination));
        self.read(Source::Sgprs(Registers::scalar(M0, 1)), Format::new(32, Kind::Unsigned));
        if let Some(destination) = if to { indexed(destination) } else { Some(destination) } {
            self.write(destination, value);
        }
    }
}

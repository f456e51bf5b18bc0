//! Runs the instructions that steer a wave rather than compute.

mod counter;
mod decode;
mod hardware_register;
mod named_barrier;
mod table;

use lanestep_machine::{Format, Kind, Trace};
use lanestep_term::Value;

pub(crate) use self::counter::{Counter, Limits};
pub(crate) use self::decode::list;
use self::hardware_register::Field;
pub(crate) use self::named_barrier::{NamedBarrier, Verb};
pub(crate) use self::table::Definition;
use crate::gpu::Gpu;
use crate::register::{EXEC, M0, Registers, SCC, VCC};
use crate::scalar::{Source, Step};
use crate::shown::unshown;
use crate::syntax::Status;
use crate::uses::{Role, Uses};
use crate::wave::Wave;

const ADDRESS: Format = Format::new(64, Kind::Address);

pub(crate) enum Op {
    Nothing,
    /// It changes nothing here, and on hardware keeps clear of a hazard.
    Precaution,
    /// This many wait states.
    Idle(u8),
    Message,
    /// Inline asm that is only a comment.
    Remark,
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
    NamedBarrier(NamedBarrier),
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
    fn execute(&self, step: &mut Step) {
        let value = step.read(self.value, Format::WORD).cast();
        let whole = self.field.insert(step.wave.read_sgpr(self.register), value);
        step.write(Registers::scalar(self.register, 1), unshown(whole).cast(), Format::WORD);
    }

    fn uses(&self, uses: &mut Uses) {
        self.value.uses(Role::Read, uses);
        uses.add(Registers::scalar(self.register, 1), Role::Merged);
    }
}

/// What the wave does after an instruction.
pub(crate) enum Flow {
    Next,
    /// On to the next, once the run has dealt with the statement's remark.
    Remark,
    Goto(usize),
    /// On to the next, once the run has done this to the workgroup's barriers, or else answered a question on them.
    NamedBarrier(Option<lanestep_target::barrier::BarrierOp>),
    Branch {
        taken: Value<bool>,
        target: usize,
    },
    /// A call has the address to which it returns.
    Jump {
        address: Value<u64>,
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
            Op::Nothing | Op::Precaution | Op::Idle(_) | Op::Message | Op::Cache(_) | Op::Wait(_) => {}
            Op::Branch { condition: None, target } => return Flow::Goto(target),
            Op::Branch { condition: Some((status, wanted)), target } => {
                let registers = tested(status, step.wave.gpu);
                let is_scc = status == Status::Scc;
                let value = step.read(Source::Sgprs(registers), if is_scc { Format::FLAG } else { bits(registers) });
                let holds = if is_scc { value.ne(0) } else { value.eq(0) };
                return Flow::Branch { taken: holds.eq(wanted), target };
            }
            Op::Jump { link, to } => {
                let address = to.map(|source| step.read(source, ADDRESS));
                if let Some((first, address)) = link {
                    step.write_constant(Registers::scalar(first, 2), address, ADDRESS);
                }
                if let Some(address) = address {
                    return Flow::Jump { address, link: link.map(|(_, address)| address) };
                }
            }
            Op::Remark => return Flow::Remark,
            Op::End => return Flow::End,
            Op::Trap => return Flow::Trap,
            Op::Barrier { signal, wait } => return Flow::Barrier { signal, wait },
            Op::NamedBarrier(ref barrier) => return barrier.execute(&mut step),
            Op::Extract { destination, source, field } => {
                let whole = step.read(source, Format::WORD).cast();
                step.write(Registers::scalar(destination, 1), field.extract(whole).cast(), Format::WORD);
            }
            Op::SetRegister(ref update) => update.execute(&mut step),
            Op::Update(ref updates) => updates.iter().for_each(|update| update.execute(&mut step)),
            Op::MoveRelative { destination, source, to } => move_relative(&mut step, destination, source, to),
        }
        Flow::Next
    }

    /// Whether it matters though it computes nothing.
    pub fn is_safeguard(&self) -> bool {
        matches!(self, Op::Precaution | Op::Idle(_) | Op::Message | Op::Cache(_) | Op::Wait(_) | Op::Barrier { .. })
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
            Op::NamedBarrier(ref barrier) => barrier.uses(uses),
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

/// Past the last SGPR, a read gives s0 and a write is dropped.
fn move_relative(step: &mut Step, destination: Registers, source: Source, to: bool) {
    let copy = |step: &mut Step, source: Source, destination: Option<Registers>, format: Format| {
        let value = step.read(source, format);
        step.read(Source::Sgprs(Registers::scalar(M0, 1)), Format::new(32, Kind::Unsigned));
        destination.into_iter().for_each(|destination| step.write(destination, value, format));
    };
    let moved = match source {
        Source::Sgprs(registers) if !to => registers,
        _ => destination,
    };
    let (index, format) = (step.wave.read_sgpr(M0), bits(destination));
    let places = u32::from((step.wave.gpu.sgpr_count() + 1).saturating_sub(moved.indices().end));
    for place in step.wave.candidates(index, places) {
        let moved = Registers { first: moved.first + place as u16, ..moved };
        let (source, destination) = if to { (source, moved) } else { (Source::Sgprs(moved), destination) };
        index.eq(place).then(|| copy(step, source, Some(destination), format));
    }
    index.ge(places).then(|| match to {
        true => copy(step, source, None, format),
        false => copy(step, Source::Sgprs(Registers { first: 0, ..moved }), Some(destination), format),
    });
}

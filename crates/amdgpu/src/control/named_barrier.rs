//! The instructions that use a barrier other than the workgroup's own, or ask about one.

use lanestep_machine::Format;
use lanestep_target::barrier::{BarrierOp, NamedBarriers};

use super::Flow;
use crate::register::{M0, Registers, SCC};
use crate::scalar::{Source, Step};
use crate::syntax::{Line, Operand, Refusal, Value};
use crate::uses::Uses;

const MEMBERS_SHIFT: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verb {
    Init,
    Join,
    Signal,
    Wait,
    Leave,
    GetState,
    /// Of the workgroup's barrier.
    SignalIsFirst,
}

pub(crate) struct NamedBarrier {
    pub verb: Verb,
    /// `None` if it is in M0.
    number: Option<u32>,
    /// What it writes a value to that is not modelled.
    pub unknown: Option<Registers>,
}

/// Whether an operand names the workgroup's own barrier.
pub(super) fn is_workgroup(barrier: &Operand) -> bool {
    matches!(barrier.value, Value::Int(-1 | 0xffff))
}

impl Verb {
    pub(super) fn example(self) -> &'static str {
        match self {
            Self::Leave => "",
            Self::GetState => "s0, -1",
            Self::SignalIsFirst => "-1",
            _ => "m0",
        }
    }
}

impl NamedBarrier {
    pub(super) fn decode(verb: Verb, line: &Line) -> Result<Self, Refusal> {
        line.expect_count(usize::from(verb != Verb::Leave) + usize::from(verb == Verb::GetState))?;
        let number = match line.operands.last() {
            None => Some(0),
            Some(barrier) if is_workgroup(barrier) && matches!(verb, Verb::GetState | Verb::SignalIsFirst) => Some(0),
            Some(_) if verb == Verb::SignalIsFirst => {
                return Err(Refusal::Unsupported("s_barrier_signal_isfirst of a named barrier".into()));
            }
            Some(barrier) => match barrier.value {
                Value::Int(number @ 0..) if number <= NamedBarriers::COUNT.into() => Some(number as u32),
                Value::Int(_) => return Err(Refusal::Unsupported(format!("{} of this barrier", line.mnemonic))),
                _ if verb != Verb::Wait && barrier.sgprs(1).is_ok_and(|sgpr| sgpr == M0) => None,
                _ => return barrier.refuse("must be a barrier's number, or m0"),
            },
        };
        let unknown = match verb {
            Verb::GetState => Some(Registers::scalar(line.operands[0].sgprs(1)?, 1)),
            Verb::Leave => Some(Registers::scalar(SCC, 1)),
            _ => None,
        };
        Ok(Self { verb, number, unknown })
    }

    fn reads_m0(&self) -> bool {
        self.number.is_none() || self.verb == Verb::Init
    }

    pub(super) fn execute(&self, step: &mut Step) -> Flow {
        let m0 = self.reads_m0().then(|| step.read(Source::Sgprs(Registers::scalar(M0, 1)), Format::WORD).known());
        let m0 = m0.unwrap_or(0) as u32;
        let (barrier, members) = (self.number.unwrap_or(m0 & BarrierOp::FIELD), m0 >> MEMBERS_SHIFT & BarrierOp::FIELD);
        Flow::NamedBarrier(match self.verb {
            Verb::Init => Some(BarrierOp::Init { barrier, members }),
            Verb::Join => Some(BarrierOp::Join { barrier }),
            Verb::Signal => Some(BarrierOp::Signal { barrier, members }),
            Verb::Wait => Some(BarrierOp::Wait),
            Verb::Leave => Some(BarrierOp::Leave),
            Verb::GetState | Verb::SignalIsFirst => None,
        })
    }

    pub(super) fn uses(&self, uses: &mut Uses) {
        self.reads_m0().then(|| uses.read(Registers::scalar(M0, 1)));
        let flag = (self.verb == Verb::SignalIsFirst).then_some(Registers::scalar(SCC, 1));
        self.unknown.into_iter().chain(flag).for_each(|registers| uses.write(registers));
    }
}

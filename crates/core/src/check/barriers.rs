//! Holds what each wave of the asm did to named barriers against what it did in the IR.

use std::collections::BTreeMap;

use lanestep_interp::{BarrierEvent, Finished};
use lanestep_machine::Executor;
use lanestep_target::barrier::{BarrierOp, NamedBarriers};

use crate::referee::{Breach, Difference};

const RULE: &str = "the named barriers differ";

pub(super) fn judge(expected: &Finished, machine: &dyn Executor) -> Option<Difference> {
    let (mut wanted, mut made) = (expected.barriers.clone(), machine.world().barriers.clone());
    wanted.sort_by_key(|event| event.wave);
    made.sort_by_key(|&(wave, ..)| wave);
    let mut numbers = Numbers::default();
    (0..wanted.len().max(made.len())).find_map(|at| {
        let breach = match (wanted.get(at), made.get(at)) {
            (Some(event), Some(&(wave, op, moment))) if event.wave == wave => {
                let op_wanted = Some(numbers.as_in_asm(event, op)).filter(|&op_wanted| op_wanted != op)?;
                Breach::new(
                    RULE,
                    format!("wave {wave} {op} here, and on line {} of the IR it {op_wanted}", event.line),
                    moment,
                )
            }
            (event, Some(&(wave, op, moment))) if event.is_none_or(|event| wave < event.wave) => {
                Breach::new(RULE, format!("wave {wave} {op} here, and in the IR it does not"), moment)
            }
            (event, _) => {
                let BarrierEvent { wave, op, line, .. } = event?;
                Breach::new(
                    RULE,
                    format!("wave {wave} {op} on line {line} of the IR, and in the asm it does not"),
                    None,
                )
            }
        };
        Some(breach.into())
    })
}

/// The asm's number for each barrier that is a global. No two have the same.
#[derive(Default)]
struct Numbers(BTreeMap<u32, u32>);

impl Numbers {
    fn as_in_asm(&mut self, event: &BarrierEvent, mut made: BarrierOp) -> BarrierOp {
        let mut op = event.op;
        if let Some((own, &mut other)) = op.barrier_mut().filter(|_| event.is_global).zip(made.barrier_mut()) {
            let is_free = |number: &u32| !self.0.values().any(|taken| taken == number);
            let free =
                std::iter::once(other).filter(|it| (1..=NamedBarriers::COUNT).contains(it)).chain(1..).find(is_free);
            *own = *self.0.entry(*own).or_insert(free.unwrap_or(0));
        }
        op
    }
}

//! Turns the solver's examples into inputs that the executors can run.

use std::ops::Range;

use lanestep_target::{Space, address};
use lanestep_term::Value;

use crate::launch::Launch;
use crate::logic::{Flag, all, any, settled};
use crate::memory::{Region, Span, World};
use crate::question::{Reply, Sample};
use crate::{Counterexample, Subject};

pub(crate) struct Examples<'a> {
    pub subject: &'a Subject<'a>,
    pub launch: &'a Launch,
    pub lane: Value<u32>,
    /// That no other lane is switched on, as in the run of an example.
    pub is_alone: Flag,
    /// How many bytes of memory the IR reads.
    pub read_by_ir: usize,
}

impl Examples<'_> {
    /// A proof covers every address and every launch, and a run only some. So an example among those is looked for too.
    pub fn like(&self, mut first: Sample, world: &mut World) -> Vec<Counterexample> {
        let is_allowed = world.footprint.keeps_promises(self.subject.may_alias);
        let mut wishes = vec![is_allowed, self.is_in_buffers(world), self.is_alone & self.is_in_first_wave()];
        wishes.retain(|wish| settled(*wish) != Some(true));
        let mut examples = Vec::new();
        for count in (1..=wishes.len()).rev() {
            let (wishes, faults) = (&wishes[..count], world.question.faults());
            if !first.is_faithful() || wishes.iter().all(|wish| first.holds(*wish)) {
                break;
            }
            world.question.renew_budget();
            if let Reply::On(mut sample) = world.with_true_memory(|question| question.ask(wishes, &faults)) {
                examples.extend(self.read(&mut sample, world));
                break;
            }
        }
        if first.holds(is_allowed) {
            examples.extend(self.read(&mut first, world));
        }
        examples
    }

    /// Whether each of the IR's accesses is where a run lets a pointer lead.
    fn is_in_buffers(&self, world: &World) -> Flag {
        let in_global_memory =
            self.subject.globals().map(|global| global.address..global.address + global.size).chain([
                address::BUFFERS..address::STACK_BOTTOM,
                address::STACK_TOP..address::DISPATCH_PACKET.min(self.subject.target.platform().address_limit),
            ]);
        let in_global_memory = Vec::from_iter(in_global_memory);
        let is_allowed = |span: &Span| {
            let start = span.start.address().cast::<u64>();
            let is_within = |range: &Range<u64>| start.ge(range.start) & start.le(range.end.saturating_sub(span.size));
            !span.when
                | match span.start.region {
                    Region::Outside(Space::Global) => any(in_global_memory.iter().map(is_within)),
                    Region::Outside(Space::Private(_)) => {
                        is_within(&(address::PRIVATE_BUFFERS..address::PRIVATE_FRAME))
                    }
                    _ => is_within(&(0..1 << 16)),
                }
        };
        all(world.footprint.accessed.iter().filter(|span| span.start.base.is_some()).map(is_allowed))
    }

    fn is_in_first_wave(&self) -> Flag {
        let [x, y, z] = self.launch.local_id;
        x.eq(self.lane) & y.eq(0) & z.eq(0)
    }

    /// A byte that an input sets is one that may be loaded, so it comes without those that only the asm reads too.
    fn read(&self, sample: &mut Sample, world: &World) -> Vec<Counterexample> {
        let Launch { arguments, local_id, group_id } = self.launch;
        let mut number = |value: Value<u32>| sample.of(&value.into()).to_u64() as u32;
        let example = Counterexample {
            lane: number(self.lane),
            local_id: local_id.map(&mut number),
            group_id: group_id.map(&mut number),
            arguments: arguments.iter().map(|leaves| leaves.iter().map(|leaf| sample.of(leaf)).collect()).collect(),
            memory: Vec::new(),
        };
        let chosen = world.initial.chosen(sample);
        let mut memories = [&chosen[..], &chosen[..self.read_by_ir]]
            .map(|bytes| Vec::from_iter(bytes.iter().copied().filter(|(at, _)| !world.initial.is_given(*at))))
            .to_vec();
        memories.dedup();
        memories.into_iter().map(|memory| Counterexample { memory, ..example.clone() }).collect()
    }
}

//! The steps of one proof, in order.

use std::cell::RefCell;
use std::rc::Rc;

use lanestep_machine::OneLane;
use lanestep_machine::caller::Entrance;
use lanestep_solve::Glance;
use lanestep_term::{NoTerm, Value};

use crate::asm::lane::Lane;
use crate::example::Examples;
use crate::launch::Launch;
use crate::logic::{ALWAYS, Flag, settled};
use crate::memory::{Initial, World};
use crate::question::{Question, Reply, Sample};
use crate::{Attempt, OUT_OF_BUDGET, Options, Outcome, Subject, asm, compare, ir};

const OPAQUE: &str = "the two sides' float operations could not be paired";

pub(crate) fn attempt(subject: &Subject<'_>, options: Options) -> Result<Attempt, NoTerm> {
    let mut question = Question::new(options.effort);
    let mut launch = Launch::new(subject, &mut question);
    narrow_pointers(subject, &mut launch, &question)?;
    for (parameter, leaves) in launch.arguments.iter().enumerate() {
        question.grant((subject.is_covered)(parameter, leaves));
    }
    let world = Rc::new(RefCell::new(World::new(question, Initial::new(subject))));
    let wave_size = subject.asm.wave_size();
    let lane = (wave_size > 1).then(|| Lane::new(&world, wave_size, subject.launch.is_solo));
    let lane_number = lane.as_ref().map_or(Value::new(0), OneLane::number);
    let is_alone = lane.as_ref().map_or(ALWAYS, |lane| lane.started.eq(Value::new(1u64) << lane_number));
    let caller = subject.asm.caller(&Entrance {
        entry: subject.entry,
        name: subject.name,
        signature: subject.signature,
        arguments: &launch.arguments,
        local_id: launch.local_id,
        group_id: launch.group_id,
        active_lanes: lane.as_ref().map_or(Value::new(1), |lane| lane.started),
        unknown: &|name, width| world.borrow_mut().question.unknowns.make_traced(name, width),
    })?;
    world.borrow_mut().initial.set_launch_data(&caller.launch_data());
    caller.premises().into_iter().for_each(|premise| world.borrow_mut().question.grant(premise));

    let expected = ir::run(subject, &launch, &mut world.borrow_mut())?;
    let read_by_ir = world.borrow().initial.bytes_read();
    let actual = asm::run(subject, &*caller, lane, &world)?;
    let world = &mut *world.borrow_mut();
    let is_observed = compare::compare(subject, &expected, &actual, world)?;
    lanestep_term::failure().map_or(Ok(()), Err)?;

    let outcome = match find_fault(world, options) {
        Reply::Never if options.has_defined_input || can_hold(is_observed, world) => Outcome::Proved {
            assumptions: assumptions(subject, &expected, world),
            needs_a_run: world.events.are_present,
        },
        Reply::Never => Outcome::Unproved("no input was found on which the IR is defined and has an output"),
        Reply::On(mut sample) => {
            let why = world.question.first_fault(&mut sample).filter(|_| sample.is_faithful()).unwrap_or(OPAQUE);
            let examples = Examples { subject, launch: &launch, lane: lane_number, is_alone, read_by_ir };
            Outcome::Doubted(examples.like(sample, world), why)
        }
        Reply::Unknown => Outcome::Unproved(OUT_OF_BUDGET),
    };
    Ok(Attempt { outcome, smt: options.writes_smt.then(|| world.question.smt()) })
}

fn find_fault(world: &mut World, options: Options) -> Reply {
    let mut faults = world.question.faults();
    let mut unfaithful = None;
    match if options.gives_up_early { world.question.glance(&faults) } else { Glance::Nothing } {
        Glance::Example(example) => {
            let mut sample = Sample::from(example);
            if sample.is_faithful() && world.initial.broken_by(&mut sample).is_empty() {
                return Reply::On(sample);
            }
        }
        // There will be no proof, but one of the other faults may have an example.
        Glance::Irrefutable(irrefutable, example) => {
            faults.retain(|fault| !irrefutable.contains(fault));
            unfaithful = Some(Reply::On(example.into()));
        }
        Glance::Nothing => {}
    }
    match world.with_true_memory(|question| question.ask(&[], &faults)) {
        Reply::On(sample) if sample.is_faithful() => Reply::On(sample),
        reply => unfaithful.unwrap_or(reply),
    }
}

fn can_hold(condition: Flag, world: &mut World) -> bool {
    world.question.renew_budget();
    let reply = world.with_true_memory(|question| question.ask(&[], &[condition.term()]));
    matches!(reply, Reply::On(sample) if sample.is_faithful())
}

/// A pointer that leads somewhere has no more bits than an address, and compiled code may put other things above them,
/// as in a buffer's descriptor. A first run of the IR shows which arguments are such pointers: those that every run
/// accesses through, and those of a kernel that has no other use for their bits.
fn narrow_pointers(subject: &Subject<'_>, launch: &mut Launch, question: &Question) -> Result<(), NoTerm> {
    let platform = subject.target.platform();
    let bits = platform.address_limit.next_power_of_two().ilog2();
    let is_pointer =
        |(scalar, _)| matches!(scalar, lanestep_target::Scalar::Pointer { bits: width, .. } if width > bits);
    if !subject.ir.argument_leaves().any(is_pointer) {
        return Ok(());
    }
    let mut world = World::new(question.clone(), Initial::new(subject));
    ir::run(subject, launch, &mut world)?;
    let are_buffers = subject.signature.convention.is_entry_point() && !subject.inspects_pointers;
    let accessed = world.footprint.accessed.iter().filter(|span| are_buffers || settled(span.when) == Some(true));
    let pointers = Vec::from_iter(accessed.filter_map(|span| Some(world.footprint.origins.get(&span.start.base?)?.0)));
    launch.narrow(bits, |leaf| pointers.contains(&leaf.term()));
    Ok(())
}

fn assumptions(subject: &Subject<'_>, expected: &ir::Expected, world: &World) -> Vec<&'static str> {
    let (accessed, has_waves) = (|| world.footprint.accessed.iter(), subject.target.platform().has_waves);
    let through_pointers = || accessed().filter(|span| span.start.base.is_some());
    let uses_addresses = world.initial.is_addressed || subject.names_symbols;
    let all = [
        (expected.may_be_undefined, "no undefined behaviour"),
        (through_pointers().next().is_some(), "valid pointers"),
        (expected.has_flat_access, "flat pointers into global memory"),
        (has_waves && expected.log.places().next().is_some(), "no races"),
        (subject.launch.is_solo, "one active lane"),
        (uses_addresses, "fixed addresses for data"),
    ];
    all.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text).collect()
}

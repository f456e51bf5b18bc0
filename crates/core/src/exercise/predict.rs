//! Predictions: runs to the step asked about, and compares a register with what the student typed.

use lanestep_bits::{Bits, FloatFormat};
use lanestep_data::build;

use super::{Exercise, Grade, Question, Replay};
use crate::view::{LaneFormat, LaneKind, LaneView, RegisterShape, RegisterView, Snapshot, Status};
use crate::{Command, Debugger, Edit, Message, Preset, Progress, StartState};

/// The right answer.
pub(super) struct Truth {
    format: LaneFormat,
    first_lane: u32,
    values: Vec<u64>,
    /// Just before the step asked about, so that the student takes that step.
    replay: Replay,
}

pub(super) fn ask(exercise: &Exercise, question: &Question) -> Result<Truth, Message> {
    let (spec, case) = exercise.case(&exercise.asm)?;
    let mut state = case.start(Preset::Readable);
    // Generated values may change between releases, and the student is not shown them.
    let is_bare = exercise.ir.is_empty();
    if is_bare {
        (state.registers, state.memory) = Default::default();
    }
    for (name, text) in &question.inputs {
        let edit = Edit::Argument { name: name.clone(), text: text.clone() };
        state = if is_bare { case.edit_exactly(&state, &edit)? } else { case.edit(&state, &edit)? };
    }
    let is_given = |name: &str| {
        question.inputs.iter().any(|(given, _)| given.trim_start_matches('%') == name.trim_start_matches('%'))
    };
    if let Some(argument) = case.describe(&state).arguments.iter().find(|it| !is_bare && !is_given(&it.name)) {
        return Err(Message::error(format!("it needs an input for {}", argument.name)));
    }
    let snapshot = reach(&mut case.debug(&state)?, question)?;
    let (register, mut lanes) = find_register(&snapshot, &question.register)?;
    let first_lane = question.lanes.map_or(0, |(first, _)| first);
    if let Some((first, last)) = question.lanes {
        let too_few = || Message::error(format!("{} has {} lanes", question.register, lanes.len()));
        lanes = lanes.get(first as usize..=last as usize).ok_or_else(too_few)?;
    }
    let among_other_junk =
        reach(&mut case.debug(&build!(StartState { seed: !state.seed, ..state.clone() }))?, question)?;
    let (_, again) = find_register(&among_other_junk, &question.register)?;
    if lanes
        .iter()
        .zip(again.iter().skip(first_lane as usize))
        .any(|(lane, again)| lane.junk || lane.value != again.value)
    {
        return Err(Message::error(format!("{} holds junk at that step: an input is missing", question.register)));
    }
    let (mut format, mut values) = (register.format, lanes.iter().map(|lane| lane.value).collect::<Vec<_>>());
    if register.shape == RegisterShape::Mask {
        format = build!(LaneFormat { bits: values.len() as u8, kind: LaneKind::Bits });
        values = vec![values.iter().rev().fold(0, |mask, bit| mask << 1 | bit)];
    }
    let replay = Replay::new(exercise.ir.clone(), spec, state, snapshot.step.saturating_sub(1));
    Ok(Truth { format, first_lane, values, replay })
}

fn reach(debugger: &mut Debugger, question: &Question) -> Result<Snapshot, Message> {
    let step = question.step;
    let mut progress = debugger.apply(&step.map_or(Command::Run, Command::Seek));
    while progress == Progress::Unfinished {
        progress = debugger.resume();
    }
    let mut snapshot = debugger.snapshot();
    snapshot.registers.iter_mut().for_each(|register| keep_low_part(register, &question.register));
    if let Some(format) = question.format {
        let is_asked = |register: &&mut RegisterView| {
            let mut names = register.aliases.iter().flatten().chain([&register.name]);
            names.any(|name| name.eq_ignore_ascii_case(&question.register))
        };
        snapshot.registers.iter_mut().filter(is_asked).try_for_each(|register| read_as(register, format))?;
    }
    match &snapshot.status {
        _ if step == Some(snapshot.step) => Ok(snapshot),
        Status::Stopped(why) => Err(Message::error(format!("its asm stops at {why}"))),
        _ if step.is_some() => Err(Message::error(format!("its asm ends after {} steps", snapshot.step))),
        _ => Ok(snapshot),
    }
}

/// Makes a register stand for its low bits, if they have this name. Lanes that are narrower stay apart.
fn keep_low_part(register: &mut RegisterView, name: &str) {
    let Some(part) = register.low_parts.iter().find(|part| part.name.eq_ignore_ascii_case(name)).cloned() else {
        return;
    };
    register.name = part.name;
    match part.format.bits / register.format.bits {
        count @ 2.. if !register.is_used_in_part => register.lanes.truncate(count.into()),
        _ => (register.format, register.lanes) = (part.format, vec![part.lane]),
    }
}

/// Cuts a register into lanes of another type.
fn read_as(register: &mut RegisterView, format: LaneFormat) -> Result<(), Message> {
    let (old, new) = (usize::from(register.format.bits), usize::from(format.bits));
    let can_be_cut = matches!(register.shape, RegisterShape::Packed | RegisterShape::Scalar);
    let fits = can_be_cut && (old * register.lanes.len()).is_multiple_of(new)
        || register.shape == RegisterShape::PerLane && old == new;
    if !fits {
        return Err(Message::error(format!("{} cannot be read as {}", register.name, format.name())));
    }
    let bytes_of = |lane: &LaneView| {
        let junk = lane.junk;
        lane.value.to_le_bytes().into_iter().take(old / 8).map(move |byte| (byte, junk))
    };
    let bytes: Vec<(u8, bool)> = register.lanes.iter().flat_map(bytes_of).collect();
    let lane = |bytes: &[(u8, bool)]| {
        build!(LaneView {
            value: bytes.iter().rev().fold(0, |value, (byte, _)| value << 8 | u64::from(*byte)),
            junk: bytes.iter().any(|(_, junk)| *junk)
        })
    };
    (register.lanes, register.format) = (bytes.chunks(new / 8).map(lane).collect(), format);
    Ok(())
}

/// The register that is or contains the one named, and the lanes that the name covers.
fn find_register<'a>(snapshot: &'a Snapshot, name: &str) -> Result<(&'a RegisterView, &'a [LaneView]), Message> {
    let covered = |register: &'a RegisterView| {
        let flags = if let RegisterShape::Flags(names) = &register.shape { Some(names) } else { None };
        let part = |row: &Vec<String>| {
            let (at, width) =
                (row.iter().position(|part| part.eq_ignore_ascii_case(name))?, register.lanes.len() / row.len());
            Some(&register.lanes[at * width..(at + 1) * width]).filter(|lanes| !lanes.is_empty())
        };
        let whole = register.name.eq_ignore_ascii_case(name).then_some(&register.lanes[..]);
        Some((register, whole.or_else(|| register.aliases.iter().chain(flags).find_map(part))?))
    };
    snapshot.registers.iter().find_map(covered).ok_or_else(|| {
        let names: Vec<_> = snapshot.registers.iter().map(|register| register.name.as_str()).collect();
        Message::error(format!("its asm does not use {name}; it uses {}", names.join(", ")))
    })
}

pub(super) fn grade(exercise: &Exercise, question: &Question, answer: &str) -> Result<Grade, Message> {
    let Truth { format, first_lane, values, replay } = ask(exercise, question)?;
    let answer = answer.replace('−', "-");
    let words: Vec<_> =
        answer.split(|c: char| c.is_whitespace() || ",;<>[]".contains(c)).filter(|word| !word.is_empty()).collect();
    if words.len() != 1 && words.len() != values.len() {
        let wanted = if values.len() == 1 {
            "one number".to_owned()
        } else {
            format!("{} values, lowest lane first", values.len())
        };
        return Ok(Grade::new(false, format!("Give {wanted}; the answer has {}.", words.len())));
    }
    let mut wrong = Vec::new();
    for ((lane, &value), word) in (first_lane..).zip(&values).zip(words.iter().cycle()) {
        match means(word, value, format) {
            Some(true) => {}
            Some(false) => wrong.push(lane.to_string()),
            None => return Ok(Grade::new(false, format!("`{word}` is not a value of type {}.", format.name()))),
        }
    }
    let feedback = match &wrong[..] {
        [] => return Ok(Grade::new(true, "Right.")),
        _ if values.len() == 1 => format!("That is not what {} holds.", question.register),
        [lane] => format!("Lane {lane} is wrong."),
        lanes => format!("Lanes {} are wrong.", lanes.join(", ")),
    };
    Ok(build!(Grade { replay: Some(replay), ..Grade::new(false, feedback) }))
}

/// Whether a word is one way to write a value: signed or unsigned, in any base, or as a float.
fn means(word: &str, value: u64, format: LaneFormat) -> Option<bool> {
    let bits = u32::from(format.bits);
    let float = match format.kind {
        LaneKind::Float => FloatFormat::of_width(bits),
        LaneKind::Bfloat => Some(FloatFormat::BFloat),
        _ => None,
    };
    let word = word.to_lowercase();
    match float.filter(|_| !word.starts_with("0x") || word.contains('p')) {
        Some(float) => float.parse(&word).map(|typed| typed == value || (float.is_nan(typed) && float.is_nan(value))),
        None => Bits::parse(bits, &word).map(|typed| typed == Bits::from_u64(bits, value)),
    }
}

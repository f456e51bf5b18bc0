//! The registers that the function uses, each drawn by its shape.

use lanestep_core::Command;
use lanestep_core::view::{LaneView, LowPart, Notation, RegisterShape, RegisterView, Snapshot, WaveView};
use yew::prelude::*;

use super::{Stage, lanes};
use crate::widgets::{Item, Select, pane};

const NOTATIONS: [(Notation, &str); 6] = [
    (Notation::Auto, "Own type"),
    (Notation::Hex, "Hex"),
    (Notation::Signed, "Signed"),
    (Notation::Unsigned, "Unsigned"),
    (Notation::Float, "Float"),
    (Notation::Bits, "Bits"),
];

pub fn view(stage: Stage) -> Html {
    let body = stage.with_snapshot(|now| {
        let registers: Html = now.registers.iter().map(|known| stage.memo(Row::new(stage, now, known), row)).collect();
        html! { <div class="scroll"><div class="register-list">{ registers }</div></div> }
    });
    let tools = html! { <>{ stage.side.snapshot().map(|now| wave_tools(stage, now)) }{ notations(stage) }</> };
    pane("registers", &stage.name("Registers"), "Registers", tools, body)
}

fn notations(stage: Stage) -> Html {
    let items: Vec<Item> = NOTATIONS.iter().map(|(_, name)| Item::new("", *name, *name)).collect();
    let value = NOTATIONS.iter().find(|(notation, _)| *notation == stage.state.notation).map_or("", |known| known.1);
    let on_change = stage.app.callback(|app, name: String| {
        let notation = NOTATIONS.iter().find(|known| known.1 == name).map(|known| known.0);
        app.update(|state| state.notation = notation.unwrap_or_default());
    });
    html! { <Select label={stage.name("Notation")} bare=true {items} value={value.to_owned()} {on_change} /> }
}

fn wave_tools(stage: Stage, now: &Snapshot) -> Html {
    let waves = (now.waves.len() > 1).then(|| {
        let item = |(index, wave): (usize, &WaveView)| {
            let place = wave.next_asm_line.map_or("ended".to_owned(), |line| format!("line {line}"));
            Item::new(&format!("Workgroup {}", wave.group), index.to_string(), format!("Wave {index}, {place}"))
        };
        let items: Vec<Item> = now.waves.iter().enumerate().map(item).collect();
        let on_change =
            stage.callback(|app, side, wave: String| app.drive_side(side, Command::Wave(wave.parse().unwrap_or(0))));
        html! { <Select label={stage.name("Wave")} bare=true {items} value={now.wave.to_string()} {on_change} /> }
    });
    let lanes = (now.wave_size > 1).then(|| {
        let items: Vec<Item> =
            (0..now.wave_size).map(|lane| Item::new("", lane.to_string(), format!("Lane {lane}"))).collect();
        let on_change = stage.app.callback(|app, lane: String| app.follow_lane(lane.parse().unwrap_or(0)));
        html! { <Select label={stage.name("Lane")} bare=true {items} value={now.lane.to_string()} {on_change} /> }
    });
    html! { <>{ waves }{ lanes }</> }
}

/// All that the drawing of one register depends on.
#[derive(PartialEq)]
struct Row {
    register: RegisterView,
    /// The lane followed, in a wave.
    followed: Option<u32>,
    /// Where every lane is written out: those that are switched on.
    unfolded: Option<u64>,
}

impl Row {
    fn new(stage: Stage, now: &Snapshot, register: &RegisterView) -> Self {
        Row {
            register: register.clone(),
            followed: (now.wave_size > 1).then_some(now.lane),
            unfolded: stage.state.unfolded.contains(&stage.name(&register.name)).then_some(now.active_lanes),
        }
    }
}

fn row(stage: Stage, row: &Row) -> Html {
    let register = &row.register;
    let name = html! { <span class="name">{ &register.name }</span> };
    let low_parts = || register.low_parts.iter().map(|part| low_part(stage, register, part));
    let (shape, body) = match &register.shape {
        _ if register.is_used_in_part => ("scalar", low_parts().collect()),
        RegisterShape::Packed => ("packed", html! { <>{ typed_name(register) }{ packed(stage, register) }</> }),
        RegisterShape::PerLane => ("striped", per_lane(stage, row)),
        RegisterShape::Mask => ("striped", html! { <>{ name }{ mask(stage, row) }</> }),
        RegisterShape::Flags(fields) => ("flags", html! { <>{ name }{ flags(stage, register, fields) }</> }),
        _ => ("scalar", html! { <>{ name }{ cell(stage, register, 0, lanes::first_if(true)) }{ for low_parts() }</> }),
    };
    let written = register.lanes.iter().any(|lane| lane.written).then_some("written");
    let touched = register.lanes.iter().any(|lane| lane.written || lane.read).then_some("touched");
    let pending = register.pending.as_ref().map(|_| "pending");
    // The label of a part is drawn on that part.
    let brackets = register.low_parts.iter().map(|part| &part.name).filter(|_| shape == "packed");
    let is_own =
        |label: &&str| !register.aliases.iter().flatten().chain(brackets.clone()).any(|part| is_label_of(label, part));
    let labels = register.labels.iter().map(String::as_str).filter(is_own);
    let labels = labels.map(|label| without_evident_name(register, label)).collect::<Vec<_>>().join(", ");
    let is_wide = shape == "scalar" && (register.is_used_in_part || register.format.bits > 32);
    html! {
        <div class={classes!("register", shape, is_wide.then_some("wide"), written, touched, pending)} role="group"
            aria-label={register.name.clone()} data-roves="">
            { body }
            if register.pending.is_some() || !labels.is_empty() {
                <span class="labels">
                    if let Some(counter) = &register.pending {
                        <span class="counter"><span class="unseen">{ "pending " }</span>{ counter }{ " " }</span>
                    }
                    { labels }
                </span>
            }
        </div>
    }
}

fn is_label_of(label: &str, part: &str) -> bool {
    label.split_once(" = ").is_some_and(|(name, _)| name == part)
}

/// `%a` for `w0 = %a`, where `w0` is all that is drawn.
fn without_evident_name<'a>(register: &RegisterView, label: &'a str) -> &'a str {
    match (&register.low_parts[..], label.split_once(" = ")) {
        ([only], Some((name, value))) if register.is_used_in_part && only.name == name => value,
        _ => label,
    }
}

/// The low bits of a register as a value of their own, which says whose they are.
fn low_part(stage: Stage, register: &RegisterView, part: &LowPart) -> Html {
    let value = part.format.write(part.lane.value, stage.state.notation);
    let place = format!("{}, the low {} bits of {}", part.name, part.format.bits, register.name);
    let (text, place) = if part.lane.junk { ("?".to_owned(), format!("{place} = {value}")) } else { (value, place) };
    let is_first = register.is_used_in_part && register.low_parts.first() == Some(part);
    html! {
        <span class="part">
            <span class="name">{ &part.name }{ " " }<small>{ "in " }{ &register.name }</small></span>
            { lanes::cell(&part.lane, text, &place, lanes::first_if(is_first), origin(stage, register, 0)) }
        </span>
    }
}

fn typed_name(register: &RegisterView) -> Html {
    html! { <span class="name">{ &register.name }{ " " }<small>{ register.format.name() }</small></span> }
}

/// A lane's value, which leads to the step that wrote it.
fn cell(stage: Stage, register: &RegisterView, index: usize, class: Classes) -> Html {
    let lane = register.lanes.get(index).copied().unwrap_or_default();
    let mut text = register.format.write(lane.value, stage.state.notation);
    let mut place =
        if register.lanes.len() > 1 { format!("{} lane {index}", register.name) } else { register.name.clone() };
    // Junk is long, and would crowd out the values.
    if lane.junk {
        place += &format!(" = {}", std::mem::replace(&mut text, "?".to_owned()));
    }
    lanes::cell(&lane, text, &place, class, origin(stage, register, index))
}

fn origin(stage: Stage, register: &RegisterView, lane: usize) -> Callback<MouseEvent> {
    let (name, lane) = (register.name.clone(), lane as u32);
    let follows = matches!(register.shape, RegisterShape::Packed | RegisterShape::PerLane | RegisterShape::Mask);
    stage.callback(move |app, side, _| {
        if follows {
            app.follow_lane(lane);
        }
        app.drive_side(side, Command::RegisterOrigin { name: name.clone(), lane });
    })
}

fn packed(stage: Stage, register: &RegisterView) -> Html {
    let part = |name: &String| match register.labels.iter().find(|label| is_label_of(label, name)) {
        Some(label) => html! { <span class="labelled">{ label }</span> },
        None => html! { <span>{ name }</span> },
    };
    let aliases = register.aliases.iter().map(|row| html! { <div class="aliases">{ for row.iter().map(part) }</div> });
    let count = register.lanes.len();
    let low_part = |low: &LowPart| {
        let share = 100.0 * f32::from(low.format.bits) / (f32::from(register.format.bits) * count as f32);
        html! { <div class="aliases low" style={format!("width: {share}%")}>{ part(&low.name) }</div> }
    };
    let values = register.lanes.iter().filter(|lane| !lane.junk);
    let widest = values.map(|lane| register.format.write(lane.value, stage.state.notation).len()).max().unwrap_or(1);
    let cells = (0..count).map(|index| cell(stage, register, index, lanes::first_if(index == 0))).collect();
    let brackets = aliases.chain(register.low_parts.iter().map(low_part));
    html! { <div class="lanes">{ lanes::row(count, widest, cells) }{ for brackets }</div> }
}

fn per_lane(stage: Stage, Row { register, followed, unfolded }: &Row) -> Html {
    let (key, followed) = (stage.name(&register.name), followed.unwrap_or(0));
    let onclick = stage.app.callback(move |app, _| app.toggle_fold(&key));
    let all = unfolded.map(|active| {
        let state = |lane: usize| {
            classes!((active >> lane & 1 == 0).then_some("off"), (lane == followed as usize).then_some("picked first"))
        };
        let (_, widest) = lanes::texts(&register.lanes, register.format, stage.state.notation);
        lanes::cells(widest, (0..register.lanes.len()).map(|lane| cell(stage, register, lane, state(lane))).collect())
    });
    html! {
        <>
            <button class="fold" aria-expanded={unfolded.is_some().to_string()} {onclick}>
                { typed_name(register) }
            </button>
            { lanes::value_strip(stage, &register.name, &register.lanes, register.format, followed) }
            { cell(stage, register, followed as usize, lanes::first_if(true)) }
            { all }
        </>
    }
}

fn mask(stage: Stage, &Row { ref register, followed, .. }: &Row) -> Html {
    let bits: Vec<bool> = register.lanes.iter().map(|lane| lane.value != 0 && !lane.junk).collect();
    let mut whole = register.lanes.get(followed.unwrap_or(0) as usize).copied().unwrap_or_default();
    whole.written = register.lanes.iter().any(|lane| lane.written);
    whole.changed = register.lanes.iter().any(|lane| lane.changed);
    let on = bits.iter().filter(|on| **on).count();
    let text = if whole.junk { "junk".to_owned() } else { format!("{on} of {}", bits.len()) };
    let onclick = origin(stage, register, followed.unwrap_or(0) as usize);
    html! {
        <>
            { lanes::mask_strip(stage, &register.name, &bits, followed) }
            { lanes::cell(&whole, text, &register.name, lanes::first_if(true), onclick) }
        </>
    }
}

fn flags(stage: Stage, register: &RegisterView, fields: &[String]) -> Html {
    let flag = |(index, (field, lane)): (usize, (&String, &LaneView))| {
        let text = if field.eq_ignore_ascii_case(&register.name) {
            lane.value.to_string()
        } else {
            format!("{field} {}", lane.value)
        };
        lanes::cell(lane, text, field, lanes::first_if(index == 0), origin(stage, register, index))
    };
    fields.iter().zip(&register.lanes).enumerate().map(flag).collect()
}

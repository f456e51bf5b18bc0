//! Memory by argument and global, and the followed lane's stack.

use lanestep_core::Command;
use lanestep_core::view::{Frame, Region, Snapshot, StackView};
use lanestep_work::Field;
use yew::prelude::*;

use super::{Stage, input, lanes};
use crate::widgets::button;

fn uses_stack(now: &Snapshot) -> bool {
    now.stack.frames.len() > 1 || now.stack.frames.iter().any(|frame| frame.size > 0 || !frame.contents.is_empty())
}

pub fn is_used(now: &Snapshot) -> bool {
    !now.memory.is_empty() || uses_stack(now)
}

pub fn view(stage: Stage) -> Html {
    stage.with_snapshot(|now| {
        html! {
            <>
                { for now.memory.iter().map(|known| region(stage, known, !stage.state.options.readonly)) }
                if uses_stack(now) { { stack(stage, now) } }
                if !is_used(now) { <p class="empty">{ "No memory is in use." }</p> }
            </>
        }
    })
}

fn elements(stage: Stage, region: &Region) -> Html {
    let (texts, widest) = lanes::texts(&region.elements, region.format, stage.state.notation);
    let length = u32::from(region.format.bits).div_ceil(8);
    let element = |(shown, text): (usize, String)| {
        let index = region.first + shown as u32;
        let address = region.address.clone();
        let onclick = stage.callback(move |app, side, _| {
            app.drive_side(side, Command::MemoryOrigin { address: address.clone(), offset: index * length, length });
        });
        let place = format!("{}[{index}]", region.name);
        lanes::cell(&region.elements[shown], text, &place, lanes::first_if(shown == 0), onclick)
    };
    lanes::cells(widest, texts.into_iter().enumerate().map(element).collect())
}

fn region(stage: Stage, region: &Region, editable: bool) -> Html {
    let key = stage.name(&format!("Contents of {}", region.name));
    let editing = stage.state.unfolded.contains(&key);
    let toggle = key.clone();
    let onclick = stage.app.callback(move |app, _| app.toggle_fold(&toggle));
    let count = region.first + region.elements.len() as u32 + region.omitted;
    html! {
        <div class="region" role="group" aria-label={region.name.clone()}>
            <p class="region-head mono">
                <b>{ &region.name }</b>
                <span class="soft">{ format!("{count} × {}", region.format.name()) }</span>
                if region.name != region.address { <span class="soft">{ &region.address }</span> }
                if editable { <button class="link" aria-expanded={editing.to_string()} {onclick}>{ "Edit" }</button> }
            </p>
            if count > Region::PAGE { { pages(stage, region) } }
            if editing { { editor(stage, region, key) } }
            { stage.memo(region.clone(), elements) }
        </div>
    }
}

fn pages(stage: Stage, region: &Region) -> Html {
    let turn_to = |label, first| {
        let command = Command::MemoryPage { address: region.address.clone(), first };
        button(label, "link", stage.callback(move |app, side, _| app.drive_side(side, command.clone())))
    };
    let end = region.first + region.elements.len() as u32;
    html! {
        <p class="row">
            <span class="soft">{ format!("Elements {} to {}", region.first, end - 1) }</span>
            if region.first > 0 { { turn_to("Previous page", region.first.saturating_sub(Region::PAGE)) } }
            if region.omitted > 0 { { turn_to("Next page", end) } }
        </p>
    }
}

/// Sets what the region holds at the start of the run, wherever the run is now.
fn editor(stage: Stage, region: &Region, label: String) -> Html {
    let texts: Vec<String> =
        region.at_start.iter().map(|value| region.format.write(*value, Default::default())).collect();
    let field = Field::Memory { address: region.address.clone(), format: region.format, first: region.first };
    html! {
        <div class="fields">
            <span class="soft">{ "At the start" }</span>{ input::text_field(stage, label, field, texts.join(", ")) }
        </div>
    }
}

fn stack(stage: Stage, now: &Snapshot) -> Html {
    let StackView { register, value, scale, pointer, grows_down, frames, .. } = &now.stack;
    let title = if now.wave_size > 1 { format!("Scratch of lane {}", now.lane) } else { "Stack".to_owned() };
    let mut place = format!("{register} = {value:#x}");
    if *scale > 1 {
        place += &format!(" for the wave, ÷ {scale} = {pointer:#x} a lane");
    }
    let frame = |Frame { function, base, size, contents, .. }: &Frame| {
        let way = if *grows_down { "down" } else { "up" };
        html! {
            <div class="stack-frame">
                <p class="region-head mono">
                    <b>{ function }</b><span class="soft">{ format!("{size} bytes {way} from {base:#x}") }</span>
                </p>
                { for contents.iter().map(|known| region(stage, known, false)) }
            </div>
        }
    };
    html! {
        <div class="region" role="group" aria-label={title.clone()}>
            <p class="region-head mono"><b>{ title }</b><span>{ place }</span></p>
            { for frames.iter().map(frame) }
        </div>
    }
}

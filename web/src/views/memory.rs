//! Memory by argument and global, and the followed lane's stack.

use lanestep_core::view::{Frame, Region, Snapshot, StackView};
use lanestep_core::{Command, Edit};
use yew::prelude::*;

use super::{Stage, lanes};
use crate::widgets::{TextField, pane};

pub fn view(stage: Stage) -> Html {
    let body = stage.with_snapshot(|now| {
        let uses_stack =
            now.stack.frames.len() > 1 || now.stack.frames.iter().any(|f| f.size > 0 || !f.contents.is_empty());
        html! {
            <div class="scroll" tabindex="0">
                { for now.memory.iter().map(|known| region(stage, known, !stage.state.options.readonly)) }
                if uses_stack {
                    { stack(stage, now) }
                } else if now.memory.is_empty() {
                    <p class="empty">{ "No memory is in use." }</p>
                }
            </div>
        }
    });
    let legend = html! {
        <p class="key mono" aria-hidden="true">
            <span class="cell read">{ "read" }</span><span class="cell written changed">{ "written" }</span><span class="cell junk">{ "junk" }</span>
            if stage.side.snapshot().is_some_and(|now| now.wave_size > 1) { <span class="cell pending">{ "pending" }</span> }
        </p>
    };
    pane("memory", &stage.name("Memory"), "Memory", legend, body)
}

fn elements(stage: Stage, region: &Region) -> Html {
    let (texts, widest) = lanes::texts(&region.elements, region.format, stage.state.notation);
    let length = u32::from(region.format.bits).div_ceil(8);
    let element = |(index, text): (usize, String)| {
        let (address, offset) = (region.address.clone(), index as u32 * length);
        let onclick = stage.callback(move |app, side, _| {
            app.drive_side(side, Command::MemoryOrigin { address: address.clone(), offset, length });
        });
        lanes::cell(&region.elements[index], text, &format!("{}[{index}]", region.name), Classes::new(), onclick)
    };
    lanes::cells(widest, texts.into_iter().enumerate().map(element).collect())
}

fn region(stage: Stage, region: &Region, editable: bool) -> Html {
    let key = stage.name(&format!("Contents of {}", region.name));
    let editing = stage.state.unfolded.contains(&key);
    let toggle = key.clone();
    let onclick = stage.app.callback(move |app, _| app.toggle_fold(&toggle));
    html! {
        <div class="region" role="group" aria-label={region.name.clone()}>
            <p class="region-head mono">
                <b>{ &region.name }</b>
                <span class="soft">{ format!("{} × {}", region.elements.len() as u32 + region.omitted, region.format.name()) }</span>
                if region.name != region.address { <span class="soft">{ &region.address }</span> }
                if editable { <button class="link" aria-expanded={editing.to_string()} {onclick}>{ "Edit" }</button> }
            </p>
            if editing { { editor(stage, region, key) } }
            { stage.memo(region.clone(), elements) }
            if region.omitted > 0 { <p class="soft">{ format!("and {} more", region.omitted) }</p> }
        </div>
    }
}

/// Sets what the region holds at the start of the run.
fn editor(stage: Stage, region: &Region, label: String) -> Html {
    let (texts, _) = lanes::texts(&region.elements, region.format, Default::default());
    let (address, format, field) = (region.address.clone(), region.format, label.clone());
    let on_commit = stage.app.callback(move |app, text| {
        app.edit_input(&field, Edit::Memory { address: address.clone(), format, index: 0, text });
    });
    let error = stage.state.input_errors.get(&label).cloned();
    html! { <TextField {label} value={texts.join(", ")} {error} {on_commit} /> }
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
                <p class="region-head mono"><b>{ function }</b><span class="soft">{ format!("{size} bytes {way} from {base:#x}") }</span></p>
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

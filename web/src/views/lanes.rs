//! The two ways to draw lanes: as values in cells, and as a strip that fits a whole wave on one line.

use lanestep_core::view::{LaneFormat, LaneKind, LaneView, Notation};
use web_sys::Element;
use yew::prelude::*;

use super::Stage;

/// How many shades a strip has between its least and its greatest value.
const SHADES: usize = 16;

/// A lane's value. What the last step did to it is in its class and its tooltip, as well as in its colour.
/// Tab stops only at a cell of the class `first`, and the arrow keys lead on from there.
pub fn cell(lane: &LaneView, text: String, place: &str, class: Classes, onclick: Callback<MouseEvent>) -> Html {
    let states = [(lane.junk, "junk"), (lane.read, "read"), (lane.written, "written"), (lane.changed, "changed")];
    let states: Vec<&'static str> = states.iter().filter(|(holds, _)| *holds).map(|(_, name)| *name).collect();
    let title = [&[place][..], &states].concat().join(", ");
    let tabindex = if class.contains("first") { "0" } else { "-1" };
    html! { <button class={classes!("cell", states, class)} {title} {tabindex} {onclick}>{ text }</button> }
}

pub fn first_if(is_first: bool) -> Classes {
    classes!(is_first.then_some("first"))
}

/// Cells of one width, as many to a line as fit, in powers of two so that lanes line up.
pub fn cells(widest: usize, content: Html) -> Html {
    html! { <div class="cells" style={format!("--chars:{widest}")} data-roves="">{ content }</div> }
}

/// One line of cells of one width. Their type shrinks until the widest value fits.
pub fn row(count: usize, widest: usize, content: Html) -> Html {
    html! { <div class="lane-row" style={format!("--lanes:{count};--chars:{}", widest.max(1))}>{ content }</div> }
}

pub fn texts(lanes: &[LaneView], format: LaneFormat, notation: Notation) -> (Vec<String>, usize) {
    let texts: Vec<String> = lanes.iter().map(|lane| format.write(lane.value, notation)).collect();
    let widest = texts.iter().map(String::len).max().unwrap_or(0);
    (texts, widest)
}

/// One element whose background has a stripe for each lane. A click follows the lane under it.
fn strip(stage: Stage, class: Classes, label: String, colours: &[String], followed: Option<u32>) -> Html {
    let count = colours.len().max(1);
    let mut end = 0;
    let stops = colours.chunk_by(PartialEq::eq).map(|run| {
        end += run.len();
        format!("{} 0 {:.3}%", run[0], 100.0 * end as f64 / count as f64)
    });
    let stops = stops.collect::<Vec<_>>().join(",");
    let style = format!("--stripes:linear-gradient(90deg,{stops});--lanes:{count};--lane:{}", followed.unwrap_or(0));
    let onclick = followed.map(|_| {
        stage.app.callback(move |app, event: MouseEvent| {
            let width = event.target_unchecked_into::<Element>().client_width().max(1);
            app.follow_lane((event.offset_x().clamp(0, width - 1) * count as i32 / width) as u32);
        })
    });
    let class = classes!("strip", class, followed.map(|_| "followed"));
    html! { <div {class} role="img" aria-label={label} {style} {onclick} /> }
}

/// A strip with each lane on or off.
pub fn mask_strip(stage: Stage, name: &str, bits: &[bool], followed: Option<u32>) -> Html {
    let colours: Vec<String> = bits.iter().map(|on| if *on { "var(--on)" } else { "transparent" }.to_owned()).collect();
    let label = format!("{name}: {} of {} lanes on", bits.iter().filter(|on| **on).count(), bits.len());
    strip(stage, classes!("mask"), label, &colours, followed)
}

pub fn bits_of(mask: u64, lanes: u32) -> Vec<bool> {
    (0..lanes.min(64)).map(|lane| mask >> lane & 1 == 1).collect()
}

/// A strip shaded by each value's rank, so that equal lanes look equal and a pattern shows at a glance.
pub fn value_strip(stage: Stage, name: &str, lanes: &[LaneView], format: LaneFormat, followed: u32) -> Html {
    let sign = 1 << (format.bits.clamp(1, 64) - 1);
    let key = |lane: &LaneView| match format.kind {
        LaneKind::Float | LaneKind::Bfloat if lane.value & sign != 0 => !lane.value & (sign - 1),
        LaneKind::Signed | LaneKind::Float | LaneKind::Bfloat => lane.value ^ sign,
        _ => lane.value,
    };
    let mut keys: Vec<u64> = lanes.iter().filter(|lane| !lane.junk).map(key).collect();
    keys.sort_unstable();
    keys.dedup();
    let colour = |lane: &LaneView| match keys.binary_search(&key(lane)) {
        Ok(rank) if !lane.junk => {
            let shade = rank * SHADES / (keys.len() - 1).max(1) * 100 / SHADES;
            let family = if lane.written { "warm" } else { "heat" };
            format!("color-mix(in srgb,var(--{family}-high) {shade}%,var(--{family}-low))")
        }
        _ => "transparent".to_owned(),
    };
    let label = match keys.len() {
        0 => format!("{name}: junk"),
        1 => format!("{name}: one value"),
        count => format!("{name}: {count} different values"),
    };
    strip(stage, Classes::new(), label, &lanes.iter().map(colour).collect::<Vec<_>>(), Some(followed))
}

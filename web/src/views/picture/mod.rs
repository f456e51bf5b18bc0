//! The picture of the last step: source lanes flowing to destination lanes, with a sentence and one lane's sum.

mod layout;
mod matrices;

use lanestep_core::view::{Arrow, Picture, PictureRow, RegisterShape, Snapshot};
use layout::{Layout, Measures, Slot};
use matrices::Matrices;
use yew::prelude::*;

use super::{Stage, lanes, marks};
use crate::widgets::with_code;

/// The characters of values that fit across a picture, until that is measured.
const USUAL_ROOM: u32 = 60;
/// A wide load has a sum for each word, and the first few show the pattern.
const MOST_SUMS: usize = 4;

pub fn view(stage: Stage) -> Html {
    let shown = stage.side.snapshot().and_then(|now| Some((now, now.picture.as_ref()?)));
    let (title, body) = match shown {
        Some((now, picture)) => (html! { <code>{ &picture.instruction }</code> }, figure(stage, now, picture)),
        None => (html! { "Picture" }, html! { <p class="empty">{ "Press Step to see where each lane goes." }</p> }),
    };
    html! {
        <section class="pane picture" aria-label={stage.name("Picture")}>
            <div class="pane-head">
                <h2>{ title }</h2>
                if let Some(call) = shown.and_then(|(_, picture)| picture.expansion.as_ref()?.calls.last()) {
                    <span class="call soft" title={call.place.clone()}>{ "from " }<code>{ &call.text }</code></span>
                }
                if shown.is_some_and(|(_, picture)| picture.approximate) {
                    <span class="tag" data-tone="warn">{ "≈ approximate" }</span>
                }
            </div>
            { body }
        </section>
    }
}

fn figure(stage: Stage, now: &Snapshot, picture: &Picture) -> Html {
    let Some(matrices) = &picture.matrices else { return Drawing::new(stage, now, picture).view() };
    html! {
        <Matrices
            picture={matrices.clone()}
            explanation={picture.explanation.clone()}
            lane={now.lane}
            notation={stage.state.notation}
            on_lane={stage.app.callback(|app, lane| app.follow_lane(lane))}
        />
    }
}

struct Drawing<'a> {
    stage: Stage<'a>,
    now: &'a Snapshot,
    picture: &'a Picture,
    layout: Layout,
    /// The destination lanes whose sums are shown, as in [`Arrow::to`].
    picked: Vec<(u32, u32)>,
    /// Whether the step works on whole masks, which are drawn as strips.
    on_masks: bool,
}

impl<'a> Drawing<'a> {
    fn new(stage: Stage<'a>, now: &'a Snapshot, picture: &'a Picture) -> Self {
        let rows = &picture.rows;
        let is_wave = now.wave_size > 1;
        let wanted = if is_wave { now.lane } else { stage.state.work().lane };
        let index = |&(row, lane): &(u32, u32)| rows[row as usize].lanes[lane as usize].index;
        let written = || picture.sums.iter().map(|sum| sum.to);
        // Where the followed lane was not written, the first that was stands in, unless a wave's lane is just off.
        let is_masked = rows.iter().flat_map(|row| &row.lanes).any(|lane| lane.index == wanted && lane.masked);
        let found = written().any(|to| index(&to) == wanted) || is_masked;
        let followed = if found { wanted } else { written().next().map_or(wanted, |to| index(&to)) };
        let picked = written().filter(|to| index(to) == followed).collect();

        let widest = |row: &PictureRow| {
            row.lanes.iter().map(|lane| row.format.write(lane.value, stage.state.notation).len()).max().unwrap_or(1)
        };
        let room = stage.side.room.unwrap_or(USUAL_ROOM).max(1) as usize;
        let measures = Measures { room, widest: rows.iter().map(widest).collect() };
        let is_mask =
            |row: &PictureRow| now.registers.iter().any(|r| r.name == row.name && r.shape == RegisterShape::Mask);
        let is_whole_mask = |row: &PictureRow| row.lanes.len() == 1 && u32::from(row.format.bits) == now.wave_size;
        let on_masks = is_wave
            && rows.iter().any(|row| is_mask(row) && is_whole_mask(row))
            && rows.iter().all(|row| row.lanes.len() == 1);
        Drawing { stage, now, picture, layout: Layout::new(picture, followed, &measures, is_wave), picked, on_masks }
    }

    fn view(&self) -> Html {
        let mut sums: Vec<&str> =
            self.picture.sums.iter().filter(|sum| self.picked.contains(&sum.to)).map(|sum| sum.text.as_str()).collect();
        if sums.is_empty() && self.picture.rows.iter().any(|row| row.is_destination) {
            sums.push("This lane is off, and keeps its value.");
        }
        if sums.len() > MOST_SUMS {
            sums.splice(MOST_SUMS - 1.., ["and so on"]);
        }
        let flow = if self.on_masks { self.masks() } else { self.lanes() };
        html! {
            <figure>
                <figcaption>
                    { with_code(&self.picture.explanation) }
                    { self.picture.approximate.then(|| format!(" {}", marks::APPROXIMATE)) }
                </figcaption>
                <div class="flow mono" data-roves="">{ flow }</div>
                <p class="sum mono">{ for sums.into_iter().map(|sum| html! { <span>{ sum }</span> }) }</p>
            </figure>
        }
    }

    fn masks(&self) -> Html {
        let mut rows = self.picture.rows.iter().peekable();
        let mut lines = Vec::new();
        while let Some(row) = rows.next() {
            let value = row.lanes[0].value;
            let content = if u32::from(row.format.bits) == self.now.wave_size {
                lanes::mask_strip(
                    self.stage,
                    &row.name,
                    &lanes::bits_of(value, self.now.wave_size),
                    Some(self.now.lane),
                )
            } else {
                html! { { row.format.write(value, self.stage.state.notation) } }
            };
            lines.push(line(&row.name, if row.is_destination { "written" } else { "" }, content));
            if !row.is_destination && rows.peek().is_some_and(|next| next.is_destination) {
                lines.push(one_arrow());
            }
        }
        lines.into_iter().collect()
    }

    fn lanes(&self) -> Html {
        let mut lines = Vec::new();
        let mut bands = &self.layout.bands[..];
        // What all lanes share takes one short line, if the lanes have sources of their own.
        if let [shared, own, ..] = bands
            && [shared, own].iter().all(|band| !self.picture.rows[band[0].row].is_destination)
            && shared.iter().all(|slot| slot.is_whole)
            && !own[0].is_whole
        {
            lines.push(line("all lanes", "shared", shared.iter().map(|slot| self.slot(slot, true)).collect()));
            bands = &bands[1..];
        }
        if self.layout.ruler.len() > 1 {
            if self.now.wave_size > 1 {
                lines.insert(0, self.overview());
            }
            let numbers = self.layout.ruler.iter().map(|lane| html! { <span>{ lane }</span> });
            lines.push(line("lane", "ruler", numbers.collect()));
        }
        let mut is_first_destination = true;
        // Between several rows of whole values, arrows could not be followed: one stands for all.
        let is_block = bands.iter().filter(|band| band[0].is_whole && band.len() > 2).count() > 3;
        for band in bands {
            let first = &self.picture.rows[band[0].row];
            // The later words of a wide result go without arrows, which would only repeat the first's.
            let has_arrows = is_first_destination || first.format.bits == 1 || band[0].is_whole;
            if is_block {
                if first.is_destination && std::mem::take(&mut is_first_destination) {
                    lines.push(one_arrow());
                }
            } else if first.is_destination && has_arrows && !self.picture.arrows.is_empty() {
                let class = if std::mem::take(&mut is_first_destination) { "arrows" } else { "arrows short" };
                lines.push(line("", class, self.arrows_into(band)));
            }
            let name = if is_literal(first) { "value" } else { &first.name };
            let name = if band.len() == 1 { format!("{name} {}", first.format.name()) } else { String::new() };
            lines.push(line(&name, "band", band.iter().map(|slot| self.slot(slot, band.len() > 1)).collect()));
        }
        lines.into_iter().collect()
    }

    /// Which of the whole wave's lanes took part.
    fn overview(&self) -> Html {
        let destination = self.picture.rows.iter().find(|row| row.is_destination && row.lanes.len() > 1);
        let mask = destination.map_or(self.now.active_lanes, |row| {
            let on = row.lanes.iter().filter(|lane| !lane.masked && lane.index < 64);
            on.fold(0, |mask, lane| mask | 1 << lane.index)
        });
        let bits = lanes::bits_of(mask, self.now.wave_size);
        line("wave", "", lanes::mask_strip(self.stage, "this step", &bits, Some(self.now.lane)))
    }

    fn feeds_picked(&self, arrow: &Arrow) -> bool {
        self.picked.contains(&arrow.to)
    }

    fn slot(&self, slot: &Slot, named: bool) -> Html {
        let row = &self.picture.rows[slot.row];
        let cell = |column: &Option<usize>| {
            let Some(lane) = column.map(|lane| &row.lanes[lane]) else { return html! { <span class="cell off" /> } };
            let at = (slot.row as u32, column.unwrap_or(0) as u32);
            let picked =
                self.picked.contains(&at) || self.picture.arrows.iter().any(|a| a.from == at && self.feeds_picked(a));
            let states = [(lane.masked, "off"), (lane.junk, "junk")];
            let states: Vec<&str> = states.iter().filter(|(holds, _)| *holds).map(|(_, name)| *name).collect();
            let class = classes!("cell", states.join(" "), picked.then_some("picked"));
            // A source leads to the lane that it feeds.
            let fed = self.picture.arrows.iter().find(|arrow| arrow.from == at).filter(|_| self.now.wave_size == 1);
            let target = fed.map_or(lane.index, |a| self.picture.rows[a.to.0 as usize].lanes[a.to.1 as usize].index);
            let is_scalar = row.lanes.len() == 1;
            let onclick = (!is_scalar).then(|| self.stage.app.callback(move |app, _| app.follow_lane(target)));
            let place = if is_scalar { row.name.clone() } else { format!("{} lane {}", row.name, lane.index) };
            let title = [&[place.as_str()][..], &states].concat().join(", ");
            let tabindex = if self.picked.first() == Some(&at) { "0" } else { "-1" };
            let text = row.format.write(lane.value, self.stage.state.notation);
            if is_scalar {
                html! { <span {class} {title}>{ text }</span> }
            } else {
                html! { <button {class} {title} {tabindex} {onclick}>{ text }</button> }
            }
        };
        let style = format!("--width:{:.2}%;--left:{:.2}%", 100.0 * slot.width, 100.0 * slot.left);
        let values = slot.columns.iter().flatten().map(|lane| row.lanes[*lane].value);
        let widest = values.map(|value| row.format.write(value, self.stage.state.notation).len()).max().unwrap_or(1);
        let class = classes!("slot", row.is_destination.then_some("destination"));
        html! {
            <div {class} {style} role="group" aria-label={row.name.clone()}>
                if named && !is_literal(row) { <small>{ &row.name }</small> }
                { lanes::row(slot.columns.len(), widest, slot.columns.iter().map(cell).collect()) }
            </div>
        }
    }

    fn arrows_into(&self, band: &[Slot]) -> Html {
        let is_broadcast = |row: u32| {
            !band[0].is_whole
                && self.layout.bands.iter().flatten().any(|slot| slot.row == row as usize && slot.is_whole)
        };
        let mut arrows: Vec<(bool, bool, i32, i32)> = Vec::new();
        for flow in self.picture.arrows.iter().filter(|flow| band.iter().any(|slot| slot.row == flow.to.0 as usize)) {
            let (Some(from), Some(to)) = (self.layout.edges(flow.from), self.layout.edges(flow.to)) else { continue };
            let has_own_source =
                || self.picture.arrows.iter().any(|other| other.to == flow.to && !is_broadcast(other.from.0));
            let (start, end) = ((from.0 + from.1) / 2.0, (to.0 + to.1) / 2.0);
            // What every lane shares falls straight down, and is not drawn where a lane has an arrow of its own.
            let start = match is_broadcast(flow.from.0) {
                true if has_own_source() => continue,
                true => end.clamp(from.0, from.1),
                false => start,
            };
            // Arrows that meet in one wide lane land apart.
            let end =
                if to.1 - to.0 > 1.5 * (from.1 - from.0) { end + (start - end) * 0.5 * (to.1 - to.0) } else { end };
            let is_carry = self.picture.rows[flow.to.0 as usize].format.bits == 1;
            // A flag beside a result is a by-product, and is drawn faintly.
            let picked = self.feeds_picked(flow) && !(is_carry && band.len() > 1);
            arrows.push((picked, is_carry, (start * 1e4) as i32, (end * 1e4) as i32));
        }
        arrows.sort_unstable();
        arrows.dedup();
        let draw = |&(picked, is_carry, start, end): &(bool, bool, i32, i32)| {
            arrow(
                f64::from(start) / 1e4,
                f64::from(end) / 1e4,
                classes!(picked.then_some("picked"), is_carry.then_some("carry")),
            )
        };
        html! { <svg aria-hidden="true">{ for arrows.iter().map(draw) }</svg> }
    }
}

fn one_arrow() -> Html {
    line("", "arrows short", html! { <svg aria-hidden="true">{ arrow(0.5, 0.5, classes!("picked")) }</svg> })
}

fn is_literal(row: &PictureRow) -> bool {
    row.name.starts_with(|first: char| first.is_ascii_digit() || "#-".contains(first))
}

fn line(name: &str, class: &'static str, content: Html) -> Html {
    let (name, ty) = name.rsplit_once(' ').filter(|_| class == "band").unwrap_or((name, ""));
    html! { <><span class="name">{ name }{ " " }<small>{ ty }</small></span><div {class}>{ content }</div></> }
}

/// A curve from the top of its band to an arrowhead at the bottom. Both ends are shares of the width.
fn arrow(start: f64, end: f64, class: Classes) -> Html {
    let curve = format!("M{start:.4} 0C{start:.4} .45 {end:.4} .4 {end:.4} 1");
    html! {
        <g {class}>
            <svg class="curve" viewBox="0 0 1 1" preserveAspectRatio="none" height="88%"><path d={curve} /></svg>
            <svg x={format!("{:.2}%", 100.0 * end)} y="100%"><path class="head" d="M-3.5-7h7L0 0z" /></svg>
        </g>
    }
}

//! The room under the editors: the input, and beside it the result, memory and all cases, which take turns.

use yew::prelude::*;

use super::{Stage, cases, header, input, memory, results};
use crate::state::{Side, Turn};

fn name(turn: Turn) -> &'static str {
    match turn {
        Turn::Result => "Result",
        Turn::Memory => "Memory",
        Turn::Cases => "All cases",
    }
}

pub fn view(stage: Stage) -> Html {
    let Stage { state, .. } = stage;
    let on_page = !state.options.embedded;
    let uses_memory = state.sides.iter().filter_map(Side::snapshot).any(memory::is_used);
    let has_input = state.options.wants("input", on_page);
    let offered = [
        (Turn::Result, has_input),
        (Turn::Memory, state.options.wants("memory", on_page || uses_memory)),
        (Turn::Cases, state.has_grid()),
    ];
    let turns: Vec<Turn> = offered.into_iter().filter(|(_, is_offered)| *is_offered).map(|(turn, _)| turn).collect();
    let preferred = state.turn.into_iter().chain(uses_memory.then_some(Turn::Memory)).chain(turns.first().copied());
    let Some(shown) = preferred.into_iter().find(|turn| turns.contains(turn)) else { return Html::default() };
    html! {
        <div class="drawer">
            if has_input { { input::view(stage) } }
            <div class="pane turns">
                <div class="pane-head" role="tablist" aria-label="Views" data-roves="">
                    { for turns.iter().map(|turn| tab(stage, *turn, *turn == shown)) }
                </div>
                <div key={name(shown)} class="scroll" role="tabpanel" tabindex="0" aria-label={name(shown)}>
                    { panel(stage, shown) }
                </div>
            </div>
        </div>
    }
}

fn tab(Stage { app, state, .. }: Stage, turn: Turn, is_shown: bool) -> Html {
    let differs = state.sides.iter().filter_map(Side::snapshot).any(|now| now.agrees == Some(false));
    let badge = match turn {
        Turn::Result if differs => html! { <span class="tag" data-tone="bad">{ "✗" }</span> },
        Turn::Cases => cases::summary(state),
        _ => Html::default(),
    };
    let onclick = app.callback(move |app, _| app.update(|state| state.turn = Some(turn)));
    html! {
        <button type="button" role="tab" aria-selected={is_shown.to_string()} {onclick}
            tabindex={if is_shown { "0" } else { "-1" }}>
            { name(turn) }{ " " }{ badge }
        </button>
    }
}

fn panel(Stage { app, state, .. }: Stage, turn: Turn) -> Html {
    let sides = if turn == Turn::Cases { 1 } else { state.sides.len() };
    let section = |stage: Stage| {
        let body = match turn {
            Turn::Result => results::view(stage),
            Turn::Memory => memory::view(stage),
            Turn::Cases => cases::view(stage),
        };
        html! {
            <section aria-label={stage.name(name(turn))}>
                if sides > 1 { <h3>{ header::side_label(stage) }</h3> }
                { body }
            </section>
        }
    };
    Stage::all(app, state).take(sides).map(section).collect()
}

//! A pasted patch: whether each change keeps the asm's behaviour, and both sides of one in the debugger.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::diff::{self, Change, Comparison, Outcome};
use lanestep_wasm::Task;
use lanestep_work::{Side, Work};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::inset::Inset;
use crate::engine::carry_out;
use crate::widgets::button;

#[derive(PartialEq, Properties)]
pub struct ReviewProps {
    pub text: Arc<str>,
}

#[component]
pub fn Review(props: &ReviewProps) -> Html {
    let changes = use_memo(props.text.clone(), |text| diff::hunk_changes(text));
    let results = use_mut_ref(Vec::<Result<Comparison, String>>::new);
    let stepped = use_state(|| None::<usize>);
    let (pending, found, redraw, close) = (changes.clone(), results.clone(), use_force_update(), stepped.setter());
    use_effect_with(props.text.clone(), move |_| {
        let is_current = Rc::new(Cell::new(true));
        let still_current = is_current.clone();
        found.borrow_mut().clear();
        close.set(None);
        spawn_local(async move {
            for change in pending.iter() {
                let comparison = carry_out(Task::Compare(change.clone())).await;
                if !still_current.get() {
                    return;
                }
                found.borrow_mut().push(comparison);
                redraw.force_update();
            }
        });
        move || is_current.set(false)
    });

    let results = results.borrow();
    let count = |outcome| results.iter().flatten().filter(|comparison| comparison.outcome == outcome).count();
    let mut summary = [Outcome::Same, Outcome::Different, Outcome::Undecided]
        .map(|outcome| format!("{} {outcome}", count(outcome)))
        .join(", ");
    if results.len() < changes.len() {
        summary += &format!(", {} to go", changes.len() - results.len());
    }
    let entry = |(index, (change, result)): (usize, (&Change, &Result<Comparison, String>))| match result {
        Ok(comparison) => {
            let (is_open, toggle) = (*stepped == Some(index), stepped.setter());
            entry(change, comparison, is_open, Callback::from(move |_| toggle.set((!is_open).then_some(index))))
        }
        Err(why) => html! { <li><h3>{ &change.subject }</h3><p class="error">{ why }</p></li> },
    };
    html! {
        <section class="review" aria-label="Patch review">
            <header>
                <h2>{ "Old asm against new" }</h2><span role="status" aria-label="Outcome">{ summary }</span>
            </header>
            if changes.is_empty() { <p>{ "This patch changes no CHECK line that holds asm." }</p> }
            <ul>{ for changes.iter().zip(results.iter()).enumerate().map(entry) }</ul>
        </section>
    }
}

fn entry(change: &Change, comparison: &Comparison, is_open: bool, toggle: Callback<MouseEvent>) -> Html {
    let Comparison { outcome, reason, assumed, input, differences, .. } = comparison;
    let sign = match outcome {
        Outcome::Same => "=",
        Outcome::Different => "≠",
        _ => "?",
    };
    let input: Vec<_> = input.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    html! {
        <li>
            <header>
                <h3>{ format!("{} {}", change.file, change.subject) }</h3>
                <span class={classes!("outcome", outcome.to_string())}>{ format!("{sign} {outcome}") }</span>
                if comparison.replay.is_some() { { button(if is_open { "Close" } else { "Step both" }, "", toggle) } }
            </header>
            <p>{ reason }</p>
            if !differences.is_empty() {
                <p>{ "From " }<code>{ input.join(", ") }</code></p>
                <table aria-label="Differences">
                    <thead><tr>{ for ["Where", "Old", "New"].map(|title| html! { <th>{ title }</th> }) }</tr></thead>
                    <tbody>{ for differences.iter().map(|difference| html! {
                        <tr><td>{ &difference.place }</td><td>{ &difference.old }</td><td>{ &difference.new }</td></tr>
                    }) }</tbody>
                </table>
            }
            <p class="soft">{ format!("Assumed: {}.", assumed.join("; ")) }</p>
            if let Some(replay) = comparison.replay.as_ref().filter(|_| is_open) {
                <Inset work={work(change, replay)} side_names={&["Old", "New"][..]} is_asked_for=true />
            }
        </li>
    }
}

fn work(change: &Change, replay: &diff::Replay) -> Work {
    let side = |asm: &String| Side::with_asm(Some(change.target.clone()), Some(asm.as_str().into()));
    let sides = replay.asm.iter().map(side).collect();
    Work { start: Some(replay.state.clone()), lane: replay.lane, sides, ..Work::default() }
}

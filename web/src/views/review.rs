//! A pasted patch: whether each change keeps the asm's behaviour, and both sides of one in the debugger.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::diff::{self, Change, Comparison, Outcome};
use lanestep_wasm::Task;
use lanestep_work::{Side, Work};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::inset::Inset;
use super::proof::{self, use_wanted};
use crate::engine::{USUAL_EFFORT, Wanted, Worker, carry_out, carry_out_on};
use crate::state::Attempts;
use crate::widgets::button;

const NO_CHANGES: &str = "This patch changes no CHECK line that holds asm.";

#[derive(PartialEq, Properties)]
pub struct ReviewProps {
    pub text: Arc<str>,
}

struct Reviewed {
    comparison: Result<Comparison, String>,
    proof: Attempts,
}

/// The changes of one text, and what has been found of the first of them.
#[derive(Clone)]
struct Reviewer {
    /// Empty until the engine has read the patch.
    changes: Rc<OnceCell<Result<Vec<Change>, String>>>,
    results: Rc<RefCell<Vec<Reviewed>>>,
    is_wanted: Wanted,
    redraw: UseForceUpdateHandle,
}

impl Reviewer {
    fn changes(&self) -> &[Change] {
        self.changes.get().and_then(|read| read.as_deref().ok()).unwrap_or_default()
    }

    /// Tests all the changes before it proves any.
    async fn review(self, patch: Arc<str>) {
        _ = self.changes.set(carry_out(Task::Changes(patch)).await);
        self.redraw.force_update();
        for index in 0..self.changes().len() {
            let Some(comparison) = self.compare(index, 0).await else { return };
            let is_open = comparison.as_ref().is_ok_and(|tested| tested.outcome != Outcome::Different);
            let proof = Attempts { spent: 0, running: is_open.then_some(USUAL_EFFORT) };
            self.results.borrow_mut().push(Reviewed { comparison, proof });
            self.redraw.force_update();
        }
        for index in 0..self.changes().len() {
            if self.results.borrow()[index].proof.running.is_some() {
                self.clone().prove(index, USUAL_EFFORT).await;
            }
        }
    }

    async fn prove(self, index: usize, effort: u32) {
        self.results.borrow_mut()[index].proof.running = Some(effort);
        self.redraw.force_update();
        let Some(outcome) = self.compare(index, effort).await else { return };
        let result = &mut self.results.borrow_mut()[index];
        result.proof = Attempts::ended(effort);
        match (outcome, &mut result.comparison) {
            (Err(_), Ok(tested)) => tested.unproved_because = Some("the prover stopped".to_owned()),
            (outcome, comparison) => *comparison = outcome,
        }
        self.redraw.force_update();
    }

    /// `None` once the text has changed.
    async fn compare(&self, index: usize, effort: u32) -> Option<Result<Comparison, String>> {
        let task = (self.is_wanted)().then(|| Task::Compare { change: self.changes()[index].clone(), effort })?;
        let comparison = carry_out_on(Worker::for_effort(effort), task, self.is_wanted.clone()).await;
        (self.is_wanted)().then_some(comparison)
    }
}

#[component]
pub fn Review(ReviewProps { text }: &ReviewProps) -> Html {
    let reviewer = Reviewer {
        changes: use_memo(text.clone(), |_| OnceCell::new()),
        results: use_memo(text.clone(), |_| RefCell::default()),
        is_wanted: use_wanted(text.clone()),
        redraw: use_force_update(),
    };
    let stepped = use_state(|| None::<usize>);
    let (starting, close) = (reviewer.clone(), stepped.setter());
    use_effect_with(text.clone(), move |text| {
        close.set(None);
        spawn_local(starting.review(text.clone()));
    });

    let (changes, results) = (reviewer.changes(), reviewer.results.borrow());
    let (outcome, remark) = match reviewer.changes.get() {
        None => ("reading the patch…".to_owned(), None),
        Some(Err(why)) => ("not compared".to_owned(), Some(why.as_str())),
        Some(Ok(_)) => (summary(changes.len(), &results), changes.is_empty().then_some(NO_CHANGES)),
    };
    let entry = |(index, (change, result)): (usize, (&Change, &Reviewed))| match &result.comparison {
        Ok(comparison) => {
            let (is_open, toggle, reviewer) = (*stepped == Some(index), stepped.setter(), reviewer.clone());
            let toggle = Callback::from(move |_| toggle.set((!is_open).then_some(index)));
            let try_harder = Callback::from(move |effort| spawn_local(reviewer.clone().prove(index, effort)));
            Entry { change, comparison, proof: result.proof, is_open, toggle, try_harder }.view()
        }
        Err(why) => html! { <li><h3>{ &change.subject }</h3><p class="error">{ why }</p></li> },
    };
    html! {
        <section class="review" aria-label="Patch review">
            <header>
                <h2>{ "Old asm against new" }</h2>
                <span role="status" aria-label="Outcome">{ outcome }</span>
                <span role="status" aria-label="Proofs" class="soft">{ proofs(&results) }</span>
            </header>
            if let Some(remark) = remark { <p>{ remark }</p> }
            <ul>{ for changes.iter().zip(results.iter()).enumerate().map(entry) }</ul>
        </section>
    }
}

fn count(results: &[Reviewed], counts: impl Fn(&Comparison) -> bool) -> usize {
    results.iter().filter(|result| result.comparison.as_ref().is_ok_and(&counts)).count()
}

fn summary(changes: usize, results: &[Reviewed]) -> String {
    let mut summary = [Outcome::Same, Outcome::Different, Outcome::Undecided]
        .map(|outcome| format!("{} {outcome}", count(results, |comparison| comparison.outcome == outcome)))
        .join(", ");
    if results.len() < changes {
        summary += &format!(", {} to go", changes - results.len());
    }
    summary
}

fn proofs(results: &[Reviewed]) -> String {
    let more = if results.iter().any(|result| result.proof.running.is_some()) { "…" } else { "" };
    match [count(results, is_proved), count(results, is_only_tested)] {
        [0, 0] => String::new(),
        [proved, tested] => format!("Of the same, {proved} proved and {tested} only tested{more}"),
    }
}

fn is_proved(comparison: &Comparison) -> bool {
    comparison.outcome == Outcome::Same && comparison.proved
}

fn is_only_tested(comparison: &Comparison) -> bool {
    comparison.outcome == Outcome::Same && comparison.unproved_because.is_some()
}

struct Entry<'a> {
    change: &'a Change,
    comparison: &'a Comparison,
    proof: Attempts,
    is_open: bool,
    toggle: Callback<MouseEvent>,
    try_harder: Callback<u32>,
}

impl Entry<'_> {
    fn view(self) -> Html {
        let Entry { change, comparison, proof, is_open, toggle, try_harder } = self;
        let Comparison { outcome, reason, assumed, input, differences, .. } = comparison;
        let (is_tested, because) = (is_only_tested(comparison), comparison.unproved_because.as_deref());
        let (sign, tone, how) = match outcome {
            Outcome::Same if comparison.proved => ("=", proof::tone(true), ", proved"),
            Outcome::Same => ("=", proof::tone(false), if is_tested { ", tested" } else { "" }),
            Outcome::Different => ("≠", "bad", ""),
            _ => ("?", "warn", ""),
        };
        let input: Vec<_> = input.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        let step = comparison.replay.is_some().then(|| button(if is_open { "Close" } else { "Step both" }, "", toggle));
        html! {
            <li>
                <header>
                    <h3>{ format!("{} {}", change.file, change.subject) }</h3>
                    <span class="outcome" data-tone={tone}>{ format!("{sign} {outcome}{how}") }</span>
                    { step }
                    if is_tested { { proof::progress(proof, because, try_harder) } }
                </header>
                <p>{ reason }{ is_tested.then(|| format!(". {}", proof::only_tested(proof, because))) }</p>
                if !differences.is_empty() {
                    <p>{ "From " }<code>{ input.join(", ") }</code></p>
                    { table(differences) }
                }
                <p class="soft">{ format!("Assumed: {}.", assumed.join("; ")) }</p>
                if let Some(replay) = comparison.replay.as_ref().filter(|_| is_open) {
                    <Inset work={work(change, replay)} side_names={&["Old", "New"][..]} />
                }
            </li>
        }
    }
}

fn table(differences: &[diff::Difference]) -> Html {
    html! {
        <table aria-label="Differences">
            <thead><tr>{ for ["Where", "Old", "New"].map(|title| html! { <th>{ title }</th> }) }</tr></thead>
            <tbody>{ for differences.iter().map(|difference| html! {
                <tr><td>{ &difference.place }</td><td>{ &difference.old }</td><td>{ &difference.new }</td></tr>
            }) }</tbody>
        </table>
    }
}

fn work(change: &Change, replay: &diff::Replay) -> Work {
    let side = |asm: &String| Side::with_asm(Some(change.target.clone()), Some(asm.as_str().into()));
    let sides = replay.asm.iter().map(side).collect();
    Work { start: Some(replay.state.clone()), lane: replay.lane, sides, ..Work::default() }
}

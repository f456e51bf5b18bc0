//! Whether a verdict is proved or only tested, in the same words and colours wherever one shows.

use std::rc::Rc;

use lanestep_core::{OUT_OF_BUDGET, Report, Verdict};
use yew::prelude::*;

use super::Stage;
use crate::engine::{USUAL_EFFORT, Wanted};
use crate::state::Attempts;

/// The tone of good news: solid if it is proved, and pale if it is tested.
pub fn tone(is_proved: bool) -> &'static str {
    if is_proved { "proved" } else { "good" }
}

/// What is known of something that has passed its tests, and is not proved.
pub fn only_tested(attempts: Attempts, because: Option<&str>) -> String {
    let why = match because.filter(|_| attempts.running.is_none()) {
        None => return "That is testing; a proof is being tried.".to_owned(),
        Some(OUT_OF_BUDGET) if attempts.spent > USUAL_EFFORT => {
            format!("{OUT_OF_BUDGET}, even with {} times the usual one", attempts.spent)
        }
        // The prover's doubt must not read as a fault that was found.
        Some(doubt) if doubt.contains(" may ") => {
            format!("{doubt} as far as the prover can tell, though no run shows it")
        }
        Some(why) => why.to_owned(),
    };
    format!("That is testing, which can miss a rare input. There is no proof because {why}.")
}

/// What a match rests on.
pub fn grounds(report: &Report, attempts: Attempts) -> String {
    if report.proved {
        let condition = report.condition().map(|condition| format!(" where {condition}")).unwrap_or_default();
        return format!("Proved: the asm does what the IR allows on every input{condition}{}.", report.assuming());
    }
    let inputs = if report.inputs_compared == 1 { "input" } else { "inputs" };
    let tested = only_tested(attempts, report.unproved_because.as_deref());
    format!("{} {inputs} agreed. {tested}", report.inputs_compared)
}

/// That the prover is at work or, where more of its work could help, the button that asks for it.
pub fn progress(attempts: Attempts, because: Option<&str>, try_harder: Callback<u32>) -> Html {
    match (attempts.running, attempts.harder(because)) {
        (Some(effort), _) => {
            let text =
                if attempts.is_trying_harder() { format!("proving, {effort}×…") } else { "proving…".to_owned() };
            html! { <span class="proving" role="progressbar" aria-label="Proving">{ text }</span> }
        }
        (None, Some(effort)) => {
            let title = format!("Look for a proof with {effort} times the usual budget");
            let onclick = try_harder.reform(move |_| effort);
            html! { <button type="button" {title} {onclick}>{ "Try harder" }</button> }
        }
        (None, None) => Html::default(),
    }
}

/// What stands beside a side's match. An embed has no other place for it.
pub fn beside_verdict(stage: Stage) -> Option<Html> {
    let (report, attempts) = (stage.side.check.report().filter(|it| it.verdict == Verdict::Match)?, stage.side.proof);
    let label = match report.proved {
        true => (!report.proof_assumptions.is_empty()).then_some("Assuming…"),
        false => attempts.running.is_none().then_some("No proof"),
    };
    let try_harder = stage.callback(|app, side, effort| app.prove(side, effort));
    Some(html! {
        <>
            if let Some(label) = label {
                <details class="grounds"><summary>{ label }</summary><p>{ grounds(report, attempts) }</p></details>
            }
            { progress(attempts, report.unproved_because.as_deref(), try_harder) }
        </>
    })
}

/// Holds until `subject` changes, or the component goes.
#[hook]
pub fn use_wanted<T: PartialEq + 'static>(subject: T) -> Wanted {
    let token = Rc::downgrade(&use_memo(subject, |_| ()));
    Rc::new(move || token.strong_count() > 0)
}

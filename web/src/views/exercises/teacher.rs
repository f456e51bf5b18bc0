//! The teacher's tools: checking the set, and the students' copy. What they find is shown only beside the set that
//! it was found in.

use std::rc::Rc;

use lanestep_core::{Message, Severity};
use lanestep_wasm::{Reading, Task};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::grading::Grading;
use crate::engine::carry_out;
use crate::host;
use crate::state::App;
use crate::widgets::button;

#[derive(PartialEq, Properties)]
pub struct TeacherProps {
    pub app: App,
    pub reading: Rc<Reading>,
}

type Findings = Option<(Rc<Reading>, Vec<String>)>;

#[component]
pub fn Teacher(TeacherProps { app, reading }: &TeacherProps) -> Html {
    let findings = use_state(|| None);
    let check = |then_save| {
        let (reading, show) = (reading.clone(), findings.setter());
        Callback::from(move |_| spawn_local(verify(reading.clone(), then_save, show.clone())))
    };
    let current = findings.iter().filter(|(checked, _)| checked == reading).flat_map(|(_, found)| found);
    html! {
        <details class="teacher">
            <summary>{ "For teachers" }</summary>
            if reading.has_solutions {
                <p>{ "This text holds solutions, and so does any link to it. Hand out the students' copy." }</p>
            }
            <div class="row">
                { button("Check the set", "", check(false)) }
                { button("Save the students' copy", "", check(true)) }
                { button("Copy a link to it", "", app.callback(|app, _| app.share_students_copy())) }
            </div>
            <div role="status" aria-label="Findings">{ for current.map(|finding| html! { <p>{ finding }</p> }) }</div>
            <Grading set={Rc::new(reading.set.clone())} />
        </details>
    }
}

async fn verify(reading: Rc<Reading>, then_save: bool, show: UseStateSetter<Findings>) {
    show.set(Some((reading.clone(), vec!["Running every solution and starter…".to_owned()])));
    let faults = carry_out::<Vec<Message>>(Task::Verify(reading.set.clone())).await;
    let is_sound = faults.as_ref().is_ok_and(|faults| faults.iter().all(|fault| fault.severity != Severity::Error));
    let mut findings = match faults {
        Ok(faults) if faults.is_empty() => vec!["Every solution passes, and every starter fails.".to_owned()],
        Ok(faults) => faults.iter().map(Message::to_string).collect(),
        Err(why) => vec![why],
    };
    match &reading.students_copy {
        Ok(copy) if then_save && is_sound => host::save_file(&format!("{}-students.md", reading.set.id), copy),
        _ => findings.extend(then_save.then(|| "The students' copy is not saved.".to_owned())),
    }
    show.set(Some((reading, findings)));
}

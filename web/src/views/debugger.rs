//! The debugger, for the page, an exercise, a patch and an embed alike. `debugger.css` lays it out by its own width.
//!
//! What a step did (the picture and the registers) has a column to itself. The texts, the finding and the drawer share
//! the other, and are what gives way.

use lanestep_core::view::DocumentKind;
use yew::prelude::*;

use super::{Stage, drawer, editors, finding, machine, notices, transport};
use crate::widgets::Handle;

/// The parts of a view. The text's editor has the same place in every view, so that it keeps its focus and its undo
/// history when typing turns the text into a set or a patch.
#[derive(Default)]
pub struct Frame {
    pub class: Classes,
    pub top: Html,
    pub above_text: Html,
    pub text: Html,
    pub beside_text: Html,
    pub below_text: Html,
    pub rest: Html,
}

impl Frame {
    pub fn view(self) -> Html {
        html! {
            <div class={self.class}>
                { self.top }
                <div class="floor">
                    <div class="sources">
                        { self.above_text }
                        <div class="editors">{ self.text }{ self.beside_text }</div>
                        { self.below_text }
                    </div>
                    { self.rest }
                </div>
            </div>
        }
    }
}

pub fn frame(stage: Stage) -> Frame {
    let Stage { app, state, .. } = stage;
    let (options, is_alone) = (&state.options, state.sides.len() == 1);
    let fills_window = !options.embedded;
    let has_ir = state.outline().kind != DocumentKind::Asm && !(options.readonly && state.work().text.is_empty());
    let shows_ir = options.wants("ir", fills_window || has_ir);
    Frame {
        class: classes!("debugger", fills_window.then_some("fills"), if is_alone { "alone" } else { "paired" }),
        top: transport::view(app, state),
        above_text: notices::example_notes(stage).unwrap_or_default(),
        text: if shows_ir { editors::ir(stage) } else { Html::default() },
        beside_text: html! {
            if is_alone && options.wants("asm", true) {
                if fills_window { <Handle label="Width of the IR" share={52.0} /> }
                { editors::asm(stage) }
            }
        },
        below_text: html! {
            <>
                { for Stage::all(app, state).filter_map(finding::view) }
                if fills_window { <Handle label="Height of the editors" stacked=true share={68.0} /> }
                { drawer::view(stage) }
            </>
        },
        rest: html! {
            <>
                if fills_window && is_alone {
                    <Handle label="Width of the source" share={56.0} />
                } else if fills_window {
                    <Handle label="Width of the shared IR" share={28.0} />
                }
                <div class="sides">{ for Stage::all(app, state).map(machine::view) }</div>
            </>
        },
    }
}

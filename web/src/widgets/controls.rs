//! Buttons, selects, fields, and the frame of a pane.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

pub fn button(label: &str, class: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {class} {onclick}>{ label }</button> }
}

/// A sentence, with what is between backticks set as code.
pub fn with_code(text: &str) -> Html {
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code>{ part }</code> }
        } else {
            part.into()
        }
    };
    text.split('`').enumerate().map(part).collect()
}

/// An outline on a grid of 16 by 16.
#[derive(Clone, Copy)]
pub struct Icon(&'static str);

impl Icon {
    pub const RESET: Icon = Icon("M3 8a5 5 0 1 0 1.7-3.8M3 2v3h3");
    pub const REWIND: Icon = Icon("M12 3v10L4 8z");
    pub const BACK: Icon = Icon("M13 8H3m4-4L3 8l4 4");
    pub const STEP: Icon = Icon("M3 8h10M9 4l4 4-4 4");
    pub const OVER: Icon = Icon("M2 9a6 6 0 0 1 11.5-1M14 4.5V8h-3.5M8 12v.1");
    pub const RUN: Icon = Icon("M4 3v10l8-5z");
    pub const TO_CURSOR: Icon = Icon("M2 8h8M7 5l3 3-3 3m6-8v10");
    pub const STOP: Icon = Icon("M4 4h8v8H4z");
    pub const CLOSE: Icon = Icon("m4 4 8 8m0-8-8 8");
    pub const THEME: Icon = Icon("M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12m2.5-11v10");
    pub const KEYS: Icon = Icon("M5.5 5.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .8-1 1.7m0 3v.1");

    pub fn view(self) -> Html {
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={self.0} /></svg> }
    }
}

pub fn icon_button(icon: Icon, label: &str, onclick: Callback<MouseEvent>) -> Html {
    let label = AttrValue::from(label.to_owned());
    html! { <button type="button" class="quiet" aria-label={&label} title={&label} {onclick}>{ icon.view() }</button> }
}

/// A region under a heading, with `tools` at the heading's right.
pub fn pane(class: &'static str, label: &str, title: &str, tools: Html, body: Html) -> Html {
    html! {
        <section class={classes!("pane", class)} aria-label={label.to_owned()}>
            <div class="pane-head"><h2>{ title }</h2><div class="tools">{ tools }</div></div>
            { body }
        </section>
    }
}

/// An option of a [`Select`]. Neighbours with the same group go under one heading.
#[derive(Clone, PartialEq)]
pub struct Item {
    group: String,
    value: String,
    label: String,
}

impl Item {
    pub fn new(group: &str, value: impl Into<String>, label: impl Into<String>) -> Self {
        Item { group: group.to_owned(), value: value.into(), label: label.into() }
    }
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub label: AttrValue,
    /// Leaves the label to screen readers.
    #[prop_or_default]
    pub bare: bool,
    pub items: Vec<Item>,
    pub value: String,
    pub on_change: Callback<String>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    // Once the user has touched a select, it ignores the `selected` attribute.
    let (element, value) = (node.clone(), props.value.clone());
    use_effect(move || {
        if let Some(select) = element.cast::<HtmlSelectElement>().filter(|select| select.value() != value) {
            select.set_value(&value);
        }
    });
    let options =
        use_memo(props.items.clone(), |items| items.chunk_by(|a, b| a.group == b.group).map(group).collect::<Html>());
    // A choice that changes nothing, such as one that opens a dialog, is put back by this redraw.
    let (on_change, redraw) = (props.on_change.clone(), use_force_update());
    let onchange = move |event: Event| {
        let value = event.target_unchecked_into::<HtmlSelectElement>().value();
        // What has been typed belongs to the choice before this one.
        crate::host::commit_typing();
        on_change.emit(value);
        redraw.force_update();
    };
    html! {
        <div class="field">
            if !props.bare { <span aria-hidden="true">{ &props.label }</span> }
            <select ref={node} aria-label={&props.label} {onchange}>{ (*options).clone() }</select>
        </div>
    }
}

fn group(items: &[Item]) -> Html {
    let option = |item: &Item| html! { <option value={item.value.clone()}>{ &item.label }</option> };
    let options: Html = items.iter().map(option).collect();
    match items[0].group.as_str() {
        "" => options,
        heading => html! { <optgroup label={heading.to_owned()}>{ options }</optgroup> },
    }
}

#[derive(PartialEq, Properties)]
pub struct TextFieldProps {
    pub label: AttrValue,
    pub value: AttrValue,
    #[prop_or_default]
    pub placeholder: AttrValue,
    /// Why the value is not used.
    #[prop_or_default]
    pub error: Option<String>,
    /// Called on Enter, on leaving the field, and on [`crate::host::commit_typing`].
    pub on_commit: Callback<String>,
}

#[component]
pub fn TextField(props: &TextFieldProps) -> Html {
    let node = use_node_ref();
    // The value is set only when it changes, so that a redraw never undoes typing.
    use_effect_with((node.clone(), props.value.clone()), |(node, value)| {
        if let Some(input) = node.cast::<HtmlInputElement>().filter(|input| input.value() != value.as_str()) {
            input.set_value(value);
        }
    });
    let (value, on_commit) = (props.value.clone(), props.on_commit.clone());
    let onchange = move |event: Event| {
        let typed = event.target_unchecked_into::<HtmlInputElement>().value();
        if typed != value.as_str() {
            on_commit.emit(typed);
        }
    };
    html! {
        <div class="stacked-field">
            <input ref={node} class="mono committing" aria-label={&props.label} placeholder={&props.placeholder}
                {onchange} spellcheck="false" autocapitalize="off"
                aria-invalid={props.error.is_some().to_string()} />
            if let Some(error) = &props.error { <p class="error" role="alert">{ error }</p> }
        </div>
    }
}

//! The user's work, in the form that drafts and links store. A field may be added with a default; any other change
//! needs a new version.

use std::collections::BTreeMap;
use std::sync::Arc;

use lanestep_core::view::Outline;
use lanestep_core::{StartState, TargetChoice};
use serde::{Deserialize, Serialize};

use crate::{Aside, Input};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// What the engine reads.
    pub text: Arc<str>,
    /// The C that the user wrote, while `text` is clang's IR for it and the first side's target.
    #[serde(default)]
    pub c_text: Option<Arc<str>>,
    #[serde(default)]
    pub function: Option<String>,
    /// A start state that came with the text, as in a link. Opening the work makes it the input.
    #[serde(default)]
    pub start: Option<StartState>,
    /// The lane that the views follow.
    #[serde(default)]
    pub lane: u32,
    /// One, or two that are stepped together.
    #[serde(default)]
    pub sides: Vec<Side>,
    /// The chosen function's input, which all sides share.
    #[serde(default)]
    pub input: Input,
    /// The inputs of the other functions.
    #[serde(default)]
    pub other_inputs: BTreeMap<String, Input>,
    /// The typed asm that is not on the screen, oldest first.
    #[serde(default)]
    pub asm_aside: Vec<Aside>,
    /// The same for launch layouts.
    #[serde(default)]
    pub layouts_aside: Vec<Aside>,
    /// The example that this began as.
    #[serde(default)]
    pub example: Option<String>,
}

/// A target, a source of asm, and a place in the run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Side {
    pub target: Option<TargetChoice>,
    pub source: Source,
    /// With [`Source::Text`], the user's asm. With [`Source::Builtin`], what the author of a link saw, which wins if
    /// the compiler now differs.
    pub asm: Option<Arc<str>>,
    /// The function that the asm was typed for, where that is another one, whose asm holds this one's too.
    pub asm_typed_for: Option<String>,
    /// Whether the asm is a copy of a compiler's or the CHECK lines, in which nothing has been typed yet.
    pub asm_is_untouched: bool,
    /// Where a kernel finds what at its start; `None` to infer it.
    pub layout: Option<String>,
    pub breakpoints: Vec<u32>,
    pub wave: u32,
    pub step: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    #[default]
    Auto,
    Checks,
    Builtin,
    /// Never stored or read back, so that nothing but the user can ask for a compiler service.
    #[serde(skip)]
    Service,
    Text,
}

/// A moment of one side's run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub wave: u32,
    pub step: u64,
}

impl Side {
    pub fn with_asm(target: Option<TargetChoice>, asm: Option<Arc<str>>) -> Self {
        Side { target, source: if asm.is_some() { Source::Text } else { Source::Auto }, asm, ..Side::default() }
    }

    /// The user's own asm, while it is on the screen.
    pub fn typed_asm(&self) -> Option<&Arc<str>> {
        self.asm.as_ref().filter(|_| self.source == Source::Text)
    }

    pub fn place(&self) -> Place {
        Place { wave: self.wave, step: self.step }
    }

    pub(crate) fn go_to(&mut self, place: Place) {
        (self.wave, self.step) = (place.wave, place.step);
    }
}

impl Work {
    pub const MOST_SIDES: usize = 2;

    pub fn of(text: Arc<str>) -> Self {
        Work { text, sides: vec![Side::default()], ..Work::default() }
    }

    /// What the user wrote.
    pub fn typed_text(&self) -> &Arc<str> {
        self.c_text.as_ref().unwrap_or(&self.text)
    }

    /// Goes back to the C, when clang's IR is no longer that of what is chosen.
    pub(crate) fn drop_ir(&mut self) {
        if let Some(c_text) = self.c_text.take() {
            self.text = c_text;
        }
    }

    /// Makes what was stored, or written by hand, fit to be open.
    pub(crate) fn opened(mut self) -> Self {
        self.sides.resize_with(self.sides.len().clamp(1, Self::MOST_SIDES), Side::default);
        if let Some(mut start) = self.start.take() {
            self.sides[0].layout = start.layout.take().or(self.sides[0].layout.take());
            self.input.start = Some(start);
        }
        self
    }

    /// The llc flags of a side's target, which name it whatever line its RUN command is on.
    pub fn flags(&self, side: usize, outline: &Outline) -> String {
        let chosen = self.sides.get(side).and_then(|side| side.target.as_ref());
        match (outline.targets.iter().find(|option| Some(&option.choice) == chosen), chosen) {
            (Some(option), _) => option.llc_args.join(" "),
            (None, Some(TargetChoice::Flags(flags))) => flags.clone(),
            _ => String::new(),
        }
    }

    /// The preconditions of each function that has any, by its name.
    pub fn preconditions(&self) -> BTreeMap<String, String> {
        let inputs = self.other_inputs.iter().chain(self.function.iter().map(|name| (name, &self.input)));
        let stated = inputs.filter(|(_, input)| !input.preconditions.trim().is_empty());
        stated.map(|(name, input)| (name.clone(), input.preconditions.clone())).collect()
    }

    /// Every asm that the user has typed, on the screen or not.
    pub fn typed_asm(&self) -> impl Iterator<Item = &Arc<str>> {
        self.sides.iter().filter_map(Side::typed_asm).chain(self.asm_aside.iter().map(|aside| &aside.text))
    }

    /// What a draft holds: all but the place in the run, and the agreement to a service.
    pub(crate) fn as_draft(&self) -> Work {
        let side = |side: &Side| {
            let source = if side.source == Source::Service { Source::Auto } else { side.source };
            Side { source, wave: 0, step: 0, ..side.clone() }
        };
        Work { sides: self.sides.iter().map(side).collect(), lane: 0, ..self.clone() }
    }
}

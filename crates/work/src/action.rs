//! All that a user can do to their work.

use std::sync::Arc;

use lanestep_core::view::{DocumentKind, Outline};
use lanestep_core::{Preset, StartState, TargetChoice, TargetOption};

use crate::breakpoints::follow_edit;
use crate::{Entry, Place, Side, Source, Work};

#[derive(Clone, Debug)]
pub enum Action {
    EditText(Arc<str>),
    EditAsm {
        side: usize,
        asm: Arc<str>,
    },
    /// Asm from a file. What it replaces is put aside.
    LoadAsm {
        side: usize,
        asm: Arc<str>,
    },
    /// Shows one of [`Work::asm_aside`] as this side's own.
    RecallAsm {
        side: usize,
        aside: usize,
    },
    ChooseFunction(String),
    /// Choosing a target for the side after the last opens that side.
    ChooseTarget {
        side: usize,
        target: TargetChoice,
    },
    /// The asm on the screen was meant for this target, and goes along to it.
    MoveAsm {
        side: usize,
        target: TargetChoice,
    },
    /// A cell of the grid of verdicts.
    ChooseCase {
        function: String,
        target: TargetChoice,
    },
    StopComparing,
    ChooseSource {
        side: usize,
        source: Source,
    },
    Enter(Entry),
    /// An empty layout is inferred again.
    SetLayout {
        side: usize,
        layout: String,
    },
    UsePreset(Preset),
    /// Starts from a mismatch's input, and takes one side to a place in that run.
    UseWitness {
        start: Box<StartState>,
        side: usize,
        place: Place,
    },
    /// Brings back the values that a preset or a witness replaced.
    RecallInput,
    SetBreakpoints {
        side: usize,
        lines: Vec<u32>,
    },
    FollowLane(u32),
}

impl Action {
    /// Whether it adds, changes or removes typed text, and so is worth a draft.
    pub(crate) fn is_typing(&self) -> bool {
        use Action::*;
        matches!(self, EditText(_) | EditAsm { .. } | LoadAsm { .. } | Enter(_) | SetLayout { .. })
    }

    /// The side that it is about, which may have been closed since it was asked for.
    fn side(&self) -> Option<usize> {
        use Action::*;
        match *self {
            EditAsm { side, .. }
            | LoadAsm { side, .. }
            | RecallAsm { side, .. }
            | MoveAsm { side, .. }
            | ChooseSource { side, .. }
            | SetLayout { side, .. }
            | UseWitness { side, .. }
            | SetBreakpoints { side, .. } => Some(side),
            _ => None,
        }
    }
}

impl Work {
    /// The next value. `outline` is the latest known of the text, and `shown` the asm in each side's editor.
    pub(crate) fn after(mut self, action: Action, outline: &Outline, shown: &[Arc<str>]) -> Work {
        if action.side().is_some_and(|side| side >= self.sides.len()) {
            return self;
        }
        let first_target = self.sides[0].target.clone();
        match action {
            Action::EditText(text) => (self.text, self.c_text) = (text, None),
            Action::EditAsm { side, asm } => {
                self.follow_directives(side, &shown[side], &asm, outline);
                let (before, side) = (&shown[side], &mut self.sides[side]);
                side.breakpoints = follow_edit(before, &asm, &side.breakpoints);
                side.show_own(asm);
            }
            Action::LoadAsm { side, asm } => {
                self.replace_asm(side, asm.clone(), outline);
                self.follow_directives(side, "", &asm, outline);
            }
            Action::RecallAsm { side, aside } => {
                // The original stays with its own case.
                if let Some(asm) = self.asm_aside.get(aside).map(|aside| aside.text.clone()) {
                    self.replace_asm(side, asm, outline);
                }
            }
            Action::ChooseFunction(function) => self.choose_function(function, outline),
            Action::ChooseTarget { side, target } => self.choose_target(side, target, outline),
            Action::MoveAsm { side, target } => {
                let own = &mut self.sides[side];
                let typed = own.asm.take_if(|_| own.source == Source::Text);
                self.choose_target(side, target, outline);
                typed.into_iter().for_each(|asm| self.replace_asm(side, asm, outline));
            }
            Action::ChooseCase { function, target } => {
                if (self.function.as_ref(), self.sides[0].target.as_ref()) != (Some(&function), Some(&target)) {
                    self.leave_case(0, outline);
                    (self.sides[0].source, self.sides[0].target) = (Source::Auto, Some(target));
                    self.switch_function(function, outline);
                }
            }
            Action::StopComparing => {
                (1..self.sides.len()).for_each(|side| self.leave_case(side, outline));
                self.sides.truncate(1);
            }
            Action::ChooseSource { side, source } => self.choose_source(side, source, outline, &shown[side]),
            Action::Enter(entry) => self.input.enter(entry),
            Action::SetLayout { side, layout } => {
                self.sides[side].layout = Some(layout).filter(|layout| !layout.trim().is_empty());
            }
            Action::UsePreset(preset) => self.input.begin_again(None, preset),
            Action::UseWitness { start, .. } => self.input.begin_again(Some(*start), Preset::default()),
            Action::RecallInput => self.input.recall(),
            Action::SetBreakpoints { side, lines } => self.sides[side].breakpoints = lines,
            Action::FollowLane(lane) => self.lane = lane,
        }
        if self.sides[0].target != first_target {
            self.drop_ir();
        }
        self
    }

    /// Asm with no IR beside it gets the target that it has just come to name.
    fn follow_directives(&mut self, side: usize, before: &str, asm: &str, outline: &Outline) {
        let named = (outline.kind != DocumentKind::Ir).then(|| TargetOption::of_asm(asm)).flatten();
        if let Some(named) = named.filter(|named| TargetOption::of_asm(before).as_ref() != Some(named)) {
            self.sides[side].target = Some(named.choice);
        }
    }

    fn replace_asm(&mut self, side: usize, asm: Arc<str>, outline: &Outline) {
        self.put_asm_aside(side, outline, false);
        self.sides[side].breakpoints.clear();
        self.sides[side].show_own(asm);
    }

    fn choose_function(&mut self, function: String, outline: &Outline) {
        if self.function.as_ref() != Some(&function) {
            self.switch_function(function, outline);
        }
    }

    fn choose_target(&mut self, index: usize, target: TargetChoice, outline: &Outline) {
        if index == self.sides.len() && index < Work::MOST_SIDES {
            self.sides.push(Side::default());
        }
        if self.sides.get(index).is_some_and(|side| side.target.as_ref() != Some(&target)) {
            self.leave_case(index, outline);
            self.sides[index].target = Some(target);
            self.enter_case(index, outline);
        }
    }

    fn choose_source(&mut self, index: usize, source: Source, outline: &Outline, shown: &Arc<str>) {
        if self.sides[index].source == source {
            return;
        }
        self.put_asm_aside(index, outline, false);
        self.sides[index].source = source;
        self.sides[index].breakpoints.clear();
        if source == Source::Text && !self.take_asm_back(index, outline, false) {
            (self.sides[index].asm, self.sides[index].asm_is_untouched) = (Some(shown.clone()), true);
        }
    }
}

impl Side {
    fn show_own(&mut self, asm: Arc<str>) {
        (self.source, self.asm, self.asm_is_untouched) = (Source::Text, Some(asm), false);
    }
}

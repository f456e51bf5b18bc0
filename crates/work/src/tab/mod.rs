//! One open page or embed: its work, and what the engine and a service have made of the present revision of it.

mod fetching;
mod keeping;
mod sharing;

use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::view::{DocumentKind, FunctionOutline, Outline};
use lanestep_core::{AsmSource, CaseSpec, TargetChoice};

use crate::breakpoints::follow_edit;
use crate::reading::Continuity;
use crate::{Action, Aside, Compiler, Order, Place, Question, Service, Source, Starts, Storage, Work};
use keeping::Keeper;
pub use keeping::{File, Origin};

/// An answer from the engine or a service. Each names what it answers, and is dropped if that has passed.
#[derive(Clone, Debug)]
pub enum Reply {
    Read {
        text: Arc<str>,
        outline: Rc<Outline>,
    },
    /// Each side's asm with where it came from, and the input.
    Loaded {
        revision: u32,
        asm: Vec<(Arc<str>, AsmSource)>,
        starts: Starts,
    },
    Moved {
        revision: u32,
        side: usize,
        place: Place,
    },
    Connected {
        address: String,
        compilers: Result<Vec<Compiler>, String>,
    },
    Fetched {
        question: Question,
        asm: Result<Arc<str>, String>,
    },
}

/// The asm that the engine last gave a side.
#[derive(Clone, Default)]
struct Derived {
    asm: Arc<str>,
    source: AsmSource,
    /// Whether it is of the case that is chosen now, so that the side's breakpoints are lines of it.
    is_of_this_case: bool,
}

#[derive(Default)]
pub struct Tab {
    work: Work,
    /// Counts the changes to what runs.
    revision: u32,
    /// Counts the texts opened.
    opening: u32,
    outline: Rc<Outline>,
    /// The text that `outline` describes.
    read: Option<Arc<str>>,
    continuity: Continuity,
    derived: [Derived; Work::MOST_SIDES],
    starts: Starts,
    /// The revision that `derived` and `starts` answer.
    loaded: Option<u32>,
    service: Option<Service>,
    keeper: Keeper,
}

impl Tab {
    /// An embed has no storage, and keeps nothing.
    pub fn new(storage: Option<Storage>) -> Self {
        Tab { work: Work::of("".into()), keeper: Keeper::new(storage), ..Tab::default() }
    }

    pub fn work(&self) -> &Work {
        &self.work
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn opening(&self) -> u32 {
        self.opening
    }

    /// The latest known, which is of an earlier text until [`Tab::is_read`].
    pub fn outline(&self) -> &Rc<Outline> {
        &self.outline
    }

    pub fn is_read(&self) -> bool {
        self.read.as_ref().is_some_and(|read| Arc::ptr_eq(read, &self.work.text))
    }

    pub fn is_loaded(&self) -> bool {
        self.loaded == Some(self.revision)
    }

    pub fn starts(&self) -> &Starts {
        &self.starts
    }

    pub fn function_outline(&self) -> Option<&FunctionOutline> {
        self.outline.functions.iter().find(|function| Some(&function.name) == self.work.function.as_ref())
    }

    pub fn flags(&self, side: usize) -> String {
        self.work.flags(side, &self.outline)
    }

    /// What a side's editor shows.
    pub fn asm(&self, side: usize) -> Arc<str> {
        match self.asm_source(side) {
            AsmSource::Text(text) | AsmSource::Llc(text) => text,
            _ => self.derived[side].asm.clone(),
        }
    }

    /// Drops asm that is still on show from an earlier case.
    pub fn forget_other_cases_asm(&mut self) {
        self.derived.iter_mut().filter(|derived| !derived.is_of_this_case).for_each(|old| *old = Derived::default());
    }

    /// The chosen source or, where the choice was left to the engine, the one that it took.
    pub fn source(&self, side: usize) -> Source {
        match (self.work.sides[side].source, &self.derived[side].source) {
            (Source::Auto, AsmSource::Checks) => Source::Checks,
            (Source::Auto, AsmSource::Builtin) => Source::Builtin,
            (source, _) => source,
        }
    }

    fn asm_source(&self, index: usize) -> AsmSource {
        let side = &self.work.sides[index];
        match side.source {
            Source::Auto => AsmSource::Auto,
            Source::Checks => AsmSource::Checks,
            Source::Builtin => AsmSource::Builtin,
            Source::Text => AsmSource::Text(side.asm.clone().unwrap_or_default()),
            Source::Service => AsmSource::Llc(self.fetched(index).and_then(Result::ok).unwrap_or_default()),
        }
    }

    pub fn spec(&self, side: usize) -> CaseSpec {
        let target = self.work.sides[side].target.clone().unwrap_or(TargetChoice::Flags(String::new()));
        CaseSpec::new(self.work.function.clone().unwrap_or_default(), target, self.asm_source(side))
            .assuming(&self.work.input.preconditions)
    }

    /// What is to run at this revision.
    pub fn order(&self) -> Order {
        let sides = self.work.sides.iter().enumerate().map(|(index, side)| (self.spec(index), side.layout.clone()));
        Order { sides: sides.collect(), input: self.work.input.clone() }
    }

    /// Makes a change, and says whether what runs is now different.
    fn revise(&mut self, change: impl FnOnce(&mut Self)) -> bool {
        let (text, order) = (self.work.text.clone(), self.order());
        let had_ir_for_c = self.work.c_text.is_some();
        change(self);
        // Or the C would be taken for IR until it has been read again.
        if had_ir_for_c && self.work.c_text.is_none() {
            Rc::make_mut(&mut self.outline).kind = DocumentKind::C;
        }
        let is_revised = !Arc::ptr_eq(&text, &self.work.text) || order != self.order();
        self.revision += u32::from(is_revised);
        is_revised
    }

    pub fn act(&mut self, action: Action) {
        let cases = |work: &Work| -> Vec<_> {
            work.sides.iter().map(|side| (work.function.clone(), side.target.clone(), side.source)).collect()
        };
        let (before, is_typing) = (cases(&self.work), action.is_typing());
        let destination = if let Action::UseWitness { side, place, .. } = action { Some((side, place)) } else { None };
        if matches!(action, Action::ChooseFunction(_) | Action::ChooseCase { .. }) {
            self.continuity.missing = None;
        }
        let shown: Vec<_> = (0..self.work.sides.len()).map(|side| self.asm(side)).collect();
        let is_revised =
            self.revise(|tab| tab.work = std::mem::take(&mut tab.work).after(action, &tab.outline, &shown));
        if is_revised || destination.is_some() {
            self.revision += u32::from(!is_revised);
            for (index, side) in self.work.sides.iter_mut().enumerate() {
                side.go_to(destination.filter(|(moved, _)| *moved == index).unwrap_or_default().1);
            }
        }
        let after = cases(&self.work);
        for (index, derived) in self.derived.iter_mut().enumerate() {
            derived.is_of_this_case &= before.get(index) == after.get(index);
        }
        self.keep(is_typing);
    }

    /// Takes a reply, and says whether it was still wanted.
    pub fn take(&mut self, reply: Reply) -> bool {
        let (mut is_wanted, is_a_move) = (false, matches!(reply, Reply::Moved { .. }));
        self.revise(|tab| is_wanted = tab.take_if_current(reply));
        if is_a_move {
            self.remember_visit();
        } else if is_wanted {
            self.keep(false);
        }
        is_wanted
    }

    fn take_if_current(&mut self, reply: Reply) -> bool {
        match reply {
            Reply::Read { text, outline } if Arc::ptr_eq(&text, &self.work.text) => {
                self.work.fit(&self.outline, &outline, &mut self.continuity);
                (self.read, self.outline) = (Some(text), outline);
            }
            Reply::Loaded { revision, asm, starts } if revision == self.revision => self.take_loaded(asm, starts),
            Reply::Moved { revision, side, place } if revision == self.revision => self.work.sides[side].go_to(place),
            Reply::Connected { address, compilers } => return self.take_compilers(&address, compilers),
            Reply::Fetched { question, asm } => return self.take_fetched(question, asm),
            _ => return false,
        }
        true
    }

    fn take_loaded(&mut self, asm: Vec<(Arc<str>, AsmSource)>, starts: Starts) {
        for ((side, derived), (asm, source)) in self.work.sides.iter_mut().zip(&mut self.derived).zip(asm) {
            if side.source == Source::Builtin && side.asm.is_some() {
                side.asm.take_if(|seen_by_author| *seen_by_author == asm);
                side.source = if side.asm.is_some() { Source::Text } else { Source::Builtin };
            }
            if derived.asm != asm {
                if derived.is_of_this_case && side.source != Source::Text {
                    side.breakpoints = follow_edit(&derived.asm, &asm, &side.breakpoints);
                }
                derived.asm = asm;
            }
            (derived.source, derived.is_of_this_case) = (source, true);
        }
        (self.starts, self.loaded) = (starts, Some(self.revision));
    }

    /// Takes a text that has nothing to do with the last: a paste over everything, or a file. The last stays in its
    /// draft. Its asm is not run against the new text, but is on offer, since it may have been pasted ahead of it.
    pub fn replace_text(&mut self, text: Arc<str>) {
        let earlier_flags =
            Some(self.flags(0)).filter(|flags| !flags.is_empty()).or(self.continuity.earlier_flags.take());
        let mut old = self.work.clone();
        old.asm_aside.clear();
        old.put_asm_aside(0, &self.outline, false);
        let on_offer = old.asm_aside.into_iter().map(|aside| Aside { flags: None, ..aside });
        self.begin(Work { asm_aside: on_offer.collect(), ..Work::of(text) }, Origin::Elsewhere);
        self.continuity = Continuity { missing: None, earlier_flags, earlier_function: old.function };
        self.keep(true);
    }

    /// Opens clang's IR as a text of its own, with all that was typed for it. The C stays in its draft.
    pub fn edit_clangs_ir(&mut self) {
        self.begin(Work { c_text: None, example: None, ..self.work.as_draft() }, Origin::Elsewhere);
        self.keep(true);
    }

    fn begin(&mut self, work: Work, origin: Origin) {
        self.leave(origin);
        (self.work, self.outline, self.read) = (work.opened(), Rc::default(), None);
        (self.continuity, self.starts, self.service) = Default::default();
        self.derived.iter_mut().for_each(|derived| derived.is_of_this_case = false);
        (self.revision, self.opening) = (self.revision + 1, self.opening + 1);
    }
}

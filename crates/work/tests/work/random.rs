//! Random sessions in two tabs: actions, replies that come late or never, reloads, links and full storage.
//!
//! Each typed text carries a number of its own. It stays owed to the user until they type over it on the screen.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use lanestep_bits::Rng;
use lanestep_core::{Preset, StartState, TargetChoice};
use lanestep_work::{Action, Compiler, Input, Origin, Place, Reply, Source, Storage, Tab, Work, link};

use crate::{Browser, answer, argument, module, run, settle, target, visit, window};

const SESSIONS: u64 = 150;
const STEPS: usize = 70;
const MARK: &str = "7700";

struct Page {
    storage: Storage,
    tab: Tab,
    in_flight: Vec<Reply>,
    /// Which of the tab's texts the user agreed to send.
    agreed: Option<u32>,
}

struct Session {
    rng: Rng,
    browser: Rc<Browser>,
    pages: [Page; 2],
    marks_made: u32,
    owed: BTreeSet<String>,
    in_files: BTreeSet<String>,
    log: Vec<String>,
}

fn marks(text: &str) -> impl Iterator<Item = String> {
    text.match_indices(MARK).filter_map(|(at, _)| text.get(at..at + MARK.len() + 3)).map(str::to_owned)
}

/// The marks that the page can bring to the screen from a work.
fn reachable(work: &Work) -> BTreeSet<String> {
    let inputs = work.other_inputs.values().chain([&work.input]);
    let entries = inputs.flat_map(|input| input.entries.iter().chain(&input.earlier)).map(|entry| entry.text.as_str());
    work.typed_asm().chain([&work.text]).map(|text| &**text).chain(entries).flat_map(marks).collect()
}

/// What is on the screen, once the engine has answered.
#[derive(Debug, PartialEq)]
struct Screen {
    text: Arc<str>,
    function: Option<String>,
    lane: u32,
    sides: Vec<(String, Arc<str>, Vec<u32>, Place)>,
    start: Option<StartState>,
}

fn screen(tab: &mut Tab) -> Screen {
    settle(tab);
    let Work { text, function, lane, sides, .. } = tab.work().clone();
    let sides = (0..).zip(sides).map(|(at, side)| (tab.flags(at), tab.asm(at), side.breakpoints.clone(), side.place()));
    Screen { text, function, lane, sides: sides.collect(), start: tab.starts().shared.clone() }
}

impl Session {
    fn new(seed: u64) -> Self {
        let browser = Rc::default();
        let page = || {
            let storage = window(&browser);
            let mut tab = Tab::new(Some(storage.clone()));
            tab.open(Work::of(module(&["f", "g"])), Origin::Example("example".to_owned()));
            Page { storage, tab, in_flight: Vec::new(), agreed: None }
        };
        let (pages, (owed, in_files, log)) = ([page(), page()], Default::default());
        Session { rng: Rng::new(seed), browser, pages, marks_made: 0, owed, in_files, log }
    }

    fn below(&mut self, count: usize) -> usize {
        self.rng.below(count as u64) as usize
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }

    /// A new mark, which the user types over a text.
    fn type_over(&mut self, old: &str) -> String {
        marks(old).for_each(|mark| _ = self.owed.remove(&mark));
        self.marks_made += 1;
        let mark = format!("{MARK}{:03}", self.marks_made);
        self.owed.insert(mark.clone());
        mark
    }

    fn text(&mut self, over: &str) -> Arc<str> {
        let names = self.pick(&[&["f", "g"][..], &["f", "g"], &["g", "f"], &["h", "g"], &["", "g"], &["g"], &[]]);
        let above = self.pick(&["", "", "\n", "; RUN: llc -mtriple=amdgcn -mcpu=gfx900 < %s\n"]);
        format!("{above}{}; {}\n", module(names), self.type_over(over)).into()
    }

    fn action(&mut self, page: usize) -> Action {
        let work = self.pages[page].tab.work().clone();
        let outline = self.pages[page].tab.outline().clone();
        let side = self.below(work.sides.len());
        let mut targets: Vec<TargetChoice> = outline.targets.iter().map(|option| option.choice.clone()).collect();
        targets.extend(["neon", "gfx900"].map(target));
        let functions: Vec<String> = outline.functions.iter().map(|function| function.name.clone()).collect();
        let target = self.pick(&targets);
        match self.below(15) {
            0 | 1 => Action::EditText(self.text(&work.text)),
            2 | 3 => {
                let label = self.pick(&["", "", "f:\n", "f:\ng:\n"]);
                let mark = self.type_over(work.sides[side].typed_asm().map_or("", |asm| asm));
                Action::EditAsm { side, asm: format!("{label}// {mark}\nnop\n").into() }
            }
            4 => Action::LoadAsm { side, asm: format!("// {}\n", self.type_over("")).into() },
            5 if !functions.is_empty() => Action::ChooseFunction(self.pick(&functions)),
            6 if !functions.is_empty() => Action::ChooseCase { function: self.pick(&functions), target },
            7 | 8 => Action::ChooseTarget { side: self.below(2), target },
            9 => Action::ChooseSource { side, source: self.pick(&[Source::Checks, Source::Builtin, Source::Text]) },
            10 => {
                // Typing in a field also gives up what a preset replaced there, since only one such value is kept.
                let Input { entries, earlier, .. } = &work.input;
                let old: String = entries.iter().chain(earlier).map(|entry| entry.text.as_str()).collect();
                let (mark, ending) = (self.type_over(&old), self.pick(&["", "; 2", " pears"]));
                argument("%x", &(mark + ending))
            }
            11 => self.pick(&[Action::UsePreset(Preset::Edges(1)), Action::RecallInput, Action::FollowLane(3)]),
            12 => Action::RecallAsm { side, aside: self.below(3) },
            13 => Action::SetBreakpoints { side, lines: vec![2] },
            _ => Action::StopComparing,
        }
    }

    fn step(&mut self) {
        let (page, kind) = (self.below(2), self.below(24));
        self.log.push(format!("page {page}, kind {kind}"));
        match kind {
            0..=11 => {
                let action = self.action(page);
                self.log.push(format!("  {action:?}"));
                self.pages[page].tab.act(action);
            }
            12 => {
                let text = self.text("");
                self.pages[page].tab.replace_text(text);
            }
            13 => self.reload(page),
            14 => {
                let drafts = self.pages[page].storage.drafts();
                if !drafts.is_empty() {
                    let id = self.pick(&drafts).id;
                    assert!(self.pages[page].tab.open_draft(&id));
                }
            }
            15 => {
                let Page { tab, agreed, .. } = &mut self.pages[page];
                tab.agree(0, "https://service");
                *agreed = Some(tab.opening());
            }
            16 => self.browser.is_full.set(self.rng.below(3) == 0),
            17 => self.share(page),
            18..=20 => settle(&mut self.pages[page].tab),
            _ => self.deliver(page),
        }
        self.send(page);
    }

    /// Asks the engine and the service for what the page needs now. The answers are not taken yet.
    fn send(&mut self, page: usize) {
        let (fails, step) = (self.below(3) == 0, self.below(3) as u64);
        let Page { tab, in_flight, agreed, .. } = &mut self.pages[page];
        let moved = Reply::Moved { revision: tab.revision(), side: 0, place: Place { wave: 0, step } };
        in_flight.push(answer(tab).unwrap_or(moved));
        if let Some(service) = tab.service().filter(|service| service.compilers.is_none()) {
            let llc = Compiler { id: "llc".to_owned(), name: "llc".to_owned() };
            in_flight.push(Reply::Connected { address: service.address.clone(), compilers: Ok(vec![llc]) });
        }
        for question in tab.questions() {
            assert_eq!(*agreed, Some(tab.opening()), "a text is sent that was not agreed to");
            let asm = if fails { Err("down".to_owned()) } else { Ok("nop\nnop\n".into()) };
            in_flight.push(Reply::Fetched { question, asm });
        }
        self.in_files.extend(tab.take_files().iter().flat_map(|file| marks(&file.text)));
    }

    fn deliver(&mut self, page: usize) {
        while !self.pages[page].in_flight.is_empty() && self.below(8) > 0 {
            let which = self.below(self.pages[page].in_flight.len());
            let Page { tab, in_flight, .. } = &mut self.pages[page];
            let before = reachable(tab.work());
            tab.take(in_flight.remove(which));
            assert_eq!(reachable(tab.work()), before, "a reply changed typed text");
        }
    }

    fn reload(&mut self, page: usize) {
        let Page { storage, tab, in_flight, agreed } = &mut self.pages[page];
        // The user heeds the warning that storage is full.
        if tab.is_unsaved() {
            tab.save_to_files();
            self.in_files.extend(tab.take_files().iter().flat_map(|file| marks(&file.text)));
        }
        (*tab, *in_flight, *agreed) = (visit(storage), Vec::new(), None);
    }

    /// The link is made at once, whatever the engine has yet to answer.
    fn share(&mut self, page: usize) {
        let sender = &mut self.pages[page].tab;
        let work = link::decode(&link::encode(&sender.shared())).unwrap();
        let on_screen = (0..sender.work().sides.len()).map(|side| sender.asm(side)).chain([sender.work().text.clone()]);
        let on_screen: BTreeSet<String> = on_screen.flat_map(|text| marks(&text).collect::<Vec<_>>()).collect();
        let asm_and_text = Work { input: Input::default(), ..work.clone() };
        assert!(reachable(&asm_and_text).is_subset(&on_screen), "a link holds what was not on the screen");
        // Until a text is read, the sender has not seen which function and target it comes to.
        if sender.is_read() {
            let mut reader = Tab::new(None);
            reader.open(work, Origin::Elsewhere);
            assert_eq!(screen(&mut reader), screen(sender));
        }
    }

    fn check(&mut self) {
        let storage = &self.pages[0].storage;
        let stored = storage.drafts().into_iter().filter_map(|draft| storage.load_draft(&draft.id));
        let mut kept: BTreeSet<String> = stored.flat_map(|(_, work)| reachable(&work)).collect();
        kept.extend(self.in_files.iter().cloned());
        for Page { tab, .. } in &self.pages {
            if tab.is_unsaved() {
                kept.extend(reachable(tab.work()));
            }
            if tab.is_loaded() && tab.work().sides.len() > 1 {
                let states: Vec<StartState> = run(tab).1.into_iter().flatten().collect();
                assert!(states.iter().all(|state| Some(state) == tab.starts().shared.as_ref()), "the inputs differ");
            }
        }
        assert_eq!(Vec::from_iter(self.owed.difference(&kept)), [] as [&String; 0], "typed text is lost");
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.log.join("\n"));
        }
    }
}

#[test]
fn no_session_loses_typed_text_splits_the_input_or_shares_something_else() {
    for seed in 0..SESSIONS {
        let mut session = Session::new(seed);
        session.log.push(format!("seed {seed}"));
        for _ in 0..STEPS {
            session.step();
            session.check();
        }
    }
}

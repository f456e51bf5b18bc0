//! One test for each way in which work could be lost, changed or leaked.

use std::rc::Rc;

use lanestep_core::{Preset, TargetChoice};
use lanestep_work::{Action, Compiler, Entry, Field, Origin, Place, Reply, Source, Storage, Tab, link};

use crate::{Browser, answer, argument, module, run, settle, target, visit, window};

const ASM: &str = "add r0, r0, #1\nnop\nbx lr\n";

fn act(tab: &mut Tab, action: Action) {
    tab.act(action);
    settle(tab);
}

fn function(name: &str) -> Action {
    Action::ChooseFunction(name.to_owned())
}

fn aim(side: usize, name: &str) -> Action {
    Action::ChooseTarget { side, target: target(name) }
}

fn source(source: Source) -> Action {
    Action::ChooseSource { side: 0, source }
}

fn reload(storage: &Storage) -> Tab {
    let mut tab = visit(storage);
    settle(&mut tab);
    tab
}

/// A text of two functions, with asm and an argument typed for the first.
fn typed_in(storage: &Storage) -> Tab {
    let mut tab = visit(storage);
    tab.replace_text(module(&["f", "g"]));
    settle(&mut tab);
    act(&mut tab, Action::EditAsm { side: 0, asm: ASM.into() });
    act(&mut tab, argument("%x", "41"));
    tab
}

fn shows_what_was_typed(tab: &Tab) -> bool {
    &*tab.asm(0) == ASM && tab.starts().shared.as_ref().is_some_and(|start| start.arguments == ["41"])
}

fn connected(address: &str) -> Reply {
    let llc = Compiler { id: "llc".to_owned(), name: "llc".to_owned() };
    Reply::Connected { address: address.to_owned(), compilers: Ok(vec![llc]) }
}

#[test]
fn asm_and_input_come_back_with_their_case_after_a_reload() {
    let run_line = || TargetChoice::Run(1);
    let cell = |function: &str| Action::ChooseCase { function: function.to_owned(), target: run_line() };
    for (away, back) in [
        (function("g"), function("f")),
        (aim(0, "gfx900"), Action::ChooseTarget { side: 0, target: run_line() }),
        (cell("g"), cell("f")),
        (source(Source::Builtin), source(Source::Text)),
    ] {
        let storage = window(&Rc::default());
        let mut tab = typed_in(&storage);
        act(&mut tab, away.clone());
        assert_ne!(&*tab.asm(0), ASM, "{away:?}");
        let mut tab = reload(&storage);
        act(&mut tab, back);
        assert!(shows_what_was_typed(&tab), "{away:?}");
    }
}

#[test]
fn the_second_sides_asm_outlives_the_comparison() {
    let mut tab = typed_in(&window(&Rc::default()));
    for action in [aim(1, "mve"), Action::EditAsm { side: 1, asm: "bx lr".into() }, Action::StopComparing] {
        act(&mut tab, action);
    }
    act(&mut tab, aim(1, "mve"));
    assert_eq!((&*tab.asm(0), &*tab.asm(1)), (ASM, "bx lr"));
}

#[test]
fn work_follows_a_function_through_the_typing_of_its_name() {
    for others in [&["g"][..], &[]] {
        let mut tab = typed_in(&window(&Rc::default()));
        for name in ["f", "fo", "", "b", "bar"] {
            act(&mut tab, Action::EditText(module(&[&[name], others].concat())));
        }
        assert_eq!(tab.work().function.as_deref(), Some("bar"));
        assert!(shows_what_was_typed(&tab));
    }
}

#[test]
fn asm_keeps_its_target_when_the_run_line_moves() {
    let mut tab = typed_in(&window(&Rc::default()));
    act(&mut tab, function("g"));
    act(&mut tab, Action::EditText(format!("; RUN: llc -mtriple=amdgcn < %s\n{}", module(&["f", "g"])).into()));
    act(&mut tab, function("f"));
    assert_eq!(tab.work().sides[0].target, Some(TargetChoice::Run(2)));
    assert!(shows_what_was_typed(&tab));
}

#[test]
fn asm_is_not_judged_against_another_text_but_is_on_offer() {
    let mut tab = typed_in(&window(&Rc::default()));
    tab.replace_text(module(&["e", "f"]));
    settle(&mut tab);
    assert_eq!((tab.work().function.as_deref(), tab.source(0)), (Some("f"), Source::Builtin));
    act(&mut tab, Action::RecallAsm { side: 0, aside: 0 });
    assert_eq!(&*tab.asm(0), ASM);
}

#[test]
fn a_whole_modules_asm_serves_each_of_its_functions() {
    let mut tab = typed_in(&window(&Rc::default()));
    let both = "f:\n  bx lr\ng:\n  bx lr\n";
    act(&mut tab, Action::EditAsm { side: 0, asm: both.into() });
    assert_eq!(tab.work().typed_cases(tab.outline()).into_keys().collect::<Vec<_>>(), [(0, 0), (1, 0)]);
    act(&mut tab, function("g"));
    assert_eq!(&*tab.asm(0), both);
}

#[test]
fn a_service_never_replaces_typed_asm() {
    for asm in [Ok("bx lr".into()), Err("down".to_owned())] {
        let storage = window(&Rc::default());
        let mut tab = typed_in(&storage);
        tab.agree(0, "https://a");
        tab.take(connected("https://a"));
        assert!(tab.take(Reply::Fetched { question: tab.questions().remove(0), asm: asm.clone() }));
        assert_eq!(tab.fetched(0), Some(asm));
        let mut tab = reload(&storage);
        act(&mut tab, source(Source::Text));
        assert!(shows_what_was_typed(&tab));
    }
}

#[test]
fn an_agreement_covers_one_text() {
    let mut tab = typed_in(&window(&Rc::default()));
    tab.agree(0, "https://a");
    tab.replace_text(module(&["secret"]));
    settle(&mut tab);
    assert!(!tab.take(connected("https://a")));
    act(&mut tab, source(Source::Service));
    assert_eq!(tab.questions(), []);
}

#[test]
fn a_late_reply_is_dropped() {
    let mut tab = typed_in(&window(&Rc::default()));
    tab.act(source(Source::Builtin));
    let (late, revision) = (answer(&tab).unwrap(), tab.revision());
    tab.act(aim(0, "gfx900"));
    assert!(!tab.take(late) && !tab.take(Reply::Moved { revision, side: 0, place: Place { wave: 0, step: 2 } }));
    assert!(!tab.is_loaded() && tab.work().sides[0].step == 0);
}

#[test]
fn sides_share_an_input_but_not_a_layout() {
    let mut tab = visit(&window(&Rc::default()));
    tab.replace_text("define amdgpu_kernel void @k(ptr addrspace(1) %p) {\n  ret void\n}\n".into());
    for action in [aim(0, "gfx900"), aim(1, "gfx1100")] {
        act(&mut tab, action);
    }
    let state = run(&tab).1.remove(0).unwrap();
    let layout = lanestep_core::Document::new(&tab.work().text).case(&tab.spec(0)).describe(&state).layout;
    act(&mut tab, Action::SetLayout { side: 0, layout: layout.clone().unwrap() });
    let layouts: Vec<_> = run(&tab).1.into_iter().map(|state| state.unwrap().layout).collect();
    assert_eq!(layouts, [layout, None]);
}

#[test]
fn typed_values_outlive_a_preset_and_a_change_of_signature() {
    let mut tab = typed_in(&window(&Rc::default()));
    act(&mut tab, Action::UsePreset(Preset::Random(1)));
    act(&mut tab, Action::RecallInput);
    assert!(shows_what_was_typed(&tab));
    act(&mut tab, Action::EditText(module(&["f"]).replace("(i32 %x)", "(i32 %w, i32 %x)").into()));
    assert_eq!(tab.starts().shared.as_ref().unwrap().arguments[1], "41");
}

#[test]
fn an_array_is_not_shown_once_memory_is_edited() {
    let mut tab = typed_in(&window(&Rc::default()));
    let pointer = Field::Argument("%p".to_owned());
    act(&mut tab, argument("%p", "[1, 2]"));
    assert_eq!(tab.work().input.typed(&pointer), Some("[1, 2]"));
    let field = Field::Memory { address: "0x1000".to_owned(), format: Default::default(), first: 0 };
    act(&mut tab, Action::Enter(Entry { field, text: "3".to_owned() }));
    assert_eq!(tab.work().input.typed(&pointer), None);
}

#[test]
fn a_second_tab_that_only_looks_does_not_stop_the_first_from_saving() {
    let browser = Rc::default();
    let storage = window(&browser);
    let mut first = typed_in(&storage);
    reload(&window(&browser));
    act(&mut first, function("g"));
    assert_eq!(reload(&storage).work().function.as_deref(), Some("g"));
    assert_eq!(storage.drafts().len(), 1);
}

#[test]
fn a_deleted_draft_can_be_restored() {
    let storage = window(&Rc::default());
    let Origin::Draft(draft) = typed_in(&storage).origin().clone() else { panic!("typing makes a draft") };
    storage.set_deleted(&draft.id, true);
    assert_eq!(&*reload(&storage).work().text, "");
    storage.set_deleted(&draft.id, false);
    assert!(shows_what_was_typed(&reload(&storage)));
}

#[test]
fn what_cannot_be_stored_is_handed_over_as_files() {
    let browser = Rc::new(Browser { is_full: true.into(), ..Browser::default() });
    let mut tab = typed_in(&window(&browser));
    act(&mut tab, function("g"));
    assert!(tab.is_unsaved());
    tab.replace_text(module(&["h"]));
    let files: Vec<_> = tab.take_files().into_iter().map(|file| file.text).collect();
    assert_eq!(files, [module(&["f", "g"]), ASM.into(), "@f: %x = 41\n".into()]);
}

#[test]
fn a_breakpoint_stays_with_its_instruction() {
    for (edited, lines) in [("nop\nbx lr\n", &[1, 2][..]), ("add r0, r0, #1\nbx lr\n", &[2]), ("\n\nnop\nb x\n", &[3])]
    {
        let mut tab = typed_in(&window(&Rc::default()));
        act(&mut tab, Action::SetBreakpoints { side: 0, lines: vec![2, 3] });
        act(&mut tab, Action::EditAsm { side: 0, asm: edited.into() });
        assert_eq!(tab.work().sides[0].breakpoints, lines, "{edited}");
    }
}

#[test]
fn a_link_to_a_set_holds_only_the_set() {
    let mut tab = typed_in(&window(&Rc::default()));
    act(&mut tab, Action::EditText("# T\n- lanestep-exercises: 1\n".into()));
    let json = serde_json::to_string(&link::decode(&link::encode(&tab.shared())).unwrap()).unwrap();
    assert!(json.contains("lanestep-exercises") && !json.contains("r0") && !json.contains("41"), "{json}");
}

#[test]
fn preconditions_outlast_a_preset_another_function_a_reload_and_a_link() {
    let storage = window(&Rc::default());
    let mut tab = typed_in(&storage);
    let assume = |text: &str| Action::Enter(Entry { field: Field::Preconditions, text: text.to_owned() });
    act(&mut tab, assume("y = 1"));
    assert!(tab.starts().refused.iter().any(|(field, _)| *field == Field::Preconditions));
    act(&mut tab, assume("x = 100..200"));
    act(&mut tab, Action::UsePreset(Preset::Readable));
    act(&mut tab, function("g"));
    assert_eq!(tab.spec(0).preconditions, "");
    act(&mut tab, function("f"));

    let mut reader = Tab::new(None);
    reader.open(link::decode(&link::encode(&tab.shared())).unwrap(), Origin::Elsewhere);
    settle(&mut reader);
    for tab in [tab, reload(&storage), reader] {
        assert_eq!(tab.spec(0).preconditions, "x = 100..200");
        assert_eq!(tab.starts().shared.as_ref().unwrap().arguments, ["100"]);
    }
}

#[test]
fn asm_that_moves_to_another_target_keeps_what_was_typed_there() {
    let mut tab = typed_in(&window(&Rc::default()));
    act(&mut tab, aim(0, "gfx900"));
    act(&mut tab, Action::EditAsm { side: 0, asm: "bx lr".into() });
    act(&mut tab, Action::MoveAsm { side: 0, target: target("mve") });
    assert_eq!((&*tab.asm(0), &tab.work().sides[0].target), ("bx lr", &Some(target("mve"))));
    act(&mut tab, aim(0, "gfx900"));
    act(&mut tab, Action::EditAsm { side: 0, asm: "nop".into() });
    act(&mut tab, Action::MoveAsm { side: 0, target: target("mve") });
    assert_eq!(&*tab.asm(0), "nop");
    assert!(tab.work().asm_aside.iter().any(|aside| &*aside.text == "bx lr"));
}

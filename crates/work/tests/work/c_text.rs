//! C as the user's text, with its IR from a service.

use std::rc::Rc;

use lanestep_core::clang::Product;
use lanestep_work::{Action, Compiler, Reply, Storage, Tab, Task, Tool, link};

use crate::{argument, module, settle, target, visit, window};

const C: &str = "int f(int x) { return x + 1; }";

fn agree(tab: &mut Tab) {
    tab.agree(0, "https://a");
    let clang = Compiler { id: "cclang".to_owned(), name: "clang".to_owned() };
    tab.take(Reply::Connected { address: "https://a".to_owned(), compilers: Ok(vec![clang]) });
}

fn answer_with_ir(tab: &mut Tab) {
    let [question] = &tab.questions()[..] else { panic!("{:?}", tab.questions()) };
    assert_eq!((&question.text, &question.task), (tab.work().typed_text(), &Task::Clang(Product::Ir)));
    assert!(tab.take(Reply::Fetched { question: question.clone(), asm: Ok(module(&["f"])) }));
    settle(tab);
}

fn compiled(storage: &Storage) -> Tab {
    let mut tab = visit(storage);
    tab.replace_text(C.into());
    settle(&mut tab);
    assert!(tab.awaits_ir() && tab.questions().is_empty());
    agree(&mut tab);
    answer_with_ir(&mut tab);
    tab
}

#[test]
fn the_c_and_its_ir_are_in_the_draft_and_the_link() {
    let storage = window(&Rc::default());
    let tab = compiled(&storage);
    assert_eq!(tab.questions()[0].task, Task::Clang(Product::Asm));
    let (reloaded, linked) = (visit(&storage), link::decode(&link::encode(&tab.shared())).unwrap());
    for work in [reloaded.work(), &linked] {
        assert_eq!((&**work.typed_text(), &work.text), (C, &module(&["f"])));
    }
    assert_eq!(reloaded.questions(), []);
}

#[test]
fn ir_never_outlives_its_c_or_its_target() {
    let edit = Action::EditText(C.replace('1', "2").into());
    for change in [edit, Action::ChooseTarget { side: 0, target: target("mve") }] {
        let mut tab = compiled(&window(&Rc::default()));
        tab.act(argument("%x", "41"));
        tab.act(change);
        assert!(tab.awaits_ir() && tab.tool() == Tool::Clang);
        settle(&mut tab);
        assert!(tab.outline().functions.is_empty());
        answer_with_ir(&mut tab);
        tab.take(Reply::Fetched { question: tab.questions().remove(0), asm: Ok("bx lr".into()) });
        settle(&mut tab);
        assert_eq!(tab.starts().shared.as_ref().unwrap().arguments, ["41"]);
    }
}

#[test]
fn ir_for_c_that_has_been_edited_since_is_dropped() {
    let mut tab = compiled(&window(&Rc::default()));
    tab.act(Action::EditText(C.replace('1', "2").into()));
    settle(&mut tab);
    let question = tab.questions().remove(0);
    tab.act(Action::EditText(C.replace('1', "3").into()));
    settle(&mut tab);
    assert!(!tab.take(Reply::Fetched { question, asm: Ok(module(&["f"])) }));
    assert_eq!(*tab.work().text, C.replace('1', "3"));
}

#[test]
fn asm_that_was_typed_beside_c_stays() {
    let mut tab = visit(&window(&Rc::default()));
    tab.replace_text(C.into());
    settle(&mut tab);
    tab.act(Action::EditAsm { side: 0, asm: "add r0, r0, #1".into() });
    agree(&mut tab);
    answer_with_ir(&mut tab);
    assert_eq!(&*tab.asm(0), "add r0, r0, #1");
}

#[test]
fn editing_a_copy_of_the_ir_leaves_the_c_in_its_draft() {
    let storage = window(&Rc::default());
    let mut tab = compiled(&storage);
    tab.edit_clangs_ir();
    tab.act(Action::EditText(module(&["g"])));
    let texts = storage.drafts().into_iter().map(|draft| storage.load_draft(&draft.id).unwrap().1.typed_text().clone());
    assert_eq!(Vec::from_iter(texts), [module(&["g"]), C.into()]);
}

//! Text in; a module, or errors with their places, out.

mod corpus;
mod errors;
mod layout;
mod reading;

use lanestep_ir::{Module, parse};

fn errors(module: &Module) -> Vec<String> {
    module.all_errors().iter().map(ToString::to_string).collect()
}

/// Parses text that must have no error.
fn read(text: &str) -> Module {
    let module = parse(text);
    assert_eq!(errors(&module), [""; 0], "in\n{text}");
    module
}

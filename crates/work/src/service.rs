//! The agreement to send one text to a compiler service, and what the service has answered.

use std::sync::Arc;

use lanestep_core::clang::Product;
use lanestep_core::view::ModuleOutline;
use serde::Deserialize;

/// A service that the user has agreed to send the open text to. The agreement ends when anything else is opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Service {
    pub address: String,
    /// `None` until the service has listed them.
    pub compilers: Option<Result<Vec<Compiler>, String>>,
    pub(crate) llc: String,
    pub(crate) clang: String,
    pub(crate) answers: Vec<(Question, Result<Arc<str>, String>)>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Compiler {
    pub id: String,
    pub name: String,
}

/// The kinds of compiler that are used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Llc,
    Clang,
}

impl Compiler {
    /// Compiler Explorer's ids tell. Its `cclang` builds have every target, unlike those for one architecture.
    pub fn tool(&self) -> Option<Tool> {
        let tools = [("llc", Tool::Llc), ("cclang", Tool::Clang)];
        tools.into_iter().find(|(start, _)| self.id.starts_with(start)).map(|(_, tool)| tool)
    }
}

/// What a service is to make of a text.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// Asm of IR, or of this one of its modules.
    Llc(Option<ModuleOutline>),
    /// IR or asm of C.
    Clang(Product),
}

/// All that is sent to a service, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub address: String,
    pub compiler: String,
    pub text: Arc<str>,
    /// The target, as llc's flags.
    pub flags: String,
    pub task: Task,
}

impl Service {
    pub(crate) fn at(address: &str) -> Self {
        let address = address.trim().trim_end_matches('/').to_owned();
        Service { address, compilers: None, llc: String::new(), clang: String::new(), answers: Vec::new() }
    }

    pub(crate) fn connected(&mut self, compilers: Result<Vec<Compiler>, String>) {
        let newest = |tool| {
            let mut offered = compilers.iter().flatten().filter(|compiler| compiler.tool() == Some(tool));
            let newest = offered.clone().find(|compiler| compiler.id.ends_with("trunk")).or(offered.next_back());
            newest.map(|compiler| compiler.id.clone()).unwrap_or_default()
        };
        (self.llc, self.clang) = (newest(Tool::Llc), newest(Tool::Clang));
        self.compilers = Some(compilers);
    }

    /// The id of the compiler in use; empty if there is none.
    pub fn chosen(&self, tool: Tool) -> &str {
        if tool == Tool::Llc { &self.llc } else { &self.clang }
    }

    pub(crate) fn choose(&mut self, tool: Tool, id: &str) {
        id.clone_into(if tool == Tool::Llc { &mut self.llc } else { &mut self.clang });
    }

    /// `None` while it is not known.
    pub(crate) fn answer(&self, tool: Tool, question: Option<Question>) -> Option<Result<Arc<str>, String>> {
        match self.compilers.as_ref()? {
            Err(why) => Some(Err(why.clone())),
            Ok(_) if self.chosen(tool).is_empty() => {
                let name = if tool == Tool::Llc { "llc" } else { "clang" };
                Some(Err(format!("The compiler service offers no {name}.")))
            }
            Ok(_) => {
                let question = question?;
                self.answers.iter().find(|(asked, _)| *asked == question).map(|(_, answer)| answer.clone())
            }
        }
    }
}

//! The agreement to send one text to a compiler service, and what the service has answered.

use std::sync::Arc;

use serde::Deserialize;

/// A service that the user has agreed to send the open text to. The agreement ends when anything else is opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Service {
    pub address: String,
    /// `None` until the service has listed them.
    pub compilers: Option<Result<Vec<Compiler>, String>>,
    pub chosen: String,
    pub(crate) answers: Vec<(Question, Result<Arc<str>, String>)>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Compiler {
    pub id: String,
    pub name: String,
}

/// All that is sent to a service, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub address: String,
    pub compiler: String,
    pub text: Arc<str>,
    pub flags: String,
}

impl Service {
    pub(crate) fn at(address: &str) -> Self {
        let address = address.trim().trim_end_matches('/').to_owned();
        Service { address, compilers: None, chosen: String::new(), answers: Vec::new() }
    }

    pub(crate) fn connected(&mut self, compilers: Result<Vec<Compiler>, String>) {
        let offered = compilers.as_deref().unwrap_or_default();
        let newest = offered.iter().find(|compiler| compiler.id == "llctrunk").or(offered.last());
        self.chosen = newest.map(|compiler| compiler.id.clone()).unwrap_or_default();
        self.compilers = Some(compilers);
    }
}

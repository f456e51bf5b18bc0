//! Gathers what ts-rs makes of some types, and of all that they hold, into one file that people can read.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

pub struct File {
    heading: &'static str,
    declarations: BTreeMap<String, String>,
}

impl File {
    pub fn new(heading: &'static str) -> Self {
        File { heading, declarations: BTreeMap::new() }
    }

    pub fn finish(self) -> String {
        self.declarations.values().fold(self.heading.to_owned(), |file, declaration| file + "\n" + declaration)
    }
}

impl TypeVisitor for File {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        let is_built_in = T::output_path().is_none();
        if !is_built_in && !self.declarations.contains_key(&T::ident(&config)) {
            let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config));
            self.declarations.insert(T::ident(&config), laid_out(&declaration));
            T::visit_dependencies(self);
        }
    }
}

/// ts-rs breaks lines only around comments, and leaves rustdoc's links in them.
const REWRITES: [(&str, &str); 10] = [
    ("/**\n * ", "/** "),
    ("\n */", " */"),
    (" \n", "\n"),
    (", }", ",\n}"),
    (" | {", "\n| {"),
    ("[`", "`"),
    ("`]", "`"),
    ("crate::", ""),
    ("super::", ""),
    ("view::", ""),
];

/// Indents a declaration, and makes a struct's an interface.
fn laid_out(declaration: &str) -> String {
    let mut text = REWRITES.iter().fold(declaration.to_owned(), |text, (old, new)| text.replace(old, new));
    if let Some(fields) = text.strip_suffix("\n};") {
        text = fields.replacen("export type", "export interface", 1).replacen(" = {", " {", 1) + "\n}";
    }
    let (mut laid_out, mut is_inside) = (String::new(), false);
    for line in text.lines() {
        let indent = if is_inside && !line.starts_with('}') { "  " } else { "" };
        laid_out += &format!("{indent}{line}\n");
        is_inside |= line.starts_with("export");
    }
    laid_out
}

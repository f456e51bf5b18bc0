//! Finds the function or global of a module that a demangled name stands for.
//!
//! Only as much of the Itanium scheme is read as plain functions use. Past that, a name is known by its scopes alone,
//! and only if no other function has the same.

use std::cell::OnceCell;

use lanestep_ir::Module;
use lanestep_machine::disassembly::{is_demangled, qualified_name};
use rustc_hash::FxHashMap;

const MAX_DEPTH: u32 = 16;
const LONGEST_TYPE: usize = 1024;

const BUILT_IN: [(char, &str); 18] = [
    ('v', ""),
    ('b', "bool"),
    ('c', "char"),
    ('a', "signed char"),
    ('h', "unsigned char"),
    ('s', "short"),
    ('t', "unsigned short"),
    ('i', "int"),
    ('j', "unsigned int"),
    ('l', "long"),
    ('m', "unsigned long"),
    ('x', "long long"),
    ('y', "unsigned long long"),
    ('f', "float"),
    ('d', "double"),
    ('e', "long double"),
    ('w', "wchar_t"),
    ('z', "..."),
];

pub(super) struct Names<'a> {
    module: &'a Module,
    /// Each function and global by its qualified name, with its parameters if they could be read.
    by_scopes: OnceCell<FxHashMap<String, Vec<Named<'a>>>>,
}

type Named<'a> = (&'a str, Option<String>);

impl<'a> Names<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, by_scopes: OnceCell::new() }
    }

    /// The module's spelling of a name that asm shows, mangled or not.
    pub fn find(&self, shown: &str) -> Option<&'a str> {
        let module = self.module;
        let own =
            [Some(shown), shown.strip_prefix('_')].into_iter().flatten().find_map(|name| module.find_function(name));
        if own.is_some() || !is_demangled(shown) || shown.contains(")::") || shown.contains("[clone") {
            return own.map(|id| module.function(id).name.as_str());
        }
        let scopes = qualified_name(shown);
        let candidates = self.by_scopes.get_or_init(|| by_scopes(module)).get(without_hash(&scopes))?;
        let parameters = shown.rsplit_once(')').and_then(|(head, _)| Some(head.split_once('(')?.1));
        let exact = candidates.iter().find(|(_, own)| own.is_some() && own.as_deref() == parameters);
        match candidates[..] {
            [(only, None)] => Some(only),
            [(only, _)] if parameters.is_none() => Some(only),
            _ => exact.map(|(name, _)| *name),
        }
    }
}

fn by_scopes(module: &Module) -> FxHashMap<String, Vec<Named<'_>>> {
    let mut found: FxHashMap<String, Vec<Named<'_>>> = FxHashMap::default();
    for name in module.functions.iter().map(|it| &it.name).chain(module.globals.iter().map(|it| &it.name)) {
        let (scopes, parameters) = demangle(name).unwrap_or((name.clone(), None));
        found.entry(without_hash(&scopes).to_owned()).or_default().push((name, parameters));
    }
    found
}

/// Rust ends a path with a hash, which tools may or may not show.
fn without_hash(path: &str) -> &str {
    let is_hash = |digits: &str| digits.len() == 16 && digits.bytes().all(|c| c.is_ascii_hexdigit());
    path.rsplit_once("::h").filter(|(_, digits)| is_hash(digits)).map_or(path, |(path, _)| path)
}

/// How a demangler shows a variable: `total` for a static one, and `pick(int)::calls` for one inside a function.
pub(super) fn shown_variable(mangled: &str) -> Option<String> {
    let Some(local) = mangled.strip_prefix("_ZZ") else { return Some(demangle(mangled)?.0) };
    let mut reader = Reader { rest: local, earlier: Vec::new() };
    let function = reader.scopes()?;
    let parameters = if reader.rest.starts_with('E') { String::new() } else { format!("({})", reader.parameters()?) };
    reader.rest = reader.rest.strip_prefix('E')?;
    Some(format!("{function}{parameters}::{}", reader.word()?))
}

fn demangle(mangled: &str) -> Option<(String, Option<String>)> {
    let mut reader = Reader { rest: mangled.strip_prefix("_Z")?, earlier: Vec::new() };
    let scopes = reader.scopes()?;
    let is_variable = reader.rest.is_empty();
    Some((scopes, reader.parameters().filter(|_| reader.rest.is_empty() && !is_variable)))
}

struct Reader<'a> {
    rest: &'a str,
    /// What `S_`, `S0_` and so on stand for.
    earlier: Vec<String>,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, code: char) -> bool {
        self.rest.strip_prefix(code).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> Option<&'a str> {
        self.eat('L');
        let (length, rest) = self.rest.split_at(self.rest.find(|c: char| !c.is_ascii_digit())?);
        let word;
        (word, self.rest) = rest.split_at_checked(length.parse().ok()?)?;
        Some(word)
    }

    fn scopes(&mut self) -> Option<String> {
        if !self.eat('N') {
            return self.word().map(str::to_owned);
        }
        self.eat('K');
        let mut path = self.word()?.to_owned();
        while !self.eat('E') && !self.rest.starts_with('I') && path.len() < LONGEST_TYPE {
            self.earlier.push(path.clone());
            path = format!("{path}::{}", self.word()?);
        }
        Some(path)
    }

    fn parameters(&mut self) -> Option<String> {
        let mut types = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with('E') {
            types.push(self.ty(0)?);
        }
        Some(types.join(", "))
    }

    fn ty(&mut self, depth: u32) -> Option<String> {
        let code = self.rest.chars().next().filter(|_| depth < MAX_DEPTH)?;
        if let Some((_, name)) = BUILT_IN.iter().find(|(own, _)| self.eat(*own)) {
            return Some(if name.is_empty() && depth > 0 { "void" } else { name }.to_owned());
        }
        let suffix = [('P', "*"), ('R', "&"), ('O', "&&"), ('K', " const")].iter().find(|(own, _)| self.eat(*own));
        let name = match (suffix, code) {
            (Some((_, suffix)), _) => self.ty(depth + 1)? + *suffix,
            (None, 'S') => {
                let number;
                (number, self.rest) = self.rest[1..].split_once('_')?;
                let index =
                    if number.is_empty() { 0 } else { usize::from_str_radix(number, 36).ok()?.checked_add(1)? };
                return self.earlier.get(index).cloned();
            }
            (None, _) => self.scopes()?,
        };
        self.earlier.push(name.clone());
        (name.len() < LONGEST_TYPE).then_some(name)
    }
}

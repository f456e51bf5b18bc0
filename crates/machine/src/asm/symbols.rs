//! The IR module's globals and functions, as asm names them.

use std::sync::Arc;

use lanestep_target::Signature;
use lanestep_target::address::{BUFFERS_END, GLOBALS};
use rustc_hash::FxHashMap;

/// A global variable or a function of the IR module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// Without the `@`.
    pub name: String,
    /// For an LDS global, its offset.
    pub address: u64,
    /// Present for a function.
    pub signature: Option<Signature>,
    /// The module has its body, even if the asm does not.
    pub is_defined: bool,
    /// The linker may put another body in its place, so a call of it leaves the asm even if the asm has one.
    pub is_replaceable: bool,
    pub is_thread_local: bool,
}

impl Symbol {
    /// The name of [`Symbol::any_callee`].
    pub const ANY_CALLEE: &str = "*";

    /// Stands for every function outside the module that is called through a pointer.
    pub fn any_callee(signature: Signature) -> Self {
        Self { signature: Some(signature), ..Self::data(Self::ANY_CALLEE, 0) }
    }

    pub fn data(name: &str, address: u64) -> Self {
        Self {
            name: name.to_owned(),
            address,
            signature: None,
            is_defined: false,
            is_replaceable: false,
            is_thread_local: false,
        }
    }
}

/// The module's symbols. Their addresses win over the asm's own labels of the same name.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// The globals, which are numbered before the rest. Many programs may share them.
    shared: Option<Arc<Symbols>>,
    /// What this program has in place of some of those, by their numbers.
    replaced: FxHashMap<usize, Symbol>,
    symbols: Vec<Symbol>,
    by_name: FxHashMap<String, usize>,
    functions_by_address: FxHashMap<u64, usize>,
}

impl FromIterator<Symbol> for Symbols {
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> Self {
        let symbols: Vec<Symbol> = symbols.into_iter().collect();
        let indexed = || symbols.iter().enumerate();
        // A leading \01 tells llc not to decorate the name.
        let by_name = indexed().map(|(i, symbol)| (symbol.name.trim_start_matches('\u{1}').to_owned(), i)).collect();
        let functions = indexed().filter(|(_, symbol)| symbol.signature.is_some());
        let functions_by_address = functions.map(|(index, symbol)| (symbol.address, index)).collect();
        Self { symbols, by_name, functions_by_address, ..Self::default() }
    }
}

impl Symbols {
    /// These symbols after a list of globals, of which some are `replaced` by others of the same name.
    #[must_use]
    pub fn after(self, shared: Arc<Self>, replaced: impl Iterator<Item = (usize, Symbol)>) -> Self {
        Self { shared: Some(shared), replaced: replaced.collect(), ..self }
    }

    fn shared(&self) -> &[Symbol] {
        self.shared.as_ref().map_or(&[], |shared| &shared.symbols)
    }

    fn index_of_exact(&self, name: &str) -> Option<usize> {
        let own = self.by_name.get(name).map(|index| self.shared().len() + index);
        own.or_else(|| self.shared.as_ref()?.by_name.get(name).copied())
    }

    /// Finds a symbol under any of llc's spellings: ELF's `.L` and `$local`, Mach-O's `_` and `l_`.
    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        let name = name.strip_suffix("$local").unwrap_or(name);
        ["", ".L", "_", "l_", "L_"].iter().find_map(|prefix| self.index_of_exact(name.strip_prefix(prefix)?))
    }

    pub(super) fn function_index_at(&self, address: u64) -> Option<usize> {
        self.functions_by_address.get(&address).map(|index| self.shared().len() + index)
    }

    /// What to call the function that bare asm reaches at an address that holds none of its code: a symbol's name or,
    /// for a call through a pointer to a global or a buffer, the address. Any other jump there is a fault.
    pub fn outside_callee(&self, address: u64, is_call: bool) -> Option<String> {
        let mut all = (0..self.shared().len() + self.symbols.len()).map(|index| self.get(index));
        let named = all.find(|symbol| symbol.address == address).map(|symbol| symbol.name.clone());
        named.or_else(|| (is_call && (GLOBALS..BUFFERS_END).contains(&address)).then(|| format!("{address:#x}")))
    }

    /// The symbol that a [`super::Destination::External`] names.
    pub fn get(&self, index: usize) -> &Symbol {
        match index.checked_sub(self.shared().len()) {
            Some(own) => &self.symbols[own],
            None => self.replaced.get(&index).unwrap_or(&self.shared()[index]),
        }
    }

    pub fn find(&self, name: &str) -> Option<&Symbol> {
        self.index_of(name).map(|index| self.get(index))
    }
}

//! What all the cases of a document share of its globals, so that many functions and globals take linear time.

use std::sync::{Arc, Mutex, PoisonError};

use lanestep_interp::{GlobalImage, GlobalMap};
use lanestep_ir::Module;
use lanestep_machine::{Symbols, asm::Symbol};
use lanestep_target::Target;

#[derive(Clone)]
pub(crate) struct ModuleGlobals {
    pub map: Arc<GlobalMap>,
    /// In the module's order.
    pub symbols: Arc<Symbols>,
}

/// One for each data layout that has been asked for.
#[derive(Default)]
pub(crate) struct KnownGlobals(Mutex<Vec<ModuleGlobals>>);

impl KnownGlobals {
    pub fn get(&self, module: &Module, target: &Target) -> ModuleGlobals {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().find(|globals| globals.map.suits(target)).cloned().unwrap_or_else(|| {
            let map = Arc::new(GlobalMap::new(module, target));
            let globals = ModuleGlobals { symbols: Arc::new(map.images().iter().map(symbol).collect()), map };
            known.push(globals.clone());
            globals
        })
    }
}

pub(super) fn symbol(global: &GlobalImage) -> Symbol {
    Symbol { is_thread_local: global.is_thread_local, ..Symbol::data(&global.name, global.address) }
}

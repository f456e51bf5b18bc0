//! What the names in an expression stand for, at one address.

use lanestep_target::address;

use super::Layout;
use crate::Diagnostic;
use crate::asm::expression::{self, Scope, ThreadRelocation};
use crate::asm::linker::{self, Slot};

pub(super) struct At<'a> {
    pub layout: &'a Layout,
    pub here: u64,
}

impl At<'_> {
    fn used(&self, slot: Slot) -> i64 {
        self.layout.used_slots.borrow_mut().insert(slot);
        slot.address(self.layout.platform) as i64
    }
}

impl Scope for At<'_> {
    fn here(&self) -> u64 {
        self.here
    }

    fn symbol(&self, name: &str, depth: u32) -> Result<i64, Diagnostic> {
        let layout = self.layout;
        if name == "." {
            Ok(self.here as i64)
        } else if let Some(index) = layout.symbols.index_of(name) {
            Ok(match layout.symbols.get(index) {
                symbol if symbol.is_thread_local => self.used(Slot::Descriptor(index)),
                symbol if symbol.signature.is_some() => layout.put_aside(symbol.address) as i64,
                symbol => symbol.address as i64,
            })
        } else if let Some(slot) = Slot::named(name, &layout.symbols) {
            Ok(self.used(slot))
        } else if let Some((text, here)) = layout.assignments.get(name) {
            // Deeper than a bracket, so that assignments that each name the last twice stay cheap.
            expression::evaluate(text, &At { layout, here: *here }, depth + 7)
        } else if let Some(label) = layout.numbered_label(name, self.here).or_else(|| layout.label(name)) {
            Ok(label.address as i64)
        } else if name == "_GLOBAL_OFFSET_TABLE_" {
            Ok((layout.platform.base + address::GOT) as i64)
        } else if name == "__tlv_bootstrap" {
            Ok(address::THREAD_VARIABLE_GETTER as i64)
        } else if let Some(symbol) = linker::initialised_by(name).and_then(|name| layout.symbols.find(name)) {
            Ok(symbol.address as i64)
        } else {
            Err(undefined(name))
        }
    }

    fn got_slot(&self, name: &str) -> Result<i64, Diagnostic> {
        Slot::pointing_at(name, &self.layout.symbols).map(|slot| self.used(slot)).ok_or_else(|| undefined(name))
    }

    fn thread_local(&self, name: &str, relocation: ThreadRelocation, depth: u32) -> Result<i64, Diagnostic> {
        let symbols = &self.layout.symbols;
        let index = || symbols.index_of(name).ok_or_else(|| undefined(name));
        let slot = match relocation {
            ThreadRelocation::Offset { is_in_module } => {
                let address =
                    symbols.find(name).map_or_else(|| self.symbol(name, depth), |it| Ok(it.address as i64))?;
                return Ok(address.wrapping_sub(linker::thread_base(self.layout.platform, is_in_module)));
            }
            ThreadRelocation::OffsetSlot => Slot::ThreadOffset(index()?),
            ThreadRelocation::DynamicSlot => Slot::ModuleAndOffset(Some(index()?)),
            ThreadRelocation::ModuleSlot => Slot::ModuleAndOffset(None),
            ThreadRelocation::DescriptorSlot if name == "_TLS_MODULE_BASE_" => Slot::OffsetDescriptor(None),
            ThreadRelocation::DescriptorSlot => Slot::OffsetDescriptor(Some(index()?)),
        };
        Ok(self.used(slot).wrapping_sub(self.here as i64))
    }
}

fn undefined(name: &str) -> Diagnostic {
    let is_pool = ["LCPI", "lCPI"].iter().any(|start| name.trim_start_matches('.').starts_with(start));
    let reason = if is_pool { Diagnostic::MISSING_POOL } else { Diagnostic::UNDEFINED_SYMBOL };
    Diagnostic::invalid(0, reason).with_detail(name)
}

//! Sets what the user names in bare asm. Such a value has no declared type, so the run is asked for one.

use lanestep_bits::{Bits, FloatFormat};
use lanestep_machine::{RegisterInfo, RegisterKind};
use lanestep_target::{Address, Scalar};

use super::kernel::Slot;
use super::uses::watch;
use super::{Home, Registers, buffers};
use crate::Message;
use crate::case::Runnable;
use crate::start::{edit::elements, input::Input, placement::plain_buffer, values};

/// Sets a kernel's argument, a register, or a pair of registers such as `s[4:5]`.
pub(in crate::start) fn set(runnable: &Runnable, input: &mut Input, name: &str, text: &str) -> Result<(), Message> {
    let mut editor = Editor { runnable, registers: Registers::of(runnable), input };
    let slots = &runnable.defaults().slots;
    let set = match slots.iter().find(|slot| slot.name == name.trim_start_matches('%')) {
        Some(slot) => editor.argument(slot, text),
        None => match editor.pair(name) {
            Some([low, high]) => editor.wide_register(&low, &high, text),
            None => {
                let known: String = slots.iter().map(|slot| format!(", %{}", slot.name)).collect();
                let advice =
                    known.strip_prefix(',').map(|known| format!("; the arguments are{known}")).unwrap_or_default();
                let missing = || Message::error(format!("there is no argument or register {name}{advice}"));
                editor.register(&editor.named(name).ok_or_else(missing)?, text)
            }
        },
    };
    set.map_err(|why| Message::error(format!("{name}: {why}")))
}

struct Editor<'a> {
    runnable: &'a Runnable,
    registers: Registers,
    input: &'a mut Input,
}

impl Editor<'_> {
    fn named(&self, name: &str) -> Option<RegisterInfo> {
        self.registers.all.iter().find(|register| register.name.eq_ignore_ascii_case(name)).cloned()
    }

    fn pair(&self, name: &str) -> Option<[RegisterInfo; 2]> {
        let (file, numbers) = name.strip_suffix(']')?.split_once('[')?;
        let (low, high) = numbers.split_once(':')?;
        let [low, high] = [low, high].map(|number| self.named(&format!("{file}{}", number.trim())));
        low.zip(high).filter(|(low, high)| low.first_unit + 1 == high.first_unit).map(Into::into)
    }

    fn argument(&mut self, slot: &Slot, text: &str) -> Result<(), String> {
        if let ([Scalar::Pointer { bits: 64, .. }], true) = (&slot.leaves[..], text.starts_with('[')) {
            let pointer = slot.read(&self.input.initial_memory(self.runnable))[0].to_u64();
            return self.array(Address::global(pointer), text);
        }
        let leaves = values::parse(text, &slot.leaves, 1)?.concat();
        self.input.memory.push((slot.address, leaves.iter().flat_map(Bits::to_le_bytes).collect()));
        Ok(())
    }

    fn wide_register(&mut self, low: &RegisterInfo, high: &RegisterInfo, text: &str) -> Result<(), String> {
        let halves = if text.is_empty() {
            [String::new(), String::new()]
        } else if text.starts_with('[') || text.contains("lane") {
            [text.to_owned(), "0".to_owned()]
        } else if values::is_float(text) {
            self.input.set_register(high, "")?;
            return self.input.set_register(low, &format!("double {text}"));
        } else {
            let value = values::parse(text, &[Scalar::Int(64)], 1)?.concat();
            [0, 32].map(|offset| format!("{:#x}", value[0].extract(offset, 32).to_u64()))
        };
        self.input.set_register(high, &halves[1])?;
        self.register(low, &halves[0])
    }

    fn register(&mut self, register: &RegisterInfo, text: &str) -> Result<(), String> {
        if text.starts_with('[') && self.registers.holds_one_number(register.first_unit) {
            let pointer = self.pointer_in(register)?;
            return self.array(pointer, text);
        }
        if !values::is_float(text) || values::declared_type(text).is_some() {
            return self.input.set_register(register, text);
        }
        // Any float will do to find out how it is read.
        self.input.set_register(register, "float 1.0")?;
        let findings = watch(self.runnable, &self.registers, self.input, &|_| false);
        let all = [&findings, &self.runnable.defaults().findings];
        let mut uses =
            all.iter().flat_map(|it| register.unit_range().filter_map(|unit| it.uses.get(&Home::Register(unit))));
        let typed = match uses.find(|usage| usage.float.is_some()) {
            Some(usage) => with_type(text, usage.float.map(buffers::scalar_of), usage.reads_high_half, register),
            None => text.to_owned(),
        };
        self.input.set_register(register, &typed)
    }

    /// The buffer that a register leads to, which is a new one if it leads to none.
    fn pointer_in(&mut self, register: &RegisterInfo) -> Result<Address, String> {
        let first_values =
            self.input.settings.iter().filter_map(|it| Some((it.unit, Address::global((*it.values.first()?).into()))));
        let own = first_values.clone().rfind(|(unit, _)| *unit == register.first_unit).map(|(_, address)| address);
        if let Some(pointer) = own.filter(|pointer| buffers::number_at(*pointer).is_some()) {
            return Ok(pointer);
        }
        let taken =
            first_values.map(|(_, address)| address).chain(self.input.memory.iter().map(|(address, _)| *address));
        let known = self.runnable.defaults().buffers_taken;
        let pointer = plain_buffer(taken.filter_map(buffers::number_at).map(|number| number + 1).fold(known, u64::max));
        let per_lane = if register.kind == RegisterKind::PerThread { " + 4*lane" } else { "" };
        self.input.set_register(register, &format!("{pointer:#x}{per_lane}"))?;
        Ok(Address::global(pointer))
    }

    fn array(&mut self, start: Address, text: &str) -> Result<(), String> {
        let used_as = buffers::number_at(start).and_then(|buffer| {
            let by_default = self.runnable.defaults().findings.element(buffer);
            by_default.or_else(|| watch(self.runnable, &self.registers, self.input, &|_| false).element(buffer))
        });
        let scalar = match (values::declared_type(text), used_as.map_or(Scalar::Int(32), buffers::scalar_of)) {
            (Some(declared), _) => declared,
            (None, Scalar::Int(bits)) if values::is_float(text) => {
                FloatFormat::of_width(bits).map_or(Scalar::Int(bits), Scalar::Float)
            }
            (None, used_as) => used_as,
        };
        let bytes = elements(self.runnable, text, scalar).map_err(|why| why.text)?;
        self.input.memory.push((start, bytes.into()));
        Ok(())
    }
}

/// The text with its type spelled out, so that a stored state means the same whatever asm it is given to.
fn with_type(text: &str, scalar: Option<Scalar>, fills_word: bool, register: &RegisterInfo) -> String {
    let first_turn = text.split(';').next().unwrap_or_default();
    let count = values::elements(first_turn).len() as u32;
    let is_plain = |scalar: &Scalar| {
        *scalar != Scalar::Float(FloatFormat::BFloat) && scalar.bits() * count == 32 * u32::from(register.units)
    };
    let Some(scalar) = scalar.filter(|scalar| !is_plain(scalar)) else { return text.to_owned() };
    let later_turns = &text[first_turn.len()..];
    match &values::elements(first_turn)[..] {
        [one] if register.units == 1 && scalar.bits() == 16 && (fills_word || text.starts_with("splat")) => {
            format!("splat({scalar} {one}){later_turns}")
        }
        [one] => format!("{scalar} {one}{later_turns}"),
        all => format!("<{scalar} {}>{later_turns}", all.join(", ")),
    }
}

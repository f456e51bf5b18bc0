//! `exp`, which hands each lane's values to the next stage.

use lanestep_bits::Bits;
use lanestep_machine::Kind;
use lanestep_target::graphics::{CHANNELS, Export};

use super::Text;
use super::port::{Field, Port};
use crate::gpu::{GFX11, Gpu};
use crate::register::{M0, Registers};
use crate::syntax::{Line, Refusal, Value, invalid};
use crate::uses::{Role, Uses};

pub(crate) struct Sending {
    export: Export,
    /// For each channel that is sent.
    fields: Vec<(usize, Field)>,
}

impl Sending {
    pub(super) fn decode(text: Text, gpu: Gpu) -> Result<Sending, Refusal> {
        let (name, rest) = text.operands.trim().split_once([' ', '\t', ',']).unwrap_or((text.operands, ""));
        let Some(target) = Export::target_named(name) else {
            return invalid(format!("`{name}` is no target, such as mrt0, mrtz, pos0 or param0"));
        };
        let mut line = Line::parse(text.mnemonic, rest.trim_start().trim_start_matches(','), gpu, text.evaluate)?;
        let mut vgprs = [None; 4];
        for (vgpr, operand) in vgprs.iter_mut().zip(line.expect::<4>()?) {
            *vgpr = (operand.value != Value::Off).then(|| operand.vgprs(1)).transpose()?;
        }
        let is_old = !gpu.is(GFX11.onward());
        let export = Export {
            target,
            mask: (0..4).map(|channel| u8::from(vgprs[channel].is_some()) << channel).sum(),
            is_compressed: is_old && line.take_flag("compr"),
            is_done: line.take_flag("done"),
            is_valid_mask: is_old && line.take_flag("vm"),
            has_row: !is_old && line.take_flag("row_en"),
        };
        line.finish()?;
        let field = |channel: usize| match export.is_compressed {
            true => Some(Field::new(vgprs[channel & 2].or(vgprs[channel | 1])?, 16 * (channel as u32 % 2), 16)),
            false => Some(Field::new(vgprs[channel]?, 0, 32)),
        };
        Ok(Sending {
            export,
            fields: export.channels().filter_map(|channel| Some((channel, field(channel)?))).collect(),
        })
    }

    pub(super) fn registers(&self) -> impl Iterator<Item = Registers> {
        self.fields.iter().map(|(_, field)| field.register)
    }

    pub(super) fn uses(&self, uses: &mut Uses) {
        self.registers().for_each(|register| uses.add(register, Role::Copied));
        if self.export.has_row {
            uses.read(Registers::scalar(M0, 1));
        }
    }

    pub(super) fn execute(&self, port: &mut Port) {
        let row = if self.export.has_row { port.read_shared(Registers::scalar(M0, 1)) } else { Vec::new() };
        let target = Export::target_name(self.export.target);
        port.in_each_lane(|port| {
            let read = |&(channel, field): &(usize, Field)| {
                Bits::from_u64(field.bits, port.read(CHANNELS[channel], field, Kind::Float))
            };
            let values = self.fields.iter().map(read).chain(row.iter().map(|&row| Bits::from_u64(32, row))).collect();
            port.send(self.export.output(port.item(), values), &target, self.fields.len());
        });
    }
}

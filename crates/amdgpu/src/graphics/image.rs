//! Image loads, stores, atomics and samples.

use lanestep_bits::Bits;
use lanestep_machine::Kind;
use lanestep_machine::asm::Background;
use lanestep_target::graphics::{Action, CHANNELS, Dim, Fetched, Image, Operation};

use super::Text;
use super::port::{Field, Port};
use crate::control::Counter;
use crate::gpu::{GFX9, GFX10, Gpu};
use crate::memory::take_policy;
use crate::memory_model::Caching;
use crate::register::Registers;
use crate::syntax::{Line, Operand, Refusal, Value, invalid};
use crate::uses::{Role, Uses};

pub(crate) struct Access {
    image: Image,
    /// Before gfx10: the shapes that the operands leave possible, of which `image` has the last.
    shapes: Vec<Dim>,
    packs_data: bool,
    pub(super) destination: Option<Registers>,
    pub(super) data: Option<Registers>,
    address: Vec<Registers>,
    /// The image's, and then any sampler.
    descriptors: Vec<Registers>,
}

/// Makes operands of the registers in a list such as `[v0, v4, v[6:7]]`.
pub(super) fn without_list(operands: &str) -> String {
    let is_list = |&(at, _): &(usize, &str)| operands[..at].trim_end().ends_with(',');
    let Some((open, _)) = operands.match_indices('[').find(is_list) else { return operands.to_owned() };
    let mut depth = 0;
    let closes = |letter: char| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth == 0
    };
    match operands[open..].find(closes).map(|length| open + length) {
        Some(close) => [&operands[..open], &operands[open + 1..close], &operands[close + 1..]].concat(),
        None => operands.to_owned(),
    }
}

pub(super) fn any_vgprs(operand: &Operand) -> Result<Registers, Refusal> {
    match operand.plain()? {
        Value::Registers(registers) if registers.vector => Ok(registers),
        Value::Half { vgpr, high: false } => Ok(Registers::vector(vgpr, 1)),
        _ => operand.refuse("must be VGPRs"),
    }
}

pub(super) fn words_of(address: &[Registers]) -> Vec<u16> {
    address.iter().flat_map(|registers| registers.indices()).collect()
}

fn bits(is_half: bool) -> u32 {
    if is_half { 16 } else { 32 }
}

fn take_dims(line: &mut Line, gpu: Gpu) -> Result<Vec<Dim>, Refusal> {
    if !gpu.is(GFX10.onward()) {
        let is_layered = line.take_flag("da");
        return Ok(Dim::ALL.into_iter().filter(|dim| dim.is_layered == is_layered).collect());
    }
    let name = line.take_text("dim").unwrap_or_default().to_ascii_uppercase();
    match Dim::ALL.into_iter().find(|dim| dim.in_asm == name.trim_start_matches("SQ_RSRC_IMG_")) {
        Some(dim) => Ok(vec![dim]),
        None => invalid("it needs a shape, such as `dim:SQ_RSRC_IMG_2D`"),
    }
}

impl Access {
    pub(super) fn decode(
        operation: Operation,
        has_half_gradients: bool,
        text: Text,
        gpu: Gpu,
    ) -> Result<Self, Refusal> {
        let operands = without_list(text.operands);
        let mut line = Line::parse(text.mnemonic, &operands, gpu, text.evaluate)?;
        let is_atomic = operation.action == Action::Atomic;
        let returns = take_policy(&mut line, gpu, false)? && is_atomic;
        let policy = text.operands.to_ascii_lowercase().replace("glc", if is_atomic { "" } else { "glc" });
        let a16 = gpu.is(GFX9.onward()) && line.take_flag("a16");
        let mut shapes = take_dims(&mut line, gpu)?;
        let mut image = Image {
            operation,
            dim: shapes[0],
            generation: gpu.generation(),
            mask: match line.take_int("dmask")?.unwrap_or(0) {
                mask @ 0..16 => mask as u8,
                _ => return Err(Refusal::Unsupported(format!("a dmask above 15 on {}", text.mnemonic))),
            },
            data_bits: bits(gpu.generation() >= 8 && !is_atomic && line.take_flag("d16")),
            address_bits: bits(a16),
            gradient_bits: bits(has_half_gradients || a16 && gpu.is(GFX9)),
            is_unnormalised: line.take_flag("unorm"),
            failure_control: u8::from(line.take_flag("tfe")) + 2 * u8::from(line.take_flag("lwe")),
            coherence: Caching::of("", &policy, gpu).level,
        };
        let descriptor_words = if line.take_flag("r128") { 4 } else { 8 };
        line.finish()?;
        if image.writes() && image.failure_control != 0 {
            return Err(Refusal::Unsupported(format!("modifier tfe or lwe on {}", text.mnemonic)));
        }
        let descriptor_count = 1 + usize::from(operation.has_sampler());
        if line.operands.len() < 2 + descriptor_count {
            line.expect_count(2 + descriptor_count)?;
        }
        let (vectors, scalars) = line.operands.split_at(line.operands.len() - descriptor_count);
        if vectors[0].value == Value::Off {
            return Err(Refusal::Unsupported(format!("{} with no result", text.mnemonic)));
        }
        let descriptor = |(operand, words): (&Operand, u8)| match operand.sgprs(words) {
            // Some assemblers name all eight under `r128` too.
            Err(_) if operand.sgprs(8).is_ok() && words == descriptor_words => {
                Ok(Registers::scalar(operand.sgprs(8)?, words))
            }
            first => Ok(Registers::scalar(first?, words)),
        };
        let descriptors = scalars.iter().zip([descriptor_words, 4]).map(descriptor).collect::<Result<_, _>>()?;
        let address: Vec<Registers> = vectors[1..].iter().map(any_vgprs).collect::<Result<_, _>>()?;
        let (given, needed) = (words_of(&address).len(), image.address_words());
        shapes.retain(|&dim| Image { dim, ..image }.address_words() <= given);
        image.dim = *shapes.last().ok_or(Refusal::Invalid(format!("its address takes {needed} VGPRs, not {given}")))?;
        let mut access =
            Access { image, shapes, packs_data: gpu.packs_d16(), destination: None, data: None, address, descriptors };
        access.take_data(&vectors[0], returns)?;
        Ok(access)
    }

    /// llc names too many or too few registers for a store, where the IR's type does not fit the mask.
    fn take_data(&mut self, operand: &Operand, returns: bool) -> Result<(), Refusal> {
        let (named, channels) = (any_vgprs(operand)?, self.image.mask.count_ones() as usize);
        let first = |count: u8| Registers { count: count.min(named.count), ..named };
        let results = self.words(self.image.result_count()) + u8::from(self.image.failure_control != 0);
        self.data = Some(first(self.words(channels))).filter(|data| self.image.writes() && data.count > 0);
        self.destination = Some(first(results)).filter(|_| results > 0 && (returns || !self.image.writes()));
        match self.destination {
            Some(_) if named.count < results => {
                operand.refuse(format_args!("must be {results} VGPRs for this `dmask`"))
            }
            _ => Ok(()),
        }
    }

    fn per_word(&self) -> usize {
        if self.image.data_bits == 16 && self.packs_data { 2 } else { 1 }
    }

    fn words(&self, values: usize) -> u8 {
        values.div_ceil(self.per_word()) as u8
    }

    /// Where value number `at` lies in some data registers, if they reach so far.
    fn field(&self, registers: Registers, at: usize) -> Option<Field> {
        let (word, half) = (at / self.per_word(), at % self.per_word());
        let field = Field::new(registers.first + word as u16, 16 * half as u32, self.image.data_bits);
        (word < registers.count.into()).then_some(field)
    }

    pub(super) fn counter(&self) -> Counter {
        match self.destination {
            _ if self.image.uses_sampler_unit() => Counter::Sample,
            Some(_) => Counter::Load,
            None => Counter::Store,
        }
    }

    pub(super) fn uses(&self, uses: &mut Uses) {
        // An operand that the IR leaves undefined is no mistake, and llc does not say which those are.
        self.address.iter().chain(&self.data).for_each(|registers| uses.add(*registers, Role::Copied));
        self.descriptors.iter().for_each(|registers| uses.read(*registers));
        let is_partial = self.image.failure_control != 0 || self.image.data_bits == 16;
        self.destination.iter().for_each(|it| uses.add(*it, if is_partial { Role::Merged } else { Role::Written }));
    }

    /// Before gfx10 the descriptor says how many coordinates there are. It is taken to be for an image that the IR uses
    /// in this way, and otherwise for the largest that the registers allow.
    fn shaped(&self, background: &Background) -> Image {
        let used = background.image_shapes[self.image.operation.action as usize];
        let dim = self.shapes.iter().rev().find(|dim| dim.bit() & used != 0);
        Image { dim: dim.copied().unwrap_or(self.image.dim), ..self.image }
    }

    pub(super) fn execute(&self, port: &mut Port, background: &Background) {
        let (image, words) = (self.shaped(background), words_of(&self.address));
        let descriptors: Vec<u64> = self.descriptors.iter().flat_map(|sgprs| port.read_shared(*sgprs)).collect();
        let (operands, kind) =
            (image.operands(), if image.operation.has_sampler() { Kind::Float } else { Kind::Unsigned });
        port.in_each_lane(|port| {
            let read = operands.iter().map(|it| port.read(it.name, Field::new(words[it.word], it.low, it.bits), kind));
            let (address, item): (Vec<u64>, _) = (read.collect(), port.item());
            let writes_seen = image.writes_seen(&port.world.texels, item, &descriptors, &address);
            if image.writes() {
                self.send(port, &image, &descriptors, &address);
                image.note_write(&mut port.world.texels, item, &descriptors, &address);
            }
            let Some(destination) = self.destination else { return };
            match image.fetch(port.seed(), &descriptors, &address, writes_seen) {
                Fetched::Values(values) => {
                    let fields = (0..).map_while(|at| self.field(destination, at));
                    fields.zip(values).for_each(|(field, value)| port.write(field, value, self.data_kind()));
                }
                Fetched::Failed(status) => {
                    port.write(Field::new(destination.indices().end - 1, 0, 32), status, Kind::Bits)
                }
            }
        });
    }

    fn data_kind(&self) -> Kind {
        if matches!(self.image.operation.action, Action::Atomic | Action::Size) { Kind::Bits } else { Kind::Float }
    }

    fn send(&self, port: &mut Port, image: &Image, descriptor: &[u64], address: &[u64]) {
        let all = |bits: u32, values: &[u64]| values.iter().map(|&value| Bits::from_u64(bits, value)).collect();
        let channels = (0..4).filter(|channel| image.mask >> channel & 1 == 1);
        let fields =
            channels.zip(0..).map_while(|(channel, at)| Some((CHANNELS[channel], self.field(self.data?, at)?)));
        let mut data: Vec<u64> = fields.map(|(name, field)| port.read(name, field, self.data_kind())).collect();
        let named = data.len();
        data.resize(image.mask.count_ones() as usize, 0);
        let (address, zero) = (all(image.address_bits, address), Bits::zero(image.address_bits));
        let output = image.output(port.item(), all(32, descriptor), address, all(image.data_bits, &data), zero);
        port.send(output, "image", named);
    }
}

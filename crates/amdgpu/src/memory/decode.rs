//! The operands and modifiers of memory instructions.

use std::ops::RangeInclusive;

use super::address::Addressing;
use super::table::{Action, Part, Path, Shuffle, Variant};
use super::{Op, format, shuffle};
use crate::gpu::{GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX12, GFX908, GFX942, GFX950, GFX1030, GFX1250, Gpu, Gpus};
use crate::register::{NULL, Registers};
use crate::scalar::{Source, Type};
use crate::syntax::{Line, Operand, Refusal, Value, invalid};

const CDNA3: Gpus = GFX942.to(GFX950);
const CLASSIC: Gpus = GFX6.to(GFX11).except(CDNA3);

/// Cache policy flags, who has them, and whether they make an atomic return the old value.
const POLICIES: [(&str, Gpus, bool); 8] = [
    ("glc", CLASSIC, true),
    ("slc", CLASSIC, false),
    ("dlc", GFX10.to(GFX11), false),
    ("scc", crate::gpu::GFX90A, false),
    ("sc0", CDNA3, true),
    ("sc1", CDNA3, false),
    ("nt", CDNA3, false),
    ("nv", GFX12, false),
];

impl Variant {
    pub fn decode(self, line: &mut Line, gpu: Gpu) -> Result<Op, Refusal> {
        self.sized_for(gpu).with_lds_flag(line, gpu)?.decode_operands(line, gpu)
    }

    fn decode_operands(self, line: &mut Line, gpu: Gpu) -> Result<Op, Refusal> {
        let addressing = Addressing { path: self.path, ..Addressing::default() };
        let (destination, data, other) = (None, None, None);
        let mut op = Op { variant: self, addressing, destination, data, other, stated_format: None, has_status: false };
        if self.path == Path::Local {
            self.decode_local(&mut op, line, gpu)?;
            return Ok(op);
        }
        let returns = take_policy(line, gpu, self.is_scalar())? && matches!(self.action, Action::Atomic(_));
        if gpu.is(GFX1250) && !matches!(self.path, Path::Buffer | Path::ScalarBuffer) && line.take_flag("scale_offset")
        {
            op.addressing.scale = self.size.bytes.into();
        }
        match self.path {
            Path::Scalar | Path::ScalarBuffer => self.decode_scalar(&mut op, line, gpu)?,
            Path::Buffer => self.decode_buffer(&mut op, line, gpu, returns)?,
            _ => self.decode_flat(&mut op, line, gpu, returns)?,
        }
        Ok(op)
    }

    pub(super) fn is_scalar(self) -> bool {
        matches!(self.path, Path::Scalar | Path::ScalarBuffer)
    }

    fn has_other(self) -> bool {
        matches!(self.action, Action::Atomic(atomic) if atomic.has_other)
    }

    fn vgprs(self, operand: Operand, values: u8) -> Result<Registers, Refusal> {
        let count = self.size.words() * values;
        Ok(Registers::vector(operand.vgprs(count)?, count))
    }

    /// A compare-and-swap has the new value and then the expected one in a single tuple.
    fn take_data(self, op: &mut Op, operand: Operand) -> Result<Registers, Refusal> {
        let words = self.size.words();
        let data = Registers { count: words, ..self.vgprs(operand, 1 + u8::from(self.has_other()))? };
        op.data = Some(data);
        op.other = self.has_other().then(|| Registers::vector(data.first + u16::from(words), words));
        Ok(data)
    }

    fn decode_scalar(self, op: &mut Op, line: &mut Line, gpu: Gpu) -> Result<(), Refusal> {
        if line.operands.len() != 2 {
            line.expect_count(3)?;
        }
        let data = Registers::scalar(line.operands[0].sgprs(self.size.words())?, self.size.words());
        *if matches!(self.action, Action::Load) { &mut op.destination } else { &mut op.data } = Some(data);
        let base_words = if self.path == Path::Scalar { 2 } else { 4 };
        op.addressing.base = Some(Registers::scalar(line.operands[1].sgprs(base_words)?, base_words));
        let (range, unit) = match gpu.generation() {
            6 => (0..=0xff, 4),
            7 => (0..=0xffff_ffff, 4),
            8 => (0..=0xf_ffff, 1),
            12 => (-0x80_0000..=0x7f_ffff, 1),
            _ => (-0x10_0000..=0xf_ffff, 1),
        };
        match line.operands.get(2).copied() {
            Some(operand) if matches!(operand.value, Value::Registers(_)) => {
                op.addressing.scalar_offset = Some(Source::decode(operand, Type::U32)?);
                op.addressing.offsets[0] = offset(line, "offset", range, gpu)?;
            }
            Some(operand) => op.addressing.offsets[0] = operand.int(range)? * unit,
            None => {}
        }
        Ok(())
    }

    fn decode_buffer(self, op: &mut Op, line: &mut Line, gpu: Gpu, returns: bool) -> Result<(), Refusal> {
        // Before LLVM 15, a load into LDS named a register that it did not write.
        if self.fills_lds && line.operands.len() == 3 {
            line.operands.insert(0, line.operands[0]);
        }
        let [data, vector, descriptor, scalar_offset] = line.expect()?;
        if self.channels.is_some_and(|channels| channels.is_typed) {
            op.stated_format = Some(format::take(line, gpu)?);
        }
        match self.action {
            Action::Load if self.fills_lds => {}
            Action::Load if self.size.part == Part::Whole && line.take_flag("tfe") => {
                let count = self.size.words() + 1;
                (op.destination, op.has_status) = (Some(Registers::vector(data.vgprs(count)?, count)), true);
            }
            Action::Load => op.destination = Some(self.vgprs(data, 1)?),
            _ => op.destination = Some(self.take_data(op, data)?).filter(|_| returns),
        }
        let addressing = &mut op.addressing;
        (addressing.indexed, addressing.wide) = (line.take_flag("idxen"), line.take_flag("addr64"));
        let count = u8::from(addressing.indexed) + u8::from(line.take_flag("offen"));
        if addressing.wide && (count > 0 || !gpu.is(GFX6.to(GFX7))) {
            return invalid("`addr64` is for gfx6 and gfx7, without `offen` or `idxen`");
        }
        addressing.vector = match if addressing.wide { 2 } else { count } {
            0 if vector.value == Value::Off => None,
            0 => return vector.refuse("needs `offen`, `idxen` or `addr64`; without them write `off`"),
            count => Some(Registers::vector(vector.vgprs(count)?, count)),
        };
        addressing.base = Some(Registers::scalar(descriptor.sgprs(4)?, 4));
        addressing.scalar_offset = Some(Source::decode(scalar_offset, Type::U32)?);
        addressing.offsets[0] = offset(line, "offset", 0..=if gpu.is(GFX12) { 0x7f_ffff } else { 0xfff }, gpu)?;
        Ok(())
    }

    fn decode_flat(self, op: &mut Op, line: &mut Line, gpu: Gpu, returns: bool) -> Result<(), Refusal> {
        let is_load = matches!(self.action, Action::Load);
        let names_sgprs =
            matches!(line.operands.last(), Some(Operand { value: Value::Registers(it), .. }) if !it.vector);
        let (has_destination, has_base) =
            (is_load && !self.fills_lds || returns, self.path != Path::Flat || gpu.is(GFX1250) && names_sgprs);
        let count = usize::from(has_destination) + 1 + usize::from(!is_load) + usize::from(has_base);
        if matches!(self.action, Action::Atomic(_)) && !returns && line.operands.len() == count + 1 {
            return invalid(format!("an atomic with a destination needs `{}`", return_modifier(gpu)));
        }
        line.expect_count(count)?;
        let (destination, rest) = line.operands.split_at(has_destination.into());
        op.destination = destination.first().map(|operand| self.vgprs(*operand, 1)).transpose()?;
        if !is_load {
            self.take_data(op, rest[1])?;
        }
        let is_scratch = self.path == Path::Scratch;
        let is_absent = |value: Value| value == Value::Off || value == Value::Registers(Registers::scalar(NULL, 1));
        if let Some(base) = rest.last().filter(|base| has_base && !is_absent(base.value)) {
            let words = if is_scratch { 1 } else { 2 };
            op.addressing.base = Some(Registers::scalar(base.sgprs(words)?, words));
        }
        if !(is_scratch && rest[0].value == Value::Off) {
            let words = if is_scratch || op.addressing.base.is_some() { 1 } else { 2 };
            op.addressing.vector = Some(Registers::vector(rest[0].vgprs(words)?, words));
            op.addressing.is_signed = words == 1 && gpu.is(GFX1250);
        }
        match (op.addressing.base, op.addressing.vector) {
            (Some(_), Some(_)) if is_scratch && !gpu.is(CDNA3.or(GFX11.onward())) => {
                return invalid(format!("on {} a scratch address is in a VGPR or an SGPR, not both", gpu.name));
            }
            (None, None) if !gpu.is(CDNA3.or(GFX1030.onward())) => {
                return invalid(format!("on {} a scratch address needs a VGPR or an SGPR", gpu.name));
            }
            _ => {}
        }
        let most = match gpu.generation() {
            7 | 8 => 0,
            10 => 0x7ff,
            12 => 0x7f_ffff,
            _ => 0xfff,
        };
        let least = if has_base || gpu.is(GFX12) { -most - 1 } else { 0 };
        op.addressing.offsets[0] = offset(line, "offset", least..=most, gpu)?;
        Ok(())
    }

    fn decode_local(self, op: &mut Op, line: &mut Line, gpu: Gpu) -> Result<(), Refusal> {
        let is_pair = self.pair_stride.is_some();
        let (results, data) = self.local_operands();
        line.expect_count(usize::from(results > 0) + 1 + data)?;
        let (destination, rest) = line.operands.split_at(usize::from(results > 0));
        op.destination = destination.first().map(|operand| self.vgprs(*operand, results)).transpose()?;
        op.addressing.vector = Some(Registers::vector(rest[0].vgprs(1)?, 1));
        op.data = rest.get(1).map(|operand| self.vgprs(*operand, 1)).transpose()?;
        op.other = rest.get(2).map(|operand| self.vgprs(*operand, 1)).transpose()?;
        // `ds_cmpst` has the expected value first. `ds_cmpstore`, like every other compare-and-swap, has it last.
        if line.mnemonic.starts_with("ds_cmpst_") {
            std::mem::swap(&mut op.data, &mut op.other);
        }
        op.addressing.global_share = line.take_flag("gds");
        if op.addressing.global_share && !gpu.is(GFX6.to(GFX908).or(GFX10.to(GFX11))) {
            return invalid(format!("{} has no GDS", gpu.name));
        }
        op.addressing.bounded = gpu.is(GFX6.to(GFX8)) && !matches!(self.action, Action::Shuffle(_));
        if is_pair {
            for (slot, name) in op.addressing.offsets.iter_mut().zip(["offset0", "offset1"]) {
                *slot = offset(line, name, 0..=0xff, gpu)? * i64::from(self.pair_stride.unwrap_or(0));
            }
        } else if matches!(self.action, Action::Shuffle(Shuffle::Swizzle)) {
            op.data = op.addressing.vector.take();
            op.addressing.offsets[0] = shuffle::take_pattern(line, gpu.is(GFX9.onward()))?;
        } else {
            op.addressing.offsets[0] = offset(line, "offset", 0..=0xffff, gpu)?;
        }
        Ok(())
    }

    /// How many values an LDS instruction's destination holds, and how many data operands it has.
    fn local_operands(self) -> (u8, usize) {
        let values = 1 + u8::from(self.pair_stride.is_some());
        match self.action {
            Action::Load => (values, 0),
            Action::Store => (0, values.into()),
            Action::Atomic(_) => (self.returns.into(), 1 + usize::from(self.has_other())),
            Action::Shuffle(shuffle) => (1, usize::from(shuffle != Shuffle::Swizzle)),
        }
    }

    pub fn example(self, gpu: Gpu) -> String {
        let words = self.sized_for(gpu).size.words();
        let data = Registers::vector(8, words * (1 + u8::from(self.has_other())));
        let result = Registers::vector(4, words);
        // Some atomics exist only with a result, and on gfx908 the float ones only without.
        let returns = matches!(self.action, Action::Atomic(_)) && !gpu.is(GFX908);
        let policy = if returns { format!(" {}", return_modifier(gpu)) } else { String::new() };
        let (address, base) = match self.path {
            Path::Scalar => return format!("{}, s[0:1], 0x4", Registers::scalar(16, words)),
            Path::ScalarBuffer => return format!("{}, s[0:3], 0x4", Registers::scalar(16, words)),
            Path::Buffer => return format!("{data}, off, s[0:3], s4{policy}"),
            Path::Local => {
                let (results, count) = self.local_operands();
                let destination = (results > 0).then(|| Registers::vector(4, words * results));
                let data = [8, 12].map(|first| Registers::vector(first, words));
                let operands =
                    destination.into_iter().chain([Registers::vector(0, 1)]).chain(data.into_iter().take(count));
                return operands.map(|registers| registers.to_string()).collect::<Vec<_>>().join(", ");
            }
            Path::Flat => ("v[0:1]", ""),
            Path::Global => ("v[0:1]", ", off"),
            Path::Scratch => ("v0", ", off"),
        };
        match self.action {
            Action::Load if self.fills_lds => format!("{address}{base}"),
            Action::Load => format!("{result}, {address}{base}"),
            _ if returns => format!("{result}, {address}, {data}{base}{policy}"),
            _ => format!("{address}, {data}{base}"),
        }
    }
}

/// Takes the cache policy, and says whether it makes an atomic return the old value.
pub(crate) fn take_policy(line: &mut Line, gpu: Gpu, is_scalar: bool) -> Result<bool, Refusal> {
    let mut returns = false;
    for (flag, gpus, asks_for_result) in POLICIES {
        if line.take_flag(flag) {
            if !(gpu.is(gpus) || is_scalar && flag == "glc" && gpu.is(CDNA3)) {
                return invalid(format!("`{flag}` is for {gpus}, not {}", gpu.name));
            }
            returns |= asks_for_result;
        }
    }
    if gpu.is(GFX12) {
        line.take_text("scope");
        returns |= line.take_text("th").is_some_and(|hint| hint.to_ascii_uppercase().ends_with("RETURN"));
    }
    Ok(returns)
}

fn return_modifier(gpu: Gpu) -> &'static str {
    POLICIES
        .iter()
        .find(|(_, gpus, returns)| *returns && gpu.is(*gpus))
        .map_or("th:TH_ATOMIC_RETURN", |(flag, ..)| flag)
}

fn offset(line: &mut Line, name: &str, range: RangeInclusive<i64>, gpu: Gpu) -> Result<i64, Refusal> {
    match line.take_int(name)?.unwrap_or(0) {
        offset if range.contains(&offset) => Ok(offset),
        _ => invalid(format!("on {} `{name}` must be from {} to {} here", gpu.name, range.start(), range.end())),
    }
}

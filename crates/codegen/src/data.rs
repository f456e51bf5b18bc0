//! Prints global variables.

use lanestep_bits::Bits;
use lanestep_ir::{CastOp, DataLayout, Global, Module, Op, Operand, Value};

use crate::listing::Listing;
use crate::object_format::ObjectFormat;

struct Data<'a> {
    module: &'a Module,
    layout: &'a DataLayout,
    format: ObjectFormat,
    listing: Listing,
    /// Bytes printed so far.
    length: u64,
}

pub(crate) fn define(
    module: &Module,
    layout: &DataLayout,
    format: ObjectFormat,
    global: &Global,
    value: &Operand,
) -> Result<Listing, String> {
    let (name, size) = (format.symbol(&global.name), layout.alloc_size(&global.ty));
    let section = format.data_section(global.constant);
    let align = global.align.unwrap_or_else(|| layout.preferred_align(&global.ty)).max(1).ilog2();
    let mut data = Data { module, layout, format, listing: Listing::default(), length: 0 };
    let binding = format.declare(&name, global.linkage, "object");
    data.listing.directives(&format!("{section}\n{binding}\n.p2align {align}\n{name}:"));
    data.value(value, 0).ok_or("an initialiser that is not data or a symbol with an offset")?;
    data.pad_to(size);
    data.listing.directives(&format.data_end(&name, size));
    Ok(data.listing)
}

impl Data<'_> {
    fn pad_to(&mut self, offset: u64) {
        if offset > self.length {
            self.listing.directives(&format!(".zero {}", offset - self.length));
            self.length = offset;
        }
    }

    fn item(&mut self, offset: u64, size: u64, text: &str) {
        self.pad_to(offset);
        self.listing.directives(text);
        self.length += size;
    }

    fn bytes(&mut self, offset: u64, bytes: &[u8]) {
        for (row, offset) in bytes.chunks(16).zip((offset..).step_by(16)) {
            let numbers: Vec<String> = row.iter().map(u8::to_string).collect();
            self.item(offset, row.len() as u64, &format!(".byte {}", numbers.join(", ")));
        }
    }

    fn number(&mut self, offset: u64, bits: &Bits) {
        match directive(bits.width().into()) {
            Some(directive) => self.item(offset, (bits.width() / 8).into(), &format!("{directive} {}", bits.to_u64())),
            None => {
                let mut bytes = bits.to_le_bytes();
                if self.layout.big_endian {
                    bytes.reverse();
                }
                self.bytes(offset, &bytes);
            }
        }
    }

    fn value(&mut self, operand: &Operand, offset: u64) -> Option<()> {
        match &operand.value {
            Value::Zero | Value::Undef | Value::Poison => {}
            Value::Int(bits) | Value::Float(bits) => self.number(offset, bits),
            Value::Bytes(bytes) => self.bytes(offset, bytes),
            Value::Aggregate(lanes)
                if operand.ty.is_vector() && operand.ty.scalar_bits().is_some_and(|bits| bits % 8 != 0) =>
            {
                let join = |a: Bits, b: Bits| if self.layout.big_endian { b.concat(&a) } else { a.concat(&b) };
                let zero = Bits::zero(operand.ty.scalar_bits()?);
                let lanes = lanes.iter().map(|lane| lane.as_int().unwrap_or(&zero).clone());
                self.number(offset, &lanes.reduce(join)?);
            }
            Value::Aggregate(members) => {
                for (index, member) in (0..).zip(members.iter()) {
                    self.value(member, offset + self.layout.member_offset(&operand.ty, index))?;
                }
            }
            _ => {
                let bits = self.layout.size_in_bits(&operand.ty);
                self.item(offset, bits / 8, &format!("{} {}", directive(bits)?, self.address(operand)?));
            }
        }
        Some(())
    }

    fn address(&self, operand: &Operand) -> Option<String> {
        let expression = match &operand.value {
            Value::Global(id) => return Some(self.format.symbol(&self.module.global(*id).name)),
            Value::Function(id) => return Some(self.format.symbol(&self.module.function(*id).name)),
            Value::Zero => return Some("0".into()),
            Value::Expression(expression) => expression,
            _ => return Some(operand.as_i64()?.to_string()),
        };
        match &expression.op {
            Op::Cast { op: CastOp::BitCast | CastOp::IntToPtr | CastOp::PtrToInt | CastOp::AddrSpaceCast, value } => {
                self.address(value)
            }
            Op::GetElementPtr { source, pointer, indices } => {
                let (first, rest) = indices.split_first()?;
                let (mut ty, mut offset) =
                    (source, self.layout.alloc_size(source).wrapping_mul(first.as_i64()? as u64));
                for index in rest {
                    let index = index.as_i64()? as u64;
                    offset = offset.wrapping_add(self.layout.member_offset(ty, index));
                    ty = ty.member(index)?;
                }
                Some(format!("{}{:+}", self.address(pointer)?, offset as i64))
            }
            _ => None,
        }
    }
}

fn directive(bits: u64) -> Option<&'static str> {
    [(8, ".byte"), (16, ".short"), (32, ".long"), (64, ".quad")].iter().find(|row| row.0 == bits).map(|row| row.1)
}

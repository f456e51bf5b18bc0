//! Operands: values already lowered, literals and symbols.

use lanestep_bits::Bits;
use lanestep_ir::{Operand, Value};

use super::{Lowerer, Lowering};
use crate::graph::{Id, Ty};
use crate::listing::is_local;

impl Lowerer<'_> {
    pub(super) fn scalar(&mut self, operand: &Operand) -> Lowering<Id> {
        self.operand(operand)?.first().copied().ok_or_else(|| format!("an operand of type `{}`", operand.ty))
    }

    pub(super) fn operand(&mut self, operand: &Operand) -> Lowering {
        if let Value::Local(id) = operand.value {
            return Ok(self.values[id.index()].clone());
        }
        let holders = self.value_type(&operand.ty)?.leaves().into_iter().map(|leaf| Ty::holding(leaf.bits()));
        let (module, ty) = (self.context.module, Ty::holding(self.bits(&operand.ty).min(super::WIDTH_LIMIT)));
        Ok(match &operand.value {
            Value::Int(bits) | Value::Float(bits) => vec![self.literal(bits, ty)],
            Value::Zero => holders.map(|ty| self.b.int(ty, 0)).collect(),
            Value::Undef | Value::Poison => holders.map(|ty| self.b.undef(ty)).collect(),
            Value::Bytes(bytes) => bytes.iter().map(|&byte| self.b.word(byte.into())).collect(),
            Value::Aggregate(members) => {
                members.iter().map(|member| self.operand(member)).collect::<Lowering<Vec<_>>>()?.concat()
            }
            Value::Expression(expression) => self.operation(&expression.op, &operand.ty, expression.flags)?,
            Value::Global(id) => {
                let global = module.global(*id);
                if global.thread_local {
                    return Err("a thread-local global".into());
                }
                self.note_references(operand);
                vec![match self.context.local_offsets[id.index()] {
                    Some(offset) => self.b.int(ty, offset as i64),
                    None => self.b.symbol(self.context.format.symbol(&global.name), is_local(global.linkage), ty),
                }]
            }
            Value::Function(id) => {
                self.note_references(operand);
                let function = module.function(*id);
                vec![self.b.symbol(self.context.format.symbol(&function.name), is_local(function.linkage), ty)]
            }
            _ => return Err("a block address or another constant that has no model".into()),
        })
    }

    fn literal(&mut self, bits: &Bits, ty: Ty) -> Id {
        if ty.bits <= 64 {
            return self.b.int(ty, bits.to_u64() as i64);
        }
        let (bits, half) = (bits.zext(ty.bits), ty.half());
        let [low, high] = [0, half.bits].map(|offset| self.literal(&bits.extract(offset, half.bits), half));
        self.b.pair(low, high)
    }

    /// A function whose address is in a table may be called through it.
    fn note_references(&mut self, symbol: &Operand) {
        let (mut pending, mut globals) = (vec![symbol], Vec::new());
        while let Some(operand) = pending.pop() {
            match &operand.value {
                Value::Function(id) if !self.references.contains(id) => self.references.push(*id),
                Value::Global(id) if !globals.contains(id) => {
                    globals.push(*id);
                    pending.extend(&self.context.module.global(*id).initializer);
                }
                Value::Aggregate(members) => pending.extend(members.iter()),
                Value::Expression(expression) => pending.extend(expression.op.operands()),
                _ => {}
            }
        }
    }
}

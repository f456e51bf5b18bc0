//! Addresses, allocas, loads, stores and atomics.

use lanestep_amdgpu::memory_model::Scope;
use lanestep_bits::FloatFormat;
use lanestep_ir::{self as ir, AtomicOp, Flags, IntPredicate, Operand, Type};
use lanestep_target::MemoryOrder;

use super::arithmetic::format_of;
use super::{Lowerer, Lowering};
use crate::graph::{AREA_LIMIT, Access, Builder, Fence, Id, Op, Ty};
use crate::legalise::Shape;

const OFFSETS_SEEN_THROUGH: u32 = 8;

impl Lowerer<'_> {
    pub(super) fn element_pointer(
        &mut self,
        source: &Type,
        pointer: &Operand,
        indices: &[Operand],
        ty: &Type,
    ) -> Lowering {
        let (layout, shape, count) = (self.context.layout, self.shape(ty), ty.lanes() as usize);
        let repeated = |leaves: Vec<Id>| leaves.into_iter().cycle().take(count).collect::<Vec<_>>();
        let (mut addresses, mut inside, mut offset) = (repeated(self.operand(pointer)?), None::<&Type>, 0u64);
        for index in indices {
            if let Some(structure @ Type::Struct(_)) = inside {
                let field = index.member(0).as_ref().unwrap_or(index).as_u64().unwrap_or(0);
                offset = offset.wrapping_add(layout.member_offset(structure, field));
                inside = structure.member(field);
                continue;
            }
            let element = inside.map_or(Some(source), |outer| outer.member(0)).ok_or("an index into a scalar")?;
            let stride = layout.alloc_size(element);
            inside = Some(element);
            if let Some(literal) = index.as_i64() {
                offset = offset.wrapping_add(stride.wrapping_mul(literal as u64));
                continue;
            }
            let steps = self.operand(index)?;
            let steps = repeated(self.resized(
                &steps,
                self.bits(&index.ty),
                Shape { vector: index.ty.is_vector(), ..shape },
                true,
            ));
            addresses = self.b.lanewise(shape, &[&addresses, &steps], &|b, args| {
                let distance = b.with(Op::Mul, args[1], stride as i64);
                b.binary(Op::Add, args[0], distance)
            });
        }
        Ok(self.b.lanewise(shape, &[&addresses], &|b, args| b.with(Op::Add, args[0], offset as i64)))
    }

    /// An address, in the address space that it is known to be in.
    pub(super) fn place(&mut self, pointer: &Operand, align: u64, flags: Flags) -> Lowering<(Id, Access)> {
        let (address, space) = (self.scalar(pointer)?, pointer.ty.address_space().unwrap_or(0));
        let (volatile, scope) =
            (flags.intersects(Flags::VOLATILE | Flags::ATOMIC), self.atomicity.as_ref().map(Scope::of));
        let (acquires, releases) = self.ordering().filter(|_| self.b.machine.orders_accesses()).unwrap_or_default();
        let access = Access { volatile, scope, acquires, releases, ..Access::aligned(space, align) };
        let within = self.within_segment(address, OFFSETS_SEEN_THROUGH);
        Ok(within.map_or((address, access), |(offset, space)| (offset, Access { space, ..access })))
    }

    /// The offset and address space of a flat address that was made from those, and then added to.
    fn within_segment(&mut self, address: Id, depth: u32) -> Option<(Id, u32)> {
        if let Op::Flat(space) = self.b[address].op {
            return Some((self.b[address].args[0], space));
        }
        let [base, offset] = self.b.matching(address, Op::Add)?;
        let (base, space) = self.within_segment(base, depth.checked_sub(1)?)?;
        let offset = self.b.resize(offset, Ty::WORD);
        Some((self.b.binary(Op::Add, base, offset), space))
    }

    pub(super) fn memory_operation(&mut self, op: &ir::Op, ty: &Type, flags: Flags) -> Lowering {
        let layout = self.context.layout;
        let [before, after] = self.fences(op);
        if let Some(fence) = before {
            self.b.machine.fence(&mut self.b, fence);
        }
        let machine = self.b.machine;
        let would_tear = |ty: &Type| flags.contains(Flags::ATOMIC) && machine.can_tear(layout.store_size(ty));
        let leaves = match op {
            ir::Op::Fence => Vec::new(),
            ir::Op::Alloca { allocated, count, align } => {
                let align = align.unwrap_or_else(|| layout.preferred_align(allocated));
                let (address, stack) =
                    (self.alloca(layout.alloc_size(allocated), count.as_ref(), align)?, self.b.machine.stack_space());
                vec![self.b.machine.cast_pointer(&mut self.b, address, stack, ty.address_space().unwrap_or(stack))]
            }
            ir::Op::Load { pointer, align } if would_tear(ty) => {
                let nothing = Operand { ty: ty.clone(), value: ir::Value::Zero };
                self.read_modify_write(AtomicOp::Or, pointer, &nothing, *align)?
            }
            ir::Op::Store { value, pointer, align } if would_tear(&value.ty) => {
                self.read_modify_write(AtomicOp::Xchg, pointer, value, *align)?;
                Vec::new()
            }
            ir::Op::Load { pointer, align } => {
                let (address, access) = self.place(pointer, align.unwrap_or_else(|| layout.abi_align(ty)), flags)?;
                let ty = self.value_type(ty)?;
                self.b.load(address, access, &ty)
            }
            ir::Op::Store { value, pointer, align } => {
                let (address, access) =
                    self.place(pointer, align.unwrap_or_else(|| layout.abi_align(&value.ty)), flags)?;
                let (ty, leaves) = (self.value_type(&value.ty)?, self.operand(value)?);
                self.b.store(address, access, &ty, &leaves);
                Vec::new()
            }
            ir::Op::AtomicRmw { op, pointer, value, align } => self.read_modify_write(*op, pointer, value, *align)?,
            ir::Op::CmpXchg { pointer, expected, replacement, align } => {
                self.compare_exchange(pointer, expected, replacement, *align)?
            }
            _ => return Err(format!("the {} instruction", op.name())),
        };
        if let Some(fence) = after {
            self.b.machine.fence(&mut self.b, fence);
        }
        Ok(leaves)
    }

    /// Whether the instruction being lowered acquires, and whether it releases; `None` unless it is atomic.
    fn ordering(&self) -> Option<(bool, bool)> {
        let orders = self.atomicity.as_ref().map(|atomicity| [atomicity.order, atomicity.failure_order])?;
        Some((orders.into_iter().any(MemoryOrder::acquires), orders.into_iter().any(MemoryOrder::releases)))
    }

    /// What goes before and after the instruction being lowered.
    fn fences(&self, op: &ir::Op) -> [Option<Fence>; 2] {
        let Some(atomicity) = &self.atomicity else { return [None; 2] };
        let (scope, (acquires, releases)) = (Scope::of(atomicity), self.ordering().unwrap_or_default());
        let acquires = acquires && !matches!(op, ir::Op::Store { .. });
        match op {
            ir::Op::Fence => [Some(Fence { releases, acquires, scope }), None],
            _ if self.b.machine.orders_accesses() => [None; 2],
            _ => [Some(Fence { releases, acquires: false, scope }), Some(Fence { releases: false, acquires, scope })],
        }
    }

    fn alloca(&mut self, size: u64, count: Option<&Operand>, align: u64) -> Lowering<Id> {
        let literal = count.map_or(Some(1), Operand::as_u64).map(|count| size.saturating_mul(count));
        // `allocate` refuses a huge one, wherever it stands.
        if self.block == 0 && literal.is_some() || literal.unwrap_or(size).max(align) > AREA_LIMIT {
            return Ok(self.b.allocate(literal.unwrap_or(size), align));
        }
        let ty = self.b.machine.register_ty();
        let count = match count {
            Some(count) => {
                let value = self.scalar(count)?;
                self.b.extend(value, self.bits(&count.ty), ty, false)
            }
            None => self.b.int(ty, 1),
        };
        let given = self.b.machine.stack_alignment();
        Ok(self.b.named("dynamic-alloca", |b| {
            let bytes = b.with(Op::Mul, count, size as i64);
            let padded = b.with(Op::Add, bytes, align.saturating_sub(given) as i64);
            let rounded = b.align_up(padded, given);
            let start = b.effect(Op::GrowStack, ty, &[rounded]);
            if align > given { b.align_up(start, align) } else { start }
        }))
    }

    fn atomic_place(&mut self, pointer: &Operand, ty: &Type, align: Option<u64>) -> Lowering<(Id, Access)> {
        let (bytes, widest) = (self.context.layout.store_size(ty), self.b.machine.widest_atomic());
        if !bytes.is_power_of_two() || bytes > widest || align.is_some_and(|align| align < bytes) {
            return Err(format!("an atomic that is misaligned or over {widest} bytes"));
        }
        let (address, access) = self.place(pointer, bytes, Flags::ATOMIC)?;
        Ok((address, access.at(0, bytes as u32)))
    }

    fn read_modify_write(&mut self, op: AtomicOp, pointer: &Operand, value: &Operand, align: Option<u64>) -> Lowering {
        let (address, access) = self.atomic_place(pointer, &value.ty, align)?;
        let (bits, lanes, ty) = (self.bits(&value.ty), self.operand(value)?, Ty::holding(access.bytes * 8));
        let computes_floats = value.ty.float_kind().is_some() && !matches!(op, AtomicOp::Xchg | AtomicOp::Or);
        let format = if computes_floats { format_of(&value.ty)? } else { FloatFormat::Single };
        let lanes = self.b.by_significance(lanes);
        if lanes.len() == 1 && self.b.machine.has(&self.b, Op::Atomic(op, access), ty, &[]) {
            return Ok(vec![self.b.effect(Op::Atomic(op, access), ty, &[address, lanes[0]])]);
        }
        let split = |b: &mut Builder, whole| {
            let words = b.words(whole);
            b.unpack(&words, bits, lanes.len())
        };
        let update = |b: &mut Builder, old| {
            let pairs = split(b, old).into_iter().zip(&lanes);
            let new: Vec<Id> = pairs.map(|(old, &value)| b.atomic_result(op, bits, format, old, value)).collect();
            let words = b.pack(&new, bits);
            b.join_words(&words, ty)
        };
        let old = self.b.named("compare-exchange-loop", |b| b.update_atomically(address, access, &update));
        let old = split(&mut self.b, old);
        Ok(self.b.by_significance(old))
    }

    fn compare_exchange(
        &mut self,
        pointer: &Operand,
        expected: &Operand,
        replacement: &Operand,
        align: Option<u64>,
    ) -> Lowering {
        let (address, access) = self.atomic_place(pointer, &expected.ty, align)?;
        let (bits, expected, replacement) =
            (self.bits(&expected.ty), self.scalar(expected)?, self.scalar(replacement)?);
        let (ty, expected) = (self.b.ty(expected), self.b.extend_in_place(expected, bits, false));
        let is_expected = |b: &mut Builder, old| b.narrow(Op::Compare(IntPredicate::Eq), bits, &[old, expected]);
        let old = if self.b.machine.has(&self.b, Op::CompareExchange(access), ty, &[]) {
            self.b.compare_exchange(access, address, expected, replacement)
        } else {
            self.b.update_atomically(address, access, &|b, old| {
                let equal = is_expected(b, old);
                b.select(equal, replacement, old)
            })
        };
        Ok(vec![old, is_expected(&mut self.b, old)])
    }

    /// A masked load or gather, which gives `values` in the lanes that are off, or a masked store or scatter of them.
    pub(super) fn masked(
        &mut self,
        stores: bool,
        pointer: &Operand,
        align: u64,
        mask: &Operand,
        values: &Operand,
    ) -> Lowering {
        let (shape, space) = (self.shape(&values.ty), pointer.ty.address_space().unwrap_or(0));
        let (pointers, mask, values) = (self.operand(pointer)?, self.operand(mask)?, self.operand(values)?);
        let (access, bytes) = (Access::aligned(space, align), shape.bits.div_ceil(8));
        if shape.bits % 8 != 0 && pointers.len() == 1 {
            return Err("a masked access to lanes that are not whole bytes".into());
        }
        if let Some(leaves) = self.masked_in_registers(stores, &pointers, access, &mask, &values, shape) {
            return Ok(leaves);
        }
        let lane = |b: &mut Builder, index: usize| {
            let offset = if pointers.len() == 1 { index as u32 * bytes } else { 0 };
            let (address, access) =
                (b.with(Op::Add, pointers[index % pointers.len()], offset.into()), access.at(offset.into(), 0));
            if !stores {
                return b.load_part(address, access, shape.bits, None);
            }
            b.store_part(address, access, shape.bits, false, &values[index..=index]);
            Vec::new()
        };
        let otherwise = |index| if stores { &[] } else { &values[index..=index] };
        let guarded = |b: &mut Builder, index: usize| b.when(mask[index], otherwise(index), &|b| lane(b, index));
        Ok(self.b.named("masked-by-lane", |b| (0..mask.len()).flat_map(|index| guarded(b, index)).collect()))
    }

    fn masked_in_registers(
        &mut self,
        stores: bool,
        pointers: &[Id],
        access: Access,
        mask: &[Id],
        values: &[Id],
        shape: Shape,
    ) -> Option<Vec<Id>> {
        let (b, scattered) = (&mut self.b, pointers.len() > 1);
        let ty =
            b.machine.container(values.len() as u32, if scattered { shape.bits.max(32) } else { shape.bits }, false)?;
        let (step, access) = (ty.lanes as usize, access.at(0, ty.lanes * shape.bits / 8));
        let op = if stores { Op::Store(access) } else { Op::Load(access) };
        if !values.len().is_multiple_of(step)
            || !shape.bits.is_power_of_two()
            || shape.bits < 8
            || !b.machine.has(b, op, ty, &[])
        {
            return None;
        }
        let mut leaves = Vec::new();
        for first in (0..values.len()).step_by(step) {
            let [mask, values] = [mask, values].map(|all| b.gather(&all[first..first + step], ty));
            let address = match scattered {
                true => b.gather(&pointers[first..first + step], ty),
                false => b.with(Op::Add, pointers[0], (first as u32 * shape.bits / 8).into()),
            };
            if stores {
                b.effect(op, ty, &[address, values, mask]);
            } else {
                let loaded = b.effect(op, ty, &[address, mask]);
                let merged = if b.constant(values) == Some(0) { loaded } else { b.select(mask, loaded, values) };
                leaves.extend(b.scatter(merged, shape.bits, step));
            }
        }
        Some(leaves)
    }
}

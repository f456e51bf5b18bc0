//! Turns an IR function into a graph. Every IR value becomes its leaves, one node for each lane and field.

mod arithmetic;
mod conversions;
mod intrinsics;
mod memory;
mod operand;
mod quad;
mod vectors;

use lanestep_ir::{
    self as ir, BlockId, Body, DataLayout, Flags, Function, FunctionId, Instruction, IntPredicate, Module, Operand,
    Type,
};
use lanestep_target::ValueType;

use crate::Unsupported;
use crate::graph::{Access, Builder, Edge, FloatOp, Graph, Id, Op, Ty, reverse_postorder};
use crate::machine::{Entry, Leaves, Machine};
use crate::object_format::ObjectFormat;

/// The widest integer, in bits.
const WIDTH_LIMIT: u32 = 2048;
/// The most lanes and fields in one value.
const LEAF_LIMIT: usize = 2048;
/// The most in all of a function's values together. Moving lanes about makes no nodes, so their limit does not see it.
const TOTAL_LEAF_LIMIT: usize = 1 << 20;

/// What a function is compiled against.
pub(crate) struct Context<'a> {
    pub module: &'a Module,
    pub layout: &'a DataLayout,
    pub format: ObjectFormat,
    /// The offset of each global that is in LDS.
    pub local_offsets: &'a [Option<u64>],
}

pub(crate) struct Lowered {
    pub graph: Graph,
    /// The leaves of each IR value; none for one in a block that is never reached.
    pub values: Vec<Leaves>,
    /// The functions that the code names, directly or in a global that it names.
    pub references: Vec<FunctionId>,
}

/// On failure, the construct that cannot be compiled.
type Lowering<T = Leaves> = Result<T, String>;

struct Lowerer<'a> {
    b: Builder<'a>,
    context: &'a Context<'a>,
    function: &'a Function,
    body: &'a Body,
    entry: Entry,
    values: Vec<Leaves>,
    leaves: usize,
    references: Vec<FunctionId>,
    /// The IR block being lowered. Its first graph block has the same number.
    block: usize,
    /// The block that returns.
    exit: usize,
    /// With one way out the result need not be passed to `exit`, so the return sees how it was made.
    returns_once: bool,
    /// That of the instruction being lowered.
    atomicity: Option<lanestep_target::Atomicity>,
}

pub(crate) fn lower(
    context: &Context,
    function: &Function,
    body: &Body,
    machine: &dyn Machine,
) -> Result<Lowered, Unsupported> {
    let mut b = Builder::new(machine, *function.lines.start());
    let exit = body.blocks.iter().fold(0, |_, _| b.new_block());
    let values = vec![Vec::new(); body.locals.len()];
    let returns_once = body.blocks.iter().filter(|block| block.successors().is_empty()).count() == 1;
    let mut lowerer = Lowerer {
        b,
        context,
        function,
        body,
        entry: Entry::default(),
        values,
        leaves: 0,
        references: Vec::new(),
        block: 0,
        exit,
        returns_once,
        atomicity: None,
    };
    if let Err(construct) = lowerer.lower_body() {
        lowerer.b.refuse(construct, Ty::WORD);
    }
    let Lowerer { b: Builder { mut graph, failure, .. }, values, references, .. } = lowerer;
    failure.map_or(Ok(()), Err)?;
    graph.finish(exit);
    Ok(Lowered { graph, values, references })
}

impl Lowerer<'_> {
    fn lower_body(&mut self) -> Lowering<()> {
        let (function, body) = (self.function, self.body);
        for ty in function.parameters.iter().map(|parameter| &parameter.ty).chain([&function.result]) {
            self.value_type(ty)?;
        }
        self.entry = self.b.named("argument", |b| b.machine.enter(b));
        self.values[..function.parameters.len()].clone_from_slice(&self.entry.arguments);
        let successors: Vec<Vec<usize>> =
            body.blocks.iter().map(|block| block.successors().iter().map(|to| to.index()).collect()).collect();
        for block in reverse_postorder(&successors) {
            self.lower_block(block)?;
        }
        if !self.returns_once {
            self.b.origin.line = *function.lines.end();
        }
        if !self.returns_once || self.entry.result_address.is_some() {
            let passed = if self.entry.result_address.is_some() { &Type::Void } else { &function.result };
            let result = self.enter(self.exit, &[passed])?.concat();
            self.b.named("result", |b| b.machine.leave(b, &result));
        }
        let last_return = body.instructions().filter(|instruction| matches!(instruction.op, ir::Op::Ret(_))).last();
        self.b.graph.blocks[self.exit].line = last_return.map_or(*function.lines.end(), |ret| ret.position.line);
        Ok(())
    }

    fn lower_block(&mut self, index: usize) -> Lowering<()> {
        let block = &self.body.blocks[index];
        self.block = index;
        if index != 0 {
            self.b.origin.line = block.instructions[0].position.line;
            let types: Vec<&Type> = block.phis().map(|phi| &phi.ty).collect();
            for (phi, leaves) in block.phis().zip(self.enter(index, &types)?) {
                self.define(phi, leaves);
            }
        }
        for instruction in block.instructions.iter().skip(block.phis().count()) {
            self.b.origin.line = instruction.position.line;
            self.atomicity = instruction.metadata.as_ref().and_then(|metadata| metadata.atomicity.clone());
            if instruction.op.is_terminator() {
                self.terminator(&instruction.op)?;
            } else {
                let leaves = self.operation(&instruction.op, &instruction.ty, instruction.flags)?;
                self.define(instruction, leaves);
            }
            if let Some(failure) = &self.b.failure {
                return Err(failure.construct.clone());
            }
        }
        Ok(())
    }

    fn define(&mut self, instruction: &Instruction, leaves: Leaves) {
        self.leaves += leaves.len();
        if self.leaves > TOTAL_LEAF_LIMIT {
            self.b.refuse(format!("a function of over {TOTAL_LEAF_LIMIT} lanes and fields"), Ty::WORD);
        }
        if let Some(result) = instruction.result {
            self.values[result.index()] = leaves;
        }
    }

    fn value_type(&self, ty: &Type) -> Lowering<ValueType> {
        let value_type = self.context.layout.value_type(ty)?;
        let leaves = value_type.leaves();
        if leaves.len() > LEAF_LIMIT {
            Err(format!("a value of over {LEAF_LIMIT} lanes and fields"))
        } else if leaves.iter().any(|leaf| leaf.bits() > WIDTH_LIMIT) {
            Err(format!("an integer of over {WIDTH_LIMIT} bits"))
        } else if leaves.iter().any(|leaf| matches!(leaf, lanestep_target::Scalar::Pointer { bits: 129.., .. })) {
            Err("a buffer fat pointer".to_owned())
        } else {
            Ok(value_type)
        }
    }

    /// The width of a scalar, or of a vector's lanes.
    fn bits(&self, ty: &Type) -> u32 {
        self.context.layout.size_in_bits(ty.scalar()) as u32
    }

    /// The registers that a value is kept in as a whole: the type of each, and the width and number of its leaves.
    fn registers(&self, ty: &Type) -> Lowering<Vec<(Ty, u32, usize)>> {
        let mut registers = Vec::new();
        self.value_type(ty)?.for_each_part(0, &mut |element, lanes, _| {
            let (bits, count) = (element.bits(), lanes.unwrap_or(1));
            let container = lanes.filter(|_| bits > 1).and_then(|lanes| self.b.machine.container(lanes, bits, false));
            let (ty, step) = container.map_or((Ty::holding(bits), 1), |ty| (ty, ty.lanes));
            registers
                .extend((0..count).step_by(step as usize).map(|first| (ty, bits, step.min(count - first) as usize)));
        });
        Ok(registers)
    }

    fn gathered(&mut self, operand: &Operand) -> Lowering<Vec<Id>> {
        let leaves = self.operand(operand)?;
        let (mut rest, registers) = (&leaves[..], self.registers(&operand.ty)?);
        let gather = |(ty, _, count): (Ty, u32, usize)| {
            let own = rest.split_off(..count).unwrap_or_default();
            if ty.is_vector() { self.b.gather(own, ty) } else { own[0] }
        };
        Ok(registers.into_iter().map(gather).collect())
    }

    fn scattered(&mut self, ty: &Type, values: &mut dyn Iterator<Item = Id>) -> Lowering {
        let registers = self.registers(ty)?.into_iter().zip(values);
        Ok(registers.flat_map(|((_, bits, count), value)| self.b.scatter(value, bits, count)).collect())
    }

    /// Starts a block whose parameters have these types.
    fn enter(&mut self, block: usize, types: &[&Type]) -> Lowering<Vec<Leaves>> {
        let mut params = Vec::new();
        for ty in types {
            params.extend(self.registers(ty)?.into_iter().map(|(ty, ..)| ty));
        }
        let mut values = self.b.enter(block, &params).into_iter();
        types.iter().map(|ty| self.scattered(ty, &mut values)).collect()
    }

    fn edge(&mut self, to: BlockId) -> Lowering<Edge> {
        let mut values = Vec::new();
        for phi in self.body.block(to).phis() {
            let ir::Op::Phi(incoming) = &phi.op else { continue };
            let (value, _) =
                incoming.iter().find(|(_, from)| from.index() == self.block).ok_or("a phi that lacks an edge")?;
            values.extend(self.gathered(value)?);
        }
        Ok(self.b.edge(to.index(), &values))
    }

    fn terminator(&mut self, op: &ir::Op) -> Lowering<()> {
        match op {
            ir::Op::Br(to) => {
                let edge = self.edge(*to)?;
                self.b.end(None, vec![edge]);
            }
            ir::Op::CondBr { condition, if_true, if_false } => {
                let (condition, if_true, if_false) =
                    (self.scalar(condition)?, self.edge(*if_true)?, self.edge(*if_false)?);
                self.b.branch(condition, if_true, if_false);
            }
            ir::Op::Switch { value, default, cases } => {
                let (bits, value) = (self.bits(&value.ty), self.scalar(value)?);
                let value = self.b.extend_in_place(value, bits, false);
                for (case, to) in cases {
                    let (case, next) = (self.scalar(case)?, self.b.new_block());
                    let equal =
                        self.b.named("switch", |b| b.narrow(Op::Compare(IntPredicate::Eq), bits, &[value, case]));
                    let (taken, onward) = (self.edge(*to)?, self.b.edge(next, &[]));
                    self.b.branch(equal, taken, onward);
                    self.b.enter(next, &[]);
                }
                self.terminator(&ir::Op::Br(*default))?;
            }
            ir::Op::Ret(Some(value)) => self.leave(value)?,
            ir::Op::Ret(None) | ir::Op::Unreachable => {
                self.leave(&Operand { ty: self.function.result.clone(), value: ir::Value::Undef })?
            }
            _ => return Err(format!("the {} instruction", op.name())),
        }
        Ok(())
    }

    fn leave(&mut self, result: &Operand) -> Lowering<()> {
        let mut passed = Vec::new();
        if let Some(address) = self.entry.result_address {
            let (ty, leaves) = (self.value_type(&result.ty)?, self.operand(result)?);
            self.b.store(address, Access::aligned(self.b.machine.stack_space(), 4), &ty, &leaves);
        } else if self.returns_once {
            let leaves = self.operand(result)?;
            self.b.named("result", |b| b.machine.leave(b, &leaves));
        } else {
            passed = self.gathered(result)?;
        }
        self.b.jump(self.exit, &passed);
        Ok(())
    }

    /// An instruction that is not a phi or a terminator, or a constant expression.
    fn operation(&mut self, op: &ir::Op, ty: &Type, flags: Flags) -> Lowering {
        self.value_type(ty)?;
        match op {
            ir::Op::Binary { op, lhs, rhs } => self.binary(*op, lhs, rhs),
            ir::Op::FNeg(value) => self.float(FloatOp::Neg, &[value]),
            ir::Op::Freeze(value) => self.freeze(value),
            ir::Op::Cast { op, value } => self.cast(*op, value, ty),
            ir::Op::ICmp { predicate, lhs, rhs } => self.integer(Op::Compare(*predicate), &[lhs, rhs]),
            ir::Op::FCmp { predicate, lhs, rhs } => self.float(FloatOp::Compare(*predicate), &[lhs, rhs]),
            ir::Op::Select { condition, if_true, if_false } => self.select(condition, if_true, if_false),
            ir::Op::ExtractElement { vector, index } => self.extract_element(vector, index),
            ir::Op::InsertElement { vector, element, index } => self.insert_element(vector, element, index),
            ir::Op::ShuffleVector { lhs, rhs, mask } => self.shuffle(lhs, rhs, mask),
            ir::Op::ExtractValue { aggregate, indices } => {
                Ok(self.operand(aggregate)?[self.field(&aggregate.ty, indices)?].to_vec())
            }
            ir::Op::InsertValue { aggregate, element, indices } => {
                let mut leaves = self.operand(aggregate)?;
                leaves[self.field(ty, indices)?].copy_from_slice(&self.operand(element)?);
                Ok(leaves)
            }
            ir::Op::GetElementPtr { source, pointer, indices } => self.element_pointer(source, pointer, indices, ty),
            ir::Op::Call(call) => self.call(call, ty, flags),
            _ => self.memory_operation(op, ty, flags),
        }
    }

    fn call(&mut self, call: &ir::Call, ty: &Type, flags: Flags) -> Lowering {
        let Context { module, layout, .. } = self.context;
        if call.asm.is_some() {
            return Err("inline asm".into());
        } else if let Some(callee) =
            call.function().map(|id| module.function(id)).filter(|callee| callee.is_intrinsic())
        {
            return self.intrinsic(&callee.name, call, ty, flags);
        }
        let (signature, callee) = (call.signature(ty, module, layout)?, self.scalar(&call.callee)?);
        let arguments = call.arguments.iter().map(|argument| self.operand(argument)).collect::<Lowering<Vec<_>>>()?;
        Ok(self.b.named("call", |b| b.machine.call(b, &signature, callee, &arguments)))
    }
}

//! Where llc puts LDS globals, which depends on the whole module.
//!
//! A kernel's LDS is the *module block*, then a block of its own, then the variables of unknown size. Up to LLVM 16 the
//! module block has every variable that a callable function names. Since then it has only some of those that several
//! kernels reach through calls; the others are in each kernel's own block, and a function finds them in a table, by the
//! number that its kernel passes in s15.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use lanestep_ir::{DataLayout, Function, FunctionId, GlobalId, Module, Operand, Value};
use lanestep_target::Convention;

const LDS: u32 = 3;

type Variables = BTreeSet<GlobalId>;

/// One way to lay out the LDS that a function sees.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LdsPlacement {
    pub offsets: Vec<(GlobalId, u64)>,
    /// The row of the tables that belongs to the function's kernel.
    pub kernel_number: u32,
    /// That row of `llvm.amdgcn.lds.offset.table`.
    pub table_row: Vec<u64>,
    /// That of `llvm.amdgcn.dynlds.offset.table`: where the variables of unknown size are.
    pub dynamic_offset: u64,
}

/// What one function's own body names.
#[derive(Default)]
struct Mentions {
    variables: Variables,
    callees: BTreeSet<FunctionId>,
    calls_indirectly: bool,
}

/// Which functions of a module use which LDS globals.
pub struct LdsUses {
    mentions: BTreeMap<FunctionId, Mentions>,
    address_taken: BTreeSet<FunctionId>,
    named_by_callables: Variables,
    /// The kernels that reach each variable through a call.
    kernels_of: BTreeMap<GlobalId, BTreeSet<FunctionId>>,
}

fn is_kernel(function: &Function) -> bool {
    Convention::from_keyword(&function.convention) == Convention::Kernel
}

impl LdsUses {
    pub fn new(module: &Module) -> LdsUses {
        let (mut mentions, mut address_taken) = (BTreeMap::new(), BTreeSet::new());
        let mut visit = |mut pending: Vec<&Operand>, variables: &mut Variables| {
            while let Some(operand) = pending.pop() {
                match &operand.value {
                    &Value::Global(id) if module.global(id).ty.holds_named_barriers() => {}
                    &Value::Global(id) if module.global(id).address_space == LDS => drop(variables.insert(id)),
                    &Value::Function(id) => drop(address_taken.insert(id)),
                    Value::Aggregate(members) => pending.extend(members.iter()),
                    Value::Expression(expression) => pending.extend(expression.op.operands()),
                    _ => {}
                }
            }
        };
        visit(module.globals.iter().filter_map(|global| global.initializer.as_ref()).collect(), &mut Variables::new());
        for (id, function) in module.definitions() {
            let mut own = Mentions::default();
            for op in function.body.iter().flat_map(|body| body.instructions()).map(|instruction| &instruction.op) {
                match op.call().map(|call| (call, call.function())) {
                    Some((call, Some(callee))) => {
                        own.callees.insert(callee);
                        visit(call.arguments.iter().collect(), &mut own.variables);
                    }
                    call => {
                        own.calls_indirectly |= call.is_some();
                        visit(op.operands().into_iter().collect(), &mut own.variables);
                    }
                }
            }
            mentions.insert(id, own);
        }
        let callables = mentions.iter().filter(|(id, _)| !is_kernel(module.function(**id)));
        let named_by_callables: Variables = callables.flat_map(|(_, own)| &own.variables).copied().collect();
        let is_shared = !named_by_callables.is_empty();
        let mut uses = LdsUses { mentions, address_taken, named_by_callables, kernels_of: BTreeMap::new() };
        for (kernel, _) in module.definitions().filter(|(_, function)| is_shared && is_kernel(function)) {
            for variable in uses.through_calls(kernel) {
                uses.kernels_of.entry(variable).or_default().insert(kernel);
            }
        }
        uses
    }

    fn callees(&self, root: FunctionId) -> BTreeSet<FunctionId> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![root]);
        while let Some(function) = pending.pop() {
            let Some(own) = self.mentions.get(&function) else { continue };
            let indirect = self.address_taken.iter().take_while(|_| own.calls_indirectly);
            pending.extend(own.callees.iter().chain(indirect).filter(|&&callee| found.insert(callee)));
        }
        found
    }

    fn through_calls(&self, root: FunctionId) -> Variables {
        let mentions = self.callees(root).into_iter().filter_map(|callee| self.mentions.get(&callee));
        mentions.flat_map(|own| &own.variables).copied().collect()
    }

    fn used_by(&self, root: FunctionId) -> Variables {
        let own = self.mentions.get(&root).into_iter().flat_map(|own| &own.variables);
        own.copied().chain(self.through_calls(root)).collect()
    }

    /// The placement of each version of llc, newest first.
    pub fn placements(&self, module: &Module, function: FunctionId, layout: &DataLayout) -> Vec<LdsPlacement> {
        let mut all = Vec::from_iter(self.with_tables(module, function, layout));
        all.push(self.with_one_module_block(module, function, layout));
        let (packer, (block, used)) = (Packer { module, layout, sorts_by_name: false }, self.blocks(module, function));
        all.push(packer.place(&block, &used));
        // In a kernel that makes no call, LLVM 15 puts first whichever block it meets first.
        if is_kernel(module.function(function)) {
            all.push(packer.place(&(&used - &block), &(&used | &block)));
        }
        all
    }

    /// The module block of LLVM 16 and before, if the function needs it, and the variables that the function uses.
    fn blocks(&self, module: &Module, function: FunctionId) -> (Variables, Variables) {
        let used = self.used_by(function);
        let calls = self.mentions.get(&function).is_some_and(|own| {
            own.calls_indirectly || own.callees.iter().any(|&callee| !module.function(callee).is_intrinsic())
        });
        let has_block = calls || !used.is_disjoint(&self.named_by_callables);
        (if has_block { self.named_by_callables.clone() } else { Variables::new() }, used)
    }

    /// The placement of LLVM 16, in which a callable function is the same for every kernel. Variables of unknown size
    /// that such a function names, which that version refuses, come after the LDS of the largest kernel.
    pub fn with_one_module_block(&self, module: &Module, function: FunctionId, layout: &DataLayout) -> LdsPlacement {
        let packer = Packer { module, layout, sorts_by_name: true };
        let place = |function| {
            let (block, used) = self.blocks(module, function);
            packer.place(&block, &used)
        };
        let mut placement = place(function);
        let is_dynamic = |id: &GlobalId| packer.size(*id) == 0;
        if self.named_by_callables.iter().any(is_dynamic) {
            let all = || self.mentions.iter();
            let align = all().flat_map(|(_, own)| &own.variables).map(|&id| packer.alignment(id)).max().unwrap_or(1);
            let end = all().map(|(&id, _)| place(id).dynamic_offset).max().unwrap_or(0).next_multiple_of(align);
            placement.offsets.iter_mut().filter(|(id, _)| is_dynamic(id)).for_each(|(_, offset)| *offset = end);
        }
        placement
    }

    /// The placement of LLVM 17 and later; `None` for a function that no kernel calls.
    fn with_tables(&self, module: &Module, function: FunctionId, layout: &DataLayout) -> Option<LdsPlacement> {
        let packer = Packer { module, layout, sorts_by_name: true };
        let kernel = match is_kernel(module.function(function)) {
            true => function,
            false => {
                let users = self.kernels_of.get(self.used_by(function).first()?)?;
                users.iter().copied().find(|&kernel| self.callees(kernel).contains(&function))?
            }
        };
        // The block has the variable that most kernels reach, and all that the same kernels reach.
        let shared = self.kernels_of.iter().filter(|(id, kernels)| kernels.len() > 1 && packer.size(**id) > 0);
        let rank = |id: GlobalId| (Reverse(packer.size(id)), &module.global(id).name);
        let root = shared.clone().max_by_key(|(id, kernels)| (kernels.len(), rank(**id))).map(|(_, kernels)| kernels);
        let (block, in_table): (Vec<_>, Vec<_>) = shared.partition(|(_, kernels)| Some(*kernels) == root);
        let has_block = root.is_some_and(|kernels| kernels.contains(&kernel));
        let block: Variables = block.into_iter().map(|(id, _)| *id).filter(|_| has_block).collect();
        let placement = packer.place(&block, &self.used_by(kernel));

        let dynamic = self.kernels_of.iter().filter(|(id, _)| packer.size(**id) == 0);
        let numbered: BTreeSet<&str> = (in_table.iter().copied().chain(dynamic))
            .flat_map(|(_, kernels)| kernels.iter().map(|&id| module.function(id).name.as_str()))
            .collect();
        let offset = |id: GlobalId| placement.offsets.iter().find(|placed| placed.0 == id).map_or(0, |placed| placed.1);
        let row: BTreeMap<&str, u64> =
            in_table.iter().map(|(id, _)| (&*module.global(**id).name, offset(**id))).collect();
        Some(LdsPlacement {
            kernel_number: numbered.iter().position(|name| *name == module.function(kernel).name).unwrap_or(0) as u32,
            table_row: row.into_values().collect(),
            ..placement
        })
    }
}

struct Packer<'a> {
    module: &'a Module,
    layout: &'a DataLayout,
    /// Variables that are alike go by name since LLVM 16, and before it in the module's order.
    sorts_by_name: bool,
}

impl Packer<'_> {
    fn size(&self, id: GlobalId) -> u64 {
        self.layout.alloc_size(&self.module.global(id).ty).min(u32::MAX.into())
    }

    /// llc raises each alignment so that wide accesses can be used.
    fn alignment(&self, id: GlobalId) -> u64 {
        let global = self.module.global(id);
        let raised = global.initializer.as_ref().map_or(1, |_| self.size(id).next_power_of_two().min(16));
        global.align.unwrap_or(self.layout.abi_align(&global.ty)).max(raised)
    }

    fn place(&self, module_block: &Variables, used: &Variables) -> LdsPlacement {
        let mut offsets = Vec::new();
        let is_sized = |id: &GlobalId| self.size(*id) > 0;
        let end = self.pack(module_block.iter().copied().filter(is_sized).collect(), 0, &mut offsets);
        let end = self.pack(used.difference(module_block).copied().filter(is_sized).collect(), end, &mut offsets);
        let dynamic = used.iter().copied().filter(|id| !is_sized(id));
        let dynamic_offset = end.next_multiple_of(dynamic.clone().map(|id| self.alignment(id)).max().unwrap_or(1));
        offsets.extend(dynamic.map(|id| (id, self.module.global(id).absolute_address.unwrap_or(dynamic_offset))));
        offsets.sort_unstable();
        LdsPlacement { offsets, dynamic_offset, ..LdsPlacement::default() }
    }

    /// Lays out one block from `from` on, always with what needs the least padding next, and gives its end.
    fn pack(&self, mut waiting: Vec<GlobalId>, from: u64, offsets: &mut Vec<(GlobalId, u64)>) -> u64 {
        let global = |id: GlobalId| self.module.global(id);
        waiting.sort_by_cached_key(|&id| {
            (Reverse((self.alignment(id), self.size(id))), self.sorts_by_name.then_some(&global(id).name))
        });
        let natural = waiting.iter().map(|&id| self.layout.abi_align(&global(id).ty)).max().unwrap_or(1);
        let mut end = from.next_multiple_of(waiting.first().map_or(1, |&id| self.alignment(id)));
        let mut waiting: Vec<_> = waiting.into_iter().map(|id| (id, self.alignment(id))).collect();
        loop {
            let start =
                |&(id, align): &(GlobalId, u64)| global(id).absolute_address.unwrap_or(end.next_multiple_of(align));
            let Some((start, at)) = waiting.iter().map(start).zip(0..).min() else {
                return end.next_multiple_of(natural);
            };
            let (id, _) = waiting.remove(at);
            offsets.push((id, start));
            end = end.max(start.min(u32::MAX.into()) + self.size(id));
        }
    }
}

//! Modules, and the globals and functions in them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Attributes, BlockId, Error, FunctionId, GlobalId, Instruction, Op, Operand, Position, Type, ValueId};

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub triple: Option<String>,
    /// The text of `target datalayout`, for [`crate::DataLayout::parse`].
    pub data_layout: Option<String>,
    pub globals: Vec<Global>,
    /// In source order, then the functions that are called without a declaration.
    pub functions: Vec<Function>,
    /// The integer entries of `!llvm.module.flags`, such as `amdhsa_code_object_version`.
    pub flags: Vec<(String, u64)>,
    /// What could not be read outside functions. See [`Module::all_errors`].
    pub errors: Vec<Error>,
    pub(crate) function_ids: FxHashMap<String, FunctionId>,
    /// Found when [`Module::is_fixed`] first needs it.
    pub(crate) changeable: std::sync::OnceLock<rustc_hash::FxHashSet<GlobalId>>,
}

/// A global variable. Aliases do not appear: their uses are replaced by what they stand for.
#[derive(Clone, Debug)]
pub struct Global {
    /// Without the `@` or quotes.
    pub name: String,
    /// The type of the contents; `[0 x i8]` for a global that is used but never declared.
    pub ty: Type,
    pub address_space: u32,
    pub initializer: Option<Operand>,
    pub constant: bool,
    pub thread_local: bool,
    /// As spelled; `external` when the text has none.
    pub linkage: &'static str,
    pub align: Option<u64>,
    /// The start of `!absolute_symbol`'s range.
    pub absolute_address: Option<u64>,
    pub position: Position,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Without the `@` or quotes.
    pub name: String,
    /// As spelled, such as `amdgpu_kernel` or `cc 10`; `ccc` when the text has none.
    pub convention: Arc<str>,
    /// As spelled; `external` when the text has none.
    pub linkage: &'static str,
    pub result: Type,
    pub result_attributes: Attributes,
    pub parameters: Vec<Parameter>,
    pub variadic: bool,
    pub attributes: Attributes,
    pub reqd_work_group_size: Option<[u32; 3]>,
    /// `None` for a declaration, and when there is an `error`.
    pub body: Option<Body>,
    /// Why the function could not be read or verified.
    pub error: Option<Error>,
    /// Whether the text says `define`.
    pub defined: bool,
    /// From `define` to the closing brace; for a function that is never declared, the line of its first use.
    pub lines: RangeInclusive<u32>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    /// Without the `%`; its number if it has no name.
    pub name: String,
    pub ty: Type,
    pub attributes: Attributes,
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// The parameters, then every instruction's result.
    pub locals: Vec<Local>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub struct Local {
    /// Without the `%`; its number if it has no name.
    pub name: String,
    pub ty: Type,
    /// The block and the index in it of the defining instruction; `None` for a parameter.
    pub definition: Option<(BlockId, u32)>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub name: String,
    /// Phis first, a terminator last. Debug records and calls of `llvm.dbg.*` are left out.
    pub instructions: Vec<Instruction>,
    pub position: Position,
}

impl Module {
    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.index()]
    }

    pub fn global(&self, id: GlobalId) -> &Global {
        &self.globals[id.index()]
    }

    pub fn find_function(&self, name: &str) -> Option<FunctionId> {
        self.function_ids.get(name).copied()
    }

    /// The functions that the text defines, readable or not, in source order.
    pub fn definitions(&self) -> impl Iterator<Item = (FunctionId, &Function)> {
        (0..).map(FunctionId).zip(&self.functions).filter(|(_, function)| function.defined)
    }

    /// The errors outside and inside functions, in source order.
    pub fn all_errors(&self) -> Vec<&Error> {
        let in_functions = self.functions.iter().filter_map(|function| function.error.as_ref());
        let mut errors: Vec<_> = self.errors.iter().chain(in_functions).collect();
        errors.sort_by_key(|error| error.position);
        errors.dedup();
        errors
    }
}

impl Function {
    pub fn is_intrinsic(&self) -> bool {
        self.name.starts_with("llvm.")
    }
}

impl Body {
    pub fn block(&self, id: BlockId) -> &Block {
        &self.blocks[id.index()]
    }

    pub fn local(&self, id: ValueId) -> &Local {
        &self.locals[id.index()]
    }

    /// The instruction that computes a value; `None` for a parameter.
    pub fn definition(&self, id: ValueId) -> Option<&Instruction> {
        let (block, index) = self.local(id).definition?;
        self.block(block).instructions.get(index as usize)
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }

    /// For each block, the blocks that branch to it, once for each edge.
    pub fn predecessors(&self) -> Vec<Vec<BlockId>> {
        let mut predecessors = vec![Vec::new(); self.blocks.len()];
        for (id, block) in (0..).map(BlockId).zip(&self.blocks) {
            for successor in block.successors() {
                predecessors[successor.index()].push(id);
            }
        }
        predecessors
    }
}

impl Block {
    pub fn successors(&self) -> Vec<BlockId> {
        self.instructions.last().map(|last| last.op.successors()).unwrap_or_default()
    }

    pub fn phis(&self) -> impl Iterator<Item = &Instruction> {
        self.instructions.iter().take_while(|instruction| matches!(instruction.op, Op::Phi(_)))
    }
}

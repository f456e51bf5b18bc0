//! The built-in compiler: LLVM IR to ARM, AArch64 and AMDGPU asm in llc's syntax, each instruction with its IR line
//! and the rule that chose it.
//!
//! ```text
//! IR -> lower -> graph -> select -> code -> regalloc -> listing
//!                  ^         ^
//!              legalise   arm, aarch64, amdgpu
//! ```

mod aarch64;
mod amdgpu;
mod arm;
mod arm_common;
mod code;
mod data;
mod graph;
mod legalise;
mod listing;
mod lower;
mod machine;
mod object_format;
mod regalloc;
mod select;
mod unit;

use std::fmt;
use std::sync::OnceLock;

use lanestep_interp::LdsUses;
use lanestep_ir::Module;
use lanestep_target::Target;

use crate::unit::Unit;

/// Asm, and what the compiler knows about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Compiled {
    pub asm: String,
    /// One for each line of `asm`; `None` for a label or a directive.
    pub origins: Vec<Option<LineOrigin>>,
    /// Every named value of every function. Empty but on AMDGPU.
    pub uniformity: Vec<Uniformity>,
    /// From [`compile_module`]: the name of each function or global that is not in `asm`, and why.
    pub left_out: Vec<(String, Unsupported)>,
}

/// Where an instruction comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineOrigin {
    /// Counted from 1.
    pub ir_line: u32,
    /// The name of the rule that chose it, such as `shift-accumulate`.
    pub rule: &'static str,
}

/// Whether an IR value is the same in all the active lanes of a wave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uniformity {
    pub function: String,
    /// Without the `%`.
    pub value: String,
    /// The line that defines it.
    pub ir_line: u32,
    pub divergent: bool,
}

/// Something that the compiler cannot handle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsupported {
    /// A noun phrase, the same for the same cause.
    pub construct: String,
    /// The IR line; 0 if the cause is the target.
    pub line: u32,
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the built-in compiler cannot handle {}", self.construct)
    }
}

impl std::error::Error for Unsupported {}

/// Compiles one function, then the defined functions that it can reach. Globals stay undefined symbols.
pub fn compile(module: &Module, function_name: &str, target: &Target) -> Result<Compiled, Unsupported> {
    compile_one_of_many(module, function_name, target, &OnceLock::new())
}

/// The same, with a place to keep what is found out about the whole module.
pub fn compile_one_of_many(
    module: &Module,
    function_name: &str,
    target: &Target,
    lds_uses: &OnceLock<LdsUses>,
) -> Result<Compiled, Unsupported> {
    let missing = || Unsupported { construct: format!("@{function_name}, which is not defined"), line: 0 };
    let root = module.find_function(function_name).filter(|&id| module.function(id).defined).ok_or_else(missing)?;
    let mut unit = Unit::new(module, target, lds_uses)?;
    let (mut reached, mut next) = (vec![root], 0);
    while let Some(&id) = reached.get(next) {
        for callee in unit.add_function(id, root)? {
            if module.function(callee).defined && !reached.contains(&callee) {
                reached.push(callee);
            }
        }
        next += 1;
    }
    Ok(unit.finish(Vec::new()))
}

/// Compiles every function that it can, and prints the globals. Fails only if the target is of no use.
pub fn compile_module(module: &Module, target: &Target) -> Result<Compiled, Unsupported> {
    let lds_uses = OnceLock::new();
    let (mut unit, mut left_out) = (Unit::new(module, target, &lds_uses)?, Vec::new());
    for (id, function) in module.definitions() {
        left_out.extend(unit.add_function(id, id).err().map(|why| (function.name.clone(), why)));
    }
    for global in &module.globals {
        left_out.extend(unit.add_global(global).err().map(|why| (global.name.clone(), why)));
    }
    Ok(unit.finish(left_out))
}

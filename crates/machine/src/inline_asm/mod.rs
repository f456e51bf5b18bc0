//! Inline asm on an executor. An instruction set says what its constraints mean, as a [`Binder`].

mod comment;
mod marks;
mod remark;
mod template;

use std::ops::Range;
use std::rc::Rc;

use lanestep_target::inline_asm::{Binding, Model, Operand, Statement};
use lanestep_target::intrinsic::Shape;
use lanestep_target::{Signature, Target};
pub use marks::find_remarks;
pub use remark::{Outcome, Reading, Remark, Remarks, Source};

use crate::{InstructionSet, RegisterSetting};

/// The 32-bit units of a register, or of several in a row.
pub type Units = Range<u16>;

/// Where a constraint's letter lets an operand be.
pub enum Class {
    /// Any of these, the first for preference.
    Registers(Vec<Units>),
    /// In memory, at an address that is in any of these.
    Memory(Vec<Units>),
    Constant,
}

/// The meaning of constraints and operand modifiers on one target.
pub trait Binder {
    fn set(&self) -> &'static dyn InstructionSet;

    fn target(&self) -> &Target;

    fn class(&self, code: &str, shape: Shape) -> Option<Class>;

    /// The registers that hold a value, from the one with this name on.
    fn find(&self, name: &str, shape: Shape) -> Option<Units>;

    /// The register with this name; `None` for anything else.
    fn register(&self, name: &str) -> Option<Units>;

    /// Whether a compiler must keep nothing in a unit across a statement that clobbers it. It ignores some.
    fn may_clobber(&self, unit: u16) -> bool;

    fn binding(&self, units: &Units) -> Binding;

    /// The first unit of the file of registers that has this one.
    fn file(&self, unit: u16) -> u16;

    fn print_register(&self, units: &Units, modifier: Option<char>) -> Option<String>;

    fn print_constant(&self, value: i64, shape: Shape, modifier: Option<char>) -> Option<String>;

    fn print_memory(&self, _address: &Units, _modifier: Option<char>) -> Option<String> {
        None
    }

    /// Sets the modes that a function runs in, and puts `junk` in what bare asm is given and a template is not.
    fn surroundings(&self, function: &Signature, junk: u32) -> Vec<RegisterSetting>;

    /// The state that outlasts a statement and that the IR has no value for: units, their bits, and a name.
    fn lasting(&self) -> &'static [(u16, u32, &'static str)];

    /// Whether an instruction works together with others outside its statement.
    fn reaches_outside(&self, mnemonic: &str) -> bool;
}

/// The error names what is not modelled.
pub fn prepare(binder: Rc<dyn Binder>, statement: &Statement, function: &Signature) -> Result<Model, String> {
    match comment::Pattern::of(&*binder, statement) {
        Some(pattern) => Ok(Model::Comment(pattern.comment())),
        None => Ok(Model::Code(Box::new(template::Bound::new(binder, statement, function)?))),
    }
}

/// Every class that an operand may have.
fn classes(binder: &dyn Binder, operand: &Operand) -> Vec<Class> {
    if let Some(name) = operand.fixed() {
        let units = binder.find(&name.to_ascii_lowercase(), operand.shape).filter(|_| !operand.is_indirect);
        return Vec::from_iter(units.map(|units| Class::Registers(vec![units])));
    }
    let fits = |class: &Class| match class {
        Class::Registers(_) => !operand.is_indirect,
        Class::Memory(_) => operand.is_indirect,
        Class::Constant => operand.literal.is_some(),
    };
    operand.codes.iter().filter_map(|code| binder.class(code, operand.shape)).filter(fits).collect()
}

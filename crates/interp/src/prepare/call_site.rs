//! What the attributes of a call and of its callee say about it.

use lanestep_ir::{Attributes, Call, DataLayout, Effects, Flags, Function, Instruction, Op, Type, Use};
use lanestep_target::Convention;

use crate::run::Object;

/// A call that may leave the IR.
pub struct CallSite {
    pub line: u32,
    pub call: Call,
    pub result: Type,
    /// For inline asm that is a comment: the address and the name that it has as a callee.
    pub comment: Option<(u64, String)>,
    /// The argument that the callee promises to return.
    pub(crate) returned: Option<usize>,
    pub(crate) passing: Vec<Passing>,
    pub(crate) effects: Effects,
    /// Nothing but its attributes can be known of the callee.
    pub(crate) is_unknown: bool,
    pub(crate) always_returns: bool,
    pub(crate) never_returns: bool,
    /// The callee leaves the caller's allocas alone.
    pub(crate) is_tail: bool,
    pub(crate) is_result_private: bool,
    pub(crate) is_result_uniform: bool,
}

/// How one argument is passed.
#[derive(Clone, Copy)]
pub(crate) enum Passing {
    /// With what the callee may do through it, and whether it may keep it, if it is a pointer.
    Value { access: Use, is_captured: bool },
    /// `byval`.
    Copied { size: u64, space: u32, align: u64 },
    /// `swifterror`: what the pointer leads to goes there and back.
    Error,
}

/// A call among its surroundings.
pub(super) struct Calling<'a> {
    pub instruction: &'a Instruction,
    pub call: &'a Call,
    pub caller: &'a Function,
    pub callee: Option<&'a Function>,
    pub next: Option<&'a Instruction>,
}

impl Calling<'_> {
    pub fn site(&self, layout: &DataLayout) -> CallSite {
        let Self { instruction, call, caller, callee, next } = *self;
        let has = |name| call.attributes.has(name) || callee.is_some_and(|callee| callee.attributes.has(name));
        let result_has =
            |name| call.result_attributes.has(name) || callee.is_some_and(|it| it.result_attributes.has(name));
        let mut effects = Effects::of(&call.attributes);
        effects = callee.map_or(effects, |callee| effects.and(Effects::of(&callee.attributes)));
        effects.other = effects.other.and(Effects::of(&caller.attributes).other);
        // Which accesses alias scopes keep from the callee is not followed.
        if instruction.metadata.as_ref().is_some_and(|metadata| metadata.restricts_aliasing) {
            effects.hidden = effects.overall();
            (effects.arguments, effects.other) = (Use::NONE, Use::NONE);
        }
        let arguments = 0..call.arguments.len();
        CallSite {
            line: instruction.position.line,
            call: call.clone(),
            result: instruction.ty.clone(),
            comment: None,
            returned: arguments.clone().find(|&at| self.attributes(at).any(|list| list.has("returned"))),
            passing: arguments.map(|at| self.passing(at, effects, layout)).collect(),
            effects,
            is_unknown: callee.is_none_or(|callee| !callee.defined || callee.is_replaceable()),
            always_returns: has("willreturn") && has("nounwind"),
            never_returns: has("noreturn") || next.is_some_and(|next| next.op == Op::Unreachable),
            is_tail: instruction.flags.contains(Flags::TAIL),
            is_result_private: result_has("noalias"),
            is_result_uniform: result_has("inreg"),
        }
    }

    /// Those of an argument, and of the parameter that takes it.
    fn attributes(&self, at: usize) -> impl Iterator<Item = &Attributes> {
        let declared = self.callee.and_then(|callee| callee.passed_parameter(at));
        [&self.call.argument_attributes[at]].into_iter().chain(declared.map(|parameter| &parameter.attributes))
    }

    fn passing(&self, at: usize, effects: Effects, layout: &DataLayout) -> Passing {
        let has = |name| self.attributes(at).any(|list| list.has(name));
        let in_vgprs = (0..at).filter(|&earlier| !self.attributes(earlier).any(|list| list.has("inreg")));
        let words_before = in_vgprs.map(|earlier| layout.alloc_size(&self.call.arguments[earlier].ty).div_ceil(4));
        let copied = self.attributes(at).find_map(|list| list.ty("byval"));
        if let Some((ty, space)) = copied.zip(self.call.arguments[at].ty.address_space())
            && Convention::from_keyword(&self.call.convention).copies_byval(words_before.sum())
        {
            let align = self.attributes(at).find_map(|list| list.int("align")).unwrap_or(layout.abi_align(ty));
            return Passing::Copied { size: layout.alloc_size(ty), space, align: align.next_power_of_two() };
        }
        if has("swifterror") {
            return Passing::Error;
        }
        let mut access = self.attributes(at).fold(effects.arguments, |access, list| access.and(Use::of(list)));
        // What the callee need not write, it leaves as it finds it.
        access.reads = access.is_any() && !has("sret") && !has("initializes");
        let keeps_nothing = |list: &Attributes| list.text("captures").is_some_and(|text| !text.contains("provenance"));
        Passing::Value { access, is_captured: !has("nocapture") && !self.attributes(at).any(keeps_nothing) }
    }
}

/// What a parameter's attributes say about the memory that it points at.
pub(super) fn pointee(attributes: &Attributes, layout: &DataLayout) -> Object {
    let is_dead_on_return = attributes.has("dead_on_return");
    let is_private = ["noalias", "sret", "byval", "swifterror"].iter().any(|name| attributes.has(name));
    Object {
        is_private,
        is_read_only: attributes.has("byref") || attributes.has("noalias") && !Use::of(attributes).writes,
        is_dead_on_return,
        size: attributes.ty("sret").or(attributes.ty("byref")).map_or(0, |ty| layout.store_size(ty)),
        ..Object::default()
    }
}

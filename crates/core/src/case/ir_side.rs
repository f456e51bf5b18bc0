//! A case's IR, ready to run.

use std::sync::Arc;

use lanestep_interp::{CallSite, GlobalImage, Linkage, Program};
use lanestep_ir::{DataLayout, FunctionId, Local, Module, Type, ValueId};
use lanestep_target::{Address, Scalar, Signature, Spans, Target, address};
use std::rc::Rc;

use super::Refusal;
use crate::{document::Contents, start::generate::Hints};

pub(crate) struct IrSide {
    document: Arc<Contents>,
    layout: DataLayout,
    pub function: FunctionId,
    /// It, and then the functions that it names, and that they name.
    pub reached: Vec<FunctionId>,
    pub program: Program,
    pub hints: Hints,
    /// The bytes of the globals that the IR names, each rounded up to its alignment; and those of the constant ones.
    pub used_globals: Spans,
    pub used_constants: Spans,
    /// How each of the program's call sites passes its arguments.
    pub signatures: Rc<[Option<Rc<Signature>>]>,
}

impl IrSide {
    /// Prepares the first of `functions`, which reaches the rest. A call to one that `is_external` is an event on
    /// both sides, even if the IR defines it.
    pub(super) fn new(
        document: &Arc<Contents>,
        functions: &[FunctionId],
        target: &Target,
        is_external: &dyn Fn(FunctionId) -> bool,
        linkage: Linkage,
    ) -> Result<Self, Refusal> {
        let function = functions[0];
        let intrinsics = lanestep_isa::of(target).intrinsics(target);
        let program = Program::placed(&document.module, function, target, &*intrinsics, is_external, linkage)
            .map_err(|stop| Refusal::of_ir(&stop))?;
        let (module, layout) = (&document.module, DataLayout::of_target(target));
        let signature = |site: &CallSite| site.call.signature(&site.result, module, &layout).ok().map(Rc::new);
        let signatures = program.call_sites().iter().map(signature).collect();
        let is_in_lds =
            |global: &GlobalImage| global.address < address::GLOBALS && matches!(global.address_space, 2 | 3);
        let used = || program.globals().used().filter(|global| !is_in_lds(global));
        let span =
            |global: &GlobalImage| (Address::global(global.address), global.size.next_multiple_of(global.align.max(1)));
        Ok(Self {
            document: Arc::clone(document),
            hints: Hints::of(module, functions),
            used_globals: used().map(span).collect(),
            used_constants: used().filter(|global| global.constant).map(span).collect(),
            layout,
            function,
            reached: functions.to_vec(),
            program,
            signatures,
        })
    }

    pub fn module(&self) -> &Module {
        &self.document.module
    }

    pub fn local(&self, function: FunctionId, value: ValueId) -> Option<&Local> {
        self.module().function(function).body.as_ref()?.locals.get(value.index())
    }

    pub fn leaves(&self, ty: &Type) -> Vec<Scalar> {
        self.layout.value_type(ty).map(|ty| ty.leaves()).unwrap_or_default()
    }

    /// The name of the function that is called, or its address if it has none.
    pub fn callee(&self, pointer: u64) -> String {
        let mut comments = self.program.call_sites().iter().filter_map(|site| site.comment.as_ref());
        if let Some((_, name)) = comments.find(|(address, _)| *address == pointer) {
            return name.clone();
        }
        let number = self.program.platform.function_at(pointer);
        let function = number.and_then(|number| self.module().functions.get(number as usize));
        function.map_or_else(|| format!("{pointer:#x}"), |function| function.name.clone())
    }
}

//! A case's IR, ready to run.

use std::sync::Arc;

use lanestep_interp::{ExternalCall, LdsPlacement, Program};
use lanestep_ir::{DataLayout, FunctionId, Local, Module, Type, ValueId};
use lanestep_target::{Scalar, Target, address};

use super::Refusal;
use crate::{document::Contents, start::generate::Hints};

pub(crate) struct IrSide {
    document: Arc<Contents>,
    layout: DataLayout,
    pub function: FunctionId,
    pub program: Program,
    pub hints: Hints,
}

impl IrSide {
    /// A call to a function that `has_no_asm` is an event on both sides, even if the IR defines it.
    pub(super) fn new(
        document: &Arc<Contents>,
        function: FunctionId,
        target: &Target,
        has_no_asm: &dyn Fn(FunctionId) -> bool,
        lds: &LdsPlacement,
    ) -> Result<Self, Refusal> {
        let program = Program::with_lds(&document.module, function, target, has_no_asm, lds)
            .map_err(|stop| Refusal::of_ir(&stop))?;
        let hints = Hints::of(&document.module, document.module.function(function));
        Ok(Self { document: Arc::clone(document), layout: DataLayout::of_target(target), function, program, hints })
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

    pub fn has_unlike_indirect_calls(&self) -> bool {
        let indirect = self.program.call_sites().iter().filter(|site| site.call.function().is_none());
        let mut types =
            indirect.map(|site| (&site.result, Vec::from_iter(site.call.arguments.iter().map(|it| &it.ty))));
        types.next().is_some_and(|first| types.any(|other| other != first))
    }

    /// The name of the function that is called, or its address if it has none.
    pub fn callee(&self, call: &ExternalCall) -> String {
        let index = call.address.wrapping_sub(address::FUNCTIONS) / address::FUNCTION_STRIDE;
        let function = usize::try_from(index).ok().and_then(|index| self.module().functions.get(index));
        function.map_or_else(|| format!("{:#x}", call.address), |function| function.name.clone())
    }
}

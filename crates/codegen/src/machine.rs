//! What the target-independent half of the compiler asks of a back end.

use lanestep_target::{Signature, intrinsic};

use crate::graph::{Access, Builder, Graph, Id, Op, Ty};
use crate::listing::Listing;

/// A value as its scalars: one for each lane and field.
pub(crate) type Leaves = Vec<Id>;

/// The function being compiled.
pub(crate) struct Subject<'a> {
    /// As asm spells it.
    pub name: &'a str,
    /// Its place in the output, which keeps its labels apart from those of the others.
    pub number: usize,
    pub signature: Signature,
    pub line: u32,
}

impl Subject<'_> {
    /// The label and size directive that follow its code.
    pub fn end(&self) -> String {
        format!(".Lfunc_end{1}:\n.size {0}, .Lfunc_end{1}-{0}", self.name, self.number)
    }
}

/// What a function is given.
#[derive(Default)]
pub(crate) struct Entry {
    pub arguments: Vec<Leaves>,
    /// Where to store a result that does not fit registers.
    pub result_address: Option<Id>,
    /// The fields of a `va_list` that is at the first unnamed argument.
    pub variadic: Option<Vec<Id>>,
}

/// A call of a target's own intrinsic.
pub(crate) struct Intrinsic<'a> {
    /// Without `llvm.` and the types.
    pub name: &'a str,
    pub arguments: &'a [Leaves],
    pub described: &'a intrinsic::Call<'a>,
    /// The width of the result's lanes.
    pub bits: u32,
}

/// A value that goes to or comes from a routine of the runtime library.
#[derive(Clone, Copy)]
pub(crate) enum Passed<T> {
    Integer(T),
    Float(T),
}

/// One target, set up for one function.
pub(crate) trait Machine {
    /// Whether the selector has a rule for this node.
    fn has(&self, graph: &Graph, op: Op, ty: Ty, args: &[Id]) -> bool;

    /// The target's own expansion of a node that it does not have; `None` leaves it to the general one.
    fn expand(&self, b: &mut Builder, op: Op, ty: Ty, args: &[Id]) -> Option<Id>;

    /// The vector type in which to work on `lanes` values of `bits`, a part at a time if it has fewer lanes.
    /// Unless `exact`, its lanes may be wider.
    fn container(&self, lanes: u32, bits: u32, exact: bool) -> Option<Ty>;

    /// How many of `access.bytes` one instruction can move. `vector` says that they belong in a vector register.
    fn widest_access(&self, access: Access, vector: bool) -> u32;

    /// The scalar that fills a general register, which is also an address on the stack.
    fn register_ty(&self) -> Ty {
        Ty::WORD
    }

    fn is_big_endian(&self) -> bool {
        false
    }

    /// Whether the vector unit also converts between floats and integers of different sizes, in steps.
    fn resizes_float_lanes(&self) -> bool {
        false
    }

    /// The [`Op::Across`] that folds all the lanes of such a vector with `op`, if there is one.
    fn across(&self, _op: Op, _: Ty) -> Option<Op> {
        None
    }

    /// Calls a pure routine of compiler-rt that works on `fp128`; `None` where the target has none.
    fn quad_routine(&self, _: &mut Builder, _name: &str, _args: &[Passed<Id>], _result: Passed<Ty>) -> Option<Id> {
        None
    }

    /// The general register that points at the stack.
    fn stack_pointer(&self) -> u32;

    fn va_list_bytes(&self) -> u32 {
        4
    }

    fn stack_space(&self) -> u32;

    /// Whether no other thread can reach this address space.
    fn is_private(&self, _space: u32) -> bool {
        false
    }

    /// Whether a load or store of this many bytes may be seen half done.
    fn can_tear(&self, _bytes: u64) -> bool {
        false
    }

    /// Whether an atomic access keeps its own order, with no fence beside it.
    fn orders_accesses(&self) -> bool {
        false
    }

    /// The bytes in the widest compare-and-swap.
    fn widest_atomic(&self) -> u64 {
        8
    }

    fn fence(&self, b: &mut Builder, fence: crate::graph::Fence) {
        b.effect(Op::Fence(fence), Ty::WORD, &[]);
    }

    fn stack_alignment(&self) -> u64;

    fn enter(&self, b: &mut Builder) -> Entry;

    /// Fills [`Graph::results`].
    fn leave(&self, b: &mut Builder, result: &[Id]);

    fn call(&self, b: &mut Builder, signature: &Signature, callee: Id, arguments: &[Leaves]) -> Leaves;

    fn intrinsic(&self, b: &mut Builder, call: &Intrinsic) -> Option<Leaves>;

    /// `addrspacecast` of one pointer.
    fn cast_pointer(&self, _: &mut Builder, pointer: Id, _from: u32, _to: u32) -> Id {
        pointer
    }

    /// Selects, allocates and prints into `listing`. On a machine with lanes, says which nodes are divergent.
    fn assemble(&self, graph: &mut Graph, listing: &mut Listing) -> Result<Option<Vec<bool>>, String>;
}

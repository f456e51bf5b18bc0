//! The unknowns that a call starts from: its arguments, and where its work-item is.

use lanestep_bits::Bits;
use lanestep_target::{Scalar, address};
use lanestep_term::{Dynamic, Value};

use crate::Subject;
use crate::question::Question;
use crate::unknowns::Kinds;

pub(crate) struct Launch {
    /// The leaves of each argument.
    pub arguments: Vec<Vec<Dynamic>>,
    pub local_id: [Value<u32>; 3],
    pub group_id: [Value<u32>; 3],
}

impl Launch {
    pub fn new(subject: &Subject<'_>, question: &mut Question) -> Self {
        let limits = subject.launch;
        let arguments = subject.signature.parameters.iter().map(|parameter| {
            let kinds = if limits.has_own_arguments && !parameter.inreg { Kinds::PER_LANE } else { Kinds::SHARED };
            let leaves = parameter.ty.leaves();
            let name =
                |at| format!("%{}", parameter.name) + &if leaves.len() > 1 { format!("[{at}]") } else { "".into() };
            Vec::from_iter((0..).zip(&leaves).map(|(at, leaf)| question.unknowns.make(name(at), leaf.bits(), kinds)))
        });
        let arguments: Vec<Vec<Dynamic>> = arguments.collect();
        let types = subject.signature.parameters.iter().flat_map(|parameter| parameter.ty.leaves());
        let pointers = types.zip(arguments.iter().flatten()).filter_map(|(scalar, leaf)| match scalar {
            Scalar::Pointer { address_space, .. } => Some((address_space, leaf)),
            _ => None,
        });
        pointers.zip(1..).for_each(|((space, leaf), number)| question.prefer(leaf, buffer(space, number)));
        let mut ids = |name: &str, greatest: [u32; 3], kinds| {
            std::array::from_fn(|axis| {
                up_to(greatest[axis], format!("{name}.{}", ["x", "y", "z"][axis]), kinds, question)
            })
        };
        let local_id = ids("workitem.id", limits.greatest_local_id, Kinds::PER_LANE);
        Self { arguments, local_id, group_id: ids("workgroup.id", limits.greatest_group_id, Kinds::SHARED) }
    }

    /// Gives zeros to the high bits of the arguments that `is_picked` picks.
    pub fn narrow(&mut self, bits: u32, is_picked: impl Fn(&Dynamic) -> bool) {
        for leaf in self.arguments.iter_mut().flatten().filter(|leaf| leaf.width() > bits && is_picked(leaf)) {
            *leaf = leaf.field(0, bits).concat(&Bits::zero(leaf.width() - bits).into());
        }
    }
}

/// Where a run lets a pointer lead, well aligned and apart from those with other numbers.
fn buffer(address_space: u32, number: u64) -> u64 {
    match address_space {
        2 | 3 => address::LOCAL_BUFFERS + number * 0x400,
        5 => address::PRIVATE_BUFFERS + number * 0x400,
        _ => address::BUFFERS + number * 0x10_0000,
    }
}

/// It has no more bits than it needs, since compiled code may rely on the others being zero.
fn up_to(greatest: u32, name: String, kinds: Kinds, question: &mut Question) -> Value<u32> {
    if greatest == 0 {
        return Value::new(0);
    }
    let id = question.unknowns.make(name, greatest.ilog2() + 1, kinds);
    question.prefer(&id, 0);
    let id = id.cast::<u32>();
    if greatest.count_ones() <= greatest.ilog2() {
        question.grant(id.le(greatest));
    }
    id
}

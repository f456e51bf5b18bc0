//! Sets what the asm leaves in the end beside what the IR does.

use lanestep_bits::Bits;
use lanestep_data::build;
use lanestep_interp::{Finished, Lane, Store};
use lanestep_machine::{CallEvent, Executor};
use lanestep_target::{Address, Scalar, Space};

use super::memory::Stretch;
use crate::{
    case::{IrSide, Runnable},
    convert::lane_format,
    inspect::Names,
    start::{bare::buffers::number_at, values::print_leaf},
    view::{Notation, ResultRow},
};

const MAX_ROWS: usize = 32;
const MAX_LANES: usize = 256;
const MAX_BUFFER_ELEMENTS: usize = 1024;

/// The two sides' ends, either of which may be missing.
pub(super) struct Ends<'a> {
    pub runnable: &'a Runnable,
    pub ir: Option<(&'a IrSide, &'a Finished)>,
    pub asm: Option<&'a dyn Executor>,
}

impl Ends<'_> {
    pub fn rows(&self, item: u32, names: &Names) -> Vec<ResultRow> {
        let mut rows = self.results(item);
        rows.extend(self.stores(names).into_iter().take(MAX_ROWS));
        rows.extend(self.calls(item).into_iter().take(MAX_ROWS));
        let violations = self.asm.iter().filter(|_| self.returns()).flat_map(|machine| machine.finish().violations);
        rows.extend(violations.map(|violation| {
            build!(ResultRow {
                name: "calling convention".to_owned(),
                ir: vec!["kept".to_owned()],
                asm: vec![violation.to_string()],
                differing: vec![0],
            })
        }));
        rows
    }

    /// What a kernel with no IR leaves in its buffers, and anywhere else that it stores to.
    pub fn buffers(&self, stretches: &[Stretch], names: &Names) -> Vec<ResultRow> {
        let Some(memory) = self.asm.map(|machine| &machine.world().memory) else { return Vec::new() };
        let is_result = |stretch: &&Stretch| {
            stretch.start.space == Space::Global
                && (number_at(stretch.start).is_some() || memory.is_written(stretch.start))
        };
        let row = |&Stretch { start, end, format }: &Stretch| {
            let element = |offset: u64| {
                let (address, bytes) = (Address::global(offset), &mut [0; 8][..usize::from(format.bits / 8)]);
                memory.peek(address, bytes);
                let value = Bits::from_le_bytes(format.bits.into(), bytes).to_u64();
                if memory.is_junk(address) {
                    "junk".to_owned()
                } else {
                    lane_format(format).write(value, Notation::Auto)
                }
            };
            let mut offsets = (start.offset..end).step_by(usize::from(format.bits / 8));
            let mut asm: Vec<String> = offsets.by_ref().take(MAX_BUFFER_ELEMENTS).map(element).collect();
            asm.extend(offsets.next().map(|_| "...".to_owned()));
            build!(ResultRow { name: names.of(start), ir: Vec::new(), asm, differing: Vec::new() })
        };
        let mut shown: Vec<&Stretch> = stretches.iter().filter(is_result).collect();
        if shown.len() > MAX_ROWS {
            shown.sort_by_key(|stretch| !memory.is_written(stretch.start));
        }
        shown.into_iter().take(MAX_ROWS).map(row).collect()
    }

    fn returns(&self) -> bool {
        self.ir.is_none_or(|(_, finished)| finished.ending == lanestep_interp::Ending::Return)
    }

    /// The followed work-item's result, and that of the first one whose result is wrong.
    fn results(&self, followed: u32) -> Vec<ResultRow> {
        let leaves = self.runnable.result_leaves();
        if leaves.is_empty() || !self.returns() {
            return Vec::new();
        }
        let actual = self.asm.map(|machine| machine.finish().results).unwrap_or_default();
        let expected = self.ir.map_or(&[][..], |(_, finished)| &finished.results);
        let of_item = |item: u32| {
            let name =
                if self.runnable.program.wave_size() > 1 { format!("result of lane {item}") } else { "result".into() };
            let expected = expected.iter().find(|(other, _)| *other == item).map(|(_, lanes)| lanes.iter());
            row(name, &leaves, expected.into_iter().flatten(), actual.get(item as usize).map_or(&[], Vec::as_slice))
        };
        let own = of_item(followed);
        let others = expected.iter().filter(|_| own.differing.is_empty()).map(|(item, _)| of_item(*item));
        let wrong = others.into_iter().find(|row| !row.differing.is_empty());
        std::iter::once(own).chain(wrong).collect()
    }

    fn stores(&self, names: &Names) -> Vec<ResultRow> {
        let mut stores: Vec<&Store> = self.ir.iter().flat_map(|(_, finished)| &finished.stores).collect();
        stores.sort_by_key(|store| store.address);
        let read = |machine: &dyn Executor, store: &Store| {
            let mut bytes = vec![0; store.size()];
            machine.world().memory.peek(store.address, &mut bytes);
            store.decode(&bytes)
        };
        let runs = stores.chunk_by(|a, b| a.address.plus(a.size() as u64) == b.address);
        let mut rows: Vec<ResultRow> = (runs.flat_map(|run| run.chunks(MAX_LANES)))
            .map(|run| {
                let scalars: Vec<Scalar> = run.iter().map(|store| store.scalar).collect();
                let actual: Vec<Bits> = self.asm.iter().flat_map(|m| run.iter().map(|store| read(*m, store))).collect();
                row(names.of(run[0].address), &scalars, run.iter().map(|store| &store.value), &actual)
            })
            .collect();
        if rows.len() > MAX_ROWS {
            rows.sort_by_key(|row| row.differing.is_empty());
        }
        rows
    }

    fn calls(&self, item: u32) -> Vec<ResultRow> {
        let mut made =
            self.asm.iter().flat_map(|machine| &machine.world().calls).filter(|event| event.item == item).peekable();
        let leaves = |event: Option<&CallEvent>| event.map(|event| event.arguments.concat()).unwrap_or_default();
        let mut rows = Vec::new();
        for (ir, finished) in self.ir.iter() {
            for call in finished.calls.iter().filter(|call| call.item == item).take(MAX_ROWS) {
                let event = made.next_if(|event| !call.may_be_dropped && !call.may_be_moved || is_alike(call, event));
                let scalars: Vec<Scalar> = call.arguments.iter().map(|lane| Scalar::Int(lane.width())).collect();
                rows.push(row(
                    format!("call to @{}", ir.callee(call.address)),
                    &scalars,
                    call.arguments.iter(),
                    &leaves(event),
                ));
            }
        }
        rows.extend(made.take(MAX_ROWS).map(|event| {
            let actual = leaves(Some(event));
            let scalars: Vec<Scalar> = actual.iter().map(|bits| Scalar::Int(bits.width())).collect();
            row(format!("call to @{}", event.callee), &scalars, std::iter::empty(), &actual)
        }));
        rows
    }
}

fn is_alike(call: &lanestep_interp::ExternalCall, event: &CallEvent) -> bool {
    let mut arguments = call.arguments.iter().zip(event.arguments.iter().flatten());
    call.address == event.address && arguments.all(|(lane, bits)| lane.allows(bits))
}

fn row<'a>(name: String, scalars: &[Scalar], expected: impl Iterator<Item = &'a Lane>, actual: &[Bits]) -> ResultRow {
    let expected: Vec<&Lane> = expected.collect();
    let pairs = expected.iter().zip(actual).zip(0..);
    build!(ResultRow {
        name,
        ir: expected.iter().zip(scalars).map(|(lane, &scalar)| describe(lane, scalar)).collect(),
        asm: actual.iter().zip(scalars).map(|(bits, &scalar)| print_leaf(bits, scalar)).collect(),
        differing: pairs.filter(|((expected, actual), _)| !expected.allows(actual)).map(|(_, index)| index).collect(),
    })
}

/// An exact value is written as the asm's is, so that equal values look equal.
fn describe(lane: &Lane, scalar: Scalar) -> String {
    lane.exact().map_or_else(|| lane.describe(scalar), |bits| print_leaf(bits, scalar))
}

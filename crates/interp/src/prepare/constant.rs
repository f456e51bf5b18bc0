//! Evaluates constants, using the same operations as instructions do.

use std::cell::Cell;

use lanestep_bits::Bits;
use lanestep_ir::{Flags, Function, FunctionId, Operand, Type, Value};
use lanestep_target::Target;
use lanestep_target::address::{BLOCKS, GLOBALS};

use super::Setting;
use crate::ops::float_mode::FloatMode;
use crate::ops::{Operation, Semantics, Site, leaves_of};
use crate::value::Doubt;
use crate::{Lane, Stop};

pub(super) struct Constants<'a> {
    pub setting: Setting<'a>,
    pub function: &'a Function,
    pub float_mode: &'a FloatMode,
}

pub(super) fn block_address(target: &Target, function: FunctionId, block: usize) -> u64 {
    target.platform().base + BLOCKS + ((u64::from(function.0) << 16) + 4 * block as u64) % (GLOBALS - BLOCKS)
}

impl Constants<'_> {
    pub fn site<'s>(
        &'s self,
        operands: &'s [&'s Operand],
        result: &'s Type,
        flags: Flags,
        tolerance: &'s Cell<Option<&'static str>>,
    ) -> Site<'s> {
        let Self { setting: Setting { target, layout, .. }, function, float_mode } = *self;
        Site {
            operands,
            result,
            flags,
            is_extremum: false,
            metadata: None,
            function,
            target,
            layout,
            float_mode,
            tolerance,
        }
    }

    /// The leaves of a constant.
    pub fn evaluate(&self, operand: &Operand) -> Result<Vec<Lane>, Stop> {
        let leaves = leaves_of(&operand.ty, self.setting.layout)?;
        let each = |make: &dyn Fn(u32) -> Lane| leaves.iter().map(|scalar| make(scalar.bits())).collect();
        let Setting { module, missing, .. } = self.setting;
        Ok(match &operand.value {
            Value::Int(bits) | Value::Float(bits) => vec![bits.clone().into()],
            Value::Zero | Value::Metadata(_) => each(&|width| Lane::int(width, 0)),
            Value::Undef => each(&Lane::any),
            Value::Poison => each(&Lane::poison),
            Value::Bytes(bytes) => bytes.iter().map(|&byte| Lane::int(8, byte.into())).collect(),
            Value::Aggregate(members) => self.evaluate_all(members.iter())?.concat(),
            Value::Global(id) if missing.contains(&module.global(*id).name) => each(&|width| Lane::int(width, 0)),
            Value::Function(id) if missing.contains(&module.function(*id).name) => each(&|width| Lane::int(width, 0)),
            Value::Global(id) => {
                let address = self.setting.globals.get(*id).address;
                each(&|width| Lane::new(Bits::from_u64(width, address), Doubt::Global(id.0)))
            }
            Value::Function(id) => {
                each(&|width| Lane::int(width, self.setting.target.platform().function_address(id.0)))
            }
            Value::Expression(expression) => {
                let (operands, tolerance) = (expression.op.operands(), Cell::new(None));
                let values = self.evaluate_all(operands.iter().copied())?;
                let site = self.site(&operands, &operand.ty, expression.flags, &tolerance);
                let mut result = Vec::new();
                match Semantics::of(&expression.op, &site).map(|semantics| semantics.operation) {
                    Some(Operation::Lanewise(rule)) => result.extend(
                        (0..leaves.len())
                            .map(|at| rule(&values.iter().map(|lanes| &lanes[at % lanes.len()]).collect::<Vec<_>>())),
                    ),
                    Some(Operation::Pure(compute)) => {
                        compute(&values.iter().map(Vec::as_slice).collect::<Vec<_>>(), &mut result)
                    }
                    _ => return Err(Stop::unsupported(format!("constant {}", expression.op.name()))),
                }
                result
            }
            Value::BlockAddress(function, label) => {
                let mut blocks = self.setting.module.function(*function).body.iter().flat_map(|body| &body.blocks);
                let block = blocks.position(|block| *block.name == **label);
                let address = block_address(
                    self.setting.target,
                    *function,
                    block.ok_or(Stop::unsupported("blockaddress of no block"))?,
                );
                each(&|width| Lane::block_address(Bits::from_u64(width, address)))
            }
            Value::Unmodelled(keyword) => return Err(Stop::unsupported(*keyword)),
            Value::Local(_) => return Err(Stop::unsupported("a local value in a constant")),
        })
    }

    fn evaluate_all<'o>(&self, operands: impl Iterator<Item = &'o Operand>) -> Result<Vec<Vec<Lane>>, Stop> {
        operands.map(|operand| self.evaluate(operand)).collect()
    }
}

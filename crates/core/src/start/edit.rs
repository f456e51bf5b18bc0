//! Shows a start state to the user, and applies their changes.

use lanestep_bits::FloatFormat;
use lanestep_data::build;
use lanestep_interp::Coverage;
use lanestep_interp::encode;
use lanestep_machine::RegisterKind;
use lanestep_target::{Address, Scalar};

use super::{
    Edit, GridShape, Preset, StartState, bare, generate,
    input::Input,
    supply::{IrOptions, run_ir},
    values,
};
use crate::{
    Case, Message,
    case::Runnable,
    inspect::used_registers,
    view::{ArgumentView, LaneFormat, LaneKind, StartView},
};

impl Case {
    /// A start state on which the IR is defined, where one can be found.
    pub fn start(&self, preset: Preset) -> StartState {
        match self.runnable() {
            Ok(runnable) => generate::preset(runnable, preset).store(runnable),
            Err(_) => StartState::empty(),
        }
    }

    /// What the user can set in a start state.
    pub fn describe(&self, state: &StartState) -> StartView {
        let Ok(runnable) = self.runnable() else { return StartView::default() };
        let Some(signature) = &runnable.signature else { return describe_bare(runnable, state) };
        let argument = |(parameter, text): (&lanestep_target::Parameter, &String)| {
            build!(ArgumentView {
                name: format!("%{}", parameter.name),
                ty: parameter.ty.to_string(),
                text: text.clone(),
                per_item: runnable.is_per_item(parameter),
            })
        };
        let inferred = || runnable.program.launch_layout(runnable.entry, &runnable.name, signature);
        build!(StartView {
            arguments: signature.parameters.iter().zip(&state.arguments).map(argument).collect(),
            is_kernel: runnable.is_kernel(),
            wave_size: runnable.program.wave_size(),
            layout: state.layout.clone().or_else(inferred),
        })
    }

    /// Says why a run cannot start from a state that was made for another case, if it cannot.
    pub fn accepts(&self, state: &StartState) -> Result<(), Message> {
        Input::load(self.runnable()?, state).map(drop)
    }

    /// The state with one change. Memory that the IR reads only because of it gets readable values.
    pub fn edit(&self, state: &StartState, edit: &Edit) -> Result<StartState, Message> {
        let (runnable, (mut input, arguments)) = (self.runnable()?, self.edited(state, edit)?);
        generate::fill_memory(runnable, &mut input);
        if matches!(edit, Edit::Layout(_)) {
            let started = input.start(runnable, input.initial_memory(runnable), false);
            started.map_err(|problem| runnable.message(&problem))?;
        }
        Ok(build!(StartState { arguments, ..input.store(runnable) }))
    }

    /// The same, but what the change does not set stays junk.
    pub(crate) fn edit_exactly(&self, state: &StartState, edit: &Edit) -> Result<StartState, Message> {
        let (input, arguments) = self.edited(state, edit)?;
        Ok(build!(StartState { arguments, ..input.store(self.runnable()?) }))
    }

    /// The changed input, and its arguments in the user's own spelling.
    fn edited(&self, state: &StartState, edit: &Edit) -> Result<(Input, Vec<String>), Message> {
        let runnable = self.runnable()?;
        let mut state = state.clone();
        let mut memory = None;
        let mut grid = state.grid.clone().unwrap_or_else(|| GridShape::wave(runnable.program.wave_size()));
        match edit {
            Edit::Argument { name, text } if runnable.is_bare() => {
                let mut input = Input::load(runnable, &state)?;
                bare::set(runnable, &mut input, name.trim(), text.trim())?;
                state = input.store(runnable);
            }
            Edit::Argument { name, text } => memory = set_argument(runnable, &mut state, name.trim(), text.trim())?,
            Edit::Memory { address, format, index, text } => {
                let start: Address =
                    address.parse().map_err(|_| Message::error(format!("`{address}` is no address")))?;
                let start = start.plus(u64::from(*index) * u64::from(format.bits.div_ceil(8)));
                memory = Some((start, elements(runnable, text, scalar_of(*format))?));
            }
            Edit::Grid { group_size, groups } => {
                state.grid = Some(build!(GridShape { group_size: *group_size, groups: *groups, ..grid }));
            }
            Edit::ActiveLanes(mask) => {
                mask.clone_into(&mut grid.active_lanes);
                state.grid = Some(grid);
            }
            Edit::Layout(layout) => state.layout.clone_from(layout),
            other => crate::convert::unhandled(other),
        }
        let mut input = Input::load(runnable, &state)?;
        input.memory.extend(memory.into_iter().map(|(address, bytes)| (address, bytes.into())));
        Ok((input, state.arguments))
    }
}

fn describe_bare(runnable: &Runnable, state: &StartState) -> StartView {
    let wave_size = runnable.program.wave_size();
    if runnable.is_kernel() {
        let arguments = Input::load(runnable, state).map(|input| bare::describe_kernel(runnable, &input));
        return build!(StartView {
            arguments: arguments.unwrap_or_default(),
            is_kernel: true,
            wave_size,
            layout: None
        });
    }
    let shown = used_registers(&*runnable.program, runnable.extent());
    let argument = |register: lanestep_machine::RegisterInfo| {
        let set = state.registers.iter().find(|(name, _)| name.eq_ignore_ascii_case(&register.name));
        build!(ArgumentView {
            ty: format!("{} bits", register.units * 32),
            text: set.map(|(_, text)| text.clone()).unwrap_or_default(),
            per_item: register.kind == RegisterKind::PerThread,
            name: register.name,
        })
    };
    let mut arguments: Vec<ArgumentView> = shown.iter().map(|shown| argument(shown.as_used().clone())).collect();
    // A register that only a callee reads has a value too.
    let is_listed = |name: &str| arguments.iter().any(|listed| listed.name.eq_ignore_ascii_case(name));
    let is_set = |name: &str| state.registers.iter().any(|(set, _)| set.eq_ignore_ascii_case(name));
    let mut others = runnable.program.registers();
    others.retain(|register| is_set(&register.name) && !is_listed(&register.name));
    arguments.extend(others.into_iter().map(argument));
    build!(StartView { arguments, wave_size })
}

/// Sets an argument or a register. For `[1, 2]` given to a pointer, the bytes to put there come back instead.
fn set_argument(
    runnable: &Runnable,
    state: &mut StartState,
    name: &str,
    text: &str,
) -> Result<Option<(Address, Vec<u8>)>, Message> {
    let position = runnable.parameters().iter().position(|parameter| parameter.name == name.trim_start_matches('%'));
    let Some(index) = position.filter(|&index| index < state.arguments.len()) else {
        state.registers.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
        state.registers.extend((!text.is_empty()).then(|| (name.to_owned(), text.to_owned())));
        return Ok(None);
    };
    let (&[leaf @ Scalar::Pointer { .. }], true) =
        (&runnable.parameters()[index].ty.leaves()[..], text.starts_with('['))
    else {
        text.clone_into(&mut state.arguments[index]);
        return Ok(None);
    };
    let mut input = Input::load(runnable, state)?;
    let item = input.grid.active_items().next().unwrap_or(0);
    let pointee = || runnable.pointee(leaf, input.argument(index, item)[0].to_u64(), &input.grid, item);
    let start = runnable.buffer_of(index, &input).unwrap_or_else(pointee);
    let options = IrOptions { step_limit: 100_000, picker: None, coverage: &mut Coverage::default(), observer: None };
    let reads = runnable.ir.as_ref().map(|ir| run_ir(runnable, ir, &mut input, options).reads).unwrap_or_default();
    let nearest = reads.iter().filter(|(address, _)| *address >= start).min_by_key(|(address, _)| *address);
    Ok(Some((start, elements(runnable, text, nearest.map_or(Scalar::Int(32), |(_, scalar)| *scalar))?)))
}

pub(super) fn elements(runnable: &Runnable, text: &str, scalar: Scalar) -> Result<Vec<u8>, Message> {
    let text = text.to_ascii_lowercase();
    let mut bytes = Vec::new();
    for (element, index) in values::elements(&text).into_iter().zip(0..) {
        let value = values::parse_leaf(element, scalar, index).map_err(Message::error)?;
        bytes.extend(encode(&value, runnable.target.is_big_endian()));
    }
    if bytes.is_empty() { Err(Message::error("a value is needed")) } else { Ok(bytes) }
}

fn scalar_of(format: LaneFormat) -> Scalar {
    let bits = u32::from(format.bits.max(8));
    match (format.kind, FloatFormat::of_width(bits)) {
        (LaneKind::Bfloat, _) => Scalar::Float(FloatFormat::BFloat),
        (LaneKind::Float, Some(float)) => Scalar::Float(float),
        _ => Scalar::Int(bits),
    }
}

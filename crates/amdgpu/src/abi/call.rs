//! The registers and stack slots that carry the arguments and result of a callable function or a shader.

use std::ops::Range;

use lanestep_bits::FloatFormat;
use lanestep_target::{Convention, Parameter, Scalar, Signature, Target};

use super::Era;
use crate::gpu::{GFX8, Gpu};

/// The SGPR that holds the stack pointer.
pub const STACK_POINTER: u16 = 32;
/// The VGPR in which a callable function gets its work-item ids, ten bits each.
pub const WORK_ITEM_IDS: u16 = 31;

/// The SGPRs in which a callable function gets launch values, and the attribute that says it needs none.
const LAUNCH_SGPRS: [(Range<u16>, &str); 8] = [
    (4..6, "amdgpu-no-dispatch-ptr"),
    (6..8, "amdgpu-no-queue-ptr"),
    (8..10, "amdgpu-no-implicitarg-ptr"),
    (10..12, "amdgpu-no-dispatch-id"),
    (12..13, "amdgpu-no-workgroup-id-x"),
    (13..14, "amdgpu-no-workgroup-id-y"),
    (14..15, "amdgpu-no-workgroup-id-z"),
    (15..16, "amdgpu-no-lds-kernel-id"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Sgpr(u16),
    Vgpr(u16),
    /// Bytes above the callee's incoming stack pointer, in each lane's scratch.
    Stack(u32),
}

/// What a slot holds. Leaves are numbered within their parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Bits `32 * word` and up of a leaf. Above a narrower leaf is its extension, or junk.
    Word { leaf: usize, word: u32 },
    /// A 16-bit leaf in the low half and, if `both`, the next leaf in the high half.
    Pair { leaf: usize, both: bool },
    /// A `half` or `bfloat` leaf, converted to `float`.
    Widened { leaf: usize },
    /// The bytes of a `byval` argument. Only on the stack.
    Copy { size: u64 },
    /// The low half of a flat pointer to a call's unnamed arguments, among which this one lies at `offset`.
    Listed { high: Location, offset: u64 },
}

/// One register, or one place on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub location: Location,
    pub content: Content,
}

/// The slots of one signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallLayout {
    /// For each parameter. A pixel shader's unused input has none.
    pub arguments: Vec<Vec<Slot>>,
    /// Empty if there is a `result_pointer`.
    pub result: Vec<Slot>,
    /// Where the scratch address comes in at which to store a result that is too large for registers.
    pub result_pointer: Option<Location>,
    /// For a variadic function: the halves of the flat pointer to its unnamed arguments, which follows the named ones.
    pub unnamed_list: Option<[Location; 2]>,
    /// The size of the stack arguments, for one lane.
    pub stack_bytes: u32,
}

impl CallLayout {
    pub fn new(signature: &Signature, target: &Target, gpu: Gpu) -> CallLayout {
        Self::in_era(signature, target, gpu, Era::of(target))
    }

    pub(super) fn in_era(signature: &Signature, target: &Target, gpu: Gpu, era: Era) -> CallLayout {
        let splitter = Splitter {
            packs: gpu.is(GFX8.onward()) || era.packs_vectors,
            raw_halves: gpu.is(GFX8.onward()) || era.raw_halves || target.flag("global-isel"),
        };
        let honour_inreg = era.honours_inreg
            || matches!(signature.convention, Convention::Shader(_))
            || signature.convention.is_graphics_call();
        let mut places = Places::new(signature, target, gpu);
        let result = place_result(signature, splitter.split(&signature.result));
        let result_pointer = result.is_none().then(|| places.next(false));
        let mut pixel_inputs = PixelInputs::new(signature, &mut places);
        let place = |parameter: &Parameter| {
            if let Some(size) = parameter.byval {
                let location = places.stack(size, parameter.align.unwrap_or(4));
                return vec![Slot { location, content: Content::Copy { size } }];
            }
            if pixel_inputs.as_mut().is_some_and(|inputs| inputs.skips(parameter)) {
                return Vec::new();
            }
            let pieces = splitter.split(parameter).into_iter();
            let mut locate = |piece: &Piece| match signature.convention {
                // This convention has no rule that widens a lone `i1` to a register's size.
                Convention::AmdgpuGfx | Convention::WholeWave if piece.is_flag => places.stack(4, 4),
                _ => places.next(parameter.inreg && honour_inreg),
            };
            pieces.map(|piece| Slot { location: locate(&piece), content: piece.content }).collect()
        };
        let (named, unnamed) = signature
            .parameters
            .split_at(signature.variadic_after.unwrap_or(usize::MAX).min(signature.parameters.len()));
        // A whole-wave function's first argument is EXEC itself.
        let in_exec = usize::from(signature.convention == Convention::WholeWave).min(named.len());
        let mut arguments = vec![Vec::new(); in_exec];
        arguments.extend(named[in_exec..].iter().map(place));
        let unnamed_list = signature.variadic_after.map(|_| [places.next(false), places.next(false)]);
        arguments.extend(unnamed_list.into_iter().flat_map(|list| place_unnamed(unnamed, list)));
        let result = result.unwrap_or_default();
        CallLayout { arguments, result, result_pointer, unnamed_list, stack_bytes: places.stack_bytes }
    }

    fn locations(&self) -> impl Iterator<Item = Location> {
        let arguments = self.arguments.iter().flatten().map(|slot| slot.location);
        arguments.chain(self.result_pointer).chain(self.unnamed_list.into_iter().flatten())
    }

    /// One more than the highest SGPR that holds an argument.
    pub(crate) fn sgpr_count(&self) -> u16 {
        self.locations()
            .map(|location| if let Location::Sgpr(sgpr) = location { sgpr + 1 } else { 0 })
            .max()
            .unwrap_or(0)
    }

    /// One more than the highest VGPR that holds an argument or the result.
    pub(crate) fn vgpr_count(&self) -> u16 {
        let locations = self.locations().chain(self.result.iter().map(|slot| slot.location));
        locations.map(|location| if let Location::Vgpr(vgpr) = location { vgpr + 1 } else { 0 }).max().unwrap_or(0)
    }
}

/// Whether every LLVM version makes a function of this convention preserve a register, in all lanes.
pub fn is_callee_saved(convention: &Convention, register: Location) -> bool {
    match register {
        _ if convention.is_entry_point() => false,
        Location::Vgpr(vgpr) => (40..256).contains(&vgpr) && vgpr & 8 != 0,
        Location::Sgpr(sgpr) if convention.is_graphics_call() => matches!(sgpr, 4..30 | 32 | 33 | 64..),
        Location::Sgpr(sgpr) => matches!(sgpr, 32..40 | 48..56 | 64..72 | 80..88 | 96..),
        Location::Stack(_) => false,
    }
}

/// The SGPRs in which a shader gets the address of its flat scratch, if it does. Its arguments follow them. Under
/// `mesa3d` a pointer to the scratch descriptor comes first.
pub(crate) fn shader_sgprs(target: &Target, gpu: Gpu) -> Range<u16> {
    let first = if target.triple_has("mesa3d") { 2 } else { 0 };
    let has_address = gpu.flat_scratch && !gpu.architected_flat_scratch() && !target.triple_has("amdpal");
    first..first + if has_address { 2 } else { 0 }
}

struct Piece {
    content: Content,
    /// Shaders return these in VGPRs, and the rest in SGPRs.
    is_float: bool,
    /// An `i1` outside a vector.
    is_flag: bool,
}

/// Cuts values into register-sized pieces.
struct Splitter {
    /// Two 16-bit elements of a vector share a register.
    packs: bool,
    /// A `half` is passed as its bits, and not as a `float`.
    raw_halves: bool,
}

impl Splitter {
    fn split(&self, parameter: &Parameter) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut first = 0;
        parameter.ty.for_each_part(0, &mut |element, lanes, _| {
            let end = first + lanes.unwrap_or(1) as usize;
            let is_float = matches!(element, Scalar::Float(_)) && element.bits() <= 32;
            let is_flag = element.bits() == 1 && lanes.is_none();
            if self.packs && element.bits() == 16 && lanes.is_some() {
                let is_float = element == Scalar::Float(FloatFormat::Half);
                let pair = |leaf| Piece { content: Content::Pair { leaf, both: leaf + 1 < end }, is_float, is_flag };
                pieces.extend((first..end).step_by(2).map(pair));
            } else if is_float && element.bits() == 16 && !self.raw_halves {
                pieces.extend((first..end).map(|leaf| Piece { content: Content::Widened { leaf }, is_float, is_flag }));
            } else if matches!(element, Scalar::Pointer { address_space: 7, .. }) {
                // Fat pointers travel as their descriptors, and then their offsets, which are their low words.
                let descriptors = (first..end).flat_map(|leaf| (1..5).map(move |word| Content::Word { leaf, word }));
                let offsets = (first..end).map(|leaf| Content::Word { leaf, word: 0 });
                pieces.extend(descriptors.chain(offsets).map(|content| Piece { content, is_float, is_flag }));
            } else {
                for leaf in first..end {
                    let words = 0..element.bits().div_ceil(32);
                    pieces.extend(words.map(|word| Piece { content: Content::Word { leaf, word }, is_float, is_flag }));
                }
            }
            first = end;
        });
        pieces
    }
}

/// Unnamed arguments lie in a buffer of the caller's, each at the next multiple of four bytes whatever its type.
fn place_unnamed(parameters: &[Parameter], [low, high]: [Location; 2]) -> impl Iterator<Item = Vec<Slot>> {
    parameters.iter().scan(0_u64, move |end, parameter| {
        let offset = *end;
        *end = offset.saturating_add(parameter.byval.unwrap_or(parameter.size)).min(1 << 30).next_multiple_of(4);
        Some(vec![Slot { location: low, content: Content::Listed { high, offset } }])
    })
}

/// `None` if the result does not fit in registers.
fn place_result(signature: &Signature, pieces: Vec<Piece>) -> Option<Vec<Slot>> {
    let is_shader = matches!(signature.convention, Convention::Shader(_));
    let mut sgprs = 0..44;
    let mut vgprs = 0..if is_shader || signature.convention.is_graphics_call() { 136 } else { 32 };
    let place = |piece: Piece| {
        let in_sgpr = is_shader && !piece.is_float;
        let location = if in_sgpr { Location::Sgpr(sgprs.next()?) } else { Location::Vgpr(vgprs.next()?) };
        Some(Slot { location, content: piece.content })
    };
    pieces.into_iter().map(place).collect()
}

/// The argument registers and stack space not yet given out.
struct Places {
    /// A bit for each free SGPR.
    sgprs: u64,
    vgprs: Range<u16>,
    stack_bytes: u32,
}

impl Places {
    fn new(signature: &Signature, target: &Target, gpu: Gpu) -> Places {
        let bits = |range: &Range<u16>| (1_u64 << range.end) - (1 << range.start);
        let (sgprs, vgprs) = match signature.convention {
            Convention::Shader(_) => (bits(&(shader_sgprs(target, gpu).end..44)), 0..136),
            Convention::AmdgpuGfx | Convention::WholeWave => (bits(&(4..30)), 0..32),
            _ => {
                let taken = LAUNCH_SGPRS.iter().filter(|(_, unneeded)| signature.attribute(unneeded).is_none());
                let first = if gpu.flat_scratch { 0 } else { 4 };
                (taken.fold(bits(&(first..30)), |free, (range, _)| free & !bits(range)), 0..WORK_ITEM_IDS)
            }
        };
        Places { sgprs, vgprs, stack_bytes: 0 }
    }

    fn next(&mut self, inreg: bool) -> Location {
        if inreg && self.sgprs != 0 {
            let sgpr = self.sgprs.trailing_zeros();
            self.sgprs &= self.sgprs - 1;
            return Location::Sgpr(sgpr as u16);
        }
        self.vgprs.next().map_or_else(|| self.stack(4, 4), Location::Vgpr)
    }

    fn stack(&mut self, size: u64, align: u64) -> Location {
        let offset = u64::from(self.stack_bytes).next_multiple_of(align.max(4));
        self.stack_bytes = offset.saturating_add(size.max(4)).min(1 << 30).next_multiple_of(4) as u32;
        Location::Stack(offset as u32)
    }
}

/// The hardware loads only those of a pixel shader's first 16 VGPR inputs that are enabled, and packs them.
struct PixelInputs {
    enabled: u32,
    next: u32,
}

impl PixelInputs {
    fn new(signature: &Signature, places: &mut Places) -> Option<PixelInputs> {
        const INTERPOLATED: u32 = 0x7f;
        const PERSPECTIVE: u32 = 0xf;
        const POSITION_W: u32 = 1 << 11;
        if !matches!(&signature.convention, Convention::Shader(stage) if stage == "ps") {
            return None;
        }
        let initial = signature.attribute("InitialPSInputAddr").and_then(|value| value.parse().ok()).unwrap_or(0);
        let inputs = signature.parameters.iter().filter(|parameter| !parameter.inreg).take(16).enumerate();
        let used = inputs.filter(|(_, parameter)| !parameter.flags.iter().any(|flag| flag == "unused"));
        let enabled = used.fold(initial, |enabled: u32, (index, _)| enabled | 1 << index);
        // The hardware hangs without an interpolation mode, so LLVM enables one, which takes v0 and v1.
        if enabled & INTERPOLATED == 0 || enabled & PERSPECTIVE == 0 && enabled & POSITION_W != 0 {
            places.vgprs.start = 2;
        }
        Some(PixelInputs { enabled, next: 0 })
    }

    fn skips(&mut self, parameter: &Parameter) -> bool {
        if parameter.inreg || self.next == 16 {
            return false;
        }
        self.next += 1;
        self.enabled >> (self.next - 1) & 1 == 0
    }
}

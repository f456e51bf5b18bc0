//! Every memory mnemonic: a way to find the address, times what is moved.

use super::atomic::{Atomic, Family, atomics};
use super::formatted::{self, Channels};
use crate::catalog::{Add, Row};
use crate::gpu::{ALL, GFX7, GFX8, GFX9, GFX11, GFX12, GFX942, GFX950, GFX1011, Gpus};

/// How an instruction finds its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Path {
    Scalar,
    ScalarBuffer,
    Buffer,
    Flat,
    Global,
    Scratch,
    Local,
}

/// Which bits of a register a narrow value occupies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    Low,
    High,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub bytes: u8,
    pub signed: bool,
    pub part: Part,
}

impl Size {
    pub const fn bytes(bytes: u8) -> Size {
        Size { bytes, signed: false, part: Part::Whole }
    }

    const fn signed(self) -> Size {
        Size { signed: true, ..self }
    }

    const fn at(self, part: Part) -> Size {
        Size { part, ..self }
    }

    pub fn words(self) -> u8 {
        self.bytes.div_ceil(4)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Load,
    Store,
    Atomic(&'static Atomic),
    /// Moves data between lanes through the LDS hardware, without touching its memory.
    Shuffle(Shuffle),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shuffle {
    Push,
    Pull,
    Swizzle,
}

#[derive(Clone, Copy)]
pub(crate) struct Variant {
    pub(super) path: Path,
    pub(super) action: Action,
    pub(super) size: Size,
    /// An LDS instruction with two addresses: the bytes that one unit of `offset0` and `offset1` stands for.
    pub(super) pair_stride: Option<u16>,
    /// An LDS atomic that returns the old value. The others ask for it with a modifier.
    pub(super) returns: bool,
    /// A buffer instruction that converts formats. Its `size` is that of its registers.
    pub(super) channels: Option<Channels>,
    /// A load that goes straight into LDS.
    pub(super) fills_lds: bool,
}

const BYTE: Size = Size::bytes(1);
const SHORT: Size = Size::bytes(2);
const GFX7_UP: Gpus = GFX7.onward();
const GFX9_UP: Gpus = GFX9.onward();
const GFX11_UP: Gpus = GFX11.onward();

/// A size, its name before gfx11, its name since, its name on LDS instructions, and who has it.
type Transfer = (Size, &'static str, &'static str, &'static str, Gpus);

const WORDS: [Transfer; 4] = [
    (Size::bytes(4), "dword", "b32", "b32", ALL),
    (Size::bytes(8), "dwordx2", "b64", "b64", ALL),
    (Size::bytes(12), "dwordx3", "b96", "b96", ALL),
    (Size::bytes(16), "dwordx4", "b128", "b128", ALL),
];

const NARROW_LOADS: [Transfer; 10] = [
    (BYTE, "ubyte", "u8", "u8", ALL),
    (BYTE.signed(), "sbyte", "i8", "i8", ALL),
    (SHORT, "ushort", "u16", "u16", ALL),
    (SHORT.signed(), "sshort", "i16", "i16", ALL),
    (BYTE.at(Part::Low), "ubyte_d16", "d16_u8", "u8_d16", GFX9_UP),
    (BYTE.at(Part::High), "ubyte_d16_hi", "d16_hi_u8", "u8_d16_hi", GFX9_UP),
    (BYTE.signed().at(Part::Low), "sbyte_d16", "d16_i8", "i8_d16", GFX9_UP),
    (BYTE.signed().at(Part::High), "sbyte_d16_hi", "d16_hi_i8", "i8_d16_hi", GFX9_UP),
    (SHORT.at(Part::Low), "short_d16", "d16_b16", "u16_d16", GFX9_UP),
    (SHORT.at(Part::High), "short_d16_hi", "d16_hi_b16", "u16_d16_hi", GFX9_UP),
];

const NARROW_STORES: [Transfer; 4] = [
    (BYTE, "byte", "b8", "b8", ALL),
    (SHORT, "short", "b16", "b16", ALL),
    (BYTE.at(Part::High), "byte_d16_hi", "d16_hi_b8", "b8_d16_hi", GFX9_UP),
    (SHORT.at(Part::High), "short_d16_hi", "d16_hi_b16", "b16_d16_hi", GFX9_UP),
];

/// The first three also have atomics.
const VECTOR_PATHS: [(Path, &str, Gpus); 4] = [
    (Path::Buffer, "buffer", ALL),
    (Path::Flat, "flat", GFX7_UP),
    (Path::Global, "global", GFX9_UP),
    (Path::Scratch, "scratch", GFX9_UP),
];

pub(crate) fn list(add: Add) {
    let mut add = |name: String, gpus: Gpus, variant: Variant| add(name, gpus, Row::Memory(variant));
    list_scalar(&mut add);
    list_transfers(&mut add, Action::Load, ["load", "read"], &NARROW_LOADS);
    list_transfers(&mut add, Action::Store, ["store", "write"], &NARROW_STORES);
    list_loads_into_lds(&mut add);
    formatted::list(&mut add);
    atomics().for_each(|atomic| list_atomic(&mut add, atomic));
    let shuffles = [
        ("permute", Shuffle::Push, GFX8.onward()),
        ("bpermute", Shuffle::Pull, GFX8.onward()),
        ("swizzle", Shuffle::Swizzle, ALL),
    ];
    for (name, shuffle, gpus) in shuffles {
        add(format!("ds_{name}_b32"), gpus, variant(Path::Local, Action::Shuffle(shuffle), Size::bytes(4)));
    }
}

type AddVariant<'a> = &'a mut dyn FnMut(String, Gpus, Variant);

pub(super) fn variant(path: Path, action: Action, size: Size) -> Variant {
    Variant { path, action, size, pair_stride: None, returns: false, channels: None, fills_lds: false }
}

fn list_loads_into_lds(add: AddVariant) {
    let sizes = NARROW_LOADS[..4].iter().chain(&WORDS).filter(|(size, ..)| size.bytes != 8);
    for &(size, name, ..) in sizes {
        let on = |path| Variant { fills_lds: true, ..variant(path, Action::Load, size) };
        add(
            format!("global_load_lds_{name}"),
            if size.bytes > 4 { GFX950 } else { GFX942.to(GFX950) },
            on(Path::Global),
        );
        if size.bytes <= 4 {
            add(format!("scratch_load_lds_{name}"), GFX942.to(GFX950), on(Path::Scratch));
        }
    }
}

fn list_scalar(add: AddVariant) {
    for (path, prefix) in [(Path::Scalar, "s"), (Path::ScalarBuffer, "s_buffer")] {
        let load = |size| variant(path, Action::Load, size);
        for (words, old) in [(1, ""), (2, "x2"), (4, "x4"), (8, "x8"), (16, "x16")] {
            let size = Size::bytes(4 * words);
            add(format!("{prefix}_load_dword{old}"), ALL, load(size));
            add(format!("{prefix}_load_b{}", 32 * u32::from(words)), GFX11_UP, load(size));
            if words <= 4 {
                add(format!("{prefix}_store_dword{old}"), GFX8.to(GFX1011), variant(path, Action::Store, size));
            }
        }
        for (size, _, name, ..) in NARROW_LOADS[..4].iter().chain(&WORDS[2..3]) {
            add(format!("{prefix}_load_{name}"), GFX12, load(*size));
        }
    }
}

fn list_transfers(add: AddVariant, action: Action, [verb, old_verb]: [&str; 2], narrow: &[Transfer]) {
    for &(size, old, new, local, gpus) in narrow.iter().chain(&WORDS) {
        for (path, prefix, path_gpus) in VECTOR_PATHS {
            add(format!("{prefix}_{verb}_{old}"), gpus.and(path_gpus), variant(path, action, size));
            add(format!("{prefix}_{verb}_{new}"), GFX11_UP, variant(path, action, size));
        }
        let single = variant(Path::Local, action, size);
        add(format!("ds_{old_verb}_{local}"), if size.bytes > 8 { GFX7_UP } else { gpus }, single);
        add(format!("ds_{verb}_{local}"), GFX11_UP, single);
        if matches!(size.bytes, 4 | 8) {
            for (old, new, elements) in [("", "", 1), ("st64", "_stride64", 64)] {
                let pair = Variant { pair_stride: Some(u16::from(size.bytes) * elements), ..single };
                add(format!("ds_{old_verb}2{old}_{local}"), ALL, pair);
                add(format!("ds_{verb}_2addr{new}_{local}"), GFX11_UP, pair);
            }
        }
    }
}

fn list_atomic(add: AddVariant, atomic: &'static Atomic) {
    for (&(spelling, family), &bits) in
        atomic.spellings.iter().flat_map(|spelling| atomic.widths.iter().map(move |bits| (spelling, bits)))
    {
        let (width, doubled) = if bits == 64 { ("64", "_x2") } else { ("32", "") };
        let name = spelling.replace('#', width).replace('%', doubled);
        let on = |path| variant(path, Action::Atomic(atomic), Size::bytes((bits / 8) as u8));
        let each = match family {
            Family::Memory(gpus) => [gpus; 3],
            Family::Each { buffer, flat, global } => [buffer, flat, global],
            Family::Local(gpus) => {
                let (operation, ty) = name.rsplit_once('_').unwrap_or_default();
                add(format!("ds_{operation}_rtn_{ty}"), gpus, Variant { returns: true, ..on(Path::Local) });
                if !operation.ends_with("xchg") {
                    add(format!("ds_{name}"), gpus, on(Path::Local));
                }
                continue;
            }
        };
        for ((path, prefix, path_gpus), gpus) in VECTOR_PATHS.into_iter().zip(each) {
            add(format!("{prefix}_atomic_{name}"), gpus.and(path_gpus), on(path));
        }
    }
}

impl Variant {
    pub fn group(self) -> &'static str {
        match self.path {
            Path::Scalar | Path::ScalarBuffer => "Scalar memory",
            Path::Buffer => "Buffer memory",
            Path::Flat | Path::Global | Path::Scratch => "Flat, global and scratch memory",
            Path::Local => "LDS",
        }
    }

    pub fn explanation(self) -> String {
        if let Some(channels) = self.channels {
            return channels.explanation(matches!(self.action, Action::Load));
        }
        let place = match self.path {
            Path::Scalar => "memory, once for the whole wave",
            Path::ScalarBuffer => "a buffer, once for the whole wave",
            Path::Buffer => "a buffer, or scratch, described by four SGPRs",
            Path::Flat => "global memory, LDS or scratch, as each lane's address says",
            Path::Global => "global memory",
            Path::Scratch => "each lane's own scratch",
            Path::Local => "the workgroup's LDS",
        };
        let Size { bytes, signed, part } = self.size;
        let amount = match (bytes, self.pair_stride) {
            (_, Some(_)) => format!("two values of {bytes} bytes, each at its own offset,"),
            (1, _) => "a byte".to_owned(),
            _ => format!("{bytes} bytes"),
        };
        let half = ["", "the low half of ", "the high half of "][part as usize];
        match self.action {
            Action::Load if self.fills_lds => {
                format!("Loads {amount} from {place} straight into LDS, where each lane has a slot from M0 on.")
            }
            Action::Load if bytes >= 4 => format!("Loads {amount} from {place}."),
            Action::Load => {
                let extension = if signed { "sign-extended" } else { "zero-extended" };
                format!("Loads {amount}, {extension} into {half}a register, from {place}.")
            }
            Action::Store if part == Part::High => format!("Stores {amount} from {half}a register to {place}."),
            Action::Store => format!("Stores {amount} to {place}."),
            Action::Atomic(atomic) => {
                let returns = match (self.path, self.returns) {
                    (Path::Local, true) => " Returns the old value.",
                    (Path::Local, false) => "",
                    _ => " It can return the old value.",
                };
                format!("Atomically {}, lane by lane, in {place}.{returns}", atomic.action)
            }
            Action::Shuffle(Shuffle::Push) => {
                "Each lane sends its value to the lane that its address, divided by 4, names.".into()
            }
            Action::Shuffle(Shuffle::Pull) => {
                "Each lane takes the value of the lane that its address, divided by 4, names.".into()
            }
            Action::Shuffle(Shuffle::Swizzle) => "Each lane takes the value of another, by a fixed pattern.".into(),
        }
    }
}

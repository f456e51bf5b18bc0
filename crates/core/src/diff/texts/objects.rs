//! Each text's globals and constants. The two texts lay them out differently, so they are compared by name.

use std::{ops::Range, rc::Rc};

use lanestep_interp::encode;
use lanestep_ir::{DataLayout, Module};
use lanestep_machine::Memory;
use lanestep_target::{Address, Scalar, Space, address};

use crate::case::Runnable;
use crate::start::numbers::{Numbers, Style};

/// Of a larger object, only this many bytes are varied, or compared when it is pointed at.
const MOST_BYTES: u64 = 4096;
/// Labels that name a block of objects or a literal pool, and no object.
const NO_OBJECTS: [&str; 7] = [".LANCHOR", ".L_MergedGlobals", "_MergedGlobals", ".LCPI", ".LJTI", ".Ltmp", ".Lfunc"];

struct Object {
    name: Rc<str>,
    bytes: Range<u64>,
    is_writable: bool,
    /// The IR declares it, so its first value is not the text's to give.
    is_declared: bool,
}

/// In order of address.
pub(super) struct Objects(Vec<Object>);

/// A byte, as both sides know it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    At(Address),
    In(Rc<str>, u64),
}

/// What a pointer into a text's own data means.
#[derive(PartialEq, Eq)]
pub(super) enum Pointee {
    Global(Place),
    /// The bytes from there on.
    Constant(Vec<u8>),
}

impl Objects {
    pub fn of(runnable: &Runnable, module: &Module) -> Self {
        let (layout, sizes) = (runnable.program.layout(), DataLayout::of_target(&runnable.target));
        let declared = module.globals.iter().filter_map(|global| {
            let start = layout.symbols.find(&global.name).filter(|_| global.address_space != 3)?.address;
            let bytes = start..start.saturating_add(sizes.alloc_size(&global.ty).max(1));
            Some(Object { name: global.name.as_str().into(), bytes, is_writable: true, is_declared: true })
        });
        let is_object = |name: &&str| {
            let is_numbered =
                name.strip_prefix(".L").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            !is_numbered
                && !NO_OBJECTS.iter().any(|prefix| name.starts_with(prefix))
                && layout.symbols.find(name).is_none()
        };
        let own = layout.names().filter(is_object).filter_map(|name| {
            let start = layout.evaluate(&format!("\"{name}\""), 0).ok()? as u64;
            let section = layout.writable().iter().find(|bytes| bytes.contains(&start));
            let is_set = |at: &u64| !runnable.image.is_junk(Address::global(*at));
            let end = section.map_or_else(
                || start.saturating_add((start..).take(MOST_BYTES as usize).take_while(is_set).count() as u64),
                |it| it.end,
            );
            let is_data =
                start < end && start >= address::NULL_GUARD && (section.is_none() || !name.starts_with(".Llisted"));
            is_data.then(|| Object {
                name: name.into(),
                bytes: start..end,
                is_writable: section.is_some(),
                is_declared: false,
            })
        });
        let mut objects: Vec<Object> = declared.chain(own).collect();
        objects.sort_by(|a, b| (a.bytes.start, !a.is_declared, &a.name).cmp(&(b.bytes.start, !b.is_declared, &b.name)));
        objects.dedup_by_key(|object| object.bytes.start);
        let names: Vec<Rc<str>> = objects.iter().map(|object| common_name(&object.name).into()).collect();
        let mut sorted = names.clone();
        sorted.sort();
        for (index, name) in names.into_iter().enumerate() {
            let next = objects.get(index + 1).map_or(u64::MAX, |next| next.bytes.start);
            let object = &mut objects[index];
            object.bytes.end = object.bytes.end.min(next);
            if sorted.get(sorted.partition_point(|other| *other < name) + 1) != Some(&name) {
                object.name = name;
            }
        }
        Self(objects)
    }

    fn around(&self, address: Address) -> Option<&Object> {
        let object = &self.0[self.0.partition_point(|object| object.bytes.start <= address.offset).checked_sub(1)?];
        (address.space == Space::Global && object.bytes.contains(&address.offset)).then_some(object)
    }

    pub fn place(&self, address: Address) -> Place {
        let object = self.around(address);
        object.map_or(Place::At(address), |object| {
            Place::In(Rc::clone(&object.name), address.offset - object.bytes.start)
        })
    }

    pub fn is_constant(&self, address: Address) -> bool {
        self.around(address).is_some_and(|object| !object.is_writable)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|object| *object.name == *name)
    }

    pub fn pointee(&self, pointer: u64, image: &Memory) -> Option<Pointee> {
        let object = self.around(Address::global(pointer))?;
        Some(match object.is_writable {
            true => Pointee::Global(self.place(Address::global(pointer))),
            false => Pointee::Constant(contents(pointer..object.bytes.end, image)),
        })
    }

    /// Each global that the text gives a first value, and that value.
    pub fn initial_values<'a>(&'a self, image: &'a Memory) -> impl Iterator<Item = (&'a str, Vec<u8>)> {
        let own = self.0.iter().filter(|object| object.is_writable && !object.is_declared);
        own.map(|object| (&*object.name, contents(object.bytes.clone(), image)))
    }

    /// Whether [`Objects::vary`] would change any.
    pub fn varies(&self, changes_own: bool) -> bool {
        self.0.iter().any(|object| object.is_declared || object.is_writable && changes_own)
    }

    /// Gives globals values that depend on the seed and on their names alone.
    pub fn vary(&self, memory: &mut Memory, seed: u64, style: Style, changes_own: bool, big_endian: bool) {
        for object in self.0.iter().filter(|object| object.is_declared || object.is_writable && changes_own) {
            let seed = object.name.bytes().fold(seed, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
            let mut numbers = Numbers::new(seed, style, &[]);
            let size = (object.bytes.end - object.bytes.start).min(MOST_BYTES) as usize;
            let words = std::iter::repeat_with(|| encode(&numbers.pick(Scalar::Int(32)), big_endian));
            memory.initialise(Address::global(object.bytes.start), &words.flatten().take(size).collect::<Vec<u8>>());
        }
    }
}

/// Without the zeros at the end, which may be padding.
fn contents(bytes: Range<u64>, image: &Memory) -> Vec<u8> {
    let set = bytes.take(MOST_BYTES as usize).map(Address::global).take_while(|at| !image.is_junk(*at));
    let mut bytes: Vec<u8> = set.map(|at| image.byte(at)).collect();
    bytes.truncate(bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1));
    bytes
}

/// `count` for clang's `f.count` and for GCC's `count.0`.
fn common_name(name: &str) -> &str {
    name.rsplit('.').find(|part| part.starts_with(|c: char| !c.is_ascii_digit())).unwrap_or(name)
}

impl Place {
    fn moved(&self, to: impl Fn(u64) -> u64) -> Self {
        match self {
            Self::At(address) => Self::At(Address::new(address.space, to(address.offset))),
            Self::In(name, offset) => Self::In(Rc::clone(name), to(*offset)),
        }
    }

    pub fn plus(&self, bytes: u64) -> Self {
        self.moved(|offset| offset.wrapping_add(bytes))
    }

    pub fn aligned(&self, size: u64) -> Self {
        self.moved(|offset| offset / size * size)
    }
}

//! Sizes, alignments and field offsets, from a data layout string.

use lanestep_target::Target;

use crate::{StructType, Type};

/// Sizes and alignments are in bytes unless a name says bits. Sizes saturate, and an unsized type has size 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataLayout {
    pub big_endian: bool,
    pub alloca_address_space: u32,
    pub stack_align: Option<u64>,
    pointers: Vec<PointerLayout>,
    ints: Vec<Alignment>,
    floats: Vec<Alignment>,
    vectors: Vec<Alignment>,
    aggregate: Alignment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Alignment {
    bits: u32,
    abi: u64,
    preferred: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PointerLayout {
    space: u32,
    alignment: Alignment,
    index_bits: u32,
}

impl Alignment {
    const fn natural(bits: u32) -> Alignment {
        let bytes = (bits.div_ceil(8) as u64).next_power_of_two();
        Alignment { bits, abi: bytes, preferred: bytes }
    }

    /// From the `abi[:preferred]` of a specification, which are in bits.
    fn specified(bits: u32, fields: &[u32]) -> Option<Alignment> {
        let bytes = |bits: u32| Some(u64::from(bits / 8).max(1)).filter(|bytes| bytes.is_power_of_two());
        let abi = bytes(*fields.first()?)?;
        Some(Alignment { bits, abi, preferred: fields.get(1).map_or(Some(abi), |bits| bytes(*bits))? })
    }
}

impl Default for DataLayout {
    /// LangRef's defaults.
    fn default() -> Self {
        let mut ints = [1, 8, 16, 32].map(Alignment::natural).to_vec();
        ints.push(Alignment { bits: 64, abi: 4, preferred: 8 });
        DataLayout {
            big_endian: false,
            alloca_address_space: 0,
            stack_align: None,
            pointers: vec![PointerLayout { space: 0, alignment: Alignment::natural(64), index_bits: 64 }],
            ints,
            floats: Vec::new(),
            vectors: Vec::new(),
            aggregate: Alignment { bits: 0, abi: 1, preferred: 8 },
        }
    }
}

impl DataLayout {
    pub fn parse(text: &str) -> Result<DataLayout, String> {
        let mut layout = DataLayout::default();
        for part in text.split('-').filter(|part| !part.is_empty()) {
            layout.apply(part).ok_or_else(|| format!("`{part}` is not a data layout specification"))?;
        }
        Ok(layout)
    }

    /// The layout that llc uses for a target. It takes no notice of the module's own.
    pub fn of_target(target: &Target) -> DataLayout {
        let text = target.arch.data_layout(target);
        DataLayout { big_endian: target.is_big_endian(), ..DataLayout::parse(text).expect("a built-in layout") }
    }

    fn apply(&mut self, part: &str) -> Option<()> {
        let (kind, rest) = part.split_at_checked(1)?;
        let number = |field: &str| if field.is_empty() { Some(0) } else { field.parse::<u32>().ok() };
        // Pointer specifications may carry letters and a name that do not bear on layout.
        let rest = if kind == "p" { rest.trim_start_matches(['u', 'e']) } else { rest };
        let fields = || rest.split(':').map(|field| number(field.split('(').next()?)).collect::<Option<Vec<u32>>>();
        match kind {
            "e" | "E" => self.big_endian = kind == "E",
            "A" => self.alloca_address_space = number(rest)?,
            "S" => self.stack_align = Some(u64::from(number(rest)? / 8)).filter(|&bytes| bytes != 0),
            "a" => self.aggregate = Alignment::specified(0, &fields()?[1..])?,
            "p" => {
                let fields = fields()?;
                let bits = *fields.get(1).filter(|bits| (1..=1024).contains(*bits))?;
                let alignment = Alignment::specified(bits, &fields[2..])?;
                let index_bits = fields.get(4).map_or(bits, |index| (*index).clamp(1, bits));
                self.pointers.retain(|pointer| pointer.space != fields[0]);
                self.pointers.push(PointerLayout { space: fields[0], alignment, index_bits });
            }
            "i" | "f" | "v" if rest != "e" => {
                let fields = fields()?;
                let table = match kind {
                    "i" => &mut self.ints,
                    "f" => &mut self.floats,
                    _ => &mut self.vectors,
                };
                table.retain(|entry| entry.bits != fields[0]);
                let at = table.partition_point(|entry| entry.bits < fields[0]);
                table.insert(at, Alignment::specified(fields[0], &fields[1..])?);
            }
            "v" | "m" | "n" | "F" | "G" | "P" | "s" => {}
            _ => return None,
        }
        Some(())
    }

    fn pointer(&self, space: u32) -> &PointerLayout {
        let find = |space| self.pointers.iter().find(|pointer| pointer.space == space);
        find(space).or_else(|| find(0)).unwrap_or(&self.pointers[0])
    }

    pub fn pointer_bits(&self, space: u32) -> u32 {
        self.pointer(space).alignment.bits
    }

    /// The width of `getelementptr`'s arithmetic.
    pub fn index_bits(&self, space: u32) -> u32 {
        self.pointer(space).index_bits
    }

    /// The bits of a value. A vector's lanes are packed; an aggregate includes its padding.
    pub fn size_in_bits(&self, ty: &Type) -> u64 {
        match ty {
            Type::Int(bits) => u64::from(*bits),
            Type::Float(kind) => u64::from(kind.bits()),
            Type::Ptr(space) => u64::from(self.pointer_bits(*space)),
            Type::Vector(lanes, element) | Type::ScalableVector(lanes, element) => {
                u64::from(*lanes) * self.size_in_bits(element)
            }
            Type::Array(..) | Type::Struct(_) => self.store_size(ty).saturating_mul(8),
            Type::Opaque(_) if ty.holds_named_barriers() => 128,
            _ => 0,
        }
    }

    /// The bytes that a store writes.
    pub fn store_size(&self, ty: &Type) -> u64 {
        match ty {
            Type::Array(length, element) => length.saturating_mul(self.alloc_size(element)),
            Type::Struct(structure) => self.place_fields(structure, &mut |_| {}),
            _ => self.size_in_bits(ty).div_ceil(8),
        }
    }

    /// The distance between the elements of an array of `ty`.
    pub fn alloc_size(&self, ty: &Type) -> u64 {
        round_up(self.store_size(ty), self.abi_align(ty))
    }

    pub fn abi_align(&self, ty: &Type) -> u64 {
        self.alignment(ty).abi
    }

    /// The alignment of an alloca or global that states none.
    pub fn preferred_align(&self, ty: &Type) -> u64 {
        self.alignment(ty).preferred
    }

    pub fn field_offsets(&self, structure: &StructType) -> Vec<u64> {
        let mut offsets = Vec::with_capacity(structure.fields.len());
        self.place_fields(structure, &mut |offset| offsets.push(offset));
        offsets
    }

    /// Where a field or element starts in a struct or array, or a whole-byte lane in a vector.
    pub fn member_offset(&self, ty: &Type, index: u64) -> u64 {
        match ty {
            Type::Struct(structure) => self.field_offsets(structure).get(index as usize).copied().unwrap_or(0),
            Type::Array(_, element) => index.wrapping_mul(self.alloc_size(element)),
            _ => index.wrapping_mul(self.store_size(ty.scalar())),
        }
    }

    /// Reports each field's offset and returns the struct's size.
    fn place_fields(&self, structure: &StructType, place: &mut dyn FnMut(u64)) -> u64 {
        let (mut end, mut widest) = (0u64, 1);
        for field in &structure.fields {
            let natural = self.abi_align(field);
            let align = if structure.packed { 1 } else { natural };
            let offset = round_up(end, align);
            place(offset);
            end = offset.saturating_add(round_up(self.store_size(field), natural));
            widest = widest.max(align);
        }
        round_up(end, widest)
    }

    fn alignment(&self, ty: &Type) -> Alignment {
        let listed_or_natural = |table: &[Alignment]| {
            let bits = self.size_in_bits(ty) as u32;
            table.iter().copied().find(|entry| entry.bits == bits).unwrap_or(Alignment::natural(bits))
        };
        match ty {
            Type::Int(bits) => {
                let wide_enough = self.ints.iter().find(|entry| entry.bits >= *bits);
                wide_enough.or(self.ints.last()).copied().unwrap_or(Alignment::natural(*bits))
            }
            Type::Float(_) => listed_or_natural(&self.floats),
            Type::Vector(..) | Type::ScalableVector(..) => listed_or_natural(&self.vectors),
            Type::Ptr(space) => self.pointer(*space).alignment,
            Type::Array(_, element) => self.alignment(element),
            Type::Struct(structure) if structure.packed => Alignment { abi: 1, ..self.aggregate },
            Type::Struct(structure) => {
                let widest = structure.fields.iter().map(|field| self.abi_align(field)).max().unwrap_or(1);
                let Alignment { abi, preferred, .. } = self.aggregate;
                Alignment { bits: 0, abi: abi.max(widest), preferred: preferred.max(widest) }
            }
            _ => Alignment::natural(8),
        }
    }
}

fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

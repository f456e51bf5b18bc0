//! A wasm module, read as far as splitting needs, and written again with some sections changed.

use anyhow::{Context, Result, bail};
use std::borrow::Cow;
use wasm_encoder::{ConstExpr, Encode, RawSection, SectionId};
use wasmparser::{BinaryReader, DataKind, ExternalKind, KnownCustom, Name, Operator, Parser, Payload, TypeRef};

#[derive(Default)]
pub struct Module<'a> {
    pub sections: Vec<Section<'a>>,
    /// Those that it defines. The imported ones come before them in its numbering.
    pub functions: Vec<Function<'a>>,
    pub imported_functions: usize,
    pub exported_functions: Vec<usize>,
    /// Each with the place of its bytes in the file.
    pub segments: Vec<(usize, Segment<&'a [u8]>)>,
    pub globals: u32,
    /// The values of its `i32` globals that never change.
    pub constants: Vec<usize>,
    pub memory_pages: u64,
}

#[derive(Clone)]
pub struct Section<'a> {
    pub id: u8,
    /// A custom section's name, and the rest of it.
    pub custom: Option<(&'a str, &'a [u8])>,
    /// The place of `bytes` in the file.
    pub offset: usize,
    pub bytes: Cow<'a, [u8]>,
}

pub struct Function<'a> {
    pub name: &'a str,
    /// The place of `body` in the file.
    pub offset: usize,
    pub body: &'a [u8],
}

pub struct Segment<Bytes> {
    pub address: usize,
    pub bytes: Bytes,
}

impl Encode for Segment<Vec<u8>> {
    fn encode(&self, sink: &mut Vec<u8>) {
        const IN_FIRST_MEMORY: u8 = 0;
        sink.push(IN_FIRST_MEMORY);
        ConstExpr::i32_const(self.address as i32).encode(sink);
        self.bytes.encode(sink);
    }
}

impl<'a> Module<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        let mut module = Module::default();
        for payload in Parser::new(0).parse_all(file) {
            let payload = payload?;
            if let Some((id, range)) = payload.as_section() {
                let custom =
                    if let Payload::CustomSection(it) = &payload { Some((it.name(), it.data())) } else { None };
                module.sections.push(Section { id, custom, offset: range.start, bytes: file[range].into() });
            }
            module.take(payload)?;
        }
        Ok(module)
    }

    fn take(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    match import?.ty {
                        TypeRef::Func(_) => self.imported_functions += 1,
                        TypeRef::Global(_) => self.globals += 1,
                        _ => {}
                    }
                }
            }
            Payload::MemorySection(memories) => {
                self.memory_pages = memories.into_iter().next().context("there is no memory")??.initial;
            }
            Payload::GlobalSection(globals) => {
                self.globals += globals.count();
                for global in globals {
                    let global = global?;
                    self.constants.extend(number(&global.init_expr).filter(|_| !global.ty.mutable));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    self.exported_functions
                        .extend((export.kind == ExternalKind::Func).then_some(export.index as usize));
                }
            }
            Payload::CodeSectionEntry(body) => {
                self.functions.push(Function { name: "", offset: body.range().start, body: body.as_bytes() });
            }
            Payload::DataSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    let DataKind::Active { offset_expr, .. } = segment.kind else { bail!("a data segment is passive") };
                    let address = number(&offset_expr).context("a data segment has no fixed address")?;
                    let offset = segment.range.end - segment.data.len();
                    self.segments.push((offset, Segment { address, bytes: segment.data }));
                }
            }
            Payload::CustomSection(section) => {
                let KnownCustom::Name(subsections) = section.as_known() else { return Ok(()) };
                for subsection in subsections {
                    let Name::Function(names) = subsection? else { continue };
                    for naming in names {
                        let naming = naming?;
                        if let Some(defined) = (naming.index as usize).checked_sub(self.imported_functions) {
                            self.functions[defined].name = naming.name;
                        }
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// What its memory starts with.
    pub fn image(&self) -> Vec<u8> {
        let mut image = Vec::new();
        for (_, Segment { address, bytes }) in &self.segments {
            image.resize(image.len().max(address + bytes.len()), 0);
            image[*address..][..bytes.len()].copy_from_slice(bytes);
        }
        image
    }

    pub fn edit(&self) -> Edited<'a> {
        Edited(self.sections.clone())
    }
}

pub struct Edited<'a>(Vec<Section<'a>>);

impl Edited<'_> {
    fn section(&mut self, id: SectionId) -> Result<&mut Vec<u8>> {
        let section = self.0.iter_mut().find(|section| section.id == id as u8);
        Ok(section.with_context(|| format!("there is no {id:?} section"))?.bytes.to_mut())
    }

    pub fn replace(mut self, id: SectionId, entries: &[impl Encode]) -> Result<Self> {
        *self.section(id)? = encoded(entries);
        Ok(self)
    }

    /// Adds an entry, already encoded, at the end of a section.
    pub fn append(mut self, id: SectionId, entry: &[u8]) -> Result<Self> {
        let section = self.section(id)?;
        let mut reader = BinaryReader::new(section, 0);
        let count = encoded(&(reader.read_var_u32()? + 1));
        *section = [&count, &section[reader.current_position()..], entry].concat();
        Ok(self)
    }

    pub fn without(mut self, is_unwanted: impl Fn(&Section) -> bool) -> Self {
        self.0.retain(|section| !is_unwanted(section));
        self
    }

    pub fn finish(self) -> Vec<u8> {
        let mut module = wasm_encoder::Module::new();
        for Section { id, bytes, .. } in &self.0 {
            module.section(&RawSection { id: *id, data: bytes });
        }
        module.finish()
    }
}

fn number(expression: &wasmparser::ConstExpr) -> Option<usize> {
    let Ok(Operator::I32Const { value }) = expression.get_operators_reader().read() else { return None };
    Some(value as usize)
}

pub fn encoded(value: &(impl Encode + ?Sized)) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.encode(&mut bytes);
    bytes
}

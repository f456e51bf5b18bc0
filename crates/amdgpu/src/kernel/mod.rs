//! What a kernel's own text says about its launch: the descriptor, and the metadata of code object versions 2 and up.

mod hidden;
mod yaml;

use lanestep_machine::asm::{Layout, constant};
use lanestep_machine::kernel::{Argument, Passing};
use lanestep_machine::{Diagnostic, Format, Kind, Memory};
use lanestep_target::address::KERNEL_ARGUMENTS;
use lanestep_target::{Address, Grid};

use self::hidden::{Hidden, VERSION_5_BYTES};
use self::yaml::{Node, error, plain};
use crate::launch::Descriptor;

const BLOCKS: [&str; 2] = ["amdgpu_metadata", "amd_amdgpu_hsa_metadata"];
/// The most bytes of arguments, even if they overlap.
const MAX_SEGMENT: u64 = 8 << 10;
/// Two tiles of 32 by 32 words.
const LDS_OF_LARGE_TILES: u32 = 8192;

/// A kernel that comes without IR.
pub(crate) struct Kernel {
    arguments: Option<Vec<Argument>>,
    required_group_size: Option<[u32; 3]>,
    most_items: u32,
    fixed_lds: u32,
    /// Whether it uses the work-item's id in y. A compiler that cannot tell asks for all three ids.
    is_planar: bool,
    hidden: Vec<Hidden>,
}

impl Kernel {
    /// The kernel that starts at `entry`, if a descriptor says that one does. `text` is all of the asm.
    pub fn find(layout: &Layout, entry: usize, name: &str, text: &str) -> Result<Option<Kernel>, Diagnostic> {
        let Some(descriptor) = Descriptor::find(layout, entry, name) else { return Ok(None) };
        let version = layout.directives.iter().find(|directive| directive.name == ".amdhsa_code_object_version");
        let has_version_5 = version.is_none_or(|version| constant(&version.arguments) >= Some(5));
        let own_bytes = descriptor.value("kernarg_size").and_then(|size| u64::from(size).checked_sub(VERSION_5_BYTES));
        let lds = descriptor.value("group_segment_fixed_size").or(descriptor.value("group_segment_byte_size"));
        let mut kernel = Kernel {
            arguments: None,
            required_group_size: None,
            most_items: Grid::MAX_GROUP_SIZE,
            fixed_lds: lds.unwrap_or(0),
            is_planar: descriptor.id_count() == 2 || descriptor.id_count() == 3 && unpacks_y(layout, entry),
            hidden: own_bytes.filter(|_| has_version_5).map(Hidden::of_version_5).unwrap_or_default(),
        };
        for root in metadata(text)? {
            let kernels = root.get(&["amdhsakernels", "kernels"]).map(Node::items).unwrap_or_default();
            if let Some(own) = kernels.iter().find(|kernel| is_named(kernel, name)) {
                kernel.follow(own)?;
            }
        }
        Ok(Some(kernel))
    }

    fn follow(&mut self, metadata: &Node) -> Result<(), Diagnostic> {
        let property = |key| {
            metadata
                .get(&[key])
                .or_else(|| ["attrs", "codeprops"].iter().find_map(|group| metadata.get(&[group])?.get(&[key])))
        };
        if let Some(most) = property("maxflatworkgroupsize").map(number).transpose()?.filter(|&most| most > 0) {
            self.most_items = self.most_items.min(most as u32);
        }
        if let Some(node) = property("reqdworkgroupsize") {
            let sizes =
                node.items().iter().map(|size| Ok(number(size)? as u32)).collect::<Result<Vec<_>, Diagnostic>>()?;
            let sizes: [u32; 3] = sizes.try_into().map_err(|_| error(node.line, "a workgroup has three sizes"))?;
            self.required_group_size = Some(sizes).filter(|sizes| !sizes.contains(&0));
        }
        let Some(listed) = metadata.get(&["args"]) else { return Ok(()) };
        let (mut arguments, mut end, mut total) = (Vec::new(), 0_u64, 0);
        self.hidden.clear();
        for node in listed.items() {
            let field = |key| node.get(&[key]).map(number).transpose();
            let size = field("size")?.ok_or_else(|| error(node.line, "this argument has no size"))?;
            // Version 2 gives an alignment in place of an offset.
            let offset = field("offset")?.unwrap_or(end.next_multiple_of(field("align")?.unwrap_or(size).max(1)));
            (end, total) = (offset + size, total + size.max(1));
            if end.max(total) > MAX_SEGMENT {
                return Err(error(node.line, format!("the arguments are over the limit of {} kB", MAX_SEGMENT >> 10)));
            }
            let kind = plain(node.get(&["valuekind"]).map_or("", Node::text));
            match kind.strip_prefix("hidden") {
                Some(kind) => self.hidden.push(Hidden { kind: kind.to_owned(), offset, size }),
                None if size > 0 => arguments.push(argument(node, &kind, offset, size)),
                None => {}
            }
        }
        self.arguments = Some(arguments);
        Ok(())
    }
}

impl lanestep_machine::kernel::Kernel for Kernel {
    fn arguments(&self) -> Option<&[Argument]> {
        self.arguments.as_deref()
    }

    fn required_group_size(&self) -> Option<[u32; 3]> {
        self.required_group_size
    }

    fn most_items(&self) -> u32 {
        self.most_items
    }

    fn fixed_lds(&self) -> u32 {
        self.fixed_lds
    }

    /// A likely one is a square tile, or a work-item for each word of its LDS.
    fn group_size(&self, wave_size: u32) -> [u32; 3] {
        let side = match self.fixed_lds {
            0 => 8,
            LDS_OF_LARGE_TILES.. => 32,
            _ => 16,
        };
        let side = side.min(1 << (self.most_items.ilog2() / 2));
        let items = (1 << (self.fixed_lds / 4).max(wave_size).ilog2()).min(self.most_items);
        self.required_group_size.unwrap_or(if self.is_planar { [side, side, 1] } else { [items, 1, 1] })
    }

    fn write_hidden_arguments(&self, grid: &Grid, memory: &mut Memory) {
        for hidden in &self.hidden {
            let bytes = &hidden.value(grid).to_le_bytes()[..hidden.size.min(8) as usize];
            memory.initialise(Address::global(KERNEL_ARGUMENTS + hidden.offset), bytes);
        }
    }
}

/// Whether the code takes the second ten bits out of a word, as it does for y from the packed ids.
fn unpacks_y(layout: &Layout, entry: usize) -> bool {
    let mut own =
        layout.statements[entry.min(layout.statements.len())..].iter().take_while(|it| it.mnemonic != "s_endpgm");
    own.any(|it| it.mnemonic == "v_bfe_u32" && it.operands.replace(' ', "").ends_with(",10,10"))
}

/// Each block of metadata in a text.
fn metadata(text: &str) -> Result<Vec<Node>, Diagnostic> {
    let is_directive = |line: &str, prefix: &str| {
        let word = line.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
        word.strip_prefix(prefix).is_some_and(|name| BLOCKS.contains(&name))
    };
    let (mut lines, mut blocks) = (text.lines().zip(1..), Vec::new());
    while lines.any(|(line, _)| is_directive(line, ".")) {
        blocks.push(yaml::read(lines.by_ref().take_while(|(line, _)| !is_directive(line, ".end_")))?);
    }
    Ok(blocks)
}

fn is_named(kernel: &Node, name: &str) -> bool {
    let symbol = kernel.get(&["symbol", "symbolname"]).map(Node::text);
    let label = symbol.and_then(|symbol| symbol.strip_suffix(".kd").or(symbol.strip_suffix("@kd")));
    label.or(kernel.get(&["name"]).map(Node::text)) == Some(name)
}

fn number(node: &Node) -> Result<u64, Diagnostic> {
    let number = constant(node.text()).and_then(|number| u32::try_from(number).ok());
    number.map(u64::from).ok_or_else(|| error(node.line, format!("`{}` is no size or offset", node.text())))
}

fn argument(node: &Node, kind: &str, offset: u64, size: u64) -> Argument {
    let text = |key| node.get(&[key]).map_or("", Node::text);
    let passing = match (kind, size) {
        ("dynamicsharedpointer", 4) => Passing::LdsPointer,
        ("globalbuffer" | "image" | "sampler" | "pipe" | "queue", 8) => Passing::GlobalPointer,
        _ => Passing::Value,
    };
    let element = element(text("typename")).or_else(|| element(text("valuetype")));
    Argument { name: text("name").to_owned(), type_name: text("typename").to_owned(), offset, size, passing, element }
}

/// The scalar in a type of OpenCL, such as `uchar4*`, or in a value type, such as `F32`.
fn element(name: &str) -> Option<Format> {
    let name = name.to_ascii_lowercase();
    let name = name.strip_suffix('*').unwrap_or(&name).trim();
    let (bits, kind) = match (name, name.trim_end_matches(|c: char| c.is_ascii_digit())) {
        ("i8", _) | (_, "char") => (8, Kind::Signed),
        ("u8", _) | (_, "uchar") => (8, Kind::Unsigned),
        ("i16", _) | (_, "short") => (16, Kind::Signed),
        ("u16", _) | (_, "ushort") => (16, Kind::Unsigned),
        ("i32", _) | (_, "int") => (32, Kind::Signed),
        ("u32", _) | (_, "uint") => (32, Kind::Unsigned),
        ("i64", _) | (_, "long") => (64, Kind::Signed),
        ("u64", _) | (_, "ulong") => (64, Kind::Unsigned),
        ("f16", _) | (_, "half") => (16, Kind::Float),
        ("f32", _) | (_, "float") => (32, Kind::Float),
        ("f64", _) | (_, "double") => (64, Kind::Float),
        _ => return None,
    };
    Some(Format::new(bits, kind))
}

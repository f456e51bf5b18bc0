//! Gives instructions, labels and data their addresses.

mod scope;
mod section;

use std::{cell::RefCell, collections::BTreeSet, ops::Range, sync::Arc};

use lanestep_target::{Address, Platform, address};
use rustc_hash::FxHashMap;

use self::scope::At;
use self::section::{Section, enters_thread_data, enters_writable, section_entered};
use super::{
    Assembly, Directive, Listing, Placed, Statement, Symbol, Symbols,
    data::{Datum, data_of, is_listed_data},
    expression,
    linker::{self, Slot},
    listing::Item,
    split_operands,
};
use crate::inline_asm::{Remark, Remarks};
use crate::{Diagnostic, Memory};

/// Past this many problems, no more data is laid out.
const MAX_PROBLEMS: usize = 20;

/// How far an address with a meaning of its own is moved, where a listing has an instruction at it.
const ASIDE: u64 = 0x0300_0000;

/// Where a jump or a call leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// An instruction's index; one past the last for a label at the very end.
    Instruction(usize),
    /// A function of the module that has no asm here; see [`Symbols::get`].
    External(usize),
    /// Back to the caller of the function under test.
    Caller,
}

#[derive(Clone, Copy)]
struct Label {
    address: u64,
    /// The next instruction, for a label among code.
    instruction: Option<usize>,
}

/// Asm with addresses. Its diagnostics have line 0 unless they come from a directive: see [`Diagnostic::at`].
pub struct Layout {
    pub statements: Vec<Statement>,
    pub directives: Vec<Directive>,
    pub symbols: Arc<Symbols>,
    pub placed: Arc<Placed>,
    remarks: Arc<Remarks>,
    big_endian: bool,
    platform: &'static Platform,
    /// It has thread-local data, and a thread pointer that does not reach far.
    needs_near_data: bool,
    labels: FxHashMap<String, Label>,
    /// By their names in lower case; `None` where two share one.
    caseless_labels: FxHashMap<String, Option<Label>>,
    /// Labels such as `1:`, which may repeat, in order. Each has how far the code and the data had come there.
    numbered: FxHashMap<String, Vec<(Label, [u64; 2])>>,
    /// Code labels by address, for jumps to one that padding or data separates from its instruction.
    code_labels: FxHashMap<u64, usize>,
    /// The first instruction of each function that a symbol names.
    bodies: FxHashMap<usize, usize>,
    /// The labels that may start a function, in order.
    functions: Vec<(String, usize)>,
    /// Each value, and the address that `.` stands for in it.
    assignments: FxHashMap<String, (String, u64)>,
    writable: Vec<Range<u64>>,
    used_slots: RefCell<BTreeSet<Slot>>,
    data: Vec<(u64, Vec<u8>)>,
    /// By instruction: the line of the data that it would run on into.
    data_after: FxHashMap<usize, u32>,
    problems: Vec<Diagnostic>,
    /// How many of the problems come before those of single values.
    grave_problems: usize,
}

impl Layout {
    /// The comment of the IR's inline asm that a statement stands for.
    pub fn remark(&self, instruction: usize) -> Option<&Remark> {
        self.remarks.get(&self.statements.get(instruction)?.line)
    }

    /// `size_of` gives an instruction's size in bytes, from its index and text.
    pub fn new(assembly: &Assembly, listing: Listing, mut size_of: impl FnMut(usize, &Statement) -> u32) -> Self {
        let Listing { statements, directives, items, refusal, .. } = listing;
        let mut layout = Self {
            statements,
            directives: Vec::new(),
            symbols: Arc::clone(&assembly.symbols),
            placed: Arc::clone(&assembly.placed),
            remarks: Arc::clone(&assembly.remarks),
            big_endian: assembly.target.is_big_endian(),
            platform: assembly.target.platform(),
            needs_near_data: assembly.target.platform().has_paged_addresses
                && directives.iter().any(enters_thread_data),
            labels: FxHashMap::default(),
            caseless_labels: FxHashMap::default(),
            numbered: FxHashMap::default(),
            code_labels: FxHashMap::default(),
            bodies: FxHashMap::default(),
            functions: Vec::new(),
            assignments: FxHashMap::default(),
            writable: assembly.placed.writable.clone(),
            used_slots: RefCell::default(),
            data: Vec::new(),
            data_after: FxHashMap::default(),
            problems: Vec::from_iter(refusal),
            grave_problems: 0,
        };
        let (mut code, mut data) = (assembly.placed.base + address::CODE, layout.data_start());
        let (mut section, mut next) = (Section::Code, 0);
        let (listed, mut is_writable) = (|line: u32| assembly.placed.addresses.get(&line).copied(), false);
        for (name, address) in &assembly.placed.labels {
            layout.labels.insert(name.clone(), Label { address: *address, instruction: None });
        }
        let mut pending = Vec::new();
        if !assembly.placed.is_listing() {
            layout.find_data_among_code(&items, &directives);
        }
        for item in items {
            let cursor = if section == Section::Code { &mut code } else { &mut data };
            match item {
                Item::Statement(index) => {
                    if let Some(address) = listed(layout.statements[index].line) {
                        code = layout.statements[..index].last().map_or(address, |last| address.max(last.address + 1));
                    }
                    layout.statements[index].address = code;
                    code += u64::from(size_of(index, &layout.statements[index]));
                    next = index + 1;
                }
                Item::Label { name, line } => {
                    let instruction = (section == Section::Code).then_some(next);
                    let label = Label { address: listed(line).unwrap_or(*cursor), instruction };
                    if is_numbered(&name) {
                        layout.numbered.entry(name.clone()).or_default().push((label, [code, data]));
                    }
                    layout.define(name, label, line);
                }
                Item::Directive(index) => {
                    let directive = &directives[index];
                    if let Some(entered) = section_entered(directive) {
                        (section, is_writable) = (entered, enters_writable(directive));
                    } else if matches!(directive.name.as_str(), ".set" | ".equ" | ".equiv" | ".thumb_set") {
                        layout.assign(directive, *cursor);
                    } else if matches!(directive.name.as_str(), ".comm" | ".lcomm" | ".zerofill") {
                        layout.reserve(directive, &mut data);
                    } else if section != Section::Unloaded && layout.problems.len() < MAX_PROBLEMS {
                        let start = listed(directive.line).unwrap_or(*cursor);
                        *cursor = start;
                        layout.place(directive, cursor, &mut pending);
                        layout.note_writable(start..if is_writable { *cursor } else { start });
                    }
                }
            }
        }
        layout.grave_problems = layout.problems.len();
        for (address, text, size, line) in pending {
            match layout.evaluate(text, address) {
                Ok(value) => layout.data.push((address, layout.bytes_of(value as u64, size))),
                Err(problem) => layout.problems.push(problem.at(line)),
            }
        }
        layout.directives = directives;
        layout
    }

    /// See [`Platform::base`].
    pub fn base(&self) -> u64 {
        self.platform.base
    }

    /// The value of an expression in the statement at address `here`. A leading `#` or `=` is the caller's to strip.
    pub fn evaluate(&self, text: &str, here: u64) -> Result<i64, Diagnostic> {
        expression::evaluate(text, &At { layout: self, here }, 0)
    }

    /// Where a jump to `address` leads, if anywhere. The caller clears the Thumb bit.
    pub fn destination(&self, address: u64) -> Option<Destination> {
        if let Some(listed) = self.listed_at(address) {
            return Some(Destination::Instruction(listed));
        }
        let address = self.put_back(address);
        if matches!(address, address::RETURN_TO_CALLER | address::WIDE_RETURN_TO_CALLER) {
            return Some(Destination::Caller);
        }
        if let Some(symbol) = self.symbols.function_index_at(address) {
            let body = self.bodies.get(&symbol).filter(|_| !self.symbols.get(symbol).is_replaceable);
            return Some(body.map_or(Destination::External(symbol), |&entry| Destination::Instruction(entry)));
        }
        if self.placed.is_listing() {
            return None;
        }
        self.statement_at(address).or_else(|| self.code_labels.get(&address).copied()).map(Destination::Instruction)
    }

    fn statement_at(&self, address: u64) -> Option<usize> {
        self.statements.binary_search_by_key(&address, |statement| statement.address).ok()
    }

    fn listed_at(&self, address: u64) -> Option<usize> {
        self.placed.is_listing().then(|| self.statement_at(address))?
    }

    /// What to use for an address that stands for a function or for the caller, since a listing may have code there.
    pub fn put_aside(&self, address: u64) -> u64 {
        if self.listed_at(address).is_some() { address + ASIDE } else { address }
    }

    /// Undoes [`Layout::put_aside`].
    pub fn put_back(&self, address: u64) -> u64 {
        address.checked_sub(ASIDE).filter(|&usual| self.listed_at(usual).is_some()).unwrap_or(address)
    }

    /// Why a listing does not let an instruction run.
    pub fn refusal(&self, instruction: usize) -> Option<&Diagnostic> {
        self.placed.refusals.get(&self.statements[instruction].address)
    }

    /// The names that the asm gives to addresses and values, in no order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.labels.keys().chain(self.assignments.keys()).map(String::as_str)
    }

    /// The asm's own data that is in a section which a program may store to.
    pub fn writable(&self) -> &[Range<u64>] {
        &self.writable
    }

    /// The labels that start functions, each with its first instruction, in order. Where the module names none
    /// of them, as in bare asm, every label that is not local counts.
    pub fn functions(&self) -> impl Iterator<Item = (&str, usize)> {
        let starts = self.functions.iter().map(|(name, entry)| (name.as_str(), *entry));
        starts.filter(|(name, _)| self.bodies.is_empty() || self.symbols.find(name).is_some())
    }

    /// The first instruction of a function, by its name in the module or its label.
    pub fn entry_of(&self, name: &str) -> Option<usize> {
        let body = self.symbols.index_of(name).and_then(|symbol| self.bodies.get(&symbol).copied());
        body.or_else(|| self.statement_at(self.placed.entry?)).or_else(|| self.label(name)?.instruction)
    }

    /// The instructions from `entry` to the start of the module's next function, or to where `.size` ends its own.
    pub fn extent(&self, entry: usize) -> Range<usize> {
        let sizes = self.directives.iter().filter(|it| it.name == ".size" && it.arguments.contains('-'));
        let ends = self.bodies.values().copied().chain(sizes.map(|size| size.before));
        entry..ends.filter(|&end| end > entry).min().unwrap_or(self.statements.len())
    }

    /// What is wrong with the labels, directives and data.
    pub fn problems(&self) -> &[Diagnostic] {
        &self.problems
    }

    /// The first problem that leaves in doubt which instructions and data there are, so that nothing should run.
    pub fn grave_problem(&self) -> Option<&Diagnostic> {
        self.problems[..self.grave_problems].first()
    }

    /// What to say of an instruction that data follows, if it can go on to what follows it.
    pub fn runs_into_data(&self, instruction: usize) -> Option<Diagnostic> {
        self.data_after.get(&instruction).map(|&line| run_as_code(line))
    }

    /// Writes the asm's data, and the linker's that has been referred to.
    pub fn data(&self, memory: &mut Memory) {
        self.placed.write(memory);
        for (address, bytes) in &self.data {
            memory.initialise(Address::global(*address), bytes);
        }
        let word_size = u64::from(self.platform.pointer_bits / 8);
        for slot in self.used_slots.borrow().iter() {
            for (address, word) in slot.words(&self.symbols, self.platform) {
                memory.initialise(Address::global(address), &self.bytes_of(word, word_size));
            }
        }
    }

    /// The data that the asm itself gives each of the module's globals that it defines: the global's address, and
    /// the stretches from there up to the next label.
    pub fn own_globals(&self) -> Vec<(u64, &[u8])> {
        let data_labels = || self.labels.iter().filter(|(_, label)| label.instruction.is_none());
        let starts: BTreeSet<u64> = data_labels().map(|(_, label)| label.address).collect();
        let mut data: Vec<&(u64, Vec<u8>)> = self.data.iter().collect();
        data.sort_by_key(|(address, _)| *address);
        let mut found = Vec::new();
        for (name, label) in data_labels() {
            let symbol = self.symbols.find(linker::initialised_by(name).unwrap_or(name));
            // On Apple's systems a thread-local global's own label marks its descriptor.
            let is_descriptor =
                |symbol: &Symbol| symbol.is_thread_local && name.strip_prefix('_') == Some(&symbol.name);
            let Some(symbol) = symbol.filter(|it| it.signature.is_none() && !is_descriptor(it)) else { continue };
            let end = starts.range(label.address + 1..).next().copied().unwrap_or(u64::MAX);
            let own =
                data[data.partition_point(|(at, _)| *at < label.address)..].iter().take_while(|(at, _)| *at < end);
            found.extend(own.map(|(at, bytes)| (symbol.address + (at - label.address), &bytes[..])));
        }
        found
    }

    /// An executor goes from one instruction to the next, and would pass over data that hardware runs.
    fn find_data_among_code(&mut self, items: &[Item], directives: &[Directive]) {
        let (mut is_code, mut data, mut follows_label) = (true, None, false);
        for item in items {
            match *item {
                Item::Label { .. } => follows_label |= is_code,
                Item::Directive(index) => {
                    let directive = &directives[index];
                    is_code = section_entered(directive).map_or(is_code, |section| section == Section::Code);
                    if is_code && is_listed_data(&directive.name) {
                        // Named data after the last instruction is no more than the end of the code.
                        let is_at_end = follows_label && directive.before == self.statements.len();
                        if data.replace(directive.line).is_none() && directive.before > 0 && !is_at_end {
                            self.data_after.insert(directive.before - 1, directive.line);
                        }
                        follows_label = false;
                    }
                }
                Item::Statement(index) => {
                    let at_start = data.take().filter(|_| index == 0 && !follows_label);
                    self.problems.extend(at_start.map(run_as_code));
                    follows_label = false;
                }
            }
        }
    }

    fn define(&mut self, name: String, label: Label, line: u32) {
        if let Some(instruction) = label.instruction {
            self.code_labels.insert(label.address, instruction);
            let function = self.symbols.index_of(&name).filter(|&index| self.symbols.get(index).signature.is_some());
            if let Some(symbol) = function {
                self.bodies.insert(symbol, instruction);
            }
            let is_local = name.starts_with(|c: char| c == '.' || c.is_ascii_digit());
            if !is_local && self.functions.last().is_none_or(|(_, entry)| *entry != instruction) {
                self.functions.push((name.clone(), instruction));
            }
        }
        if is_numbered(&name) {
            return;
        }
        if self.labels.insert(name.clone(), label).is_some() {
            self.problems.push(Diagnostic::invalid(line, "label defined twice").with_detail(name));
        } else {
            let caseless = self.caseless_labels.entry(name.to_ascii_lowercase());
            caseless.and_modify(|ambiguous| *ambiguous = None).or_insert(Some(label));
        }
    }

    fn assign(&mut self, directive: &Directive, here: u64) {
        let [name, value] = split_operands(&directive.arguments)[..] else {
            let reason = format!("{} takes a name and a value", directive.name);
            return self.problems.push(Diagnostic::invalid(directive.line, reason));
        };
        self.assignments.insert(name.to_owned(), (value.to_owned(), here));
    }

    fn data_start(&self) -> u64 {
        let start = match self.placed.shares_data {
            false => address::ASM_DATA + self.platform.offset_in_page(),
            true if self.needs_near_data => address::NEAR_SHARED_DATA,
            true => address::SHARED_DATA,
        };
        self.placed.base + start
    }

    fn note_writable(&mut self, bytes: Range<u64>) {
        match self.writable.last_mut() {
            Some(last) if last.end == bytes.start => last.end = bytes.end,
            _ => self.writable.extend(Some(bytes).filter(|bytes| !bytes.is_empty())),
        }
    }

    /// Lays out the zeros of `.comm name, size`, unless they are a global that the IR keeps elsewhere.
    fn reserve(&mut self, directive: &Directive, cursor: &mut u64) {
        let arguments = split_operands(&directive.arguments);
        let Some([name, size, ..]) = arguments.get(if directive.name == ".zerofill" { 2 } else { 0 }..) else { return };
        if self.placed.shares_data || self.symbols.find(name).is_none() {
            let start = cursor.next_multiple_of(16);
            *cursor = start;
            self.define(name.trim_matches('"').to_owned(), Label { address: start, instruction: None }, directive.line);
            let zeros = Directive { name: ".zero".to_owned(), arguments: (*size).to_owned(), ..directive.clone() };
            self.place(&zeros, cursor, &mut Vec::new());
            self.note_writable(start..*cursor);
        }
    }

    /// Lays out a directive's data. Expressions go to `pending`, since they may name later labels.
    fn place<'a>(&mut self, directive: &'a Directive, cursor: &mut u64, pending: &mut Vec<(u64, &'a str, u64, u32)>) {
        let data = data_of(directive).unwrap_or_else(|problem| {
            self.problems.push(problem);
            Vec::new()
        });
        for datum in data {
            let fill = if let Datum::Fill { length, .. } = datum { length } else { 0 };
            let start = if address::in_map(*cursor) < address::ASM_DATA { self.placed.base } else { self.data_start() };
            if *cursor + fill >= start + address::ASM_DATA / 2 && !self.placed.is_listing() {
                let reason = "more than the limit of 32 MB of data";
                return self.problems.push(Diagnostic::unsupported(directive.line, reason));
            }
            let bytes = match datum {
                Datum::Align(alignment) => {
                    *cursor = cursor.next_multiple_of(alignment);
                    continue;
                }
                Datum::Value(text, size) => {
                    self.code_labels.remove(cursor);
                    pending.push((*cursor, text, size, directive.line));
                    *cursor += size;
                    continue;
                }
                Datum::Float(bits, size) => self.bytes_of(bits, size),
                Datum::Bytes(bytes) => bytes,
                Datum::Fill { length, value, size } => {
                    self.bytes_of(value, size).repeat((length / size.max(1)) as usize)
                }
            };
            let address = *cursor;
            *cursor += bytes.len() as u64;
            self.data.push((address, bytes));
        }
    }

    fn bytes_of(&self, value: u64, size: u64) -> Vec<u8> {
        let mut bytes = value.to_le_bytes()[..size as usize].to_vec();
        if self.big_endian {
            bytes.reverse();
        }
        bytes
    }

    /// A label by its name or, in asm that was typed in mixed case, by the only one that differs in case alone.
    fn label(&self, name: &str) -> Option<Label> {
        self.labels.get(name).copied().or_else(|| *self.caseless_labels.get(&name.to_ascii_lowercase())?)
    }

    /// `1b` is the last `1:` at or before `here`, and `1f` the first after it.
    fn numbered_label(&self, name: &str, here: u64) -> Option<Label> {
        let labels = self.numbered.get(name.strip_suffix(['b', 'f', 'B', 'F'])?)?;
        let cursor = usize::from(address::in_map(here) >= address::ASM_DATA);
        let after = labels.partition_point(|(_, cursors)| cursors[cursor] <= here);
        labels.get(if name.ends_with(['f', 'F']) { after } else { after.checked_sub(1)? }).map(|(label, _)| *label)
    }
}

fn run_as_code(line: u32) -> Diagnostic {
    Diagnostic::unsupported(line, "data that would run as code")
        .with_detail("write the instruction, or branch round it")
}

fn is_numbered(label: &str) -> bool {
    label.bytes().all(|c| c.is_ascii_digit())
}

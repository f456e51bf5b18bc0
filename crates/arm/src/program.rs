//! Decodes a whole listing: directives that change the CPU, symbols, and IT and VPT blocks.

use std::rc::Rc;

use lanestep_arm_common::run::{AnyCaller, Executable, Interfaces, Machine};
use lanestep_arm_common::runtime;
use lanestep_machine::asm::{Destination, Layout, Listing, Statement};
use lanestep_machine::caller::{Caller, Entrance};
use lanestep_machine::{
    Assembly, Diagnostic, Executor, InstructionInfo, Launch, Memory, Program, RegisterInfo, Shadow,
};
use lanestep_term::{NoTerm, give_up};

use crate::catalogue::Entry;
use crate::cpu::{Cpu, units};
use crate::isa::{Condition, Inst, Predicate, Suffix};
use crate::syntax::{Context, Decoded, decode, respellings};
use crate::{Abi, Features};

/// Past this many problems the text is not asm with typos, and looking for near names only costs time.
const MAX_SUGGESTIONS: usize = 50;

/// A decoded listing, shared by all its runs.
pub(crate) struct Code {
    pub layout: Layout,
    pub interfaces: Interfaces<Cpu>,
    pub abi: Abi,
    /// Whether it may call routines of the runtime library that the IR does not name.
    pub has_runtime: bool,
    /// Everything that the target or any directive turned on.
    pub features: Features,
    pub insts: Vec<Inst>,
    /// Each instruction's definition, or why it has none.
    pub entries: Vec<Result<&'static Entry, Box<Diagnostic>>>,
}

/// Decodes ARM assembly. An instruction that is wrong or not modelled becomes a [`Program::problem`].
///
/// # Errors
/// If the target, or a directive that names one, is not known.
pub fn assemble(assembly: &Assembly) -> Result<Box<dyn Program>, Vec<Diagnostic>> {
    Ok(Box::new(ArmProgram(Rc::new(Code::new(assembly).map_err(|problem| vec![problem])?))))
}

impl Code {
    pub fn new(assembly: &Assembly) -> Result<Self, Diagnostic> {
        let mut abi = Abi::of(&assembly.target).map_err(|reason| Diagnostic::unsupported(0, reason))?;
        let listing = Listing::parse(assembly);
        let features = listing.state_at_each(abi.features, Features::after_directive)?;
        let symbols = &assembly.symbols;

        let (mut decoded, mut problems, mut respelled) = (Vec::with_capacity(features.len()), 0, Vec::new());
        let mut layout = Layout::new(assembly, listing, |index, statement| {
            let suggests = problems < MAX_SUGGESTIONS;
            let context = Context { features: features[index], symbols, layout: None, address: 0, suggests };
            // A remark takes the room of an instruction that does nothing.
            let nop = || Statement { mnemonic: "nop".to_owned(), ..statement.clone() };
            let nop = assembly.remarks.contains_key(&statement.line).then(nop);
            let statement = nop.as_ref().unwrap_or(statement);
            let first_pass = decode(statement, &context).or_else(|problem| {
                let fits = |usual| Some((decode(&usual, &Context { suggests: false, ..context }).ok()?, usual));
                let (decoded, usual) = respellings(statement).into_iter().find_map(fits).ok_or(problem)?;
                respelled.push((index, usual));
                Ok(decoded)
            });
            problems += usize::from(first_pass.is_err());
            let size = first_pass.as_ref().map_or(4, |decoded| decoded.size);
            decoded.push(first_pass);
            size
        });
        for (index, usual) in respelled {
            layout.statements[index] = Statement { address: layout.statements[index].address, ..usual };
        }
        for ((decoded, statement), &features) in decoded.iter_mut().zip(&layout.statements).zip(&features) {
            let Ok(Decoded { deferred, size, .. }) = *decoded else { continue };
            let context =
                Context { features, symbols, layout: Some(&layout), address: statement.address, suggests: false };
            if deferred {
                *decoded = decode(statement, &context).map_err(|problem| runtime::refusal(problem, statement));
            }
            if let Ok(decoded) = decoded {
                locate(decoded, size, &context, &layout);
            }
        }
        for (index, decoded) in decoded.iter_mut().enumerate() {
            layout.refusal(index).into_iter().for_each(|refusal| *decoded = Err(refusal.clone()));
        }
        let syntaxes = syntax_at_each(&layout);
        check_divided_thumb(&mut decoded, &layout, &syntaxes);
        check_it_blocks(&mut decoded, &layout, &syntaxes);
        check_vpt_blocks(&mut decoded, &layout);

        let undecoded = Inst::new(|cpu, _| cpu.refuse());
        let may_go_on = |inst: &Inst| inst.meaning(&abi).is_ok_and(|meaning| meaning.falls_through());
        let inst = |(index, decoded): (usize, &Result<Decoded, _>)| match decoded {
            Ok(decoded) if layout.remark(index).is_some() => Inst { run: undecoded.run, ..decoded.inst },
            Ok(decoded) if layout.runs_into_data(index).is_some() && may_go_on(&decoded.inst) => undecoded,
            // A textbook's program has nothing to return to, and ends with `stop B stop`.
            Ok(decoded) if syntaxes[index] == Syntax::Armasm && is_dead_loop(decoded, index) => {
                Inst { target: Some(layout.statements.len() as u32), ..decoded.inst }
            }
            Ok(decoded) => decoded.inst,
            Err(_) => undecoded,
        };
        let insts = decoded.iter().enumerate().map(inst).collect();
        let entries: Vec<_> =
            decoded.into_iter().map(|decoded| decoded.map(|decoded| decoded.entry).map_err(Box::new)).collect();
        let features = features.into_iter().fold(abi.features, Features::and);
        if assembly.target.feature("neon").is_none() && was_compiled_without_neon(&layout, &entries) {
            abi.features = abi.features.without(Features::NEON);
        }
        let has_runtime = !assembly.target.flag(lanestep_target::NO_RUNTIME);
        Ok(Self { interfaces: Interfaces::default(), layout, abi, has_runtime, features, insts, entries })
    }
}

/// What the last `.syntax` has named.
#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Unified,
    Divided,
    Armasm,
}

fn syntax_at_each(layout: &Layout) -> Vec<Syntax> {
    let (mut each, mut syntax) = (Vec::new(), Syntax::Unified);
    for directive in layout.directives.iter().filter(|directive| directive.name == ".syntax") {
        each.resize(directive.before, syntax);
        syntax = match directive.arguments.to_ascii_lowercase().as_str() {
            "divided" => Syntax::Divided,
            "armasm" => Syntax::Armasm,
            _ => Syntax::Unified,
        };
    }
    each.resize(layout.statements.len(), syntax);
    each
}

/// In the old syntax, a Thumb instruction on low registers sets the flags without saying so.
fn check_divided_thumb(decoded: &mut [Result<Decoded, Diagnostic>], layout: &Layout, syntaxes: &[Syntax]) {
    for ((slot, statement), syntax) in decoded.iter_mut().zip(&layout.statements).zip(syntaxes) {
        let Ok(Decoded { inst, entry, .. }) = *slot else { continue };
        let is_low = [inst.d, inst.n, inst.m].iter().all(|register| register.number < 8);
        let may_set_flags = entry.def.suffix == Suffix::FlagsAndCondition && !inst.sets_flags;
        if *syntax == Syntax::Divided && inst.is_thumb() && is_low && may_set_flags {
            let problem = Diagnostic::unsupported(statement.line, "Thumb in the divided syntax");
            *slot = Err(problem.with_detail(format!("this sets the flags there: write {}s", entry.name())));
        }
    }
}

fn is_dead_loop(Decoded { inst, entry, .. }: &Decoded, index: usize) -> bool {
    entry.name() == "b" && inst.condition == Condition::Always && inst.target == Some(index as u32)
}

/// Whether this is a compiler's whole output, with no sign of NEON. Some builds of llc leave NEON out of ARMv7-A,
/// and then pass vectors lane by lane.
fn was_compiled_without_neon(layout: &Layout, entries: &[Result<&Entry, Box<Diagnostic>>]) -> bool {
    let mut directives = layout.directives.iter();
    let last_word =
        directives.rfind(|directive| matches!(directive.name.as_str(), ".fpu" | ".subsections_via_symbols" | ".endef"));
    last_word.is_some_and(|directive| !directive.arguments.contains("neon"))
        && !entries.iter().flatten().any(|entry| entry.def.needs.has(Features::NEON))
}

/// Fills in what depends on the instruction's address.
fn locate(decoded: &mut Decoded, size: u32, context: &Context<'_>, layout: &Layout) {
    let (inst, address) = (&mut decoded.inst, context.address as u32);
    inst.pc = address.wrapping_add(if context.is_thumb() { 4 } else { 8 });
    inst.return_address = address.wrapping_add(size) | u32::from(context.is_thumb());
    inst.is_guarded = inst.condition != Condition::Always || is_predicated(decoded.entry);
    if let Some(Destination::Instruction(target)) = layout.destination(inst.imm as u64) {
        inst.target = Some(target as u32);
    }
}

fn is_predicated(entry: &Entry) -> bool {
    matches!(entry.def.suffix, Suffix::Predicate | Suffix::OpensVpt)
}

/// For each instruction of the block that `opener` starts: whether it is on the else side.
fn sides(opener: &Decoded) -> impl Iterator<Item = bool> + use<> {
    let (length, else_side) = opener.block;
    (0..length).map(move |position| else_side >> position & 1 == 1)
}

/// Each instruction carries its own condition, so `it` does nothing when it runs; here the two are made to agree.
/// armasm adds the `it` that is missing.
fn check_it_blocks(decoded: &mut [Result<Decoded, Diagnostic>], layout: &Layout, syntaxes: &[Syntax]) {
    let mut block = Vec::new();
    for ((slot, statement), syntax) in decoded.iter_mut().zip(&layout.statements).zip(syntaxes) {
        let expected = block.pop();
        let Ok(current) = slot else { continue };
        let (inst, is_branch) = (current.inst, current.entry.name() == "b");
        let refusal = match expected {
            Some(condition) if condition != inst.condition => Some(format!("the IT block makes this one {condition}")),
            None if inst.condition != Condition::Always
                && inst.is_thumb()
                && !is_branch
                && *syntax != Syntax::Armasm =>
            {
                Some(format!("in Thumb state, write `it {}` before it", inst.condition))
            }
            _ => None,
        };
        if let Some(detail) = refusal {
            *slot = Err(Diagnostic::invalid(statement.line, "condition does not fit an IT block").with_detail(detail));
        } else if current.entry.def.suffix == Suffix::OpensIt {
            block = sides(current).map(|is_else| if is_else { inst.test.opposite() } else { inst.test }).collect();
            block.reverse();
        }
    }
}

fn check_vpt_blocks(decoded: &mut [Result<Decoded, Diagnostic>], layout: &Layout) {
    let mut block = Vec::new();
    for (slot, statement) in decoded.iter_mut().zip(&layout.statements) {
        let expected = block.pop().unwrap_or(Predicate::None);
        let Ok(current) = slot else { continue };
        current.inst.flips_predicate = block.last().is_some_and(|next| *next != expected);
        if current.inst.predicate != expected {
            let detail = match expected {
                Predicate::None => "write `vpst` or `vpt` before it",
                Predicate::Then => "the block needs an instruction with the t suffix here",
                Predicate::Else => "the block needs an instruction with the e suffix here",
            };
            *slot = Err(Diagnostic::invalid(statement.line, "predicate does not fit a VPT block").with_detail(detail));
        } else if current.entry.def.suffix == Suffix::OpensVpt {
            block = sides(current).map(|is_else| if is_else { Predicate::Else } else { Predicate::Then }).collect();
            block.reverse();
        }
    }
}

pub(crate) struct ArmProgram(pub Rc<Code>);

impl Program for ArmProgram {
    fn layout(&self) -> &Layout {
        &self.0.layout
    }

    fn problem(&self, instruction: usize) -> Option<&Diagnostic> {
        self.0.problem(instruction)
    }

    fn describe(&self, instruction: usize) -> InstructionInfo {
        if let Some(remark) = self.0.layout.remark(instruction) {
            return remark.describe();
        }
        let Some(Ok(entry)) = self.0.entries.get(instruction) else { return InstructionInfo::default() };
        let inst = &self.0.insts[instruction];
        let mut explanation = entry.def.summary.to_owned();
        if inst.sets_flags {
            explanation += " Sets the flags.";
        }
        if inst.condition != Condition::Always {
            explanation += &format!(" Runs only if the flags say {}.", inst.condition.meaning());
        }
        if inst.predicate != Predicate::None {
            explanation += " Only the lanes that P0 leaves on take part.";
        }
        let registers = [inst.d, inst.e, inst.n, inst.m, inst.a, inst.s].into_iter().chain(inst.list.iter());
        let named = registers.fold(0, |all, register| all | units::of(register));
        let units = units::each((named | inst.implicit_units(&self.0.abi)) & !(1 << 15)).collect();
        InstructionInfo { explanation, approximate: false, units }
    }

    fn read(&self, instruction: usize, shadow: &Shadow) {
        let code = &self.0;
        code.obstacle(instruction).map_or_else(|| code.insts[instruction].read(&code.abi, shadow), give_up);
    }

    /// The low bit picks between ARM and Thumb state.
    fn is_entered_by(&self, instruction: usize, address: u64) -> bool {
        self.0.insts.get(instruction).is_some_and(|inst| u64::from(inst.return_address & 1) == address & 1)
    }

    fn caller(&self, entrance: &Entrance<'_>) -> Result<Box<dyn Caller>, NoTerm> {
        Ok(Box::new(AnyCaller::new(&*self.0, entrance)?))
    }

    fn registers(&self) -> Vec<RegisterInfo> {
        units::describe(self.0.features)
    }

    fn wave_size(&self) -> u32 {
        1
    }

    fn widest_access(&self, _: lanestep_target::Space) -> u64 {
        let features = self.0.abi.features;
        if features.has(Features::V5TE) && !features.is_thumb1() { 8 } else { 4 }
    }

    fn start(&self, launch: &Launch<'_>, memory: Memory) -> Result<Box<dyn Executor>, Diagnostic> {
        Ok(Box::new(Machine::start(Rc::clone(&self.0), launch, memory)?))
    }
}

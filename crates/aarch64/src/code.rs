//! Decodes a whole listing.

use lanestep_machine::asm::{Layout, Listing, Statement};
use lanestep_machine::{Assembly, Diagnostic, InstructionInfo};

use crate::catalogue::Entry;
use crate::isa::Inst;
use crate::syntax::{Context, Decoded, decode};
use crate::{Abi, Features};

/// Every instruction has this many bytes.
pub(crate) const SIZE: u32 = 4;
/// Past this many problems the text is not asm with typos, and looking for near names only costs time.
const MAX_SUGGESTIONS: usize = 50;

/// A decoded listing, shared by all its runs.
pub(crate) struct Code {
    pub layout: Layout,
    pub abi: Abi,
    /// Everything that the target or any directive turned on.
    pub features: Features,
    /// One that has a problem, stands for a remark, or would run on into data, raises `Event::Undecoded`.
    pub insts: Vec<Inst>,
    /// Each instruction's definition, or why it has none.
    pub entries: Vec<Result<&'static Entry, Box<Diagnostic>>>,
}

impl Code {
    /// `routine` gives the address of the runtime's routine with a name.
    pub fn new(assembly: &Assembly, routine: &dyn Fn(&str) -> Option<u64>) -> Result<Self, Diagnostic> {
        let abi = Abi::of(&assembly.target).map_err(|reason| Diagnostic::unsupported(0, reason))?;
        let listing = Listing::parse(assembly);
        let features = listing.state_at_each(abi.features, Features::after_directive)?;
        let layout = Layout::new(assembly, listing, |_, _| SIZE);

        let (mut insts, mut entries, mut problems) = (Vec::new(), Vec::new(), 0);
        for (index, statement) in layout.statements.iter().enumerate() {
            let (address, suggests) = (statement.address, problems < MAX_SUGGESTIONS);
            let context = Context { features: features[index], layout: &layout, address, routine, suggests };
            let is_remark = layout.remark(index).is_some();
            let decoded = match layout.refusal(index) {
                Some(refusal) => Err(refusal.clone()),
                // A remark takes the room of an instruction that does nothing.
                None if is_remark => decode(&Statement { mnemonic: "nop".to_owned(), ..statement.clone() }, &context),
                None => decode(statement, &context),
            };
            let may_go_on = |inst: Inst| inst.meaning(&abi).is_ok_and(|meaning| meaning.falls_through());
            let stops = |inst| is_remark || layout.runs_into_data(index).is_some() && may_go_on(inst);
            problems += usize::from(decoded.is_err());
            insts.push(match decoded {
                Ok(Decoded { inst, .. }) if !stops(inst) => inst,
                _ => Inst::new(|cpu, _| cpu.refuse()),
            });
            entries.push(decoded.map(|decoded| decoded.entry).map_err(Box::new));
        }
        let features = features.into_iter().fold(abi.features, Features::and);
        Ok(Self { layout, abi, features, insts, entries })
    }

    pub fn describe(&self, instruction: usize) -> InstructionInfo {
        if let Some(remark) = self.layout.remark(instruction) {
            return remark.describe();
        }
        let Some(Ok(entry)) = self.entries.get(instruction) else { return InstructionInfo::default() };
        let inst = &self.insts[instruction];
        let notes = [
            (inst.sets_flags, " Sets the flags."),
            (inst.acquires, " No later access may come before it."),
            (inst.releases, " No earlier access may come after it."),
        ];
        let notes = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note);
        let explanation = [entry.def.summary].into_iter().chain(notes).collect();
        InstructionInfo { explanation, approximate: false, units: inst.units(&self.abi).iter().collect() }
    }
}

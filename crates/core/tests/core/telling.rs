//! Holds right and wrong asm against one piece of IR.

use lanestep_core::{AsmSource, Case, CaseSpec, CheckOptions, Command, Document, Report, TargetOption, Verdict};

use crate::go;

pub const NEON: &str = "neon";
pub const M0: &str = "-mtriple=thumbv6m-none-eabi";
pub const M4: &str = "-mtriple=thumbv7em-none-eabihf -mcpu=cortex-m4";
pub const V8: &str = "-mtriple=armv8a-none-eabihf";

/// The function `@f` of some IR, for one target. In asm, ` | ` ends a line.
pub struct Subject<'a>(pub &'a str, pub &'a str);

impl Subject<'_> {
    pub fn case(&self, asm: AsmSource) -> Case {
        Document::new(self.1).case(&CaseSpec::new("f", TargetOption::named(self.0).unwrap().choice, asm))
    }

    fn with(&self, asm: &str) -> Case {
        self.case(AsmSource::Text(asm.replace(" | ", "\n").into()))
    }

    pub fn report(&self, asm: &str) -> Report {
        self.with(asm).check(&CheckOptions::default())
    }

    #[track_caller]
    pub fn accepts(&self, asm: &str) -> &Self {
        let report = self.report(asm);
        assert_eq!(report.verdict, Verdict::Match, "{asm}: {:?}", report.message);
        self
    }

    #[track_caller]
    pub fn accepts_builtin(&self) -> &Self {
        let report = self.case(AsmSource::Builtin).check(&CheckOptions::default());
        assert_eq!(report.verdict, Verdict::Match, "{:?}", report.message);
        self
    }

    /// The witness must also show the fault in the debugger, after being stored.
    #[track_caller]
    pub fn rejects(&self, asm: &str, reason: &str) -> &Self {
        let report = self.report(asm);
        assert_eq!((report.verdict, &*report.reason), (Verdict::Mismatch, reason), "{asm}: {:?}", report.message);
        let stored = serde_json::to_string(&report.witness.unwrap()).unwrap();
        let end = go(&mut self.with(asm).debug(&serde_json::from_str(&stored).unwrap()).unwrap(), Command::Run);
        assert_eq!(end.agrees, Some(false), "{asm}: {stored}");
        assert!(end.results.iter().any(|row| !row.differing.is_empty()), "{asm}: {:?}", end.results);
        self
    }
}

//! Launch layouts and calling conventions, held against llc's code for IR written to exercise them.

use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, Report, TargetChoice, Verdict};

const LAUNCH: &str = include_str!("ir/launch.ll");
const CONVENTIONS: &str = include_str!("ir/conventions.ll");

fn check(document: &Document, function: &str, target: TargetChoice) -> Report {
    document.case(&CaseSpec::new(function, target, AsmSource::Checks)).check(&CheckOptions::default())
}

#[test]
fn llcs_code_matches_and_draws_no_warning() {
    for document in [LAUNCH, CONVENTIONS].map(Document::new) {
        let outline = document.outline();
        assert!(outline.functions.len() >= 3 && outline.targets.len() >= 2);
        for (function, target) in outline.functions.iter().flat_map(|f| outline.targets.iter().map(move |t| (f, t))) {
            let report = check(&document, &function.name, target.choice.clone());
            assert!(report.verdict == Verdict::Match && report.warnings.is_empty(), "{report:?}");
        }
    }
}

#[test]
fn a_broken_convention_is_a_mismatch() {
    let breaks = [
        ("s_mov_b32 s36, 0", "callee-saved register changed"),
        ("v_mov_b32 v40, 0", "callee-saved register changed"),
        ("s_addk_i32 s32, 0x100", "stack pointer not restored"),
        ("s_mov_b64 exec, 1", "EXEC not restored"),
        ("v_writelane_b32 v9, 0, 63", "inactive lane overwritten"),
    ];
    let document = Document::new("define i32 @same(i32 %x) {\n  ret i32 %x\n}\n");
    for (instruction, reason) in breaks {
        let asm = AsmSource::Text(format!("same:\n{instruction}\ns_setpc_b64 s[30:31]\n").into());
        let spec = CaseSpec::new("same", TargetChoice::Flags("-mtriple=amdgcn -mcpu=gfx900".into()), asm);
        let report = document.case(&spec).check(&CheckOptions::default());
        assert_eq!((report.verdict, report.reason.as_str()), (Verdict::Mismatch, reason), "{instruction}");
    }
}

#[test]
fn graphics_conventions_pass_pointers_and_tables_as_llc_does() {
    let by_value =
        "define amdgpu_gfx i32 @f(ptr addrspace(5) byval(i32) %p) {\n%v = load i32, ptr addrspace(5) %p\nret i32 %v\n}";
    let load = "buffer_load_dword v0, v0, s[0:3], 0 offen\ns_waitcnt vmcnt(0)\ns_setpc_b64 s[30:31]";
    // s0 is both the argument and the low half of the driver's table, so that table may lie at address 0.
    let shader = "define amdgpu_ps i32 @f(i32 inreg %x) {\nret i32 %x\n}";
    let set_up = "s_getpc_b64 s[2:3]\ns_mov_b32 s2, s0\ns_load_dwordx2 s[2:3], s[2:3], 0x0\ns_waitcnt lgkmcnt(0)";
    for (ir, asm) in [(by_value, load), (shader, set_up)] {
        let target = TargetChoice::Flags("-mtriple=amdgcn--amdpal -mcpu=gfx900".into());
        let report = Document::new(ir)
            .case(&CaseSpec::new("f", target, AsmSource::Text(asm.into())))
            .check(&CheckOptions::default());
        assert_eq!(report.verdict, Verdict::Match, "{report:?}");
    }
}

//! A file of C, OpenCL C or HIP, as the IR and the asm that clang makes of it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use lanestep_core::AsmSource;
use lanestep_core::clang::{Job, Language, Product, suggested_target};

use super::{Asm, Selectors};
use crate::clang::{Clang, Headers};
use crate::source::Source;
use crate::tool::Output;

pub struct Compiled {
    pub ir: Source,
    pub asm: Asm,
    /// The target, as llc's flags.
    pub flags: Vec<String>,
}

/// By the file's name, or else by its text.
pub fn language(source: &Source) -> Option<Language> {
    let extension = Path::new(&source.name).extension().and_then(|extension| extension.to_str());
    extension.and_then(Language::of_extension).or_else(|| Language::of(&source.text))
}

pub fn compile(source: &Source, language: Language, selectors: &Selectors, asm: Asm) -> Result<Compiled> {
    let name = &source.name;
    let mut flags = selectors.target.llc_args()?;
    if flags.is_empty() {
        let suggested = suggested_target(&source.text, language);
        flags = suggested.with_context(|| format!("{name} is {language}: give its target with --target"))?.llc_args;
    }
    let job = Job::new(&source.text, language, &flags.join(" "))?;
    let clang = Clang::find(selectors.clang.as_deref()).with_context(|| format!("{name} is {language}"))?;
    let folders = [&[Path::new(name).with_file_name(".")], &selectors.includes.folders[..]].concat();
    let headers = Headers::Users { folders: &folders, definitions: &selectors.includes.definitions };
    let make = |product| {
        let Output { code, text, errors } = clang.run(&job.input, &job.arguments(product), &headers)?;
        ensure!(code == Some(0), "clang failed:\n{}", errors.replace("<stdin>", name).trim_end());
        Ok(text)
    };
    let ir = Source::made_of(source, "clang's IR", make(Product::Ir)?);
    let asm = match asm {
        Asm::Core(AsmSource::Auto) => Asm::Clang(make(Product::Asm)?.into()),
        chosen => chosen,
    };
    Ok(Compiled { ir, asm, flags })
}

/// Whether a function of the IR is the one that the source calls `wanted`. C++ and HIP mangle names.
pub fn is_called(function: &str, wanted: &str) -> bool {
    let mangled = function.strip_prefix("_Z").map(|rest| rest.trim_start_matches('L'));
    mangled.is_some_and(|rest| rest.starts_with(&format!("{}{wanted}", wanted.len())))
}

/// clang gives each OpenCL kernel a callable twin, for other kernels to call.
pub fn is_clangs_own(function: &str) -> bool {
    function.starts_with("__clang_ocl_kern_imp_")
}

//! Builds the static site: three wasm modules (the page, the engine and the reader of exercise sets), their
//! scripts, styles and examples.

use crate::tools::{self, root, run, target_dir};
use crate::{engine, gallery};
use anyhow::{Context, Result};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

const WASM: &str = "wasm32-unknown-unknown";

/// Each module's name, and the binary that it is made from. The rehearsal is only for the build.
const MODULES: [(&str, &str); 4] = [
    ("app", "lanestep-web"),
    ("engine", "lanestep-wasm"),
    ("sets", "lanestep-sets"),
    ("rehearsal", "lanestep-rehearsal"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// Quick to rebuild.
    Dev,
    /// Small and fast.
    Release,
}

impl Profile {
    fn name(self) -> &'static str {
        match self {
            Profile::Dev => "wasm-dev",
            Profile::Release => "wasm",
        }
    }

    /// The cargo profile of the native programs that go with it.
    pub fn native(self) -> &'static str {
        match self {
            Profile::Dev => "quick",
            Profile::Release => "release",
        }
    }

    /// Where the modules and their JavaScript bindings wait to be bundled.
    pub fn bindings(self) -> PathBuf {
        target_dir().join("bindings").join(self.name())
    }
}

pub fn dist() -> PathBuf {
    root().join("dist")
}

pub fn build(profile: Profile) -> Result<()> {
    tools::install_packages()?;
    tools::install_rust_target(WASM)?;
    let mut cargo = tools::cargo();
    cargo.args(["build", "--target", WASM, "--profile", profile.name()]);
    cargo.args(["--config", &format!("target.{WASM}.rustflags=['-Ctarget-feature=+simd128']")]);
    run(cargo.args(["-p", "lanestep-web", "-p", "lanestep-wasm"]))?;
    thread::scope(|scope| {
        let binding = MODULES.map(|(name, binary)| {
            scope.spawn(move || bind(profile, name, binary).with_context(|| format!("cannot make {name}.wasm")))
        });
        binding.into_iter().try_for_each(|thread| thread.join().expect("binding a module does not panic"))
    })?;
    bundle(profile)
}

fn split_engine(profile: Profile, gallery: &str) -> Result<()> {
    let bound = ["engine_bg.wasm", "rehearsal_bg.wasm"].map(|name| profile.bindings().join(name));
    let makers = [env::current_exe()?, root().join(engine::REHEARSAL)];
    let inputs = format!("{}\n{gallery}", times(&[bound, makers].concat())?);
    unless_current(&profile.bindings().join("parts"), &inputs, || {
        engine::make(profile, &fs::read(linked(profile, "lanestep-wasm"))?, gallery)
    })
}

fn linked(profile: Profile, binary: &str) -> PathBuf {
    target_dir().join(WASM).join(profile.name()).join(format!("{binary}.wasm"))
}

/// When each file was last written.
fn times(files: &[PathBuf]) -> Result<String> {
    let times = files.iter().map(|file| fs::metadata(file)?.modified());
    Ok(format!("{:?}", times.collect::<Result<Vec<_>, _>>()?))
}

/// Does `work` unless `stamp` says that it was done with these inputs.
fn unless_current(stamp: &Path, inputs: &str, work: impl FnOnce() -> Result<()>) -> Result<()> {
    if !fs::read_to_string(stamp).is_ok_and(|stamped| stamped == inputs) {
        work()?;
        fs::write(stamp, inputs)?;
    }
    Ok(())
}

fn bind(profile: Profile, name: &str, binary: &str) -> Result<()> {
    let input = [linked(profile, binary)];
    unless_current(&profile.bindings().join(name), &times(&input)?, || {
        wasm_bindgen_cli_support::Bindgen::new()
            .input_bytes(name, engine::for_binding(&fs::read(&input[0])?)?)
            .demangle(name != "engine")
            .web(true)?
            .omit_default_module_path(true)
            .generate(profile.bindings())?;
        let passes: &[&str] = match name {
            _ if profile == Profile::Dev => return Ok(()),
            "rehearsal" => return Ok(()),
            "engine" => engine::OPTIMISATION,
            _ => &["-Oz", "--strip-debug", "--strip-producers"],
        };
        let output = profile.bindings().join(format!("{name}_bg.wasm"));
        let mut wasm_opt = tools::node_script("binaryen/bin/wasm-opt")?;
        // Sorting by name puts the copies of a generic function side by side, where gzip finds them.
        run(wasm_opt.arg("--reorder-functions-by-name").args(passes).arg(&output).arg("-o").arg(&output))
    })
}

/// Fills `dist/` from modules that are already built.
pub fn bundle(profile: Profile) -> Result<()> {
    tools::empty_folder(dist())?;
    for name in ["app", "sets"] {
        fs::copy(profile.bindings().join(format!("{name}_bg.wasm")), dist().join(format!("{name}.wasm")))
            .with_context(|| format!("{name}.wasm is not built yet"))?;
    }
    let gallery = gallery::to_json(&root().join("examples"))?;
    split_engine(profile, &gallery).context("cannot split the engine")?;
    let mut parts = Vec::new();
    for file in engine::files(profile)? {
        fs::copy(&file, dist().join(file_name(&file)))?;
        parts.extend(Some(file_name(&file)).filter(|name| name != engine::WHOLE));
    }
    fs::copy(root().join("index.html"), dist().join("index.html"))?;
    fs::copy(root().join("web/icon.svg"), dist().join("icon.svg"))?;
    fs::write(dist().join("examples.json"), gallery)?;
    let parts = format!("--define:PARTS={}", serde_json::to_string(&parts)?);
    run(esbuild(profile)?.args(["--format=esm", &parts, "app=web/ts/app.ts", "app=web/styles/app.css"]))?;
    run(esbuild(profile)?.args(["--format=iife", "start=web/ts/start.ts", "worker=web/ts/workers/worker.ts"]))?;
    run(esbuild(profile)?.args(["--format=iife", "--minify", "web/ts/embed.ts"]))?;
    bundle_service_worker(profile)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn esbuild(profile: Profile) -> Result<Command> {
    let mut esbuild = tools::node_script("esbuild/bin/esbuild")?;
    esbuild.args(["--bundle", "--target=es2022", "--log-level=warning", "--outdir=dist"]);
    esbuild.arg("--alias:lanestep-host=./web/ts/host.ts");
    // wasm-bindgen lists an imported module once for each thing taken from it.
    esbuild.arg("--log-override:duplicate-object-key=silent");
    for (name, _) in MODULES {
        let bindings = profile.bindings().join(format!("{name}.js"));
        esbuild.arg(format!("--alias:lanestep-{name}={}", bindings.display()));
    }
    if profile == Profile::Release {
        esbuild.arg("--minify");
    }
    Ok(esbuild)
}

/// The service worker holds a hash of every other file, so a browser sees a new release as a new worker.
fn bundle_service_worker(profile: Profile) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    let mut files = Vec::new();
    for path in tools::entries(&dist())? {
        fs::read(&path)?.hash(&mut hasher);
        files.extend(Some(file_name(&path)).filter(|name| name != engine::WHOLE));
    }
    run(esbuild(profile)?
        .args(["--format=iife", "web/ts/workers/sw.ts"])
        .arg(format!("--define:RELEASE=\"release-{:016x}\"", hasher.finish()))
        .arg(format!("--define:FILES={}", serde_json::to_string(&files)?)))
}

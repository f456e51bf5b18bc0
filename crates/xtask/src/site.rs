//! Builds the static site: three wasm modules (the page, the engine and the reader of exercise sets), their
//! scripts, styles and examples.

use crate::gallery;
use crate::tools::{self, root, run, target_dir};
use anyhow::{Context, Result};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;

const WASM: &str = "wasm32-unknown-unknown";

/// Each module's name in the site, and the binary that it is made from.
const MODULES: [(&str, &str); 3] = [("app", "lanestep-web"), ("engine", "lanestep-wasm"), ("sets", "lanestep-sets")];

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
    for (name, binary) in MODULES {
        bind(profile, name, binary).with_context(|| format!("cannot make {name}.wasm"))?;
    }
    bundle(profile)
}

fn bind(profile: Profile, name: &str, binary: &str) -> Result<()> {
    let input = target_dir().join(WASM).join(profile.name()).join(format!("{binary}.wasm"));
    let (output, stamp) = (profile.bindings().join(format!("{name}_bg.wasm")), profile.bindings().join(name));
    let built = format!("{:?}", fs::metadata(&input)?.modified()?);
    if fs::read_to_string(&stamp).is_ok_and(|bound| bound == built) {
        return Ok(());
    }
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(&input)
        .out_name(name)
        .web(true)?
        .omit_default_module_path(true)
        .generate(profile.bindings())?;
    if profile == Profile::Release {
        // Sorting by name puts the copies of a generic function side by side, where gzip finds them.
        let passes = ["--reorder-functions-by-name", "-Os", "--strip-debug", "--strip-producers"];
        run(tools::node_script("binaryen/bin/wasm-opt")?.args(passes).arg(&output).arg("-o").arg(&output))?;
    }
    Ok(fs::write(stamp, built)?)
}

/// Fills `dist/` from modules that are already built.
pub fn bundle(profile: Profile) -> Result<()> {
    if dist().exists() {
        fs::remove_dir_all(dist())?;
    }
    fs::create_dir_all(dist())?;
    for (name, _) in MODULES {
        fs::copy(profile.bindings().join(format!("{name}_bg.wasm")), dist().join(format!("{name}.wasm")))
            .with_context(|| format!("{name}.wasm is not built yet"))?;
    }
    fs::copy(root().join("index.html"), dist().join("index.html"))?;
    fs::copy(root().join("web/icon.svg"), dist().join("icon.svg"))?;
    fs::write(dist().join("examples.json"), gallery::to_json(&root().join("examples"))?)?;
    run(esbuild(profile)?.args(["--format=esm", "app=web/ts/app.ts", "app=web/styles/app.css"]))?;
    run(esbuild(profile)?.args(["--format=iife", "start=web/ts/start.ts", "worker=web/ts/workers/worker.ts"]))?;
    run(esbuild(profile)?.args(["--format=iife", "--minify", "web/ts/embed.ts"]))?;
    bundle_service_worker(profile)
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
        files.extend(path.file_name().map(|name| name.to_string_lossy().into_owned()));
    }
    run(esbuild(profile)?
        .args(["--format=iife", "web/ts/workers/sw.ts"])
        .arg(format!("--define:RELEASE=\"release-{:016x}\"", hasher.finish()))
        .arg(format!("--define:FILES={}", serde_json::to_string(&files)?)))
}

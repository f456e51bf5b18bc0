//! Finds and runs the programs that the tasks need.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The checkout. Cargo names it at run time, so one build of this program serves several checkouts.
pub fn root() -> PathBuf {
    let manifest = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).ancestors().nth(2).expect("xtask lives in crates/").to_owned()
}

pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// Looks a program up on PATH, under the endings that Windows gives programs too.
pub fn find(name: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
    env::split_paths(&env::var_os("PATH")?)
        .flat_map(|folder| endings.iter().map(move |ending| folder.join(format!("{name}{ending}"))))
        .find(|path| path.is_file())
}

pub fn command(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(root());
    command
}

fn required(name: &str, remedy: &str) -> Result<Command> {
    find(name).map(command).with_context(|| format!("`{name}` is not on PATH: {remedy}"))
}

pub fn cargo() -> Command {
    command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// The page and its worker only run in a browser, and are tested there.
pub const NATIVE_CRATES: [&str; 7] =
    ["--workspace", "--exclude", "lanestep-web", "--exclude", "lanestep-wasm", "--exclude", "xtask"];

/// Builds a program with the tests' profile and features, so that they all share one build of the engine.
pub fn quick_program(name: &str) -> Result<PathBuf> {
    // Asking for examples, though there are none, is what turns on the features that only tests want.
    run(cargo().args(["build", "--profile", "quick", "--bin", name, "--examples"]).args(NATIVE_CRATES))?;
    Ok(target_dir().join("quick").join(format!("{name}{}", env::consts::EXE_SUFFIX)))
}

const GET_NODE: &str = "install Node 20 or later from https://nodejs.org";

pub fn npm() -> Result<Command> {
    required("npm", GET_NODE)
}

pub fn node() -> Result<Command> {
    required("node", GET_NODE)
}

/// A script from an npm package, by its path under `node_modules`. Installs the packages first if need be.
pub fn node_script(script: &str) -> Result<Command> {
    let mut node = node()?;
    install_packages()?;
    node.arg(root().join("node_modules").join(script));
    Ok(node)
}

pub fn install_packages() -> Result<()> {
    let wanted = fs::read(root().join("package-lock.json")).context("cannot read package-lock.json")?;
    let stamp = root().join("node_modules/.lanestep-lock");
    if fs::read(&stamp).ok().as_ref() != Some(&wanted) {
        // Without --ignore-scripts, npm would run `prepare`, which is this program.
        run(npm()?.args(["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"]))?;
        fs::write(stamp, wanted)?;
    }
    Ok(())
}

pub fn install_rust_target(target: &str) -> Result<()> {
    let libraries = command("rustc").args(["--print", "target-libdir", "--target", target]).output();
    if libraries.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir()) {
        return Ok(());
    }
    run(required("rustup", "install it from https://rustup.rs")?.args(["target", "add", target]))
}

pub fn run(command: &mut Command) -> Result<()> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let shown = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let status = command.status().with_context(|| format!("cannot start `{shown}`"))?;
    ensure!(status.success(), "`{shown}` failed ({status})");
    Ok(())
}

pub fn empty_folder(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// What a folder holds, in order of name.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

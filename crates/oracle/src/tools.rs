//! Finds the outside tools, installs the missing ones with apt, and runs them.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

/// The first QEMU release known to run MVE in user mode. Debian 12's own 7.2 aborts on `-cpu cortex-m55`.
const QEMU_MAJOR: u32 = 10;
const QEMU_CPUS: [&str; 3] = ["arm", "aarch64", "aarch64_be"];

/// A command for one of LLVM 22's tools, named without its version: `llc`, `lli`, `llvm-mc`, `ld.lld`, `FileCheck`.
pub fn llvm(tool: &str) -> Result<Command> {
    let program = format!("{tool}-22");
    if !on_path(&program) {
        let package = match tool {
            "FileCheck" => "llvm-22-tools",
            "ld.lld" | "ld64.lld" => "lld-22",
            "lldb" => "lldb-22",
            "clang" => "clang-22",
            _ => "llvm-22",
        };
        install(package).with_context(|| format!("{program} is not on PATH, and apt could not install {package}"))?;
    }
    Ok(Command::new(program))
}

/// A command for `gcc`, `objdump` or `gdb` for ARM. The Linux GCC also compiles for M-profile CPUs, and is half the
/// size of the bare-metal one.
pub fn gnu(tool: &str) -> Result<Command> {
    gnu_for("arm-linux-gnueabihf", tool)
}

/// The same for the system that Debian names so.
pub fn gnu_for(system: &str, tool: &str) -> Result<Command> {
    let (program, package) = match tool {
        "gcc" => (format!("{system}-gcc-12"), format!("gcc-12-{system}")),
        "gdb" => ("gdb-multiarch".to_owned(), "gdb-multiarch".to_owned()),
        _ => (format!("{system}-{tool}"), format!("binutils-{system}")),
    };
    if !on_path(&program) {
        install(&package).with_context(|| format!("{program} is not on PATH, and apt could not install {package}"))?;
    }
    Ok(Command::new(program))
}

/// A command for rustc, with the core library of another target.
pub fn rustc(triple: &str) -> Result<Command> {
    let rustc = || {
        let mut rustc = Command::new("rustc");
        rustc.args(["--target", triple]);
        rustc
    };
    if !Path::new(text(rustc().args(["--print", "target-libdir"]), "")?.trim()).exists() {
        bytes(Command::new("rustup").args(["target", "add", triple]), "")?;
    }
    Ok(rustc())
}

/// A command for the SMT solver Z3.
pub fn z3() -> Result<Command> {
    program("z3", "z3")
}

/// A command for a program that a Debian package has.
pub fn program(name: &str, package: &str) -> Result<Command> {
    if !on_path(name) {
        install(package).with_context(|| format!("{name} is not on PATH, and apt could not install {package}"))?;
    }
    Ok(Command::new(name))
}

/// A command for a `qemu-arm` that runs MVE.
pub fn qemu_arm() -> Result<Command> {
    qemu("arm")
}

/// A command for one of [`QEMU_CPUS`]: the one on PATH if it is new enough, else Debian's backport.
pub fn qemu(cpu: &str) -> Result<Command> {
    let (cache, name) = (std::env::temp_dir().join("lanestep-qemu"), format!("qemu-{cpu}"));
    let unpacked = cache.join(&name);
    if unpacked.exists() {
        return Ok(Command::new(unpacked));
    }
    if qemu_major(&name).is_some_and(|major| major >= QEMU_MAJOR) {
        return Ok(Command::new(name));
    }
    fs::create_dir_all(&cache)?;
    let work = tempfile::tempdir_in(&cache)?;
    let binaries = unpack_backported_qemu(work.path())
        .with_context(|| format!("{name} {QEMU_MAJOR} or later is not on PATH, and apt could not fetch it"))?;
    for name in QEMU_CPUS.map(|cpu| format!("qemu-{cpu}")) {
        fs::rename(binaries.join(&name), cache.join(name))?;
    }
    Ok(Command::new(unpacked))
}

/// Runs a command on the given standard input, whatever its exit status.
pub fn attempt(command: &mut Command, input: impl AsRef<[u8]>) -> Result<Output> {
    // A file rather than a pipe, so that a tool which writes while it reads cannot deadlock us.
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_ref())?;
    file.rewind()?;
    command.stdin(file).output().with_context(|| format!("cannot run {command:?}"))
}

/// The standard output of a command that has to succeed.
pub fn bytes(command: &mut Command, input: impl AsRef<[u8]>) -> Result<Vec<u8>> {
    let output = attempt(command, input)?;
    ensure!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

/// As [`bytes`], for a tool that prints text.
pub fn text(command: &mut Command, input: impl AsRef<[u8]>) -> Result<String> {
    Ok(String::from_utf8(bytes(command, input)?)?)
}

fn on_path(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

fn qemu_major(name: &str) -> Option<u32> {
    let banner = text(Command::new(name).arg("--version"), "").ok()?;
    banner.split_once("version ")?.1.split('.').next()?.parse().ok()
}

fn apt_as_root(arguments: &[&str]) -> Result<()> {
    let is_root = text(Command::new("id").arg("-u"), "")?.trim() == "0";
    let mut command = Command::new(if is_root { "apt-get" } else { "sudo" });
    if !is_root {
        command.arg("apt-get");
    }
    bytes(command.args(arguments), "").map(drop)
}

fn install(package: &str) -> Result<()> {
    eprintln!("installing {package}");
    apt_as_root(&["update"])?;
    apt_as_root(&["install", "--yes", "--no-install-recommends", package])
}

/// The mirror that this machine takes Debian 12 from.
fn debian_mirror() -> Result<String> {
    let query = ["indextargets", "--no-release-info", "--format", "$(REPO_URI)", "Release: bookworm"];
    let mirrors = text(Command::new("apt-get").args(query), "")?;
    Ok(mirrors.lines().next().context("apt has no source for Debian 12")?.to_owned())
}

/// Downloads `qemu-user` through a private source list, which leaves the machine's own apt state alone.
fn unpack_backported_qemu(folder: &Path) -> Result<PathBuf> {
    eprintln!("fetching qemu-user from bookworm-backports");
    fs::write(folder.join("sources.list"), format!("deb {} bookworm-backports main\n", debian_mirror()?))?;
    fs::create_dir_all(folder.join("lists/partial"))?;
    fs::create_dir_all(folder.join("parts"))?;
    let settings =
        [("Etc::SourceList", "sources.list"), ("Etc::SourceParts", "parts"), ("State::Lists", "lists"), ("Cache", "")]
            .map(|(key, path)| format!("-oDir::{key}={}", folder.join(path).display()));
    for action in [&["update"][..], &["download", "qemu-user"]] {
        bytes(Command::new("apt-get").current_dir(folder).args(&settings).args(action), "")?;
    }
    let package = fs::read_dir(folder)?
        .filter_map(|entry| Some(entry.ok()?.path()))
        .find(|path| path.extension().is_some_and(|extension| extension == "deb"))
        .context("apt downloaded no package")?;
    bytes(Command::new("dpkg-deb").arg("--extract").arg(package).arg(folder.join("root")), "")?;
    Ok(folder.join("root/usr/bin"))
}

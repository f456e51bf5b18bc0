//! The packages: an npm tarball, and an archive of the command line with the site.

use crate::site::{self, Profile};
use crate::tools::{self, entries, root, run, target_dir};
use anyhow::{Context, Result};
use serde_json::Value;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

const NOTICES: [&str; 3] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT"];

/// Builds what `package.json` lists: the site in `dist/` and the API in `lib/`. npm runs this for a git dependency.
pub fn prepare(profile: Profile) -> Result<()> {
    site::build(profile)?;
    let bundle = || -> Result<_> {
        let mut esbuild = site::esbuild(profile)?;
        esbuild.arg(format!("--alias:lanestep-api={}", profile.bindings().join("engine.js").display()));
        esbuild.args(["--format=esm", "--outdir=lib"]);
        Ok(esbuild)
    };
    run(bundle()?.arg("npm/index.ts"))?;
    run(bundle()?.args(["--platform=node", "npm/playground.ts"]))?;
    let declarations =
        ["--project", "npm", "--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", "lib"];
    run(tools::node_script("typescript/bin/tsc")?.args(declarations))
}

/// Builds both packages, and gives their folder.
pub fn build(profile: Profile) -> Result<PathBuf> {
    prepare(profile)?;
    let packages = target_dir().join("packages");
    if packages.exists() {
        fs::remove_dir_all(&packages)?;
    }
    pack_for_npm(&packages)?;
    archive(&packages, &portable_binary(profile)?)?;
    entries(&packages)?.iter().for_each(|package| println!("{}", package.display()));
    Ok(packages)
}

/// Packs a copy without the scripts, since `npm pack` would run `prepare` again.
fn pack_for_npm(packages: &Path) -> Result<()> {
    let folder = stage(packages, "npm")?;
    for part in ["dist", "lib"] {
        copy_files(&root().join(part), &folder.join(part))?;
    }
    let mut manifest: Value = serde_json::from_slice(&fs::read(root().join("package.json"))?)?;
    let fields = manifest.as_object_mut().context("package.json is not an object")?;
    fields.retain(|name, _| name != "scripts" && name != "devDependencies");
    fs::write(folder.join("package.json"), format!("{manifest:#}\n"))?;
    run(tools::npm()?.current_dir(&folder).args(["pack", "--silent", "--pack-destination", ".."]))?;
    Ok(fs::remove_dir_all(folder)?)
}

/// Builds the command line.
pub fn binary(profile: Profile) -> Result<PathBuf> {
    if profile == Profile::Dev { tools::quick_program("lanestep") } else { binary_by("build", profile, &[]) }
}

/// On Linux it is static, so that it runs beside any C library, such as Gradescope's older one. The flag goes to the
/// last crate alone, so the others are not built again.
fn portable_binary(profile: Profile) -> Result<PathBuf> {
    if OS == "linux" { binary_by("rustc", profile, &["--", "-Ctarget-feature=+crt-static"]) } else { binary(profile) }
}

fn binary_by(command: &str, profile: Profile, flags: &[&str]) -> Result<PathBuf> {
    run(tools::cargo().args([command, "--profile", profile.native(), "-p", "lanestep"]).args(flags))?;
    Ok(target_dir().join(profile.native()).join(format!("lanestep{EXE_SUFFIX}")))
}

fn archive(packages: &Path, binary: &Path) -> Result<()> {
    let name = format!("lanestep-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let folder = stage(packages, &name)?;
    fs::copy(binary, folder.join(format!("lanestep{EXE_SUFFIX}")))?;
    copy_files(&site::dist(), &folder.join("site"))?;
    copy_files(&root().join("examples/course"), &folder.join("course"))?;
    run(tools::command("tar").current_dir(packages).args(["-czf", &format!("{name}.tar.gz"), &name]))?;
    Ok(fs::remove_dir_all(folder)?)
}

/// A new folder with the README and the licences in it.
fn stage(packages: &Path, name: &str) -> Result<PathBuf> {
    let folder = packages.join(name);
    fs::create_dir_all(&folder)?;
    for notice in NOTICES {
        fs::copy(root().join(notice), folder.join(notice)).with_context(|| format!("cannot copy {notice}"))?;
    }
    Ok(folder)
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for file in entries(from)? {
        fs::copy(&file, to.join(file.file_name().context("a file has no name")?))?;
    }
    Ok(())
}

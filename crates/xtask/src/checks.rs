//! Tests and lints, and the browsers that the tests drive.

use crate::dist;
use crate::site::{self, Profile};
use crate::tools::{self, cargo, find, node_script, run};
use anyhow::Result;
use std::env;
use std::path::PathBuf;
use std::process::Command;

const PLAYWRIGHT: &str = "@playwright/test/cli.js";

pub fn rust_tests() -> Result<()> {
    // The page and its worker only run in a browser, and are tested there.
    let in_browser = ["--exclude", "lanestep-web", "--exclude", "lanestep-wasm", "--exclude", "xtask"];
    run(cargo().args(["test", "--profile", "quick", "--workspace"]).args(in_browser))
}

pub fn browser_tests(args: &[&str]) -> Result<()> {
    dist::prepare(Profile::Dev)?;
    run(playwright()?.env("LANESTEP", dist::binary(Profile::Dev)?).args(args))
}

pub fn package_tests(profile: Profile) -> Result<()> {
    let packages = dist::build(profile)?;
    let mut playwright = playwright()?;
    playwright.envs((profile == Profile::Dev).then_some(("LANESTEP_DEV", "1")));
    run(playwright.env("PACKAGES", packages).args(["--workers=1", "packages.spec"]))
}

/// Prints one Markdown table: the native rows, then the browser's.
pub fn bench(profile: Profile) -> Result<()> {
    dist::prepare(profile)?;
    run(cargo().args(["build", "--profile", profile.native(), "-p", "lanestep", "-p", "lanestep-oracle"]))?;
    run(&mut tools::command(tools::target_dir().join(profile.native()).join("bench")))?;
    run(playwright()?.env("BENCH", "1").args(["--workers=1", "--reporter=dot", "--project=chromium", "bench.spec"]))
}

pub fn screenshot() -> Result<()> {
    site::build(Profile::Dev)?;
    run(playwright()?.env("SCREENSHOT", "docs/screenshot.png").arg("screenshot"))
}

pub fn lint() -> Result<()> {
    run(cargo().args(["fmt", "--all", "--check"]))?;
    run(cargo().args(["clippy", "--profile", "quick", "--workspace", "--all-targets", "--", "-D", "warnings"]))?;
    // The fuzz targets are outside the workspace.
    run(cargo().args(["fmt", "--manifest-path", "fuzz/Cargo.toml", "--check"]))?;
    let clippy = ["clippy", "--manifest-path", "fuzz/Cargo.toml", "--", "-D", "warnings"];
    run(cargo().env("CARGO_TARGET_DIR", tools::target_dir()).args(clippy))?;
    run(node_script("eslint/bin/eslint.js")?.args(["--max-warnings", "0"]))?;
    for project in [".", "npm", "web/ts/workers"] {
        run(node_script("typescript/bin/tsc")?.args(["--project", project]))?;
    }
    Ok(())
}

fn playwright() -> Result<Command> {
    let mut playwright = node_script(PLAYWRIGHT)?;
    playwright.arg("test");
    if let Some(path) = chromium()? {
        playwright.env("CHROMIUM", path);
    }
    match installed("FIREFOX", &["firefox-esr", "firefox"], &["/Applications/Firefox.app/Contents/MacOS/firefox"]) {
        Some(path) => {
            playwright.env("FIREFOX", path);
        }
        None => eprintln!("Firefox is not installed, so its tests are left out."),
    }
    Ok(playwright)
}

/// An installed Chrome or Chromium, after installing one if need be. `None` stands for Playwright's own.
fn chromium() -> Result<Option<PathBuf>> {
    let names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
    let places = [
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
        r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
    ];
    if let Some(path) = installed("CHROMIUM", &names, &places) {
        return Ok(Some(path));
    }
    if std::fs::read_to_string("/etc/os-release").is_ok_and(|text| text.lines().any(|line| line == "ID=debian")) {
        run(apt_get().arg("update"))?;
        run(apt_get().args(["install", "--yes", "--no-install-recommends", "chromium"]))?;
        return Ok(find("chromium"));
    }
    run(node_script(PLAYWRIGHT)?.args(["install", "chromium"]))?;
    Ok(None)
}

fn installed(variable: &str, names: &[&str], places: &[&str]) -> Option<PathBuf> {
    let on_path = || names.iter().find_map(|name| find(name));
    let in_place = || places.iter().map(PathBuf::from).find(|path| path.is_file());
    env::var_os(variable).map(PathBuf::from).or_else(on_path).or_else(in_place)
}

fn apt_get() -> Command {
    let Some(sudo) = find("sudo") else { return tools::command("apt-get") };
    let mut command = tools::command(sudo);
    command.arg("apt-get");
    command
}

//! Tests and lints, and the browsers that the tests drive.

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
    site::build(Profile::Dev)?;
    run(cargo().args(["build", "--profile", "quick", "-p", "lanestep"]))?;
    let binary = tools::target_dir().join("quick").join(format!("lanestep{}", env::consts::EXE_SUFFIX));
    run(playwright()?.env("LANESTEP", binary).args(args))
}

pub fn screenshot() -> Result<()> {
    site::build(Profile::Dev)?;
    run(playwright()?.env("SCREENSHOT", "docs/screenshot.png").arg("screenshot"))
}

pub fn lint() -> Result<()> {
    run(cargo().args(["fmt", "--all", "--check"]))?;
    run(cargo().args(["clippy", "--profile", "quick", "--workspace", "--all-targets", "--", "-D", "warnings"]))?;
    run(node_script("eslint/bin/eslint.js")?.args(["--max-warnings", "0"]))?;
    for project in [".", "web/ts/workers"] {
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

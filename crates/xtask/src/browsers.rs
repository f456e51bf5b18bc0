//! Playwright, and the browsers that it drives.

use crate::tools::{self, find, node_script, run};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const PLAYWRIGHT: &str = "@playwright/test/cli.js";

struct Browser {
    /// Names another binary, and tells `playwright.config.ts` of the one found.
    variable: &'static str,
    /// The first is also its Debian package.
    names: &'static [&'static str],
    places: &'static [&'static str],
}

const CHROMIUM: Browser = Browser {
    variable: "CHROMIUM",
    // The headless shell builds no window around a page, so the tests take a third less time.
    names: &[
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "chrome",
    ],
    places: &[
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
        r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
    ],
};

const FIREFOX: Browser = Browser {
    variable: "FIREFOX",
    names: &["firefox-esr", "firefox"],
    places: &["/Applications/Firefox.app/Contents/MacOS/firefox", r"C:\Program Files\Mozilla Firefox\firefox.exe"],
};

impl Browser {
    fn find(&self) -> Option<PathBuf> {
        let on_path = || self.names.iter().find_map(|name| find(name));
        let in_place = || self.places.iter().map(PathBuf::from).find(|path| path.is_file());
        env::var_os(self.variable).map(PathBuf::from).or_else(on_path).or_else(in_place)
    }
}

/// Runs one of the suites that `playwright.config.ts` names, after installing the browsers that it needs.
pub fn playwright(suite: &str) -> Result<Command> {
    let browsers: &[Browser] = if suite == "tests" { &[CHROMIUM, FIREFOX] } else { &[CHROMIUM] };
    let missing: Vec<_> = browsers.iter().filter(|browser| browser.find().is_none()).collect();
    if !missing.is_empty() && is_debian() {
        run(apt_get().arg("update"))?;
        let packages = missing.iter().map(|browser| browser.names[0]);
        run(apt_get().args(["install", "--yes", "--no-install-recommends"]).args(packages))?;
    } else if CHROMIUM.find().is_none() {
        run(node_script(PLAYWRIGHT)?.args(["install", "chromium"]))?;
    }
    if suite == "tests" && FIREFOX.find().is_none() {
        eprintln!("Firefox is not installed, so its tests are left out.");
    }
    let mut playwright = node_script(PLAYWRIGHT)?;
    playwright.arg("test").env("SUITE", suite);
    playwright.envs(browsers.iter().filter_map(|browser| Some((browser.variable, browser.find()?))));
    Ok(playwright)
}

fn is_debian() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

fn apt_get() -> Command {
    let Some(sudo) = find("sudo") else { return tools::command("apt-get") };
    let mut command = tools::command(sudo);
    command.arg("apt-get");
    command
}

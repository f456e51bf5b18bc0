//! Tests, benchmarks and lints.

use crate::browsers::playwright;
use crate::dist;
use crate::site::{self, Profile};
use crate::tools::{self, cargo, node_script, run};
use anyhow::{Context, Result};
use std::path::Path;

pub fn rust_tests() -> Result<()> {
    run(cargo().args(["test", "--profile", "quick"]).args(tools::NATIVE_CRATES))
}

pub fn browser_tests(args: &[&str]) -> Result<()> {
    dist::prepare(Profile::Dev)?;
    run(playwright("tests")?.env("LANESTEP", dist::binary(Profile::Dev)?).args(args))
}

pub fn package_tests(profile: Profile) -> Result<()> {
    let packages = dist::build(profile)?;
    let mut playwright = playwright("packages")?;
    playwright.envs((profile == Profile::Dev).then_some(("LANESTEP_DEV", "1")));
    run(playwright.env("PACKAGES", packages).args(["--workers=1"]))
}

/// Prints one Markdown table: the native rows, then the browser's.
pub fn bench(tests: &Path, profile: Profile) -> Result<()> {
    let tests = tests.canonicalize().with_context(|| format!("cannot find {}", tests.display()))?;
    dist::prepare(profile)?;
    run(cargo().args(["build", "--profile", profile.native(), "-p", "lanestep"]))?;
    run(cargo().args(["build", "--profile", profile.native(), "-p", "lanestep-oracle", "--bin", "bench"]))?;
    run(tools::command(tools::target_dir().join(profile.native()).join("bench")).arg(tests))?;
    run(playwright("bench")?.args(["--workers=1", "--reporter=dot"]))
}

/// Measures a release build of this checkout, unless `args` name another binary.
pub fn measure(args: &[&str]) -> Result<()> {
    let mut measure = cargo();
    // The paths among the arguments start where the user is.
    measure.current_dir(".").args(["run", "--quiet", "--profile", "quick", "-p", "lanestep-measure", "--"]);
    let needs_no_build = |arg: &&str| arg.starts_with("--bin") || matches!(*arg, "--help" | "-h");
    if !args.is_empty() && !args.iter().any(needs_no_build) {
        measure.arg("--bin").arg(dist::binary(Profile::Release)?);
    }
    run(measure.args(args))
}

pub fn screenshot() -> Result<()> {
    site::build(Profile::Dev)?;
    run(&mut playwright("screenshot")?)
}

pub fn lint() -> Result<()> {
    run(cargo().args(["fmt", "--all", "--check"]))?;
    run(cargo().args(["clippy", "--profile", "quick", "--workspace", "--all-targets", "--", "-D", "warnings"]))?;
    // The fuzz targets are outside the workspace.
    run(cargo().args(["fmt", "--manifest-path", "fuzz/Cargo.toml", "--check"]))?;
    let clippy = ["clippy", "--manifest-path", "fuzz/Cargo.toml", "--no-default-features", "--", "-D", "warnings"];
    run(cargo().env("CARGO_TARGET_DIR", tools::target_dir()).args(clippy))?;
    run(node_script("eslint/bin/eslint.js")?.args(["--max-warnings", "0"]))?;
    for project in [".", "npm", "web/ts/workers"] {
        run(node_script("typescript/bin/tsc")?.args(["--project", project]))?;
    }
    Ok(())
}

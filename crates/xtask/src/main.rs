//! Builds, serves and tests the project, on any system that has rustup, a C compiler and Node.

mod browsers;
mod checks;
mod dist;
mod engine;
mod gallery;
mod serve;
mod site;
mod split;
mod tools;

use anyhow::{Context, Result, bail};
use site::Profile;
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "\
cargo xtask COMMAND

  serve [--release] [--port N]  build the playground and serve it on loopback
  build [--dev] [--assets]      leave a static site in dist/; --assets skips the Rust code
  test                          run every test: Rust, then the browser
  test-browser [ARGS]           run the browser tests alone; ARGS go to Playwright
  test-packages [--dev]         install the packages outside the checkout, and use them
  bench LLVM [--dev]            measure speed and size; LLVM is a checkout of llvm-project, or a folder of its tests
  measure LLVM [ARGS]           count the verdicts on every case of those tests; --help lists ARGS
  dist [--dev]                  build the npm tarball, and an archive of the binary with the site
  prepare                       build what the npm package holds; npm runs this
  lint                          rustfmt, clippy, ESLint and tsc
  oracle [ARGS]                 compare with LLVM and QEMU
  screenshot                    redraw docs/screenshot.png";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    match run(&args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &[&str]) -> Result<()> {
    match args {
        ["serve", options @ ..] => serve(options),
        ["build"] => site::build(Profile::Release),
        ["build", "--dev"] => site::build(Profile::Dev),
        ["build", "--assets"] => site::bundle(Profile::Release),
        ["build", "--dev", "--assets"] | ["build", "--assets", "--dev"] => site::bundle(Profile::Dev),
        ["test"] => checks::rust_tests().and_then(|()| checks::browser_tests(&[])),
        ["test-browser", rest @ ..] => checks::browser_tests(rest),
        ["test-packages", options @ ..] => checks::package_tests(profile(options)?),
        ["bench", tests, options @ ..] if !tests.starts_with('-') => checks::bench(Path::new(tests), profile(options)?),
        ["measure", rest @ ..] => checks::measure(rest),
        ["dist", options @ ..] => dist::build(profile(options)?).map(drop),
        ["prepare"] => {
            dist::prepare(if std::env::var_os("LANESTEP_DEV").is_some() { Profile::Dev } else { Profile::Release })
        }
        ["lint"] => checks::lint(),
        ["oracle", rest @ ..] => tools::run(tools::command(tools::quick_program("lanestep-oracle")?).args(rest)),
        ["screenshot"] => checks::screenshot(),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("cannot understand `{}`\n\n{USAGE}", args.join(" ")),
    }
}

fn profile(options: &[&str]) -> Result<Profile> {
    match options {
        [] => Ok(Profile::Release),
        ["--dev"] => Ok(Profile::Dev),
        _ => bail!("the only option here is --dev\n\n{USAGE}"),
    }
}

fn serve(options: &[&str]) -> Result<()> {
    let (mut profile, mut port) = (Profile::Dev, None);
    let mut options = options.iter();
    while let Some(&option) = options.next() {
        match option {
            "--release" => profile = Profile::Release,
            "--port" => port = Some(options.next().and_then(|n| n.parse().ok()).context("--port needs a number")?),
            _ => bail!("serve has no option `{option}`\n\n{USAGE}"),
        }
    }
    site::build(profile)?;
    serve::serve(&site::dist(), port)
}

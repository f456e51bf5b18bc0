//! `lanestep serve`: the playground on loopback, with the part of Compiler Explorer's API that it uses.
//!
//! Any web page can send requests to loopback, so a request must name this server as its host, and may come from no
//! other origin.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lanestep_http::{Head, Method, Reply, Server, StatusCode, not_found, refusal, site_file};
use serde_json::{Value, json};

use crate::clang::{Clang, Headers};
use crate::llc::Llc;
use crate::status::Status;
use crate::terminal;
use crate::tool::{Output, Tool};

/// The page knows a compiler by how its id starts, as Compiler Explorer's do.
const LLC_ID: &str = "llc";
const CLANG_ID: &str = "cclang";
const HOW_TO_GET_A_SITE: &str = "there is no site to serve. Build one with `cargo xtask build` in a checkout of \
    lanestep, or take `site/` from the release archive or `dist/` from the npm package, and name that folder \
    with --site";

#[derive(clap::Args)]
pub struct Args {
    /// The built playground; by default `site/` beside this program, else `dist/`.
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// By default 8080, or any free port if that is taken.
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The llc to offer; by default the one on PATH.
    #[arg(long, value_name = "PROGRAM")]
    llc: Option<PathBuf>,
    /// The clang to offer; by default the one on PATH. It sees no files but its own headers.
    #[arg(long, value_name = "PROGRAM")]
    clang: Option<PathBuf>,
    /// How long llc or clang may take.
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    time_limit: u64,
}

struct Service {
    site: PathBuf,
    llc: Option<Llc>,
    clang: Option<Clang>,
    /// The values of `Host` that mean this server.
    hosts: [String; 2],
}

pub fn main(args: &Args) -> Result<Status> {
    let site = find_site(args.site.as_deref())?;
    let time_limit = Duration::from_secs(args.time_limit);
    let (llc, clang) = (offer("llc", &args.llc, time_limit)?, offer("clang", &args.clang, time_limit)?);
    let server = Server::listen(args.port).context("cannot listen")?;
    let port = server.port;
    let offered = [(&llc, "no llc"), (&clang, "no clang")].map(|(tool, none)| tool.as_ref().map_or(none.into(), label));
    let offered = offered.join(" and ");
    terminal::print(&format!("The playground is at http://127.0.0.1:{port}/ with {offered} (Ctrl-C stops it)\n"));

    let hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}:{port}"));
    let service = Service { site, llc: llc.map(Llc), clang: clang.map(Clang), hosts };
    match server.run(service)? {}
}

/// A program that the user has named must be there.
fn offer(name: &'static str, program: &Option<PathBuf>, time_limit: Duration) -> Result<Option<Tool>> {
    match Tool::find(name, program.as_deref()) {
        Ok(mut tool) => {
            tool.time_limit = time_limit;
            Ok(Some(tool))
        }
        Err(error) if program.is_some() => Err(error),
        Err(_) => Ok(None),
    }
}

fn label(tool: &Tool) -> String {
    format!("{} {}", tool.name, tool.version)
}

fn find_site(named: Option<&Path>) -> Result<PathBuf> {
    let candidates = match named {
        Some(folder) => vec![folder.to_owned()],
        None => vec![std::env::current_exe()?.canonicalize()?.with_file_name("site"), PathBuf::from("dist")],
    };
    candidates.into_iter().find(|folder| folder.join("engine.wasm").is_file()).context(HOW_TO_GET_A_SITE)
}

impl lanestep_http::Service for Service {
    fn refuse(&self, head: &Head) -> Option<Reply> {
        let host = header(head, "Host").filter(|host| self.hosts.iter().any(|ours| ours.as_bytes() == *host));
        let origin = header(head, "Origin");
        let is_ours = host.is_some() && origin.is_none_or(|origin| origin.strip_prefix(b"http://") == host);
        (!is_ours).then(|| refusal(StatusCode::FORBIDDEN, "This server answers only its own pages."))
    }

    fn answer(&self, head: &Head, body: &[u8]) -> Reply {
        let path = head.uri.path();
        let compiler = path.strip_prefix("/api/compiler/").and_then(|rest| rest.strip_suffix("/compile"));
        let entry = |id, tool, language| json!({ "id": id, "name": label(tool), "lang": language });
        match (&head.method, compiler, &self.llc, &self.clang) {
            (&Method::GET, _, llc, _) if path == "/api/compilers/llvm" => {
                reply(&llc.iter().map(|llc| entry(LLC_ID, &llc.0, "llvm")).collect())
            }
            (&Method::GET, _, _, clang) if path == "/api/compilers/c" => {
                reply(&clang.iter().map(|clang| entry(CLANG_ID, &clang.0, "c")).collect())
            }
            (&Method::POST, Some(LLC_ID), Some(llc), _) => compile(head, body, |ir, flags| llc.run(ir, flags)),
            (&Method::POST, Some(CLANG_ID), _, Some(clang)) => {
                compile(head, body, |text, flags| clang.run(text, flags, &Headers::ClangsOwn))
            }
            (&Method::GET | &Method::HEAD, ..) => site_file(&self.site, path).unwrap_or_else(not_found),
            _ => not_found(),
        }
    }
}

/// As bytes, so that a value which is not text cannot pass for an absent one.
fn header<'a>(head: &'a Head, name: &str) -> Option<&'a [u8]> {
    head.headers.get(name).map(|value| value.as_bytes())
}

fn reply(body: &Value) -> Reply {
    lanestep_http::json(body.to_string())
}

fn read_json(head: &Head, body: &[u8]) -> Result<Value> {
    // A form cannot send this type, and a script of another origin must ask first.
    let is_json = header(head, "Content-Type").is_some_and(|kind| kind.starts_with(b"application/json"));
    ensure!(is_json, "the request must be application/json");
    let body: Value = serde_json::from_slice(body)?;
    ensure!(body["source"].is_string(), "the request has no source");
    Ok(body)
}

/// A refused flag or a time-out is reported as a failed compilation, which the page shows.
fn compile(head: &Head, body: &[u8], run: impl Fn(&str, &[String]) -> Result<Output>) -> Reply {
    let body = match read_json(head, body) {
        Ok(body) => body,
        Err(error) => return refusal(StatusCode::BAD_REQUEST, &format!("{error:#}")),
    };
    let flags = body["options"]["userArguments"].as_str().unwrap_or_default();
    let flags: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
    let failed = |error| Output { code: None, text: String::new(), errors: format!("{error:#}") };
    let output = run(body["source"].as_str().unwrap_or_default(), &flags).unwrap_or_else(failed);
    let lines = |text: &str| text.lines().map(|line| json!({ "text": line })).collect::<Value>();
    reply(&json!({ "code": output.code.unwrap_or(-1), "asm": lines(&output.text), "stderr": lines(&output.errors) }))
}

//! `lanestep serve`: the playground on loopback, with the part of Compiler Explorer's API that it uses.
//!
//! Any web page can send requests to loopback, so a request must name this server as its host, and may come from no
//! other origin.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};
use tiny_http::{Header, Method, Request, Response, ResponseBox, Server};

use crate::clang::{Clang, Headers};
use crate::llc::Llc;
use crate::status::Status;
use crate::terminal;
use crate::tool::{Output, Tool};

/// Drafts are kept by origin, so the same port is tried first every time.
const USUAL_PORT: u16 = 8080;
const THREADS: usize = 4;
const MAX_REQUEST_BYTES: usize = 16 << 20;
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
    let listen = |port| Server::http(("127.0.0.1", port));
    let server = args.port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen);
    let server = server.map_err(|error| anyhow!("cannot listen: {error}"))?;
    let port = server.server_addr().to_ip().context("the server has no port")?.port();
    let offered = [(&llc, "no llc"), (&clang, "no clang")].map(|(tool, none)| tool.as_ref().map_or(none.into(), label));
    let offered = offered.join(" and ");
    terminal::print(&format!("The playground is at http://127.0.0.1:{port}/ with {offered} (Ctrl-C stops it)\n"));

    let hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}:{port}"));
    let service = Service { site, llc: llc.map(Llc), clang: clang.map(Clang), hosts };
    std::thread::scope(|scope| {
        for _ in 0..THREADS {
            scope.spawn(|| {
                for mut request in server.incoming_requests() {
                    let response = service.answer(&mut request);
                    if let Err(error) = request.respond(response) {
                        terminal::eprint(&format!("a reply was cut short: {error}\n"));
                    }
                }
            });
        }
    });
    Ok(Status::Agreed)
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

impl Service {
    fn answer(&self, request: &mut Request) -> ResponseBox {
        let host = header(request, "Host").filter(|host| self.hosts.iter().any(|ours| ours == host));
        let origin = header(request, "Origin");
        let is_ours = host.is_some() && origin.is_none_or(|origin| origin.strip_prefix("http://") == host);
        if !is_ours {
            return refusal(403, "This server answers only its own pages.");
        }
        let path = request.url().split('?').next().unwrap_or_default().to_owned();
        let compiler = path.strip_prefix("/api/compiler/").and_then(|rest| rest.strip_suffix("/compile"));
        let entry = |id, tool, language| json!({ "id": id, "name": label(tool), "lang": language });
        match (request.method(), compiler, &self.llc, &self.clang) {
            (Method::Get, _, llc, _) if path == "/api/compilers/llvm" => {
                reply(&llc.iter().map(|llc| entry(LLC_ID, &llc.0, "llvm")).collect())
            }
            (Method::Get, _, _, clang) if path == "/api/compilers/c" => {
                reply(&clang.iter().map(|clang| entry(CLANG_ID, &clang.0, "c")).collect())
            }
            (Method::Post, Some(LLC_ID), Some(llc), _) => compile(request, |ir, flags| llc.run(ir, flags)),
            (Method::Post, Some(CLANG_ID), _, Some(clang)) => {
                compile(request, |text, flags| clang.run(text, flags, &Headers::ClangsOwn))
            }
            (Method::Get | Method::Head, ..) => self.file(&path).unwrap_or_else(|| refusal(404, "Not found")),
            _ => refusal(404, "Not found"),
        }
    }

    fn file(&self, path: &str) -> Option<ResponseBox> {
        let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
        // The site is one flat folder, so anything but a plain file name is outside it.
        let file = File::open(self.site.join(Path::new(name).file_name().filter(|plain| *plain == name)?)).ok()?;
        let kind = match name.rsplit('.').next()? {
            "html" => "text/html; charset=utf-8",
            "js" => "text/javascript",
            "css" => "text/css",
            "json" => "application/json",
            "svg" => "image/svg+xml",
            "wasm" => "application/wasm",
            _ => return None,
        };
        Some(Response::from_file(file).with_header(content_type(kind)).boxed())
    }
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
}

fn content_type(kind: &str) -> Header {
    Header::from_bytes("Content-Type", kind).expect("our content types are ASCII")
}

fn reply(body: &Value) -> ResponseBox {
    Response::from_string(body.to_string()).with_header(content_type("application/json")).boxed()
}

fn refusal(status: u16, why: &str) -> ResponseBox {
    Response::from_string(why).with_status_code(status).boxed()
}

fn read_json(request: &mut Request) -> Result<Value> {
    // A form cannot send this type, and a script of another origin must ask first.
    let is_json = header(request, "Content-Type").is_some_and(|kind| kind.starts_with("application/json"));
    ensure!(is_json, "the request must be application/json");
    let mut body = Vec::new();
    request.as_reader().take(MAX_REQUEST_BYTES as u64 + 1).read_to_end(&mut body)?;
    ensure!(body.len() <= MAX_REQUEST_BYTES, "the request is over the limit of {} MB", MAX_REQUEST_BYTES >> 20);
    let body: Value = serde_json::from_slice(&body)?;
    ensure!(body["source"].is_string(), "the request has no source");
    Ok(body)
}

/// A refused flag or a time-out is reported as a failed compilation, which the page shows.
fn compile(request: &mut Request, run: impl Fn(&str, &[String]) -> Result<Output>) -> ResponseBox {
    let body = match read_json(request) {
        Ok(body) => body,
        Err(error) => return refusal(400, &format!("{error:#}")),
    };
    let flags = body["options"]["userArguments"].as_str().unwrap_or_default();
    let flags: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
    let failed = |error| Output { code: None, text: String::new(), errors: format!("{error:#}") };
    let output = run(body["source"].as_str().unwrap_or_default(), &flags).unwrap_or_else(failed);
    let lines = |text: &str| text.lines().map(|line| json!({ "text": line })).collect::<Value>();
    reply(&json!({ "code": output.code.unwrap_or(-1), "asm": lines(&output.text), "stderr": lines(&output.errors) }))
}

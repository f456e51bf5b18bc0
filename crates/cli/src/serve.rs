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

use crate::llc::{Llc, Output};
use crate::status::Status;
use crate::terminal;

/// Drafts are kept by origin, so the same port is tried first every time.
const USUAL_PORT: u16 = 8080;
const THREADS: usize = 4;
const MAX_REQUEST_BYTES: usize = 16 << 20;
const COMPILER_ID: &str = "llc";
const HOW_TO_GET_A_SITE: &str = "there is no site to serve. Build one with `cargo xtask build` in a checkout of \
    lanestep, or take `site/` from the release archive or `dist/` from the npm package, and name that folder with --site";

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
    /// How long llc may take.
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    time_limit: u64,
}

struct Service {
    site: PathBuf,
    llc: Option<Llc>,
    /// The values of `Host` that mean this server.
    hosts: [String; 2],
}

pub fn main(args: &Args) -> Result<Status> {
    let site = find_site(args.site.as_deref())?;
    let mut llc = match Llc::find(args.llc.as_deref()) {
        Err(error) if args.llc.is_some() => return Err(error),
        found => found.ok(),
    };
    llc.iter_mut().for_each(|llc| llc.time_limit = Duration::from_secs(args.time_limit));
    let listen = |port| Server::http(("127.0.0.1", port));
    let server = args.port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen);
    let server = server.map_err(|error| anyhow!("cannot listen: {error}"))?;
    let port = server.server_addr().to_ip().context("the server has no port")?.port();
    let offer = llc.as_ref().map_or("no llc, as none is on PATH".to_owned(), |llc| format!("llc {}", llc.version));
    terminal::print(&format!("The playground is at http://127.0.0.1:{port}/ with {offer} (Ctrl-C stops it)\n"));

    let service = Service { site, llc, hosts: ["127.0.0.1", "localhost"].map(|name| format!("{name}:{port}")) };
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
        match (request.method(), &self.llc) {
            (Method::Get, llc) if path == "/api/compilers/llvm" => {
                let entry =
                    |llc: &Llc| json!({ "id": COMPILER_ID, "name": format!("llc {}", llc.version), "lang": "llvm" });
                reply(&llc.iter().map(entry).collect())
            }
            (Method::Post, Some(llc)) if compiler == Some(COMPILER_ID) => match read_json(request) {
                Ok(body) => reply(&compile(llc, &body)),
                Err(error) => refusal(400, &format!("{error:#}")),
            },
            (Method::Get | Method::Head, _) => self.file(&path).unwrap_or_else(|| refusal(404, "Not found")),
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
fn compile(llc: &Llc, body: &Value) -> Value {
    let flags = body["options"]["userArguments"].as_str().unwrap_or_default();
    let flags: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
    let failed = |error| Output { code: None, asm: String::new(), errors: format!("{error:#}") };
    let output = llc.run(body["source"].as_str().unwrap_or_default(), &flags).unwrap_or_else(failed);
    let lines = |text: &str| text.lines().map(|line| json!({ "text": line })).collect::<Value>();
    json!({ "code": output.code.unwrap_or(-1), "asm": lines(&output.asm), "stderr": lines(&output.errors) })
}

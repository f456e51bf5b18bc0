//! Serves the built site on loopback.

use anyhow::{Result, anyhow};
use std::fs::File;
use std::path::Path;
use tiny_http::{Header, Response, ResponseBox, Server};

/// Drafts are kept by origin, so the same port is tried first every time.
const USUAL_PORT: u16 = 8080;

pub fn serve(site: &Path, port: Option<u16>) -> Result<()> {
    let listen = |port| Server::http(("127.0.0.1", port));
    let server = match port {
        Some(port) => listen(port),
        None => listen(USUAL_PORT).or_else(|_| listen(0)),
    };
    let server = server.map_err(|error| anyhow!("cannot listen: {error}"))?;
    println!("The playground is at http://{}/ (Ctrl-C stops it)", server.server_addr());
    for request in server.incoming_requests() {
        let response = file(site, request.url())
            .unwrap_or_else(|| Response::from_string("Not found").with_status_code(404).boxed());
        if let Err(error) = request.respond(response) {
            eprintln!("a reply was cut short: {error}");
        }
    }
    Ok(())
}

fn file(site: &Path, url: &str) -> Option<ResponseBox> {
    let name = match url.split('?').next()?.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    // The site is one flat folder, so anything but a plain file name is outside it.
    let path = site.join(Path::new(name).file_name().filter(|plain| *plain == name)?);
    let kind = match path.extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript",
        "css" => "text/css",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => "application/octet-stream",
    };
    let response = Response::from_file(File::open(path).ok()?);
    Some(response.with_header(Header::from_bytes("Content-Type", kind).ok()?).boxed())
}

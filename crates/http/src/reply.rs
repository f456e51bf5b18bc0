//! What the server can say.

use std::path::Path;

use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderValue};

pub type Reply = hyper::Response<Bytes>;

pub fn json(text: String) -> Reply {
    of_kind("application/json", text)
}

pub fn refusal(status: StatusCode, why: &str) -> Reply {
    let mut reply = of_kind("text/plain; charset=utf-8", why.to_owned());
    *reply.status_mut() = status;
    reply
}

pub fn not_found() -> Reply {
    refusal(StatusCode::NOT_FOUND, "Not found")
}

/// The file of a built site that a request's path names.
pub fn site_file(site: &Path, path: &str) -> Option<Reply> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    // The site is one flat folder, so anything but a plain file name is outside it.
    let file = site.join(Path::new(name).file_name().filter(|plain| *plain == name)?);
    let kind = match file.extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript",
        "css" => "text/css",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => return None,
    };
    Some(of_kind(kind, std::fs::read(file).ok()?))
}

fn of_kind(kind: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Reply::new(body.into());
    reply.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    reply
}

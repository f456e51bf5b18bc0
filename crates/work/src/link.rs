//! Share links: `#v1.` and then JSON, deflated and in URL-safe base64. A fragment is never sent to a server.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::Work;

const VERSION: u32 = 1;
const MAX_MEGABYTES: usize = 32;
const DAMAGED: &str = "This link is damaged: it may have been cut short when it was copied.";

pub fn encode(work: &Work) -> String {
    let json = serde_json::to_vec(work).expect("work is plain data");
    format!("v{VERSION}.{}", BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, 9)))
}

pub fn decode(fragment: &str) -> Result<Work, String> {
    let (version, payload) = fragment.strip_prefix('v').and_then(|rest| rest.split_once('.')).ok_or(DAMAGED)?;
    if version.parse::<u32>().map_err(|_| DAMAGED)? != VERSION {
        return Err(format!("This link has version {version}, and this lanestep reads version {VERSION}."));
    }
    let packed = BASE64_URL_SAFE_NO_PAD.decode(payload).map_err(|_| DAMAGED)?;
    let json = decompress_to_vec_zlib_with_limit(&packed, MAX_MEGABYTES << 20).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => format!("This link unpacks to more than the limit of {MAX_MEGABYTES} MB."),
        _ => DAMAGED.to_owned(),
    })?;
    serde_json::from_slice(&json).map_err(|_| DAMAGED.to_owned())
}

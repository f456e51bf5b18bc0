//! A client for compiler services that speak Compiler Explorer's API.

use lanestep_work::{Compiler, Question};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::host;

pub const COMPILER_EXPLORER: &str = "https://godbolt.org";

#[derive(Deserialize)]
struct Compilation {
    code: i32,
    #[serde(default)]
    stderr: Vec<Line>,
    #[serde(default)]
    asm: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    text: String,
}

/// The service's versions of llc. Asking for them sends nothing of the user's.
pub async fn compilers(address: &str) -> Result<Vec<Compiler>, String> {
    if !address.starts_with("https://") && !address.starts_with("http://") {
        return Err("The address must start with https:// or http://.".to_owned());
    }
    let mut compilers: Vec<Compiler> = exchange(&format!("{address}/api/compilers/llvm"), None).await?;
    compilers.retain(|compiler| compiler.id.starts_with("llc"));
    if compilers.is_empty() { Err("The compiler service offers no llc.".to_owned()) } else { Ok(compilers) }
}

pub async fn compile(Question { address, compiler, text, flags }: &Question) -> Result<String, String> {
    let filters = json!({ "labels": false, "directives": false, "commentOnly": false, "demangle": false });
    let body = json!({
        "source": text,
        "lang": "llvm",
        "allowStoreCodeDebug": false,
        "options": { "userArguments": flags, "filters": filters },
    });
    let url = format!("{address}/api/compiler/{}/compile", js_sys::encode_uri_component(compiler));
    let compilation: Compilation = exchange(&url, Some(body.to_string())).await?;
    let text = |lines: &[Line]| lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
    match compilation.code {
        0 => Ok(text(&compilation.asm)),
        _ => Err(format!("llc failed: {}", text(&compilation.stderr))),
    }
}

async fn exchange<T: DeserializeOwned>(url: &str, body: Option<String>) -> Result<T, String> {
    match host::request(url, body).await {
        Ok((200, reply)) => serde_json::from_slice(reply.as_bytes())
            .map_err(|_| "The compiler service's reply is not in Compiler Explorer's format.".to_owned()),
        Ok((429, _)) => Err("The compiler service is limiting requests. Wait a little, then try again.".to_owned()),
        Ok((status, _)) => Err(format!("The compiler service answered with HTTP status {status}.")),
        Err(why) => Err(format!("The compiler service did not answer ({why}).")),
    }
}

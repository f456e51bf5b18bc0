//! A client for compiler services that speak Compiler Explorer's API.

use lanestep_core::clang::{Job, Language};
use lanestep_work::{Compiler, Question, Task};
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

/// The service's versions of llc and clang. Asking for them sends nothing of the user's.
pub async fn compilers(address: &str) -> Result<Vec<Compiler>, String> {
    if !address.starts_with("https://") && !address.starts_with("http://") {
        return Err("The address must start with https:// or http://.".to_owned());
    }
    let mut compilers: Vec<Compiler> = exchange(&format!("{address}/api/compilers/llvm"), None).await?;
    // A service may have no C at all.
    let for_c: Vec<Compiler> = exchange(&format!("{address}/api/compilers/c"), None).await.unwrap_or_default();
    compilers.extend(for_c);
    compilers.retain(|compiler| compiler.tool().is_some());
    Ok(compilers)
}

/// What clang is to be given for some C.
pub fn clang_job(text: &str, flags: &str) -> Result<Job, String> {
    Job::new(text, Language::of(text).unwrap_or(Language::C), flags).map_err(|why| why.text)
}

pub async fn compile(Question { address, compiler, text, flags, task }: &Question) -> Result<String, String> {
    let (tool, language, source, flags) = match task {
        Task::Llc(None) => ("llc", "llvm", text.to_string(), flags.clone()),
        Task::Llc(Some(module)) => ("llc", "llvm", module.cut_from(text), flags.clone()),
        Task::Clang(product) => {
            let job = clang_job(text, flags)?;
            let flags = job.arguments(*product).join(" ");
            ("clang", "c", job.input, flags)
        }
    };
    let filters = json!({ "labels": false, "directives": false, "commentOnly": false, "demangle": false });
    let body = json!({
        "source": source,
        "lang": language,
        "allowStoreCodeDebug": false,
        "options": { "userArguments": flags, "filters": filters },
    });
    let url = format!("{address}/api/compiler/{}/compile", js_sys::encode_uri_component(compiler));
    let compilation: Compilation = exchange(&url, Some(body.to_string())).await?;
    let text = |lines: &[Line]| lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
    match compilation.code {
        0 => Ok(text(&compilation.asm)),
        _ => Err(format!("{tool} failed: {}", text(&compilation.stderr))),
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

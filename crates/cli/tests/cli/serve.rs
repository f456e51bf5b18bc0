//! `lanestep serve`, on a port of its own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use lanestep_core::clang::{Job, Language, Product};
use serde_json::{Value, json};

use crate::clang::{CLANG, has_clang};
use crate::llc::with_llc;
use crate::{Folder, folder};

const COMPILE: &str = "POST /api/compiler/llc/compile";
const JSON: &str = "Content-Type: application/json\r\n";

struct Server {
    process: Child,
    host: String,
    folder: Folder,
}

impl Server {
    fn start() -> Self {
        Self::with("--time-limit 1")
    }

    fn with(flags: &str) -> Self {
        let folder = with_llc(&[("site/engine.wasm", ""), ("site/index.html", "<p>hello"), ("private.json", "{}")]);
        let mut command = folder.command(&format!("serve --site site --port 0 --llc ./fake-llc {flags}"));
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let banner = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let host = banner.split('/').nth(2).unwrap().to_owned();
        assert!(host.starts_with("127.0.0.1:"));
        Server { process, host, folder }
    }

    fn ask_as(&self, host: &str, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{request} HTTP/1.0\r\nHost: {host}\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        assert!(!head.contains("Access-Control"));
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
    }

    fn ask(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        self.ask_as(&self.host, request, headers, body)
    }

    fn compile(&self, flags: &str) -> Value {
        let body = json!({ "source": "", "options": { "userArguments": flags } }).to_string();
        serde_json::from_str(&self.ask(COMPILE, &format!("{JSON}Origin: http://{}\r\n", self.host), &body).1).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

#[test]
fn it_serves_the_site_and_nothing_beside_it() {
    let server = Server::start();
    assert_eq!(server.ask("GET /?embed", "", ""), (200, "<p>hello".to_owned()));
    for path in ["/../private.json", "/%2e%2e/private.json", "//private.json", "/.."] {
        assert_eq!(server.ask(&format!("GET {path}"), "", "").0, 404, "{path}");
    }
}

#[test]
fn it_speaks_compiler_explorers_api() {
    let server = Server::start();
    assert_eq!(server.ask("GET /api/compilers/llvm", "", "").1, r#"[{"id":"llc","lang":"llvm","name":"llc 99.1"}]"#);
    let compiled = server.compile("-mtriple=armv7a");
    assert_eq!((&compiled["code"], &compiled["asm"][1]["text"]), (&json!(0), &json!("\tsub r0, r0, r1")));
    for (flags, why) in
        [("-mcpu=bad", "no such CPU"), ("-o out.s", "refused"), ("@flags", "refused"), ("-mcpu=slow", "time limit")]
    {
        let failed = server.compile(flags);
        assert!(failed["code"] != 0 && failed["stderr"].to_string().contains(why), "{failed}");
    }
    assert_eq!(server.ask(COMPILE, JSON, "{").0, 400);
}

#[test]
fn it_answers_only_its_own_origin() {
    let server = Server::start();
    let body = r#"{"source": ""}"#;
    assert_eq!(server.ask(COMPILE, &format!("{JSON}Origin: http://other.test\r\n"), body).0, 403);
    assert_eq!(server.ask(COMPILE, &format!("{JSON}Origin: null\r\n"), body).0, 403);
    assert_eq!(server.ask(COMPILE, &format!("{JSON}Origin: http://é.test\r\n"), body).0, 403);
    assert_eq!(server.ask_as("other.test", COMPILE, JSON, body).0, 403);
    assert_eq!(server.ask(COMPILE, "Content-Type: text/plain\r\n", body).0, 400);
    assert_eq!(server.folder.read("fake-llc.log"), "");
}

#[test]
fn without_a_site_it_says_how_to_get_one() {
    folder(&[]).lanestep("serve").is(2, &["cargo xtask build", "--site"]);
}

#[test]
fn clang_sees_its_own_headers_and_none_of_the_users_files() {
    if !has_clang() {
        return;
    }
    let server = Server::with(&format!("--clang {CLANG}"));
    assert!(server.ask("GET /api/compilers/c", "", "").1.contains("\"cclang\""));
    server.folder.write("private.h", "int hidden_word;");
    let path = server.folder.0.path().join("private.h").display().to_string();
    let reply = |text: &str, flags: &str| {
        let body = json!({ "source": text, "options": { "userArguments": flags } }).to_string();
        server.ask("POST /api/compiler/cclang/compile", JSON, &body).1
    };
    let compile = |text: &str, language, target, product| {
        let job = Job::new(text, language, target).unwrap();
        reply(&job.input, &job.arguments(product).join(" "))
    };
    let neon = "#include <arm_neon.h>\nint8x8_t f(int8x8_t a) { return vabs_s8(a); }";
    assert!(compile(neon, Language::C, "-mtriple=armv7a-none-eabihf", Product::Asm).contains("vabs.s8"));
    let gpu = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900";
    for (language, target) in [(Language::C, "-mtriple=armv7a"), (Language::OpenCl, gpu), (Language::Hip, gpu)] {
        let reading = [
            format!("#include \"{path}\""),
            format!("#include <../../../../../../../../../..{path}>"),
            format!("const char bytes[] = {{\n#embed \"{path}\"\n}};"),
            format!("#if !__has_include(\"{path}\")\n#error not found\n#endif"),
        ];
        for text in reading {
            assert!(compile(&text, language, target, Product::Ir).contains("not found"), "{language}: {text}");
        }
        let place = if language == Language::Hip { "__global__" } else { "" };
        let assembling = format!("{place} void f(void) {{ __asm__(\".incbin \\\"{path}\\\"\"); }}");
        let asm = compile(&assembling, language, target, Product::Asm);
        assert!(asm.contains("\"code\":0") && asm.contains(".incbin") && !asm.contains("hidden_word"), "{asm}");
    }
    for flags in [format!("-S -include {path}"), format!("-S @{path}"), "-xc".to_owned()] {
        let refused = reply("", &flags);
        assert!(refused.contains("refused") || refused.contains("only with -S"), "{refused}");
    }
}

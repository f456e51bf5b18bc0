//! Keeps the engine's relocations, from which `xtask/src/split/` learns what data each function can reach.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg-bin=lanestep-wasm=--emit-relocs");
    }
    println!("cargo::rerun-if-changed=build.rs");
}

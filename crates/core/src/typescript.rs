//! Writes `npm/outline.ts`, for the types of the npm package that are not `lanestep-data`'s.

#[path = "../../data/src/typescript/declarations.rs"]
mod declarations;

use ts_rs::TypeVisitor;

#[test]
fn the_npm_packages_outline_is_current() {
    let mut file = declarations::File::new(
        "// Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p lanestep-core --lib`.\n\n\
         import type { DocumentKind, FunctionOutline, Message, ModuleOutline, TargetChoice } from \"./types.js\";\n",
    );
    file.visit::<crate::view::Outline>();
    expect_test::expect_file!["../../../npm/outline.ts"].assert_eq(&file.finish());
}

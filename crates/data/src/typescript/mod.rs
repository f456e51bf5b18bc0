//! Writes `npm/types.ts`. The derives exist only in tests, so no other build compiles them.

mod declarations;

use ts_rs::TypeVisitor;

use crate::diff::Comparison;
use crate::view::{DocumentKind, FunctionOutline, ModuleOutline, Snapshot};
use crate::{Command, Report, TargetChoice};

#[test]
fn the_npm_packages_types_are_current() {
    let mut file = declarations::File::new(
        "// The engine's plain data. Lines count from 1, and 64-bit numbers are bigints.\n\
         // Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p lanestep-data --lib`.\n",
    );
    file.visit::<Report>();
    file.visit::<Comparison>();
    file.visit::<Command>();
    file.visit::<Snapshot>();
    // The parts of an outline, which is `core`'s.
    file.visit::<DocumentKind>();
    file.visit::<FunctionOutline>();
    file.visit::<ModuleOutline>();
    file.visit::<TargetChoice>();
    expect_test::expect_file!["../../../../npm/types.ts"].assert_eq(&file.finish());
}

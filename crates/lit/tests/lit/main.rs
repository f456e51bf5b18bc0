//! Tests of RUN lines, expected asm, FileCheck and patches: text in, text out.

mod expected;
mod filecheck;
mod patch;
mod runs;

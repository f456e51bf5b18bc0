//! The lanestep command line.

fn main() {}

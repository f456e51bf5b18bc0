//! Parses and verifies textual LLVM IR.

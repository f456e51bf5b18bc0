//! Interprets LLVM IR, with poison, undef and undefined behaviour.

//! RUN lines, FileCheck, expected asm and patches.

//! What executors share: asm layout, memory, effects, history.

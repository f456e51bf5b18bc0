//! What the IR side and the asm side agree on: target, signature, addresses.

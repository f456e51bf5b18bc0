//! Executes A32, Thumb, VFP, NEON and MVE assembly.

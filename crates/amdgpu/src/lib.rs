//! Executes AMDGPU assembly, gfx6 to gfx12.

//! Steps through ARM and AMDGPU assembly and checks it against LLVM IR.

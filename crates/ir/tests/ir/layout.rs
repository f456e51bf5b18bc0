//! Sizes and alignments, as LLVM's constant folder gives them.

use lanestep_ir::DataLayout;

use crate::read;

const ARM: &str = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64";
const AMDGPU: &str = "e-p:64:64-p3:32:32-p7:160:256:256:32-i64:64-v96:128-n32:64-S32-A5-G1-ni:7:8:9";

#[test]
fn types_have_their_store_size_allocation_size_and_alignment() {
    for (layout, ty, expected) in [
        ("", "i64", [8, 8, 4]),
        (ARM, "i24", [3, 4, 4]),
        (ARM, "i65", [9, 16, 8]),
        (ARM, "<4 x i32>", [16, 16, 8]),
        (ARM, "<8 x i32>", [32, 32, 32]),
        (ARM, "<9 x i1>", [2, 2, 2]),
        (ARM, "{ i8, double, i8 }", [24, 24, 8]),
        (ARM, "<{ i8, i24 }>", [5, 5, 1]),
        (ARM, "[3 x { i16, i8 }]", [12, 12, 2]),
        (AMDGPU, "<3 x float>", [12, 16, 16]),
        (AMDGPU, "ptr addrspace(3)", [4, 4, 4]),
        (AMDGPU, "ptr addrspace(7)", [20, 32, 32]),
        (AMDGPU, "ptr addrspace(99)", [8, 8, 8]),
    ] {
        let layout = DataLayout::parse(layout).unwrap();
        let ty = &read(&format!("@g = external global {ty}")).globals[0].ty;
        assert_eq!([layout.store_size(ty), layout.alloc_size(ty), layout.abi_align(ty)], expected, "{ty}");
    }
}

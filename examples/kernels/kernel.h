// What the kernels need of OpenCL's library, so that they compile with no device libraries installed:
//   clang-22 -x cl -cl-std=CL2.0 -target amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -O2 -S -emit-llvm FILE.cl

#define item_x() __builtin_amdgcn_workitem_id_x()
#define item_y() __builtin_amdgcn_workitem_id_y()
#define group_x() __builtin_amdgcn_workgroup_id_x()
#define group_y() __builtin_amdgcn_workgroup_id_y()
#define WORKGROUP(x, y) __attribute__((reqd_work_group_size(x, y, 1)))

static inline void meet(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

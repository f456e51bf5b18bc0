// lanestep's stand-in for the device's part of <hip/hip_runtime.h>.
#include <stddef.h>
#include <stdint.h>
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(size, ...) __attribute__((amdgpu_flat_work_group_size(1, size)))
#define LANESTEP static __device__ __forceinline__
#define LANESTEP_XYZ(builtin) (lanestep_xyz{(unsigned)builtin##x(), (unsigned)builtin##y(), (unsigned)builtin##z()})
struct lanestep_xyz { unsigned x, y, z; };
#define threadIdx LANESTEP_XYZ(__builtin_amdgcn_workitem_id_)
#define blockIdx LANESTEP_XYZ(__builtin_amdgcn_workgroup_id_)
#define blockDim LANESTEP_XYZ(__builtin_amdgcn_workgroup_size_)
LANESTEP lanestep_xyz lanestep_groups() {
  lanestep_xyz all = LANESTEP_XYZ(__builtin_amdgcn_grid_size_);
  return {all.x / blockDim.x, all.y / blockDim.y, all.z / blockDim.z};
}
#define gridDim lanestep_groups()
#define warpSize ((int)__builtin_amdgcn_wavefrontsize())
struct alignas(8) float2 { float x, y; };
struct alignas(16) float4 { float x, y, z, w; };
LANESTEP float2 make_float2(float x, float y) { return {x, y}; }
LANESTEP float4 make_float4(float x, float y, float z, float w) { return {x, y, z, w}; }
LANESTEP void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
LANESTEP void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
LANESTEP int __lane_id() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
LANESTEP unsigned long long __ballot(int holds) { return __builtin_amdgcn_ballot_w64(holds); }
template <class T> LANESTEP T lanestep_from_lane(T x, int lane) {
  return __builtin_bit_cast(T, __builtin_amdgcn_ds_bpermute(lane * 4, __builtin_bit_cast(int, x)));
}
template <class T> LANESTEP T __shfl(T x, int lane, int width = warpSize) {
  return lanestep_from_lane(x, (__lane_id() & -width) + (lane & (width - 1)));
}
template <class T> LANESTEP T __shfl_down(T x, unsigned by, int width = warpSize) {
  return lanestep_from_lane(x, __lane_id() + ((__lane_id() & (width - 1)) + by < (unsigned)width ? by : 0));
}
template <class T> LANESTEP T __shfl_up(T x, unsigned by, int width = warpSize) {
  return lanestep_from_lane(x, __lane_id() - ((unsigned)(__lane_id() & (width - 1)) >= by ? by : 0));
}
template <class T> LANESTEP T __shfl_xor(T x, int mask, int width = warpSize) {
  int other = __lane_id() ^ mask;
  return lanestep_from_lane(x, other < (__lane_id() & -width) + width ? other : __lane_id());
}
#define LANESTEP_ATOMIC(name, f) template <class T, class U> LANESTEP T name(T *p, U x) { \
  return __hip_atomic_##f(p, (T)x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); }
LANESTEP_ATOMIC(atomicAdd, fetch_add) LANESTEP_ATOMIC(atomicMin, fetch_min) LANESTEP_ATOMIC(atomicMax, fetch_max)
LANESTEP_ATOMIC(atomicAnd, fetch_and) LANESTEP_ATOMIC(atomicOr, fetch_or) LANESTEP_ATOMIC(atomicExch, exchange)
template <class T, class U> LANESTEP auto min(T a, U b) { return b < a ? b : a; }
template <class T, class U> LANESTEP auto max(T a, U b) { return a < b ? b : a; }
LANESTEP int abs(int x) { return __builtin_abs(x); }
LANESTEP int __popc(unsigned x) { return __builtin_popcount(x); }
LANESTEP int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
#define LANESTEP_UNARY(name) LANESTEP float name##f(float x) { return __builtin_##name##f(x); } \
  LANESTEP float name(float x) { return name##f(x); }
#define LANESTEP_EXACT(f) LANESTEP_UNARY(f) LANESTEP double f(double x) { return __builtin_##f(x); }
LANESTEP_EXACT(sqrt) LANESTEP_EXACT(fabs) LANESTEP_EXACT(floor) LANESTEP_EXACT(ceil) LANESTEP_EXACT(trunc)
LANESTEP_EXACT(rint) LANESTEP_EXACT(round)
LANESTEP_UNARY(exp) LANESTEP_UNARY(exp2) LANESTEP_UNARY(log) LANESTEP_UNARY(log2)
LANESTEP float __expf(float x) { return __builtin_amdgcn_exp2f(x * 1.44269504f); }
LANESTEP float rsqrtf(float x) { return 1 / sqrtf(x); }
LANESTEP float fminf(float a, float b) { return __builtin_fminf(a, b); }
LANESTEP float fmaxf(float a, float b) { return __builtin_fmaxf(a, b); }
LANESTEP float fmaf(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
#define INFINITY __builtin_inff()

// lanestep's stand-in for OpenCL's built-in functions. Any other stays a call.
#define LANESTEP static inline __attribute__((overloadable, always_inline))
#define LANESTEP_BY_DIMENSION(name, builtin, otherwise) LANESTEP size_t name(uint d) { \
  return d == 0 ? builtin##x() : d == 1 ? builtin##y() : d == 2 ? builtin##z() : otherwise; }
LANESTEP_BY_DIMENSION(get_local_id, __builtin_amdgcn_workitem_id_, 0)
LANESTEP_BY_DIMENSION(get_group_id, __builtin_amdgcn_workgroup_id_, 0)
LANESTEP_BY_DIMENSION(get_local_size, __builtin_amdgcn_workgroup_size_, 1)
LANESTEP_BY_DIMENSION(get_global_size, __builtin_amdgcn_grid_size_, 1)
LANESTEP size_t get_global_id(uint d) { return get_group_id(d) * get_local_size(d) + get_local_id(d); }
LANESTEP size_t get_num_groups(uint d) { return (uint)get_global_size(d) / (uint)get_local_size(d); }
LANESTEP void barrier(cl_mem_fence_flags flags) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
#define LANESTEP_ORDERED(T) \
  LANESTEP T min(T a, T b) { return b < a ? b : a; } \
  LANESTEP T max(T a, T b) { return a < b ? b : a; } \
  LANESTEP T clamp(T x, T low, T high) { return min(max(x, low), high); }
LANESTEP_ORDERED(int) LANESTEP_ORDERED(uint) LANESTEP_ORDERED(long) LANESTEP_ORDERED(ulong)
LANESTEP_ORDERED(float) LANESTEP_ORDERED(float2) LANESTEP_ORDERED(float4) LANESTEP_ORDERED(double)
LANESTEP uint abs(int x) { return x < 0 ? -(uint)x : x; }
LANESTEP uint popcount(uint x) { return __builtin_popcount(x); }
LANESTEP uint clz(uint x) { return x ? __builtin_clz(x) : 32; }
#define LANESTEP_UNARY(name, builtin) LANESTEP float name(float x) { return __builtin_##builtin##f(x); }
#define LANESTEP_EXACT(f) LANESTEP_UNARY(f, f) LANESTEP double f(double x) { return __builtin_##f(x); }
LANESTEP_EXACT(sqrt) LANESTEP_EXACT(fabs) LANESTEP_EXACT(floor) LANESTEP_EXACT(ceil) LANESTEP_EXACT(trunc)
LANESTEP_EXACT(rint) LANESTEP_EXACT(round)
LANESTEP_UNARY(exp, exp) LANESTEP_UNARY(exp2, exp2) LANESTEP_UNARY(log, log) LANESTEP_UNARY(log2, log2)
LANESTEP_UNARY(native_exp, exp) LANESTEP_UNARY(native_log, log) LANESTEP_UNARY(native_sqrt, sqrt)
LANESTEP float rsqrt(float x) { return 1 / __builtin_sqrtf(x); }
LANESTEP float fmin(float a, float b) { return __builtin_fminf(a, b); }
LANESTEP float fmax(float a, float b) { return __builtin_fmaxf(a, b); }
LANESTEP float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
LANESTEP float mad(float a, float b, float c) { return a * b + c; }
LANESTEP float dot(float4 a, float4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
#define LANESTEP_ATOMIC(T, space, name, f) \
  LANESTEP T name(volatile space T *p, T x) { return __atomic_##f((space T *)p, x, __ATOMIC_RELAXED); }
#define LANESTEP_ATOMICS(T, space) \
  LANESTEP_ATOMIC(T, space, atomic_add, fetch_add) LANESTEP_ATOMIC(T, space, atomic_sub, fetch_sub) \
  LANESTEP_ATOMIC(T, space, atomic_min, fetch_min) LANESTEP_ATOMIC(T, space, atomic_max, fetch_max) \
  LANESTEP_ATOMIC(T, space, atomic_and, fetch_and) LANESTEP_ATOMIC(T, space, atomic_or, fetch_or) \
  LANESTEP_ATOMIC(T, space, atomic_xor, fetch_xor) LANESTEP_ATOMIC(T, space, atomic_xchg, exchange_n) \
  LANESTEP T atomic_inc(volatile space T *p) { return atomic_add(p, (T)1); } \
  LANESTEP T atomic_dec(volatile space T *p) { return atomic_sub(p, (T)1); }
LANESTEP_ATOMICS(int, global) LANESTEP_ATOMICS(uint, global) LANESTEP_ATOMICS(int, local) LANESTEP_ATOMICS(uint, local)

// What compiled code expects of its environment, for a CPU that has doubles, halves and division.
#include <stddef.h>
#include <stdint.h>

#define HELPER __attribute__((pcs("aapcs")))

#define FLOAT_ROUTINES(type, x, suffix)                                                         \
  HELPER type __aeabi_##x##add(type a, type b) { return a + b; }                                \
  HELPER type __aeabi_##x##sub(type a, type b) { return a - b; }                                \
  HELPER type __aeabi_##x##mul(type a, type b) { return a * b; }                                \
  HELPER type __aeabi_##x##div(type a, type b) { return a / b; }                                \
  HELPER int __aeabi_##x##cmpeq(type a, type b) { return a == b; }                              \
  HELPER int __aeabi_##x##cmplt(type a, type b) { return a < b; }                               \
  HELPER int __aeabi_##x##cmple(type a, type b) { return a <= b; }                              \
  HELPER int __aeabi_##x##cmpge(type a, type b) { return a >= b; }                              \
  HELPER int __aeabi_##x##cmpgt(type a, type b) { return a > b; }                               \
  HELPER int __aeabi_##x##cmpun(type a, type b) { return a != a || b != b; }                    \
  HELPER int32_t __aeabi_##x##2iz(type a) { return a; }                                         \
  HELPER uint32_t __aeabi_##x##2uiz(type a) { return a; }                                       \
  HELPER uint64_t __aeabi_##x##2ulz(type a) { return to_wide(a); }                              \
  HELPER int64_t __aeabi_##x##2lz(type a) { return a < 0 ? -to_wide(-a) : to_wide(a); }         \
  HELPER type __aeabi_i2##x(int32_t a) { return a; }                                            \
  HELPER type __aeabi_ui2##x(uint32_t a) { return a; }                                          \
  type fma##suffix(type a, type b, type c) { return __builtin_elementwise_fma(a, b, c); }       \
  type sqrt##suffix(type a) { return __builtin_elementwise_sqrt(a); }                           \
  type floor##suffix(type a) { return __builtin_floor##suffix(a); }                             \
  type ceil##suffix(type a) { return __builtin_ceil##suffix(a); }                               \
  type trunc##suffix(type a) { return __builtin_trunc##suffix(a); }                             \
  type rint##suffix(type a) { return __builtin_rint##suffix(a); }                               \
  type round##suffix(type a) { return __builtin_round##suffix(a); }

static uint64_t to_wide(double a) {
  uint32_t high = a * 0x1p-32, low = a - high * 0x1p32;
  return (uint64_t)high << 32 | low;
}

FLOAT_ROUTINES(float, f, f)
FLOAT_ROUTINES(double, d, )

HELPER double __aeabi_f2d(float a) { return a; }
HELPER float __aeabi_d2f(double a) { return a; }
HELPER double __aeabi_ul2d(uint64_t a) { return (uint32_t)(a >> 32) * 0x1p32 + (uint32_t)a; }
HELPER double __aeabi_l2d(int64_t a) { return (int32_t)(a >> 32) * 0x1p32 + (uint32_t)a; }

// The bits that a double would round away become one sticky bit, so that the result is rounded only once.
HELPER float __aeabi_ul2f(uint64_t a) { return __aeabi_ul2d(a >> 53 && a & 0x7ff ? (a & -0x800) | 0x800 : a); }
HELPER float __aeabi_l2f(int64_t a) { return a < 0 ? -__aeabi_ul2f(-(uint64_t)a) : __aeabi_ul2f(a); }

int32_t __aeabi_idiv(int32_t a, int32_t b) { return a / b; }
uint32_t __aeabi_uidiv(uint32_t a, uint32_t b) { return a / b; }
void __aeabi_unwind_cpp_pr0(void) {}
void __aeabi_unwind_cpp_pr1(void) {}

static int system_call(int number, int first, const void *second, size_t third) {
  int result;
  __asm__ volatile("push {r7}; mov r0, %2; mov r1, %3; mov r2, %4; mov r7, %1; svc #0; pop {r7}; mov %0, r0"
                   : "=r"(result)
                   : "r"(number), "r"(first), "r"(second), "r"(third)
                   : "r0", "r1", "r2", "memory");
  return result;
}

int64_t write(int file, const void *bytes, int64_t length) { return system_call(4, file, bytes, length); }

int main(void);

void _start(void) { system_call(1, main(), 0, 0); }

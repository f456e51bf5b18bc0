// What a program needs to start, print and end on AArch64 Linux.
#include <stdint.h>

static int64_t system_call(int64_t number, int64_t first, const void *second, int64_t third) {
  register int64_t x8 __asm__("x8") = number, x0 __asm__("x0") = first, x2 __asm__("x2") = third;
  register const void *x1 __asm__("x1") = second;
  __asm__ volatile("svc #0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
  return x0;
}

int64_t write(int file, const void *bytes, int64_t length) { return system_call(64, file, bytes, length); }

int main(void);

void _start(void) { system_call(93, main(), 0, 0); }

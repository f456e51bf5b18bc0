#include "kernel.h"

kernel WORKGROUP(64, 1) void saxpy(global float *restrict y, global const float *restrict x, float a, uint n) {
  uint i = group_x() * 64 + item_x();
  if (i < n) y[i] = a * x[i] + y[i];
}

#include "kernel.h"

kernel WORKGROUP(128, 1) void reduce(global uint *restrict sums, global const uint *restrict in) {
  local uint partial[128];
  uint item = item_x();
  partial[item] = in[group_x() * 128 + item];
#pragma nounroll
  for (uint stride = 64; stride > 0; stride /= 2) {
    meet();
    if (item < stride) partial[item] += partial[item + stride];
  }
  if (item == 0) sums[group_x()] = partial[0];
}

#include "kernel.h"

kernel WORKGROUP(128, 1) void prefix_sum(global uint *restrict out, global const uint *restrict in) {
  local uint running[128];
  uint item = item_x(), i = group_x() * 128 + item;
  uint sum = in[i];
#pragma nounroll
  for (uint reach = 1; reach < 128; reach *= 2) {
    running[item] = sum;
    meet();
    if (item >= reach) sum += running[item - reach];
    meet();
  }
  out[i] = sum;
}

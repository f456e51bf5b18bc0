#include "kernel.h"

// Each element becomes the weighted sum of itself and the next two.
kernel WORKGROUP(32, 1) void smooth(global float *restrict out, global const float *restrict in, float weight, uint n) {
  uint i = group_x() * 32 + item_x();
  if (i < n)
    out[i] = (in[i] + in[i + 1] + in[i + 2]) * weight;
}

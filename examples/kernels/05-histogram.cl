#include "kernel.h"

kernel WORKGROUP(128, 1) void histogram(global uint *restrict bins, global const uchar *restrict in) {
  local uint counts[16];
  uint item = item_x();
  if (item < 16) counts[item] = 0;
  meet();
  uint bin = in[group_x() * 128 + item] % 16;
  __scoped_atomic_fetch_add(&counts[bin], 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  meet();
  if (item < 16) __scoped_atomic_fetch_add(&bins[item], counts[item], __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

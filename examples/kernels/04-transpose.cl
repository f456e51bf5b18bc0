#include "kernel.h"

// A 32 by 32 matrix, in tiles of 16 by 16.
kernel WORKGROUP(16, 16) void transpose(global uint *restrict out, global const uint *restrict in) {
  local uint tile[16][17];
  uint x = item_x(), y = item_y(), left = group_x() * 16, top = group_y() * 16;
  tile[y][x] = in[(top + y) * 32 + left + x];
  meet();
  out[(left + y) * 32 + top + x] = tile[x][y];
}

typedef short lanes __attribute__((vector_size(8)));

// The average of each pair of lanes, rounded down, with no sum that could overflow.
lanes midpoint(lanes a, lanes b) {
  return (a & b) + ((a ^ b) >> 1);
}

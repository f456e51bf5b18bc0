// Ordinary functions. Counts are bytes, so that every input runs to its end.
#include <stdint.h>

int32_t dot_product(const int16_t *a, const int16_t *b, uint8_t n) {
  uint32_t sum = 0;
  for (int i = 0; i < n; i++) sum += a[i] * b[i];
  return sum;
}

void saxpy(float *restrict y, const float *restrict x, float a, uint8_t n) {
  for (int i = 0; i < n; i++) y[i] += a * x[i];
}

uint32_t bounded_length(const uint8_t *text, uint8_t limit) {
  const uint8_t *end = text;
  while (limit-- && *end) end++;
  return end - text;
}

void to_upper(uint8_t *out, const uint8_t *text, uint8_t n) {
  for (; n; n--, text++) *out++ = *text >= 'a' && *text <= 'z' ? *text - ('a' - 'A') : *text;
}

void insertion_sort(int32_t *values) {
  for (int i = 1; i < 8; i++) {
    int32_t value = values[i];
    int j = i;
    for (; j > 0 && values[j - 1] > value; j--) values[j] = values[j - 1];
    values[j] = value;
  }
}

int32_t binary_search(const int32_t *values, uint8_t n, int32_t wanted) {
  int low = 0, high = n;
  while (low < high) {
    int middle = (low + high) / 2;
    if (values[middle] == wanted) return middle;
    if (values[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return -1;
}

uint32_t crc32(const uint8_t *bytes, uint8_t n) {
  uint32_t crc = ~0u;
  for (int i = 0; i < n % 16; i++) {
    crc ^= bytes[i];
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

uint64_t fnv_hash(const uint8_t *bytes, uint8_t n) {
  uint64_t hash = 0xcbf29ce484222325;
  while (n--) hash = (hash ^ *bytes++) * 0x100000001b3;
  return hash;
}

void multiply_matrices(uint32_t (*restrict out)[4], const uint32_t (*a)[4], const uint32_t (*b)[4]) {
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) {
      out[i][j] = 0;
      for (int k = 0; k < 4; k++) out[i][j] += a[i][k] * b[k][j];
    }
}

uint32_t common_divisor(uint32_t a, uint32_t b) { return b ? common_divisor(b, a % b) : a; }

uint32_t power_modulo(uint32_t base, uint8_t exponent, uint32_t modulus) {
  uint64_t result = 1, square = base;
  for (modulus |= 1; exponent; exponent >>= 1, square = square * square % modulus)
    if (exponent & 1) result = result * square % modulus;
  return result;
}

int32_t days_in_month(int32_t month, int32_t year) {
  switch (month % 13) {
  case 2: return 28 + (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
  case 4: case 6: case 9: case 11: return 30;
  case 1: case 3: case 5: case 7: case 8: case 10: case 12: return 31;
  default: return -1;
  }
}

void to_hexadecimal(uint8_t *out, uint32_t value) {
  static const uint8_t digits[] = "0123456789abcdef";
  for (int i = 7; i >= 0; i--, value >>= 4) out[i] = digits[value & 15];
}

uint32_t commonest_nibble(const uint8_t *bytes, uint8_t n) {
  uint8_t counts[16] = {0};
  uint32_t best = 0;
  for (int i = 0; i < n; i++) counts[bytes[i] & 15]++;
  for (int i = 1; i < 16; i++)
    if (counts[i] > counts[best]) best = i;
  return best;
}

void mix_saturating(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, uint8_t n) {
  for (int i = 0; i < n; i++) {
    int sum = a[i] + (b[i] >> 1);
    out[i] = sum > 255 ? 255 : sum;
  }
}

double polynomial(const double *coefficients, double x) {
  double sum = 0;
  for (int i = 0; i < 5; i++) sum = sum * x + coefficients[i];
  return sum;
}

typedef struct { int16_t least, most; uint32_t total; } Summary;

static Summary include(Summary so_far, int16_t value) {
  if (value < so_far.least) so_far.least = value;
  if (value > so_far.most) so_far.most = value;
  so_far.total += value;
  return so_far;
}

uint32_t summarise(const int16_t *values, uint8_t n) {
  Summary summary = {INT16_MAX, INT16_MIN, 0};
  for (int i = 0; i < n % 32; i++) summary = include(summary, values[i]);
  return summary.total ^ (summary.most - summary.least);
}

uint32_t escape_time(int8_t real, int8_t imaginary) {
  float x = 0, y = 0, cx = real / 64.0f, cy = imaginary / 64.0f;
  uint32_t steps = 0;
  for (; steps < 20; steps++) {
    float xx = x * x, yy = y * y, xy = x * y;
    if (xx + yy > 4) break;
    x = xx - yy + cx;
    y = xy + xy + cy;
  }
  return steps;
}

uint32_t encode_varint(uint8_t *out, int64_t value) {
  uint64_t zigzag = (uint64_t)value << 1 ^ value >> 63;
  uint32_t length = 0;
  do {
    out[length++] = (zigzag & 127) | (zigzag > 127) << 7;
    zigzag >>= 7;
  } while (zigzag);
  return length;
}

static uint32_t state = 2463534242;

uint32_t next_random(uint32_t bound) {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return (uint64_t)state * bound >> 32;
}

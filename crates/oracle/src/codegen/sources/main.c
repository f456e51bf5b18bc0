// Calls each function of functions.c on the same data everywhere, and prints a hash of what it gave and stored.
#include <stdint.h>

int64_t write(int file, const void *bytes, int64_t length);

int32_t dot_product(const int16_t *, const int16_t *, uint8_t);
void saxpy(float *restrict, const float *restrict, float, uint8_t);
uint32_t bounded_length(const uint8_t *, uint8_t);
void to_upper(uint8_t *, const uint8_t *, uint8_t);
void insertion_sort(int32_t *);
int32_t binary_search(const int32_t *, uint8_t, int32_t);
uint32_t crc32(const uint8_t *, uint8_t);
uint64_t fnv_hash(const uint8_t *, uint8_t);
void multiply_matrices(uint32_t (*restrict)[4], const uint32_t (*)[4], const uint32_t (*)[4]);
uint32_t common_divisor(uint32_t, uint32_t);
uint32_t power_modulo(uint32_t, uint8_t, uint32_t);
int32_t days_in_month(int32_t, int32_t);
void to_hexadecimal(uint8_t *, uint32_t);
uint32_t commonest_nibble(const uint8_t *, uint8_t);
void mix_saturating(uint8_t *restrict, const uint8_t *, const uint8_t *, uint8_t);
double polynomial(const double *, double);
uint32_t summarise(const int16_t *, uint8_t);
uint32_t escape_time(int8_t, int8_t);
uint32_t encode_varint(uint8_t *, int64_t);
uint32_t next_random(uint32_t);

static union {
  uint8_t bytes[1024];
  int16_t shorts[512];
  int32_t words[256];
  uint32_t rows[64][4];
} a, b, out;
// These hold small whole numbers, so that it does not matter whether a product is fused with its sum.
static float xs[256], ys[256];
static double coefficients[5];
static uint32_t seed = 1;

static uint32_t draw(void) {
  seed = seed * 1664525 + 1013904223;
  return seed ^ seed >> 15;
}

static void print(const char *call, uint64_t result) {
  uint32_t hash = (uint32_t)result + 31 * (uint32_t)(result >> 32);
  for (int i = 0; i < 256; i++) hash = hash * 31 + out.words[i] + (int32_t)ys[i];
  for (; *call != '('; call++) write(1, call, 1);
  for (int shift = 0; shift < 32; shift += 4) write(1, &"0123456789ABCDEF"[hash >> shift & 15], 1);
  write(1, "\n", 1);
}

#define VALUE(call) print(#call, call)
#define EFFECT(call) print(#call, (call, 0))

int main(void) {
  for (int round = 0; round < 16; round++) {
    for (int i = 0; i < 256; i++) a.words[i] = draw(), b.words[i] = draw(), out.words[i] = draw();
    for (int i = 0; i < 256; i++) xs[i] = (int8_t)draw(), ys[i] = (int8_t)draw();
    for (int i = 0; i < 5; i++) coefficients[i] = (int8_t)draw();
    uint32_t n = round < 4 ? round : draw() & 255, x = draw(), y = draw();
    VALUE(dot_product(a.shorts, b.shorts + 1, n));
    EFFECT(saxpy(ys, xs, round - 8, n));
    VALUE(bounded_length(a.bytes, n));
    EFFECT(to_upper(out.bytes + round, a.bytes, n));
    EFFECT(insertion_sort(out.words));
    VALUE(binary_search(out.words, 8, out.words[round]));
    VALUE(crc32(a.bytes, n));
    VALUE(fnv_hash(a.bytes, n));
    EFFECT(multiply_matrices(out.rows, a.rows, b.rows));
    VALUE(common_divisor(x << round, y << 3));
    VALUE(power_modulo(x, n, y));
    VALUE(days_in_month(round, 1900 + 50 * n));
    EFFECT(to_hexadecimal(out.bytes, x));
    VALUE(commonest_nibble(a.bytes, n));
    EFFECT(mix_saturating(out.bytes + 1, a.bytes, b.bytes + round, n));
    print("polynomial(", (int32_t)polynomial(coefficients, round - 8));
    VALUE(summarise(a.shorts, n));
    VALUE(escape_time(x, y));
    VALUE(encode_varint(out.bytes, (int64_t)((uint64_t)x << 32 | y) >> 4 * round));
    VALUE(next_random(x));
  }
  return 0;
}

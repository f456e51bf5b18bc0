// lanestep's stand-in for a C library's headers.
#include <stddef.h>
#include <stdint.h>
#ifdef __cplusplus
extern "C" {
#endif
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t), *memset(void *, int, size_t);
void *malloc(size_t), *calloc(size_t, size_t), free(void *), abort(void), exit(int);
int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *);
int printf(const char *, ...), puts(const char *), putchar(int), abs(int), rand(void);
size_t strlen(const char *);
long labs(long);
long long llabs(long long);
#define LANESTEP_UNARY(name) double name(double); float name##f(float);
#define LANESTEP_BINARY(name) double name(double, double); float name##f(float, float);
LANESTEP_UNARY(sqrt) LANESTEP_UNARY(fabs) LANESTEP_UNARY(floor) LANESTEP_UNARY(ceil) LANESTEP_UNARY(trunc)
LANESTEP_UNARY(round) LANESTEP_UNARY(rint) LANESTEP_UNARY(exp) LANESTEP_UNARY(exp2) LANESTEP_UNARY(log)
LANESTEP_UNARY(log2) LANESTEP_UNARY(log10) LANESTEP_UNARY(sin) LANESTEP_UNARY(cos) LANESTEP_UNARY(tan)
LANESTEP_UNARY(tanh) LANESTEP_BINARY(fmin) LANESTEP_BINARY(fmax) LANESTEP_BINARY(fmod) LANESTEP_BINARY(pow)
LANESTEP_BINARY(copysign) LANESTEP_BINARY(atan2)
double fma(double, double, double);
float fmaf(float, float, float);
#ifdef __cplusplus
}
#endif
#define isnan(x) __builtin_isnan(x)
#define isinf(x) __builtin_isinf(x)
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define M_PI 3.14159265358979323846
#define assert(holds) ((holds) ? (void)0 : __builtin_trap())

/* With no toolkit, this stands in for CUDA's specifiers and vector types. Sizes and alignments are CUDA's. */
#pragma once
#include <stddef.h>

#ifdef __CUDA__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif
#define __device_builtin__
#define __grid_constant__
#define __cluster_dims__(...)
#define __maxnreg__(count)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define CUDARTAPI
#define CUDART_CB

#define __CUDALENS_VECTOR(Name, alignment, fields, parameters)                                               \
  struct __align__(alignment) Name {                                                                         \
    fields;                                                                                                  \
  };                                                                                                         \
  typedef struct Name Name;                                                                                  \
  __host__ __device__ Name make_##Name parameters;
#define __CUDALENS_VECTORS(name, T)                                                                          \
  __CUDALENS_VECTOR(name##1, sizeof(T), T x, (T x))                                                          \
  __CUDALENS_VECTOR(name##2, 2 * sizeof(T), T x; T y, (T x, T y))                                            \
  __CUDALENS_VECTOR(name##3, sizeof(T), T x; T y; T z, (T x, T y, T z))                                      \
  __CUDALENS_VECTOR(name##4, sizeof(T) > 4 ? 16 : 4 * sizeof(T), T x; T y; T z; T w, (T x, T y, T z, T w))

__CUDALENS_VECTORS(char, signed char)
__CUDALENS_VECTORS(uchar, unsigned char)
__CUDALENS_VECTORS(short, short)
__CUDALENS_VECTORS(ushort, unsigned short)
__CUDALENS_VECTORS(int, int)
__CUDALENS_VECTORS(uint, unsigned)
__CUDALENS_VECTORS(long, long)
__CUDALENS_VECTORS(ulong, unsigned long)
__CUDALENS_VECTORS(longlong, long long)
__CUDALENS_VECTORS(ulonglong, unsigned long long)
__CUDALENS_VECTORS(float, float)
__CUDALENS_VECTORS(double, double)
__CUDALENS_VECTOR(double4_16a, 16, double x; double y; double z;
                  double w, (double x, double y, double z, double w))
__CUDALENS_VECTOR(double4_32a, 32, double x; double y; double z;
                  double w, (double x, double y, double z, double w))

struct dim3 {
  unsigned x, y, z;
#if __cplusplus >= 201103L
  __host__ __device__ constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1)
      : x(vx), y(vy), z(vz) {}
  __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __host__ __device__ constexpr operator uint3() const {
    return uint3{x, y, z};
  }
#endif
};
typedef struct dim3 dim3;

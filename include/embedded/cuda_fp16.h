/* With no toolkit, this stands in for the half-precision types: their layout and their conversions. */
#pragma once
#include <vector_types.h>

#ifdef __cplusplus
struct __align__(2) __half {
  __half() = default;
  __host__ __device__ __half(float value);
  __host__ __device__ operator float() const;
  unsigned short __x;
};
struct __align__(4) __half2 {
  __half x, y;
};
typedef __half half;
typedef __half2 half2;

__host__ __device__ __half __float2half(float value);
__host__ __device__ __half __float2half_rn(float value);
__host__ __device__ float __half2float(__half value);
__host__ __device__ __half2 __floats2half2_rn(float low, float high);
__host__ __device__ float2 __half22float2(__half2 value);
#endif

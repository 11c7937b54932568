// With no toolkit, this takes the place of clang's runtime wrapper. Device math and warp intrinsics are clang's own.
#pragma once

// clang's headers depend on this order.
// clang-format off
#include <__clang_cuda_math_forward_declares.h>
#define __CUDACC__ 1
#include <climits>
#include <cmath>
#include <cstdlib>
#include <stdlib.h>
#include <string.h>
#include <cuda.h>
#include <cuda_runtime.h>

#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#include <__clang_cuda_cmath.h>
__device__ unsigned __isShared(const void *address);
__device__ size_t __cvta_generic_to_shared(const void *address);
#include <__clang_cuda_intrinsics.h>
// clang-format on

extern "C" {
__device__ int printf(const char *format, ...);
__device__ void *malloc(size_t size) __attribute__((nothrow));
__device__ void free(void *memory) __attribute__((nothrow));
__device__ void __assert_fail(const char *message, const char *file, unsigned line, const char *function);
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 gridDim, dim3 blockDim,
                                        unsigned sharedMem, cudaStream_t stream);
unsigned __cudaPushCallConfiguration(dim3 gridDim, dim3 blockDim, size_t sharedMem = 0, void *stream = 0);
}

#define __CUDALENS_ATOMIC(name, T)                                                                           \
  __device__ T name(T *address, T value);                                                                    \
  __device__ T name##_block(T *address, T value);                                                            \
  __device__ T name##_system(T *address, T value);
#define __CUDALENS_INTEGER_ATOMICS(T)                                                                        \
  __CUDALENS_ATOMIC(atomicAdd, T)                                                                            \
  __CUDALENS_ATOMIC(atomicSub, T)                                                                            \
  __CUDALENS_ATOMIC(atomicExch, T)                                                                           \
  __CUDALENS_ATOMIC(atomicMin, T)                                                                            \
  __CUDALENS_ATOMIC(atomicMax, T)                                                                            \
  __CUDALENS_ATOMIC(atomicAnd, T)                                                                            \
  __CUDALENS_ATOMIC(atomicOr, T)                                                                             \
  __CUDALENS_ATOMIC(atomicXor, T)                                                                            \
  __device__ T atomicCAS(T *address, T expected, T value);

__CUDALENS_INTEGER_ATOMICS(int)
__CUDALENS_INTEGER_ATOMICS(unsigned)
__CUDALENS_INTEGER_ATOMICS(unsigned long long)
__CUDALENS_ATOMIC(atomicMin, long long)
__CUDALENS_ATOMIC(atomicMax, long long)
__CUDALENS_ATOMIC(atomicAdd, float)
__CUDALENS_ATOMIC(atomicAdd, double)
__CUDALENS_ATOMIC(atomicExch, float)
__CUDALENS_ATOMIC(atomicInc, unsigned)
__CUDALENS_ATOMIC(atomicDec, unsigned)

__device__ void __nanosleep(unsigned nanoseconds);
__device__ int __dp4a(int a, int b, int sum);
template <class T> __device__ T tex1Dfetch(cudaTextureObject_t texture, int x);
template <class T> __device__ T tex1D(cudaTextureObject_t texture, float x);
template <class T> __device__ T tex2D(cudaTextureObject_t texture, float x, float y);
template <class T> __device__ T tex3D(cudaTextureObject_t texture, float x, float y, float z);
template <class T> __device__ T tex1DLayered(cudaTextureObject_t texture, float x, int layer);
template <class T> __device__ T tex2DLayered(cudaTextureObject_t texture, float x, float y, int layer);
template <class T>
__device__ void surf2Dwrite(T value, cudaSurfaceObject_t surface, int x, int y,
                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap);
template <class T>
__device__ void surf3Dwrite(T value, cudaSurfaceObject_t surface, int x, int y, int z,
                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap);
template <class T>
__device__ void surf2DLayeredwrite(T value, cudaSurfaceObject_t surface, int x, int y, int layer,
                                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap);

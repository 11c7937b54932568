// Read before every CUDA unit: makes clang speak nvcc's dialect, and leaves marks that libclang can see.
#pragma clang system_header

// clang's built-in variables are objects of its own types. They get other names, to make room for CUDA's.
#define threadIdx __clang_threadIdx
#define blockIdx __clang_blockIdx
#define blockDim __clang_blockDim
#define gridDim __clang_gridDim
#include <__clang_cuda_builtin_vars.h>
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim

#ifdef __CUDALENS_EMBEDDED__
#include <cudalens_device.h>
#else
// clang would read this cuRAND header with its own types for those variables.
#define CURAND_MTGP32_KERNEL_H
#define __CUDALENS_IN_WRAPPER__
#include <__clang_cuda_runtime_wrapper.h>
#undef __CUDALENS_IN_WRAPPER__
#undef CURAND_MTGP32_KERNEL_H
// nvcc has read these already, so including one does nothing. Here it would clash with clang's definitions.
#define __SM_20_ATOMIC_FUNCTIONS_H__
#define __SM_20_INTRINSICS_H__
#define __SM_32_ATOMIC_FUNCTIONS_H__
#define __SM_60_ATOMIC_FUNCTIONS_H__
#define __SM_61_INTRINSICS_H__
#define __SM_70_RT_H__
#define __SM_80_RT_H__
#endif

extern "C" {
/// This thread's place in its block.
extern const __device__ uint3 threadIdx;
/// This block's place in the grid.
extern const __device__ uint3 blockIdx;
/// The number of threads in a block, along each axis.
extern const __device__ dim3 blockDim;
/// The number of blocks in the grid, along each axis.
extern const __device__ dim3 gridDim;
}

// nvcc includes these in every unit.
#include <assert.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>

#undef __CUDACC__
#define __CUDACC__ 1
#include "cudalens_dialect.h"
#include "cudalens_host.h"

// clang drops or hides these attributes, so each also leaves an annotation.
#undef __constant__
#define __constant__ __attribute__((constant, annotate("cudalens.constant")))
#undef __managed__
#define __managed__ __attribute__((device, annotate("cudalens.managed")))
#undef __align__
#define __align__(...) __attribute__((aligned(__VA_ARGS__), annotate("cudalens.align", __VA_ARGS__)))
#undef __launch_bounds__
#define __launch_bounds__(...) __attribute__((annotate("cudalens.launch_bounds", __VA_ARGS__)))

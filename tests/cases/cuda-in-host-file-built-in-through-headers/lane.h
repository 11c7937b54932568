#pragma once
#include <cuda_runtime.h>
__device__ inline int lane() { return threadIdx.x % 32; } // expect: cuda-in-host-file

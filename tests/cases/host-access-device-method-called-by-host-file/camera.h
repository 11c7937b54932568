#pragma once
#include <cuda_runtime.h>

extern __constant__ float focal;

__device__ inline float project(float x) { return x * focal; } // expect: host-access

void upload(float value);

#pragma once
#include <cuda_runtime.h>

extern __constant__ float focal;

struct Camera {
  __device__ static float project(float x) { return x * focal; }

  __device__ float twice(float x) const { return 2 * project(x); }
};

static __device__ inline float unproject(float x) { return x / focal; }

float run(float value);

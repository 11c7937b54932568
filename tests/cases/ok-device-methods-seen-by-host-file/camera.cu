#include "camera.h"

__constant__ float focal;
__device__ float result;

__global__ void shoot(Camera camera) { result = unproject(camera.twice(3)); }

float run(float value) {
  cudaMemcpyToSymbol(focal, &value, sizeof value);
  shoot<<<1, 1>>>(Camera());
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

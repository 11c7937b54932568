#include "step.cuh"

__global__ void step(const Range<float> *range, float *out) { *out = range->first; }

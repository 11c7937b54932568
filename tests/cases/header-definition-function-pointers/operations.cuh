#pragma once

__device__ inline float twice(float x) { return 2 * x; }
__device__ inline float negate(float x) { return -x; }

__device__ float (*operations[])(float) = {negate, twice}; // expect: header-definition

void run(float *out);

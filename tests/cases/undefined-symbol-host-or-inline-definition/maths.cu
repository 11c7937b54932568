float square(float x) { return x * x; }

__device__ inline float cube(float x) { return x * x * x; }

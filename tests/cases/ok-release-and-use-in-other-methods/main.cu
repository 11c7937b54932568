#include <cuda_runtime.h>
__global__ void clear(float *values) { values[threadIdx.x] = 0; }
struct Field {
    float *values;
    void release();
    void reset();
};
void Field::release() { cudaFree(values); }
void Field::reset() { clear<<<1, 32>>>(values); }

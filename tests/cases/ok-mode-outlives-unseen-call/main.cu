#include <cuda_runtime.h>
bool is_double;
template <class Real> __global__ void clear(Real *values) { values[threadIdx.x] = 0; }
void run(void (*report)()) {
    void *values;
    is_double = false;
    cudaMalloc(&values, 64 * sizeof(float));
    report();
    if (is_double) clear<<<1, 64>>>((double *)values);
    else clear<<<1, 64>>>((float *)values);
    cudaFree(values);
}

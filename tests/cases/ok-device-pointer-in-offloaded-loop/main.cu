#include <cuda_runtime.h>
void fill(int n) {
    float *values;
    cudaMalloc(&values, n * sizeof(float));
#pragma acc parallel loop deviceptr(values)
    for (int i = 0; i < n; i++) values[i] = 1;
    cudaFree(values);
}

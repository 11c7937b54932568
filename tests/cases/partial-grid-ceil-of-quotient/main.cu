#include <math.h>
#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

__global__ void vecAdd(const double *a, const double *b, double *c, int n) {
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id < n) c[id] = a[id] + b[id];
}

int main() {
    int n = 100000;
    size_t bytes = n * sizeof(double);
    double *h = (double *)malloc(bytes), *d_a, *d_c;
    for (int i = 0; i < n; i++) h[i] = i;
    HANDLE(cudaMalloc(&d_a, bytes));
    HANDLE(cudaMalloc(&d_c, bytes));
    HANDLE(cudaMemcpy(d_a, h, bytes, cudaMemcpyHostToDevice));
    int blockSize = 1024;
    int gridSize = (int)ceil(n / blockSize);
    vecAdd<<<gridSize, blockSize>>>(d_a, d_a, d_c, n); // expect: partial-grid
    HANDLE(cudaMemcpy(h, d_c, bytes, cudaMemcpyDeviceToHost));
    int ok = h[n - 1] == 2.0 * (n - 1);
    free(h);
    return !ok;
}

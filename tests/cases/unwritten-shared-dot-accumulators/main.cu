#include <vector>
#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

__global__ void mass(const double *density, int n, double *out) {
    extern __shared__ double acc[];
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        acc[threadIdx.x] += density[i]; // expect: unwritten-shared
    __syncthreads();
    if (threadIdx.x == 0) {
        double total = 0;
        for (int k = 0; k < blockDim.x; k++) total += acc[k];
        *out = total;
    }
}

int main() {
    std::vector<double> rho(5000, 0.5);
    double *d, *out, m;
    HANDLE(cudaMalloc(&d, rho.size() * sizeof(double)));
    HANDLE(cudaMalloc(&out, sizeof(double)));
    HANDLE(cudaMemcpy(d, rho.data(), rho.size() * sizeof(double), cudaMemcpyHostToDevice));
    mass<<<1, 192, 192 * sizeof(double)>>>(d, 5000, out);
    HANDLE(cudaMemcpy(&m, out, sizeof m, cudaMemcpyDeviceToHost));
    return m != 2500.0;
}

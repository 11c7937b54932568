#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

__global__ void smallestFactor(bool *prime, int *factor, int n) {
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= n) return;
    for (int d = 2; d * d <= v; d++)
        if (v % d == 0) { prime[v] = false; factor[v] = d; break; }
}

int main(void) {
    enum { LIMIT = 2000 };
    bool prime[LIMIT], *d_prime;
    int factor[LIMIT], *d_factor;
    HANDLE(cudaMalloc(&d_prime, LIMIT));
    HANDLE(cudaMalloc(&d_factor, LIMIT * sizeof(int)));
    HANDLE(cudaMemset(d_prime, 1, LIMIT));
    HANDLE(cudaMemset(d_factor, -1, LIMIT * sizeof(int)));
    smallestFactor<<<(LIMIT + 99) / 100, 100>>>(d_prime, d_factor, LIMIT);
    HANDLE(cudaMemcpy(prime, d_prime, LIMIT, cudaMemcpyDeviceToHost));
    HANDLE(cudaMemcpy(factor, d_factor, sizeof factor, cudaMemcpyDeviceToHost));
    cudaFree(d_prime);
    cudaFree(d_factor);
    return !(prime[97] && factor[97] == -1 && !prime[91] && factor[91] == 7);
}

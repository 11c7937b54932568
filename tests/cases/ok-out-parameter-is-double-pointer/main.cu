#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

__device__ float *g_field;

__global__ void touch() { g_field[threadIdx.x] = 2.0f * threadIdx.x; }

static void device_floats(float **out, size_t count) {
    HANDLE(cudaMalloc((void **)out, count * sizeof(**out)));
}

static void device_drop(float **p) {
    HANDLE(cudaFree(*p));
    *p = NULL;
}

int main(void) {
    float *field = NULL, host[80];
    device_floats(&field, 80);
    HANDLE(cudaMemcpyToSymbol(g_field, &field, sizeof(field)));
    touch<<<1, 80>>>();
    HANDLE(cudaMemcpy(&host, field, sizeof(host), cudaMemcpyDeviceToHost));
    device_drop(&field);
    device_drop(&field);
    return host[79] != 158.0f;
}

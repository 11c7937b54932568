#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))
#define TAPS 48

__global__ void energy(const float *h, float *e) {
    float s = 0;
    for (int k = 0; k < TAPS; k++) s += h[k] * h[k];
    *e = s;
}

float filter_energy(const float *coeff) {
    float *d_h, *d_e, e;
    HANDLE(cudaMalloc((void **)&d_h, TAPS * sizeof(float)));
    HANDLE(cudaMalloc((void **)&d_e, sizeof(float)));
    HANDLE(cudaMemcpy(d_h, coeff, sizeof(coeff), cudaMemcpyHostToDevice)); // expect: copy-size
    energy<<<1, 1>>>(d_h, d_e);
    HANDLE(cudaMemcpy(&e, d_e, sizeof(e), cudaMemcpyDeviceToHost));
    cudaFree(d_h);
    cudaFree(d_e);
    return e;
}

int main(void) {
    float box[TAPS];
    for (int k = 0; k < TAPS; k++) box[k] = 0.5f;
    return filter_energy(box) != 12.0f;
}

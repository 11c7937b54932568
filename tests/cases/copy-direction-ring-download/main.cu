#include <string>
#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

__global__ void rot13(char *s, int n) {
    int i = threadIdx.x;
    if (i < n && s[i] >= 'a' && s[i] <= 'z') s[i] = 'a' + (s[i] - 'a' + 13) % 26;
}

int main() {
    char text[] = "hello from the other side";
    char coded[sizeof text] = "";
    char *gpu;
    HANDLE(cudaMalloc((void **)&gpu, sizeof text));
    HANDLE(cudaMemcpy(gpu, text, sizeof text, cudaMemcpyHostToDevice));
    rot13<<<1, 32>>>(gpu, sizeof text);
    HANDLE(cudaMemcpy(gpu, coded, sizeof text, cudaMemcpyDeviceToHost)); // expect: copy-direction
    HANDLE(cudaFree(gpu));
    puts(coded);
    return std::string(coded, 5) != "uryyb";
}

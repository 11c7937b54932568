#include "limits.cuh"

static const cudaError_t configured = [] {
    const int level = 30000;
    return cudaMemcpyToSymbol(audio::ceiling, &level, sizeof level); // expect: upload-before-main
}();

int main() { return configured != cudaSuccess || audio::limit(32000) != 30000; }
